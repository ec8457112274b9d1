//! Puts squares, lists and faults into words. Rows and columns are numbered as in the file.

use queens::Symmetry;

use super::faults::{CHESS_FILES, Direction, Fault};
use super::seen::Repeat;
use crate::reader::found::{Form, Placement, Reading, Spot, WrongShape};
use crate::text::counted;

impl Reading {
    pub fn is_chess(&self) -> bool {
        self.lists == Some(Form::Chess)
    }

    /// Returns the number that the file uses for a row or a column.
    fn number(&self, from_zero: i32) -> i64 {
        i64::from(from_zero) + self.base as i64
    }

    /// In chess notation a row is called a rank, and rank 1 is at the bottom.
    fn rank(&self, row: i32) -> i64 {
        self.n as i64 - i64::from(row)
    }

    /// Returns `row 2` or `rank 6`.
    fn row_name(&self, row: usize) -> String {
        if self.is_chess() {
            format!("rank {}", self.rank(row as i32))
        } else {
            format!("row {}", self.number(row as i32))
        }
    }

    /// Returns `(2,3)` or `d6`.
    fn square_name(&self, spot: Spot) -> String {
        if self.is_chess() && (0..CHESS_FILES as i32).contains(&spot.column) {
            format!("{}{}", file_letter(spot.column), self.rank(spot.row))
        } else {
            format!("({},{})", self.number(spot.row), self.number(spot.column))
        }
    }
}

/// Returns `a` for column 0. The column must be less than [`CHESS_FILES`].
pub fn file_letter(column: i32) -> char {
    char::from(b'a' + column as u8)
}

/// Returns a solution as `1 3 0 2`, or as `a2 b4 c1 d3` for a file in chess notation.
pub fn as_list(solution: &Placement, reading: &Reading) -> String {
    let mut queens = solution.queens.clone();
    let entries: Vec<String> = if reading.is_chess() {
        queens.sort_by_key(|queen| queen.column);
        queens.iter().map(|&queen| reading.square_name(queen)).collect()
    } else {
        queens.iter().map(|queen| reading.number(queen.column).to_string()).collect()
    };
    entries.join(" ")
}

pub fn fault_in_words(fault: Fault, reading: &Reading) -> String {
    match fault {
        Fault::WrongShape(wrong_shape) => misshape_in_words(wrong_shape, reading),
        Fault::OffBoard(spot) => {
            format!("the queen on {} is off the board", reading.square_name(spot))
        }
        Fault::Row { row, queens: 0 } => format!("{} has no queen", reading.row_name(row)),
        Fault::Row { row, queens } => format!("{} has {queens} queens", reading.row_name(row)),
        Fault::ChessFile { column, queens } => {
            format!("file {} has {queens} queens", file_letter(column))
        }
        Fault::Attack(queens, direction) => attack_in_words(queens, direction, reading),
        Fault::OnBlockedSquare(spot) => {
            format!("the queen on {} is on a blocked square", reading.square_name(spot))
        }
        Fault::GivenQueenMissing(spot) => {
            format!("the given queen on {} is not there", reading.square_name(spot))
        }
    }
}

fn misshape_in_words(wrong_shape: WrongShape, reading: &Reading) -> String {
    let n = reading.n;
    match wrong_shape {
        WrongShape::Length(length) => format!("the list has {}, not {n}", counted(length, "queen")),
        WrongShape::Height(rows) => format!("the board has {}, not {n}", counted(rows, "row")),
        WrongShape::Width { row, cells } => {
            format!("{} has {}, not {n}", reading.row_name(row), counted(cells, "cell"))
        }
    }
}

fn attack_in_words([upper, lower]: [Spot; 2], direction: Direction, reading: &Reading) -> String {
    let from = reading.square_name(upper);
    let to = reading.square_name(lower);
    if reading.is_chess() {
        let line = if direction == Direction::Column { "file" } else { "diagonal" };
        return format!("{from} and {to} share a {line}");
    }
    let rows = format!("rows {} and {}", reading.number(upper.row), reading.number(lower.row));
    if direction == Direction::Column {
        format!("{rows} share column {}", reading.number(upper.column))
    } else {
        format!("{rows} share a diagonal, from {from} to {to}")
    }
}

pub fn repeat_in_words(repeat: &Repeat) -> String {
    let how = match repeat.symmetry {
        Symmetry::Identity => "",
        Symmetry::QuarterTurn => ", rotated 90 degrees clockwise",
        Symmetry::HalfTurn => ", rotated 180 degrees",
        Symmetry::ThreeQuarterTurn => ", rotated 90 degrees anticlockwise",
        Symmetry::MirrorLeftRight => ", mirrored left to right",
        Symmetry::MirrorTopBottom => ", mirrored top to bottom",
        Symmetry::MirrorRisingDiagonal => ", mirrored in the diagonal from the bottom left corner",
        Symmetry::MirrorFallingDiagonal => ", mirrored in the diagonal from the top left corner",
    };
    format!("the same placement as line {}{how}", repeat.earlier_line)
}
