//! Cuts a mail's body into what the sender wrote, what of that may answer, and what they only passed on.
//!
//! Plain text and HTML both become a [`Document`] with `>` before quoted lines. `history` then marks what others
//! wrote, and `asides` what the sender did not say. Each step takes time in proportion to the text.

mod asides;
mod attribution;
mod headers;
mod history;
mod html;
mod lines;
mod notes;
mod pictures;
#[cfg(test)]
pub(super) mod tests;

use std::borrow::Cow;
use std::ops::Range;

pub use html::MAX_DEPTH as MAX_HTML_DEPTH;
use lines::{Line, LineKind};
pub use pictures::{Picture, Standing, pictures};

use super::subject::Subject;
use crate::model::{Message, Text};

/// One text part of a mail, decoded.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    Plain { text: &'a str, flowed: bool, delsp: bool },
    Html(&'a str),
}

/// A mail's body in its two alternatives, each with its parts in order. Either may be empty.
#[derive(Clone, Debug, Default)]
pub struct Body<'a> {
    pub subject: &'a str,
    /// The mail names an earlier one in In-Reply-To or References.
    pub is_reply: bool,
    /// It carries one of our tokens.
    pub has_token: bool,
    pub plain: Vec<Part<'a>>,
    pub html: Vec<Part<'a>>,
}

/// A body as text, with what only HTML can say about it. Places are in `text`, in order.
#[derive(Default)]
struct Document<'a> {
    text: Cow<'a, str>,
    struck: Vec<Range<usize>>,
    signatures: Vec<Range<usize>>,
    /// Where a plain alternative would mislead: at hidden or struck text, a signature or a table.
    marked: Vec<usize>,
    /// Where the client says that unmarked history begins.
    history: Option<usize>,
    pictures: Vec<Picture>,
}

/// What the headers say about the mail.
struct Setting<'a> {
    subject: Subject<'a>,
    /// It follows an earlier mail, going by its headers or its subject.
    follows: bool,
    /// It has a subject of its own and no token, so an earlier mail in it is passed on rather than answered.
    is_retitled: bool,
}

impl<'a> Setting<'a> {
    fn of(body: &Body<'a>) -> Self {
        let subject = Subject::read(body.subject);
        let is_retitled = !subject.is_reply && !subject.bare.is_empty() && !body.has_token;
        Self { follows: body.is_reply || subject.is_reply || subject.forward.is_some(), is_retitled, subject }
    }
}

/// One alternative, cut.
struct Cut {
    text: Text,
    has_history: bool,
    /// The sender's own lines hold something that plain text cannot show.
    needs_html: bool,
}

/// Fails only on HTML that is nested deeper than [`MAX_HTML_DEPTH`].
pub fn extract(body: &Body) -> Result<Text, Message> {
    let setting = Setting::of(body);
    let plain = cut(&Document::of(&body.plain)?, &setting);

    // The plain alternative is the client's own rendering, so it stands unless the HTML knows better.
    let is_empty = plain.text.new.is_empty() && !plain.has_history;
    let lacks_history = setting.follows && !plain.has_history;
    let may_differ = |part: &Part| matches!(part, Part::Html(html) if html::may_differ_from_plain(html));
    if body.html.is_empty() || !(is_empty || lacks_history || body.html.iter().any(may_differ)) {
        return Ok(plain.text);
    }
    let html = cut(&Document::of(&body.html)?, &setting);
    let knows_better = is_empty || html.needs_html || (lacks_history && html.has_history);
    Ok(if knows_better { html.text } else { plain.text })
}

impl<'a> Document<'a> {
    fn of(parts: &[Part<'a>]) -> Result<Self, Message> {
        let mut document = Self::default();
        for part in parts {
            if !document.text.is_empty() && !document.text.ends_with('\n') {
                document.text.to_mut().push('\n');
            }
            match *part {
                Part::Html(markup) => html::render(markup, &mut document)?,
                Part::Plain { text, flowed: true, delsp } => lines::unflow(text, delsp, document.text.to_mut()),
                Part::Plain { text, .. } => document.text += text,
            }
        }
        Ok(document)
    }
}

fn cut(document: &Document, setting: &Setting) -> Cut {
    let mut lines = lines::split(&document.text);
    history::classify(&mut lines, document, setting);
    asides::classify(&mut lines, document, setting);

    let is_own = |line: &Line| matches!(line.kind, LineKind::Spoken | LineKind::Aside);
    // Hidden text leaves no line of its own, so a place at the start of a line counts to the line before.
    let line_at = |place: usize| lines[..lines.partition_point(|line| line.start < place)].last();
    let new = join(&lines, is_own, &[]);
    let all_is_spoken = document.struck.is_empty() && lines.iter().all(|line| line.kind != LineKind::Aside);
    let spoken =
        if all_is_spoken { new.clone() } else { join(&lines, |line| line.kind == LineKind::Spoken, &document.struck) };
    let aside = join(&lines, |line| line.kind == LineKind::Aside, &document.struck);
    Cut {
        text: Text { new, spoken, aside, forwarded: join(&lines, |line| line.kind == LineKind::Forwarded, &[]) },
        has_history: !lines.iter().all(is_own),
        needs_html: document.marked.iter().any(|&place| line_at(place).is_none_or(is_own)),
    }
}

/// The wanted lines without `gaps`. One blank line stands for any run of blank or unwanted ones.
fn join(lines: &[Line], wanted: impl Fn(&Line) -> bool, mut gaps: &[Range<usize>]) -> String {
    let mut text = String::with_capacity(lines.iter().filter(|line| wanted(line)).map(|line| line.raw.len() + 1).sum());
    let mut separator = "\n";
    for line in lines {
        if line.text.is_empty() || !wanted(line) {
            separator = "\n\n";
            continue;
        }
        if !text.is_empty() {
            text.push_str(separator);
        }
        separator = "\n";
        let (mut from, end) = (line.start, line.start + line.raw.len());
        while let Some(gap) = gaps.first().filter(|gap| gap.start < end) {
            text.push_str(line.raw.get(from - line.start..gap.start.max(from) - line.start).unwrap_or_default());
            from = gap.end.clamp(from, end);
            if gap.end > end {
                break;
            }
            gaps = &gaps[1..];
        }
        let kept = line.raw.get(from - line.start..).unwrap_or_default().trim_end();
        text.push_str(if line.kind == LineKind::Forwarded && line.quoted { line.text } else { kept });
    }
    let trimmed = text.trim_matches([' ', '\n', '\u{feff}']);
    if trimmed.len() == text.len() { text } else { trimmed.to_owned() }
}
