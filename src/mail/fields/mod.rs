//! Reads `Label: value` lines as people type them. What could mean two things is a fault, never a guess.

mod currency;
mod date;
mod layout;
mod near_miss;
mod number;
mod people;
#[cfg(test)]
pub(super) mod tests;

pub use date::parse_date;
pub use near_miss::near_miss;
pub use people::parse_person;

use super::language::{self, quoted, role};
use crate::model::{Date, Decimal, Directory, FieldKind, FieldSpec, Fields, Locale, Value};
pub(super) use currency::is_currency;

/// What settles how a typed value is read.
#[derive(Clone, Copy, Debug)]
pub struct Typing<'a> {
    pub locale: Option<Locale>,
    pub today: Date,
    pub directory: &'a Directory,
}

/// A value that could not be taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub field: String,
    /// A whole sentence for the sender: the label, the value as typed, and how to write it.
    pub message: String,
}

/// The fields of one text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed {
    pub values: Fields,
    pub faults: Vec<Fault>,
    /// The text without the fields' lines.
    pub rest: String,
}

/// A field has a value or one fault, never both. An empty value is not given, and `required` is not checked.
pub fn read(text: &str, specs: &[&FieldSpec], typing: &Typing) -> Typed {
    let (given, rest) = layout::find(text, specs);
    let mut typed = Typed { rest, ..Typed::default() };
    for (index, spec) in specs.iter().enumerate() {
        let mut given = given.iter().filter(|given| given.field == index);
        let Some(first) = given.next() else { continue };
        let value = parse(spec, &first.value, typing).and_then(|value| {
            for again in given {
                if !is_same(&parse(spec, &again.value, typing)?, &value) {
                    let (label, first, again) = (spec.label(), quoted(&first.value), quoted(&again.value));
                    return Err(format!("{label} is given twice, as {first} and as {again}. Give it once."));
                }
            }
            Ok(value)
        });
        match value {
            Ok(value) => drop(typed.values.insert(spec.name.clone(), value)),
            Err(message) => typed.faults.push(Fault { field: spec.name.clone(), message }),
        }
    }
    typed
}

fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Text(one), Value::Text(other)) => one.to_lowercase() == other.to_lowercase(),
        _ => one == other,
    }
}

/// Reads one value. The error is a sentence that names the field and quotes the value.
pub fn parse(spec: &FieldSpec, text: &str, typing: &Typing) -> Result<Value, String> {
    let text = language::trim(text);
    let value = match spec.kind {
        FieldKind::Text => Ok(Value::Text(text.to_owned())),
        FieldKind::Integer => number::integer(text, typing.locale).map(Value::Integer),
        FieldKind::Money => currency::money(text, spec.currency.as_deref(), typing.locale).map(Value::Money),
        FieldKind::Date => parse_date(text, typing).map(Value::Date),
        FieldKind::Bool => flag(text).map(Value::Bool),
        FieldKind::Choice => option(text, &spec.options).map(Value::Text),
        FieldKind::People => people::list(text, typing.directory).map(Value::People),
    };
    value.and_then(|value| within_bounds(spec, value, text)).map_err(|why| format!("{}: {why}", spec.label()))
}

fn within_bounds(spec: &FieldSpec, value: Value, text: &str) -> Result<Value, String> {
    let number = match value {
        Value::Integer(number) => Decimal::from(number),
        Value::Money(amount) => amount,
        _ => return Ok(value),
    };
    match (spec.min, spec.max) {
        (Some(min), _) if number < min => Err(format!("{} is too small. The least is {min}.", quoted(text))),
        (_, Some(max)) if number > max => Err(format!("{} is too large. The most is {max}.", quoted(text))),
        _ => Ok(value),
    }
}

fn flag(text: &str) -> Result<bool, String> {
    let word = language::whole(text);
    let is_plain = word.is(role::TRUE) != word.is(role::FALSE) && !text.contains(['?', '？', '-']);
    is_plain.then_some(word.is(role::TRUE)).ok_or_else(|| format!("{} is neither yes nor no.", quoted(text)))
}

/// The option as the workflow spells it. Letter case and punctuation matter only where two options differ in them.
fn option(text: &str, options: &[String]) -> Result<String, String> {
    let (lower, key) = (text.to_lowercase(), language::key_of(text));
    let is_plain = key != 0 && !text.contains(['?', '+', '#', '<', '>']);
    let tests: [&dyn Fn(&String) -> bool; 3] =
        [&|option| option == text, &|option| option.to_lowercase() == lower, &|option| {
            is_plain && language::key_of(option) == key && !option.contains(['+', '#', '<', '>'])
        }];
    let only = |test: &dyn Fn(&String) -> bool| {
        let mut found = options.iter().filter(|option| test(option));
        found.next().filter(|_| found.next().is_none()).cloned()
    };
    tests.into_iter().find_map(only).ok_or_else(|| format!("{} is not one of: {}.", quoted(text), options.join(", ")))
}

/// A line that gives the field a value, for people to copy.
pub fn example(spec: &FieldSpec) -> String {
    let bounded = |usual: i64| {
        let at_least = spec.min.map_or(usual.into(), |min| min.max(usual.into()));
        spec.max.map_or(at_least, |max| max.min(at_least))
    };
    let value = match spec.kind {
        FieldKind::Text => "some text".to_owned(),
        FieldKind::Integer => bounded(3).ceil().to_string(),
        FieldKind::Money => Value::Money(bounded(1250)).to_string(),
        FieldKind::Date => "2030-12-31".to_owned(),
        FieldKind::Bool => "yes".to_owned(),
        FieldKind::Choice => spec.options.first().cloned().unwrap_or_default(),
        FieldKind::People => "ann@example.com, bob@example.com".to_owned(),
    };
    format!("{}: {value}", spec.label())
}
