//! What the missing solutions have in common.

use std::collections::BTreeSet;

use queens::{Flow, Search, Symmetry};

use super::causes::Cause;
use crate::check::findings::Section;
use crate::check::missing::for_each_solution;
use crate::check::seen::image;
use crate::reader::found::Spot;
use crate::text::Base;

/// On a board with more solutions, the missing ones are not compared. n = 14 has 365,596.
const MAX_COMPARED: u128 = 400_000;

/// A student can use "the queen of row 3 in column 1 or column 5", but not a longer list of places.
const MAX_PLACES: usize = 2;

pub fn cause(section: &Section, search: Search, base: Base) -> Option<Cause> {
    let missing = section.missing.as_ref()?;
    // A single missing solution shows no pattern.
    if missing.count < 2 || missing.out_of > MAX_COMPARED || section.solutions == 0 {
        return None;
    }
    let comparison = Comparison::of(section, search);
    let n = section.problem.n();
    let fact = if let Some(line) = comparison.deciding_line(n) {
        line.in_words(n, base)
    } else if comparison.parts == [Part::Printed, Part::Missing] {
        "The printed solutions are the first ones that the lab's loop finds. All the later ones are missing".into()
    } else if comparison.parts == [Part::Missing, Part::Printed] {
        "The printed solutions are the last ones that the lab's loop finds. All the earlier ones are missing".into()
    } else if comparison.has_one_of_each_class {
        "Each missing solution is a rotation or a reflection of a printed one. If you want that, check with --unique".into()
    } else {
        return None;
    };
    Some(Cause::Fact(fact))
}

/// Some solutions that follow each other in the order of the search, and are all printed or all missing.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Printed,
    Missing,
}

/// Compares the missing solutions with the printed ones.
struct Comparison {
    /// The squares that have a queen in some missing solution.
    missing_squares: BTreeSet<Spot>,
    /// The squares that have a queen in some printed solution.
    printed_squares: BTreeSet<Spot>,
    parts: Vec<Part>,
    /// Whether exactly one of each solution's rotations and reflections is printed, and only once.
    /// Then the output would pass with `--unique`.
    has_one_of_each_class: bool,
}

impl Comparison {
    fn of(section: &Section, search: Search) -> Self {
        let mut comparison = Self {
            missing_squares: BTreeSet::new(),
            printed_squares: BTreeSet::new(),
            parts: Vec::new(),
            has_one_of_each_class: section.problem.is_open()
                && !section.seen.by_class
                && section.repeats.count == 0,
        };
        for_each_solution(section, search, |solution, is_printed| {
            comparison.add(section, &solution.queens, is_printed);
            Flow::Continue(())
        });
        comparison
    }

    fn add(&mut self, section: &Section, queens: &[Spot], is_printed: bool) {
        let part = if is_printed { Part::Printed } else { Part::Missing };
        if self.parts.last() != Some(&part) {
            self.parts.push(part);
        }
        if is_printed {
            self.printed_squares.extend(queens);
        } else {
            self.missing_squares.extend(queens);
        }
        if self.has_one_of_each_class && printed_images(section, queens) != 1 {
            self.has_one_of_each_class = false;
        }
    }

    /// Returns a row or column whose queen decides whether a solution is missing. Of several, returns
    /// the one with the fewest places.
    fn deciding_line(&self, n: usize) -> Option<DecidingLine> {
        let mut lines = Vec::new();
        for axis in [Axis::Row, Axis::Column] {
            for number in 0..n as i32 {
                let is_on_line = |square: &&Spot| axis.of(**square) == number;
                let squares: Vec<&Spot> = self.missing_squares.iter().filter(is_on_line).collect();
                let is_also_printed =
                    squares.iter().any(|square| self.printed_squares.contains(square));
                if !is_also_printed && squares.len() <= MAX_PLACES {
                    let places = squares.iter().map(|&&square| axis.other().of(square)).collect();
                    lines.push(DecidingLine { axis, number, places });
                }
            }
        }
        lines.into_iter().min_by_key(|line| line.places.len())
    }
}

/// Counts the different rotations and reflections of `queens` that are printed, itself included.
fn printed_images(section: &Section, queens: &[Spot]) -> usize {
    let mut printed = BTreeSet::new();
    for symmetry in Symmetry::ALL {
        let mut image: Vec<Spot> = image(queens, symmetry).collect();
        image.sort();
        if section.seen.has_solution(&image) {
            printed.insert(image);
        }
    }
    printed.len()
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

/// A row or a column. A solution is missing if and only if its queen on that line is in one of `places`.
struct DecidingLine {
    axis: Axis,
    number: i32,
    places: Vec<i32>,
}

impl DecidingLine {
    fn in_words(&self, n: usize, base: Base) -> String {
        let line = self.axis.name(self.number, n, base);
        let name = |&place: &i32| self.axis.other().name(place, n, base);
        let places: Vec<String> = self.places.iter().map(name).collect();
        let places = places.join(" or ");
        format!("The missing solutions are exactly those with the queen of {line} in {places}")
    }
}
