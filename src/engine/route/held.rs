//! Releasing and dropping held mail.

use std::sync::Arc;

use crate::engine::turn::{Step, Turn, refuse};
use crate::model::*;

impl Turn<'_> {
    /// Takes a held mail again, with the site as it is now and whoever sent it allowed to submit.
    pub(in crate::engine) fn release(
        &mut self,
        id: MailId,
        folder: Option<&str>,
        whole: Option<&Arrival>,
    ) -> Step<Verdict> {
        let mut stored = StoredMail::clone(&*self.held(id)?);
        if let Some(whole) = whole {
            (stored.raw, stored.proof, stored.left_at) = (whole.raw.clone(), whole.proof, None);
        } else if stored.left_at.is_some() {
            return refuse(format!(
                "Only the headers of mail {id} are here. Raise the limit, then run `routeslip held release {id}`."
            ));
        }
        let mail =
            match whole.map_or_else(|| crate::mail::read(&stored.raw, &self.site.limits), |whole| whole.read.clone()) {
                Ok(mail) => mail,
                Err(unreadable) => return refuse(format!("Mail {id} still cannot be read: {unreadable}")),
            };
        let folder = match folder {
            Some(name) => Some(self.folder_named(name)?),
            None => stored
                .seen
                .folder
                .as_ref()
                .and_then(|name| self.site.folders.get(name))
                .or_else(|| self.folder_for(&mail, None)),
        };
        stored.seen.folder = folder.map(|folder| folder.name.clone());
        if let Some(message_id) = &mail.message_id {
            (stored.seen.key, stored.seen.fingerprint) = (Seen::key_of(message_id.as_bytes()), mail.fingerprint);
        }
        if stored.proof == Proof::None {
            stored.proof = Proof::Released;
        }
        let failures = self.failures.len();
        match self.take(stored, &mail, true)? {
            Verdict::Held(_, reason) if self.is_for_admins(id)? && self.failures.len() == failures => {
                refuse(format!("Mail {id} stays held: {reason}"))
            }
            verdict => Ok(verdict),
        }
    }

    /// Takes a mail that was held because a script failed on it, unless an admin has dealt with it.
    pub(in crate::engine) fn take_again(&mut self, id: MailId) -> Step {
        if self.is_for_admins(id)? {
            self.release(id, None, None)?;
        }
        Ok(())
    }

    pub(in crate::engine) fn drop_held(&mut self, id: MailId) -> Step {
        let held = self.held(id)?;
        self.store_mail(StoredMail { fate: Fate::Dropped, raw: Arc::default(), ..StoredMail::clone(&held) })
    }

    fn held(&self, id: MailId) -> Step<Arc<StoredMail>> {
        let held = self.stored_mail(id)?.filter(|mail| matches!(mail.fate, Fate::Held { .. }));
        held.map_or_else(|| refuse(format!("No mail {id} is held.")), Ok)
    }

    fn is_for_admins(&self, id: MailId) -> Step<bool> {
        Ok(self.stored_mail(id)?.is_some_and(|mail| matches!(mail.fate, Fate::Held { why: Hold::Admin, .. })))
    }
}
