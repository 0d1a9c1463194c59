Field-Fault = { $field }: { $fault }
Field-GivenTwice = O campo “{ $field }” aparece duas vezes, como “{ $first }” e como “{ $second }”. Informe-o uma só vez.
Field-InSeveralRows = Sua tabela tem várias linhas e, por isso, não dá um valor único. Acrescente uma linha que comece com “{ $field }:”.
Field-NearMiss = Se a linha “{ $line }” se refere a esse campo, comece-a com “{ $field }:”.
Field-OnlyForwarded = Encontramos “{ $field }: { $value }” apenas no e-mail encaminhado.
Field-ConfirmOrCorrect = Se isso vale para a sua solicitação, responda “{ Word-Confirm }”. Caso contrário, responda com a linha correta. O restante da solicitação e os arquivos ficam guardados.
Field-Ambiguous = “{ $typed }” pode significar { $one } ou { $other }. Escreva um dos dois.
Field-TooSmall = “{ $typed }” é baixo demais. O mínimo é { $least }.
Field-TooLarge = “{ $typed }” é alto demais. O máximo é { $most }.
Field-NotWhole = “{ $typed }” não é um número inteiro. Escreva, por exemplo, 12.
Field-Fraction = “{ $typed }” não é um número inteiro.
Field-NotAnAmount = “{ $typed }” não é um valor. Escreva, por exemplo, 1250,00.
Field-TooManyDecimals = { $most ->
        [0] “{ $typed }” tem casas decimais, que essa moeda não admite. Escreva, por exemplo, 1250.
       *[other] “{ $typed }” tem mais de { $most } casas decimais. Escreva, por exemplo, 1250,00.
    }
Field-MaybeThousands = “{ $typed }” pode significar { $whole } ou ter casas decimais demais. Escreva-o sem separador de milhares.
Field-OtherCurrency = “{ $typed }” não está em { $currency }. Informe o valor em { $currency }.
Field-CurrencyNotTaken = “{ $typed }” não está em uma moeda que aceitamos aqui: { $currencies }.
Field-SeveralCurrencies = “{ $typed }” cita mais de uma moeda. Informe apenas uma.
Field-NotADate = “{ $typed }” não é uma data. Escreva, por exemplo, { $example }.
Field-AmbiguousDate = “{ $typed }” pode significar { $one } ou { $other }. Escreva uma das duas datas.
Field-OtherWeekday = O dia da semana em “{ $typed }” não corresponde à data, que é { Format-Weekday }.
Field-NeitherYesNorNo = “{ $typed }” não é sim nem não.
Field-NoSuchOption = “{ $typed }” não é um destes valores: { $options }.
Field-SeveralAddresses = “{ $typed }” contém mais de um endereço. Separe as pessoas com vírgulas.
Field-UnknownName = Não conhecemos “{ $typed }”. Informe o endereço de e-mail.
Field-AmbiguousName = “{ $typed }” pode se referir a { $count } pessoas. Informe o nome completo ou o endereço de e-mail.
Field-NamesNobody = “{ $typed }” não indica ninguém.
Field-TooManyPeople = São mais de { $most } pessoas.
Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] Silva Suprimentos Ltda.
        [reason] O antigo está com defeito
        [place] Curitiba
        [person] Ana Silva
        [code] 4711
       *[other] …
    }
