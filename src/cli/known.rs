//! Looks up a name that was typed on the command line.

use anyhow::anyhow;
use indexmap::IndexMap;

use crate::model::join;
use crate::site::nearest;

/// The entry of this name, or an error with the nearest name or else all of them.
pub fn get<'a, T>(entries: &'a IndexMap<String, T>, name: &str, kind: &str) -> anyhow::Result<&'a T> {
    entries.get(name).ok_or_else(|| match nearest(name, entries.keys().map(String::as_str)) {
        Some(meant) => anyhow!("there is no {kind} `{name}`; did you mean `{meant}`?"),
        None if entries.is_empty() => anyhow!("there is no {kind} `{name}`, and no other"),
        None => anyhow!("there is no {kind} `{name}`; the {kind}s are {}", join(entries.keys())),
    })
}
