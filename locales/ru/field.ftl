Field-Fault = { $field }: { $fault }
Field-GivenTwice = Поле «{ $field }» указано дважды: «{ $first }» и «{ $second }». Укажите его один раз.
Field-InSeveralRows = В вашей таблице несколько строк, поэтому единого значения нет. Добавьте строку, начинающуюся с «{ $field }:».
Field-NearMiss = Если к нему относится строка «{ $line }», начните её с «{ $field }:».
Field-OnlyForwarded = Значение «{ $field }: { $value }» мы нашли только в пересланном вами письме.
Field-ConfirmOrCorrect = Если оно верно для вашей заявки, ответьте «{ Word-Confirm }». Если нет, пришлите правильную строку. Остальная часть заявки и её файлы сохранены.
Field-Ambiguous = «{ $typed }» может означать { $one } или { $other }. Напишите один из этих вариантов.
Field-TooSmall = «{ $typed }» — слишком мало. Минимум: { $least }.
Field-TooLarge = «{ $typed }» — слишком много. Максимум: { $most }.
Field-NotWhole = «{ $typed }» — не целое число. Напишите, например, 12.
Field-Fraction = «{ $typed }» — не целое число.
Field-NotAnAmount = «{ $typed }» — не сумма. Напишите, например, 1250,00.
Field-TooManyDecimals = { $most ->
        [0] В «{ $typed }» есть дробная часть, а у этой валюты её нет. Напишите, например, 1250.
       *[other] В «{ $typed }» больше { $most } знаков после запятой. Напишите, например, 1250,00.
    }
Field-MaybeThousands = «{ $typed }» может означать { $whole } или содержать лишние знаки после запятой. Напишите сумму без разделителя тысяч.
Field-OtherCurrency = Сумма «{ $typed }» указана не в { $currency }. Укажите её в { $currency }.
Field-CurrencyNotTaken = Сумма «{ $typed }» указана не в той валюте, которую мы здесь принимаем: { $currencies }.
Field-SeveralCurrencies = В «{ $typed }» названо несколько валют. Укажите одну.
Field-NotADate = «{ $typed }» — не дата. Напишите, например: { $example }
Field-AmbiguousDate = «{ $typed }» может означать { $one } или { $other } — напишите одну из этих дат.
Field-OtherWeekday = День недели в «{ $typed }» не совпадает с датой: это { Format-Weekday }.
Field-NeitherYesNorNo = «{ $typed }» не означает ни да, ни нет.
Field-NoSuchOption = «{ $typed }» не входит в список: { $options }.
Field-SeveralAddresses = В «{ $typed }» несколько адресов. Разделите людей запятыми.
Field-UnknownName = Мы не знаем, кто это: «{ $typed }». Укажите адрес электронной почты.
Field-AmbiguousName = Под «{ $typed }» подходит несколько человек ({ $count }). Укажите полное имя или адрес электронной почты.
Field-NamesNobody = В «{ $typed }» никто не назван.
Field-TooManyPeople = Указано слишком много людей (максимум: { $most }).
Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] ООО Ромашка
        [reason] Старый вышел из строя
        [place] Казань
        [person] Анна Иванова
        [code] 4711
       *[other] …
    }
