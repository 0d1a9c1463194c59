//! Long texts of items. The engine gets only their start unless it asks for more, so that a list of many items does not
//! have all their texts in memory.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::rows::{self, SELECT_ITEMS};
use super::value::{Row, params};
use super::{Result, Tx};
use crate::model::{EnclosedText, Item, ItemId, LONGEST_TEXT_SHOWN};

/// One more than is shown, so that a mail still knows to show it as shortened.
const CHARACTERS_LOADED: usize = LONGEST_TEXT_SHOWN + 1;

impl Tx {
    /// From now on, items are loaded with only the start of a long text.
    pub fn cut_long_texts(&mut self) {
        self.cuts_texts = true;
    }

    /// The query for the items whose numbers are in `$1`. Its rows are read with [`read_item`].
    pub(super) fn items_query(&self) -> String {
        if !self.cuts_texts {
            return format!("{SELECT_ITEMS} WHERE items.id = ANY($1)");
        }
        // `substr` counts every character, so it is kept from the texts that are short anyway.
        format!(
            "SELECT items.*, CASE WHEN octet_length(text) <= {CHARACTERS_LOADED} THEN text
                                  ELSE substr(text, 1, {CHARACTERS_LOADED}) END AS text
             FROM items LEFT JOIN item_texts ON item_texts.id = items.id WHERE items.id = ANY($1)"
        )
    }

    pub async fn whole_text(&mut self, item: ItemId) -> Result<Arc<str>> {
        let row = self.sql.first("SELECT text FROM item_texts WHERE id = $1", params![item]).await?;
        Ok(row.map(|row| row.get("text")).transpose()?.unwrap_or_default())
    }

    /// Stores each item's text as the blob with that hash, one at a time.
    pub(super) async fn copy_texts_to_blobs(&mut self, texts: &[EnclosedText]) -> Result<()> {
        for &EnclosedText { item, sha256, .. } in BTreeSet::from_iter(texts) {
            let text = self.whole_text(item).await?;
            self.sql.bulk(&rows::BLOBS.insert_unless_present(), vec![params![sha256, text.as_bytes()]]).await?;
        }
        Ok(())
    }
}

pub(super) fn read_item(row: &Row, cuts_texts: bool) -> Result<Item> {
    let mut item = rows::item(row)?;
    item.progress.text_is_cut =
        cuts_texts && item.text.len() >= CHARACTERS_LOADED && item.text.chars().count() >= CHARACTERS_LOADED;
    Ok(item)
}
