//! Hands long texts from the open transaction to the thread that decides.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::error::Error;
use crate::model::{ItemId, LongTexts};
use crate::store::Tx;

type Request = (ItemId, oneshot::Sender<Arc<str>>);

pub struct TextRequests(mpsc::UnboundedReceiver<Request>);

/// The engine's end blocks until the other is served or dropped, so it must be used on a thread of its own.
pub fn channel() -> (LongTexts, TextRequests) {
    let (sender, receiver) = mpsc::unbounded_channel();
    let fetch = move |item| {
        let (reply, text) = oneshot::channel();
        sender.send((item, reply)).ok()?;
        text.blocking_recv().ok()
    };
    (LongTexts::new(fetch), TextRequests(receiver))
}

impl TextRequests {
    /// Waits for `deciding`, and meanwhile loads each text that it asks for.
    pub async fn serve_until<T>(
        &mut self,
        mut deciding: impl Future<Output = T> + Unpin,
        tx: &mut Tx,
    ) -> Result<T, Error> {
        loop {
            tokio::select! {
                biased;
                done = &mut deciding => return Ok(done),
                Some((item, reply)) = self.0.recv() => drop(reply.send(tx.whole_text(item).await?)),
            }
        }
    }
}
