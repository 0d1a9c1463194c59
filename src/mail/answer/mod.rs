//! Reads what a mail says, and never guesses.

use std::ops::RangeInclusive;

use crate::model::Mail;

/// What the first words of a mail mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Said {
    /// One of the choices, as it was given to [`read`].
    Choice {
        choice: String,
        comment: String,
    },
    Confirm,
    Question(String),
    /// A name or an address, as typed.
    Delegate(String),
    /// All as typed.
    Away {
        from: Option<String>,
        until: String,
        delegate: String,
    },
    Cancel {
        comment: String,
    },
    Status,
    Help,
    /// One of the commands, as it was given to [`read`], and the rest of its line.
    Command {
        name: String,
        rest: String,
    },
    /// It may be meant as an answer. The sentence tells the sender why it does not count.
    Unclear(String),
    Nothing,
}

/// One line of a reply to a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListLine {
    pub word: String,
    pub numbers: Numbers,
    pub comment: String,
}

/// The entries that a line names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Numbers {
    All,
    These(Vec<RangeInclusive<i64>>),
    /// The bare word.
    None,
}

pub fn read(_spoken: &str, _choices: &[String], _commands: &[String]) -> Said {
    todo!()
}

pub fn read_list(_spoken: &str, _words: &[String]) -> Result<Vec<ListLine>, String> {
    todo!()
}

pub fn removals(_spoken: &str) -> Vec<String> {
    todo!()
}

pub fn is_absence_note(_mail: &Mail) -> bool {
    todo!()
}

pub fn bare_subject(_subject: &str) -> &str {
    todo!()
}
