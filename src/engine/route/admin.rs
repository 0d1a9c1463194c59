//! An admin's commands by mail: `status`, `held`, `release ID`, `drop ID` and `retry JOB`.

use super::exchange::{Exchange, Stakes};
use crate::engine::digest::AdminLine;
use crate::engine::turn::{Step, Stop, Turn, refuse};
use crate::mail::answer::{Numbers, read_list};
use crate::model::*;

const MOST_AT_ONCE: usize = 1_000;

impl Turn<'_> {
    /// Tells whether the mail was such a command.
    pub(super) fn take_admin_mail(&mut self, exchange: &mut Exchange, text: &str) -> Step<bool> {
        let lines = read_list(text, &["release", "drop", "retry", "held"].map(str::to_owned)).unwrap_or_default();
        let first_word = text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default();
        // An admin also submits like anyone else, and "Release 2" may be a line of a request.
        let is_command = lines.first().is_some_and(|line| {
            exchange.purpose == Purpose::Admin || text.len() < 300 || line.word.eq_ignore_ascii_case(first_word)
        });
        if !is_command {
            return Ok(false);
        } else if lines[0].word == "held" {
            return self.send_overview(exchange, true).map(|()| true);
        }
        let mut orders = Vec::new();
        for line in &lines {
            match &line.numbers {
                Numbers::These(ranges) => orders
                    .extend(ranges.iter().cloned().flatten().map(|n| (line.word.as_str(), n)).take(MOST_AT_ONCE + 1)),
                _ if exchange.purpose == Purpose::Admin => {
                    return refuse(format!("\"{}\" needs the numbers of what it is for.", line.word));
                }
                _ => return Ok(false),
            }
        }
        if orders.len() > MOST_AT_ONCE {
            return refuse(format!("One mail can act on at most {MOST_AT_ONCE} things."));
        }
        orders.iter().for_each(|(word, number)| exchange.claim(Stakes::High, format!("As an admin, {word} {number}.")));
        if self.claims_hold(exchange) {
            exchange.title("Your commands");
            exchange.purpose = Purpose::Admin;
            for (word, number) in orders {
                let report = match self.all_or_nothing(|turn| turn.obey(word, number, &exchange.sender)) {
                    Err(Stop::Refused(reason)) => reason,
                    report => report?,
                };
                exchange.tell(report);
            }
        }
        Ok(true)
    }

    fn obey(&mut self, word: &str, number: i64, admin: &Address) -> Step<String> {
        Ok(match word {
            "drop" => self.drop_held(MailId(number)).map(|()| format!("Mail {number} was dropped."))?,
            "retry" => {
                self.retry_task(TaskId(number), Some(admin)).map(|()| format!("Job {number} is queued again."))?
            }
            _ => match self.release(MailId(number), None, None)? {
                Verdict::Done(Some(item)) => format!("Mail {number} was released, and belongs to #{item}."),
                Verdict::Held(_, reason) => format!("Mail {number} was released, and is held again: {reason}"),
                Verdict::Refused(reason) => format!("Mail {number} was released and turned down: {reason}"),
                _ => format!("Mail {number} was released."),
            },
        })
    }

    /// The site's figures, or `with_held` its held mail.
    pub(super) fn send_overview(&mut self, exchange: &mut Exchange, with_held: bool) -> Step {
        let what = if with_held { "the held mail" } else { "the gateway's status" };
        exchange.claim(Stakes::High, format!("As an admin, get {what}."));
        self.require([Need::Overview])?;
        let Some(overview) = self.snapshot().overview.clone() else { return Ok(()) };
        let figures = [
            ("Open items", overview.open_items),
            ("Items in error", overview.items_in_error),
            ("Held mail", overview.held),
            ("Mail waiting to be sent", overview.outbox_pending),
            ("Jobs waiting", overview.jobs_pending),
            ("Jobs failed", overview.jobs_failed),
        ];
        let mut lines: Vec<_> =
            figures.iter().map(|(what, count)| AdminLine::plain("Status", format!("{what}: {count}"))).collect();
        for (name, polled) in &overview.mailboxes {
            let polled = polled.map_or("never".to_owned(), |at| self.site.calendar.spell(at));
            lines.push(AdminLine::plain("Mailboxes", format!("{name}: last read {polled}")));
        }
        if with_held {
            lines.splice(0..0, overview.held_mail.iter().map(AdminLine::described));
        }
        if self.may_reply(exchange)? {
            let draft = self.draft_reply("alerts", &exchange.sender, exchange.mail, Json::Null);
            self.send_admin_lines(draft, lines)?;
        }
        Ok(())
    }
}
