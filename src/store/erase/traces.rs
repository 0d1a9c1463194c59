//! Finds a person in text, and takes them out of it.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::{Address, Json};
use crate::store::{Result, StoreError};

/// What stands where a name or somebody's words were.
pub const ERASED: &str = "[erased]";

/// Under these keys JSON holds the site's words, on which the engine depends.
const STRUCTURAL: [&str; 6] = ["choice", "choices", "roles", "state", "folder", "idempotency_key"];

/// Addresses and phrases, found as whole words in any letter case.
pub struct Traces {
    finder: AhoCorasick,
    /// The finder's patterns below this number are addresses.
    addresses: usize,
    /// Stands where an address was. It is an address too, so that what held one can still be read.
    stand_in: Address,
}

impl Traces {
    pub fn new<'a>(
        addresses: &[Address],
        phrases: impl IntoIterator<Item = &'a String>,
        stand_in: &Address,
    ) -> Result<Self> {
        let in_links = |address: &Address| [address.to_string(), address.as_str().replace('@', "%40")];
        let addresses: Vec<_> = addresses.iter().flat_map(in_links).collect();
        let spellings =
            |phrase: &String| [phrase.clone(), phrase.to_lowercase(), phrase.to_uppercase(), in_html(phrase)];
        let phrases: BTreeSet<_> = phrases.into_iter().flat_map(spellings).filter(|text| !text.is_empty()).collect();
        let mut finder = AhoCorasick::builder();
        finder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        let finder = finder.build(addresses.iter().chain(&phrases)).map_err(unusable)?;
        Ok(Self { finder, addresses: addresses.len(), stand_in: stand_in.clone() })
    }

    /// Each place, with what to write there.
    fn places<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = (Range<usize>, &'a str)> {
        self.finder.find_iter(text).filter_map(move |found| {
            let is_address = found.pattern().as_usize() < self.addresses;
            let instead = if is_address { self.stand_in.as_str() } else { ERASED };
            stands_alone(text, found.range(), is_address).then(|| (found.range(), instead))
        })
    }

    pub fn are_in(&self, text: impl AsRef<[u8]>) -> bool {
        self.places(text.as_ref()).next().is_some()
    }

    /// Looks at the texts themselves, not at their escapes.
    pub fn are_in_json(&self, text: &str) -> bool {
        let may_hide = text.contains('\\');
        (may_hide || self.finder.is_match(text))
            && serde_json::from_str(text)
                .map_or_else(|_| self.are_in(text), |mut json| self.remove_from_json(&mut json))
    }

    pub fn without_in_bytes(&self, text: &[u8]) -> Vec<u8> {
        let (mut clean, mut from) = (Vec::with_capacity(text.len()), 0);
        for (place, instead) in self.places(text) {
            clean.extend_from_slice(&text[from..place.start]);
            clean.extend_from_slice(instead.as_bytes());
            from = place.end;
        }
        clean.extend_from_slice(&text[from..]);
        clean
    }

    pub fn without(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.without_in_bytes(text.as_bytes())).into_owned()
    }

    /// `value` with none of the traces in any of its texts.
    pub fn without_in<T: Serialize + DeserializeOwned>(&self, value: &T) -> Result<T> {
        let mut json = serde_json::to_value(value).map_err(unusable)?;
        self.remove_from_json(&mut json);
        serde_json::from_value(json).map_err(unusable)
    }

    /// Tells whether there was anything to remove.
    fn remove_from_json(&self, json: &mut Json) -> bool {
        let mut found = false;
        match json {
            Json::String(text) if self.are_in(&*text) => {
                let clean = self.without(text);
                // Somebody else's address stays, even if a phrase matches it.
                found = clean != ERASED || Address::parse(text).is_none_or(|address| address.as_str() != text);
                if found {
                    *text = clean;
                }
            }
            Json::Array(list) => list.iter_mut().for_each(|value| found |= self.remove_from_json(value)),
            Json::Object(map) => {
                for (mut key, mut value) in std::mem::take(map) {
                    if !STRUCTURAL.contains(&key.as_str()) {
                        found |= self.remove_from_json(&mut value);
                    }
                    if key.contains(['@', ' ']) && self.are_in(&key) {
                        (key, found) = (self.without(&key), true);
                    }
                    map.insert(key, value);
                }
            }
            _ => {}
        }
        found
    }
}

/// Whether the match is not just a part of a longer word or of another address.
fn stands_alone(text: &[u8], place: Range<usize>, is_address: bool) -> bool {
    let word = |byte: &u8| byte.is_ascii_alphanumeric();
    let joins = |byte: &u8| b"._-+@".contains(byte);
    let starts = match &text[..place.start] {
        // The end of an escape such as %20 or =3C.
        [.., b'%' | b'=', high, low] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => true,
        [.., earlier, last] if joins(last) && word(earlier) => false,
        [.., last] => !word(last) || !word(&text[place.start]),
        [] => true,
    };
    let ends = match &text[place.end..] {
        [next, later, ..] if joins(next) && word(later) && (is_address || word(&text[place.end - 1])) => false,
        [next, ..] => !word(next) || !word(&text[place.end - 1]),
        [] => true,
    };
    starts && ends
}

/// As our templates escape it.
fn in_html(text: &str) -> String {
    minijinja::HtmlEscape(text).to_string()
}

fn unusable(error: impl std::fmt::Display) -> StoreError {
    StoreError::Unusable(format!("nothing was erased: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn traces() -> Traces {
        let (ann, nobody) = ("ann@example.com".parse().unwrap(), "x@erased.invalid".parse().unwrap());
        Traces::new(&[ann], &["Ann Öst".to_owned(), "Ann".to_owned(), "R&D is late".to_owned()], &nobody).unwrap()
    }

    #[test]
    fn a_person_is_found_in_any_case_and_encoding_that_we_write() {
        let text = "ANN ÖST <Ann@Example.com>. To=3Cann@example.com mailto:ann%40example.com R&amp;D is late";
        let clean = "[erased] <x@erased.invalid>. To=3Cx@erased.invalid mailto:x@erased.invalid [erased]";
        assert_eq!(traces().without(text), clean);
    }

    #[test]
    fn other_people_and_longer_words_stay() {
        let text = "joann@example.com jo.ann@example.com ann@example.com.au ann@other.org Annual planning";
        assert_eq!(traces().without(text), text);
    }

    #[test]
    fn json_escapes_hide_nobody() {
        assert!(traces().are_in_json(r#"{"comment":"ask\nann@example.com"}"#));
        assert!(!traces().are_in_json(r#"{"comment":"ask\njoann@example.com"}"#));
    }
}
