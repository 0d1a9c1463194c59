//! Every kind of letter with made-up data, for `routeslip preview`. They are written by the same code as real ones.

mod item;

use std::sync::Arc;

use self::item::{ID, People};
use super::{AdminLines, Notice, Relayed};
use crate::engine::interpret::help;
use crate::engine::step::{Step, Stop, fail};
use crate::engine::view::{Case, View};
use crate::mail::fields::example;
use crate::model::message::{Advice, Doubt, Failure, Holding, Refusal, Title};
use crate::model::*;
use crate::site::{Site, Workflow};
use crate::wording::english;

/// The built-in templates, and beside them the letters that look much different with other data.
const BUILT_IN: [&str; 17] = [
    "request",
    "reminder",
    "sent_back",
    "acknowledgement",
    "outcome",
    "result",
    "relay",
    "tap",
    "confirmation",
    "explanation",
    "help",
    "files",
    "listing",
    "digest",
    "alerts",
    "scheduled_report",
    "weekly_checkpoint",
];
const MAIL: MailId = MailId(7);

/// A site whose people are made up, and all read one language.
pub struct Samples {
    site: Site,
    people: People,
    now: Timestamp,
    /// The sample item's. By default the first that asks with the letter's template, or else the site's first.
    pub workflow: Option<String>,
    /// What `notify` would pass to one of the site's own templates.
    pub data: Json,
}

impl Samples {
    pub fn new(mut site: Site, language: &Language, now: Timestamp) -> Self {
        let people = People::move_into(&mut site, language);
        Self { site, people, now, workflow: None, data: Json::Object(Default::default()) }
    }

    /// What [`Samples::letter`] can write.
    pub fn kinds(&self) -> Vec<&str> {
        let own = self.site.templates.own_names();
        BUILT_IN.into_iter().filter(|kind| !own.contains(kind)).chain(own.clone()).collect()
    }

    /// An error is that of the site's template.
    pub fn letter(&self, kind: &str) -> Result<Letter, String> {
        let Self { site, people, now, .. } = self;
        let is_own = site.templates.own_names().contains(&kind);
        let asks_with = |workflow: &&Arc<Workflow>| {
            workflow.states.values().flat_map(|state| &state.ask).any(|ask| ask.template == kind)
        };
        let workflow = match &self.workflow {
            Some(name) => site.workflows.get(name),
            None => site.workflows.values().find(asks_with).or(site.workflows.values().next()),
        };
        let is_ask = is_own && workflow.is_some_and(|workflow| asks_with(&workflow));
        let asked = if kind == "sent_back" { &people.submitter } else { &people.reader };
        let template = if is_ask { kind } else { "request" };
        let mut item = item::item(site, workflow.map(Arc::as_ref), template, people, asked, *now);
        if kind == "sent_back" {
            item.progress.remarks.push(item::answer(&people.reader, "rework", "Please add a second offer.", *now));
        } else if ["outcome", "result"].contains(&kind) {
            let mut ends =
                workflow.into_iter().flat_map(|workflow| &workflow.states).filter(|(_, state)| state.is_final);
            let consent = item.open_ask().map_or("approve", Ask::consent);
            item.progress.remarks.push(item::answer(&people.reader, consent, "Good choice.", *now));
            (item.state, item.open) = (ends.next().map_or("approved", |(name, _)| name).to_owned(), false);
        }
        item.error = (kind == "alerts").then(String::new);

        let mut snapshot = self.snapshot(item);
        let view = View::new(site, &mut snapshot, *now);
        let written = site.languages.phrases.apply(|| match kind {
            _ if is_ask => self.built_in(&view, "request"),
            _ if is_own => self.own(&view, kind),
            _ => self.built_in(&view, kind),
        });
        written.map_err(|stop| match stop {
            Stop::Failed(fault) => english(fault.message),
            Stop::Refused(reason) => english(reason),
            Stop::Missing(needs) => format!("the sample data has no {needs:?}"),
        })
    }

    fn snapshot(&self, item: Item) -> Snapshot {
        let message =
            Message::from(Holding::MayNotSubmit { sender: self.people.colleague.clone(), folder: item.folder.clone() });
        let held = HeldLine {
            id: MAIL,
            at: self.now,
            from: Some(self.people.colleague.clone()),
            subject: "A new printer".to_owned(),
            reason: english(message.clone()),
            message: Some(message),
        };
        Snapshot {
            items: [(ID, Some(Arc::new(item)))].into(),
            item_files: [(ID, Arc::new(vec![item::file()].into()))].into(),
            held_lines: [(MAIL, Some(held))].into(),
            delegations: Some(Arc::default()),
            ..Snapshot::default()
        }
    }

    fn write(&self, view: &View, to: &Address, notice: Notice) -> Step<Letter> {
        super::letter(view, to, None, Token::random(TokenId(1)), notice).map(|written| written.letter)
    }

    fn own(&self, view: &View, template: &str) -> Step<Letter> {
        let (case, event) = (&Case::load(view, ID)?, &Event::by("approve", Some(self.people.colleague.clone())));
        match self.site.digests.iter().find(|(_, digest)| digest.template == template) {
            Some((name, _)) => self.digest(view, template, name),
            None => {
                let notice =
                    Notice::Custom { case, template, event, data: &self.data, files: &[], left_out: &[], entry: None };
                self.write(view, &self.people.reader, notice)
            }
        }
    }

    fn built_in(&self, view: &View, kind: &str) -> Step<Letter> {
        let People { submitter, reader, .. } = &self.people;
        let case = &Case::load(view, ID)?;
        let event =
            &Event { comment: "Is delivery included?".to_owned(), ..Event::by("approve", Some(reader.clone())) };
        let (to_reader, to_submitter) =
            (|notice| self.write(view, reader, notice), |notice| self.write(view, submitter, notice));
        match kind {
            "request" | "reminder" => {
                to_reader(Notice::Request { case, reminder: kind == "reminder", changed: false, event: None })
            }
            "sent_back" => to_submitter(Notice::Request { case, reminder: false, changed: false, event: None }),
            "acknowledgement" => to_submitter(Notice::Acknowledgement { case }),
            "outcome" => to_submitter(Notice::Outcome { case, event }),
            "result" => to_reader(Notice::Result { case }),
            "relay" => to_submitter(Notice::Relay { case, kind: Relayed::Question, by: reader, proven: true, event }),
            "listing" => to_reader(Notice::Listing {
                template: kind,
                title: Title::ItemsWaiting { count: 1 },
                cases: std::slice::from_ref(case),
            }),
            "tap" | "confirmation" | "explanation" | "help" | "files" => self.reply(view, kind, case),
            "digest" => self.digest(view, kind, "news"),
            _ => self.for_admins(view, kind),
        }
    }

    fn reply(&self, view: &View, kind: &str, case: &Case) -> Step<Letter> {
        let (sender, ask) = (self.people.reader.clone(), case.item.open_ask());
        let is_answer = ["tap", "confirmation"].contains(&kind);
        let reply_to = &ReplyTo {
            sender: sender.clone(),
            is_person: true,
            subject: case.item.subject.clone(),
            message_id: None,
            purpose: Purpose::Reply,
            shown: is_answer.then(|| Shown { ask: ask.map(|ask| ask.number), ..case.shown() }).into_iter().collect(),
            trial: None,
            language: None,
        };
        let choice = ask.map_or("approve", Ask::consent).to_owned();
        let (words, edit, strike) = Default::default();
        let acts =
            &[Act::Answer { item: ID, person: sender.clone(), ask: None, choice: choice.clone(), words, edit, strike }];
        let tap = &Tap {
            why: Doubt::MoreText { words: "Take the black ones".to_owned() }.into(),
            quotes: Vec::new(),
            likely: Some(choice),
            offers_choices: true,
            lines: Vec::new(),
            signature: Vec::new(),
            has_reason: true,
            earlier: Vec::new(),
        };
        let mut explanation = Explanation::default();
        if kind == "help" {
            help(&mut explanation, false);
        } else {
            explanation.title(Title::NotStarted).advise(Advice::GiveMissingLines);
            for spec in case.field_specs().iter().filter(|spec| spec.required) {
                explanation.tell(Refusal::FieldMissing { field: spec.label().to_owned(), hint: None });
                explanation.example.push(example(spec));
            }
        }
        let files = &[item::file()];
        let notice = match kind {
            "tap" => Notice::Tap { reply_to, mail: MAIL, acts, tap },
            "confirmation" => Notice::Confirmation { reply_to, mail: MAIL, acts, said: "Fine by me." },
            "files" => Notice::Files { case, reply_to, title: Title::Files { item: ID, number: 1, count: 2 }, files },
            _ => Notice::Explanation { reply_to, explanation: &explanation },
        };
        self.write(view, &sender, notice)
    }

    fn digest(&self, view: &View, template: &str, digest: &str) -> Step<Letter> {
        let key = DigestKey { digest: digest.to_owned(), recipient: self.people.reader.clone() };
        let has_data = self.data.as_object().is_none_or(|data| !data.is_empty());
        let news = News::Data(if has_data { self.data.clone() } else { "Ordered from Acme Supplies".into() });
        let entry = DigestEntry { id: EntryId(1), key, at: self.now, cause: None, item: Some(ID), news };
        self.write(view, &self.people.reader, Notice::News { template, digest, entries: &[&entry] })
    }

    fn for_admins(&self, view: &View, kind: &str) -> Step<Letter> {
        let admin = &self.people.reader;
        let unknown = || fail(Message::verbatim(format_args!("no sample of `{kind}`")));
        match kind {
            "alerts" => {
                let error = Alert::Item { error: Failure::AskNeverLeft.into() };
                let lines = AdminLines::of_alerts(view, &[(&Alert::Held { mail: MAIL }, None), (&error, Some(ID))])?;
                lines.map_or_else(unknown, |lines| self.write(view, admin, Notice::Alerts(lines)))
            }
            "scheduled_report" => {
                let row = |(key, count, open): (&str, u64, u64)| FiguresRow {
                    key: key.to_owned(),
                    count,
                    open,
                    median_seconds: Some(count * 600),
                    p90_seconds: Some(count * 9_000),
                    longest_open_seconds: (open > 0).then_some(open * 70_000),
                };
                let query = &FiguresQuery { by: Grouping::Month, since: None, before: None, folder: None };
                self.write(
                    view,
                    admin,
                    Notice::Figures { query, rows: &[("2027-01", 34, 0), ("2027-02", 27, 6)].map(row) },
                )
            }
            "weekly_checkpoint" => {
                let Some(key) = SigningKey::from_pem(&SigningKey::generate_pem()) else { return unknown() };
                let summary = HistorySummary { items: 41, entries: 205, history: Sha256::of(b"sample") };
                let statement = Statement {
                    site: self.site.address.clone(),
                    made: self.now,
                    summary,
                    restored: None,
                    for_backup: false,
                };
                self.write(view, admin, Notice::Checkpoint(&statement.sign(&key)))
            }
            _ => unknown(),
        }
    }
}
