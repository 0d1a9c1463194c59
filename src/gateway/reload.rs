//! Takes up edits to the site. One that does not pass `check` leaves the last good site running.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::node::Node;
use super::{Gateway, off_thread};
use crate::site::{self, Faults, Site};

const LOOK_EVERY: Duration = Duration::from_millis(500);
const FAULTS_TOLD_AT_MOST: usize = 5;

/// A site that was made from texts has no directory.
pub(super) fn is_on_disk(site: &Site) -> bool {
    !site.root.as_os_str().is_empty()
}

impl Gateway {
    /// Reads the site's files again and, if they pass, goes on with them.
    pub async fn reload(&self) -> Result<(), Faults> {
        let site = self.site();
        self.set_site(off_thread(move || site.reload()).await?);
        Ok(())
    }
}

impl Node {
    pub async fn watch_site(self: Arc<Self>) {
        let first = self.gateway.site();
        if !is_on_disk(&first) {
            return;
        }
        let (root, fixed) = (first.root.clone(), (first.database.clone(), first.lease));
        let (mut tried, mut seen) = (first.fingerprint, first.fingerprint);
        drop(first);
        loop {
            sleep(LOOK_EVERY).await;
            let root = root.clone();
            let before = std::mem::replace(&mut seen, off_thread(move || site::fingerprint(&root)).await);
            // Files that are still changing may be half saved.
            if seen == tried || seen != before {
                continue;
            }
            tried = seen;
            let old = self.gateway.site();
            if let Err(faults) = self.gateway.reload().await {
                let told: Vec<_> = faults.errors().take(FAULTS_TOLD_AT_MOST).map(ToString::to_string).collect();
                let told = told.join(" | ");
                self.alert(format!("The edited site fails `routeslip check`, so the last good one goes on: {told}"));
                continue;
            }
            tracing::info!("the edited site is in use");
            let new = self.gateway.site();
            if ![(&old.database, old.lease), (&fixed.0, fixed.1)].contains(&(&new.database, new.lease)) {
                self.alert("A change of `database` or `lease` takes effect only when routeslip is restarted.".into());
            }
        }
    }
}
