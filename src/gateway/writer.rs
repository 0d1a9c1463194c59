//! The one writer of a process. Whatever has queued up during one transaction shares the next.

use std::panic::AssertUnwindSafe;
use std::sync::Mutex;

use futures_util::FutureExt;
use tokio::sync::oneshot;

use super::transaction::Inputs;
use super::{Error, Gateway, lock};
use crate::model::Verdict;
use crate::store::SourceUpdate;

/// The parcels that wait, or nothing while the writer is at rest.
#[derive(Default)]
pub(super) struct Writer(Mutex<Option<Vec<Parcel>>>);

/// What one caller wants committed together.
struct Parcel {
    inputs: Inputs,
    source: Option<SourceUpdate>,
    reply: oneshot::Sender<Result<Vec<Verdict>, Error>>,
}

impl Gateway {
    /// Commits all of it or nothing, in the order of the calls. Once it is queued it goes ahead without the caller.
    pub(super) async fn write(&self, inputs: Inputs, source: Option<SourceUpdate>) -> Result<Vec<Verdict>, Error> {
        let (reply, verdicts) = oneshot::channel();
        {
            let mut waiting = lock(&self.0.writer.0);
            let start = || {
                tokio::spawn(self.clone().write_until_rest());
                Vec::new()
            };
            waiting.get_or_insert_with(start).push(Parcel { inputs, source, reply });
        }
        verdicts.await.unwrap_or_else(|_| Err(Error::Setup("the runtime is shutting down".into())))
    }

    async fn write_until_rest(self) {
        while let Some(parcels) = self.0.writer.take() {
            match self.write_together(&parcels).await {
                Ok(verdicts) => {
                    let mut verdicts = verdicts.into_iter();
                    for Parcel { inputs, reply, .. } in parcels {
                        let _ = reply.send(Ok(verdicts.by_ref().take(inputs.range.len()).collect()));
                    }
                }
                Err(error) if parcels.len() == 1 || error.is_outage() => {
                    parcels.into_iter().for_each(|parcel| drop(parcel.reply.send(Err(error.clone()))));
                }
                // One caller's bad input or lost lease is not the others'.
                Err(_) => {
                    for parcel in parcels {
                        let verdicts = self.write_together(std::slice::from_ref(&parcel)).await;
                        let _ = parcel.reply.send(verdicts);
                    }
                }
            }
        }
    }

    async fn write_together(&self, parcels: &[Parcel]) -> Result<Vec<Verdict>, Error> {
        let batch = parcels.iter().map(|parcel| parcel.inputs.clone()).collect();
        let sources: Vec<_> = parcels.iter().filter_map(|parcel| parcel.source.clone()).collect();
        AssertUnwindSafe(self.transact(batch, &sources)).catch_unwind().await.map_err(Error::of_panic)?
    }
}

impl Writer {
    /// What waits. If nothing does, the writer is at rest from now on.
    fn take(&self) -> Option<Vec<Parcel>> {
        let mut waiting = lock(&self.0);
        let parcels = waiting.take().filter(|parcels| !parcels.is_empty())?;
        *waiting = Some(Vec::new());
        Some(parcels)
    }
}
