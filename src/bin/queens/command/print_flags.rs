//! The flags that say how placements are printed, and the style that they ask for.

use anyhow::{Result, ensure};

use super::flags;
use super::format_flag::format_of_name;
use crate::format::{self, Format};
use crate::output::Output;
use crate::printer::list::MAX_SEPARATOR;
use crate::printer::style::Style;
use crate::printer::template::{self, Part, Template};
use crate::terminal::When;
use crate::text::Base;

#[derive(clap::Args)]
#[group(id = "printing")]
pub struct Args {
    /// How to print [default: board, or by the name after -o]
    #[arg(short, long, value_name = "NAME", value_parser = format::PLACEMENTS.parser())]
    pub format: Option<Format>,
    /// Print TEXT for each solution; {number}, {columns} and {board} are replaced
    #[arg(long, value_name = "TEXT", value_parser = Template::for_solutions)]
    #[arg(conflicts_with = "format", allow_hyphen_values = true, hide_short_help = true)]
    template: Option<Template>,
    /// Print TEXT last, instead of the total; {total} is replaced
    #[arg(long, value_name = "TEXT", value_parser = Template::for_footer)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    footer: Option<Template>,
    /// What goes between numbers, or between squares; \t is a tab
    #[arg(long, value_name = "TEXT", value_parser = separator)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    separator: Option<String>,
    /// Give each column's row, instead of each row's column
    #[arg(long, hide_short_help = true)]
    transpose: bool,
    /// Start csv and tsv with a line of field names
    #[arg(long, hide_short_help = true)]
    header: bool,
    /// The queen's symbol
    #[arg(long, value_name = "TEXT", value_parser = flags::symbol)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    queen: Option<String>,
    /// An empty square's symbol
    #[arg(long, value_name = "TEXT", value_parser = flags::symbol)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    empty: Option<String>,
    /// Leave out the headings and the total
    #[arg(long, hide_short_help = true)]
    bare: bool,
    /// When -f pretty uses colour
    #[arg(long, value_name = "WHEN", default_value = "auto", hide_short_help = true)]
    color: When,
}

fn separator(text: &str) -> Result<String, String> {
    let text = template::unescape(text);
    if text.len() > MAX_SEPARATOR {
        return Err(format!("give at most {MAX_SEPARATOR} bytes"));
    }
    Ok(text)
}

impl Args {
    /// `headings` says whether the command numbers its boards, unless `--bare` is given.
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
        let layout = match self.template {
            Some(_) => "this --template".to_string(),
            None => format!("-f {}", style.format),
        };
        self.refuse_unused(&layout, |flag| uses(&style, flag))?;
        Ok(style)
    }

    fn choose_format(&self, out: &Output) -> Result<Format> {
        if self.template.is_some() {
            // A template may print any kind of text, so the output's name chooses nothing.
            format::PROSE.refuse_unsupported_name(None, out)?;
            return Ok(Format::Board);
        }
        let is_named_tsv = self.format.is_none() && format_of_name(out) == Some(Format::Tsv);
        if is_named_tsv && self.separator.is_some() {
            // `-f tsv` needs no separator, so `--separator '\t' -o boards.tsv` asks for boards.
            return Ok(Format::Board);
        }
        format::PLACEMENTS.choose(self.format, out)
    }

    /// Refuses each flag that was given but is not used. `what` names the output in the message.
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
            if is_given {
                ensure!(is_used(flag), "{flag} has no use in {what}; leave it out");
            }
        }
        Ok(())
    }
}

/// Whether `flag` means anything in this style.
fn uses(style: &Style, flag: &str) -> bool {
    let recipe = style.recipe();
    match flag {
        "--queen" | "--empty" => recipe.has_symbols(),
        "--color" => recipe.has(Part::Pretty),
        // The user's own text would break a JSON or an SVG file.
        "--footer" => !matches!(style.format, Format::Json | Format::Svg),
        "--separator" if style.is_json() => false,
        "--separator" => recipe.has_any(&[Part::Board, Part::Columns, Part::Chess]),
        "--transpose" => recipe.draws() || recipe.has(Part::Columns),
        "--header" => matches!(style.format, Format::Csv | Format::Tsv),
        "--bare" => style.format != Format::Svg,
        _ => true,
    }
}
