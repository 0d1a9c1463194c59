//! A mail that starts an item, and the replies that complete a faulty one.

use std::collections::HashSet;
use std::sync::Arc;

use super::exchange::{Exchange, Stakes};
use super::{Routed, for_admins};
use crate::engine::create::Submission;
use crate::engine::files::NewFile;
use crate::engine::letter::{cap_key, usable_id};
use crate::engine::turn::{Step, Stop, Turn, refuse};
use crate::mail::answer::{self, Said, bare_subject, removals};
use crate::mail::fields::{self, Fault};
use crate::model::*;
use crate::site::{Folder, Who, Workflow};

const ADHOC_ENDING: &str = ".workflow.toml";
/// How many replies may add to one submission.
const MOST_ADDITIONS: usize = 20;
const NOT_JOINED: &str = "Your mail replies to an earlier one and not to ours, so it counts as a new request, without \
    that one's text or files. To complete that one instead, send the same again in reply to our answer to it.";

/// The first mail of a submission.
struct Opening<'m> {
    id: MailId,
    mail: &'m Mail,
    proof: Proof,
    folder: &'m Folder,
}

impl<'a> Turn<'a> {
    /// `otherwise` takes it if it was not sent to a folder.
    pub(super) fn take_submission(&mut self, exchange: &mut Exchange, otherwise: Option<&Folder>) -> Step<Routed> {
        let Some(folder) = exchange.folder.or(otherwise) else {
            let to = exchange.mail.delivered_to.first().or(exchange.mail.recipients.first());
            return for_admins(format!(
                "no folder takes mail to {} with this subject",
                to.map_or("nobody", Address::as_str)
            ));
        };
        self.leave_trial(exchange);
        (exchange.purpose, exchange.shown, exchange.trial) = (Purpose::Reply, Vec::new(), folder.trial.clone());
        let opening = Opening { id: exchange.id, mail: exchange.mail, proof: exchange.proof, folder };
        self.submit(exchange, &opening, &[])
    }

    /// Adds this reply to the held submission, and starts the item if that makes it whole.
    pub(super) fn complete(&mut self, exchange: &mut Exchange, held: &StoredMail, later: &[MailId]) -> Step<Routed> {
        if let Said::Cancel { .. } = answer::read(exchange.spoken(), &[], &[]) {
            exchange.claim(Stakes::Usual, format!("Withdraw \"{}\".", shorten(&held.subject, 100)));
            exchange.title("Your request is withdrawn");
            exchange.tell("It had not been started, so nobody was asked about it.");
            return self.drop_held(held.id).map(|()| Routed::Taken);
        }
        let Some(folder) = held.seen.folder.as_ref().and_then(|name| self.site.folders.get(name)) else {
            return for_admins("the folder of the submission that it completes is gone");
        };
        let read =
            |stored: &StoredMail| crate::mail::read(&stored.raw, &self.site.limits).or_else(|why| refuse(why.reason));
        let mut stored = Vec::new();
        for id in later {
            stored.extend(self.stored_mail(*id)?);
        }
        let (first, between) = (read(held)?, stored.iter().map(|mail| read(mail)).collect::<Step<Vec<_>>>()?);
        // The item rests on all of these mails, so each must be proven, unless the whole has been confirmed.
        let mut proofs = stored.iter().map(|mail| mail.proof).chain([held.proof]);
        if exchange.proof != Proof::Confirmed && proofs.any(|proof| proof == Proof::None) {
            exchange.proof = Proof::None;
        }
        exchange.released |= held.proof == Proof::Released;
        let additions: Vec<_> = between.iter().chain([exchange.mail]).collect();
        let opening = Opening { id: held.id, mail: &first, proof: held.proof, folder };

        let mut held = held.clone();
        let submitted = match self.all_or_nothing(|turn| turn.submit(exchange, &opening, &additions)) {
            // We have said that the rest is kept, so a rule's refusal is one more thing to put right.
            Err(Stop::Refused(reason)) => {
                exchange.tell(reason.clone());
                exchange.advise("Reply with the lines that are to change. The rest of your request is kept.");
                Routed::Held(Hold::Completion { later: Vec::new() }, reason)
            }
            submitted => submitted?,
        };
        match submitted {
            Routed::Held(Hold::Completion { .. }, _) if later.len() >= MOST_ADDITIONS => {
                return refuse("This request has been corrected too often. Please send it anew.");
            }
            Routed::Held(Hold::Completion { .. }, reason) => {
                let later = later.iter().copied().chain([exchange.id]).collect();
                held.fate = Fate::Held { why: Hold::Completion { later }, reason };
            }
            Routed::Taken => {
                self.take_for_a_person(&exchange.sender)?;
                (held.fate, held.seen.item) = (Fate::Taken, exchange.item);
                held.seen.people =
                    first.from.iter().chain(&first.recipients).map(|person| self.on_file(person)).collect();
                for mail in stored {
                    self.store_mail(StoredMail {
                        seen: Seen { item: exchange.item, ..mail.seen.clone() },
                        ..StoredMail::clone(&mail)
                    })?;
                }
            }
            other => return Ok(other),
        }
        self.store_mail(held)?;
        Ok(Routed::Taken)
    }

    fn submit(&mut self, exchange: &mut Exchange, opening: &Opening, additions: &[&Mail]) -> Step<Routed> {
        let (mail, folder) = (opening.mail, self.folder_named(&opening.folder.name)?);
        let relayed = self.relayed_for(opening)?;
        if let Some(submitter) = &relayed {
            // From here on we speak to the person behind the form, not to the form.
            (exchange.sender, exchange.relayed) = (submitter.clone(), true);
        }
        let submitter = exchange.sender.clone();
        let open_to_all = folder.submitters.iter().any(|who| matches!(who, Who::Anyone));
        if !open_to_all && !exchange.released && !self.permits(None, &folder.submitters, &submitter)? {
            return for_admins(format!("{submitter} may not submit to {}", folder.name));
        }
        exchange.title("Your request has not been started");
        let mails: Vec<_> = [mail].into_iter().chain(additions.iter().copied()).collect();
        // A request that reuses one of our threads is no reply.
        let subject = if mail.tokens.is_empty() { &mail.subject } else { bare_subject(&mail.subject) };
        let mut submission = self.submission(folder, &submitter, subject);
        let mut attachments = newest_attachments(&mails);
        // A relay vouches for its own mail, but anyone can type an address into a form.
        if let Some(file) = attachments.iter().find(|file| is_workflow(file))
            && (exchange.relayed || !self.permits(None, &folder.adhoc, &submitter)?)
        {
            exchange.tell(format!("You may not bring a workflow of your own to {}.", folder.name));
            exchange.advise(format!("Send the request again without {}.", file.name));
            return for_admins(format!("{submitter} may not bring a workflow to {}", folder.name));
        }
        if let Some(workflow) = self.adhoc_workflow(exchange, &mut attachments)? {
            submission.workflow = Some(workflow);
        }
        submission.files = attachments.into_iter().map(NewFile::from).collect();
        let faults = self.read_content(&mut submission, &mails)?;
        if let Some(reason) = explain_faults(exchange, &submission, faults, &mails) {
            if additions.is_empty() && self.follows_unstarted(mail, folder)? {
                exchange.explanation.advice.insert(0, NOT_JOINED.to_owned());
            }
            exchange.purpose = Purpose::Complete { mail: opening.id };
            return Ok(Routed::Held(
                Hold::Completion { later: Vec::new() },
                format!("waiting for {submitter} to complete it: {reason}"),
            ));
        }

        if !open_to_all || self.is_known(&submitter) {
            exchange.claim(Stakes::Submission, self.describe(&submission));
        }
        submission.progress.unproven = !self.is_proven(exchange.proof, Stakes::Usual);
        submission.progress.from_machine = mail.kind == Kind::Machine && relayed.is_none();
        submission.progress.thread = usable_id(mail.message_id.as_ref());
        if self.claims_hold(exchange) {
            let is_fresh = additions.is_empty() && !submission.progress.from_machine;
            if is_fresh && self.is_echo(&cap_key(&submitter, !submission.progress.unproven))? {
                return for_admins(format!("{submitter} seems to be a robot that answers our mail with new requests"));
            }
            (exchange.item, exchange.joined) = (Some(self.create(submission)?), true);
        }
        Ok(Routed::Taken)
    }

    /// The person in whose name a form or a scanner has sent the mail.
    fn relayed_for(&self, opening: &Opening) -> Step<Option<Address>> {
        let (Some(from), Some(reply_to)) = (&opening.mail.from, &opening.mail.reply_to) else { return Ok(None) };
        let is_relay =
            self.is_proven(opening.proof, Stakes::Usual) && self.permits(None, &opening.folder.relays, from)?;
        Ok(is_relay.then(|| self.on_file(reply_to)))
    }

    /// Takes an attached workflow, and its script, out of the attachments.
    fn adhoc_workflow(&self, exchange: &mut Exchange, files: &mut Vec<&Attachment>) -> Step<Option<Arc<Workflow>>> {
        let own: Vec<_> = files.extract_if(.., |file| is_workflow(file)).collect();
        let file = match own.as_slice() {
            [] => return Ok(None),
            [file] => file,
            _ => return refuse("More than one workflow is attached."),
        };
        exchange.claim(Stakes::High, format!("Run the attached workflow {}.", file.name));
        let name = file.name.get(..file.name.len().saturating_sub(ADHOC_ENDING.len())).unwrap_or_default();
        let used = std::cell::Cell::new(None);
        let script = |name: &str| {
            let script = files.iter().find(|file| file.name.eq_ignore_ascii_case(name))?;
            used.set(Some(script.sha256));
            Some(script.content.clone())
        };
        let workflow = self.site.compile_adhoc(name, &file.content, script);
        files.retain(|file| Some(file.sha256) != used.get());
        workflow.map(Some).or_else(|faults| refuse(format!("The attached workflow has faults:\n{faults}")))
    }

    /// Reads fields and text from the mails. What a later one gives replaces what an earlier one said, right or wrong.
    fn read_content(&self, submission: &mut Submission, mails: &[&Mail]) -> Step<Vec<Fault>> {
        let (mut specs, typing) = (Vec::new(), self.typing());
        let workflow = submission.workflow.clone();
        for spec in workflow.iter().flat_map(|workflow| workflow.fields.iter()) {
            let set_by =
                workflow.as_ref().and_then(|workflow| workflow.set_by.get(&spec.name)).map_or(&[][..], Vec::as_slice);
            if set_by.iter().any(|who| matches!(who, Who::Submitter))
                || self.permits(None, set_by, &submission.submitter)?
            {
                specs.push(spec);
            }
        }
        let (mut faults, mut texts) = (Vec::<Fault>::new(), Vec::new());
        for Mail { text, .. } in mails {
            let passed_on = without_header_block(&text.forwarded);
            let mut rest = String::new();
            for part in [passed_on, &text.spoken] {
                let typed = fields::read(part, &specs, &typing);
                faults.retain(|fault| {
                    !typed.values.contains_key(&fault.field) && !typed.faults.iter().any(|new| new.field == fault.field)
                });
                faults.extend(typed.faults);
                submission.fields.extend(typed.values);
                rest = typed.rest;
            }
            // The fields' lines are left out, or after a correction the text would still show the old values.
            texts.push(match text.new.strip_prefix(&text.spoken) {
                Some(signature) => rest + signature,
                None => fields::read(&text.new, &specs, &typing).rest,
            });
            texts.push(text.forwarded.clone());
        }
        texts.retain(|text| !text.trim().is_empty());
        submission.text = texts.iter().map(|text| text.trim()).collect::<Vec<_>>().join("\n\n");
        redact_fields(&mut submission.fields);
        Ok(faults)
    }

    fn describe(&self, submission: &Submission) -> String {
        let specs = submission.specs().iter();
        let fields = specs.filter_map(|spec| {
            Some(format!("{}: {}", spec.label(), self.spell(spec, submission.fields.get(&spec.name)?)))
        });
        let files = submission.files.iter().take(20).map(|file| file.name.clone());
        let details = join(fields.chain(files));
        let subject = one_line(&Token::redact(&submission.subject));
        let details = if details.is_empty() { details } else { format!(" ({details})") };
        format!("Submit \"{}\" to {}{details}.", shorten(&subject, 100), submission.folder.name)
    }
}

fn is_workflow(file: &Attachment) -> bool {
    file.name.to_lowercase().ends_with(ADHOC_ENDING)
}

/// A token that someone pasted into a field would otherwise be shown to everyone who is asked.
pub(super) fn redact_fields(fields: &mut Fields) {
    for value in fields.values_mut() {
        if let Value::Text(text) = value {
            *text = Token::redact(text).into_owned();
        }
    }
}

/// Tells the sender what is wrong or missing, and gives it in short.
fn explain_faults(
    exchange: &mut Exchange,
    submission: &Submission,
    faults: Vec<Fault>,
    mails: &[&Mail],
) -> Option<String> {
    let is_faulty = |spec: &FieldSpec| faults.iter().any(|fault| fault.field == spec.name);
    let mut missing = submission.missing_fields();
    missing.retain(|spec| !is_faulty(spec));
    if faults.is_empty() && missing.is_empty() {
        return None;
    }
    let wrong = submission.specs().iter().filter(|spec| is_faulty(spec) || missing.contains(spec));
    exchange.explanation.example = wrong.map(fields::example).collect();
    exchange.explanation.reasons.extend(faults.iter().map(|fault| Token::redact(&fault.message).into_owned()));
    exchange.explanation.reasons.extend(missing.iter().map(|spec| why_missing(spec, submission, mails)));
    exchange.advise("Reply with a line for each of these. The rest of your request, and its files, are kept.");
    Some(exchange.explanation.reasons.join(" "))
}

/// Names the line that may have been meant, from the latest mail that has one.
fn why_missing(spec: &FieldSpec, submission: &Submission, mails: &[&Mail]) -> String {
    let specs: Vec<_> = submission.specs().iter().collect();
    let mut texts = mails.iter().rev().flat_map(|mail| [&mail.text.spoken, without_header_block(&mail.text.forwarded)]);
    let hint = texts.find_map(|text| fields::near_miss(&Token::redact(text), spec, &specs));
    format!("{} is missing.{}", spec.label(), hint.map(|hint| format!(" {hint}")).unwrap_or_default())
}

/// A later mail's file takes the place of an earlier one's with that name.
fn newest_attachments<'m>(mails: &[&'m Mail]) -> Vec<&'m Attachment> {
    let mut files: Vec<&Attachment> = Vec::new();
    for mail in mails {
        if !files.is_empty() {
            let removed = removals(&mail.text.spoken);
            let gone: HashSet<_> = mail
                .attachments
                .iter()
                .map(|file| &file.name)
                .chain(&removed)
                .map(|name| name.to_lowercase())
                .collect();
            files.retain(|file| !gone.contains(&file.name.to_lowercase()));
        }
        files.extend(&mail.attachments);
    }
    files
}

/// A forward's own From, To and Date lines are no fields, even where a workflow has fields of those names.
fn without_header_block(forwarded: &str) -> &str {
    let first_header = forwarded.find([':', '：']).unwrap_or(0);
    forwarded[first_header..].split_once("\n\n").map_or("", |(_, body)| body)
}
