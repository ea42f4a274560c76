//! The 81 values of a grid.

use super::cell::{Cell, Digit};

/// No Sudoku with one solution has fewer clues.
pub(crate) const FEWEST_CLUES: usize = 17;

/// A 9×9 grid whose cells hold a [`Digit`] or are empty. It need not be valid. Grids sort row by
/// row, an empty cell first.
///
/// ```
/// use sudoku_transpose::{Cell, Digit, Grid};
///
/// let mut grid = Grid::new();
/// grid.place(Cell::new(0, 8).unwrap(), Digit::new(5).unwrap());
/// assert_eq!(grid.transposed().rows()[8][0], 5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    /// The values row by row, with 0 for an empty cell.
    pub(crate) values: [u8; 81],
}

impl Grid {
    /// A grid with every cell empty.
    pub const fn new() -> Self {
        Self { values: [0; 81] }
    }

    /// A grid from its rows, with 0 for an empty cell. `None` if a value is over 9.
    pub fn from_rows(rows: [[u8; 9]; 9]) -> Option<Self> {
        let values: [u8; 81] = rows.as_flattened().try_into().ok()?;
        values.iter().all(|&value| value <= 9).then_some(Self { values })
    }

    /// The rows, with 0 for an empty cell.
    pub fn rows(&self) -> [[u8; 9]; 9] {
        std::array::from_fn(|row| std::array::from_fn(|column| self.values[row * 9 + column]))
    }

    /// What `cell` holds.
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[cell.index()])
    }

    /// Puts `digit` in `cell`, replacing what is there.
    pub const fn place(&mut self, cell: Cell, digit: Digit) {
        self.values[cell.index()] = digit.get();
    }

    /// Empties `cell`.
    pub const fn clear(&mut self, cell: Cell) {
        self.values[cell.index()] = 0;
    }

    /// How many cells hold a digit.
    pub fn filled(&self) -> usize {
        usize::from(self.values.iter().fold(0, |count, &value| count + u8::from(value != 0)))
    }

    /// Whether all 81 cells hold a digit.
    pub fn is_complete(&self) -> bool {
        self.values.iter().fold(true, |complete, &value| complete & (value != 0))
    }

    /// Each cell with what it holds, row by row.
    pub const fn iter(&self) -> Contents {
        Contents { grid: *self, indices: 0..81 }
    }

    /// Whether the filled cells and their values would fit a `side`×`side` grid at the top left.
    pub(crate) fn fits(&self, side: usize) -> bool {
        let mut filled = self.iter().filter_map(|(cell, digit)| Some((cell, digit?.get())));
        filled.all(|(cell, value)| usize::from(cell.row().max(cell.column()).max(value - 1)) < side)
    }

    /// Whether the grid has so few different values that its cells may be flags or counts.
    pub(crate) fn has_few_values(&self) -> bool {
        const MOST_VALUES_IN_A_MASK: usize = 3;
        (1..=9).filter(|value| self.values.contains(value)).count() <= MOST_VALUES_IN_A_MASK
    }

    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(|&cell| self.get(cell).is_none())
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::new()
    }
}

impl IntoIterator for &Grid {
    type Item = (Cell, Option<Digit>);
    type IntoIter = Contents;

    fn into_iter(self) -> Contents {
        self.iter()
    }
}

/// The iterator that [`Grid::iter`] returns.
#[derive(Clone, Debug)]
pub struct Contents {
    grid: Grid,
    indices: std::ops::Range<u8>,
}

impl Iterator for Contents {
    type Item = (Cell, Option<Digit>);

    fn next(&mut self) -> Option<Self::Item> {
        let cell = self.indices.next().map(|index| Cell::at(index / 9, index % 9))?;
        Some((cell, self.grid.get(cell)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for Contents {}
