//! `--last`, which every long listing takes.

use crate::store::Store;
use crate::store::views::{Pages, View};

#[derive(clap::Args)]
pub struct Paging {
    /// Only the newest N, still oldest first
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    last: Option<u32>,
}

impl Paging {
    pub fn pages<V: View>(&self, store: &Store, view: V) -> Pages<V> {
        let pages = store.pages(view);
        match self.last {
            Some(count) => pages.last(count as usize),
            None => pages,
        }
    }
}
