Field-Fault = { $field }: { $fault }
Field-GivenTwice = Il campo «{ $field }» compare due volte, come «{ $first }» e come «{ $second }». Lo indichi una sola volta.
Field-InSeveralRows = La sua tabella ha più righe, quindi non dà un valore unico. Aggiunga una riga che inizi con «{ $field }:».
Field-NearMiss = Se la riga «{ $line }» si riferisce a questo campo, la faccia iniziare con «{ $field }:».
Field-OnlyForwarded = Abbiamo trovato «{ $field }: { $value }» solo nell’e-mail che ha inoltrato.
Field-ConfirmOrCorrect = Se vale per la sua richiesta, risponda «{ Word-Confirm }». Altrimenti risponda con la riga corretta. Il resto della richiesta e i suoi file restano salvati.
Field-Ambiguous = «{ $typed }» può significare { $one } o { $other }. Scriva uno dei due.
Field-TooSmall = «{ $typed }» è troppo basso. Il minimo è { $least }.
Field-TooLarge = «{ $typed }» è troppo alto. Il massimo è { $most }.
Field-NotWhole = «{ $typed }» non è un numero intero. Scriva ad esempio 12.
Field-Fraction = «{ $typed }» non è un numero intero.
Field-NotAnAmount = «{ $typed }» non è un importo. Scriva ad esempio 1250,00.
Field-TooManyDecimals = { $most ->
        [0] «{ $typed }» ha dei decimali, che questa valuta non prevede. Scriva ad esempio 1250.
       *[other] «{ $typed }» ha più di { $most } decimali. Scriva ad esempio 1250,00.
    }
Field-MaybeThousands = «{ $typed }» può significare { $whole } oppure avere troppi decimali. Lo scriva senza separatore delle migliaia.
Field-OtherCurrency = «{ $typed }» non è in { $currency }. Indichi l’importo in { $currency }.
Field-CurrencyNotTaken = «{ $typed }» non è in una valuta che accettiamo qui: { $currencies }.
Field-SeveralCurrencies = «{ $typed }» cita più valute. Ne indichi una sola.
Field-NotADate = «{ $typed }» non è una data. Scriva ad esempio { $example }.
Field-AmbiguousDate = «{ $typed }» può significare { $one } o { $other }. Scriva una delle due date.
Field-OtherWeekday = Il giorno della settimana in «{ $typed }» non corrisponde alla data, che cade di { Format-Weekday }.
Field-NeitherYesNorNo = «{ $typed }» non è né sì né no.
Field-NoSuchOption = «{ $typed }» non è tra questi valori: { $options }.
Field-SeveralAddresses = «{ $typed }» contiene più indirizzi. Separi le persone con una virgola.
Field-UnknownName = Non conosciamo «{ $typed }». Ne scriva l’indirizzo e-mail.
Field-AmbiguousName = «{ $typed }» può indicare { $count } persone. Scriva il nome completo o l’indirizzo e-mail.
Field-NamesNobody = «{ $typed }» non indica nessuno.
Field-TooManyPeople = Sono più di { $most } persone.
Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] Forniture Rossi S.r.l.
        [reason] Quello vecchio è guasto
        [place] Bologna
        [person] Anna Rossi
        [code] 4711
       *[other] …
    }
