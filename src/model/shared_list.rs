//! A list that stays cheap to copy and to search when it has thousands of entries.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const PART_LENGTH: usize = 64;

/// It is kept in parts, which copies of the list share until one of them changes an entry. Each part can have a summary
/// `S` of its entries. That is worked out when it is first needed, and forgotten whenever an entry may change.
pub struct SharedList<T, S = ()> {
    /// All but the last are full.
    parts: Vec<Arc<Part<T, S>>>,
}

struct Part<T, S> {
    entries: Vec<T>,
    summary: OnceLock<S>,
}

/// What is worth knowing about some entries without going through them.
pub trait Summarises<T> {
    fn of(entries: &[T]) -> Self;
}

impl<T: Clone, S> Part<T, S> {
    fn entries_mut(self: &mut Arc<Self>) -> &mut Vec<T> {
        let part = Arc::make_mut(self);
        part.summary.take();
        &mut part.entries
    }
}

impl<T, S: Summarises<T>> Part<T, S> {
    fn summary(&self) -> &S {
        self.summary.get_or_init(|| S::of(&self.entries))
    }
}

impl<T, S> SharedList<T, S> {
    pub fn len(&self) -> usize {
        self.parts.last().map_or(0, |last| (self.parts.len() - 1) * PART_LENGTH + last.entries.len())
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.parts.iter().flat_map(|part| &part.entries)
    }
}

impl<T: Clone, S> SharedList<T, S> {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.parts.iter_mut().flat_map(Part::entries_mut)
    }

    pub fn push(&mut self, entry: T) {
        match self.parts.last_mut().filter(|last| last.entries.len() < PART_LENGTH) {
            Some(last) => last.entries_mut().push(entry),
            None => self.parts.push(Arc::new(Part { entries: vec![entry], summary: OnceLock::new() })),
        }
    }

    /// The later entries move up.
    pub fn remove(&mut self, place: usize) {
        let others = self.iter().enumerate().filter(|(other, _)| *other != place);
        *self = others.map(|(_, entry)| entry.clone()).collect();
    }
}

impl<T, S: Summarises<T>> SharedList<T, S> {
    pub fn summaries(&self) -> impl Iterator<Item = &S> {
        self.parts.iter().map(|part| part.summary())
    }

    /// The entries with their places, except those of the parts whose summary fails the test. A short list gives all.
    pub fn candidates(&self, test: impl Fn(&S) -> bool) -> impl Iterator<Item = (usize, &T)> {
        let is_short = self.parts.len() == 1;
        let parts = self.parts.iter().enumerate().filter(move |(_, part)| is_short || test(part.summary()));
        parts.flat_map(|(place, part)| (place * PART_LENGTH..).zip(&part.entries))
    }
}

impl<T: Clone, S> Clone for Part<T, S> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), summary: OnceLock::new() }
    }
}

impl<T, S> Clone for SharedList<T, S> {
    fn clone(&self) -> Self {
        Self { parts: self.parts.clone() }
    }
}

impl<T, S> Default for SharedList<T, S> {
    fn default() -> Self {
        Self { parts: Vec::new() }
    }
}

impl<T: Clone, S> FromIterator<T> for SharedList<T, S> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        let mut list = Self::default();
        entries.into_iter().for_each(|entry| list.push(entry));
        list
    }
}

impl<T, S> Index<usize> for SharedList<T, S> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        &self.parts[place / PART_LENGTH].entries[place % PART_LENGTH]
    }
}

impl<T: Clone, S> IndexMut<usize> for SharedList<T, S> {
    fn index_mut(&mut self, place: usize) -> &mut T {
        &mut self.parts[place / PART_LENGTH].entries_mut()[place % PART_LENGTH]
    }
}

impl<T: PartialEq, S> PartialEq for SharedList<T, S> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: fmt::Debug, S> fmt::Debug for SharedList<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Serialize, S> Serialize for SharedList<T, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Clone + Deserialize<'de>, S> Deserialize<'de> for SharedList<T, S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Largest(usize);

    impl Summarises<usize> for Largest {
        fn of(entries: &[usize]) -> Self {
            Self(entries.iter().copied().max().unwrap())
        }
    }

    fn places_above(list: &SharedList<usize, Largest>, least: usize) -> Vec<usize> {
        let candidates = list.candidates(|largest| largest.0 > least);
        candidates.filter(|(_, entry)| **entry > least).map(|(place, _)| place).collect()
    }

    #[test]
    fn a_search_sees_every_change_and_a_copy_none() {
        let mut list: SharedList<usize, Largest> = (0..200).collect();
        assert_eq!(places_above(&list, 198), [199]);
        assert_eq!(list.candidates(|largest| largest.0 > 198).count(), 200 % PART_LENGTH);
        list[3] = 500;
        let copy = list.clone();
        assert_eq!(places_above(&copy, 198), [3, 199]);
        list[70] = 500;
        list.push(500);
        assert_eq!(places_above(&list, 199), [3, 70, 200]);
        list.remove(0);
        assert_eq!((places_above(&list, 199), list.len()), (vec![2, 69, 199], 200));
        list.iter_mut().for_each(|entry| *entry += 500);
        assert_eq!(places_above(&list, 500).len(), 200);
        assert_eq!((places_above(&copy, 198), copy.len()), (vec![3, 199], 200));
    }
}
