//! Tries each tag of a site's templates by itself, to find a wrong type or a misspelt part in any branch.
//!
//! A whole template cannot be judged by sample data, since only the site knows what `data` holds. One tag can, if it reads
//! nothing but values whose shape we know.

use std::collections::HashSet;
use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, ErrorKind, Value};
use regex::Regex;

use super::load::{FIELDS, PAGE, fault, locate};
use super::{Limited, Templates, calls, sample};
use crate::model::{FieldSpec, Json};
use crate::script::ScriptError;

/// The values whose shape depends on the site or on the event.
const OF_THE_SITE: [&str; 6] =
    ["data", "item.fields", "item.currencies", "item.struck", "event.result", "event.changes"];

/// Whether these work depends on what a text says or on how long a list is, and `say` depends on the site's messages.
static DEPENDS_ON_CONTENT: LazyLock<Regex> = LazyLock::new(|| {
    let words = "int|float|split|splitlines|lines|select|reject|selectattr|rejectattr|groupby|batch|slice|range|say";
    Regex::new(&format!(r"\[|\b(?:{words})\b")).expect("the pattern is valid")
});

impl Templates {
    /// The tags that fail whenever they are reached. `fields` are those of all workflows.
    pub fn failing_tags(&self, fields: &[&FieldSpec]) -> Vec<ScriptError> {
        let Some(environment) = self.environment.get() else { return Vec::new() };
        let fields = sample::fields(fields);
        let trial = Trial { environment, sample: sample::page(Value::from(Serde(&fields))), fields };
        environment.templates().flat_map(|(file, template)| trial.faults_in(file, template.source())).collect()
    }
}

struct Trial<'a> {
    environment: &'a Environment<'static>,
    sample: Value,
    /// The fields that `sample` has.
    fields: serde_json::Map<String, Json>,
}

impl Trial<'_> {
    fn faults_in(&self, file: &str, source: &str) -> Vec<ScriptError> {
        let assigned = assigned_names(source);
        let (mut loops, mut faults) = (Vec::<String>::new(), Vec::new());
        for tag in calls::tags(source) {
            let (keyword, rest) = tag.keyword();
            let alone = match keyword {
                None => format!("{{{{ {rest} }}}}"),
                Some("if" | "elif") => format!("{{% if {rest} %}}{{% endif %}}"),
                Some("for") => format!("{{% for {rest} %}}{{% endfor %}}"),
                Some(keyword @ ("set" | "include")) => format!("{{% {keyword} {rest} %}}"),
                Some("endfor") => {
                    loops.pop();
                    continue;
                }
                Some(_) => continue,
            };
            // The loops around the tag give their variables a value. They take the first line, and the tag the second.
            let in_loops = format!("{}\n{alone}{}", loops.concat(), "{% endfor %}".repeat(loops.len()));
            let read = if keyword == Some("set") { rest.split_once('=').unwrap_or_default().1 } else { rest };
            if !words(read).chain(loops.iter().flat_map(|tag| words(tag))).any(|word| assigned.contains(word)) {
                faults.extend(self.complaint(file, &in_loops).map(|why| fault(file, why, source, tag.at)));
            }
            if keyword == Some("for") {
                loops.push(format!("{{% for {} %}}", rest.replace('\n', " ")));
            }
        }
        faults
    }

    /// Why `source` fails below its first line, if it reads only what we know.
    fn complaint(&self, file: &str, source: &str) -> Option<String> {
        let template = self.environment.template_from_named_str(file, source).ok()?;
        let paths = template.undeclared_variables(true);
        if DEPENDS_ON_CONTENT.is_match(source) || !paths.iter().all(|path| self.is_known(path)) {
            return None;
        }
        let error = template.render_captured_to(&self.sample, &mut Limited::default()).err()?;
        // The tags of an included part are tried where they stand.
        (error.kind() != ErrorKind::BadInclude && error.line()? > 1).then(|| locate(&error).message)
    }

    fn is_known(&self, path: &str) -> bool {
        let overlaps = |other: &&str| path.split('.').zip(other.split('.')).all(|(own, other)| own == other);
        let is_sampled_field = path.strip_prefix(FIELDS).is_some_and(|field| self.fields.contains_key(first(field)));
        PAGE.contains(&first(path)) && (is_sampled_field || !OF_THE_SITE.iter().any(overlaps))
    }
}

/// The names that the template may give a value of its own, other than in a loop.
fn assigned_names(source: &str) -> HashSet<&str> {
    let targets = calls::tags(source).filter_map(|tag| match tag.keyword() {
        (Some("set"), rest) => rest.split('=').next(),
        (Some("with" | "macro" | "call" | "import" | "from"), rest) => Some(rest),
        _ => None,
    });
    targets.flat_map(words).collect()
}

/// The names in a piece of a tag, without those of parts, which follow a dot.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).map(first).filter(|word| !word.is_empty())
}

fn first(path: &str) -> &str {
    path.split('.').next().unwrap_or_default()
}
