//! Takes one mail, new or held: does what it asks, tells its sender what they need to know, and stores its fate.

use std::collections::HashMap;
use std::sync::Arc;

use super::perform::{self, Performed};
use super::tap;
use crate::engine::apply::{Origin, Planner, caps, chase, clock_holds, mails, quotes, replies, robots, taps};
use crate::engine::authorise::{Authorisation, Credentials, authorise};
use crate::engine::interpret::{self, Interpretation, Meaning};
use crate::engine::step::{Step, Stop, refuse};
use crate::engine::view::{self, folders};
use crate::model::message::{Holding, Refusal};
use crate::model::*;

/// What became of a mail or an order.
#[derive(Clone)]
pub enum Handled {
    /// With the item that it started or concerned.
    Taken(Option<ItemId>),
    Refused(Message),
    Ignored(&'static str),
    Held(Hold, Message),
}

impl Handled {
    pub fn for_admins(reason: impl Into<Message>) -> Self {
        Self::Held(Hold::Admin, reason.into())
    }
}

/// `released` means that an admin has let the mail in.
pub fn mail(planner: &mut Planner, mut stored: StoredMail, mail: &Mail, released: bool) -> Step<Handled> {
    let interpretation = interpret::mail(planner, &stored, mail, released)?;
    if !matches!(interpretation, Interpretation::Ignored(interpret::OUR_OWN)) {
        stored.seen.item = planner.grant_in(mail)?.and_then(|grant| grant.only_item());
    }
    let handled = match interpretation {
        Interpretation::Ignored(reason) => Handled::Ignored(reason),
        Interpretation::ForAdmins(reason) => Handled::for_admins(reason),
        Interpretation::Automatic { recipient, act } => automatic(planner, &stored, recipient, act)?,
        Interpretation::Written(conversation, meaning)
            if !released && is_renamed_robot(planner, mail, &conversation.reply_to.sender, &meaning)? =>
        {
            Handled::for_admins(Holding::Robot { sender: conversation.reply_to.sender })
        }
        Interpretation::Written(conversation, meaning) => {
            converse(planner, &mut stored, *conversation, meaning, released)?
        }
    };
    keep(planner, stored, Some(mail), handled)
}

/// Whether we would write back to a stranger who seems to be a robot with a new address for each mail.
fn is_renamed_robot(planner: &mut Planner, mail: &Mail, sender: &Address, meaning: &Meaning) -> Step<bool> {
    let could_be_one = match meaning {
        Meaning::Acts(acts) => {
            matches!(acts.as_slice(), [Act::Submit(request)] if request.fields.is_empty())
                && !planner.site.is_insider(sender)
        }
        _ => true,
    };
    let is_bare = mail.kind == Kind::Person && mail.attachments.is_empty() && !planner.people.is_known(sender);
    Ok(is_bare && could_be_one && robots::is_renamed_robot(planner, sender, mail)?)
}

/// Takes a held mail again, with the site as it is now and whoever sent it allowed to submit. `whole` is the mail
/// fetched again, if only its headers were kept.
pub fn released(
    planner: &mut Planner,
    held: &StoredMail,
    folder: Option<&str>,
    whole: Option<&Arrival>,
) -> Step<Handled> {
    let (id, mut stored) = (held.id, held.clone());
    let parsed;
    let read = match whole {
        Some(whole) => {
            stored = StoredMail { raw: whole.raw.clone(), proof: whole.proof, left_at: None, ..stored };
            &whole.read
        }
        None if stored.left_at.is_some() => return refuse(Refusal::OnlyHeaders { mail: id }),
        None => {
            parsed = planner.parsed(held)?;
            &parsed.read
        }
    };
    let mail =
        read.as_ref().or_else(|why| refuse(Refusal::StillUnreadable { mail: id, reason: why.reason.clone() }))?;
    let folder = match folder {
        Some(name) => Some(folders::named(planner, name)?),
        None => {
            let earlier = stored.seen.folder.as_ref().and_then(|name| planner.site.folders.get(name));
            earlier.or_else(|| folders::for_mail(planner, mail, None))
        }
    };
    stored.seen.folder = folder.map(|folder| folder.name.clone());
    // A mail that could not be read at first is known only by its bytes so far.
    if let Some(message_id) = mail.message_id.as_ref().filter(|_| stored.seen.fingerprint != mail.fingerprint) {
        stored.seen.key = Seen::key_of(message_id.as_bytes());
        stored.seen.fingerprint = mail.fingerprint;
    }
    if stored.proof == Proof::None {
        stored.proof = Proof::Released;
    }
    let errors = planner.errors().len();
    match self::mail(planner, stored, mail, true)? {
        // Unless a script has failed on it, which the item's history should show, nothing has changed.
        Handled::Held(Hold::Admin, reason) if planner.errors().len() == errors => {
            refuse(Refusal::StaysHeld { mail: id, reason })
        }
        handled => Ok(handled),
    }
}

/// Does what a held mail asked for, now that its sender has said that it was theirs. After a tap, `instead`
/// is what they have settled it as.
pub fn confirmed(planner: &mut Planner, held: &StoredMail, instead: Option<Vec<Act>>) -> Step<Handled> {
    let mut stored = StoredMail { proof: Proof::Confirmed, ..held.clone() };
    let Fate::Held { why: Hold::Acts(unconfirmed), .. } = &held.fate else {
        let parsed = planner.parsed(held)?;
        let read = parsed.read.as_ref().or_else(|unreadable| refuse(unreadable.reason.clone()))?;
        return mail(planner, stored, read, false);
    };
    let Unconfirmed { acts, conversation, has_files, tap } = Unconfirmed::clone(unconfirmed);
    let mut acts = instead.unwrap_or(acts);
    if let Some(tap) = &tap {
        taps::settle(planner, tap, &conversation.reply_to)?;
    }
    if has_files {
        fill_in_bytes(planner, held, &mut acts)?;
    }
    let handled = converse(planner, &mut stored, conversation, Meaning::Acts(acts), held.proof == Proof::Released)?;
    keep(planner, stored, None, handled)
}

/// Stored acts name their files by hash. The bytes are in the held mail, in the mails that it completes,
/// or in their archives.
fn fill_in_bytes(planner: &Planner, held: &StoredMail, acts: &mut [Act]) -> Step {
    let mut parsed_mails = vec![planner.parsed(held)?];
    if let [Act::Submit(submission)] = acts
        && let Some(completion) = &submission.completes
        && let Some(opening) = planner.held_mail(completion.held)?
    {
        parsed_mails.extend(view::mails::of_submission(planner, &opening)?);
    }
    let attachments = parsed_mails.iter().flat_map(|parsed| &parsed.read).flat_map(|mail| &mail.attachments);
    let mut by_hash: HashMap<_, _> = attachments.clone().map(|file| (file.sha256, file.clone())).collect();
    let mut archives = attachments.filter(|file| crate::mail::opening::is_zip(file));
    for file in acts.iter_mut().flat_map(Act::files_mut).filter(|file| file.bytes.is_none()) {
        while !by_hash.contains_key(&file.sha256) {
            let Some(archive) = archives.next() else { return refuse(Refusal::AlreadyDealtWith) };
            let unpacked =
                planner.get(|s| &s.opened, &ToOpen::new(vec![archive.clone()], true, false), Need::Opened)?;
            if let Opened::Files(files) = unpacked {
                by_hash.extend(files.into_iter().map(|file| (file.sha256, file)));
            }
        }
        file.bytes = by_hash.get(&file.sha256).cloned();
    }
    Ok(())
}

/// What the audit trail records of a mail.
fn origin_of(stored: &StoredMail, proof: &'static str) -> Origin {
    let seen = Some((stored.seen.key, stored.seen.fingerprint));
    Origin { mail: Some(stored.id), seen, proof: Some(proof), admin: false }
}

/// Runs `work` for a mail, which may be one that another mail has released or confirmed.
fn with_origin<T>(planner: &mut Planner, origin: Origin, work: impl FnOnce(&mut Planner) -> T) -> T {
    let outer = std::mem::replace(&mut planner.origin, origin);
    let result = work(planner);
    planner.origin = outer;
    result
}

fn automatic(planner: &mut Planner, stored: &StoredMail, recipient: Address, act: Act) -> Step<Handled> {
    let credentials = Credentials::Sender { address: recipient, proof: stored.proof, released: false };
    let Authorisation::Granted(act) = authorise(planner, act, &credentials)? else {
        return Ok(Handled::Ignored("it is automatic mail"));
    };
    with_origin(planner, origin_of(stored, stored.proof.label()), |planner| {
        perform::one(planner, act, None, &mut Explanation::default(), None)
    })?;
    Ok(Handled::Taken(stored.seen.item))
}

/// Does what a mail that somebody wrote means, and answers them where there is something to say.
fn converse(
    planner: &mut Planner,
    stored: &mut StoredMail,
    mut conversation: Conversation,
    meaning: Meaning,
    released: bool,
) -> Step<Handled> {
    if let Some(from) = stored.from.as_ref().filter(|_| released || stored.proof == Proof::Confirmed) {
        let person = planner.people.on_file(from);
        caps::take_for_a_person(planner, &person)?;
    }
    let proof = if conversation.by_tester { "trial" } else { stored.proof.label() };
    with_origin(planner, origin_of(stored, proof), |planner| {
        let address = conversation.reply_to.sender.clone();
        let credentials = Credentials::Sender { address, proof: stored.proof, released };
        let handled = match meaning {
            Meaning::Tap(unsettled) => return tap::ask(planner, stored, conversation, *unsettled, &credentials),
            Meaning::Held(why, reason) => Handled::Held(why, reason),
            Meaning::Refused(reason) => {
                conversation.if_refused.reasons.insert(0, reason.clone());
                Handled::Refused(reason)
            }
            Meaning::Acts(acts) => {
                match planner.all_or_nothing(|planner| perform::all(planner, acts, &credentials, &mut conversation)) {
                    Ok(Performed::Handled(handled)) => handled,
                    Ok(Performed::ToConfirm(acts)) => return ask_to_confirm(planner, stored, acts, conversation, None),
                    Err(Stop::Failed(fault)) => return Ok(Handled::for_admins(fault.message)),
                    Err(stop) => return Err(stop),
                }
            }
        };
        answer(planner, stored, conversation, handled)
    })
}

/// Holds the mail until its sender confirms it, or settles it with `tap`.
pub fn ask_to_confirm(
    planner: &mut Planner,
    stored: &StoredMail,
    mut acts: Vec<Act>,
    conversation: Conversation,
    tap: Option<Tap>,
) -> Step<Handled> {
    let sender = conversation.reply_to.sender.clone();
    if !replies::ask_to_confirm(planner, stored.id, &acts, &conversation, tap.as_ref())? {
        let reason = tap.map_or(Holding::Unproven { sender }, |tap| Holding::SenderNotTold { reason: tap.why });
        return Ok(Handled::for_admins(reason));
    }
    let reason = if tap.is_some() { Holding::Unsettled { sender } } else { Holding::Unconfirmed { sender } };
    let has_files = acts.iter_mut().any(|act| act.files_mut().next().is_some());
    let hold = Hold::Acts(Box::new(Unconfirmed { acts, conversation, has_files, tap }));
    Ok(Handled::Held(hold, reason.into()))
}

/// Joins the mail to its item's thread, and sends the explanation if there is one.
pub fn answer(
    planner: &mut Planner,
    stored: &mut StoredMail,
    conversation: Conversation,
    handled: Handled,
) -> Step<Handled> {
    let Conversation { reply_to, item, people, mut told, if_refused, .. } = conversation;
    match &handled {
        Handled::Taken(concerned) => {
            stored.seen.item = item.or(*concerned).or(stored.seen.item);
            if item.is_some() {
                stored.seen.people = people;
            }
        }
        Handled::Refused(reason) => {
            replies::record_not_counted(planner, &reply_to, reason)?;
            told = if_refused;
        }
        Handled::Held(..) | Handled::Ignored(_) => {}
    }
    let is_told = told.reasons.is_empty() || replies::explain(planner, stored.id, &reply_to, &told)?;
    Ok(match handled {
        Handled::Taken(_) => Handled::Taken(stored.seen.item),
        Handled::Refused(reason) | Handled::Held(_, reason) if !is_told => {
            Handled::for_admins(Holding::SenderNotTold { reason })
        }
        handled => handled,
    })
}

/// Stores the mail with its fate, and tells the admins if it now waits for them.
pub fn keep(planner: &mut Planner, mut stored: StoredMail, mail: Option<&Mail>, handled: Handled) -> Step<Handled> {
    let was_for_admins = stored.fate.waits_for_admin();
    stored.fate = match &handled {
        Handled::Held(why, reason) => mails::held(why.clone(), reason),
        Handled::Refused(reason) => Fate::Refused(mails::in_words(reason)),
        Handled::Ignored(reason) => Fate::Ignored((*reason).to_owned()),
        Handled::Taken(_) => Fate::Taken,
    };
    if let Fate::Held { why, .. } = &stored.fate {
        clock_holds::note_held(planner, &stored, mail)?;
        if let Hold::Completion { .. } = why {
            chase::schedule(planner, stored.id);
        }
    }
    if let Some(mail) = mail {
        quotes::note(planner, &stored, mail)?;
    }
    if stored.fate.waits_for_admin() && !was_for_admins {
        mails::tell_admins_of_held(planner, &stored, mail)?;
    }
    mails::store(planner, Arc::new(stored))?;
    Ok(handled)
}
