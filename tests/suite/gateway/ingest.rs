//! `routeslip ingest`

use std::io::Write;
use std::process::{Output, Stdio};

use super::*;
use crate::office::{SAM, reply};

pub fn pipe(office: &Office, args: &[&str], mail: impl Into<Vec<u8>>) -> Output {
    let mut command = office.command(&[&["ingest"], args].concat());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It may have given up before reading.
    let _ = child.stdin.take().unwrap().write_all(&mail.into());
    child.wait_with_output().unwrap()
}

#[tokio::test]
async fn a_piped_mail_goes_to_the_folder_of_its_envelope_and_is_taken_once() {
    let folder = "[folders.leave]\naddresses = [\"leave@example.com\"]\nsubmitters = [\"anyone\"]";
    let office = asking_ann().site(folder).real_time().open().await;
    let mut mail = format!("From {SAM}  Mon Jan  5 09:00:00 2026\n").into_bytes();
    mail.extend(Vec::from(compose(SAM, "Away", "Please.")));
    for expected in ["taken", "duplicate"] {
        let output = pipe(&office, &["--recipient", "leave@example.com"], mail.clone());
        assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(expected), "{output:?}");
    }
    assert_eq!(office.only_item().await.folder, "leave");
}

#[tokio::test]
async fn headers_are_believed_as_the_named_source_believes_them() {
    let office = asking_ann().site("[incoming.wild]\nmaildir = \"mail/wild\"").real_time().open().await;
    office.deliver_to("mail/wild", [""; 0]);
    let ask = office.submit("Please.").await.one_to("ann");
    assert!(pipe(&office, &["--source", "wild"], reply(&ask, "approve")).status.success());
    assert_eq!(office.only_item().await.state, "review");
    assert!(pipe(&office, &[], reply(&ask, "approve")).status.success());
    assert_eq!(office.only_item().await.state, "approved");
}

#[tokio::test]
async fn a_dry_run_shows_the_plan_and_changes_nothing() {
    let office = Setup::example("purchase").real_time().open().await;
    office.write("mail.eml", Vec::from(compose(SAM, "Chairs", "Amount: 1,250.00\nVendor: Acme")));
    let file = office.path("mail.eml");
    let args = ["ingest", "--dry-run", file.to_str().unwrap()];
    let text = office.cli(&args);
    for words in ["would be taken", "state manager", "amount: 1250.00", "request to maria@example.com"] {
        assert!(text.contains(words), "{text}");
    }
    let plan = &office.rows(&args)[0];
    assert_eq!((plan["items"][0]["state"].as_str(), plan["mail"].as_array().unwrap().len()), (Some("manager"), 3));
    assert!(office.items().await.is_empty() && office.run().await.is_empty());
}

#[tokio::test]
async fn a_bad_file_is_named_and_the_others_are_taken() {
    let office = asking_ann().site("[limits]\nsize = \"100KB\"").real_time().open().await;
    office.write("good.eml", Vec::from(compose(SAM, "Good", "Please.")));
    office.write("large.eml", Vec::from(compose(SAM, "Large", "Please.").file("a.bin", vec![0; 200_000])));
    office.write("empty.eml", "");
    let files = ["missing.eml", "empty.eml", "mail", "large.eml", "good.eml"];
    let output = office.command(&["ingest"]).args(files.map(|file| office.path(file))).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && files[..3].iter().all(|file| errors.contains(file)), "{errors}");
    assert_eq!(office.only_item().await.subject, "Good");
    office.edit("routeslip.toml", "100KB", "1MB");
    office.cli(&["held", "release", &office.held().await[0].id.to_string()]);
    assert_eq!(office.files(2).await[0].size, 200_000);
}

#[tokio::test]
async fn a_broken_site_makes_a_mail_server_keep_the_mail() {
    let office = Office::with_workflow(r#"states.review.ask = "panel""#).await;
    office.write("workflows/flow.toml", "[states.review\n");
    let output = pipe(&office, &[], compose(SAM, "A request", "Please."));
    assert!(output.status.code() == Some(75) && String::from_utf8_lossy(&output.stderr).contains("flow.toml:1"));
}
