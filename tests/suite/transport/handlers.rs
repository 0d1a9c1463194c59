//! Programs, HTTP calls and DNS.

use std::path::Path;

use routeslip::model::{Json, TaskState};
use routeslip::site::HttpSpec;
use routeslip::transport::{dns, exec, http};
use serde_json::json;

use super::*;
use crate::lab::web::WebServer;
use crate::lab::{free_port, until};
use crate::office::Setup;

fn shell(script: &str) -> Vec<String> {
    ["sh", "-c", script].map(String::from).into()
}

async fn run(script: &str, input: Json) -> Outcome {
    promptly(exec::run(&shell(script), Path::new("."), &[], &input, FOR_EVER)).await
}

#[track_caller]
fn retry_error(outcome: Outcome) -> String {
    match outcome {
        Outcome::Retry { error, .. } => error,
        other => panic!("{other:?}"),
    }
}

fn wait_for_the_end_of(pid_file: &Path) {
    let pid = std::fs::read_to_string(pid_file).unwrap();
    let state = || {
        Ok::<_, std::io::Error>(
            std::process::Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output()?.stdout,
        )
    };
    until("the program's child has ended", || matches!(state().unwrap().first(), None | Some(b'Z')));
}

#[tokio::test]
async fn a_program_gets_json_and_gives_json_or_nothing() {
    let large = json!({ "text": "ü".repeat(200_000) });
    assert_eq!(run("cat", large.clone()).await, Outcome::Done(large.clone()));
    assert_eq!(run("echo; echo chatter >&2", large).await, Outcome::Done(Json::Null));
    assert_eq!(run(r"printf '\357\273\277[1]\r\n'", Json::Null).await, Outcome::Done(json!([1])));
}

#[tokio::test]
async fn a_program_runs_in_the_site_with_its_arguments_as_text_and_none_of_our_environment() {
    let site = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/bin/sh", site.path().join("handler")).unwrap();
    let words = ["./handler", "-c", r#"printf %s "$0" > argument; env > environment"#, "$(false); *"].map(String::from);
    assert_sent(exec::run(&words, site.path(), &[], &Json::Null, FOR_EVER).await);
    let read = |name| std::fs::read_to_string(site.path().join(name)).unwrap();
    assert_eq!(read("argument"), "$(false); *");
    let ours = [
        "PATH",
        "HOME",
        "USER",
        "LOGNAME",
        "LANG",
        "LC_ALL",
        "TZ",
        "TMPDIR",
        "TEMP",
        "TMP",
        "ROUTESLIP",
        "ROUTESLIP_SITE",
    ];
    let the_shells = ["PWD", "SHLVL", "_"];
    for line in read("environment").lines() {
        assert!(ours.iter().chain(&the_shells).any(|name| line.starts_with(&format!("{name}="))), "{line}");
    }
}

#[tokio::test]
async fn a_program_that_fails_or_prints_rubbish_fails_its_attempt_with_its_last_words() {
    for (script, fault) in [
        ("echo {}; exit 3", "exit status: 3"),
        ("kill -KILL $$", "signal: 9"),
        ("echo done", "printed no JSON"),
        ("yes", "printed more than 1000000 bytes"),
    ] {
        let chatter = r"yes | head -c 3000000 >&2; printf 'last\0 words' >&2";
        let error = retry_error(run(&format!("{chatter}; {script}"), Json::Null).await);
        assert!(error.contains(fault) && error.len() < 9000, "{script}: {}", &error[..100]);
        assert!(script == "yes" || error.ends_with("last words"), "{script}");
    }
    let missing = exec::run(&["./missing".to_owned()], Path::new("."), &[], &Json::Null, FOR_EVER).await;
    assert!(retry_error(missing).starts_with("`./missing` cannot be started"));
}

#[tokio::test]
async fn what_a_program_started_ends_at_the_time_limit_on_a_stop_and_with_the_program() {
    let site = tempfile::tempdir().unwrap();
    let start = async |name: &str, then: &str, limit| {
        let words = shell(&format!("sleep 600 & echo $! > draft-{name}; mv draft-{name} {name}; {then}"));
        promptly(exec::run(&words, site.path(), &[], &Json::Null, limit)).await
    };
    let error = retry_error(start("late", "echo stuck >&2; wait", Duration::from_secs(2)).await);
    assert!(error.ends_with("time limit of 2s\nstuck"), "{error}");
    assert_eq!(start("done", "echo 7", FOR_EVER).await, Outcome::Done(json!(7)));
    let started = crate::office::until("the program has started", async || site.path().join("stopped").exists());
    tokio::select! {
        outcome = start("stopped", "wait", FOR_EVER) => panic!("{outcome:?}"),
        () = started => {}
    }
    ["late", "done", "stopped"].iter().for_each(|name| wait_for_the_end_of(&site.path().join(name)));
}

async fn post(url: String, limit: Duration) -> Outcome {
    let headers = vec![("X-Key".to_owned(), Secret::Literal("hunter2".into()))];
    let spec = HttpSpec {
        url: Secret::Literal(url),
        method: "POST".into(),
        body: None,
        secret: Some(Secret::Literal("key".into())),
        headers,
        ca_file: None,
    };
    let (input, now) = (json!({ "idempotency_key": "k1" }), Timestamp::from_second(1_800_000_000).unwrap());
    promptly(http::Caller::default().call(&spec, &input, limit, now)).await
}

async fn answered(head: &'static str, body: &str) -> Outcome {
    let body = body.to_owned();
    let server = WebServer::start(move |_| (head.to_owned(), body.clone()));
    let outcome = post(server.url("hook"), FOR_EVER).await;
    assert_eq!(server.requests().len(), 1);
    outcome
}

#[tokio::test]
async fn a_call_is_signed_and_carries_its_idempotency_key() {
    let server = WebServer::start(|_| ("201 Created".into(), r#"{"order": 7}"#.into()));
    assert_eq!(post(server.url("hook"), FOR_EVER).await, Outcome::Done(json!({ "order": 7 })));
    let request = &server.requests()[0];
    assert_eq!(request.body, r#"{"idempotency_key":"k1"}"#);
    for (name, value) in [
        ("content-type", "application/json"),
        ("idempotency-key", "k1"),
        ("x-key", "hunter2"),
        ("x-routeslip-timestamp", "1800000000"),
        // printf '1800000000.{"idempotency_key":"k1"}' | openssl dgst -sha256 -hmac key
        ("x-routeslip-signature", "sha256=bbef4b5b8ea3da98e39bbaa353e1fff7c7d13c52b6f0b0f98ec502dcb65a62de"),
    ] {
        assert_eq!(request.headers[name], value);
    }
}

#[tokio::test]
async fn a_job_goes_over_https_only_to_a_server_that_its_ca_file_vouches_for() {
    let hook = WebServer::start_secure(Lab::shared(), |_| ("200 OK".into(), "{}".into()));
    let jobs = format!(
        "[jobs]\ntrusting.http = {{ url = {:?}, ca_file = \"ca.pem\" }}\nwary.http = {{ url = {:?} }}",
        hook.url("trusting"),
        hook.url("wary"),
    );
    let workflow = r#"
        privileged = true
        states.review = { ask = "panel" }
        [[rules]]
        on = "create"
        do = 'job("trusting", #{}); job("wary", #{})'
        to = "review"
    "#;
    let ca = std::fs::read(Lab::shared().ca_file()).unwrap();
    let office = Setup::workflow(workflow).site(&jobs).file("ca.pem", ca).open().await;
    office.submit("Please.").await;
    let states: HashMap<_, _> = office.jobs().await.iter().map(|job| (job.name.to_string(), job.state)).collect();
    assert_eq!((states["trusting"], states["wary"]), (TaskState::Done, TaskState::Pending));
    assert_eq!(Vec::from_iter(hook.requests().into_iter().map(|request| request.path)), ["/trusting"]);
}

#[tokio::test]
async fn the_status_says_whether_a_call_is_done_repeated_or_given_up() {
    assert_eq!(answered("204 No Content", "").await, Outcome::Done(Json::Null));
    assert_eq!(answered("200 OK", "ok\n").await, Outcome::Done(json!("ok")));
    let error = "HTTP 429 Too Many Requests".to_owned();
    assert_eq!(
        answered("429 Slow\r\nRetry-After: 90", "").await,
        Outcome::Retry { error, wait: Some(Duration::from_secs(90)) }
    );
    retry_error(answered("408 Late", "").await);
    retry_error(answered("503 Busy", "").await);
    assert!(retry_error(answered("200 OK", &"1".repeat(3_000_000)).await).contains("more than 1000000 bytes"));
    assert_eq!(
        answered("403 No", "bad key hunter2").await,
        Outcome::Failed("HTTP 403 Forbidden: bad key [secret]".into())
    );
    assert!(
        matches!(answered("307 Moved\r\nLocation: /other", "").await, Outcome::Failed(error) if error.contains("redirects"))
    );
}

#[tokio::test]
async fn a_server_that_is_down_or_silent_is_tried_again_and_its_url_stays_secret() {
    let silent = std::net::TcpListener::bind((HOST, 0)).unwrap();
    let silent_port = silent.local_addr().unwrap().port();
    for (port, limit, cause) in
        [(free_port(), FOR_EVER, "refused"), (silent_port, Duration::from_secs(1), "no answer within")]
    {
        let error = retry_error(post(format!("http://{HOST}:{port}/T0KEN"), limit).await);
        assert!(error.contains(cause) && !error.contains("T0KEN"), "{error}");
    }
    let untrusted = retry_error(post(format!("https://{HOST}:{}/", Lab::shared().ports.imaps), FOR_EVER).await);
    assert!(untrusted.contains("UnknownIssuer"), "{untrusted}");
}

#[tokio::test]
async fn the_resolver_asks_the_server_that_the_site_names() {
    let resolver = dns::Resolver::new(Some(crate::lab::dns::serve(Ok("v=DKIM1"))));
    let record = resolver.authenticator().unwrap().txt_raw_lookup("rs1._domainkey.example.com").await;
    assert_eq!(record.unwrap(), b"v=DKIM1");
}
