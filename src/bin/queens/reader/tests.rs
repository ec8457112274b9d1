//! The reader on each kind of output, and on everything that `queens` prints.

use proptest::prelude::*;
use queens::{Column, Flow, Problem, Search};

use super::cells::{Alphabet, Symbol};
use super::found::{Doubt, LineNumber, Placement, Reading};
use super::numbers::Lexer;
use super::testing::seeded;
use super::*;
use crate::format::Format;
use crate::printer::formats::PLACEMENTS;
use crate::printer::style::Style;
use crate::printer::{Ending, Printer};

/// Each placement as a digit for each queen's column, with `!` after one that is misshapen
/// or not of the usual size; and each doubt as `?` and its line.
#[derive(Default)]
struct Digest(Vec<String>);

impl Sink for Digest {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()> {
        let columns: String =
            placement.queens.iter().map(|queen| queen.column.to_string()).collect();
        let is_odd = placement.wrong_shape.is_some() || placement.n != reading.n;
        self.0.push(columns + if is_odd { "!" } else { "" });
        Ok(())
    }

    fn doubt(&mut self, line: LineNumber, _: Doubt) {
        self.0.push(format!("?{line}"));
    }
}

fn digest_given(bytes: &[u8], overrides: &Overrides) -> Result<String> {
    let mut digest = Digest::default();
    read(Text::new(bytes, None)?, overrides, &mut digest)?;
    Ok(digest.0.join(" "))
}

fn digest(text: impl AsRef<[u8]>) -> String {
    digest_given(text.as_ref(), &Overrides::default()).unwrap_or_else(|error| format!("{error:#}"))
}

/// In a fixture, each sample stands between a line `==> DIGEST` and `<==`.
#[test]
fn the_samples_read_as_they_should() {
    let mut wrong = Vec::new();
    for name in ["lists", "squares", "boards", "noise", "damage"] {
        let file = std::fs::read_to_string(format!("tests/fixtures/reader/{name}.txt")).unwrap();
        assert!(file.matches("<==\n").count() >= 10);
        for sample in file.split_terminator("<==\n") {
            let (expected, text) = sample.strip_prefix("==> ").unwrap().split_once('\n').unwrap();
            let read = digest(text);
            if read != expected {
                wrong.push(format!("{text}\ngave {read:?}, not {expected:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

const BOTH: &str = "1302 2031";

#[test]
fn placements_are_found_past_the_sample() {
    let debugging = "placing queen at (1, 2)\nplacing queen at (2, 0)\n".repeat(40_000);
    assert_eq!(digest(debugging + "1 3 0 2\n2 0 3 1\n"), BOTH);
    let lists = "1 3 0 2\n".repeat(BLOCK / 4);
    assert!(digest(lists.clone() + &"XOOO\n".repeat(4) + &lists).contains("1302 0000 1302"));
}

#[test]
fn limits_are_named() {
    assert!(digest(b"1 3 0 2\n\0\x01").contains("binary"));
    let endless = Text::new(std::io::repeat(b'1'), None).unwrap().read_onto(&mut String::new(), 1);
    assert!(endless.is_err_and(|error| error.to_string().contains("128 MiB")));
}

#[test]
fn overrides_win() {
    let given = |n, base, queen: Option<&str>, empty: Option<&str>| Overrides {
        n,
        base,
        queen: queen.map(Into::into),
        empty: empty.map(Into::into),
    };
    for (text, overrides, expected) in [
        ("AB\nBA\n", given(Some(2), None, Some("B"), None), "10"),
        ("AB\nBA\n", given(Some(2), None, None, Some("B")), "01"),
        (
            "--(Q)----\n------(Q)\n(Q)------\n----(Q)--",
            given(None, None, Some("(Q)"), Some("--")),
            "1302",
        ),
        (".Q..\n...Q\nQ...\n..Q.\n", given(None, None, None, Some("Z")), ""),
        ("2 0 1 3\n.O..\n...O\nO...\n..O.\n", given(None, None, Some("X"), None), "2013 ?3 ?4 ?5"),
        ("2 4 1 3\n", given(None, Some(0), None, None), "2413"),
        ("1 3 0 2 1 3 0 2\n", given(Some(8), None, None, None), "13021302"),
        ("1 1 3 0 2\n", given(Some(4), None, None, None), "1302"),
        ("Q .\n. Q\n", given(Some(2), None, None, None), "01"),
        ("n? |X|O|\n|O|X|\n", given(Some(2), None, Some("X"), None), "01"),
        ("无解\n无解\n", given(Some(2), None, None, None), ""),
        ("Нет решений\nНет решений\n", given(Some(2), None, None, None), ""),
        ("0 2 ? ?\n1 3 ? ?\n", given(Some(2), None, None, None), ""),
        ("0 2 ? ?\n0 2 ? ?\n", given(Some(2), None, None, None), ""),
        ("Process returned 0 (0x0)   time : 1 s\n", given(Some(2), None, None, None), ""),
        ("0\n", given(Some(3), None, None, None), ""),
        ("0\n", given(Some(1), None, None, None), "0"),
    ] {
        assert_eq!(digest_given(text.as_bytes(), &overrides).unwrap(), expected, "{text}");
    }
}

/// What a format prints for `wanted` draws, and their digest.
fn printed(problem: &Problem, style: Style, seed: u64, wanted: usize) -> (Vec<u8>, String) {
    let mut text = Vec::new();
    let mut digests = Vec::new();
    let mut printer = Printer::for_solutions(&mut text, style, problem, 0).unwrap();
    let mut print = |columns: &[Column]| {
        printer.solution(columns.iter().copied()).unwrap();
        digests.push(columns.iter().map(Column::to_string).collect::<String>());
        if digests.len() < wanted { Flow::Continue(()) } else { Flow::Break(()) }
    };
    Search::new(problem).random(seed, &mut print).unwrap();
    printer.finish(Ending::default()).unwrap();
    (text, digests.join(" "))
}

#[test]
fn a_placement_may_be_larger_than_the_sample() {
    for (n, format, separator) in [
        (700, Format::Pretty, None),
        (1500, Format::Board, Some(" ")),
        (90_000, Format::Columns, Some("\n")),
        (90_000, Format::Json, None),
    ] {
        let style = Style {
            format: PLACEMENTS.find(format).unwrap(),
            separator: separator.map(Into::into),
            ..Style::default()
        };
        let (text, expected) = printed(&Problem::new(n).unwrap(), style, 1, 1);
        assert!(text.len() > 2 * BLOCK && digest(text) == expected, "{format:?}");
    }
}

#[test]
fn encodings_and_line_ends() {
    let text = "方案 1\r\n□■□□\r\n□□□■\r\n■□□□\r\n□□■□\r\n";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{text}");
    let mut files = vec![
        marked.clone().into_bytes(),
        text.replace('\n', "").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16("1 3 0 2", u16::to_le_bytes),
        utf16("1 3 0 2\r\n", u16::to_be_bytes),
    ];
    for encoding in
        [encoding_rs::GBK, encoding_rs::SHIFT_JIS, encoding_rs::EUC_KR, encoding_rs::BIG5]
    {
        files.push(encoding.encode(text).0.into());
        // With no words to go by, the encoding may be guessed wrongly.
        for (queen, empty) in [("★", "☆"), ("★ ", ". "), ("Q ", "□ "), ("Q", "□"), ("●", "0")]
        {
            let board =
                text["方案 1".len()..].replace('□', "_").replace('■', queen).replace('_', empty);
            files.push(encoding.encode(&board).0.into());
        }
    }
    for bytes in files {
        assert_eq!(digest(&bytes), "1302", "{bytes:?}");
    }
}

const FORMATS: [Format; 9] = [
    Format::Board,
    Format::Pretty,
    Format::Columns,
    Format::Tsv,
    Format::Csv,
    Format::Jsonl,
    Format::Json,
    Format::Pairs,
    Format::Chess,
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_queens_prints_reads_back(
        n in prop_oneof![Just(1), 4..=26_usize, 4..=8_usize, 27..120_usize],
        format in prop::sample::select(&FORMATS[..]),
        (base, colour, headings, wanted, seed) in (0..2_usize, any::<bool>(), any::<bool>(), 1..5_usize, any::<u64>()),
        blocks in prop::collection::vec((0..4_usize, 0..1000_usize), 0..4),
    ) {
        let header = headings && matches!(format, Format::Csv | Format::Tsv);
        let style = Style { format: PLACEMENTS.find(format).unwrap(), base, colour, headings, header, ..Style::default() };
        prop_assume!(style.recipe().check_size(n).is_ok());
        // Blocked squares could leave a small board with no solution.
        let blocks = if n >= 8 { blocks } else { Vec::new() };
        let blocked = blocks.iter().map(|&(row, column)| queens::Square::new(row, column % n));
        let problem = Problem::with_constraints(n, Vec::new(), blocked.collect()).unwrap();
        let (text, expected) = printed(&problem, style, seed, wanted.min(n));
        let given_n = if n == 1 { Some(1) } else { None };
        let overrides = Overrides { n: given_n, ..Overrides::default() };
        prop_assert_eq!(digest_given(&text, &overrides).unwrap(), expected, "{}", String::from_utf8_lossy(&text));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// A long file is read in blocks, and its known lines are copied. A short one is not.
    #[test]
    fn a_long_file_reads_as_its_parts_do(n in 6..=10_usize, format in prop::sample::select(&FORMATS[..]), seed: u64, lines_from_end in 0..9_000_usize) {
        let style = Style { format: PLACEMENTS.find(format).unwrap(), headings: true, ..Style::default() };
        let (text, expected) = printed(&Problem::new(n).unwrap(), style, seed, 30_000);
        prop_assert!(text.len() > BLOCK && digest(&text) == expected);
        let mut lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').collect();
        let end = lines.len() - 1;
        lines.insert(end - lines_from_end, b"3 ? ? 1\n");
        let doubt = format!("?{} ", end - lines_from_end + 1);
        prop_assert!(matches!(format, Format::Board | Format::Pretty) || (digest(lines.concat()) + " ").contains(&doubt));
    }
}

/// If a lexer read the number again from each digit, this test would take hours.
#[test]
fn each_lexer_reads_a_very_long_number_once() {
    let text = "13502".repeat(600_000);
    let counts =
        [Lexer::Numbers, Lexer::Digits, Lexer::Coordinates].map(|lexer| lexer.items(&text).len());
    assert_eq!(counts, [1, text.len(), 1]);
    let mut cells = Vec::new();
    for (symbol, count) in
        [(Symbol::Number(0), 0), (Symbol::AnyNumber, 1), (Symbol::Text("0".into()), 600_000)]
    {
        Alphabet::new(vec![(symbol, ())]).find_cells(&text, &mut cells);
        assert_eq!(cells.len(), count);
    }
}

#[test]
fn a_list_may_follow_a_time_or_a_date_in_csv() {
    assert_eq!(digest("12:30:05,1,3,0,2\n12:30:06,2,0,3,1\n"), BOTH);
    assert_eq!(digest("2024-01-31,1,3,0,2\n"), "1302");
}

#[test]
fn a_chess_square_with_a_fraction_is_a_doubt() {
    assert_eq!(digest("a2 b4 c1 d3\na3 b1.5 c4 d2\n"), "1302 ?2");
}

#[test]
fn round_brackets_in_other_text_do_not_say_that_a_file_is_cut_off() {
    assert_eq!(digest("[1, 3, 0, 2]\n[2, 0, 3, 1]\nno more :(\n"), BOTH);
    assert_eq!(digest("[\n1) [1, 3, 0, 2]\n2) [2, 0, 3, 1]\n"), "1302 2031 ?3");
    assert_eq!(digest("(\n(1, 3, 0, 2)\n(2, 0, 3, 1)\n"), "1302 2031 ?3");
}

#[test]
fn all_the_lists_and_then_all_the_boards_count_separately() {
    let lists = "1 3 0 2\n2 0 3 1\n";
    let boards = ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n";
    assert_eq!(digest(format!("{lists}{boards}")), "1302 2031 1302 2031");
    assert_eq!(digest(format!("{boards}{lists}")), "1302 2031 1302 2031");
}

#[test]
fn with_n_given_a_list_may_be_wrapped_at_any_width() {
    for (n, entries_per_line) in [(4, 2), (4, 3), (12, 7), (16, 4), (90_000, 13)] {
        let style = Style { format: PLACEMENTS.find(Format::Columns).unwrap(), ..Style::default() };
        let (text, expected) = printed(&Problem::new(n).unwrap(), style, 1, 1);
        let text = String::from_utf8(text).unwrap();
        let entries: Vec<&str> = text.split(' ').collect();
        let lines: Vec<String> =
            entries.chunks(entries_per_line).map(|line| line.join(" ")).collect();
        let given = Overrides { n: Some(n), ..Overrides::default() };
        assert!(digest_given(lines.join("\n").as_bytes(), &given).unwrap() == expected, "n = {n}");
    }
}

#[test]
fn puzzles_with_very_many_clues_are_read_as_their_answers() {
    let puzzle = |clues: usize| {
        let clues = vec!["[0,0]"; clues].join(",");
        format!("{{\"n\":4,\"clues\":[{clues}],\"answer\":[1,3,0,2]}}\n")
    };
    assert_eq!(digest([400, 420, 440, 413].map(puzzle).concat()), "1302 1302 1302 1302");
}
