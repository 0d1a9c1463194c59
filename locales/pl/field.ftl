Field-Fault = { $field }: { $fault }
Field-GivenTwice = Pole „{ $field }” podano dwa razy, jako „{ $first }” i jako „{ $second }”. Prosimy podać je raz.
Field-InSeveralRows = Tabela ma kilka wierszy, więc nie daje jednej wartości. Prosimy dodać wiersz zaczynający się od „{ $field }:”.
Field-NearMiss = Jeśli dotyczy go wiersz „{ $line }”, prosimy zacząć ten wiersz od „{ $field }:”.
Field-OnlyForwarded = „{ $field }: { $value }” znaleźliśmy tylko w przekazanej wiadomości.
Field-ConfirmOrCorrect = Jeśli dotyczy to Państwa wniosku, prosimy odpowiedzieć „{ Word-Confirm }”. Jeśli nie, prosimy przesłać właściwy wiersz. Reszta wniosku i jego pliki zostały zachowane.
Field-Ambiguous = „{ $typed }” może oznaczać { $one } lub { $other }. Prosimy wpisać jedną z tych wartości.
Field-TooSmall = „{ $typed }” to za mało. Minimum wynosi { $least }.
Field-TooLarge = „{ $typed }” to za dużo. Maksimum wynosi { $most }.
Field-NotWhole = „{ $typed }” nie jest liczbą całkowitą. Prosimy wpisać np. 12.
Field-Fraction = „{ $typed }” nie jest liczbą całkowitą.
Field-NotAnAmount = „{ $typed }” nie jest kwotą. Prosimy wpisać np. 1250,00.
Field-TooManyDecimals = { $most ->
        [0] „{ $typed }” ma część ułamkową, której ta waluta nie ma. Prosimy wpisać np. 1250.
       *[other] „{ $typed }” ma za dużo miejsc po przecinku (najwyżej { $most }). Prosimy wpisać np. 1250,00.
    }
Field-MaybeThousands = „{ $typed }” może oznaczać { $whole } albo mieć za dużo miejsc po przecinku. Prosimy wpisać kwotę bez separatora tysięcy.
Field-OtherCurrency = „{ $typed }” nie jest kwotą w { $currency }. Prosimy podać ją w { $currency }.
Field-CurrencyNotTaken = „{ $typed }” nie jest kwotą w walucie, którą tu przyjmujemy: { $currencies }.
Field-SeveralCurrencies = „{ $typed }” wymienia kilka walut. Prosimy podać jedną.
Field-NotADate = „{ $typed }” nie jest datą. Prosimy wpisać np. { $example }.
Field-AmbiguousDate = „{ $typed }” może oznaczać { $one } lub { $other }. Prosimy wpisać jedną z tych dat.
Field-OtherWeekday = Dzień tygodnia w „{ $typed }” nie pasuje do daty; ten dzień to { Format-Weekday }.
Field-NeitherYesNorNo = „{ $typed }” nie oznacza ani tak, ani nie.
Field-NoSuchOption = „{ $typed }” nie jest jedną z wartości: { $options }.
Field-SeveralAddresses = „{ $typed }” zawiera kilka adresów. Prosimy rozdzielić osoby przecinkami.
Field-UnknownName = Nie znamy osoby „{ $typed }”. Prosimy podać jej adres e-mail.
Field-AmbiguousName = „{ $typed }” pasuje do { $count } osób. Prosimy podać imię i nazwisko lub adres e-mail.
Field-NamesNobody = „{ $typed }” nikogo nie wskazuje.
Field-TooManyPeople = To za dużo osób (najwyżej { $most }).
Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] Kowalski Sp. z o.o.
        [reason] Stary sprzęt jest uszkodzony
        [place] Poznań
        [person] Anna Kowalska
        [code] 4711
       *[other] …
    }
