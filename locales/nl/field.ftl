Field-Fault = { $field }: { $fault }
Field-GivenTwice = ‘{ $field }’ staat er twee keer, als ‘{ $first }’ en als ‘{ $second }’. Geef één waarde op.
Field-InSeveralRows = Uw tabel heeft meerdere rijen en levert dus niet één waarde op. Voeg een regel toe die begint met ‘{ $field }:’.
Field-NearMiss = Als uw regel ‘{ $line }’ daarvoor bedoeld is, begin die dan met ‘{ $field }:’.
Field-OnlyForwarded = Wij vonden ‘{ $field }: { $value }’ alleen in de e-mail die u hebt doorgestuurd.
Field-ConfirmOrCorrect = Geldt dat voor uw aanvraag, antwoord dan ‘{ Word-Confirm }’. Zo niet, antwoord dan met de juiste regel. De rest van uw aanvraag en de bestanden blijven bewaard.
Field-Ambiguous = ‘{ $typed }’ kan { $one } of { $other } betekenen. Schrijf een van beide.
Field-TooSmall = ‘{ $typed }’ is te laag. Het minimum is { $least }.
Field-TooLarge = ‘{ $typed }’ is te hoog. Het maximum is { $most }.
Field-NotWhole = ‘{ $typed }’ is geen geheel getal. Schrijf bijvoorbeeld 12.
Field-Fraction = ‘{ $typed }’ is geen geheel getal.
Field-NotAnAmount = ‘{ $typed }’ is geen bedrag. Schrijf bijvoorbeeld 1250,00.
Field-TooManyDecimals = { $most ->
        [0] ‘{ $typed }’ heeft decimalen, en die kent deze valuta niet. Schrijf bijvoorbeeld 1250.
       *[other] ‘{ $typed }’ heeft meer dan { $most } decimalen. Schrijf bijvoorbeeld 1250,00.
    }
Field-MaybeThousands = ‘{ $typed }’ kan { $whole } betekenen, of te veel decimalen hebben. Schrijf het zonder teken tussen de duizendtallen.
Field-OtherCurrency = ‘{ $typed }’ is niet in { $currency }. Geef het bedrag op in { $currency }.
Field-CurrencyNotTaken = ‘{ $typed }’ is niet in een valuta die wij hier aannemen: { $currencies }.
Field-SeveralCurrencies = ‘{ $typed }’ noemt meer dan één valuta. Geef er één op.
Field-NotADate = ‘{ $typed }’ is geen datum. Schrijf bijvoorbeeld { $example }.
Field-AmbiguousDate = ‘{ $typed }’ kan { $one } of { $other } betekenen. Schrijf een van beide.
Field-OtherWeekday = De weekdag in ‘{ $typed }’ past niet bij de datum; die valt op een { Format-Weekday }.
Field-NeitherYesNorNo = ‘{ $typed }’ is geen ja en geen nee.
Field-NoSuchOption = ‘{ $typed }’ is niet een van deze waarden: { $options }.
Field-SeveralAddresses = ‘{ $typed }’ bevat meerdere adressen. Zet een komma tussen personen.
Field-UnknownName = Wij kennen ‘{ $typed }’ niet. Geef het e-mailadres op.
Field-AmbiguousName = ‘{ $typed }’ past bij { $count } personen. Geef de volledige naam of het e-mailadres op.
Field-NamesNobody = ‘{ $typed }’ duidt niemand aan.
Field-TooManyPeople = Dat zijn meer dan { $most } personen.
Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] Jansen Kantoorartikelen B.V.
        [reason] De oude is defect
        [place] Utrecht
        [person] Anna Jansen
        [code] 4711
       *[other] …
    }
