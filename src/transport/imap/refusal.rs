//! Tells a server's "not now" from its "no".

use std::time::Duration;

use crate::transport::{Error, Trouble};

/// Microsoft 365's usual suggestion, for a server that throttles without naming a time.
const USUAL_BACK_OFF: Duration = Duration::from_secs(300);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(3600);
const THROTTLED: [&str; 3] = ["throttled", "bandwidth limits", "too many simultaneous"];
/// Response codes of RFC 5530, and the words of Microsoft 365 and Dovecot.
const PASSING: [&str; 8] = [
    "[unavailable]",
    "[inuse]",
    "[limit]",
    "[serverbug]",
    "server unavailable",
    "temporary",
    "try again later",
    "authenticated but not connected",
];

/// The error for a NO, BAD or BYE with this text. It is of the kind `otherwise` unless the text says that it will pass.
pub(super) fn error(what: &str, text: &str, otherwise: Trouble) -> Error {
    let lower = text.to_ascii_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    let back_off = suggested(&lower).or(says(&THROTTLED).then_some(USUAL_BACK_OFF));
    let trouble = if back_off.is_some() || says(&PASSING) { Trouble::Busy } else { otherwise };
    Error { trouble, message: format!("{what}: {text}"), back_off }
}

fn suggested(lower: &str) -> Option<Duration> {
    let (_, rest) = lower.split_once("backoff time:")?;
    let milliseconds = rest.split_whitespace().next()?.parse().ok()?;
    Some(Duration::from_millis(milliseconds).min(LONGEST_BACK_OFF))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (Trouble, Option<u64>) {
        let error = error("refused", text, Trouble::Login);
        (error.trouble, error.back_off.map(|wait| wait.as_secs()))
    }

    #[test]
    fn throttling_is_obeyed_for_as_long_as_suggested_within_reason() {
        let busy = |seconds| (Trouble::Busy, Some(seconds));
        assert_eq!(read("Request is throttled. Suggested Backoff Time: 99000 milliseconds"), busy(99));
        assert_eq!(read("Request is throttled. Suggested Backoff Time: 99999999999 milliseconds"), busy(3600));
        assert_eq!(read("[OVERQUOTA] Account exceeded command or bandwidth limits."), busy(300));
        assert_eq!(read("[ALERT] Too many simultaneous connections. (Failure)"), busy(300));
    }

    #[test]
    fn a_passing_fault_is_not_taken_for_a_wrong_password() {
        assert_eq!(read("[UNAVAILABLE] Temporary authentication failure."), (Trouble::Busy, None));
        assert_eq!(read("[AUTHENTICATIONFAILED] Authentication failed."), (Trouble::Login, None));
    }
}
