//! From the flags that say how placements are printed to a style.

use super::flags::{self, name_of};
use crate::output::Output;
use crate::printer::list::MAX_SEPARATOR;
use crate::printer::style::{Format, Style};
use crate::printer::template::{self, FOR_FOOTERS, FOR_SOLUTIONS, Part, Template};
use crate::terminal::{When, note};
use crate::text::Base;

// clap would turn `{n}` in a help text into a line end, so a style reset parts it.
#[derive(clap::Args)]
#[group(id = "printing")]
#[command(next_help_heading = "Output")]
pub struct Args {
    /// How to print
    #[arg(short, long, value_name = "NAME", default_value = "board")]
    pub format: Format,
    /// Your own layout, such as '{number}: {columns}'
    #[arg(long, value_name = "TEXT", value_parser = |text: &str| Template::parse(text, FOR_SOLUTIONS))]
    #[arg(conflicts_with = "format", allow_hyphen_values = true)]
    #[arg(
        long_help = "Print TEXT and a line end for each solution. It takes {number}, {number:WIDTH}, \
        {columns}, {board}, {\x1b[0mn}, \\n, \\t, \\\\, and {{ and }} for braces"
    )]
    template: Option<Template>,
    /// A last line, in place of any total
    #[arg(long, value_name = "TEXT", value_parser = |text: &str| Template::parse(text, FOR_FOOTERS))]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    #[arg(long_help = "Print TEXT last, in place of any total. It takes {total} and {\x1b[0mn}")]
    footer: Option<Template>,
    /// What goes between the numbers of a list, or the cells of a board row; \t is a tab
    #[arg(long, value_name = "TEXT", value_parser = separator, allow_hyphen_values = true, hide_short_help = true)]
    separator: Option<String>,
    /// Give each column's row, instead of each row's column
    #[arg(long, hide_short_help = true)]
    transpose: bool,
    /// Name the fields of csv and tsv in a first line
    #[arg(long, hide_short_help = true)]
    header: bool,
    /// The queen's symbol in board and pretty [default: X, or a chess queen in pretty]
    #[arg(long, value_name = "TEXT", value_parser = flags::symbol, allow_hyphen_values = true, hide_short_help = true)]
    queen: Option<String>,
    /// An empty square's symbol in board and pretty [default: O, or a chequer in pretty]
    #[arg(long, value_name = "TEXT", value_parser = flags::symbol, allow_hyphen_values = true, hide_short_help = true)]
    empty: Option<String>,
    /// No headings and no total
    #[arg(long, hide_short_help = true)]
    bare: bool,
    /// Colour in pretty: auto heeds the terminal, NO_COLOR, CLICOLOR and CLICOLOR_FORCE
    #[arg(long, value_name = "WHEN", default_value = "auto", hide_short_help = true)]
    color: When,
}

fn separator(text: &str) -> Result<String, String> {
    let text = Some(template::unescaped(text)).filter(|text| text.len() <= MAX_SEPARATOR);
    text.ok_or_else(|| format!("give at most {MAX_SEPARATOR} bytes"))
}

impl Args {
    /// Each flag that the format has no use for gets a note.
    pub fn style(&self, base: Base, headings: bool, out: &Output) -> Style {
        let mut style = Style {
            format: self.format,
            template: self.template.clone(),
            base,
            queen: self.queen.clone(),
            empty: self.empty.clone(),
            colour: out.takes_colour(self.color),
            headings: headings && !self.bare,
            transpose: self.transpose,
            ..Style::default()
        };
        let layout = style.layout();
        let has_symbols = layout.has(Part::Board) || layout.has(Part::Pretty);
        // Text of the user's own would break JSON and SVG.
        let takes_footer = !matches!(self.format, Format::Json | Format::Svg);
        let takes_separator =
            takes_footer && !matches!(self.format, Format::Jsonl | Format::Pretty);
        let takes_header = matches!(self.format, Format::Csv | Format::Tsv);
        style.footer = self.footer.clone().filter(|_| takes_footer);
        style.separator = self.separator.clone().filter(|_| takes_separator);
        style.header = self.header && takes_header;
        let what = match self.template {
            Some(_) => "this --template".into(),
            None => format!("-f {}", name_of(&self.format)),
        };
        self.note_unused(&what, |flag| match flag {
            "--queen" | "--empty" => has_symbols,
            "--color" => layout.has(Part::Pretty),
            "--footer" => takes_footer,
            "--separator" => takes_separator,
            "--header" => takes_header,
            _ => true,
        });
        style
    }

    pub fn note_unused(&self, what: &str, is_used: impl Fn(&str) -> bool) {
        for (flag, is_given) in [
            ("--template", self.template.is_some()),
            ("--footer", self.footer.is_some()),
            ("--separator", self.separator.is_some()),
            ("--transpose", self.transpose),
            ("--header", self.header),
            ("--queen", self.queen.is_some()),
            ("--empty", self.empty.is_some()),
            ("--color", self.color == When::Always),
        ] {
            if is_given && !is_used(flag) {
                note(format_args!("note: {flag} has no effect on {what}"));
            }
        }
    }
}
