//! A site between a real Dovecot and a sink, and the ways of timing work on it.

use std::io::Read;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use routeslip::gateway::{Clock, Gateway};
use routeslip::model::{Input, Order, Verdict};
use tokio::runtime::Runtime;

use crate::lab::{HOST, Lab, PASSWORD};
use crate::office::{Office, Setup};
use crate::sink::{Accepted, Sink};
use crate::workload::{self, Style};

/// Each request makes one ask, and each reply closes its item without any mail.
pub const FLOW: &str = "acknowledge = false\noutcome = false\nfields.amount = { type = 'money', required = true }\n\
    fields.vendor = { type = 'text' }\nfields.centre = { type = 'text' }\nstates.review = { ask = 'ann@example.com' }\n";

pub struct Rig {
    pub office: Office,
    pub sink: Sink,
    pub user: String,
    runtime: Runtime,
}

/// One run of the program, from start to exit.
#[derive(Clone, Copy)]
pub struct Run {
    pub time: Duration,
    pub megabytes: f64,
}

impl Run {
    pub fn rate(&self, count: usize) -> f64 {
        count as f64 / self.time.as_secs_f64()
    }

    pub fn show(&self, what: &str, count: usize) {
        println!("  {what:<58}{:>9.0}/s{:>7.0} MB", self.rate(count), self.megabytes);
    }
}

impl Rig {
    pub fn new(setup: Setup) -> Self {
        Self::through(setup, |imap, sink| (imap, sink))
    }

    /// `ports` may put something else in the place of Dovecot's port and the sink's.
    pub fn through(setup: Setup, ports: impl FnOnce(u16, u16) -> (u16, u16)) -> Self {
        let (user, sink) = (Lab::shared().user("desk"), Sink::start());
        let (imap, smtp) = ports(Lab::shared().ports.imap, sink.port);
        let server = |port| format!("host = '{HOST}'\nport = {port}\ntls = 'none'");
        let mailbox = format!("{}\nuser = '{user}'\npassword = '{PASSWORD}'\nsince = 'all'", server(imap));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let office = runtime.block_on(setup.imap(&mailbox).smtp(&server(smtp)).real_time().open());
        let rig = Self { office, sink, user, runtime };
        rig.once();
        rig
    }

    pub fn wait<T>(&self, work: impl Future<Output = T>) -> T {
        self.runtime.block_on(work)
    }

    pub fn load(&self, mails: impl IntoIterator<Item = Vec<u8>>) {
        Lab::shared().load(&self.user, mails);
    }

    /// Takes these mails through `run --once`, and gives the time and what was sent.
    pub fn take(&self, mails: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> (Duration, Vec<Accepted>) {
        self.load(mails.into_iter().map(Into::into));
        (self.once().time, self.sink.take())
    }

    /// Takes `count` requests through `run --once`, and gives what was sent.
    pub fn intake(&self, count: usize) -> (Run, Vec<Accepted>) {
        self.load((0..count).map(workload::request));
        (self.once(), self.sink.take())
    }

    /// Takes an approval of each ask, and checks that they closed as many items.
    pub fn replies(&self, asks: &[Accepted], thread: usize, style: Style) -> Run {
        let open = self.open_items();
        self.load(asks.iter().map(|ask| workload::approval(ask, thread, style)));
        let run = self.once();
        assert_eq!(open - self.open_items(), asks.len() as u64);
        run
    }

    pub fn open_items(&self) -> u64 {
        self.wait(self.office.gateway.store().overview()).unwrap().open_items
    }

    pub fn once(&self) -> Run {
        self.cli(&["run", "--once"])
    }

    /// Runs a command in the site's directory to its end, and reads all that it prints.
    pub fn cli(&self, args: &[&str]) -> Run {
        // Files that were only just written would otherwise be flushed in the measured time.
        rustix::fs::sync();
        let started = Instant::now();
        let mut child = self
            .office
            .command(args)
            .current_dir(self.office.root())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (id, ended) = (child.id(), AtomicBool::new(false));
        std::thread::scope(|scope| {
            let peak = scope.spawn(|| {
                let mut peak = 0.0;
                while !ended.load(Ordering::Relaxed) {
                    peak = peak_megabytes(id).unwrap_or(peak);
                    std::thread::sleep(Duration::from_millis(10));
                }
                peak
            });
            let mut output = child.stdout.take().unwrap();
            scope.spawn(move || std::io::copy(&mut output, &mut std::io::sink()).unwrap());
            let mut errors = String::new();
            child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
            let (status, time) = (child.wait().unwrap(), started.elapsed());
            ended.store(true, Ordering::Relaxed);
            assert!(status.success(), "{args:?}: {errors}");
            Run { time, megabytes: peak.join().unwrap() }
        })
    }

    /// Through the library, in batches. Gives the time that it took.
    pub fn order(&self, orders: impl IntoIterator<Item = Order>) -> Duration {
        self.order_through(&self.office.gateway, orders)
    }

    pub fn order_through(&self, gateway: &Gateway, orders: impl IntoIterator<Item = Order>) -> Duration {
        let (mut orders, started) = (orders.into_iter().map(Input::order).peekable(), Instant::now());
        while orders.peek().is_some() {
            let verdicts = self.wait(gateway.apply(orders.by_ref().take(1000).collect())).unwrap();
            assert!(!verdicts.iter().any(|verdict| matches!(verdict, Verdict::Refused(_))), "{:?}", verdicts.first());
        }
        started.elapsed()
    }

    pub fn post(&self, folder: &str, count: usize) -> Duration {
        self.post_through(&self.office.gateway, folder, count)
    }

    pub fn post_through(&self, gateway: &Gateway, folder: &str, count: usize) -> Duration {
        self.order_through(gateway, (0..count).map(|number| workload::post(folder, number)))
    }

    /// A gateway on the same database, whose clock stands so long ago.
    pub fn gateway_before(&self, span: Duration) -> Gateway {
        let gateway = &self.office.gateway;
        Gateway::new(gateway.site(), gateway.store().clone(), Clock::fixed(gateway.now().checked_sub(span).unwrap()))
    }

    /// Their asks have left by then too.
    pub fn post_two_hours_ago(&self, count: usize) {
        let past = self.gateway_before(Duration::from_secs(7200));
        self.post_through(&past, "desk", count);
        self.wait(past.run_once()).unwrap();
        self.sink.take();
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        self.wait(self.office.gateway.store().close());
    }
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
