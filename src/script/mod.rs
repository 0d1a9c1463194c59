//! The Rhai sandbox. A script reads an item and an event, and gives back a value or a list of effects.

mod effect;
mod source;

use std::sync::Arc;

pub use self::effect::{Effect, JobStep};
pub use self::source::{ScriptError, Source};
use crate::model::{Calendar, Directory, Event, FieldSpec, File, Item, Json, Locale, Timestamp};

/// The embedding program's own functions.
#[derive(Clone, Default)]
pub struct Functions;
/// One per site.
pub struct Sandbox;
/// A workflow's compiled common script.
#[derive(Clone, Debug, Default)]
pub struct Common;
/// A compiled condition, action or who-expression.
#[derive(Clone, Debug)]
pub struct Script;
/// Runs scripts on one scene.
pub struct Session;

/// What scripts see.
#[derive(Clone, Debug)]
pub struct Scene {
    pub item: Arc<Item>,
    pub files: Arc<Vec<File>>,
    pub event: Arc<Event>,
    pub now: Timestamp,
    pub fields: Arc<[FieldSpec]>,
}

/// What reading a script shows, without running it.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Unknown functions and properties, effects in a condition, impossible durations, unknown tables and columns.
    pub faults: Vec<ScriptError>,
    /// The names that only the site can check.
    pub uses: Vec<Use>,
}

/// A name that is written out in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    pub kind: Used,
    pub name: String,
    pub file: String,
    pub line: usize,
    pub column: usize,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Used {
    Field,
    Template,
    Job,
    Digest,
    /// A role, an address, `submitter`, `manager` or `admins`.
    Who,
    Role,
    Table,
    Folder,
    FileState,
}

impl Sandbox {
    pub fn new(_directory: Arc<Directory>, _calendar: Calendar, _locale: Option<Locale>, _own: Functions) -> Self {
        Self
    }
    pub fn common(&self, _source: Source) -> Result<Common, ScriptError> {
        Ok(Common)
    }
    pub fn condition(&self, _source: Source) -> Result<Script, ScriptError> {
        Ok(Script)
    }
    pub fn who(&self, _source: Source) -> Result<Script, ScriptError> {
        Ok(Script)
    }
    pub fn action(&self, _source: Source) -> Result<Script, ScriptError> {
        Ok(Script)
    }
    pub fn check(&self, _script: &Script, _common: &Common) -> Findings {
        Findings::default()
    }
    pub fn check_common(&self, _common: &Common) -> Findings {
        Findings::default()
    }
    pub fn session(&self, _common: &Common, _scene: Scene) -> Session {
        Session
    }
}

impl Session {
    pub fn test(&mut self, _condition: &Script) -> Result<bool, ScriptError> {
        todo!()
    }
    pub fn names(&mut self, _who: &Script) -> Result<Vec<String>, ScriptError> {
        todo!()
    }
    pub fn run(&mut self, _action: &Script) -> Result<Vec<Effect>, ScriptError> {
        todo!()
    }
    pub fn call(&mut self, _function: &str, _args: &[Json]) -> Result<(Json, Vec<Effect>), ScriptError> {
        todo!()
    }
}

impl Script {
    pub fn reads_files(&self) -> bool {
        true
    }
    /// As it was written.
    pub fn text(&self) -> &str {
        ""
    }
}

impl Common {
    pub fn reads_files(&self) -> bool {
        true
    }
    pub fn arities(&self, _function: &str) -> Vec<usize> {
        Vec::new()
    }
}
