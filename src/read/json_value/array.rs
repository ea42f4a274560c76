//! Reads the JSON arrays that are grids: nine rows, nine row strings, or 81 cells.

use super::syntax::{Type, Value};
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{Fault, Finding, JsonFault, NeededEdit, Unsupported};
use crate::grid::Cell;
use crate::read::audit::likeness::ALL_CANDIDATES;
use crate::read::cells::{
    OTHER_SIDES, RowCells, build_flat, build_rows, cell_value, may_be_mark, other_side,
};
use crate::read::line::guess::may_hold_grid;
use crate::read::rows::row::Row;
use crate::read::unsupported::is_one_hot;
use crate::read::window::Window;
use crate::text::{is_missing_value, number};

/// Where no grid is expected, an array is one if it is no more than this many items off.
const MOST_ITEMS_OFF: usize = 2;
/// The most bytes in a cell's value, such as `16` in a larger grid, or `-1`.
const LONGEST_VALUE: usize = 2;
/// A list within so many cells of 81 is a damaged grid, and no row of a grid.
const NEAR_A_GRID: usize = 27;

pub(crate) enum Reading {
    Grid(GridBuilder),
    /// A Sudoku that we do not read. Beside a grid that we do, it is other data.
    Unsupported(GridBuilder),
}

/// Whether a member with this key must be a grid, if it is an array.
pub(crate) fn names_a_grid(key: &[u8]) -> bool {
    key.eq_ignore_ascii_case(b"board") || key.eq_ignore_ascii_case(b"grid")
}

/// Reads `array` if it is meant as a grid. Where one `is_expected`, less resemblance will do.
pub(crate) fn read(array: Value<'_>, is_expected: bool, window: Window<'_>) -> Option<Reading> {
    let unsupported = |what| {
        let builder = GridBuilder::unreadable(array.span, Fault::Unsupported(what));
        Some(Reading::Unsupported(builder))
    };
    // One-hot cells may have a tenth channel, for empty. A list of grids is far longer still.
    if (ALL_CANDIDATES..2 * ALL_CANDIDATES).contains(&array.descendants())
        && is_one_hot(window.slice(array.span))
    {
        return unsupported(Unsupported::OneHot);
    }
    if let Some(words) = cells(array, window) {
        let is_near = words.len().abs_diff(81) <= MOST_ITEMS_OFF && are_ours(&words);
        let builder = || build_flat(&words, array.span, window);
        return match other_side(&words) {
            Some(_) => Some(Reading::Unsupported(builder())),
            None => (is_near || is_expected).then(|| Reading::Grid(builder())),
        };
    }
    let items: Vec<Value<'_>> = array.items().collect();
    if is_candidate_lists(&items) {
        return unsupported(Unsupported::PencilMarks);
    }
    let rows: Vec<Option<Vec<&[u8]>>> = items.iter().map(|&item| row(item, window)).collect();
    let count =
        |wanted: &dyn Fn(&[&[u8]]) -> bool| rows.iter().flatten().filter(|row| wanted(row)).count();
    let is_most = |count: usize| count * 2 > items.len();
    let first = rows.iter().flatten().next().filter(|_| is_most(count(&|_| true)))?;
    let (width, has_strings) = (first.len(), items[0].kind == Type::String);
    if width != 9 && items.len() > 1 && count(&|row| row.len() == width) == items.len() {
        let (rows, columns) = other_side(first)
            .filter(|_| width != items.len())
            .map_or((items.len(), width), |side| (side, side));
        let builder = GridBuilder::other_size(items[0].span, rows, columns);
        let is_sudoku = rows == columns && OTHER_SIDES.contains(&rows);
        let is_near = items.len() == 9 && width.abs_diff(9) <= 1;
        return if is_near || (is_expected && !has_strings) {
            Some(Reading::Grid(builder))
        } else {
            is_sudoku.then_some(Reading::Unsupported(builder))
        };
    }
    let has_enough =
        if has_strings { items.len().abs_diff(9) <= MOST_ITEMS_OFF } else { items.len() > 1 };
    let is_alike = || has_enough && is_most(count(&|row| row.len() == 9 && are_ours(row)));
    if !is_expected && !is_alike() {
        return None;
    }
    if items.len() != 9 {
        let span = items.get(9).or(items.last())?.span;
        return Some(Reading::Grid(GridBuilder::unreadable(span, Fault::RowCount(items.len()))));
    }
    Some(Reading::Grid(build(&items, rows, window)))
}

fn build(items: &[Value<'_>], rows: Vec<Option<Vec<&[u8]>>>, window: Window<'_>) -> GridBuilder {
    let words = |(item, row): (Value<'_>, Option<Vec<_>>)| match row {
        Some(row) => row,
        None if item.kind == Type::Array => item.items().map(|cell| typed(cell, window)).collect(),
        None => vec![typed(item, window)],
    };
    let rows: Vec<Vec<&[u8]>> = items.iter().copied().zip(rows).map(words).collect();
    let mut split = Vec::with_capacity(9);
    for (number, (item, words)) in (0..).zip(items.iter().zip(&rows)) {
        let (span, separator) = match (item.kind, item.items().next().zip(item.items().last())) {
            (Type::Array, Some((first, last))) => (Some(first.span.to(last.span)), ","),
            (Type::String, _) => {
                (window.span_of_all(words), Row::parse(item.inside(window.text)).separator())
            }
            _ => (None, ""),
        };
        let Some(span) = span else {
            let fault = Fault::RowLength { row: number, cells: words.len() };
            return GridBuilder::unreadable(item.span, fault);
        };
        split.push(RowCells { words, span, separator });
    }
    let mut builder = build_rows(&split, window);
    let places = items.iter().zip(0..).flat_map(|(row, number)| {
        row.items().zip(0..9).map(move |(cell, column)| (cell, Cell::at(number, column)))
    });
    for (value, cell) in places.filter(|(value, _)| value.kind == Type::Missing) {
        let fault = Finding::at(value.span, Fault::BrokenJson(JsonFault::ExpectedValue));
        builder.faults.push(fault.cells([cell]).needs(NeededEdit::Values));
    }
    builder
}

/// The text of a cell, trimmed. A lone space stays, since it marks an empty cell.
#[inline]
fn typed<'a>(value: Value<'_>, window: Window<'a>) -> &'a [u8] {
    match value.inside(window.text) {
        inside @ [_] => inside,
        inside => inside.trim_ascii(),
    }
}

/// The words of an array of scalars, if most are cells of a grid of some size.
fn cells<'a>(array: Value<'_>, window: Window<'a>) -> Option<Vec<&'a [u8]>> {
    (array.kind == Type::Array && array.len() == array.descendants()).then_some(())?;
    let mut words = Vec::with_capacity(array.len());
    for item in array.items() {
        let word = typed(item, window);
        (item.is_scalar() && !may_hold_grid(word)).then(|| words.push(word))?;
    }
    let is_value = |word: &[u8]| number::<u8>(word).is_some() && word.len() <= LONGEST_VALUE;
    let past_half =
        words.iter().filter(|word| is_ours(word) || is_value(word)).nth(words.len() / 2);
    (past_half.is_some() || words.is_empty()).then_some(words)
}

/// The cells of an array or a string that may be a row. One nearly as long as a grid is no row.
fn row<'a>(item: Value<'_>, window: Window<'a>) -> Option<Vec<&'a [u8]>> {
    let cells = match item.kind {
        Type::String if !may_hold_grid(item.inside(window.text)) => {
            Some(Row::parse(item.inside(window.text)).cells(false).into_owned())
                .filter(|cells| cells.len() > 1 && are_ours(cells))
        }
        _ => cells(item, window),
    };
    cells.filter(|cells| cells.len().abs_diff(81) >= NEAR_A_GRID)
}

/// Whether `word` is a cell of a 9×9 grid or may mark an empty one. A flag or a fraction is not.
#[inline(always)]
fn is_ours(word: &[u8]) -> bool {
    cell_value(word).is_some()
        || (may_be_mark(word)
            && (word.len() <= LONGEST_VALUE || is_missing_value(word) || word == b"-1.0"))
}

/// Whether most words are cells, and any marks among them are one and the same.
fn are_ours(words: &[&[u8]]) -> bool {
    if words.iter().all(|word| cell_value(word).is_some()) {
        return !words.is_empty();
    }
    if words.iter().all(|word| cell_value(word).is_none()) && words.len() != 9 {
        return false;
    }
    let mark = words.iter().find(|word| cell_value(word).is_none() && is_ours(word));
    let ours = words.iter().filter(|word| cell_value(word).is_some() || Some(*word) == mark);
    ours.count() * 2 > words.len()
}

/// Whether `rows` are 9×9 cells that are lists of any length. Nine grids have only lists of nine.
fn is_candidate_lists(rows: &[Value<'_>]) -> bool {
    let lists = || rows.iter().flat_map(|row| row.items()).filter(|cell| cell.kind == Type::Array);
    rows.len() == 9
        && rows.iter().all(|row| row.kind == Type::Array && row.len() == 9)
        && lists().filter(|list| list.len() != 9).count() > 9
}
