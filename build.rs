//! Compiles `languages/*.txt` into one hash table, so that nothing is parsed when the program starts, lists
//! the example sites and the files of `locales/`, and tells the linker where to put the functions that are used most.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "src/mail/language/phrases.rs"]
pub mod phrases;
#[path = "src/mail/language/role.rs"]
pub mod role;
#[path = "src/mail/language/words.rs"]
pub mod words;

use phrases::{Phrases, add_line};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=languages");
    // English gets the first bit.
    let files = sorted("languages", "txt", "en")?;
    write("codes.rs", format!("&{:?}", Vec::from_iter(files.iter().map(|file| stem(file)))))?;

    let mut phrases = Phrases::new();
    for (language, file) in files.iter().enumerate() {
        for (index, line) in fs::read_to_string(file)?.trim_start_matches('\u{feff}').lines().enumerate() {
            if let Err(fault) = add_line(&mut phrases, line.trim(), 1 << (language % 64)) {
                println!("cargo::error={}:{}: {fault}", file.display(), index + 1);
            }
        }
    }
    write_table(&phrases)?;
    write_locales()?;
    write_examples()?;
    gather_hot_functions()
}

/// Linux maps a program into memory in large pieces. With the functions that a gateway runs side by side, fewer pieces
/// are needed. `scripts/list-hot-functions` makes the list.
fn gather_hot_functions() -> Result<(), Box<dyn Error>> {
    // Not every linker can read the list, so it is left out for anyone who chooses their own.
    let has_own_linker = env::var("CARGO_ENCODED_RUSTFLAGS")?.contains("link")
        || ["RUSTC_LINKER", "MOLD_PATH"].iter().any(|name| env::var_os(name).is_some());
    if env::var("PROFILE")? == "release" && env::var("TARGET")? == "x86_64-unknown-linux-gnu" && !has_own_linker {
        println!("cargo::rustc-link-arg-bins=-T{}/packaging/hot-functions.ld", env::var("CARGO_MANIFEST_DIR")?);
    }
    Ok(())
}

/// Lists the files of each site under `examples/`, for `routeslip init`.
fn write_examples() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=examples");
    let mut rows = Vec::new();
    let mut open = vec![String::new()];
    while let Some(directory) = open.pop() {
        for entry in fs::read_dir(format!("examples/{directory}"))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{directory}{name}");
            if name.starts_with('.') || name.ends_with('~') || name == "data" || name == "mail" {
                // An editor left it, or running the example in place did.
            } else if entry.file_type()?.is_dir() {
                open.push(format!("{path}/"));
            } else if let Some((example, file)) = path.split_once('/') {
                let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/examples/\", {path:?}))");
                rows.push(format!("({example:?}, {file:?}, {text}),"));
            }
        }
    }
    rows.sort();
    write("examples.rs", format!("&[{}]", rows.concat()))
}

/// Joins the files of each folder of `locales/`, and lists their words for the common choices.
fn write_locales() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    let (mut locales, mut choices) = (Vec::new(), BTreeSet::new());
    for folder in sorted("locales", "", "en")? {
        let files = sorted(&folder, "ftl", "")?.into_iter().map(fs::read_to_string);
        let text = files.collect::<Result<Vec<_>, _>>()?.join("\n").replace("\r\n", "\n");
        let words = text.lines().filter_map(|line| line.strip_prefix("Name-Choice")?.split_once(" = "));
        choices.extend(words.map(|(choice, word)| (choice.to_lowercase(), word.to_owned())));
        // Comments would only take time to parse.
        let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
        locales.push((stem(&folder), lines.join("\n")));
    }
    // `languages/` has these two, with what it knows of each word.
    choices.retain(|(choice, word)| choice != word && choice != "approve" && choice != "reject");
    write("locales.rs", format!("&{locales:?}"))?;
    write("choices.rs", format!("&{:?}", Vec::from_iter(choices)))
}

/// The paths in a directory that have this extension, in order, but with the one named `first` in front.
fn sorted(directory: impl AsRef<Path>, extension: &str, first: &str) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().unwrap_or_default() == extension && !stem(path).starts_with('.'));
    paths.sort_by_key(|path| (stem(path) != first, path.clone()));
    Ok(paths)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn write(name: &str, content: impl AsRef<[u8]>) -> Result<(), Box<dyn Error>> {
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), content)?)
}

/// `slots` holds entry numbers, from 1, with linear probing. An entry is a key, its languages and its roles.
fn write_table(phrases: &Phrases) -> Result<(), Box<dyn Error>> {
    let mut slots = vec![0u16; 1 << role::SLOT_BITS];
    if phrases.len() > slots.len() / 2 {
        return Err("the table of phrases is too full: widen its slots".into());
    }
    let mut entries = Vec::new();
    for (number, (key, (roles, languages))) in (1..).zip(phrases) {
        let mut slot = (key >> (64 - role::SLOT_BITS)) as usize;
        while slots[slot] != 0 {
            slot = (slot + 1) % slots.len();
        }
        slots[slot] = number;
        entries.extend([&key.to_le_bytes()[..], &languages.to_le_bytes(), &roles.to_le_bytes()].concat());
    }
    write("slots", slots.iter().flat_map(|slot| slot.to_le_bytes()).collect::<Vec<_>>())?;
    write("entries", entries)
}
