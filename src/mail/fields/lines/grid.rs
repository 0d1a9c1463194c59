//! Gives meaning to rows of text under a row of headings, wherever they came from.

use super::draft::{Draft, DraftLine, Total};
use crate::mail::fields::label::Labels;
use crate::mail::fields::{Typing, columns, currency, parse, shown};
use crate::mail::language::{self, role};
use crate::model::message::{Field, Lines};
use crate::model::{AttachedSheet, FieldKind, FieldSpec, Locale, MOST_TABLE_LINES, Message, one_line};

/// How far down a sheet its headings may stand.
const MOST_TITLE_ROWS: usize = 50;

/// The columns that a table field declares.
pub struct Columns<'s> {
    pub labels: Labels<'s>,
}

impl<'s> Columns<'s> {
    pub fn of(specs: &'s [&'s FieldSpec]) -> Self {
        Self { labels: Labels::of(specs) }
    }

    pub fn specs(&self) -> &'s [&'s FieldSpec] {
        self.labels.specs
    }
}

/// A row of headings.
pub struct Heading {
    /// The place of the table field that it fits best.
    table: usize,
    texts: Vec<String>,
    /// For each cell, the declared column that it names, and the "GBP" of "Amount (GBP)".
    columns: Vec<Option<(usize, String)>>,
}

/// Rows under their headings.
pub struct Grid {
    pub table: usize,
    pub heading: Heading,
    pub rows: Vec<Vec<String>>,
    has_commas: bool,
    /// The places of the rows whose cells may stand under the wrong headings, in order.
    pub shifted: Vec<usize>,
    /// What a line such as `Currency: GBP` above the headings says.
    currency: Option<String>,
}

fn is_number(kind: FieldKind) -> bool {
    matches!(kind, FieldKind::Money | FieldKind::Integer)
}

impl Heading {
    /// Cells are headings if they name at least two of a table's columns, and half of those that it requires.
    pub fn find(cells: &[String], tables: &[Columns]) -> Option<Self> {
        let rate = |(table, declared): (usize, &Columns)| {
            let column = |text: &String| declared.labels.whole(text).map(|label| (label.field, label.unit.to_owned()));
            let columns: Vec<_> = cells.iter().map(column).collect();
            let is_named = |place: &usize| columns.iter().flatten().any(|(named, _)| named == place);
            let (named, lacking): (Vec<_>, Vec<_>) = (0..declared.specs().len()).partition(is_named);
            let lacking = lacking.into_iter().filter(|&place| declared.specs()[place].required).count();
            (named.len() >= lacking.max(2)).then_some((named.len(), table, columns))
        };
        let (_, table, columns) = tables.iter().enumerate().rev().filter_map(rate).max_by_key(|(count, ..)| *count)?;
        Some(Self { table, texts: cells.to_vec(), columns })
    }

    /// For a row that stands under no headings, and so is in the workflow's order.
    pub fn declared(columns: &Columns) -> Self {
        let texts: Vec<_> = columns.specs().iter().map(|spec| spec.label().to_owned()).collect();
        Self { table: 0, columns: (0..texts.len()).map(|place| Some((place, String::new()))).collect(), texts }
    }

    pub fn width(&self) -> usize {
        self.texts.len()
    }

    fn kind_at(&self, cell: usize, columns: &Columns) -> Option<FieldKind> {
        Some(columns.specs()[self.columns.get(cell)?.as_ref()?.0].kind)
    }

    pub fn is_words(&self, cell: usize, columns: &Columns) -> bool {
        self.kind_at(cell, columns).is_none_or(|kind| kind == FieldKind::Text)
    }

    pub fn has_several_numbers(&self, columns: &Columns) -> bool {
        (0..self.width()).filter(|&cell| self.kind_at(cell, columns).is_some_and(is_number)).count() > 1
    }

    /// Whether a line that stands apart from the table is surely one of its rows, and not part of a signature.
    pub fn fits(&self, row: &[String], columns: &Columns) -> bool {
        let is_typed = |cell: usize| !self.is_words(cell, columns);
        let is_value = |text: &String| {
            text.len() < 30 && text.contains(char::is_numeric) && !language::starts_with(text, role::CONTACT)
        };
        let values = (0..row.len()).filter(|&cell| is_typed(cell) && is_value(&row[cell])).count();
        let is_signature =
            row.iter().any(|text| text.contains('@') || language::whole(text).is(role::CONTACT)) && values < 2;
        let has_words_only = !(0..self.width()).any(is_typed);
        !is_signature && (values > 0 || has_words_only && row.len() == self.width())
    }

    /// Why no row under it can be read.
    fn fault(&self, columns: &Columns) -> Option<Message> {
        columns.specs().iter().enumerate().find_map(|(place, spec)| {
            let field = || spec.label().to_owned();
            match self.columns.iter().flatten().filter(|(named, _)| *named == place).count() {
                0 if spec.required => Some(Lines::ColumnMissing { field: field() }.into()),
                0 | 1 => None,
                _ => Some(Lines::ColumnTwice { field: field() }.into()),
            }
        })
    }
}

impl Grid {
    pub fn under(heading: Heading, has_commas: bool) -> Self {
        Self { table: heading.table, heading, rows: Vec::new(), has_commas, shifted: Vec::new(), currency: None }
    }

    /// The table of a sheet whose headings fit. A file without a required column is some other list.
    pub fn of_sheet(sheet: &AttachedSheet, tables: &[Columns]) -> Option<Self> {
        let rows = sheet.rows.as_ref()?;
        let heading_in = |(place, row): (usize, &Vec<String>)| Some((place, Heading::find(row, tables)?));
        let is_whole = |(_, heading): &(usize, Heading)| {
            let specs = tables[heading.table].specs().iter().enumerate();
            specs
                .filter(|(_, spec)| spec.required)
                .all(|(place, _)| heading.columns.iter().flatten().any(|it| it.0 == place))
        };
        let (place, heading) = rows.iter().take(MOST_TITLE_ROWS).enumerate().filter_map(heading_in).find(is_whole)?;
        let stated = |row: &Vec<String>| {
            let filled: Vec<_> =
                row.iter().filter(|cell| !cell.is_empty()).map(|cell| cell.trim_end_matches(':')).collect();
            currency::given_on(&filled.join(":")).map(|unit| unit.trim().to_owned())
        };
        let columns = &tables[heading.table];
        // A form has notes and a place to sign below its table, which have nothing where a value would stand.
        let is_row = |row: &&Vec<String>| {
            let filled = || (0..row.len()).filter(|&cell| !row[cell].is_empty());
            let is_note =
                filled().count() == 1 && filled().all(|cell| !heading.kind_at(cell, columns).is_some_and(is_number));
            !is_note && **row != heading.texts
        };
        let below = rows[place + 1..].iter().filter(is_row).cloned().collect();
        Some(Self {
            rows: below,
            currency: rows[..place].iter().find_map(stated),
            ..Self::under(heading, sheet.has_commas)
        })
    }

    /// Under commas, `89,90` is cut in two: into more cells than there are headings, or into a column of words.
    fn is_shifted(&self, place: usize, columns: &Columns) -> bool {
        let (row, heading) = (&self.rows[place], &self.heading);
        let is_cut = |cell: usize| {
            let digits = row[cell].bytes().take_while(u8::is_ascii_digit).count();
            heading.kind_at(cell - 1, columns) == Some(FieldKind::Money)
                && heading.is_words(cell, columns)
                && row[cell - 1].ends_with(|c: char| c.is_ascii_digit())
                && !row[cell - 1].contains('.')
                && (1..=3).contains(&digits)
                && digits == row[cell].trim_end_matches(|c: char| c == ' ' || "€$£".contains(c)).len()
        };
        let has_more = row.iter().skip(heading.width()).any(|cell| !cell.is_empty());
        self.shifted.binary_search(&place).is_ok() || self.has_commas && (has_more || (1..row.len()).any(is_cut))
    }

    /// The way of writing numbers or dates that a column's own cells show. `25/03/2027` shows that `03/04/2027`
    /// is in April.
    fn locale_of(&self, cell: usize, kind: FieldKind) -> Option<Locale> {
        let decimal_comma = |text: &str| {
            let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
            let mark = digits.rfind(['.', ','])?;
            let has_whole = digits[..mark].ends_with(|c: char| c.is_ascii_digit());
            (has_whole && digits.len() - mark <= 3).then(|| digits[mark..].starts_with(','))
        };
        let month_first = |text: &str| {
            let mut parts =
                text.split(['/', '-']).map(|part| part.trim().parse::<u8>().ok().filter(|part| *part <= 31));
            let (first, second) = (parts.next()??, parts.next()??);
            ((first > 12) != (second > 12)).then_some(second > 12)
        };
        let way = |text: &String| if kind == FieldKind::Date { month_first(text) } else { decimal_comma(text) };
        let mut ways = self.rows.iter().filter_map(|row| way(row.get(cell)?));
        let first = ways.next().filter(|_| kind == FieldKind::Date || is_number(kind))?;
        ways.all(|other| other == first).then_some(Locale { decimal_comma: first, month_first: first })
    }

    /// Whether an undeclared column only counts the rows, as we do anyway.
    fn is_numbering(&self, cell: usize) -> bool {
        let numbers = self.rows.iter().filter_map(|row| row.get(cell)).filter(|text| !text.is_empty());
        let mut numbers = numbers.filter(|text| !language::starts_with(text, role::TOTAL)).zip(1usize..);
        cell == 0 && numbers.all(|(text, number)| text.trim_end_matches(['.', ')']).parse() == Ok(number))
    }
}

/// The lines of one table, which may have been pasted in several parts. Nothing if it has none. `currency` is what the
/// text around it says of its amounts.
pub fn to_draft(grids: &[&Grid], columns: &Columns, currency: Option<&str>, typing: &Typing) -> Option<Draft> {
    let mut draft = Draft::default();
    for grid in grids {
        if let Some(fault) = grid.heading.fault(columns) {
            return Some(Draft::wrong(fault));
        }
        let typing_at = |cell| {
            let own = grid.heading.kind_at(cell, columns).and_then(|kind| grid.locale_of(cell, kind));
            Typing { locale: own.or(typing.locale), ..*typing }
        };
        let reader = Reader {
            grid,
            columns,
            headings: grid.heading.texts.iter().map(String::as_str).collect(),
            typings: (0..grid.heading.width()).map(typing_at).collect(),
            currency: grid.currency.as_deref().or(currency),
            is_numbered: grid.is_numbering(0),
        };
        for place in 0..grid.rows.len() {
            reader.add_row(place, &mut draft);
            // One more may still be a total without a label.
            if draft.lines.len() > MOST_TABLE_LINES + 1 {
                return Some(Draft::wrong(Lines::TooMany { most: MOST_TABLE_LINES }));
            }
        }
    }
    (!draft.lines.is_empty()).then_some(draft)
}

struct Reader<'r> {
    grid: &'r Grid,
    columns: &'r Columns<'r>,
    headings: Vec<&'r str>,
    /// For each cell of a row.
    typings: Vec<Typing<'r>>,
    currency: Option<&'r str>,
    is_numbered: bool,
}

impl Reader<'_> {
    fn add_row(&self, place: usize, draft: &mut Draft) {
        let (heading, specs) = (&self.grid.heading, self.columns.specs());
        let mut row: Vec<_> = self.grid.rows[place].iter().map(String::as_str).collect();
        row.resize(row.len().max(heading.width()), "");
        let total_label = self.total_label(&row);
        let is_shifted = self.grid.is_shifted(place, self.columns);
        let (mut line, mut is_used) = (DraftLine::empty(specs.len()), vec![false; row.len()]);
        is_used[0] = self.is_numbered;
        for (cell, (column, unit)) in
            heading.columns.iter().enumerate().filter_map(|(cell, it)| Some((cell, it.as_ref()?)))
        {
            let spec = specs[*column];
            is_used[cell] = true;
            if is_empty(row[cell]) || total_label.is_some_and(|label| label == cell || !is_number(spec.kind)) {
                continue;
            }
            let mut text = one_line(row[cell]);
            if spec.kind == FieldKind::Money {
                let beside = columns::currency_beside(&self.headings, &row[..heading.width()], cell);
                beside.into_iter().for_each(|other| is_used[other] = true);
                let is_bare = beside.is_none()
                    && unit.is_empty()
                    && !text.contains(|c: char| c.is_alphabetic() || "€$£¥".contains(c));
                let units = [beside.map(|other| row[other]), Some(unit), self.currency.filter(|_| is_bare)];
                units.into_iter().flatten().filter(|unit| !unit.is_empty()).for_each(|unit| text.extend([" ", unit]));
            }
            let value = match total_label {
                _ if is_shifted && is_number(spec.kind) => {
                    Err(Field::Fault { field: spec.label().to_owned(), fault: Lines::ShiftedCell.into() }.into())
                }
                Some(_) => Total::parse(spec, &text, &self.typings[cell]),
                None => parse(spec, &text, &self.typings[cell]),
            };
            line.set(*column, value);
        }
        let other = |cell: usize| match self.headings.get(cell).filter(|heading| !heading.is_empty()) {
            Some(heading) => one_line(&format!("{heading}: {}", row[cell])),
            None => one_line(row[cell]),
        };
        let others = (0..row.len()).filter(|&cell| !is_used[cell] && !is_empty(row[cell]));
        line.line.note = others.map(other).collect::<Vec<_>>().join("; ");
        match total_label {
            Some(label) => {
                draft.totals.push(Total { label: shown(row[label]), lines_above: draft.lines.len(), stated: line })
            }
            None if line.is_unused() => {}
            None => draft.lines.push(line),
        }
    }

    /// The cell that says "Total", in a row that has nothing else but numbers. Petrol from Total has a date too.
    fn total_label(&self, row: &[&str]) -> Option<usize> {
        let is_number_cell = |cell| self.grid.heading.kind_at(cell, self.columns).is_some_and(is_number);
        let says_more = |cell: &usize| {
            let text = row[*cell];
            let is_amount = is_number_cell(*cell) && text.contains(char::is_numeric);
            let is_other_figure =
                self.grid.heading.kind_at(*cell, self.columns).is_none() && !text.contains(char::is_alphabetic);
            !is_empty(text) && !is_amount && !is_other_figure && !currency::is_surely_currency(text)
        };
        let mut words = (0..row.len()).filter(says_more);
        words.next().filter(|&cell| words.next().is_none() && language::starts_with(row[cell], role::TOTAL))
    }
}

/// The accounting format shows a zero as a dash.
fn is_empty(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || "-–—€$£".contains(c))
}
