//! Constraints, `--board`, `--any`, `--random` and `queens puzzle`.

use std::collections::HashSet;

use predicates::str::contains;
use serde_json::Value;

use crate::{output, printed, queens, refused};

#[test]
fn every_algorithm_solves_naucks_puzzle() {
    for algorithm in ["auto", "iterative", "recursive", "permutations", "forward-checking"] {
        assert_eq!(
            output(&format!("--place 4,1 --place 3,3 -f columns -a {algorithm}")),
            "4 0 7 3 1 6 2 5\n4 6 0 3 1 7 5 2\n"
        );
        assert_eq!(output(&format!("--place 5,2 --place 4,4 --base 1 -c -a {algorithm}")), "2\n");
    }
}

#[test]
fn a_square_may_have_its_chess_name() {
    let nauck = output("--place 4,1 --place 3,3");
    for flags in
        ["--place b4 --place d5", "--place B4 --place 4,4 --base 1", "--place ｂ４ --place d5"]
    {
        assert_eq!(output(flags), nauck, "{flags}");
    }
    assert_eq!(output("-n 4 --block b4 -f chess"), "a3 b1 c4 d2\n");
    // a1 is the bottom left corner at every size.
    assert_eq!(output("-n 4..5 -c --place a1"), "4 0\n5 2\n");
    let on_grid =
        printed(queens("--board - --place b4 -f chess").write_stdin("....\n".repeat(4)), 0);
    assert_eq!(on_grid, "a2 b4 c1 d3\n");
}

#[test]
fn an_error_names_a_square_as_it_was_typed() {
    for (flags, cause) in [
        ("--place i1", "square i1 is off the 8 by 8 board; chess squares go from a1 to h8"),
        ("--block a9", "square a9 is off"),
        ("--block a0", "square a0 is off"),
        ("-n 30 --any --place a31", "from a1 to z30"),
        ("--place a8 --place 3,3", "the queens on a8 and 3,3 attack each other"),
        ("--place b4 --block 4,1", "square b4 holds a queen and is blocked too"),
        ("--place b", "or a chess square, such as b4"),
        ("--place 王4", "or a chess square, such as b4"),
        ("--place b4 d5", "repeat the flag for each square: --place d5"),
    ] {
        refused(&mut queens(flags), cause);
    }
}

#[test]
fn a_blocked_square_is_shown() {
    assert_eq!(output("-n 4 --block 0,1 --bare"), "O#XO\nXOOO\nOOOX\nOXOO\n");
    assert!(output("-n 4 --block 0,1 -f pretty").contains(" # "));
}

#[test]
fn a_grid_is_read_in_many_forms() {
    let utf16: Vec<u8> =
        "\u{feff}.#..\r\n....\r\n....\r\n....".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (flags, grid) in [
        ("", &b".#..\n....\n....\n...."[..]),
        (
            "",
            b"\xef\xbb\xbfMy puzzle, no. 1\r\n\r\no * x o\r\n\r\nO O O O\r\no o o o\r\no o o o\r\n",
        ),
        ("", b"# a comment\n..q.\n....\n....\n....\n"),
        ("", b"Solution 1\nOOXO\nXOOO\nOOOX\nOXOO\n\n1 solution shown\n"),
        ("", b".,#,.,.\n.,.,.,.\n.,.,.,.\n.,.,.,.\n,,,\n"),
        ("", b",#,Q,\n,,,\n,,,\n,,,\n"),
        ("", b"4 x 4\n.#..\n....\n....\n....\n"),
        ("", b",,,\nQ,,,\n,,,\n,,,\n"),
        ("", b"*** 4 ***\n  0 1 2 3\n0 . # . .\n1 . . . .\n2 . . . .\n3 . . . .\n"),
        ("", b"+-+-+-+-+\n| |#| | |\n| | | | |\n| | | | |\n| | | | |\n+-+-+-+-+\n"),
        ("", br#"["..Q.", "....", "....", "...."]"#),
        ("-n 4", &utf16),
        ("--board-symbols Q,.,X", b".XQ.\n....\n....\n....\n"),
        ("--board-symbols 1,0,2", b"0 2 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n"),
    ] {
        assert_eq!(
            printed(queens(&format!("--board - -f columns {flags}")).write_stdin(grid), 0),
            "2 0 3 1\n"
        );
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_cause() {
    for (flags, grid, cause) in [
        ("", "....\n...\n....\n....", "line 2 has 3 cells"),
        ("", "....\n....\n....", "3 rows of 4 cells"),
        ("", "..\n..\n..", "line 3 is one row too many"),
        ("", "Q...\n..X.\n....\n....", "--board-symbols"),
        ("", "..z.\n....\n....\n....", "line 1: z is not"),
        ("", "....\n....\nabcd\n....\n....", "line 3"),
        ("", "Q...\n....\nQ...\n....", "0,0 and 2,0"),
        ("", "..??\n....\n....\n....\n....", "line 1: ? is not"),
        ("", ",#,,\nA title,,,\n,,,\n,,Q,\n,,,#\n,,,", "1 empty row too many"),
        ("", ",,,\n,#,,\n,,Q,\n,,,#\n,,,", "1 empty row too many"),
        ("", "", "no grid"),
        ("-n 5", "....\n....\n....\n....", "leave out -n"),
    ] {
        refused(queens(&format!("--board - {flags}")).write_stdin(grid), cause);
    }
}

#[test]
fn one_solution_has_no_heading_and_none_is_exit_1() {
    assert_eq!(output("-n 4 --any"), "OXOO\nOOOX\nXOOO\nOOXO\n");
    assert_eq!(
        output("-n 4 --random -l 2 --block 0,1"),
        "O#XO\nXOOO\nOOOX\nOXOO\n\nO#XO\nXOOO\nOOOX\nOXOO\n"
    );
    for arguments in ["-n 2 --any", "-n 3 --random", "-n 6 --any --place 0,0"] {
        queens(arguments).assert().code(1).stdout("").stderr(contains("no solution"));
    }
}

#[test]
fn huge_solutions_pass_the_checker() {
    for mode in ["--any", "--random --seed 1", "--any --place 7,7 --block 0,1"] {
        let solution = output(&format!("-n 200003 -f columns {mode}"));
        queens("check").write_stdin(solution).assert().success().stdout(contains("n = 200003"));
    }
}

#[test]
fn the_seed_that_stats_shows_repeats_the_draw() {
    let run = queens("-n 30 --random -l 3 -f csv --stats").output().unwrap();
    let stats = String::from_utf8(run.stderr).unwrap();
    let seed = stats.lines().find_map(|line| line.strip_prefix("seed: ")).unwrap();
    assert_eq!(
        output(&format!("-n 30 --random -l 3 -f csv --seed {seed} -j 1")).into_bytes(),
        run.stdout
    );
}

#[test]
fn a_count_picks_its_method() {
    queens("-n 16 -c --block 0,0 --stats").assert().success().stderr(contains("colour split"));
    let tight = "-n 20 -c --stats --place 0,0 --place 1,2 --place 2,4 --place 3,1 \
                 --place 4,3 --place 5,12 --place 6,14 --place 7,11";
    queens(tight).assert().success().stderr(contains("constraint search"));
}

#[test]
fn the_limit_on_a_grid_is_exact() {
    let grid = |n: usize| format!("{}\n", ".".repeat(n)).repeat(n);
    let solution = printed(queens("--board - --any -f csv").write_stdin(grid(5000)), 0);
    assert_eq!(solution.split(',').count(), 5000);
    refused(queens("--board - --any -f csv").write_stdin(grid(5001)), "5000");
}

#[test]
fn statistics_name_the_method_that_gave_the_answer() {
    for (arguments, words) in [
        ("-n 20 --any --block 0,0", "method: construction"),
        ("-n 12 --random", "draws: uniform"),
        ("-n 30 --random", "draws: nearly uniform"),
        ("-n 10001 --random -f csv", "draws: not uniform"),
        ("-a permutations -c", "queens placed: 109600"),
        ("-a forward-checking -c", "queens placed: 1724"),
    ] {
        queens(&format!("{arguments} --stats")).assert().success().stderr(contains(words));
    }
}

#[test]
fn min_conflicts_solves_or_is_undecided() {
    let solution = output("-n 300 --any -a min-conflicts -f csv --place 7,7");
    queens("check --place 7,7").write_stdin(solution).assert().success();
    refused(&mut queens("-n 3 --any -a min-conflicts"), "undecided");
}

#[test]
#[cfg(target_os = "linux")]
fn a_lack_of_memory_is_an_error() {
    let mut shell = assert_cmd::Command::new("sh");
    let script = "ulimit -v 400000; exec \"$0\" -n 100000000 --random -f columns";
    refused(shell.args(["-c", script, crate::QUEENS]), "not enough memory");
}

#[test]
fn a_puzzle_has_one_answer_and_needs_each_clue() {
    let count = |grid: &str| printed(queens("--board - -c").write_stdin(grid), 0);
    for (kind, clue) in [("queens", 'Q'), ("blocks", '#')] {
        let sheet = output(&format!("puzzle -n 7 --kind {kind} -l 4 --seed 5"));
        let puzzles: HashSet<_> = sheet.trim_end().split("\n\n").collect();
        assert_eq!(puzzles.len(), 4);
        for puzzle in puzzles {
            assert_eq!(count(puzzle), "1\n");
            assert!(puzzle.contains(clue));
            for (at, _) in puzzle.match_indices(clue) {
                let without_clue = format!("{}.{}", &puzzle[..at], &puzzle[at + 1..]);
                assert_ne!(count(&without_clue), "1\n");
            }
        }
        let figure = output(&format!("puzzle -n 7 --kind {kind} -l 4 --seed 5 -f svg"));
        let given_queens = figure.matches(r#"class="given""#).count();
        assert_eq!(given_queens + crate::blocked_squares(&figure), sheet.matches(clue).count());
    }
}

#[test]
fn a_small_board_has_few_puzzles_or_none() {
    queens("puzzle -n 3").assert().code(1).stdout("");
    queens("puzzle -n 4 -l 9").assert().code(2).stderr(contains("only 1 different"));
}

#[test]
fn too_few_puzzles_are_written_all_the_same() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["svg", "grid", "jsonl"] {
        let command = format!("puzzle -n 6 --limit 6 --seed 1 -f {format}");
        let file = folder.path().join(format!("worksheet.{format}"));
        queens(&command).arg("-o").arg(&file).assert().code(2).stderr(contains("only 3 different"));
        let written = std::fs::read_to_string(file).unwrap();
        assert!(!written.is_empty());
        assert_eq!(written, printed(&mut queens(&command), 2));
    }
    assert!(output("puzzle -n 8 --limit 6 -f svg").trim_end().ends_with("</svg>"));
}

#[test]
fn the_answers_of_a_worksheet_come_in_the_order_of_its_puzzles() {
    let command = "puzzle -n 8 --limit 6 --seed 1";
    let solve = |grid| printed(queens("--board - -f columns").write_stdin(grid), 0);
    let grids = output(command);
    let answers: String = grids.split("\n\n").map(solve).collect();
    assert_eq!(answers.lines().count(), 6);
    let jsonl = output(&format!("{command} -f jsonl"));
    assert_eq!(printed(queens("show -f columns").write_stdin(jsonl), 0), answers);
}

/// The first, in sorted order, of the eight rotations and reflections of an 8 × 8 `grid`.
fn least_image(grid: &str) -> Vec<Vec<u8>> {
    let mut rows: Vec<Vec<u8>> = grid.lines().map(|line| line.bytes().collect()).collect();
    let mut images = Vec::new();
    // To mirror and to transpose in turn goes through all eight.
    for _ in 0..4 {
        rows.reverse();
        images.push(rows.clone());
        rows = (0..8).map(|column| rows.iter().map(|row| row[column]).collect()).collect();
        images.push(rows.clone());
    }
    images.into_iter().min().unwrap()
}

#[test]
fn a_batch_of_exercises_has_answers_and_no_two_alike() {
    let mut grids = HashSet::new();
    for line in output("puzzle -n 8 -l 40 -f jsonl --seed 1").lines() {
        let puzzle: Value = serde_json::from_str(line).unwrap();
        let grid = puzzle["grid"].as_str().unwrap();
        assert_eq!(puzzle["clues"].as_array().unwrap().len(), grid.matches('Q').count());
        let solved =
            queens("--board - -f jsonl -l 1 -a iterative --stats").write_stdin(grid).assert();
        solved
            .stdout(format!("{}\n", puzzle["answer"]))
            .stderr(contains(format!("squares tried: {}\n", puzzle["difficulty"])));
        assert!(grids.insert(least_image(grid)), "{grid}");
    }
    assert_eq!(grids.len(), 40);
}

#[test]
fn a_square_may_be_typed_in_full_width_characters() {
    assert_eq!(output("--place 4，1 --place ３，３ -c"), "2\n");
}

#[test]
fn a_seed_picks_what_min_conflicts_finds() {
    let found =
        [1, 1, 2].map(|seed| output(&format!("-n 30 --any -a min-conflicts --seed {seed}")));
    assert_eq!(found[0], found[1]);
    assert_ne!(found[1], found[2]);
}
