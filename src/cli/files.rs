//! `routeslip files`

use std::collections::HashSet;
use std::io::{ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context as _, bail, ensure};
use serde_json::json;

use super::Context;
use super::exit::Usage;
use super::orders::Orders;
use super::output::{self, Cell, Tone, count, size};
use super::paging::Paging;
use crate::model::{File, FileId, ItemId, Json, Need, Order};
use crate::store::Store;
use crate::store::views::Files;

/// Leaves room for a number within the 255 bytes that file systems allow.
const LONGEST_NAME: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List files, every version, oldest first
    List {
        /// Only this item's
        #[arg(long, value_name = "ID")]
        item: Option<ItemId>,
        /// Only those in this state of their lifecycle
        #[arg(long)]
        state: Option<String>,
        #[command(flatten)]
        paging: Paging,
    },
    /// Print a file's content, or save it or all of an item's files
    Get {
        /// The file's number
        #[arg(value_name = "FILE_ID", required_unless_present = "item")]
        id: Option<FileId>,
        /// The newest version of each of this item's files
        #[arg(long, value_name = "ID", conflicts_with = "id", requires = "out")]
        item: Option<ItemId>,
        /// A new file, or a directory to save into; nothing is overwritten
        #[arg(short, long, value_name = "PATH")]
        out: Option<PathBuf>,
    },
    /// Move an item's files to another state of their lifecycle, and queue that transition's jobs
    Move {
        /// The files' numbers; without any, all the item's newest versions
        #[arg(value_name = "FILE_ID")]
        ids: Vec<FileId>,
        /// The item's number
        #[arg(long, value_name = "ID")]
        item: ItemId,
        /// The new state
        #[arg(long, value_name = "STATE")]
        to: String,
    },
    /// Erase files; jobs that still wait are told that theirs is gone
    Delete {
        /// The files' numbers
        #[arg(value_name = "FILE_ID", required = true)]
        ids: Vec<FileId>,
    },
}

pub async fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    match args.command {
        Command::List { item, state, paging } => list(Files { item, state }, paging, context).await?,
        Command::Get { id: Some(id), out, .. } => get(id, out, context).await?,
        Command::Get { item: Some(item), out: Some(out), .. } => get_all(item, &out, context).await?,
        Command::Get { .. } => bail!(Usage("give a file's number, or --item and --out".into())),
        Command::Move { ids, item, to } => {
            let orders = Orders::new("item", format!("files moved to {to}"));
            let order = Order::MoveFiles { item, files: Some(ids).filter(|ids| !ids.is_empty()), to };
            return orders.one(item, order).run(context).await;
        }
        Command::Delete { ids } => {
            return Orders::new("file", "deleted").each(ids, Order::DeleteFile).run(context).await;
        }
    }
    Ok(ExitCode::SUCCESS)
}

pub fn file_json(file: &File) -> Json {
    json!({
        "id": file.id,
        "item": file.item,
        "name": file.name,
        "version": file.version,
        "state": file.state,
        "content_type": file.content_type,
        "size": file.size,
        "sha256": file.sha256,
        "replaced": file.replaced,
        "with_comment": file.with_comment,
    })
}

async fn list(view: Files, paging: Paging, context: &Context) -> anyhow::Result<()> {
    let mut pages = paging.pages(context.store().await?, view);
    let mut listing = context.listing(&["id", "item", "version", "state", "size", "name"]);
    while let Some(page) = pages.next().await? {
        for file in page {
            let name = || Cell::new(if file.replaced { Tone::Faint } else { Tone::Plain }, &file.name);
            listing.push(&file_json(&file), || {
                let state = Cell::maybe(file.state.as_ref());
                vec![file.id.into(), file.item.into(), file.version.into(), state, size(file.size).into(), name()]
            })?;
        }
    }
    listing.finish("No files.")
}

async fn get(id: FileId, path: Option<PathBuf>, context: &Context) -> anyhow::Result<()> {
    let store = context.store().await?;
    let status = store.snapshot(&[Need::File(id)]).await?.files.remove(&id).flatten();
    let file = &status.with_context(|| format!("there is no file {id}"))?.file;
    ensure!(!file.deleted, "file {id} was deleted");
    let content = content(store, file).await?;
    let Some(mut path) = path else {
        let hint = "a file could steer the terminal; save it with --out, or pipe it into a program";
        ensure!(!std::io::stdout().is_terminal(), Usage(hint.into()));
        let mut out = context.out();
        out.bytes(&content)?;
        return out.flush();
    };
    if path.is_dir() {
        path.push(name_on_disk(&file.name));
    }
    save(&path, &content)?;
    output::note(&format!("Saved {} ({}).", path.display(), size(file.size)));
    Ok(())
}

async fn get_all(item: ItemId, directory: &Path, context: &Context) -> anyhow::Result<()> {
    let store = context.store().await?;
    let record = super::items::Record::load(store, item).await?;
    let saved = save_all(store, &record.files, directory).await?;
    output::note(&format!("Saved {} in {}.", count(saved, "file"), directory.display()));
    Ok(())
}

/// Saves the newest versions, and tells how many. Of two with one name, the second gets its number in front.
pub async fn save_all(store: &Store, files: &[File], directory: &Path) -> anyhow::Result<usize> {
    let files: Vec<_> = files.iter().filter(|file| !file.replaced).collect();
    if !files.is_empty() {
        std::fs::create_dir_all(directory).with_context(|| format!("cannot make {}", directory.display()))?;
    }
    let bar = if files.len() > 100 {
        output::progress(files.len() as u64, "Saving")
    } else {
        indicatif::ProgressBar::hidden()
    };
    let mut taken = HashSet::new();
    for file in bar.wrap_iter(files.iter()) {
        let mut name = name_on_disk(&file.name);
        while !taken.insert(name.to_lowercase()) {
            name = format!("{}-{name}", file.id);
        }
        save(&directory.join(name), &content(store, file).await?)?;
    }
    Ok(files.len())
}

async fn content(store: &Store, file: &File) -> anyhow::Result<Arc<[u8]>> {
    let mut blobs = store.blobs(&[file.sha256]).await?;
    blobs.remove(&file.sha256).with_context(|| format!("the content of file {} was erased", file.id))
}

/// Writes a new file, and never over an old one.
pub fn save(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    match std::fs::File::create_new(path).and_then(|mut file| file.write_all(content)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} exists, and was left as it is", path.display())
        }
        written => written.with_context(|| format!("cannot write {}", path.display())),
    }
}

/// A sender's label as one plain file name on any system: no path, nothing hidden, no device of Windows.
fn name_on_disk(label: &str) -> String {
    let name = output::safe(label).replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
    let name = name.trim_end_matches(['.', ' ']);
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(LONGEST_NAME))..];
    let stem = name.split('.').next().unwrap_or_default().trim().to_ascii_uppercase();
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_special = stem.is_empty() || ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&device);
    format!("{}{name}", if is_special || name.starts_with('-') { "_" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_never_becomes_a_path() {
        let labels = ["../../x", "/etc/x", "C:\\x", "..", ".profile", "nul.txt", "-rf", "Größe 2.pdf"];
        let names = ["_.._.._x", "_etc_x", "C__x", "_", "_.profile", "_nul.txt", "_-rf", "Größe 2.pdf"];
        assert_eq!(labels.map(name_on_disk), names);
        let long = name_on_disk(&format!("{}.pdf", "ö".repeat(300)));
        assert!(long.len() <= LONGEST_NAME && long.ends_with(".pdf"));
    }
}
