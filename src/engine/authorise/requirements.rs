//! For each kind of act: who may do it, and how sure we must be that the mail came from them.

use crate::engine::step::{Step, refuse};
use crate::engine::view::audience::Audience;
use crate::engine::view::{Case, View, commands, fields, folders, seats};
use crate::model::message::Refusal;
use crate::model::*;

/// How sure we must be of the sender.
pub enum ProofNeeded {
    /// It does no harm if the sender was forged, or the token alone shows who it is.
    Nothing,
    /// An admin's release of the mail is enough too.
    UsualOrRelease,
    /// With `require = "token"`, a matching From is enough.
    Usual,
    /// A matching From is never enough.
    Strict,
}

/// Refuses unless `sender` may do the act, and gives the proof that it needs.
pub fn check(view: &View, act: &Act, sender: &Address, released: bool) -> Step<ProofNeeded> {
    match act {
        Act::Submit(submission) => check_submission(view, submission, sender, released),
        // The proof of each mail is weighed when the submission is complete.
        Act::Supplement { .. } => Ok(ProofNeeded::Nothing),
        Act::WithdrawUnstarted { .. } => Ok(ProofNeeded::Usual),
        Act::Answer { item, person, ask, edit, .. } => {
            if !view.people.same_person(person, sender) {
                return refuse(Refusal::NotAsked { item: *item });
            }
            let case = Case::load(view, *item)?;
            seats::of(view, &case, sender, *ask)?;
            check_edit(view, &case, edit, sender)
        }
        Act::Change { item, edit, .. } => check_edit(view, &Case::load(view, *item)?, edit, sender),
        Act::Respond { item, edit, .. } if !edit.is_empty() => {
            check_edit(view, &Case::load(view, *item)?, edit, sender)
        }
        // A comment is shown as unproven. It needs proof only where a rule could act on it.
        Act::Comment { item, .. } | Act::Respond { item, .. } => {
            let has_rule = Case::load(view, *item)?.rules_on(events::RECEIVE).next().is_some();
            Ok(if has_rule { ProofNeeded::Usual } else { ProofNeeded::Nothing })
        }
        // The submitter reads a question or a reply as coming from the site.
        Act::Question { item, .. } | Act::Note { item, .. } | Act::Reply { item, .. } => {
            let audience = Audience::of(view, &Case::load(view, *item)?, sender)?;
            if !audience.takes_part() || audience.is_submitter() {
                return refuse(Refusal::NotAsked { item: *item });
            }
            Ok(ProofNeeded::Usual)
        }
        Act::Delegate { item, ask, .. } => {
            seats::of(view, &Case::load(view, *item)?, sender, *ask)?;
            Ok(ProofNeeded::Usual)
        }
        Act::Withdraw { item, .. } => {
            if !view.people.submitted(sender, &Case::load(view, *item)?.item) {
                return refuse(Refusal::OnlySubmitterWithdraws { item: *item });
            }
            Ok(ProofNeeded::Usual)
        }
        Act::Command { item, name, revision, .. } => {
            let case = Case::load(view, *item)?;
            commands::named(view, &case, name, Some(sender))?;
            if revision.is_none_or(|shown| shown < case.item.progress.outside_revision) {
                return refuse(Refusal::ChangedBeforeCommand { item: *item, command: name.clone() });
            }
            Ok(ProofNeeded::Usual)
        }
        Act::Away { .. } | Act::Back => check_known(view, sender).map(|()| ProofNeeded::Usual),
        // Which files are theirs is checked for each as it is sent. A forger could at least flood their mailbox.
        Act::SendFiles { .. } => Ok(ProofNeeded::Usual),
        // What they ask for goes to the address on file, and shows only what is theirs.
        Act::Status { overview: false, .. } => Ok(ProofNeeded::Nothing),
        Act::List { folders } => {
            for name in folders {
                if !folders::is_clerk(view, folders::named(view, name)?, sender)? {
                    return refuse(Refusal::OnlyAdmins);
                }
            }
            Ok(ProofNeeded::Nothing)
        }
        // The token went to the address on file alone, so a mail that has it needs no other proof.
        Act::Confirm { .. } | Act::Disown { .. } | Act::Bounce { .. } => Ok(ProofNeeded::Nothing),
        Act::AbsenceNote { .. } => Ok(ProofNeeded::Usual),
        Act::Status { overview: true, .. } | Act::ListHeld | Act::Admin(_) => {
            if !view.people.has_role(sender, ADMINS) {
                return refuse(Refusal::OnlyAdmins);
            }
            Ok(ProofNeeded::Strict)
        }
    }
}

/// An operator may do anything. But to answer for someone, or run a command as them, that person must be able to.
pub fn check_for_operator(view: &View, act: &Act, by: Option<&Address>) -> Step {
    match act {
        Act::Answer { item, person, ask, .. } => seats::of(view, &Case::load(view, *item)?, person, *ask).map(drop),
        Act::Command { item, name, .. } => commands::named(view, &Case::load(view, *item)?, name, by).map(drop),
        Act::Away { .. } | Act::Back => by.map_or(Ok(()), |person| check_known(view, person)),
        _ => Ok(()),
    }
}

fn check_known(view: &View, person: &Address) -> Step {
    if view.people.is_known(person) { Ok(()) } else { refuse(Refusal::UnknownPerson { person: person.clone() }) }
}

fn check_submission(view: &View, submission: &Submission, sender: &Address, released: bool) -> Step<ProofNeeded> {
    let folder = folders::named(view, &submission.folder)?;
    let is_allowed = released || folders::may_submit(view, folder, sender)?;
    if !is_allowed || !view.people.same_person(&submission.submitter, sender) {
        return refuse(Refusal::MayNotSubmit { folder: folder.name.clone() });
    }
    if submission.attached_workflow.is_some() {
        if !folders::may_bring_workflow(view, folder, sender)? {
            return refuse(Refusal::MayNotBringWorkflow { folder: folder.name.clone() });
        }
        return Ok(ProofNeeded::Strict);
    }
    // Where anyone may submit, a stranger's name gains a forger nothing. A known person's name does.
    let rests_on_sender = !folders::is_open_to_anyone(folder) || view.people.is_known(sender);
    Ok(if rests_on_sender { ProofNeeded::UsualOrRelease } else { ProofNeeded::Nothing })
}

fn check_edit(view: &View, case: &Case, edit: &Edit, sender: &Address) -> Step<ProofNeeded> {
    if !edit.fields.is_empty() {
        let settable = fields::settable(view, case, sender)?;
        if let Some(name) = edit.fields.keys().find(|name| !settable.iter().any(|spec| spec.name == **name)) {
            return refuse(Refusal::FieldNotYours { field: name.clone() });
        }
    }
    let changes_files = !edit.add.is_empty() || !edit.remove.is_empty();
    if changes_files && !view.people.submitted(sender, &case.item) {
        return refuse(Refusal::OnlySubmitterChangesFiles { item: case.id() });
    }
    Ok(ProofNeeded::Usual)
}
