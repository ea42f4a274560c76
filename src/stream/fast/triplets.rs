//! A line of triplets in any order, which no fixed shape describes.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::rows::Rows;
use crate::format::word::FEWEST_CLUES;
use crate::options::Numbering;

/// 81 triplets and the separators between them.
const FULL_LINE: usize = 323;
/// A shorter line may be part of a grid that is wrapped.
const SHORTEST_LINE: usize = 4 * FEWEST_CLUES - 1;

/// A cell for every index that a byte can hold, so that placing one needs no bounds check.
type Cells = [u8; 256];

/// The byte between two triplets, and what they count from.
type Syntax = (u8, Numbering);

/// The grid on the line that `text` starts with, and the line's length.
#[inline(always)]
pub(super) fn read<S: Simd>(simd: S, syntax: Syntax, text: &[u8]) -> Option<(Rows<S>, usize)> {
    let mut cells: Cells = [b'0'; 256];
    let length = match text.first_chunk() {
        Some(line) if read_shuffled(simd, syntax, line, &mut cells) => FULL_LINE,
        _ => read_sparse(syntax, text, &mut cells)?,
    };
    let rows = Rows::load(simd, cells.first_chunk()?);
    let length_with_end = match text[length..] {
        [b'\n', ..] => length + 1,
        [b'\r' | b' ', b'\n', ..] => length + 2,
        [b' ', b'\r', b'\n', ..] => length + 3,
        _ => return None,
    };
    // Among 81 triplets, an empty cell means that another was given twice.
    let is_grid = (SHORTEST_LINE..FULL_LINE).contains(&length) || rows.is_complete();
    if is_grid { Some((rows, length_with_end)) } else { None }
}

/// Places 81 triplets, sixteen at a time, if that is what `line` is.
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

/// Places any number of triplets, and returns their length.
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
