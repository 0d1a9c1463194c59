//! Checkpoints show what the chains alone cannot.

use routeslip::model::{Checkpoint, Entry, Sha256};

use super::*;

/// Gives the path of the file that it is saved in.
fn checkpoint(office: &Office, name: &str) -> String {
    office.write(name, office.cli(&["audit", "checkpoint"]));
    path(office, name)
}

/// Removes every trace of an item, so that the chains which are left are sound.
async fn remove(office: &Office, item: i64) {
    let tables = ["history", "files", "mails"].map(|table| format!("DELETE FROM {table} WHERE item = {item};"));
    sql(office, &format!("{} DELETE FROM items WHERE id = {item}", tables.concat())).await;
    office.cli(&["audit", "verify"]);
}

/// Puts the backup in the place of the site's database, as docs/records.md says.
async fn put_back(office: &mut Office, database: Database, backup: &str) {
    office.gateway.store().close().await;
    match database {
        Database::Sqlite => {
            std::fs::remove_dir_all(office.path("data")).unwrap();
            office.write("data/routeslip.db", std::fs::read(backup).unwrap());
        }
        Database::Postgres => {
            let url = office.gateway.site().database.reveal().unwrap();
            office.edit("routeslip.toml", &url, &crate::lab::postgres::database());
            office.cli(&["copy", "--from", &format!("sqlite://{backup}")]);
        }
    }
    office.restart().await;
}

on_both_databases! {
    async fn history_may_grow_and_be_erased_on_record_but_no_item_may_vanish(database) {
        let office = contracts(database).open().await;
        let empty = checkpoint(&office, "empty.txt");
        let open = submit_contract(&office).await;
        approve_contract(&office).await;
        approve_contract(&office).await;
        let file = checkpoint(&office, "checkpoint.txt");
        office.turn([reply(&open, "Rejected")]).await;
        approve_contract(&office).await;
        office.order(Order::Delete(ItemId(2))).await;
        office.cli(&["people", "erase", "ann@example.com"]);
        for file in [&empty, &file] {
            assert_eq!(office.rows(&["audit", "verify", "--checkpoint", file])[0]["checkpoint"]["result"], "holds");
        }
        remove(&office, 3).await;
        fails(&office, &["audit", "verify", "--checkpoint", &file], "#3: entry 4 is in the checkpoint and has been removed");
        sql(&office, "DELETE FROM checkpoints").await;
        fails(&office, &["audit", "verify", "--checkpoint", &file], "no trace of it");
    }

    async fn a_chain_that_was_computed_anew_shows(database) {
        let office = contracts(database).open().await;
        approve_contract(&office).await;
        let file = checkpoint(&office, "checkpoint.txt");

        let (mut previous, mut statements) = (Sha256::default(), String::new());
        for entry in office.history(1).await {
            let content = entry.content.as_ref().unwrap().replace("ann@", "eve@");
            let forged = Entry { content_hash: Sha256::of(content.as_bytes()), ..entry };
            previous = forged.hash_after(previous);
            statements += &format!(
                "UPDATE history SET content = '{content}', content_hash = {}, hash = {} WHERE number = {};",
                literal(database, forged.content_hash.0),
                literal(database, previous.0),
                forged.number
            );
        }
        sql(&office, &format!("{statements} UPDATE items SET chain_hash = {}", literal(database, previous.0))).await;
        office.cli(&["audit", "verify"]);
        fails(&office, &["audit", "verify", "--checkpoint", &file], "history was removed or rewritten");
    }

    async fn a_changed_checkpoint_or_another_sites_is_refused(database) {
        let (office, other) = (contracts(database).open().await, contracts(database).open().await);
        approve_contract(&office).await;
        let file = checkpoint(&office, "checkpoint.txt");
        office.write("as.json", office.cli(&["audit", "checkpoint", "--json"]));
        let utf16 = format!("\u{feff}{}", office.read("checkpoint.txt").replace('\n', "\r\n"));
        office.write("utf16.txt", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        for saved in ["as.json", "utf16.txt"] {
            office.cli(&["audit", "verify", "--checkpoint", &path(&office, saved)]);
        }
        fails(&office, &["audit", "verify", "--checkpoint", &checkpoint(&other, "theirs.txt")], "not this site's");
        office.edit("checkpoint.txt", "items: 1", "items: 0");
        fails(&office, &["audit", "verify", "--checkpoint", &file], "it was changed");
    }

    async fn a_restore_is_told_apart_from_tampering(database) {
        let mut office = contracts(database).open().await;
        approve_contract(&office).await;
        let before = checkpoint(&office, "before.txt");
        approve_contract(&office).await;
        let backup = path(&office, "backup.db");
        assert!(office.cli(&["backup", &backup]).contains("signing key is not in the backup"));
        approve_contract(&office).await;
        let lost = checkpoint(&office, "lost.txt");

        put_back(&mut office, database, &backup).await;
        office.cli(&["resume"]);
        post(&office, "desk", "After the restore").await;
        office.cli(&["audit", "verify", "--checkpoint", &before]);
        fails(&office, &["audit", "verify", "--checkpoint", &lost], "and still has all the history of that backup");

        // The restore explains neither what goes missing after it, nor what is missing from its backup.
        let after = checkpoint(&office, "after.txt");
        let last = sql(&office, "SELECT max(id) FROM items").await[0];
        remove(&office, last).await;
        let history = office.read("after.txt").parse::<Checkpoint>().unwrap().statement.summary.history;
        sql(&office, &format!("DELETE FROM checkpoints WHERE history = {}", literal(database, history.0))).await;
        fails(&office, &["audit", "verify", "--checkpoint", &after], "It was tampered with");
        remove(&office, 2).await;
        fails(&office, &["audit", "verify", "--checkpoint", &lost], "#2: entry 4 is in the checkpoint and has been removed");
    }

    async fn a_backup_of_version_0_1_is_known_by_its_pause_also_once_that_is_lifted(database) {
        let mut office = contracts(database).open().await;
        let backup = path(&office, "backup.db");
        office.cli(&["backup", &backup]);
        approve_contract(&office).await;
        let lost = checkpoint(&office, "lost.txt");

        put_back(&mut office, database, &backup).await;
        let pause = "UPDATE pauses SET reason = 'restored from the backup of 2020-01-01T00:00:00Z'";
        sql(&office, &format!("DELETE FROM memos WHERE name = 'restores'; {pause}")).await;
        fails(&office, &["audit", "verify", "--checkpoint", &lost], "make sure that there was such a restore");
        office.cli(&["resume"]);
        fails(&office, &["audit", "verify", "--checkpoint", &lost], "make sure that there was such a restore");
    }

    async fn a_restore_that_is_only_claimed_is_not_believed(database) {
        let office = contracts(database).open().await;
        approve_contract(&office).await;
        let file = checkpoint(&office, "checkpoint.txt");
        remove(&office, 1).await;
        let claim = r#"INSERT INTO memos VALUES ('restores', '[{"backup":"2020-01-01T00:00:00Z"}]')"#;
        sql(&office, &format!("DELETE FROM checkpoints; {claim}")).await;
        fails(&office, &["audit", "verify", "--checkpoint", &file], "make sure that there was such a restore");
    }

    async fn admins_get_one_in_each_week_in_which_something_happened(database) {
        let mut office = contracts(database).open().await;
        office.sees_checkpoints = true;
        assert!(office.run().await.is_empty() && office.advance("8d").await.is_empty());
        assert_eq!(office.gateway.store().signing_keys().await.unwrap(), []);
        approve_contract(&office).await;
        assert!(office.advance("6d").await.is_empty());
        let mail = office.advance("1d").await.one_to("ops");
        office.restart().await;
        assert!(office.run().await.is_empty() && office.advance("7d").await.is_empty());

        office.write("attached.txt", &mail.files[0].1);
        office.write("whole.eml", &mail.raw);
        office.write("pasted.txt", &mail.text);
        approve_contract(&office).await;
        office.advance("7d").await.one_to("ops").says("items: 2");
        for saved in ["attached.txt", "whole.eml", "pasted.txt"] {
            office.cli(&["audit", "verify", "--checkpoint", &path(&office, saved)]);
        }
        remove(&office, 1).await;
        fails(&office, &["audit", "verify", "--checkpoint", &path(&office, "whole.eml")], "#1");
    }
}
