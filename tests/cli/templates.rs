//! How placements are printed: templates, boards in JSON, and the format that a file's name asks for.

use std::fs;

use crate::{output, printed, queens, refused};

#[test]
fn layouts() {
    for (arguments, expected) in [
        (
            r"--template {number:3}/{n}:{{{columns}}}\t\\n",
            "  1/4:{1 3 0 2}\t\\n\n  2/4:{2 0 3 1}\t\\n\n",
        ),
        (
            r"--template {board}\n{columns} --separator | -l 1",
            "O|X|O|O\nO|O|O|X\nX|O|O|O\nO|O|X|O\n1|3|0|2\n",
        ),
        ("--template {number} --skip 1 --footer {total}/{n}", "2\n1/4\n"),
        ("-l 1 --footer end", "Solution 1\nOXOO\nOOOX\nXOOO\nOOXO\n\nend\n"),
        ("-f csv --header --base 1", "row1,row2,row3,row4\n2,4,1,3\n3,1,4,2\n"),
        ("-f tsv --header --transpose -l 1", "column0\tcolumn1\tcolumn2\tcolumn3\n2\t0\t3\t1\n"),
        ("--transpose --bare --block 0,1", "OXOO\n#OOX\nXOOO\nOOXO\n"),
        ("-f chess --separator , --any", "a2,b4,c1,d3\n"),
    ] {
        assert_eq!(output(&format!("-n 4 {arguments}")), expected, "{arguments}");
    }
}

/// A listing has fast paths (`PackedWriter` and `EmptyBoard`), and `show` draws each cell the plain way.
#[test]
fn a_listing_and_show_print_alike() {
    for (n, pick) in [(9, ""), (10, ""), (40, "--random --seed 1 -l 3"), (150, "--any")] {
        let lists = output(&format!("-n {n} {pick} -f csv"));
        for flags in [
            "--bare",
            "--bare --queen ♛ --empty □ --separator ，",
            "--bare --queen QQ --transpose",
            "--template {number:2}{columns}{board}{columns} --separator -> --base 1 --footer {total}",
            "-f csv --header --transpose",
            "-f json --base 1",
            "-f json --queen Q --empty .",
            r#"-f jsonl --queen " --empty \"#,
            "--template {number}:{board}{columns}",
            if n == 10 { "-f tsv" } else { "-f svg --transpose" },
        ] {
            let shown = printed(queens(&format!("show {flags}")).write_stdin(&lists[..]), 0);
            assert_eq!(output(&format!("-n {n} {pick} {flags}")), shown, "{n} {flags}");
        }
    }
}

#[test]
fn a_symbol_makes_json_print_boards() {
    for (flags, expected) in [
        ("--queen Q --empty .", [".Q..", "...Q", "Q...", "..Q."]),
        ("--queen Q", ["OQOO", "OOOQ", "QOOO", "OOQO"]),
        ("--empty . --block 0,0 --transpose", ["#.X.", "X...", "...X", ".X.."]),
        (r#"--queen " --empty \"#, [r#"\"\\"#, r#"\\\""#, r#""\\\"#, r#"\\"\"#]),
    ] {
        let array = output(&format!("-n 4 -f json {flags}"));
        let boards: Vec<Vec<String>> = serde_json::from_str(&array).unwrap();
        assert_eq!(boards.len(), 2);
        assert_eq!(boards[0], expected, "{flags}");
        let line = output(&format!("-n 4 -l 1 -f jsonl {flags}"));
        assert_eq!(serde_json::from_str::<Vec<String>>(&line).unwrap(), expected, "{flags}");
    }
    assert_eq!(output("-n 3 -f json --queen Q"), "[]\n");
    refused(&mut queens("-f json --queen O"), "two different symbols");
    refused(&mut queens("-f json --queen Q --separator _"), "--separator");
}

/// Runs the commands in the row of docs/output.md that starts with `name`, and joins their outputs.
fn run_recipe(name: &str) -> String {
    let page = fs::read_to_string("docs/output.md").unwrap();
    let row = page.lines().find(|line| line.starts_with(&format!("| {name}"))).unwrap();
    let mut text = String::new();
    for arguments in row.split('`').filter_map(|code| code.strip_prefix("queens ")) {
        text += &printed(queens("").args(shlex::split(arguments).unwrap()), 0);
    }
    text
}

#[test]
fn the_recipes_of_the_manual_print_their_layouts() {
    let recipes = [
        (
            "LeetCode 51",
            "[\n[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],\n[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]\n]\n",
        ),
        ("Luogu P1219", "2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3\n4\n"),
        // Each line has row 2 in column 1, and the lines are sorted.
        (
            "UVa 750",
            concat!(
                " 1      2 4 6 8 3 1 7 5\n",
                " 2      2 5 7 1 3 8 6 4\n",
                " 3      2 5 7 4 1 8 6 3\n",
                " 4      2 6 1 7 4 8 3 5\n",
                " 5      2 6 8 3 1 4 7 5\n",
                " 6      2 7 3 6 8 5 1 4\n",
                " 7      2 7 5 8 1 4 6 3\n",
                " 8      2 8 6 1 3 5 7 4\n",
            ),
        ),
        ("OpenJudge 2754", "84136275\n"),
        ("A tab after every number", "1\t3\t0\t2\t\n2\t0\t3\t1\t\n执行完毕 一共有2种解法\n"),
        (
            "Numbered 0/1 boards",
            "No. 1\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\nNo. 2\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n",
        ),
    ];
    for (name, expected) in recipes {
        assert_eq!(run_recipe(name), expected, "{name}");
    }
    let page = fs::read_to_string("docs/output.md").unwrap();
    assert_eq!(page.matches("| `queens ").count(), recipes.len(), "a recipe has no test");
}

#[test]
fn the_sheet_of_the_readme_is_what_the_command_prints() {
    let saved = fs::read_to_string("docs/six.svg").unwrap();
    assert!(saved == output("-n 6 -f svg"), "run `queens -n 6 -o docs/six.svg`");
}

#[test]
fn tsv_and_md_choose_their_formats() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name, start) in [
        ("-n 4", "a.tsv", "1\t3\t0\t2\n"),
        ("-n 4..5 -c", "a.TSV", "n\tsolutions\n"),
        ("compare -n 4", "a.tsv", "n\talgorithm\t"),
        (r"-n 4 --bare --queen 1 --empty 0 --separator \t", "a.tsv", "0\t1\t0\t0\n"),
        ("compare -n 4", "a.md", "|  n | algorithm "),
        ("compare -n 4 -f csv", "a.md", "n,algorithm,"),
        ("-n 4", "notes.md", "Solution 1\nOXOO\n"),
        ("-n 4 --template ({columns})", "a.csv", "(1 3 0 2)\n"),
        ("trace", "a.svg", "<svg "),
    ] {
        printed(queens(&format!("{arguments} -o {name}")).current_dir(&folder), 0);
        let written = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(written.starts_with(start), "{arguments} -o {name}: {written}");
    }
}

#[test]
fn a_name_that_promises_another_kind_of_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, advice) in [
        ("-n 6 -o a.png", "is svg: give -o a name that ends in .svg\n"),
        ("-n 6 -f svg -o a.PDF", "is svg: give -o a name that ends in .svg\n"),
        ("-n 6 -f pretty -o a.jpg", "ends in .svg, and leave out -f\n"),
        ("-n 6 -o a.xlsx", "is csv"),
        ("-n 6 -o a.docx", "is plain text: give -o a name that ends in .txt\n"),
        ("-n 6 -f csv -o a.csv.gz", "as .gz"),
        ("-n 6 --template {n} -o a.png", "ends in .txt\n"),
        ("-n 6 -c -o a.png", "is plain text"),
        ("-n 6 --estimate -o a.ods", "is csv"),
        ("compare -o a.docx", "is markdown: give -o a name that ends in .md\n"),
        ("compare -o a.pptx", "is svg"),
        ("trace -o a.pdf", "is svg"),
        ("trace -o a.mp4", "is html"),
        ("trace -o a.xls", "is jsonl"),
        (
            "trace -o a.tsv",
            "as .tsv; give -o a name that ends in .txt, .jsonl, .dot, .svg or .html\n",
        ),
        // These two commands have no -f, so the advice must not name it.
        (
            "merge -o a.dot",
            "as .dot; give -o a name that ends in .txt, .tsv, .csv, .jsonl or .json\n",
        ),
        ("man -o a.html", "as .html; give -o a name that ends in .txt\n"),
        ("puzzle -o a.pdf", "is svg"),
        ("check -o a.xlsx", "is csv"),
        ("show -o a.png", "is svg"),
        ("merge -o a.pdf", "is plain text"),
        ("man -o a.pdf", "is plain text"),
    ] {
        refused(queens(arguments).current_dir(&folder), advice);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_board_too_large_for_a_template_is_advised_a_placeholder_and_not_a_flag() {
    refused(&mut queens("-n 6000 --any --template {board}"), "{columns} in a template");
}
