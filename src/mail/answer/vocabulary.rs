//! Recognises an answer at the start of a clause: one of the choices on offer, or an equivalent in any language.

use super::clauses::{ANSWERS, politeness};
use crate::mail::language::{self, Phrase, Words, role};

/// What an answer stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Approve,
    Reject,
    /// Any other choice, by its place.
    Choice(usize),
    Command(usize),
    Confirm,
    Cancel,
}

/// An answer, as found in a clause.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub meaning: Meaning,
    /// "Yes", "OK" or "no", which people also write when they decide nothing.
    pub weak: bool,
    pub languages: u64,
    /// Where its words end in the clause.
    pub end: usize,
    /// Nothing follows in the clause but thanks, or the reason for a refusal.
    pub stands_alone: bool,
}

/// The words on offer.
pub struct Vocabulary<'a> {
    pub choices: &'a [String],
    pub commands: &'a [String],
    /// Phrase keys, each with the number of its words.
    own: Vec<(u64, usize, Meaning)>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(choices: &'a [String], commands: &'a [String]) -> Self {
        let mut own = Vec::new();
        let mut add = |text: &str, meaning| own.push((language::key_of(text), Words::new(text).count(), meaning));
        let others = choices.iter().enumerate().filter(|(_, choice)| !["approve", "reject"].contains(&choice.as_str()));
        others.clone().for_each(|(index, choice)| add(choice, Meaning::Choice(index)));
        commands.iter().enumerate().for_each(|(index, command)| add(command, Meaning::Command(index)));
        for (index, choice) in others {
            // People answer "signed" as readily as "sign", and "signed off" as readily as "sign off".
            add(&past(choice), Meaning::Choice(index));
            if let Some((verb, rest @ ("off" | "back"))) = choice.split_once(['_', '-', ' ']) {
                add(&format!("{} {rest}", past(verb)), Meaning::Choice(index));
            }
            // "Needs rework" asks for rework, but "Needs sign-off" gives none.
            if index > 0 && language::whole(choice).is(role::REWORK) {
                for need in ["needs", "this needs", "it needs", "requires"] {
                    add(&format!("{need} {choice}"), Meaning::Choice(index));
                }
            }
        }
        Self { choices, commands, own }
    }

    /// The choice that `meaning` stands for, if it is on offer.
    pub fn choice(&self, meaning: Meaning) -> Option<&'a String> {
        match meaning {
            Meaning::Approve => self.choices.iter().find(|choice| *choice == "approve"),
            Meaning::Reject => self.choices.iter().find(|choice| *choice == "reject"),
            Meaning::Choice(index) => self.choices.get(index),
            _ => None,
        }
    }

    /// Whether it lets something go ahead, so that no doubt at all may follow it.
    pub fn consents(&self, meaning: Meaning) -> bool {
        !matches!(meaning, Meaning::Reject | Meaning::Cancel | Meaning::Choice(1..))
    }

    /// The one choice of the site's own that `text` has among its words.
    pub fn mentioned_in(&self, text: &str) -> Option<&'a String> {
        const MOST_WORDS: usize = 30;
        let (mut words, mut found) = (Words::new(text), None);
        for _ in 0..MOST_WORDS {
            match self.answer_at(&words) {
                Some(Answer { meaning: Meaning::Choice(index), weak: false, end, .. }) => {
                    if found.replace(index).is_some_and(|earlier| earlier != index) {
                        return None;
                    }
                    words.at = end;
                }
                _ if words.next().is_none() => break,
                _ => {}
            }
        }
        self.choices.get(found?)
    }

    /// Reads "Thanks I approve this request" and the like. `text` is one clause, or starts with one.
    pub fn answer_in(&self, text: &str) -> Option<Answer> {
        let mut words = Words::new(text);
        let mut answer = self.take_first(&mut words)?;
        loop {
            let mut ahead = words.clone();
            let tail = words.peek_phrase(role::TAIL).filter(|_| !matches!(answer.meaning, Meaning::Command(_)));
            match self.take_first(&mut ahead).filter(|next| next.meaning == answer.meaning) {
                // "Yes approved" is emphasis, but "No reject" and "不拒绝" are negations.
                Some(next) if answer.meaning == Meaning::Approve => answer.weak &= next.weak,
                _ => match tail {
                    Some(tail) if !(answer.weak && answer.meaning == Meaning::Reject) => ahead.at = tail.end,
                    _ => break,
                },
            }
            words = ahead;
        }
        let is_thanks = politeness(words.rest()).is_some_and(|roles| roles & (role::COURTESY | role::SIGN_OFF) != 0)
            && language::starts_with(words.rest(), role::COURTESY | role::SIGN_OFF | role::AND);
        let gives_reason = !self.consents(answer.meaning) && !answer.weak && words.peek_phrase(role::BECAUSE).is_some();
        let is_struck = text.starts_with('~');
        answer.stands_alone = (words.is_done() || is_thanks || gives_reason) && !is_struck;
        Some(Answer { end: words.at, ..answer })
    }

    /// Moves past the words that may lead up to an answer, and the answer.
    pub fn take_first(&self, words: &mut Words) -> Option<Answer> {
        const MOST_LEADS: usize = 4;
        let mut is_led = false;
        for _ in 0..=MOST_LEADS {
            let lead = words.peek_phrase(role::LEAD | role::GREETING | role::COURTESY);
            let answer = self.answer_at(words).filter(|answer| lead.is_none_or(|lead| lead.end <= answer.end));
            if let Some(answer) = answer {
                words.at = answer.end;
                let takes_no_lead = answer.weak && !self.consents(answer.meaning);
                return (!is_led || !takes_no_lead).then_some(answer);
            }
            (words.at, is_led) = (lead?.end, true);
        }
        None
    }

    /// The longest match wins, and the site's own word wins a tie.
    fn answer_at(&self, words: &Words) -> Option<Answer> {
        let known = words.peek_phrase(ANSWERS | role::CONFIRM | role::CANCEL);
        let longest = self.own.iter().map(|&(_, length, _)| length).max().unwrap_or(0);
        let (mut key, mut own) = (0, None);
        for word in words.clone().take(longest) {
            key = language::extend(key, word.key);
            own = self.own.iter().find(|own| own.0 == key).map(|own| (own.2, word.end)).or(own);
        }
        let is_weak = |phrase: Phrase| phrase.is(role::WEAK_APPROVE | role::WEAK_REJECT);
        let (meaning, end, weak, languages) = match (own, known) {
            (Some((meaning, end)), _) if known.is_none_or(|known| known.end <= end) => {
                // A site may offer "yes" and "no". They stay as weak as they are anywhere.
                let is_everyday =
                    known.is_some_and(|known| known.end == end && is_weak(known) && end - known.start <= 4);
                (meaning, end, is_everyday, language::ENGLISH)
            }
            (_, Some(known)) => (meaning_of(known), known.end, is_weak(known), known.languages),
            _ => return None,
        };
        Some(Answer { meaning, weak, languages, end, stands_alone: false })
    }
}

/// The past participle of an English verb. Stress decides whether a last letter doubles, so those verbs are listed.
fn past(verb: &str) -> String {
    const DOUBLING: [&str; 12] =
        ["submit", "permit", "defer", "refer", "transfer", "stop", "drop", "ship", "skip", "flag", "plan", "scrap"];
    match verb.as_bytes() {
        b"send" => "sent".to_owned(),
        [.., b'e'] => format!("{verb}d"),
        [.., before, b'y'] if !b"aeiou".contains(before) => format!("{}ied", &verb[..verb.len() - 1]),
        [.., last] if DOUBLING.iter().any(|end| verb.ends_with(end)) => format!("{verb}{}ed", char::from(*last)),
        _ => format!("{verb}ed"),
    }
}

fn meaning_of(phrase: Phrase) -> Meaning {
    if phrase.is(role::APPROVALS) {
        Meaning::Approve
    } else if phrase.is(role::REFUSALS) {
        Meaning::Reject
    } else if phrase.is(role::CONFIRM) {
        Meaning::Confirm
    } else {
        Meaning::Cancel
    }
}
