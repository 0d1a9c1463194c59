//! Gathers the tokens in a mail: each once, in the order in which they are found.

use memchr::memmem;
use percent_encoding::percent_decode;

use super::content::Texts;
use crate::model::Token;

/// Each one costs a look-up in the database, and no thread needs more.
const MOST: usize = 100;
const LONGEST_LINK: usize = 4000;

#[derive(Default)]
pub struct Tokens(pub Vec<Token>);

impl Tokens {
    pub fn add(&mut self, tokens: impl IntoIterator<Item = Token>) {
        for token in tokens {
            if self.0.len() == MOST {
                return;
            }
            if !self.0.contains(&token) {
                self.0.push(token);
            }
        }
    }

    pub fn search(&mut self, text: &[u8]) {
        self.add(Token::find_all(text).map(|(_, token)| token));
    }

    /// Quoted text counts, and so do the buttons in it.
    pub fn search_body(&mut self, texts: &Texts) {
        for text in texts.all().map(str::as_bytes) {
            self.search(text);
            // A client that rewrites a link may escape the token's hyphen.
            let escaped = memchr::memchr_iter(b'%', text).any(|at| matches!(text[at..], [_, b'2', b'D' | b'd', ..]));
            for at in memmem::find_iter(if escaped { text } else { b"" }, "mailto:").take(MOST) {
                let link = text[at..].iter().take(LONGEST_LINK).take_while(|byte| !b"\"<> \n".contains(byte));
                self.search(&percent_decode(&text[at..at + link.count()]).collect::<Vec<_>>());
            }
        }
    }
}
