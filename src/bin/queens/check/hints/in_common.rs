//! What the missing solutions have in common.

use std::collections::BTreeSet;

use queens::{Search, Symmetry};

use super::causes::Cause;
use crate::check::findings::Section;
use crate::check::missing::visit;
use crate::check::seen::image;
use crate::reader::found::Spot;
use crate::text::Base;
use crate::watch::CONTINUE;

/// On a board with more solutions, the missing ones are not compared. n = 14 has 365,596.
const MOST_COMPARED: u128 = 400_000;

/// "The queen of row 3 in column 1 or column 5" is easy to test. A longer list of places is not.
const FEW_PLACES: usize = 2;

pub fn cause(section: &Section, search: Search, base: Base) -> Option<Cause> {
    let missing = section.missing.as_ref()?;
    // Anything is common to one solution.
    if missing.count < 2 || missing.of > MOST_COMPARED || section.found == 0 {
        return None;
    }
    let comparison = Comparison::of(section, search);
    let n = section.problem.n();
    let fact = if let Some(line) = comparison.telling_line(n) {
        line.in_words(n, base)
    } else if comparison.stretches == [true, false] {
        "The printed solutions are the first ones that the lab's loop finds. All the later ones are missing".into()
    } else if comparison.stretches == [false, true] {
        "The printed solutions are the last ones that the lab's loop finds. All the earlier ones are missing".into()
    } else if comparison.are_all_images {
        "Each missing solution is a rotation or a reflection of a printed one. If that is meant, check with --unique".into()
    } else {
        return None;
    };
    Some(Cause::Fact(fact))
}

/// The missing solutions, set against the printed ones.
struct Comparison {
    missing_squares: BTreeSet<Spot>,
    printed_squares: BTreeSet<Spot>,
    /// In the order of the search, whether each stretch of solutions was printed.
    stretches: Vec<bool>,
    /// Whether each missing solution is a rotation or a reflection of a printed one.
    are_all_images: bool,
}

impl Comparison {
    fn of(section: &Section, search: Search) -> Self {
        let mut comparison = Self {
            missing_squares: BTreeSet::new(),
            printed_squares: BTreeSet::new(),
            stretches: Vec::new(),
            are_all_images: section.problem.is_open() && !section.seen.by_class,
        };
        visit(section, search, |solution, is_printed| {
            comparison.add(section, &solution.queens, is_printed);
            CONTINUE
        });
        comparison
    }

    fn add(&mut self, section: &Section, queens: &[Spot], is_printed: bool) {
        if self.stretches.last() != Some(&is_printed) {
            self.stretches.push(is_printed);
        }
        if is_printed {
            self.printed_squares.extend(queens);
        } else {
            self.missing_squares.extend(queens);
            self.are_all_images = self.are_all_images && has_printed_image(section, queens);
        }
    }

    /// Returns the row or column whose queen alone tells the missing from the printed, in the fewest places.
    fn telling_line(&self, n: usize) -> Option<TellingLine> {
        let mut lines = Vec::new();
        for axis in [Axis::Row, Axis::Column] {
            for number in 0..n as i32 {
                let is_on_line = |square: &&Spot| axis.of(**square) == number;
                let squares: Vec<&Spot> = self.missing_squares.iter().filter(is_on_line).collect();
                let is_telling =
                    !squares.iter().any(|square| self.printed_squares.contains(square));
                if is_telling && squares.len() <= FEW_PLACES {
                    let places = squares.iter().map(|&&square| axis.other().of(square)).collect();
                    lines.push(TellingLine { axis, number, places });
                }
            }
        }
        lines.into_iter().min_by_key(|line| line.places.len())
    }
}

fn has_printed_image(section: &Section, queens: &[Spot]) -> bool {
    Symmetry::ALL.into_iter().any(|symmetry| {
        let image: Vec<Spot> = image(queens, symmetry).collect();
        section.seen.has(&image, true)
    })
}

#[derive(Clone, Copy)]
enum Axis {
    Row,
    Column,
}

impl Axis {
    fn other(self) -> Self {
        match self {
            Self::Row => Self::Column,
            Self::Column => Self::Row,
        }
    }

    fn of(self, square: Spot) -> i32 {
        match self {
            Self::Row => square.row,
            Self::Column => square.column,
        }
    }

    /// For example `the first row` or `column 3`.
    fn name(self, number: i32, n: usize, base: Base) -> String {
        let noun = match self {
            Self::Row => "row",
            Self::Column => "column",
        };
        if number == 0 {
            format!("the first {noun}")
        } else if number == n as i32 - 1 {
            format!("the last {noun}")
        } else {
            format!("{noun} {}", number + base as i32)
        }
    }
}

/// A row or a column. A solution is missing just if its queen on that line is in one of `places`.
struct TellingLine {
    axis: Axis,
    number: i32,
    places: Vec<i32>,
}

impl TellingLine {
    fn in_words(&self, n: usize, base: Base) -> String {
        let line = self.axis.name(self.number, n, base);
        let name = |&place: &i32| self.axis.other().name(place, n, base);
        let places: Vec<String> = self.places.iter().map(name).collect();
        let places = places.join(" or ");
        format!("The missing solutions are exactly those with the queen of {line} in {places}")
    }
}
