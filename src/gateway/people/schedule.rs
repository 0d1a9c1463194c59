//! Decides when this node syncs. Of several nodes, the first to find a sync due does it.

use std::time::Duration;

use tokio::time::sleep;

use super::sync::{PeopleSync, RECORD, SyncOptions};
use crate::gateway::error::Error;
use crate::gateway::transaction::Transactor;
use crate::model::SyncRecord;

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// After a sync that failed or was cut short.
const RETRY_AFTER: Duration = Duration::from_secs(300);
const WARNINGS_LOGGED: usize = 10;

pub struct SyncSchedule {
    sync: PeopleSync,
    /// The settings that this node had when it last looked.
    settings: Option<i64>,
}

impl SyncSchedule {
    pub fn new(sync: PeopleSync) -> Self {
        Self { sync, settings: None }
    }

    /// While the gateway serves, this runs beside the dispatcher.
    pub async fn keep_working(mut self) {
        loop {
            self.do_what_is_due().await;
            sleep(LOOK_EVERY).await;
        }
    }

    /// A failure stops nothing else: the gateway goes on with the people that it has.
    pub async fn do_what_is_due(&mut self) {
        let synced = async {
            if !self.reserve_if_due().await? {
                return Ok(None);
            }
            self.sync.run(SyncOptions::default()).await.map(Some)
        };
        match synced.await {
            Ok(Some(changes)) => {
                let (added, changed, removed) = (changes.added.len(), changes.changed.len(), changes.removed.len());
                if added + changed + removed > 0 {
                    tracing::info!(people = changes.people, added, changed, removed, "the directory is synced");
                    changes.warnings.iter().take(WARNINGS_LOGGED).for_each(|warning| tracing::warn!("{warning:?}"));
                }
            }
            Err(error) if !error.is_outage() => tracing::error!("the directory was not synced: {error}"),
            // The other workers report an outage.
            _ => {}
        }
    }

    /// Tells whether a sync is due, and if so keeps the other nodes from beginning one.
    async fn reserve_if_due(&mut self) -> Result<bool, Error> {
        let Transactor { site, store, clock, .. } = &*self.sync.transactor;
        let Some(directory) = site.get().sync.clone() else { return Ok(false) };
        let (now, settings) = (clock.now(), directory.hash());
        // While nodes have different settings, each tries its own at once, but only once.
        let is_untried = self.settings != Some(settings);
        let is_due = |record: &SyncRecord| {
            let wait = if record.is_done { directory.every } else { directory.every.min(RETRY_AFTER) };
            (is_untried && record.settings != settings)
                || record.began.is_none_or(|began| now.duration_since(began).unsigned_abs() >= wait)
        };
        let claim = |record: &mut SyncRecord| {
            let is_ours = is_due(record);
            if is_ours {
                (record.began, record.settings, record.is_done) = (Some(now), settings, false);
            }
            is_ours
        };
        let is_ours = is_due(&store.json_memo(RECORD).await?) && store.change_json_memo(RECORD, claim).await?;
        self.settings = Some(settings);
        Ok(is_ours)
    }
}
