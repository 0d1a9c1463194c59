//! Fields of every type, with and without a locale.
#![no_main]

use routeslip_fuzz::mail::fields::{self, Typing};
use routeslip_fuzz::model::{Directory, FieldKind, FieldSpec, Locale};

libfuzzer_sys::fuzz_target!(|text: &str| {
    use FieldKind::*;
    let kinds = [
        ("vendor", Text),
        ("count", Integer),
        ("amount", Money),
        ("date", Date),
        ("urgent", Bool),
        ("size", Choice),
        ("to", People),
    ];
    let options = vec!["small".to_owned(), "large".to_owned()];
    let specs = kinds.map(|(name, kind)| FieldSpec {
        name: name.to_owned(),
        kind,
        labels: vec![name.to_owned()],
        options: options.clone(),
        ..FieldSpec::default()
    });
    specs.iter().for_each(|spec| drop(fields::near_miss(text, spec, &specs.each_ref())));
    for locale in [None, Some(Locale { decimal_comma: true, month_first: false })] {
        let typing = Typing { locale, today: jiff::civil::date(2027, 1, 4), directory: &Directory::default() };
        fields::read(text, &specs.each_ref(), &typing);
        specs.iter().for_each(|spec| drop(fields::parse(spec, text, &typing)));
    }
});
