//! Reading mail (kind, new text, answer, fields, files, sender evidence) and composing it.
//!
//! Anything may arrive: reading never panics, and takes time in proportion to the mail's size.

pub mod answer;
pub mod compose;
pub mod evidence;
pub mod fields;
mod read;
pub mod text;

pub use read::{headline, read};
