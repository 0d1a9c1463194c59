//! Asks: who is asked and when, whose answers count, and when they decide.

mod answer;
mod count;
mod handover;
mod open;
mod put;

pub(super) use self::answer::Vote;
