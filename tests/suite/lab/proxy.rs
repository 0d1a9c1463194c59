//! Stands between a client and a server on loopback, and delays, cuts, stalls or rewrites at chosen steps.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::HOST;
use super::web::Listener;

/// Who says something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Client,
    Server,
}

/// What happens to the piece of the conversation in which a trap finds its words.
#[derive(Clone, Debug)]
pub enum Fault {
    /// What came before the words gets through, and then the connection ends.
    Cut,
    /// What came before the words gets through, and then nothing more from this side.
    Stall,
    /// Like `Stall`, but after this long the connection ends.
    Hang(Duration),
    /// The piece goes on after this long.
    Hold(Duration),
    /// These words go on in place of those.
    Rewrite(&'static str),
    /// The piece goes no further, and its sender gets this line. `{tag}` stands for the first word of the piece.
    Answer(&'static str),
}

pub struct Proxy {
    listener: Listener,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    traps: Vec<Trap>,
    one_way: Duration,
    clients: Vec<TcpStream>,
    round_trips: usize,
    /// The client has spoken since the server last did.
    asked: bool,
    heard: Vec<u8>,
}

struct Trap {
    side: Side,
    words: String,
    fault: Fault,
    left: usize,
}

impl Proxy {
    pub fn to(port: u16) -> Self {
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        let listener = Listener::start(move |client| {
            let Ok(server) = TcpStream::connect((HOST, port)) else { return };
            shared.lock().unwrap().clients.push(client.try_clone().unwrap());
            thread::scope(|scope| {
                scope.spawn(|| relay(Side::Client, &client, &server, &shared));
                relay(Side::Server, &server, &client, &shared);
            });
        });
        Self { listener, state }
    }

    pub fn port(&self) -> u16 {
        self.listener.port
    }

    /// Strikes the next time that `side` says these words. Empty words match anything.
    pub fn once(&self, side: Side, words: &str, fault: Fault) {
        self.state.lock().unwrap().traps.push(Trap { side, words: words.to_owned(), fault, left: 1 });
    }

    /// Strikes every time, until `heal`.
    pub fn always(&self, side: Side, words: &str, fault: Fault) {
        self.state.lock().unwrap().traps.push(Trap { side, words: words.to_owned(), fault, left: usize::MAX });
    }

    /// Removes all traps, and says whether each of them has struck.
    pub fn heal(&self) -> bool {
        let traps = std::mem::take(&mut self.state.lock().unwrap().traps);
        traps.iter().all(|trap| ![1, usize::MAX].contains(&trap.left))
    }

    /// Whether a trap is still waiting to strike.
    pub fn is_armed(&self) -> bool {
        self.state.lock().unwrap().traps.iter().any(|trap| trap.left > 0)
    }

    /// Lets go of ended connections and of what was heard, which a long test has no room for.
    pub fn forget(&self) {
        let mut state = self.state.lock().unwrap();
        state.clients.retain(|client| client.peer_addr().is_ok());
        state.heard.clear();
    }

    pub fn delay(&self, round_trip: Duration) {
        self.state.lock().unwrap().one_way = round_trip / 2;
    }

    /// Ends every open connection.
    pub fn cut(&self) {
        for client in &self.state.lock().unwrap().clients {
            let _ = client.shutdown(Shutdown::Both);
        }
    }

    pub fn connections(&self) -> usize {
        self.state.lock().unwrap().clients.len()
    }

    /// How often the server has answered. It is exact for one connection at a time and with a delay.
    pub fn round_trips(&self) -> usize {
        self.state.lock().unwrap().round_trips
    }

    /// Everything that clients have said.
    pub fn heard(&self) -> String {
        String::from_utf8_lossy(&self.state.lock().unwrap().heard).into_owned()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.cut();
    }
}

impl State {
    /// Takes note of a piece, and gives the fault that it meets, with where the words are.
    fn meet(&mut self, side: Side, piece: &[u8]) -> Option<(Fault, std::ops::Range<usize>)> {
        self.round_trips += usize::from(side == Side::Server && self.asked);
        self.asked = side == Side::Client;
        if side == Side::Client {
            self.heard.extend_from_slice(piece);
        }
        self.traps.iter_mut().filter(|trap| trap.side == side && trap.left > 0).find_map(|trap| {
            let start = memchr::memmem::find(piece, trap.words.as_bytes())?;
            trap.left -= 1;
            Some((trap.fault.clone(), start..start + trap.words.len()))
        })
    }
}

fn relay(side: Side, mut from: &TcpStream, mut to: &TcpStream, state: &Mutex<State>) {
    let _ = to.set_nodelay(true);
    let (queue, queued) = mpsc::sync_channel::<(Instant, Vec<u8>)>(256);
    thread::scope(|scope| {
        scope.spawn(move || {
            for (due, piece) in queued {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                let _ = to.write_all(&piece);
            }
            let _ = to.shutdown(Shutdown::Both);
        });
        let (queue, mut buffer) = (queue, vec![0; 256 * 1024]);
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let piece = &buffer[..count];
            let met = state.lock().unwrap().meet(side, piece);
            let due = Instant::now() + state.lock().unwrap().one_way;
            let pass = |parts: &[&[u8]]| queue.send((due, parts.concat())).unwrap();
            match met {
                None => pass(&[piece]),
                Some((Fault::Rewrite(new), words)) => {
                    pass(&[&piece[..words.start], new.as_bytes(), &piece[words.end..]])
                }
                Some((Fault::Answer(line), _)) => {
                    let tag = String::from_utf8_lossy(piece.split(|&byte| byte == b' ').next().unwrap());
                    let _ = from.write_all(format!("{}\r\n", line.replace("{tag}", &tag)).as_bytes());
                }
                Some((Fault::Hold(time), _)) => queue.send((due + time, piece.to_vec())).unwrap(),
                Some((fault, words)) => {
                    pass(&[&piece[..words.start]]);
                    match fault {
                        Fault::Stall => drop(std::io::copy(&mut from, &mut std::io::sink())),
                        Fault::Hang(time) => thread::sleep(time),
                        _ => {}
                    }
                    break;
                }
            }
        }
    });
}
