//! Applies inputs so that one bad one never takes the others with it.
//!
//! When the database refuses a batch's data, or deciding it panics, the batch is halved until the one input is found.
//! A mail is then held, and anything else is refused.

use super::transaction::Inputs;
use super::{Error, Gateway};
use crate::mail;
use crate::model::{Arrival, Fate, Input, MailId, Need, Order, Proof, Unreadable, Verdict};
use crate::store::SourceUpdate;
use crate::transport::Source;

/// How an input ended, or else why it cannot be applied at all.
pub(super) type Applied = Result<Verdict, Error>;

impl Gateway {
    /// Decides the inputs in order and commits what follows, with a verdict for each. Unless one of them is bad they
    /// share one transaction. The mail and jobs that they cause are left to whoever runs the gateway.
    pub async fn apply(&self, inputs: Vec<Input>) -> Result<Vec<Verdict>, Error> {
        let applied = self.apply_each(&Inputs::new(inputs), |_| None).await?;
        Ok(applied.into_iter().map(|one| one.unwrap_or_else(|error| Verdict::Refused(error.to_string()))).collect())
    }

    /// `progress(n)` is committed along with whatever part ends with the first `n` inputs.
    pub(super) async fn apply_each(
        &self,
        inputs: &Inputs,
        progress: impl Fn(usize) -> Option<SourceUpdate>,
    ) -> Result<Vec<Applied>, Error> {
        let mut applied = Vec::with_capacity(inputs.range.len());
        let mut parts = vec![inputs.clone()];
        while let Some(part) = parts.pop() {
            let (start, end) = (part.range.start, part.range.end);
            match (self.write(part.clone(), progress(end)).await, part.as_slice()) {
                (Ok(verdicts), _) => applied.extend(verdicts.into_iter().map(Ok)),
                (Err(error), _) if !error.blames_an_input() => return Err(error),
                (Err(error), []) => return Err(error),
                (Err(error), [Input::Mail(arrival)]) => {
                    applied.push(Ok(self.hold(arrival, &error, progress(end)).await?));
                }
                (Err(error), [_]) => applied.push(Err(error)),
                (Err(_), _) => {
                    let middle = start.midpoint(end);
                    parts.extend([middle..end, start..middle].map(|range| Inputs { all: part.all.clone(), range }));
                }
            }
        }
        self.0.counts.applied(inputs.as_slice(), &applied);
        Ok(applied)
    }

    async fn hold(&self, arrival: &Arrival, cause: &Error, progress: Option<SourceUpdate>) -> Result<Verdict, Error> {
        let reason = format!("it could not be taken: {cause}");
        let held = |unreadable| {
            let arrival = Arrival { read: Err(unreadable), proof: Proof::None, ..arrival.clone() };
            self.write(Inputs::new(vec![Input::Mail(Box::new(arrival))]), progress.clone())
        };
        let mut verdicts = match held(mail::headline(&arrival.raw, reason.clone())).await {
            // The sender or the subject may be just what was refused.
            Err(error) if error.blames_an_input() => held(Unreadable { reason, ..Unreadable::default() }).await?,
            verdicts => verdicts?,
        };
        Ok(verdicts.remove(0))
    }

    /// Takes a held mail as an admin vouches for it. If only its headers were kept, it is fetched again first.
    pub async fn release(&self, id: MailId, folder: Option<String>) -> Result<Verdict, Error> {
        let site = self.site();
        let stored = self.store().snapshot(&[Need::Mail(id)]).await?.mails.remove(&id).flatten();
        let mut whole = None;
        if let Some(held) = stored.filter(|mail| matches!(mail.fate, Fate::Held { .. }))
            && let Some(locator) = &held.left_at
        {
            let name = &held.source;
            let Some(incoming) = site.incoming.get(name) else {
                return Ok(Verdict::Refused(format!("It was left in `{name}`, which the site no longer has.")));
            };
            let mut source = Source::new(incoming, site.limits.size, self.logins());
            let fetched = source.fetch_again(locator).await;
            source.close().await;
            let Some(raw) = fetched.map_err(|error| Error::Mailbox { name: name.clone(), error })? else {
                return Ok(Verdict::Refused(format!("Only its headers were kept, and it has gone from `{name}`.")));
            };
            whole = Some(Box::new(self.read(raw, &incoming.trust, None).await));
        }
        Ok(self.apply(vec![Input::order(Order::Release { mail: id, folder, whole })]).await?.remove(0))
    }
}
