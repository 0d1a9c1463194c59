//! Looks up a name that was typed on the command line.

use anyhow::anyhow;
use indexmap::IndexMap;

/// The entry of this name, or an error that lists the names that there are.
pub fn get<'a, T>(entries: &'a IndexMap<String, T>, name: &str, kind: &str) -> anyhow::Result<&'a T> {
    entries.get(name).ok_or_else(|| match entries.keys().map(String::as_str).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => anyhow!("there is no {kind} `{name}`, and no other"),
        names => anyhow!("there is no {kind} `{name}`; the {kind}s are {names}"),
    })
}
