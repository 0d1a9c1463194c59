//! What this process has done, for the log and for Prometheus, and the state of the whole site from the database.

use std::sync::Mutex;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;

use super::apply::Applied;
use super::node::Node;
use super::{Error, lock};
use crate::model::{Input, Lane, Outcome, Verdict};
use crate::store::Pause;

const MAIL_RESULTS: [&str; 4] = ["taken", "held", "duplicate", "ignored"];
const ATTEMPT_RESULTS: [&str; 4] = ["done", "retry", "postponed", "failed"];

/// The numbers now, and when they were last logged.
#[derive(Default)]
pub(super) struct Counts(Mutex<(Numbers, Numbers)>);

#[derive(Clone, Copy, Default, PartialEq)]
struct Numbers {
    mails: [u64; 4],
    sends: [u64; 4],
    jobs: [u64; 4],
    engine_tasks: u64,
    commits: u64,
}

impl Counts {
    pub fn committed(&self) {
        lock(&self.0).0.commits += 1;
    }

    pub fn applied(&self, inputs: &[Input], applied: &[Applied]) {
        let numbers = &mut lock(&self.0).0;
        for (input, verdict) in inputs.iter().zip(applied) {
            match (input, verdict) {
                (Input::Mail(_), Ok(Verdict::Held(..))) => numbers.mails[1] += 1,
                (Input::Mail(_), Ok(Verdict::Duplicate)) => numbers.mails[2] += 1,
                (Input::Mail(_), Ok(Verdict::Ignored(_))) => numbers.mails[3] += 1,
                (Input::Mail(_), _) => numbers.mails[0] += 1,
                (Input::Due(_), Ok(Verdict::Done(_) | Verdict::Failed(..))) => numbers.engine_tasks += 1,
                _ => {}
            }
        }
    }

    pub fn attempted(&self, lane: Lane, outcome: &Outcome) {
        let numbers = &mut lock(&self.0).0;
        let results = if lane == Lane::Mail { &mut numbers.sends } else { &mut numbers.jobs };
        results[match outcome {
            Outcome::Done(_) => 0,
            Outcome::Retry { .. } => 1,
            Outcome::Postponed { .. } => 2,
            Outcome::Failed(_) => 3,
        }] += 1;
    }

    /// One line for all that has happened since the last, however busy we are.
    pub fn log_news(&self) {
        let (now, then) = {
            let (now, logged) = &mut *lock(&self.0);
            (*now, std::mem::replace(logged, *now))
        };
        let news = [
            ("mail taken", now.mails[0] - then.mails[0]),
            ("held", now.mails[1] - then.mails[1]),
            ("duplicate", now.mails[2] - then.mails[2]),
            ("ignored", now.mails[3] - then.mails[3]),
            ("sent", now.sends[0] - then.sends[0]),
            ("deferred", now.sends[1] - then.sends[1]),
            ("tasks done", now.jobs[0] - then.jobs[0] + now.engine_tasks - then.engine_tasks),
        ];
        let news: Vec<_> = news.iter().filter(|(_, n)| *n > 0).map(|(what, n)| format!("{what}: {n}")).collect();
        if !news.is_empty() {
            tracing::info!("{}", news.join(", "));
        }
    }
}

impl Node {
    /// In the OpenMetrics text format. What only the database knows is left out while it does not answer.
    pub async fn metrics(&self) -> String {
        let mut registry = Registry::with_prefix("routeslip");
        let numbers = lock(&self.gateway.0.counts.0).0;
        for (name, help, results, counts) in [
            ("mails", "Mails that this process received", MAIL_RESULTS, numbers.mails),
            ("sends", "Attempts of this process to send a mail", ATTEMPT_RESULTS, numbers.sends),
            ("job_attempts", "Attempts of this process at outside jobs and polls", ATTEMPT_RESULTS, numbers.jobs),
        ] {
            let family = Family::<[(&str, &str); 1], Counter>::default();
            for (result, count) in results.into_iter().zip(counts) {
                family.get_or_create(&[("result", result)]).inc_by(count);
            }
            registry.register(name, help, family);
        }
        let help = "Digest jobs, script jobs, closings and schedules that this process ran";
        registry.register("engine_tasks", help, ConstCounter::new(numbers.engine_tasks));
        registry.register("commits", "Batches that this process committed", ConstCounter::new(numbers.commits));
        let up = self.measure_site(&mut registry).await.is_ok() && self.outage.current().is_none();
        gauge(&mut registry, "database_up", "Whether this process can write to the database", up.into());
        gauge(&mut registry, "healthy", "Whether /health says ok", self.troubles().await.is_empty().into());
        let mut text = String::new();
        let _ = encode(&mut text, &registry);
        text
    }

    async fn measure_site(&self, registry: &mut Registry) -> Result<(), Error> {
        let (store, site, now) = (self.gateway.store(), self.gateway.site(), self.gateway.now());
        let (overview, agenda) = (store.overview().await?, store.agenda(self.claim()).await?);
        let paused = |what| agenda.paused(&what).is_some_and(|pause| pause.until.is_none_or(|until| until > now));
        for (name, help, value) in [
            ("open_items", "Items that are open", overview.open_items),
            ("items_in_error", "Items that are marked with an error", overview.items_in_error),
            ("held_mails", "Mails that are held", overview.held),
            ("outbox_pending", "Mails that have yet to be sent", overview.outbox_pending),
            ("jobs_pending", "Jobs that have yet to end", overview.jobs_pending),
            ("jobs_failed", "Jobs that have failed for good", overview.jobs_failed),
            ("site_paused", "Whether the site waits for `routeslip resume`", paused(Pause::Site).into()),
            ("sending_paused", "Whether sending waits for a server, a login or a quota", paused(Pause::Sending).into()),
        ] {
            gauge(registry, name, help, value);
        }
        let ages = Family::<[(&str, String); 1], Gauge>::default();
        for (name, last_poll) in overview.mailboxes.into_iter().filter(|(name, _)| site.incoming.contains_key(name)) {
            if let Some(at) = last_poll {
                ages.get_or_create(&[("mailbox", name)]).set(now.duration_since(at).as_secs().max(0));
            }
        }
        registry.register("last_poll_age_seconds", "The time since a mailbox's last good poll", ages);
        Ok(())
    }
}

fn gauge(registry: &mut Registry, name: &str, help: &str, value: u64) {
    registry.register(name, help, ConstGauge::new(i64::try_from(value).unwrap_or(i64::MAX)));
}
