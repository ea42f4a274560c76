//! Compares a grid with its puzzle, or with the grid that was expected.

use super::verdict::{Checker, Depth, Verdict};
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{Fault, Finding, LabelKind, Slips};
use crate::grid::{Answer, Cell, Comparison, Difference, Grid, Symmetry};
use crate::read::record::RawEntry;
use crate::text::{Span, lines};

/// The most changed clues that are labelled. Each takes two labels, and a few make the point.
const MOST_LABELLED_CLUES: usize = 3;

/// A message names up to this many wrong cells, and only counts them if there are more.
const MOST_NAMED_CELLS: usize = 5;

/// The grid that another is compared with, and what the other must be to it.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub(super) grid: &'a Grid,
    pub(super) answer: Answer,
    /// The spans of the grid's cells, if it stands in the same text.
    pub(super) builder: Option<&'a GridBuilder>,
}

impl<'a> Model<'a> {
    pub(super) const fn puzzle(grid: &'a Grid, builder: Option<&'a GridBuilder>) -> Self {
        Self { grid, builder, answer: Answer::Solution }
    }

    /// Makes the `verdict` on a solution invalid if it has `changed` any clues of this puzzle.
    fn refuse_changes(self, changed: Vec<Cell>, solution: &GridBuilder, verdict: &mut Verdict) {
        if changed.is_empty() {
            return;
        }
        let mut finding = Finding::new(Fault::ClueMismatch(slips(&changed, self.grid)));
        for &cell in changed.iter().take(MOST_LABELLED_CLUES) {
            let clue = self.builder.and_then(|builder| builder.origin(cell));
            let digit = self.grid.get(cell);
            let remark = if clue.is_some() { LabelKind::Solution } else { LabelKind::Clue(digit) };
            finding.labels.extend(solution.origin(cell).map(|span| (span, remark)));
            finding.labels.extend(clue.map(|span| (span, LabelKind::Clue(None))));
        }
        verdict.is_valid = false;
        verdict.findings.retain(Finding::is_error);
        verdict.findings.push(finding.cells(changed));
    }
}

impl Checker<'_> {
    /// The verdict on an entry that must be the answer to `model`.
    pub(super) fn answer(self, entry: &RawEntry, partial: bool, model: Model<'_>) -> Verdict {
        let (builder, answer) = (&entry.builder, model.answer);
        let as_read = answer.compare(model.grid, &builder.grid);
        let is_well_read = builder.faults.is_empty();
        // The reference is valid, so cells that differ from it explain any gap or conflict.
        let is_settled =
            answer != Answer::Solution && is_well_read && (as_read.wrong == 0 || !self.repairs());
        let mut verdict = match is_settled {
            true => Verdict::new(builder.grid, as_read.wrong == 0),
            false => self.grid(builder, partial),
        };
        let comparison = match verdict.grid == builder.grid {
            true => as_read,
            false => answer.compare(model.grid, &verdict.grid),
        };
        verdict.comparison = Some(comparison);
        match answer {
            _ if comparison.wrong == 0 || !builder.is_readable => {}
            Answer::Solution => {
                let mut changed = answer.wrong_cells(model.grid, &verdict.grid);
                // Unless empty cells are allowed, an erased clue has had its error.
                changed
                    .retain(|&cell| (partial && is_well_read) || verdict.grid.get(cell).is_some());
                model.refuse_changes(changed, builder, &mut verdict);
            }
            Answer::Image(symmetry) if is_well_read || verdict.is_valid => {
                let finding = (self.depth > Depth::Verdict)
                    .then(|| self.unexpected(entry, model.grid, symmetry, as_read));
                verdict = Verdict::invalid(builder.grid, Vec::from_iter(finding));
                verdict.comparison = Some(as_read);
            }
            Answer::Image(_) => {}
        }
        Verdict { wrong: Some(as_read.wrong), is_over_clues: answer == Answer::Solution, ..verdict }
    }

    /// Makes the `verdict` on the solution in `own` invalid, unless it keeps the clues of `puzzle`.
    pub(super) fn keep_clues(self, puzzle: Model<'_>, own: &GridBuilder, verdict: &mut Verdict) {
        let changed_in = |grid: &Grid| -> Vec<Cell> {
            let differs = |&cell: &Cell| {
                puzzle.grid.get(cell).zip(grid.get(cell)).is_some_and(|(clue, got)| clue != got)
            };
            Cell::all().filter(differs).collect()
        };
        let mut changed = changed_in(&verdict.grid);
        let is_as_read = verdict.grid == own.grid;
        let wrong = if is_as_read { changed.len() } else { changed_in(&own.grid).len() };
        verdict.wrong.get_or_insert(wrong);
        // A value that conflicts in its own grid has had its error.
        for grid in [puzzle.grid, &verdict.grid] {
            if !changed.is_empty() && grid.has_conflict(self.options.rules) {
                let conflicts = grid.conflicts(self.options.rules);
                changed.retain(|cell| !conflicts.iter().any(|found| found.cells.contains(cell)));
            }
        }
        puzzle.refuse_changes(changed, own, verdict);
    }

    /// The finding for an entry that is not the image of `reference` under `symmetry`.
    fn unexpected(
        self,
        entry: &RawEntry,
        reference: &Grid,
        symmetry: Symmetry,
        comparison: Comparison,
    ) -> Finding {
        let answer = Answer::Image(symmetry);
        let difference = comparison.difference(reference, symmetry, &entry.builder.grid);
        let expected = answer.expected(reference);
        let wrong = answer.wrong_cells(&expected, &entry.builder.grid);
        let has_slips = matches!(difference, Difference::Cells(_));
        let mut finding = Finding::new(Fault::Unexpected(difference, slips(&wrong, &expected)));
        if self.depth < Depth::Everything {
            return finding;
        }
        finding.cells = wrong;
        for &cell in finding.cells.iter().filter(|_| has_slips) {
            let remark = LabelKind::ShouldBe(expected.get(cell));
            finding.labels.extend(entry.builder.origin(cell).map(|span| (span, remark)));
        }
        if finding.labels.is_empty() {
            let first_line = lines(entry.span.slice(self.text)).next();
            let span = first_line.map_or(entry.span, |line| Span::of(self.text, line.text));
            finding.labels.push((span, LabelKind::Fault));
        }
        finding
    }
}

fn slips(wrong: &[Cell], right: &Grid) -> Slips {
    let named = if wrong.len() <= MOST_NAMED_CELLS { wrong } else { &[] };
    named.iter().map(|&cell| (cell, right.get(cell))).collect()
}
