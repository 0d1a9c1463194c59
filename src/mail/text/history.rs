//! Marks the lines that someone else wrote: quotes, attributions, and all that follows the start of unmarked history.

use super::attribution::{self, Clues};
use super::lines::{Line, LineKind};
use super::{Document, Setting, headers, notes};
use crate::mail::language::{self, Words, role};
use crate::model::Token;

/// Where an earlier mail is introduced.
struct Opening {
    first: usize,
    /// How much of the first line is still the sender's.
    own: usize,
    /// The line after it.
    end: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Attribution,
    Headers,
    Forward,
}

pub fn classify(lines: &mut [Line], document: &Document, setting: &Setting) {
    let is_forward = is_forward(lines, setting);
    // A mail that follows no other has no history: what it shows of another mail, it passes on.
    let unmarked =
        if is_forward || !setting.follows || setting.is_retitled { LineKind::Forwarded } else { LineKind::History };
    let (mut index, mut has_spoken, mut is_in_doubt) = (0, false, false);
    while let Some(line) = lines.get(index).copied() {
        if line.is_blank() {
            index += 1;
            continue;
        }
        let is_announced = document.history.is_some_and(|place| line.start >= place);
        let announced = is_announced.then_some(Opening { first: index, own: 0, end: lines.len(), kind: Kind::Headers });
        let Some(opening) = opening_at(lines, index, setting).or(announced) else {
            if line.quoted && is_forward {
                set(&mut lines[index..], LineKind::Forwarded);
                break;
            }
            if line.quoted {
                lines[index].kind = if setting.follows { LineKind::History } else { LineKind::Aside };
            } else if is_in_doubt || is_rest_of_quoted_line(lines, index) {
                lines[index].kind = LineKind::Aside;
            }
            has_spoken |= lines[index].kind == LineKind::Spoken && !line.is_rule();
            index += 1;
            continue;
        };
        let first = take_in(lines, &opening);
        let quote = next_text(lines, opening.end).filter(|&next| lines[next].quoted);
        match quote {
            Some(quote)
                if !is_forward
                    && (opening.kind == Kind::Attribution || opening.kind == Kind::Headers && !has_spoken) =>
            {
                index = quote + lines[quote..].iter().take_while(|line| line.quoted).count();
                set(&mut lines[first..index], LineKind::History);
                // Under a header block, the quote and the reply to it may both be the earlier mail's.
                is_in_doubt |= opening.kind == Kind::Headers;
            }
            _ => {
                set(&mut lines[first..], if opening.kind == Kind::Forward { LineKind::Forwarded } else { unmarked });
                break;
            }
        }
    }
    classify_own_mail(lines, setting);
}

fn set(lines: &mut [Line], kind: LineKind) {
    lines.iter_mut().for_each(|line| line.kind = kind);
}

fn next_text(lines: &[Line], from: usize) -> Option<usize> {
    (from..lines.len()).find(|&index| !lines[index].is_blank())
}

fn previous_text(lines: &[Line], index: usize) -> Option<usize> {
    (0..index).rfind(|&index| !lines[index].is_blank())
}

/// A prefix that means a reply in another language counts if the header block is in its own.
fn is_forward(lines: &[Line], setting: &Setting) -> bool {
    let mut labels = lines.iter().filter_map(|line| Some(language::whole(headers::header(line.text)?.0)));
    setting.subject.forward.is_some_and(|languages| {
        !setting.subject.is_reply || labels.any(|label| label.is(role::FROM) && label.languages & languages != 0)
    })
}

/// The first line of the history: past the sender's text on a shared line, or up at a rule above it.
fn take_in(lines: &mut [Line], opening: &Opening) -> usize {
    if opening.own > 0 {
        lines[opening.first].truncate(opening.own);
        return opening.first + 1;
    }
    let is_rule = |&above: &usize| lines[above].is_rule() && lines[above].kind == LineKind::Spoken;
    previous_text(lines, opening.first).filter(is_rule).unwrap_or(opening.first)
}

fn opening_at(lines: &[Line], index: usize, setting: &Setting) -> Option<Opening> {
    let line = &lines[index];
    let here = |length, kind| Opening { first: index, own: 0, end: index + length, kind };
    if line.quoted {
        let starts_quote = previous_text(lines, index).is_none_or(|above| !lines[above].quoted);
        return starts_quote
            .then(|| quoted_opening(lines, index))
            .flatten()
            .map(|kind| here(lines.len() - index, kind));
    }
    if let Some((own, kind)) = separator(line.text, setting) {
        let block =
            next_text(lines, index + 1).and_then(|next| Some(next + headers::block_at(&lines[next..], true, setting)?));
        return Some(Opening { first: index, own, end: block.unwrap_or(index + 1), kind });
    }
    if notes::is_opening(&lines[index..], index == 0 || lines[index - 1].is_blank(), setting) {
        return Some(here(lines.len() - index, Kind::Headers));
    }
    let under_rule = previous_text(lines, index).is_some_and(|above| lines[above].is_rule());
    if let Some(length) = headers::block_at(&lines[index..], under_rule, setting) {
        return Some(here(length, Kind::Headers));
    }
    let before_quote = next_text(lines, index + 1).is_some_and(|next| lines[next].quoted);
    if let Some(start) = attribution::ending_at(lines, index, before_quote) {
        return Some(Opening { first: start.line, own: start.own, end: index + 1, kind: Kind::Attribution });
    }
    if let Some(own) = attribution::running_on(line.text) {
        return Some(Opening { first: index, own, end: lines.len(), kind: Kind::Attribution });
    }
    (setting.follows && is_sender_and_time(&lines[index..])).then(|| here(2, Kind::Headers))
}

/// Openings that carry quote marks themselves.
fn quoted_opening(lines: &[Line], index: usize) -> Option<Kind> {
    let line = &lines[index];
    if line.text.len() > 400 {
        return None;
    }
    if language::whole(line.text).is(role::FORWARDED) {
        return Some(Kind::Forward);
    }
    // GroupWise frames its attribution in `>>>`, and iOS may mark nothing but the attribution.
    let is_framed = line.text.ends_with(">>>");
    let is_alone = || lines[index + 1..].iter().find(|next| !next.text.is_empty()).is_some_and(|next| !next.quoted);
    let is_whole = is_framed && Clues::of(line.text).time
        || line.text.ends_with([':', '：']) && is_alone() && attribution::ending_at(lines, index, false).is_some();
    (is_whole || is_only_headers(&lines[index..])).then_some(Kind::Headers)
}

/// Some webmail marks the header block of the earlier mail, and not its text.
fn is_only_headers(lines: &[Line]) -> bool {
    let quote = lines.iter().take_while(|line| line.quoted).filter(|line| !line.text.is_empty() && !line.is_rule());
    let mut labels = quote.map(|line| headers::header(line.text).map(|(label, _)| language::whole(label).roles));
    let wanted = role::FROM | role::SENT | role::TO;
    labels.try_fold(0, |all, roles| Some(all | roles?)).is_some_and(|all| all & wanted == wanted)
}

/// `--- Original message ---` or its like, and the length of the sender's text before it on the line.
fn separator(text: &str, setting: &Setting) -> Option<(usize, Kind)> {
    const LONGEST_BARE: usize = 80;
    let dashes = memchr::memchr_iter(b'-', text.as_bytes()).find(|&at| text[at..].starts_with("---"));
    let start = dashes.filter(|&at| !Words::new(&text[at..]).is_done()).unwrap_or(0);
    let mut words = Words::new(&text[start..]);
    let phrase = words.take_phrase(role::ORIGINAL | role::FORWARDED)?;
    let kind = if phrase.is(role::FORWARDED) { Kind::Forward } else { Kind::Headers };
    let is_framed = dashes.is_some() && (start == 0 || words.rest().trim_start().starts_with("--"));
    let is_bare = text.len() <= LONGEST_BARE && start == 0 && words.is_done();
    let own = if Words::new(&text[..start]).is_done() { 0 } else { start };
    (is_framed && dashes == Some(start) || is_bare && (setting.follows || kind == Kind::Forward)).then_some((own, kind))
}

/// `Ann <ann@example.com>` over a line with only a date and time, as Notes and Postbox write it.
fn is_sender_and_time(lines: &[Line]) -> bool {
    let [sender, stamp, ..] = lines else { return false };
    if !sender.text.ends_with('>') || sender.text.len() > 200 || stamp.text.len() > 50 || stamp.quoted {
        return false;
    }
    let stamped = Clues::of(stamp.text);
    Clues::of(sender.text).address && stamped.date && stamped.time && headers::header(stamp.text).is_none()
}

/// Some clients wrap a long quoted line and mark only its first piece.
fn is_rest_of_quoted_line(lines: &[Line], index: usize) -> bool {
    let (Some(above), Some(below)) = (lines[..index].last(), lines.get(index + 1)) else { return false };
    let is_cut_off = above.text.ends_with(|c: char| c.is_alphabetic() || c == ',');
    above.quoted && below.quoted && is_cut_off && language::wraps(above.text, lines[index].text)
}

/// Our own mail ends in a token, and may come back with neither quote marks nor an attribution.
///
/// A button's mail ends in a token too, but has it in the subject as well. If we cannot tell where our mail starts,
/// nothing above the token is taken as said.
fn classify_own_mail(lines: &mut [Line], setting: &Setting) {
    const LONGEST_TYPED: usize = 3;
    let has_token = |text: &str| Token::find_all(text.as_bytes()).next().is_some();
    let is_spoken = |line: &Line| line.kind == LineKind::Spoken;
    let Some(last) = lines.iter().rposition(|line| is_spoken(line) && has_token(line.text)) else { return };
    let above = || lines[..=last].iter().enumerate().filter(|(_, line)| is_spoken(line) && !line.text.is_empty());
    // Our HTML starts with the item's subject, which is the submitter's text.
    let title = setting.subject.bare.split_once("] ").map_or("", |(_, title)| title);
    let is_button = has_token(setting.subject.whole);
    let is_title = |text: &str| !is_button && title.starts_with(text.trim_end_matches('…'));
    if let Some((first, _)) =
        above().find(|(_, line)| is_title(line.text) || language::contains(line.text, role::OWN_MAIL))
    {
        // The line that we know may be the second half of a wrapped one.
        let wrapped = (0..first).rev().take_while(|&up| language::wraps(lines[up].text, lines[up + 1].text)).count();
        return set(&mut lines[first - wrapped..], LineKind::History);
    }
    let has_button = above().any(|(_, line)| line.text.contains("mailto:") && line.text.contains("body="));
    if has_button || !is_button && above().count() > LONGEST_TYPED {
        lines.iter_mut().filter(|line| is_spoken(line)).for_each(|line| line.kind = LineKind::Aside);
    }
}
