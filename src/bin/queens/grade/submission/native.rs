//! What a C or C++ file defines and includes.

use std::path::Path;

use super::tokens::tokens;

/// Returns whether `code` defines `main`. To call it, as in `if (again) main();`, is not enough.
pub fn defines_main(code: &str) -> bool {
    let tokens = tokens(code);
    (0..tokens.len()).any(|at| match &tokens[at..] {
        ["main", "(", rest @ ..] => {
            // After a call or a declaration comes `;`, `)` or `,`. After a definition comes its body.
            let after_parameters = rest.iter().skip_while(|&&token| token != ")").nth(1);
            !matches!(after_parameters, Some(&(";" | ")" | ",")))
        }
        _ => false,
    })
}

/// Returns the files that `code` includes, such as `../board.h` for `#include "../board.h"`.
pub fn included_files(code: &str) -> Vec<&Path> {
    let mut files = Vec::new();
    for line in code.lines() {
        if let Some(directive) = line.trim_start().strip_prefix('#')
            && let Some(argument) = directive.trim_start().strip_prefix("include")
            && let Some(name) = argument.split(['"', '<', '>']).nth(1)
        {
            files.push(Path::new(name));
        }
    }
    files
}

#[test]
fn main_is_defined_in_any_style_but_not_by_a_call_or_a_comment() {
    for code in ["main(){", "void main (void)\n{", "main(argc, argv) int argc; {"] {
        assert!(defines_main(code), "{code}");
    }
    for code in ["void menu() { main(); }", "int main(void);", "// int main() {", "int domain() {"]
    {
        assert!(!defines_main(code), "{code}");
    }
}
