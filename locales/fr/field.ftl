Field-Fault = { $field } : { $fault }
Field-GivenTwice = Le champ « { $field } » figure deux fois, avec « { $first } » et « { $second } ». Ne l’indiquez qu’une fois.
Field-InSeveralRows = Votre tableau a plusieurs lignes et ne donne donc pas de valeur unique. Ajoutez une ligne commençant par « { $field } : ».
Field-NearMiss = Si votre ligne « { $line } » y correspond, faites-la commencer par « { $field } : ».
Field-OnlyForwarded = Nous n’avons trouvé « { $field } : { $value } » que dans le message que vous avez transféré.
Field-ConfirmOrCorrect = Si cela vaut pour votre demande, répondez « { Word-Confirm } ». Sinon, répondez avec la bonne ligne. Le reste de votre demande et ses fichiers sont conservés.
Field-Ambiguous = « { $typed } » peut signifier { $one } ou { $other }. Veuillez écrire l’un des deux.
Field-TooSmall = « { $typed } » est trop petit. Le minimum est { $least }.
Field-TooLarge = « { $typed } » est trop grand. Le maximum est { $most }.
Field-NotWhole = « { $typed } » n’est pas un nombre entier. Écrivez par exemple 12.
Field-Fraction = « { $typed } » n’est pas un nombre entier.
Field-NotAnAmount = « { $typed } » n’est pas un montant. Écrivez par exemple 1250,00.
Field-TooManyDecimals = { $most ->
        [0] « { $typed } » a des décimales, or cette devise n’en a pas. Écrivez par exemple 1250.
       *[other] « { $typed } » a plus de { $most } décimales. Écrivez par exemple 1250,00.
    }
Field-MaybeThousands = « { $typed } » peut signifier { $whole }, ou avoir trop de décimales. Écrivez-le sans séparateur de milliers.
Field-OtherCurrency = « { $typed } » n’est pas en { $currency }. Veuillez indiquer le montant en { $currency }.
Field-CurrencyNotTaken = « { $typed } » n’est pas dans une devise que nous acceptons ici{ " " }: { $currencies }.
Field-SeveralCurrencies = « { $typed } » mentionne plusieurs devises. N’en indiquez qu’une.
Field-NotADate = « { $typed } » n’est pas une date. Écrivez par exemple { $example }.
Field-AmbiguousDate = « { $typed } » peut désigner le { $one } ou le { $other }. Veuillez écrire l’un des deux.
Field-OtherWeekday = Le jour indiqué dans « { $typed } » ne correspond pas à la date, qui tombe un { Format-Weekday }.
Field-NeitherYesNorNo = « { $typed } » n’est ni oui ni non.
Field-NoSuchOption = « { $typed } » ne fait pas partie de ces valeurs : { $options }.
Field-SeveralAddresses = « { $typed } » contient plusieurs adresses. Séparez les personnes par une virgule.
Field-UnknownName = Nous ne connaissons pas « { $typed } ». Veuillez indiquer son adresse électronique.
Field-AmbiguousName = « { $typed } » peut désigner { $count } personnes. Indiquez le nom complet ou l’adresse électronique.
Field-NamesNobody = « { $typed } » ne désigne personne.
Field-TooManyPeople = Cela fait plus de { $most } personnes.
Field-Example = { $field } : { $value }
Field-ExampleOfText = { $field } : { $kind ->
        [firm] Dupont Fournitures SARL
        [reason] L’ancien est en panne
        [place] Lyon
        [person] Marie Martin
        [code] 4711
       *[other] …
    }
