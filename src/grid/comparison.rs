//! Compares a grid with a reference, to tell whether it is the right answer.

use super::cell::Cell;
use super::symmetry::Symmetry;
use super::values::Grid;

/// With more wrong cells than this, a grid is not the expected one with slips in it. Two unrelated
/// solutions differ in about 72.
const MOST_SLIPS: usize = 40;

/// What a grid must be to its reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// A valid grid that keeps the reference's clues.
    Solution,
    /// The reference after this symmetry. With [`Symmetry::IDENTITY`], the reference itself.
    Image(Symmetry),
}

/// The result of comparing a grid with its reference.
///
/// ```
/// use sudoku_transpose::{Answer, Options, Symmetry};
///
/// let given = Options::new().partial(true).parse("005 014")?;
/// let comparison = Answer::Image(Symmetry::TRANSPOSE).compare(&given, &given);
/// assert_eq!((comparison.wrong, comparison.symmetry), (2, Some(Symmetry::IDENTITY)));
/// # Ok::<(), sudoku_transpose::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// How many cells differ from what was expected, or how many clues were changed or erased.
    pub wrong: usize,
    /// How many cells were compared: all 81, or the clues.
    pub compared: usize,
    /// The [fixed symmetry](Symmetry::FIXED) that takes the reference to the grid, if one does.
    /// Of several, the expected one.
    pub symmetry: Option<Symmetry>,
}

/// Why a grid is not the expected one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Difference {
    /// The grid is the reference after the symmetry `found`. The boxes keep every fault small.
    Moved { found: Box<Symmetry>, expected: Box<Symmetry> },
    /// The grid is the expected one, but for this many cells.
    Cells(usize),
    /// This many cells differ, which is too many to be slips.
    AnotherGrid(usize),
}

impl Answer {
    /// Compares `grid` with `reference`. Whether either is valid is not looked at.
    pub fn compare(self, reference: &Grid, grid: &Grid) -> Comparison {
        let expected = self.expected(reference);
        let cells = expected.values.iter().zip(&grid.values);
        let count =
            |count: u8, (&right, &got): (&u8, &u8)| count + u8::from(self.is_wrong(right, got));
        let wrong = usize::from(cells.fold(0, count));
        let compared = if self == Self::Solution { reference.filled() } else { 81 };
        let symmetry = match self {
            Self::Image(symmetry) if wrong == 0 => Some(symmetry),
            // No symmetry changes the number of filled cells.
            Self::Solution if compared != grid.filled() => None,
            _ => (Symmetry::FIXED.iter().map(|(_, fixed)| fixed))
                .find(|&&fixed| self != Self::Image(fixed) && fixed.takes(reference, grid))
                .copied(),
        };
        Comparison { wrong, compared, symmetry }
    }

    /// What each compared cell should hold.
    pub(crate) fn expected(self, reference: &Grid) -> Grid {
        match self {
            Self::Image(symmetry) if symmetry != Symmetry::IDENTITY => symmetry.apply(reference),
            _ => *reference,
        }
    }

    pub(crate) fn wrong_cells(self, expected: &Grid, grid: &Grid) -> Vec<Cell> {
        let mut wrong = Vec::new();
        let rows = expected.values.as_chunks::<9>().0.iter().zip(grid.values.as_chunks::<9>().0);
        for (row, (right, got)) in (0..).zip(rows).filter(|(_, (right, got))| right != got) {
            let columns = (0..9).filter(|&at| self.is_wrong(right[at], got[at]));
            wrong.extend(columns.map(|column| Cell::at(row, column as u8)));
        }
        wrong
    }

    const fn is_wrong(self, right: u8, got: u8) -> bool {
        (right != got) & ((right != 0) | !matches!(self, Self::Solution))
    }
}

impl Comparison {
    /// Says how `grid` differs from `reference` after the `expected` symmetry.
    pub(crate) fn difference(
        self,
        reference: &Grid,
        expected: Symmetry,
        grid: &Grid,
    ) -> Difference {
        // The expected grid with many gaps is no other grid.
        let is_mostly_wrong = || {
            let wanted = expected.apply(reference);
            let wrong = grid.iter().filter(|&(cell, got)| got.is_some() && got != wanted.get(cell));
            wrong.count() * 2 > grid.filled()
        };
        match self.symmetry {
            Some(found) => Difference::Moved { found: found.into(), expected: expected.into() },
            None if self.wrong > MOST_SLIPS && is_mostly_wrong() => {
                Difference::AnotherGrid(self.wrong)
            }
            None => Difference::Cells(self.wrong),
        }
    }
}
