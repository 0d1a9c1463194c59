Field-Fault = { $field }：{ $fault }
Field-GivenTwice = 「{ $field }」が「{ $first }」と「{ $second }」の2回記入されています。1回だけご記入ください。
Field-InSeveralRows = 表に複数の行があるため、値を1つに決められません。「{ $field }:」で始まる行を追加してください。
Field-NearMiss = 「{ $line }」の行が該当する場合は、行頭を「{ $field }:」にしてください。
Field-OnlyForwarded = 「{ $field }: { $value }」は、転送されたメールの中にのみ記載がありました。
Field-ConfirmOrCorrect = この内容で申請する場合は「{ Word-Confirm }」と、異なる場合は正しい行をご返信ください。申請のその他の内容とファイルは保存されています。
Field-Ambiguous = 「{ $typed }」は { $one } とも { $other } とも読めます。どちらかをご記入ください。
Field-TooSmall = 「{ $typed }」は小さすぎます。下限は { $least } です。
Field-TooLarge = 「{ $typed }」は大きすぎます。上限は { $most } です。
Field-NotWhole = 「{ $typed }」は整数ではありません。12 のようにご記入ください。
Field-Fraction = 「{ $typed }」は整数ではありません。
Field-NotAnAmount = 「{ $typed }」を金額として読み取れません。1250 のようにご記入ください。
Field-TooManyDecimals = { $most ->
        [0] 「{ $typed }」には小数がありますが、この通貨では使えません。1250 のようにご記入ください。
       *[other] 「{ $typed }」は小数が{ $most }桁を超えています。1250.00 のようにご記入ください。
    }
Field-MaybeThousands = 「{ $typed }」は { $whole } とも、小数の桁が多すぎる数とも読めます。桁区切りを入れずにご記入ください。
Field-OtherCurrency = 「{ $typed }」は { $currency } ではありません。{ $currency } でご記入ください。
Field-CurrencyNotTaken = 「{ $typed }」の通貨は受け付けられません。使用できる通貨：{ $currencies }。
Field-SeveralCurrencies = 「{ $typed }」には複数の通貨が含まれています。1つだけご記入ください。
Field-NotADate = 「{ $typed }」を日付として読み取れません。{ $example }のようにご記入ください。
Field-AmbiguousDate = 「{ $typed }」は{ $one }とも{ $other }とも読めます。どちらかをご記入ください。
Field-OtherWeekday = 「{ $typed }」の曜日が日付と合いません。この日は{ Format-Weekday }曜日です。
Field-NeitherYesNorNo = 「{ $typed }」は、はい・いいえのどちらでもありません。
Field-NoSuchOption = 「{ $typed }」は選択肢（{ $options }）にありません。
Field-SeveralAddresses = 「{ $typed }」には複数のアドレスがあります。カンマで区切ってください。
Field-UnknownName = 「{ $typed }」に該当する方が見つかりません。メールアドレスをご記入ください。
Field-AmbiguousName = 「{ $typed }」に該当する方が{ $count }名います。フルネームかメールアドレスをご記入ください。
Field-NamesNobody = 「{ $typed }」には人名がありません。
Field-TooManyPeople = 上限の{ $most }名を超えています。
Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] 株式会社山田商事
        [reason] 既存の機器が故障したため
        [place] 大阪
        [person] 山田 花子
        [code] 4711
       *[other] …
    }
