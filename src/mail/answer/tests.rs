use super::*;
use crate::mail::text::tests::each;
use crate::model::{Text, TokenId};

fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| word.to_string()).collect()
}

fn said(text: &str) -> Said {
    read(text, &strings(&["approve", "reject"]), &strings(&["pay", "put-on-hold"]))
}

fn choice_of(said: Said) -> Option<String> {
    if let Said::Choice { choice, .. } = said { Some(choice) } else { None }
}

fn choice(choice: &str, comment: &str) -> Said {
    Said::Choice { choice: choice.into(), comment: comment.into() }
}

pub(in crate::mail) const APPROVALS: &str = r#"
    approve
    APPROVED!!!
    *Approved*
    "Approve"
    Approved, thanks.
    Approved thanks Sam
    Approved 👍
    I approve
    I approve this request.
    This is approved from my side.
    Approved as requested - please charge cost centre 4410.
    Hi Sam,¶¶Approved. Please order today.
    Hi Sam, approved.
    hi sam¶approved
    Sam,¶¶Approved.
    Dear Dr. Lee,¶¶I hereby approve.
    Good morning all,¶Thanks, Sam!¶Approved.
    Approved. No need to ask me again.
    Approved. Let me know if you need anything else.
    Approved.¶Don't forget the receipt.
    Approved.¶I am out of the office next week, so Tom will sign for the parcel.
    Approved. See https://example.com/q?id=4 for the terms.
    Approved. Good price. When it comes, tell Tom. Is he in?
    approve¶=1+1
    Sorry for the wait, approved.
    Approved /Ann
    Reviewed and approved
    For my part, approved.
    Yes
    Yes please
    OK, thanks!
    ok thx
    LGTM, thank you, Sam
    Yes, approved. Order them.
    Looks good to me, go ahead.
    That's fine.
    Yes¶Charge it to 4410.¶¶Maria
    Genehmigt
    Hallo Frau Weiß,¶¶hiermit genehmigt. Bitte heute bestellen.
    Ja, danke.
    Von meiner Seite freigegeben.
    Bonjour,¶¶J’approuve. Merci pour le devis.
    Bon pour accord
    Aprobado, gracias. Se puede pedir hoy.
    Sí
    Aprovado. Pode lançar no centro de custo 12.
    Approvato, grazie.
    Akkoord, graag bestellen.
    Dzień dobry,¶akceptuję.
    Иван, добрый день!¶Согласовано.
    Не возражаю.
    田中様¶お疲れ様です。森田です。¶承認します。よろしくお願いいたします。
    王经理，您好：¶同意，请尽快采购。
    好的，谢谢
"#;

pub(in crate::mail) const REFUSALS: &str = "
    reject
    Rejected - not in the budget.
    Rejected because we have two.
    Rejected, nice idea but too dear.
    Reject: why do we need it?
    Rejected, we only buy from approved suppliers.
    Rejected. If it gets cheaper, ask again.
    Not approved
    I do not approve this.
    Sorry, declined.
    No
    No, wrong amount
    No thanks
    No, the price is not OK.
    No. We have one.
    Nicht genehmigt. Der Preis ist zu hoch.
    Leider abgelehnt.
    Nein, zu teuer.
    Refusé, trop cher.
    No aprobado.
    No, es demasiado caro.
    Não aprovo.
    Non approvo.
    Niet akkoord.
    Nie, to za drogo.
    Не согласовано.
    承認しません。
    不同意，价格太高。
";

const UNDECIDED: &str = r#"
    Approve?
    Approved?!
    Approved, right?
    Approved. Is it in the budget?
    ¿Aprobado
    Approved if it is under 500
    Approved, provided legal signs.
    Approved (pending legal)
    Approved - subject to budget
    Approved, up to 500.
    Approved, I think.
    Approved, approx. 500 only
    Approved... not!
    Approved: no
    Approved.¶But only one.
    Approved. Thanks, Sam. Wait for Tom.
    Approved. Good price. Well found. Only if legal agrees.
    Approved. Good price. Well found.¶PS ask Tom first
    Approved. Nice. Good. Just kidding.
    Approved. Aber nur eins.
    Approved. Si Tom est d'accord.
    Approved ❌
    Approved by Tom last week
    Approved suppliers are on the list.
    Approve<mailto:desk@example.com?body=approve>
    Approve¶Reject
    Approve / Reject
    Approve. Good. Very good. Yes.¶¶Reject
    Approve¶¶No
    [ ] Approve [x] Reject
    ~~Approved~~
    A̶p̶p̶r̶o̶v̶e̶d̶
    Un-approved
    Tom approved
    Tom, approve
    Please approve
    Who approved this?
    I would approve
    I can't approve this yet.
    Not approved yet
    Not yet approved
    Don't reject
    Not rejected
    Hi, not sure.¶Approved
    Maybe,¶approved
    Tom wrote this¶Approved
    Yes, but order one.
    Yes, I got it.
    Yes and no
    Yes?
    OK...
    Yeah, yeah
    Rejected: no
    Approved: ______
    Approved*¶¶* with the rebate
    Approved.¶¶My mistake, that was for the other lathe.
    OK, I will look tomorrow
    OK¶I'll read it on the train.
    OK thanks¶Will check later
    OK¶I am away until Monday.
    Yes, reject it.
    Agreed, it is too dear.
    Fine¶Why do we need it
    Thanks!
    👍
    Confirmed
    No problem
    No, no problem.
    No, go ahead.
    No, that's fine.
    No, not yet.
    No, I haven't seen it.
    No, but ask Tom.
    No, why?
    No, don't reject it
    No, I can't open the file
    No, I'm on holiday
    Nein, das ist schon in Ordnung
    Approved, says Tom.
    OK¶Tom will handle this
    Ok¶Je transmets à Paul
    承認お願いします
    承認、お願いします
    No, ask Tom.
    Reject... not!
    Approved, should the budget allow.
    OK¶Thanks for the reminder.
    No. 5 is the wrong part.
    No-one told me.
    No¶I will check tomorrow.
    Reject?
    Rejected, unless it gets cheaper.
    Rejected, but only the second one.
    Rejected, I think.
    Rejected. Sorry, I meant approved.
    Reject¶Approve
    Genehmigt, wenn das Budget reicht.
    Ja, aber nur eins.
    Ja¶Ich schaue morgen.
    Noch nicht genehmigt
    Kein Problem
    Approuvé sous réserve du budget.
    Validé, si Tom est d'accord.
    Oui, mais pas tout.
    Non, pas encore.
    Si el precio baja, aprobado.
    Aprobado, pero solo uno.
    No sé.
    No, todavía no.
    No momento estou sem acesso.
    Aprovado, se couber no orçamento.
    Approvato, ma solo uno.
    Non so.
    Akkoord, mits binnen budget.
    Nie wiem.
    Tak, ale tylko jeden.
    Tak for din mail.
    No, jasně.
    Согласовано, если есть бюджет.
    Да нет, наверное.
    Нет проблем
    承認しますか
    承認します。ただし、予算内に限ります。
    はい、確認します。
    まだ承認できません。
    同意吗
    同意，但是要先问法务。
    不拒绝
    不好意思
    好的，我看看
    OK¶men bara om det ryms i budgeten
"#;

#[test]
fn ordinary_answers_are_understood() {
    each(APPROVALS, |text| choice_of(said(text)).as_deref() == Some("approve"));
    each(REFUSALS, |text| choice_of(said(text)).as_deref() == Some("reject"));
    assert_eq!(said("Approuve\u{301}"), choice("approve", ""));
}

#[test]
fn doubt_decides_nothing() {
    each(UNDECIDED, |text| choice_of(said(text)).is_none());
}

#[test]
fn a_consent_is_not_narrowed_by_a_sum_or_a_fragment() {
    let narrowed = "
        Approved (for 300 CHF)
        Approve: €300
        Approved.¶You can spend 300 euros.
        Approved, 50%
        Approved - 4 chairs
        Approved: 0
        Approved. You may have 3.
        Approved, please clear it with Tom
        Approved, second-hand
        Approved; standard delivery
        Approved. The blue one.
        Approved¶For the Leeds office
        Genehmigt, zweite Klasse
        Validé, pour trois mois
        Согласовано, на месяц
        同意，经济舱
    ";
    each(narrowed, |text| matches!(said(text), Said::Unclear(_)));
    let commented = "
        approve: lab stock
        Approved, makes sense.
        Approved, the price is fair.
        Approved - cost centre 4410
        Approved. Please raise PO 77.
        Approved, bon voyage!
        Approved, Sam
        Approved (Ann Lee)
        Approved, Sam found a supplier in the next street.
        Approved. Long time coming!
        *Approved*¶*Ann Lee*
        Approved¶Ann Lee¶12 Mill Lane¶+44 113 496 0000
        Genehmigt, viel Erfolg
    ";
    each(commented, |text| choice_of(said(text)).as_deref() == Some("approve"));
    assert_eq!(said("Rejected, 300 EUR over"), choice("reject", "300 EUR over"));
}

#[test]
fn a_bare_no_goes_on_only_with_a_reason_to_refuse() {
    let reasons = "
        No, Sam
        No, Sam, we already have one.
        No - please resubmit.
        No, Tom can lend you his.
        No, because Tom has one.
        Nee, dat is te veel.
    ";
    each(reasons, |text| choice_of(said(text)).as_deref() == Some("reject"));
    let talk = "
        No, buy it
        No. Carry on.
        Nein, mach ruhig
        Non, rien à signaler
        Нет, покупайте
    ";
    each(talk, |text| matches!(said(text), Said::Unclear(_)));
}

#[test]
fn the_sender_is_told_which_words_were_in_the_way() {
    let why = |text: &str| if let Said::Unclear(why) = said(text) { why } else { panic!("{text}") };
    assert!(why("Approved, provided legal signs.").contains("\"provided legal signs\""));
    assert!(why("Approve\nReject").contains("\"Reject\", which is a different answer"));
    assert!(why("Nice lathe.\nApproved").contains("not on its first line"));
    assert!(why(&format!("Approved\n{}", "log ".repeat(30_000))).contains("too long"));
    assert_eq!(said("Which colour is it?"), Said::Nothing);
    assert_eq!(read("Yes, green.", &[], &[]), Said::Nothing);
}

#[test]
fn the_comment_is_what_follows_without_the_token() {
    let token = Token::random(TokenId(1));
    assert_eq!(said(&format!("approve\n\n\nRef: {token}")), choice("approve", ""));
    assert_eq!(
        said(&format!("Hi,\nReject: too dear\n- and late\nRef: {token}")),
        choice("reject", "too dear\n- and late")
    );
    assert_eq!(said("Yes, approved. Order soon."), choice("approve", "Order soon."));
}

#[test]
fn a_state_has_its_own_choices() {
    let choices = strings(&["sign", "sign-with_changes", "rework", "send back"]);
    let said = |text| read(text, &choices, &[]);
    assert_eq!(said("Signed, thanks"), choice("sign", "thanks"));
    assert_eq!(said("Yes, sign."), choice("sign", ""));
    assert_eq!(said("Sign with changes: see page 2"), choice("sign-with_changes", "see page 2"));
    assert_eq!(said("Rework: can you cap liability?"), choice("rework", "can you cap liability?"));
    assert_eq!(said("SEND-BACK"), choice("send back", ""));
    for text in ["Approved", "Yes", "No", "Sign, if legal agrees", "sign\nrework", "Rework?", "Sign here", "Don't sign"]
    {
        assert_eq!(choice_of(said(text)), None, "{text}");
    }
    let said = |text| choice_of(read(text, &strings(&["yes", "no"]), &[]));
    assert_eq!(
        [said("Yes"), said("No, too far"), said("Yes, I saw it")],
        [Some("yes".into()), Some("no".into()), None]
    );
}

#[test]
fn an_own_choice_may_be_worded_as_people_say_it() {
    let choices = strings(&["sign_off", "rework", "send_back", "resubmit", "verify", "approval"]);
    let said = |text: &str| read(text, &choices, &[]);
    for (text, word, comment) in [
        ("Needs rework: the totals are wrong", "rework", "the totals are wrong"),
        ("Hi Sam,\nthis needs rework.", "rework", ""),
        ("Signed off, thanks", "sign_off", "thanks"),
        ("Sent back", "send_back", ""),
        ("Resubmitted", "resubmit", ""),
        ("Verified.", "verify", ""),
    ] {
        assert_eq!(said(text), choice(word, comment), "{text}");
    }
    let undecided = "
        Needs sign-off
        Needs approval
        Needs rework?
        Needs rework: no
        Needs no rework
        Hardly needs rework
        Needs rework if the totals are wrong
        Signed off by Tom
        Signed off. Needs rework.
    ";
    each(undecided, |text| matches!(said(text), Said::Unclear(_)));
    assert_eq!(choice_of(read("Needs changes", &strings(&["changes", "keep"]), &[])), None);
    assert_eq!(choice_of(read("Noted OK", &strings(&["ok", "not_ok"]), &[])), None);
}

#[test]
fn a_choice_among_other_words_is_suggested_unless_it_is_in_doubt() {
    let suggests = |text: &str, choice: &str| match read(text, &strings(&["sign", "rework"]), &[]) {
        Said::Unclear(why) => why.contains(&format!("If you mean \"{choice}")),
        Said::Nothing => false,
        other => panic!("{other:?}"),
    };
    assert!(suggests("Signed and returned", "sign") && suggests("The totals want some rework", "rework"));
    each("Don't sign\nWho can sign?\nRework it and sign\nNice design", |text| !suggests(text, ""));
}

#[test]
fn other_first_words() {
    let command = |name: &str, rest: &str| Said::Command { name: name.into(), rest: rest.into() };
    let away = |from: Option<&str>, until: &str, who: &str| Said::Away {
        from: from.map(Into::into),
        until: until.into(),
        delegate: who.into(),
    };
    for (text, meaning) in [
        ("Confirm", Said::Confirm),
        ("Yes, I confirm.", Said::Confirm),
        ("Cancel, we do not need it", Said::Cancel { comment: "we do not need it".into() }),
        ("Hi,\nask: Which colour?\nAnd size?", Said::Question("Which colour?\nAnd size?".into())),
        ("delegate bob@example.com", Said::Delegate("bob@example.com".into())),
        ("Delegate to Bob Lee, he knows.", Said::Delegate("Bob Lee".into())),
        ("Hello,\nStatus?\nThanks,\nAnn", Said::Status),
        ("HELP", Said::Help),
        ("away until March 4, 2027, delegate bob@example.com.", away(None, "March 4, 2027", "bob@example.com")),
        ("Away from 1.3.2027 to 2027-03-04; delegate to Bob\nThanks", away(Some("1.3.2027"), "2027-03-04", "Bob")),
        ("pay", command("pay", "")),
        ("Put on hold: 3 weeks", command("put-on-hold", "3 weeks")),
        ("pay 41", command("pay", "41")),
    ] {
        assert_eq!(said(text), meaning, "{text}");
    }
    let talk = "
        Confirm?
        Confirm that you got this
        Confirm¶I did not send that
        Cancel the meeting
        Cancel, if it is not ordered
        Ask Tom
        ask:
        delegate
        Delegate to Bob?
        Status of the lathe
        Help¶My laptop is broken
        Status: open
        Away until Monday
        Pay attention
        pay, but not yet
    ";
    each(talk, |text| matches!(said(text), Said::Nothing | Said::Unclear(_)));
}

#[test]
fn a_listing_is_answered_by_number() {
    let list = |text: &str| {
        let show = |line: &ListLine| format!("{} {:?} {}", line.word, line.numbers, line.comment).trim().to_owned();
        read_list(text, &strings(&["approve", "reject"]))
            .map(|lines| lines.iter().map(show).collect::<Vec<_>>().join("|"))
    };
    for (text, lines) in [
        (
            "approve 41, 43-45\nreject 42: too dear",
            "approve These([41..=41, 43..=45])|reject These([42..=42]) too dear",
        ),
        ("Hi,\nApproved #41 and #43 to 45, reject 42.", "approve These([41..=41, 43..=45])|reject These([42..=42])"),
        ("- 41: genehmigt\n- 42: abgelehnt", "approve These([41..=41])|reject These([42..=42])"),
        ("reject 42: 3 are not needed", "reject These([42..=42]) 3 are not needed"),
        ("Approve all, thanks", "approve All thanks"),
        ("approve", "approve None"),
        ("approve 3-3", "approve These([3..=3])"),
        ("What is this?", ""),
    ] {
        assert_eq!(list(text).as_deref(), Ok(lines), "{text}");
    }
    let doubtful = "
        approve 41?
        approve 41 if cheap
        approve 41, but not yet
        approve all except 42
        approve all¶42 is wrong
        approve all¶reject 42
        approve 41-45¶reject 43
        approve 45-41
        approve 41.5
        approve 41 reject
        approve 41 and reject the rest
        approve 41, 500 is the limit
        approve 41, 42¶43?
        reject 42 - 50 is too much
        If legal agrees:¶approve 41
        Do not¶approve 41
        approve 41¶reject 42¶All subject to budget
        approve 41¶I would reject 42
        no 42
    ";
    each(doubtful, |text| list(text).is_err());
    assert_eq!(read_list("release 7", &strings(&["release", "drop"])).unwrap()[0].numbers, Numbers::These(vec![7..=7]));
}

#[test]
fn files_are_removed_by_name() {
    let text = "Remove old quote.pdf.\n- remove: \"my notes\"\nremove the lid if stuck\nRemoved a.pdf\nremove b.pdf?";
    assert_eq!(removals(text), ["old quote.pdf", "my notes"]);
}

#[test]
fn an_absence_note_is_told_from_a_receipt() {
    let is_absence = |subject: &str, new: &str| {
        is_absence_note(&Mail {
            subject: subject.into(),
            text: Text { new: new.into(), ..Text::default() },
            ..Mail::default()
        })
    };
    assert!(is_absence("Re: Lathe", "Ich bin bis Montag nicht im Büro."));
    assert!(is_absence("Out of office: Lathe", ""));
    assert!(is_absence("Ateb awtomatig: Lathe", "Nid wyf yn y swyddfa."));
    assert!(!is_absence("Re: Holiday request", "We have received your mail. Your ticket is 4711."));
    assert!(!is_absence("Auto: Lathe", "Your ticket is 4711. We will get to it right away."));
}
