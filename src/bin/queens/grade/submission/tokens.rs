//! Splits C-like code into words and punctuation, without strings and without `//` and `/* */` comments.

/// Three quotes start and end a string of several lines.
const TEXT_BLOCK: &str = "\"\"\"";

/// Returns the tokens of `code`. For `f("x"); // call`, they are `f`, `(`, `)` and `;`.
pub fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with("//") {
            length_through(rest, "//", "\n")
        } else if rest.starts_with("/*") {
            length_through(rest, "/*", "*/")
        } else if rest.starts_with(TEXT_BLOCK) {
            length_through(rest, TEXT_BLOCK, TEXT_BLOCK)
        } else if first == '"' || first == '\'' {
            length_of_string(rest, first)
        } else {
            let token = first_token(rest, first);
            tokens.push(token);
            token.len()
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

pub fn is_part_of_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn first_token(code: &str, first: char) -> &str {
    if !is_part_of_word(first) {
        return &code[..first.len_utf8()];
    }
    code.split(|c| !is_part_of_word(c)).next().unwrap_or(code)
}

/// `code` starts with `opening`. Returns its length up to the end of the next `closing`.
fn length_through(code: &str, opening: &str, closing: &str) -> usize {
    match code[opening.len()..].find(closing) {
        Some(inside) => opening.len() + inside + closing.len(),
        None => code.len(),
    }
}

/// `code` starts with a `quote`. A string that is never closed ends with its line.
fn length_of_string(code: &str, quote: char) -> usize {
    let mut characters = code.char_indices().skip(1);
    while let Some((at, c)) = characters.next() {
        if c == '\\' {
            characters.next();
        } else if c == quote || c == '\n' {
            return at + 1;
        }
    }
    code.len()
}

#[test]
fn comments_and_strings_have_no_tokens() {
    let code = "皇后(\"a\\\"b\", '\"'); // main(\n/* { */ x_1 \"open\n\"\"\"\n{\n\"\"\" } /* end";
    assert_eq!(tokens(code), ["皇后", "(", ",", ")", ";", "x_1", "}"]);
}
