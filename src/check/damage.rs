//! Explains a grid that breaks the rules, or repairs it.

use std::cmp::Reverse;

use super::changes::ChangeFinder;
use super::verdict::{Checker, Verdict};
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{
    Change, ConflictCause, Fault, Finding, LabelKind, NeededEdit, NoRepair, RepairAdvice,
};
use crate::grid::{Cell, Conflict, Grid, RegionKind, RepairError, Rules, distinct};
use crate::read::window::Purpose;
use crate::triplets::join_mistyped_lines;

impl Checker<'_> {
    /// The verdict on a grid that has faults or the conflicts `found`: its errors, or its repairs.
    pub(super) fn damaged(
        self,
        builder: &GridBuilder,
        partial: bool,
        found: Vec<Conflict>,
    ) -> Verdict {
        let repair = self.repair(builder, partial);
        // A grid that was never meant to have sound blocks is best explained without them.
        let is_too_far = repair == Err(NoRepair::Search(RepairError::NoneNear));
        let without_blocks = (is_too_far && self.options.rules.has_blocks())
            .then(|| builder.grid.repaired(Rules::RowsAndColumns).ok())
            .flatten()
            .filter(|grid| *grid != builder.grid || !builder.faults.is_empty());
        let nearest = repair.as_ref().ok().or(without_blocks.as_ref());

        let mut findings = builder.faults.clone();
        if builder.is_readable {
            let mut finder = ChangeFinder::new(builder, nearest, self.text);
            finder.mend_faults(&mut findings);
            let empty = &finder.unclaimed;
            if !partial && let Some(mut missing) = builder.reject_missing(empty, self.text) {
                missing.changes = empty.iter().filter_map(|&cell| finder.set_value(cell)).collect();
                findings.push(missing);
            }
            let cause = conflict_cause(&found, builder, repair.is_ok());
            findings.extend(explain_conflicts(found, cause, &finder));
            finder.mend_the_rest(&mut findings);
        }
        findings.sort_by_key(Finding::reading_order);

        if let Some(&grid) = repair.as_ref().ok().filter(|_| self.repairs()) {
            return Verdict { findings: as_repairs(findings), ..Verdict::new(grid, true) };
        }
        join_mistyped_lines(&mut findings, builder);
        for finding in findings.iter_mut().filter(|_| !self.checks_a_reference) {
            let is_mended = !finding.changes.is_empty() || finding.needs == NeededEdit::Rebase;
            finding.repair = match (&repair, without_blocks) {
                (Ok(_), _) => RepairAdvice::Repair,
                (_, Some(_)) if is_mended => RepairAdvice::RepairWithoutBlocks,
                _ => RepairAdvice::None,
            };
        }
        // Only a reference that is a whole input can be repaired by a run of its own.
        let can_mend_a_copy = self.purpose == Purpose::Reference && repair.is_ok();
        if let Some(last) = findings.last_mut().filter(|_| can_mend_a_copy) {
            last.repair = RepairAdvice::RepairACopy;
        }
        if let Some(why) = repair.err().filter(|_| self.repairs()) {
            let why = if without_blocks.is_some() { NoRepair::Blocks } else { why };
            findings.push(unrepaired(why, findings.first()));
        }
        Verdict::invalid(builder.grid, findings)
    }

    /// The nearest valid grid, or why a repair is refused.
    fn repair(self, builder: &GridBuilder, partial: bool) -> Result<Grid, NoRepair> {
        let has_certain_mends = || builder.faults.iter().all(|fault| fault.needs.is_certain());
        if !builder.is_readable {
            Err(NoRepair::Unreadable)
        } else if self.options.format.is_none() && builder.counts_from_zero(self.text) {
            Err(NoRepair::ValuesFromZero)
        } else if let Some(&axis) = builder.open_axes.first().filter(|_| !partial) {
            Err(NoRepair::OpenBase(axis))
        } else if !partial {
            builder.grid.repaired(self.options.rules).map_err(NoRepair::Search)
        } else if !builder.grid.has_conflict(self.options.rules) && has_certain_mends() {
            Ok(builder.grid)
        } else {
            Err(NoRepair::Puzzle)
        }
    }
}

/// Turns `findings` into a warning for each change, in reading order.
fn as_repairs(findings: Vec<Finding>) -> Vec<Finding> {
    let mut repairs = Vec::new();
    for finding in findings {
        let fault = Fault::Repaired(finding.fault.clone().into());
        let repair = |change: &Change| {
            let cells = match change.values[..] {
                [] => finding.cells.clone(),
                _ => change.values.iter().map(|&(cell, _)| cell).collect(),
            };
            let labels = change.span.iter().map(|&span| (span, LabelKind::Fault)).collect();
            Finding { labels, cells, changes: vec![change.clone()], ..Finding::new(fault.clone()) }
        };
        if finding.needs == NeededEdit::Rebase {
            repairs.push(Finding { fault, ..finding });
        } else {
            repairs.extend(finding.changes.iter().map(repair));
        }
    }
    repairs.sort_by_key(Finding::reading_order);
    repairs
}

/// The finding that says why nothing was repaired, placed at the grid's first error.
fn unrepaired(refusal: NoRepair, first: Option<&Finding>) -> Finding {
    let cells = match &refusal {
        NoRepair::Search(RepairError::Ambiguous(in_doubt)) => in_doubt.clone(),
        _ => Vec::new(),
    };
    let labels = Vec::from_iter(first.and_then(Finding::span).map(|span| (span, LabelKind::Fault)));
    Finding { labels, cells, ..Finding::new(Fault::Unrepaired(refusal)) }
}

/// The likely cause of `conflicts`. `has_repair` says whether some grid nearby keeps all the rules,
/// and not only those of rows and columns.
pub(super) fn conflict_cause(
    conflicts: &[Conflict],
    builder: &GridBuilder,
    has_repair: bool,
) -> ConflictCause {
    let set_cell = |found: &Conflict| {
        found.cells.iter().copied().find(|cell| builder.overruled.contains(cell))
    };
    let in_lines = conflicts.iter().any(|found| found.region.kind() != RegionKind::Block);
    let grid = &builder.grid;
    match conflicts.first().and_then(set_cell) {
        Some(cell) if conflicts.iter().all(|found| set_cell(found).is_some()) => {
            ConflictCause::Set(cell)
        }
        _ if !in_lines && !has_repair => ConflictCause::OnlyBlocks,
        _ if in_lines && grid.is_complete() && *grid == grid.transposed() => {
            ConflictCause::HalfTransposed
        }
        _ => ConflictCause::Unknown,
    }
}

/// One finding for all the `conflicts` of a grid, if it has any.
fn explain_conflicts(
    conflicts: Vec<Conflict>,
    cause: ConflictCause,
    finder: &ChangeFinder<'_>,
) -> Option<Finding> {
    let cells = distinct(conflicts.iter().flat_map(|found| found.cells.iter().copied()));
    cells.first()?;
    let right = |cell: Cell| finder.correction(cell);
    // The cell most likely to be wrong comes first, and gives the diagnostic its place.
    let count = |cell: &Cell| conflicts.iter().filter(|found| found.cells.contains(cell)).count();
    let mut by_blame = cells.clone();
    by_blame.sort_by_cached_key(|cell| (right(*cell).is_none(), Reverse(count(cell))));

    let mut finding =
        Finding::new(Fault::Conflicts { conflicts, cause }).cells(cells).needs(NeededEdit::Values);
    for cell in by_blame {
        let remark =
            right(cell).map_or(LabelKind::Place(cell), |grid| LabelKind::ShouldBe(grid.get(cell)));
        finding.labels.extend(finder.builder.origin(cell).map(|span| (span, remark)));
        finding.changes.extend(right(cell).and_then(|_| finder.set_value(cell)));
    }
    Some(finding)
}
