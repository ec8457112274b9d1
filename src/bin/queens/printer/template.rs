//! Every format is a template: a row of parts that is printed for each solution.

use super::buffer::Short;
use crate::text::harmless;

const MAX_WIDTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Text(Short),
    Number { width: usize },
    N,
    Total,
    Columns,
    Board,
    Pretty,
    Chess,
    Figure,
}

/// The names that a kind of template knows.
pub type Names = &'static [(&'static str, Part)];

const NUMBER: (&str, Part) = ("number", Part::Number { width: 0 });
pub const FOR_SOLUTIONS: Names =
    &[NUMBER, ("columns", Part::Columns), ("board", Part::Board), ("n", Part::N)];
pub const FOR_FOOTERS: Names = &[("total", Part::Total), ("n", Part::N)];

#[derive(Clone, Default)]
pub struct Template(pub Vec<Part>);

/// `text` with `\n`, `\t` and `\\` replaced by what they stand for.
pub fn unescaped(text: &str) -> String {
    let stretches = text.split(r"\\").map(|text| text.replace(r"\n", "\n").replace(r"\t", "\t"));
    stretches.collect::<Vec<_>>().join(r"\")
}

impl Template {
    pub fn text(mut self, text: &str) -> Self {
        let pieces = text.as_bytes().chunks(Short::LONGEST);
        self.0.extend(pieces.map(Short::new).map(Part::Text));
        self
    }

    pub fn part(mut self, part: Part) -> Self {
        self.0.push(part);
        self
    }

    /// The user's `text`, followed by a line end.
    pub fn parse(text: &str, names: Names) -> Result<Self, String> {
        let text = unescaped(text) + "\n";
        let mut template = Self::default();
        let mut literal = String::new();
        let mut rest = &text[..];
        while let Some(at) = rest.find(['{', '}']) {
            let (before, brace) = rest.split_at(at);
            literal += before;
            if brace.starts_with("{{") || brace.starts_with("}}") {
                literal += &brace[..1];
                rest = &brace[2..];
                continue;
            }
            let field = brace.strip_prefix('{').and_then(|inside| inside.split_once('}'));
            let (name, after) =
                field.ok_or("a brace has no partner; write {{ or }} for a brace itself")?;
            template = template.text(&std::mem::take(&mut literal)).part(named(name, names)?);
            rest = after;
        }
        Ok(template.text(&(literal + rest)))
    }
}

fn named(name: &str, names: Names) -> Result<Part, String> {
    if let Some(width) = name.strip_prefix("number:").filter(|_| names.contains(&NUMBER)) {
        let width = width.parse().ok().filter(|&width| width <= MAX_WIDTH);
        let mend = || format!("give {{number:WIDTH}} a width of up to {MAX_WIDTH}");
        return width.map(|width| Part::Number { width }).ok_or_else(mend);
    }
    let found = names.iter().find(|(known, _)| *known == name);
    found.map(|&(_, part)| part).ok_or_else(|| {
        let known: Vec<_> = names.iter().map(|(name, _)| format!("{{{name}}}")).collect();
        let known = known.join(", ").replace("{number}", "{number}, {number:WIDTH}");
        format!("{{{}}} is unknown; the names are {known}", harmless(name))
    })
}
