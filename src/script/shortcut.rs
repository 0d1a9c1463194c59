//! Most conditions only compare fields with constants, and a workflow may try hundreds for one event. These are
//! answered here without Rhai. Anything unusual, every error included, is left to Rhai, so the result is the same.

use rhai::{Expr, FnCallExpr, ImmutableString, Stmt};

use super::Scene;
use super::check::Chain;
use super::compare::{Comparison, Plain};
use super::compile::Library;
use crate::model::{Address, Calendar, Decimal};

/// Well below Rhai's own limit, so that endless recursion ends in its error.
const CALL_DEPTH: usize = 4;

pub enum Shortcut {
    Literal(Literal),
    Constant(ImmutableString),
    Field(ImmutableString),
    Part(for<'a> fn(&'a Scene) -> Plain<'a>),
    Compare(Comparison, Box<[Self; 2]>),
    /// `value in [a, b]`
    OneOf(Box<Self>, Vec<Self>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    /// `a ?? b`
    FirstSet(Vec<Self>),
    /// `name(item)`
    Call(ImmutableString),
}

pub enum Literal {
    Text(ImmutableString),
    Other(Plain<'static>),
}

impl Literal {
    pub fn of(expression: &Expr) -> Option<Self> {
        Some(match expression {
            Expr::StringConstant(text, _) => Self::Text(text.clone()),
            Expr::IntegerConstant(number, _) => Self::Other(Plain::Number(Decimal::from(*number))),
            Expr::DynamicConstant(value, _) => Self::Other(Plain::Number(value.as_decimal().ok()?)),
            Expr::BoolConstant(flag, _) => Self::Other(Plain::Bool(*flag)),
            Expr::Unit(_) => Self::Other(Plain::Nothing),
            _ => return None,
        })
    }

    fn plain(&self) -> Plain<'_> {
        match self {
            Self::Text(text) => Plain::Text(text),
            Self::Other(plain) => *plain,
        }
    }
}

/// Everything that a shortcut can read.
pub struct View<'a> {
    pub scene: &'a Scene,
    pub calendar: &'a Calendar,
    pub library: Option<&'a Library>,
}

impl Shortcut {
    /// Nothing, unless the statements are one simple expression.
    pub fn of(statements: &[Stmt]) -> Option<Self> {
        match statements {
            [Stmt::Expr(expression)] => Self::of_expression(expression),
            [Stmt::FnCall(call, _)] => Self::of_call(call),
            _ => None,
        }
    }

    fn of_expression(expression: &Expr) -> Option<Self> {
        Some(match expression {
            Expr::FnCall(call, _) => return Self::of_call(call),
            Expr::And(parts, _) => Self::All(Self::of_each(parts)?),
            Expr::Or(parts, _) => Self::Any(Self::of_each(parts)?),
            Expr::Coalesce(parts, _) => Self::FirstSet(Self::of_each(parts)?),
            Expr::Variable(..) | Expr::Dot(..) => return Self::of_path(&path(expression)?),
            _ => Self::Literal(Literal::of(expression)?),
        })
    }

    fn of_each(expressions: &[Expr]) -> Option<Vec<Self>> {
        expressions.iter().map(Self::of_expression).collect()
    }

    fn of_call(call: &FnCallExpr) -> Option<Self> {
        let boxed = |expression| Self::of_expression(expression).map(Box::new);
        let comparison = Comparison::ALL.iter().find(|(symbol, _)| call.name == *symbol);
        Some(match (call.name.as_str(), &call.args[..], comparison) {
            _ if call.is_qualified() => return None,
            (_, [left, right], Some((_, comparison))) => {
                Self::Compare(*comparison, [Self::of_expression(left)?, Self::of_expression(right)?].into())
            }
            ("!", [test], _) => Self::Not(boxed(test)?),
            ("contains", [Expr::Array(list, _), value], _) if list.iter().all(Expr::is_constant) => {
                Self::OneOf(boxed(value)?, Self::of_each(list)?)
            }
            (_, [argument], _) if path(argument)? == ["item"] => Self::Call(call.name.clone()),
            _ => return None,
        })
    }

    fn of_path(path: &[&str]) -> Option<Self> {
        Some(Self::Part(match *path {
            ["item", "fields", name] => return Some(Self::Field(name.into())),
            ["item", "id"] => |scene| Plain::Number(scene.item.id.0.into()),
            ["item", "state"] => |scene| Plain::Text(&scene.item.state),
            ["item", "folder"] => |scene| Plain::Text(&scene.item.folder),
            ["item", "subject"] => |scene| Plain::Text(&scene.item.subject),
            ["item", "submitter"] => |scene| Plain::Text(scene.item.submitter.as_str()),
            ["item", "created"] => |scene| Plain::Time(scene.item.created),
            ["event", "name"] => |scene| Plain::Text(&scene.event.name),
            ["event", "comment"] => |scene| Plain::Text(&scene.event.comment),
            ["event", "job"] => |scene| scene.event.job.as_deref().map_or(Plain::Nothing, Plain::Text),
            ["event", "by"] => |scene| scene.event.by.as_ref().map(Address::as_str).map_or(Plain::Nothing, Plain::Text),
            ["now"] => |scene| Plain::Time(scene.now),
            ["item" | "event"] => return None,
            [name] => return Some(Self::Constant(name.into())),
            _ => return None,
        }))
    }

    /// Nothing, if Rhai has to decide.
    pub fn test(&self, view: &View, depth: usize) -> Option<bool> {
        match self {
            Self::Compare(comparison, sides) => {
                comparison.holds(sides[0].value(view, depth)?, sides[1].value(view, depth)?, view.calendar)
            }
            Self::Not(test) => test.test(view, depth).map(|holds| !holds),
            Self::All(tests) => Self::until(false, tests.iter().map(|test| test.test(view, depth))),
            Self::Any(tests) => Self::until(true, tests.iter().map(|test| test.test(view, depth))),
            // The common script may give `in` another meaning.
            Self::OneOf(..) if view.library.is_some_and(|library| library.code.function("contains").is_some()) => None,
            Self::OneOf(value, list) => {
                let value = value.value(view, depth)?;
                let equal = |one: &Self| Comparison::Equal.holds(one.value(view, depth)?, value, view.calendar);
                Self::until(true, list.iter().map(equal))
            }
            Self::Call(_) if depth >= CALL_DEPTH => None,
            Self::Call(name) => view.library?.shortcuts.get(name.as_str())?.test(view, depth + 1),
            _ => match self.value(view, depth)? {
                Plain::Bool(flag) => Some(flag),
                _ => None,
            },
        }
    }

    fn until(decisive: bool, mut results: impl Iterator<Item = Option<bool>>) -> Option<bool> {
        results.find(|result| *result != Some(!decisive)).unwrap_or(Some(!decisive))
    }

    fn value<'a>(&'a self, view: &View<'a>, depth: usize) -> Option<Plain<'a>> {
        match self {
            Self::Literal(literal) => Some(literal.plain()),
            Self::Constant(name) => Some(view.library?.constants.get(name.as_str())?.as_ref()?.plain()),
            // Items have few fields, and going through them is quicker than hashing the name.
            Self::Field(name) => match view.scene.item.fields.iter().find(|(field, _)| *field == name.as_str()) {
                Some((_, value)) => Some(value.into()),
                None => view.scene.spec(name).map(|_| Plain::Nothing),
            },
            Self::Part(read) => Some(read(view.scene)),
            Self::FirstSet(values) => {
                let mut values = values.iter().map(|value| value.value(view, depth));
                values.find(|value| !matches!(value, Some(Plain::Nothing))).unwrap_or(Some(Plain::Nothing))
            }
            _ => self.test(view, depth).map(Plain::Bool),
        }
    }
}

/// The names of `a.b.c`, if that is the whole expression.
fn path(expression: &Expr) -> Option<Vec<&str>> {
    let chain = Chain::of(expression).filter(|chain| chain.whole)?;
    Some(chain.names.into_iter().map(|(name, _)| name).collect())
}
