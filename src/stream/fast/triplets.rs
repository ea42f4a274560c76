//! Reads and writes lines of triplets, which may come in any order and so have no fixed shape.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::cell_map::NONE;
use super::rows::{Rows, vector};
use crate::grid::{Cell, Grid, Symmetry};
use crate::options::Numbering;
use crate::read::audit::SHORTEST_GRID;
use crate::triplets::{move_cells, triplet_digits};

/// The length in bytes of 81 triplets and the separators between them.
pub(super) const FULL_LINE: usize = 323;

/// A full line in order, with a zero byte for each value.
const TEMPLATE: [u8; FULL_LINE + 1] = {
    let mut line = [0; FULL_LINE + 1];
    let mut cell = 0;
    while cell < 81 {
        line[4 * cell] = b'0' + (cell / 9) as u8;
        line[4 * cell + 1] = b'0' + (cell % 9) as u8;
        line[4 * cell + 3] = if cell < 80 { b' ' } else { b'\n' };
        cell += 1;
    }
    line
};

/// A cell for every index that a byte can hold, so that placing one needs no bounds check.
type Cells = [u8; 256];

/// The byte between two triplets, and the numbers that rows and columns count from.
type Syntax = (u8, Numbering);

/// The grid on the line that `text` starts with, whether it is complete, and the line's length.
#[inline(always)]
pub(super) fn read<S: Simd>(
    simd: S,
    syntax: Syntax,
    text: &[u8],
) -> Option<(Rows<S>, bool, usize)> {
    let (rows, length) = match text.first_chunk() {
        Some(line) if is_in_order(syntax, line) => (read_in_order(simd, line), FULL_LINE),
        line => {
            let mut cells: Cells = [b'0'; 256];
            let length = match line {
                Some(line) if read_shuffled(simd, syntax, line, &mut cells) => FULL_LINE,
                _ => read_sparse(syntax, text, &mut cells)?,
            };
            (Rows::load(simd, cells.first_chunk()?), length)
        }
    };
    let length_with_end = match text[length..] {
        [b'\n', ..] => length + 1,
        [b'\r' | b' ', b'\n', ..] => length + 2,
        [b' ', b'\r', b'\n', ..] => length + 3,
        _ => return None,
    };
    // Among 81 triplets, an empty cell means that another was given twice.
    let is_complete = length == FULL_LINE && rows.is_complete();
    // A shorter line may be part of a grid that is wrapped.
    let is_grid = is_complete || (SHORTEST_GRID..FULL_LINE).contains(&length);
    if is_grid { Some((rows, is_complete, length_with_end)) } else { None }
}

/// Whether `line` equals [`TEMPLATE`], apart from its values and its choice of separator.
#[inline(always)]
fn is_in_order((separator, numbering): Syntax, line: &[u8; FULL_LINE]) -> bool {
    const ALL_BUT_VALUE: u32 = u32::from_ne_bytes([0xff, 0xff, 0, 0xff]);
    let (triplets, last) = line.as_chunks::<4>();
    if numbering != Numbering::default() || last[..2] != *b"88" {
        return false;
    }
    let (own_separator, mut differences) = (u32::from_ne_bytes([0, 0, 0, separator ^ b' ']), 0);
    for (&found, &expected) in triplets.iter().zip(TEMPLATE.as_chunks::<4>().0) {
        differences |= u32::from_ne_bytes(found) ^ u32::from_ne_bytes(expected) ^ own_separator;
    }
    differences & ALL_BUT_VALUE == 0
}

/// Picks each row's values out of its 35 bytes. The ninth also fills the spare lanes.
#[inline(always)]
fn read_in_order<S: Simd>(simd: S, line: &[u8; FULL_LINE]) -> Rows<S> {
    let mut rows = [u8x16::splat(simd, 0); 9];
    for (row, cells) in rows.iter_mut().enumerate() {
        let mut ninth = [NONE; 16];
        ninth[8..].fill(15);
        *cells = vector(simd, &line[36 * row + 19..]).swizzle_dyn_precise(vector(simd, &ninth));
        for part in 0..2 {
            let mut picks = [NONE; 16];
            picks[4 * part..][..4].copy_from_slice(&[2, 6, 10, 14]);
            let four = vector(simd, &line[36 * row + 16 * part..]);
            *cells |= four.swizzle_dyn_precise(vector(simd, &picks));
        }
    }
    Rows(rows)
}

/// Puts 81 triplets into `cells`, sixteen at a time. Returns false if `line` is anything else.
#[inline(always)]
fn read_shuffled<S: Simd>(
    simd: S,
    (separator, numbering): Syntax,
    line: &[u8; FULL_LINE],
    cells: &mut Cells,
) -> bool {
    let (blocks, last) = line.as_chunks::<64>();
    let Some(last_index) = index(numbering, last) else {
        return false;
    };
    let (mut indices, mut values) = ([0_u8; 80], [0_u8; 80]);
    let mut highest = u8x16::splat(simd, 0);
    for (number, block) in blocks.iter().enumerate() {
        let [rows, columns, digits, spaces] = simd.load_four_interleaved_u8x16(block);
        let rows = rows - (b'0' + numbering.row);
        let columns = columns - (b'0' + numbering.column);
        // Each of the four is at most 8 if it is right.
        highest = highest.max(rows).max(columns).max(digits - b'1');
        highest = highest.max((spaces ^ separator).saturating_add(u8x16::splat(simd, 8)));
        (rows * 9 + columns).store_slice(&mut indices[16 * number..][..16]);
        digits.store_slice(&mut values[16 * number..][..16]);
    }
    if !highest.simd_le(8).all_true() {
        return false;
    }
    for (&index, &value) in indices.iter().zip(&values) {
        cells[usize::from(index)] = value;
    }
    cells[last_index] = last[2];
    true
}

/// Puts any number of triplets into `cells`, and returns their length in bytes.
#[inline(always)]
fn read_sparse((separator, numbering): Syntax, text: &[u8], cells: &mut Cells) -> Option<usize> {
    let mut length = 0;
    loop {
        let triplet = text.get(length..length + 3)?;
        let cell = &mut cells[index(numbering, triplet)?];
        if *cell != b'0' {
            return None;
        }
        *cell = triplet[2];
        length += 3;
        if !matches!(text[length..], [next, b'0'..=b'9', ..] if next == separator) {
            return Some(length);
        }
        length += 1;
    }
}

/// The index of a triplet's cell, if its three numbers are in range.
#[inline(always)]
fn index(numbering: Numbering, triplet: &[u8]) -> Option<usize> {
    let row = triplet[0].wrapping_sub(b'0' + numbering.row);
    let column = triplet[1].wrapping_sub(b'0' + numbering.column);
    let is_in_range = row < 9 && column < 9 && matches!(triplet[2], b'1'..=b'9');
    is_in_range.then(|| usize::from(row * 9 + column))
}

/// Writes a complete grid to the start of `line`. A row is 36 bytes: two vectors, and a triplet.
#[inline(always)]
pub(super) fn write<S: Simd>(rows: &Rows<S>, line: &mut [u8]) {
    let (simd, line) = (rows.0[0].simd, &mut line[..TEMPLATE.len()]);
    for row in 0..9 {
        for part in 0..2 {
            let mut picks = [NONE; 16];
            for slot in 0..4 {
                picks[4 * slot + 2] = (4 * part + slot) as u8;
            }
            let at = 36 * row + 16 * part;
            let values = rows.0[row].swizzle_dyn_precise(vector(simd, &picks));
            (values | vector(simd, &TEMPLATE[at..])).store_slice(&mut line[at..][..16]);
        }
        let at = 36 * row + 32;
        line[at..at + 4].copy_from_slice(&TEMPLATE[at..at + 4]);
        line[at + 2] = <[u8; 16]>::from(rows.0[row])[8];
    }
}

/// Puts `moved` in place of the grid on `line`, which [`read`] has accepted. The triplets of an
/// unfinished grid are moved by its `symmetry`.
#[inline]
pub(super) fn replace(
    line: &mut [u8],
    moved: &Grid,
    symmetry: Option<&Symmetry>,
    numbering: Numbering,
) {
    let (triplets, mut cells) = (line.as_chunks_mut::<4>().0, [Cell::at(0, 0); 81]);
    let cells = &mut cells[..triplets.len()];
    for (cell, [row, column, ..]) in cells.iter_mut().zip(&*triplets) {
        *cell = Cell::at(row - b'0' - numbering.row, column - b'0' - numbering.column);
    }
    symmetry.into_iter().for_each(|symmetry| move_cells(cells, symmetry));
    for (&cell, [triplet @ .., _]) in cells.iter().zip(triplets) {
        *triplet = triplet_digits(cell, moved, numbering);
    }
}
