//! Writes a grid as triplets.

use crate::grid::{Cell, Grid, Symmetry};
use crate::options::Numbering;

/// Appends one line with the filled cells of `grid`, row by row and counted from 0.
pub(crate) fn write_triplets(grid: &Grid, out: &mut Vec<u8>) {
    // An empty line would read back as no grid at all.
    if grid.filled() == 0 {
        return out.extend_from_slice(b"000\n");
    }
    for (cell, digit) in Cell::all().filter_map(|cell| Some((cell, grid.get(cell)?))) {
        out.extend([b'0' + cell.row(), b'0' + cell.column(), b'0' + digit.get(), b' ']);
    }
    out.pop();
    out.push(b'\n');
}

/// The three digits that stand for `typed` once its grid has become `moved`. A complete grid moves
/// its values. An unfinished one moves its coordinates, by the `inverse` of its symmetry.
#[inline]
pub(crate) fn moved_triplet(
    typed: [u8; 3],
    moved: &Grid,
    inverse: Option<&Symmetry>,
    numbering: Numbering,
) -> [u8; 3] {
    let Some(cell) = numbering.cell(typed[0] - b'0', typed[1] - b'0') else { return typed };
    let cell = inverse.map_or(cell, |inverse| inverse.source(cell));
    let [row, column] = numbering.numbers(cell);
    [row, column, moved.values[cell.index()]].map(|number| b'0' + number)
}
