//! Chooses the output's format, from `-f` or from the name after `-o`.

use anyhow::{Result, bail};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::format::{Choice, Format, FormatSet};
use crate::output::Output;
use crate::text::one_of;

/// A kind of file that `queens` cannot write. If it wrote text into `a.png`, no program could open
/// that file.
struct Unsupported {
    extensions: &'static [&'static str],
    /// The formats to suggest instead, the best first. If a result has none of them, its default
    /// format is suggested.
    nearest: &'static [Format],
}

const PICTURES: Unsupported = Unsupported {
    extensions: &[
        "png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "avif", "heic", "ico", "emf",
        "wmf", "svgz", "odg", "pdf", "eps", "ps", "xps",
    ],
    nearest: &[Format::Svg],
};
const SLIDES: Unsupported =
    Unsupported { extensions: &["ppt", "pptx", "odp"], nearest: &[Format::Svg] };
const VIDEOS: Unsupported = Unsupported {
    extensions: &["mp4", "mov", "avi", "mkv", "webm"],
    nearest: &[Format::Html, Format::Svg],
};
const DOCUMENTS: Unsupported = Unsupported {
    extensions: &["doc", "docx", "docm", "odt", "rtf", "wps", "epub"],
    nearest: &[Format::Markdown],
};
const TABLES: Unsupported = Unsupported {
    extensions: &["xls", "xlsx", "xlsm", "xlsb", "ods", "parquet", "sqlite", "npy", "npz"],
    nearest: &[Format::Csv, Format::Jsonl],
};
const ARCHIVES: Unsupported = Unsupported {
    extensions: &["zip", "gz", "tgz", "bz2", "xz", "zst", "7z", "rar", "tar"],
    nearest: &[],
};
const UNSUPPORTED: [Unsupported; 6] = [PICTURES, SLIDES, VIDEOS, DOCUMENTS, TABLES, ARCHIVES];

impl<C: Choice> FormatSet<C> {
    /// The parser of `-f`, which takes only these choices.
    pub fn parser(&self) -> impl TypedValueParser<Value = Format> + use<C> {
        let values = self.formats().filter_map(|format| format.to_possible_value());
        // Drop the descriptions, so that `--help` lists all the names together and not one on each line.
        let names = values.map(|value| value.help(None));
        PossibleValuesParser::new(names).try_map(|name| Format::from_str(&name, false))
    }

    /// Chooses the format. `given` is the value of `-f`. Without it, the output file's extension
    /// decides, and without a known extension the default is used.
    pub fn choose(&self, given: Option<Format>, out: &Output) -> Result<C> {
        self.refuse_unsupported_name(given, out)?;
        if given.is_some() {
            return self.choose_by_flag(given);
        }
        let Some(format) = format_of_name(out) else {
            return Ok(self.default);
        };
        if let Some(choice) = self.find(format) {
            return Ok(choice);
        }
        // Plain text can be read as Markdown, so `-o notes.md` is always allowed.
        if format == Format::Markdown {
            return Ok(self.default);
        }
        bail!(
            "{} cannot be written as .{format}; give -o a name that ends in {}",
            self.result,
            self.list_extensions()
        )
    }

    /// The extensions that this result's file may have, for a message: `.txt, .jsonl or .csv`.
    /// The message lists extensions and not values of `-f`, because some commands have no `-f`.
    fn list_extensions(&self) -> String {
        let mut extensions = vec![".txt".to_string()];
        for format in self.formats() {
            if let Some(extension) = format.extension() {
                extensions.push(format!(".{extension}"));
            }
        }
        one_of(&extensions)
    }

    /// Like [`Self::choose`], but ignores the output file's name.
    pub fn choose_by_flag(&self, given: Option<Format>) -> Result<C> {
        let Some(format) = given else {
            return Ok(self.default);
        };
        if let Some(choice) = self.find(format) {
            return Ok(choice);
        }
        let names: Vec<_> = self.formats().map(|format| format.to_string()).collect();
        bail!(
            "{} has no format {format}; leave out -f, or give one of {}",
            self.result,
            names.join(", ")
        )
    }

    /// Refuses an output with a name such as `a.png` or `a.xlsx`, and says what to ask for instead.
    pub fn refuse_unsupported_name(&self, given: Option<Format>, out: &Output) -> Result<()> {
        let Some(extension) = extension_of(out) else {
            return Ok(());
        };
        let Some(kind) = unsupported_kind(&extension) else {
            return Ok(());
        };
        let nearest = self.nearest_format(kind);
        let (nearest_name, nearest_extension) = match nearest.extension() {
            Some(its_extension) => (nearest.to_string(), its_extension),
            None => ("plain text".into(), "txt"),
        };
        let mut fix = format!("give -o a name that ends in .{nearest_extension}");
        // With `-f pretty -o a.png`, changing only the name to `a.svg` would not give an SVG file.
        if let Some(given) = given
            && given.extension() != nearest.extension()
        {
            fix += ", and leave out -f";
        }
        bail!(
            "{} cannot be written as .{extension}; the nearest format is {nearest_name}: {fix}",
            self.result
        )
    }

    /// The format to suggest instead of this `kind` of file: `Svg` for a picture.
    fn nearest_format(&self, kind: &Unsupported) -> Format {
        for &format in kind.nearest {
            if self.find(format).is_some() {
                return format;
            }
        }
        self.default.format()
    }
}

/// The kind of unsupported file that has this extension: `PICTURES` for `png`.
fn unsupported_kind(extension: &str) -> Option<&'static Unsupported> {
    UNSUPPORTED.iter().find(|kind| kind.extensions.contains(&extension))
}

/// The format that the output's name asks for: `Svg` for `-o tree.SVG`.
pub fn format_of_name(out: &Output) -> Option<Format> {
    let extension = extension_of(out)?;
    Format::value_variants().iter().copied().find(|format| format.extension() == Some(&extension))
}

/// The extension of the output's name, in lower case.
fn extension_of(out: &Output) -> Option<String> {
    let extension = out.path()?.extension()?;
    Some(extension.to_str()?.to_ascii_lowercase())
}
