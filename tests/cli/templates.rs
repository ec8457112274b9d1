//! `--template` and the flags that go with it.

use crate::{output, printed, queens};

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

/// A listing uses a stencil or pokes its queens into a ready board, and `show` draws each cell.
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
            "--template {number}:{board}{columns}",
            if n == 10 { "-f tsv" } else { "-f svg --transpose" },
        ] {
            let shown = printed(queens(&format!("show {flags}")).write_stdin(&lists[..]), 0);
            assert_eq!(output(&format!("-n {n} {pick} {flags}")), shown, "{n} {flags}");
        }
    }
}
