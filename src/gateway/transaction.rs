//! One transaction: find the rows that are needed, lock and load them, decide each input in order, and commit.

use std::ops::Range;
use std::pin::pin;
use std::sync::Arc;

use tokio::time::timeout;

use super::budget::{self, Budget};
use super::clock::Clock;
use super::counts::Counts;
use super::current_site::CurrentSite;
use super::decision_log::log_decisions;
use super::error::Error;
use super::handover::Handover;
use super::long_texts;
use super::threads::{contained, off_thread};
use super::wakeup::Wakeup;
use crate::engine::{self, Decision, Missing};
use crate::model::{Counters, Input, Need, Plan, Snapshot, StoredMail, Timestamp, ToOpen, Verdict};
use crate::site::Site;
use crate::store::{SourceUpdate, Store, Tx};

/// Some inputs in a row. They are shared, because after a failure they are decided again in smaller batches.
#[derive(Clone)]
pub struct Inputs {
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

/// Why a transaction was given up.
enum Interruption {
    /// These stored mails have to be parsed first.
    Unparsed(Vec<Arc<StoredMail>>),
    /// These files have to be opened first.
    Unopened(ToOpen),
    /// A sync has changed the people, and they have to be loaded first.
    OtherPeople,
    Error(Error),
}

impl<E: Into<Error>> From<E> for Interruption {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// Runs the engine inside transactions of the store.
pub struct Transactor {
    pub site: CurrentSite,
    pub store: Store,
    pub clock: Clock,
    pub counts: Arc<Counts>,
    pub wakeup: Wakeup,
    pub handover: Handover,
}

impl Transactor {
    /// Decides the inputs, and stores nothing.
    pub async fn rehearse(&self, inputs: Vec<Input>) -> Result<Vec<Decision>, Error> {
        let inputs = Inputs::new(inputs);
        self.parsing_outside(|prepared| self.try_rehearse(inputs.clone(), prepared)).await
    }

    /// One transaction. It returns a verdict for each input that it took, which may be only the first few. `sources`
    /// gives the mailboxes' updates for that number of inputs.
    pub async fn transact(
        &self,
        batch: Vec<Inputs>,
        sources: impl Fn(usize) -> Vec<SourceUpdate>,
    ) -> Result<Vec<Verdict>, Error> {
        self.parsing_outside(|prepared| self.try_transact(batch.clone(), &sources, prepared)).await
    }

    /// Stores the synced people of `new`, and with them what follows for the asks of those who have left. Does nothing
    /// and returns false unless the stored people are still those of `old`.
    pub async fn replace_people(&self, old: &Arc<Site>, new: Arc<Site>) -> Result<bool, Error> {
        let replace = |prepared| async {
            let mut tx = self.store.begin().await?;
            if tx.synced_version().await? != old.synced.version {
                return Ok(false);
            }
            tx.write_synced(&old.synced, &new.synced).await?;
            let batch = vec![Inputs::new(vec![Input::PeopleSynced])];
            let (verdicts, plan, counters) =
                self.decide(&mut tx, new.clone(), batch, prepared, None).await?.into_plan();
            if let [Verdict::Refused(why)] = &verdicts[..] {
                return Err(
                    Error::Directory(format!("the asks of those who have left cannot be dealt with: {why}")).into()
                );
            }
            tx.commit(&plan, &counters, &[]).await?;
            log_decisions(&plan);
            Ok(true)
        };
        let is_replaced = self.parsing_outside(replace).await?;
        if is_replaced {
            self.site.set_people(old, new);
        }
        Ok(is_replaced)
    }

    /// Parsing a stored mail can take long, and nobody else can write while a transaction is open. So a transaction
    /// that needs one is given up, the mail is parsed, and the transaction begins again. So it is with opening files,
    /// and with loading the synced people.
    async fn parsing_outside<T, F>(&self, transaction: impl Fn(Snapshot) -> F) -> Result<T, Error>
    where
        F: Future<Output = Result<T, Interruption>>,
    {
        let mut prepared = Snapshot::default();
        loop {
            let limits = self.site.get().limits;
            let mails = match transaction(prepared.clone()).await {
                Ok(result) => return Ok(result),
                Err(Interruption::Error(error)) => return Err(error),
                Err(Interruption::Unparsed(mails)) => mails,
                Err(Interruption::OtherPeople) => {
                    self.site.with_latest_people(&self.store).await?;
                    continue;
                }
                Err(Interruption::Unopened(files)) => {
                    let open = move || (crate::mail::opening::open(&files, &limits), files);
                    let (opened, files) = off_thread(open).await;
                    prepared.opened.insert(files, opened);
                    continue;
                }
            };
            let site = self.site.get();
            let parse = move |mail: Arc<StoredMail>| (mail.id, Arc::new(engine::parse_again(&mail, &site)));
            prepared.parsed.extend(off_thread(move || mails.into_iter().map(parse).collect::<Vec<_>>()).await);
        }
    }

    /// No node ever decides with other people than those in the database.
    async fn begin(&self) -> Result<(Tx, Arc<Site>), Interruption> {
        let (mut tx, site) = (self.store.begin().await?, self.site.get());
        if site.sync.is_some() && tx.synced_version().await? != site.synced.version {
            return Err(Interruption::OtherPeople);
        }
        Ok((tx, site))
    }

    async fn try_rehearse(&self, inputs: Inputs, prepared: Snapshot) -> Result<Vec<Decision>, Interruption> {
        let (mut tx, site) = self.begin().await?;
        Ok(self.decide(&mut tx, site, vec![inputs], prepared, None).await?.decisions)
    }

    async fn try_transact(
        &self,
        batch: Vec<Inputs>,
        sources: impl Fn(usize) -> Vec<SourceUpdate>,
        prepared: Snapshot,
    ) -> Result<Vec<Verdict>, Interruption> {
        let (mut tx, site) = self.begin().await?;
        let deciding = self.decide(&mut tx, site, batch, prepared, Some(Budget::start(&self.clock))).await?;
        let (verdicts, mut plan, counters) = deciding.into_plan();
        let sources = sources(verdicts.len());
        if !plan.is_empty() || !sources.is_empty() {
            let claimed = self.handover.claim(&mut tx, &mut plan, self.clock.now()).await?;
            tx.commit(&plan, &counters, &sources).await?;
            if let Some(letters) = claimed {
                letters.hand_over();
            }
            log_decisions(&plan);
            self.counts.committed();
            self.wakeup.wake();
        }
        Ok(verdicts)
    }

    /// Decides as much of the batch as the budget allows, and loads whatever an input turns out to lack.
    async fn decide(
        &self,
        tx: &mut Tx,
        site: Arc<Site>,
        batch: Vec<Inputs>,
        prepared: Snapshot,
        budget: Option<Budget>,
    ) -> Result<Deciding, Interruption> {
        let mut deciding = self.load(tx, site, batch, prepared, budget).await?;
        loop {
            deciding = deciding.go_on(tx).await?;
            let Some(needs) = deciding.missing.clone() else { return Ok(deciding) };
            tx.load(&needs, &mut deciding.snapshot).await?;
            deciding = deciding.unless_unparsed(&needs)?;
        }
    }

    /// Loads all that the batch can be seen to need. If that would exceed the budget, the batch is shortened.
    async fn load(
        &self,
        tx: &mut Tx,
        site: Arc<Site>,
        batch: Vec<Inputs>,
        prepared: Snapshot,
        budget: Option<Budget>,
    ) -> Result<Deciding, Interruption> {
        tx.cut_long_texts();
        let snapshot = Snapshot { counters: tx.counters(), ..prepared };
        let now = self.clock.now();
        let mut deciding = Deciding { site, now, batch, snapshot, decisions: Vec::new(), missing: None, budget };
        let mut loaded = Vec::new();
        loop {
            let needs = contained(|| deciding.needs())?;
            if needs.is_empty() || needs == loaded {
                return deciding.unless_unparsed(&needs);
            }
            let count = Deciding::inputs(&deciding.batch).count();
            if deciding.budget.is_some() && count > 1 && tx.size_of(&needs).await? > budget::BYTES {
                deciding.keep_first(count / 2);
                continue;
            }
            tx.load(&needs, &mut deciding.snapshot).await?;
            loaded = needs;
        }
    }
}

fn to_open(needs: &[Need]) -> Option<&ToOpen> {
    needs.iter().find_map(|need| if let Need::Opened(files) = need { Some(files) } else { None })
}

/// A batch on its way through the engine.
struct Deciding {
    site: Arc<Site>,
    now: Timestamp,
    batch: Vec<Inputs>,
    snapshot: Snapshot,
    /// One for each of the first inputs.
    decisions: Vec<Decision>,
    /// What the next input lacked when it was last tried.
    missing: Option<Vec<Need>>,
    /// A rehearsal has none, since it has to decide all inputs.
    budget: Option<Budget>,
}

impl Deciding {
    fn needs(&self) -> Vec<Need> {
        self.batch.iter().flat_map(|inputs| engine::needs(&self.site, &self.snapshot, inputs.as_slice())).collect()
    }

    fn inputs(batch: &[Inputs]) -> impl Iterator<Item = &Input> {
        batch.iter().flat_map(Inputs::as_slice)
    }

    fn keep_first(&mut self, mut count: usize) {
        for inputs in &mut self.batch {
            let kept = inputs.range.len().min(count);
            inputs.range.end = inputs.range.start + kept;
            count -= kept;
        }
    }

    /// Decides further inputs on another thread, and meanwhile loads the long texts that it asks for.
    async fn go_on(mut self, tx: &mut Tx) -> Result<Self, Error> {
        // Recording that a letter has left runs no script, so it is too quick to be worth another thread.
        if Self::inputs(&self.batch).all(|input| matches!(input, Input::Sent { .. })) {
            return contained(|| self.decide()).flatten();
        }
        let (lease, (texts, mut requests)) = (self.site.lease, long_texts::channel());
        self.snapshot.long_texts = texts;
        let mut deciding = pin!(off_thread(|| contained(|| self.decide()).flatten()));
        loop {
            match requests.serve_until(pin!(timeout(lease / 3, &mut deciding)), tx).await? {
                Ok(done) => return done,
                // PostgreSQL ends a transaction that stays silent for a whole lease, in case its process is frozen.
                Err(_) => tx.keep_alive().await?,
            }
        }
    }

    fn unless_unparsed(self, needs: &[Need]) -> Result<Self, Interruption> {
        if let Some(files) = to_open(needs) {
            return Err(Interruption::Unopened(files.clone()));
        }
        let mails = self.snapshot.unparsed_mail(needs);
        if mails.is_empty() { Ok(self) } else { Err(Interruption::Unparsed(mails)) }
    }

    /// Stops at an input that lacks something, or when the budget is used up.
    fn decide(mut self) -> Result<Self, Error> {
        for input in Self::inputs(&self.batch).skip(self.decisions.len()) {
            let lacked = self.missing.take();
            match engine::decide(&self.site, &mut self.snapshot, input, self.now) {
                Ok(decision) => {
                    self.budget.iter_mut().for_each(|budget| budget.spend(decision.plan.size()));
                    self.decisions.push(decision);
                }
                Err(Missing(needs)) if lacked.as_ref() == Some(&needs) => {
                    return Err(Error::Internal("deciding asks again for what has been loaded".into()));
                }
                // What has been decided is committed first, so only one mail's archives are ever unpacked at a time.
                Err(Missing(needs))
                    if to_open(&needs).is_some() && !self.decisions.is_empty() && self.budget.is_some() =>
                {
                    break;
                }
                Err(Missing(needs)) => {
                    self.missing = Some(needs);
                    break;
                }
            }
            if self.budget.as_ref().is_some_and(Budget::is_used_up) {
                break;
            }
        }
        Ok(self)
    }

    /// The verdicts of the inputs that were decided, and one plan for them all.
    fn into_plan(self) -> (Vec<Verdict>, Plan, Counters) {
        let (mut verdicts, mut plan) = (Vec::new(), Plan::default());
        for (input, decision) in Self::inputs(&self.batch).zip(self.decisions) {
            verdicts.push(match (input, decision.verdict) {
                (Input::Wake { .. } | Input::Due(_), Verdict::Done(_)) if decision.plan.is_empty() => {
                    Verdict::Ignored("nothing was due")
                }
                (_, verdict) => verdict,
            });
            plan.append(decision.plan);
        }
        (verdicts, plan, self.snapshot.counters)
    }
}
