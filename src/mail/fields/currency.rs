//! Amounts of money, with the sign, code or name of their currency before or after them.

use super::number::{self, Reading};
use crate::mail::language::quoted;
use crate::model::{Decimal, Locale};

/// The codes that are recognised besides the field's own and those in `SIGNS`.
const CODES: &str = "AED ARS BDT BGN BHD CLP COP EGP IDR JOD KES KWD MAD MYR OMR PEN PKR QAR RSD SAR TND";

/// Signs and names in lower case, and the currencies that they may stand for.
const SIGNS: [(&[&str], &str); 29] = [
    (&["€", "euro", "euros", "евро", "ユーロ", "欧元"], "EUR"),
    (&["$", "dollar", "dollars", "dólares", "ドル"], "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP BRL"),
    (&["us$", "$us", "美元"], "USD"),
    (&["c$", "ca$"], "CAD"),
    (&["a$", "au$"], "AUD"),
    (&["nz$"], "NZD"),
    (&["s$"], "SGD"),
    (&["hk$"], "HKD"),
    (&["nt$"], "TWD"),
    (&["r$", "reais"], "BRL"),
    (&["pesos"], "MXN ARS CLP COP PHP"),
    (&["£", "￡", "pound", "pounds"], "GBP EGP"),
    (&["¥", "￥"], "JPY CNY"),
    (&["円", "yen"], "JPY"),
    (&["元", "rmb", "yuan"], "CNY TWD"),
    (&["fr", "sfr", "franken", "francs"], "CHF"),
    (&["kr", "kronor", "kroner"], "SEK NOK DKK ISK"),
    (&["zł", "zl", "złotych"], "PLN"),
    (&["kč"], "CZK"),
    (&["ft"], "HUF"),
    (&["lei"], "RON"),
    (&["₽", "р", "руб", "рублей", "рубля"], "RUB"),
    (&["₴", "грн"], "UAH"),
    (&["₹", "rs"], "INR PKR"),
    (&["₺", "tl"], "TRY"),
    (&["₩", "원"], "KRW"),
    (&["₪"], "ILS"),
    (&["฿"], "THB"),
    (&["r"], "ZAR"),
];

/// The codes that `unit` may stand for, separated by spaces.
fn codes_of(unit: &str) -> Option<&'static str> {
    let lower = unit.to_lowercase();
    let mut codes = SIGNS.iter().flat_map(|(_, codes)| codes.split(' ')).chain(CODES.split(' '));
    let sign = SIGNS.iter().find(|(signs, _)| signs.contains(&lower.as_str())).map(|&(_, codes)| codes);
    sign.or_else(|| codes.find(|code| code.eq_ignore_ascii_case(unit)))
}

pub fn is_currency(unit: &str) -> bool {
    codes_of(unit).is_some()
}

pub fn money(text: &str, currency: Option<&str>, locale: Option<Locale>) -> Result<Decimal, String> {
    let no_amount = || format!("{} is not an amount. Write it like 1250.00.", quoted(text));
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

    let negative =
        before.contains('-') || after.trim_start().starts_with('-') || before.contains('(') && after.contains(')');
    let is_filler = |c: char| " .,;-+()".contains(c);
    for unit in before.split(is_filler).chain(after.split(is_filler)).filter(|unit| !unit.is_empty()) {
        if currency.is_some_and(|own| own.eq_ignore_ascii_case(unit)) {
            continue;
        }
        let codes = codes_of(unit).ok_or_else(no_amount)?;
        if let Some(own) = currency.filter(|own| !codes.split(' ').any(|code| code.eq_ignore_ascii_case(own))) {
            return Err(format!("{} is not in {own}. Give the amount in {own}.", quoted(text)));
        }
    }
    match number::read(with_cents.as_deref().unwrap_or(digits), locale).ok_or_else(no_amount)? {
        Reading::One(amount) => Ok(if negative && !amount.is_zero() { -amount } else { amount }),
        Reading::Two(large, small) => Err(number::ambiguous(text, large, small)),
    }
}
