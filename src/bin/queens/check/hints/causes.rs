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

    pub fn of_fact(fact: &str) -> Self {
        Self::new(vec![Cause::Fact(fact.into())])
    }

    pub fn is_empty(&self) -> bool {
        self.causes.is_empty()
    }

    /// Returns all sentences for one cell of a table.
    pub fn in_one_line(&self) -> Option<String> {
        if self.is_empty() { None } else { Some(self.sentences().join(" ")) }
    }

    /// Returns the words for each cause that is shown.
    pub fn sentences(&self) -> Vec<String> {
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

/// Returns the causes that every one of `lists` has.
pub fn common(lists: impl IntoIterator<Item = Vec<Cause>>) -> Vec<Cause> {
    let mut lists = lists.into_iter();
    let mut common = lists.next().unwrap_or_default();
    for list in lists {
        common.retain(|cause| list.contains(cause));
    }
    common
}

#[test]
fn causes_are_compared_in_full_and_cut_to_three_when_shown() {
    // Each letter stands for a bug.
    let bug = |letter: char| Cause::BugInLoop { bug: letter.into(), fix: format!("undo {letter}") };
    let causes = |letters: &str| letters.chars().map(bug).collect();
    assert_eq!(Hint::new(causes("abcde")).sentences().len(), 3);
    assert_eq!(
        Hint::new(common([causes("abcde"), causes("edx")])).sentences(),
        [
            "This is exactly what the lab's loop prints when d. To fix that, undo d.",
            "The loop prints the same when e. To fix that, undo e."
        ]
    );
    assert_eq!(common([causes("a"), causes("")]), []);
}
