//! The whole text of an item that was loaded with only its start.

use std::sync::Arc;

use super::{Item, ItemId};

type Fetch = dyn Fn(ItemId) -> Option<Arc<str>> + Send + Sync;

/// Fetches a long text at the moment when it is used. Unlike other rows, it is not kept in the snapshot: one reply can
/// answer hundreds of items, and their texts together may not fit in memory.
#[derive(Clone, Default)]
pub struct LongTexts(Option<Arc<Fetch>>);

impl LongTexts {
    pub fn new(fetch: impl Fn(ItemId) -> Option<Arc<str>> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(fetch)))
    }

    /// All of the item's text. Nothing if the transaction has been given up, so that no decision will be stored.
    pub fn of(&self, item: &Item) -> Option<Arc<str>> {
        if item.progress.text_is_cut { self.0.as_ref()?(item.id) } else { Some(item.text.clone()) }
    }
}

impl Item {
    /// The item with `text` in place of the start that was loaded. An item that has all its text is not copied.
    pub(crate) fn with_whole_text(mut self: Arc<Self>, text: Arc<str>) -> Arc<Self> {
        if self.progress.text_is_cut {
            let item = Arc::make_mut(&mut self);
            (item.text, item.progress.text_is_cut) = (text, false);
        }
        self
    }
}

impl std::fmt::Debug for LongTexts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("LongTexts")
    }
}
