//! The fast path for `triplet-lines`: triplets in any order, one space apart.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::FastPath;
use super::rows::{Rows, vector};
use crate::options::Numbering;
use crate::stream::output::Task;
use crate::text::line_end;

/// 81 triplets and the spaces between them.
const FULL_LINE: usize = 323;

/// A full line in order, with a zero byte for each value. It is padded to whole vectors.
const TEMPLATE: [u8; 336] = {
    let mut line = [0; 336];
    let mut cell = 0;
    while cell < 81 {
        line[4 * cell] = b'0' + (cell / 9) as u8;
        line[4 * cell + 1] = b'0' + (cell % 9) as u8;
        line[4 * cell + 3] = if cell < 80 { b' ' } else { b'\n' };
        cell += 1;
    }
    line
};

/// As the index in a swizzle, gives a zero byte.
const NONE: u8 = 0x80;

/// A cell for every index that a byte can hold, so that placing one needs no bounds check.
type Cells = [u8; 256];

/// Accepts the line at `at`, and returns its end and its number of grids.
#[inline(always)]
pub(super) fn accept<S: Simd>(
    simd: S,
    path: &FastPath,
    text: &[u8],
    at: usize,
    out: &mut Vec<u8>,
) -> Option<(usize, u64)> {
    let rest = &text[at..];
    let (rows, length) = read(simd, path, rest)?;
    let is_full = length == FULL_LINE;
    let length = length + usize::from(rest.get(length) == Some(&b' '));
    let line_end = line_end(&rest[length..]);
    if line_end == 0 && length < rest.len() {
        return None;
    }
    // Among 81 triplets, an empty cell means that another was given twice.
    let (transposed, is_complete) = rows.checked(path.has_blocks, path.partial && !is_full)?;
    match path.plan.task {
        Task::Transpose => path.write(&transposed, is_complete, out),
        Task::Convert => path.write(&rows, is_complete, out),
        _ => {}
    }
    Some((at + length + line_end, 1))
}

/// The grid that `text` starts with, and the length of its triplets.
#[inline(always)]
fn read<S: Simd>(simd: S, path: &FastPath, text: &[u8]) -> Option<(Rows<S>, usize)> {
    let line = text.first_chunk::<FULL_LINE>();
    if let Some(line) = line
        && path.numbering == Numbering::default()
        && is_in_order(line)
    {
        return Some((read_in_order(simd, line), FULL_LINE));
    }
    let mut cells: Cells = [b'0'; 256];
    let length = match line {
        Some(line) if read_shuffled(simd, path, line, &mut cells) => FULL_LINE,
        _ => read_sparse(path, text, &mut cells)?,
    };
    Some((Rows::load(simd, cells.first_chunk()?), length))
}

/// Whether all but the values is as in the template.
#[inline(always)]
fn is_in_order(line: &[u8; FULL_LINE]) -> bool {
    const ALL_BUT_VALUE: u32 = u32::from_ne_bytes([0xff, 0xff, 0, 0xff]);
    let (triplets, last) = line.as_chunks::<4>();
    let mut differences = 0;
    for (&found, &expected) in triplets.iter().zip(TEMPLATE.as_chunks::<4>().0) {
        differences |= u32::from_ne_bytes(found) ^ u32::from_ne_bytes(expected);
    }
    differences & ALL_BUT_VALUE == 0 && last.starts_with(b"88")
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

/// Places 81 triplets, sixteen at a time, if that is what `line` is.
#[inline(always)]
fn read_shuffled<S: Simd>(
    simd: S,
    path: &FastPath,
    line: &[u8; FULL_LINE],
    cells: &mut Cells,
) -> bool {
    let (blocks, last) = line.as_chunks::<64>();
    let Some(last_index) = index(path, last) else {
        return false;
    };
    let (mut indices, mut values) = ([0_u8; 80], [0_u8; 80]);
    let mut highest = u8x16::splat(simd, 0);
    for (number, block) in blocks.iter().enumerate() {
        let [rows, columns, digits, spaces] = simd.load_four_interleaved_u8x16(block);
        let rows = rows - (b'0' + path.numbering.row);
        let columns = columns - (b'0' + path.numbering.column);
        // Each of the four is at most 8 if it is right.
        highest = highest.max(rows).max(columns).max(digits - b'1');
        highest = highest.max((spaces ^ b' ').saturating_add(u8x16::splat(simd, 8)));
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
fn read_sparse(path: &FastPath, text: &[u8], cells: &mut Cells) -> Option<usize> {
    let mut length = 0;
    loop {
        let triplet = text.get(length..length + 3)?;
        let cell = &mut cells[index(path, triplet)?];
        if *cell != b'0' {
            return None;
        }
        *cell = triplet[2];
        length += 3;
        if !matches!(text[length..], [b' ', b'0'..=b'9', ..]) {
            return Some(length);
        }
        length += 1;
    }
}

/// The index of a triplet's cell, if its three numbers are in range.
#[inline(always)]
fn index(path: &FastPath, triplet: &[u8]) -> Option<usize> {
    let row = triplet[0].wrapping_sub(b'0' + path.numbering.row);
    let column = triplet[1].wrapping_sub(b'0' + path.numbering.column);
    let is_in_range = row < 9 && column < 9 && matches!(triplet[2], b'1'..=b'9');
    is_in_range.then(|| usize::from(row * 9 + column))
}

/// Appends a complete grid. A row is 36 bytes: three vectors, of which the next row overwrites most
/// of the last.
#[inline(always)]
pub(super) fn write<S: Simd>(rows: &Rows<S>, out: &mut Vec<u8>) {
    let (simd, start) = (rows.0[0].simd, out.len());
    // Straight into `out`: copying bytes that were just stored in pieces stalls the processor.
    out.extend_from_slice(&[0; TEMPLATE.len()]);
    let line = &mut out[start..][..TEMPLATE.len()];
    for row in 0..9 {
        for part in 0..3 {
            let mut picks = [NONE; 16];
            for slot in 0..4 {
                picks[4 * slot + 2] = (4 * part + slot) as u8;
            }
            let at = 36 * row + 16 * part;
            let values = rows.0[row].swizzle_dyn_precise(vector(simd, &picks));
            (values | vector(simd, &TEMPLATE[at..])).store_slice(&mut line[at..][..16]);
        }
    }
    out.truncate(start + FULL_LINE + 1);
}
