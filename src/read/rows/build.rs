//! Builds a grid from nine rows, leaving out the labels and empty columns around them.

use super::row::{MAJORITY, Row, without_trailing_fields};
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{Fault, Finding};
use crate::grid::{Grid, MOST_UNKNOWN};
use crate::read::cells::{RowCells, build_rows};
use crate::read::window::Window;
use crate::text::{count_cells, spare_marks, trim};

/// Builds the grid, and says whether it has labels or markup. `has_header` if a line names its
/// columns.
pub(crate) fn build_grid(
    rows: &[&Row<'_>],
    has_header: bool,
    window: Window<'_>,
) -> (GridBuilder, bool) {
    let as_typed = build_as_typed(rows, has_header, window);
    // Where `0` marks the empty cells, `16002050.` is a last row that lost a cell, and a full stop.
    let marks = || as_typed.0.empty_marks(window.text);
    let ends_in_a_full_stop = rows.last().is_some_and(|last| last.text.ends_with(b"."))
        && marks()
            .position(|mark| mark == b".")
            .is_some_and(|dot| dot > 0 && dot + 1 == marks().count());
    if as_typed.0.faults.is_empty() && !ends_in_a_full_stop {
        return as_typed;
    }
    // Bold type or a full stop is no cell, if the grid has fewer faults without it. The dot of a
    // label such as `9.` is no cell either.
    let spare =
        spare_marks(rows.iter().map(|row| if as_typed.1 { row.after_label() } else { row.text }));
    let is_spare = |found: char| found == ' ' || spare.contains(found);
    let bare: Vec<Row<'_>> = rows.iter().map(|row| Row::parse(trim(row.text, is_spare))).collect();
    let (builder, _) = build_as_typed(&Vec::from_iter(&bare), has_header, window);
    // A mark that is all of a field, as in `7,5,?`, was typed for a cell.
    let empty_fields = |row: &Row<'_>| row.words.iter().filter(|word| word.is_empty()).count();
    let keeps_fields = rows
        .iter()
        .zip(&bare)
        .all(|(row, bare)| empty_fields(bare) == empty_fields(row) || bare.words.len() > 9);
    let is_better = builder.is_readable && builder.faults.len() < as_typed.0.faults.len();
    if (is_better || ends_in_a_full_stop) && keeps_fields { (builder, true) } else { as_typed }
}

fn build_as_typed(rows: &[&Row<'_>], has_header: bool, window: Window<'_>) -> (GridBuilder, bool) {
    if rows.len() != 9 {
        let culprit = rows.get(9).or(rows.last()).map(|row| row.span(window)).unwrap_or_default();
        return (GridBuilder::unreadable(culprit, Fault::RowCount(rows.len())), false);
    }
    if let Some((row, number)) = rows.iter().zip(0..).find(|(row, _)| row.has_doubtful_blanks(rows))
    {
        let fault = Fault::RowLength { row: number, cells: count_cells(row.text) };
        return (GridBuilder::unreadable(row.span(window), fault), false);
    }
    let first_label = match first_label(rows, has_header) {
        Ok(first_label) => first_label,
        Err(fault) => return (GridBuilder::unreadable(rows[0].span(window), fault), false),
    };
    let with_margins: Vec<_> = rows.iter().map(|row| row.cells(first_label.is_some())).collect();
    let mut cells: Vec<&[&[u8]]> = with_margins.iter().map(|cells| &**cells).collect();
    drop_margins(&mut cells);
    let width = cells[0].len();
    if width != 9 && cells.iter().all(|row| row.len() == width) {
        return (GridBuilder::other_size(rows[0].span(window), 9, width), false);
    }
    let split: Vec<RowCells<'_>> = (rows.iter().zip(&cells))
        .map(|(row, words)| {
            let span = window.span_of_all(words).unwrap_or(row.span(window));
            RowCells { words, span, separator: row.separator() }
        })
        .collect();
    let mut builder = build_rows(&split, window);
    let may_have_header = window.forced_format().is_none() && first_label.is_none();
    if may_have_header && is_under_a_header(&builder.grid) {
        builder.refuse(Finding::at(rows[0].span(window), Fault::HeaderOrRow));
    }
    for (row, expected) in rows.iter().zip(first_label.into_iter().flat_map(|first| first..)) {
        let label = row.label();
        if label.is_none_or(|label| !label.fits(expected)) {
            let word = row.words.get(label.map_or(0, |label| label.words - 1));
            let span = word.map_or(row.span(window), |word| window.span(word));
            builder.refuse(Finding::at(span, Fault::WrongLabel { expected }));
        }
    }
    (builder, first_label.is_some())
}

/// Whether the first row is `0 1 … 8` above a puzzle, and so more likely its columns' numbers.
fn is_under_a_header(grid: &Grid) -> bool {
    grid.values.starts_with(&[0, 1, 2, 3, 4, 5, 6, 7, 8]) && grid.filled() < 81 - MOST_UNKNOWN
}

/// The label of the first row, if the rows are labelled.
fn first_label(rows: &[&Row<'_>], has_header: bool) -> Result<Option<u8>, Fault> {
    let in_step = |first: u8| {
        let has_number =
            |row: &Row<'_>, expected: u8| row.label().is_some_and(|label| label.fits(expected));
        let numbered = rows.iter().zip(first..).filter(|(row, number)| has_number(row, *number));
        numbered.filter(|(row, _)| row.fits_label()).count()
    };
    // Nine words that are cells leave no room for a label.
    let has_room = rows.iter().any(|row| row.has_groups || row.words.len() > 9);
    let first = [1, 0].into_iter().find(|&first| has_room && in_step(first) >= MAJORITY);
    let Some(first) = first else { return Ok(None) };
    let is_full = |row: &&&Row<'_>| row.words.iter().take(9).all(|word| !word.is_empty());
    let needs_label = |row: &&&Row<'_>| {
        row.fits_label() && without_trailing_fields(&row.cells(false), 9).len() != 9
    };
    let full = rows.iter().filter(is_full).count();
    if (has_header && full < 9) || rows.iter().filter(needs_label).count() > 1 {
        return Ok(Some(first));
    }
    // Ten fields, the last empty: a label and an empty cell, or nine cells and a trailing comma.
    if full >= MAJORITY || in_step(first) < 9 { Ok(None) } else { Err(Fault::LabelsOrCells) }
}

/// Drops the empty columns that a spreadsheet saves on either side of a grid.
fn drop_margins(rows: &mut [&[&[u8]]]) {
    let used = |cells: &&[&[u8]]| cells.iter().rposition(|cell| !cell.is_empty());
    let left = rows.iter().filter_map(|cells| cells.iter().position(|cell| !cell.is_empty())).min();
    if let Some(left @ 1..) = left
        && rows.iter().filter_map(used).max() == Some(left + 8)
        && rows.iter().all(|cells| cells.len() == rows[0].len())
    {
        rows.iter_mut().for_each(|cells| *cells = &cells[left..]);
    }
    let trails = |cells: &[&[u8]]| cells.last().is_some_and(|cell| cell.is_empty());
    let trailing = rows.iter().filter(|cells| cells.len() > 9 && trails(cells)).count();
    for cells in rows {
        // Where most rows end in a delimiter, a row of nine fields that does so has lost a cell.
        if trailing >= MAJORITY && cells.len() <= 9 && trails(cells) {
            cells.split_off_last();
        }
        *cells = without_trailing_fields(cells, 9);
    }
}
