//! The running service: what it promises about intake, sending, jobs, outages and several nodes.

/// Declares a test for each database. Its body gets a [`crate::office::Database`].
macro_rules! on_both_databases {
    ($(async fn $name:ident($database:ident) $body:block)*) => {$(
        mod $name {
            use super::*;
            use crate::office::Database;

            async fn story($database: Database) $body

            #[tokio::test]
            async fn sqlite() {
                story(Database::Sqlite).await;
            }

            #[tokio::test]
            async fn postgres() {
                story(Database::Postgres).await;
            }
        }
    )*};
}

mod intake;

use crate::office::{Draft, Setup, compose};

/// Each request makes one mail: the ask to Ann.
fn asking_ann() -> Setup {
    Setup::workflow("acknowledge = false\nstates.review = { ask = \"ann@example.com\" }")
}

/// Requests from as many people, with their numbers as subjects.
fn requests(numbers: std::ops::Range<usize>) -> impl Iterator<Item = Draft> {
    numbers.map(|number| compose(&format!("u{number}@example.com"), &number.to_string(), "Please."))
}
