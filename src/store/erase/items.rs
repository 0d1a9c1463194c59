//! Erases the content of items and keeps the fact of them.
//!
//! What stays: the chain without its content, what makes a mail a duplicate if it comes again, file rows without
//! names so that a late job can be told, and tokens so that a late reply can.

use std::collections::BTreeSet;

use crate::model::{ItemId, Plan, Sha256, TaskId, Work, entries};
use crate::store::value::{AsJson, Param, params};
use crate::store::{Result, Tx, rows};

/// Holds for a blob that no file refers to. As a subquery it is a look-up whatever the statistics say.
pub(super) const NO_FILE: &str =
    "(SELECT 1 FROM files WHERE files.sha256 = blobs.sha256 AND deleted = 0 LIMIT 1) IS NULL";

impl Tx {
    /// Erases `plan.erased`, but for the tasks and digest entries that the same plan has queued.
    pub(in crate::store) async fn erase_items(&mut self, plan: &Plan) -> Result<()> {
        let items = || vec![Param::list(plan.erased.clone())];
        self.erase_content(&plan.erased).await?;

        let forget = "DELETE FROM digest_entries WHERE item = ANY($1) AND +id <= $2";
        self.sql.execute(forget, [items(), params![self.counters.entry]].concat()).await?;
        let earlier = "SELECT id FROM tasks WHERE item = ANY($1) AND +id <= $2";
        let tasks = self.sql.ids(earlier, [items(), params![self.counters.task]].concat()).await?;
        let enclosed = self.erase_tasks(tasks).await?;
        self.erase_unused_blobs(enclosed).await
    }

    /// History, received mail and files.
    async fn erase_content(&mut self, items: &[ItemId]) -> Result<()> {
        let items = || vec![Param::list(items.to_vec())];
        let blank = "UPDATE history SET content = NULL WHERE item = ANY($1) AND number < coalesce((
                         SELECT number FROM history AS later WHERE later.item = history.item AND event = $2
                         ORDER BY number DESC LIMIT 1
                     ), number + 1)";
        self.sql.execute(blank, [items(), params![entries::ERASE]].concat()).await?;
        self.sql.execute("DELETE FROM item_texts WHERE id = ANY($1)", items()).await?;
        self.erase_mails("item = ANY($1)", items()).await?;
        self.erase_files("item = ANY($1)", items()).await
    }

    pub(super) async fn erase_mails(&mut self, which: &str, params: Vec<Param<'_>>) -> Result<()> {
        let blank = format!(
            "UPDATE mails SET sender = NULL, subject = '', people = '[]', size = 0, cuts = NULL, raw = $2,
                              left_at = NULL, hold = NULL, reason = NULL,
                              fate = CASE fate WHEN 'held' THEN 'dropped' ELSE fate END
             WHERE {which}"
        );
        self.sql.execute(&blank, [params, params![Vec::new()]].concat()).await.map(drop)
    }

    pub(super) async fn erase_files(&mut self, which: &str, params: Vec<Param<'_>>) -> Result<()> {
        // `family_key` stays, so that the version numbers of a family are not given out twice.
        let blank = format!("UPDATE files SET deleted = 1, name = '', family = NULL WHERE {which} RETURNING sha256");
        let hashes = self.sql.all(&blank, params, |row| row.get("sha256")).await?;
        self.erase_unused_blobs(hashes.into_iter().collect()).await
    }

    /// Cancels those that are unfinished, and erases their work. Gives what their letters enclosed.
    pub(super) async fn erase_tasks(&mut self, tasks: Vec<TaskId>) -> Result<BTreeSet<Sha256>> {
        let tasks = vec![Param::list(tasks)];
        let blank = "UPDATE tasks SET state = CASE WHEN ended IS NULL THEN 'cancelled' ELSE state END,
                                      ended = coalesce(ended, {now}), claim = NULL, key = NULL, error = NULL,
                                      result = NULL, size = 0, recipient = NULL, work = $2
                     WHERE id = ANY($1)";
        self.sql.execute(blank, [tasks.clone(), params![AsJson(Work::Erased)]].concat()).await?;
        let delete = "DELETE FROM letters WHERE id = ANY($1) RETURNING head, subject, body";
        let letters = self.sql.all(delete, tasks, rows::letter).await?;
        let enclosed = letters.into_iter().flatten().flat_map(|letter| letter.enclosures).map(|file| file.sha256);
        Ok(enclosed.collect())
    }

    /// Erases those of these blobs that no file refers to any more.
    pub(in crate::store) async fn erase_unused_blobs(&mut self, hashes: BTreeSet<Sha256>) -> Result<()> {
        let delete = format!(
            "WITH gone (sha256) AS ({{rows}})
                      DELETE FROM blobs WHERE sha256 IN (SELECT sha256 FROM gone)
                          AND {NO_FILE}"
        );
        let hashes = hashes.into_iter().map(|hash| params![hash]).collect();
        self.sql.bulk(&delete, hashes).await
    }
}
