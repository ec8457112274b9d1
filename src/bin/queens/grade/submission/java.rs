//! What a Java file declares, and which other files it needs.

use std::collections::BTreeSet;

use super::file::File;
use super::tokens::{is_part_of_word, tokens};

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

#[derive(Default)]
pub struct Declarations<'a> {
    /// The package, such as `lab.queens`, or an empty string.
    pub package: String,
    /// The type after which the file must be named.
    pub public_type: Option<&'a str>,
    /// The types that are not inside another type.
    pub outer_types: Vec<&'a str>,
    /// The types that have a `main` method, as `java` names them: `Outer$Inner`.
    /// For a `main` outside any type, which Java 25 allows, the name is empty.
    pub main_types: Vec<String>,
    /// The words that may name a type of another file.
    other_words: BTreeSet<&'a str>,
}

impl<'a> Declarations<'a> {
    pub fn of(code: &'a str) -> Self {
        let tokens = tokens(code);
        let mut found = Self { other_words: tokens.iter().copied().collect(), ..Self::default() };
        // For each `{` that is open, the type whose body it starts, if it starts one.
        let mut open_braces: Vec<Option<&str>> = Vec::new();
        // The type whose name has been read, and whose `{` has not.
        let mut next_type = None;
        let mut is_public = false;
        for at in 0..tokens.len() {
            match &tokens[at..] {
                ["package", rest @ ..] => {
                    found.package = rest.iter().copied().take_while(|&word| word != ";").collect();
                }
                ["public", ..] => is_public = true,
                [keyword, name, ..]
                    if TYPE_KEYWORDS.contains(keyword) && name.starts_with(is_part_of_word) =>
                {
                    found.add_type(name, open_braces.is_empty(), is_public);
                    next_type = Some(*name);
                }
                ["void", "main", "(", ..] => {
                    let names: Vec<&str> = open_braces.iter().flatten().copied().collect();
                    found.main_types.push(names.join("$"));
                }
                ["{", ..] => open_braces.push(next_type.take()),
                ["}", ..] => {
                    open_braces.pop();
                    is_public = false;
                }
                _ => {}
            }
        }
        found
    }

    fn add_type(&mut self, name: &'a str, is_outer: bool, is_public: bool) {
        self.other_words.remove(name);
        if is_outer {
            self.outer_types.push(name);
        }
        if is_outer && is_public {
            self.public_type.get_or_insert(name);
        }
    }

    /// Returns the type to run: the public one if it has a `main`, or else the first that has.
    pub fn main_type(&self) -> Option<&str> {
        if let Some(public) = self.public_type
            && self.main_types.iter().any(|name| name == public)
        {
            return Some(public);
        }
        self.main_types.first().map(String::as_str)
    }
}

/// Returns `main` and those of `files` that it needs, directly or not. The others are left out,
/// since they may not compile, or may declare the same class for another program.
pub fn needed_files<'a>(main: &'a File, files: &[&'a File]) -> Vec<&'a File> {
    let declarations: Vec<_> = files.iter().map(|file| Declarations::of(&file.text)).collect();
    let files_declaring = |name| {
        let pairs = files.iter().zip(&declarations);
        pairs.filter(move |(_, declared)| declared.outer_types.contains(&name)).map(|pair| *pair.0)
    };
    let mut needed = vec![main];
    // The list grows while it is searched, since each file that is added may need others.
    let mut searched = 0;
    while let Some(&current) = needed.get(searched) {
        searched += 1;
        for name in Declarations::of(&current.text).other_words {
            let is_needed = |file: &File| needed.iter().any(|other| other.path == file.path);
            if files_declaring(name).any(is_needed) {
                continue;
            }
            // Of two files in one folder, the one that is named after the type wins.
            let best = files_declaring(name)
                .min_by_key(|file| (current.distance_to(file), file.stem() != name));
            if let Some(file) = best {
                needed.push(file);
            }
        }
    }
    needed
}

#[test]
fn the_main_type_is_found_beside_and_inside_others() {
    let beside = "package a . b; class Old { static void main(String[] a) {} public void f() {} }
                  public final class Lab { public static void main(String... a) { Old.class.x(); } }";
    let declarations = Declarations::of(beside);
    assert_eq!(declarations.package, "a.b");
    assert_eq!(declarations.outer_types, ["Old", "Lab"]);
    assert_eq!([declarations.public_type, declarations.main_type()], [Some("Lab"); 2]);

    let inside =
        "class A { int[] x = {1}; public static class B { static void main(String[] a) {} } }";
    let declarations = Declarations::of(inside);
    assert_eq!([declarations.public_type, declarations.main_type()], [None, Some("A$B")]);
}
