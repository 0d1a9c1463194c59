//! The keys of `routeslip.toml`.

use super::{DURATION, NAME, PATH, SCRIPT, TEXT, WHOS};
use crate::site::shape::Shape::{self, *};
use crate::site::shape::{Key, key};

const ADDRESS: Shape = Text("an address", "ann@example.com");
const SIZE: Shape = Either(&[Text("a size", "15MB"), Integer(0, i64::MAX)]);
const SOCKET: Shape = Text("an IP address and port", "127.0.0.1:9464");
const URL: Shape = Text("a URL", "https://example.com/token");
const DOMAIN: Shape = Text("a domain", "example.com");
const ZONE: Shape = Text("a time zone", "Europe/Berlin");
const TERM: Shape = Text("a length of time", "10y");
const CRON: Shape = Text("a cron expression", "0 8 * * MON-FRI");

#[rustfmt::skip]
pub const SITE: &[Key] = &[
    key("gateway", Table(GATEWAY), "The gateway as a whole.").required(),
    key("incoming", Named(&Table(INCOMING)), "The mailboxes to read. A site that only uses `ingest` or `post` needs none."),
    key("outgoing", Table(OUTGOING), "How mail is sent. Give `host`, `maildir` or `protocol = \"graph\"`."),
    key("proof", Table(PROOF), "What shows that a mail came from its From address.").or(""),
    key("limits", Table(LIMITS), "Mail past one of these is held, not read.").or(""),
    key("roles", Named(&List(&ADDRESS)), "Each role's name, with the addresses of its members. The people file can add more."),
    key("directory", Table(DIRECTORY), "The company's directory, from which people and roles are synced. The people file overrides it, column by column."),
    key("folders", Named(&Table(FOLDER)), "Where items are posted. A folder is also a work queue."),
    key("jobs", Named(&Table(JOB)), "Durable background work. Give exactly one of `digest`, `script`, `exec`, `http` and `function`."),
    key("digests", Named(&Table(DIGEST)), "Many entries, one mail per recipient. `alerts` (for admins) and `overflow` (for submitters past the hourly cap; it waits an hour) always exist, and can be set here."),
    key("schedules", Named(&Table(SCHEDULE)), "What happens by the clock. Give one of `start`, `job` and `report`."),
];

#[rustfmt::skip]
const GATEWAY: &[Key] = &[
    key("address", ADDRESS, "The From of all mail, with an optional name: `Approvals <approvals@example.com>`.").required(),
    key("admins", List(&ADDRESS), "They get alerts, and may send admin commands by mail."),
    key("domains", List(&Text("a domain", "example.com")), "Whose addresses are insiders, who may see what others answer. By default those of the gateway and the admins. A public provider's, such as gmail.com, covers only members of roles."),
    key("timezone", ZONE, "For dates, business days and schedules. By default the system's."),
    key("database", Secret, "`sqlite://PATH` or `postgres://…`.").or("sqlite://data/routeslip.db"),
    key("people", PATH, "The people file, CSV or xlsx. By default `people.csv` or `people.xlsx`, if there is one."),
    key("language", Text("a language", "de"), "The language of mail to those for whom the people file names none.").or("en"),
    key("locale", Text("a locale", "de-DE"), "Decides what `1.250` and `03/04/2027` mean, in mail and in tables. Without it they are refused as ambiguous."),
    key("holidays", List(&Text("a date or the path of an `.ics` file", "2027-12-24")), "Days besides the `weekend` that are no business days. A person's `holiday_file` takes their place."),
    key("weekend", List(&Word(&["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"])), "The days of rest.").or("saturday, sunday"),
    key("metrics", SOCKET, "Where `/metrics`, `/health` and `/live` are served. By default nothing listens."),
    key("signing_key", Secret, "The Ed25519 private key, in PEM, that signs dossiers and checkpoints. With SQLite the default is the file `keys/signing.pem`, which is made on first use."),
    key("scratch", PATH, "The directory for locks and for the files that jobs are given. By default `data/run`, or the system's temporary directory where that cannot be written."),
    key("lease", DURATION, "How soon another node takes over the work of one that has stopped.").or("30s"),
];

const MAILDIR: Key = key("maildir", PATH, "A local Maildir, in place of a server.");
const HOST: Key = key("host", Text("a host name", "mail.example.com"), "The server.");
const TLS: Shape = Word(&["implicit", "starttls", "none"]);
const CA_FILE: Key = key("ca_file", PATH, "Certificates in PEM to trust on top of the system's.");
const USER: Key =
    key("user", TEXT, "Who logs in or, with Graph, whose mailbox it is. By default the gateway's address.");
const GRAPH_URL: Key = key(
    "url",
    URL,
    "Where Graph is. By default `https://graph.microsoft.com/v1.0`. That of a national cloud also selects its login.",
);
const PASSWORD: Key = key("password", Secret, "The user's password.");
const OAUTH: Key = key("oauth", Table(OAUTH_CLIENT), "Log in with OAuth, in place of a password.");

#[rustfmt::skip]
const INCOMING: &[Key] = &[
    key("protocol", Word(&["imap", "graph"]), "`graph` reads a Microsoft 365 mailbox through Microsoft Graph. It takes `oauth`, and no `host`.").or("imap"),
    GRAPH_URL,
    MAILDIR,
    HOST,
    key("port", Integer(1, 65_535), "By default 993, or 143 if `tls` is not implicit."),
    key("tls", TLS, "By default `starttls` on port 143 and `implicit` on any other. `none` is only allowed towards loopback."),
    CA_FILE,
    USER,
    PASSWORD,
    OAUTH,
    key("mailbox", NAME, "The folder to read. With Graph, a slash leads into a subfolder.").or("INBOX"),
    key("since", Text("a duration, a date or `\"all\"`", "1d"), "On the very first poll, mail that arrived earlier is left alone.").or("1d"),
    key("poll", DURATION, "How often to look, on top of IDLE. Graph has no IDLE, and its default is 10s.").or("60s"),
    key("move_to", NAME, "The mailbox, or the Maildir, that mail moves to once it is stored. By default the mailbox is never changed."),
    key("junk", Either(&[NAME, Bool]), "The Junk folder, from which replies to our mail are taken too, or `false`. By default the one that the server marks as Junk, or a Maildir's `.Junk`."),
    key("trust", Either(&[Word(&["google", "microsoft", "fastmail"]), Table(TRUST)]), "Whose Authentication-Results header to believe. By default nobody's."),
    key("tenant_domains", List(&DOMAIN), "With `trust = \"microsoft\"`: the domains whose tenant-internal mail counts as proven. By default those of the gateway, of `user` and of the folders' addresses."),
];

#[rustfmt::skip]
const TRUST: &[Key] = &[
    key("authserv", Text("a host name", "mx.example.com"), "The name with which your mail server begins that header. The server must remove incoming headers that claim it.").required(),
    key("below_received", Bool, "Also believe the header just below the server's own Received line, where OpenDKIM and OpenDMARC write it. Only safe if the server removes forged copies from all mail, colleagues' too.").or("false"),
];

#[rustfmt::skip]
const OAUTH_CLIENT: &[Key] = &[
    key("provider", Word(&["microsoft", "google", "other"]), "Fills in the URLs and the scope.").or("other"),
    key("flow", Word(&["client_credentials", "device", "loopback", "service_account"]), "By default the first that fits: `client_credentials` with a `certificate`, `service_account` with a `key`, `device` with a `device_url`, `loopback` with an `auth_url` or at Google, `client_credentials` with a `client_secret`, `loopback` at Microsoft, and else `device`. `device` and `loopback` need one `routeslip login`."),
    key("tenant", TEXT, "The Microsoft tenant's id or domain. `client_credentials` needs it; the other flows default to `organizations`."),
    key("client_id", TEXT, "The application's id. A service account needs none."),
    key("client_secret", Secret, "The application's secret."),
    key("certificate", Secret, "The application's certificate in PEM, or the path of its file, in place of a `client_secret`."),
    key("key", Secret, "The RSA key of the `certificate`, given in the same way. Without one, the JSON key of a Google service account with domain-wide delegation."),
    key("token_url", URL, "Where tokens are fetched. Like the next two, it is https, or http towards loopback."),
    key("auth_url", URL, "Where the `loopback` flow sends the browser."),
    key("device_url", URL, "Where the `device` flow gets its code."),
    key("scope", TEXT, "The scopes to ask for, separated by spaces."),
];

#[rustfmt::skip]
const OUTGOING: &[Key] = &[
    key("protocol", Word(&["smtp", "graph"]), "`graph` sends through Microsoft Graph. It takes `oauth`, and no `host`.").or("smtp"),
    GRAPH_URL,
    MAILDIR,
    HOST,
    key("port", Integer(1, 65_535), "By default 587; 465 if `tls` is implicit, and 25 if it is none."),
    key("tls", TLS, "By default `implicit` on port 465 and `starttls` on any other. `none` is only allowed towards loopback."),
    CA_FILE,
    USER,
    PASSWORD,
    OAUTH,
    key("connections", Integer(1, 64), "How many connections send at once.").or("3"),
    key("rate", List(&Text("a rate", "30/m")), "The most mails in a stretch of time: `30/m`, `2000/d`, `5/10s`. All of them hold at once. A known provider's limits hold too, except for a stretch that is given here."),
    key("retry", DURATION, "The first wait after a temporary failure. It grows to an hour, and after five days the mail has failed.").or("1m"),
    key("plus_addressing", Bool, "Also put the token into Reply-To, as `address+token@domain`.").or("false"),
    key("max_size", SIZE, "Files go along with a mail up to this size in all, and up to 200 of them; the rest are listed. Encoding adds a third, so the default fits Postfix's default limit.").or("7MB"),
    key("dkim", Table(DKIM), "Sign outgoing mail."),
];

const DKIM: &[Key] = &[
    key("selector", NAME, "The selector under which DNS has the public key.").required(),
    key("key", Secret, "The private key in PEM.").required(),
    key("domain", DOMAIN, "The signing domain. By default that of the gateway's address."),
];

#[rustfmt::skip]
const DIRECTORY: &[Key] = &[
    key("protocol", Word(&["ldap", "graph"]), "`ldap` is also for Active Directory, and `graph` is for Entra ID.").or("ldap"),
    key("url", Text("a URL", "ldaps://dc.example.com"), "The LDAP server. `ldap://` uses STARTTLS, except towards loopback without a `ca_file`. With Graph, by default `https://graph.microsoft.com/v1.0`."),
    CA_FILE,
    key("user", TEXT, "LDAP: who logs in, as a distinguished name or as `reader@example.com`. By default nobody does."),
    PASSWORD,
    key("oauth", Table(OAUTH_CLIENT), "Graph: the application, with its secret or its certificate."),
    key("base", TEXT, "LDAP: the entry below which the people are, such as `dc=example,dc=com`."),
    key("filter", TEXT, "Which entries with `mail` are people: an LDAP filter, or Graph's `$filter`. By default all of them."),
    key("aliases", List(&NAME), "LDAP: the attributes with a person's other addresses. Name none that people can edit themselves.").or("mail, proxyAddresses"),
    key("roles", Named(&TEXT), "Each role's name, with its group: a distinguished name, or with Graph an id. Nested groups count."),
    key("every", DURATION, "How often the gateway syncs.").or("1h"),
];

#[rustfmt::skip]
const PROOF: &[Key] = &[
    key("require", Word(&["sender", "token"]), "`sender`: an answer needs its token and a proven sender, and without proof a confirmation. `token`: the token and a matching From are enough.").or("sender"),
    key("dkim", Bool, "Check DKIM signatures when no trusted header proves the sender.").or("true"),
    key("dns", SOCKET, "The resolver for that check. By default the system's."),
];

const LIMITS: &[Key] = &[
    key("size", SIZE, "The size of one mail.").or("50MB"),
    key("parts", Integer(1, 1_000_000), "The MIME parts of one mail.").or("10000"),
    key("nesting", Integer(1, 200), "The levels of parts within parts.").or("30"),
];

#[rustfmt::skip]
const FOLDER: &[Key] = &[
    key("addresses", List(&ADDRESS), "Mail that was delivered to one of these comes here; `\"*\"` takes the rest. With none, the folder is only a queue."),
    key("subject", Text("a regular expression", "^PO"), "Only mail whose subject matches. The first folder that matches wins. Begin with `(?i)` to ignore case."),
    key("submitters", WHOS, "Who may post by mail: roles, addresses, `*@domain` or `anyone`. Required with `addresses`."),
    key("relays", WHOS, "On proven mail from these, such as a web form, Reply-To is the submitter."),
    key("answer_machines", Bool, "A program that submits by mail, and is proven, gets the outcome and nothing else. By default no program is written to.").or("false"),
    key("workflow", NAME, "The workflow of new items. Without one they wait in the state `new`."),
    key("adhoc", WHOS, "Who may attach a `NAME.workflow.toml` of their own. By default nobody."),
    key("unzip", Bool, "The files in a `.zip` become the item's. A mail whose archives unpack past twice `limits.size` is held.").or("false"),
    key("split", List(&Text("a file name, in which `*` stands for any text", "*.pdf")), "Each attachment that matches makes an item of its own, and the others go along with each. Files that hold the same e-invoice make one item."),
    key("audit", Word(&["all", "changes"]), "`changes` leaves events that changed nothing out of the history.").or("all"),
    key("commands_from", NAME, "Another folder whose commands this one has too, ahead of its own."),
    key("trial", ADDRESS, "All the folder's mail goes to this address, which may answer for anyone; `exec` and `http` jobs are only recorded."),
    key("keep", TERM, "A closed item cannot be deleted or erased until this long after it closed: `10y`, `18mo`, `90d`. It follows an item that moves to another folder."),
    key("delete_after", TERM, "Closed items, and mail that started nothing, are deleted after this long, unless `keep` holds them. By default nothing is."),
    key("commands", List(&Table(COMMAND)), "What can be done with the folder's items, in this order."),
];

#[rustfmt::skip]
const COMMAND: &[Key] = &[
    key("name", NAME, "One word: what people type to run it.").required(),
    key("caption", TEXT, "The text of its button. By default its name."),
    key("type", Word(&["script", "set", "state", "move", "archive", "remove", "load", "notify"]), "What it does.").required(),
    key("params", List(&Any), "`script`: a function of the item's common script, then its arguments after `item`. `set`: field and value. `state`: a state. `move`, `archive`: a folder. `remove`: none. `load`: an `incoming` to poll now. `notify`: who and template."),
    key("roles", WHOS, "Who may see and run it.").or("admins"),
    key("default", Bool, "It is the first button in mail, and Enter in `top`. At most one to a folder.").or("false"),
    key("auto", Bool, "It runs by itself when an item arrives or changes.").or("false"),
    key("auto_with_errors", Bool, "It also runs by itself on an item in error, after growing waits.").or("false"),
    key("when", SCRIPT, "The condition for automatic runs. It may call the common script of the item."),
    key("error_folder", NAME, "Where a failure sends the item."),
];

#[rustfmt::skip]
const JOB: &[Key] = &[
    key("digest", NAME, "Add an entry to this digest."),
    key("script", NAME, "Call this function of the item's common script."),
    key("exec", Hidden(&List(&TEXT)), "Run this program with these arguments, without a shell. It gets JSON on standard input, and JSON on standard output is the result."),
    key("http", Table(HTTP), "Call a URL."),
    key("function", NAME, "Call this handler of the Rust program that embeds routeslip."),
    key("with_file", Bool, "The handler also gets the files that the item had when the job was queued: `exec` as temporary copies at `item.files[].path`, `http` as Base64 in `item.files[].content`. A lifecycle's job gets its one file, at `file.path` or in `file.content`.").or("false"),
    key("env", Named(&Secret), "For `exec`: more environment variables, each name with its value, which is a secret."),
    key("attempts", Integer(1, 1_000_000), "How often it is tried before it has failed for good.").or("10"),
    key("retry", DURATION, "The first wait after a failure; later ones grow.").or("15s"),
    key("timeout", DURATION, "How long one attempt may take.").or("5m"),
    key("priority", Integer(-1_000_000, 1_000_000), "Lower runs first.").or("100"),
    key("concurrency", Integer(1, 1000), "How many run at once.").or("4"),
];

#[rustfmt::skip]
const HTTP: &[Key] = &[
    key("url", Secret, "An http or https URL. After the host, `{id}`, `{fields.NAME}` and `{params.NAME}` are filled in, escaped.").required(),
    key("method", Word(&["POST", "PUT", "PATCH", "DELETE", "GET"]), "The request's method.").or("POST"),
    key("body", NAME, "Send `templates/NAME.json`, filled in from the job's input. By default the input itself is sent, or nothing with `GET` and `DELETE`."),
    key("secret", Secret, "The key with which the body is signed."),
    key("headers", Named(&Secret), "More headers: each name with its value, which is a secret."),
    CA_FILE,
];

#[rustfmt::skip]
const DIGEST: &[Key] = &[
    key("to", WHOS, "The recipients of entries that name none."),
    key("quiet", DURATION, "Close after this long without a new entry.").or("1m"),
    key("at_most", DURATION, "Close this long after the first entry at the latest. The default grows to a longer `quiet`.").or("15m"),
    key("cron", CRON, "Close at these times, in place of `quiet` and `at_most`."),
    key("timezone", ZONE, "For `cron`. By default the site's."),
    key("template", NAME, "The template of its mail.").or("digest"),
];

#[rustfmt::skip]
const SCHEDULE: &[Key] = &[
    key("cron", CRON, "When it runs.").required(),
    key("timezone", ZONE, "By default the site's."),
    key("start", Table(START), "Post an item."),
    key("job", NAME, "Queue this job."),
    key("params", Hidden(&Any), "The job's parameters."),
    key("report", Table(REPORT), "Mail a report, with a CSV."),
    key("enabled", Bool, "A schedule that is not enabled runs only by `schedules trigger`.").or("true"),
    key("missed", Word(&["once", "each", "skip"]), "What becomes of the runs that fell into downtime.").or("once"),
];

const REPORT: &[Key] = &[
    key("by", Word(&crate::model::Grouping::NAMES), "What it has a row for.").required(),
    key("to", WHOS, "The roles and addresses that get it.").required(),
    key("folder", NAME, "Only the items in this folder."),
    key("since", TERM, "Only the items that were created within this long before the report, such as `3mo`."),
];

const START: &[Key] = &[
    key("folder", NAME, "Where it is posted.").required(),
    key("subject", TEXT, "Its subject. Here, in `text` and in `fields`, `{date}`, `{week}`, `{month}` and `{year}` become the run's: `2027-01-04`, `2027-W01`, `2027-01`, `2027`.").required(),
    key("submitter", ADDRESS, "In whose name it is posted.").required(),
    key("text", TEXT, "Its text."),
    key("fields", Named(&Any), "Its fields: each name with its value."),
];
