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
    /// The output format [default: board, or the extension of -o FILE]
    #[arg(short, long, value_name = "NAME", value_parser = format::PLACEMENTS.parser())]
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
            None => format!("-f {}", style.format),
        };
        self.refuse_unused(&description, |flag| style_uses_flag(&style, flag))?;
        Ok(style)
    }

    fn choose_format(&self, out: &Output) -> Result<Format> {
        if self.template.is_some() {
            // A template may print any kind of text, so the output's name chooses nothing.
            format::PLAIN_TEXT.refuse_unsupported_name(None, out)?;
            return Ok(Format::Board);
        }
        let is_named_tsv = self.format.is_none() && format_of_name(out) == Some(Format::Tsv);
        if is_named_tsv && self.separator.is_some() {
            // Lists in TSV already have tabs. So a user who gives `--separator '\t' -o boards.tsv`
            // wants boards, with a tab between the squares.
            return Ok(Format::Board);
        }
        format::PLACEMENTS.choose(self.format, out)
    }

    /// Refuses each flag that was given but would have no effect. `is_used` is asked about a flag's
    /// name, such as `--header`. `what` names the output in the message: `a count`, or `-f csv`.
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

/// Whether `flag` has an effect in this style. For example, `--queen` has none in `-f columns`.
fn style_uses_flag(style: &Style, flag: &str) -> bool {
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
