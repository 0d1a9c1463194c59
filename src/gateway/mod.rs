//! The running service: it decides and commits each input, and then works off the tasks that follow.
//!
//! | Place | Its job |
//! |---|---|
//! | `handle`, `service` | the public [`Gateway`], and one run of it, which creates the workers |
//! | `apply`, `writer`, `transaction`, `budget` | inputs are gathered, decided and committed; one bad input is singled out |
//! | `handover` | the writer passes new letters straight to the outbox |
//! | `long_texts` | the engine fetches an item's long text only while it uses it |
//! | `reading`, `release` | a mail is parsed outside the transaction; a held one is fetched again |
//! | `items`, `feed` | what other programs read: items, their ends, and all history as it is committed |
//! | `dispatcher` | hands whatever is due to its lane |
//! | `clock_watch` | keeps work going when the system clock is set back |
//! | `intake/`, `outbox/`, `jobs`, `due` | the lanes: mailboxes, letters, outside jobs, the engine's tasks and clocks |
//! | `job_attempt`, `job_files` | one attempt at an outside job, and the files that go to its handler and come back |
//! | `recorder` | commits the results of sends and jobs |
//! | `run/` | what the workers of one run share: the lease, claims, results and failures |
//! | `people/` | syncs the directory, and keeps this node's copy of its people current |
//! | `records/` | scheduled reports, the weekly checkpoint, `delete_after`, and clearing away old work |
//! | `upkeep/` | reloading the site, health, metrics, and mail about an outage |
//!
//! A worker is given only the parts that it uses, and never the `Gateway`. A test checks that no files here import each
//! other in a circle.

mod apply;
mod budget;
mod clock;
mod clock_watch;
mod counts;
mod current_site;
mod decision_log;
mod dispatcher;
mod due;
mod error;
mod feed;
mod handle;
mod handover;
mod intake;
mod items;
mod job_attempt;
mod job_files;
mod jobs;
mod long_texts;
mod outbox;
mod people;
mod reading;
mod recorder;
mod records;
mod release;
mod run;
mod service;
mod threads;
mod tokens;
mod transaction;
mod upkeep;
mod wakeup;
mod writer;

pub use self::decision_log::DECISIONS;
pub use self::feed::{Feed, Position};
pub use self::items::{Ending, ItemFilter};
pub use self::people::{PeopleChanges, SyncOptions, last_sync_failure};
pub use self::records::signing::{Signer, SigningError};
pub use self::upkeep::folders::missing_folders;
pub use self::upkeep::health::{has_stalled, stuck_work, weakest_source};
pub use self::{clock::Clock, error::Error, handle::Gateway, run::mode::Mode};
