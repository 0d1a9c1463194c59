//! Renders a site's templates with sample data, so that a fault shows in `check` and not on a live item.

use std::collections::BTreeMap;
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, Serde};
use minijinja::{Environment, Error, ErrorKind, Value, context};
use serde_json::json;

use super::Limited;
use super::load::locate;
use crate::model::{FieldKind, FieldSpec, Json};
use crate::script::ScriptError;

/// The faults that no data could have avoided. Any other may be the sample's.
pub fn faults(environment: &Environment) -> Vec<ScriptError> {
    let sample = page(Value::from_object(Anything));
    let render = |(_, template): (&str, minijinja::Template)| {
        template.render_captured_to(&sample, &mut Limited::default()).err().filter(is_certain)
    };
    environment.templates().filter_map(render).map(|error| locate(&error)).collect()
}

fn is_certain(error: &Error) -> bool {
    use ErrorKind::*;
    match std::error::Error::source(error).and_then(|inner| inner.downcast_ref::<Error>()) {
        Some(inner) => is_certain(inner),
        None => {
            matches!(
                error.kind(),
                UnknownFilter | UnknownTest | UnknownMethod | TemplateNotFound | TooManyArguments | MissingArgument
            )
        }
    }
}

/// A value for each field whose type tells its shape, and is the same wherever the field is declared.
pub fn fields(specs: &[&FieldSpec]) -> serde_json::Map<String, Json> {
    let mut kinds = BTreeMap::new();
    for spec in specs {
        let kind = kinds.entry(&spec.name).or_insert(Some(spec.kind));
        *kind = kind.filter(|kind| *kind == spec.kind);
    }
    let value = |kind| match kind {
        FieldKind::Money => Some(json!("1250.00")),
        FieldKind::Integer => Some(json!(7)),
        FieldKind::Date => Some(json!("2027-03-04")),
        FieldKind::Bool => Some(json!(true)),
        FieldKind::Text | FieldKind::Choice | FieldKind::People | FieldKind::Table => None,
    };
    kinds.into_iter().filter_map(|(name, kind)| Some((name.clone(), value(kind?)?))).collect()
}

/// All that a template sees, with these `item.fields`.
pub fn page(fields: Value) -> Value {
    let person = Value::from(Serde(json!({ "address": "ann@example.com", "name": "Ann Lee", "language": "en" })));
    let list_of = |part| Value::from(Serde(json!([part])));
    let answer = json!({ "by": "Ann Lee", "on_behalf_of": "Bob Roe", "choice": "approve", "comment": "Fine",
        "at": "Mon 4 Jan", "lapsed": false });
    let item = context! {
        id => 41, folder => "desk", state => "review", open => true, subject => "Desks", text => "Two, please.",
        submitter => "sam@example.com", submitter_name => "Sam Lee", unproven => true, parent => 40,
        duplicate_of => 39, warnings => list_of(json!("This may be a duplicate of #39.")),
        invoices => list_of(json!({ "title": "The invoice", "rows": [["Number", "7"]], "lines": [["Desk", "1.00"]], "more_lines": null })),
        created => "2027-01-04T09:00:00Z", deadline => "2027-01-11T09:00:00Z",
        fields,
        currencies => Value::from_object(Anything),
        struck => Value::from_object(Anything),
        tables => list_of(json!({ "label": "Lines", "columns": [{ "label": "Amount", "is_number": true }],
            "lines": [{ "number": 1, "cells": ["1250.00 EUR"], "details": "", "struck": null }], "remarks": [] })),
        rows => list_of(json!(["Amount", "1250.00 EUR"])),
        files => list_of(json!({ "name": "a.pdf", "version": 2, "state": "draft", "size": 900, "attached": true })),
        answers => list_of(answer.clone()),
    };
    let event = context! {
        name => "approve", by => "ann@example.com", on_behalf_of => "bob@example.com", comment => "Fine",
        text => "Fine", job => "book", result => Value::from_object(Anything), answers => list_of(answer),
        changes => list_of(json!({ "name": "amount", "file": false, "old": "1.00", "new": "2.00" })),
        children => list_of(json!({ "id": 42, "folder": "desk", "state": "review", "open": true })),
    };
    context! {
        item, event, subject => "Desks", reference => "Ref: 1", recipient => person.clone(), gateway => person,
        data => Value::from_object(Anything),
        buttons => list_of(json!({ "caption": "Approve", "word": "approve", "href": "mailto:", "primary": true })),
    }
}

/// Stands for what only the site knows. It has every part, each with the text `1`, which also reads as a number.
#[derive(Debug)]
struct Anything;

impl Object for Anything {
    fn get_value(self: &Arc<Self>, _: &Value) -> Option<Value> {
        Some(Value::from("1"))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(&["part"])
    }
}
