//! A question put to groups of people, and the counting of their answers.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Address, Calendar, MailId, Period, SharedList, Summarises, TaskId, Timestamp};

/// The ask of one visit to one state, about one revision of the item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub number: u32,
    pub revision: u32,
    pub opened: Timestamp,
    /// The first is the consent.
    pub choices: Vec<String>,
    pub groups: Vec<Group>,
    /// How many different people must consent, so that nobody stands for two groups where others could.
    pub distinct: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub decided: bool,
    /// Nobody is asked before this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quiet_until: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remind_at: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Timestamp>,
    /// When the next absence of a member begins or ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cover_at: Option<Timestamp>,
    /// When its mail left, as far as that has been looked up. The expiry is counted from then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started: Option<Timestamp>,
    /// Replies that may answer it once they are confirmed or released. Its expiry and the deadline wait for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub held_answers: Vec<HeldAnswer>,
}

/// A reply to an ask that was held.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldAnswer {
    pub by: Address,
    pub mail: MailId,
}

/// How far the first mail has come that puts the ask to a seat's holder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// The seat's `letter` tells.
    #[default]
    ByLetter,
    /// It waits for a digest to close.
    InDigest,
    /// It is in this letter of a digest.
    Listed(TaskId),
    Left,
}

impl Delivery {
    fn is_by_letter(&self) -> bool {
        *self == Self::ByLetter
    }
}

/// Someone's part in the asks of one state was given to another for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reassignment {
    pub state: String,
    pub from: Address,
    pub to: Address,
}

/// People of whom `required` must consent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub seats: SharedList<Seat, SeatSummary>,
    pub required: usize,
    /// Under "any" and "all", one other choice ends the ask.
    pub veto: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_order: bool,
}

/// One member's part of an ask.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// Whose part it is.
    pub member: Address,
    /// Who answers for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delegate: Option<Address>,
    /// The delegate stands in only while the member is away.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub away: bool,
    /// The roles that put them here; they must still hold one. Empty for someone named in another way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<String>,
    /// The workflow asks the submitter on purpose.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own: bool,
    /// The member has it only as the submitter's manager.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub as_manager: bool,
    /// The member has left, or has lost what gave them the seat, so it does not count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub left: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub asked: bool,
    /// The latest mail that asked them, which is withdrawn if the ask ends before it leaves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub letter: Option<TaskId>,
    #[serde(default, skip_serializing_if = "Delivery::is_by_letter")]
    pub delivery: Delivery,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
}

/// A summary of some seats. An ask may have thousands, and an answer should not have to go through them all.
#[derive(Default)]
pub struct SeatSummary {
    /// Members, delegates and those who answered.
    people: HashSet<Address>,
    has_tagged_address: bool,
    has_unasked: bool,
    /// The answers by choice, in the seats that are not `uncertain`.
    votes: HashMap<String, usize>,
    /// The seats whose member has left, or for which someone else answers.
    uncertain: usize,
}

impl Summarises<Seat> for SeatSummary {
    fn of(seats: &[Seat]) -> Self {
        let mut summary = Self::default();
        for seat in seats {
            let answerer = seat.answer.as_ref().map(|answer| &answer.by).filter(|by| **by != seat.member);
            summary.people.extend([&seat.member].into_iter().chain(&seat.delegate).chain(answerer).cloned());
            summary.has_unasked |= seat.is_unasked();
            if seat.left || seat.delegate.is_some() || answerer.is_some() {
                summary.uncertain += 1;
            } else if let Some(answer) = &seat.answer {
                *summary.votes.entry(answer.choice.clone()).or_default() += 1;
            }
        }
        summary.has_tagged_address = summary.people.iter().any(|person| person.as_str().contains('+'));
        summary
    }
}

/// What one person chose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub by: Address,
    pub choice: String,
}

impl Seat {
    /// The seat of someone who is named directly and has not been asked yet.
    pub fn of(member: Address) -> Self {
        Self {
            member,
            delegate: None,
            away: false,
            roles: Vec::new(),
            own: false,
            as_manager: false,
            left: false,
            asked: false,
            letter: None,
            delivery: Delivery::ByLetter,
            answer: None,
        }
    }

    /// The letter that first puts the ask to the seat's holder, while it is not known to have left.
    pub fn first_letter(&self) -> Option<TaskId> {
        match self.delivery {
            Delivery::ByLetter => self.letter,
            Delivery::Listed(listing) => Some(listing),
            Delivery::InDigest | Delivery::Left => None,
        }
    }

    fn is_unasked(&self) -> bool {
        !self.asked && !self.left && self.answer.is_none()
    }

    /// Whom we write to.
    pub fn holder(&self) -> &Address {
        self.delegate.as_ref().unwrap_or(&self.member)
    }

    /// Who consented here, if that counts.
    pub fn consenter(&self, consent: &str) -> Option<&Address> {
        self.answer.as_ref().filter(|answer| !self.left && answer.choice == consent).map(|answer| &answer.by)
    }
}

impl Ask {
    pub fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.groups.iter().flat_map(Group::seats)
    }

    /// Every seat that may involve one of `people` (or any address with a +tag), with its place. It may give other seats
    /// too, so the caller has to check each.
    pub fn seats_near<'a>(&'a self, people: &[Address]) -> impl Iterator<Item = ((usize, usize), &'a Seat)> {
        let may_name =
            move |part: &SeatSummary| part.has_tagged_address || people.iter().any(|one| part.people.contains(one));
        self.groups.iter().enumerate().flat_map(move |(group, Group { seats, .. })| {
            seats.candidates(may_name).map(move |(place, seat)| ((group, place), seat))
        })
    }

    /// Whether anyone who could still answer has not been asked yet.
    pub fn has_unasked(&self) -> bool {
        let mut seats = self.groups.iter().flat_map(|group| group.seats.candidates(|part| part.has_unasked));
        seats.any(|(_, seat)| seat.is_unasked())
    }

    /// The moment by which everyone who has a seat has had `period` since `start`, each with their own holidays.
    pub fn after(&self, calendar: &Calendar, start: Timestamp, period: Period) -> Timestamp {
        calendar.after_for(self.seats().map(Seat::holder), start, period)
    }

    pub fn seats_mut(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.groups.iter_mut().flat_map(|group| group.seats.iter_mut())
    }

    /// By the group's place in the ask, and the seat's in the group.
    pub fn seat(&self, (group, seat): (usize, usize)) -> &Seat {
        &self.groups[group].seats[seat]
    }

    pub fn seat_mut(&mut self, (group, seat): (usize, usize)) -> &mut Seat {
        &mut self.groups[group].seats[seat]
    }

    pub fn consent(&self) -> &str {
        self.choices.first().map_or("", String::as_str)
    }

    /// The places of the groups whose answers are still needed.
    pub fn open_groups(&self) -> Vec<usize> {
        let places = 0..self.groups.len();
        let unmet: Vec<_> = places.clone().filter(|&place| !self.groups[place].is_met(self.consent())).collect();
        // All met yet undecided: one person stands for two groups, and anyone else can end that.
        if unmet.is_empty() { places.collect() } else { unmet }
    }

    /// Who has been asked and has not answered, in groups that still need them.
    pub fn waiting_for(&self) -> Vec<Address> {
        let mut seen = HashSet::new();
        let seats = self.open_groups().into_iter().flat_map(|place| self.groups[place].seats());
        let waiting = seats.filter(|seat| seat.asked && seat.answer.is_none());
        waiting.map(Seat::holder).filter(|holder| seen.insert(*holder)).cloned().collect()
    }
}

impl Group {
    pub fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter()
    }

    /// How many seats at most count for a choice that passes the test.
    pub fn most_votes(&self, test: impl Fn(&str) -> bool) -> usize {
        let of_part = |part: &SeatSummary| {
            part.uncertain + part.votes.iter().filter(|(choice, _)| test(choice)).map(|(_, votes)| votes).sum::<usize>()
        };
        self.seats.summaries().map(of_part).sum()
    }

    pub fn is_met(&self, consent: &str) -> bool {
        self.seats.iter().filter(|seat| seat.consenter(consent).is_some()).count() >= self.required
    }
}

/// An absence, during which someone else answers for the person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delegation {
    pub person: Address,
    /// Without one, their deputy stands in.
    pub delegate: Option<Address>,
    pub from: Timestamp,
    pub until: Timestamp,
}
