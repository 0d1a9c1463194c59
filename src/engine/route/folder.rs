//! Finds the folder to which a mail was sent.

use crate::engine::turn::Turn;
use crate::mail::answer::bare_subject;
use crate::model::{Address, Mail};
use crate::site::Folder;

impl<'a> Turn<'a> {
    /// Whom the servers delivered it to goes before To and Cc, and a folder that takes the rest comes last.
    pub(super) fn folder_for(&self, mail: &Mail, envelope: Option<&Address>) -> Option<&'a Folder> {
        let subject_fits = |folder: &&Folder| {
            folder
                .subject
                .as_ref()
                .is_none_or(|pattern| pattern.is_match(&mail.subject) || pattern.is_match(bare_subject(&mail.subject)))
        };
        let folders = || self.site.folders.values().filter(subject_fits);
        let sent_to = |addresses: &[Address]| {
            let exact = folders().find(|folder| addresses.iter().any(|address| folder.addresses.contains(address)));
            exact.or_else(|| {
                folders()
                    .find(|folder| addresses.iter().any(|address| folder.addresses.contains(&address.without_tag())))
            })
        };
        // The oldest of those headers has the alias that was written to, the newest only the mailbox behind it.
        let mut delivered = envelope.into_iter().chain(mail.delivered_to.iter().rev());
        let by_delivery = delivered.find_map(|address| sent_to(std::slice::from_ref(address)));
        by_delivery.or_else(|| sent_to(&mail.recipients)).or_else(|| folders().find(|folder| folder.catch_all))
    }
}
