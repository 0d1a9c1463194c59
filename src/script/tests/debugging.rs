use std::sync::mpsc::{Sender, channel};

use super::*;

struct Recorder(Sender<String>);

impl Watcher for Recorder {
    fn stop(&mut self, stop: &Stop) -> Resume {
        let frames = stop.frames.iter().map(|frame| {
            let variables = frame.variables.iter().map(|(name, value)| format!(" {name}={value}"));
            format!("{}:{}{}", frame.file, frame.line, variables.collect::<String>())
        });
        let mark = if matches!(stop.reason, StopReason::Error(_)) { "error " } else { "" };
        self.0.send(format!("{mark}{}", frames.collect::<Vec<_>>().join(" > "))).unwrap();
        Resume::Go
    }
}

fn watch(action: &str) -> Vec<String> {
    let (sender, stops) = channel();
    let watched = sandbox().watched(Recorder(sender));
    let _ = watched.session(&common(), scene(0)).run(&watched.action(inline(action)).unwrap());
    stops.try_iter().skip_while(|stop| !stop.contains("rule")).collect()
}

#[test]
fn the_watcher_sees_each_statement_and_the_variables_at_an_error() {
    let expected = [
        "rule:1",
        "rule:2 n=0",
        "rule:2 n=0 > flow.rhai:6 parts=0",
        "rule:2 n=0 > flow.rhai:7 parts=0 amount=1250.50",
        "error rule:2 n=0 > flow.rhai:7 parts=0 amount=1250.50",
    ];
    assert_eq!(watch("let n = 0;\nshare(n)"), expected);
}

#[test]
fn an_error_after_a_call_has_returned_belongs_to_the_caller() {
    assert_eq!(watch("let n = 2;\nshare(n) > ()").last().unwrap(), "error rule:2 n=2");
}

#[test]
fn closures_are_frames_and_a_refusal_is_no_error() {
    assert_eq!(watch("[0].map(|n|\n 1 / n)").last().unwrap(), "error rule:1 > rule:2 n=0");
    assert_eq!(watch(r#"refuse("No")"#), ["rule:1"]);
}
