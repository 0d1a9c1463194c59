//! The pieces of HTML and text that every mail is made of.

use std::fmt::{self, Write};

use crate::model::message::Template;
use crate::model::{Button, Language, Page, has_byte};
use crate::wording::Wording;

const HEAD: &str = include_str!("../../../templates/head.html");
/// The style of a button. Outlook ignores a link's padding but not its border, so the border makes the space. The
/// styles are inline, because some clients drop the document's head.
const BUTTON: &str = "display:inline-block;margin:0 4px 6px 0;border-radius:6px;text-decoration:none;font-weight:600";
const PRIMARY: &str = "border:solid #1a5fc8;background:#1a5fc8;color:#fff;border-width:11px 16px";
const SECONDARY: &str = "border:solid #e4e8ee;background:#e4e8ee;color:#1b1f24;border-width:11px 16px";
/// About as many letters as a phone shows on a line.
pub const PHONE_LINE: usize = 40;

pub fn escape(out: &mut impl Write, text: &str) -> fmt::Result {
    if !has_byte(text, |byte| matches!(byte, b'<' | b'>' | b'&' | b'"' | b'\'')) {
        return out.write_str(text);
    }
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'&' => "&amp;",
            b'"' => "&quot;",
            b'\'' => "&#39;",
            _ => continue,
        };
        out.write_str(&text[done..at])?;
        out.write_str(entity)?;
        done = at + 1;
    }
    out.write_str(&text[done..])
}

pub fn push_escaped(html: &mut String, text: &str) {
    // Writing to a string cannot fail.
    let _ = escape(html, text);
}

/// Whether any mail client shows this character as the end of a line.
pub fn is_break(letter: char) -> bool {
    matches!(letter, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().flat_map(|line| {
        let is_plain = !has_byte(line, |byte| matches!(byte, 0x0b..=0x0d | 0x80..));
        let parts = (!is_plain).then(|| line.split(is_break));
        is_plain.then_some(line).into_iter().chain(parts.into_iter().flatten())
    })
}

/// Appends text as HTML: escaped, and with its line breaks and indents kept.
pub fn push_lines(html: &mut String, text: &str) {
    for (number, line) in lines(text).enumerate() {
        html.push_str(if number > 0 { "<br>\n" } else { "" });
        let words = line.trim_start_matches(' ');
        html.extend(std::iter::repeat_n('\u{a0}', (line.len() - words.len()).min(PHONE_LINE / 2)));
        push_escaped(html, words);
    }
}

/// Whether the text takes at most so many lines on a phone.
pub fn is_short(text: &str, most_lines: usize) -> bool {
    text.len() <= most_lines * PHONE_LINE * 4
        && lines(text).map(|line| line.chars().count().div_ceil(PHONE_LINE).max(1)).sum::<usize>() <= most_lines
}

/// The HTML of a row of buttons. `small` ones are styled from the document's head and not inline, since a list can have
/// hundreds of them.
pub fn buttons(buttons: &[Button], small: bool) -> String {
    if buttons.is_empty() {
        return String::new();
    }
    let mut html = String::with_capacity(500 * buttons.len());
    html.push_str(if small { "<p>" } else { "<p style=\"margin:14px 0 6px\">" });
    for button in buttons {
        html.push_str("<a href=\"");
        push_escaped(&mut html, &button.href);
        html.extend(match (small, button.primary) {
            (true, true) => ["\" class=\"p", "", "", ""],
            (true, false) => ["\" class=\"s", "", "", ""],
            (false, true) => ["\" style=\"", BUTTON, ";", PRIMARY],
            (false, false) => ["\" style=\"", BUTTON, ";", SECONDARY],
        });
        html.push_str("\">");
        push_escaped(&mut html, &button.caption);
        html.push_str("</a>\n");
    }
    html + "</p>"
}

/// A sentence that says what to type instead of pressing a button. The words are inside a sentence, and not on lines of
/// their own, so that they are not read as an answer when a client quotes them without `>`.
pub fn in_words(buttons: &[Button], wording: &Wording) -> String {
    let offer = |Button { caption, word, .. }: &Button| {
        if word.ends_with(':') {
            return wording.quoted(&[word, " ", &wording.text(Template::YourQuestion)].concat());
        }
        let quoted = wording.quoted(word);
        let opening = caption.split([' ', '-']).next().unwrap_or_default();
        let is_plain = word.to_lowercase().starts_with(&opening.to_lowercase());
        if is_plain { quoted } else { format!("{quoted} ({caption})") }
    };
    if buttons.is_empty() {
        return String::new();
    }
    let sentence = wording.text(Template::ReplyWith { words: wording.one_of(buttons.iter().map(offer).collect()) });
    if sentence.contains(is_break) { sentence.replace(is_break, " ") } else { sentence }
}

/// The HTML for a template that has only text. The buttons follow a short text. In a long one they come after the first
/// paragraph, or at the very top, so that a phone shows them without scrolling.
pub fn from_text(text: &str, offered: &[Button]) -> String {
    let opening = text.split("\n\n").next().unwrap_or_default();
    let before = [text, opening].into_iter().find(|part| is_short(part, 16)).map_or(0, str::len);
    let mut html = String::new();
    for (part, after) in [(&text[..before], buttons(offered, false)), (&text[before..], String::new())] {
        for paragraph in part.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) {
            push_paragraph(&mut html, paragraph.trim_start_matches('\n'));
        }
        html.push_str(&after);
    }
    html
}

/// Lines that begin with `> `, as `quote` and `table` write them, get a bar in place of the mark.
fn push_paragraph(html: &mut String, paragraph: &str) {
    fn unquoted(line: &str) -> Option<&str> {
        line.strip_prefix("> ").or((line == ">").then_some(""))
    }
    let lines: Vec<_> = lines(paragraph).collect();
    for run in lines.chunk_by(|one, next| unquoted(one).is_some() == unquoted(next).is_some()) {
        html.push_str(if unquoted(run[0]).is_some() { "<p class=\"t\">" } else { "<p>" });
        push_lines(html, &run.iter().map(|line| unquoted(line).unwrap_or(line)).collect::<Vec<_>>().join("\n"));
        html.push_str("</p>\n");
    }
}

/// A whole document around `body`.
pub fn document(body: &str, page: &Page, language: &Language) -> String {
    let mut html = String::with_capacity(HEAD.len() + body.len() + page.reference.len() + 200);
    // The language chooses between the Chinese and the Japanese form of a character, and a screen reader's voice.
    html.extend(["<!DOCTYPE html><html lang=\"", language.as_str(), "\">", HEAD, body]);
    push_reference(&mut html, page);
    html + "</div></body></html>\n"
}

/// Adds to a site's own HTML what it has left out.
pub fn complete(mut html: String, page: &Page, language: &Language) -> String {
    let is_shown = |button: &&Button| html.contains(&button.href.replace('&', "&amp;")) || html.contains(&button.href);
    let missing: Vec<_> = page.buttons.iter().filter(|button| !is_shown(button)).cloned().collect();
    let mut addition = buttons(&missing, false);
    let lower = html.to_ascii_lowercase();
    if !lower.contains("<body") && !lower.contains("<html") {
        return document(&(html + addition.as_str()), page, language);
    }
    push_reference(&mut addition, page);
    html.insert_str(lower.rfind("</body").or_else(|| lower.rfind("</html")).unwrap_or(html.len()), &addition);
    html
}

fn push_reference(html: &mut String, page: &Page) {
    html.push_str("<p class=\"q\" style=\"margin-top:20px;font-size:12px\">");
    push_escaped(html, page.reference);
    html.push_str("</p>");
}
