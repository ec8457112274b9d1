//! Placements to text, one file for each family of formats.

mod board;
mod buffer;
mod list;
mod pretty;
mod svg;

use std::io::Write;

use anyhow::{Result, bail, ensure};
use queens::{Column, Problem, Square};

use self::board::Blank;
use self::buffer::Buffer;
use self::list::Punctuation;
pub use self::svg::QUEEN_PATH;
use self::svg::Sheet;
use crate::text::{Base, counted};

/// The largest board that is drawn as text, and that is read as a grid.
pub const MAX_GRID: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Board,
    Pretty,
    Svg,
    Columns,
    Tsv,
    Csv,
    Jsonl,
    Json,
    Chess,
}

#[derive(Clone)]
pub struct Style {
    pub format: Format,
    pub base: Base,
    /// Symbols to use instead of the format's own.
    pub queen: Option<String>,
    pub empty: Option<String>,
    pub colour: bool,
    /// Whether `board` and `pretty` number their boards and end with a total.
    pub headings: bool,
}

/// Any queens on a board, however wrongly placed.
#[derive(Clone)]
pub struct Diagram {
    pub n: usize,
    /// Sorted.
    pub queens: Vec<Square>,
    /// Pairs of queens to mark as attacking.
    pub attacks: Vec<[Square; 2]>,
}

/// What a text drawing has on a square.
#[derive(Clone, Copy)]
enum Cell {
    Queen,
    Blocked,
    Empty,
}

impl Diagram {
    fn of(columns: impl Iterator<Item = Column>) -> Self {
        let queens: Vec<_> = columns
            .enumerate()
            .map(|(row, column)| Square::new(row, column))
            .collect();
        Self {
            n: queens.len(),
            queens,
            attacks: Vec::new(),
        }
    }

    fn row(&self, row: usize, blocked: &[Square]) -> Vec<Cell> {
        let mut cells = vec![Cell::Empty; self.n];
        for (squares, cell) in [(blocked, Cell::Blocked), (&self.queens, Cell::Queen)] {
            let from_row = &squares[squares.partition_point(|square| square.row < row)..];
            from_row
                .iter()
                .take_while(|s| s.row == row)
                .for_each(|square| cells[square.column] = cell);
        }
        cells
    }
}

/// How a listing ended, for its closing line.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    pub unique: bool,
    pub limit_reached: bool,
}

impl Format {
    /// Refuses a board that this format cannot show, or only at an absurd size.
    pub fn check_size(self, n: usize) -> Result<()> {
        let (name, limit) = match self {
            Self::Board => ("board", MAX_GRID),
            Self::Pretty => ("pretty", 1000),
            Self::Svg => ("svg", svg::MAX_N),
            Self::Chess => ("chess", 26),
            _ => return Ok(()),
        };
        ensure!(
            n <= limit,
            "the {name} format goes up to n = {limit}, and n is {n}; use -f columns"
        );
        Ok(())
    }

    /// Whether a placement is one column number for each row.
    pub fn is_list(self) -> bool {
        Punctuation::of(self).is_some()
    }
}

pub struct Printer<'a, W: Write> {
    out: Buffer<W>,
    style: Style,
    /// Its given queens and blocked squares are marked.
    problem: Option<&'a Problem>,
    punctuation: Option<Punctuation>,
    blank: Option<Blank>,
    sheet: Sheet,
    printed: u64,
}

impl<'a, W: Write> Printer<'a, W> {
    pub fn new(out: W, style: Style, problem: Option<&'a Problem>) -> Result<Self> {
        if let Some(problem) = problem {
            style.format.check_size(problem.n())?;
            let drawn = matches!(style.format, Format::Board | Format::Pretty);
            if drawn
                && !problem.blocked().is_empty()
                && [&style.queen, &style.empty]
                    .iter()
                    .any(|s| s.as_deref() == Some("#"))
            {
                bail!("# marks the blocked squares; choose another symbol for --queen or --empty");
            }
        }
        let [queen, _, empty] = board::symbols(&style);
        ensure!(
            style.format != Format::Board || queen != empty,
            "--queen and --empty are both {queen}; give two different symbols"
        );
        let blank = problem.and_then(|problem| Blank::new(&style, problem));
        let punctuation = Punctuation::of(style.format);
        Ok(Self {
            out: Buffer::new(out),
            style,
            problem,
            punctuation,
            blank,
            sheet: Sheet::default(),
            printed: 0,
        })
    }

    pub fn printed(&self) -> u64 {
        self.printed
    }

    /// Prints a placement with one queen in each row.
    #[inline]
    pub fn columns(&mut self, columns: impl ExactSizeIterator<Item = Column>) -> Result<()> {
        if let Some(punctuation) = &self.punctuation {
            self.printed += 1;
            punctuation.write(&mut self.out, columns, self.style.base, self.printed == 1)?;
        } else if self.blank.is_some() {
            self.heading()?;
            self.blank
                .as_ref()
                .expect("just tested")
                .write(&mut self.out, columns)?;
        } else {
            self.diagram(Diagram::of(columns))?;
        }
        Ok(())
    }

    /// Prints any queens at all, in a format that is not a list.
    pub fn diagram(&mut self, diagram: Diagram) -> Result<()> {
        let blocked = self.problem.map_or(&[][..], Problem::blocked);
        match self.style.format {
            Format::Svg => self.sheet.add(diagram)?,
            Format::Chess => list::chess(&mut self.out, &diagram)?,
            format => {
                self.heading()?;
                let draw = if format == Format::Pretty {
                    pretty::write
                } else {
                    board::write
                };
                return Ok(draw(&mut self.out, &self.style, &diagram, blocked)?);
            }
        }
        self.printed += 1;
        Ok(())
    }

    #[inline]
    fn heading(&mut self) -> std::io::Result<()> {
        if self.printed > 0 {
            self.out.push(b"\n")?;
        }
        self.printed += 1;
        if self.style.headings {
            self.out.push(b"Solution ")?;
            self.out.number(self.printed, b'\n')?;
        }
        Ok(())
    }

    /// Hands what is printed so far to the reader.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    pub fn finish(mut self, ending: Ending) -> Result<()> {
        match self.style.format {
            Format::Board | Format::Pretty if self.style.headings => {
                let gap = if self.printed > 0 { "\n" } else { "" };
                let total = counted(
                    self.printed,
                    if ending.unique {
                        "unique solution"
                    } else {
                        "solution"
                    },
                );
                writeln!(
                    self.out,
                    "{gap}{total}{}",
                    if ending.limit_reached { " shown" } else { "" }
                )?;
            }
            Format::Json => self
                .out
                .push(if self.printed == 0 { b"[]\n" } else { b"\n]\n" })?,
            Format::Svg => self
                .sheet
                .write(&mut self.out, self.style.base, self.problem)?,
            _ => {}
        }
        self.flush()
    }
}
