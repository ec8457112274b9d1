//! Picks the rows of the grid.

use anyhow::{Context, Result, bail, ensure};

use super::cell_runs::CellRun;
use super::legend::Meaning;
use crate::input::decoding::Source;
use crate::text::{MAX_GRID, counted, harmless};

/// The rows of the grid, without titles, totals and a spreadsheet's margins.
pub fn square((mut rows, mut n): (Vec<CellRun>, usize), source: Source) -> Result<Vec<CellRun>> {
    let question_marks = source.question_marks();
    ensure!(
        !rows.iter().all(|row| row.unknown == Some('?')) || rows.is_empty(),
        "there is no grid. {question_marks}"
    );
    let first = rows.iter().position(|row| row.is_mostly_cells).context(
        "there is no grid; write Q for a queen, . for a free square and # for a blocked one, or use --board-symbols",
    )?;
    rows.truncate(rows.iter().rposition(|row| row.is_mostly_cells).unwrap_or(first) + 1);
    rows.drain(..first);
    // A remark may stand between rows, unless it could be one.
    let is_remark =
        |row: &CellRun| !row.is_mostly_cells && !row.cells.is_empty() && row.cells.len() < n;
    let has_remarks = rows.iter().any(is_remark);
    rows.retain(|row| !is_remark(row));
    if let Some(CellRun { line, unknown: Some(unknown), .. }) =
        rows.iter().find(|row| row.unknown.is_some())
    {
        let symbol = harmless(&unknown.to_string());
        let cause = if *unknown == '?' { format!(". {question_marks}") } else { String::new() };
        bail!(
            "line {line}: {symbol} is not a queen, a free square or a blocked square; mend it, or use --board-symbols{cause}"
        );
    }
    if rows.len() + 1 == n
        && rows.iter().all(|row| row.cells.get(n - 1..) == Some(&[Meaning::Blank]))
    {
        n -= 1;
        rows.iter_mut().for_each(|row| row.cells.truncate(n));
    }
    let above = rows.iter().take_while(|row| row.is_blank()).count();
    let below = rows[above..].iter().rev().take_while(|row| row.is_blank()).count();
    let spare = rows.len().saturating_sub(n).min(above + below);
    ensure!(
        spare == 0 || !has_remarks && (above == 0 || below == 0 || spare == above + below),
        "it has {} too many, and which is unclear; write . for a free square",
        counted(spare, "empty row")
    );
    rows.truncate(rows.len() - spare.min(below));
    rows.drain(..spare - spare.min(below));

    ensure!(n <= MAX_GRID, "its rows have {n} cells, and the limit is {MAX_GRID}");
    let width = counted(n, "cell");
    for (at, CellRun { line, cells, .. }) in rows.iter().enumerate() {
        ensure!(
            cells.len() == n,
            "line {line} has {}, but most have {n}; the grid must be square",
            counted(cells.len(), "cell")
        );
        ensure!(
            at < n,
            "line {line} is one row too many for a grid {width} wide; give one square grid"
        );
    }
    ensure!(
        rows.len() == n,
        "the grid that starts on line {} has {} of {width}; it must be square",
        rows[0].line,
        counted(rows.len(), "row")
    );
    Ok(rows)
}
