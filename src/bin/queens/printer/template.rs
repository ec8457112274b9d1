//! Every format is a template: a list of parts that is printed for each solution.

use super::buffer::ShortText;
use crate::text::escape_for_terminal;

/// The largest WIDTH of `{number:WIDTH}`.
const MAX_WIDTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// Fixed text. A text that is too long for one [`ShortText`] is split into several parts.
    Text(ShortText),
    /// The solution's number, right-aligned in `width` characters.
    Number { width: usize },
    /// The board's size.
    N,
    /// How many solutions were printed. Only a footer has it.
    Total,
    /// The solution as a list: `1 3 0 2`.
    Columns,
    /// The solution as its squares: `[0, 1], [1, 3], [2, 0], [3, 2]`.
    Pairs,
    /// The solution as rows of symbols.
    Board,
    /// The solution as a chequered board with labels.
    Pretty,
    /// The solution as chess squares: `a2 b4 c1 d3`.
    Chess,
    /// The solution as a board of the SVG figure, which is written at the end.
    Figure,
}

/// What a part needs to know about a placement.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Nothing,
    /// The column of each row's queen. So each row must have exactly one queen.
    Columns,
    /// The board with its queens, which may stand anywhere on it.
    Diagram,
}

impl Part {
    pub fn source(self) -> Source {
        match self {
            Self::Text(_) | Self::Number { .. } | Self::N | Self::Total => Source::Nothing,
            Self::Columns | Self::Pairs => Source::Columns,
            Self::Board | Self::Pretty | Self::Chess | Self::Figure => Source::Diagram,
        }
    }
}

/// The names that are allowed in braces, each with its part.
type Fields = &'static [(&'static str, Part)];

const NUMBER: (&str, Part) = ("number", Part::Number { width: 0 });
const SOLUTION_FIELDS: Fields =
    &[NUMBER, ("columns", Part::Columns), ("board", Part::Board), ("n", Part::N)];
const FOOTER_FIELDS: Fields = &[("total", Part::Total), ("n", Part::N)];

#[derive(Clone, Default)]
pub struct Template(Vec<Part>);

/// `text` with `\n` replaced by a line end, `\t` by a tab, and `\\` by one backslash.
pub fn unescape(text: &str) -> String {
    // Splitting at `\\` first keeps `\\n` from becoming a line end.
    let pieces = text.split(r"\\").map(|piece| piece.replace(r"\n", "\n").replace(r"\t", "\t"));
    pieces.collect::<Vec<_>>().join(r"\")
}

impl Template {
    /// Parses the text of `--template`, such as `{number}: {columns}`.
    pub fn for_solutions(text: &str) -> Result<Self, String> {
        Self::parse(text, SOLUTION_FIELDS)
    }

    /// Parses the text of `--footer`, such as `{total} in all`.
    pub fn for_footer(text: &str) -> Result<Self, String> {
        Self::parse(text, FOOTER_FIELDS)
    }

    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    /// Adds fixed text at the end.
    pub fn with_text(mut self, text: &str) -> Self {
        for piece in text.as_bytes().chunks(ShortText::MAX_LEN) {
            self.0.push(Part::Text(ShortText::new(piece)));
        }
        self
    }

    /// Adds a part at the end.
    pub fn with_part(mut self, part: Part) -> Self {
        self.0.push(part);
        self
    }

    /// Parses the user's `text`, and adds a line end.
    fn parse(text: &str, fields: Fields) -> Result<Self, String> {
        let text = unescape(text) + "\n";
        let mut template = Self::default();
        // The fixed text since the last field.
        let mut literal = String::new();
        let mut rest = text.as_str();
        while let Some(brace) = rest.find(['{', '}']) {
            literal += &rest[..brace];
            rest = &rest[brace..];
            // A doubled brace prints one brace.
            if rest.starts_with("{{") || rest.starts_with("}}") {
                literal += &rest[..1];
                rest = &rest[2..];
                continue;
            }
            let Some((name, after)) = split_field(rest) else {
                return Err(
                    "a brace has no matching brace; to print a brace, write {{ or }}".into()
                );
            };
            template = template.with_text(&literal).with_part(parse_field(name, fields)?);
            literal.clear();
            rest = after;
        }
        literal += rest;
        Ok(template.with_text(&literal))
    }
}

/// Splits `{n} queens` into `n` and ` queens`.
fn split_field(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('{')?.split_once('}')
}

/// The part for the text between two braces, such as `columns` or `number:3`.
fn parse_field(name: &str, fields: Fields) -> Result<Part, String> {
    if let Some(width) = name.strip_prefix("number:")
        && fields.contains(&NUMBER)
    {
        return match width.parse() {
            Ok(width) if width <= MAX_WIDTH => Ok(Part::Number { width }),
            _ => Err(format!("give {{number:WIDTH}} a width of up to {MAX_WIDTH}")),
        };
    }
    match fields.iter().find(|(known, _)| *known == name) {
        Some(&(_, part)) => Ok(part),
        None => Err(format!(
            "{{{}}} is unknown; use one of {}",
            escape_for_terminal(name),
            field_names(fields)
        )),
    }
}

/// The fields, for a message: `{total}, {n}`.
fn field_names(fields: Fields) -> String {
    let mut names = Vec::new();
    for field in fields {
        names.push(format!("{{{}}}", field.0));
        if *field == NUMBER {
            names.push("{number:WIDTH}".to_string());
        }
    }
    names.join(", ")
}
