//! One file of a submission, held in memory.

use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

pub struct File {
    /// Where it was read from.
    pub origin: PathBuf,
    /// The path inside the submission, such as `src/main.c`.
    pub path: PathBuf,
    /// Whether it is neither a source file nor a header.
    pub is_data: bool,
    pub bytes: Vec<u8>,
    /// The bytes, decoded by their byte-order mark or else by chardetng's guess.
    pub text: String,
    /// Whether the file starts with a byte-order mark, as those that Visual Studio saves do.
    has_byte_order_mark: bool,
}

impl File {
    pub fn new(origin: PathBuf, path: PathBuf, is_data: bool, bytes: Vec<u8>) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes, true);
        let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
        Self {
            origin,
            is_data,
            text: text.into_owned(),
            has_byte_order_mark: Encoding::for_bom(&bytes).is_some(),
            path,
            bytes,
        }
    }

    /// Returns a source file that is not on the disk.
    pub fn of_code(path: &str, code: &str) -> Self {
        Self::new(path.into(), path.into(), false, code.into())
    }

    /// Returns what a compiler should read. A file with a byte-order mark becomes UTF-8, since few
    /// compilers read UTF-16. Other encodings stay as they are, because `char queen[3] = "■"` has
    /// room for GBK but not for UTF-8.
    pub fn bytes_to_compile(&self) -> &[u8] {
        if self.has_byte_order_mark { self.text.as_bytes() } else { &self.bytes }
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// Returns the name without its extension: `main` for `src/main.c`.
    pub fn stem(&self) -> &str {
        self.path.file_stem().unwrap_or_default().to_str().unwrap_or_default()
    }

    /// Returns whether a string in this file ends in the name of `path`, as in `fopen("in.txt")`.
    pub fn quotes_name_of(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.text.contains(&format!("{name}\"")) || self.text.contains(&format!("{name}'"))
    }

    /// Returns the one of `candidates` that is the fewest folders away from this file.
    pub fn nearest<'a>(&self, candidates: impl Iterator<Item = &'a Self>) -> Option<&'a Self> {
        candidates.min_by_key(|candidate| self.distance_to(candidate))
    }

    /// Returns how many folders one must go up from this file, and then how many down, to reach
    /// `other`. From `a/b/x.c` to `a/c/d/y.c`, that is (1, 2).
    pub fn distance_to(&self, other: &Self) -> (usize, usize) {
        let (own, others) = (self.folder().iter(), other.folder().iter());
        let shared = own.clone().zip(others.clone()).take_while(|(a, b)| a == b).count();
        (own.count() - shared, others.count() - shared)
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}
