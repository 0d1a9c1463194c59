Field-Fault = { $field }: { $fault }
Field-GivenTwice = „{ $field }“ ist doppelt angegeben, als „{ $first }“ und als „{ $second }“. Bitte nennen Sie nur einen Wert.
Field-InSeveralRows = Ihre Tabelle hat mehrere Zeilen und ergibt daher keinen einzelnen Wert. Bitte ergänzen Sie eine Zeile, die mit „{ $field }:“ beginnt.
Field-NearMiss = Falls Ihre Zeile „{ $line }“ dafür gedacht ist, beginnen Sie sie bitte mit „{ $field }:“.
Field-OnlyForwarded = „{ $field }: { $value }“ haben wir nur in der E-Mail gefunden, die Sie weitergeleitet haben.
Field-ConfirmOrCorrect = Wenn das für Ihren Antrag gilt, antworten Sie bitte mit „{ Word-Confirm }“, andernfalls mit der richtigen Zeile. Der übrige Antrag und seine Dateien bleiben erhalten.
Field-Ambiguous = „{ $typed }“ kann { $one } oder { $other } bedeuten. Bitte schreiben Sie eines von beiden.
Field-TooSmall = „{ $typed }“ ist zu klein. Der Mindestwert ist { $least }.
Field-TooLarge = „{ $typed }“ ist zu groß. Der Höchstwert ist { $most }.
Field-NotWhole = „{ $typed }“ ist keine ganze Zahl. Bitte schreiben Sie zum Beispiel 12.
Field-Fraction = „{ $typed }“ ist keine ganze Zahl.
Field-NotAnAmount = „{ $typed }“ ist kein Betrag. Bitte schreiben Sie zum Beispiel 1250,00.
Field-TooManyDecimals = { $most ->
        [0] „{ $typed }“ hat Nachkommastellen, die es in dieser Währung nicht gibt. Bitte schreiben Sie zum Beispiel 1250.
       *[other] „{ $typed }“ hat mehr als { $most } Nachkommastellen. Bitte schreiben Sie zum Beispiel 1250,00.
    }
Field-MaybeThousands = „{ $typed }“ kann { $whole } bedeuten oder zu viele Nachkommastellen haben. Bitte schreiben Sie den Betrag ohne Tausendertrennzeichen.
Field-OtherCurrency = „{ $typed }“ ist kein Betrag in { $currency }. Bitte geben Sie ihn in { $currency } an.
Field-CurrencyNotTaken = „{ $typed }“ lautet auf keine Währung, die wir hier annehmen: { $currencies }.
Field-SeveralCurrencies = „{ $typed }“ nennt mehrere Währungen. Bitte geben Sie nur eine an.
Field-NotADate = „{ $typed }“ ist kein Datum. Bitte schreiben Sie zum Beispiel { $example }.
Field-AmbiguousDate = „{ $typed }“ kann der { $one } oder der { $other } sein. Bitte schreiben Sie eines von beiden.
Field-OtherWeekday = Der Wochentag in „{ $typed }“ passt nicht zum Datum; dieses fällt auf einen { Format-Weekday }.
Field-NeitherYesNorNo = „{ $typed }“ ist weder ja noch nein.
Field-NoSuchOption = „{ $typed }“ steht nicht zur Wahl. Möglich sind: { $options }.
Field-SeveralAddresses = „{ $typed }“ enthält mehrere Adressen. Bitte trennen Sie Personen durch Kommas.
Field-UnknownName = „{ $typed }“ ist uns nicht bekannt. Bitte nennen Sie die E-Mail-Adresse.
Field-AmbiguousName = „{ $typed }“ passt auf { $count } Personen. Bitte nennen Sie den vollen Namen oder die E-Mail-Adresse.
Field-NamesNobody = „{ $typed }“ bezeichnet keine Person.
Field-TooManyPeople = Das sind mehr als { $most } Personen.
Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] Muster GmbH
        [reason] Das alte Gerät ist defekt
        [place] Hamburg
        [person] Erika Mustermann
        [code] 4711
       *[other] …
    }
