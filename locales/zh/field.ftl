Field-Fault = { $field }：{ $fault }
Field-GivenTwice = “{ $field }”填写了两次，分别为“{ $first }”和“{ $second }”。请只填写一次。
Field-InSeveralRows = 您的表格有多行，无法确定唯一的值。请添加以“{ $field }:”开头的一行。
Field-NearMiss = 如果“{ $line }”这一行指的是该项，请以“{ $field }:”开头。
Field-OnlyForwarded = 我们只在您转发的邮件中找到了“{ $field }: { $value }”。
Field-ConfirmOrCorrect = 如果这适用于您的申请，请回复“{ Word-Confirm }”；否则请回复正确的内容。申请的其余内容和文件均已保留。
Field-Ambiguous = “{ $typed }”可能指 { $one }，也可能指 { $other }。请写明其中之一。
Field-TooSmall = “{ $typed }”过小，最小值为 { $least }。
Field-TooLarge = “{ $typed }”过大，最大值为 { $most }。
Field-NotWhole = “{ $typed }”不是整数。请按 12 这样填写。
Field-Fraction = “{ $typed }”不是整数。
Field-NotAnAmount = “{ $typed }”不是金额。请按 1250.00 这样填写。
Field-TooManyDecimals = { $most ->
        [0] “{ $typed }”带有小数，但该货币没有小数。请按 1250 这样填写。
       *[other] “{ $typed }”的小数超过{ $most }位。请按 1250.00 这样填写。
    }
Field-MaybeThousands = “{ $typed }”可能指 { $whole }，也可能是小数位过多。请不要使用千位分隔符。
Field-OtherCurrency = “{ $typed }”不是 { $currency } 金额。请以 { $currency } 填写。
Field-CurrencyNotTaken = “{ $typed }”的币种不在受理范围内。可用币种：{ $currencies }。
Field-SeveralCurrencies = “{ $typed }”包含多种货币。请只填写一种。
Field-NotADate = “{ $typed }”不是日期。请按{ $example }这样填写。
Field-AmbiguousDate = “{ $typed }”可能指{ $one }，也可能指{ $other }。请写明其中之一。
Field-OtherWeekday = “{ $typed }”中的星期与日期不符，当天是{ Format-Weekday }。
Field-NeitherYesNorNo = 无法判断“{ $typed }”表示是还是否。
Field-NoSuchOption = “{ $typed }”不在以下选项之中：{ $options }。
Field-SeveralAddresses = “{ $typed }”包含多个地址。请用逗号分隔。
Field-UnknownName = 未找到“{ $typed }”。请填写其邮箱地址。
Field-AmbiguousName = 有{ $count }人与“{ $typed }”相符。请填写全名或邮箱地址。
Field-NamesNobody = “{ $typed }”未指明任何人。
Field-TooManyPeople = 人数超过了{ $most }人的上限。
Field-Example = { $field }: { $value }
Field-ExampleOfText = { $field }: { $kind ->
        [firm] 华信办公用品有限公司
        [reason] 原有设备已损坏
        [place] 上海
        [person] 王芳
        [code] 4711
       *[other] …
    }
