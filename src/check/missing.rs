//! One finding for all the cells of a grid that have no value.

use super::changes::set_value;
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::MOST_LISTED_RUNS;
use crate::diagnostic::fault::{Fault, Finding, Mend, Remark};
use crate::grid::{Cell, Grid};

pub(super) fn explain(
    cells: &[Cell],
    builder: &GridBuilder,
    nearest: Option<&Grid>,
    text: &[u8],
) -> Option<Finding> {
    cells.first()?;
    let counts_from_zero = builder.counts_from_zero(text) || builder.has_two_marks(text);
    let mut finding = Finding::new(Fault::MissingCells { counts_from_zero });
    let is_listed = Cell::runs(cells).count() <= MOST_LISTED_RUNS;
    for run in Cell::runs(cells).take(if is_listed { MOST_LISTED_RUNS } else { 1 }) {
        let (place, remark) = match builder.origin(run[0]) {
            None if builder.notation != Notation::Positional => {
                (builder.predecessor(run[0]), Remark::MissingAfter)
            }
            place => (place, if is_listed { Remark::Empty } else { Remark::FirstEmpty }),
        };
        if let Some(span) = place.filter(|&span| finding.labels.iter().all(|(at, _)| *at != span)) {
            finding = finding.label(span, remark);
        }
    }
    if let Some(nearest) = nearest {
        finding.changes =
            cells.iter().map(|&cell| set_value(builder, cell, nearest, text)).collect();
    }
    Some(finding.cells(cells.iter().copied()).mend(Mend::Values))
}
