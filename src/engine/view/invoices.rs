//! The e-invoices among an item's files, and the values that they give its fields.

use std::sync::Arc;

use super::{Case, View, fields, files};
use crate::engine::step::Step;
use crate::mail::fields::{Fault, parse_written};
use crate::model::message::{Invoicing, Lines};
use crate::model::*;
use crate::site::Workflow;

/// So many different ones are told apart in one item.
const MOST_INVOICES: usize = 20;

/// An invoice, with the first file that holds it.
pub struct Found {
    pub file: String,
    pub invoice: Invoice,
}

/// Each invoice once, however many of these files hold it.
fn distinct<'f>(files: impl Iterator<Item = (&'f String, &'f Option<Arc<Findings>>)>) -> Vec<Found> {
    let mut found = Vec::<Found>::new();
    for (file, findings) in files {
        for invoice in findings.iter().flat_map(|findings| &findings.invoices) {
            if !found.iter_mut().any(|known| known.invoice.merge(invoice)) && found.len() < MOST_INVOICES {
                found.push(Found { file: file.clone(), invoice: invoice.clone() });
            }
        }
    }
    found
}

pub fn in_new<'f>(files: impl IntoIterator<Item = &'f NewFile>) -> Vec<Found> {
    distinct(files.into_iter().map(|file| (&file.name, &file.findings)))
}

/// Those in the files that are the item's content.
pub fn of(view: &View, case: &Case) -> Step<Vec<Found>> {
    let files = files::of(view, &case.item)?;
    Ok(distinct(files.with_invoices().filter(|file| file.is_current()).map(|file| (&file.name, &file.findings))))
}

/// What an invoice says about one field.
#[derive(PartialEq)]
pub struct Stated<'w> {
    pub spec: &'w FieldSpec,
    pub file: String,
    /// Or why the field does not take it.
    pub value: Result<Value, Message>,
}

/// For each field with `from` whose value the invoice has. Two different invoices say nothing.
pub fn stated<'w>(view: &View, workflow: Option<&'w Workflow>, found: &[Found]) -> Vec<Stated<'w>> {
    let (Some(workflow), [found]) = (workflow, found) else { return Vec::new() };
    let state = |spec: &'w FieldSpec| {
        let value = match spec.from? {
            InvoiceKey::Lines if found.invoice.more_lines > 0 => {
                Err(Lines::TooMany { most: found.invoice.lines.len() }.into())
            }
            key => parse_written(spec, &written(found, key)?, &fields::typing(view)),
        };
        let value = value.map_err(|fault| Invoicing::DoesNotFit { file: found.file.clone(), fault }.into());
        Some(Stated { spec, file: found.file.clone(), value })
    };
    workflow.fields.iter().filter_map(state).collect()
}

/// As a program would write it, so that it meets the same checks as any other value.
fn written(Found { file, invoice }: &Found, key: InvoiceKey) -> Option<String> {
    let sum = |amount| Money { currency: invoice.currency.clone(), ..invoice.as_owed(amount).into() }.to_string();
    if key == InvoiceKey::Lines && !invoice.lines.is_empty() {
        return Some(invoice.lines.iter().map(|line| line.to_json(sum)).collect::<Json>().to_string());
    }
    invoice.sum(key).map(sum).or_else(|| invoice.text(key, file))
}

impl Stated<'_> {
    /// The value for the field, unless somebody has typed another.
    pub fn against(&self, typed: Option<&Value>) -> Result<Value, Message> {
        let value = self.value.clone()?;
        let Some(typed) = typed.filter(|typed| !agrees(typed, &value)) else { return Ok(value) };
        let spell = |value| shorten(&self.spec.spell(value), 100).into_owned();
        let (field, file) = (self.spec.label().to_owned(), self.file.clone());
        Err(Invoicing::Differs { field, typed: spell(typed), file, stated: spell(&value) }.into())
    }
}

fn agrees(typed: &Value, stated: &Value) -> bool {
    let plain = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    match (typed, stated) {
        (Value::Text(typed), Value::Text(stated)) => plain(typed) == plain(stated),
        (Value::Money(typed), Value::Money(stated)) => {
            // A sign such as `$` stands for several currencies, so only another code contradicts.
            let is_code = |name: &&String| name.len() == 3 && name.bytes().all(|byte| byte.is_ascii_uppercase());
            let codes = typed.currency.as_ref().filter(is_code).zip(stated.currency.as_ref());
            typed.amount == stated.amount && codes.is_none_or(|(typed, stated)| typed == stated)
        }
        _ => typed == stated,
    }
}

/// Puts the invoice's values into `fields`, and gives a fault for each that cannot go there.
pub fn fill(stated: &[Stated], fields: &mut Fields) -> Vec<Fault> {
    let mut faults = Vec::new();
    for stated in stated {
        let field = stated.spec.name.clone();
        match stated.against(fields.get(&field)) {
            Ok(value) => drop(fields.insert(field, value)),
            Err(message) => faults.push(Fault { field, message }),
        }
    }
    faults
}

/// Why a file was not read, for whoever wonders where its values are.
pub fn obstacle_of(name: &str, findings: Option<&Findings>) -> Option<Invoicing> {
    Some(findings?.obstacle?.about(name))
}
