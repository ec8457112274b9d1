//! The reader and the checker together, on generated files: any form, in any dress, and then damaged.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use queens::{Backend, Column, Flow, Problem, Search};

use super::examiner::Examiner;
use super::faults::Inspector;
use super::findings::Verdict;
use super::report::report;
use super::rules::Rules;
use crate::input::decoding::Text;
use crate::reader::found::{Overrides, Placement};
use crate::reader::grid;
use crate::terminal::When;
use crate::testing::seeded;

/// Whether `queens check` would pass `text`, and what it would say.
fn judged(text: &str, rules: Rules, n: Option<usize>) -> (bool, String) {
    let examiner = Examiner {
        rules,
        problem: &|n| Ok(Problem::new(n)?),
        threads: std::num::NonZeroUsize::MIN,
        backend: Backend::default(),
        progress: When::Never,
        totals: Default::default(),
    };
    let given = Overrides { n, ..Overrides::default() };
    match Text::new(text.as_bytes(), None).and_then(|text| examiner.check(text, &given)) {
        Ok(findings) => (findings.verdict() == Verdict::Ok, report("file", &findings, false)),
        Err(error) => (false, error.to_string()),
    }
}

/// The entries of one part of tests/fixtures/output-parts.txt, which explains them.
fn wardrobe(part: &str) -> impl Strategy<Value = String> + use<> {
    let file = std::fs::read_to_string("tests/fixtures/output-parts.txt").unwrap();
    let entries = file
        .lines()
        .filter_map(|line| line.strip_prefix(part)?.strip_prefix(" «")?.strip_suffix('»'));
    select(Vec::from_iter(entries.map(|entry| entry.replace(r"\n", "\n").replace(r"\t", "\t"))))
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    /// A queen goes to the column of the one in the next row.
    Moved,
    Dropped,
    Doubled,
    /// The placement ends early.
    Cut,
    /// A column, or a queen's symbol, is replaced by other text.
    Spoilt(&'static str),
}

/// One queen's text: an entry of a list, or a row of a board.
fn item(pattern: &str, n: usize, row: usize, column: usize, spoilt: Option<&str>) -> String {
    let numbers =
        [("{c}", column), ("{C}", column + 1)].map(|(mark, value)| (mark, value.to_string()));
    let mut text = pattern.to_string();
    if let [label, queen, empty, gap] = pattern.split('~').collect::<Vec<_>>()[..] {
        let cells = (0..n).map(|at| if at == column { spoilt.unwrap_or(queen) } else { empty });
        text = label.to_string() + &Vec::from_iter(cells).join(gap);
    }
    for (mark, value) in
        numbers.into_iter().chain([("{f}", char::from(b'a' + column as u8).into())])
    {
        text = text.replace(mark, spoilt.unwrap_or(&value));
    }
    text.replace("{r}", &row.to_string()).replace("{R}", &(row + 1).to_string())
}

#[derive(Debug)]
struct File {
    prompt: String,
    heading: String,
    form: String,
    closing: String,
    n: usize,
    solutions: Vec<Vec<Column>>,
    is_complete: bool,
}

impl File {
    fn text(&self, damage: Option<(Damage, Index, Index)>) -> String {
        let n = self.n;
        let [before, pattern, between, after] = self.form.split('¦').collect::<Vec<_>>()[..]
        else {
            panic!("{}", self.form)
        };
        let mut text = self.prompt.clone();
        for (at, columns) in self.solutions.iter().enumerate() {
            let mut items =
                Vec::from_iter((0..n).map(|row| item(pattern, n, row, columns[row], None)));
            if let Some((damage, _, row)) =
                damage.filter(|(_, victim, _)| victim.index(self.solutions.len()) == at)
            {
                let row = row.index(n);
                match damage {
                    Damage::Moved => {
                        items[row] = item(pattern, n, row, columns[(row + 1) % n], None)
                    }

                    Damage::Dropped => drop(items.remove(row)),
                    Damage::Doubled => items.insert(row, items[row].clone()),
                    Damage::Cut => items.truncate(row.max(3).min(n - 1)),
                    Damage::Spoilt(text) => {
                        items[row] = item(pattern, n, row, columns[row], Some(text))
                    }
                }
            }
            text += &format!("{}{before}{}{after}", self.heading, items.join(between))
                .replace("{k}", &(at + 1).to_string());
        }
        let ruler = |base: usize| {
            Vec::from_iter((base..n + base).map(|column| column.to_string())).join(" ")
        };
        let text = (text + &self.closing).replace("{0..}", &ruler(0)).replace("{1..}", &ruler(1));
        text.replace("{n}", &n.to_string()).replace("{total}", &self.solutions.len().to_string())
    }
}

fn files() -> impl Strategy<Value = File> {
    let dress = ["prompt", "heading", "form", "closing"].map(wardrobe);
    (dress, 4..=8_usize, prop::option::of((any::<Index>(), 1..6_usize))).prop_map(
        |([prompt, heading, form, closing], n, part)| {
            let mut solutions = Vec::new();
            let mut keep = |columns: &[Column]| {
                solutions.push(columns.to_vec());
                Flow::Continue(())
            };
            Search::new(&Problem::new(n).unwrap()).list(&mut keep).unwrap();
            if let Some((first, wanted)) = part {
                let first = first.index(solutions.len());
                solutions.rotate_left(first);
                solutions.truncate(wanted);
            }
            File { prompt, heading, form, closing, n, solutions, is_complete: part.is_none() }
        },
    )
}

#[test]
fn good_files_pass_and_no_damaged_one_does() {
    use proptest::strategy::ValueTree;
    let cases =
        std::env::var("QUEENS_GENERATED_FILES").map_or(1000, |cases| cases.parse().unwrap());
    let runner = &mut proptest::test_runner::TestRunner::new(seeded(1));
    let damages = prop_oneof![
        select(&[Damage::Moved, Damage::Dropped, Damage::Doubled, Damage::Cut][..]),
        select(&["None", "?", "-1", "1.5", "99", ""][..]).prop_map(Damage::Spoilt),
    ];
    let strategy = (files(), (damages, any::<Index>(), any::<Index>()));
    let mut misjudged = Vec::new();
    let mut passed = Vec::new();
    for _ in 0..cases {
        let (file, damage) = strategy.new_tree(runner).unwrap().current();
        let good = file.text(None);
        let (is_ok, said) =
            judged(&good, Rules { all: file.is_complete, ..Rules::default() }, None);
        if !is_ok || !said.contains(&format!("ok: {} ", file.solutions.len())) {
            misjudged.push(format!("{good:?}\n{}", said.lines().take(2).collect::<String>()));
        }
        // Any number is a queen where the queens are numbered.
        let is_harmless =
            file.form.contains("{R}~") && matches!(damage.0, Damage::Spoilt("-1" | "1.5" | "99"));
        // A bare `24611.55` may be a time, even to a person.
        let is_a_decimal = file.form == "¦{C}¦¦\n" && matches!(damage.0, Damage::Spoilt("1.5"));
        let damaged = file.text(Some(damage));
        // What is left of a lone placement may be the answer for a smaller board, unless n is given.
        let is_shortened = !matches!(damage.0, Damage::Moved | Damage::Doubled);
        let (is_ok, said) = judged(
            &damaged,
            Rules::default(),
            (file.solutions.len() == 1 && is_shortened).then_some(file.n),
        );
        if is_ok && !is_harmless && !is_a_decimal && damaged != good {
            passed.push(format!("{:?} {damaged:?}\n{said}", damage.0));
        }
    }
    println!("{} of {cases} misjudged:\n{}", misjudged.len(), misjudged.join("\n"));
    assert!(passed.is_empty(), "{} passed:\n{}", passed.len(), passed.join(""));
    assert!(200 * misjudged.len() <= cases);
}

/// The quick test must see each kind of attack on its own, which a few random moves seldom give.
#[test]
fn the_quick_test_passes_just_the_solutions_of_five() {
    let problem = Problem::new(5).unwrap();
    let list = |number: i32| Placement::of_columns((0..5).map(|row| number / 5_i32.pow(row) % 5));
    let is_valid = |number: &i32| Inspector::default().is_valid(&problem, &list(*number));
    assert_eq!((0..5_i32.pow(5)).filter(is_valid).count(), 10);
}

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
        for (queen, is_vertical, to) in moves {
            let queen = queen.get_mut(&mut placement.queens);
            let line = if is_vertical { &mut queen.row } else { &mut queen.column };
            *line = to.index(n + 2) as i32 - 1;
        }
        placement.queens.sort_unstable();
        let mut inspector = Inspector::default();
        let has_no_fault = inspector.faults(&problem, &placement, 1).is_empty();
        prop_assert_eq!(inspector.is_valid(&problem, &placement), has_no_fault);
    }

    /// A small fuzzer: whatever is read must be fit to check and to report.
    #[test]
    fn rubbish_is_read_or_refused(
        pieces in prop::collection::vec(select(&[
            "0", "1", "2", "3", "4", "1 3 0 2\n", ".Q..\n", "-", "2147483646", "-1073741823 ", "99999999999", " ", " ", "\n", "\n", "\r", ",", ",", ".", ":", "|", "e",
            "(", ")", "[", "]", "\"", "Q", "X", "a", "b", "z9", "♛", "，", "\x1b[", "\x07", "\t", "(0,1)", "\u{9b}", "解", "#", "?", "q(1,1)",
        ][..]), 0..60),
        n in prop::option::of(1..6_usize),
        (all, mixed) in any::<(bool, bool)>(),
    ) {
        let text = pieces.concat();
        let (_, said) = judged(&text, Rules { all, total: all, mixed: mixed && n.is_none(), ..Rules::default() }, n);
        prop_assert!(!said.contains(|c: char| c.is_control() && c != '\n'));
        let _refused_or_read = grid::read(Text::new(text.as_bytes(), None).unwrap(), &grid::Legend::default());
    }
}
