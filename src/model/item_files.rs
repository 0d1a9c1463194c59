//! All files of one item, and ways to find some of them without looking at the others.

use std::collections::{BTreeSet, HashMap};
use std::ops::Deref;
use std::sync::OnceLock;

use super::{File, FileId, Sha256};

/// Every version of every file, deleted ones too, in id order.
#[derive(Clone, Debug, Default)]
pub struct ItemFiles {
    all: Vec<File>,
    /// The places in `all` of the files with each key, in order. Most work only lists the files, so this is built for
    /// the first search.
    index: OnceLock<Index>,
}

type Index = HashMap<Key, Vec<usize>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    /// In lower case.
    Name(String),
    Hash(Sha256),
    HoldsInvoices,
}

impl ItemFiles {
    pub fn by_id(&self, id: FileId) -> Option<&File> {
        Some(&self.all[self.place_of(id)?])
    }

    /// Those that have one of these ids, each once.
    pub fn among(&self, ids: &[FileId]) -> impl Iterator<Item = &File> {
        BTreeSet::from_iter(ids).into_iter().filter_map(|id| self.by_id(*id))
    }

    /// Those that were added after the file `id`, or all of them.
    pub fn after(&self, id: Option<FileId>) -> &[File] {
        &self.all[self.all.partition_point(|file| Some(file.id) <= id)..]
    }

    /// Those with this name, whatever the letters' case.
    pub fn named(&self, name: &str) -> impl DoubleEndedIterator<Item = &File> + use<'_> {
        self.with(&Key::Name(name.to_lowercase()))
    }

    pub fn with_hash(&self, hash: Sha256) -> impl Iterator<Item = &File> {
        self.with(&Key::Hash(hash))
    }

    pub fn with_invoices(&self) -> impl Iterator<Item = &File> {
        self.with(&Key::HoldsInvoices)
    }

    /// Its id must be higher than all others.
    pub fn push(&mut self, file: File) {
        if let Some(index) = self.index.get_mut() {
            add_to(index, self.all.len(), &file);
        }
        self.all.push(file);
    }

    /// Keeps only the first `count`.
    pub fn truncate(&mut self, count: usize) {
        if let Some(index) = self.index.get_mut() {
            for key in self.all.iter().skip(count).flat_map(keys) {
                index.get_mut(&key).and_then(Vec::pop);
            }
        }
        self.all.truncate(count);
    }

    /// Exchanges `other` with the file that has its id, if there is one.
    pub fn swap(&mut self, other: &mut File) {
        let Some(place) = self.place_of(other.id) else { return };
        if self.index.get().is_some() && !keys(other).eq(keys(&self.all[place])) {
            self.index.take();
        }
        std::mem::swap(&mut self.all[place], other);
    }

    fn place_of(&self, id: FileId) -> Option<usize> {
        self.all.binary_search_by_key(&id, |file| file.id).ok()
    }

    fn with(&self, key: &Key) -> impl DoubleEndedIterator<Item = &File> + use<'_> {
        let index = self.index.get_or_init(|| {
            let mut index = Index::with_capacity(2 * self.all.len());
            self.all.iter().enumerate().for_each(|(place, file)| add_to(&mut index, place, file));
            index
        });
        index.get(key).into_iter().flatten().map(|&place| &self.all[place])
    }
}

fn keys(file: &File) -> impl Iterator<Item = Key> + use<> {
    let holds_invoices = file.findings.as_ref().is_some_and(|findings| !findings.invoices.is_empty());
    let always = [Key::Name(file.name.to_lowercase()), Key::Hash(file.sha256)];
    always.into_iter().chain(holds_invoices.then_some(Key::HoldsInvoices))
}

fn add_to(index: &mut Index, place: usize, file: &File) {
    keys(file).for_each(|key| index.entry(key).or_default().push(place));
}

impl From<Vec<File>> for ItemFiles {
    fn from(all: Vec<File>) -> Self {
        Self { all, index: OnceLock::new() }
    }
}

impl FromIterator<File> for ItemFiles {
    fn from_iter<I: IntoIterator<Item = File>>(files: I) -> Self {
        Vec::from_iter(files).into()
    }
}

impl Deref for ItemFiles {
    type Target = [File];

    fn deref(&self) -> &[File] {
        &self.all
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::model::{Findings, Invoice, ItemId};

    fn file(id: i64, name: &str, content: &str) -> File {
        let findings = Findings { invoices: vec![Invoice::default()], obstacle: None };
        File {
            id: FileId(id),
            item: ItemId(1),
            name: name.into(),
            version: 1,
            state: None,
            family: None,
            content_type: String::new(),
            size: 1,
            sha256: Sha256::of(content.as_bytes()),
            replaced: false,
            deleted: false,
            with_comment: false,
            findings: (content == "invoice").then(|| Arc::new(findings)),
            past_states: Vec::new(),
        }
    }

    fn ids<'f>(files: impl IntoIterator<Item = &'f File>) -> Vec<i64> {
        files.into_iter().map(|file| file.id.0).collect()
    }

    #[test]
    fn files_that_are_added_or_taken_back_after_a_search_count_in_the_next() {
        let mut files = ItemFiles::from(vec![file(2, "Maß.dwg", "a"), file(4, "b.xml", "invoice")]);
        assert_eq!(ids(files.named("MAß.DWG")), [2]);
        files.push(file(5, "maß.dwg", "invoice"));
        files.push(file(7, "maß.dwg", "a"));
        assert_eq!(ids(files.named("maß.dwg")), [2, 5, 7]);
        assert_eq!((ids(files.with_hash(Sha256::of(b"a"))), ids(files.with_invoices())), (vec![2, 7], vec![4, 5]));
        assert_eq!((ids(files.after(Some(FileId(4)))), files.after(None).len()), (vec![5, 7], 4));
        files.truncate(2);
        files.push(file(5, "c.txt", "c"));
        assert_eq!((ids(files.named("maß.dwg")), ids(files.named("c.txt"))), (vec![2], vec![5]));
        assert_eq!((ids(files.with_hash(Sha256::of(b"a"))), ids(files.with_invoices())), (vec![2], vec![4]));
    }

    #[test]
    fn an_invoice_is_found_again_when_its_removal_is_taken_back() {
        let mut files = ItemFiles::from(vec![file(1, "a.xml", "invoice")]);
        let mut other = File { deleted: true, findings: None, ..files[0].clone() };
        files.swap(&mut other);
        assert_eq!(files.with_invoices().count(), 0);
        files.swap(&mut other);
        assert_eq!(ids(files.with_invoices()), [1]);
    }
}
