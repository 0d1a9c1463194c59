//! A reply to an earlier mail of an item, without a token of the sender's own. It can only comment.

use super::incoming::{Incoming, Meaning};
use super::{contribution, edit, reading};
use crate::engine::step::{Step, Stop};
use crate::engine::view::{Case, MOST_REFERENCES, View};
use crate::mail::answer::{Said, Unclear};
use crate::model::message::{Advice, Holding, Title};
use crate::model::*;

/// Nothing, if the mail is in no item's thread or starts a new item there.
pub fn reply(view: &View, incoming: &mut Incoming) -> Step<Option<Meaning>> {
    let Some((item, is_participant)) = item_of_thread(view, incoming)? else { return Ok(None) };
    let Some(case) = Case::find(view, item)? else { return Ok(None) };
    let said = reading::about_item(view, incoming, &case, None)?;
    let is_choice = matches!(said, Said::Choice { .. } | Said::Unclear(Unclear { likely: Some(_), .. }));
    let is_forwarded = !incoming.mail.tokens.is_empty() && !incoming.released && (!is_participant || is_choice);
    if is_forwarded || contribution::starts_anew(view, incoming, &case)? {
        return Ok(None);
    } else if !is_participant && !incoming.released {
        return Ok(Some(Meaning::for_admins(Holding::StrangerInThread { item, sender: incoming.sender().clone() })));
    }
    incoming.conversation.item = Some(item);
    incoming.conversation.reply_to.trial.clone_from(&case.item.progress.trial);
    if !view.people.submitted(incoming.sender(), &case.item) {
        if is_choice {
            incoming.conversation.told.title(Title::AnswerNotCounted).tell(Advice::AnswerNeedsToken);
        }
    } else if case.item.open && (matches!(said, Said::Cancel { .. }) || would_change(view, incoming, &case)?) {
        incoming.conversation.reply_to.shown = vec![case.shown()];
        incoming.conversation.told.tell(Advice::KeptWithoutToken { item }).advise(Advice::ChangeInReplyToThis);
    }
    Ok(Some(Act::Comment { item, words: incoming.words(&incoming.mail.text.new), unless_it_moves: None }.into()))
}

/// The item of the mail that this one replies to, and whether the sender wrote that mail or was sent it.
fn item_of_thread(view: &View, incoming: &Incoming) -> Step<Option<(ItemId, bool)>> {
    let mut earlier = Vec::new();
    for id in incoming.mail.references.iter().take(MOST_REFERENCES) {
        earlier.extend(view.with_message_id(id)?.filter(|seen| !seen.people.is_empty()));
    }
    let mut theirs = earlier.iter().filter(|seen| seen.people.contains(incoming.sender()));
    // One mail can have started an item in each of several folders.
    let folder = incoming.folder.map(|folder| &folder.name);
    let theirs = theirs.clone().find(|seen| seen.folder.as_ref() == folder).or_else(|| theirs.next());
    Ok(theirs.or(earlier.first()).and_then(|seen| seen.item).map(|item| (item, theirs.is_some())))
}

fn would_change(view: &View, incoming: &mut Incoming, case: &Case) -> Step<bool> {
    match edit::read(view, incoming, case) {
        Err(Stop::Refused(_)) => Ok(true),
        edit => Ok(!edit?.is_empty()),
    }
}
