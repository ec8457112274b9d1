//! A bad request gets exit status 2, no output, and a message that names the cause.

use predicates::prelude::*;
use predicates::str::contains;

use crate::{queens, refused};

#[test]
fn bad_arguments() {
    for (arguments, cause) in [
        ("6", "-n 6"),
        ("-n 6 columns", "-f columns"),
        ("-n 6 trace", "only -o may come before"),
        ("--random -a min-conflicts", "some solutions are more likely"),
        ("check --encoding cp437", "ibm866"),
        ("trace 5", "-n 5"),
        ("--n 6", "-n 6"),
        ("--block 0,3 5,4", "repeat the flag for each square: --block 5,4"),
        ("-n 30 -c", "--estimate"),
        ("4,1", "write --place 4,1"),
        ("--place 4 1", "with a comma between them"),
        ("-n 6 -count", "write --count"),
        ("check -all", "write --all"),
        ("-n 4-8 -c", "a range such as 4..8"),
        ("-n 4..30 -c", "is 29"),
        ("-n 4..6", "--count"),
        ("-n 6..4 -c", "4..6"),
        ("-n 4..6,5 -c", "5 is there twice"),
        ("-n 6, -c", "a list such as 6,8"),
        ("-n 1001 --estimate", "1000"),
        ("--estimate --block 0,0", "open board"),
        ("-a min-conflicts", "--any"),
        ("--template {row}", "{columns}"),
        ("--template {n", "{{"),
        ("--template {n} -f csv", "cannot be used with"),
        ("--footer {columns}", "{total}"),
        ("--separator 1234567890123", "12 bytes"),
        ("compare -a min-conflicts", "--first"),
        ("puzzle -n 65", "64"),
        ("puzzle -n 33 --kind blocks", "32"),
        ("-n 0", "from 1 to"),
        ("-n -4", "from 1 to"),
        ("-n six", "whole number"),
        ("-n 99999999999999999999", "1000000000"),
        ("-n 65", "limit for listing is 64"),
        ("-n 1000000", "limit for listing is 64"),
        ("-n 30 -c", "is 29"),
        ("-n 65 -c -a recursive", "is 64"),
        ("-n 27 -f chess", "n = 26"),
        ("-n 1000000 --any", "-f columns"),
        ("-n 1000000000 --random -f columns", "100000000"),
        ("-n 10 -f svg", "--limit"),
        ("-l 0", "from 1 to"),
        ("-j 0", "from 1 to 256"),
        ("-j 257", "from 1 to 256"),
        ("--base 2", "give 0 or 1"),
        ("-c -l 3", "cannot be used with"),
        ("--any --random", "cannot be used with"),
        ("--any -a recursive", "leave out --algorithm"),
        ("--seed 1", "--random"),
        ("--queen O", "different"),
        ("--queen # --block 0,0", "blocked"),
        ("--shard 1/2", "--count"),
        ("-c --shard 0/2", "1 <= I <= TOTAL"),
        ("-c --shard 1/1000001", "1000000"),
        ("-c --shard 1/2 -u", "merge --unique"),
        ("-c --shard 1/2 -a iterative", "colour split"),
        ("--place 8,0", "8,0 is off"),
        ("--place 0,1 --base 1", "start at 1"),
        ("--place 1,1 --place 3,3 --base 1", "1,1 and 3,3 attack each other along a diagonal"),
        ("--place 1,1 --block 1,1", "1,1 holds a queen and is blocked"),
        ("--place 1", "such as 4,1"),
        ("-u --block 0,0", "open board"),
        ("-c -u --block 0,0", "open board"),
        ("--board no-such-file", "no-such-file"),
        ("trace -n 10 -f html", "--limit"),
        ("trace -n 40 -f dot", "--limit"),
        ("check --all -n 21", "n = 20"),
        ("check --board -", "both"),
    ] {
        refused(&mut queens(arguments), cause);
    }
    refused(queens("-c").env("QUEENS_BACKEND", "abacus"), "portable");
}

#[test]
fn advice_fits_the_command() {
    // An error must not suggest a flag that would be refused too.
    queens("trace -n 65").assert().code(2).stderr(contains("--any").not());
    for (arguments, advice) in [
        ("-n 100 --place 0,0 -c", "--estimate"),
        ("-n 1001 -c", "--estimate"),
        ("-n 100 --estimate --block 0,0", "--count"),
    ] {
        queens(arguments).assert().code(2).stderr(contains(advice).not());
    }
    // The command that an error suggests, between backticks, must work.
    let refusal = queens("-n 6000 -u -l 1").assert().code(2).get_output().stderr.clone();
    let advice = str::from_utf8(&refusal).unwrap().split('`').nth(1).unwrap();
    queens(advice.trim_start_matches("queens")).assert().success();
}

#[test]
fn errors_do_not_repeat_escape_codes_from_arguments() {
    // `\x1b]0;t\x07` would set the title of the terminal's window.
    for flag in ["--queen", "--template", "-f", "--board", "-n", "trace", "check"] {
        for argument in ["{\x1b]0;t\x07}", "--\x1b]0;t\x07"] {
            let mut command = queens(flag);
            let refusal =
                command.arg(argument).arg("--base=2").env("CLICOLOR_FORCE", "1").assert().code(2);
            refusal.stderr(contains("\x1b]").not().and(contains("\x07").not()));
        }
    }
}
