//! The arithmetic of quorums. A person counts once, however many seats they hold and whatever +tags they use.

use std::collections::HashMap;

use indexmap::IndexMap;

use crate::model::{Address, Ask, Seat};

/// Whether the consents so far carry the ask.
pub fn is_carried(ask: &Ask) -> bool {
    suffices(ask, |seat| seat.consenter(ask.consent()))
}

/// Whether it would be carried if everyone who has yet to answer consented.
pub fn is_in_reach(ask: &Ask) -> bool {
    suffices(ask, |seat| possible_consenter(ask, seat).filter(|_| !seat.left))
}

/// Whether the answers alone have put the quorum out of reach, whoever has left their role since.
pub fn is_lost(ask: &Ask) -> bool {
    !suffices(ask, |seat| match &seat.answer {
        // A delegate can take one seat only, but the member may still answer.
        None => Some(&seat.member),
        Some(answer) => (answer.choice == ask.consent()).then_some(&answer.by),
    })
}

/// The most people who could consent towards the groups' quorums, each in one group only.
pub fn most_distinct(ask: &Ask) -> usize {
    matching(ask, &groups_by_person(ask, |seat| Some(&seat.member)))
}

fn possible_consenter<'a>(ask: &Ask, seat: &'a Seat) -> Option<&'a Address> {
    match &seat.answer {
        None => Some(seat.holder()),
        Some(answer) => (answer.choice == ask.consent()).then_some(&answer.by),
    }
}

fn suffices<'a>(ask: &'a Ask, consenter: impl Fn(&'a Seat) -> Option<&'a Address>) -> bool {
    let people = groups_by_person(ask, consenter);
    let is_met =
        |place: usize| people.values().filter(|groups| groups.contains(&place)).count() >= ask.groups[place].required;
    (0..ask.groups.len()).all(is_met) && (ask.groups.len() == 1 || matching(ask, &people) >= ask.distinct)
}

fn groups_by_person<'a>(
    ask: &'a Ask,
    person: impl Fn(&'a Seat) -> Option<&'a Address>,
) -> IndexMap<Address, Vec<usize>> {
    let mut people = IndexMap::<_, Vec<_>>::new();
    for (place, group) in ask.groups.iter().enumerate() {
        group
            .seats()
            .filter_map(&person)
            .for_each(|person| people.entry(person.without_tag()).or_default().push(place));
    }
    people
}

/// The size of the largest assignment of people to groups, each group taking as many as it requires.
fn matching(ask: &Ask, people: &IndexMap<Address, Vec<usize>>) -> usize {
    /// Finds the person a group, moving others on to another of theirs if need be.
    fn place(
        ask: &Ask,
        person: usize,
        options: &[&Vec<usize>],
        placed: &mut HashMap<usize, Vec<usize>>,
        visited: &mut Vec<usize>,
    ) -> bool {
        for &group in options[person] {
            if visited.contains(&group) {
                continue;
            }
            visited.push(group);
            let members = placed.entry(group).or_default();
            if members.len() < ask.groups[group].required {
                members.push(person);
                return true;
            }
            let members = members.clone();
            if let Some(freed) = members.iter().position(|&other| place(ask, other, options, placed, visited)) {
                placed.entry(group).or_default()[freed] = person;
                return true;
            }
        }
        false
    }
    let (options, mut placed): (Vec<_>, _) = (people.values().collect(), HashMap::new());
    let (mut count, mut visited) = (0, Vec::new());
    for person in 0..options.len() {
        // A search that fails moves nobody, so the next one need not try the same groups again.
        if place(ask, person, &options, &mut placed, &mut visited) {
            count += 1;
            visited.clear();
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Tries every way to give the people from `person` on a group or none. A group is a bit for each of its members.
    fn most_by_trying(person: u32, groups: &[u8], room: &mut [usize]) -> usize {
        if person == u8::BITS {
            return 0;
        }
        let mut most = most_by_trying(person + 1, groups, room);
        for (group, members) in groups.iter().enumerate() {
            if members >> person & 1 == 1 && room[group] > 0 {
                room[group] -= 1;
                most = most.max(1 + most_by_trying(person + 1, groups, room));
                room[group] += 1;
            }
        }
        most
    }

    #[test]
    fn as_many_people_are_placed_in_groups_as_any_way_allows() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let groups: [u8; 4] = std::array::from_fn(|_| random.u8(..) & random.u8(..));
            let mut required: [usize; 4] = std::array::from_fn(|_| random.usize(1..=3));
            let group = |(members, required): (u8, usize)| {
                let people = (0..u8::BITS).filter(|person| members >> person & 1 == 1);
                let seats = Vec::from_iter(people.map(|person| json!({ "member": format!("p{person}@example.com") })));
                json!({ "seats": seats, "required": required, "veto": false })
            };
            let ask = json!({
                "number": 1, "revision": 1, "opened": "2027-01-04T09:00:00Z", "choices": ["approve"], "distinct": 0,
                "groups": Vec::from_iter(groups.into_iter().zip(required).map(group)),
            });
            let placed = most_distinct(&serde_json::from_value(ask).unwrap());
            assert_eq!(placed, most_by_trying(0, &groups, &mut required), "{groups:?}, {required:?}");
        }
    }
}
