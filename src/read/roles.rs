//! Tells a record's puzzle from its solutions.

use super::record::{Family, Partner, RawEntry, RawRecord};
use super::window::Window;
use crate::grid::{MOST_UNKNOWN, Role};

/// Marks the puzzle and the solutions among the entries of `record`, if it has them.
pub(crate) fn assign(record: &mut RawRecord, window: Window<'_>, has_reference: bool) {
    let options = window.options;
    let implies_the_answer = window.takes_answers() && options.has_reference_field();
    // A caller who names the fields to be marked means each of them to be.
    if record.entries.len() < 2
        || (has_reference && !options.fields.is_empty())
        || implies_the_answer
    {
        return;
    }
    let is_pair = record.family == Family::Words && record.entries.len() == 2 && !has_reference;
    let Some(puzzle) = puzzle(record, is_pair, options.partial) else { return };
    let clues = record.entries[puzzle].builder.grid;
    for (index, entry) in record.entries.iter_mut().enumerate() {
        if entry.role != Role::Reference {
            let is_puzzle = index == puzzle || (!is_pair && entry.builder.grid == clues);
            entry.role = if is_puzzle { Role::Puzzle } else { Role::Solution };
            entry.partner = (!is_puzzle).then_some(Partner::Entry(puzzle));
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
