//! Finds 81 columns of a table that hold a cell each, beside an id or a level.

use super::syntax::{RawField, TableRow};
use crate::read::audit::likeness::is_likely;
use crate::read::cells::{build_flat, cell_value};
use crate::read::record::RawEntry;
use crate::read::window::Window;

/// More columns beside the cells than this may be a second grid.
const MOST_OTHER_COLUMNS: usize = 40;

/// The grid in the 81 fields of `row` from `first` on.
pub(crate) fn read(row: &TableRow<'_>, first: usize, window: Window<'_>) -> Option<RawEntry> {
    let fields = row.fields.get(first..first + 81)?;
    let cells: Vec<&[u8]> = fields.iter().map(|field| field.inside.trim_ascii()).collect();
    let span = window.span(fields[0].whole).to(window.span(fields[80].whole));
    Some(RawEntry { fills_field: true, ..RawEntry::new(span, build_flat(&cells, span, window)) })
}

/// The first of 81 columns of cells, if the sample `rows` leave no doubt of it. A lone line with a
/// cell too many is a slip, so there must be several rows.
pub(crate) fn find(rows: &[&TableRow<'_>], window: Window<'_>) -> Option<usize> {
    let width = rows.get(rows.len() / 2)?.fields.len();
    let starts =
        0..=width.checked_sub(81).filter(|others| (1..=MOST_OTHER_COLUMNS).contains(others))?;
    // A spreadsheet pads a title with empty fields, which are no empty cells.
    let is_title = |row: &TableRow<'_>| row.fields[1..].iter().all(RawField::is_blank);
    let rows = rows.iter().copied().filter(|row| row.fields.len() == width && !is_title(row));
    let rows: Vec<&TableRow<'_>> = rows.collect();
    let is_cell = |field: &RawField<'_>| cell_value(field.inside.trim_ascii()).is_some();
    let is_used = |at: usize| rows.iter().any(|row| !row.fields[at].is_blank());
    let are_cells =
        |row: &TableRow<'_>, first: usize| row.fields[first..first + 81].iter().all(is_cell);
    let is_header = |row: &TableRow<'_>| {
        let values = row.fields.iter().filter(|field| !field.is_blank());
        values.clone().filter(|field| is_cell(field)).count() * 2 < values.count()
    };
    let (headers, body) = rows.split_at(rows.iter().position(|row| !is_header(row))?);
    // Rank each start by its rows of cells, then by numbers in a header, then by likely grids.
    let evidence = |first: usize| {
        let data = || body.iter().filter(|row| are_cells(row, first));
        let is_numbered = headers.last().is_some_and(|header| {
            let names = &header.fields[first..first + 81];
            names.iter().all(|name| name.inside.last().is_some_and(u8::is_ascii_digit))
        });
        let entries = data().filter_map(|row| read(row, first, window));
        let likely = entries.filter(|entry| is_likely(&entry.builder.grid));
        (data().count(), is_numbered, likely.count())
    };
    let mut ranked: Vec<_> = starts.map(|first| (evidence(first), first)).collect();
    ranked.sort_unstable();
    let ((count, ..), first) = *ranked.last()?;
    let is_alone = ranked[ranked.len() - 2].0 < ranked[ranked.len() - 1].0;
    let has_other_text = (0..first).chain(first + 81..width).any(is_used);
    (rows.len() > 1 && count * 2 >= body.len() && is_alone && has_other_text).then_some(first)
}
