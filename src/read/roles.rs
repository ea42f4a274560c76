//! Tells a record's puzzle from its solutions.

use super::record::{Family, RawEntry, RawRecord, Role};
use crate::grid::{Grid, MOST_UNKNOWN};
use crate::options::Options;

/// Marks the puzzle and the solutions among the entries of `record`, if it has them.
pub(crate) fn assign(record: &mut RawRecord, options: &Options, has_reference: bool) {
    // A caller who names the fields to be marked means each of them to be.
    if record.entries.len() < 2 || (has_reference && !options.fields.is_empty()) {
        return;
    }
    let is_pair = record.family == Family::Words && record.entries.len() == 2 && !has_reference;
    let Some(puzzle) = puzzle(record, is_pair, options.partial) else {
        return pair_by_paths(&mut record.entries);
    };
    let clues = record.entries[puzzle].builder.grid;
    for (index, entry) in record.entries.iter_mut().enumerate() {
        if entry.role != Role::Reference {
            let is_puzzle = index == puzzle || (!is_pair && entry.builder.grid == clues);
            entry.role = if is_puzzle { Role::Puzzle } else { Role::Solution };
        }
    }
}

fn may_be_paired(entry: &RawEntry) -> bool {
    entry.role != Role::Reference && entry.builder.is_readable
}

/// The index of the grid with the fewest cells, if it is a puzzle to the others.
fn puzzle(record: &RawRecord, is_pair: bool, partial: bool) -> Option<usize> {
    let sizes = || {
        let entries = record.entries.iter().enumerate().filter(|(_, entry)| may_be_paired(entry));
        entries.map(|(index, entry)| (entry.builder.attempted(), index))
    };
    let (fewest, puzzle) = sizes().min().filter(|_| record.checked().count() > 1)?;
    // Where every cell must be filled, a grid that lacks a few is a damaged solution.
    let least_in_a_solution = if partial { 81 } else { 81 - MOST_UNKNOWN };
    // The same puzzle given twice counts as one.
    let grid = |index: usize| record.entries[index].builder.grid;
    let mut others = sizes().filter(|&(_, index)| grid(index) != grid(puzzle)).peekable();
    let is_only_twins = sizes().count() > 1 && others.peek().is_none();
    let has_solutions =
        fewest < 81 && !is_only_twins && others.all(|(size, _)| size >= least_in_a_solution);
    (has_solutions || (is_pair && sizes().count() == 2)).then_some(puzzle)
}

/// Gives each solution its puzzle, in a record that holds several pairs. Those are maps whose keys
/// are not numbers, as in `puzzle.x` and `solution.x`, or a few objects, as in `x.puzzle` and
/// `x.solution`.
fn pair_by_paths(entries: &mut [RawEntry]) {
    let shared_parts: [fn(&str) -> Option<&str>; 3] = [
        |path| Some(path.split_once('.')?.1),
        |path| Some(path.rsplit_once('.')?.1),
        |path| Some(path.rsplit_once('.')?.0),
    ];
    let grid = |at: usize| entries[at].builder.grid;
    let pairs_by = |shared_part: fn(&str) -> Option<&str>| {
        let keyed = |at: usize| {
            let key = shared_part(entries[at].field.as_deref()?)?;
            may_be_paired(&entries[at]).then(|| (key, grid(at).filled(), at))
        };
        let mut all: Vec<(&str, usize, usize)> = (0..entries.len()).filter_map(keyed).collect();
        all.sort_unstable();
        let mut pairs: Vec<(usize, Grid)> = Vec::new();
        for group in all.chunk_by(|one, next| one.0 == next.0) {
            if let [(_, ..81, puzzle), solutions @ ..] = group
                && solutions.iter().all(|&(_, filled, _)| filled == 81)
            {
                pairs.extend(solutions.iter().map(|&(.., at)| (at, grid(*puzzle))));
            }
        }
        pairs.iter().any(|(at, puzzle)| are_a_pair(&grid(*at), puzzle)).then_some(pairs)
    };
    for (at, puzzle) in shared_parts.into_iter().find_map(pairs_by).unwrap_or_default() {
        entries[at].partner = Some(Box::new(puzzle));
    }
}

/// Whether one grid is a solution with most clues of the other. Chance would match a ninth.
pub(crate) fn are_a_pair(one: &Grid, other: &Grid) -> bool {
    let kept =
        one.iter().filter(|&(cell, digit)| digit.is_some() && digit == other.get(cell)).count();
    one.filled().max(other.filled()) >= 81 - MOST_UNKNOWN
        && kept * 2 > one.filled().min(other.filled())
}
