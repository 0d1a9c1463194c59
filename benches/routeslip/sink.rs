//! An SMTP server that accepts everything at once, so that what is measured is the sender.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

use crate::lab::HOST;

/// The head of a mail with each header on one line, and when it was accepted.
pub struct Accepted {
    pub at: Instant,
    pub head: String,
}

pub struct Sink {
    pub port: u16,
    pub accepted: Receiver<Accepted>,
}

impl Sink {
    pub fn start() -> Self {
        let listener = TcpListener::bind((HOST, 0)).unwrap();
        let (port, (report, accepted)) = (listener.local_addr().unwrap().port(), channel());
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let report = report.clone();
                std::thread::spawn(move || converse(client, &report));
            }
        });
        Self { port, accepted }
    }

    /// What has been accepted since the last call.
    pub fn take(&self) -> Vec<Accepted> {
        self.accepted.try_iter().collect()
    }
}

impl Accepted {
    pub fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }
}

fn converse(mut client: TcpStream, report: &Sender<Accepted>) -> std::io::Result<()> {
    client.set_nodelay(true)?;
    let mut reader = BufReader::with_capacity(1 << 16, client.try_clone()?);
    let (mut line, mut replies) = (Vec::new(), b"220 sink\r\n".to_vec());
    // The head so far and whether it has ended, while a mail is coming in.
    let mut mail: Option<(String, bool)> = None;
    loop {
        if reader.buffer().is_empty() && !replies.is_empty() {
            client.write_all(&std::mem::take(&mut replies))?;
        }
        line.clear();
        if reader.read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        match (&mut mail, &line[..line.len().min(4)]) {
            (Some((head, _)), b".\r\n") => {
                let _ = report.send(Accepted { at: Instant::now(), head: std::mem::take(head) });
                mail = None;
                replies.extend(b"250 Ok\r\n");
            }
            (Some((_, ended)), b"\r\n") => *ended = true,
            (Some((head, false)), [b' ' | b'\t', ..]) => {
                *head = format!("{}{}", head.trim_end(), String::from_utf8_lossy(&line));
            }
            (Some((head, false)), _) => head.push_str(&String::from_utf8_lossy(&line)),
            (Some(_), _) => {}
            (None, b"EHLO") => replies.extend(b"250-sink\r\n250-PIPELINING\r\n250 8BITMIME\r\n"),
            (None, b"DATA") => {
                mail = Some(Default::default());
                replies.extend(b"354 Go on\r\n");
            }
            (None, b"QUIT") => return client.write_all(b"221 Bye\r\n"),
            (None, _) => replies.extend(b"250 Ok\r\n"),
        }
    }
}
