//! Writes a grid as triplets.

use crate::grid::{Cell, Grid};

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
