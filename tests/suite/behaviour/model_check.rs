//! Throws random answers, changes, delegations and clock jumps at random asks, beside a model that knows only who
//! consented to what.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

const NAMES: [&str; 6] = ["ann", "bob", "cy", "dee", "eli", "sam"];

fn mailbox(name: &str) -> String {
    format!("{name}@example.com")
}

/// Members, and how many of them must consent.
type Rule = (Vec<&'static str>, usize);

/// A random group, as the workflow says it and as the model knows it.
fn random_group(random: &mut fastrand::Rng) -> (String, Rule) {
    let mut names = NAMES[..5].to_vec();
    random.shuffle(&mut names);
    names.truncate(random.usize(1..=4));
    let count = random.usize(1..=names.len());
    let (quorum, required) = match random.u8(..4) {
        0 => ("'any'".to_owned(), 1),
        1 => ("'all'".to_owned(), names.len()),
        2 => (count.to_string(), count),
        _ => ("'60%'".to_owned(), (names.len() * 60).div_ceil(100)),
    };
    // The submitter is often listed too, and never counts.
    let listed: Vec<_> = names.iter().copied().chain(random.bool().then_some("sam")).map(mailbox).collect();
    (format!("{{ who = {listed:?}, quorum = {quorum}, in_order = {} }}", random.u8(..4) == 0), (names, required))
}

#[derive(Default)]
struct Model {
    /// Who has really sent a consent to a mail that showed the present amount.
    consents: BTreeSet<String>,
    /// Everyone whom each person has ever named to stand in for them.
    stand_ins: BTreeMap<String, BTreeSet<String>>,
}

impl Model {
    fn may_speak_for(&self, person: &str, member: &str, steps: usize) -> bool {
        let mut named = self.stand_ins.get(member).into_iter().flatten();
        person == member || (steps > 0 && named.any(|next| self.may_speak_for(person, next, steps - 1)))
    }

    /// The most members for whom different people have consented.
    fn seats_filled(&self, members: &[&str], used: &mut Vec<String>) -> usize {
        let Some((member, others)) = members.split_first() else { return 0 };
        let mut best = self.seats_filled(others, used);
        for person in self.consents.iter().filter(|person| *person != "sam" && self.may_speak_for(person, member, 5)) {
            if !used.contains(person) {
                used.push(person.clone());
                best = best.max(1 + self.seats_filled(others, used));
                used.pop();
            }
        }
        best
    }
}

/// Plays one item to its end, and tells whether it was approved.
fn play(seed: u64) -> bool {
    let mut random = fastrand::Rng::with_seed(seed);
    let (groups, rules): (Vec<_>, Vec<_>) = (0..random.usize(1..=2)).map(|_| random_group(&mut random)).unzip();
    let flow = format!(
        "fields.amount = {{ type = 'integer' }}\nstates.review = {{ ask = [{}], remind = '2d', expires = '9d' }}\n\
         [[rules]]\non = 'expire'\nto = 'review'",
        groups.join(", ")
    );
    let people: String = NAMES.iter().map(|name| format!("{},{name}\n", mailbox(name))).collect();
    let desk = Desk::with(Database::Sqlite, &flow, "", &[("people.csv", &format!("email,name\n{people}"))]);
    let (mut model, mut amount) = (Model::default(), 100);
    let mut mails: Vec<_> = desk.submit("Amount: 100").0.into_iter().map(|mail| (mail, amount)).collect();
    let receipt = mails.iter().find(|(mail, _)| mail.to == SAM).unwrap().0.clone();

    for _ in 0..25 {
        // Mostly a recent mail, or hardly any ask would be carried.
        let reach = if random.u8(..4) == 0 { mails.len() } else { 5 };
        let (mail, shown) = &mails[random.usize(mails.len().saturating_sub(reach)..mails.len())];
        let (owner, other) = (mail.to.split('@').next().unwrap().to_owned(), NAMES[random.usize(..NAMES.len())]);
        let sent = match random.u8(..20) {
            0 => desk.turn(reply(mail, "reject")),
            1 | 2 => {
                amount += 1;
                model.consents.clear();
                desk.turn(reply(&receipt, &format!("Amount: {amount}")))
            }
            3 | 4 => {
                model.stand_ins.entry(owner).or_default().insert(other.to_owned());
                desk.turn(reply(mail, &format!("delegate {}", mailbox(other))))
            }
            5 => {
                model.stand_ins.entry(owner).or_default().insert(other.to_owned());
                desk.turn(compose(
                    &mail.to,
                    "Away",
                    &format!("away until {}, delegate {}", desk.date_in("3d"), mailbox(other)),
                ))
            }
            6 | 7 => desk.pass(&format!("{}h", random.u32(1..150))),
            // Forged, and never confirmed.
            8 | 9 => {
                desk.turn(reply(mail, "approve").unproven());
                Pile::default()
            }
            kind => {
                let sender = if kind == 10 { other.to_owned() } else { owner };
                let answer = reply(mail, "approve").from(&mailbox(&sender));
                model.consents.extend((*shown == amount).then_some(sender));
                desk.turn(answer)
            }
        };
        mails.extend(sent.0.into_iter().filter(|mail| mail.to != "ops@example.com").map(|mail| (mail, amount)));
        if !desk.item().open {
            break;
        }
    }
    let approved = desk.state() == "approved";
    for (members, required) in rules.iter().filter(|_| approved) {
        assert_eq!(desk.field("amount"), amount.to_string());
        assert!(model.seats_filled(members, &mut Vec::new()) >= *required, "seed {seed}: {flow}\n{:?}", model.consents);
    }
    approved
}

#[test]
fn no_item_is_approved_without_its_quorum_of_distinct_consents_to_its_present_content() {
    let approved = (0..120).filter(|&seed| play(seed)).count();
    assert!((30..110).contains(&approved), "{approved} of 120 were approved, so the check tried too little");
}
