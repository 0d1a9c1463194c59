//! Cuts a mail's body into what the sender wrote, what of that may answer, and what they only passed on.

use crate::model::Text;

/// One text part of a mail, decoded.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    Plain { text: &'a str, flowed: bool, delsp: bool },
    Html(&'a str),
}

/// A mail's body in its two alternatives, each with its parts in order. Either may be empty.
#[derive(Clone, Debug, Default)]
pub struct Body<'a> {
    pub subject: &'a str,
    /// The mail names an earlier one in In-Reply-To or References.
    pub is_reply: bool,
    pub plain: Vec<Part<'a>>,
    pub html: Vec<Part<'a>>,
}

/// Fails only past a limit, which the error names.
pub fn extract(_body: &Body) -> Result<Text, String> {
    todo!()
}
