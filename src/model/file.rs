//! Files: a row per version, with the bytes stored once under their hash.

use std::sync::Arc;

use base64::Engine;

use super::{FileId, Findings, ItemId, Sha256};

/// One version of a file on an item.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub id: FileId,
    pub item: ItemId,
    /// A label, never a path.
    pub name: String,
    pub version: u32,
    /// Its lifecycle state, if its workflow has a lifecycle.
    pub state: Option<String>,
    /// Under a lifecycle, what all versions across a folder's items share: see [`File::family_of`].
    pub family: Option<String>,
    pub content_type: String,
    pub size: u64,
    pub sha256: Sha256,
    /// The same item has a newer version.
    pub replaced: bool,
    /// Taken off the item or deleted. The row stays so that a late job can be told.
    pub deleted: bool,
    /// It belongs to somebody's comment, not to the item's content.
    pub with_comment: bool,
    /// Its e-invoices, or why it could not be read.
    pub findings: Option<Arc<Findings>>,
    /// The lifecycle states that it has left.
    pub past_states: Vec<String>,
}

impl File {
    pub fn family_of(folder: &str, name: &str) -> String {
        format!("{folder}/{}", name.to_lowercase())
    }

    /// Whether a camera or a mail client has made the name up. Two files with such a name have nothing to do with each
    /// other, so one is never a new version of the other.
    pub fn is_invented_name(name: &str) -> bool {
        #[rustfmt::skip]
        const STEMS: &[&str] = &[
            "afbeelding", "att", "attachment", "bild", "bildschirmfoto", "capturadepantalla", "capture", "capturedécran",
            "clipboard", "dcim", "dsc", "dscf", "dscn", "foto", "fullsizerender", "grafik", "image", "imagem", "imagen",
            "img", "immagine", "inline", "mailanhang", "mailattachment", "mvimg", "noname", "obraz", "part",
            "pastedgraphic", "pastedimage", "photo", "picture", "pxl", "scan", "scanneddocument", "scanneddocuments",
            "screenshot", "unknown", "unnamed", "untitled", "vid", "video", "whatsappimage", "изображение", "图片", "写真",
            "画像",
        ];
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase();
        // Whatever follows the first digit is a counter, a date or a time.
        let start = stem.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
        let letters: String = start.chars().filter(|c| c.is_alphabetic()).collect();
        STEMS.contains(&letters.as_str())
    }

    /// A newer version counts once it has come as far as `older`, or while it still can. So a rejected draft does not.
    pub fn supersedes(&self, older: &Self, is_in_open_item: bool) -> bool {
        let has_reached = |state: &String| self.state.iter().chain(&self.past_states).any(|own| own == state);
        let is_newer =
            !self.deleted && self.family.is_some() && self.family == older.family && self.version > older.version;
        is_newer && (is_in_open_item || older.state.as_ref().is_none_or(has_reached))
    }

    /// Whether it is part of what approvers are shown.
    pub fn is_current(&self) -> bool {
        !self.replaced && !self.deleted && !self.with_comment
    }
}

/// Whether a name fits a pattern in which `*` stands for any text, whatever the letters' case.
pub fn fits_pattern(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.to_lowercase(), name.to_lowercase());
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    between.and_then(|text| middle.split('*').try_fold(text, |text, piece| Some(text.split_once(piece)?.1))).is_some()
}

/// `pump/base.dwg` becomes `pump - base.dwg`. Mail clients would cut off or change a path, and then a file that comes
/// back would not be known as a new version.
pub fn name_with_folders(steps: &[&str]) -> String {
    steps.join(" - ")
}

/// Divides files into runs whose bytes can be loaded together. A large file is a run of its own.
pub fn batches_of_files<'a>(mut files: &'a [&'a File]) -> impl Iterator<Item = &'a [&'a File]> {
    const BATCH_BYTES: u64 = 2 << 20;
    std::iter::from_fn(move || {
        let mut bytes = 0;
        let fits = |file: &&&File| {
            bytes = file.size.saturating_add(bytes);
            bytes <= BATCH_BYTES
        };
        let count = files.iter().take(256).take_while(fits).count();
        files.split_off(..count.max(1))
    })
}

/// A file as a job finds it.
#[derive(Clone, Debug, PartialEq)]
pub struct FileStatus {
    pub file: File,
    /// No other file [supersedes](File::supersedes) it. One without a family is the latest until it is replaced.
    pub latest: bool,
}

/// A named file with its bytes.
#[derive(Clone, PartialEq)]
pub struct Attachment {
    pub name: String,
    pub content_type: String,
    pub content: Arc<[u8]>,
    pub sha256: Sha256,
    /// Nothing, until we have looked inside it.
    pub findings: Option<Arc<Findings>>,
}

impl Attachment {
    pub fn new(name: String, content_type: String, content: impl Into<Arc<[u8]>>) -> Self {
        let content = content.into();
        Self { name, content_type, sha256: Sha256::of(&content), content, findings: None }
    }

    /// A file whose name is all that tells its type.
    pub fn named(name: String, content: impl Into<Arc<[u8]>>) -> Self {
        let content_type = content_type(&name).to_owned();
        Self::new(name, content_type, content)
    }
}

/// The media type for a file's name. Only the types that mail clients preview are listed; clients open all other files
/// by their extension.
fn content_type(name: &str) -> &'static str {
    match name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase().as_str() {
        "pdf" => "application/pdf",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "txt" => "text/plain",
        "csv" => "text/csv",
        "zip" => "application/zip",
        "docx" => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        "xlsx" => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        _ => "application/octet-stream",
    }
}

impl std::fmt::Debug for Attachment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} ({} bytes)", self.name, self.content.len())
    }
}

/// Appends `content` as lines of Base64, without the end of the last one.
pub fn push_base64(out: &mut Vec<u8>, content: &[u8], width: usize, line_end: &[u8]) {
    let engine = cfg_select! {
        target_arch = "x86_64" => base64::engine::Simd::standard(base64::engine::general_purpose::PAD),
        _ => base64::engine::general_purpose::STANDARD,
    };
    let (mut encoded, mut before) = (String::new(), &[][..]);
    // Whole lines at a time: the encoder is fastest on long input.
    for block in content.chunks(width * 48) {
        encoded.clear();
        engine.encode_string(block, &mut encoded);
        for line in encoded.as_bytes().chunks(width) {
            out.extend_from_slice(std::mem::replace(&mut before, line_end));
            out.extend_from_slice(line);
        }
    }
}
