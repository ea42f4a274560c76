//! Builds a grid from one word. A word that lost or gained cells in one place is said to have a
//! slip.

use std::ops::Range;

use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::{Fault, FieldName, Finding, NeededEdit, Unsupported};
use crate::grid::{Cell, Grid, Rules};
use crate::read::audit::likeness::{NEARLY_81, has_pencil_marks};
use crate::read::cells::{build_flat, byte_value, without_separators};
use crate::read::record::{Presence, RawEntry};
use crate::read::window::Window;
use crate::text::{
    Span, all_cells, characters, count_bytes, count_cells, is_cell, is_missing_value, is_padding,
    number, trim,
};

/// The exponents of a grid that a spreadsheet rounded. Leading empty cells make them less than 80.
const ROUNDED_EXPONENTS: Range<usize> = 40..81;

/// A shorter run of digits is a number, not what is left of a grid.
const SHORTEST_REMNANT: usize = 4;

/// Whether `word` is what a spreadsheet makes of 81 digits, as `1.47932E+80`.
pub(crate) fn is_rounded(word: &[u8]) -> bool {
    let mut parts = word.splitn(2, |byte| byte.eq_ignore_ascii_case(&b'e'));
    let (mantissa, exponent) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    number::<usize>(exponent).is_some_and(|digits| ROUNDED_EXPONENTS.contains(&digits))
        && exponent.starts_with(b"+")
        && mantissa.first().is_some_and(u8::is_ascii_digit)
}

/// Builds the grid that `word` was meant as. It has spaces only if those mark its empty cells.
pub(crate) fn build_word(word: &[u8], window: Window<'_>) -> GridBuilder {
    let span = window.span(word);
    if let Ok(cells) = <[u8; 81]>::try_from(word)
        && count_bytes(word, |byte| is_cell(byte) | (byte == b' ')) == 81
    {
        let grid = Grid { values: cells.map(byte_value) };
        return GridBuilder::consecutive(grid, span.start(), window.options.numbering);
    }
    if is_rounded(word) {
        return GridBuilder::unreadable(span, Fault::Rounded);
    }
    if has_pencil_marks(word) {
        return GridBuilder::unreadable(span, Fault::Unsupported(Unsupported::PencilMarks));
    }
    let cells = without_separators(characters(word).map(|(_, bytes)| bytes).collect(), 81);
    let with_slip = (cells.len() != 81).then(|| locate_slip(word, cells.len(), window));
    with_slip.flatten().unwrap_or_else(|| build_flat(&cells, span, window))
}

/// Builds a complete grid that has a slip, with the fault at the damaged row. The rows before the
/// slip still line up with the start of `word`, and those after it with the end.
fn locate_slip(word: &[u8], cells: usize, window: Window<'_>) -> Option<GridBuilder> {
    let offset = |cell: Cell, damaged: u8| {
        if cell.row() < damaged { cell.index() } else { cell.index() + word.len() - 81 }
    };
    let other_rows = |damaged: u8| {
        let mut grid = Grid::new();
        for cell in Cell::all().filter(|cell| cell.row() != damaged) {
            grid.values[cell.index()] = byte_value(word[offset(cell, damaged)]);
        }
        let fits = grid.filled() == 81 - 9 && !grid.has_conflict(Rules::RowsAndColumns);
        fits.then(|| (damaged, grid.repaired(Rules::RowsAndColumns)))
    };
    let rows = (0..9).filter(|_| NEARLY_81.contains(&word.len()));
    let mut suspects: Vec<_> = rows.filter_map(other_rows).collect();
    // A slip where two rows meet may be put down to either, with the same result.
    suspects.dedup_by(|next, earlier| next.1 == earlier.1);
    let (first, last) = (suspects.first()?.0, suspects.last()?.0);
    let (lost, kept): (Vec<Cell>, Vec<Cell>) =
        Cell::all().partition(|cell| (first..=last).contains(&cell.row()));
    let mut builder = GridBuilder::new(window.options.numbering, Notation::Positional);
    for cell in kept {
        let byte = &word[offset(cell, first)..][..1];
        builder.place(cell, byte_value(byte[0]), window.span(byte));
    }
    let slip = Span::new(usize::from(first) * 9, word.len() - usize::from(8 - last) * 9);
    let slip = slip.shifted(window.span(word).start());
    let slip = with_parted_cells(slip, word, suspects[0].1.as_ref().ok(), window)?;
    let fault = Finding::at(slip, Fault::GridLength(cells)).cells(lost);
    builder.faults.push(fault.needs(NeededEdit::Row(slip, "")));
    Some(builder)
}

/// `slip`, with the cells of the `mended` grid that a stray character has parted from either end of
/// `word`, as in `…8624 1973`. `None` if those may as well be a number of their own: one digit, or
/// the next field of a table.
fn with_parted_cells(
    slip: Span,
    word: &[u8],
    mended: Option<&Grid>,
    window: Window<'_>,
) -> Option<Span> {
    let Some(cells) = mended.map(|grid| grid.values.map(|value| b'0' + value)) else {
        return Some(slip);
    };
    let (span, lost) = (window.span(word), 81_usize.saturating_sub(word.len()));
    let (before, after) = (&window.text[..span.start()], &window.text[span.end()..]);
    let leading = after.iter().skip(1).take_while(|byte| byte.is_ascii_digit()).count();
    let trailing = before.iter().rev().skip(1).take_while(|byte| byte.is_ascii_digit()).count();
    // The stray character was typed between two cells, or in place of one.
    let fits = |count: usize| count > 0 && (count == lost || count + 1 == lost);
    let (whole, count, stray) =
        if slip.end() == span.end() && fits(leading) && cells.ends_with(&after[1..=leading]) {
            (Span::new(slip.start(), span.end() + 1 + leading), leading, after[0])
        } else if slip.start() == span.start()
            && fits(trailing)
            && before[..before.len() - 1].ends_with(&cells[..trailing])
        {
            (Span::new(span.start() - 1 - trailing, slip.end()), trailing, before[before.len() - 1])
        } else {
            return Some(slip);
        };
    (count > 1 && !b",;\t\r\n\"".contains(&stray)).then_some(whole)
}

/// An unreadable entry for `text`, which should hold a grid and does not. It `fills_field` if its
/// field holds nothing but a grid in the first records.
pub(crate) fn lost(
    text: &[u8],
    name: Option<&FieldName>,
    fills_field: bool,
    window: Window<'_>,
) -> RawEntry {
    let word = trim(text, is_padding);
    let no_grid = Fault::LostGrid(name.cloned());
    let (fault, presence) = match word {
        _ if is_rounded(word) => (Fault::Rounded, Presence::Damaged),
        _ if word.len() >= SHORTEST_REMNANT && all_cells(word) => {
            (Fault::GridLength(word.len()), Presence::Damaged)
        }
        _ if word.is_empty() || is_missing_value(word) => (no_grid, Presence::Absent),
        _ if fills_field && count_cells(word) >= 9 => (no_grid, Presence::Damaged),
        _ => (no_grid, Presence::Text),
    };
    let span =
        if word.is_empty() { Span::at(window.span(text).start()) } else { window.span(word) };
    RawEntry { presence, fills_field, ..RawEntry::unreadable(span, fault) }
}
