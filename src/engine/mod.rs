//! Decides what follows from an input. Touches no socket, database or clock.
//!
//! [`decide`] works on a [`Turn`], which changes the snapshot as it goes and can take any part of that back. An item
//! is opened as a [`case::Case`], events are raised on it (`transition`), and it is then settled: automatic commands
//! run, the mail that is due is written, and it is saved.

mod ask;
mod case;
mod change;
mod clocks;
mod commands;
mod create;
mod delivery;
mod digest;
mod echo;
mod effects;
mod failure;
mod files;
mod jobs;
mod json;
mod letter;
mod needs;
mod orders;
mod route;
mod rules;
mod schedules;
mod settle;
mod transition;
mod turn;
mod upgrade;
mod who;

pub use self::json::{item_json, job_input};
pub use self::needs::needs;
use self::turn::{Step, Stop, Turn};
use crate::model::{Alert, Input, Need, Plan, Sha256, Snapshot, Timestamp, Verdict};
use crate::site::Site;

/// What follows from one input.
#[derive(Clone, Debug)]
pub struct Decision {
    pub verdict: Verdict,
    pub plan: Plan,
    /// Each rule that matched, by its definition and place, also where its work was taken back.
    pub matched: Vec<(Sha256, u32)>,
}

/// Rows that must be loaded before the input can be decided.
#[derive(Clone, Debug)]
pub struct Missing(pub Vec<Need>);

/// Decides on one input and brings `snapshot` up to date, so that the next input sees what this one did.
///
/// Where [`needs`] could not foresee a row, the snapshot is left as it was: load what is missing and decide again.
pub fn decide(site: &Site, snapshot: &mut Snapshot, input: &Input, now: Timestamp) -> Result<Decision, Missing> {
    let mut turn = Turn::new(site, snapshot, now);
    let start = turn.checkpoint();
    let verdict = match turn.take_input(input) {
        Ok(verdict) => verdict,
        Err(stop) => {
            turn.rewind(start);
            match stop {
                Stop::Missing(needs) => return Err(Missing(needs)),
                Stop::Refused(reason) => Verdict::Refused(reason),
                Stop::Failed(failure) => Verdict::Refused(failure.message),
            }
        }
    };
    Ok(Decision { verdict, plan: turn.plan, matched: turn.matched })
}

impl Turn<'_> {
    fn take_input(&mut self, input: &Input) -> Step<Verdict> {
        let verdict = match input {
            Input::Mail(arrival) => self.take_arrival(arrival)?,
            Input::Order { by, order } => self.take_order(by.as_ref(), order)?,
            Input::Wake { item, mail_read_until } => self.wake(*item, *mail_read_until)?,
            Input::Due(task) => self.run_due(*task)?,
            Input::Ended { task, claim, outcome } => self.end_attempt(*task, *claim, outcome)?,
            Input::Sent { task, claim, reply } => self.note_sent(*task, *claim, reply),
            Input::Alert(text) => {
                self.alert(None, Alert::Other(text.clone()));
                Verdict::Done(None)
            }
            Input::SiteLoaded => self.sync_schedules()?,
        };
        self.tell_parents()?;
        Ok(match (verdict, self.failures.pop()) {
            (Verdict::Done(_), Some((item, error))) => Verdict::Failed(item, error),
            (verdict, _) => verdict,
        })
    }
}
