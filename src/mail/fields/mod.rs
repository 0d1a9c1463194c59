//! Reads `Label: value` lines as people type them. What could mean two things is a fault, never a guess.

use crate::model::{Address, Date, Directory, FieldSpec, Fields, Locale, Value};

/// What settles how a typed value is read.
#[derive(Clone, Copy, Debug)]
pub struct Typing<'a> {
    pub locale: Option<Locale>,
    pub today: Date,
    pub directory: &'a Directory,
}

/// A value that could not be taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub field: String,
    /// A whole sentence for the sender: the label, the value as typed, and how to write it.
    pub message: String,
}

/// The fields of one text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed {
    pub values: Fields,
    pub faults: Vec<Fault>,
    /// The text without the fields' lines.
    pub rest: String,
}

pub fn read(_text: &str, _specs: &[&FieldSpec], _typing: &Typing) -> Typed {
    todo!()
}

pub fn parse(_spec: &FieldSpec, _text: &str, _typing: &Typing) -> Result<Value, String> {
    todo!()
}

pub fn parse_date(_text: &str, _typing: &Typing) -> Result<Date, String> {
    todo!()
}

pub fn parse_person(_text: &str, _directory: &Directory) -> Result<Address, String> {
    todo!()
}

pub fn example(_spec: &FieldSpec) -> String {
    todo!()
}
