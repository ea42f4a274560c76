//! Finds grids, sound or damaged, in text that was not read as one, so that none passes in silence.
//!
//! The audit knows no format and no container, only what any spelling of a grid has: 81 cells in a
//! regular pattern, with values that seldom repeat in a row or a column. It may use records, the
//! window and the layers before `read`, but no reader.

pub(crate) mod leftover;
pub(crate) mod likeness;
pub(crate) mod loose;
pub(crate) mod runs;

use crate::grid::FEWEST_CLUES;
use crate::text::{Escapes, Span, Unescaped, count_bytes};
use likeness::{damaged_grids, is_likely};
use loose::{loose_cells, may_have_loose_cells};

/// The fewest bytes that can hold a grid: the fewest clues of a puzzle, as triplets.
pub(crate) const SHORTEST_GRID: usize = 4 * FEWEST_CLUES - 1;
/// What may stand for an empty cell besides 0. A grid uses only one of these.
const EMPTY_MARKS: [&str; 16] =
    [".", "_", "*", "x", "X", "-", "?", "·", "．", "-1", "null", "None", "nan", ",", ";", "\t"];

/// How many bytes of `text` may be a value from 1 to 9, in any script.
#[inline]
pub(crate) fn count_values(text: &[u8]) -> usize {
    count_bytes(text, |byte| (byte.wrapping_sub(b'1') < 9) | !byte.is_ascii())
}

/// Where the grids of `typed` are, likely or damaged, in reading order.
pub(crate) fn unread_grids(typed: &[u8]) -> Vec<Span> {
    find(typed, |text| likely_runs(text).into_iter().chain(damaged_grids(text)).collect())
}

/// Where the likely grids of `typed` are, in reading order.
pub(crate) fn likely_grids(typed: &[u8]) -> Vec<Span> {
    find(typed, likely_runs)
}

/// What `search` finds in `typed` without its escapes. Of finds that overlap, the first is kept.
fn find(typed: &[u8], search: fn(&[u8]) -> Vec<Span>) -> Vec<Span> {
    if typed.len() < SHORTEST_GRID || count_values(typed) < FEWEST_CLUES {
        return Vec::new();
    }
    let unescaped = Unescaped::new(typed, Escapes::Json);
    let mut found = search(&unescaped.text);
    found.sort_by_key(|span| span.start());
    found.dedup_by(|next, earlier| next.start() < earlier.end());
    found.into_iter().map(|span| unescaped.typed(span)).collect()
}

fn likely_runs(text: &[u8]) -> Vec<Span> {
    let mut found = Vec::new();
    let mut keep = |run: runs::Run<'_>| found.extend(is_likely(&run.grid).then_some(run.span));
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
    found
}

/// Whether the audit may find a likely grid or loose cells in `typed`.
#[inline]
pub(crate) fn has_finds(typed: &[u8]) -> bool {
    let has_loose_cells = || loose_cells(&Unescaped::new(typed, Escapes::Json).text).is_some();
    (may_have_loose_cells(typed) && has_loose_cells()) || !unread_grids(typed).is_empty()
}
