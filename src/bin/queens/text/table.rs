//! Aligns the cells of a table by their width on a screen.

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy)]
pub enum Alignment {
    Left,
    Right,
}

/// Pads each cell to the width of its column. Every row has one cell for each of `alignments`.
pub fn pad(rows: &mut [Vec<String>], alignments: &[Alignment]) {
    for (column, alignment) in alignments.iter().enumerate() {
        let width = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        for row in rows.iter_mut() {
            let cell = &mut row[column];
            let padding = " ".repeat(width - cell.width());
            match alignment {
                Alignment::Left => cell.push_str(&padding),
                Alignment::Right => cell.insert_str(0, &padding),
            }
        }
    }
}

/// Returns the table as lines of text, with two spaces between its columns.
pub fn aligned(mut rows: Vec<Vec<String>>, alignments: &[Alignment]) -> String {
    pad(&mut rows, alignments);
    let mut text = String::new();
    for row in rows {
        text += row.join("  ").trim_end();
        text += "\n";
    }
    text
}

#[test]
fn a_chinese_character_is_two_columns_wide() {
    let rows = vec![vec!["王五".into(), "7".into()], vec!["Ann".into(), "724".into()]];
    assert_eq!(aligned(rows, &[Alignment::Left, Alignment::Right]), "王五    7\nAnn   724\n");
}
