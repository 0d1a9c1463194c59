//! A claim of many lines, from the mail to the ask, and from a partial consent to the outcome.

use std::time::{Duration, Instant};

use crate::office::{Database, Draft, SAM, Setup, compose, reply, sheet_row, workbook};
use crate::scale::{heading, scale};

const FLOW: &str = "
fields.lines = { type = 'table', columns = { day = { type = 'date' }, what = {}, cost = { type = 'money', currency = 'EUR' } } }
fields.total = { type = 'money', sum = 'lines.cost' }
states.review = { ask = 'ann@example.com', partial = 'lines' }
";

type Rows = [[String; 3]];
type Form = fn(&Rows) -> Draft;

pub fn run() {
    let forms: [(&str, Form); 4] = [
        ("pasted as text", |rows| compose(SAM, "Claim", &separated(rows, "\t"))),
        ("pasted as HTML", |rows| {
            let rows: String =
                rows.iter().map(|row| format!("<tr><td>{}</td></tr>\n", row.join("</td><td>"))).collect();
            compose(SAM, "Claim", &format!("<table>{rows}</table>")).html()
        }),
        ("attached as CSV", |rows| compose(SAM, "Claim", "Attached.").file("claim.csv", separated(rows, ","))),
        ("attached as xlsx", |rows| {
            let row = |(place, row): (usize, &[String; 3])| sheet_row(place + 1, &row.each_ref().map(String::as_str));
            compose(SAM, "Claim", "Attached.")
                .file("claim.xlsx", workbook(&rows.iter().enumerate().map(row).collect::<String>()))
        }),
    ];
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    heading();
    for (name, form) in forms {
        scale([&format!("n lines {name}"), "  a consent to half of them"], 1_000, |database, count| {
            runtime.block_on(claim(database, form(&rows(count)), count))
        });
    }
}

fn rows(count: usize) -> Vec<[String; 3]> {
    let line = |number: usize| {
        [format!("2026-03-{:02}", number % 28 + 1), format!("Taxi {number}"), format!("{}.50", number % 90)]
    };
    [["Day", "What", "Cost"].map(String::from)].into_iter().chain((0..count).map(line)).collect()
}

fn separated(rows: &Rows, separator: &str) -> String {
    rows.iter().map(|row| row.join(separator) + "\n").collect()
}

/// Half of the lines are struck.
async fn claim(database: Database, mail: Draft, count: usize) -> [Duration; 2] {
    let (office, mail) = (Setup::workflow(FLOW).database(database).open().await, Vec::from(mail));
    let started = Instant::now();
    let ask = office.turn([mail]).await.one_to("ann");
    let asked = started.elapsed();
    office.turn([reply(&ask, &format!("approve except 1-{}", count / 2))]).await;
    let decided = started.elapsed() - asked;
    assert_eq!(office.item(1).await.fields["lines"].table().unwrap().standing().count(), count / 2);
    office.gateway.store().close().await;
    [asked, decided]
}
