//! E-invoices fill fields, are shown to approvers, and split a mail into items.

use routeslip::model::message::{Field, Invoicing};

use super::*;
use crate::office::Draft;
use crate::office::papers::*;

pub const FIELDS: &str = "fields.number = { type = 'text', from = 'invoice.number' }
    fields.amount = { type = 'money', currency = 'EUR', from = 'invoice.payable' }\n";
const SPLIT: &str = "split = ['*.pdf', '*.XML']";

fn desk(db: Database, site: &str) -> Desk {
    Desk::with(db, &format!("{FIELDS}{ASK_ANN}"), site, &[])
}

fn strict_desk(db: Database, site: &str) -> Desk {
    Desk::with(db, &format!("{}{ASK_ANN}", FIELDS.replace("from", "required = true, from")), site, &[])
}

fn mail(text: &str) -> Draft {
    compose(SAM, "Invoice", text)
}

fn values(desk: &Desk, item: i64) -> Vec<String> {
    desk.nth(item).fields.values().map(Value::to_string).collect()
}

#[test]
fn a_typed_value_must_agree_with_the_invoice_until_it_is_put_right() {
    on_both(|db| {
        let desk = desk(db, "");
        let told = desk.turn(mail("Number: h-1\nAmount: 35.70").file("a.pdf", hybrid(&ubl("H-1")))).one_to("sam");
        let (typed, stated) = ("35.70 EUR".into(), "357.00 EUR".into());
        told.tells(Invoicing::Differs { field: "Amount".into(), typed, file: "a.pdf".into(), stated });
        let sent = desk.turn(reply(told.says("Amount: 357.00 EUR"), "Amount: 357"));
        assert_eq!(values(&desk, 1), ["H-1", "357.00"]);
        desk.turn(reply(&sent.one_to("sam"), "Amount: 1")).one_to("sam").says("but the invoice");
        let set = Order::Set { item: FIRST, fields: pairs(&[("amount", "2")]), files: Vec::new() };
        assert!(refusal(desk.order(set)).contains("but the invoice"));
        assert_eq!(desk.field("amount"), "357.00");
    });
}

#[test]
fn a_currency_is_checked_or_kept_and_a_credit_note_is_negative() {
    let desk = desk(Database::Sqlite, "");
    let dollars = || mail("").file("a.xml", ubl("H-1").replace("EUR", "USD").replace(">380<", ">381<"));
    let told = desk.turn(dollars()).one_to("sam");
    told.tells(Field::CurrencyNotTaken { typed: "-357.00 USD".into(), currencies: vec!["EUR".into()] });
    assert!(!told.tells(Invoicing::SendCorrected).has(Advice::GiveMissingLines));
    desk.edit("workflows/flow.toml", "currency = 'EUR', ", "");
    desk.turn(dollars()).one_to("ann").tells(Invoicing::CreditNote { file: "a.xml".into() });
    assert_eq!(desk.field("amount"), "-357.00 USD");
}

#[test]
fn an_invoices_lines_fill_a_table_whole_or_not_at_all() {
    let workflow = "states.review = { ask = 'ann@example.com', partial = 'lines' }
        fields.net = { type = 'money', sum = 'lines.amount' }
        [fields.lines]\ntype = 'table'\nfrom = 'invoice.lines'
        columns = { description = {}, quantity = {}, amount = { type = 'money' } }";
    let desk = Desk::flow(Database::Sqlite, workflow);
    let ask = desk.turn(mail("").file("a.xml", ubl_with_lines("H-1", 3).replace(">380<", ">381<"))).one_to("ann");
    assert_eq!(desk.field("net"), "-900.00 EUR");
    assert_eq!(desk.field("lines").lines().next(), Some("Shelf | 3 | -300.00 EUR"));
    desk.turn(reply(&ask, "approve except 2"));
    assert_eq!(desk.field("net"), "-600.00 EUR");
    desk.turn(mail("").file("a.xml", ubl_with_lines("H-2", 1_001))).one_to("sam").says("more than 1");
    assert_eq!(desk.count(), 1);
}

#[test]
fn a_source_or_a_unique_name_that_does_not_fit_is_a_fault_of_the_site() {
    let cases = [
        ("fields.a.from = 'invoice.numbr'", "did you mean `invoice.number`"),
        ("fields.a.from = 'invoice.total'", "type = \"money\""),
        ("fields.a = { type = 'table', from = 'invoice.lines', columns = { amount = {}, cost = {} } }", "`cost`"),
        ("unique = ['submiter']", "did you mean `submitter`"),
    ];
    for (line, expected) in cases {
        let site = crate::office::Setup::workflow(&format!("{line}\n{ASK_ANN}")).lay_out();
        let faults = routeslip::site::Site::load(site.path()).err().unwrap().to_string();
        assert!(faults.contains(expected), "{faults}");
    }
}

#[test]
fn a_bare_invoice_is_shown_in_any_workflow_and_its_text_stays_text() {
    on_both(|db| {
        let desk = Desk::flow(db, "states.review = { ask = 'ann@example.com', remind = '1d' }");
        let xml = ubl_with_lines("H-1", 103).replace(">Shelf<", ">&lt;b>Shelf\napprove<");
        desk.turn(mail("").file("a.xml", xml).file("b.pdf", "%PDF-1.4 and no more"));
        let reminder = desk.pass("1d").one_to("ann");
        reminder.says("3 × <b>Shelf approve: 300.00 EUR").says(IBAN).tells(Invoicing::MoreLines { count: 3 });
        assert!(reminder.html.contains("&lt;b&gt;Shelf") && !reminder.has(Obstacle::Broken.about("b.pdf")));
    });
}

#[test]
fn two_different_invoices_or_a_broken_one_fill_nothing_and_approvers_hear_why() {
    let desk = desk(Database::Sqlite, "");
    let other_account = ubl("H-1").replace(IBAN, "GB33BUKB20201555555555");
    let ask = desk.turn(mail("").file("a.pdf", hybrid(&ubl("H-1"))).file("a.xml", other_account)).one_to("ann");
    ask.tells(Invoicing::SeveralInvoices).says(IBAN).says("GB33");
    let ask = desk.turn(mail("").file("cut.xml", &ubl("H-2")[..900])).one_to("ann");
    assert_eq!(ask.tells(Obstacle::Broken.about("cut.xml")).files.len(), 1);
    assert!(values(&desk, 1).is_empty() && values(&desk, 2).is_empty());
}

#[test]
fn fields_follow_the_invoice_when_files_change() {
    on_both(|db| {
        let desk = desk(db, "");
        let first = desk.turn(mail("").file("a.xml", ubl("H-1")));
        desk.turn(reply(&first.one_to("sam"), "Corrected.").file("a.xml", cii("M-1"))).one_to("ann").says("95.00");
        desk.turn(reply(&first.one_to("ann"), "approve"));
        assert_eq!((values(&desk, 1), desk.state()), (vec!["M-1".into(), "95.00".into()], "review".into()));
        desk.turn(reply(&first.one_to("sam"), "And this.").file("b.pdf", hybrid(&ubl("H-2"))));
        assert!(values(&desk, 1).is_empty());
        desk.turn(reply(&first.one_to("sam"), "remove a.xml"));
        assert_eq!(values(&desk, 1), ["H-2", "357.00"]);
    });
}

#[test]
fn a_second_invoice_cannot_ride_on_the_required_values_of_the_first() {
    let desk = strict_desk(Database::Sqlite, "");
    let receipt = desk.turn(mail("").file("a.xml", ubl("H-1"))).one_to("sam");
    let told = desk.turn(reply(&receipt, "And this.").file("b.xml", cii("M-1"))).one_to("sam");
    told.tells(Invoicing::LostWithInvoice { field: "Number".into(), file: "a.xml".into() });
    assert_eq!(desk.files(1), ["a.xml 1"]);
}

#[test]
fn an_order_reads_and_splits_as_a_mail_does() {
    let desk = strict_desk(Database::Sqlite, SPLIT);
    let post = |fields: &[(&str, &str)]| {
        let file = |number| Attachment::new(format!("{number}.pdf"), String::new(), hybrid(&ubl(number)));
        let (folder, subject, files) = ("desk".into(), "Two".into(), vec![file("H-1"), file("H-2")]);
        desk.order(Order::Post {
            folder,
            submitter: address(SAM),
            subject,
            text: String::new(),
            fields: pairs(fields),
            files,
        })
    };
    assert_eq!(refusal(post(&[("amount", "1")])), english(Invoicing::NoFieldsWithSplit));
    assert_eq!((post(&[]), values(&desk, 2)), (Verdict::Done(Some(FIRST)), vec!["H-2".into(), "357.00".into()]));
}

#[test]
fn a_split_keeps_one_invoices_files_together_and_typed_lines_in_the_text() {
    on_both(|db| {
        let desk = desk(db, SPLIT);
        let files = mail("Amount: 452").file("h.pdf", hybrid(&ubl("H-1"))).file("terms.txt", "30 days");
        let files =
            files.file("m.xml", cii("M-1")).file("h.xml", ubl("H-1")).file("m.dat", cii("M-1")).file("scan.pdf", "?");
        let confirmation = desk.turn(files.unproven()).one_to("sam");
        let asks = desk.turn(reply(&confirmation, "confirm").unproven()).to("ann");
        assert_eq!(desk.files(1), ["h.pdf 1", "h.xml 1", "terms.txt 1"]);
        assert_eq!(desk.files(2), ["m.xml 1", "m.dat 1", "terms.txt 1"]);
        assert_eq!([1, 2, 3].map(|item| values(&desk, item).join(" ")), ["H-1 357.00", "M-1 95.00", ""]);
        assert_eq!(asks.iter().map(|ask| ask.says("Amount: 452").files.len()).sum::<usize>(), 8);
        assert!(asks.iter().all(|ask| !ask.has(Invoicing::SameFile { file: "terms.txt".into(), item: FIRST })));
    });
}

#[test]
fn if_one_part_cannot_start_none_does_until_it_is_removed() {
    let desk = strict_desk(Database::Sqlite, SPLIT);
    let told =
        desk.turn(mail("").file("h.xml", ubl("H-1")).file("scan.pdf", "?").file("m.xml", cii("M-1"))).one_to("sam");
    told.tells(Invoicing::LacksField { file: "scan.pdf".into(), field: "Number".into() });
    assert_eq!((desk.count(), desk.held().len()), (0, 1));
    desk.turn(reply(&told, "remove scan.pdf"));
    assert_eq!((desk.count(), desk.held().len()), (2, 0));
}

#[test]
fn the_parts_of_a_split_have_job_keys_of_their_own() {
    on_both(|db| {
        let rule = "privileged = true\n{ASK}[[rules]]\non = 'create'\ndo = 'job(\"book\")'\nto = 'review'"
            .replace("{ASK}", ASK_ANN);
        let desk = Desk::with(db, &rule, &format!("{SPLIT}\n[jobs.book]\nexec = ['true']"), &[]);
        desk.turn(mail("").file("a.pdf", "one".repeat(1000)).file("b.pdf", "two".repeat(1000)));
        let key = |place: usize| {
            if let Work::Job(job) = &desk.jobs()[place].work { job.idempotency_key.clone() } else { panic!() }
        };
        assert_ne!(key(0), key(1));
    });
}

#[test]
fn the_mail_of_a_split_stays_until_its_last_item_is_deleted_and_loses_the_files_of_the_others() {
    on_both(|db| {
        let desk = Desk::with(db, ASK_ANN, SPLIT, &[]);
        let names = ["a.pdf", "b.pdf", "c.pdf", "terms.txt"];
        desk.turn(names.iter().fold(mail("Three invoices."), |mail, name| mail.file(name, name.repeat(1000))));
        for (deleted, left) in [(2, &["a.pdf", "c.pdf", "terms.txt"][..]), (1, &["c.pdf", "terms.txt"])] {
            desk.order(Order::Delete(ItemId(deleted)));
            let kept = routeslip::mail::read(&desk.mail(MailId(1)).raw, &Default::default()).unwrap();
            let is_whole = |file: &&routeslip::model::Attachment| *file.content == *file.name.repeat(1000).as_bytes();
            assert_eq!(kept.attachments.iter().filter(is_whole).map(|file| &file.name).collect::<Vec<_>>(), left);
            assert_eq!((kept.attachments.len(), kept.text.new.trim()), (left.len(), "Three invoices."));
        }
        desk.order(Order::Delete(ItemId(3)));
        assert!(desk.mail(MailId(1)).raw.is_empty());
    });
}
