//! Requires a puzzle to have exactly one solution.

use super::verdict::{Checker, Depth, Verdict};
use crate::diagnostic::fault::{Fault, Finding};
use crate::grid::{DeadEnd, Solutions};
use crate::read::record::RawEntry;

impl Checker<'_> {
    /// Makes the valid `verdict` on `entry` invalid, if its grid has no solution or several.
    pub(super) fn require_one_solution(self, entry: &RawEntry, verdict: &mut Verdict) {
        let grid = verdict.grid;
        let solutions = if grid.is_complete() { Solutions::One } else { grid.solutions() };
        let (fault, cells) = match solutions {
            Solutions::One => return,
            Solutions::Several { cell, digits } => {
                (Fault::SeveralSolutions(cell, digits), vec![cell])
            }
            Solutions::None => {
                let dead_end = (self.depth > Depth::Verdict).then(|| grid.dead_end()).flatten();
                let cells = match dead_end {
                    Some(DeadEnd::Cell(cell)) => vec![cell],
                    Some(DeadEnd::Region(region, _)) => {
                        region.cells().filter(|&cell| grid.get(cell).is_none()).collect()
                    }
                    None => Vec::new(),
                };
                (Fault::NoSolution(dead_end), cells)
            }
        };
        let origin = cells.first().and_then(|&cell| entry.builder.origin(cell));
        verdict.is_valid = false;
        verdict.findings = vec![Finding::at(origin.unwrap_or(entry.span), fault).cells(cells)];
    }
}
