//! `queens show`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use encoding_rs::Encoding;
use queens::{Column, Problem, Square};

use super::{flags, print_flags};
use crate::check::faults::{Fault, Inspector, square_of};
use crate::check::unread::{Unread, misprinted};
use crate::input::{self, Input};
use crate::outcome::{Outcome, complain};
use crate::output::Output;
use crate::printer::diagram::Diagram;
use crate::printer::template::Part;
use crate::printer::{Ending, Printer};
use crate::reader;
use crate::reader::found::{Doubt, Form, LineNumber, Placement, Reading, Sink, Spot, Summary};
use crate::terminal::note;
use crate::text::{Base, counted};

pub const EXAMPLES: &str = "\
Examples:
  echo \"0 4 7 5 2 6 1 3\" | queens show
  queens show output.txt -f columns
  echo \"0 4 7 5 4 6 1 3\" | queens show -f svg -o attack.svg";

/// How many attacks a figure marks on one board.
const ATTACKS_DRAWN: usize = 200;

#[derive(clap::Args)]
#[command(mut_arg("bare", |bare| bare.help("Changes nothing: show never prints headings or a total")))]
pub struct Args {
    /// Files to read, or folders of them [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The board's size [default: what each file suggests]
    #[arg(short, value_name = "N", value_parser = flags::size())]
    n: Option<usize>,
    /// Stop after K placements
    #[arg(short, long, value_name = "K", value_parser = flags::limit())]
    limit: Option<u64>,
    /// The encoding of the files, such as gbk or utf-16le [default: worked out from each]
    #[arg(long, value_name = "NAME", value_parser = flags::encoding)]
    encoding: Option<&'static Encoding>,
    /// The number of the first row and column in the output
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = flags::base())]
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
        let read = text.and_then(|text| reader::read(text, &overrides, &mut converter));
        // An error of the output ends the command. One of a file does not stop the others.
        let (read, flow) = match read.map_err(anyhow::Error::downcast) {
            Ok(summary) => (converter.sum_up(input, &summary), ControlFlow::Continue(())),
            Err(Ok(EarlyEnd::Unwritable(error))) => return Err(error),
            Err(Ok(EarlyEnd::AtLimit)) => (Ok(()), ControlFlow::Break(())),
            Err(Err(error)) => (Err(error), ControlFlow::Continue(())),
        };
        converter.printer.flush()?;
        if let Err(error) = read.and(converter.end_file()) {
            complain(&error.context(input.name()));
            outcome = Outcome::Error;
        }
        Ok(flow)
    })?;
    if converter.printer.printed() > 0 || outcome == Outcome::Success {
        converter.printer.finish(Ending::default())?;
    }
    Ok(outcome)
}

/// Why reading ends early, through no fault of the file.
#[derive(Debug, thiserror::Error)]
enum EarlyEnd {
    #[error("the limit is reached")]
    AtLimit,
    #[error(transparent)]
    Unwritable(anyhow::Error),
}

/// The placements of one file that could not be shown as they are.
struct LeftOut {
    count: u64,
    first_line: LineNumber,
    first_reason: String,
}

/// Prints each placement as the reader finds it.
struct Converter<'a> {
    args: &'a Args,
    transpose: bool,
    printer: Printer<&'a mut Output>,
    left_out: Option<LeftOut>,
    /// The last line in doubt. A placement on it is not shown.
    doubted_line: Option<LineNumber>,
}

impl Converter<'_> {
    /// Says how a file was read, or fails if it had nothing to show.
    fn sum_up(&self, input: &Input, summary: &Summary) -> Result<()> {
        if let Some(unread) = misprinted(summary, self.args.n, &|_| false) {
            bail!(unread);
        }
        let has_no_solution = matches!(self.args.n, Some(2 | 3));
        if summary.is_empty() && self.left_out.is_none() && !has_no_solution {
            bail!(Unread::of(summary));
        }
        note(format_args!("{}: read {summary}", input.name()));
        Ok(())
    }

    /// Gets ready for the next file. Fails if anything of this one was left out.
    fn end_file(&mut self) -> Result<()> {
        self.doubted_line = None;
        let Some(LeftOut { count, first_line, first_reason }) = self.left_out.take() else {
            return Ok(());
        };
        bail!(
            "this format cannot show all of {}; the first is on line {first_line}: {first_reason}; `queens check` says more",
            counted(count, "damaged placement")
        )
    }

    fn leave_out(&mut self, line: LineNumber, reason: impl ToString) {
        let first = || LeftOut { count: 0, first_line: line, first_reason: reason.to_string() };
        self.left_out.get_or_insert_with(first).count += 1;
    }

    /// Returns the spots as they are printed, in order.
    fn oriented(&self, spots: &[Spot]) -> Vec<Spot> {
        let mut spots = spots.to_vec();
        if self.transpose {
            spots.iter_mut().for_each(|spot| *spot = spot.transposed());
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
        if placement.misshape.is_some() {
            return Err("the board is not square");
        }
        let recipe = self.printer.recipe();
        let queens = self.oriented(&placement.queens);
        let has_one_a_row =
            (0..).zip(&queens).all(|(row, queen)| queen.row == row && queen.column >= 0);
        let is_list = has_one_a_row && queens.len() == placement.n;
        if recipe.has(Part::Columns) && !is_list {
            return Err("it is not one column for each row");
        }
        let mut diagram = Diagram { n, ..Diagram::default() };
        if recipe.draws() {
            diagram.queens = on_board(&queens, n);
            if diagram.queens.len() < queens.len() {
                return Err("a queen is off the board");
            }
            // Beside a whole solution, `#` may be just the dark squares.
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

fn on_board(spots: &[Spot], n: usize) -> Vec<Square> {
    spots.iter().filter_map(|&spot| square_of(spot, n)).collect()
}

/// Returns the first pairs of `queens` that attack each other. All must be on the board.
fn attacks(board: &Problem, queens: Vec<Spot>) -> Vec<[Square; 2]> {
    let n = board.n();
    let square = |spot: Spot| Square::new(spot.row as usize, spot.column as usize);
    let placement = Placement::new(Form::Columns, n, queens);
    let mut attacks = Vec::new();
    // Up to n of the faults are about rows with no queen, or with several.
    for fault in Inspector::default().faults(board, &placement, n + ATTACKS_DRAWN) {
        if let Fault::Attack(pair, _) = fault {
            attacks.push(pair.map(square));
        }
    }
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
            placement.n != reading.n && Inspector::default().shows_its_size(placement);
        let n = if is_own_size { placement.n } else { reading.n };
        if let Some(asked) = self.args.n
            && asked != n
        {
            bail!("it holds n = {n}, not n = {asked}; leave out -n");
        }
        self.printer.recipe().check_size(n)?;
        if self.doubted_line == Some(placement.line) {
            return Ok(());
        }
        match self.prepare(n, placement) {
            Ok((diagram, columns)) => {
                self.printer.placement(&diagram, &columns).map_err(EarlyEnd::Unwritable)?;
            }
            Err(reason) => self.leave_out(placement.line, reason),
        }
        ensure!(Some(self.printer.printed()) != self.args.limit, EarlyEnd::AtLimit);
        Ok(())
    }

    fn doubt(&mut self, line: LineNumber, doubt: Doubt) {
        self.doubted_line = Some(line);
        self.leave_out(line, doubt);
    }
}
