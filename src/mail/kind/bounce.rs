//! What a delivery notice says: whether the mail failed, is delayed or arrived, and for whom it failed.

use mail_parser::decoders::html::html_to_text;

use super::phrases::{PHRASES, fold};
use super::status::{self, Outcome, Recipient};
use super::{Case, Verdict};
use crate::mail::content::SpecialPart;
use crate::model::{Address, Kind};

/// A notice has said everything long before this.
const LONGEST_NOTICE: usize = 100_000;
const MOST_RECIPIENTS: usize = 1000;
/// The first header of a returned mail that no line announces.
const TRACE_HEADERS: [&str; 5] = ["received:", "return-path:", "x-received:", "dkim-signature:", "delivered-to:"];
/// Lines that repeat the returned mail's headers. Their words and addresses are not the server's.
const ECHOED_HEADERS: [&str; 8] =
    ["from:", "to:", "cc:", "subject:", "sender:", "reply-to:", "message-id:", "references:"];

pub struct Notice<'a> {
    case: &'a Case<'a>,
    /// The server's own words.
    text: String,
    /// The same, folded and without echoed headers.
    words: String,
    /// The returned mail, where it follows in the text.
    copy: String,
}

impl<'a> Notice<'a> {
    pub fn of(case: &'a Case<'a>) -> Self {
        let start = |text: &'a str| &text[..text.floor_char_boundary(LONGEST_NOTICE)];
        let texts = &case.content.texts;
        let mut text = texts.plain().take(4).map(start).collect::<Vec<_>>().join("\n");
        if text.is_empty() {
            text = html_to_text(&start(texts.html().next().unwrap_or_default()).replace("</", "\n</"));
        }
        let copy = text.split_off(start_of_copy(&text));
        let own: Vec<_> = text.lines().filter(|line| !begins_with_any(line, &ECHOED_HEADERS)).collect();
        Self { case, words: fold(&own.join(" ")), text, copy }
    }

    /// Whether it says that a mail failed or is delayed.
    pub fn tells_of_trouble(&self) -> bool {
        [&PHRASES.failure_texts, &PHRASES.delay_texts].iter().any(|list| list.occur_in(&self.words))
            || self.has_reply_code()
    }

    pub fn opens_like_a_server(&self) -> bool {
        PHRASES.server_openings.begin(&self.words)
    }

    /// Whether it returns the mail or shows a server's reply.
    pub fn is_technical(&self) -> bool {
        !self.copy.is_empty() || self.case.content.enclosed.is_some() || self.has_reply_code()
    }

    pub fn names_an_address(&self) -> bool {
        !self.mentioned().is_empty()
    }

    /// Such as `550 5.1.1`.
    fn has_reply_code(&self) -> bool {
        self.words.as_bytes().windows(8).any(|code| {
            matches!(code, [b'4' | b'5', b'0'..=b'5', b'0'..=b'9', b' ' | b'-', b'4' | b'5', b'.', b'0'..=b'7', b'.'])
        })
    }

    pub fn verdict(&self, why: &'static str) -> Verdict {
        let reported = self.reported();
        let is_reported = |outcome: &Outcome| reported.iter().any(|it| it.outcome() == Some(*outcome));
        let outcome = [Outcome::Failed, Outcome::Delayed, Outcome::Delivered].into_iter().find(is_reported);
        let (kind, failed_recipients) = match outcome.unwrap_or_else(|| self.outcome_in_words()) {
            Outcome::Failed => (Kind::Bounce, self.failed_recipients(&reported)),
            Outcome::Delayed => (Kind::Bounce, Vec::new()),
            Outcome::Delivered => (Kind::Receipt, Vec::new()),
        };
        Verdict { kind, why, failed_recipients }
    }

    /// From the report's own part, or from the text where broken MIME has left the fields there.
    fn reported(&self) -> Vec<Recipient> {
        let part = self.case.content.special_parts.iter().find_map(|part| match part {
            SpecialPart::DeliveryStatus(fields) => Some(fields),
            _ => None,
        });
        let mut recipients = status::recipients(part.unwrap_or(&self.text), MOST_RECIPIENTS);
        recipients.retain(|it| part.is_some() || it.address().is_some());
        recipients
    }

    fn outcome_in_words(&self) -> Outcome {
        let subject = &self.case.signs.subject;
        if self.case.headers.has("X-Failed-Recipients") || PHRASES.final_texts.occur_in(&self.words) {
            Outcome::Failed
        } else if PHRASES.delay_subjects.begin(subject) || PHRASES.delay_texts.occur_in(&self.words) {
            Outcome::Delayed
        } else if PHRASES.receipt_subjects.label(subject) && !self.tells_of_trouble() {
            Outcome::Delivered
        } else {
            Outcome::Failed
        }
    }

    /// From the surest place that names any.
    fn failed_recipients(&self, reported: &[Recipient]) -> Vec<Address> {
        let failed = reported.iter().filter(|it| it.outcome().is_none_or(|outcome| outcome == Outcome::Failed));
        let mut found: Vec<_> = failed.filter_map(Recipient::address).cloned().collect();
        let places = [Self::in_header, Self::listed, Self::mentioned, Self::in_subject, Self::sole_addressee];
        for place in places {
            if found.is_empty() {
                found = place(self);
            }
        }
        found.truncate(MOST_RECIPIENTS);
        let mut seen = std::collections::HashSet::new();
        found.retain(|address| seen.insert(address.clone()));
        found
    }

    fn in_header(&self) -> Vec<Address> {
        self.case.headers.addresses("X-Failed-Recipients").collect()
    }

    /// Addresses that begin a line, as most servers list them.
    fn listed(&self) -> Vec<Address> {
        self.candidates(|before| {
            let words = before.trim_matches(|c: char| !c.is_alphanumeric());
            words.is_empty() || ["expanded from", "generated from"].contains(&words)
        })
    }

    fn mentioned(&self) -> Vec<Address> {
        self.candidates(|_| true)
    }

    /// The addresses in the notice that could be recipients, and for which `accept` likes what stands before them.
    fn candidates(&self, accept: impl Fn(&str) -> bool) -> Vec<Address> {
        let (mut found, mut previous) = (Vec::new(), "");
        for line in self.text.lines().filter(|line| !begins_with_any(line, &ECHOED_HEADERS)) {
            for (at, address) in addresses_in(line).take(MOST_RECIPIENTS.saturating_sub(found.len())) {
                let lead = [tail(previous), tail(&line[..at])].join(" ");
                let lead = fold(lead.trim_end_matches(|c: char| !c.is_alphanumeric()));
                if accept(tail(&line[..at])) && !PHRASES.not_recipients.end(&lead) && !self.is_a_party(&address) {
                    found.push(address);
                }
            }
            previous = line;
        }
        found
    }

    fn in_subject(&self) -> Vec<Address> {
        addresses_in(&self.case.mail.subject).map(|(_, it)| it).filter(|it| !self.is_a_party(it)).take(1).collect()
    }

    /// A notice that names nobody is about the one person whom the mail was for.
    fn sole_addressee(&self) -> Vec<Address> {
        let echoed = self.text.lines().chain(self.copy.lines()).find(|line| begins_with_any(line, &["to:"]));
        let to = match (echoed, &self.case.content.enclosed) {
            (Some(line), _) => addresses_in(line).map(|(_, address)| address).take(2).collect(),
            (None, returned) => returned.as_ref().map(|mail| mail.to.clone()).unwrap_or_default(),
        };
        if to.len() == 1 { to } else { Vec::new() }
    }

    /// The server that reports, and we who sent the mail.
    fn is_a_party(&self, address: &Address) -> bool {
        let mail = self.case.mail;
        let author = self.case.content.enclosed.as_ref().and_then(|returned| returned.from.as_ref());
        mail.from.iter().chain(mail.recipients.first()).chain(author).any(|party| party == address)
            || mail.references.iter().any(|id| id.eq_ignore_ascii_case(address.as_str()))
    }
}

/// Where the returned mail begins in `text`, or else its end.
fn start_of_copy(text: &str) -> usize {
    let (mut at, mut has_address) = (0, false);
    for line in text.split_inclusive('\n') {
        // Some servers announce the copy before they list the recipients.
        let announces = || has_address && !line.contains('@') && PHRASES.copy_marks.occur_in(&fold(line));
        let is_ruled = || line.trim_start().starts_with("--") && PHRASES.copy_marks.occur_in(&fold(line));
        if at > 0 && (begins_with_any(line, &TRACE_HEADERS) || is_ruled() || announces()) {
            break;
        }
        has_address |= line.contains('@') && !fold(line).contains("postmaster@");
        at += line.len();
    }
    at
}

fn begins_with_any(line: &str, starts: &[&str]) -> bool {
    let line = line.trim_start_matches([' ', '\t', '\u{a0}', '*', '>']);
    starts.iter().any(|start| line.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start)))
}

fn tail(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(60))..]
}

/// The addresses in a line of text, each with the place where it begins.
pub fn addresses_in(line: &str) -> impl Iterator<Item = (usize, Address)> {
    line.match_indices('@').filter_map(|(at, _)| {
        // Scripts without spaces run their words into an address, so only Latin letters are taken.
        let is_letter = |c: char| c.is_ascii_alphanumeric() || ('À'..='ž').contains(&c);
        let local = &line[line[..at].trim_end_matches(|c| is_letter(c) || "._+-=%&'".contains(c)).len()..at];
        // X.400 gateways write `SMTP=ann@example.com`.
        let local = local.strip_prefix("SMTP=").unwrap_or(local).trim_start_matches(['.', '-', '\'', '=']);
        let rest = &line[at + 1..];
        let domain = &rest[..rest.len() - rest.trim_start_matches(|c| is_letter(c) || ".-_".contains(c)).len()];
        let domain = domain.split("..").next()?.trim_end_matches(['.', '-']);
        let address = Address::parse(&format!("{local}@{domain}")).filter(|_| domain.contains('.'))?;
        Some((at - local.len(), address))
    })
}
