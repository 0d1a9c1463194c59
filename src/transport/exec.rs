//! Runs a job's program.

use std::path::Path;
use std::time::Duration;

use crate::model::{Json, Outcome};

/// One attempt. Dropping the future ends the program and its children.
pub async fn run(_words: &[String], _directory: &Path, _input: &Json, _limit: Duration) -> Outcome {
    todo!()
}
