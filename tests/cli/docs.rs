//! The `console` examples of the README and the manual.

use std::fs;
use std::path::Path;

#[test]
fn examples_print_what_they_say() {
    // trycmd skips an example whose binary it cannot find, so name the binary,
    // and allow no example to run another.
    let pages = fs::read_dir("docs").unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension() == Some("md".as_ref()));
    let examples = trycmd::TestCases::new();
    examples.register_bin("queens", Path::new(crate::QUEENS));
    let mut commands = 0;
    for page in pages.chain(["README.md".into()]) {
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

#[test]
fn the_recipes_print_their_first_and_last_lines() {
    let page = fs::read_to_string("docs/output.md").unwrap();
    let recipes: Vec<_> = page.lines().filter(|line| line.contains("` ... `")).collect();
    assert_eq!(recipes.len(), 4);
    for recipe in recipes {
        let [flags, first, last] = [1, 3, 5].map(|part| recipe.split('`').nth(part).unwrap());
        let mut command = crate::queens("-n 4");
        // Every other stretch is inside quotes.
        for (i, stretch) in flags.split('\'').enumerate() {
            command.args(if i % 2 == 1 {
                vec![stretch]
            } else {
                stretch.split_whitespace().collect()
            });
        }
        let text = crate::printed(&mut command, 0).replace('\t', r"\t");
        assert_eq!([text.lines().next(), text.lines().last()], [Some(first), Some(last)]);
    }
}
