//! The fields of a delivery report (RFC 3464), read as loosely as servers write them.

use super::bounce::addresses_in;
use crate::model::Address;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Failed,
    Delayed,
    Delivered,
}

/// What a report says of one recipient.
#[derive(Default)]
pub struct Recipient {
    original: Option<Address>,
    last: Option<Address>,
    action: Option<Outcome>,
    status: Option<Outcome>,
    /// A bit for each field that was given.
    given: u8,
}

impl Recipient {
    /// The address that the mail was sent to, rather than one that it was forwarded to.
    pub fn address(&self) -> Option<&Address> {
        self.original.as_ref().or(self.last.as_ref())
    }

    /// The action counts first: a server that gives up reports a failure with its last, temporary status.
    pub fn outcome(&self) -> Option<Outcome> {
        self.action.or(self.status)
    }
}

/// The recipients that `text` reports on, up to `most`.
pub fn recipients(text: &str, most: usize) -> Vec<Recipient> {
    const FIELDS: [&str; 4] = ["Original-Recipient", "Final-Recipient", "Action", "Status"];
    let (mut recipients, mut current) = (Vec::new(), Recipient::default());
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next().filter(|_| recipients.len() < most) {
        let (name, value) = line.split_once(':').unwrap_or_default();
        let field = FIELDS.iter().position(|known| name.trim().eq_ignore_ascii_case(known));
        // Not every server leaves an empty line between recipients, and some leave one after each field.
        let repeats = field.is_some_and(|field| current.given & 1 << field != 0);
        if repeats || line.trim().is_empty() && current.address().is_some() && current.outcome().is_some() {
            recipients.push(std::mem::take(&mut current));
        }
        let folded = lines.peek().filter(|next| next.starts_with([' ', '\t'])).unwrap_or(&"");
        let address = || addresses_in(value).chain(addresses_in(folded)).last().map(|(_, address)| address);
        let word = || value.trim().to_ascii_lowercase();
        match field {
            Some(0) => current.original = address(),
            Some(1) => current.last = address(),
            Some(2) => current.action = action(&word()),
            Some(_) => current.status = status(&word()),
            None => continue,
        }
        current.given |= field.map_or(0, |field| 1 << field);
    }
    recipients.extend((current.given != 0).then_some(current));
    recipients
}

fn action(word: &str) -> Option<Outcome> {
    let is = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    match () {
        _ if is(&["fail", "error", "expired"]) => Some(Outcome::Failed),
        _ if is(&["delay"]) => Some(Outcome::Delayed),
        _ if is(&["deliver", "relayed", "expanded", "success"]) => Some(Outcome::Delivered),
        _ => None,
    }
}

fn status(code: &str) -> Option<Outcome> {
    match code.get(..2)? {
        "5." => Some(Outcome::Failed),
        "4." => Some(Outcome::Delayed),
        "2." => Some(Outcome::Delivered),
        _ => None,
    }
}
