//! Reads `Label: value` lines as people type them. What could mean two things is a fault, never a guess.

mod columns;
mod currency;
mod date;
mod example;
mod label;
mod layout;
pub mod lines;
mod money;
mod near_miss;
mod number;
mod people;
pub mod table;
#[cfg(test)]
pub(super) mod tests;

pub use date::parse_date;
pub use example::example;
pub use near_miss::near_miss;
pub use people::parse_person;

use self::layout::Given;
use self::lines::Drafts;
use super::language::{self, role};
use crate::model::message::{Field, Lines};
use crate::model::{
    AttachedSheet, Date, Directory, FieldKind, FieldSpec, Fields, Locale, Message, Money, Table, Token, Value,
    composed, one_line, shorten,
};
pub use currency::is_currency;

/// What decides how a typed value is read.
#[derive(Clone, Copy, Debug)]
pub struct Typing<'a> {
    pub locale: Option<Locale>,
    pub today: Date,
    pub directory: &'a Directory,
}

/// A value that could not be taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub field: String,
    /// A whole sentence for the sender: the label, the value as typed, and how to write it.
    pub message: Message,
}

/// The fields of one text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed {
    pub values: Fields,
    pub faults: Vec<Fault>,
    /// The text without the lines that say nothing but a field's value.
    pub rest: String,
    /// Each table that it gives or mends, right or wrong.
    pub drafts: Drafts,
}

impl Typed {
    /// Whether the text has a value for the field, right or wrong.
    pub fn gives(&self, field: &str) -> bool {
        self.values.contains_key(field) || self.faults.iter().any(|fault| fault.field == field)
    }
}

/// A field has a value or faults, never both. An empty value is not given, and `required` is not checked.
pub fn read(text: &str, specs: &[&FieldSpec], typing: &Typing) -> Typed {
    read_with_tables(text, &[], &Drafts::new(), specs, typing)
}

/// The same, where a table may also be in one of `sheets`, or the text may mend an `earlier` one.
pub fn read_with_tables(
    text: &str,
    sheets: &[&AttachedSheet],
    earlier: &Drafts,
    specs: &[&FieldSpec],
    typing: &Typing,
) -> Typed {
    let (tables, specs): (Vec<&FieldSpec>, Vec<&FieldSpec>) =
        specs.iter().partition(|spec| spec.kind == FieldKind::Table);
    let (drafts, text) = lines::read(text, sheets, earlier, (&tables, &specs), typing);
    let found = layout::find(&text, &specs);
    let mut typed = Typed::default();
    for (spec, draft) in tables.iter().filter_map(|spec| Some((spec, drafts.get(&spec.name)?))) {
        match draft.finish(spec) {
            Ok(table) => drop(typed.values.insert(spec.name.clone(), Value::Table(table.into()))),
            Err(faults) => {
                typed.faults.extend(faults.into_iter().map(|message| Fault { field: spec.name.clone(), message }))
            }
        }
    }
    let mut kept = Vec::new();
    for (index, spec) in specs.iter().enumerate() {
        let given: Vec<_> = found.given.iter().filter(|given| given.field == index).collect();
        let Some((first, others)) = given.split_first() else { continue };
        let value = only_value(spec, first, others, typing);
        // Those who are asked see the field in place of its line, so a line that says more stays in the text.
        let says_more = |given: &&&Given| match &value {
            Ok(Value::Date(_)) => date::has_time(&given.value),
            Ok(_) => false,
            Err(_) => given.value.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() > 1,
        };
        kept.extend(given.iter().filter(says_more).map(|given| given.lines.clone()));
        match value {
            Ok(value) => drop(typed.values.insert(spec.name.clone(), value)),
            Err(message) => typed.faults.push(Fault { field: spec.name.clone(), message }),
        }
    }
    Typed { rest: found.rest(kept), drafts, ..typed }
}

fn only_value(spec: &FieldSpec, first: &Given, others: &[&Given], typing: &Typing) -> Result<Value, Message> {
    let mut value = parse(spec, &first.value, typing)?;
    let mut labels = vec![first.label];
    for again in others {
        let mut repeated = parse(spec, &again.value, typing)?;
        repeated.keep_currency_of(Some(&value));
        value.keep_currency_of(Some(&repeated));
        // "Amount: 28" under each of five days is a list. Under "Amount" and under "Total" it is one sum.
        let is_list = matches!(spec.kind, FieldKind::Money | FieldKind::Integer) && labels.contains(&again.label);
        if is_list || !is_same(&repeated, &value) {
            let (first, second) = (shown(&first.value), shown(&again.value));
            return Err(Field::GivenTwice { field: spec.label().to_owned(), first, second }.into());
        }
        labels.push(again.label);
    }
    Ok(value)
}

fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Text(one), Value::Text(other)) => one.to_lowercase() == other.to_lowercase(),
        _ => one == other,
    }
}

/// Reads one value that a person typed. The error names the field and quotes the value.
pub fn parse(spec: &FieldSpec, text: &str, typing: &Typing) -> Result<Value, Message> {
    let (untrimmed, text) = (text, &*composed(language::trim(text)));
    let value = match spec.kind {
        FieldKind::Text => Ok(Value::Text(text.to_owned())),
        FieldKind::Integer => number::integer(text, typing.locale).map(Value::Integer),
        FieldKind::Money => return amount(spec, text, typing, |fixed| money::read(text, fixed, typing.locale)),
        FieldKind::Date => parse_date(text, typing).map(Value::Date),
        FieldKind::Bool => flag(text).map(Value::Bool),
        FieldKind::Choice => option(text, &spec.options).map(Value::Text),
        FieldKind::People => people::list(text, typing.directory).map(Value::People),
        FieldKind::Table => return lines::parse(spec, untrimmed, typing),
    };
    checked(spec, value, text)
}

/// Reads one value that a program wrote. Its numbers have a decimal point, and as many decimals as it worked out. The
/// error does not say what to type, since nobody can type in place of an invoice or a script.
pub fn parse_written(spec: &FieldSpec, text: &str, typing: &Typing) -> Result<Value, Message> {
    let written = match (spec.kind, text.parse::<Money>()) {
        (FieldKind::Money, Ok(money)) => match currency_not_taken(spec, &money, typing) {
            Some(fault) => Err(fault),
            None => return amount(spec, text, typing, |fixed| money::written(money.clone(), fixed)),
        },
        (FieldKind::Integer, Ok(Money { amount, currency: None, .. })) => match number::whole(amount, text) {
            Err(Field::NotWhole { typed }) => Err(Field::Fraction { typed }),
            whole => whole.map(Value::Integer),
        },
        _ => {
            let locale = Some(Locale { decimal_comma: false, month_first: false });
            return parse(spec, text, &Typing { locale, ..*typing });
        }
    };
    checked(spec, written, text)
}

fn currency_not_taken(spec: &FieldSpec, written: &Money, typing: &Typing) -> Option<Field> {
    let Err(Field::OtherCurrency { typed, currency }) = money::written(written.clone(), spec.currency.as_deref())
    else {
        return None;
    };
    let currencies = money::currencies_taken(&currency, rates_of(spec, typing));
    let has_rate = written.currency.as_ref().is_some_and(|own| currencies.contains(own));
    (!has_rate).then_some(Field::CurrencyNotTaken { typed, currencies })
}

fn rates_of<'a>(spec: &FieldSpec, typing: &Typing<'a>) -> Option<&'a Table> {
    typing.directory.tables.get(spec.rates.as_ref()?)
}

/// `read` is given the currency that the amount has to be in. Where the field has rates, it may be in another.
fn amount(
    spec: &FieldSpec,
    text: &str,
    typing: &Typing,
    read: impl Fn(Option<&str>) -> Result<Money, Field>,
) -> Result<Value, Message> {
    let money = match (read(spec.currency.as_deref()), rates_of(spec, typing)) {
        (Err(Field::OtherCurrency { currency, .. }), Some(rates)) => match read(None) {
            Ok(given) => {
                let converted = money::convert(given, &currency, rates, text);
                Ok(converted.map_err(|fault| Field::Fault { field: spec.label().to_owned(), fault })?)
            }
            unread => unread,
        },
        (money, _) => money,
    };
    checked(spec, money.map(Value::Money), text)
}

/// Holds a value that nobody typed to the field's `min` and `max`.
pub fn check_bounds(spec: &FieldSpec, value: &Value) -> Result<Value, Message> {
    checked(spec, Ok(value.clone()), &spec.spell(value))
}

fn checked(spec: &FieldSpec, value: Result<Value, Field>, text: &str) -> Result<Value, Message> {
    let value = value.and_then(|value| within_bounds(spec, value, text));
    value.map_err(|fault| Field::Fault { field: spec.label().to_owned(), fault: fault.into() }.into())
}

fn within_bounds(spec: &FieldSpec, value: Value, text: &str) -> Result<Value, Field> {
    let Some(number) = value.number() else { return Ok(value) };
    match (spec.min, spec.max) {
        (Some(min), _) if number < min => Err(Field::TooSmall { typed: shown(text), least: min.to_string() }),
        (_, Some(max)) if number > max => Err(Field::TooLarge { typed: shown(text), most: max.to_string() }),
        _ => Ok(value),
    }
}

/// What someone typed, as a message may quote it: on one short line, and without a token.
fn shown(text: &str) -> String {
    const LONGEST: usize = 100;
    shorten(&one_line(&Token::redact(text)), LONGEST).into_owned()
}

fn flag(text: &str) -> Result<bool, Field> {
    let word = language::whole(text);
    let is_plain = word.is(role::TRUE) != word.is(role::FALSE) && !text.contains(['?', '？', '-']);
    is_plain.then_some(word.is(role::TRUE)).ok_or_else(|| Field::NeitherYesNorNo { typed: shown(text) })
}

/// The option as the workflow spells it. Letter case and punctuation matter only where two options differ in them.
fn option(text: &str, options: &[String]) -> Result<String, Field> {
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
    tests
        .into_iter()
        .find_map(only)
        .ok_or_else(|| Field::NoSuchOption { typed: shown(text), options: options.to_vec() })
}

/// The lines to copy for a field that is wrong or missing, and any advice that goes with them.
pub fn how_to_mend(spec: &FieldSpec, drafts: &Drafts) -> (Vec<Message>, Option<Message>) {
    match drafts.get(&spec.name).map(|draft| draft.examples(spec)).filter(|lines| !lines.is_empty()) {
        Some(lines) => (lines, Some(Lines::HowToMend.into())),
        None => (vec![example(spec)], None),
    }
}
