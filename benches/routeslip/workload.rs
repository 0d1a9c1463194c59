//! Seeded mail: requests of about 5 KB in plain text and HTML, every tenth with a file of 50 KB, and their replies.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use routeslip::model::{Attachment, ItemId, Order};

use crate::office::{Draft, SAM, address, compose};
use crate::sink::Accepted;

const WORDS: &str = "the team needs these before next quarter because our present equipment is past its service life \
    and we compared three offers with delivery support and warranty so this one fits within the budget";

/// How a client writes a body.
#[derive(Clone, Copy)]
pub enum Style {
    Both,
    HtmlOnly,
}

/// The submitter of the request with this number.
pub fn user(number: usize) -> String {
    format!("user{}@example.com", number % 50_000)
}

pub fn post(folder: &str, number: usize) -> Order {
    Order::Post {
        folder: folder.into(),
        submitter: address(&user(number)),
        subject: format!("Posted {number}"),
        text: "The old one no longer holds its charge.".into(),
        fields: vec![("amount".into(), "1250".into())],
        files: Vec::new(),
    }
}

pub fn post_with(files: Vec<Attachment>) -> Order {
    let fields = vec![("amount".into(), "1250".into())];
    Order::Post {
        folder: "desk".into(),
        submitter: address(SAM),
        subject: "Pump".into(),
        text: String::new(),
        fields,
        files,
    }
}

pub fn answer(item: i64, person: &str, choice: &str) -> Order {
    Order::Answer { item: ItemId(item), person: address(person), choice: choice.into(), comment: "Fine.".into() }
}

/// Bytes that do not compress.
pub fn noise(size: usize) -> Vec<u8> {
    std::iter::repeat_with(|| fastrand::u8(..)).take(size).collect()
}

/// From the recipient of `letter`, with nothing quoted.
pub fn reply(letter: &Accepted, text: &str) -> Draft {
    let subject = format!("Re: {}", letter.header("Subject"));
    compose(letter.header("To"), &subject, text).header("In-Reply-To", letter.header("Message-ID"))
}

pub fn request(number: usize) -> Vec<u8> {
    request_with(number, if number % 10 == 9 { 50_000 } else { 0 })
}

pub fn request_with(number: usize, file_size: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let fields = format!("Amount: 1,250.00\nVendor: Acme\nCentre: centre-{}", random.usize(..10_000));
    let text = format!("Hello,\n\n{fields}\n\n{}Thanks,\nSam\n", prose(&mut random, 4));
    let mut body = body(&text, &markup(&text), Style::Both);
    if file_size > 0 {
        let mut content = vec![0; file_size];
        random.fill(&mut content);
        let lines: String = content.chunks(57).map(|chunk| STANDARD.encode(chunk) + "\n").collect();
        let file =
            format!("Content-Type: application/pdf; name=quote.pdf\nContent-Transfer-Encoding: base64\n\n{lines}");
        body = format!("Content-Type: multipart/mixed; boundary=m\n\n--m\n{body}\n--m\n{file}--m--\n");
    }
    delivered(&user(number), &format!("Subject: Request {number}\n"), &body)
}

/// An approval above a thread of so many earlier mails.
pub fn approval(ask: &Accepted, thread: usize, style: Style) -> Vec<u8> {
    let attribution = "On Mon, 4 Jan 2027 at 09:12, Desk <desk@example.com> wrote:";
    let history = format!("{attribution}\n\n{}", prose(&mut fastrand::Rng::with_seed(1), 4)).repeat(thread);
    let text = format!("Approved, thanks.\n\n{attribution}\n> {}\n", history.replace('\n', "\n> "));
    let html = format!(
        "<div>Approved, thanks.</div><div class=\"gmail_quote\">{}<blockquote>{}</blockquote></div>",
        markup(attribution),
        markup(&history)
    );
    let headers = format!("Subject: Re: {}\nIn-Reply-To: {}\n", ask.header("Subject"), ask.header("Message-ID"));
    delivered(ask.header("To"), &headers, &body(&text, &html, style))
}

fn prose(random: &mut fastrand::Rng, paragraphs: usize) -> String {
    let words: Vec<_> = WORDS.split(' ').collect();
    let mut line = || (0..11).map(|_| words[random.usize(..words.len())]).collect::<Vec<_>>().join(" ") + "\n";
    (0..paragraphs).map(|_| (0..6).map(|_| line()).collect::<String>() + "\n").collect()
}

fn markup(text: &str) -> String {
    text.replace('<', "&lt;").replace('\n', "<br>\n")
}

fn body(text: &str, html: &str, style: Style) -> String {
    let part = |kind: &str, content: &str| {
        let content = content.replace('=', "=3D");
        format!("Content-Type: text/{kind}; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n{content}\n")
    };
    match style {
        Style::HtmlOnly => part("html", html),
        Style::Both => {
            let (text, html) = (part("plain", text), part("html", html));
            format!("Content-Type: multipart/alternative; boundary=a\n\n--a\n{text}--a\n{html}--a--\n")
        }
    }
}

fn delivered(from: &str, headers: &str, body: &str) -> Vec<u8> {
    let mail = format!(
        "Authentication-Results: mx.example.com; dkim=pass header.d=example.com; dmarc=pass header.from=example.com\n\
         Delivered-To: desk@example.com\n\
         Received: from mail.example.com (mail.example.com [192.0.2.25])\n\
         \tby mx.example.com (Postfix) with ESMTPS id 4Z67C5; Mon, 04 Jan 2027 09:00:00 +0000\n\
         Date: Mon, 04 Jan 2027 09:00:00 +0000\nFrom: {from}\nTo: desk@example.com\n\
         Message-ID: <{:032x}@example.com>\nMIME-Version: 1.0\n{headers}{body}",
        fastrand::u128(..)
    );
    mail.replace('\n', "\r\n").into_bytes()
}
