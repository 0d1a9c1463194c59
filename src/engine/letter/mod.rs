//! Writes mail and queues it, in the transaction that causes it: one recipient and one fresh token each.

mod links;
mod list;
mod listing;
mod notices;
mod view;

use std::sync::Arc;

use self::links::Links;
pub(super) use self::notices::{Explanation, cap_key};
pub(super) use self::view::View;
use super::case::Case;
use super::turn::{Step, Stop, Turn};
use crate::mail::answer::bare_subject;
use crate::model::*;

/// In a backlog, lower leaves first.
const ASK_PRIORITY: i32 = 10;
const REPLY_PRIORITY: i32 = 50;
const NOTICE_PRIORITY: i32 = 100;

/// A letter before it is rendered.
#[derive(Clone)]
pub(super) struct Draft {
    pub template: String,
    pub to: Address,
    pub subject: String,
    pub data: Json,
    pub token: Token,
    pub purpose: Purpose,
    pub shown: Vec<Shown>,
    /// Each button's caption, and the word that it sends.
    pub offers: Vec<(String, String)>,
    pub manner: Manner,
    pub enclosures: Vec<Enclosure>,
    /// The first mail of the thread, and the one that this answers.
    pub thread: Option<String>,
    pub in_reply_to: Option<String>,
    pub item: Option<ItemId>,
    /// Who gets it instead of `to`.
    pub trial: Option<Address>,
}

impl Draft {
    /// Makes it a mail that the open ask can be answered from.
    pub fn offer_ask(&mut self, case: &Case, may_question: bool) {
        let Some(ask) = case.item.open_ask() else { return };
        self.shown = vec![Shown { ask: Some(ask.number), ..case.shown() }];
        let choices = ask.choices.iter().map(|choice| (caption_of(choice), choice.clone()));
        let question = (may_question && !case.item.progress.from_machine)
            .then(|| ("Ask a question".to_owned(), "ask: ".to_owned()));
        self.offers.splice(0..0, choices.chain(question));
    }

    /// Makes it the first mail of a thread.
    pub fn begin_thread(&mut self) {
        self.subject = self.subject.trim_start_matches("Re: ").to_owned();
    }
}

impl Turn<'_> {
    pub(super) fn draft(&mut self, template: &str, to: &Address, subject: String, data: Json) -> Draft {
        Draft {
            template: template.to_owned(),
            to: self.on_file(to),
            subject,
            data,
            token: Token::random(TokenId(self.next(|c| &mut c.token))),
            purpose: Purpose::Reply,
            shown: Vec::new(),
            offers: Vec::new(),
            manner: Manner::Notice,
            enclosures: Vec::new(),
            thread: None,
            in_reply_to: None,
            item: None,
            trial: None,
        }
    }

    /// A draft in the item's thread, with buttons for the commands that the recipient may run.
    pub(super) fn draft_about(&mut self, case: &Case, template: &str, to: &Address, data: Json) -> Step<Draft> {
        let item = &case.item;
        // Gmail and Outlook break a thread when its subject changes, so the submitter keeps their own.
        let in_reply_to = item.progress.thread.clone().filter(|_| self.owns(item, to));
        let subject = match in_reply_to {
            Some(_) => reply_subject(&item.subject),
            None => format!("Re: {} {}", tag(item.id), item.subject),
        };
        let root = || format!("item-{}.{}@{}", item.id, item.created.as_millisecond(), self.site.address.domain());
        let thread = item.progress.thread.clone().unwrap_or_else(root);
        let commands = self.commands_for(case, to)?.into_iter();
        Ok(Draft {
            shown: vec![case.shown()],
            offers: commands.map(|command| (command.caption.clone(), command.name.clone())).collect(),
            thread: Some(thread),
            in_reply_to,
            item: Some(item.id),
            trial: item.progress.trial.clone(),
            ..self.draft(template, to, subject, data)
        })
    }

    fn links(&self, token: Token, subject: &str) -> Links {
        Links::new(self.reply_address(token).as_ref().unwrap_or(&self.site.address), subject, token)
    }

    fn reply_address(&self, token: Token) -> Option<Address> {
        let own = self.site.outgoing.plus_addressing.then(|| self.site.address.without_tag())?;
        Address::parse(&format!("{}+{token}@{}", own.local(), own.domain()))
    }

    fn render(&self, draft: &Draft, item: Option<&ItemPage>, event: Option<&Event>) -> Step<Rendered> {
        let (links, offers) = (self.links(draft.token, &draft.subject), draft.offers.iter().enumerate());
        let buttons: Vec<_> = offers.map(|(place, (caption, word))| links.button(caption, word, place == 0)).collect();
        let site = self.site;
        let no_event = Event::default();
        let page = Page {
            subject: &draft.subject,
            item,
            event: event.or(Some(&no_event)),
            recipient: Named { name: self.name_of(&draft.to), address: draft.to.clone() },
            data: &draft.data,
            buttons: &buttons,
            reference: &format!("{TOKEN_LABEL} {}", draft.token),
            gateway: Named {
                name: site.name.clone().unwrap_or_else(|| site.address.to_string()),
                address: site.address.clone(),
            },
        };
        let mut rendered = site.templates.render(&draft.template, &page).map_err(Stop::failed)?;
        if let Some(item) =
            item.filter(|item| rendered.subject != draft.subject && !rendered.subject.contains(&item.subject))
        {
            rendered.subject = format!("{}: {}", rendered.subject, item.subject);
        }
        Ok(rendered)
    }

    pub(super) fn send(&mut self, draft: Draft, item: Option<&ItemPage>, event: Option<&Event>) -> Step<TaskId> {
        let rendered = self.render(&draft, item, event)?;
        Ok(self.post(draft, rendered))
    }

    fn post(&mut self, draft: Draft, Rendered { mut subject, text, html }: Rendered) -> TaskId {
        let (token, domain) = (draft.token, self.site.address.domain());
        let to = draft.trial.unwrap_or_else(|| draft.to.clone());
        if to != draft.to {
            subject = format!("{subject} (trial, for {})", draft.to);
        }
        let purpose = match draft.purpose {
            Purpose::Reply if subject != draft.subject => Purpose::Retitled { subject_key: subject_key(&subject) },
            purpose => purpose,
        };
        let grant = Arc::new(Grant { token, recipient: draft.to, purpose, shown: draft.shown });
        self.put(|s| &mut s.tokens, token.id, Some(grant.clone()));
        self.plan.tokens.push(grant);

        let mut references: Vec<_> = draft.thread.into_iter().chain(draft.in_reply_to.clone()).collect();
        references.dedup();
        // Some providers replace the Message-ID, but they leave References alone.
        references.push(format!("ref.{token}@{domain}"));
        let letter = Letter {
            to_name: self.site.directory.person(&to).and_then(|person| person.name.clone()),
            to,
            subject,
            message_id: format!("{token}@{domain}"),
            in_reply_to: draft.in_reply_to,
            references,
            token,
            reply_to: self.reply_address(token),
            manner: draft.manner,
            enclosures: draft.enclosures,
            text,
            html,
        };
        let priority = match draft.manner {
            Manner::Ask => ASK_PRIORITY,
            Manner::Reply => REPLY_PRIORITY,
            Manner::Notice => NOTICE_PRIORITY,
        };
        let task = Task {
            priority,
            item: draft.item,
            ..self.new_task(Lane::Mail, &draft.template, Work::Send(Arc::new(letter)))
        };
        let id = task.id;
        self.queue(task);
        id
    }

    /// Stores bytes that we made, to go along with a letter.
    fn enclose(&mut self, name: &str, content_type: &str, bytes: Vec<u8>) -> Enclosure {
        let file = Attachment::new(name.to_owned(), content_type.to_owned(), bytes);
        let enclosure =
            Enclosure { name: file.name.clone(), content_type: file.content_type.clone(), sha256: file.sha256 };
        self.plan.blobs.push(file);
        enclosure
    }
}

fn tag(item: ItemId) -> String {
    format!("[#{item}]")
}

fn reply_subject(subject: &str) -> String {
    let is_reply = subject.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("re:"));
    if is_reply { subject.to_owned() } else { format!("Re: {subject}") }
}

/// Equal for subjects that differ only in what clients and we add to them.
pub(super) fn subject_key(subject: &str) -> i64 {
    let is_tag = |word: &&str| word.starts_with("[#") && word.ends_with(']');
    let subject = Token::redact(subject);
    let words: Vec<_> = subject.split_whitespace().filter(|word| !is_tag(word)).collect();
    Sha256::of(bare_subject(&words.join(" ")).to_lowercase().as_bytes()).prefix()
}

/// A Message-ID that can be repeated in mail to anyone.
pub(super) fn usable_id(message_id: Option<&String>) -> Option<String> {
    let is_plain =
        |id: &&String| id.len() < 250 && id.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>".contains(&byte));
    message_id.filter(is_plain).filter(|id| Token::find_all(id.as_bytes()).next().is_none()).cloned()
}

/// `send_back` becomes `Send back`.
fn caption_of(choice: &str) -> String {
    let mut letters = choice.chars().map(|letter| if "_-".contains(letter) { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
