//! An item's typed fields.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
pub use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::{Address, Date, InvoiceKey, Json, LineTable, Money, Sum};

/// Values by field name.
pub type Fields = IndexMap<String, Value>;

/// The value of one field. A choice is text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Text(String),
    Integer(i64),
    Money(Money),
    Date(Date),
    Bool(bool),
    People(Vec<Address>),
    Table(Arc<LineTable>),
}

impl Value {
    /// As programs see it: money as `"1250.00"`, dates as `"2027-03-04"`, and a table as the lines that stand.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Integer(number) => (*number).into(),
            Self::Bool(flag) => (*flag).into(),
            Self::People(people) => people.iter().map(Address::as_str).collect(),
            Self::Money(money) => money.number().to_string().into(),
            Self::Table(table) => table.to_json(table.standing(), Self::to_json),
            Self::Text(_) | Self::Date(_) => self.to_string().into(),
        }
    }

    /// As the history keeps it. Nothing stands beside it there to name a currency, so money is `"480.00 USD"`.
    pub fn to_json_with_currency(&self) -> Json {
        match self {
            Self::Table(table) => table.to_json(table.standing(), Self::to_json_with_currency),
            _ if self.currency().is_some() => self.to_string().into(),
            _ => self.to_json(),
        }
    }

    /// The currency that its sender gave, where the field fixes none.
    pub fn currency(&self) -> Option<&str> {
        match self {
            Self::Money(money) => money.currency.as_deref(),
            Self::Table(table) => table.currency(),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<Decimal> {
        match self {
            Self::Integer(number) => Some((*number).into()),
            Self::Money(money) => Some(money.amount),
            _ => None,
        }
    }

    /// What someone wrote in words: a text, or those in a table.
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Text(text) => vec![text],
            Self::Table(table) => Arc::make_mut(table).texts_mut().collect(),
            _ => Vec::new(),
        }
    }

    pub fn table(&self) -> Option<&Arc<LineTable>> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    /// A new amount that names no currency is in that of the amount which it replaces.
    pub fn keep_currency_of(&mut self, earlier: Option<&Self>) {
        if let Self::Money(Money { currency: currency @ None, .. }) = self {
            *currency = earlier.and_then(Self::currency).map(str::to_owned);
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Integer(number) => write!(f, "{number}"),
            Self::Money(money) => write!(f, "{money}"),
            Self::Date(date) => write!(f, "{date}"),
            Self::Table(table) => write!(f, "{table}"),
            Self::Bool(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::People(people) => f.write_str(&people.iter().map(Address::as_str).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// Every field as programs see it.
pub fn fields_to_json(fields: &Fields) -> Json {
    Json::Object(fields.iter().map(|(name, value)| (name.clone(), value.to_json())).collect())
}

/// The currency of each field that has one of its own, by the field's name.
pub fn currencies_to_json(fields: &Fields) -> Json {
    let currency = |(name, value): (&String, &Value)| Some((name.clone(), value.currency()?.into()));
    Json::Object(fields.iter().filter_map(currency).collect())
}

/// The type of a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FieldKind {
    #[default]
    Text,
    Integer,
    Money,
    Date,
    Bool,
    Choice,
    People,
    Table,
}

/// How a field is written in mail, and which values it takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldSpec {
    pub name: String,
    pub kind: FieldKind,
    pub required: bool,
    /// Never empty. The first is the one that we show; the field's name is always understood too.
    pub labels: Vec<String>,
    /// An ISO 4217 code.
    pub currency: Option<String>,
    pub min: Option<Decimal>,
    pub max: Option<Decimal>,
    pub options: Vec<String>,
    /// A value to show people who are asked for the field.
    pub example: Option<String>,
    /// Only insiders who work on the item are shown it.
    pub internal: bool,
    /// An attached e-invoice fills it.
    pub from: Option<InvoiceKey>,
    /// For money: the look-up table by which an amount in another currency is converted.
    pub rates: Option<String>,
    /// For a table.
    pub columns: Vec<FieldSpec>,
    /// Nobody sets a field that has one.
    pub sum: Option<Sum>,
}

impl FieldSpec {
    /// Whether the value is of this field's type.
    pub fn takes(&self, value: &Value) -> bool {
        match value {
            Value::Text(text) => self.kind == FieldKind::Text || self.options.contains(text),
            Value::Integer(_) => self.kind == FieldKind::Integer,
            Value::Money(_) => self.kind == FieldKind::Money,
            Value::Date(_) => self.kind == FieldKind::Date,
            Value::Bool(_) => self.kind == FieldKind::Bool,
            Value::People(_) => self.kind == FieldKind::People,
            Value::Table(table) => self.columns.iter().map(|column| &column.name).eq(&table.columns),
        }
    }

    pub fn label(&self) -> &str {
        self.labels.first().unwrap_or(&self.name)
    }

    /// A value of this field, with the field's currency if it is money that has none of its own.
    pub fn with_currency(&self, value: &Value) -> Value {
        let mut value = value.clone();
        if let Value::Money(Money { currency: currency @ None, .. }) = &mut value {
            currency.clone_from(&self.currency);
        }
        value
    }

    /// A value of this field as text. Money has its currency, whether that is the field's or its own.
    pub fn spell(&self, value: &Value) -> String {
        match self.with_currency(value) {
            Value::Money(ref money @ Money { converted: Some(ref from), .. }) => format!("{money} ({from})"),
            value => value.to_string(),
        }
    }
}

/// How ambiguous numbers and dates are read, by a site's `locale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locale {
    /// `1.250` is one thousand two hundred and fifty.
    pub decimal_comma: bool,
    /// `03/04/2027` is in March.
    pub month_first: bool,
}
