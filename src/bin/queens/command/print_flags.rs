//! From the flags that say how placements are printed to a style.

use anyhow::{Result, ensure};

use super::flags;
use crate::format::{self, Format};
use crate::output::Output;
use crate::printer::list::MAX_SEPARATOR;
use crate::printer::style::Style;
use crate::printer::template::{self, FOR_FOOTERS, FOR_SOLUTIONS, Part, Template};
use crate::terminal::When;
use crate::text::{Base, name_of};

#[derive(clap::Args)]
#[group(id = "printing")]
pub struct Args {
    /// How to print [default: board, or by the name after -o]
    #[arg(short, long, value_name = "NAME", value_parser = format::PLACEMENTS.parser())]
    pub format: Option<Format>,
    /// Your own layout, of {number}, {columns} and {board}
    #[arg(long, value_name = "TEXT", value_parser = |text: &str| Template::parse(text, FOR_SOLUTIONS))]
    #[arg(conflicts_with = "format", allow_hyphen_values = true, hide_short_help = true)]
    template: Option<Template>,
    /// A last line, in place of any total; it may have {total}
    #[arg(long, value_name = "TEXT", value_parser = |text: &str| Template::parse(text, FOR_FOOTERS))]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    footer: Option<Template>,
    /// What goes between numbers, or between cells; \t is a tab
    #[arg(long, value_name = "TEXT", value_parser = separator, allow_hyphen_values = true, hide_short_help = true)]
    separator: Option<String>,
    /// Give each column's row, instead of each row's column
    #[arg(long, hide_short_help = true)]
    transpose: bool,
    /// Name the fields of csv and tsv in a first line
    #[arg(long, hide_short_help = true)]
    header: bool,
    /// The queen's symbol
    #[arg(long, value_name = "TEXT", value_parser = flags::symbol, allow_hyphen_values = true, hide_short_help = true)]
    queen: Option<String>,
    /// An empty square's symbol
    #[arg(long, value_name = "TEXT", value_parser = flags::symbol, allow_hyphen_values = true, hide_short_help = true)]
    empty: Option<String>,
    /// No headings and no total
    #[arg(long, hide_short_help = true)]
    bare: bool,
    /// Colour in pretty
    #[arg(long, value_name = "WHEN", default_value = "auto", hide_short_help = true)]
    color: When,
}

fn separator(text: &str) -> Result<String, String> {
    let text = Some(template::unescaped(text)).filter(|text| text.len() <= MAX_SEPARATOR);
    text.ok_or_else(|| format!("give at most {MAX_SEPARATOR} bytes"))
}

impl Args {
    pub fn style(&self, base: Base, headings: bool, out: &Output) -> Result<Style> {
        let format = format::PLACEMENTS
            .choose(self.template.as_ref().map_or(self.format, |_| Some(Format::Board)), out)?;
        let style = Style {
            format,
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
        let recipe = style.recipe();
        let has = |parts: &[Part]| parts.iter().any(|&part| recipe.has(part));
        let what = self
            .template
            .as_ref()
            .map_or(format!("-f {}", name_of(&format)), |_| "this --template".into());
        self.refuse_unused(&what, |flag| match flag {
            "--queen" | "--empty" => has(&[Part::Board, Part::Pretty]),
            "--color" => has(&[Part::Pretty]),
            // Text of the user's own would break JSON and SVG.
            "--footer" => !matches!(format, Format::Json | Format::Svg),
            "--separator" => {
                has(&[Part::Board, Part::Columns, Part::Chess])
                    && !matches!(format, Format::Json | Format::Jsonl)
            }
            "--transpose" => recipe.draws() || has(&[Part::Columns]),
            "--header" => matches!(format, Format::Csv | Format::Tsv),
            "--bare" => format != Format::Svg,
            _ => true,
        })?;
        Ok(style)
    }

    pub fn refuse_unused(&self, what: &str, is_used: impl Fn(&str) -> bool) -> Result<()> {
        for (flag, is_given) in [
            ("--template", self.template.is_some()),
            ("--footer", self.footer.is_some()),
            ("--separator", self.separator.is_some()),
            ("--transpose", self.transpose),
            ("--header", self.header),
            ("--queen", self.queen.is_some()),
            ("--empty", self.empty.is_some()),
            ("--bare", self.bare),
            ("--color", self.color == When::Always),
        ] {
            ensure!(!is_given || is_used(flag), "{flag} has no use in {what}; leave it out");
        }
        Ok(())
    }
}
