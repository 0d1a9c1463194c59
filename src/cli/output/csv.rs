//! CSV (RFC 4180) in which no cell is a formula.

use super::safe_lines;
use crate::model::csv_cell;

/// One line, with its end.
pub fn record<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    let quoted = |cell: T| match csv_cell(&safe_lines(cell.as_ref())) {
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
