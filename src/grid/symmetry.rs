//! The changes that keep a Sudoku valid.

use std::hint::select_unpredictable;

use super::cell::{Cell, Digit};
use super::values::Grid;

/// An order of up to sixteen things. It is padded with zeros so that it loads as one vector.
pub(crate) type Order = [u8; 16];

const FORWARDS: Order = [0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0];
const BACKWARDS: Order = [8, 7, 6, 5, 4, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0];
pub(super) const SAME_DIGITS: Order = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0];

/// One of the 1.2 trillion changes that keep a Sudoku valid: a transposition or none, then an order
/// of the rows, an order of the columns and a map of the digits.
///
/// ```
/// use sudoku_transpose::Symmetry;
///
/// let turn = Symmetry::TRANSPOSE.then(Symmetry::MIRROR);
/// assert_eq!(turn.name(), Some("rotate-90"));
/// assert_eq!(turn.inverse(), Symmetry::ROTATE_270);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    pub(crate) transposes: bool,
    /// For each row of the result, the row that it is taken from.
    pub(crate) rows: Order,
    pub(crate) columns: Order,
    /// What each value becomes. 0, the empty cell, stays 0.
    pub(crate) digits: Order,
}

impl Symmetry {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::fixed(false, FORWARDS, FORWARDS);
    /// Mirrors in the main diagonal, so that rows become columns.
    pub const TRANSPOSE: Self = Self::fixed(true, FORWARDS, FORWARDS);
    /// Mirrors in the other diagonal.
    pub const ANTI_TRANSPOSE: Self = Self::fixed(true, BACKWARDS, BACKWARDS);
    /// A quarter turn clockwise.
    pub const ROTATE_90: Self = Self::fixed(true, FORWARDS, BACKWARDS);
    /// A half turn.
    pub const ROTATE_180: Self = Self::fixed(false, BACKWARDS, BACKWARDS);
    /// Three quarter turns clockwise.
    pub const ROTATE_270: Self = Self::fixed(true, BACKWARDS, FORWARDS);
    /// Swaps left and right.
    pub const MIRROR: Self = Self::fixed(false, FORWARDS, BACKWARDS);
    /// Swaps top and bottom.
    pub const FLIP: Self = Self::fixed(false, BACKWARDS, FORWARDS);

    /// The eight turns and reflections of a square, each with its name.
    pub const FIXED: [(&str, Self); 8] = [
        ("transpose", Self::TRANSPOSE),
        ("anti-transpose", Self::ANTI_TRANSPOSE),
        ("rotate-90", Self::ROTATE_90),
        ("rotate-180", Self::ROTATE_180),
        ("rotate-270", Self::ROTATE_270),
        ("mirror", Self::MIRROR),
        ("flip", Self::FLIP),
        ("identity", Self::IDENTITY),
    ];

    const fn fixed(transposes: bool, rows: Order, columns: Order) -> Self {
        Self { transposes, rows, columns, digits: SAME_DIGITS }
    }

    /// The symmetry that transposes if asked to, takes row `r` from `rows[r]` and column `c` from
    /// `columns[c]`, and writes `digits[d - 1]` for `d`.
    ///
    /// `None` unless each order holds 0 to 8 and keeps the threes of the blocks together, and
    /// `digits` holds 1 to 9.
    pub fn new(transposes: bool, rows: [u8; 9], columns: [u8; 9], digits: [u8; 9]) -> Option<Self> {
        let holds_nine_from =
            |order: [u8; 9], first: u8| (first..first + 9).all(|each| order.contains(&each));
        let keeps_blocks = |order: [u8; 9]| {
            holds_nine_from(order, 0) && (0..9).all(|at| order[at] / 3 == order[at / 3 * 3] / 3)
        };
        let mut symmetry = Self { transposes, ..Self::IDENTITY };
        symmetry.rows[..9].copy_from_slice(&rows);
        symmetry.columns[..9].copy_from_slice(&columns);
        symmetry.digits[1..10].copy_from_slice(&digits);
        (keeps_blocks(rows) && keeps_blocks(columns) && holds_nine_from(digits, 1))
            .then_some(symmetry)
    }

    /// The symmetry's name, if it is one of [`FIXED`](Self::FIXED).
    pub fn name(self) -> Option<&'static str> {
        Self::FIXED.iter().find(|(_, fixed)| *fixed == self).map(|&(name, _)| name)
    }

    /// The fixed symmetry with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::FIXED.iter().find(|(own, _)| *own == name).map(|&(_, fixed)| fixed)
    }

    /// Returns `grid` after this symmetry.
    #[must_use]
    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut values = self.moved(&grid.values);
        values.iter_mut().for_each(|value| *value = self.digits[usize::from(*value & 0x0f)]);
        Grid { values }
    }

    /// This symmetry followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let (rows, columns) =
            if next.transposes { (self.columns, self.rows) } else { (self.rows, self.columns) };
        Self {
            transposes: self.transposes != next.transposes,
            rows: looked_up(next.rows, rows, 9),
            columns: looked_up(next.columns, columns, 9),
            digits: looked_up(self.digits, next.digits, 10),
        }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        let (rows, columns) = (inverted(self.rows, 9), inverted(self.columns, 9));
        let (rows, columns) = if self.transposes { (columns, rows) } else { (rows, columns) };
        Self { transposes: self.transposes, rows, columns, digits: inverted(self.digits, 10) }
    }

    /// The cell whose content moves to `cell`.
    pub const fn source(&self, cell: Cell) -> Cell {
        let (row, column) = (self.rows[cell.row() as usize], self.columns[cell.column() as usize]);
        if self.transposes { Cell::at(column, row) } else { Cell::at(row, column) }
    }

    /// What `digit` becomes.
    pub fn digit(&self, digit: Digit) -> Digit {
        Digit::new(self.digits[usize::from(digit.get())]).unwrap_or(digit)
    }

    /// Applies the symmetry to 81 bytes of text. A byte that is not `1` to `9` only moves.
    pub(crate) fn apply_to_text(&self, cells: &[u8]) -> [u8; 81] {
        let mut changed = self.moved(cells);
        for cell in changed.iter_mut().take_while(|_| self.digits != SAME_DIGITS) {
            let renamed = b'0' + self.digits[usize::from(*cell & 0x0f)];
            *cell = select_unpredictable(matches!(*cell, b'1'..=b'9'), renamed, *cell);
        }
        changed
    }

    /// Moves 81 cells to their new places, and leaves their values as they are.
    #[inline]
    fn moved(&self, cells: &[u8]) -> [u8; 81] {
        let (down, across) = if self.transposes { (1, 9) } else { (9, 1) };
        let mut moved = [0; 81];
        for (row, &from) in moved.chunks_exact_mut(9).zip(&self.rows) {
            for (cell, &column) in row.iter_mut().zip(&self.columns) {
                *cell = cells[usize::from(from * down + column * across)];
            }
        }
        moved
    }

    /// Whether this symmetry turns `from` into `to`. It stops at the first cell that differs.
    pub(crate) fn takes(&self, from: &Grid, to: &Grid) -> bool {
        let value = |cell| self.digits[usize::from(from.values[self.source(cell).index()])];
        Cell::all().all(|cell| value(cell) == to.values[cell.index()])
    }
}

impl Grid {
    /// The grid mirrored in its main diagonal, so that rows become columns.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Symmetry::TRANSPOSE.apply(self)
    }
}

/// The first `count` of `indices`, each replaced by its entry in `table`.
fn looked_up(indices: Order, table: Order, count: usize) -> Order {
    std::array::from_fn(|at| if at < count { table[usize::from(indices[at])] } else { 0 })
}

fn inverted(order: Order, count: u8) -> Order {
    let mut inverse = [0; 16];
    (0..count).for_each(|at| inverse[usize::from(order[usize::from(at)])] = at);
    inverse
}
