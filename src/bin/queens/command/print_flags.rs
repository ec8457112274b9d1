//! The flags that say how placements are printed, and the style that they ask for.

use anyhow::{Result, ensure};

use super::flags;
use super::format_flag::format_of_name;
use crate::format::{self, Format};
use crate::output::Output;
use crate::printer::formats::{BOARD, Document, PLACEMENTS, PlacementFormat};
use crate::printer::list::MAX_SEPARATOR;
use crate::printer::style::Style;
use crate::printer::template::{self, Part, Template};
use crate::progress::terminal::When;
use crate::text::Base;

#[derive(clap::Args)]
#[group(id = "printing")]
pub struct Args {
    /// The output format [default: board, or the extension of -o FILE]
    #[arg(short, long, value_name = "NAME", value_parser = PLACEMENTS.parser())]
    pub format: Option<Format>,
    /// Print TEXT for each solution, such as "No. {number}\n{board}" or "{number}: {columns}"
    #[arg(long, value_name = "TEXT", value_parser = Template::for_solutions)]
    #[arg(conflicts_with = "format", allow_hyphen_values = true, hide_short_help = true)]
    template: Option<Template>,
    /// Print TEXT as the last line, instead of the total, such as "Found {total}"
    #[arg(long, value_name = "TEXT", value_parser = Template::for_footer)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    footer: Option<Template>,
    /// The text between numbers, or between squares; \t is a tab
    #[arg(long, value_name = "TEXT", value_parser = parse_separator)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    separator: Option<String>,
    /// Swap rows and columns: a list then gives the queen's row for each column
    #[arg(long, hide_short_help = true)]
    transpose: bool,
    /// Start csv and tsv with a line of field names
    #[arg(long, hide_short_help = true)]
    header: bool,
    /// The symbol for a queen, such as Q
    #[arg(long, value_name = "TEXT", value_parser = flags::symbol)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    queen: Option<String>,
    /// The symbol for an empty square, such as "."
    #[arg(long, value_name = "TEXT", value_parser = flags::symbol)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    empty: Option<String>,
    /// Leave out the headings ("Solution 1") and the total
    #[arg(long, hide_short_help = true)]
    bare: bool,
    /// When -f pretty uses colour
    #[arg(long, value_name = "WHEN", default_value = "auto", hide_short_help = true)]
    color: When,
}

/// A flag that only some outputs have a use for.
#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    Template,
    Footer,
    Separator,
    Transpose,
    Header,
    Queen,
    Empty,
    Bare,
    Color,
}

fn parse_separator(text: &str) -> Result<String, String> {
    let text = template::unescape(text);
    if text.len() > MAX_SEPARATOR {
        return Err(format!("give at most {MAX_SEPARATOR} bytes"));
    }
    Ok(text)
}

impl Args {
    /// Checks the flags, and turns them into a style. `headings` says whether this command usually
    /// writes `Solution 1` above a board; `--bare` turns that off.
    pub fn style(&self, base: Base, headings: bool, out: &Output) -> Result<Style> {
        let style = Style {
            format: self.choose_format(out)?,
            template: self.template.clone(),
            footer: self.footer.clone(),
            separator: self.separator.clone(),
            base,
            queen: self.queen.clone(),
            empty: self.empty.clone(),
            colour: out.takes_colour(self.color),
            headings: headings && !self.bare,
            header: self.header,
            transpose: self.transpose,
        };
        let description = match self.template {
            Some(_) => "this --template".to_string(),
            None => format!("-f {}", style.format.name),
        };
        self.refuse_unused(&description, |flag| style_uses_flag(&style, flag))?;
        Ok(style)
    }

    fn choose_format(&self, out: &Output) -> Result<PlacementFormat> {
        if self.template.is_some() {
            // A template may print any kind of text, so the output's name chooses nothing.
            format::PLAIN_TEXT.refuse_unsupported_name(None, out)?;
            return Ok(BOARD);
        }
        let is_named_tsv = self.format.is_none() && format_of_name(out) == Some(Format::Tsv);
        if is_named_tsv && self.separator.is_some() {
            // Lists in TSV already have tabs. So a user who gives `--separator '\t' -o boards.tsv`
            // wants boards, with a tab between the squares.
            return Ok(BOARD);
        }
        PLACEMENTS.choose(self.format, out)
    }

    /// Refuses each flag that was given but would have no effect. `what` names the output in the
    /// message: `a count`, or `-f csv`.
    pub fn refuse_unused(&self, what: &str, is_used: impl Fn(Flag) -> bool) -> Result<()> {
        for (flag, name, is_given) in [
            (Flag::Template, "--template", self.template.is_some()),
            (Flag::Footer, "--footer", self.footer.is_some()),
            (Flag::Separator, "--separator", self.separator.is_some()),
            (Flag::Transpose, "--transpose", self.transpose),
            (Flag::Header, "--header", self.header),
            (Flag::Queen, "--queen", self.queen.is_some()),
            (Flag::Empty, "--empty", self.empty.is_some()),
            (Flag::Bare, "--bare", self.bare),
            (Flag::Color, "--color", self.color == When::Always),
        ] {
            if is_given {
                ensure!(is_used(flag), "{name} has no use in {what}; leave it out");
            }
        }
        Ok(())
    }
}

/// Whether `flag` has an effect in this style. For example, `--queen` has none in `-f columns`.
fn style_uses_flag(style: &Style, flag: Flag) -> bool {
    let recipe = style.recipe();
    let document = style.format.document;
    match flag {
        Flag::Template => true,
        Flag::Queen | Flag::Empty => recipe.has_symbols(),
        Flag::Color => recipe.has(Part::Pretty),
        // The user's own text would break a JSON or an SVG file.
        Flag::Footer => document != Document::JsonArray && document != Document::Figure,
        Flag::Separator if style.format.is_json => false,
        Flag::Separator => recipe.has_list() || recipe.has(Part::Board) || recipe.has(Part::Chess),
        Flag::Transpose => recipe.draws() || recipe.has_list(),
        Flag::Header => document == Document::Table,
        Flag::Bare => document != Document::Figure,
    }
}
