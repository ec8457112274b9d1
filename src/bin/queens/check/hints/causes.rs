//! A hint: the causes that were verified for an output, and how they are shown.

/// More causes than this are too many for a student to try.
const MAX_SHOWN: usize = 3;

/// One explanation of an output. Its text has no size or count in it, so the same cause is equal
/// for all sizes.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The lab's loop with this bug prints the same placements.
    BugInLoop { bug: String, fix: String },
    /// A sentence that is true of the output.
    Fact(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hint {
    causes: Vec<Cause>,
}

impl Hint {
    pub fn new(causes: Vec<Cause>) -> Self {
        Self { causes }
    }

    /// Returns a hint with only the causes that every one of `hints` has.
    pub fn common(hints: impl IntoIterator<Item = Self>) -> Self {
        let mut hints = hints.into_iter();
        let mut common = hints.next().unwrap_or_default();
        for hint in hints {
            common.causes.retain(|cause| hint.causes.contains(cause));
        }
        common
    }

    pub fn is_empty(&self) -> bool {
        self.causes.is_empty()
    }

    /// Returns a line such as `mine.txt: hint: ...` for each cause that is shown.
    pub fn lines(&self, label: &str) -> String {
        self.sentences().iter().map(|sentence| format!("{label}: hint: {sentence}\n")).collect()
    }

    /// Returns the same sentences for one cell of a table.
    pub fn in_one_line(&self) -> Option<String> {
        if self.is_empty() { None } else { Some(self.sentences().join(" ")) }
    }

    fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let mut opening = "This is exactly what the lab's loop prints when";
        for cause in self.causes.iter().take(MAX_SHOWN) {
            match cause {
                Cause::Fact(fact) => sentences.push(format!("{fact}.")),
                Cause::BugInLoop { bug, fix } => {
                    sentences.push(format!("{opening} {bug}. To fix that, {fix}."));
                    opening = "The loop prints the same when";
                }
            }
        }
        sentences
    }
}

#[test]
fn causes_are_compared_in_full_and_cut_to_three_when_shown() {
    // Each letter stands for a bug.
    let bug = |letter: char| Cause::BugInLoop { bug: letter.into(), fix: format!("undo {letter}") };
    let hint = |letters: &str| Hint::new(letters.chars().map(bug).collect());
    assert_eq!(hint("abcde").lines("file").lines().count(), 3);
    assert_eq!(
        Hint::common([hint("abcde"), hint("edx")]).lines("file"),
        "file: hint: This is exactly what the lab's loop prints when d. To fix that, undo d.\n\
         file: hint: The loop prints the same when e. To fix that, undo e.\n"
    );
    assert_eq!(Hint::common([hint("a"), hint("")]).in_one_line(), None);
}
