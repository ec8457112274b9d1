//! The reader on each kind of output, on everything that `queens` prints, and on rubbish.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens::{Column, Flow, Problem, Search};

use super::found::{Doubt, Placement};
use super::text::LineNumber;
use super::*;
use crate::check::file::{Judge, Rules};
use crate::check::report::report;
use crate::printer::style::{Format, Style};
use crate::printer::{Ending, Printer};
use crate::progress::Meter;
use crate::terminal::When;

/// Each placement as a digit for each queen's column, with `!` after one that is misshapen
/// or not of the usual size; and each doubt as `?` and its line.
#[derive(Default)]
struct Digest(Vec<String>);

impl Sink for Digest {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()> {
        let columns: String =
            placement.queens.iter().map(|queen| queen.column.to_string()).collect();
        let is_odd = placement.misshape.is_some() || placement.n != reading.n;
        self.0.push(columns + if is_odd { "!" } else { "" });
        Ok(())
    }

    fn doubt(&mut self, line: LineNumber, _: Doubt) {
        self.0.push(format!("?{line}"));
    }
}

fn digest(bytes: &[u8], overrides: &Overrides) -> Result<String> {
    let mut digest = Digest::default();
    read(Text::new(bytes, None)?, overrides, &mut digest)?;
    Ok(digest.0.join(" "))
}

/// Whether `queens check` would pass `text`, and what it would say.
fn verdict(text: &str, n: Option<usize>) -> (bool, String) {
    let rules = Rules { all: false, unique: false, total: false, last: false, mixed: false };
    let meter = &mut Meter::new(When::Never);
    let mut check = || {
        let mut judge = Judge::new(rules, n, &|n| Ok(Problem::new(n)?), meter);
        let summary = read(
            Text::new(text.as_bytes(), None)?,
            &Overrides { n, ..Overrides::default() },
            &mut judge,
        )?;
        let findings = judge.finish(summary)?;
        anyhow::Ok((findings.passed() && !findings.summary.is_empty(), report("file", &findings)))
    };
    check().unwrap_or_else(|error| (false, error.to_string()))
}

fn assert_all(cases: &[(&str, &str)]) {
    let read = |text: &str| {
        digest(text.as_bytes(), &Overrides::default()).unwrap_or_else(|error| format!("{error:#}"))
    };
    let wrong = cases.iter().filter(|(text, expected)| read(text) != *expected);
    let wrong: Vec<_> = wrong
        .map(|(text, expected)| format!("{text:?} gave {:?}, not {expected:?}", read(text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const BOTH: &str = "1302 2031";

#[test]
fn lists() {
    assert_all(&[
        "1 3 0 2\n2 0 3 1", "2,4,1,3\n3,1,4,2,\n", "1;3;0;2;;\n2;0;3;1;;", "1-3-0-2\n2-0-3-1", "1 -> 3 -> 0 -> 2\n2 -> 0 -> 3 -> 1",
        "[[1,3,0,2],[2,0,3,1]]", "{2 4 1 3} {3 1 4 2}", "1,3,0,2 2,0,3,1", "1 3 0 2 | 2 0 3 1", "1 3 0 2 2 0 3 1",
        "（1，3，0，2）\n【２、０、３、１】", "\"1\",\"3\",\"0\",\"2\"\n\"2\",\"0\",\"3\",\"1\"", "[1. 3. 0. 2.]\n[2. 0. 3. 1.]",
        "1.3.0.2\n2.0.3.1", "1.000 3.000 0.000 2.000\n2.000 0.000 3.000 1.000", "1E+00,3,0,2\n0.20e+01,0.0e+00,3,1",
        "1.0,3.0,0.0,2.0\n2.0,0.0,3.0,1.0", "1302\n2031\n2", "2413 3142", "Solution 1: 2413\nSolution 2: 3142\nin 2026",
        "[1][3][0][2]\n[2][0][3][1]", "[\n  [\n    1,\n    3,\n    0,\n    2\n  ],\n  [\n    2,\n    0,\n    3,\n    1\n  ]\n]",
        "1. 1 3 0 2\n2. 2 0 3 1", "1) 1 3 0 2\n2) 2 0 3 1", "#1 1 3 0 2\n#2 2 0 3 1", "id,a,b,c,d\n0,1,3,0,2\n1,2,0,3,1",
        "q1,q2,q3,q4\n2,4,1,3\n3,1,4,2", "Solution 1 - 1 3 0 2\nSolution 2 - 2 0 3 1", "|1|3|0|2|\n|2|0|3|1|",
    ].map(|text| (text, BOTH)));
}

#[test]
fn pairs_and_squares() {
    assert_all(&[
        "(0,1) (1,3) (2,0) (3,2)\n(3,1) (2,3) (1,0) (0,2)",
        "[[(0, 1), (1, 3), (2, 0), (3, 2)], [(0, 2), (1, 0), (2, 3), (3, 1)]]",
        "Answer: 1\nqueen(3,1) queen(1,2) queen(4,3) queen(2,4)\nAnswer: 2\nqueen(1,3) queen(2,1) queen(3,4) queen(4,2)\nSATISFIABLE\nModels : 2\nTime : 0.003s (Solving: 0.00s 1st Model: 0.00s)",
        "{0: 1, 1: 3, 2: 0, 3: 2}\n{0: 2, 1: 0, 2: 3, 3: 1}",
        "[1-2,2-4,3-1,4-3]\n[1-3,2-1,3-4,4-2]",
        "A[0]=1 A[1]=3 A[2]=0 A[3]=2\nA[0]=2 A[1]=0 A[2]=3 A[3]=1",
        "Solution 1\nrow 1, column 2\nrow 2, column 4\nrow 3, column 1\nrow 4, column 3\nSolution 2\nrow 1, column 3\nrow 2, column 1\nrow 3, column 4\nrow 4, column 2",
        "(0,1)\n(1,3)\n(2,0)\n(3,2)\n\n(0,2)\n(1,0)\n(2,3)\n(3,1)",
        "a2 b4 c1 d3\na3 b1 c4 d2",
        "1: Qb4, Qd3, Qa2, Qc1\n2: QC4, QA3, QD2, QB1",
        "[['a2', 'b4', 'c1', 'd3'], ['a3', 'b1', 'c4', 'd2']]",
    ].map(|text| (text, BOTH)));
}

/// Both solutions of n = 4, with each row and each board wrapped as given.
fn boards(
    queen: &str,
    empty: &str,
    between: &str,
    row: impl Fn(usize, String) -> String,
    board: impl Fn(usize, String) -> String,
) -> String {
    let cells = |column| {
        (0..4).map(|c| if c == column { queen } else { empty }).collect::<Vec<_>>().join(between)
    };
    let rows = |columns: [usize; 4]| (0..4).map(|r| row(r, cells(columns[r]))).collect();
    board(1, rows([1, 3, 0, 2])) + &board(2, rows([2, 0, 3, 1]))
}

#[test]
fn boards_in_every_dress() {
    let mut texts = Vec::new();
    for (queen, empty) in [
        ("Q", "."),
        ("O", "X"),
        ("1", "0"),
        ("Q", "0"),
        ("1", "."),
        ("*", "-"),
        ("#", "*"),
        ("♛", "□"),
        ("皇", "口"),
        ("8", "0"),
    ] {
        for between in ["", " ", ", ", "\t", " | "] {
            let line = |_, cells| format!("{cells}\n");
            texts.push(boards(queen, empty, between, line, |_, rows| rows));
            texts.push(
                boards(queen, empty, between, line, |k, rows| format!("Lösung {k}:\n{rows}----\n"))
                    + "2\n",
            );
            texts.push(boards(
                queen,
                empty,
                between,
                |_, cells| format!("  [{cells}]\n"),
                |_, rows| rows + "\n",
            ));
            texts.push(boards(
                queen,
                empty,
                between,
                |_, cells| format!("| {cells} |\n+---+---+\n"),
                |_, rows| format!("+---+---+\n{rows}\n"),
            ));
            texts.push(boards(
                queen,
                empty,
                between,
                |r, cells| format!("{r} {cells}\n"),
                |_, rows| format!("  0 1 2 3\n{rows}"),
            ));
            texts.push(boards(
                queen,
                empty,
                between,
                |r, cells| format!("{0} {cells} {0}\n", 4 - r),
                |_, rows| rows + "  a b c d\n",
            ));
            texts.push(boards(
                queen,
                empty,
                between,
                |r, cells| format!("Row {r}: {cells}\n\n"),
                |_, rows| rows,
            ));
            texts.push(boards(
                queen,
                empty,
                between,
                |_, cells| format!("\"{cells}\","),
                |_, rows| format!("[{rows}],"),
            ));
        }
    }
    texts.push(boards("Q", " ", " | ", |_, cells| format!("| {cells} |\n"), |_, rows| rows + "\n"));
    texts.push(boards(
        "Q",
        " ",
        " | ",
        |_, cells| format!(" {cells} \n---+---+---+---\n"),
        |_, rows| rows + "\n",
    ));
    texts.push(boards(
        "♛",
        " ",
        "│",
        |r, cells| format!("{} │{cells}│\n", r + 1),
        |_, rows| rows + "\n",
    ));
    texts.push(boards("[Q]", "[ ]", "", |_, cells| cells + "\n", |_, rows| rows + "\n"));
    texts.push(boards("Q", "", ",", |_, cells| cells + "\r\n", |_, rows| rows + ",,,\r\n"));
    for (queen, empty) in [("1.", "0."), ("1.0", "0.0"), ("1.000000000e+00", "0.000000000e+00")] {
        for between in [" ", ","] {
            texts.push(boards(queen, empty, between, |_, cells| cells + "\n", |_, rows| rows));
        }
    }
    texts.push(boards(
        "True",
        "False",
        ", ",
        |_, cells| format!("[{cells}], "),
        |_, rows| format!("[{rows}]\n"),
    ));
    texts.push(boards("'Q'", "'.'", ", ", |_, cells| format!("[{cells}]\n"), |_, rows| rows));
    texts.push(boards("Q", ".", "", |_, cells| cells + ", ", |_, rows| format!("[{rows}]\n")));
    texts.push(boards("\x1b[31mQ\x1b[0m", "_", " ", |_, cells| cells + "\r", |_, rows| rows));
    texts.push(boards(
        "1",
        "0",
        ",",
        |_, cells| format!("[{cells}],"),
        |_, rows| format!("[{rows}],"),
    ));
    assert_all(&texts.iter().map(|text| (text.as_str(), BOTH)).collect::<Vec<_>>());
}

#[test]
fn a_label_such_as_101_is_no_row_beside_multibyte_cells() {
    let row = |label: usize| {
        format!(
            "{} {}♛{}\n",
            label + 100,
            "□ ".repeat([1, 3, 0, 2][label]),
            " □".repeat([2, 0, 3, 1][label])
        )
    };
    assert_all(&[(&(0..4).map(row).collect::<String>(), "1302")]);
}

#[test]
fn noise_is_skipped() {
    assert_all(&[
        (
            "4 queens, 2026-12-25 10:30:00\n1 3 0 2\ntrying (2,1)\nrow 1 col 2\n2 0 3 1\n2\nTime: 0.003 s\n39029188884 ns\n1,234,567 nodes",
            BOTH,
        ),
        ("1 3 0 2\nOXOO\nOOOX\nXOOO\nOOXO\n\nOOXO\nXOOO\nOOOX\nOXOO\n2 0 3 1", BOTH),
        ("0 1 2 3\n1 3 0 2\nOXOO\nOOOX\nXOOO\nOOXO", "1302"),
        ("2\n1\n1 3 0 2\n2\n2 0 3 1\n", BOTH),
        (",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1\n", BOTH),
        (
            "10:30:01 [1, 3, 0, 2] cost 0 (3 ms)\n10:30:02 [2, 0, 3, 1] cost 0 (1 ms)\n10:30:03 done",
            BOTH,
        ),
        ("No solution\nNo\n", ""),
        ("92\n", ""),
        ("Total: 14200 solutions in 0.5 s\n", ""),
        ("[]\n", ""),
        ("", ""),
        (
            "Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: Index 8 out of bounds for length 8\n\tat Queens.check(Queens.java:12)\n\tat Queens.check(Queens.java:17)\n\tat Queens.check(Queens.java:17)\n",
            "",
        ),
        ("0.003\n", ""),
        ("hello\nworld\n", ""),
    ]);
    let debugging =
        "placing queen at (1, 2)\nplacing queen at (2, 0)\n".repeat(40_000) + "1 3 0 2\n2 0 3 1\n";
    assert_all(&[(&debugging, BOTH)]);
}

#[test]
fn damage_is_never_skipped() {
    assert_all(&[
        ("1 3 0 2\n2 0 3\n", "1302 203!"),
        ("1 3 0 2\n2 0\n", "1302 ?2"),
        ("Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0]\n", "1302 ?2"),
        ("1 3 0 2\n3\n2 0 3 1\n", "1302 ?2 2031"),
        ("1 3 0 2\n2 0 99999999999999999999 1", "1302 ?2"),
        ("[1, 3, 0, 2]\n[None, None, None, None]", "1302 ?2"),
        ("[[1,3,0,2],[]]", "1302 ?1"),
        ("[[1,3,0,2],[", "1302 ?1"),
        ("1 3 0 2\n2 0 3 1\n2 0 3 1 1\n", "1302 2031 20311!"),
        ("1 3 0 2\n2 0 9 1\n", "1302 2091"),
        ("Enter n: 1 3 0 2\n2 ? 3 1\n2 0\n", "1302 ?2 ?3"),
        ("first: [1, 3, 0, 2]\nsecond: [2, None, 3, 1]\nthird: [2,", "1302 ?2 ?3"),
        ("1,3,0,2\nNaN,0,3,1\n2,0,3,n/a\n", "1302 ?2 ?3"),
        ("0,1E+00,0,0\n0,0,0,1\n1.0,0,0,0\n0,0.0,1,0\n", "1302"),
        ("1 3 0 2\n2 0 -1 1\n", "1302 20-11"),
        ("1302\n2031\n203\n", "1302 2031 203!"),
        ("(0,1) (1,3) (2,0) (3,2)\n(0,2) (1,0) (2,3)", "1302 203!"),
        ("0 0 0 0\n0 0 0 0\n", "0000 0000"),
        ("4 4 4 4\n4 4 4 4\n", "3333 3333"),
        ("-1 -1 -1 -1\n-1 -1 -1 -1\n", "-1-1-1-1 -1-1-1-1"),
        ("OXOO\nOOOX\nXOOO\nOOXO\n\nOOXO\nXOOX\nOOOO\nOXOO\n", "1302 2031"),
        ("OXOO\nOOOX\nXOOO\n\nOOXO\nXOOO\nOOOX\nOXOO\n", "130! 2031"),
        ("OXOO\nOOOX\nXOOO\nOOXO\n\nOOXO\nXOOOO\nOOOX\nOXOO\n", "1302 2031!"),
        ("OXOOO\nOOOXO\nXOOOO\nOOXOO\n\nOOXOO\nXOOOO\nOOOXO\nOXOOO\n", "1302! 2031!"),
        ("OOXOO\nOOOOX\nOXOOO\nOOOXO\n\nOOOXO\nOXOOO\nOOOOX\nOOXOO\n", "2413! 3142!"),
        ("0 1 0 0 0\n0 0 0 1 0\n1 0 0 0 0\n0 0 1 0 0\n", "1302!"),
        ("....\n....\n....\n....\n\n....\n....\n....\n....\n", " "),
        ("QQQQ\n....\n....\n....\n", "0123"),
        ("Q...\nQ...\nQ...\nQ...\n", "0000"),
    ]);
}

#[test]
fn a_board_past_the_sample_is_a_doubt() {
    let text = "1 3 0 2\n".repeat(SAMPLE / 4) + &"XOOO\n".repeat(4);
    let digest = digest(text.as_bytes(), &Overrides::default()).unwrap();
    assert!(digest.ends_with(&format!("1302 ?{}", SAMPLE / 4 + 1)));
}

#[test]
fn limits_and_doubts_are_named() {
    let error = |bytes: &[u8]| format!("{:#}", digest(bytes, &Overrides::default()).unwrap_err());
    assert!(error(b"1 3 0 2\n\0\x01").contains("binary"));
    let wide = format!("Q{}\n", ".".repeat(5000)).repeat(20);
    assert!(error(wide.as_bytes()).contains("up to 5000"));
    assert!(error(b"AB\nBA\n").contains("--input-queen"));
    let endless = Text::new(std::io::repeat(b'1'), None).unwrap().block(1);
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
        ("AB\nBA\n", given(None, None, Some("B"), None), "10"),
        ("AB\nBA\n", given(None, None, None, Some("B")), "01"),
        (
            "--(Q)----\n------(Q)\n(Q)------\n----(Q)--",
            given(None, None, Some("(Q)"), Some("--")),
            "1302",
        ),
        ("2 4 1 3\n", given(None, Some(0), None, None), "2413"),
        ("1 3 0 2 2 0 3 1\n", given(Some(8), None, None, None), "13022031"),
        ("0\n", given(Some(3), None, None, None), ""),
        ("0\n", given(Some(1), None, None, None), "0"),
    ] {
        assert_eq!(digest(text.as_bytes(), &overrides).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_long_list_downwards_is_one_list() {
    let n = 150_000;
    let column = |row| {
        if row < n / 2 { 2 * row + 1 } else { 2 * row - n }
    };
    let text: String = (0..n).map(|row| format!("({row}, {})\n", column(row))).collect();
    assert!(text.len() > 2 * SAMPLE && verdict(&text, None).0);
}

/// The formula puts the first half of its queens on odd columns, and the sample sees no more.
#[test]
fn a_board_is_read_though_the_sample_has_only_part_of_it() {
    let problem = Problem::new(1000).unwrap();
    let style = Style { format: Format::Pretty, ..Style::default() };
    let mut text = Vec::new();
    let mut printer = Printer::for_solutions(&mut text, style, &problem, 0).unwrap();
    printer.solution(Search::new(&problem).any(&mut ()).unwrap().unwrap()).unwrap();
    printer.finish(Ending::default()).unwrap();
    assert!(verdict(&String::from_utf8(text).unwrap(), None).0);
}

#[test]
fn boards_of_double_byte_symbols_need_no_flag() {
    for encoding in [encoding_rs::GBK, encoding_rs::SHIFT_JIS, encoding_rs::EUC_KR] {
        for (queen, empty) in [("★", "☆"), ("■", "□"), ("★", "."), ("Q", "□"), ("●", "0")]
        {
            for between in ["", " "] {
                let text = boards(
                    queen,
                    empty,
                    between,
                    |_, cells| cells + "\r\n",
                    |_, rows| rows + "\r\n",
                );
                let read = digest(&encoding.encode(&text).0, &Overrides::default());
                assert_eq!(read.unwrap(), BOTH, "{text} in {}", encoding.name());
            }
        }
    }
}

#[test]
fn encodings_and_line_ends() {
    let text = "方案 1\r\n□■□□\r\n□□□■\r\n■□□□\r\n□□■□\r\n";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.clone().into_bytes(),
        text.replace('\n', "").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16("1 3 0 2", u16::to_le_bytes),
        utf16("1 3 0 2\r\n", u16::to_be_bytes),
        encoding_rs::GBK.encode(text).0.into_owned(),
        encoding_rs::SHIFT_JIS.encode(text).0.into_owned(),
        encoding_rs::EUC_KR.encode(text).0.into_owned(),
        encoding_rs::BIG5.encode(text).0.into_owned(),
    ] {
        assert_eq!(digest(&bytes, &Overrides::default()).unwrap(), "1302");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    /// A row that was seen before is recalled. Spaces after it, new each time, prevent that.
    #[test]
    fn recalled_rows_read_as_new_ones_do(
        lines in prop::collection::vec(("[OX#]{0,2}", 0..40_usize, 0..30_usize, "\n|\r\n"), 600),
        n in 4..20_usize,
    ) {
        let row = |(slip, column, kind, _): &(String, usize, usize, String)| {
            let mut line = format!("{}X{}", "O".repeat(column % n), "O".repeat(n - 1 - column % n));
            if *kind == 0 {
                line.replace_range(column / 2 % n..=column / 2 % n, slip);
            }
            line
        };
        let [fast, plain] = [0, 1].map(|step| {
            let spaced = lines.iter().enumerate().map(|(i, line)| row(line) + &" ".repeat(i * step) + &line.3);
            digest(spaced.collect::<String>().as_bytes(), &Overrides::default()).unwrap()
        });
        prop_assert!(fast.len() > 500);
        prop_assert_eq!(fast, plain);
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1850),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn what_queens_prints_reads_back(
        n in prop_oneof![Just(1), 4..=26_usize, 4..=8_usize, 27..120_usize],
        format in prop::sample::select(&[Format::Board, Format::Pretty, Format::Columns, Format::Tsv, Format::Csv, Format::Jsonl, Format::Json, Format::Chess][..]),
        (base, colour, headings, wanted, seed) in (0..2_usize, any::<bool>(), any::<bool>(), 1..5_usize, any::<u64>()),
        blocks in prop::collection::vec((0..4_usize, 0..1000_usize), 0..4),
    ) {
        let style = Style { format, base, colour, headings, ..Style::default() };
        prop_assume!(style.layout().check_size(n).is_ok());
        let blocked = blocks.iter().filter(|_| n >= 8).map(|&(row, column)| queens::Square::new(row, column % n)).collect();
        let problem = Problem::with_constraints(n, Vec::new(), blocked).unwrap();
        let (mut text, mut printed) = (Vec::new(), Vec::new());
        let mut printer = Printer::for_solutions(&mut text, style, &problem, 0).unwrap();
        Search::new(&problem).random(seed, &mut |columns: &[Column]| {
            printer.solution(columns.iter().copied()).unwrap();
            printed.push(columns.iter().map(Column::to_string).collect::<String>());
            if printed.len() < wanted && n > 1 { Flow::Continue(()) } else { Flow::Break(()) }
        }).unwrap();
        printer.finish(Ending::default()).unwrap();
        let overrides = Overrides { n: (n == 1).then_some(1), ..Overrides::default() };
        prop_assert_eq!(digest(&text, &overrides).unwrap(), printed.join(" "), "{}", String::from_utf8_lossy(&text));
    }

    /// A small fuzzer: whatever is read must be fit to check and to report.
    #[test]
    fn rubbish_is_read_or_refused(
        pieces in prop::collection::vec(prop::sample::select(&[
            "0", "1", "2", "3", "4", "1 3 0 2\n", ".Q..\n", "-", "2147483646", "-2147483646 ", "99999999999", " ", " ", "\n", "\n", "\r", ",", ",", ".", ":", "|",
            "(", ")", "[", "]", "\"", "Q", "X", "a", "b", "z9", "♛", "，", "\x1b[", "\x07", "\t", "(0,1)", "\u{9b}",
        ][..]), 0..60),
        n in prop::option::of(1..6_usize),
    ) {
        let text = pieces.concat();
        let (_, said) = verdict(&text, n);
        prop_assert!(!said.contains(|c: char| c.is_control() && c != '\n'));
        let _refused_or_read = grid::read(Text::new(text.as_bytes(), None).unwrap(), &grid::Legend::default());
    }
}

/// A way to write a placement: each queen as an item, with text before, between and after.
/// In the texts, `#` is the ordinal. In the items, `r` and `c` count from 0, and `R` and `C` from 1.
const LAYOUTS: [[&str; 4]; 26] = [
    ["", "c", " ", "\n"],
    ["", "C", ",", "\r\n"],
    ["[", "c", ", ", "]\n"],
    ["(", "C", " ", ") "],
    ["['", "c", "', '", "']\n"],
    ["Solution #: [", "C", ", ", "]\n"],
    ["第#个解：", "C", "\t", "\n"],
    ["#) ", "c", " ", "\n"],
    ["No. #\n", "c", " -> ", "\n\n"],
    ["[\n  ", "c", ",\n  ", "\n]\n"],
    ["", "C", "", "\n"],
    ["Answer #: ", "C", "", "\n"],
    ["", "(r,c)", " ", "\n"],
    ["{", "r: c", ", ", "}\n"],
    ["", "queen(R,C)", " ", "\n"],
    ["", "A[r]=c", " ", "\n"],
    ["Solution #\n", "row R, column C", "\n", "\n"],
    ["", "r c", "\n", "\n\n"],
    ["Found one:\n", "c", "\n", "\n"],
    ["", "fR", " ", "\n"],
    ["Solution #\n", "XO", "\n", "\n\n"],
    ["", "Q. ", "\n", "\n"],
    ["", "10 ", "\n", "\n\n"],
    ["[\"", "Q.", "\", \"", "\"], "],
    ["| ", "♛ |", " |\n| ", " |\n\n"],
    ["", "R ♛□ ", "\n", "\n\n"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    /// A queen goes to the column of the one in the next row.
    Moved,
    Dropped,
    Doubled,
    CutOff,
    /// Its column is replaced by other text. On a board, its symbol is.
    Spoilt(&'static str),
}

fn item(pattern: &str, n: usize, row: usize, column: usize, spoilt: Option<&str>) -> String {
    let (label, symbols) = pattern
        .strip_prefix("R ")
        .map_or((String::new(), pattern), |rest| (format!("{} ", row + 1), rest));
    if let [queen @ ('X' | 'Q' | '1' | '♛'), empty, ref gap @ ..] =
        symbols.chars().collect::<Vec<_>>()[..]
    {
        let cell = |at| {
            if at == column { spoilt.map_or(queen.into(), String::from) } else { empty.to_string() }
        };
        return label + &(0..n).map(cell).collect::<Vec<_>>().join(&String::from_iter(gap));
    }
    let mut text = pattern.replace("row", "\u{1}").replace("column", "\u{2}");
    text = text.replace('r', &row.to_string()).replace('R', &(row + 1).to_string());
    for (mark, value) in [
        ('c', column.to_string()),
        ('C', (column + 1).to_string()),
        ('f', char::from(b'a' + column as u8).into()),
    ] {
        if text.contains(mark) {
            text = text.replace(mark, spoilt.unwrap_or(&value));
            break;
        }
    }
    text.replace('\u{1}', "row").replace('\u{2}', "column")
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 100, ..seeded(3000) })]

    #[test]
    fn a_good_file_passes_and_one_damaged_placement_fails_it(
        [before, pattern, between, after] in prop::sample::select(&LAYOUTS[..]),
        (n, first, wanted) in (4..=9_usize, 0..92_usize, 2..7_usize),
        (victim, row) in (any::<prop::sample::Index>(), any::<prop::sample::Index>()),
        damage in prop_oneof![
            prop::sample::select(&[Damage::Moved, Damage::Dropped, Damage::Doubled, Damage::CutOff][..]),
            prop::sample::select(&["None", "?", "-1", "1.5", "99", ""][..]).prop_map(Damage::Spoilt),
        ],
        (title, total) in (prop::sample::select(&["", "The queens problem\n\n"][..]), prop::sample::select(&["", "\nTotal: 92 (0.5 s)\n"][..])),
    ) {
        let mut solutions = Vec::new();
        Search::new(&Problem::new(n).unwrap()).list(&mut |columns: &[Column]| {
            solutions.push(columns.to_vec());
            Flow::Continue(())
        }).unwrap();
        let first = first % solutions.len();
        solutions.rotate_left(first);
        solutions.truncate(wanted);
        let (victim, row) = (victim.index(solutions.len()), row.index(n));
        let file = |damage: Option<Damage>| {
            let placements = solutions.iter().enumerate().map(|(i, columns)| {
                let mut items: Vec<_> = (0..n).map(|row| item(pattern, n, row, columns[row], None)).collect();
                match damage.filter(|_| i == victim) {
                    Some(Damage::Moved) => items[row] = item(pattern, n, row, columns[(row + 1) % n], None),
                    Some(Damage::Dropped) => drop(items.remove(row)),
                    Some(Damage::Doubled) => items.insert(row, items[row].clone()),
                    // At either end of a file, one number or two digits cannot be told from a total.
                    Some(Damage::CutOff) => items.truncate(row.max(if i == 0 || i + 1 == solutions.len() { 3 } else { 1 })),
                    Some(Damage::Spoilt(text)) => items[row] = item(pattern, n, row, columns[row], Some(text)),
                    None => {}
                }
                before.replace('#', &(i + 1).to_string()) + &items.join(between) + after
            });
            format!("{title}{}{total}", placements.collect::<String>())
        };
        let (good, damaged) = (file(None), file(Some(damage)));
        let (passed, said) = verdict(&good, None);
        prop_assert!(passed && said.contains(&format!("ok: {} placements", solutions.len())), "{good}\n{said}");
        let (passed, said) = verdict(&damaged, None);
        prop_assert!(!passed, "{damaged}\n{said}");
    }
}
