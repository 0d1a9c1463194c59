//! What a script asks for. Nothing happens until the engine turns it into a plan.

use crate::model::{FileId, Json, Period, Timestamp, Value};

/// One request of a script, in the order in which they were made.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The value has the field's type and lies within its limits.
    Set {
        field: String,
        value: Option<Value>,
    },
    SetDeadline(Option<Timestamp>),
    Reassign {
        from: String,
        to: String,
    },
    Notify {
        who: Vec<String>,
        template: String,
        data: Json,
    },
    Digest {
        name: String,
        who: Vec<String>,
        data: Json,
    },
    /// Each job waits for the one before it.
    Jobs(Vec<JobStep>),
    /// Without `files`, all of the item's current ones.
    MoveFiles {
        files: Option<Vec<FileId>>,
        to: String,
    },
    /// Money is given as `"1250.00"` and dates as `"2027-03-04"`.
    Start {
        folder: String,
        subject: String,
        fields: Vec<(String, Json)>,
        files: Vec<FileId>,
        text: String,
        submitter: Option<String>,
    },
    Note(String),
    /// Always the only effect of its script.
    Refuse(String),
}

/// One job of a chain.
#[derive(Clone, Debug, PartialEq)]
pub struct JobStep {
    pub name: String,
    pub params: Json,
    pub after: Option<Period>,
}
