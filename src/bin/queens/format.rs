//! Every command's formats, and how one is chosen.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::output::Output;
use crate::text::name_of;

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Board,
    Pretty,
    Columns,
    Tsv,
    Csv,
    Jsonl,
    Json,
    Chess,
    Svg,
    Text,
    Dot,
    Html,
    Table,
    Markdown,
    Grid,
}

use Format::*;

/// What a kind of result can be printed as. The first is its default.
#[derive(Clone, Copy)]
pub struct Offer(&'static str, &'static [Format]);

pub const PLACEMENTS: Offer =
    Offer("a placement", &[Board, Pretty, Columns, Tsv, Csv, Jsonl, Json, Chess, Svg]);
pub const COUNTS: Offer = Offer("a count", &[Columns, Tsv, Csv, Jsonl, Json]);
pub const ESTIMATES: Offer = Offer("an estimate", &[Text, Tsv, Csv, Jsonl, Json]);
pub const SHARDS: Offer = Offer("a shard's record", &[Json, Jsonl]);
pub const STEPS: Offer = Offer("a trace", &[Text, Jsonl, Dot, Html]);
pub const COMPARISONS: Offer = Offer("a comparison", &[Table, Markdown, Csv, Jsonl, Svg]);
pub const GRADES: Offer = Offer("a report", &[Text, Jsonl, Csv]);
pub const PUZZLES: Offer = Offer("a puzzle", &[Grid, Board, Pretty, Jsonl, Svg]);
pub const PROSE: Offer = Offer("this text", &[Text]);

/// A file's extension chooses these.
const EXTENSIONS: [Format; 6] = [Svg, Html, Dot, Csv, Json, Jsonl];

impl Offer {
    pub fn parser(self) -> impl TypedValueParser<Value = Format> {
        let names = self.1.iter().filter_map(Format::to_possible_value);
        PossibleValuesParser::new(names).try_map(|name| Format::from_str(&name, false))
    }

    /// The format that was `given`, or that the output's name asks for, or the default.
    pub fn choose(self, given: Option<Format>, out: &Output) -> Result<Format> {
        let extension = out.path().and_then(|path| path.extension());
        let is_named = |format: &Format| {
            extension.is_some_and(|extension| extension.eq_ignore_ascii_case(name_of(format)))
        };
        match (given, EXTENSIONS.into_iter().find(is_named)) {
            (None, Some(named)) if !self.1.contains(&named) => {
                let mend = if self.1.len() > 1 {
                    format!(", or -f with one of {}", self.names())
                } else {
                    String::new()
                };
                bail!(
                    "{} cannot be written as .{}; give -o another name{mend}",
                    self.0,
                    name_of(&named)
                )
            }
            (given, named) => self.admit(given.or(named)),
        }
    }

    /// The same, whatever the output's name.
    pub fn admit(self, given: Option<Format>) -> Result<Format> {
        let format = given.unwrap_or(self.1[0]);
        ensure!(
            self.1.contains(&format),
            "{} has no format {}; leave out -f, or give one of {}",
            self.0,
            name_of(&format),
            self.names()
        );
        Ok(format)
    }

    fn names(self) -> String {
        Vec::from_iter(
            self.1.iter().filter(|&&format| format != Text || self.0 != ESTIMATES.0).map(name_of),
        )
        .join(", ")
    }
}
