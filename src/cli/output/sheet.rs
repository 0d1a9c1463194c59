//! A page about one thing, which is printed or shown in `top`.

use std::fmt::Display;

use super::{Tone, safe};

const LABEL_WIDTH: usize = 12;

/// Lines of pieces of text, each safe for a terminal.
#[derive(Default)]
pub struct Sheet {
    lines: Vec<Vec<(Tone, String)>>,
}

impl Sheet {
    pub fn lines(&self) -> &[Vec<(Tone, String)>] {
        &self.lines
    }

    pub fn line(&mut self, pieces: &[(Tone, &str)]) {
        self.lines.push(pieces.iter().map(|(tone, text)| (*tone, safe(text).into_owned())).collect());
    }

    /// A title, after an empty line unless it is the first.
    pub fn heading(&mut self, title: &str) {
        if !self.lines.is_empty() {
            self.line(&[]);
        }
        self.line(&[(Tone::Strong, title)]);
    }

    /// A label and its value, unless that is empty.
    pub fn row(&mut self, label: &str, value: impl Display) {
        self.toned_row(label, Tone::Plain, value);
    }

    pub fn toned_row(&mut self, label: &str, tone: Tone, value: impl Display) {
        for (index, line) in value.to_string().lines().enumerate() {
            let label = if index == 0 { label } else { "" };
            self.line(&[(Tone::Faint, &format!("  {label:LABEL_WIDTH$} ")), (tone, line)]);
        }
    }

    /// Somebody's text, behind a bar so that none of its lines can pass for one of ours.
    pub fn quote(&mut self, indent: usize, text: &str) {
        let bar = format!("{:indent$}│", "");
        for line in text.trim_end().lines() {
            self.line(&[(Tone::Faint, &bar), (Tone::Plain, format!(" {line}").trim_end())]);
        }
    }
}
