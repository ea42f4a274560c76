//! Finds likely grids in text that was not read as one, so that none passes in silence.
//!
//! The audit knows no format and no container, only what any spelling of a grid has: 81 cells in a
//! regular pattern, with values that seldom repeat in a row or a column. It may use records, the
//! window and the layers before `read`, but no reader.

pub(crate) mod leftover;
pub(crate) mod loose;
pub(crate) mod runs;

use crate::grid::{Cell, FEWEST_CLUES, Grid};
use crate::text::{Escapes, Span, Unescaped, count_bytes};
use loose::{loose_cells, may_have_loose_cells};

/// The fewest bytes that can hold a grid: the fewest clues of a puzzle, as triplets.
pub(crate) const SHORTEST_GRID: usize = 4 * FEWEST_CLUES - 1;
/// In a likely grid, fewer than one in this many values is part of a repeat.
const VALUES_PER_REPEAT: usize = 10;
/// Fewer spaces than this in a word of 81 characters are slips, and not its empty cells.
const FEWEST_SPACES: usize = 10;
/// An id or a label may put this many more spaces beside a grid that has spaces for empty cells.
const MOST_SPACES_BESIDE: usize = 2;
/// What may stand for an empty cell besides 0. A grid uses only one of these.
const EMPTY_MARKS: [&str; 16] =
    [".", "_", "*", "x", "X", "-", "?", "·", "．", "-1", "null", "None", "nan", ",", ";", "\t"];

/// Whether `grid` is a likely grid: it has enough clues, and few repeat in a row or a column.
pub(crate) fn is_likely(grid: &Grid) -> bool {
    let lines = |cell: Cell| [cell.row(), 9 + cell.column()].map(usize::from);
    let filled =
        || grid.iter().filter_map(|(cell, digit)| Some((lines(cell), usize::from(digit?.get()))));
    let mut counts = [[0_u8; 10]; 18];
    filled().for_each(|(lines, value)| lines.into_iter().for_each(|line| counts[line][value] += 1));
    let repeats =
        filled().filter(|(lines, value)| lines.iter().any(|&line| counts[line][*value] > 1));
    grid.filled() >= FEWEST_CLUES && repeats.count() * VALUES_PER_REPEAT < grid.filled()
}

/// Whether `text` is a likely grid of exactly 81 characters, with spaces for its empty cells.
#[inline]
pub(crate) fn is_a_grid_with_spaces(text: &[u8]) -> bool {
    let Ok(cells) = <[u8; 81]>::try_from(text) else { return false };
    let spaces = count_bytes(text, |byte| byte == b' ');
    spaces >= FEWEST_SPACES
        && spaces + count_bytes(text, |byte| byte.wrapping_sub(b'1') < 9) == 81
        && is_likely(&Grid { values: cells.map(|cell| cell.saturating_sub(b'0')) })
}

/// How many bytes of `text` may be a value from 1 to 9, in any script.
#[inline]
pub(crate) fn count_values(text: &[u8]) -> usize {
    count_bytes(text, |byte| (byte.wrapping_sub(b'1') < 9) | !byte.is_ascii())
}

/// Where the likely grids of `typed` are, in reading order.
pub(crate) fn likely_grids(typed: &[u8]) -> Vec<Span> {
    if typed.len() < SHORTEST_GRID || count_values(typed) < FEWEST_CLUES {
        return Vec::new();
    }
    let unescaped = Unescaped::new(typed, Escapes::Json);
    let (text, mut found) = (&*unescaped.text, Vec::new());
    let mut keep =
        |run: runs::Run<'_>| found.extend(is_likely(&run.grid).then(|| unescaped.typed(run.span)));
    let digits = runs::digits(text, None);
    runs::of_triplets(text, &digits).into_iter().for_each(&mut keep);
    runs::of_cells(text, &digits).for_each(&mut keep);
    let mut byte_counts = [0; 256];
    text.iter().for_each(|&byte| byte_counts[usize::from(byte)] += 1);
    let could_fill = |mark: &&[u8]| {
        let count = byte_counts[usize::from(mark[0])];
        count > 0 && digits.len() + count >= 81
    };
    for mark in EMPTY_MARKS.map(str::as_bytes).into_iter().filter(could_fill) {
        runs::of_cells(text, &runs::digits(text, Some(mark))).for_each(&mut keep);
    }
    let stretches = text.split(|byte| !matches!(byte, b' ' | b'1'..=b'9'));
    for stretch in stretches.filter(|each| (81..=81 + MOST_SPACES_BESIDE).contains(&each.len())) {
        let grid = stretch.windows(81).find(|cells| is_a_grid_with_spaces(cells));
        found.extend(grid.map(|cells| unescaped.typed(Span::of(text, cells))));
    }
    found.sort_by_key(|span| span.start());
    found.dedup_by(|next, earlier| next.start() < earlier.end());
    found
}

/// Whether the audit may find a likely grid or loose cells in `typed`.
#[inline]
pub(crate) fn has_finds(typed: &[u8]) -> bool {
    let has_loose_cells = || loose_cells(&Unescaped::new(typed, Escapes::Json).text).is_some();
    (may_have_loose_cells(typed) && has_loose_cells()) || !likely_grids(typed).is_empty()
}
