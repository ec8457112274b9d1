//! The `console` examples of the README and the manual.

#[test]
fn examples_print_what_they_say() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
