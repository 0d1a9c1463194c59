//! Real servers on loopback, which end with the test process however that ends.
//!
//! Every address at example.com and example.org exists, with the password [`PASSWORD`]. Postfix accepts mail for
//! `nobody-here@` and bounces it. At RCPT it refuses other domains and `unknown…@`, defers `later…@`, and answers
//! `limit…@` with Gmail's reply for a used-up quota. Nothing can leave the machine.

pub mod cyrus;
mod daemon;
pub mod dns;
pub mod graph;
mod mailboxes;
pub mod pgbouncer;
pub mod postgres;
pub mod provider;
pub mod proxy;
pub mod samba;
mod settings;
pub mod slapd;
pub mod web;

use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use lettre::Transport;
use lettre::address::Envelope;
use tokio::net::TcpSocket;

pub use self::daemon::{Daemon, Keeper};
use self::provider::Provider;

pub const HOST: &str = "127.0.0.1";
/// The folder that dovecot.conf marks as Junk.
pub const JUNK: &str = "Spam";
pub const PASSWORD: &str = "secret";

/// A Dovecot and a Postfix that delivers to it.
pub struct Lab {
    pub ports: Ports,
    /// Grants the tokens that both servers take by XOAUTH2.
    pub provider: Provider,
    pub dovecot: Daemon,
    /// It queues mail while Dovecot is stopped, but cannot check a login.
    pub postfix: Daemon,
    root: PathBuf,
    _cleaner: Keeper,
}

#[derive(Clone, Copy, Debug)]
pub struct Ports {
    /// Offers STARTTLS.
    pub imap: u16,
    pub imaps: u16,
    /// Offers STARTTLS and after it AUTH, and requires neither.
    pub smtp: u16,
    /// Requires AUTH.
    pub smtps: u16,
    /// Offers SMTPUTF8, and AUTH without TLS.
    pub lenient_smtp: u16,
}

impl Lab {
    /// The lab for all tests that stop no server. Each takes addresses of its own from [`Lab::user`].
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Lab> = LazyLock::new(Lab::start);
        &SHARED
    }

    /// A lab of one's own.
    pub fn start() -> Self {
        let (root, cleaner) = server_folder();
        let [imap, imaps, smtp, smtps, lenient_smtp] = std::array::from_fn(|_| free_port());
        let (ports, provider) = (Ports { imap, imaps, smtp, smtps, lenient_smtp }, Provider::start());
        settings::write_certificates(&root);
        let dovecot = Daemon::new(settings::dovecot(&root, ports, &provider), imap, root.join("dovecot.log"));
        let postfix = Daemon::new(settings::postfix(&root, ports), smtp, root.join("postfix.log"));
        dovecot.start();
        postfix.start();
        Self { ports, provider, dovecot, postfix, root, _cleaner: cleaner }
    }

    /// The authority behind the servers' certificate, which names localhost and 127.0.0.1.
    pub fn ca_file(&self) -> PathBuf {
        self.root.join("ca.pem")
    }

    /// An address that starts with `name` and that no other test has.
    pub fn user(&self, name: &str) -> String {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        format!("{name}{}@example.com", COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a test needs of an IMAP server and the SMTP server that delivers to it, whichever they are.
pub trait MailServers {
    fn imap_server(&self) -> &Daemon;
    /// The ports for IMAP inside TLS, and for SMTP with STARTTLS.
    fn imaps_and_smtp(&self) -> (u16, u16);
    /// The file that a client needs as its `ca_file`.
    fn authority(&self) -> PathBuf;
    fn login_name<'a>(&self, user: &'a str) -> &'a str;
    /// Oldest first.
    fn inbox(&self, user: &str) -> Vec<Vec<u8>>;

    /// Sends through the SMTP server. An empty `from` is the null sender.
    fn submit(&self, from: &str, to: &str, message: &[u8]) {
        let envelope = Envelope::new(from.parse().ok(), vec![to.parse().unwrap()]).unwrap();
        let server = lettre::SmtpTransport::builder_dangerous(HOST).port(self.imaps_and_smtp().1).build();
        server.send_raw(&envelope, message).unwrap();
    }
}

impl MailServers for Lab {
    fn imap_server(&self) -> &Daemon {
        &self.dovecot
    }

    fn imaps_and_smtp(&self) -> (u16, u16) {
        (self.ports.imaps, self.ports.smtp)
    }

    fn authority(&self) -> PathBuf {
        self.ca_file()
    }

    fn login_name<'a>(&self, user: &'a str) -> &'a str {
        user
    }

    fn inbox(&self, user: &str) -> Vec<Vec<u8>> {
        self.mails(user, "INBOX")
    }
}

/// A folder for a server's files, and what removes it.
fn server_folder() -> (PathBuf, Keeper) {
    assert!(rustix::process::geteuid().is_root(), "the servers need root: run the tests with scripts/test");
    // Not TMPDIR: the servers' own users must reach it, by a path that is short enough for sockets.
    let root = tempfile::Builder::new().prefix("routeslip-lab-").tempdir_in("/tmp").unwrap().keep();
    let cleaner = Keeper::new(r#"rm -rf "$0" || { sleep 1; rm -rf "$0"; }"#, &root);
    std::fs::set_permissions(&root, PermissionsExt::from_mode(0o755)).unwrap();
    (root, cleaner)
}

/// A command that has no space inside an argument.
fn words(command: &str) -> Vec<String> {
    command.split_whitespace().map(str::to_owned).collect()
}

/// A port that nothing listens on. It lies below the ephemeral range, so no client takes it while its server is stopped.
pub fn free_port() -> u16 {
    static NEXT: LazyLock<AtomicU32> = LazyLock::new(|| fastrand::u32(..17_000).into());
    let candidates = std::iter::repeat_with(|| 15_000 + (NEXT.fetch_add(1, Ordering::Relaxed) % 17_000) as u16);
    // The probe must not listen. A program that another test is just starting holds a copy of it for a moment, and the
    // port would then take connections.
    let probe = |port| {
        let socket = TcpSocket::new_v4()?;
        socket.set_reuseaddr(true)?;
        socket.bind(SocketAddr::new(HOST.parse().unwrap(), port))
    };
    candidates.take(17_000).find(|&port| probe(port).is_ok()).expect("a free port")
}

/// Blocks until `condition` holds, and fails the test if that takes a minute.
#[track_caller]
pub fn until(what: &str, mut condition: impl FnMut() -> bool) {
    let end = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < end, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
