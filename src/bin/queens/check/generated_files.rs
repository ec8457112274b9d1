//! Generates outputs such as students' programs print, from the parts in
//! tests/fixtures/output-parts.txt. It can damage one placement in each.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use queens::{Column, Problem};

/// A placement that is cut off keeps this many rows if it can. Less would not look like a placement.
const MIN_ROWS_LEFT: usize = 3;

#[derive(Debug)]
pub struct GeneratedFile {
    prompt: String,
    heading: String,
    /// How a placement is printed, as the file of parts has it.
    pub layout: String,
    closing: String,
    pub n: usize,
    pub solutions: Vec<Vec<Column>>,
    pub has_all_solutions: bool,
}

/// What happens to one row of one placement.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub kind: DamageKind,
    placement: Index,
    row: Index,
}

#[derive(Clone, Copy, Debug)]
pub enum DamageKind {
    /// The queen moves to the column of the next row's queen.
    Moved,
    Dropped,
    Doubled,
    /// The row gets a second queen, in this column. It is printed as one more entry or row.
    Added(Index),
    /// The placement ends before this row.
    CutOff,
    /// The column, or the queen's symbol, is replaced by this text.
    Replaced(&'static str),
}

pub fn files() -> impl Strategy<Value = GeneratedFile> {
    let parts = ["prompt", "heading", "layout", "closing"].map(parts_of_kind);
    // Some files have only a few solutions. This says which is the first, and how many there are.
    let selection = prop::option::of((any::<Index>(), 1..6_usize));
    (parts, 4..=8_usize, selection).prop_map(
        |([prompt, heading, layout, closing], n, selection)| {
            let mut solutions: Vec<_> = Problem::new(n).unwrap().solutions().unwrap().collect();
            if let Some((first, count)) = selection {
                let first = first.index(solutions.len());
                solutions.rotate_left(first);
                solutions.truncate(count);
            }
            let has_all_solutions = selection.is_none();
            GeneratedFile { prompt, heading, layout, closing, n, solutions, has_all_solutions }
        },
    )
}

pub fn damages() -> impl Strategy<Value = Damage> {
    use DamageKind::*;
    let kinds = prop_oneof![
        select(&[Moved, Dropped, Doubled, CutOff][..]),
        select(&["None", "?", "-1", "1.5", "99", ""][..]).prop_map(Replaced),
    ];
    damages_of(kinds)
}

/// Picks a queen to add or to remove.
pub fn changes_of_one_queen() -> impl Strategy<Value = Damage> {
    let kinds = prop_oneof![Just(DamageKind::Dropped), any::<Index>().prop_map(DamageKind::Added)];
    damages_of(kinds)
}

fn damages_of(kinds: impl Strategy<Value = DamageKind>) -> impl Strategy<Value = Damage> {
    (kinds, any::<Index>(), any::<Index>()).prop_map(|(kind, placement, row)| Damage {
        kind,
        placement,
        row,
    })
}

/// Picks the text of one of the lines `KIND «TEXT»` in the file of parts.
fn parts_of_kind(kind: &str) -> impl Strategy<Value = String> + use<> {
    let file = std::fs::read_to_string("tests/fixtures/output-parts.txt").unwrap();
    let mut parts = Vec::new();
    for line in file.lines() {
        if let Some(rest) = line.strip_prefix(&format!("{kind} «")) {
            let text = rest.strip_suffix('»').unwrap();
            parts.push(text.replace(r"\n", "\n").replace(r"\t", "\t"));
        }
    }
    select(parts)
}

impl GeneratedFile {
    pub fn text(&self, damage: Option<Damage>) -> String {
        let mut text = self.prompt.clone();
        for (index, columns) in self.solutions.iter().enumerate() {
            let mut rows: Vec<String> =
                (0..self.n).map(|row| self.row_text(row, columns[row], None)).collect();
            if let Some(damage) = damage
                && damage.placement.index(self.solutions.len()) == index
            {
                self.apply(damage, columns, &mut rows);
            }
            let [prefix, _, separator, suffix] = self.layout_fields();
            let placement = format!("{}{prefix}{}{suffix}", self.heading, rows.join(separator));
            text += &placement.replace("{number}", &(index + 1).to_string());
        }
        text += &self.closing;
        text.replace("{labels0}", &self.column_labels(0))
            .replace("{labels1}", &self.column_labels(1))
            .replace("{n}", &self.n.to_string())
            .replace("{total}", &self.solutions.len().to_string())
    }

    /// Returns the row and the column of each queen that [`Self::text`] prints, for each placement.
    /// `change` must add or remove a queen.
    pub fn printed_queens(&self, change: Damage) -> Vec<Vec<(usize, Column)>> {
        let mut placements: Vec<Vec<_>> = Vec::new();
        for columns in &self.solutions {
            placements.push(columns.iter().copied().enumerate().collect());
        }
        let queens = change.placement.get_mut(&mut placements);
        let row = change.row.index(self.n);
        if let DamageKind::Added(column) = change.kind {
            queens.insert(row, (row, column.index(self.n)));
        } else {
            queens.remove(row);
        }
        placements
    }

    /// Whether each queen is printed as a square, such as `(0,1)`. If not, its place gives its row.
    pub fn names_rows(&self) -> bool {
        let [_, pattern, _, _] = self.layout_fields();
        pattern.contains("{row") && !pattern.contains('~')
    }

    /// Returns the prefix, the pattern for a row, the separator and the suffix.
    fn layout_fields(&self) -> [&str; 4] {
        let fields: Vec<&str> = self.layout.split('¦').collect();
        fields.try_into().expect("a layout has four fields")
    }

    /// Returns an entry of a list, or a row of a board. A `replacement` is printed instead of the
    /// column, or instead of the queen's symbol.
    fn row_text(&self, row: usize, column: Column, replacement: Option<&str>) -> String {
        let [_, pattern, _, _] = self.layout_fields();
        let mut text = pattern.to_string();
        let board_fields: Vec<&str> = pattern.split('~').collect();
        if let [label, queen, empty, separator] = board_fields[..] {
            let mut cells = vec![empty; self.n];
            cells[column] = replacement.unwrap_or(queen);
            text = format!("{label}{}", cells.join(separator));
        }
        let letter = char::from(b'a' + column as u8);
        text.replace("{column0}", replacement.unwrap_or(&column.to_string()))
            .replace("{column1}", replacement.unwrap_or(&(column + 1).to_string()))
            .replace("{letter}", replacement.unwrap_or(&letter.to_string()))
            .replace("{row0}", &row.to_string())
            .replace("{row1}", &(row + 1).to_string())
    }

    /// Damages `rows`, which are the text of the solution `columns`.
    fn apply(&self, damage: Damage, columns: &[Column], rows: &mut Vec<String>) {
        let n = self.n;
        let row = damage.row.index(n);
        match damage.kind {
            DamageKind::Moved => rows[row] = self.row_text(row, columns[(row + 1) % n], None),
            DamageKind::Dropped => {
                rows.remove(row);
            }
            DamageKind::Doubled => rows.insert(row, rows[row].clone()),
            DamageKind::Added(column) => {
                rows.insert(row, self.row_text(row, column.index(n), None))
            }
            DamageKind::CutOff => rows.truncate(row.clamp(MIN_ROWS_LEFT, n - 1)),
            DamageKind::Replaced(text) => rows[row] = self.row_text(row, columns[row], Some(text)),
        }
    }

    /// Returns `0 1 2 3`, or `1 2 3 4`.
    fn column_labels(&self, first: usize) -> String {
        let labels: Vec<String> = (first..first + self.n).map(|label| label.to_string()).collect();
        labels.join(" ")
    }
}
