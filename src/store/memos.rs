//! Small named texts that all nodes share, such as OAuth refresh tokens.

use super::value::params;
use super::{Result, Store};

impl Store {
    pub async fn memo(&self, name: &str) -> Result<Option<String>> {
        let row = self.read().await?.first("SELECT value FROM memos WHERE name = $1", params![name]).await?;
        row.map(|row| row.get("value")).transpose()
    }

    /// Stores the text durably, or with `None` forgets it.
    pub async fn set_memo(&self, name: &str, value: Option<&str>) -> Result<()> {
        let statement = match value {
            Some(_) => "INSERT INTO memos (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
            None => "DELETE FROM memos WHERE name = $1",
        };
        self.change(statement, params![name, value]).await.map(drop)
    }
}
