//! An item's clocks: quiet times, reminders, absences, expiry and the deadline.

use super::case::Case;
use super::turn::{Step, Turn};
use crate::model::*;

impl Turn<'_> {
    /// Acts on each clock that has run out, earliest first.
    pub(super) fn wake(&mut self, id: ItemId, mail_read_until: Timestamp) -> Step<Verdict> {
        let Some(mut case) = self.try_open(id)? else { return Ok(Verdict::Ignored("the item is gone")) };
        // An answer that arrived in time beats the clock, even if we have not fetched it yet.
        let now = self.now;
        let is_due = |wake: &Wake| wake.at <= now && (!wake.after_mail || wake.at <= mail_read_until);
        while let Some(Wake { at, .. }) = case.item.wake().filter(is_due) {
            self.ring(&mut case, at)?;
        }
        self.settle(case)?;
        Ok(Verdict::Done(Some(id)))
    }

    /// Acts on one clock that stands at `at`, and stops it or sets it anew.
    fn ring(&mut self, case: &mut Case, at: Timestamp) -> Step {
        let item = &mut case.item;
        if item.progress.auto_retry.is_some_and(|(due, _)| due == at) {
            return self.retry_automatic(case);
        }
        if let Some(ask) = item.progress.ask.as_mut().filter(|ask| item.open && !ask.decided) {
            let rings = |clock: &mut Option<Timestamp>| clock.take_if(|due| *due == at).is_some();
            if rings(&mut ask.quiet_until) {
                self.start_ask_clocks(case, self.now);
                return Ok(());
            } else if rings(&mut ask.cover_at) {
                return self.cover_absences(case);
            } else if rings(&mut ask.expires_at) {
                return self.raise_unattended(case, Event::named(events::EXPIRE));
            } else if rings(&mut ask.remind_at) {
                self.remind(case);
                return Ok(());
            }
        }
        self.pass_deadline(case)
    }

    pub(super) fn pass_deadline(&mut self, case: &mut Case) -> Step {
        case.item.progress.overdue = true;
        let event = Event::named(entries::DEADLINE);
        let passed = self.guarded(
            case,
            &event,
            || Failed::Deadline,
            |turn, case| match case.rules()?.as_ref().and_then(|workflow| workflow.deadline.as_ref()) {
                Some(deadline) => turn.transition(case, &event, &deadline.to, None, Vec::new()),
                None => {
                    turn.record(case, event.clone(), Facts::default());
                    Ok(())
                }
            },
        );
        // An `undo` that sets a deadline in the past would have it fail again for ever.
        if let Ok(false) = passed {
            case.item.progress.overdue = case.item.deadline.is_some_and(|at| at <= self.now);
        }
        self.record_refusal(case, entries::DEADLINE, passed)
    }
}
