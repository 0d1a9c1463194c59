//! Finds the filters and tests that a template names, also in the branches that sample data does not reach.

use std::sync::LazyLock;

use minijinja::{Environment, context};
use regex::Regex;

/// A filter or test that does not exist.
pub struct Unknown<'a> {
    /// `filter` or `test`.
    pub kind: &'static str,
    pub name: &'a str,
    pub at: usize,
}

const STRING: &str = r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"#;

/// Matches comments and raw blocks only in order to skip them. The group is what stands inside a tag.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let skipped = r"\{#.*?#\}|\{%[-+]?\s*raw\s*[-+]?%\}.*?\{%[-+]?\s*endraw";
    Regex::new(&format!(r"(?s){skipped}|\{{[{{%]((?:{STRING}|.)*?)[}}%]\}}")).expect("the pattern is valid")
});

/// The first group is a filter's name, and the second a test's.
static CALL: LazyLock<Regex> = LazyLock::new(|| {
    let calls = r"(?:\||^[-+]?\s*filter\s)\s*([A-Za-z_]\w*)|[\s)\]]is\s+(?:not\s+)?([A-Za-z_]\w*)";
    Regex::new(&format!("(?s){STRING}|{calls}")).expect("the pattern is valid")
});

/// What stands between `{{` and `}}`, or between `{%` and `%}`.
pub struct Tag<'a> {
    pub text: &'a str,
    pub at: usize,
    is_statement: bool,
}

impl<'a> Tag<'a> {
    /// The first word of a statement, such as `if`, and the rest. An expression has only a rest.
    pub fn keyword(&self) -> (Option<&'a str>, &'a str) {
        let text = self.text.trim_matches(['-', '+']).trim();
        let (keyword, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        if self.is_statement { (Some(keyword), rest) } else { (None, text) }
    }
}

pub fn tags(source: &str) -> impl Iterator<Item = Tag<'_>> {
    TAG.captures_iter(source).filter_map(|tag| tag.get(1)).map(|inside| Tag {
        text: inside.as_str(),
        at: inside.start(),
        is_statement: source[..inside.start()].ends_with('%'),
    })
}

pub fn unknown<'a>(environment: &Environment, source: &'a str) -> Vec<Unknown<'a>> {
    let exists = |kind: &str, name: &str| {
        let question = environment.compile_expression(if kind == "filter" { "name is filter" } else { "name is test" });
        question.and_then(|question| question.eval(context! { name })).map_or(true, |answer| answer.is_true())
    };
    let mut unknown = Vec::new();
    for tag in tags(source) {
        for call in CALL.captures_iter(tag.text) {
            let named = call.get(1).map(|name| ("filter", name)).or(call.get(2).map(|name| ("test", name)));
            if let Some((kind, name)) = named.filter(|(kind, name)| !exists(kind, name.as_str())) {
                unknown.push(Unknown { kind, name: name.as_str(), at: tag.at + name.start() });
            }
        }
    }
    unknown
}

/// The keys that a template gives to `say` in so many words, each with its place.
pub fn said(source: &str) -> impl Iterator<Item = (usize, &str)> {
    static SAY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\bsay\(\s*["']([\w-]+)["']\s*[,)]"#).expect("the pattern is valid"));
    let tags = source.contains("say(").then(|| tags(source));
    tags.into_iter().flatten().flat_map(|tag| {
        let keys = SAY.captures_iter(tag.text).filter_map(|call| call.get(1));
        keys.map(move |key| (tag.at + key.start(), key.as_str()))
    })
}
