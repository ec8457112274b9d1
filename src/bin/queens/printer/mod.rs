//! Turns placements into text.
//!
//! A [`Style`] holds one of the `formats`, and the user's other choices. Its [`Recipe`] lists the
//! parts to print for each solution, and [`Printer`] goes through that list. `list`, `board`,
//! `pretty` and `svg` write the parts. `packed` is a faster way to write the same bytes, for long
//! listings.

mod board;
mod buffer;
pub mod diagram;
pub mod formats;
pub mod list;
mod packed;
mod pretty;
pub mod rows;
pub mod style;
pub mod svg;
pub mod template;

use std::cell::OnceCell;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use queens::{Column, Packed, Problem};

use self::board::{BLOCKED, EmptyBoard, Symbols};
use self::buffer::{Buffer, ShortText};
use self::diagram::Diagram;
use self::formats::Document;
use self::list::List;
use self::packed::{PackedWriter, SHORT_LISTING};
use self::style::{Recipe, Style};
use self::svg::Sheet;
use self::template::Part;
use crate::text::solutions;

/// Chooses the words of a listing's last line, such as `2 solutions` or `2 solutions shown`.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    /// Whether the listing has one solution of each symmetry class.
    pub unique: bool,
    /// Whether a limit or a skip may have left solutions out.
    pub partial: bool,
}

/// Prints placements in one style. Call [`Self::finish`] after the last one.
pub struct Printer<W: Write> {
    out: Buffer<W>,
    style: Style,
    recipe: Recipe,
    /// The text between two solutions.
    between: ShortText,
    list: List,
    symbols: Symbols,
    /// The problem's size, given queens and blocked squares, transposed if the style asks for that.
    board: Diagram,
    /// The fast way to print `board` with a solution on it. A large board, for example, has none.
    empty_board: Option<EmptyBoard>,
    /// The fast way to print a long listing. The cell is filled when it is first needed, and then
    /// holds `None` if the style has no such way.
    packed_writer: OnceCell<Option<PackedWriter>>,
    /// The boards of `-f svg`.
    sheet: Sheet,
    /// Memory for `--transpose`, used again for each solution: the row of each column's queen.
    transposed: Vec<u32>,
    /// How many solutions come before the first that is printed.
    skipped: u128,
    printed: u64,
}

impl<W: Write> Printer<W> {
    /// A printer for [`Self::placement`], which takes queens that need not be a solution.
    pub fn new(out: W, style: Style) -> Result<Self> {
        let recipe = style.recipe();
        let symbols = Symbols::of(&style);
        if recipe.has(Part::Board) {
            ensure!(
                symbols.queen != symbols.empty,
                "--queen and --empty are both {}; give two different symbols",
                symbols.queen
            );
        }
        Ok(Self {
            out: Buffer::new(out),
            between: ShortText::new(recipe.between.as_bytes()),
            list: List::new(&style),
            symbols,
            style,
            recipe,
            board: Diagram::default(),
            empty_board: None,
            packed_writer: OnceCell::new(),
            sheet: Sheet::default(),
            transposed: Vec::new(),
            skipped: 0,
            printed: 0,
        })
    }

    /// A printer for the solutions of `problem` after the first `skipped`.
    pub fn for_solutions(out: W, style: Style, problem: &Problem, skipped: u128) -> Result<Self> {
        let mut printer = Self::new(out, style)?;
        printer.recipe.check_size(problem.n())?;
        if printer.recipe.has_symbols() && !problem.blocked().is_empty() {
            ensure!(
                printer.symbols.queen != BLOCKED && printer.symbols.empty != BLOCKED,
                "{BLOCKED} marks the blocked squares; choose another symbol for --queen or --empty"
            );
        }
        printer.board = Diagram::of(problem);
        if printer.style.transpose {
            printer.board.transpose();
            ensure!(
                printer.transposed.try_reserve_exact(problem.n()).is_ok(),
                "there is not enough memory for --transpose, which needs 4 bytes for each row"
            );
        }
        printer.empty_board = EmptyBoard::new(&printer.symbols, &printer.board);
        printer.skipped = skipped;
        Ok(printer)
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The output buffer, for writing text that is not a placement.
    pub fn raw(&mut self) -> &mut impl Write {
        &mut self.out
    }

    /// How many placements have been printed.
    pub fn printed(&self) -> u64 {
        self.printed
    }

    /// Prints one solution of the problem.
    #[inline]
    pub fn solution(
        &mut self,
        columns: impl ExactSizeIterator<Item = Column> + Clone,
    ) -> Result<()> {
        if !self.style.transpose {
            return self.print(columns, None);
        }
        // The vector is taken out and put back, because `print` borrows all of `self`.
        let mut rows = std::mem::take(&mut self.transposed);
        rows.resize(columns.len(), 0);
        for (row, column) in columns.enumerate() {
            rows[column] = row as u32;
        }
        let result = self.print(rows.iter().map(|&row| row as Column), None);
        self.transposed = rows;
        result
    }

    /// Prints many solutions of the problem, with a [`PackedWriter`] if possible.
    pub fn solutions(&mut self, solutions: &[Packed]) -> Result<()> {
        if self.printed >= SHORT_LISTING {
            let make_writer = || PackedWriter::new(&self.style, &self.recipe, &self.board);
            if let Some(writer) = self.packed_writer.get_or_init(make_writer) {
                let first_number = self.skipped as u64 + self.printed + 1;
                writer.write(&mut self.out, solutions, first_number)?;
                self.printed += solutions.len() as u64;
                return Ok(());
            }
        }
        for solution in solutions {
            self.solution(solution.columns(self.board.n))?;
        }
        Ok(())
    }

    /// Prints queens that need not be a solution. Drawings show `diagram`, and lists show `columns`.
    pub fn placement(&mut self, diagram: &Diagram, columns: &[Column]) -> Result<()> {
        if self.style.header && self.printed > 0 {
            ensure!(
                self.board.n == diagram.n,
                "n = {} and n = {} need different headers; leave out --header",
                self.board.n,
                diagram.n
            );
        }
        self.board.n = diagram.n;
        self.print(columns.iter().copied(), Some(diagram))
    }

    /// Prints one placement, with the text that comes before it.
    #[inline]
    fn print(
        &mut self,
        columns: impl ExactSizeIterator<Item = Column> + Clone,
        diagram: Option<&Diagram>,
    ) -> Result<()> {
        if self.printed == 0 {
            self.write_start()?;
        } else {
            self.out.push(&self.between)?;
        }
        self.printed += 1;
        self.write_parts(columns, diagram)
    }

    /// Writes each part of the recipe. A drawing shows `diagram`. If that is `None`, it shows the
    /// problem's board with a queen in each of the `columns`.
    #[inline]
    fn write_parts(
        &mut self,
        columns: impl ExactSizeIterator<Item = Column> + Clone,
        diagram: Option<&Diagram>,
    ) -> Result<()> {
        let Self { out, style, board, .. } = self;
        // A diagram is slow to make, so only a part that needs one makes it.
        let make_diagram = || match diagram {
            Some(diagram) => diagram.clone(),
            None => board.with_queens(columns.clone()),
        };
        for part in self.recipe.each.parts() {
            match part {
                Part::Text(text) => out.push(text)?,
                Part::Columns => self.list.write(out, columns.clone())?,
                Part::Pairs => list::pairs(out, style, columns.clone())?,
                Part::Number { width } => {
                    out.number(self.skipped + u128::from(self.printed), *width)?
                }
                Part::N => out.number(board.n as u128, 0)?,
                Part::Total => write!(out, "{}", self.printed)?,
                Part::Board => match &self.empty_board {
                    Some(empty_board) => empty_board.write(out, columns.clone())?,
                    None => self.symbols.write_board(out, &make_diagram())?,
                },
                Part::Pretty => pretty::write(out, style, &make_diagram())?,
                Part::Chess => list::chess(out, style, make_diagram())?,
                Part::Figure => self.sheet.add(make_diagram())?,
            }
        }
        Ok(())
    }

    /// Writes what comes before the solutions, even if there are none.
    #[cold]
    fn write_start(&mut self) -> io::Result<()> {
        match self.style.format.document {
            Document::JsonArray => self.out.write_all(b"["),
            Document::Table if self.style.header => {
                list::header(&mut self.out, &self.style, self.board.n)
            }
            Document::Table | Document::Lines | Document::Boards | Document::Figure => Ok(()),
        }
    }

    /// Writes the buffered text to the output.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// Writes what comes after the solutions.
    pub fn finish(mut self, ending: Ending) -> Result<()> {
        if self.printed == 0 {
            self.write_start()?;
        }
        // In JSON this ends the last solution's line. After boards it is a blank line.
        let line_end = if self.printed > 0 { "\n" } else { "" };
        match self.style.format.document {
            Document::JsonArray => writeln!(self.out, "{line_end}]")?,
            Document::Figure => self.sheet.write(&mut self.out, self.style.base, self.skipped)?,
            Document::Boards if self.style.has_headings() => write!(self.out, "{line_end}")?,
            Document::Boards | Document::Lines | Document::Table => {}
        }
        if let Some(footer) = self.style.footer.take() {
            // A footer is a template too. It is printed once, and has no placement.
            self.recipe.each = footer;
            self.write_parts(std::iter::empty(), None)?;
        } else if self.style.has_headings() {
            let shown = if ending.partial { " shown" } else { "" };
            writeln!(self.out, "{}{shown}", solutions(self.printed, ending.unique))?;
        }
        self.flush()
    }
}
