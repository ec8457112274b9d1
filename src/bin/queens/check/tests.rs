//! Tests of the reader and the checker together, on generated files.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use queens::{Backend, Column, Problem, Search};

use super::examiner::Examiner;
use super::faults::Inspector;
use super::findings::Rules;
use super::generated_files::{
    Damage, DamageKind, GeneratedFile, changes_of_one_queen, damages, files,
};
use super::report::report;
use super::verdict::Verdict;
use crate::input::decoding::Text;
use crate::reader::found::{Doubt, Form, LineNumber, Overrides, Placement, Reading, Sink};
use crate::reader::testing::seeded;
use crate::reader::{self, grid};

/// How many files are generated, unless the variable `QUEENS_GENERATED_FILES` gives a number.
const GENERATED_FILES: usize = 1000;

/// A few good files are ambiguous, so one in this many may fail.
const GOOD_FILES_PER_FAILURE: usize = 200;

/// What `queens check` would do with a text.
struct Checked {
    passes: bool,
    /// The report, or the error.
    message: String,
}

fn check(text: &str, rules: Rules, n: Option<usize>) -> Checked {
    let examiner = Examiner {
        rules,
        problem: &|n| Ok(Problem::new(n)?),
        threads: std::num::NonZeroUsize::MIN,
        backend: Backend::default(),
        new_progress_callback: &|| Box::new(|_| {}),
        counts: Default::default(),
    };
    let given = Overrides { n, ..Overrides::default() };
    match Text::new(text.as_bytes(), None)
        .and_then(|text| examiner.examine_with_hint(text, &given, None))
    {
        Ok(findings) => Checked {
            passes: findings.verdict() == Verdict::Ok,
            message: report("file", &findings),
        },
        Err(error) => Checked { passes: false, message: error.to_string() },
    }
}

fn files_to_generate() -> usize {
    match std::env::var("QUEENS_GENERATED_FILES") {
        Ok(count) => count.parse().unwrap(),
        Err(_) => GENERATED_FILES,
    }
}

#[test]
fn good_files_pass_and_no_damaged_one_does() {
    let count = files_to_generate();
    let mut runner = TestRunner::new(seeded(1));
    let strategy = (files(), damages());
    let mut wrongly_failed = Vec::new();
    let mut wrongly_passed = Vec::new();
    for _ in 0..count {
        let (file, damage) = strategy.new_tree(&mut runner).unwrap().current();
        wrongly_failed.extend(describe_if_good_file_fails(&file));
        wrongly_passed.extend(describe_if_damaged_file_passes(&file, damage));
    }
    println!("{} of {count} good files failed:", wrongly_failed.len());
    println!("{}", wrongly_failed.join("\n"));
    assert!(wrongly_passed.is_empty(), "damaged files passed:\n{}", wrongly_passed.join(""));
    assert!(wrongly_failed.len() <= count / GOOD_FILES_PER_FAILURE);
}

fn describe_if_good_file_fails(file: &GeneratedFile) -> Option<String> {
    let text = file.text(None);
    let rules = Rules { all: file.has_all_solutions, ..Rules::default() };
    let Checked { passes, message } = check(&text, rules, None);
    if passes && message.contains(&format!("ok: {} ", file.solutions.len())) {
        return None;
    }
    let first_lines: String = message.lines().take(2).collect();
    Some(format!("{text:?}\n{first_lines}"))
}

fn describe_if_damaged_file_passes(file: &GeneratedFile, damage: Damage) -> Option<String> {
    let text = file.text(Some(damage));
    if text == file.text(None) || is_invisible(damage.kind, &file.layout) {
        return None;
    }
    // What is left of a single placement may be a solution for a smaller board, so n must be given.
    let may_shorten = !matches!(damage.kind, DamageKind::Moved | DamageKind::Doubled);
    let n = if file.solutions.len() == 1 && may_shorten { Some(file.n) } else { None };
    let Checked { passes, message } = check(&text, Rules::default(), n);
    if passes { Some(format!("{:?} {text:?}\n{message}", damage.kind)) } else { None }
}

/// Whether even a person could not be sure that this damage is there.
fn is_invisible(damage: DamageKind, layout: &str) -> bool {
    // On a board with the queens `Q1`, `Q2` and so on, any number is a queen.
    let has_numbered_queens = layout.contains("{row1}~");
    // Without separators, the list becomes a line such as `24611.55`, which may be a time.
    let is_bare_digits = layout == "¦{column1}¦¦\n";
    match damage {
        DamageKind::Replaced("-1" | "99") => has_numbered_queens,
        DamageKind::Replaced("1.5") => has_numbered_queens || is_bare_digits,
        _ => false,
    }
}

/// The placements that the reader hands on. `show` and the findings get all their queens from these.
#[derive(Default)]
struct ReadPlacements(Vec<Placement>);

impl Sink for ReadPlacements {
    fn placement(&mut self, _: &Reading, placement: &Placement) -> anyhow::Result<()> {
        self.0.push(placement.clone());
        Ok(())
    }

    fn doubt(&mut self, _: LineNumber, _: Doubt) {}
}

#[test]
fn each_queen_that_is_read_is_in_the_file() {
    let mut runner = TestRunner::new(seeded(1));
    let strategy = (files(), changes_of_one_queen(), any::<bool>());
    let mut invented = Vec::new();
    let mut placements_read = 0;
    for _ in 0..files_to_generate() {
        let (file, change, is_n_given) = strategy.new_tree(&mut runner).unwrap().current();
        let text = file.text(Some(change));
        let n = if is_n_given { Some(file.n) } else { None };
        let given = Overrides { n, ..Overrides::default() };
        let mut read = ReadPlacements::default();
        reader::read(Text::new(text.as_bytes(), None).unwrap(), &given, &mut read).unwrap();
        placements_read += read.0.len();
        let printed = file.printed_queens(change);
        if let Some(wrong) =
            read.0.iter().find(|read| !is_printed(read, &printed, file.names_rows()))
        {
            let queens: Vec<_> =
                wrong.queens.iter().map(|queen| (queen.row, queen.column)).collect();
            invented.push(format!("{:?} {queens:?} with -n {n:?} in {text:?}", wrong.form));
        }
    }
    assert!(placements_read > files_to_generate());
    assert!(invented.is_empty(), "{} files:\n{}", invented.len(), invented.join("\n"));
}

/// Whether the queens of `read` are among those that were `printed`. A damaged list may not show
/// its base, so all its rows, or all its columns, may be off by one.
fn is_printed(read: &Placement, printed: &[Vec<(usize, Column)>], names_rows: bool) -> bool {
    const SHIFTS: [i32; 3] = [0, -1, 1];
    SHIFTS.iter().any(|column_shift| {
        let mut queens = Vec::new();
        for queen in &read.queens {
            // The reader counts the rows of chess from the top, and the files count them from the bottom.
            let row =
                if read.form == Form::Chess { read.n as i32 - 1 - queen.row } else { queen.row };
            queens.push((row, queen.column + column_shift));
        }
        if names_rows {
            SHIFTS.iter().any(|&row_shift| are_in_one_placement(&queens, row_shift, printed))
        } else {
            are_printed_in_this_order(&queens, printed)
        }
    })
}

fn are_in_one_placement(
    queens: &[(i32, i32)],
    row_shift: i32,
    printed: &[Vec<(usize, Column)>],
) -> bool {
    let square = |&(row, column): &(i32, i32)| ((row + row_shift) as usize, column as Column);
    printed.iter().any(|placement| queens.iter().all(|queen| placement.contains(&square(queen))))
}

/// Where nothing stands between two boards, a missing row moves a row of the next board up.
fn are_printed_in_this_order(queens: &[(i32, i32)], printed: &[Vec<(usize, Column)>]) -> bool {
    let read: Vec<Column> = queens.iter().map(|&(_, column)| column as Column).collect();
    let columns: Vec<Column> = printed.iter().flatten().map(|&(_, column)| column).collect();
    read.is_empty() || columns.windows(read.len()).any(|part| part == read)
}

/// Tries every list for n = 5, because random moves seldom give only one kind of attack.
#[test]
fn the_quick_test_passes_only_the_ten_solutions_for_five() {
    let problem = Problem::new(5).unwrap();
    // The columns of a list are the digits of its number in base 5.
    let list = |number: i32| Placement::of_columns((0..5).map(|row| number / 5_i32.pow(row) % 5));
    let is_valid = |number: &i32| Inspector::default().is_valid(&problem, &list(*number));
    assert_eq!((0..5_i32.pow(5)).filter(is_valid).count(), 10);
}

/// Random text is made of these. A piece that is here twice is picked twice as often.
#[rustfmt::skip]
const TEXT_PIECES: &[&str] = &[
    "0", "1", "2", "3", "4", "1 3 0 2\n", ".Q..\n", "-", "2147483646", "-1073741823 ", "99999999999",
    " ", " ", "\n", "\n", "\r", ",", ",", ".", ":", "|", "e", "(", ")", "[", "]", "\"",
    "Q", "X", "a", "b", "z9", "♛", "，", "\x1b[", "\x07", "\t", "(0,1)", "\u{9b}", "解", "#", "?", "q(1,1)",
];

proptest! {
    #![proptest_config(seeded(600))]

    /// A solution, with up to two queens moved to any square on the board or just off it.
    #[test]
    fn the_quick_test_agrees_with_the_search_for_faults(
        n in prop_oneof![4..=6_usize, 31..=33_usize],
        moves in prop::collection::vec((any::<Index>(), any::<bool>(), any::<Index>()), 0..3),
    ) {
        let problem = Problem::new(n).unwrap();
        let columns = Search::new(&problem).any(&mut ()).unwrap().unwrap();
        let mut placement = Placement::of_columns(columns.into_iter().map(|column| column as i32));
        for (queen, is_vertical, destination) in moves {
            let queen = queen.get_mut(&mut placement.queens);
            let line = if is_vertical { &mut queen.row } else { &mut queen.column };
            // From -1 to n.
            *line = destination.index(n + 2) as i32 - 1;
        }
        placement.queens.sort_unstable();
        let mut inspector = Inspector::default();
        let has_no_fault = inspector.faults(&problem, &placement, 1).is_empty();
        prop_assert_eq!(inspector.is_valid(&problem, &placement), has_no_fault);
    }

    #[test]
    fn random_text_causes_no_panic_and_no_control_character_in_the_report(
        pieces in prop::collection::vec(select(TEXT_PIECES), 0..60),
        n in prop::option::of(1..6_usize),
        (all, mixed) in any::<(bool, bool)>(),
    ) {
        let text = pieces.concat();
        let rules = Rules { all, total: all, mixed: mixed && n.is_none(), ..Rules::default() };
        let message = check(&text, rules, n).message;
        prop_assert!(!message.contains(|c: char| c.is_control() && c != '\n'));
        // The reader of `--board` may accept the text or refuse it, but must not panic.
        let _ = grid::read(Text::new(text.as_bytes(), None).unwrap(), &grid::Legend::default());
    }
}
