//! A letter while it is being put together, and the letter that comes of it.

use std::sync::Arc;

use super::disclosure::{self, Disclosure};
use super::links::{Links, reply_subject};
use super::offers::{self, Offer};
use crate::engine::step::{Step, Stop};
use crate::engine::view::{Case, View, commands};
use crate::mail::{subject_key, without_reply_prefixes};
use crate::model::message::{Label, Title};
use crate::model::*;
use crate::wording::Wording;

/// Exchange refuses mail with more than 250 parts.
pub const MOST_ENCLOSURES: usize = 200;

/// A finished letter, with what has to be stored along with it.
pub struct Written {
    pub letter: Letter,
    /// What its token stands for.
    pub grant: Grant,
    pub template: String,
    pub item: Option<ItemId>,
    /// The bytes of enclosures that were made for it.
    pub blobs: Vec<Attachment>,
    /// See [`Plan::enclosed_texts`].
    pub enclosed_texts: Vec<EnclosedText>,
    /// Whose content it shows besides that of `item`, and where if that is known.
    pub quoted: Vec<(Quoted, Option<Places>)>,
}

/// The files that go along with one letter.
#[derive(Default)]
pub struct Enclosures {
    /// How many more bytes fit.
    room: u64,
    pub files: Vec<Enclosure>,
    blobs: Vec<Attachment>,
    texts: Vec<EnclosedText>,
}

impl Enclosures {
    /// Encloses the file under `name`, and tells whether it fitted.
    pub fn add(&mut self, file: &File, name: String) -> bool {
        let fits = file.size <= self.room && self.files.len() < MOST_ENCLOSURES;
        if fits {
            self.room -= file.size;
            self.files.push(Enclosure { name, content_type: file.content_type.clone(), sha256: file.sha256 });
        }
        fits
    }

    /// Encloses those of the files that fit. There may be thousands, so only those are given a name.
    pub fn add_all<'f>(&mut self, mut files: impl Iterator<Item = &'f File>, name: impl Fn(&File) -> String) {
        while self.files.len() < MOST_ENCLOSURES
            && let Some(file) = files.find(|file| file.size <= self.room)
        {
            self.add(file, name(file));
        }
    }

    /// Encloses a file that we made. The letter would be incomplete without it, so it goes along whatever its size.
    pub fn add_own(&mut self, file: Attachment) {
        self.files.push(Enclosure {
            name: file.name.clone(),
            content_type: file.content_type.clone(),
            sha256: file.sha256,
        });
        self.blobs.push(file);
    }

    /// The same for an item's text. If the store has that already, the plan does not carry its bytes.
    pub fn add_text(&mut self, item: &Item, file: Attachment) {
        if item.progress.text_is_cut {
            self.texts.push(EnclosedText { item: item.id, sha256: file.sha256, size: file.content.len() });
            self.files.push(Enclosure { name: file.name, content_type: file.content_type, sha256: file.sha256 });
        } else {
            self.add_own(file);
        }
    }
}

pub struct Draft<'d, 'a> {
    pub view: &'d View<'a>,
    pub wording: &'a Arc<Wording>,
    /// The recipient's. It is that of `wording`, unless we have no messages in it.
    language: &'a Language,
    pub to: Address,
    pub token: Token,
    pub subject: String,
    pub purpose: Purpose,
    pub shown: Vec<Shown>,
    pub offers: Vec<Offer>,
    pub manner: Manner,
    /// See [`Letter::standing`].
    pub standing: Option<(ItemId, String)>,
    pub enclosures: Enclosures,
    /// The first mail of the thread, and the one that this answers.
    pub thread: Option<String>,
    pub in_reply_to: Option<String>,
    pub item: Option<ItemId>,
    pub quoted: Vec<(Quoted, Option<Places>)>,
    /// Its subject must name the item, whatever the template says.
    pub names_item: bool,
    /// It is put above whatever the template says.
    pub note_on_top: Option<String>,
    /// Who gets it instead of `to`.
    pub trial: Option<Address>,
}

impl<'d, 'a> Draft<'d, 'a> {
    pub fn new(view: &'d View<'a>, to: &Address, wished: Option<&Language>, token: Token) -> Self {
        let (language, wording) = view.site.language_of(to, wished);
        Self {
            view,
            wording,
            language,
            to: view.people.on_file(to),
            token,
            subject: String::new(),
            purpose: Purpose::Reply,
            shown: Vec::new(),
            offers: Vec::new(),
            manner: Manner::Notice,
            standing: None,
            enclosures: Enclosures { room: view.site.outgoing.max_size, ..Enclosures::default() },
            thread: None,
            in_reply_to: None,
            item: None,
            quoted: Vec::new(),
            names_item: true,
            note_on_top: None,
            trial: None,
        }
    }

    /// The message in the recipient's language. What people typed can stand in it, so any token is taken out.
    pub fn say(&self, message: impl Into<Message>) -> String {
        Token::redact(&self.wording.say(&message.into())).into_owned()
    }

    pub fn label(&self, spec: &FieldSpec) -> String {
        disclosure::label(self.wording, spec)
    }

    pub fn time(&self, at: Timestamp) -> String {
        self.wording.moment(&self.view.site.calendar.moment(at))
    }

    /// What the recipient may see of an item.
    pub fn disclose<'c>(&self, case: &'c Case) -> Step<Disclosure<'c, 'a>>
    where
        'd: 'c,
    {
        Disclosure::new(self.view, self.wording, case, &self.to)
    }

    /// Encloses files that are known to fit.
    pub fn enclose(&mut self, files: &[File]) {
        for file in files {
            // Under its own name a comment's file could pass for one of the request.
            let name = if file.with_comment {
                self.say(Label::FileOfComment { file: file.name.clone() })
            } else {
                file.name.clone()
            };
            self.enclosures.add(file, name);
        }
    }

    pub fn is_for_submitter(&self, case: &Case) -> bool {
        self.view.people.submitted(&self.to, &case.item)
    }

    /// Puts the letter in the item's thread, with buttons for the commands that the recipient may run.
    pub fn about(&mut self, case: &Case) -> Step {
        let item = &case.item;
        // Gmail and Outlook break a thread when its subject changes, so the submitter keeps their own.
        self.in_reply_to = item.progress.thread.clone().filter(|_| self.is_for_submitter(case));
        self.subject = match self.in_reply_to {
            Some(_) => reply_subject(&item.subject),
            None => format!("Re: [#{}] {}", item.id, without_reply_prefixes(&item.subject)),
        };
        let root =
            || format!("item-{}.{}@{}", item.id, item.created.as_millisecond(), self.view.site.address.ascii_domain());
        self.thread = Some(item.progress.thread.clone().unwrap_or_else(root));
        self.shown = vec![case.shown()];
        self.offers = self.command_offers(case)?;
        offers::keep_apart(&mut self.offers);
        self.item = Some(item.id);
        self.trial.clone_from(&item.progress.trial);
        Ok(())
    }

    pub fn command_offers(&self, case: &Case) -> Step<Vec<Offer>> {
        let commands = commands::open_to(self.view, case, &self.to)?.into_iter();
        Ok(commands.map(|command| Offer::of_command(self.wording, command)).collect())
    }

    /// Makes it the answer to a received mail.
    pub fn in_answer_to(&mut self, reply_to: &ReplyTo) {
        self.subject = reply_subject(&reply_to.subject);
        self.in_reply_to.clone_from(&reply_to.message_id);
        self.manner = Manner::Reply;
    }

    /// Makes it a mail that the open ask can be answered from.
    pub fn offer_ask(&mut self, case: &Case, may_question: bool) {
        let Some(ask) = case.item.open_ask() else { return };
        self.shown = vec![Shown { ask: Some(ask.number), ..case.shown() }];
        let question = (may_question && !case.item.progress.from_machine).then(|| Offer::question(self.wording));
        self.offers
            .splice(0..0, ask.choices.iter().map(|choice| Offer::of_choice(self.wording, choice)).chain(question));
        offers::keep_apart(&mut self.offers);
    }

    /// Makes it the first mail of a thread.
    pub fn begin_thread(&mut self) {
        self.subject = self.subject.trim_start_matches("Re: ").to_owned();
    }

    pub fn links(&self, subject: &str) -> Links {
        Links::new(self.reply_address().as_ref().unwrap_or(&self.view.site.address), subject, self.token)
    }

    fn reply_address(&self) -> Option<Address> {
        let site = self.view.site;
        let own = site.outgoing.plus_addressing.then(|| site.address.without_tag())?;
        Address::parse(&format!("{}+{}@{}", own.local(), self.token, own.domain()))
    }

    pub fn fill_template(
        &self,
        template: &str,
        data: &Json,
        item: Option<&ItemPage>,
        event: Option<&Event>,
    ) -> Step<Rendered> {
        let (site, links) = (self.view.site, self.links(&self.subject));
        let offers = self.offers.iter().enumerate();
        let buttons: Vec<_> =
            offers.map(|(place, offer)| links.button(&offer.caption, &offer.word, place == 0)).collect();
        let no_event = Event::default();
        let page = Page {
            subject: &self.subject,
            item,
            event: event.or(Some(&no_event)),
            recipient: Named { name: self.view.people.name_of(&self.to), address: self.to.clone() },
            language: self.language,
            data,
            buttons: &buttons,
            reference: &format!("{TOKEN_LABEL} {}", self.token),
            gateway: Named {
                name: site.name.clone().unwrap_or_else(|| site.address.to_string()),
                address: site.address.clone(),
            },
        };
        let mut rendered = site.templates.render(template, &page, self.wording).map_err(Stop::of_error)?;
        if let Some(item) = item.filter(|item| {
            self.names_item && rendered.subject != self.subject && !names(&rendered.subject, &item.subject)
        }) {
            rendered.subject = format!("{}: {}", rendered.subject, item.subject);
        }
        Ok(rendered)
    }

    /// Fills in the template and finishes the letter.
    pub fn write(self, template: &str, data: &Json, item: Option<&ItemPage>, event: Option<&Event>) -> Step<Written> {
        let rendered = self.fill_template(template, data, item, event)?;
        Ok(self.finish(template, rendered))
    }

    pub fn finish(self, template: &str, Rendered { mut subject, text, html, language }: Rendered) -> Written {
        let (token, domain, reply_to) = (self.token, self.view.site.address.ascii_domain(), self.reply_address());
        let to = self.trial.clone().unwrap_or_else(|| self.to.clone());
        if to != self.to {
            subject = self.say(Title::OnTrial { subject, person: self.to.clone() });
        }
        let purpose = match self.purpose {
            Purpose::Reply if subject != self.subject => Purpose::Retitled { subject_key: subject_key(&subject) },
            purpose => purpose,
        };
        let mut references: Vec<_> = self.thread.into_iter().chain(self.in_reply_to.clone()).collect();
        references.dedup();
        references.push(token_reference(token, &self.view.site.address));
        let mut letter = Letter {
            to_name: self.view.people.person(&to).and_then(|person| person.name.clone()),
            to,
            subject,
            message_id: format!("{token}@{domain}"),
            in_reply_to: self.in_reply_to,
            references,
            token,
            reply_to,
            manner: self.manner,
            language: Some(language),
            standing: self.standing,
            enclosures: self.enclosures.files,
            text,
            html,
        };
        self.note_on_top.iter().for_each(|note| letter.put_on_top(note));
        let grant = Grant { token, recipient: self.to, purpose, shown: self.shown };
        Written {
            letter,
            grant,
            template: template.to_owned(),
            item: self.item,
            blobs: self.enclosures.blobs,
            enclosed_texts: self.enclosures.texts,
            quoted: self.quoted,
        }
    }
}

/// Whether a letter's subject has that of its item in it.
pub fn names(subject: &str, of_item: &str) -> bool {
    subject.contains(without_reply_prefixes(of_item))
}
