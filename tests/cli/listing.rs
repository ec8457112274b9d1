//! The exact output of listings, and the help and the manual page.

use predicates::str::contains;

use crate::{output, printed, queens};

#[test]
fn formats() {
    for (arguments, expected) in [
        (
            "-n 4",
            "Solution 1\nOXOO\nOOOX\nXOOO\nOOXO\n\nSolution 2\nOOXO\nXOOO\nOOOX\nOXOO\n\n2 solutions\n",
        ),
        ("-n 1", "Solution 1\nX\n\n1 solution\n"),
        ("-n 2", "0 solutions\n"),
        ("-n 3 --bare", ""),
        ("-n 4 --bare", "OXOO\nOOOX\nXOOO\nOOXO\n\nOOXO\nXOOO\nOOOX\nOXOO\n"),
        (
            "-n 4 -l 1 --queen ♛ --empty=--",
            "Solution 1\n--♛----\n------♛\n♛------\n----♛--\n\n1 solution shown\n",
        ),
        (
            "-n 4 -u --queen Q --empty .",
            "Solution 1\n.Q..\n...Q\nQ...\n..Q.\n\n1 unique solution\n",
        ),
        ("-n 4 -f columns", "1 3 0 2\n2 0 3 1\n"),
        ("-n 4 -f tsv --base 1", "2\t4\t1\t3\n3\t1\t4\t2\n"),
        ("-n 4 -f csv", "1,3,0,2\n2,0,3,1\n"),
        ("-n 4 -f jsonl", "[1,3,0,2]\n[2,0,3,1]\n"),
        ("-n 4 -f json", "[\n[1,3,0,2],\n[2,0,3,1]\n]\n"),
        ("-n 4 -f json -l 1", "[\n[1,3,0,2]\n]\n"),
        ("-n 3 -f json", "[]\n"),
        ("-n 4 -f chess", "a2 b4 c1 d3\na3 b1 c4 d2\n"),
        ("-n 4 -f json -c", "2\n"),
        ("-n 1 -f pretty --base 1 --bare", "    1\n  ┌───┐\n1 │ ♛ │\n  └───┘\n"),
    ] {
        assert_eq!(output(arguments), expected, "queens {arguments}");
    }
}

#[test]
fn closing_lines() {
    for (arguments, line) in [
        ("", "92 solutions"),
        ("-u", "12 unique solutions"),
        ("-l 92", "92 solutions shown"),
        ("-l 93", "92 solutions"),
        ("-u -l 3 -f pretty", "3 unique solutions shown"),
    ] {
        assert_eq!(output(arguments).lines().last(), Some(line));
    }
}

#[test]
fn colour_is_for_terminals_unless_asked_for() {
    assert!(!output("-n 4 -f pretty").contains('\x1b'));
    let mut forced = queens("-n 4 -f pretty");
    assert!(printed(forced.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), 0).contains('\x1b'));
    assert!(
        printed(queens("-n 4 -f pretty --color always").env("NO_COLOR", "1"), 0).contains('\x1b')
    );
}

#[test]
fn threads_do_not_change_the_bytes() {
    assert_eq!(output("-n 14 -j 1"), output("-n 14 -j 7"));
}

#[test]
fn a_figure_has_every_queen_and_every_attack() {
    let figure = output("-n 6 -f svg");
    assert_eq!(figure.matches("href=\"#queen\"").count(), 4 * 6);
    assert!(figure.ends_with("</svg>\n"));
    let attack = printed(queens("show -f svg").write_stdin("0 4 7 5 4 6 1 3"), 0);
    assert_eq!(attack.matches("<line ").count(), 3);
}

#[test]
fn completions_and_the_manual_know_every_command() {
    for arguments in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = output(arguments).replace("\\-", "-");
        assert!(
            ["checkpoint", "input-queen", "trace", "merge"].iter().all(|word| text.contains(word)),
            "{arguments}"
        );
    }
}

#[test]
fn the_manual_has_an_empty_date_and_names_the_values_of_flags() {
    let page = output("man");
    assert!(
        page.starts_with(".TH QUEENS 1 \"\" \"queens ") && page.contains("[\\-n\\ <N>]"),
        "{page}"
    );
}

#[test]
fn the_manual_describes_every_flag() {
    let page = output("man");
    // In roff, `.TP` starts an entry: the flag on one line, and its description on the next.
    for entry in page.split(".TP\n").skip(1) {
        assert!(
            entry.lines().nth(1).is_some_and(|line| !line.is_empty() && !line.starts_with('.')),
            "{entry}"
        );
    }
}

#[test]
fn the_short_help_fits_a_screen() {
    let help = output("-h");
    assert!(help.lines().count() <= 45 && !help.contains("--checkpoint"), "{help}");
    let help = output("--help");
    assert!(help.lines().count() <= 80 && help.contains("--checkpoint"), "{help}");
}

#[test]
fn a_wide_symbol_keeps_the_frame() {
    let board = output("-n 4 -l 1 --bare -f pretty --queen 皇");
    // 皇 is two cells wide, so it is counted twice.
    let widths: Vec<_> = board
        .lines()
        .skip(1)
        .map(|line| line.chars().count() + line.matches('皇').count())
        .collect();
    assert_eq!(widths, [20; 6]);
}

#[test]
fn pages_and_figures_are_ascii() {
    for arguments in [
        "trace -f html",
        "trace -f dot --block 0,0",
        "-n 4 -f svg",
        "compare -n 4 -f svg",
        "puzzle -f svg",
    ] {
        assert!(output(arguments).is_ascii(), "{arguments}");
    }
}

#[test]
fn a_skip_prints_the_rest_of_the_listing() {
    assert_eq!(output("--skip 91 -l 1 --base 1 -f columns"), "8 4 1 3 6 2 7 5\n");
    let last = output("--skip 90");
    assert!(last.starts_with("Solution 91\n") && last.ends_with("\n2 solutions shown\n"));
    for flags in ["-n 14", "-n 14 --block 0,5 --block 7,7", "-n 12 -u", "-n 11 -a recursive"] {
        let all = output(&format!("{flags} -f columns"));
        let skip = all.lines().count() * 2 / 3;
        let wanted: String = all.split_inclusive('\n').skip(skip).collect();
        assert!(output(&format!("{flags} -f columns --skip {skip}")) == wanted, "{flags}");
    }
    queens("--skip 92 -f json").assert().code(1).stdout("[]\n");
    queens("-n 16 --skip 99999999")
        .assert()
        .code(1)
        .stdout("")
        .stderr(contains("14772512 solutions"));
}
