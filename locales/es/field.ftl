Field-Fault = { $field }: { $fault }
Field-GivenTwice = El campo «{ $field }» aparece dos veces, como «{ $first }» y como «{ $second }». Indíquelo una sola vez.
Field-InSeveralRows = Su tabla tiene varias filas, por lo que no da un valor único. Añada una línea que empiece por «{ $field }:».
Field-NearMiss = Si su línea «{ $line }» se refiere a ese campo, empiécela con «{ $field }:».
Field-OnlyForwarded = Solo hemos encontrado «{ $field }: { $value }» en el correo que usted reenvió.
Field-ConfirmOrCorrect = Si eso vale para su solicitud, responda «{ Word-Confirm }». Si no, responda con la línea correcta. El resto de su solicitud y sus archivos se conservan.
Field-Ambiguous = «{ $typed }» puede significar { $one } o { $other }. Escriba uno de los dos.
Field-TooSmall = «{ $typed }» es demasiado bajo. El mínimo es { $least }.
Field-TooLarge = «{ $typed }» es demasiado alto. El máximo es { $most }.
Field-NotWhole = «{ $typed }» no es un número entero. Escriba, por ejemplo, 12.
Field-Fraction = «{ $typed }» no es un número entero.
Field-NotAnAmount = «{ $typed }» no es un importe. Escriba, por ejemplo, 1250,00.
Field-TooManyDecimals = { $most ->
        [0] «{ $typed }» tiene decimales, y su moneda no los admite. Escriba, por ejemplo, 1250.
       *[other] «{ $typed }» tiene más de { $most } decimales. Escriba, por ejemplo, 1250,00.
    }
Field-MaybeThousands = «{ $typed }» puede significar { $whole } o tener demasiados decimales. Escríbalo sin separador de miles.
Field-OtherCurrency = «{ $typed }» no está en { $currency }. Indique el importe en { $currency }.
Field-CurrencyNotTaken = «{ $typed }» no está en una moneda que aceptemos aquí: { $currencies }.
Field-SeveralCurrencies = «{ $typed }» menciona varias monedas. Indique solo una.
Field-NotADate = «{ $typed }» no es una fecha. Escriba, por ejemplo, { $example }.
Field-AmbiguousDate = «{ $typed }» puede ser el { $one } o el { $other }. Escriba una de las dos fechas.
Field-OtherWeekday = El día de la semana de «{ $typed }» no corresponde a esa fecha, que cae en { Format-Weekday }.
Field-NeitherYesNorNo = «{ $typed }» no es ni sí ni no.
Field-NoSuchOption = «{ $typed }» no es uno de estos valores: { $options }.
Field-SeveralAddresses = «{ $typed }» contiene varias direcciones. Separe a las personas con comas.
Field-UnknownName = No conocemos a «{ $typed }». Escriba su dirección de correo.
Field-AmbiguousName = «{ $typed }» puede referirse a { $count } personas. Escriba el nombre completo o la dirección de correo.
Field-NamesNobody = «{ $typed }» no designa a nadie.
Field-TooManyPeople = Son más de { $most } personas.
Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] Suministros García S.L.
        [reason] El anterior está averiado
        [place] Valencia
        [person] Ana García
        [code] 4711
       *[other] …
    }
