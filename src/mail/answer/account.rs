//! Goes through all of a reply, line by line, and notes its answers and whatever is not accounted for.

use super::boilerplate::{self, HEADINGS};
use super::clauses::{Clause, Clauses, has_plain_punctuation};
use super::phrases::{Context, Phrases, Row, is_salutation};
use super::signature::Signature;
use super::vocabulary::Answer;
use super::{doubt, names};
use crate::mail::language::{self, Words, role, trim};

/// An answer in a clause of its own.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub answer: Answer,
    pub clause: Clause<'a>,
    /// How many pieces of unread text came before it.
    pub unread_before: usize,
    /// No unread words lead up to it, in its sentence or by a colon.
    pub stands_free: bool,
}

/// Where unread text stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Text,
    /// Below the sender's name, or among the banners and signatures.
    Signature,
    /// In a banner or disclaimer, and on its topic.
    SmallPrint,
}

/// Text that is not accounted for: a clause, or a sentence of small print.
#[derive(Clone, Copy)]
pub struct Unread<'a> {
    pub text: &'a str,
    pub line: &'a str,
    pub place: Place,
    pub asks: bool,
    pub starts_sentence: bool,
}

/// What a reply holds.
#[derive(Default)]
pub struct Account<'a> {
    pub answers: Vec<Found<'a>>,
    pub unread: Vec<Unread<'a>>,
    /// What the sender has marked as a comment, a line each.
    pub comment: Vec<&'a str>,
    /// The roles of its courtesies, each with the first clause that has it.
    pub courtesies: Vec<(role::Roles, &'a str)>,
}

impl<'a> Account<'a> {
    pub fn of(spoken: &'a str, aside: &'a str, phrases: &Phrases) -> Self {
        Self::around(spoken, "", aside, phrases)
    }

    /// Of the text above and below an answer that has been read already.
    pub fn around(above: &'a str, below: &'a str, aside: &'a str, phrases: &Phrases) -> Self {
        let context = Context { is_first: true, ..Context::default() };
        let mut walk = Walk {
            account: Self::default(),
            phrases,
            context,
            signature: Signature::default(),
            is_aside: false,
            is_comment: false,
            has_small_print: false,
            is_below_button: false,
            follows_blank: false,
            sentence: Sentence::default(),
        };
        walk.take_text(above);
        (walk.context.is_first, walk.context.has_answer) = (false, true);
        walk.take_text(below);
        (walk.is_aside, walk.is_comment) = (true, false);
        if !walk.signature.is_open {
            walk.signature.open();
        }
        walk.take_text(aside);
        walk.account
    }

    /// The first unread text of each line that has any.
    pub fn unread_lines(&self) -> impl Iterator<Item = &Unread<'a>> {
        self.unread.chunk_by(|one, other| std::ptr::eq(one.line, other.line)).map(|line| &line[0])
    }

    /// The first clause with a courtesy that has one of `roles`.
    pub fn courtesy(&self, roles: role::Roles) -> Option<&'a str> {
        self.courtesies.iter().find(|(own, _)| own & roles != 0).map(|(_, clause)| *clause)
    }
}

/// A shorter line was ended by its writer, even if the next one starts in lower case.
const SHORTEST_BROKEN_LINE: usize = 30;

/// Stands for the token of a button's mail. What is below it, the client has probably added.
pub const END_OF_BUTTON: &str = "\u{1}";

/// What the sentence so far has held.
#[derive(Clone, Copy, Default)]
struct Sentence {
    has_begun: bool,
    has_unread: bool,
    /// A name or a "please", after which "approve" is a request to someone else.
    turns_to_someone: bool,
    /// It began with a name and a colon, as a quotation does.
    quotes: bool,
}

struct Walk<'a, 'p> {
    account: Account<'a>,
    phrases: &'p Phrases<'p>,
    context: Context,
    signature: Signature,
    sentence: Sentence,
    is_aside: bool,
    is_comment: bool,
    has_small_print: bool,
    is_below_button: bool,
    /// A blank line has come since the first answer.
    follows_blank: bool,
}

impl<'a> Walk<'a, '_> {
    fn take_text(&mut self, text: &'a str) {
        let mut rest = text;
        // A passage that is no small print is looked at once, and not again from each of its lines.
        let mut plain_until = text.len();
        while !rest.is_empty() {
            let (line, below) = rest.split_once('\n').unwrap_or((rest, ""));
            let (line, is_unseen) = (trim(line), rest.len() <= plain_until);
            let (first_unread, first_answer) = (self.account.unread.len(), self.account.answers.len());
            let first_courtesy = self.account.courtesies.len();
            self.take_line(line, below);
            if is_unseen && self.account.unread.len() > first_unread {
                let (passage, after) = rest.split_at(passage_length(rest));
                plain_until = after.len();
                let starts_with_answer =
                    self.account.answers[first_answer..].iter().any(|found| found.clause.start == 0);
                if !starts_with_answer && self.is_small_print(passage) {
                    self.account.unread.truncate(first_unread);
                    self.account.answers.truncate(first_answer);
                    self.account.courtesies.truncate(first_courtesy);
                    self.take_small_print(passage);
                    rest = after;
                    continue;
                }
            }
            rest = below;
        }
    }

    fn take_line(&mut self, line: &'a str, below: &str) {
        if line == END_OF_BUTTON {
            self.is_below_button = true;
            return;
        }
        if Words::new(line).is_done() && has_plain_punctuation(line) {
            self.follows_blank |= self.context.has_answer;
            if line.starts_with("--") && self.context.has_answer && !self.signature.is_open {
                self.signature.open();
            }
            return;
        }
        if boilerplate::is_picture_placeholder(line) || self.is_label(line) || self.is_known_line(line) {
            return;
        }
        let is_marked_comment = self.is_comment && !self.signature.is_open;
        let (first_unread, first_answer) = (self.account.unread.len(), self.account.answers.len());
        let (signature, sentence) = (self.signature, self.sentence);
        self.take_clauses(line, below);
        let is_read = self.account.unread.len() == first_unread;
        let has_answer = self.account.answers.len() > first_answer;
        if is_read && !(is_marked_comment && has_answer) {
            return;
        }
        let mut onward = signature;
        let is_signature = !is_read && onward.take(line, &self.phrases.names);
        if is_signature || is_marked_comment {
            self.account.unread.truncate(first_unread);
            self.account.answers.truncate(first_answer);
            (self.signature, self.sentence) = (onward, sentence);
        }
        if is_marked_comment && !is_signature {
            self.account.comment.push(line);
        }
    }

    /// "[EXTERNAL]", or "Classification: Internal".
    fn is_label(&self, line: &str) -> bool {
        let may_be_one = self.is_aside || line.contains(':');
        may_be_one && language::is_all(line, role::MARKING | if self.is_aside { role::CAUTION } else { 0 })
    }

    /// A line that the sender's earlier mail has shown to be their signature, or that a client put below a button's text.
    fn is_known_line(&self, line: &str) -> bool {
        let setting = self.phrases.known.setting;
        let is_added = self.is_below_button && self.signature.is_open;
        if setting.signature.is_empty() && setting.asked_about.is_empty() && !is_added {
            return false;
        }
        let key = language::key_of(line);
        let is_repeated = setting.asked_about.contains(&key)
            && (self.is_below_button
                || (self.follows_blank || self.signature.is_open) && doubt::may_be_signature(line));
        self.signature.is_open && setting.signature.contains(&key)
            || is_repeated
            || is_added && doubt::may_be_signature(line) && !language::contains(line, names::TELLING)
    }

    fn take_clauses(&mut self, line: &'a str, below: &str) {
        let first_unread = self.account.unread.len();
        let mut tried_signature = false;
        (self.context.follows_comma, self.context.follows_title) = (false, false);
        for clause in Clauses::new(line) {
            let (rest, after) = (&line[clause.start..], &line[clause.end()..]);
            if self.is_comment_label(&clause) {
                self.is_comment = true;
                self.account.comment.extend(Some(trim(after)).filter(|comment| !comment.is_empty()));
                return self.check_punctuation(&line[..clause.start], line, first_unread);
            }
            let mut row = self.phrases.read(&clause, self.context);
            if let Some(at) = row.rest {
                const LONGEST_DEVICE_LINE: usize = 300;
                let is_device = rest.len() < LONGEST_DEVICE_LINE && boilerplate::is_device_line(&rest[at..]);
                // "Approved. Ann Berg, Head of Purchasing" is signed on the same line.
                let may_be_signed =
                    clause.start > 0 && self.context.has_answer && !std::mem::replace(&mut tried_signature, true);
                if is_device
                    || may_be_signed && row.answers.is_empty() && self.signature.take(rest, &self.phrases.names)
                {
                    self.take_row(Row { rest: None, ..row }, Clause { punctuation: ".", ..clause }, line, "");
                    return self.check_punctuation(&line[..clause.start], line, first_unread);
                }
                if self.context.is_first && is_salutation(&clause, if clause.ends_line { trim(below) } else { after }) {
                    row = Row { names_other: true, ..Row::default() };
                }
            }
            let next = if clause.ends_line { below } else { after };
            self.take_row(row, clause, line, next);
        }
        self.check_punctuation(line, line, first_unread);
    }

    fn check_punctuation(&mut self, text: &str, line: &'a str, first_unread: usize) {
        let is_garbled = || text.contains(char::REPLACEMENT_CHARACTER);
        if !has_plain_punctuation(text) && (self.account.unread.len() == first_unread || is_garbled()) {
            let asks = text.contains(['?', '？']);
            self.account.unread.push(Unread { text: line, line, place: self.place(), asks, starts_sentence: true });
        }
    }

    fn is_comment_label(&self, clause: &Clause) -> bool {
        !self.is_aside
            && !self.is_comment
            && clause.has_colon()
            && language::whole(clause.text).is(role::COMMENT)
            && !self.phrases.known.setting.has_label(clause.text)
    }

    /// `next` is the text after the clause.
    fn take_row(&mut self, row: Row, clause: Clause<'a>, line: &'a str, next: &str) {
        let reason = row.rest.filter(|&at| {
            row.answers.last().is_some_and(Answer::takes_a_reason)
                && language::starts_with(&clause.text[at..], role::BECAUSE)
        });
        self.sentence.turns_to_someone |= row.roles & role::PLEASE != 0;
        let is_request =
            |answer: &Answer| answer.consents && answer.phrase.is(role::IMPERATIVE) && self.sentence.turns_to_someone;
        // A signature never answers, and "Rejected: no" is a line of a form.
        let is_denied = clause.has_colon()
            && Clauses::new(&next[..next.floor_char_boundary(20)])
                .next()
                .is_some_and(|value| language::whole(value.text).is(role::FALSE));
        let may_answer = !self.is_aside && !self.sentence.quotes && !is_denied && !row.answers.iter().any(is_request);
        let is_read = (row.rest.is_none() || reason.is_some()) && (may_answer || row.answers.is_empty());

        if is_read {
            let (unread_before, stands_free) = (self.account.unread.len(), !self.sentence.has_unread);
            let found = row.answers.iter().map(|&answer| Found { answer, clause, unread_before, stands_free });
            self.account.answers.extend(found);
            if row.roles != 0 && self.account.courtesies.iter().all(|(roles, _)| row.roles & !roles != 0) {
                self.account.courtesies.push((row.roles, clause.text));
            }
            if row.names_sender && (self.context.has_answer || !row.answers.is_empty()) {
                self.signature.pass_name();
            } else if row.roles & role::SIGN_OFF != 0 && self.context.has_answer {
                self.signature.open();
            }
        }
        if let Some(at) = reason.filter(|_| is_read).or((!is_read).then_some(0)) {
            let (text, starts_sentence) = (&clause.text[at..], !self.sentence.has_begun);
            self.account.unread.push(Unread { text, line, place: self.place(), asks: clause.asks(), starts_sentence });
            self.sentence.has_unread = true;
        }

        self.context.has_answer |= !row.answers.is_empty();
        self.context.is_first = false;
        (self.context.follows_comma, self.context.follows_title) = (clause.has_comma(), is_read && row.ends_in_title);
        let is_only_a_name = is_read && row.answers.is_empty() && row.roles & !role::TITLE == 0 && !clause.ends_line;
        self.sentence.quotes |= is_only_a_name && clause.has_colon();
        self.sentence.turns_to_someone |= row.names_other;
        self.sentence.has_begun = true;
        let runs_on = clause.ends_line
            && self.sentence.has_unread
            && (clause.has_comma()
                || clause.has_colon()
                || next.starts_with(char::is_lowercase) && line.len() > SHORTEST_BROKEN_LINE
                || language::wraps(line, next));
        if clause.has_stop() || clause.ends_line && !runs_on {
            self.sentence = Sentence::default();
        }
    }

    fn place(&self) -> Place {
        if self.signature.is_open { Place::Signature } else { Place::Text }
    }

    fn is_small_print(&self, passage: &str) -> bool {
        let is_warning =
            || language::starts_with(passage, role::CAUTION) && language::contains(passage, role::MAIL_WORD);
        let signs = HEADINGS | if self.has_small_print { role::SMALL_PRINT } else { 0 };
        !passage.contains(char::REPLACEMENT_CHARACTER)
            && (language::contains(passage, signs) || self.is_aside && is_warning())
    }

    fn take_small_print(&mut self, passage: &'a str) {
        self.has_small_print = true;
        self.sentence = Sentence::default();
        let names = &self.phrases.names;
        let setting = self.phrases.known.setting;
        for sentence in boilerplate::sentences(passage) {
            let key = language::key_of(sentence);
            let is_known = setting.signature.contains(&key) || setting.asked_about.contains(&key);
            if is_known
                || self.is_known_line(sentence)
                || boilerplate::is_small_print(sentence, |word| names.is_in_domain(word))
            {
                continue;
            }
            let place = if boilerplate::is_on_topic(sentence) { Place::SmallPrint } else { self.place() };
            let unread = |clause: Clause<'a>| Unread {
                text: clause.text,
                line: sentence,
                place,
                asks: clause.asks(),
                starts_sentence: clause.start == 0,
            };
            self.account.unread.extend(Clauses::new(sentence).map(unread));
        }
    }
}

/// The length of the first line of `text`, with the lines that a client has wrapped it into.
fn passage_length(text: &str) -> usize {
    let mut lines = text.split_inclusive('\n').peekable();
    let mut length = 0;
    while let Some(line) = lines.next() {
        length += line.len();
        let next = lines.peek().map_or("", |next| trim(next));
        let goes_on = line.len() > SHORTEST_BROKEN_LINE && next.starts_with(char::is_lowercase);
        if !language::wraps(trim(line), next) && !goes_on {
            break;
        }
    }
    length
}
