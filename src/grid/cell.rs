//! The value of a cell, and its place in the grid.

use std::fmt;

/// A value from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit, or `None` unless `value` is 1 to 9.
    pub const fn new(value: u8) -> Option<Self> {
        match value {
            1..=9 => Some(Self(value)),
            _ => None,
        }
    }

    /// The value, 1 to 9.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// One of the 81 places in a grid. Cells sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell, or `None` unless `row` and `column` are both 0 to 8.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        if row < 9 && column < 9 { Some(Self::at(row, column)) } else { None }
    }

    /// Every cell, row by row.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// The row, 0 to 8 from the top.
    pub const fn row(self) -> u8 {
        self.0 / 9
    }

    /// The column, 0 to 8 from the left.
    pub const fn column(self) -> u8 {
        self.0 % 9
    }

    /// The 3×3 block, 0 to 8, counted left to right and then down.
    pub const fn block(self) -> u8 {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// Splits sorted `cells` into runs that stand side by side in a row.
    pub(crate) fn runs(cells: &[Self]) -> impl Iterator<Item = &[Self]> + Clone {
        cells.chunk_by(|one, next| next.0 == one.0 + 1 && next.column() > 0)
    }

    /// The cell at coordinates that the caller knows to be 0 to 8.
    pub(crate) const fn at(row: u8, column: u8) -> Self {
        Self(row * 9 + column)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}
