//! The `console` examples of the README and the manual.

use std::fs;
use std::path::Path;

#[test]
fn examples_print_what_they_say() {
    // trycmd skips an example whose binary it cannot find, so name the binary,
    // and allow no example to run another.
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension() == Some("md".as_ref()));
    let examples = trycmd::TestCases::new();
    examples.register_bin("queens", Path::new(crate::QUEENS));
    for page in pages.chain(["README.md".into()]) {
        let text = fs::read_to_string(&page).unwrap();
        for command in text.lines().filter_map(|line| line.strip_prefix("$ ")) {
            assert_eq!(command.split(' ').next(), Some("queens"), "{page:?}");
        }
        examples.case(page);
    }
    assert!(Path::new(crate::QUEENS).is_file());
}
