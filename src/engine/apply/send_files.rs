//! `send NAME` and `send all`: mails people the files that they may see, in as many letters as it takes.

use super::planner::Planner;
use super::{post, replies};
use crate::engine::render::{self, FileLetters, Notice};
use crate::engine::step::{Step, refuse};
use crate::engine::view::Case;
use crate::model::message::{Advice, Refusal, Title};
use crate::model::*;

const MOST_FILES_NAMED: usize = 50;

/// Without `names`, all files of these items. If a name fits no file, nothing is sent.
pub fn send(
    planner: &mut Planner,
    reply_to: &ReplyTo,
    items: &[ItemId],
    names: &[String],
    told: &mut Explanation,
) -> Step {
    planner.require(items.iter().flat_map(|item| [Need::Item(*item), Need::FilesOf(*item)]))?;
    let mut shown = Vec::new();
    for item in items {
        let Some(case) = Case::find(planner, *item)? else { continue };
        shown.push((render::files_on_request(planner, &case, &reply_to.sender)?, case));
    }
    let all = || shown.iter().flat_map(|(files, _)| files);
    if all().next().is_none() {
        return refuse(Refusal::NoFilesToSend);
    } else if let Some(name) = names.iter().find(|name| !all().any(|file| is_meant(name, file))) {
        let known = all().take(MOST_FILES_NAMED).map(|file| file.name.clone()).collect();
        return refuse(Refusal::NoSuchFileToSend { name: name.clone(), known });
    } else if !replies::may_reply(planner, reply_to)? {
        return refuse(Refusal::TooManyRequests);
    }
    let mut too_large = Vec::new();
    for (mut files, case) in shown {
        files.retain(|file| names.is_empty() || names.iter().any(|name| is_meant(name, file)));
        let FileLetters { letters, left_out } = FileLetters::of(planner, files);
        for (place, files) in letters.iter().enumerate() {
            let title = Title::Files { item: case.id(), number: place + 1, count: letters.len() };
            post::send(planner, &reply_to.sender, Notice::Files { case: &case, reply_to, title, files })?;
        }
        too_large.extend(left_out);
    }
    if !too_large.is_empty() {
        told.title(Title::FilesNotSent).tell(Advice::TooLargeForMail { files: too_large });
    }
    Ok(())
}

/// A listing puts the item's number before each file's name, and that number alone means all of its files.
fn is_meant(name: &str, file: &File) -> bool {
    let number = file.item.to_string();
    let bare = name.strip_prefix(&number).and_then(|rest| rest.strip_prefix(" - ").or(rest.strip_prefix(": ")));
    name.trim_start_matches('#') == number || [name].into_iter().chain(bare).any(|name| fits_pattern(name, &file.name))
}
