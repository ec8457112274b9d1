//! `queens show`: reads placements as `check` does, and prints them in another format.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow, bail};
use encoding_rs::Encoding;
use queens::{Column, Problem, Square};

use super::{flags, print_flags};
use crate::check::faults::{Fault, Inspector, square_of};
use crate::check::unread::{Unread, with_printing_bug};
use crate::input::decoding::Text;
use crate::input::{self, Input};
use crate::outcome::{Outcome, complain};
use crate::output::Output;
use crate::printer::diagram::Diagram;
use crate::printer::template::Part;
use crate::printer::{Ending, Printer};
use crate::progress::terminal::note;
use crate::reader;
use crate::reader::found::{
    Doubt, Form, LineNumber, Overrides, Placement, Reading, Sink, Spot, Summary,
};
use crate::text::{Base, counted};

pub const EXAMPLES: &str = "\
Examples:
  echo \"0 4 7 5 2 6 1 3\" | queens show
  queens show output.txt -f columns
  echo \"0 4 7 5 4 6 1 3\" | queens show -f svg -o attack.svg";

/// A figure marks at most this many attacks along rows, and at most n more than this on other lines.
const ATTACKS_DRAWN: usize = 200;

#[derive(clap::Args)]
#[command(mut_arg("bare", |bare| bare.help("Has no effect, because show never prints headings or a total")))]
pub struct Args {
    /// Files that hold a program's output, or folders of such files [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The board's size [default: guessed]
    #[arg(short, value_name = "N", value_parser = flags::size)]
    n: Option<usize>,
    /// Stop after K placements
    #[arg(short, long, value_name = "K", value_parser = flags::limit)]
    limit: Option<u64>,
    /// The encoding of the files, such as gbk or utf-16le [default: guessed]
    #[arg(long, value_name = "NAME", value_parser = flags::encoding)]
    encoding: Option<&'static Encoding>,
    /// The number of the first row and column in the output
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = flags::base)]
    base: Base,
    #[command(flatten)]
    printing: print_flags::Args,
    #[command(flatten)]
    reading: flags::InputFlags,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let overrides = args.reading.overrides(args.n)?;
    let inputs = Input::all_with_subfolders(&args.files, out)?;
    let style = args.printing.style(args.base, false, out)?;
    let mut converter = Converter {
        args: &args,
        transpose: style.transpose,
        printer: Printer::new(out, style)?,
        left_out: None,
        doubted_line: None,
    };
    let mut outcome = Outcome::Success;
    input::read_each(&inputs, args.encoding, |input, text| {
        let file_error = converter.convert(input, text, &overrides)?;
        converter.printer.flush()?;
        if let Some(error) = file_error {
            complain(&error.context(input.name()));
            outcome = Outcome::Error;
        }
        Ok(if converter.is_at_limit() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    if converter.printer.printed() > 0 || outcome == Outcome::Success {
        converter.printer.finish(Ending::default())?;
    }
    Ok(outcome)
}

/// The errors with which [`Converter`] stops the reader, although the file is fine.
#[derive(Debug, thiserror::Error)]
enum EarlyEnd {
    #[error("the limit is reached")]
    AtLimit,
    #[error(transparent)]
    CannotWrite(Error),
}

/// The placements of one file that could not be shown as they are.
struct LeftOut {
    count: u64,
    first_line: LineNumber,
    first_reason: String,
}

impl LeftOut {
    fn to_error(&self) -> Error {
        let Self { count, first_line, first_reason } = self;
        anyhow!(
            "{} could not be shown; see line {first_line}: {first_reason}. \
             Run `queens check` for details",
            counted(count, "placement")
        )
    }
}

/// Prints each placement as the reader finds it.
struct Converter<'a> {
    args: &'a Args,
    transpose: bool,
    printer: Printer<&'a mut Output>,
    left_out: Option<LeftOut>,
    /// The last line with a doubt. A placement on that line is not shown.
    doubted_line: Option<LineNumber>,
}

impl Converter<'_> {
    /// Prints the placements of one input. Returns `Ok(Some(error))` for a problem with that input,
    /// which does not stop the others. Returns `Err` if the output cannot be written.
    fn convert(
        &mut self,
        input: &Input,
        text: Result<Text>,
        overrides: &Overrides,
    ) -> Result<Option<Error>> {
        self.left_out = None;
        self.doubted_line = None;
        match text.and_then(|text| reader::read(text, overrides, self)) {
            Ok(summary) => {
                if let Some(unread) = self.nothing_to_show(&summary) {
                    return Ok(Some(anyhow!(unread)));
                }
                note(format_args!("{}: read {summary}", input.name()));
            }
            Err(error) => match error.downcast() {
                Ok(EarlyEnd::AtLimit) => {}
                Ok(EarlyEnd::CannotWrite(error)) => return Err(error),
                Err(error_of_input) => return Ok(Some(error_of_input)),
            },
        }
        Ok(self.left_out.as_ref().map(LeftOut::to_error))
    }

    fn is_at_limit(&self) -> bool {
        self.args.limit == Some(self.printer.printed())
    }

    /// Returns the error for an input in which no placement was found.
    fn nothing_to_show(&self, summary: &Summary) -> Option<Unread> {
        // `show` checks nothing, so it gives no hint that would have to be verified.
        let would_pass = |_: &[Placement]| false;
        if let Some(unread) = with_printing_bug(summary, self.args.n, &would_pass) {
            return Some(unread);
        }
        let has_no_solution = matches!(self.args.n, Some(2 | 3));
        if summary.is_empty() && self.left_out.is_none() && !has_no_solution {
            return Some(Unread::of(summary));
        }
        None
    }

    fn leave_out(&mut self, line: LineNumber, reason: impl ToString) {
        match &mut self.left_out {
            Some(left_out) => left_out.count += 1,
            None => {
                let first_reason = reason.to_string();
                self.left_out = Some(LeftOut { count: 1, first_line: line, first_reason });
            }
        }
    }

    /// Returns the spots as they are printed: with `--transpose`, transposed and sorted again.
    fn oriented(&self, spots: &[Spot]) -> Vec<Spot> {
        let mut spots = spots.to_vec();
        if self.transpose {
            for spot in &mut spots {
                *spot = spot.transposed();
            }
            spots.sort_unstable();
        }
        spots
    }

    /// Returns what the printer needs for `placement`, or says why the format cannot hold it.
    fn prepare(
        &self,
        n: usize,
        placement: &Placement,
    ) -> Result<(Diagram, Vec<Column>), &'static str> {
        if placement.wrong_shape.is_some() {
            return Err("the board is not square");
        }
        let recipe = self.printer.recipe();
        let queens = self.oriented(&placement.queens);
        let is_list = is_list_of_columns(&queens, placement.n);
        if recipe.has_list() && !is_list {
            return Err("this format needs exactly one queen in each row, and no negative column");
        }
        let mut diagram = Diagram { n, ..Diagram::default() };
        if recipe.draws() {
            diagram.queens = on_board(&queens, n);
            if diagram.queens.len() < queens.len() {
                return Err("a queen is off the board, so it cannot be drawn");
            }
            // On a board with a queen in each row, `#` may mean a dark square, not a blocked one.
            if !is_list {
                diagram.blocked = on_board(&self.oriented(&placement.blocked), n);
            }
        }
        let columns = queens.iter().map(|queen| queen.column as Column).collect();
        if recipe.has(Part::Figure) {
            let open_board = Problem::new(n).map_err(|_| "it is empty")?;
            diagram.attacks = attacks(&open_board, queens);
        }
        Ok((diagram, columns))
    }
}

/// Whether each of n rows has exactly one of the sorted `queens`, in a column from 0 up.
fn is_list_of_columns(queens: &[Spot], n: usize) -> bool {
    queens.len() == n && (0..).zip(queens).all(|(row, queen)| queen.row == row && queen.column >= 0)
}

/// Returns the squares of those `spots` that are on a board of size n.
fn on_board(spots: &[Spot], n: usize) -> Vec<Square> {
    spots.iter().filter_map(|&spot| square_of(spot, n)).collect()
}

/// Returns the first pairs of `queens` that attack each other. All must be on the board.
fn attacks(board: &Problem, queens: Vec<Spot>) -> Vec<[Square; 2]> {
    let n = board.n();
    let square = |spot: Spot| Square::new(spot.row as usize, spot.column as usize);
    let placement = Placement::new(Form::Columns, n, queens);
    let mut attacks = Vec::new();
    // Up to n of the faults are not attacks, but rows with no queen or with several.
    for fault in Inspector::default().faults(board, &placement, n + ATTACKS_DRAWN) {
        if let Fault::Attack(pair, _) = fault {
            attacks.push(pair.map(square));
        }
    }
    // The inspector does not list the attacks along a row.
    let in_one_row = placement.queens.windows(2).filter(|pair| pair[0].row == pair[1].row);
    for pair in in_one_row.take(ATTACKS_DRAWN) {
        attacks.push([square(pair[0]), square(pair[1])]);
    }
    attacks
}

impl Sink for Converter<'_> {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()> {
        // A solution of another size is drawn at that size, and a damaged list on the usual board.
        let is_own_size =
            placement.n != reading.n && Inspector::default().proves_own_size(placement);
        let n = if is_own_size { placement.n } else { reading.n };
        if let Some(asked) = self.args.n
            && asked != n
        {
            bail!("it has a placement for n = {n}, not n = {asked}; leave out -n");
        }
        self.printer.recipe().check_size(n)?;
        if self.doubted_line == Some(placement.line) {
            return Ok(());
        }
        match self.prepare(n, placement) {
            Ok((diagram, columns)) => {
                self.printer.placement(&diagram, &columns).map_err(EarlyEnd::CannotWrite)?;
            }
            Err(reason) => self.leave_out(placement.line, reason),
        }
        if self.is_at_limit() {
            bail!(EarlyEnd::AtLimit);
        }
        Ok(())
    }

    fn doubt(&mut self, line: LineNumber, doubt: Doubt) {
        self.doubted_line = Some(line);
        self.leave_out(line, doubt);
    }
}
