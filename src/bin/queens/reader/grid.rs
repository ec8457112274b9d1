//! Reads a puzzle: a square grid of queens, free squares and blocked squares.

use anyhow::{Context, Result, bail, ensure};
use queens::Square;

use super::items::{Alphabet, Item, Joint, Symbol, joints, runs, skeleton, span, usual};
use super::lines::lines;
use super::mask::Mask;
use crate::input::decoding::{Source, Text, tidy};
use crate::text::{MAX_GRID, counted, harmless};

/// Enough for the largest grid, with a frame around each cell.
const MAX_BYTES: usize = 256 << 20;

/// Stands in for a spreadsheet's blank cell.
const BLANK: &str = "\0";

/// What may stand between cells, or around them.
const FRAMING: &str = " \x1f\t,;|[](){}'\"+-=_";

#[derive(Default)]
pub struct Puzzle {
    pub n: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// With its letter, where the legend has two.
    Queen(u8),
    Free,
    Blocked,
    Blank,
}

/// The symbols for a queen, a free square and a blocked one.
#[derive(Clone)]
pub struct Legend(Alphabet<Meaning>);

impl Default for Legend {
    fn default() -> Self {
        use Meaning::{Blocked, Free, Queen};
        Self::in_either_case(&[
            (".", Free),
            ("O", Free),
            ("#", Blocked),
            ("*", Blocked),
            ("Q", Queen(b'Q')),
            ("X", Queen(b'X')),
        ])
    }
}

impl Legend {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = tidy(text);
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [queen, free, blocked]
                if queen != free
                    && free != blocked
                    && blocked != queen
                    && ![queen, blocked].contains(&"") =>
            {
                Ok(Self::in_either_case(&[
                    (queen, Meaning::Queen(0)),
                    (free, Meaning::Free),
                    (blocked, Meaning::Blocked),
                ]))
            }
            _ => Err("give three different symbols, such as Q,.,X"),
        }
    }

    /// The longest symbols come first, and then those as given. So letter case matters only if it alone tells two apart.
    fn in_either_case(symbols: &[(&str, Meaning)]) -> Self {
        let cases = [str::to_string, str::to_lowercase, str::to_uppercase];
        let spellings = cases
            .iter()
            .flat_map(|case| symbols.iter().map(|&(symbol, meaning)| (case(symbol), meaning)));
        let mut spellings = Vec::from_iter(spellings.chain([(BLANK.into(), Meaning::Blank)]));
        spellings.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        Self(Alphabet::new(
            spellings.into_iter().map(|(text, meaning)| (Symbol::Text(text), meaning)).collect(),
        ))
    }
}

/// `text` with a symbol in each blank cell of a table.
fn with_blanks(text: &str) -> String {
    let text = text.replace("[ ]", &format!("[{BLANK}]"));
    let Some(separator) = usual(text.chars().filter(|c| ",;\t|".contains(*c))) else {
        return text;
    };
    let fill = |line: &str| {
        let is_framed = separator == '|' && line.trim_end().ends_with('|');
        let last = line.matches(separator).count();
        let is_cell = |at| last > 0 && !(is_framed && (at == 0 || at == last));
        let fields = line.split(separator).enumerate();
        let fields = fields.map(|(at, field)| {
            if is_cell(at) && field.trim().is_empty() {
                BLANK
            } else {
                field.trim_matches(['"', ' '])
            }
        });
        fields.collect::<Vec<_>>().join(&separator.to_string())
    };
    text.lines().map(fill).collect::<Vec<_>>().join("\n")
}

/// One line's cells, or one run of them if it has several.
struct CellRun {
    line: usize,
    cells: Vec<Meaning>,
    /// The first character on it that is no cell, no frame and no label.
    stranger: Option<char>,
    /// Whether it has enough cells to be meant for a row.
    is_mostly_cells: bool,
}

impl CellRun {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == Meaning::Blank)
    }
}

/// Every run of cells, in order, and the length that most cells' runs have.
fn stretches(text: &str, legend: &Legend) -> (Vec<CellRun>, usize) {
    let mut cells = Vec::new();
    let mut glues = Vec::new();
    for (_, line) in lines(text).take(200) {
        legend.0.cells(line, &mut cells);
        glues.extend(joints(line, &cells).take(100));
    }
    let glue: Joint = usual(glues.into_iter()).unwrap_or_default();
    let mut all = Vec::new();
    let mut lengths = Vec::new();
    for (number, (_, line)) in (1..).zip(lines(text)) {
        legend.0.cells(line, &mut cells);
        let mut found: Vec<Item<Vec<Meaning>>> = Vec::new();
        runs(line, &cells, glue, |run| {
            found.push(Item::new(span(run), run.iter().map(|cell| cell.value).collect()))
        });
        let longest = found.iter().map(|run| run.value.len()).max().unwrap_or(0);
        let first =
            found.iter().find(|run| run.value.len() == longest).map_or(0, |run| run.start as usize);
        // A label is a lone letter or number, or ends in a colon.
        let lead = Vec::from_iter(skeleton(&line.as_bytes()[..first]));
        let is_label = lead.ends_with(b":")
            || lead.len() <= 2 && line[..first].ends_with([' ', '\t', ',', ';', '|']);
        let mut from = if is_label { first } else { 0 };
        let mut strangers = String::new();
        for run in found.iter().filter(|run| !is_label || run.start as usize >= first) {
            strangers += &line[std::mem::replace(&mut from, run.end as usize)..run.start as usize];
        }
        let strangers = (strangers + line[from..].trim_end_matches(|c: char| c.is_ascii_digit()))
            .replace(|c| FRAMING.contains(c), "");
        let filled = cells.iter().filter(|cell| cell.value != Meaning::Blank).count();
        let has_free =
            cells.iter().any(|cell| matches!(cell.value, Meaning::Free | Meaning::Blank));
        let is_mostly_cells = strangers.is_empty()
            && (has_free
                || cells.len() == longest && (longest > 1 || line.trim().chars().count() == 1))
            || has_free && filled >= strangers.chars().count().max(2);
        lengths.extend(
            found
                .iter()
                .filter(|_| is_mostly_cells)
                .map(|run| run.value.len())
                .filter(|&len| len == longest),
        );
        let stranger = strangers.chars().next();
        if found.is_empty() && stranger.is_some() {
            all.push(CellRun { line: number, cells: Vec::new(), stranger, is_mostly_cells });
        }
        let longest = found.into_iter().filter(|run| run.value.len() == longest);
        all.extend(longest.map(|run| CellRun {
            line: number,
            cells: run.value,
            stranger,
            is_mostly_cells,
        }));
    }
    (all, usual(lengths.into_iter()).unwrap_or(0))
}

pub fn read(mut input: Text, legend: &Legend) -> Result<Puzzle> {
    let mut text = String::new();
    input.read_onto(&mut text, MAX_BYTES)?;
    ensure!(
        input.has_ended(),
        "it is over {} MiB, more than a grid of {MAX_GRID} rows needs",
        MAX_BYTES >> 20
    );
    let text = with_blanks(&text);
    let plain = stretches(&text, legend);
    // Row labels run into cells that are digits too.
    let mut digits = Vec::new();
    legend.0.cells("0123456789", &mut digits);
    let unlabelled = || square(stretches(&Mask::Ordinals.apply(&text, None), legend), input.source);
    puzzle(square(plain, input.source).or_else(|error| {
        if digits.is_empty() { Err(error) } else { unlabelled().map_err(|_| error) }
    })?)
}

/// The rows of the grid, without titles, totals and a spreadsheet's margins.
fn square((mut rows, mut n): (Vec<CellRun>, usize), source: Source) -> Result<Vec<CellRun>> {
    let question_marks = source.question_marks();
    ensure!(
        !rows.iter().all(|row| row.stranger == Some('?')) || rows.is_empty(),
        "there is no grid. {question_marks}"
    );
    let first = rows.iter().position(|row| row.is_mostly_cells).context(
        "there is no grid; write Q for a queen, . for a free square and # for a blocked one, or use --board-symbols",
    )?;
    rows.truncate(rows.iter().rposition(|row| row.is_mostly_cells).unwrap_or(first) + 1);
    rows.drain(..first);
    // A remark may stand between rows, unless it could be one.
    let is_remark =
        |row: &CellRun| !row.is_mostly_cells && !row.cells.is_empty() && row.cells.len() < n;
    let has_remarks = rows.iter().any(is_remark);
    rows.retain(|row| !is_remark(row));
    if let Some(CellRun { line, stranger: Some(stranger), .. }) =
        rows.iter().find(|row| row.stranger.is_some())
    {
        let symbol = harmless(&stranger.to_string());
        let cause = if *stranger == '?' { format!(". {question_marks}") } else { String::new() };
        bail!(
            "line {line}: {symbol} is not a queen, a free square or a blocked square; mend it, or use --board-symbols{cause}"
        );
    }
    if rows.len() + 1 == n
        && rows.iter().all(|row| row.cells.get(n - 1..) == Some(&[Meaning::Blank]))
    {
        n -= 1;
        rows.iter_mut().for_each(|row| row.cells.truncate(n));
    }
    let above = rows.iter().take_while(|row| row.is_blank()).count();
    let below = rows[above..].iter().rev().take_while(|row| row.is_blank()).count();
    let spare = rows.len().saturating_sub(n).min(above + below);
    ensure!(
        spare == 0 || !has_remarks && (above == 0 || below == 0 || spare == above + below),
        "it has {} too many, and which is unclear; write . for a free square",
        counted(spare, "empty row")
    );
    rows.truncate(rows.len() - spare.min(below));
    rows.drain(..spare - spare.min(below));

    ensure!(n <= MAX_GRID, "its rows have {n} cells, and the limit is {MAX_GRID}");
    let width = counted(n, "cell");
    for (at, CellRun { line, cells, .. }) in rows.iter().enumerate() {
        ensure!(
            cells.len() == n,
            "line {line} has {}, but most have {n}; the grid must be square",
            counted(cells.len(), "cell")
        );
        ensure!(
            at < n,
            "line {line} is one row too many for a grid {width} wide; give one square grid"
        );
    }
    ensure!(
        rows.len() == n,
        "the grid that starts on line {} has {} of {width}; it must be square",
        rows[0].line,
        counted(rows.len(), "row")
    );
    Ok(rows)
}

fn puzzle(rows: Vec<CellRun>) -> Result<Puzzle> {
    let mut puzzle = Puzzle { n: rows.len(), ..Puzzle::default() };
    let mut first_queen = None;
    for (row, CellRun { line, cells, .. }) in rows.into_iter().enumerate() {
        for (column, meaning) in cells.into_iter().enumerate() {
            match meaning {
                Meaning::Queen(letter) => {
                    ensure!(
                        *first_queen.get_or_insert(letter) == letter,
                        "line {line}: the grid has both Q and X, so X could be a queen or a blocked square; say which with --board-symbols, such as Q,.,X"
                    );
                    puzzle.queens.push(Square::new(row, column));
                }
                Meaning::Blocked => puzzle.blocked.push(Square::new(row, column)),
                _ => {}
            }
        }
    }
    Ok(puzzle)
}
