//! `queens show`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use encoding_rs::Encoding;
use queens::{Column, Problem, Square};

use super::{flags, print_flags};
use crate::check::faults::{Fault, Inspector, square_of};
use crate::check::unread::{Unread, misprinted};
use crate::input::Input;
use crate::outcome::{Outcome, complain};
use crate::output::Output;
use crate::printer::diagram::Diagram;
use crate::printer::template::Part;
use crate::printer::{Ending, Printer};
use crate::reader::found::LineNumber;
use crate::reader::found::{Doubt, Form, Placement, Reading, Sink, Spot, Summary};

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
#[command(mut_arg("bare", |bare| bare.help("Accepted for symmetry: show never prints headings or a total")))]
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
    let inputs = Input::all(&args.files, out)?;
    let style = args.printing.style(args.base, false, out)?;
    let transpose = style.transpose;
    let printer = Printer::new(out, style)?;
    let mut shower = Shower {
        args: &args,
        transpose,
        printer,
        unclear: None,
        doubted: None,
        diagram: Diagram::default(),
        columns: Vec::new(),
    };
    let mut outcome = Outcome::Success;
    for input in &inputs {
        let read = input
            .read(args.encoding)
            .and_then(|text| crate::reader::read(text, &overrides, &mut shower));
        // An error of the output ends the command. One of a file does not stop the others.
        let (read, is_done) = match read.map_err(anyhow::Error::downcast) {
            Err(Ok(EarlyEnd::Unwritable(error))) => return Err(error),
            Err(Ok(EarlyEnd::AtLimit)) => (Ok(()), true),
            Err(Err(error)) => (Err(error), false),
            Ok(summary) => (shower.sum_up(input, &summary), false),
        };
        shower.printer.flush()?;
        shower.doubted = None;
        let unclear = shower.unclear.take().map_or(Ok(()), |(line, reason, count)| {
        let damaged = counted(count, "damaged placement");
        bail!("this format cannot show all of {damaged}; the first is on line {line}: {reason}; `queens check` says more")
    });
        if let Err(error) = read.and(unclear) {
            complain(&error.context(input.name()));
            outcome = Outcome::Error;
        }
        if is_done {
            break;
        }
    }
    if shower.printer.printed() > 0 || outcome == Outcome::Success {
        shower.printer.finish(Ending::default())?;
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

struct Shower<'a> {
    args: &'a Args,
    transpose: bool,
    printer: Printer<&'a mut Output>,

    /// The first line that could not be shown as it is, why, and how many such there are.
    unclear: Option<(LineNumber, String, u64)>,
    /// The last line in doubt. A placement that has it is not shown.
    doubted: Option<LineNumber>,
    diagram: Diagram,
    columns: Vec<Column>,
}

impl Shower<'_> {
    fn sum_up(&self, input: &Input, summary: &Summary) -> Result<()> {
        if let Some(unread) = misprinted(summary, self.args.n, &|_| false) {
            bail!(unread);
        }
        ensure!(
            !summary.is_empty() || self.unclear.is_some() || matches!(self.args.n, Some(2 | 3)),
            Unread::of(summary)
        );
        note(format_args!("{}: read {summary}", input.name()));
        Ok(())
    }

    fn refuse(&mut self, line: LineNumber, reason: impl ToString) {
        self.unclear.get_or_insert_with(|| (line, reason.to_string(), 0)).2 += 1;
    }

    /// Fills the diagram and the columns, or says why the format cannot hold `placement`.
    fn prepare(&mut self, n: usize, placement: &Placement) -> Result<(), &'static str> {
        let recipe = self.printer.recipe();
        let turn = |&spot: &Spot| {
            if self.transpose { spot.transposed() } else { spot }
        };
        let [mut queens, mut blocked] = [&placement.queens, &placement.blocked]
            .map(|spots| spots.iter().map(turn).collect::<Vec<_>>());
        queens.sort_unstable();
        blocked.sort_unstable();
        let is_list = queens.len() == placement.n
            && (0..).zip(&queens).all(|(row, queen)| queen.row == row && queen.column >= 0);
        let on_board = |spots: &[Spot]| {
            spots.iter().filter_map(|&spot| square_of(spot, n)).collect::<Vec<_>>()
        };
        self.columns.clear();
        self.columns.extend(queens.iter().map(|queen| queen.column as Column));
        self.diagram = Diagram { n, ..Diagram::default() };
        if recipe.draws() {
            self.diagram.queens = on_board(&queens);
            // Beside a whole solution, `#` may be just the dark squares.
            self.diagram.blocked = if is_list { Vec::new() } else { on_board(&blocked) };
        }
        if recipe.has(Part::Figure) {
            let square = |spot: Spot| Square::new(spot.row as usize, spot.column as usize);
            let in_rows = self.diagram.queens.windows(2).filter(|pair| pair[0].row == pair[1].row);
            let in_rows = in_rows.map(|pair| [pair[0], pair[1]]).take(ATTACKS_DRAWN);
            let open = Problem::new(n).map_err(|_| "it is empty")?;
            let turned = Placement::new(Form::Columns, n, queens.clone());
            self.diagram.attacks = Inspector::default()
                .faults(&open, &turned, n + ATTACKS_DRAWN)
                .iter()
                .filter_map(|fault| {
                    if let Fault::Attack(pair, _) = fault { Some(pair.map(square)) } else { None }
                })
                .chain(in_rows)
                .collect();
        }
        match () {
            () if placement.misshape.is_some() => Err("the board is not square"),
            () if recipe.has(Part::Columns) && !is_list => Err("it is not one column for each row"),
            () if recipe.draws() && self.diagram.queens.len() < queens.len() => {
                Err("a queen is off the board")
            }
            () => Ok(()),
        }
    }
}

impl Sink for Shower<'_> {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()> {
        // A solution of another size is drawn at that size, and a damaged list on the usual board.
        let is_own_size = placement.n != reading.n
            && placement.n >= 4
            && Inspector::default().is_sound(placement);
        let n = if is_own_size { placement.n } else { reading.n };
        if let Some(asked) = self.args.n.filter(|&asked| asked != n) {
            bail!("it holds n = {n}, not n = {asked}; leave out -n");
        }
        self.printer.recipe().check_size(n)?;
        match self.prepare(n, placement) {
            _ if self.doubted >= Some(placement.line) => {}
            Ok(()) => self
                .printer
                .placement(&self.diagram, &self.columns)
                .map_err(EarlyEnd::Unwritable)?,
            Err(reason) => self.refuse(placement.line, reason),
        }
        ensure!(Some(self.printer.printed()) != self.args.limit, EarlyEnd::AtLimit);
        Ok(())
    }

    fn doubt(&mut self, line: LineNumber, doubt: Doubt) {
        self.doubted = Some(line);
        self.refuse(line, doubt);
    }
}
