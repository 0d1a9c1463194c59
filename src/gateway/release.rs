//! Takes a stored mail after all. One of which only the headers were kept is fetched from its mailbox again first.

use super::apply::Applier;
use super::current_site::CurrentSite;
use super::error::Error;
use super::intake::mailbox::Mailbox;
use super::reading;
use crate::model::{Fate, Input, MailId, Need, Order, Verdict};
use crate::store::Store;
use crate::transport::Logins;

/// The mail that an admin's command may take.
#[derive(Clone, Copy)]
pub enum Takeable {
    Held,
    HeldOrIgnored,
}

pub async fn release(
    current: &CurrentSite,
    store: &Store,
    logins: &Logins,
    applier: &Applier,
    id: MailId,
    folder: Option<String>,
    takeable: Takeable,
) -> Result<Verdict, Error> {
    let site = current.get();
    let stored = store.snapshot(&[Need::Mail(id)]).await?.mails.remove(&id).flatten();
    let mut whole = None;
    if let Some(held) = stored.filter(|mail| matches!(mail.fate, Fate::Held { .. }))
        && let Some(locator) = &held.left_at
    {
        let name = &held.source;
        let Some(mailbox) = Mailbox::all_of(&site).into_iter().find(|mailbox| mailbox.label() == *name) else {
            return Ok(Verdict::Refused(format!("It was left in `{name}`, which the site no longer has.")));
        };
        let mut source = mailbox.open(logins);
        let fetched = source.fetch_again(locator).await;
        source.close().await;
        let Some(raw) = fetched.map_err(|error| Error::Mailbox { name: name.clone(), error })? else {
            return Ok(Verdict::Refused(format!("Only its headers were kept, and it has gone from `{name}`.")));
        };
        let mut arrival = reading::read_one(current, raw, &mailbox.incoming.trust, None).await;
        if mailbox.id.is_junk {
            arrival.proof = arrival.proof.in_junk();
        }
        whole = Some(Box::new(arrival));
    }
    let order = match (takeable, whole) {
        (Takeable::HeldOrIgnored, None) => Order::Take { mail: id, folder },
        (_, whole) => Order::Release { mail: id, folder, whole },
    };
    Ok(applier.apply(vec![Input::order(order)]).await?.remove(0))
}
