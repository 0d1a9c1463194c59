//! Finds out where each owner's content stands in a list, so that erasure can later take out just that.
//!
//! Templates are the site's own, so their layout is unknown. The list is therefore rendered a second time, with each
//! value between brackets that name its owner. If that gives the same letter but for the brackets, they show the places.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};

use crate::model::*;

/// In a template's data, an object with this key belongs to the owner of the line at that position.
pub const POSITION: &str = "position";
/// These hold numbers and our own words, which templates may compare and link to.
const NOT_CONTENT: [&str; 7] = [POSITION, "id", "item", "state", "unproven", "note", "buttons"];

// Unicode keeps these noncharacters for a program's internal use. A bracket is OPEN, a number and NAMED, or else CLOSE.
const OPEN: char = '\u{fdd0}';
const NAMED: char = '\u{fdd1}';
const CLOSE: char = '\u{fdd2}';

/// Whose each line of a list is, and what has been found of their places.
pub struct Owners {
    places: IndexMap<Quoted, Places>,
    /// For each line, its owner's index in `places`.
    of_line: Vec<usize>,
    /// The template changed some value in a way that the brackets cannot follow.
    are_places_unknown: bool,
}

impl Owners {
    pub fn of(lines: impl IntoIterator<Item = Quoted>) -> Self {
        let mut owners = IndexSet::new();
        let of_line = lines.into_iter().map(|owner| owners.insert_full(owner).0).collect();
        let places = owners.into_iter().map(|owner| (owner, Places::default())).collect();
        Self { places, of_line, are_places_unknown: false }
    }

    pub fn lines(&self) -> usize {
        self.of_line.len()
    }

    pub fn of_line(&mut self, position: usize) -> &mut Places {
        &mut self.places[self.of_line[position]]
    }

    /// `render` makes the letter from data, and has made `rendered` from `data`.
    pub fn locate(&mut self, mut data: Json, rendered: &Rendered, render: impl FnOnce(&Json) -> Option<Rendered>) {
        // A letter with one owner is erased as a whole.
        if self.places.len() < 2 {
            return;
        }
        self.bracket_lines(&mut data);
        let bracketed = render(&data).filter(|bracketed| bracketed.subject == rendered.subject);
        let found = bracketed.and_then(|bracketed| {
            bracketed_ranges(&bracketed.text, &rendered.text).zip(bracketed_ranges(&bracketed.html, &rendered.html))
        });
        let Some((text, html)) =
            found.filter(|(text, html)| text.iter().chain(html).all(|(owner, _)| *owner < self.places.len()))
        else {
            self.are_places_unknown = true;
            return;
        };
        text.into_iter().for_each(|(owner, range)| self.places[owner].text.push(range));
        html.into_iter().for_each(|(owner, range)| self.places[owner].html.push(range));
    }

    pub fn into_quoted(self) -> impl Iterator<Item = (Quoted, Option<Places>)> {
        self.places.into_iter().map(move |(owner, places)| (owner, (!self.are_places_unknown).then_some(places)))
    }

    fn bracket_lines(&self, data: &mut Json) {
        match (data[POSITION].as_u64(), data) {
            (Some(position), line) => bracket_line(line, self.of_line[position as usize]),
            (None, Json::Array(values)) => values.iter_mut().for_each(|value| self.bracket_lines(value)),
            (None, Json::Object(values)) => values.values_mut().for_each(|value| self.bracket_lines(value)),
            _ => {}
        }
    }
}

/// A line may be a group, with lines of its own.
fn bracket_line(line: &mut Json, owner: usize) {
    for (key, value) in line.as_object_mut().into_iter().flatten() {
        match (key.as_str(), value) {
            ("lines", Json::Array(lines)) => lines.iter_mut().for_each(|line| bracket_line(line, owner)),
            (key, _) if NOT_CONTENT.contains(&key) => {}
            (_, value) => bracket(value, owner),
        }
    }
}

/// Each line of a text gets brackets of its own, inside its white space, so that quoting and indenting work as before.
fn bracket(value: &mut Json, owner: usize) {
    let bracketed = |line: &str| match line.trim() {
        "" => line.to_owned(),
        words => line.replacen(words, &format!("{OPEN}{owner}{NAMED}{words}{CLOSE}"), 1),
    };
    match value {
        Json::String(text) => *text = text.split_inclusive(['\r', '\n']).map(bracketed).collect(),
        Json::Number(number) => *value = bracketed(&number.to_string()).into(),
        Json::Array(values) => values.iter_mut().for_each(|value| bracket(value, owner)),
        Json::Object(values) => values.values_mut().for_each(|value| bracket(value, owner)),
        Json::Null | Json::Bool(_) => {}
    }
}

/// Each bracketed range of `plain` with its owner. Nothing unless `bracketed` is `plain` with whole pairs of brackets.
fn bracketed_ranges(bracketed: &str, plain: &str) -> Option<Vec<(usize, Range<usize>)>> {
    let mut pieces = bracketed.split(OPEN);
    let mut unmarked = pieces.next()?.to_owned();
    let mut ranges = Vec::new();
    for piece in pieces {
        let (owner, rest) = piece.split_once(NAMED)?;
        let (inside, after) = rest.split_once(CLOSE)?;
        ranges.push((owner.parse().ok()?, unmarked.len()..unmarked.len() + inside.len()));
        unmarked.push_str(inside);
        unmarked.push_str(after);
    }
    (unmarked == plain).then_some(ranges)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn places(shown: fn(&str) -> String) -> Vec<Option<Vec<Range<usize>>>> {
        let render = |data: &Json| {
            let lines = data["lines"].as_array().unwrap().iter().map(|line| shown(line["text"].as_str().unwrap()));
            let text = lines.collect::<Vec<_>>().join(", ");
            Some(Rendered { subject: String::new(), text, html: String::new(), language: Language::english() })
        };
        let data = json!({ "lines": [{ POSITION: 0, "text": "same" }, { POSITION: 1, "text": " same\nmore" }] });
        let mut owners = Owners::of([ItemId(1), ItemId(2)].map(Quoted::Item));
        owners.locate(data.clone(), &render(&data).unwrap(), render);
        owners.into_quoted().map(|(_, places)| places.map(|places| places.text)).collect()
    }

    #[test]
    fn equal_words_of_two_owners_are_told_apart() {
        assert_eq!(places(str::to_uppercase), [Some(Vec::from_iter(Some(0..4))), Some(vec![7..11, 12..16])]);
    }

    #[test]
    fn a_template_that_cuts_values_short_leaves_the_places_unknown() {
        assert_eq!(places(|text| text.chars().take(3).collect()), [None, None]);
    }
}
