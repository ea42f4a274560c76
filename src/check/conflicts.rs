//! One finding for all the conflicts of a grid, with their cause where it can be told.

use std::cmp::Reverse;

use super::changes::Mender;
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{ConflictCause, Fault, Finding, LabelKind, Mend};
use crate::grid::{Cell, Conflict, RegionKind, distinct};

/// `has_repair` if some grid nearby keeps all the rules, and not only those of rows and columns.
pub(super) fn cause(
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

pub(super) fn explain(
    conflicts: Vec<Conflict>,
    cause: ConflictCause,
    mender: &Mender<'_>,
) -> Option<Finding> {
    let cells = distinct(conflicts.iter().flat_map(|found| found.cells.iter().copied()));
    cells.first()?;
    let right = |cell: Cell| mender.correction(cell);
    // The likeliest culprit leads, and gives the diagnostic its place.
    let count = |cell: &Cell| conflicts.iter().filter(|found| found.cells.contains(cell)).count();
    let mut by_blame = cells.clone();
    by_blame.sort_by_cached_key(|cell| (right(*cell).is_none(), Reverse(count(cell))));

    let mut finding =
        Finding::new(Fault::Conflicts { conflicts, cause }).cells(cells).mend(Mend::Values);
    for cell in by_blame {
        let remark =
            right(cell).map_or(LabelKind::Place(cell), |grid| LabelKind::ShouldBe(grid.get(cell)));
        finding.labels.extend(mender.builder.origin(cell).map(|span| (span, remark)));
        finding.changes.extend(right(cell).and_then(|_| mender.set_value(cell)));
    }
    Some(finding)
}
