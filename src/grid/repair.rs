//! The nearest valid grid to a damaged one, where there is exactly one.

use super::cell::Cell;
use super::rules::Rules;
use super::search::fill;
use super::values::Grid;

/// With more unknown cells than this, a grid is a puzzle and not a damaged solution.
pub(crate) const MOST_UNKNOWN: usize = 27;
const MOST_CHANGED: usize = 2;

/// Why [`Grid::repaired`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepairError {
    /// More than 27 cells are empty. Holds their number.
    #[error("{0} cells are unknown, and more than {MOST_UNKNOWN} is a puzzle, not damage")]
    TooManyUnknown(usize),
    /// Every valid grid differs in more than two of the filled cells.
    #[error("no valid grid is within two changed cells")]
    NoneNear,
    /// Several grids are equally near. Holds the cells in which they differ.
    #[error("several valid grids are equally near, so the repair is ambiguous")]
    Ambiguous(Vec<Cell>),
}

impl Grid {
    /// The valid grid that keeps every filled cell or, failing that, all but one, then all but two.
    ///
    /// # Errors
    ///
    /// Fails unless exactly one grid is nearest. The nearest need not be the one the author meant.
    pub fn repaired(&self, rules: Rules) -> Result<Grid, RepairError> {
        let unknown = 81 - self.filled();
        if unknown > MOST_UNKNOWN {
            return Err(RepairError::TooManyUnknown(unknown));
        }
        let mut search = Search { rules, nearest: None, in_doubt: [false; 81] };
        for changes in 0..=MOST_CHANGED {
            search.try_clearing(*self, changes, 0);
            let Some(nearest) = search.nearest else { continue };
            let cells = Vec::from_iter(Cell::all().filter(|cell| search.in_doubt[cell.index()]));
            return if cells.is_empty() { Ok(nearest) } else { Err(RepairError::Ambiguous(cells)) };
        }
        Err(RepairError::NoneNear)
    }
}

struct Search {
    rules: Rules,
    /// The first valid grid found.
    nearest: Option<Grid>,
    /// The cells in which some other valid grid differs from `nearest`.
    in_doubt: [bool; 81],
}

impl Search {
    /// Tries each way to empty `count` more cells. No smaller count had an answer, so a valid grid
    /// found now changes every one of them.
    fn try_clearing(&mut self, grid: Grid, count: usize, first_index: usize) {
        let has_conflict = grid.has_conflict(self.rules);
        if count == 0 {
            if !has_conflict {
                self.complete(&grid);
            }
            return;
        }
        // One of any two cells that conflict has to change, which spares trying all the others.
        let suspects: Vec<Cell> = if has_conflict {
            grid.conflicts(self.rules).swap_remove(0).cells
        } else {
            Cell::all().skip(first_index).filter(|&cell| grid.get(cell).is_some()).collect()
        };
        for cell in suspects {
            let mut rest = grid;
            rest.clear(cell);
            self.try_clearing(rest, count - 1, if has_conflict { 0 } else { cell.index() });
        }
    }

    /// Records the completions of `grid`. They can run to thousands, so this asks of each cell only
    /// whether it can differ.
    fn complete(&mut self, grid: &Grid) {
        let Some(first) = fill(grid, self.rules, None) else { return };
        self.record(&first);
        for cell in grid.empty_cells() {
            if !self.in_doubt[cell.index()]
                && let Some(other) = fill(grid, self.rules, first.get(cell).map(|own| (cell, own)))
            {
                self.record(&other);
            }
        }
    }

    fn record(&mut self, found: &Grid) {
        let nearest = self.nearest.get_or_insert(*found);
        for cell in Cell::all() {
            self.in_doubt[cell.index()] |= nearest.get(cell) != found.get(cell);
        }
    }
}
