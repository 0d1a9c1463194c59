//! Numbers with any of the usual marks between their thousands and before their decimals.

use crate::mail::language::{is_invisible, narrow, quoted};
use crate::model::{Decimal, Locale};

/// The ways to read a number.
pub enum Reading {
    One(Decimal),
    /// `1.250`: with the mark between thousands, and as a decimal mark.
    Two(Decimal, Decimal),
}

/// With one kind of space, apostrophe and minus, and ASCII digits.
pub fn plain(text: &str) -> String {
    let plain = |c: char| match narrow(c) {
        '’' | '‘' | '´' | '`' | 'ʼ' => '\'',
        '−' | '–' | '—' => '-',
        c if c.is_whitespace() => ' ',
        c => c,
    };
    text.chars().filter(|&c| !is_invisible(c)).map(plain).collect()
}

pub fn integer(text: &str, locale: Option<Locale>) -> Result<i64, String> {
    let plain = plain(text);
    let digits = plain.trim_end_matches(['.', ',', ';']);
    let (negative, digits) =
        digits.strip_prefix('-').map_or((false, digits.trim_start_matches('+')), |rest| (true, rest));
    let number = match read(digits.trim(), locale) {
        Some(Reading::One(number)) => Some(number),
        // Only one of the readings of 1,250 is a whole number, but both of 1,000 are.
        Some(Reading::Two(large, small)) if small.is_integer() => return Err(ambiguous(text, large, small)),
        Some(Reading::Two(large, _)) => Some(large),
        None => None,
    };
    let whole = number.filter(Decimal::is_integer).and_then(|number| i64::try_from(number).ok());
    let whole = whole.ok_or_else(|| format!("{} is not a whole number. Write it like 12.", quoted(text)))?;
    Ok(if negative { -whole } else { whole })
}

pub fn ambiguous(text: &str, large: Decimal, small: Decimal) -> String {
    let small = small.normalize();
    // Written out, 1.255 would be just as ambiguous.
    let small = if small.scale() == 3 { format!("{small}0") } else { small.to_string() };
    format!("{} could mean {large} or {small}. Write one of those.", quoted(text))
}

/// Reads [`plain`] digits and marks, without a sign.
pub fn read(text: &str, locale: Option<Locale>) -> Option<Reading> {
    const MOST_DIGITS: usize = 24;
    let decimal = |whole: &str, fraction: &str| {
        let digits: String = whole.chars().chain(fraction.chars()).filter(char::is_ascii_digit).collect();
        let scale = u32::try_from(fraction.len()).ok().filter(|_| digits.len() <= MOST_DIGITS)?;
        Decimal::try_from_i128_with_scale(digits.parse().ok()?, scale).ok()
    };
    let as_whole = is_grouped(text).then(|| decimal(text, "")).flatten();
    let as_fraction = text.rfind(['.', ',']).and_then(|at| {
        let (whole, mark, fraction) = (&text[..at], &text[at..=at], &text[at + 1..]);
        let fits = (whole.is_empty() || is_grouped(whole)) && !whole.contains(mark) && is_digits(fraction);
        fits.then(|| decimal(whole, fraction)).flatten()
    });
    Some(match (as_whole, as_fraction, locale) {
        (Some(large), Some(small), None) => Reading::Two(large, small),
        (Some(large), Some(small), Some(locale)) => {
            Reading::One(if locale.decimal_comma == text.contains(',') { small } else { large })
        }
        (whole, fraction, _) => Reading::One(whole.or(fraction)?),
    })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Plain digits, groups of three with one kind of mark between them, or India's `1,25,000`.
fn is_grouped(text: &str) -> bool {
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()) else { return !text.is_empty() };
    let groups: Vec<&str> = text.split(mark).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return false };
    let all_are = |size| middle.iter().all(|group| group.len() == size);
    let ends_fit = first.len() <= 3 && !first.starts_with('0') && last.len() == 3;
    let sizes_fit = ends_fit && (all_are(3) || mark == ',' && first.len() <= 2 && all_are(2));
    ".,' ".contains(mark) && sizes_fit && groups.iter().all(|group| is_digits(group))
}
