//! Knows when the database cannot be written, and then mails the admins directly, since nothing can be queued.

use std::collections::HashMap;
use std::fs::{self, File};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use serde_json::json;
use tokio::time::sleep;

use super::node::Node;
use super::outbox::Account;
use super::{Clock, Error, Gateway, lock, presence, reload};
use crate::mail::compose::compose;
use crate::model::{Address, Letter, Manner, Named, Outcome, Page, Timestamp, Token, TokenId, random_bytes};
use crate::site::Site;
use crate::transport::{Logins, Sender};

/// How often a database that is out of order is tried again.
pub(super) const RETRY_EVERY: Duration = Duration::from_millis(500);
const TELL_EVERY: Duration = Duration::from_secs(3600);
/// How soon we try again when no admin could be reached.
const TELL_AGAIN_AFTER: Duration = Duration::from_secs(60);

/// Who writes to the database. On a nearly full disk one may get through while another does not.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Party {
    Dispatcher,
    Lease,
    Results,
    Mailbox(String),
}

/// Each party whose last attempt failed: since when, and why.
#[derive(Default)]
pub(super) struct Outage(Mutex<HashMap<Party, (Instant, String)>>);

impl Outage {
    pub fn report(&self, party: Party, error: Option<&Error>) {
        let mut failing = lock(&self.0);
        let was_well = failing.is_empty();
        match error.filter(|error| error.is_outage()) {
            Some(error) => failing.entry(party).or_insert((Instant::now(), String::new())).1 = error.to_string(),
            None => drop(failing.remove(&party)),
        }
        match (was_well, failing.values().next()) {
            (true, Some((_, reason))) => tracing::warn!("{reason}"),
            (false, None) => tracing::info!("the database can be written again"),
            _ => {}
        }
    }

    /// How long it has lasted, and why.
    pub fn current(&self) -> Option<(Duration, String)> {
        lock(&self.0).values().min().map(|(since, reason)| (since.elapsed(), reason.clone()))
    }
}

impl Node {
    pub async fn watch_outage(self: Arc<Self>) {
        let mut crier = Crier::default();
        loop {
            sleep(RETRY_EVERY).await;
            if let Some((lasted, reason)) = self.outage.current() {
                crier.cry(&self.gateway.site(), self.gateway.logins(), lasted, &reason).await;
            }
        }
    }
}

impl Gateway {
    /// Like [`Gateway::open`], but waits for a database that is out of reach, and tells the admins meanwhile.
    pub async fn open_when_able(site: Arc<Site>, clock: Clock) -> Result<Self, Error> {
        let (started, mut crier, logins) = (Instant::now(), Crier::default(), Logins::without_database());
        let mut logged = false;
        loop {
            match Self::open(site.clone(), clock.clone()).await {
                Err(error) if error.is_temporary() => {
                    if !std::mem::replace(&mut logged, true) {
                        tracing::warn!("{error}; waiting for it");
                    }
                    crier.cry(&site, &logins, started.elapsed(), &error.to_string()).await;
                    sleep(RETRY_EVERY).await;
                }
                opened => return opened,
            }
        }
    }
}

/// Tells the admins, hourly.
#[derive(Default)]
struct Crier {
    quiet_until: Option<Instant>,
}

impl Crier {
    /// A database that is back within a lease, as after a restart, is not worth a mail.
    async fn cry(&mut self, site: &Site, logins: &Logins, lasted: Duration, reason: &str) {
        if lasted < site.lease || self.quiet_until.is_some_and(|until| Instant::now() < until) {
            return;
        }
        // An empty file's time can be set on a full disk. It keeps the hour across restarts.
        let note = reload::is_on_disk(site).then(|| presence::directory(site).join("admins-told"));
        let told = note.as_ref().and_then(|note| fs::metadata(note).ok()?.modified().ok()?.elapsed().ok());
        if told.is_some_and(|ago| ago < TELL_EVERY) {
            return;
        }
        let wait = match tell(site, logins, lasted, reason).await {
            Ok(()) => {
                let _ = presence::make(&presence::directory(site));
                note.map(|note| File::create(note)?.set_modified(SystemTime::now()));
                TELL_EVERY
            }
            Err(why) => {
                tracing::error!("the admins cannot be told that the database is out of order: {why}");
                TELL_AGAIN_AFTER
            }
        };
        self.quiet_until = Some(Instant::now() + wait);
    }
}

/// Fails only if none of them was reached.
async fn tell(site: &Site, logins: &Logins, lasted: Duration, reason: &str) -> Result<(), String> {
    let (account, now) = (Account::of(site), Timestamp::now());
    let author = account.author().await.map_err(|error| error.to_string())?;
    let since = site.calendar.spell(now.checked_sub(lasted).unwrap_or(now));
    let mut sender = Sender::new(&site.outgoing, &site.address, logins);
    let mut told = Err("the site names none".to_owned());
    for admin in &site.admins {
        let message = compose(&letter(site, admin, &since, reason)?, author, now, &HashMap::new());
        told = match sender.send(admin, &message, None).await {
            Outcome::Done(_) => Ok(()),
            Outcome::Failed(why) | Outcome::Retry { error: why, .. } | Outcome::Postponed { reason: why, .. } => {
                told.map_err(|_| why)
            }
        };
    }
    sender.close().await;
    told
}

fn letter(site: &Site, to: &Address, since: &str, reason: &str) -> Result<Letter, String> {
    let title = "routeslip cannot write to its database";
    let data = json!({
        "title": title,
        "reasons": [format!("Since {since}, {reason}.")],
        "advice": [
            "No mail is lost: it waits in the mailboxes, and nothing is sent or run meanwhile.",
            "Once the database can be written, everything goes on by itself. Until then you get this mail every hour.",
        ],
        "example": [],
    });
    let named = |address: &Address, name: Option<&String>| Named {
        address: address.clone(),
        name: name.cloned().unwrap_or_else(|| address.to_string()),
    };
    let (recipient, gateway) = (named(to, None), named(&site.address, site.name.as_ref()));
    let page =
        Page { subject: title, item: None, event: None, recipient, data: &data, buttons: &[], reference: "", gateway };
    let rendered = site.templates.render("explanation", &page)?;
    let message_id = format!("{}@{}", hex::encode(random_bytes::<16>()), site.address.domain());
    Ok(Letter {
        to: to.clone(),
        to_name: None,
        subject: rendered.subject,
        message_id,
        in_reply_to: None,
        references: Vec::new(),
        // It grants nothing, since it is stored nowhere.
        token: Token::random(TokenId(0)),
        reply_to: None,
        manner: Manner::Notice,
        enclosures: Vec::new(),
        text: rendered.text,
        html: rendered.html,
    })
}
