//! A mail that starts an item.

use std::sync::Arc;

use super::content::{self, Content};
use super::incoming::{Incoming, Meaning, usable_id};
use super::split;
use crate::engine::step::{Step, Stop, refuse};
use crate::engine::view::{MOST_REFERENCES, View, files, folders, watchers, who};
use crate::mail::answer::bare_subject;
use crate::model::message::{Advice, Holding, Invoicing, Refusal, Title};
use crate::model::*;
use crate::site::{Folder, Workflow};

const ADHOC_ENDING: &str = ".workflow.toml";

/// The first mail of a submission.
pub struct Opening<'m> {
    pub id: MailId,
    pub mail: &'m Mail,
    pub proof: Proof,
    pub folder: &'m Folder,
}

/// `otherwise` takes the mail if it was not sent to a folder.
pub fn new<'a>(view: &View<'a>, incoming: &mut Incoming<'a, '_>, otherwise: Option<&'a Folder>) -> Step<Meaning> {
    let mail = incoming.mail;
    let Some(folder) = incoming.folder.or(otherwise) else {
        // A forger could have any number of made-up colleagues written to.
        let is_real = view.people.is_known(incoming.sender()) || view.believes(incoming.proof);
        if incoming.is_person() && is_real && view.site.is_insider(incoming.sender()) {
            incoming.conversation.told.title(Title::NotStarted).tell(Refusal::NoFolder).with_forms = true;
        }
        let to = mail.delivered_to.first().or(mail.recipients.first()).cloned();
        return Ok(Meaning::for_admins(Holding::NoFolder { to }));
    };
    incoming.leave_trial(view);
    incoming.set_purpose(Purpose::Reply, Vec::new());
    incoming.conversation.reply_to.trial.clone_from(&folder.trial);
    let opening = Opening { id: incoming.id, mail, proof: incoming.proof, folder };
    let meaning = read(view, incoming, &opening, &[])?;
    if matches!(meaning, Meaning::Held(Hold::Completion { .. }, _)) && follows_unstarted(view, mail, folder)? {
        incoming.conversation.told.advice.insert(0, Advice::NotJoinedToUnstarted.into());
    }
    Ok(meaning)
}

/// The submission that the opening mail and its `supplements` make, or why it is held.
pub fn read(view: &View, incoming: &mut Incoming, opening: &Opening, supplements: &[&Mail]) -> Step<Meaning> {
    let (mail, folder) = (opening.mail, opening.folder);
    let relayed_for = relayed_for(view, opening)?;
    if let Some(person) = &relayed_for {
        // From here on we speak to the person behind the form, not to the form.
        incoming.conversation.reply_to.sender = person.clone();
        incoming.conversation.reply_to.is_person = true;
    }
    let sender = incoming.sender().clone();
    // The next stage checks this too. Checking it here keeps us from telling a stranger what their mail lacks.
    if !incoming.released && !folders::may_submit(view, folder, &sender)? {
        return Ok(Meaning::for_admins(Holding::MayNotSubmit { sender, folder: folder.name.clone() }));
    }
    let Conversation { told, if_refused, reply_to, .. } = &mut incoming.conversation;
    // A colleague's client names the language of its spell checker, which says little about what they read best.
    let language = mail.language.clone().filter(|_| !view.site.is_insider(&sender));
    reply_to.language.clone_from(&language);
    told.title(Title::NotStarted);
    if_refused.title(Title::NotStarted);

    let mails: Vec<_> = [mail].into_iter().chain(supplements.iter().copied()).collect();
    let mut attachments = content::newest_attachments(&mails);
    // A relay vouches for its own mail, but anyone can type an address into a form.
    if let Some(file) = attachments.iter().find(|file| is_workflow(file))
        && (relayed_for.is_some() || !folders::may_bring_workflow(view, folder, &sender)?)
    {
        told.tell(Refusal::MayNotBringWorkflow { folder: folder.name.clone() });
        told.advise(Advice::SendWithout { file: file.name.clone() });
        return Ok(Meaning::for_admins(Holding::MayNotBringWorkflow { sender, folder: folder.name.clone() }));
    }
    let (attached_workflow, workflow) = match take_workflow(view, &mut attachments)? {
        Some((file, workflow)) => {
            (Some(AttachedWorkflow { file, definition: workflow.definition.clone() }), Some(workflow))
        }
        None => (None, folders::workflow_of(view, folder)),
    };
    let workflow = workflow.as_deref();
    let mut files = match opened(view, folder, workflow, &attachments, &mails, incoming.released) {
        Err(Stop::Refused(reason)) => {
            told.tell(reason.clone());
            return Ok(Meaning::for_admins(reason));
        }
        files => files?,
    };
    let groups = split::divide(folder, &mut files);
    // Typed fields fill none of several items, so their lines stay in the text.
    let Content { fields, text, mut faults, mut advice, example } =
        content::read(view, workflow.filter(|_| groups.is_empty()), &sender, &mails, &files)?;
    // A request that reuses one of our threads is no reply.
    let subject = if mail.tokens.is_empty() { &mail.subject } else { bare_subject(&mail.subject) };
    let watches_cc = workflow.is_some_and(|workflow| workflow.watchers.cc);
    let mut submission = Submission {
        copied_to: if watches_cc { watchers::copied_on(view, mail) } else { Vec::new() },
        text,
        fields,
        files,
        attached_workflow,
        from_machine: mail.kind != Kind::Person && relayed_for.is_none(),
        thread: usable_id(mail),
        language,
        ..Submission::new(&folder.name, sender.clone(), subject)
    };
    if let Err(of_parts) = split::into_parts(view, workflow, &mut submission, groups) {
        (faults, advice) = (of_parts, vec![Invoicing::MendOrRemove.into()]);
    }
    if !faults.is_empty() {
        told.reasons.clone_from(&faults);
        told.advice.extend(advice);
        told.example = example;
        reply_to.purpose = Purpose::Complete { mail: opening.id };
        let reason = Holding::Incomplete { sender, reasons: Message::Several(faults) };
        let asked = Some(Box::new(Asked { reply_to: reply_to.clone(), explanation: told.clone() }));
        return Ok(Meaning::Held(Hold::Completion { later: Vec::new(), asked }, reason.into()));
    }
    Ok(Act::Submit(Box::new(submission)).into())
}

/// An admin who releases a mail whose archive unpacks past the limit gets the archive as it is.
fn opened(
    view: &View,
    folder: &Folder,
    workflow: Option<&Workflow>,
    attachments: &[&Attachment],
    mails: &[&Mail],
    released: bool,
) -> Step<Vec<NewFile>> {
    let attachments = || attachments.iter().copied().cloned().collect();
    let opened = match files::opened_for(view, Some(folder), workflow, attachments()) {
        Err(Stop::Refused(_)) if released => files::opened(view, attachments(), false, folder.opens_pdfs(workflow))?,
        opened => opened?,
    };
    Ok(content::without_unpacked_that_are_replaced(opened, mails).iter().map(NewFile::from).collect())
}

/// The person in whose name a form or a scanner has sent the mail.
fn relayed_for(view: &View, opening: &Opening) -> Step<Option<Address>> {
    let (Some(from), Some(reply_to)) = (&opening.mail.from, &opening.mail.reply_to) else { return Ok(None) };
    let is_relay = view.believes(opening.proof) && who::permits(view, None, &opening.folder.relays, from)?;
    Ok(is_relay.then(|| view.people.on_file(reply_to)))
}

fn is_workflow(file: &Attachment) -> bool {
    file.name.to_lowercase().ends_with(ADHOC_ENDING)
}

/// Takes an attached workflow, and its script, out of the attachments. Gives it with the name of its file.
fn take_workflow(view: &View, files: &mut Vec<&Attachment>) -> Step<Option<(String, Arc<Workflow>)>> {
    let workflows: Vec<_> = files.extract_if(.., |file| is_workflow(file)).collect();
    let file = match workflows.as_slice() {
        [] => return Ok(None),
        [file] => file,
        _ => return refuse(Refusal::SeveralWorkflows),
    };
    let name = file.name.get(..file.name.len().saturating_sub(ADHOC_ENDING.len())).unwrap_or_default();
    let used_script = std::cell::Cell::new(None);
    let script = |name: &str| {
        let script = files.iter().find(|file| file.name.eq_ignore_ascii_case(name))?;
        used_script.set(Some(script.sha256));
        Some(script.content.clone())
    };
    let workflow = view.site.compile_adhoc(name, &file.content, script);
    files.retain(|file| Some(file.sha256) != used_script.get());
    match workflow {
        Ok(workflow) => Ok(Some((file.name.clone(), workflow))),
        Err(faults) => refuse(Refusal::WorkflowFaults { faults: faults.to_string() }),
    }
}

/// Whether the mail has no token, and replies to one that came to `folder` and has started nothing.
fn follows_unstarted(view: &View, mail: &Mail, folder: &Folder) -> Step<bool> {
    for id in mail.references.iter().take(MOST_REFERENCES).filter(|_| mail.tokens.is_empty()) {
        let latest = view.with_message_id(id)?.rfind(|seen| seen.folder.as_ref() == Some(&folder.name));
        if latest.is_some_and(|seen| seen.item.is_none()) {
            return Ok(true);
        }
    }
    Ok(false)
}
