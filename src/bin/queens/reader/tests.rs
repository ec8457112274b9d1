//! The reader on each kind of output, on everything that `queens` prints, and on rubbish.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens::{Column, Flow, Problem, Search};

use super::*;
use crate::printer::{Ending, Format, Printer, Style};

/// The placements of `bytes`: a digit for each queen's column, and `!` after a misshapen one.
fn digest(bytes: &[u8], overrides: &Overrides) -> Result<String> {
    let mut found = Vec::new();
    read(bytes, overrides, |_, placement| {
        let columns: String = placement
            .queens
            .iter()
            .map(|queen| queen.column.to_string())
            .collect();
        found.push(
            columns
                + if placement.misshape.is_some() {
                    "!"
                } else {
                    ""
                },
        );
        Ok(())
    })?;
    Ok(found.join(" "))
}

fn assert_all(cases: &[(&str, &str)]) {
    let read = |text: &str| {
        digest(text.as_bytes(), &Overrides::default()).unwrap_or_else(|error| format!("{error:#}"))
    };
    let wrong = cases
        .iter()
        .filter(|(text, expected)| read(text) != *expected);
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
        (0..4)
            .map(|c| if c == column { queen } else { empty })
            .collect::<Vec<_>>()
            .join(between)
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
                boards(queen, empty, between, line, |k, rows| {
                    format!("Lösung {k}:\n{rows}----\n")
                }) + "2\n",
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
    texts.push(boards(
        "Q",
        " ",
        " | ",
        |_, cells| format!("| {cells} |\n"),
        |_, rows| rows + "\n",
    ));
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
    texts.push(boards(
        "[Q]",
        "[ ]",
        "",
        |_, cells| cells + "\n",
        |_, rows| rows + "\n",
    ));
    texts.push(boards(
        "Q",
        "",
        ",",
        |_, cells| cells + "\r\n",
        |_, rows| rows + ",,,\r\n",
    ));
    for (queen, empty) in [
        ("1.", "0."),
        ("1.0", "0.0"),
        ("1.000000000e+00", "0.000000000e+00"),
    ] {
        for between in [" ", ","] {
            texts.push(boards(
                queen,
                empty,
                between,
                |_, cells| cells + "\n",
                |_, rows| rows,
            ));
        }
    }
    texts.push(boards(
        "True",
        "False",
        ", ",
        |_, cells| format!("[{cells}], "),
        |_, rows| format!("[{rows}]\n"),
    ));
    texts.push(boards(
        "'Q'",
        "'.'",
        ", ",
        |_, cells| format!("[{cells}]\n"),
        |_, rows| rows,
    ));
    texts.push(boards(
        "Q",
        ".",
        "",
        |_, cells| cells + ", ",
        |_, rows| format!("[{rows}]\n"),
    ));
    texts.push(boards(
        "\x1b[31mQ\x1b[0m",
        "_",
        " ",
        |_, cells| cells + "\r",
        |_, rows| rows,
    ));
    texts.push(boards(
        "1",
        "0",
        ",",
        |_, cells| format!("[{cells}],"),
        |_, rows| format!("[{rows}],"),
    ));
    assert_all(
        &texts
            .iter()
            .map(|text| (text.as_str(), BOTH))
            .collect::<Vec<_>>(),
    );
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
        (
            "1 3 0 2\nOXOO\nOOOX\nXOOO\nOOXO\n\nOOXO\nXOOO\nOOOX\nOXOO\n2 0 3 1",
            BOTH,
        ),
        ("1 3 0 2\nOOXO\nXOOO\nOOOX\nOXOO", BOTH),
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
        ("1 3 0 2\n2 0\n", "1302 20!"),
        ("Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0]\n", "1302 20!"),
        ("1 3 0 2\n2 0 3 1\n2 0 3 1 1\n", "1302 2031 20311!"),
        ("1 3 0 2\n2 0 9 1\n", "1302 2091"),
        ("1 3 0 2\n2 0 -1 1\n", "1302 20-11"),
        ("1302\n2031\n203\n", "1302 2031 203!"),
        ("(0,1) (1,3) (2,0) (3,2)\n(0,2) (1,0) (2,3)", "1302 203!"),
        ("0 0 0 0\n0 0 0 0\n", "0000 0000"),
        ("4 4 4 4\n4 4 4 4\n", "3333 3333"),
        ("-1 -1 -1 -1\n-1 -1 -1 -1\n", "-1-1-1-1 -1-1-1-1"),
        (
            "OXOO\nOOOX\nXOOO\nOOXO\n\nOOXO\nXOOX\nOOOO\nOXOO\n",
            "1302 2031",
        ),
        ("OXOO\nOOOX\nXOOO\n\nOOXO\nXOOO\nOOOX\nOXOO\n", "130! 2031"),
        (
            "OXOO\nOOOX\nXOOO\nOOXO\n\nOOXO\nXOOOO\nOOOX\nOXOO\n",
            "1302 2031!",
        ),
        (
            "OXOOO\nOOOXO\nXOOOO\nOOXOO\n\nOOXOO\nXOOOO\nOOOXO\nOXOOO\n",
            "1302! 2031!",
        ),
        (
            "OOXOO\nOOOOX\nOXOOO\nOOOXO\n\nOOOXO\nOXOOO\nOOOOX\nOOXOO\n",
            "2413! 3142!",
        ),
        ("0 1 0 0 0\n0 0 0 1 0\n1 0 0 0 0\n0 0 1 0 0\n", "1302!"),
        ("....\n....\n....\n....\n\n....\n....\n....\n....\n", " "),
        ("QQQQ\n....\n....\n....\n", "0123"),
        ("Q...\nQ...\nQ...\nQ...\n", "0000"),
    ]);
}

#[test]
fn limits_and_doubts_are_named() {
    let error = |bytes: &[u8]| format!("{:#}", digest(bytes, &Overrides::default()).unwrap_err());
    assert!(error(b"1 3 0 2\n\0\x01").contains("binary"));
    assert!(error("[".repeat(100).as_bytes()).contains("nested"));
    assert!(error(b"1 3 0 2\n2 0 99999999999999999999 1").contains("line 2"));
    assert!(error(b"2 0 99999999999999999999 1").contains("past the limit"));
    assert!(error(b"AB\nBA\n").contains("--input-queen"));
    let endless = read(std::io::repeat(b'1'), &Overrides::default(), |_, _| Ok(()));
    assert!(endless.is_err_and(|error| error.to_string().contains("128 MiB")));
}

#[test]
fn overrides_win() {
    let none = Overrides::default;
    assert_eq!(
        digest(
            b"AB\nBA\n",
            &Overrides {
                queen: Some(Symbol::new("B")),
                ..none()
            }
        )
        .unwrap(),
        "10"
    );
    assert_eq!(
        digest(
            b"AB\nBA\n",
            &Overrides {
                empty: Some(Symbol::new("B")),
                ..none()
            }
        )
        .unwrap(),
        "01"
    );
    assert_eq!(
        digest(
            b"2 4 1 3\n",
            &Overrides {
                base: Some(0),
                ..none()
            }
        )
        .unwrap(),
        "2413"
    );
    assert_eq!(
        digest(
            b"1 3 0 2\n",
            &Overrides {
                n: Some(8),
                ..none()
            }
        )
        .unwrap(),
        "1302!"
    );
    assert_eq!(
        digest(
            b"1 3 0\n",
            &Overrides {
                n: Some(4),
                ..none()
            }
        )
        .unwrap(),
        "130!"
    );
    assert_eq!(
        digest(
            b"0\n",
            &Overrides {
                n: Some(3),
                ..none()
            }
        )
        .unwrap(),
        ""
    );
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
        encoding_rs::GBK.encode(text).0.into_owned(),
    ] {
        assert_eq!(digest(&bytes, &Overrides::default()).unwrap(), "1302");
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    /// Past the sample, sound rows go through the template, unless a space follows them.
    #[test]
    fn the_template_reads_as_the_general_way_does(
        lines in prop::collection::vec(("[OX#]{0,2}", 0..40_usize, 0..6_usize, "\n|\r\n|\r"), 3000),
        n in prop_oneof![4..=16_usize, 17..40_usize],
    ) {
        let row = |column: usize| format!("{}X{}", "O".repeat(column), "O".repeat(n - 1 - column));
        let board: String = (0..n).map(|column| row(column) + "\n").collect();
        let start = format!("{}\n{board}", "-".repeat(50_000)).repeat(SAMPLE / 50_000 + 1);
        let lines: Vec<_> = lines.iter().map(|(slip, column, kind, end)| {
            let mut line = row(column % n);
            match kind {
                0 => line.replace_range(column / 2 % n..=column / 2 % n, slip),
                1 if slip.is_empty() => line.clear(),
                _ => {}
            }
            (line, end)
        }).collect();
        let [fast, general] = ["", " "].map(|gap| {
            let rest: String = lines.iter().map(|(line, end)| format!("{line}{}{end}", if line.is_empty() { "" } else { gap })).collect();
            let mut found = Vec::new();
            let summary = read((start.clone() + &rest).as_bytes(), &Overrides::default(), |_, placement| {
                found.push(format!("{placement:?}"));
                Ok(())
            });
            (found, summary.unwrap().to_string())
        });
        prop_assert!(fast.0.len() > 100 && fast == general);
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
    #![proptest_config(seeded(1500))]

    #[test]
    fn what_queens_prints_reads_back(
        n in prop_oneof![Just(1), 4..=26_usize, 4..=8_usize, 27..120_usize],
        format in prop::sample::select(&[Format::Board, Format::Pretty, Format::Columns, Format::Tsv, Format::Csv, Format::Jsonl, Format::Json, Format::Chess][..]),
        (base, colour, headings, wanted, seed) in (0..2_usize, any::<bool>(), any::<bool>(), 1..5_usize, any::<u64>()),
        blocks in prop::collection::vec((0..4_usize, 0..1000_usize), 0..4),
    ) {
        prop_assume!(format.check_size(n).is_ok());
        let blocked = blocks.iter().filter(|_| n >= 8).map(|&(row, column)| queens::Square::new(row, column % n)).collect();
        let problem = Problem::with_constraints(n, Vec::new(), blocked).unwrap();
        let (mut text, mut printed, mut read_back) = (Vec::new(), Vec::new(), Vec::new());
        let style = Style { format, base, queen: None, empty: None, colour, headings };
        let mut printer = Printer::new(&mut text, style, Some(&problem)).unwrap();
        Search::new(&problem).random(seed, &mut |columns: &[Column]| {
            printer.columns(columns.iter().copied()).unwrap();
            printed.push(columns.to_vec());
            if printed.len() < wanted { Flow::Continue(()) } else { Flow::Break(()) }
        }).unwrap();
        printer.finish(Ending::default()).unwrap();
        read(&text[..], &Overrides::default(), |_, placement| {
            assert_eq!(placement.misshape, None);
            read_back.push(placement.queens.iter().map(|queen| queen.column as Column).collect::<Vec<_>>());
            Ok(())
        }).unwrap();
        prop_assert_eq!(read_back, printed, "{}", String::from_utf8_lossy(&text));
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
        let (text, mut checker) = (pieces.concat(), None);
        let summary = read(text.as_bytes(), &Overrides { n, ..Overrides::default() }, |reading, placement| {
            assert!(placement.queens.is_sorted());
            let new = || crate::check::Checker::new(Problem::new(reading.n).unwrap(), true, Some(reading.clone()));
            checker.get_or_insert_with(new).add(placement)
        });
        let said = summary.map_or_else(|e| e.to_string(), |s| s.to_string()) + &checker.map(|c| c.report("file")).unwrap_or_default();
        prop_assert!(!said.contains(|c: char| c.is_control() && c != '\n'));
        let _refused_or_read = grid::read(text.as_bytes(), &grid::Legend::new(None));
    }
}
