//! Amounts of money, with the sign, code or name of their currency before or after them.
//!
//! Taking a mark between thousands for a decimal mark is wrong by a factor of 1,000. Few currencies have three
//! decimals, so such a reading is asked back whatever the site's locale says.

use super::currency::Unit;
use super::number::{self, Reading};
use super::shown;
use crate::model::message::{Field, Lines};
use crate::model::{Conversion, Decimal, Locale, Message, Money, Table};

/// `fixed` is the field's currency.
pub fn read(text: &str, fixed: Option<&str>, locale: Option<Locale>) -> Result<Money, Field> {
    let no_amount = || Field::NotAnAmount { typed: shown(text) };
    let plain = number::plain(text);
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut start, last) = plain.find(is_digit).zip(plain.rfind(is_digit)).ok_or_else(no_amount)?;
    // The point of ".50" is the number's, and that of "Fr.50" is not.
    if plain[..start].strip_suffix(['.', ',']).is_some_and(|before| !before.ends_with(char::is_alphabetic)) {
        start -= 1;
    }
    let (before, digits, after) = (&plain[..start], &plain[start..=last], &plain[last + 1..]);
    // "1.250,-" has no cents, and shows which mark is the decimal one.
    let no_cents = [",-", ".-"].into_iter().find(|mark| after.starts_with(mark));
    let after = no_cents.map_or(after, |_| after[1..].trim_start_matches('-'));
    let with_cents =
        no_cents.filter(|mark| !digits.contains(&mark[..1])).map(|mark| format!("{digits}{}00", &mark[..1]));
    let digits = with_cents.as_deref().unwrap_or(digits);

    let is_filler = |c: char| " .,;-+()|".contains(c);
    let unit = unit_of(before.split(is_filler).chain(after.split(is_filler)), fixed, text)?;
    let decimals = unit.as_ref().map(Unit::decimals);
    let amount = match number::read(digits).ok_or_else(no_amount)? {
        Reading::One(amount) if has_fitting_decimals(amount, decimals) => amount,
        Reading::One(_) => {
            return Err(Field::TooManyDecimals { typed: shown(text), most: decimals.unwrap_or(2) as usize });
        }
        Reading::Two(large, small) => match number::marks_thousands(digits, locale) {
            Some(true) => large,
            Some(false) if decimals == Some(3) => small,
            _ if decimals.is_some_and(|most| small.normalize().scale() > most) => {
                return Err(Field::MaybeThousands { typed: shown(text), whole: large.to_string() });
            }
            _ => return Err(number::ambiguous(text, large, small)),
        },
    };
    let is_negative =
        before.contains('-') || after.trim_start().starts_with('-') || before.contains('(') && after.contains(')');
    let amount = if is_negative && !amount.is_zero() { -amount } else { amount };
    Ok(Money { currency: unit.filter(|_| fixed.is_none()).map(Unit::into_name), ..amount.into() })
}

/// An amount that was `typed` in another currency, in the `fixed` one. It is rounded as a shop would.
pub fn convert(given: Money, fixed: &str, rates: &Table, typed: &str) -> Result<Money, Message> {
    let rate = known_rates(rates).find(|(code, _)| Some(code) == given.currency.as_ref()).map(|(_, rate)| rate);
    let Some((rate, amount)) = rate.and_then(|rate| Some((rate, given.amount.checked_mul(rate)?))) else {
        return Err(Lines::NoRate { typed: shown(typed), currencies: currencies_taken(fixed, Some(rates)) }.into());
    };
    let decimals = Unit::of_code(fixed).decimals();
    let amount = amount.round_dp_with_strategy(decimals, rust_decimal::RoundingStrategy::MidpointAwayFromZero);
    Ok(Money { converted: Some(Box::new(Conversion { given, rate })), ..amount.into() })
}

fn known_rates(table: &Table) -> impl Iterator<Item = (String, Decimal)> {
    table.rates().into_iter().flatten().filter_map(|(code, rate)| Some((code, rate?)))
}

/// The `fixed` currency, and then those that can be converted into it.
pub fn currencies_taken(fixed: &str, rates: Option<&Table>) -> Vec<String> {
    let others = rates.into_iter().flat_map(known_rates).map(|(code, _)| code).filter(|code| code != fixed);
    [fixed.to_owned()].into_iter().chain(others).collect()
}

/// Checks the currency of an amount that a program wrote.
pub fn written(money: Money, fixed: Option<&str>) -> Result<Money, Field> {
    let unit = unit_of(money.currency.as_deref().into_iter(), fixed, &money.to_string())?;
    Ok(Money { currency: unit.filter(|_| fixed.is_none()).map(Unit::into_name), ..money })
}

/// The currency on which the field and all the words around the number agree.
fn unit_of<'a>(words: impl Iterator<Item = &'a str>, fixed: Option<&str>, text: &str) -> Result<Option<Unit>, Field> {
    let mut unit = fixed.map(Unit::of_code);
    for word in words.filter(|word| !word.is_empty() && !fixed.is_some_and(|code| code.eq_ignore_ascii_case(word))) {
        let named = Unit::named(word).ok_or_else(|| Field::NotAnAmount { typed: shown(text) })?;
        let contradiction = || match fixed {
            Some(code) => Field::OtherCurrency { typed: shown(text), currency: code.to_owned() },
            None => Field::SeveralCurrencies { typed: shown(text) },
        };
        unit = Some(match unit {
            Some(so_far) => so_far.and(&named).ok_or_else(contradiction)?,
            None => named,
        });
    }
    Ok(unit)
}

/// `most` is unknown without a currency. Then only three decimals are suspect, since they may be thousands.
fn has_fitting_decimals(amount: Decimal, most: Option<u32>) -> bool {
    match (amount.scale(), most) {
        (3, None) => amount < Decimal::ONE,
        (_, None) => true,
        // We write every amount with two decimals, and advise a fourth where three are ambiguous.
        (1 | 2, Some(most @ 0)) | (4, Some(most @ 3)) => amount.normalize().scale() <= most,
        (written, Some(most)) => written <= most,
    }
}
