//! Squares, lists and faults in words, in the file's own numbering.

use queens::Symmetry;

use super::faults::{Direction, Fault};
use crate::reader::found::{Form, LineNumber, Misshape, Placement, Reading, Spot};
use crate::text::counted;

impl Reading {
    pub fn is_chess(&self) -> bool {
        self.lists == Some(Form::Chess)
    }

    /// A square, as the file would name it.
    fn name(&self, spot: Spot) -> String {
        let (row, column) = (i64::from(spot.row), i64::from(spot.column));
        match u8::try_from(column) {
            Ok(file @ ..26) if self.is_chess() => {
                format!("{}{}", char::from(b'a' + file), self.n as i64 - row)
            }
            _ => format!("({},{})", row + self.base as i64, column + self.base as i64),
        }
    }
}

pub fn as_list(placement: &Placement, reading: &Reading) -> String {
    let mut queens = placement.queens.clone();
    if reading.is_chess() {
        queens.sort_by_key(|queen| queen.column);
    }
    let name = |&queen: &Spot| {
        if reading.is_chess() {
            reading.name(queen)
        } else {
            (queen.column as usize + reading.base).to_string()
        }
    };
    queens.iter().map(name).collect::<Vec<_>>().join(" ")
}

pub fn in_words(fault: Fault, reading: &Reading) -> String {
    let (n, base) = (reading.n, reading.base as i64);
    let row_name = |row: i64| {
        if reading.is_chess() {
            format!("rank {}", n as i64 - row)
        } else {
            format!("row {}", row + base)
        }
    };
    match fault {
        Fault::Misshape(Misshape::Length(len)) => {
            format!("the list has {}, not {n}", counted(len, "queen"))
        }
        Fault::Misshape(Misshape::Height(rows)) => {
            format!("the board has {}, not {n}", counted(rows, "row"))
        }
        Fault::Misshape(Misshape::Width { row, cells }) => {
            format!("{} has {}, not {n}", row_name(row as i64), counted(cells, "cell"))
        }
        Fault::OffBoard(spot) => format!("the queen on {} is off the board", reading.name(spot)),
        Fault::Row { row, queens: 0 } => format!("{} has no queen", row_name(row as i64)),
        Fault::Row { row, queens } => format!("{} has {queens} queens", row_name(row as i64)),
        Fault::File { column, queens } => {
            format!("file {} has {queens} queens", char::from(b'a' + column as u8))
        }
        Fault::OnBlocked(spot) => {
            format!("the queen on {} is on a blocked square", reading.name(spot))
        }
        Fault::LacksGiven(spot) => {
            format!("the given queen on {} is not there", reading.name(spot))
        }
        Fault::Attack([first, second], direction) => {
            let (a, b) = (reading.name(first), reading.name(second));
            let rows = format!(
                "rows {} and {}",
                i64::from(first.row) + base,
                i64::from(second.row) + base
            );
            match (direction, reading.is_chess()) {
                (Direction::Column, true) => format!("{a} and {b} share a file"),
                (_, true) => format!("{a} and {b} share a diagonal"),
                (Direction::Column, false) => {
                    format!("{rows} share column {}", i64::from(first.column) + base)
                }
                (_, false) => format!("{rows} share a diagonal, from {a} to {b}"),
            }
        }
    }
}

/// Says that a placement is the one on `line`, or its image under `symmetry`.
pub fn same_as(line: LineNumber, symmetry: Symmetry) -> String {
    let how = match symmetry {
        Symmetry::Identity => return format!("the same placement as line {line}"),
        Symmetry::QuarterTurn => "turned a quarter clockwise",
        Symmetry::HalfTurn => "turned by half",
        Symmetry::ThreeQuarterTurn => "turned a quarter anticlockwise",
        Symmetry::MirrorLeftRight => "mirrored left to right",
        Symmetry::MirrorRisingDiagonal => "mirrored in the rising diagonal",
        Symmetry::MirrorTopBottom => "mirrored top to bottom",
        Symmetry::MirrorFallingDiagonal => "mirrored in the falling diagonal",
    };
    format!("the same class as line {line}, {how}")
}
