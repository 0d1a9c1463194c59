//! Compares what a scenario's step expects with what really happened.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::stage::{Effects, Sent, Stage};
use crate::model::{Address, Item, ItemFiles, ItemId, Letter, Money, Need, Token, Value, Verdict, join, one_line};
use crate::site::scenario::{Expected, ExpectedMail, Step};
use crate::store::views::{Items, TaskKind, Tasks};

const NONE: &str = "(none)";

/// One expectation that was not met.
#[derive(Serialize)]
pub struct Mismatch {
    pub line: usize,
    pub what: String,
    pub expected: String,
    pub actual: String,
}

impl Mismatch {
    pub fn new(line: usize, what: &str, expected: impl Into<String>, actual: impl Into<String>) -> Self {
        let shown = |text: String| if text.is_empty() { NONE.to_owned() } else { Token::redact(&text).into_owned() };
        Self { line, what: what.to_owned(), expected: shown(expected.into()), actual: shown(actual.into()) }
    }
}

/// How things stand after a step.
pub struct StepResult<'a> {
    stage: &'a Stage,
    item: Option<Arc<Item>>,
    files: Arc<ItemFiles>,
    verdicts: Vec<Verdict>,
    errors: Vec<(ItemId, String)>,
    sent: &'a [Sent],
}

impl<'a> StepResult<'a> {
    pub async fn gather(
        stage: &'a Stage,
        id: Option<ItemId>,
        verdicts: Vec<Verdict>,
        effects: Effects,
    ) -> anyhow::Result<Self> {
        let needs: Vec<_> = id.into_iter().flat_map(|id| [Need::Item(id), Need::FilesOf(id)]).collect();
        let snapshot = stage.store().snapshot(&needs).await?;
        let item = snapshot.items.into_values().flatten().find(|item| !item.deleted);
        let files = snapshot.item_files.into_values().next().unwrap_or_default();
        Ok(Self { stage, item, files, verdicts, errors: effects.errors, sent: &stage.sent[effects.first_sent..] })
    }

    pub async fn compare(&self, step: &Step) -> anyhow::Result<Vec<Mismatch>> {
        let mut mismatches = self.surprises(step);
        for (line, expected) in &step.expected {
            mismatches.extend(self.mismatch(*line, expected).await?);
        }
        Ok(mismatches)
    }

    /// The things that went wrong although the step did not expect them to.
    fn surprises(&self, step: &Step) -> Vec<Mismatch> {
        let expects = |is: fn(&Expected) -> bool| step.expected.iter().any(|(_, expected)| is(expected));
        let mut surprises = Vec::new();
        if !expects(|expected| matches!(expected, Expected::Refused(_))) {
            surprises.extend(self.refusal().map(|reason| Mismatch::new(step.line, "refused", "", reason)));
        }
        if !expects(|expected| matches!(expected, Expected::Held(_))) {
            surprises.extend(self.hold().map(|reason| Mismatch::new(step.line, "held", "", reason)));
        }
        let excused = self.item.as_ref().filter(|_| expects(|expected| matches!(expected, Expected::Error(_))));
        for (id, error) in self.errors.iter().filter(|(id, _)| excused.is_none_or(|item| item.id != *id)) {
            surprises.push(Mismatch::new(step.line, &format!("error of item {id}"), "", error));
        }
        surprises
    }

    fn refusal(&self) -> Option<&str> {
        self.verdicts.iter().find_map(|verdict| if let Verdict::Refused(why) = verdict { Some(&**why) } else { None })
    }

    fn hold(&self) -> Option<&str> {
        self.verdicts.iter().find_map(|verdict| if let Verdict::Held(_, why) = verdict { Some(&**why) } else { None })
    }

    async fn mismatch(&self, line: usize, expected: &Expected) -> anyhow::Result<Option<Mismatch>> {
        let differ = |what: &str, expected: &str, actual: &str| {
            (expected != actual).then(|| Mismatch::new(line, what, expected, actual))
        };
        let lack = |what: &str, part: &str, actual: Option<&str>| {
            let is_met = actual.map_or(part.is_empty(), |actual| !part.is_empty() && has(actual, part));
            (!is_met).then(|| Mismatch::new(line, what, part, actual.unwrap_or_default()))
        };
        let store = self.stage.store();
        Ok(match (expected, self.item.as_deref()) {
            (Expected::Refused(part), _) => lack("refused", part, self.refusal()),
            (Expected::Held(part), _) => lack("held", part, self.hold()),
            (Expected::Items(count), _) => {
                differ("items", &count.to_string(), &store.count(&Items::default()).await?.to_string())
            }
            (Expected::Jobs { name, state }, _) => {
                let jobs = Tasks { name: Some(name.clone()), ..Tasks::all(TaskKind::Job, self.stage.now()) };
                let states = BTreeSet::from_iter(store.pages(jobs).collect(|job| job.state.name()).await?);
                differ(&format!("jobs.{name}"), state, &join(states))
            }
            (Expected::Mailed(people), _) => {
                differ("mailed", &sorted(people), &sorted(self.sent.iter().map(|sent| &sent.letter.to)))
            }
            (Expected::Mail(mail), _) => self.missing_mail(line, mail),
            (_, None) => Some(Mismatch::new(line, "item", "there is one", "there is none")),
            (Expected::State(state), Some(item)) => differ("state", state, &item.state),
            (Expected::Open(open), Some(item)) => differ("open", &open.to_string(), &item.open.to_string()),
            (Expected::Folder(folder), Some(item)) => differ("folder", folder, &item.folder),
            (Expected::WaitingFor(people), Some(item)) => {
                differ("waiting_for", &sorted(people), &sorted(&item.waiting_for()))
            }
            (Expected::Error(part), Some(item)) => lack("error", part, item.error.as_deref()),
            (Expected::Field { name, value }, Some(item)) => {
                let actual = match item.fields.get(name) {
                    Some(Value::Money(money)) if value.parse().is_ok_and(|wanted| is_as_wanted(money, &wanted)) => {
                        value.clone()
                    }
                    Some(Value::Bool(flag)) => flag.to_string(),
                    actual => actual.map(ToString::to_string).unwrap_or_default(),
                };
                differ(&format!("fields.{name}"), value, &actual)
            }
            (Expected::File { name, state }, Some(_)) => {
                let file = self.files.iter().find(|file| file.is_current() && file.name == *name);
                let actual = file.map_or("(no such file)", |file| file.state.as_deref().unwrap_or_default());
                differ(&format!("files.\"{name}\""), state, actual)
            }
        })
    }

    /// Checks that the expected mail was sent. If not, the mismatch shows the whole of the most similar mail.
    fn missing_mail(&self, line: usize, expected: &ExpectedMail) -> Option<Mismatch> {
        let what = format!("mail to {}", expected.to);
        let theirs = self.sent.iter().map(|sent| &sent.letter).filter(|letter| letter.to == expected.to);
        let Some((unmet, letter)) =
            theirs.map(|letter| (unmet(expected, letter), letter)).min_by_key(|(unmet, _)| unmet.len())
        else {
            let actual = match sorted(self.sent.iter().map(|sent| &sent.letter.to)) {
                others if others.is_empty() => "no mail was sent".to_owned(),
                others => format!("mail went only to {others}"),
            };
            return Some(Mismatch::new(line, &what, "it is sent", actual));
        };
        let files = letter.enclosures.iter().map(|file| format!("Attached: {}\n", file.name)).collect::<String>();
        let actual = format!("Subject: {}\n{files}\n{}", letter.subject, letter.text);
        (!unmet.is_empty()).then(|| Mismatch::new(line, &what, unmet.join("\n"), actual))
    }
}

fn unmet(expected: &ExpectedMail, letter: &Letter) -> Vec<String> {
    let ExpectedMail { subject, contains, lacks, attached, .. } = expected;
    let is_attached = |name: &&String| letter.enclosures.iter().any(|file| file.name == **name);
    let mut unmet = Vec::from_iter((!has(&letter.subject, subject)).then(|| format!("its subject has \"{subject}\"")));
    unmet.extend(contains.iter().filter(|part| !has(&letter.text, part)).map(|part| format!("it contains \"{part}\"")));
    unmet.extend(lacks.iter().filter(|part| has(&letter.text, part)).map(|part| format!("it lacks \"{part}\"")));
    unmet.extend(attached.iter().filter(|name| !is_attached(name)).map(|name| format!("{name} is attached")));
    unmet
}

/// Whether `text` contains `part`, ignoring case, spacing and line breaks. Tokens are removed first, since they are
/// random and could match by chance.
pub fn has(text: &str, part: &str) -> bool {
    one_line(&Token::redact(text)).to_lowercase().contains(&one_line(part).to_lowercase())
}

fn sorted<'a>(people: impl IntoIterator<Item = &'a Address>) -> String {
    let mut people = Vec::from_iter(people);
    people.sort();
    join(people)
}

/// A scenario need not name the currency.
fn is_as_wanted(actual: &Money, wanted: &Money) -> bool {
    actual.amount == wanted.amount && (wanted.currency.is_none() || wanted.currency == actual.currency)
}
