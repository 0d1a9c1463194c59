//! The people and the item of the sample letters.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::mail::fields::{self, Typing};
use crate::model::*;
use crate::site::{AskSpec, Site, Workflow};
use crate::wording::english;

pub const ID: ItemId = ItemId(41);

pub struct People {
    pub submitter: Address,
    /// An admin, who has every role.
    pub reader: Address,
    pub colleague: Address,
}

impl People {
    /// They take the place of the site's own.
    pub fn move_into(site: &mut Site, language: &Language) -> Self {
        let address = |name: &str| Address::parse(&format!("{name}@example.com")).expect("this is an address");
        let people = Self { submitter: address("sam"), reader: address("maria"), colleague: address("ann") };
        let rows = [(&people.submitter, "Sam Lee"), (&people.reader, "Maria Costa"), (&people.colleague, "Ann Weber")];
        let row = |(address, name): (&Address, &str)| Person {
            name: Some(name.to_owned()),
            language: Some(language.clone()),
            ..Person::new(address.clone())
        };
        let roles: IndexMap<_, _> =
            site.directory.role_names().map(|role| (role.to_owned(), vec![people.reader.clone()])).collect();
        site.directory = Arc::new(Directory::new(rows.map(row).into(), roles, site.directory.tables.clone()));
        people
    }
}

/// An item that waits for `asked`, in the first state that asks with `template`, or else in the first that asks at all.
pub fn item(
    site: &Site,
    workflow: Option<&Workflow>,
    template: &str,
    people: &People,
    asked: &Address,
    now: Timestamp,
) -> Item {
    let states = workflow.into_iter().flat_map(|workflow| &workflow.states);
    let asks: Vec<(&String, &AskSpec)> = states.filter_map(|(name, state)| Some((name, state.ask.as_ref()?))).collect();
    let is_own = *asked == people.submitter;
    let asks_submitter = |ask: &AskSpec| {
        ask.groups.iter().flat_map(|group| &group.who).any(|who| matches!(who, crate::site::Who::Submitter))
    };
    let fitting = asks.iter().find(|(_, ask)| ask.template == template && asks_submitter(ask) == is_own);
    let chosen = fitting.or(asks.first().filter(|_| !is_own));
    let usual = if is_own { &["resubmit"][..] } else { &["approve", "reject"] };
    let seats = SharedList::from_iter([Seat { own: is_own, asked: true, ..Seat::of(asked.clone()) }]);
    let ask = Ask {
        number: 2,
        revision: 1,
        opened: now,
        choices: chosen
            .map_or_else(|| usual.iter().map(|choice| (*choice).to_owned()).collect(), |(_, ask)| ask.choices.clone()),
        groups: vec![Group { seats, required: 1, veto: true, in_order: false }],
        distinct: 1,
        decided: false,
        quiet_until: None,
        remind_at: None,
        expires_at: chosen.and_then(|(_, ask)| ask.expires).map(|period| site.calendar.after(now, period)),
        cover_at: None,
        started: None,
        held_answers: Vec::new(),
    };
    let name = workflow.map(|workflow| workflow.definition.name.clone());
    let folder = site.folders.values().find(|folder| folder.workflow == name).or(site.folders.values().next());
    Item {
        id: ID,
        folder: folder.map_or("requests", |folder| &folder.name).to_owned(),
        workflow: name,
        definition: workflow.map(|workflow| workflow.definition.hash),
        state: chosen.map_or("review", |(state, _)| state).to_owned(),
        open: true,
        deleted: false,
        subject: "Two standing desks".to_owned(),
        submitter: people.submitter.clone(),
        created: now,
        closed: None,
        deadline: None,
        fields: workflow.map(|workflow| example_fields(site, workflow, now)).unwrap_or_default(),
        error: None,
        auto_due: false,
        chain: ChainHead { hash: Sha256::of(b"sample"), ..ChainHead::default() },
        text: "For the two new colleagues in the workshop. The offer is attached.".into(),
        progress: Progress { revision: 1, asks: 2, ask: Some(ask), has_files: true, ..Progress::default() },
    }
}

/// As if the submitter had copied the lines that we show as examples.
fn example_fields(site: &Site, workflow: &Workflow, now: Timestamp) -> Fields {
    let specs: Vec<_> = workflow.fields.iter().collect();
    let lines: Vec<_> = specs.iter().map(|spec| english(fields::example(spec))).collect();
    let typing = Typing { locale: site.locale, today: site.calendar.date(now), directory: &site.directory };
    fields::read(&lines.join("\n"), &specs, &typing).values
}

pub fn file() -> File {
    File {
        id: FileId(1),
        item: ID,
        name: "offer.pdf".to_owned(),
        version: 1,
        state: None,
        family: None,
        content_type: "application/pdf".to_owned(),
        size: 84_000,
        sha256: Sha256::default(),
        replaced: false,
        deleted: false,
        with_comment: false,
        findings: None,
        past_states: Vec::new(),
    }
}

/// What `by` has answered to the ask before the open one.
pub fn answer(by: &Address, choice: &str, comment: &str, at: Timestamp) -> Remark {
    Remark {
        at,
        by: by.clone(),
        on_behalf_of: None,
        choice: Some(choice.to_owned()),
        comment: comment.to_owned(),
        revision: 1,
        ask: Some(1),
        unproven: false,
        state: None,
        readers: Readers::AlsoSubmitter,
        files: Vec::new(),
        struck: Vec::new(),
    }
}
