//! The texts of a site, before it is opened.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use routeslip::gateway::Clock;

use super::{Office, START};
use crate::lab::postgres;

const CONFIG: &str = "routeslip.toml";
const MAILDIR: &str = r#"maildir = "mail/in""#;
const TRUST: &str = r#"trust = { authserv = "mx.example.com" }"#;

const SITE: &str = r#"[gateway]
address = "Desk <desk@example.com>"
admins = ["ops@example.com"]
timezone = "UTC"

[incoming.main]
maildir = "mail/in"

[outgoing]
maildir = "mail/out"

[roles]
panel = ["ann@example.com", "bob@example.com", "cy@example.com"]

[folders.desk]
addresses = ["*"]
submitters = ["*@example.com"]
workflow = "flow"
"#;

const PLAIN_ENDING: &str = r#"
[[rules]]
on = "create"
to = "review"

[[rules]]
on = "approve"
to = "approved"

[[rules]]
on = "reject"
to = "rejected"

[states.approved]
final = true

[states.rejected]
final = true
"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Database {
    Sqlite,
    Postgres,
}

pub struct Setup {
    files: BTreeMap<String, Vec<u8>>,
    clock: Clock,
}

impl Setup {
    /// One folder, `desk`, which takes all mail from example.com, and a role `panel` of Ann, Bob and Cy. `workflow`
    /// has to declare the state `review`. After its own rules come those that lead there, and on to `approved` or
    /// `rejected`.
    pub fn workflow(workflow: &str) -> Self {
        Self::whole_workflow(&format!("{workflow}\n{PLAIN_ENDING}"))
    }

    /// The same site, with nothing added to the workflow.
    pub fn whole_workflow(workflow: &str) -> Self {
        Self::of([(CONFIG.into(), SITE.into()), ("workflows/flow.toml".into(), workflow.into())].into())
    }

    /// A site from `examples/`.
    pub fn example(name: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
        let (mut files, mut paths) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else {
                files.insert(path.strip_prefix(&root).unwrap().to_str().unwrap().into(), fs::read(&path).unwrap());
            }
        }
        Self::of(files)
    }

    fn of(files: BTreeMap<String, Vec<u8>>) -> Self {
        Self { files, clock: Clock::fixed(START.parse().unwrap()) }.incoming(TRUST)
    }

    /// Continues routeslip.toml, from inside its last table: `[folders.desk]`, unless it is an example's.
    pub fn site(mut self, text: &str) -> Self {
        self.files.get_mut(CONFIG).unwrap().extend(format!("{text}\n").bytes());
        self
    }

    /// Adds keys to `[gateway]`.
    pub fn gateway(self, keys: &str) -> Self {
        self.add_to("[gateway]", keys)
    }

    /// Adds keys to `[incoming.main]`.
    pub fn incoming(self, keys: &str) -> Self {
        self.add_to("[incoming.main]", keys)
    }

    /// Adds keys to `[outgoing]`.
    pub fn outgoing(self, keys: &str) -> Self {
        self.add_to("[outgoing]", keys)
    }

    /// Takes mail from the server that these keys describe, in place of the Maildir.
    pub fn imap(self, keys: &str) -> Self {
        self.edit(CONFIG, &format!("\n{MAILDIR}"), &format!("\n{keys}\n"))
    }

    /// Sends through the server that these keys describe, in place of the Maildir.
    pub fn smtp(self, keys: &str) -> Self {
        self.edit(CONFIG, "\nmaildir = \"mail/out\"", &format!("\n{keys}\n"))
    }

    /// Adds a table of people, as CSV.
    pub fn people(self, csv: &str) -> Self {
        self.gateway(r#"people = "people.csv""#).file("people.csv", csv)
    }

    pub fn file(mut self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.files.insert(path.into(), content.as_ref().into());
        self
    }

    /// A shell script for `exec = ["./NAME"]`. It runs in the site's directory.
    pub fn program(self, name: &str, script: &str) -> Self {
        self.file(name, format!("#!/bin/sh\n{script}\n"))
    }

    #[track_caller]
    pub fn edit(self, path: &str, old: &str, new: &str) -> Self {
        let text = replaced(std::str::from_utf8(&self.files[path]).unwrap(), old, new);
        self.file(path, text)
    }

    pub fn database(self, database: Database) -> Self {
        match database {
            Database::Sqlite => self,
            // Such a site makes no key of its own, but uses one that is in the default place.
            Database::Postgres => self
                .database_at(&postgres::database())
                .file("keys/signing.pem", routeslip::model::SigningKey::generate_pem()),
        }
    }

    pub fn database_at(self, url: &str) -> Self {
        self.gateway(&format!("database = \"{url}\""))
    }

    /// The system's clock, which the program uses too.
    pub fn real_time(self) -> Self {
        Self { clock: Clock::system(), ..self }
    }

    /// Writes the files, and does no more.
    pub fn lay_out(&self) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (path, content) in &self.files {
            write(&folder.path().join(path), content);
        }
        ["tmp", "new", "cur"]
            .iter()
            .for_each(|part| fs::create_dir_all(folder.path().join("mail/in").join(part)).unwrap());
        folder
    }

    pub async fn open(self) -> Office {
        Office::open(self.lay_out(), self.clock).await
    }

    fn add_to(self, table: &str, keys: &str) -> Self {
        self.edit(CONFIG, table, &format!("{table}\n{keys}\n"))
    }
}

#[track_caller]
pub(super) fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no {old:?} in:\n{text}");
    text.replacen(old, new, 1)
}

pub(super) fn write(path: &Path, content: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    if content.starts_with(b"#!") {
        // A file that is open for writing cannot be run, and a child that another test starts just now would inherit it
        // from us. So only a shell ever opens it.
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"printf %s "$1" > "$0""#]).arg(path).arg(std::str::from_utf8(content).unwrap());
        assert!(shell.status().unwrap().success(), "cannot write {path:?}");
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    } else {
        fs::write(path, content).unwrap();
    }
}
