//! Mail templates.

use crate::model::{Page, Rendered};
use crate::script::ScriptError;

/// The built-in templates and the site's own.
#[derive(Default)]
pub struct Templates;

impl Templates {
    /// `files` are the names and texts of the files in `templates/`.
    pub fn load(_files: Vec<(String, String)>) -> (Self, Vec<ScriptError>) {
        (Self, Vec::new())
    }
    pub fn has(&self, _name: &str) -> bool {
        true
    }
    /// Every name that `has` knows.
    pub fn names(&self) -> Vec<&str> {
        Vec::new()
    }
    /// The names of the site's own templates that replace no built-in one.
    pub fn own_names(&self) -> Vec<&str> {
        Vec::new()
    }
    pub fn render(&self, _name: &str, _page: &Page) -> Result<Rendered, String> {
        todo!()
    }
}
