//! Mail that lists many things: as many as fit in the body, and all of them in a CSV file where some do not.

use super::Draft;
use crate::engine::turn::{Step, Stop, Turn};
use crate::model::*;

/// Gmail clips a mail at about 102 KB, counted after encoding.
const LARGEST_BODY: usize = 80_000;
/// More than could ever fit, and few enough to render quickly.
const MOST_LINES: usize = 2_500;

impl Turn<'_> {
    /// `data` gives the template's data for the first so many of `count` lines. `table` gives the whole list with its
    /// heading first.
    pub(in crate::engine) fn send_list(
        &mut self,
        mut draft: Draft,
        count: usize,
        data: impl Fn(&Self, &Draft, usize) -> Json,
        table: impl FnOnce() -> Vec<Vec<String>>,
    ) -> Step {
        let csv_name = "list.csv";
        let mut shown = count.min(MOST_LINES);
        let rendered = loop {
            draft.data = data(self, &draft, shown);
            draft.data["omitted"] = (count - shown).into();
            draft.data["csv"] = (shown < count).then_some(csv_name).into();
            let rendered = self.render(&draft, None, None)?;
            let size = rendered.text.len() + rendered.html.len();
            if size <= LARGEST_BODY || shown == 0 {
                break rendered;
            }
            shown = shown * (LARGEST_BODY * 9 / 10) / size;
        };
        if shown < count {
            let bytes = to_csv(table()).map_err(Stop::failed)?;
            draft.enclosures.push(self.enclose(csv_name, "text/csv; charset=utf-8", bytes));
        }
        self.post(draft, rendered);
        Ok(())
    }

    /// A button for one line of a list.
    pub(in crate::engine) fn line_button(
        &self,
        draft: &Draft,
        caption: &str,
        word: &str,
        number: i64,
        primary: bool,
    ) -> Button {
        let word = format!("{word} {number}");
        self.links(draft.token, &word).button(caption, &word, primary)
    }
}

fn to_csv(rows: Vec<Vec<String>>) -> std::io::Result<Vec<u8>> {
    // Without the byte order mark, Excel does not read UTF-8.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        writer.write_record(row.iter().map(|cell| csv_cell(&harmless(cell)).into_owned()))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}
