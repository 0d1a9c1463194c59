//! CSV (RFC 4180) in which no cell is a formula.

use std::borrow::Cow;

use super::safe_lines;
use crate::model::Decimal;

/// What a spreadsheet would calculate gets an apostrophe in front. Negative numbers stay numbers.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let text = safe_lines(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = || text.starts_with('-') && text.parse::<Decimal>().is_ok();
    if is_formula && !is_number() { format!("'{text}").into() } else { text }
}

/// One line, with its end.
pub fn record<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    let quoted = |cell: T| match csv_cell(cell.as_ref()) {
        // Some spreadsheets also split at semicolons and tabs.
        text if text.contains([',', ';', '\t', '"', '\n']) => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text.into_owned(),
    };
    cells.into_iter().map(quoted).collect::<Vec<_>>().join(",") + "\r\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_a_formula() {
        let cells = ["=1+1", " @SUM(A1)", "-2+3", "-12.50", "a;=1", "say \"hi\",\nbye", "plain"];
        assert_eq!(record(cells), "'=1+1,' @SUM(A1),'-2+3,-12.50,\"a;=1\",\"say \"\"hi\"\",\nbye\",plain\r\n");
    }
}
