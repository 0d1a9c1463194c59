//! Splits HTML into text and tags, without allocating and without ever looking back.

use memchr::{memchr, memchr3, memmem};

pub enum Token<'a> {
    /// With its entities still in it.
    Text(&'a str),
    Open(Tag, Attributes<'a>),
    Close(Tag),
    StyleSheet(&'a str),
}

/// Elements that are treated alike share a name here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Anchor,
    Font,
    Span,
    OtherInline,
    Strike,
    Break,
    Rule,
    Void,
    // Blocks, from here on.
    Body,
    Div,
    Paragraph,
    Pre,
    Quote,
    List,
    Item,
    OtherBlock,
    Table,
    Row,
    Cell,
}

impl Tag {
    pub const COUNT: usize = Self::Cell as usize + 1;

    pub fn is_block(self) -> bool {
        self as u8 >= Self::Body as u8
    }

    fn named(name: &[u8]) -> Self {
        match name {
            b"a" => Self::Anchor,
            b"font" => Self::Font,
            b"span" => Self::Span,
            b"s" | b"strike" | b"del" => Self::Strike,
            b"br" => Self::Break,
            b"hr" => Self::Rule,
            b"img" | b"meta" | b"link" | b"base" | b"input" | b"col" | b"area" | b"wbr" | b"html" | b"head" => {
                Self::Void
            }
            b"tbody" | b"thead" | b"tfoot" | b"colgroup" | b"source" | b"embed" | b"param" => Self::Void,
            b"body" => Self::Body,
            b"div" => Self::Div,
            b"p" | [b'h', b'1'..=b'6'] => Self::Paragraph,
            b"pre" => Self::Pre,
            b"blockquote" => Self::Quote,
            b"ul" | b"ol" | b"dl" => Self::List,
            b"li" | b"dt" | b"dd" => Self::Item,
            b"section" | b"article" | b"header" | b"footer" | b"main" | b"aside" | b"nav" | b"center" => {
                Self::OtherBlock
            }
            b"address" | b"form" | b"fieldset" | b"figure" | b"details" | b"caption" => Self::OtherBlock,
            b"table" => Self::Table,
            b"tr" => Self::Row,
            b"td" | b"th" => Self::Cell,
            _ => Self::OtherInline,
        }
    }
}

/// Names and values, as written.
#[derive(Clone, Copy)]
pub struct Attributes<'a>(&'a str);

impl<'a> Iterator for Attributes<'a> {
    type Item = (&'a str, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.0.trim_ascii_start().trim_start_matches('/');
        let until = |text: &str, stop| text.bytes().position(|byte| byte == stop || byte.is_ascii_whitespace());
        let (name, rest) = text.split_at(until(text, b'=').unwrap_or(text.len()));
        let Some(rest) = rest.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start) else {
            self.0 = rest;
            return (!text.is_empty()).then_some((name, ""));
        };
        let value;
        (value, self.0) = match rest.as_bytes().first() {
            Some(&quote @ (b'"' | b'\'')) => rest[1..].split_once(char::from(quote)).unwrap_or((&rest[1..], "")),
            _ => rest.split_at(until(rest, b' ').unwrap_or(rest.len())),
        };
        Some((name, value))
    }
}

pub struct Tokens<'a>(pub &'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let token = match self.0.as_bytes() {
                [] => return None,
                [b'<', b'!', b'-', b'-', ..] => self.skip_past(2, "-->"),
                [b'<', b'!' | b'?', ..] => self.skip_past(2, ">"),
                [b'<', b'/', first, ..] | [b'<', first, ..] if first.is_ascii_alphabetic() => self.tag(),
                [_, rest @ ..] => Some(Token::Text(self.take(memchr(b'<', rest).map_or(self.0.len(), |at| at + 1)))),
            };
            if token.is_some() {
                return token;
            }
        }
    }
}

impl<'a> Tokens<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(length);
        taken
    }

    fn skip_past(&mut self, from: usize, end: &str) -> Option<Token<'a>> {
        self.0 = self.0[from..].split_once(end).map_or("", |(_, rest)| rest);
        None
    }

    fn tag(&mut self) -> Option<Token<'a>> {
        let whole = self.take(tag_length(self.0.as_bytes()));
        let inner = whole[1..].trim_end_matches('>');
        let (closes, inner) = inner.strip_prefix('/').map_or((false, inner), |inner| (true, inner));
        let ends_name = |byte: u8| byte.is_ascii_whitespace() || byte == b'/';
        let (name, attributes) = inner.split_at(inner.bytes().position(ends_name).unwrap_or(inner.len()));
        // Some clients do not escape the `<ann@example.com>` of an attribution.
        if name.contains('@') {
            return Some(Token::Text(whole));
        }
        let mut buffer = [0; 12];
        let lower = &mut buffer[..name.len().min(12)];
        lower.iter_mut().zip(name.bytes()).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
        match &*lower {
            _ if closes => Some(Token::Close(Tag::named(lower))),
            b"style" | b"script" | b"title" | b"template" | b"xml" if !attributes.ends_with('/') => {
                let is_end = |&at: &usize| {
                    self.0.get(at + 2..at + 2 + name.len()).is_some_and(|end| end.eq_ignore_ascii_case(name))
                };
                let length = memmem::find_iter(self.0.as_bytes(), b"</").find(is_end).unwrap_or(self.0.len());
                let content = self.take(length);
                self.take(tag_length(self.0.as_bytes()));
                (lower == b"style").then_some(Token::StyleSheet(content))
            }
            _ => Some(Token::Open(Tag::named(lower), Attributes(attributes))),
        }
    }
}

/// Up to and with the first `>` that is not inside a quoted value.
fn tag_length(bytes: &[u8]) -> usize {
    let mut at = 0;
    while let Some(found) = memchr3(b'>', b'"', b'\'', &bytes[at..]) {
        let (mark, follows_equals) = (bytes[at + found], bytes[at..at + found].trim_ascii_end().ends_with(b"="));
        at += found + 1;
        if mark == b'>' {
            return at;
        }
        if follows_equals {
            at = memchr(mark, &bytes[at..]).map_or(bytes.len(), |length| at + length + 1);
        }
    }
    bytes.len()
}
