//! The fields of a delivery report (RFC 3464), read as loosely as servers write them.

use super::bounce::addresses_in;
use crate::mail::mime::without_comments;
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

const FIELDS: [&str; 4] = ["Original-Recipient", "Final-Recipient", "Action", "Status"];

/// The recipients that `text` reports on, up to `most`.
pub fn recipients(text: &str, most: usize) -> Vec<Recipient> {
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
        // A diagnostic quotes another server, whose lines may look like fields.
        if field.is_none() && !name.trim_end().to_ascii_lowercase().ends_with("diagnostic-code") {
            continue;
        }
        let mut value = value.to_owned();
        // A notice that repeats the fields in its text may indent all of them.
        while let Some(next) = lines.next_if(|next| !next.trim().is_empty() && indent(next) > indent(line)) {
            value.push_str(next);
        }
        let value = without_comments(&value);
        let word = || value.trim().to_ascii_lowercase();
        match field {
            Some(0) => current.original = address(&value),
            Some(1) => current.last = address(&value),
            Some(2) => current.action = action(&word()),
            Some(_) => current.status = status(&word()),
            None => {}
        }
        current.given |= field.map_or(0, |field| 1 << field);
    }
    recipients.extend((current.given != 0).then_some(current));
    recipients
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The address in `rfc822; ann@example.com` or `utf-8; …` (RFC 6533), or else the last that can be made out.
fn address(value: &str) -> Option<Address> {
    let exact = match value.split_once(';').map(|(form, text)| (form.trim().to_ascii_lowercase(), text)) {
        Some((form, text)) if form == "utf-8" => Address::parse(&unescape(text)),
        // X.400 gateways write `SMTP=ann@example.com`.
        Some((form, text)) if form == "rfc822" && !text.contains("SMTP=") => Address::parse(text),
        _ => None,
    };
    exact.filter(|it| it.domain().contains('.')).or_else(|| addresses_in(value).last().map(|(_, address)| address))
}

/// `j\x{F6}rg` becomes `jörg`.
fn unescape(text: &str) -> String {
    let mut pieces = text.split("\\x{");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (digits, rest) = piece.split_once('}').unwrap_or(("", piece));
        // No address holds a backslash, so one with a broken escape is none.
        plain.push(u32::from_str_radix(digits, 16).ok().and_then(char::from_u32).unwrap_or('\\'));
        plain.push_str(rest);
    }
    plain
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
