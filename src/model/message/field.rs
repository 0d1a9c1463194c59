//! Why a value that someone typed is not taken, and how to write it.

use crate::model::{Date, Message, Value};

super::messages! {
    /// Whole sentences, or a line to copy. `typed` is the value as it was written, and `field` is the field's label.
    Field {
        Fault { field: String, fault: Message },
        GivenTwice { field: String, first: String, second: String },
        InSeveralRows { field: String },
        NearMiss { field: String, line: String },
        OnlyForwarded { field: String, value: Value },
        ConfirmOrCorrect,
        Ambiguous { typed: String, one: String, other: String },
        TooSmall { typed: String, least: String },
        TooLarge { typed: String, most: String },
        NotWhole { typed: String },
        /// Like `NotWhole`, for a value that a program wrote, and so with no advice on how to type it.
        Fraction { typed: String },
        NotAnAmount { typed: String },
        TooManyDecimals { typed: String, most: usize },
        MaybeThousands { typed: String, whole: String },
        OtherCurrency { typed: String, currency: String },
        /// Like `OtherCurrency`, for a value that a program wrote.
        CurrencyNotTaken { typed: String, currencies: Vec<String> },
        SeveralCurrencies { typed: String },
        NotADate { typed: String, example: Date },
        AmbiguousDate { typed: String, one: Date, other: Date },
        /// `weekday` is 1 for Monday.
        OtherWeekday { typed: String, weekday: usize },
        NeitherYesNorNo { typed: String },
        NoSuchOption { typed: String, options: Vec<String> },
        SeveralAddresses { typed: String },
        UnknownName { typed: String },
        AmbiguousName { typed: String, count: usize },
        NamesNobody { typed: String },
        TooManyPeople { most: usize },
        Example { field: String, value: Value },
        /// `kind` is `firm`, `reason`, `place`, `person`, `code` or `other`.
        ExampleOfText { field: String, kind: String },
    }
}
