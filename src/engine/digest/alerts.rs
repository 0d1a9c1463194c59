//! The admins' digest: held mail, items in error, dead jobs and trouble with servers, with buttons to act.

use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use crate::engine::letter::Draft;
use crate::engine::turn::{Step, Turn};
use crate::model::*;

/// Loading a held mail brings its bytes along, so of a flood only the first are described.
const MOST_HELD_DESCRIBED: usize = 20;

/// One line of a mail to an admin.
#[derive(PartialEq, Eq, Hash)]
pub struct AdminLine {
    pub section: &'static str,
    pub text: String,
    /// Each button's caption and word, and the number that it acts on.
    pub offers: &'static [(&'static str, &'static str)],
    pub number: i64,
}

impl AdminLine {
    pub fn plain(section: &'static str, text: String) -> Self {
        Self { section, text, offers: &[], number: 0 }
    }

    pub fn held(mail: MailId, text: String) -> Self {
        Self { section: "Held mail", text, offers: &[("Release", "release"), ("Drop", "drop")], number: mail.0 }
    }

    pub fn described(held: &HeldLine) -> Self {
        let from = held.from.as_ref().map_or("nobody", Address::as_str);
        Self::held(
            held.id,
            format!("Mail {} from {from}, \"{}\": {}", held.id, shorten(&held.subject, 100), held.reason),
        )
    }
}

impl Turn<'_> {
    /// What has been put right since is left out.
    pub(super) fn send_alerts(&mut self, admin: &Address, alerts: &[(&Alert, Option<ItemId>)]) -> Step {
        let (mut lines, mut held) = (IndexSet::new(), 0);
        for (alert, item) in alerts {
            let item = item.map(|id| self.item(id)).transpose()?.flatten();
            let line = match alert {
                Alert::Held { mail } => {
                    held += 1;
                    if held <= MOST_HELD_DESCRIBED {
                        self.held_line(*mail)?
                    } else {
                        Some(AdminLine::held(*mail, format!("Mail {mail}")))
                    }
                }
                Alert::Item { error } => item.filter(|item| item.error.is_some()).map(|item| {
                    AdminLine::plain(
                        "Items in error",
                        format!("#{} \"{}\": {error}", item.id, shorten(&item.subject, 100)),
                    )
                }),
                Alert::DeadJob { job, name, error } => {
                    let of = item.map(|item| format!(" of #{}", item.id)).unwrap_or_default();
                    let text = format!("Job {job} ({name}){of}: {}", shorten(error, 500));
                    Some(AdminLine { section: "Failed jobs", text, offers: &[("Retry", "retry")], number: job.0 })
                }
                Alert::Other(text) => Some(AdminLine::plain("The gateway", text.clone())),
            };
            lines.extend(line);
        }
        if lines.is_empty() {
            return Ok(());
        }
        let title = format!("{} your attention", counted(lines.len(), "thing needs", "things need"));
        let draft = self.draft("alerts", admin, title, Json::Null);
        self.send_admin_lines(draft, lines.into_iter().collect())
    }

    fn held_line(&self, id: MailId) -> Step<Option<AdminLine>> {
        let Some(mail) = self.stored_mail(id)? else { return Ok(None) };
        let Fate::Held { reason, .. } = &mail.fate else { return Ok(None) };
        let (from, subject, reason) = (mail.from.clone(), mail.subject.clone(), reason.clone());
        Ok(Some(AdminLine::described(&HeldLine { id, at: mail.at, from, subject, reason })))
    }

    pub(in crate::engine) fn send_admin_lines(&mut self, draft: Draft, lines: Vec<AdminLine>) -> Step {
        let data = |turn: &Self, draft: &Draft, shown: usize| {
            let mut sections = IndexMap::<_, Vec<_>>::new();
            for line in &lines[..shown] {
                let offers = line.offers.iter();
                let buttons: Vec<_> =
                    offers.map(|(caption, word)| turn.line_button(draft, caption, word, line.number, false)).collect();
                sections.entry(line.section).or_default().push(json!({ "text": line.text, "buttons": buttons }));
            }
            let sections: Vec<_> =
                sections.into_iter().map(|(title, lines)| json!({ "title": title, "lines": lines })).collect();
            json!({ "title": draft.subject.trim_start_matches("Re: "), "sections": sections })
        };
        let rows = lines.iter().map(|line| vec![line.section.to_owned(), line.text.clone()]);
        let table = || [vec!["about".to_owned(), "what".to_owned()]].into_iter().chain(rows).collect();
        self.send_list(Draft { purpose: Purpose::Admin, ..draft }, lines.len(), data, table)
    }
}
