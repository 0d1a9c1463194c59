//! Gives orders to the gateway and says how each ended. Every command that changes something goes through here.

use std::process::ExitCode;

use serde_json::json;

use super::output::{self, Closed};
use super::{Context, exit};
use crate::engine::item_json;
use crate::gateway::{self, Gateway};
use crate::model::{Address, Input, Item, Json, Need, Order, Verdict};
use crate::store::Store;

/// How many orders share a transaction, so that a long list does not keep a running gateway waiting.
const BATCH: usize = 500;

/// Orders of one kind, each about one thing.
pub struct Orders {
    /// What the orders are about, as a noun for messages, such as "item" or "job".
    noun: &'static str,
    /// What an order does, as a participle for messages, such as "retried".
    done: String,
    by: Option<Address>,
    rehearsal: bool,
    when_none: String,
    orders: Vec<(Json, Order)>,
}

impl Orders {
    pub fn new(noun: &'static str, done: impl Into<String>) -> Self {
        Self { noun, done: done.into(), by: None, rehearsal: false, when_none: String::new(), orders: Vec::new() }
    }

    /// Gives the orders in the name of this person, and not of an admin.
    pub fn by(self, by: Option<Address>) -> Self {
        Self { by, ..self }
    }

    /// Makes this a dry run: the orders are decided, but nothing is stored.
    pub fn rehearsal(self, rehearsal: bool) -> Self {
        Self { rehearsal, ..self }
    }

    /// Sets the note that is printed if there turn out to be no orders.
    pub fn when_none(self, note: impl Into<String>) -> Self {
        Self { when_none: note.into(), ..self }
    }

    /// Adds an order for each id.
    pub fn each<I: serde::Serialize>(mut self, ids: impl IntoIterator<Item = I>, order: impl Fn(I) -> Order) -> Self {
        self.orders.extend(ids.into_iter().map(|id| (json!(id), order(id))));
        self
    }

    /// Adds one order.
    pub fn one(mut self, id: impl serde::Serialize, order: Order) -> Self {
        self.orders.push((json!(id), order));
        self
    }

    /// Carries them all out, also if nobody reads the output. The status is 1 if any was refused or failed.
    pub async fn run(mut self, context: &Context) -> anyhow::Result<ExitCode> {
        if self.orders.is_empty() {
            output::note(&self.when_none);
        }
        let gateway = context.gateway().await?;
        let bar = output::progress(self.orders.len() as u64, "Working");
        let mut orders = std::mem::take(&mut self.orders).into_iter().peekable();
        let mut all_well = true;
        while orders.peek().is_some() {
            let input = |(id, order)| (id, Input::Order { by: self.by.clone(), order: Box::new(order) });
            let (ids, inputs): (Vec<_>, Vec<_>) = orders.by_ref().take(BATCH).map(input).unzip();
            let verdicts = if self.rehearsal {
                gateway.rehearse(inputs).await?.into_iter().map(|decision| decision.verdict).collect()
            } else {
                gateway.apply(inputs).await?
            };
            bar.inc(ids.len() as u64);
            all_well &= bar.suspend(|| self.complain(&ids, &verdicts));
            let items = self.items_after(context.store().await?, &verdicts).await;
            ignore_closed(bar.suspend(|| self.print(context, &ids, &verdicts, &items)))?;
        }
        Ok(exit::status(all_well))
    }

    /// Like [`Self::run`], for orders that cannot share a transaction. `give` gives the one for an id.
    pub async fn one_by_one<I: serde::Serialize>(
        self,
        context: &Context,
        ids: Vec<I>,
        give: impl AsyncFn(Gateway, I) -> Result<Verdict, gateway::Error>,
    ) -> anyhow::Result<ExitCode> {
        let mut all_well = true;
        for id in ids {
            let name = json!(id);
            all_well &= self.report(context, name, give(context.gateway().await?.clone(), id).await?).await?;
        }
        Ok(exit::status(all_well))
    }

    /// Prints the outcome of an order that was given to the gateway directly, and not through [`Self::run`]. Returns
    /// whether it went well.
    pub async fn report(&self, context: &Context, id: Json, verdict: Verdict) -> anyhow::Result<bool> {
        let (ids, verdicts) = ([id], [verdict]);
        let items = self.items_after(context.store().await?, &verdicts).await;
        ignore_closed(self.print(context, &ids, &verdicts, &items))?;
        Ok(self.complain(&ids, &verdicts))
    }

    /// Loads the item of each verdict as it is now. This never fails: the orders are already committed, and an error
    /// here would make the caller give them again.
    async fn items_after(&self, store: &Store, verdicts: &[Verdict]) -> Vec<Option<Item>> {
        let item_of = |verdict: &Verdict| match *verdict {
            Verdict::Done(Some(id)) | Verdict::Failed(id, _) if !self.rehearsal => Some(id),
            _ => None,
        };
        let needs: Vec<_> = verdicts.iter().filter_map(item_of).map(Need::Item).collect();
        let snapshot = store.snapshot(&needs).await.unwrap_or_default();
        let loaded = |verdict| snapshot.items.get(&item_of(verdict)?)?.as_deref().filter(|item| !item.deleted).cloned();
        verdicts.iter().map(loaded).collect()
    }

    /// Puts what went wrong on standard error, and tells whether all went well.
    fn complain(&self, ids: &[Json], verdicts: &[Verdict]) -> bool {
        let troubles = ids.iter().zip(verdicts).filter_map(|(id, verdict)| Some((id, verdict, trouble(verdict)?)));
        let complain = |(id, verdict, trouble): (&Json, &Verdict, String)| match (id, verdict) {
            (Json::Null, Verdict::Failed(item, _)) => output::error(&format!("item {item}: {trouble}")),
            (Json::Null, _) => output::error(&trouble),
            _ => output::error(&format!("{}: {trouble}", self.name(id))),
        };
        troubles.map(complain).count() == 0
    }

    fn print(
        &self,
        context: &Context,
        ids: &[Json],
        verdicts: &[Verdict],
        items: &[Option<Item>],
    ) -> anyhow::Result<()> {
        let mut out = context.out();
        for ((id, verdict), item) in ids.iter().zip(verdicts).zip(items) {
            if context.json {
                out.json(&self.json(id, verdict, item.as_ref()))?;
            } else if let Some(line) = self.sentence(id, verdict, item.as_ref()) {
                out.line(output::safe(&line))?;
            }
        }
        out.flush()
    }

    /// The outcome of one order as JSON. For an order about an item, it also has the keys that `items list` prints.
    fn json(&self, id: &Json, verdict: &Verdict, item: Option<&Item>) -> Json {
        let mut json = match item {
            Some(item) if self.noun == "item" => item_json(item),
            _ if self.noun == "item" => json!({ "id": id }),
            _ => json!({ "id": id, "item": item.map(|item| item.id) }),
        };
        let (outcome, reason) = match verdict {
            Verdict::Done(_) => ("done", None),
            Verdict::Refused(reason) => ("refused", Some(reason.as_str())),
            Verdict::Failed(_, error) => ("failed", Some(error.as_str())),
            Verdict::Held(_, reason) => ("held", Some(reason.as_str())),
            Verdict::Duplicate => ("unchanged", Some(DUPLICATE)),
            Verdict::Ignored(reason) => ("unchanged", Some(*reason)),
        };
        json["outcome"] = outcome.into();
        json["reason"] = reason.into();
        json
    }

    fn sentence(&self, id: &Json, verdict: &Verdict, item: Option<&Item>) -> Option<String> {
        let name = match item {
            Some(item) if id.is_null() => format!("item {}", item.id),
            _ => self.name(id),
        };
        let done = &self.done;
        Some(match (verdict, item) {
            (Verdict::Done(_), _) if self.rehearsal => format!("{name}: would be {done}"),
            (Verdict::Done(_), Some(item)) if self.noun == "item" => format!("{name}: {done}; {}", standing(item)),
            (Verdict::Done(_), Some(item)) => format!("{name}: {done} (item {})", item.id),
            (Verdict::Done(_), None) => format!("{name}: {done}"),
            (Verdict::Duplicate, _) => format!("{name}: nothing to do: {DUPLICATE}"),
            (Verdict::Ignored(reason), _) => format!("{name}: nothing to do: {reason}"),
            _ => return None,
        })
    }

    fn name(&self, id: &Json) -> String {
        format!("{} {}", self.noun, id.as_str().map_or_else(|| id.to_string(), str::to_owned))
    }
}

const DUPLICATE: &str = "it was taken before";

/// What went wrong, if anything did.
pub fn trouble(verdict: &Verdict) -> Option<String> {
    match verdict {
        Verdict::Refused(reason) | Verdict::Failed(_, reason) => Some(reason.clone()),
        Verdict::Held(_, reason) => Some(format!("held: {reason}")),
        Verdict::Done(_) | Verdict::Duplicate | Verdict::Ignored(_) => None,
    }
}

fn standing(item: &Item) -> String {
    let standing = format!("now in {}, state {}", item.folder, item.state);
    match item.waiting_for() {
        _ if !item.open => format!("{standing}, closed"),
        waiting if waiting.is_empty() => standing,
        waiting => format!("{standing}, waiting for {}", output::some_of(&waiting)),
    }
}

fn ignore_closed(printed: anyhow::Result<()>) -> anyhow::Result<()> {
    printed.or_else(|error| if error.is::<Closed>() { Ok(()) } else { Err(error) })
}
