//! Writes a grid as triplets, and says where kept triplets go under a symmetry.

use crate::grid::{Cell, Grid, Symmetry, cells_in};
use crate::options::Numbering;

/// Appends one line with the filled cells of `grid`, row by row.
pub(crate) fn write_triplets(grid: &Grid, numbering: Numbering, out: &mut Vec<u8>) {
    // An empty line would read back as no grid at all, so an empty grid gives its first cell.
    let is_written =
        |cell: Cell| grid.get(cell).is_some() || (cell.index() == 0 && grid.filled() == 0);
    for cell in Cell::all().filter(|&cell| is_written(cell)) {
        let [row, column, value] = triplet_digits(cell, grid, numbering);
        out.extend([row, column, value, b' ']);
    }
    out.pop();
    out.push(b'\n');
}

/// The row and the column of `cell`, and its value in `grid`, as text.
#[inline]
pub(crate) fn triplet_digits(cell: Cell, grid: &Grid, numbering: Numbering) -> [u8; 3] {
    let [row, column] = numbering.numbers(cell);
    [row, column, grid.values[cell.index()]].map(|number| b'0' + number)
}

/// Moves the `cells` that an unfinished grid gives, in the order of its triplets, by `symmetry`.
/// Cells in row order stay in row order, since that is what shows where a wrapped puzzle ends.
#[inline]
pub(crate) fn move_cells(cells: &mut [Cell], symmetry: &Symmetry) {
    let inverse = symmetry.inverse();
    if !cells.is_sorted() {
        return cells.iter_mut().for_each(|cell| *cell = inverse.source(*cell));
    }
    let moved = cells.iter().fold(0_u128, |set, &cell| set | 1 << inverse.source(cell).index());
    cells.iter_mut().zip(cells_in(moved)).for_each(|(cell, new)| *cell = new);
}
