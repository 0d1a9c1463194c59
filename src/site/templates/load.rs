//! Reads a site's own templates, and finds the faults that show without a live item.

use std::collections::BTreeSet;

use minijinja::{Environment, Error, ErrorKind};

use super::{LARGEST_OUTPUT, MOST_STEPS, Templates, built_in, calls, filters, language, sample};
use crate::script::{EVENT_PARTS, ScriptError, suggest};

const SUBJECT: &str = "subject:";
pub(super) const FIELDS: &str = "item.fields.";
pub(super) const PAGE: [&str; 8] = ["item", "event", "recipient", "data", "subject", "buttons", "reference", "gateway"];
const PERSON: [&str; 2] = ["address", "name"];
const RECIPIENT: [&str; 3] = ["address", "name", "language"];
pub(super) const ITEM: [&str; 22] = [
    "id",
    "folder",
    "state",
    "open",
    "subject",
    "submitter",
    "submitter_name",
    "unproven",
    "text",
    "fields",
    "currencies",
    "rows",
    "files",
    "answers",
    "created",
    "deadline",
    "parent",
    "duplicate_of",
    "warnings",
    "invoices",
    "tables",
    "struck",
];

/// A template's use of a field that has to exist.
pub struct FieldUse {
    /// The template's name, without the file's extension.
    pub template: String,
    /// The place of the use. The error's message is just the field's name.
    pub field: ScriptError,
}

impl Templates {
    /// The fields that the site's templates read without allowing for their absence.
    pub fn fields_needed(&self) -> Vec<FieldUse> {
        let mut uses = Vec::new();
        for (file, template) in self.environment.get().into_iter().flat_map(Environment::templates) {
            let paths = template.undeclared_variables(true);
            let fields = paths.iter().filter_map(|path| path.strip_prefix(FIELDS)?.split('.').next());
            for field in fields.collect::<BTreeSet<_>>() {
                uses.extend(needed_at(template.source(), field).map(|at| FieldUse {
                    template: self.name_of(file).to_owned(),
                    field: fault(file, field.to_owned(), template.source(), at),
                }));
            }
        }
        uses
    }

    /// The `note` of `note.txt` and of `note.de.txt`.
    fn name_of<'f>(&self, file: &'f str) -> &'f str {
        let stem = |name: &'f str| name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        if self.is_translation(stem(file)) { stem(stem(file)) } else { stem(file) }
    }

    /// Each place where a template gives `say` a key that is not among `known`, or not for templates.
    pub fn unknown_messages(&self, known: &[&str]) -> Vec<ScriptError> {
        let known = || known.iter().copied().filter(|key| language::is_for_templates(key));
        let mut faults = Vec::new();
        for (file, template) in self.environment.get().into_iter().flat_map(Environment::templates) {
            for (at, key) in calls::said(template.source()).filter(|(_, key)| !known().any(|known| known == *key)) {
                let message = format!("there is no message `{key}` for templates{}", suggest(key, known()));
                faults.push(fault(file, message, template.source(), at));
            }
        }
        faults
    }

    /// `files` are the names and texts of the files in `templates/`. One whose name begins with `_` is no mail, but
    /// a part for others to include.
    pub fn load(files: Vec<(String, String)>) -> (Self, Vec<ScriptError>) {
        let (mut templates, mut faults) = (Self::default(), Vec::new());
        if files.is_empty() {
            return (templates, faults);
        }
        let mut environment = filters::environment();
        for (file, text) in files {
            let Some((name, kind @ ("txt" | "html"))) = file.rsplit_once('.') else { continue };
            let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
            let mut add =
                |file: &str, source| faults.extend(add(&mut environment, file, source, name.starts_with('_')));
            if name.starts_with('_') {
                add(&file, text);
            } else if kind == "html" {
                templates.own_html.insert(name.to_owned());
                add(&file, text);
            } else if let Some((subject, body)) = split(&text) {
                templates.own_texts.insert(name.to_owned());
                add(&subject_name(name), subject);
                add(&file, body);
            } else {
                templates.own_texts.insert(name.to_owned());
                faults.push(fault(&file, "the first line must be `Subject: …`".to_owned(), "", 0));
            }
        }
        for name in templates.own_html.iter().filter(|name| !templates.has(name) && !templates.is_translation(name)) {
            faults.push(fault(
                &format!("{name}.html"),
                format!("there is no {name}.txt to give its subject and text"),
                "",
                0,
            ));
        }
        // A template with a fault would only repeat it, or be missed by those that include it.
        if faults.is_empty() {
            faults = sample::faults(&environment);
            faults.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
            faults.dedup();
        }
        (Self { environment: environment.into(), ..templates }, faults)
    }
}

/// The offset at which `source` first reads the field. `None` if the template anywhere tests whether the field exists
/// or gives it a default, since it then works without the field.
fn needed_at(source: &str, field: &str) -> Option<usize> {
    let (path, is_name) = (format!("{FIELDS}{field}"), |c: char| c.is_alphanumeric() || c == '_');
    let places = source.match_indices(&path).map(|(at, _)| (at, &source[at + path.len()..]));
    let places: Vec<_> = places.filter(|(at, after)| is_in_tag(source, *at) && !after.starts_with(is_name)).collect();
    let is_guard = |after: &str| {
        let mut words = after.split(|c| !is_name(c)).filter(|word| !["", "is", "not"].contains(word));
        words.next().is_some_and(|word| ["defined", "undefined", "default", "d"].contains(&word))
    };
    let is_looked_up = ['"', '\''].iter().any(|quote| source.contains(&format!("{quote}{field}{quote}")));
    let is_guarded = places.iter().any(|(_, after)| is_guard(after)) || is_looked_up;
    places.first().filter(|_| !is_guarded).map(|(at, _)| at + FIELDS.len())
}

fn is_in_tag(source: &str, at: usize) -> bool {
    source[..at].rfind('{') > source[..at].rfind('}')
}

/// The subject is a template of its own, so that a line break in a value cannot push text into or out of it.
pub(super) fn subject_name(name: &str) -> String {
    format!("{name}.txt/subject")
}

/// Splits a template into its subject and its body. In each, the text that came before it is replaced with a comment,
/// so that errors still name the right line and column of the file.
fn split(text: &str) -> Option<(String, String)> {
    let (first, body) = text.split_once('\n').unwrap_or((text, ""));
    let (label, subject) = first.split_at_checked(SUBJECT.len())?;
    label.eq_ignore_ascii_case(SUBJECT).then(|| (format!("{{#    #}}{subject}"), format!("{{#\n#}}{body}")))
}

/// Compiles a template and returns its faults. A part (`is_part`) is included by other templates and may use their
/// variables, so unknown variables are no fault in it.
fn add(environment: &mut Environment<'static>, file: &str, source: String, is_part: bool) -> Vec<ScriptError> {
    let added = environment.add_template_owned(file.to_owned(), source);
    let template = match added.and_then(|()| environment.get_template(file)) {
        Ok(template) => template,
        Err(error) => return vec![locate(&error)],
    };
    let unknown = |path: String| {
        let mut names = path.split('.');
        let (root, part) = (names.next()?, names.next());
        let (name, known): (_, &[&str]) = match (root, part) {
            ("item", Some(part)) => (part, &ITEM),
            ("event", Some(part)) => (part, EVENT_PARTS),
            ("recipient", Some(part)) => (part, &RECIPIENT),
            ("gateway", Some(part)) => (part, &PERSON),
            _ if is_part || root == "self" || environment.globals().any(|(global, _)| global == root) => return None,
            _ => (root, &PAGE),
        };
        let written = if name == root { root.to_owned() } else { format!("{root}.{name}") };
        let message = format!("`{written}` is undefined{}", suggest(name, known.iter().copied()));
        let source = template.source();
        let at = source.match_indices(&written).find(|(at, _)| is_in_tag(source, *at)).map_or(0, |(at, _)| at);
        (!known.contains(&name)).then(|| fault(file, message, source, at))
    };
    let mut faults: Vec<_> = template.undeclared_variables(true).into_iter().filter_map(unknown).collect();
    for calls::Unknown { kind, name, at } in calls::unknown(environment, template.source()) {
        faults.push(fault(file, format!("there is no {kind} `{name}`"), template.source(), at));
    }
    faults.sort_by_key(|fault| (fault.line, fault.column));
    faults.dedup();
    faults
}

pub(super) fn fault(file: &str, message: String, source: &str, at: usize) -> ScriptError {
    let before = source.get(..at).unwrap_or_default();
    let file = file.trim_end_matches("/subject");
    ScriptError {
        message,
        file: if file.starts_with(built_in::PREFIX) { file.to_owned() } else { format!("templates/{file}") },
        line: 1 + before.matches('\n').count(),
        column: 1 + before.rsplit('\n').next().unwrap_or_default().chars().count(),
    }
}

/// The innermost place of an error that arose in an included template.
pub(super) fn locate(error: &Error) -> ScriptError {
    if let Some(inner) = std::error::Error::source(error).and_then(|inner| inner.downcast_ref::<Error>()) {
        return locate(inner);
    }
    let (source, range) = (error.template_source().unwrap_or_default(), error.range().unwrap_or_default());
    let message = match (error.kind(), error.detail()) {
        (ErrorKind::OutOfFuel, _) => format!("the template took more than {MOST_STEPS} steps"),
        (ErrorKind::UndefinedError, None) => {
            format!("`{}` is undefined", source.get(range.clone()).unwrap_or("a value"))
        }
        (ErrorKind::UndefinedError | ErrorKind::InvalidOperation | ErrorKind::UnknownFilter, Some(detail)) => {
            detail.to_owned()
        }
        (kind, Some(detail)) => format!("{kind}: {detail}"),
        (kind, None) => kind.to_string(),
    };
    let fault = fault(error.name().unwrap_or_default(), message, source, range.start);
    ScriptError { line: error.line().unwrap_or(fault.line), ..fault }
}

pub(super) fn too_large(file: &str) -> ScriptError {
    fault(file, format!("the template writes more than {} MB", LARGEST_OUTPUT >> 20), "", 0)
}
