//! Plain types that every other room speaks in. Nothing here touches a socket, a database or a clock.

mod act;
mod address;
mod ask;
mod checkpoint;
mod conversation;
mod digest;
mod directory;
mod event;
mod field;
mod figures;
mod file;
mod history;
mod ids;
mod input;
mod invoice;
mod item;
mod item_files;
mod language;
mod letter;
mod likeness;
mod lines;
mod long_text;
mod mail;
pub mod message;
mod money;
mod opening;
mod page;
mod plan;
mod post_key;
mod quotation;
mod revision;
mod roster;
mod runs;
mod search;
mod shared_list;
mod signing;
mod snapshot;
mod synced;
mod tap;
mod task;
mod term;
mod text;
mod time;
mod token;

pub use self::{
    act::*, address::*, ask::*, checkpoint::*, conversation::*, digest::*, directory::*, event::*, field::*,
    figures::*, file::*, history::*, ids::*, input::*, invoice::*, item::*, item_files::*, language::*, letter::*,
    likeness::*, lines::*, long_text::*, mail::*, message::Message, money::*, opening::*, page::*, plan::*,
    post_key::*, quotation::*, revision::*, roster::*, runs::*, search::*, shared_list::*, signing::*, snapshot::*,
    synced::*, tap::*, task::*, term::*, text::*, time::*, token::*,
};

/// Free-form data that passes between scripts, jobs and templates.
pub type Json = serde_json::Value;
