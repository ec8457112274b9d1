//! Classes of source files, as students hand them in. Each right program prints one solution.

use std::fs;
use std::path::Path;

use super::{assert_finding, folder_of, lacks_compiler, rows, rows_of, verdicts};
use crate::queens;

const C_MAIN: &str = "#include <stdio.h>\nint main() { puts(\"1 3 0 2\"); }";
const C_CALLER: &str = "#include \"show.h\"\nint main() { show(); }";
const C_HEADER: &str = "int count;\nvoid show(void);";
const C_HELPER: &str =
    "#include <stdio.h>\n#include \"show.h\"\nvoid show() { puts(\"1 3 0 2\"); }";

fn count_files(folder: &Path) -> usize {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { 1 + count_files(&path) } else { 1 }).sum()
}

/// Grades `files` as a class, and checks that nothing is written among them.
fn grade<Bytes: AsRef<[u8]>>(files: &[(&str, Bytes)], code: i32) -> Vec<serde_json::Value> {
    let folder = folder_of(files);
    let before = count_files(folder.path());
    let mut check = queens("check -f jsonl -n 4 --timeout 60 . --run");
    // A container has no locale.
    let rows = rows_of(check.current_dir(&folder).env("LC_ALL", "C"), code);
    assert_eq!(count_files(folder.path()), before);
    rows
}

#[test]
fn c_in_old_and_new_styles_builds() {
    if lacks_compiler("c") {
        return;
    }
    let utf_16 = format!("\u{feff}{C_MAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let math = "#include <math.h>\n#include <stdio.h>\n\
                int main(int n, char **a) { printf(\"1 3 0 %d\", (int) sqrt(3.5 + n)); }";
    let old = "inline two() { return 2; }\nmain() { printf(\"1 3 0 %d\", two()); }";
    let files: [(&str, Vec<u8>); 4] = [
        ("-math.c", math.into()),
        ("OLD.C", old.into()),
        ("Visual Studio.c", utf_16),
        ("Иван Петров/八 皇后.c", C_MAIN.into()),
    ];
    assert_eq!(grade(&files, 0).len(), 4);
}

#[test]
fn c_programs_get_only_the_helpers_that_they_need() {
    if lacks_compiler("c") {
        return;
    }
    let files = [
        ("ide/cmake-build-debug/CMakeFiles/3.27/CompilerIdC/CMakeCCompilerId.c", C_MAIN),
        ("ide/include/show.h", C_HEADER),
        ("ide/lib/output.c", C_HELPER),
        ("ide/report.docx", ""),
        ("ide/src/main.c", C_CALLER),
        ("ide/src/old try.c", "this does not compile"),
        ("includes/main.c", "#include \"show.c\"\nint main() { show(); }"),
        ("includes/show.c", C_HELPER),
        ("includes/show.h", C_HEADER),
        ("shared/loop.c", C_CALLER),
        ("shared/recursive.c", C_CALLER),
        ("shared/show - Copy.c", C_HELPER),
        ("shared/show.c", C_HELPER),
        ("shared/show.h", C_HEADER),
        ("typo/main.c", C_CALLER),
        ("typo/show.c", "void show() { puts(\"\") }"),
        ("typo/show.h", C_HEADER),
        ("without main.c", "void solve() {}"),
        ("wrong system.c", "#include <no-such-conio.h>\nint main() {}"),
    ];
    let rows = grade(&files, 1);
    let expected = [
        "./ide ok",
        "./includes ok",
        "./shared/loop.c ok",
        "./shared/recursive.c ok",
        "./typo build-failed",
        "./without main.c build-failed",
        "./wrong system.c build-failed",
    ];
    assert_eq!(verdicts(&rows), expected);
    assert_finding(&rows[4], "`show.c:1:");
    assert_finding(&rows[5], "has no `main` function");
    assert_finding(&rows[6], "no-such-conio.h");
}

#[test]
fn cpp_builds_with_old_names_and_with_helpers_in_c() {
    if lacks_compiler("c") || lacks_compiler("cpp") {
        return;
    }
    let old = "#include <cstdio>\n#include <array>\nusing namespace std;\nint size = 2;\n\
               int main() { printf(\"1 3 0 %d\", size); }";
    let files = [
        ("mixed/main.cpp", "extern \"C\" void show();\nint main() { delete new int; show(); }"),
        ("mixed/show.c", C_HELPER),
        ("mixed/show.h", C_HEADER),
        ("old.cc", old),
    ];
    assert_eq!(verdicts(&grade(&files, 0)), ["./mixed ok", "./old.cc ok"]);
}

#[test]
fn stand_ins_come_after_the_students_own_code() {
    if lacks_compiler("c") || lacks_compiler("cpp") {
        return;
    }
    let own_clrscr = "#include <conio.h>\nvoid clrscr() { puts(\"1 3 0 2\"); }\n\
                      void main(int n, const char *a[]) { if (n == 1) clrscr(); return; } // end";
    let files = [
        ("getch.c", "#include <CONIO.H>\nvoid main() { if (getch() == '4') puts(\"1 3 0 2\"); }"),
        ("gotoxy.cpp", "#include <conio.h>\nint main() { gotoxy(1, 1); }"),
        ("own/include/pch.h", "#include <stdio.h>\n#define ANSWER \"1 3 0 2\""),
        ("own/main.c", "#include \"pch.h\"\nint main() { puts(ANSWER); }"),
        ("own clrscr.cpp", own_clrscr),
    ];
    let rows = grade(&files, 1);
    let expected = ["./getch.c ok", "./gotoxy.cpp build-failed", "./own ok", "./own clrscr.cpp ok"];
    assert_eq!(verdicts(&rows), expected);
    assert_eq!([&rows[0]["exit"], &rows[3]["exit"]], [0, 0]);
}

#[cfg(unix)]
#[test]
fn an_error_in_a_gbk_source_keeps_the_files_name() {
    if lacks_compiler("c") {
        return;
    }
    let folder = folder_of(&[("八皇后.c", b"int main() { puts(\"\xb9\xb2\xd3\xd0\"); m++; }")]);
    let mut check = queens("check -f jsonl --run 八皇后.c");
    let rows = rows_of(check.current_dir(&folder).env("LC_ALL", "C.UTF-8"), 1);
    assert_finding(&rows[0], "`八皇后.c:1:");
    assert_finding(&rows[0], "'m'");
}

#[test]
fn java_builds_whatever_its_files_are_called() {
    if lacks_compiler("java") {
        return;
    }
    let main = |body: &str| format!("public static void main(String[] a) {{ {body} }}");
    let board = r#"System.out.println("□♛□□\n□□□♛\n♛□□□\n□□♛□");"#;
    let show = format!("class Show {{ static void show() {{ {board} }} }}");
    let caller = main("Show.show();");
    let files = [
        ("packages/src/lab/Broken.java", "class Broken {".into()),
        ("packages/src/lab/Main.java", format!("package lab; class Main {{ {caller} }}")),
        ("packages/src/lab/Show.java", format!("package lab; {show}")),
        ("two/Loop.java", format!("{show} public class Loop {{ {caller} }}")),
        ("two/Recursive.java", format!("{show} public class Recursive {{ {caller} }}")),
        ("typo (1).java", format!("public class Queens {{ {} }}", main("int n"))),
        ("张三 2024.java", format!("\u{feff}public class 八皇后 {{ {} }}", main(board))),
    ];
    let rows = grade(&files, 1);
    let expected = [
        "./packages ok",
        "./two/Loop.java ok",
        "./two/Recursive.java ok",
        "./typo (1).java build-failed",
        "./张三 2024.java ok",
    ];
    assert_eq!(verdicts(&rows), expected);
    assert_finding(&rows[3], "`typo (1).java:1: error: ';' expected`");
}

#[test]
fn python_programs_are_told_from_their_modules_and_kept_apart() {
    if lacks_compiler("py") {
        return;
    }
    let helper = "ANSWER = list((1, 3, 0, 2))";
    let files = [
        ("data/lab/main.py", "print(open('answer.txt').read()); open('log.txt', 'w')"),
        ("data/lab/answer.txt", "1 3 0 2"),
        ("ide/env/bin/activate_this.py", "print()"),
        ("ide/env/pyvenv.cfg", ""),
        ("ide/src/board.py", helper),
        ("ide/src/main.py", "from src.board import ANSWER\nprint(ANSWER)"),
        ("ide/src/tempCodeRunnerFile.py", "print(ANSWER)"),
        ("ide/src/unused.py", "def unused():\n    pass"),
        ("ide/test_main.py", "import unittest, src.main\nunittest.main()"),
        ("imports random.py", "import random\nrandom.random()\nprint(1, 3, 0, 2)"),
        ("package/__main__.py", "from .board import ANSWER\nprint(ANSWER)"),
        ("package/board.py", helper),
        ("python 2.py", "print 'hello'"),
        ("random.py", "print(1, 3, 0, 2)\n1 / 0"),
    ];
    let rows = grade(&files, 1);
    let expected = [
        "./data ok",
        "./ide ok",
        "./imports random.py ok",
        "./package ok",
        "./python 2.py build-failed",
        "./random.py crashed",
    ];
    assert_eq!(verdicts(&rows), expected);
    assert_finding(&rows[4], "SyntaxError");
    assert_finding(&rows[5], "`ZeroDivisionError: division by zero`, `File \"random.py\", line 2");
    // Its output was not lost in a buffer.
    assert_eq!(rows[5]["placements"], 1);
}

#[test]
fn the_files_of_a_flat_export_are_grouped_by_student() {
    if lacks_compiler("py") {
        return;
    }
    let (main, board) = ("import board\nboard.show()", "def show(): print(1, 3, 0, 2)");
    let files = [
        ("Cy Lee_77_assignsubmission_file_board.py", board),
        ("Cy Lee_77_assignsubmission_file_main.py", main),
        ("ann_1001_5001_main-1.py", main),
        ("ann_1001_5003_report.pdf", ""),
        ("ann_LATE_1001_5002_board.py", board),
        ("bob_1002_5004_report.pdf", ""),
        ("lab_2024_0001_a.py", "print(1, 3, 0, 2)"),
        ("lab_2024_0002_a.py", "print(0, 0, 0, 0)"),
    ];
    let expected = [
        "./Cy Lee_77 ok",
        "./ann_1001 ok",
        "./bob_1002 no-source",
        "./lab_2024 ok",
        "./lab_2024_0002_a.py invalid",
    ];
    assert_eq!(verdicts(&grade(&files, 1)), expected);
    let folder = folder_of(&files);
    assert_eq!(rows(&folder, "--run ann_1001_5001_main-1.py", 0).len(), 1);
    assert_eq!(verdicts(&rows(&folder, "--run ann_1001", 0)), ["./ann_1001 ok"]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let executable = std::fs::Permissions::from_mode(0o755);
        std::fs::set_permissions(folder.path().join(files[3].0), executable).unwrap();
        assert_eq!(verdicts(&rows(&folder, ". --run {}", 1)), expected);
    }
}

#[test]
fn a_name_from_canvas_keeps_a_number_that_is_its_own() {
    if lacks_compiler("py") {
        return;
    }
    let files = [
        ("ann_1001_5001_main-1.py", "print(open('list-4.txt').read())"),
        ("ann_1001_5002_list-4.txt", "1 3 0 2"),
        ("bob_1002_5003_main.py", "print(open('list.txt').read())"),
        ("bob_1002_5004_list-1.txt", "1 3 0 2"),
        ("cy_1003_5005_main.py", "print(open('list-1.txt').read(), open('list-2.txt').read())"),
        ("cy_1003_5006_list-1.txt", "1 3 0 2\n"),
        ("cy_1003_5007_list-2-1.txt", "2 0 3 1"),
        ("di_1004_5008_task-1.py", "print(1, 3, 0, 2)"),
        ("di_1004_5009_task-2.py", "print(0, 0, 0, 0)"),
        (
            "ed_77_assignsubmission_file_main-1.py",
            "assert __file__.endswith('main-1.py')\nprint(1, 3, 0, 2)",
        ),
    ];
    let expected = [
        "./ann_1001 ok",
        "./bob_1002 ok",
        "./cy_1003 ok",
        "./di_1004_5008_task-1.py ok",
        "./di_1004_5009_task-2.py invalid",
        "./ed_77 ok",
    ];
    assert_eq!(verdicts(&grade(&files, 1)), expected);
}

#[test]
fn rust_builds_with_its_modules_in_any_edition() {
    if lacks_compiler("rs") {
        return;
    }
    let files = [
        ("2015.rs", "fn main() { let async = 2; println!(\"1 3 0 {}\", async); }"),
        ("cargo/build.rs", "fn main() {}"),
        ("cargo/src/board/mod.rs", "pub fn show() { println!(\"1 3 0 2\"); }"),
        ("cargo/src/main.rs", "mod board;\nfn main() { board::show(); }"),
        ("my lab.rs", "fn main() { let a = vec![0]; println!(\"{}\", a[a.len()]); }"),
        ("typo.rs", "fn main() {\n    show();\n}"),
    ];
    let rows = grade(&files, 1);
    let expected = ["./2015.rs ok", "./cargo ok", "./my lab.rs crashed", "./typo.rs build-failed"];
    assert_eq!(verdicts(&rows), expected);
    assert_finding(&rows[2], "panicked at my lab.rs:1:46:`, `index out of bounds");
    assert_finding(&rows[3], "`typo.rs:2:5: error[E0425]");
}

#[cfg(unix)]
#[test]
fn python_as_a_command_writes_nothing_among_the_submissions() {
    if lacks_compiler("py") {
        return;
    }
    let folder = folder_of(&[("ann/a.py", "import b\nb.f()"), ("ann/b.py", "def f(): print(0)")]);
    let before = count_files(folder.path());
    let mut check = queens("check -n 1 . --run python3 {}");
    check.current_dir(&folder).env_remove("PYTHONDONTWRITEBYTECODE").assert().success();
    assert_eq!(count_files(folder.path()), before);
}

#[test]
fn a_program_after_run_has_its_neighbours_and_its_arguments() {
    if lacks_compiler("c") {
        return;
    }
    let main = "#include \"show.h\"\nint main(int n, char **a) { if (a[1][0] == '4') show(); }";
    let folder =
        folder_of(&[("lab/main.c", main), ("lab/show.c", C_HELPER), ("lab/show.h", C_HEADER)]);
    assert_eq!(verdicts(&rows(&folder, "-n 4 --run lab {n}", 0)), ["lab ok"]);
    assert_eq!(verdicts(&rows(&folder, "-n 4 --run lab/main.c {n}", 0)), ["lab/main.c ok"]);
    assert_eq!(verdicts(&rows(folder.path().join("lab"), "-n 4 --run main.c 4", 0)), ["main.c ok"]);
    assert_eq!(verdicts(&rows(&folder, "-n 4 . --run {} {n}", 0)), ["./lab ok"]);
}

#[cfg(unix)]
#[test]
fn a_program_is_built_once_for_all_sizes() {
    if lacks_compiler("c") {
        return;
    }
    let folder =
        folder_of(&[("a.c", C_MAIN), ("cc.sh", "echo \"$@\" >> \"$LOG\"; exec gcc \"$@\"")]);
    let log = folder.path().join("log");
    let mut check = queens("check -f jsonl -n 4..8 --run a.c");
    check.env("CC", format!("sh '{}/cc.sh'", folder.path().display())).env("LOG", &log);
    assert_eq!(rows_of(check.current_dir(&folder), 1).len(), 5);
    let log = fs::read_to_string(log).unwrap();
    let calls_with = |part| log.lines().filter(|call| call.contains(part)).count();
    assert_eq!([calls_with(" -c "), calls_with(" -lm")], [1, 1], "{log}");
}

#[test]
fn helpers_may_be_found_by_their_header_and_by_their_folder_at_once() {
    if lacks_compiler("c") {
        return;
    }
    let files = [
        ("ann/main.c", "#include \"board.h\"\nint main() { first(); second(); }"),
        ("ann/second.c", "void second() { puts(\"0 2\"); }"),
        ("ann/lib/board.h", ""),
        ("ann/lib/board.c", "void first() { printf(\"1 3 \"); }"),
        ("ann/old/v1/board.c", "void first() {}"),
    ];
    assert_eq!(verdicts(&grade(&files, 0)), ["./ann ok"]);
}

#[test]
fn a_python_test_is_known_by_its_name() {
    if lacks_compiler("py") {
        return;
    }
    let fails = "print(0, 0, 0, 0)";
    let files = [
        ("ann/lab.py", "import unittest\nprint(1, 3, 0, 2)"),
        ("ann/test_lab.py", fails),
        ("ann/lab_test.py", fails),
    ];
    assert_eq!(verdicts(&grade(&files, 0)), ["./ann ok"]);
}
