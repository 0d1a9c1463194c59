//! Accounts for one clause as a row of whole phrases and names.
//!
//! Two harmless phrases can make a third that is not ("please" and "approve", "got it" and "approved"), so each kind
//! of phrase may follow only certain others.

use super::clauses::Clause;
use super::names::{Names, Whose, may_be_name};
use super::vocabulary::{Answer, Strength, Vocabulary};
use crate::mail::language::{self, Words, role, stands_alone};

const COURTESIES: role::Roles = role::GREETING
    | role::DEAR
    | role::TITLE
    | role::COURTESY
    | role::PRAISE
    | role::PLEASE
    | role::VIEWPOINT
    | role::RECEIPT
    | role::ALSO
    | role::SIGN_OFF
    | role::POSTSCRIPT
    | role::REGRET
    | role::GROUND;
const THANKS: role::Roles = role::COURTESY | role::PRAISE;
const ADDRESSES: role::Roles = role::GREETING | role::DEAR | role::TITLE;

/// What came before a clause.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub is_first: bool,
    pub has_answer: bool,
    /// The clause before it is on the same line, and ends in a comma.
    pub follows_comma: bool,
    /// The clause before it ends in an abbreviated title, such as "Dr.".
    pub follows_title: bool,
}

/// What a clause holds, as far as it could be read.
#[derive(Default)]
pub struct Row {
    pub answers: Vec<Answer>,
    /// The roles of its courtesies.
    pub roles: role::Roles,
    pub names_sender: bool,
    pub names_other: bool,
    pub ends_in_title: bool,
    /// Where the words start that are not accounted for.
    pub rest: Option<usize>,
}

#[derive(Clone, Copy)]
enum Piece {
    Start,
    Answer(Answer),
    Courtesy(role::Roles),
    Name(Whose),
    /// The name of someone whom we do not know, and the number of its words so far.
    Stranger(usize),
}

impl Piece {
    fn is(&self, roles: role::Roles) -> bool {
        matches!(self, Self::Courtesy(own) if own & roles != 0)
    }

    fn answer(&self) -> Option<&Answer> {
        if let Self::Answer(answer) = self { Some(answer) } else { None }
    }
}

/// Reads clauses.
pub struct Phrases<'a> {
    pub known: Vocabulary<'a>,
    pub names: Names<'a>,
}

impl Phrases<'_> {
    pub fn read(&self, clause: &Clause, mut context: Context) -> Row {
        let (mut row, mut words) = (Row::default(), Words::new(clause.text));
        let mut last = if context.follows_title { Piece::Courtesy(role::TITLE) } else { Piece::Start };
        while let Some(word) = words.clone().next() {
            let Some((piece, end)) = self.piece_at(&words, last, context) else {
                row.rest = Some(word.start);
                return row;
            };
            match piece {
                Piece::Answer(answer) => row.answers.push(answer),
                Piece::Courtesy(roles) => row.roles |= roles,
                Piece::Name(Whose::Sender) => row.names_sender = true,
                Piece::Name(Whose::Other) | Piece::Stranger(_) => row.names_other = true,
                Piece::Start => {}
            }
            context.has_answer |= !row.answers.is_empty();
            (last, words.at, context.is_first) = (piece, end, false);
        }
        row.ends_in_title = last.is(role::TITLE) && clause.punctuation.starts_with('.') && !clause.ends_line;
        // "Caro" greets only with a name after it, and alone says that something is dear.
        if matches!(last, Piece::Courtesy(roles) if roles & !(role::DEAR | role::ALSO) == 0) {
            row.rest = Some(0);
        }
        row
    }

    /// What starts at the next word and may follow `last`, and where it ends.
    fn piece_at(&self, words: &Words, last: Piece, context: Context) -> Option<(Piece, usize)> {
        let listed = words.peek_phrase(COURTESIES | role::DOUBTS | role::HARMLESS);
        let listed_end = listed.map_or(0, |phrase| phrase.end);
        if let Some(answer) = self.known.answer_at(words).filter(|answer| answer.phrase.end >= listed_end) {
            let fits = answer_fits(&answer, words, last, context);
            return fits.then_some((Piece::Answer(answer), answer.phrase.end));
        }
        if last.answer().is_some_and(Answer::is_bare_no) {
            return self
                .names
                .at(words)
                .filter(|(whose, _)| *whose == Whose::Sender)
                .map(|(whose, end)| (Piece::Name(whose), end));
        }
        if let Some(phrase) = listed {
            let ahead = Words { at: phrase.end, ..words.clone() };
            let roles = phrase.roles & self.courtesies_after(last, &ahead, context);
            if roles != 0 {
                return Some((Piece::Courtesy(roles), phrase.end));
            }
        }
        match self.names.at(words) {
            Some((Whose::Other, end)) => other_fits(last, context).then_some((Piece::Name(Whose::Other), end)),
            Some((whose, end)) => Some((Piece::Name(whose), end)),
            None => self.stranger_at(words, last, context),
        }
    }

    /// The courtesies that may stand between `last` and `ahead`.
    fn courtesies_after(&self, last: Piece, ahead: &Words, context: Context) -> role::Roles {
        let mut roles = COURTESIES;
        let answer = last.answer();
        if context.has_answer {
            roles &= !(role::GREETING | role::DEAR);
        }
        // "Send it off to me" is not "OK to me".
        if !matches!(last, Piece::Start)
            && !last.is(role::VIEWPOINT)
            && answer.is_none_or(|it| it.strength == Strength::Nod)
        {
            roles &= !role::VIEWPOINT;
        }
        if context.is_first {
            roles &= !role::ALSO;
        }
        let is_addressed = last.is(ADDRESSES | THANKS) || matches!(last, Piece::Name(_) | Piece::Stranger(_));
        let is_yes_sir = answer.is_some_and(|answer| answer.strength == Strength::Weak);
        if !is_addressed && !is_yes_sir && context.has_answer && self.names.at(ahead).is_none() {
            roles &= !role::TITLE;
        }
        roles
    }

    /// A name that we do not know stands only where nothing but a name can: "Hi Priya", "田中様", "Thanks Lena".
    fn stranger_at(&self, words: &Words, last: Piece, context: Context) -> Option<(Piece, usize)> {
        const MOST_WORDS: usize = 2;
        const MOST_CHARACTERS: usize = 4;
        let mut ahead = words.clone();
        let word = ahead.next().filter(|word| may_be_name(words, *word))?;
        let count = if let Piece::Stranger(count) = last { count + 1 } else { 1 };
        let fits = if words.text[word.start..].starts_with(stands_alone) {
            let mut onward = ahead.clone();
            let is_titled = (count..=MOST_CHARACTERS).any(|_| {
                onward.peek_phrase(role::TITLE | role::GREETING).is_some()
                    || onward.next().is_none() && last.is(role::GREETING)
            });
            is_titled && !context.has_answer
        } else if matches!(last, Piece::Name(Whose::Sender)) {
            false
        } else if last.is(THANKS) {
            ahead.is_done()
        } else {
            (last.is(ADDRESSES) || count > 1) && count <= MOST_WORDS && !context.has_answer
        };
        fits.then_some((Piece::Stranger(count), word.end))
    }
}

fn answer_fits(answer: &Answer, words: &Words, last: Piece, context: Context) -> bool {
    // "Si" is a yes on its own, and an "if" anywhere else.
    if answer.consents && answer.phrase.is(role::LOCAL_DOUBT) {
        return matches!(last, Piece::Start)
            && !context.has_answer
            && Words { at: answer.phrase.end, ..words.clone() }.is_done();
    }
    match last {
        Piece::Start => true,
        Piece::Answer(earlier) => !earlier.is_bare_no() && !earlier.phrase.is(role::IMPERATIVE) && !answer.is_bare_no(),
        Piece::Courtesy(roles) => {
            let leads = role::GREETING | role::COURTESY | role::VIEWPOINT | role::ALSO;
            let leads_refusal = if answer.takes_a_reason() { role::PLEASE } else { 0 };
            roles & (leads | leads_refusal) != 0 || !answer.consents && roles & (role::REGRET | role::GROUND) != 0
        }
        Piece::Name(_) | Piece::Stranger(_) => false,
    }
}

/// Below or after an answer, another's name may be that of someone who wrote in the sender's place.
fn other_fits(last: Piece, context: Context) -> bool {
    match last {
        Piece::Start => !context.has_answer || context.follows_comma,
        Piece::Answer(answer) => answer.strength < Strength::Explicit,
        Piece::Courtesy(roles) => roles & (ADDRESSES | THANKS | role::ALSO | role::PLEASE) != 0,
        Piece::Name(_) | Piece::Stranger(_) => true,
    }
}

/// "Bella," above the text, or "Иван, добрый день": the first word of a mail, where it can only be a name.
pub fn is_salutation(clause: &Clause, next: &str) -> bool {
    let mut words = Words::new(clause.text);
    let is_one_name = words.clone().next().is_some_and(|word| may_be_name(&words, word)) && words.nth(1).is_none();
    let is_a_word = language::whole(clause.text).is(role::PRINT_WORD | role::JOB) || clause.text.ends_with("ly");
    let is_set_off = if clause.ends_line {
        next.starts_with(char::is_uppercase)
    } else {
        // "Flights, approved" picks something out, but nobody writes "Flights, this looks good".
        const SHORTEST_SENTENCE: usize = 3;
        let is_sentence = |phrase: language::Phrase| Words::new(&next[..phrase.end]).count() >= SHORTEST_SENTENCE;
        let has_subject = language::starts_with(next, role::PRINT_WORD);
        language::starts_with(next, role::GREETING)
            || has_subject && Words::new(next).peek_phrase(role::WEAK_APPROVE).is_some_and(is_sentence)
    };
    is_one_name && !is_a_word && clause.has_comma() && is_set_off
}
