//! The fourth stage: turns a notice into the letter for one recipient. It only looks, and changes nothing.
//!
//! Every letter sees an item through a [`disclosure::Disclosure`] for its recipient, and through nothing else.

mod about_item;
mod admin;
mod calendar;
mod confirmation;
mod disclosure;
mod draft;
mod explanation;
mod file_letters;
mod forms;
mod invoice;
mod lines;
mod links;
mod list;
mod listing;
mod news;
mod offers;
mod owners;
mod records;
pub mod sample;
mod tap;

pub use self::admin::AdminLines;
use self::draft::Draft;
pub use self::draft::Written;
pub use self::file_letters::{FileLetters, files_for, files_on_request};
use super::step::Step;
use super::view::{Case, View};
use crate::model::message::{Advice, Title};
use crate::model::*;

/// What a letter is to tell its recipient.
pub enum Notice<'n> {
    /// Puts the open ask. `event` is the one that opened it.
    Request {
        case: &'n Case,
        reminder: bool,
        changed: bool,
        event: Option<&'n Event>,
    },
    Acknowledgement {
        case: &'n Case,
    },
    Outcome {
        case: &'n Case,
        event: &'n Event,
    },
    /// For a watcher: the subject and the final state.
    Result {
        case: &'n Case,
    },
    /// One of the site's own templates.
    Custom {
        case: &'n Case,
        template: &'n str,
        event: &'n Event,
        data: &'n Json,
        /// They go along, and must be among the recipient's [`files_for`].
        files: &'n [File],
        /// The names of those that should have gone along too.
        left_out: &'n [String],
        entry: Option<&'n CalendarEntry>,
    },
    /// Some of the files that the recipient asked for.
    Files {
        case: &'n Case,
        reply_to: &'n ReplyTo,
        title: Title,
        files: &'n [File],
    },
    /// Passes on what someone wrote, which is the comment of `event`.
    Relay {
        case: &'n Case,
        kind: Relayed,
        by: &'n Address,
        proven: bool,
        event: &'n Event,
    },
    Explanation {
        reply_to: &'n ReplyTo,
        explanation: &'n Explanation,
    },
    /// Asks whether `mail`, which `said` this and would do these acts, came from the recipient.
    Confirmation {
        reply_to: &'n ReplyTo,
        mail: MailId,
        acts: &'n [Act],
        said: &'n str,
    },
    /// Asks what `mail` meant, which looks like these acts.
    Tap {
        reply_to: &'n ReplyTo,
        mail: MailId,
        acts: &'n [Act],
        tap: &'n Tap,
    },
    /// Many items, to be answered by number.
    Listing {
        template: &'n str,
        title: Title,
        cases: &'n [Case],
    },
    News {
        template: &'n str,
        digest: &'n str,
        entries: &'n [&'n DigestEntry],
    },
    Alerts(AdminLines),
    Figures {
        query: &'n FiguresQuery,
        rows: &'n [FiguresRow],
    },
    Checkpoint(&'n Checkpoint),
    Overview {
        reply_to: &'n ReplyTo,
        overview: &'n Overview,
        with_held: bool,
    },
}

/// What a [`Notice::Relay`] passes on.
#[derive(Clone, Copy, PartialEq)]
pub enum Relayed {
    /// For the submitter, whose reply goes back to whoever asked.
    Question,
    /// That reply.
    Response,
    /// For the submitter, written with `reply:`.
    Message,
    /// A comment that brings a file, for those in charge of the item.
    Comment,
    /// A change that came too late, for those in charge of the item.
    RefusedChange,
}

impl Notice<'_> {
    /// The language that its recipient has asked for: in the mail that it answers, or in their submission.
    fn wished_language(&self, view: &View, to: &Address) -> Step<Option<Language>> {
        let of_item = |item: &Item| item.progress.language.clone().filter(|_| view.people.submitted(to, item));
        let item = match self {
            Self::Request { case, .. }
            | Self::Acknowledgement { case }
            | Self::Outcome { case, .. }
            | Self::Custom { case, .. }
            | Self::Relay { case, .. } => return Ok(of_item(&case.item)),
            Self::Explanation { reply_to, .. }
            | Self::Files { reply_to, .. }
            | Self::Confirmation { reply_to, .. }
            | Self::Tap { reply_to, .. }
            | Self::Overview { reply_to, .. } => match &reply_to.language {
                Some(language) => return Ok(Some(language.clone())),
                None => reply_to.shown.first().map(|shown| shown.item),
            },
            Self::Listing { cases, .. } => cases.first().map(Case::id),
            Self::News { entries, .. } => entries.first().and_then(|entry| entry.item),
            _ => None,
        };
        Ok(item.map(|id| view.item(id)).transpose()?.flatten().and_then(|item| of_item(&item)))
    }
}

/// `wished` is the language of the mail that asked for the letter. That of the recipient's row goes before it.
pub fn letter(view: &View, to: &Address, wished: Option<&Language>, token: Token, notice: Notice) -> Step<Written> {
    let in_notice = notice.wished_language(view, to)?;
    let mut draft = Draft::new(view, to, wished.or(in_notice.as_ref()), token);
    match notice {
        Notice::Request { case, reminder, changed, event } => {
            about_item::request(draft, case, reminder, changed, event)
        }
        Notice::Acknowledgement { case } => about_item::acknowledgement(draft, case),
        Notice::Outcome { case, event } => about_item::outcome(draft, case, event),
        Notice::Result { case } => about_item::result(draft, case),
        Notice::Custom { case, template, event, data, files, left_out, entry } => {
            if let Some(file) = entry.map(|entry| calendar::file(&draft, &case.item, entry)) {
                draft.enclosures.add_own(file);
            }
            draft.enclose(files);
            if !left_out.is_empty() {
                draft.note_on_top = Some(draft.say(Advice::NotAttached { files: left_out.to_vec() }));
            }
            about_item::custom(draft, case, template, event, data)
        }
        Notice::Files { case, reply_to, title, files } => file_letters::write(draft, case, reply_to, title, files),
        Notice::Relay { case, kind, by, proven, event } => about_item::relay(draft, case, kind, by, proven, event),
        Notice::Explanation { reply_to, explanation } => explanation::write(draft, reply_to, explanation),
        Notice::Confirmation { reply_to, mail, acts, said } => confirmation::write(draft, reply_to, mail, acts, said),
        Notice::Tap { reply_to, mail, acts, tap } => tap::write(draft, reply_to, mail, acts, tap),
        Notice::Listing { template, title, cases } => listing::write(draft, template, title, cases),
        Notice::News { template, digest, entries } => news::write(draft, template, digest, entries),
        Notice::Figures { query, rows } => records::figures(draft, query, rows),
        Notice::Checkpoint(checkpoint) => records::checkpoint(draft, checkpoint),
        Notice::Alerts(lines) => admin::alerts(draft, lines),
        Notice::Overview { reply_to, overview, with_held } => admin::overview(draft, reply_to, overview, with_held),
    }
}
