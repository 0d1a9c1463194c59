//! Lets the writer pass new letters straight to the outbox of its own process.
//!
//! An outbox that finds no letter due leaves a request here. The next transaction that writes letters stores them as
//! claimed, and sends them to the outbox once it has committed. That saves a second transaction, and reading the letters
//! again. All other letters are claimed from the database in the usual way.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use tokio::sync::oneshot;

use super::error::Error;
use super::run::claims::{Claim, Claims};
use super::threads::lock;
use crate::model::{Lane, Plan, Timestamp};
use crate::store::{Tx, Wanted};

/// Clones share the one request.
#[derive(Clone, Default)]
pub struct Handover(Arc<Mutex<Option<Request>>>);

struct Request {
    claims: Arc<Claims>,
    wanted: Wanted,
    reply: oneshot::Sender<Vec<Claim>>,
}

/// Letters that are claimed in a transaction which has not committed yet. Dropping this hands them back.
pub struct Uncommitted {
    letters: Vec<Claim>,
    /// Claims cannot be renewed until they are committed. After this, they might lapse before their first renewal.
    commit_by: Instant,
    reply: oneshot::Sender<Vec<Claim>>,
}

impl Handover {
    /// Asks for the next new letters. Dropping the receiver withdraws the request, or hands its letters back.
    pub fn request(&self, claims: Arc<Claims>, wanted: Wanted) -> oneshot::Receiver<Vec<Claim>> {
        let (reply, letters) = oneshot::channel();
        *lock(&self.0) = Some(Request { claims, wanted, reply });
        letters
    }

    /// Claims letters of the plan, if it has any and the outbox has asked for them.
    pub async fn claim(&self, tx: &mut Tx, plan: &mut Plan, now: Timestamp) -> Result<Option<Uncommitted>, Error> {
        if plan.tasks.iter().all(|task| task.lane != Lane::Mail) {
            return Ok(None);
        }
        let request = lock(&self.0).take().filter(|request| !request.reply.is_closed());
        let Some(Request { claims, wanted, reply }) = request else { return Ok(None) };
        let commit_by = Instant::now() + claims.renewal_interval();
        let letters = claims.take_new(tx, plan, &Wanted { now, ..wanted }).await?;
        Ok(Some(Uncommitted { letters, commit_by, reply }))
    }
}

impl Uncommitted {
    /// Call it once the transaction has committed, and before the dispatcher is woken.
    pub fn hand_over(self) {
        if Instant::now() < self.commit_by {
            let _ = self.reply.send(self.letters);
        }
    }
}
