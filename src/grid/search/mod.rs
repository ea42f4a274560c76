//! Searches for the completions of a grid, to count a puzzle's solutions and to repair damage.

mod board;
mod guessing;
mod ranking;

pub(crate) use board::cells_in;

use board::{Board, all_digits};
use guessing::Search;

use super::cell::{Cell, Digit};
use super::region::Region;
use super::rules::Rules;
use super::values::Grid;

/// How many solutions a puzzle has, as [`Grid::solutions`] reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solutions {
    /// No valid grid keeps all the clues.
    None,
    /// Exactly one valid grid keeps the clues.
    One,
    /// Two or more valid grids keep the clues.
    Several {
        /// A cell in which two of the solutions differ.
        cell: Cell,
        /// The values that those two solutions give the cell, in ascending order.
        digits: [Digit; 2],
    },
}

/// A reason, plain from the clues alone, why a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadEnd {
    /// The clues leave no value for this empty cell.
    Cell(Cell),
    /// The clues leave no place in this region for this digit.
    Region(Region, Digit),
}

impl Grid {
    /// Whether the grid has no solution, one or several, under [`Rules::Sudoku`]. A grid with a
    /// conflict has none, and a complete valid grid has one. A grid always gets the same answer.
    ///
    /// ```
    /// use sudoku_transpose::{Cell, Grid, Solutions};
    ///
    /// let mut grid = Grid::load("fixtures/solved.txt")?;
    /// grid.clear(Cell::new(4, 4).unwrap());
    /// assert_eq!(grid.solutions(), Solutions::One);
    /// assert!(matches!(Grid::new().solutions(), Solutions::Several { .. }));
    /// # Ok::<(), sudoku_transpose::LoadError>(())
    /// ```
    pub fn solutions(&self) -> Solutions {
        let found = Search::run(Board::new(self), Rules::Sudoku, 2);
        let [first, second] = &found[..] else {
            return if found.is_empty() { Solutions::None } else { Solutions::One };
        };
        let difference = Cell::all().find_map(|cell| {
            let (one, other) = (first.digits(cell).next()?, second.digits(cell).next()?);
            let digits = [one.min(other), one.max(other)];
            (one != other).then_some(Solutions::Several { cell, digits })
        });
        difference.unwrap_or(Solutions::One)
    }

    /// The first empty cell or, failing that, region that the clues directly make unfillable.
    pub(crate) fn dead_end(&self) -> Option<DeadEnd> {
        let fits = |cell: Cell, digit: Digit| {
            let mut holders = Cell::all().filter(|&at| self.get(at) == Some(digit));
            let sees = |at: Cell| {
                at.row() == cell.row() || at.column() == cell.column() || at.block() == cell.block()
            };
            self.get(cell).map_or_else(|| !holders.any(sees), |clue| clue == digit)
        };
        let cell = self.empty_cells().find(|&cell| !all_digits().any(|digit| fits(cell, digit)));
        cell.map(DeadEnd::Cell).or_else(|| {
            Rules::Sudoku.regions().find_map(|region| {
                let has_no_place = |&digit: &Digit| !region.cells().any(|cell| fits(cell, digit));
                Some(DeadEnd::Region(region, all_digits().find(has_no_place)?))
            })
        })
    }
}

/// Any one valid completion of `grid`, without the `banned` digit in its cell.
pub(super) fn fill(grid: &Grid, rules: Rules, banned: Option<(Cell, Digit)>) -> Option<Grid> {
    let mut board = Board::new(grid);
    if let Some((cell, digit)) = banned {
        board.ban(cell, digit);
    }
    let solved = Search::run(board, rules, 1).pop()?;
    let mut filled = *grid;
    for cell in grid.empty_cells() {
        filled.place(cell, solved.digits(cell).next()?);
    }
    Some(filled)
}
