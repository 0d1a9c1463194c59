//! Finds which text belongs to which field: on labelled lines, in the rows or columns of a table, or under its label.

use std::borrow::Cow;

use crate::mail::language::{self, key_of, role, trim};
use crate::model::{FieldKind, FieldSpec, has_byte};

const LONGEST_INDENT: usize = 20;
/// A value that is longer has its line to itself.
const LONGEST_CELL: usize = 200;

/// A value as typed. It is not empty.
pub struct Given<'a> {
    /// Its place in the specs.
    pub field: usize,
    pub value: Cow<'a, str>,
}

/// A field's label as it was found.
#[derive(Clone, Copy)]
struct Label<'a> {
    field: usize,
    /// The "EUR" of "Amount (EUR)".
    unit: &'a str,
}

struct Finder<'a, 's> {
    specs: &'s [&'s FieldSpec],
    /// The key of each label, with its field.
    keys: Vec<(u64, usize)>,
    /// The most bytes that a line can have and still be only a label.
    longest: usize,
    given: Vec<Given<'a>>,
}

/// The values in `text`, and the text without their lines.
pub fn find<'a>(text: &'a str, specs: &[&FieldSpec]) -> (Vec<Given<'a>>, String) {
    let labels =
        || specs.iter().enumerate().flat_map(|(field, spec)| spec.labels.iter().map(move |label| (label, field)));
    let all = || labels().chain(specs.iter().enumerate().map(|(field, spec)| (&spec.name, field)));
    let keys = all().map(|(label, field)| (key_of(label), field)).filter(|(key, _)| *key != 0).collect();
    // Room for full-width letters, bold marks and a unit.
    let longest = all().map(|(label, _)| label.len() * 3 + 20).max().unwrap_or(0);
    let mut finder = Finder { specs, keys, longest, given: Vec::new() };

    let lines: Vec<&str> = text.lines().collect();
    let (mut rest, mut index) = (String::with_capacity(text.len()), 0);
    while let Some(line) = lines.get(index) {
        let below = &lines[index + 1..];
        let taken = finder.columns(line, below).or_else(|| finder.labelled(line, below));
        let taken = taken.or_else(|| finder.heading(line, below, &lines[..index]));
        if taken.is_none() && !(is_blank(line) && (rest.is_empty() || rest.ends_with("\n\n"))) {
            rest.push_str(line);
            rest.push('\n');
        }
        index += 1 + taken.unwrap_or(0);
    }
    rest.truncate(rest.trim_end().len());
    (finder.given, rest)
}

/// The methods that read a line return how many of the lines below it they took too.
impl<'a> Finder<'a, '_> {
    fn label(&self, text: &'a str) -> Option<Label<'a>> {
        if text.len() > self.longest || text.contains("~~") {
            return None;
        }
        let field = |text: &str| Some(key_of(text)).and_then(|key| self.keys.iter().find(|known| known.0 == key));
        let unnumbered = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        let bare = unnumbered.strip_prefix(['.', ')']).or(unnumbered.strip_prefix("o ")).unwrap_or(text);
        if let Some(&(_, field)) = field(text).or_else(|| field(bare)) {
            let unit = text.trim_end_matches([')', ']', '*', ' ']);
            let symbol = unit.rfind(|c: char| "€$£¥".contains(c)).map_or("", |at| &unit[at..]);
            return Some(Label { field, unit: symbol });
        }
        let (name, unit) = bare.rsplit_once(['(', '[', '（']).or_else(|| bare.rsplit_once(" in "))?;
        let (field, unit) = (field(name)?.1, unit.trim_end_matches([')', ']', '）', '*', ' ', ':']));
        // "Amount (net)" is another thing than "Amount".
        let is_note = ["required", "optional"].contains(&unit);
        (is_note || super::currency::is_currency(unit))
            .then_some(Label { field, unit: if is_note { "" } else { unit } })
    }

    fn give(&mut self, label: Label<'a>, value: Cow<'a, str>) {
        let kind = self.specs[label.field].kind;
        let is_empty = value.chars().all(|c| c.is_whitespace() || "-–—_.…".contains(c));
        if !is_empty {
            let has_unit = kind == FieldKind::Money && !label.unit.is_empty() && !value.contains(label.unit);
            let value = if has_unit { format!("{value} {}", label.unit).into() } else { value };
            self.given.push(Given { field: label.field, value });
        }
    }

    /// The label that `text` starts with, and what follows its separator.
    fn split(&self, text: &'a str) -> Option<(Label<'a>, &'a str)> {
        // A label may hold a separator itself.
        const MOST_TRIES: usize = 3;
        let head = &text[..text.floor_char_boundary(self.longest + LONGEST_INDENT)];
        if !has_byte(head, |byte| matches!(byte, b':' | b'=' | b'\t' | b'|' | b'?' | b'-' | 0x80..)) {
            return None;
        }
        let indent = head.len() - head.trim_start_matches(['|', ' ', '\t']).len();
        let places = head.char_indices().skip(indent).map(|(at, c)| (c, &text[indent..at], &text[at + c.len_utf8()..]));
        let separators = places.filter(|&(c, label, rest)| match c {
            ':' | '=' | '：' | '＝' | '\t' | '|' => true,
            '?' => rest.len() < 20 && language::whole(rest).is(role::TRUE | role::FALSE),
            '-' | '–' | '—' => label.ends_with(' ') && rest.starts_with(' '),
            _ => false,
        });
        let (label, rest) =
            separators.take(MOST_TRIES).find_map(|(_, label, rest)| Some((self.label(label)?, rest)))?;
        let start = rest.len() - rest.trim_start_matches(|c: char| c.is_whitespace() || ":=|".contains(c)).len();
        // In "Formula: =A1" the sign belongs to the text.
        let has_sign = self.specs[label.field].kind == FieldKind::Text && rest[..start].ends_with(" =");
        Some((label, &rest[start - usize::from(has_sign && start < rest.len())..]))
    }

    /// `Amount: 300`, also several on a line, and with the value wrapped or on the next line.
    fn labelled(&mut self, line: &'a str, below: &[&'a str]) -> Option<usize> {
        // Headings without rows give nothing.
        let is_headings =
            |rest: &'a str| !line.contains(':') && self.label(rest.rsplit('\t').next().unwrap_or(rest)).is_some();
        let (mut label, mut rest) = self.split(line).filter(|(_, rest)| !is_headings(rest))?;
        while let Some((value, next, after)) = self.next_on_line(rest) {
            self.give(label, clean(value).into());
            (label, rest) = (next, after);
        }
        let mut value = Cow::from(clean(rest));
        if value.is_empty() {
            return Some(self.value_below(label, below, false).unwrap_or(0));
        }
        let kind = self.specs[label.field].kind;
        let mut last = line.trim_end();
        let goes_on = |next: &&&'a str| {
            let wraps =
                language::wraps(last, next) && (kind == FieldKind::People || next.starts_with(char::is_lowercase));
            let is_list = kind == FieldKind::People && last.ends_with([',', ';', '<']) && !is_blank(next);
            last = next.trim_end();
            (wraps || is_list) && matches!(kind, FieldKind::Text | FieldKind::People) && self.is_value(next)
        };
        let more = below.iter().take_while(goes_on).count();
        below[..more].iter().for_each(|next| value.to_mut().extend([" ", trim(next)]));
        self.give(label, value);
        Some(more)
    }

    /// The value up to the next label on the same line, that label, and what follows it.
    fn next_on_line(&self, text: &'a str) -> Option<(&'a str, Label<'a>, &'a str)> {
        let has_colon = |(_, after): &(Label, &str)| text[..text.len() - after.len()].contains(':');
        if let Some((label, after)) = self.split(text).filter(has_colon) {
            return Some(("", label, after));
        }
        let head = &text[..text.floor_char_boundary(LONGEST_CELL)];
        head.match_indices([',', ';', '\t', '|']).find_map(|(at, _)| {
            let (label, after) = self.split(&text[at + 1..])?;
            Some((&text[..at], label, after))
        })
    }

    /// A label alone on its line, as plain text shows a table. Under another label it is a row of headings.
    fn heading(&mut self, line: &'a str, below: &[&'a str], above: &[&'a str]) -> Option<usize> {
        let label = self.label(line).filter(|_| !line.trim_end().ends_with(['.', '!', ',', '?']))?;
        if above.iter().rfind(|line| !is_blank(line)).is_some_and(|above| self.label(above).is_some()) {
            return None;
        }
        self.value_below(label, below, true)
    }

    fn value_below(&mut self, label: Label<'a>, below: &[&'a str], is_heading: bool) -> Option<usize> {
        let gap = below.iter().take(3).position(|line| !is_blank(line))?;
        let (first, kind) = (below[gap], self.specs[label.field].kind);
        // A form's line that was left empty must not take what happens to follow it.
        let fits = match kind {
            FieldKind::Integer | FieldKind::Money | FieldKind::Date => {
                first.contains(char::is_numeric) && first.split_whitespace().nth(5).is_none()
            }
            FieldKind::Bool => super::flag(first).is_ok(),
            FieldKind::Choice => super::option(clean(first), &self.specs[label.field].options).is_ok(),
            FieldKind::Text | FieldKind::People => gap == 0 || is_heading,
        };
        if !fits || !self.is_value(first) {
            return None;
        }
        let items = below[gap..].iter().take_while(|line| kind == FieldKind::People && unbulleted(line).is_some());
        let items: Vec<_> = items.filter_map(|line| unbulleted(line)).collect();
        self.give(label, if items.is_empty() { clean(first).into() } else { items.join("; ").into() });
        Some(gap + items.len().max(1))
    }

    /// Neither a label, ours or any other, nor the mail's closing words.
    fn is_value(&self, line: &'a str) -> bool {
        let is_labelled = line.split_once([':', '：']).is_some_and(|(label, rest)| {
            label.len() < 30 && !label.contains(|c: char| c.is_numeric() || c == '<') && !rest.starts_with("//")
        });
        let closes = language::starts_with(line, role::COURTESY | role::SIGN_OFF)
            && line.trim_end().ends_with([',', '!'])
            || language::whole(line).is(role::COURTESY | role::SIGN_OFF);
        !is_labelled && !closes && self.label(line).is_none() && self.split(line).is_none()
    }

    /// A row of headings over rows of values.
    fn columns(&mut self, line: &'a str, below: &[&'a str]) -> Option<usize> {
        let separator = char::from(*b"\t|;,".iter().find(|&&separator| has_byte(line, |byte| byte == separator))?);
        if line.contains(|c: char| c.is_ascii_digit() || c == ':') {
            return None;
        }
        let cells = |row| split_outside_quotes(row, move |c| c == separator);
        let labels: Vec<_> = cells(line).map(|cell| self.label(cell)).collect();
        let has_neighbours = labels.windows(2).any(|pair| pair[0].is_some() && pair[1].is_some());
        // Two cells are a label and its value, and so is each row if the next starts with a label too.
        let is_wide = separator != ',' && cells(line).filter(|cell| !is_blank(cell)).count() > 2;
        if !(has_neighbours || is_wide && labels.iter().any(Option::is_some) && self.split(below.first()?).is_none()) {
            return None;
        }
        let gap = below.iter().take(3).position(|row| !is_blank(row)).unwrap_or(0);
        // A row with a cell too many has a separator inside a value, and there is no telling which.
        let fits = |row: &&&'a str| {
            let count = cells(row).count();
            count == labels.len() || separator == '\t' && (2..labels.len()).contains(&count)
        };
        let rows = below[gap..].iter().take_while(fits).count();
        for row in &below[gap..gap + rows] {
            for (label, cell) in labels.iter().zip(cells(row)) {
                if let Some(label) = label.filter(|_| !cell.trim().trim_matches([':', '-']).is_empty()) {
                    self.give(label, clean(cell).into());
                }
            }
        }
        (rows > 0).then_some(gap + rows)
    }
}

pub fn split_outside_quotes(text: &str, separates: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut in_quotes = false;
    text.split(move |c| {
        in_quotes ^= c == '"';
        !in_quotes && separates(c)
    })
}

fn is_blank(line: &str) -> bool {
    trim(line).is_empty()
}

/// The text of a list item.
fn unbulleted(line: &str) -> Option<&str> {
    let line = trim(line);
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']);
    line.strip_prefix(['-', '*', '•', '·', '–']).or(numbered).map(trim).filter(|item| !item.is_empty())
}

/// A value without the bold marks and table edges around it.
fn clean(value: &str) -> &str {
    let value = trim(trim(value).trim_end_matches('|'));
    let value = trim(value.trim_matches('*'));
    let value = value.strip_prefix("_ ").or(value.strip_prefix("__ ")).unwrap_or(value);
    let unquoted = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
    unquoted.filter(|inner| !inner.contains('"')).unwrap_or(value)
}
