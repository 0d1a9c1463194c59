//! Asks: who is asked and when, and when their answers decide.

mod absence;
mod answer;
pub mod burst;
pub mod delivery;
mod handover;
mod leavers;
mod open;
mod put;

pub use self::absence::{add_deputy, cover_absences, note_absence};
pub use self::answer::{Chosen, add_remark, answer, remark_of};
pub use self::handover::{delegate, reassign};
pub use self::leavers::{do_without_leavers, out_of_reach};
pub use self::open::{end, expiry, groups, keep_expiry, open, renew_if_stale, reopen, retry, start_clocks};
pub use self::put::{put, put_again, remind};
