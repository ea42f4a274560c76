//! Tells puzzles from their solutions: in one record, and in the first records of an input.

use super::record::{Family, Partner, RawEntry, RawRecord};
use super::window::Window;
use crate::diagnostic::fault::FieldName;
use crate::grid::{FEWEST_CLUES, Grid, MOST_UNKNOWN, Role};

/// The field that holds the puzzles of the others, if an input's `first` records show one: it is the
/// puzzle in one of them, and complete in none.
pub(crate) fn puzzle_field(first: &[RawRecord]) -> Option<FieldName> {
    let entries =
        || first.iter().flat_map(|record| &record.entries).filter(|own| may_be_paired(own));
    let is_never_complete = |&name: &&FieldName| {
        entries().all(|own| own.full_path() != Some(name) || own.is_a_puzzle())
    };
    let puzzles = entries().filter(|entry| entry.role == Role::Puzzle);
    puzzles.filter_map(RawEntry::full_path).find(is_never_complete).cloned()
}

/// Whether puzzles and solutions take turns as records, as `qqwing --solution` prints them. One such
/// pair among the `first` records is enough, since a slip may have spoilt another.
pub(crate) fn take_turns(first: &[RawRecord], partial: bool) -> bool {
    let lone_grid = |record: &RawRecord| match &record.entries[..] {
        [only] if only.partner.is_none() => Some(only.builder.grid),
        _ => None,
    };
    let clues = FEWEST_CLUES..fewest_in_a_solution(partial);
    let is_solved_by = |puzzle: &Grid, solution: &Grid| {
        clues.contains(&puzzle.filled()) && solution.is_complete() && are_a_pair(puzzle, solution)
    };
    let mut neighbours =
        first.windows(2).filter_map(|two| lone_grid(&two[0]).zip(lone_grid(&two[1])));
    neighbours.any(|(one, next)| is_solved_by(&one, &next) || is_solved_by(&next, &one))
}

/// Whether one grid is a solution with most clues of the other. Chance would match a ninth.
pub(crate) fn are_a_pair(one: &Grid, other: &Grid) -> bool {
    let kept =
        one.iter().filter(|&(cell, digit)| digit.is_some() && digit == other.get(cell)).count();
    one.filled().max(other.filled()) >= 81 - MOST_UNKNOWN
        && kept * 2 > one.filled().min(other.filled())
}

/// Where every cell must be filled, a grid that lacks a few is a damaged solution.
const fn fewest_in_a_solution(partial: bool) -> usize {
    if partial { 81 } else { 81 - MOST_UNKNOWN }
}

impl RawRecord {
    /// Marks the puzzle and its solutions, if the record has them. The puzzle is the grid in the
    /// `planned` field, or else the one that the record's own cells show.
    pub(crate) fn pair(
        &mut self,
        planned: Option<&FieldName>,
        has_reference: bool,
        window: Window<'_>,
    ) {
        let options = window.options;
        // A caller who names or implies the fields to be marked means each of them to be.
        let names_answers =
            !options.fields.is_empty() || (window.takes_answers() && options.has_reference_field());
        if self.entries.len() < 2 || (has_reference && names_answers) {
            return;
        }
        let is_pair = self.family == Family::Words && self.entries.len() == 2 && !has_reference;
        let planned = planned.and_then(|field| self.only_grid_in(field));
        let Some(puzzle) = planned.or_else(|| self.emptiest(is_pair, options.partial)) else {
            return;
        };
        let clues = self.entries[puzzle].builder.grid;
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if entry.role != Role::Reference {
                let is_puzzle = index == puzzle
                    || (!is_pair && entry.is_a_puzzle() && entry.builder.grid == clues);
                entry.role = if is_puzzle { Role::Puzzle } else { Role::Solution };
                entry.partner = (!is_puzzle).then_some(Partner::Entry(puzzle));
            }
        }
    }

    /// The index of the one grid in `field`, unless the record's JSON has paired its grids otherwise.
    fn only_grid_in(&self, field: &FieldName) -> Option<usize> {
        let is_in_field = |own: &RawEntry| own.full_path() == Some(field) && may_be_paired(own);
        let first = self.entries.iter().position(is_in_field)?;
        let is_unpaired = self.entries.iter().all(|own| own.partner.is_none());
        (is_unpaired && self.entries.iter().rposition(is_in_field) == Some(first)).then_some(first)
    }

    /// The index of the grid with the fewest cells, if it is a puzzle to the others.
    fn emptiest(&self, is_pair: bool, partial: bool) -> Option<usize> {
        let sizes = || {
            let entries = self.entries.iter().enumerate().filter(|(_, entry)| may_be_paired(entry));
            entries.map(|(index, entry)| (entry.builder.attempted(), index))
        };
        let (_, puzzle) = sizes().min().filter(|_| self.checked().count() > 1)?;
        // The same puzzle given twice counts as one.
        let grid = |index: usize| self.entries[index].builder.grid;
        let mut others = sizes().filter(|&(_, index)| grid(index) != grid(puzzle)).peekable();
        let is_only_twins = sizes().count() > 1 && others.peek().is_none();
        let has_solutions = self.entries[puzzle].is_a_puzzle()
            && !is_only_twins
            && others.all(|(size, _)| size >= fewest_in_a_solution(partial));
        (has_solutions || (is_pair && sizes().count() == 2)).then_some(puzzle)
    }
}

fn may_be_paired(entry: &RawEntry) -> bool {
    entry.role != Role::Reference && entry.builder.is_readable
}
