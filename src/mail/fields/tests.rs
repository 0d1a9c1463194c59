use std::collections::HashMap;

use super::*;
use crate::mail::text::tests::each;
use crate::model::{Address, Person};
use crate::wording::english;

const GERMAN: Option<Locale> = Some(Locale { decimal_comma: true, month_first: false });
const AMERICAN: Option<Locale> = Some(Locale { decimal_comma: false, month_first: true });

fn specs() -> Vec<FieldSpec> {
    let spec = |name: &str, kind, labels: &[&str]| {
        let labels = labels.iter().map(|label| label.to_string()).collect();
        FieldSpec { name: name.into(), kind, labels, ..FieldSpec::default() }
    };
    vec![
        FieldSpec {
            currency: Some("EUR".into()),
            min: Some(0.into()),
            ..spec("amount", FieldKind::Money, &["Amount", "Total", "金額"])
        },
        spec("vendor", FieldKind::Text, &["Vendor"]),
        FieldSpec { max: Some(5000.into()), ..spec("count", FieldKind::Integer, &["Count"]) },
        spec("needed_by", FieldKind::Date, &["Due"]),
        spec("urgent", FieldKind::Bool, &["Urgent"]),
        FieldSpec {
            options: ["Sick leave", "C", "C++"].map(Into::into).into(),
            ..spec("kind", FieldKind::Choice, &["Kind"])
        },
        spec("route", FieldKind::People, &["Route"]),
        spec("fee", FieldKind::Money, &["Fee"]),
    ]
}

pub(in crate::mail) fn typed(text: &str, locale: Option<Locale>) -> Typed {
    let person = |(address, name): (&str, &str)| {
        let (address, name) = (Address::parse(address).unwrap(), Some(name.to_owned()));
        Person { name, ..Person::new(address) }
    };
    let people = [
        ("al@x.org", "Ann Lee"),
        ("ak@x.org", "Ann Kim"),
        ("bob@x.org", "Bob Ortega y Gasset"),
        ("d@x.org", "Dan Roe"),
    ];
    let directory = Directory::new(people.map(person).into(), Default::default(), HashMap::new());
    let specs = specs();
    read(
        text,
        &specs.iter().collect::<Vec<_>>(),
        &Typing { locale, today: jiff::civil::date(2027, 1, 4), directory: &directory },
    )
}

/// The values and then the faults, as text.
fn shown(text: &str, locale: Option<Locale>) -> String {
    let Typed { values, faults, .. } = typed(text, locale);
    let all = values.values().map(Value::to_string).chain(faults.into_iter().map(|fault| english(fault.message)));
    all.collect::<Vec<_>>().join("|")
}

fn all_read_as(label: &str, values: &str, meaning: &str) {
    each(values, |value| shown(&format!("{label}: {value}"), None) == meaning);
}

fn all_are_faults(label: &str, values: &str) {
    each(values, |value| {
        let typed = typed(&format!("{label}: {value}"), None);
        typed.values.is_empty()
            && english(typed.faults[0].message.clone()).starts_with(&format!("{label}: \"{value}\""))
    });
}

#[test]
fn lines_are_found_however_they_are_laid_out() {
    let texts = "
        Amount: 300¶Vendor: Acme
        Hello,¶¶VENDOR = Acme¶total=300¶¶Thanks
        - Amount : 300¶• Vendor\u{a0}:\u{a0}Acme
        1. Amount: 300¶2) Vendor: \"Acme\"
        *Amount:* 300¶**Vendor**: **Acme**
        金額：３００¶Ｖｅｎｄｏｒ：Acme
        Amount\t300¶Vendor:\tAcme
        Amount - 300¶Vendor – Acme
        Amount (EUR): 300¶Vendor (required): Acme
        Vendor: Acme, Amount: 300
        Amount:\t300\tVendor:\tAcme
        Amount:¶300¶Vendor:¶Acme
        Amount¶¶300¶¶Vendor¶¶Acme
        | Amount | 300 |¶|---|---|¶| Vendor | Acme |
        Item\tAmount\tVendor¶Lathe\t300\tAcme
        | Amount | Vendor |¶|:--|--:|¶| 300 | Acme |
        Amount;Vendor¶300;Acme
        amount,vendor¶\"300,00\",Acme
        Amount: 300¶Total: 300.00 €¶Vendor: Acme¶Vendor: ACME
        Amount: 300¶Due:¶Kind: -¶Route:¶Vendor: Acme¶Count:¶¶Thanks
        Amount: 300¶Vendor: Acme¶The amount: 5¶Amount (net): 250¶~~Amount: 200~~
    ";
    each(texts, |text| shown(text, None) == "300.00|Acme");
}

#[test]
fn a_line_that_was_left_empty_takes_nothing_from_below() {
    let texts = "
        Vendor:¶¶Please order soon
        Vendor:¶Thanks,¶Sam
        Vendor:¶Colour: green
        Amount:¶Thanks
        Amount:¶¶See you at 5
        Amount¶Vendor¶300¶Acme
        Vendor\tAmount\tDue
        Amount,Vendor¶1,250.00,Acme
    ";
    each(texts, |text| typed(text, None).values.is_empty());
}

#[test]
fn the_rest_is_the_text_without_the_fields() {
    assert_eq!(typed("approve\n\nAmount:\n300\n\nUrgent? no\nColour: green\n", None).rest, "approve\n\nColour: green");
}

#[test]
fn a_wrapped_value_is_joined() {
    let text = "Vendor: The Very Old and Most Honourable Company of Makers of Lathes\nand Drills\nPlease hurry.";
    assert!(shown(text, None).ends_with("Lathes and Drills"));
}

#[test]
fn amounts() {
    let same = "1,250.00\n1.250,00 €\n1 250\n1\u{202f}250,00\n1'250\n1’250.00\nEUR 1250\n€1250.\n1250eur\n1.250,- Euro\n+1250.0";
    all_read_as("Amount", same, "1250.00");
    all_read_as("Amount", "1,250,000\n1.250.000\n12,50,000", "1250000.00");
    all_read_as("Fee", "0.125\n0,125\n.125", "0.125");
    let faults =
        "1.250\n1,250 €\n$300\n300 GBP\n-5\n(5)\n5k\nabout 300\n300-400\n1,25,0\n12 50\n1.2.3\n1e3\n300?\n5%\nnone";
    all_are_faults("Amount", faults);
    all_are_faults("Amount", &"9".repeat(40));
    assert_eq!(shown("Amount: 1.250", None), "Amount: \"1.250\" could mean 1250 or 1.25. Write one of those.");
    assert!(shown("Amount ($): 300", None).contains("not in EUR"));
}

#[test]
fn a_locale_decides_only_what_is_ambiguous() {
    assert_eq!(shown("Amount: 1.250\nDue: 03/04/2027", GERMAN), "1250.00|2027-04-03");
    assert_eq!(shown("Amount: 1,250\nDue: 03/04/2027", AMERICAN), "1250.00|2027-03-04");
    assert_eq!(shown("Amount: 1,250.50\nDue: 03/24/2027", GERMAN), "1250.50|2027-03-24");
    assert!(shown("Due: 03.04.2027", AMERICAN).contains("could mean"));
}

#[test]
fn whole_numbers() {
    all_read_as("Count", "1250\n1,250\n1.250\n1 250\n1250.0\n１２５０", "1250");
    all_are_faults("Count", "1.000\n2.5\n5001\ntwo\n3 boxes\n99999999999999999999");
}

#[test]
fn dates() {
    let same = "
        2027-03-04
        2027/3/4
        20270304
        2027-03-04T09:30:00Z
        4.3.2027 9:30
        04.03.27
        4 March 2027
        March 4th, 2027
        Thursday, the 4th of March 2027.
        Thu 03/04/2027
        04-Mar-27
        4 March
        4. März 2027
        jeudi 4 mars 2027
        4 de marzo de 2027
        4 de março de 2027
        4 maart 2027
        4 marca 2027 r.
        4 марта 2027 г.
        2027年3月4日(木)
        3月4号
    ";
    all_read_as("Due", same, "2027-03-04");
    all_read_as("Due", "tomorrow\nmar. 5 janv. 2027\n5.1.", "2027-01-05");
    all_read_as("Due", "24/12/2026\n12/24/2026\n24 Dec", "2026-12-24");
    all_are_faults(
        "Due",
        "03/04/2027\n3-4-27\n30.2.2027\nMarch 2027\nMarch 27th or 28th\n4 July\nMonday, 4 March 2027\nsoon\n46450",
    );
}

#[test]
fn flags_and_choices() {
    all_read_as("Urgent", "Yes\nTRUE\nx\nja\nда\n✅", "yes");
    all_read_as("Urgent", "no.\nNein\n0\nいいえ", "no");
    all_are_faults("Urgent", "maybe\nyes/no\nyes?\n-1");
    all_read_as("Kind", "sick leave\nSICK-LEAVE.", "Sick leave");
    all_read_as("Kind", "c++", "C++");
    all_are_faults("Kind", "sick\nC#");
}

#[test]
fn people_keep_their_order() {
    let lists = "
        Dan, ann lee and Bob
        d@x.org then Ann Lee, and then Bob Ortega y Gasset.
        Dan -> al -> bob
        Roe, Dan <D@x.org>; \"Lee, Ann\" <al@x.org>; bob@x.org<mailto:bob@x.org>
        ¶1. Dan¶2. Ann Lee¶3. Bob
        Dan,¶Ann Lee, Bob, Dan
    ";
    all_read_as("Route", lists, "d@x.org, al@x.org, bob@x.org");
    all_are_faults("Route", "Ann\nEve\nbob@x.org if he is in");
}

#[test]
fn two_values_for_one_field_are_a_fault() {
    let twice = "Amount is given twice, as \"300\" and as \"400\". Give it once.";
    assert_eq!(shown("Amount: 300\nTotal: 400", None), twice);
    assert!(shown("Monday\nAmount: 28\nTuesday\nAmount: 28", None).starts_with("Amount is given twice"));
}

#[test]
fn every_example_is_understood() {
    for spec in specs() {
        let line = english(example(&spec));
        assert!(typed(&line, None).values.contains_key(&spec.name), "{line}");
    }
}

#[test]
fn a_line_that_nearly_gives_a_field_is_named_but_not_taken() {
    let specs = specs();
    let specs: Vec<_> = specs.iter().collect();
    let hint = |text: &str, field: usize| near_miss(text, specs[field], &specs).map(english);
    let near = "
        Vender: Acme
        * Vedor = Acme
        | Vendors | Acme |
        Vendor name: Acme
        Name of vendor: Acme
        Vendor Acme Tools
    ";
    each(near, |text| hint(text, 1).is_some() && typed(text, None).values.is_empty());
    let far = "
        Vendor:
        Vender:
        Sender: Sam
        The vendor is Acme
        Vendor prices have gone up a lot
        What I think of the vendor: good
        : Acme
    ";
    each(far, |text| hint(text, 1).is_none());
    assert!(hint("Neededby: Monday", 3).is_some());
    assert_eq!(hint("Count: 3", 0), None);
    assert_eq!(
        hint("Amount (net): 250\nAmont: 300", 0).unwrap(),
        "If your line \"Amont: 300\" is meant for it, begin that with \"Amount:\"."
    );
}

#[test]
fn no_locale_makes_a_thousandth_of_a_sum() {
    for locale in [None, GERMAN, AMERICAN] {
        for label in ["Amount", "Fee", "Fee (JPY)", "Count"] {
            for number in ["1,250", "1.250", "4,000", "4.000", "1,255"] {
                let values = typed(&format!("{label}: {number}"), locale).values;
                let is_large = |value: &Value| value.to_string().starts_with(&number.replace([',', '.'], ""));
                assert!(values.values().all(is_large), "{label}: {number} in {locale:?}");
            }
        }
    }
    for text in ["Amount\t3\t450", "Amount | 3 | 450", "Amount: 1,250. Vendor: Acme", "Amount,Vendor\n1,250"] {
        assert_eq!(typed(text, AMERICAN).values.get("amount"), None, "{text}");
    }
}

#[test]
fn money_has_no_more_decimals_than_its_currency() {
    all_are_faults("Amount", "0.125\n12.3456\n1250.000\n1,250.500");
    all_are_faults("Fee", "12.50 JPY\n0.1255 KWD\n1234.567");
    all_read_as("Fee", "1250.00 JPY\n1250円", "1250.00 JPY");
    assert_eq!([shown("Fee: 1.255 KWD", AMERICAN), shown("Fee: 1.2550 KWD", None)], ["1.255 KWD"; 2]);
    assert!(shown("Amount: 1,255", GERMAN).contains("could mean 1255, or have too many decimals"));
}

#[test]
fn what_a_program_wrote_is_exact() {
    let (specs, directory) = (specs(), Directory::default());
    let typing = Typing { locale: GERMAN, today: Date::ZERO, directory: &directory };
    let written = |field: usize, text| parse_written(&specs[field], text, &typing).ok().map(|it| it.to_string());
    assert_eq!([written(0, "1.255"), written(0, "1.255 EUR")], [Some("1.255".to_owned()), Some("1.255".to_owned())]);
    assert_eq!((written(7, "480.00 $"), written(0, "480.00 USD")), (Some("480.00 $".to_owned()), None));
}

#[test]
fn a_fault_in_what_a_program_wrote_does_not_say_what_to_type() {
    let directory = Directory::default();
    let typing = Typing { locale: None, today: Date::ZERO, directory: &directory };
    let count = FieldSpec { name: "count".into(), kind: FieldKind::Integer, ..FieldSpec::default() };
    let fault = Field::Fraction { typed: "1.5".into() }.into();
    let expected = Field::Fault { field: count.label().to_owned(), fault };
    assert_eq!(parse_written(&count, "1.5", &typing), Err(expected.into()));
}

#[test]
fn a_currency_is_kept_or_checked_wherever_it_was_given() {
    let texts = "
        Fee: £210
        Fee: 210 gbp
        Fee (GBP): 210
        Fee: 210¶Currency: GBP
        Fee¶¶210¶¶GBP
        Fee\t210\tGBP
        | Fee | 210 | GBP |
        Fee\tWährung¶210\tGBP
        What\tFee\tUnit¶Hotel\t210\tGBP
        What\t\tFee\tNote¶Hotel\t£\t210\tpaid
        Currency;What;Fee¶GBP;Hotel;210
    ";
    each(texts, |text| shown(text, None) == "210.00 GBP");
    each(texts, |text| shown(&text.replace("Fee", "Amount"), None).contains("is not in EUR"));
    assert_eq!([shown("Fee: $5", None), shown("Fee: $5 CAD", None)], ["5.00 $", "5.00 CAD"]);
    all_are_faults("Fee", "€5 USD\n5 all");
}

#[test]
fn a_table_of_several_rows_fills_nothing_and_stays_whole() {
    let texts = "
        Day\tWhat\tAmount¶3 May\tPer diem\t28.00¶4 May\tPer diem\t28.00
        Amount\tWhat¶28.00\tPer diem¶28.00
        What\tAmount¶Train\t28¶¶Bus\t28
        No\tWhat\tAmount¶1\tTrain\t28¶Second day¶2\tTrain\t28
        No\tWhat\tAmount¶1\tTrain\t28¶No\tWhat\tAmount¶2\tTrain\t28
        What\tCount\tAmount¶Train\t1\t28¶Total\t\t28
        | Amount | Vendor |¶|---|---|¶| 28 | Acme |¶| 28 | Acme |
        Amount¶28.00¶28.00
        Amount:¶€ 28¶€ 28
    ";
    let specs = specs();
    each(texts, |text| {
        let hint = near_miss(text, &specs[0], &specs.iter().collect::<Vec<_>>()).map(english);
        typed(text, None) == Typed { rest: text.to_owned(), ..Typed::default() }
            && hint.unwrap().contains("several rows")
    });
    assert_eq!(shown("What\tCount\tAmount\nTrain\t1\t28\nBus\t1\t2\nAmount:\t30", None), "30.00");
}

#[test]
fn a_line_that_says_more_than_its_value_stays_in_the_text() {
    let texts = "
        What\tAmount\tVendor¶Hotel London\t210\tAcme
        Due: 4.3.2027 9:30
        Amount: about 300, without the taxi
    ";
    each(texts, |text| typed(text, None).rest == text);
    assert_eq!(typed("Amount\tVendor\n210\tAcme\nDue: 2027-03-04 00:00\nCount: 1.000", None).rest, "");
}
