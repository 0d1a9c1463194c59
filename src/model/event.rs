//! What happens to an item, as rules and scripts see it.

use serde::{Deserialize, Serialize};

use super::{Address, Child, Json, Remark};

/// The names of the built-in events. A state's choices are events too.
pub mod events {
    pub const CREATE: &str = "create";
    pub const ENTER: &str = "enter";
    pub const EXIT: &str = "exit";
    pub const RECEIVE: &str = "receive";
    pub const CHANGE: &str = "change";
    pub const DELETE: &str = "delete";
    pub const CANCEL: &str = "cancel";
    pub const EXPIRE: &str = "expire";
    pub const BOUNCE: &str = "bounce";
    pub const AWAY: &str = "away";
    pub const DONE: &str = "done";
    pub const FAILED: &str = "failed";
    pub const CHILDREN_DONE: &str = "children_done";

    pub const BUILT_IN: [&str; 13] =
        [CREATE, ENTER, EXIT, RECEIVE, CHANGE, DELETE, CANCEL, EXPIRE, BOUNCE, AWAY, DONE, FAILED, CHILDREN_DONE];
}

/// One event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Event {
    pub name: String,
    /// Nobody, for clocks, jobs and an admin on the command line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Address>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_behalf_of: Option<Address>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// The new text of the mail that caused it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// For a choice: the answers to the ask that it ends.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Remark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// For `done` and `failed`: the job's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
    /// The job's result, or its error.
    #[serde(skip_serializing_if = "Json::is_null")]
    pub result: Json,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Child>,
}

impl Event {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn by(name: &str, by: Option<Address>) -> Self {
        Self { by, ..Self::named(name) }
    }
}

/// A field or a file that changed. For a file, `old` and `new` are version numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub file: bool,
    pub old: Json,
    pub new: Json,
}
