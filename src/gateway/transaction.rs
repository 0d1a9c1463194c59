//! The one road: find the needs, lock and load them, decide each input in order, and commit all of it or nothing.

use std::ops::Range;
use std::pin::pin;
use std::sync::Arc;

use tokio::time::timeout;

use super::{Error, Gateway, contained, off_thread};
use crate::engine::{self, Decision, Missing};
use crate::model::{Counters, Input, Need, Plan, Snapshot, Timestamp, Verdict};
use crate::site::Site;
use crate::store::{SourceUpdate, Tx};

/// Some inputs in a row. They are shared, since they may have to be decided again in other company.
#[derive(Clone)]
pub(super) struct Inputs {
    pub all: Arc<[Input]>,
    pub range: Range<usize>,
}

impl Inputs {
    pub fn new(all: Vec<Input>) -> Self {
        Self { range: 0..all.len(), all: all.into() }
    }

    pub fn as_slice(&self) -> &[Input] {
        &self.all[self.range.clone()]
    }
}

impl Gateway {
    /// What [`Gateway::apply`] would decide. Nothing is stored.
    pub async fn rehearse(&self, inputs: Vec<Input>) -> Result<Vec<Decision>, Error> {
        let mut tx = self.store().begin().await?;
        Ok(self.decide(&mut tx, vec![Inputs::new(inputs)]).await?.0)
    }

    /// One transaction. It gives a verdict for each input, and moves the sources on.
    pub(super) async fn transact(&self, batch: Vec<Inputs>, sources: &[SourceUpdate]) -> Result<Vec<Verdict>, Error> {
        let mut tx = self.store().begin().await?;
        let (decisions, counters) = self.decide(&mut tx, batch.clone()).await?;
        let mut plan = Plan::default();
        let mut verdicts = Vec::with_capacity(decisions.len());
        for (input, decision) in Deciding::inputs(&batch).zip(decisions) {
            verdicts.push(match (input, decision.verdict) {
                (Input::Wake { .. } | Input::Due(_), Verdict::Done(_)) if decision.plan.is_empty() => {
                    Verdict::Ignored("nothing was due")
                }
                (_, verdict) => verdict,
            });
            plan.append(decision.plan);
        }
        if !plan.is_empty() || !sources.is_empty() {
            tx.commit(&plan, &counters, sources).await?;
            self.0.counts.committed();
            self.nudge();
        }
        Ok(verdicts)
    }

    async fn decide(&self, tx: &mut Tx, batch: Vec<Inputs>) -> Result<(Vec<Decision>, Counters), Error> {
        let snapshot = Snapshot { counters: tx.counters(), ..Snapshot::default() };
        let mut deciding = Deciding { site: self.site(), now: self.now(), batch, snapshot, decisions: Vec::new() };
        let mut loaded = Vec::new();
        loop {
            let needs = contained(|| deciding.needs())?;
            if needs.is_empty() || needs == loaded {
                break;
            }
            tx.load(&needs, &mut deciding.snapshot).await?;
            loaded = needs;
        }
        let mut stuck_on = None;
        loop {
            let missing;
            (deciding, missing) = deciding.go_on_in(tx).await?;
            let Some(needs) = missing else { return Ok((deciding.decisions, deciding.snapshot.counters)) };
            tx.load(&needs, &mut deciding.snapshot).await?;
            let place = Some((deciding.decisions.len(), needs));
            if stuck_on == place {
                return Err(Error::Internal("deciding asks again for what has been loaded".into()));
            }
            stuck_on = place;
        }
    }
}

/// A batch on its way through the engine.
struct Deciding {
    site: Arc<Site>,
    now: Timestamp,
    batch: Vec<Inputs>,
    snapshot: Snapshot,
    decisions: Vec<Decision>,
}

impl Deciding {
    fn needs(&self) -> Vec<Need> {
        self.batch.iter().flat_map(|inputs| engine::needs(&self.site, &self.snapshot, inputs.as_slice())).collect()
    }

    fn inputs(batch: &[Inputs]) -> impl Iterator<Item = &Input> {
        batch.iter().flat_map(Inputs::as_slice)
    }

    /// Decides until every input is decided, or one lacks something.
    fn go_on(mut self) -> (Self, Option<Vec<Need>>) {
        let outcome = Self::inputs(&self.batch).skip(self.decisions.len()).try_for_each(|input| {
            self.decisions.push(engine::decide(&self.site, &mut self.snapshot, input, self.now)?);
            Ok(())
        });
        (self, outcome.err().map(|Missing(needs)| needs))
    }

    async fn go_on_in(self, tx: &mut Tx) -> Result<(Self, Option<Vec<Need>>), Error> {
        // That a letter has left runs no script, and is not worth another thread.
        if Self::inputs(&self.batch).all(|input| matches!(input, Input::Sent { .. })) {
            return contained(|| self.go_on());
        }
        let sign_of_life = self.site.lease / 3;
        let mut work = pin!(off_thread(|| contained(|| self.go_on())));
        loop {
            match timeout(sign_of_life, &mut work).await {
                Ok(done) => return done,
                // A writer that stays silent for a whole lease is taken for frozen, and cut off.
                Err(_) => tx.keep_alive().await?,
            }
        }
    }
}
