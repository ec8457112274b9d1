//! Placements to text, one file for each family of formats.

mod board;
mod buffer;
pub mod diagram;
pub mod list;
mod pretty;
pub mod rows;
mod stencil;
pub mod style;
pub mod svg;
pub mod template;

use std::cell::OnceCell;
use std::io::Write;

use anyhow::{Result, ensure};
use queens::{Column, Packed, Problem, Square};

use self::board::Blank;
use self::buffer::{Buffer, Short};
use self::diagram::Diagram;
use self::list::List;
use self::stencil::Stencil;
use self::style::{Recipe, Style};
use self::svg::Sheet;
use self::template::Part;
use crate::format::Format;
use crate::text::solutions;

/// How a listing ended, for its closing line.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    pub unique: bool,
    /// Whether a limit or a skip may have left solutions out.
    pub partial: bool,
}

pub struct Printer<W: Write> {
    out: Buffer<W>,
    style: Style,
    recipe: Recipe,
    between: Short,
    list: List,
    /// The board that the solutions stand on, as it is printed.
    board: Diagram,
    blank: Option<Blank>,
    /// It is made once a listing has proved long.
    stencil: OnceCell<Option<Stencil>>,
    sheet: Sheet,
    /// The last solution's rows, column by column.
    transposed: Vec<u32>,
    /// How many solutions come before the first that is printed.
    skipped: u128,
    printed: u64,
}

impl<W: Write> Printer<W> {
    /// A printer for any placements at all.
    pub fn new(out: W, style: Style) -> Result<Self> {
        let recipe = style.recipe();
        let [queen, _, empty] = style.symbols();
        ensure!(
            !recipe.has(Part::Board) || queen != empty,
            "--queen and --empty are both {queen}; give two different symbols"
        );
        Ok(Self {
            out: Buffer::new(out),
            between: Short::new(recipe.between.as_bytes()),
            list: List::new(&style),
            style,
            recipe,
            board: Diagram::default(),
            blank: None,
            stencil: OnceCell::new(),
            sheet: Sheet::default(),
            transposed: Vec::new(),
            skipped: 0,
            printed: 0,
        })
    }

    /// A printer for the solutions of `problem` after the first `skipped`.
    pub fn for_solutions(out: W, style: Style, problem: &Problem, skipped: u128) -> Result<Self> {
        let mut printer = Self::new(out, style)?;
        let (style, recipe) = (&printer.style, &printer.recipe);
        recipe.check_size(problem.n())?;
        let is_drawn = recipe.has(Part::Board) || recipe.has(Part::Pretty);
        let takes_hash =
            [&style.queen, &style.empty].iter().any(|symbol| symbol.as_deref() == Some("#"));
        ensure!(
            !(is_drawn && takes_hash) || problem.blocked().is_empty(),
            "# marks the blocked squares; choose another symbol for --queen or --empty"
        );
        printer.board = Diagram::of(problem);
        if style.transpose {
            printer.board.transpose();
            let room = printer.transposed.try_reserve_exact(problem.n());
            ensure!(room.is_ok(), "there is not enough memory for --transpose, at 4 bytes a row");
        }
        printer.blank = Blank::new(style, &printer.board);
        printer.skipped = skipped;
        Ok(printer)
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// For text that is no placement.
    pub fn raw(&mut self) -> &mut impl Write {
        &mut self.out
    }

    pub fn printed(&self) -> u64 {
        self.printed
    }

    #[inline]
    pub fn solution(
        &mut self,
        columns: impl ExactSizeIterator<Item = Column> + Clone,
    ) -> Result<()> {
        if !self.style.transpose {
            return self.print(columns, None);
        }
        let mut rows = std::mem::take(&mut self.transposed);
        rows.resize(columns.len(), 0);
        columns.zip(0..).for_each(|(column, row)| rows[column] = row);
        let printed = self.print(rows.iter().map(|&row| row as Column), None);
        self.transposed = rows;
        printed
    }

    pub fn solutions(&mut self, solutions: &[Packed]) -> Result<()> {
        let make = || Stencil::new(&self.style, &self.recipe, &self.board);
        match (self.printed >= 100).then(|| self.stencil.get_or_init(make)) {
            Some(Some(stencil)) => {
                stencil.write(&mut self.out, solutions, self.skipped as u64 + self.printed + 1)?;
                self.printed += solutions.len() as u64;
                Ok(())
            }
            _ => solutions
                .iter()
                .try_for_each(|solution| self.solution(solution.columns(self.board.n))),
        }
    }

    /// Prints any queens at all: drawings show `diagram`, and lists show `columns`.
    pub fn placement(&mut self, diagram: &Diagram, columns: &[Column]) -> Result<()> {
        ensure!(
            !self.style.header || self.printed == 0 || self.board.n == diagram.n,
            "one header cannot serve n = {} and n = {}; leave out --header",
            self.board.n,
            diagram.n
        );
        self.board.n = diagram.n;
        self.print(columns.iter().copied(), Some(diagram))
    }

    #[inline]
    fn print(
        &mut self,
        columns: impl ExactSizeIterator<Item = Column> + Clone,
        diagram: Option<&Diagram>,
    ) -> Result<()> {
        if self.printed == 0 {
            self.open()?;
        } else {
            self.out.push(&self.between)?;
        }
        self.printed += 1;
        let Self { out, style, board, .. } = self;
        let drawn = || {
            diagram.cloned().unwrap_or_else(|| {
                let queens =
                    columns.clone().enumerate().map(|(row, column)| Square::new(row, column));
                Diagram { queens: queens.collect(), ..board.clone() }
            })
        };
        for part in &self.recipe.each.0 {
            match (part, &self.blank) {
                (Part::Text(text), _) => out.push(text)?,
                (Part::Columns, _) => self.list.write(out, columns.clone())?,
                (Part::Number { width }, _) => {
                    out.number(self.skipped + u128::from(self.printed), *width)?
                }
                (Part::N | Part::Total, _) => out.number(board.n as u128, 0)?,
                (Part::Board, Some(blank)) => blank.write(out, columns.clone())?,
                (Part::Board, None) => board::write(out, style, &drawn())?,
                (Part::Pretty, _) => pretty::write(out, style, &drawn())?,
                (Part::Chess, _) => list::chess(out, style, drawn())?,
                (Part::Figure, _) => self.sheet.add(drawn())?,
            }
        }
        Ok(())
    }

    /// What comes first, whether or not a solution follows.
    #[cold]
    fn open(&mut self) -> std::io::Result<()> {
        match self.style.format {
            Format::Json => self.out.write_all(b"["),
            _ if self.style.header => list::header(&mut self.out, &self.style, self.board.n),
            _ => Ok(()),
        }
    }

    /// Hands what is printed so far to the reader.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    pub fn finish(mut self, ending: Ending) -> Result<()> {
        let gap = if self.printed > 0 { "\n" } else { "" };
        if self.printed == 0 {
            self.open()?;
        }
        match self.style.format {
            Format::Json => writeln!(self.out, "{gap}]")?,
            Format::Svg => self.sheet.write(&mut self.out, self.style.base, self.skipped)?,
            _ if self.style.has_headings() => write!(self.out, "{gap}")?,
            _ => {}
        }
        if let Some(footer) = &self.style.footer {
            for part in &footer.0 {
                match part {
                    Part::Text(text) => self.out.push(text)?,
                    Part::Total => write!(self.out, "{}", self.printed)?,
                    _ => write!(self.out, "{}", self.board.n)?,
                }
            }
        } else if self.style.has_headings() {
            let shown = if ending.partial { " shown" } else { "" };
            writeln!(self.out, "{}{shown}", solutions(self.printed, ending.unique))?;
        }
        self.flush()
    }
}
