//! `queens show`

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use queens::Square;

use super::io::{Input, Stdout, note};
use super::options::{self, NO_PLACEMENT, Output};
use super::{Outcome, complain};
use crate::check::faults::{attacks, square_of};
use crate::printer::{Diagram, Ending, Format, Printer};
use crate::reader::{self, Overrides, Placement, Reading, Spot};
use crate::text::{Base, counted};

pub const EXAMPLES: &str = "\
Examples:
  echo 0 4 7 5 2 6 1 3 | queens show
  queens show output.txt -f columns
  echo 0 4 7 5 4 6 1 3 | queens show -f svg > attack.svg";

/// How many attacks a figure marks on one board.
const ATTACKS_DRAWN: usize = 200;

#[derive(clap::Args)]
#[command(mut_arg("bare", |bare| bare.help("Accepted for symmetry: show never prints headings or a total")))]
pub struct Args {
    /// Files to read [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The board's size [default: what each file suggests]
    #[arg(short, value_name = "N", value_parser = options::size, allow_negative_numbers = true)]
    n: Option<usize>,
    /// Stop after K placements
    #[arg(short, long, value_name = "K", value_parser = options::limit, allow_negative_numbers = true)]
    limit: Option<u64>,
    /// The number of the first row and column in the output
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = options::base, help_heading = "Output")]
    base: Base,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    reading: options::Reading,
}

pub fn run(args: Args) -> Result<Outcome> {
    let overrides = args.reading.overrides(args.n)?;
    let mut printer = Printer::new(Stdout, args.output.style(args.base, false), None)?;
    let mut outcome = Outcome::Success;
    for input in Input::all(&args.files)? {
        if Some(printer.printed()) != args.limit
            && let Err(error) = show(&args, &overrides, &input, &mut printer)?
        {
            complain(&error.context(input.name()));
            outcome = Outcome::Error;
        }
    }
    if printer.printed() > 0 || outcome == Outcome::Success {
        printer.finish(Ending::default())?;
    }
    Ok(outcome)
}

/// Prints one file. The outer error is the output's, and ends the command. The
/// inner one is the file's, and does not stop the others.
fn show(
    args: &Args,
    overrides: &Overrides,
    input: &Input,
    printer: &mut Printer<Stdout>,
) -> Result<Result<()>> {
    let format = args.output.format;
    let (mut output, mut lossy_lines) = (Ok(true), None);
    let each = |reading: &Reading, placement: &Placement| {
        format.check_size(reading.n)?;
        output = print(printer, format, reading.n, placement);
        if matches!(output, Ok(false)) {
            lossy_lines.get_or_insert((placement.line, 0_u64)).1 += 1;
        }
        ensure!(
            output.is_ok() && Some(printer.printed()) != args.limit,
            "reading was stopped"
        );
        Ok(())
    };
    let read = input
        .open()
        .map_err(Into::into)
        .and_then(|file| reader::read(file, overrides, each));
    output?;
    printer.flush()?;
    match read {
        _ if Some(printer.printed()) == args.limit => {}
        Ok(summary) if summary.reading.is_some() || matches!(args.n, Some(2 | 3)) => {
            note(format_args!("{}: read {summary}", input.name()));
        }
        Ok(_) => return Ok(Err(anyhow!(NO_PLACEMENT))),
        Err(error) => return Ok(Err(error)),
    }
    Ok(lossy_lines.map_or(Ok(()), |(first, count)| {
        let count = counted(count, "damaged placement");
        Err(anyhow!("this format cannot show all of {count}, the first on line {first}; `queens check` says what is wrong"))
    }))
}

/// Prints as much of `placement` as the format can hold, and says whether that was all.
fn print(
    printer: &mut Printer<Stdout>,
    format: Format,
    n: usize,
    placement: &Placement,
) -> Result<bool> {
    let queens = &placement.queens;
    if format.is_list() {
        let is_list = !queens.is_empty()
            && (0..)
                .zip(queens)
                .all(|(row, queen)| queen.row == row && queen.column >= 0);
        if is_list {
            printer.columns(queens.iter().map(|queen| queen.column as usize))?;
        }
        return Ok(is_list);
    }
    let square = |spot: Spot| Square::new(spot.row as usize, spot.column as usize);
    let on_board: Vec<_> = queens
        .iter()
        .filter_map(|&queen| square_of(queen, n))
        .collect();
    let mut marked = Vec::new();
    if format == Format::Svg {
        marked.extend(
            attacks(n, queens, ATTACKS_DRAWN)
                .into_iter()
                .map(|(queens, _)| queens.map(square)),
        );
        marked.extend(
            on_board
                .windows(2)
                .filter(|pair| pair[0].row == pair[1].row)
                .map(|pair| [pair[0], pair[1]])
                .take(ATTACKS_DRAWN),
        );
    }
    let whole = on_board.len() == queens.len();
    printer.diagram(Diagram {
        n,
        queens: on_board,
        attacks: marked,
    })?;
    Ok(whole)
}
