//! Has notices rendered and queues the letters, in the transaction that causes them. Each has one recipient and a fresh
//! token.

use std::collections::HashSet;
use std::sync::Arc;

use super::caps::{self, Recipient};
use super::digests;
use super::planner::Planner;
use crate::engine::authorise::Actor;
use crate::engine::render::{self, FileLetters, Notice, Relayed, Written};
use crate::engine::step::Step;
use crate::engine::view::{Case, audience, watchers};
use crate::model::*;

/// In a backlog, lower leaves first.
fn priority(manner: Manner) -> i32 {
    match manner {
        Manner::Ask => 10,
        Manner::Reply => 50,
        Manner::Notice => 100,
    }
}

/// Sends a notice whatever the caps say, and gives the task of its letter.
pub fn send(planner: &mut Planner, to: &Address, notice: Notice) -> Step<TaskId> {
    let written = write(planner, to, notice)?;
    Ok(queue(planner, written))
}

/// Like [`send`], for a notice that a mail has asked for without being answered by it.
pub fn send_on_request(planner: &mut Planner, reply_to: &ReplyTo, notice: Notice) -> Step<TaskId> {
    let written = write_in(planner, &reply_to.sender, reply_to.language.as_ref(), notice)?;
    Ok(queue(planner, written))
}

/// Like [`send`], for our answer to a received mail. It quotes that mail, and is erased together with it.
pub fn answer(planner: &mut Planner, to: &Address, mail: MailId, notice: Notice) -> Step<TaskId> {
    let mut written = write(planner, to, notice)?;
    written.quoted.push((Quoted::Mail(mail), None));
    Ok(queue(planner, written))
}

fn write(planner: &mut Planner, to: &Address, notice: Notice) -> Step<Written> {
    write_in(planner, to, None, notice)
}

fn write_in(planner: &mut Planner, to: &Address, wished: Option<&Language>, notice: Notice) -> Step<Written> {
    let token = Token::random(TokenId(planner.next_id(|counters| &mut counters.token)));
    render::letter(planner, to, wished, token, notice)
}

fn queue(planner: &mut Planner, written: Written) -> TaskId {
    let Written { letter, grant, template, item, blobs, enclosed_texts, quoted } = written;
    let token = grant.token.id;
    let grant = Arc::new(grant);
    planner.put(|s| &mut s.tokens, grant.token.id, Some(grant.clone()));
    planner.plan.tokens.push(grant);
    planner.plan.blobs.extend(blobs);
    planner.plan.enclosed_texts.extend(enclosed_texts);
    let priority = priority(letter.manner);
    let task = Task { priority, item, ..planner.new_task(Lane::Mail, &template, Work::Send(Arc::new(letter))) };
    let id = task.id;
    planner.queue(task);
    planner.plan.quotations.extend(quoted.into_iter().map(|(of, places)| Quotation { letter: id, token, of, places }));
    id
}

pub fn acknowledgement(planner: &mut Planner, case: &Case) -> Step {
    inform(planner, case, &case.item.submitter, Notice::Acknowledgement { case })
}

pub fn outcome(planner: &mut Planner, case: &Case, event: &Event) -> Step {
    let (item, notice) = (&case.item, Notice::Outcome { case, event });
    if !item.progress.answers_machine || item.submitter.is_erased() {
        return inform(planner, case, &item.submitter, notice);
    }
    // A program cannot read a digest, so its outcomes meet no cap. `robots` ends an exchange that no person takes part in.
    if item.answers().next().is_some() {
        caps::take_for_a_person(planner, &item.submitter)?;
    }
    send(planner, &item.submitter, notice).map(drop)
}

pub fn to_watchers(planner: &mut Planner, case: &Case, event: &Event) -> Step {
    watchers::of(planner, case, event)?.iter().try_for_each(|to| inform(planner, case, to, Notice::Result { case }))
}

/// Sends one of the site's own templates to each of `people`, with those of `files` that they may see. If these do not
/// fit one letter, it is repeated with the rest.
pub fn notify(
    planner: &mut Planner,
    case: &Case,
    people: Vec<Address>,
    template: &str,
    event: &Event,
    data: &Json,
    (files, entry): (&[FileId], Option<&CalendarEntry>),
) -> Step {
    let wanted: HashSet<_> = files.iter().collect();
    for person in people {
        let mut files = if wanted.is_empty() { Vec::new() } else { render::files_for(planner, case, &person)? };
        files.retain(|file| wanted.contains(&file.id));
        let names: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        let FileLetters { letters, left_out } = FileLetters::of(planner, files);
        let notice = |files, left_out, entry| Notice::Custom { case, template, event, data, files, left_out, entry };
        match way_to(planner, case, &person)? {
            Way::Letter if !letters.is_empty() => {
                for (place, files) in letters.iter().enumerate() {
                    send(planner, &person, notice(files, &left_out, entry.filter(|_| place == 0)))?;
                }
            }
            way => go(planner, case, &person, way, notice(&[], &names, entry))?,
        }
    }
    Ok(())
}

/// Passes someone's words on to those who have the item. Beyond the cap they wait for an hourly digest.
pub fn to_those_in_charge(planner: &mut Planner, case: &Case, actor: &Actor, kind: Relayed, event: &Event) -> Step {
    let by = actor.person()?;
    for to in audience::in_charge(planner, case)?.into_iter().filter(|to| to != by) {
        let written = write(planner, &to, Notice::Relay { case, kind, by, proven: actor.proven, event })?;
        if case.item.progress.trial.is_some() || caps::count_towards_cap(planner, &Recipient::of_comments(&to))? {
            queue(planner, written);
        } else {
            digests::add_entry(planner, OVERFLOW_DIGEST, to, Some(case.id()), as_news(written));
        }
    }
    Ok(())
}

/// A letter as an entry of the overflow digest.
fn as_news(written: Written) -> News {
    let Letter { subject, text, .. } = written.letter;
    let without_links = text.lines().filter(|line| !line.contains("mailto:")).collect::<Vec<_>>().join("\n");
    News::Letter { subject, text: Token::redact(&without_links).into_owned() }
}

/// How a notice that asks for nothing reaches someone.
enum Way {
    Letter,
    /// Beyond the cap, mail to a submitter waits for their hourly digest.
    Digest,
    None,
}

/// It counts the letter towards the cap.
fn way_to(planner: &mut Planner, case: &Case, to: &Address) -> Step<Way> {
    let (item, to) = (&case.item, planner.people.on_file(to));
    let to_submitter = planner.people.submitted(&to, item);
    if (to_submitter && item.progress.from_machine) || to.is_erased() {
        return Ok(Way::None);
    }
    let is_capped = to_submitter && item.progress.trial.is_none();
    let may = !is_capped || caps::may_notify(planner, &Recipient::new(&to, !item.progress.unproven))?;
    Ok(if may { Way::Letter } else { Way::Digest })
}

fn inform(planner: &mut Planner, case: &Case, to: &Address, notice: Notice) -> Step {
    let way = way_to(planner, case, to)?;
    go(planner, case, to, way, notice)
}

fn go(planner: &mut Planner, case: &Case, to: &Address, way: Way, notice: Notice) -> Step {
    let (item, to) = (&case.item, planner.people.on_file(to));
    let news = match way {
        Way::Letter => return send(planner, &to, notice).map(drop),
        Way::Digest => as_news(write(planner, &to, notice)?),
        Way::None => return Ok(()),
    };
    // A digest for each tag that a forger makes up would be a flood too.
    let is_made_up = item.progress.unproven && !planner.people.is_known(&to);
    digests::add_entry(planner, OVERFLOW_DIGEST, if is_made_up { to.without_tag() } else { to }, Some(item.id), news);
    Ok(())
}
