### Why a value that someone typed is not taken, and how to write it.

Field-Fault = { $field }: { $fault }
Field-GivenTwice = { $field } is given twice, as "{ $first }" and as "{ $second }". Give it once.
Field-InSeveralRows = Your table has several rows, so it gives no one value. Add a line that begins with "{ $field }:".
Field-NearMiss = If your line "{ $line }" is meant for it, begin that with "{ $field }:".
Field-OnlyForwarded = We found "{ $field }: { $value }" only in the mail that you forwarded.
Field-ConfirmOrCorrect = If that holds for your request, reply with "{ Word-Confirm }". If not, reply with the right line. The rest of your request, and its files, are kept.

## Numbers and money

Field-Ambiguous = "{ $typed }" could mean { $one } or { $other }. Write one of those.
Field-TooSmall = "{ $typed }" is too small. The least is { $least }.
Field-TooLarge = "{ $typed }" is too large. The most is { $most }.
Field-NotWhole = "{ $typed }" is not a whole number. Write it like 12.
Field-Fraction = "{ $typed }" is not a whole number.
Field-NotAnAmount = "{ $typed }" is not an amount. Write it like 1250.00.
Field-TooManyDecimals = { $most ->
        [0] "{ $typed }" has decimals, and its currency has none. Write it like 1250.
       *[other] "{ $typed }" has more than { $most } decimals. Write it like 1250.00.
    }
Field-MaybeThousands = "{ $typed }" could mean { $whole }, or have too many decimals. Write it without a mark between the thousands.
Field-OtherCurrency = "{ $typed }" is not in { $currency }. Give the amount in { $currency }.
Field-CurrencyNotTaken = "{ $typed }" is not in a currency that we take here: { $currencies }.
Field-SeveralCurrencies = "{ $typed }" names more than one currency. Give just one.

## Dates

Field-NotADate = "{ $typed }" is not a date. Write it like { $example }.
Field-AmbiguousDate = "{ $typed }" could mean { $one } or { $other }. Write one of those.
Field-OtherWeekday = "{ $typed }" names another weekday than that date's, which is { $weekday ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    }.

## Choices and people

Field-NeitherYesNorNo = "{ $typed }" is neither yes nor no.
Field-NoSuchOption = "{ $typed }" is not one of: { $options }.
Field-SeveralAddresses = "{ $typed }" is more than one address. Put a comma between people.
Field-UnknownName = "{ $typed }" is nobody we know. Write their mail address.
Field-AmbiguousName = "{ $typed }" could be any of { $count } people. Write the full name or the mail address.
Field-NamesNobody = "{ $typed }" names nobody.
Field-TooManyPeople = That is more than { $most } people.

## Lines to copy

Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] Acme Supplies Ltd
        [reason] The old one is broken
        [place] Manchester
        [person] Ann Lee
        [code] 4711
       *[other] …
    }
