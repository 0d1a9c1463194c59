//! Turns a [`Page`] into a subject, a text and an HTML part. Whatever the template, the subject is one line, the
//! buttons are there, and both parts end with the line that carries the token.

mod built_in;
mod calls;
mod context;
mod expressions;
mod filters;
mod grid;
mod language;
mod load;
mod markup;
mod sample;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, OnceLock};

use minijinja::{Environment, ErrorKind, Value};
use serde::Serialize;

use crate::model::{Address, Change, Child, Event, Json, Language, Page, Remark, Rendered, one_line, shorten};
use crate::script::{ScriptError, suggest};
use crate::wording::Wording;

const LARGEST_OUTPUT: usize = 8 << 20;
const MOST_STEPS: u64 = 10_000_000;
const LONGEST_SUBJECT: usize = 500;

/// The built-in templates and the site's own.
#[derive(Clone, Default)]
pub struct Templates {
    /// Built on first use, so that a site without templates of its own does not pay for it until it writes a mail.
    environment: OnceLock<Environment<'static>>,
    own_texts: BTreeSet<String>,
    own_html: BTreeSet<String>,
}

/// The names of the site's own files that make one mail, and the language that the text is for.
#[derive(Default)]
struct Choice {
    text: Option<String>,
    html: Option<String>,
    language: Option<Language>,
}

impl Templates {
    pub fn has(&self, name: &str) -> bool {
        self.own_texts.contains(name) || built_in::find(name).is_some()
    }

    /// Every name that `has` knows.
    pub fn names(&self) -> Vec<&str> {
        built_in::names().chain(self.own_names()).collect()
    }

    /// The names of the site's own templates that neither replace a built-in one nor translate another.
    pub fn own_names(&self) -> Vec<&str> {
        let names = self.own_texts.iter().map(String::as_str);
        names.filter(|name| built_in::find(name).is_none() && !self.is_translation(name)).collect()
    }

    /// Whether the site has a file for the built-in mail of this name, in any language.
    pub fn replaces(&self, name: &str) -> bool {
        let is_for_it = |own: &String| own.split('.').next() == Some(name);
        built_in::find(name).is_some() && self.own_texts.iter().chain(&self.own_html).any(is_for_it)
    }

    /// Whether it is the `note.de` of a template `note`.
    fn is_translation(&self, name: &str) -> bool {
        let is_tag = |tag: &str| Language::parse(tag).is_some_and(|language| language.as_str() == tag);
        name.rsplit_once('.').is_some_and(|(name, tag)| self.has(name) && is_tag(tag))
    }

    /// Renders the template of this name, or its translation for the recipient. An error names the file and the line.
    pub fn render(&self, name: &str, page: &Page, wording: &Arc<Wording>) -> Result<Rendered, String> {
        if !self.has(name) {
            return Err(format!("there is no template `{name}`{}", suggest(name, self.names())));
        }
        self.render_parts(name, page, wording).map_err(|error| error.to_string())
    }

    /// The site's own files for this reader. The HTML is never in a language further from theirs than the text is.
    fn choose(&self, name: &str, languages: [&Language; 2]) -> Choice {
        let mut choice = Choice::default();
        if self.own_texts.is_empty() && self.own_html.is_empty() {
            return choice;
        }
        for tag in languages.into_iter().flat_map(Language::tags).map(Some).chain([None]) {
            let file = tag.map_or_else(|| name.to_owned(), |tag| format!("{name}.{tag}"));
            choice.html = choice.html.or_else(|| self.own_html.get(&file).cloned());
            if self.own_texts.contains(&file) {
                return Choice { text: Some(file), language: tag.and_then(Language::parse), ..choice };
            }
        }
        choice
    }

    fn render_parts(&self, name: &str, page: &Page, wording: &Arc<Wording>) -> Result<Rendered, ScriptError> {
        let own = self.choose(name, [page.language, wording.language()]);
        let language = own.language.unwrap_or_else(|| wording.language().clone());
        let built_in = built_in::find(name).filter(|_| own.text.is_none());
        // No built-in template reads the event.
        let context = context::of(page, page.event.filter(|_| built_in.is_none() || own.html.is_some()), wording);
        let (subject, mut text) = match built_in {
            Some(template) => (one_line(page.subject), self.render_built_in(template.text, &context)?),
            None => {
                let name = own.text.as_deref().unwrap_or(name);
                let subject = self.render_own(&load::subject_name(name), &context)?;
                let subject = if subject.trim().is_empty() { page.subject } else { &subject };
                let text = self.render_own(&format!("{name}.txt"), &context)?;
                (shorten(&one_line(subject), LONGEST_SUBJECT).into_owned(), text.trim().to_owned())
            }
        };
        let html = match (own.html, built_in) {
            (Some(name), _) => markup::complete(self.render_own(&format!("{name}.html"), &context)?, page, &language),
            (None, Some(template)) => {
                markup::document(&self.render_built_in(template.html, &context)?, page, &language)
            }
            (None, None) => markup::document(&markup::from_text(&text, page.buttons), page, &language),
        };
        text.truncate(text.trim_end().len());
        if built_in.is_none() && !page.buttons.is_empty() {
            text.extend(["\n\n", &markup::in_words(page.buttons, wording)]);
        }
        if !text.ends_with(page.reference) {
            text.extend(["\n\n", page.reference]);
        }
        text.push('\n');
        Ok(Rendered { subject, text, html, language })
    }

    fn environment(&self) -> &Environment<'static> {
        self.environment.get_or_init(filters::environment)
    }

    /// Renders a built-in template. Its output is in proportion to its data, so it needs no limit on size.
    fn render_built_in(&self, file: &str, context: &Value) -> Result<String, ScriptError> {
        self.environment()
            .get_template(file)
            .and_then(|template| template.render(context))
            .map_err(|e| load::locate(&e))
    }

    fn render_own(&self, file: &str, context: &Value) -> Result<String, ScriptError> {
        let mut output = Limited::default();
        let template = self.environment().get_template(file);
        match template.and_then(|template| template.render_captured_to(context, &mut output).map(drop)) {
            Ok(()) => Ok(String::from_utf8_lossy(&output.0).into_owned()),
            Err(error) if error.kind() == ErrorKind::WriteFailure => Err(load::too_large(file)),
            Err(error) => Err(load::locate(&error)),
        }
    }
}

#[derive(Default)]
struct Limited(Vec<u8>);

impl io::Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LARGEST_OUTPUT {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An event as templates see it, with all its parts. We cannot pass the event itself: its stored form leaves out empty
/// parts, and a template that read one of those would fail.
#[derive(Serialize)]
struct EventPage<'a> {
    name: &'a str,
    by: Option<&'a Address>,
    on_behalf_of: Option<&'a Address>,
    comment: &'a str,
    text: &'a str,
    answers: Vec<AnswerPage<'a>>,
    changes: Vec<ChangePage<'a>>,
    job: Option<&'a str>,
    result: &'a Json,
    children: &'a [Child],
}

#[derive(Serialize)]
struct AnswerPage<'a> {
    by: &'a Address,
    on_behalf_of: Option<&'a Address>,
    choice: Option<&'a str>,
    comment: &'a str,
}

#[derive(Serialize)]
struct ChangePage<'a> {
    name: &'a str,
    file: bool,
    old: &'a Json,
    new: &'a Json,
}

impl<'a> From<&'a Event> for EventPage<'a> {
    fn from(event: &'a Event) -> Self {
        let answer = |Remark { by, on_behalf_of, choice, comment, .. }: &'a Remark| AnswerPage {
            by,
            on_behalf_of: on_behalf_of.as_ref(),
            choice: choice.as_deref(),
            comment,
        };
        let change = |Change { name, file, old, new }: &'a Change| ChangePage { name, file: *file, old, new };
        Self {
            name: &event.name,
            by: event.by.as_ref(),
            on_behalf_of: event.on_behalf_of.as_ref(),
            comment: &event.comment,
            text: &event.text,
            answers: event.answers.iter().map(answer).collect(),
            changes: event.changes.iter().map(change).collect(),
            job: event.job.as_deref(),
            result: &event.result,
            children: &event.children,
        }
    }
}
