//! The examples of the README and of docs/.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![PathBuf::from("README.md")];
    for entry in fs::read_dir("docs").unwrap() {
        let path = entry.unwrap().path();
        if path.extension() == Some("md".as_ref()) {
            pages.push(path);
        }
    }
    pages
}

#[test]
fn console_examples_print_what_they_say() {
    // trycmd skips an example whose binary it cannot find, so name the binary,
    // and allow no example to run another.
    let examples = trycmd::TestCases::new();
    examples.register_bin("queens", Path::new(crate::QUEENS));
    let mut commands = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for command in text.lines().filter_map(|line| line.strip_prefix("$ ")) {
            assert_eq!(command.split(' ').next(), Some("queens"), "{page:?}");
            commands += 1;
        }
        examples.case(page);
    }
    assert!(commands >= 10);
    examples.run();
}

/// Runs the `sh` examples that need only `queens`. Each page has its own folder, so an example can
/// read the files that an earlier one wrote.
#[cfg(unix)]
mod sh_examples {
    use std::fs;
    use std::path::Path;

    /// An example with one of these words needs more: a program to run, the folder `outputs`,
    /// a script's variables, or GNU parallel.
    const NEEDS_MORE: [&str; 4] = ["--run", "outputs", "$", "{}"];

    /// These take from seconds to hours. They run with a smaller n.
    const SMALLER: [(&str, &str); 4] = [
        ("-n 23 --count", "-n 13 --count"),
        ("-n 100 --estimate", "-n 6 --estimate"),
        ("queens compare", "queens compare -n 4..6"),
        ("-n 1000000 ", "-n 1000 "),
    ];

    fn lines_of_sh_blocks(page: &str) -> Vec<&str> {
        let mut lines = Vec::new();
        for block in page.split("```sh\n").skip(1) {
            let (code, _) = block.split_once("```").unwrap();
            lines.extend(code.lines());
        }
        lines
    }

    fn needs_only_queens(line: &str) -> bool {
        let mut programs = line.split(" | ").map(|command| command.split(' ').next());
        programs.all(|program| matches!(program, Some("queens" | "echo")))
            && !NEEDS_MORE.iter().any(|word| line.contains(word))
    }

    /// The name after `-o`, if there is one.
    fn output_file(line: &str) -> Option<&str> {
        line.split_whitespace().skip_while(|&word| word != "-o").nth(1)
    }

    fn run(line: &str, folder: &Path) {
        // `$0` is the path of the binary.
        let mut script = format!("set -o pipefail; queens() {{ \"$0\" \"$@\"; }}\n{line}");
        for (large, small) in SMALLER {
            script = script.replace(large, small);
        }
        let mut shell = assert_cmd::Command::new("bash");
        shell.args(["-c", &script, crate::QUEENS]).current_dir(folder);
        let run = shell.assert().append_context("example", line.to_string()).success();
        let result = match output_file(line) {
            Some(name) => fs::read(folder.join(name)).unwrap(),
            None => run.get_output().stdout.clone(),
        };
        assert!(!result.is_empty(), "{line}");
    }

    #[test]
    fn each_succeeds_and_has_a_result() {
        let mut examples = 0;
        for page in super::pages() {
            let folder = tempfile::tempdir().unwrap();
            for line in lines_of_sh_blocks(&fs::read_to_string(page).unwrap()) {
                if needs_only_queens(line) {
                    run(line, folder.path());
                    examples += 1;
                }
            }
        }
        assert!(examples >= 20, "{examples}");
    }
}
