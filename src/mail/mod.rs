//! The mail room.

pub mod answer;
pub mod fields;
pub mod text;
