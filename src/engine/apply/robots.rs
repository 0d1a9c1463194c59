//! Ends the exchanges with robots that `caps` cannot see: with one that takes hours to answer, one that writes from a new
//! address each time, and between two that are asked about each other's requests.
//!
//! A robot's answer to our mail brings no field and no file. People's requests mostly do, and those are never counted.

use std::time::Duration;

use super::caps::{self, SOON};
use super::planner::Planner;
use crate::engine::step::Step;
use crate::model::*;

/// A longer silence ends a streak. People take a day off now and then, and robots do not.
const LONGEST_PAUSE: Duration = Duration::from_secs(24 * 3600);
/// Mails that come closer together than this are one backlog, not a round each.
const SHORTEST_ROUND: Duration = Duration::from_secs(2);
const MOST_ROUNDS: u32 = 40;
/// Further down, a robot may repeat what we wrote.
const MOST_WORDS_COMPARED: usize = 12;

/// What a mail does to a streak if it comes sooner than the streak's pace.
#[derive(PartialEq)]
enum Sooner {
    ChangesNothing,
    /// No robot that is this slow could have written it.
    EndsIt,
}

/// Counts one more mail of a streak in which each came at least `pace` after the one before, and tells whether the
/// streak is too long.
fn is_endless(planner: &mut Planner, key: String, pace: Duration, sooner: Sooner) -> Step<bool> {
    let now = planner.now;
    let streak = caps::tally(planner, &key)?.filter(|streak| now < later(streak.since, LONGEST_PAUSE));
    let count = match streak {
        Some(streak) if now > later(streak.since, pace) => streak.count + 1,
        Some(streak) if sooner == Sooner::ChangesNothing || now <= later(streak.since, SHORTEST_ROUND) => {
            return Ok(streak.count > MOST_ROUNDS);
        }
        _ => 1,
    };
    caps::set_tally(planner, key, Tally { since: now, count });
    Ok(count > MOST_ROUNDS)
}

/// The tallies that [`caps::take_for_a_person`] starts again.
pub fn keys_of(person: &Address) -> [String; 4] {
    let person = person.without_tag();
    ["slow-requests:", "bare-requests:", "slow-replies:", "machine-requests:"]
        .map(|kind| [kind, person.as_str()].concat())
}

/// For a request with no field and no file.
pub fn is_robots_request(planner: &mut Planner, sender: &Address) -> Step<bool> {
    let [slow, bare, ..] = keys_of(sender);
    let is_slow_robot = is_endless(planner, slow, SOON, Sooner::EndsIt)?;
    if !is_endless(planner, bare, SHORTEST_ROUND, Sooner::ChangesNothing)? {
        return Ok(is_slow_robot);
    }
    // Asks have no cap, so someone who answers each with a request keeps another robot going for ever.
    Ok(is_slow_robot || !planner.get(|s| &s.waiting, sender, Need::WaitingFor)?.is_empty())
}

/// Whether [`is_robots_request`] is likely to look at what waits for the sender.
pub fn has_long_streak(snapshot: &Snapshot, sender: &Address) -> bool {
    let [_, bare, _, _] = keys_of(sender);
    snapshot.tallies.get(&bare).copied().flatten().is_some_and(|streak| streak.count >= MOST_ROUNDS)
}

/// For each explanation or confirmation that we are about to send.
pub fn has_had_too_many_replies(planner: &mut Planner, recipient: &Address) -> Step<bool> {
    let [_, _, replies, _] = keys_of(recipient);
    is_endless(planner, replies, SOON, Sooner::EndsIt)
}

/// The tally of mail from this domain with these words, whatever numbers stand among them.
pub fn key_of_words(sender: &Address, mail: &Mail) -> String {
    let words = mail.text.new.split_whitespace().filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
    let parts = [sender.domain()].into_iter().chain(words.take(MOST_WORDS_COMPARED));
    format!("same-words:{}", Sha256::of_parts(parts.map(str::as_bytes)).prefix())
}

/// For a stranger's mail that has no field and no file. Such a robot changes its address, but not its domain or words.
pub fn is_renamed_robot(planner: &mut Planner, sender: &Address, mail: &Mail) -> Step<bool> {
    is_endless_one_by_one(planner, key_of_words(sender, mail))
}

/// For a request with no field and no file, from a program that gets outcomes. Its streak ends when a person has
/// answered one of its requests.
pub fn is_answer_to_outcome(planner: &mut Planner, program: &Address) -> Step<bool> {
    let [.., requests] = keys_of(program);
    is_endless_one_by_one(planner, requests)
}

/// A robot writes one mail for each of ours, so several in one batch are a crowd or a backlog, and the streak starts again.
fn is_endless_one_by_one(planner: &mut Planner, key: String) -> Step<bool> {
    if caps::tally(planner, &key)?.is_some_and(|streak| streak.since == planner.now) {
        caps::set_tally(planner, key, Tally { since: planner.now, count: 0 });
        return Ok(false);
    }
    is_endless(planner, key, Duration::ZERO, Sooner::ChangesNothing)
}
