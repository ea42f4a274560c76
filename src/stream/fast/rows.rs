//! A grid as nine vectors, one for each row, and the checks on it.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u32x4, u64x2};

use crate::grid::{Grid, Symmetry};

/// A bit for each of 1 to 8, at the index of its low four bits. A byte has no room for 9.
const ONE_TO_EIGHT: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
const NINE: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

const LOW_HALF: [u8; 16] = (u64::MAX as u128).to_le_bytes();

const EVERY_COLUMN: u64 = 0b1_1111_1111;
const FIRST_OF_EACH_BLOCK: u64 = 0b100_1001;
const FIRST_OF_TWO_BLOCKS: u64 = 0b1001;

/// Lanes 0 to 8 of each vector are a row's cells, as text. The other lanes hold further cells of
/// the same grid, in no useful order.
#[derive(Clone, Copy)]
pub(super) struct Rows<S: Simd>(pub(super) [u8x16<S>; 9]);

#[inline(always)]
pub(super) fn vector<S: Simd>(simd: S, bytes: &[u8]) -> u8x16<S> {
    u8x16::from_slice(simd, &bytes[..16])
}

/// Loads the sixteen bytes at `offset`. A `u16` cannot overflow, which leaves one bounds check.
#[inline(always)]
pub(super) fn vector_at<S: Simd>(simd: S, bytes: &[u8], offset: u16) -> Option<u8x16<S>> {
    Some(u8x16::from_slice(simd, bytes.get(usize::from(offset)..usize::from(offset) + 16)?))
}

#[inline(always)]
fn look_up<S: Simd>(table: &[u8; 16], cells: u8x16<S>) -> u8x16<S> {
    vector(cells.simd, table).swizzle_dyn_within_blocks(cells & 0x0f)
}

/// Rotates `row` so that the cell of `column` is in lane 8. A rotation is one instruction.
#[inline(always)]
fn with_cell_in_lane_8<S: Simd>(row: u8x16<S>, column: usize) -> u8x16<S> {
    let picks: [u8; 16] = std::array::from_fn(|lane| ((lane + column + 8) % 16) as u8);
    row.swizzle_dyn_within_blocks(vector(row.simd, &picks))
}

#[inline(always)]
fn is_digit<S: Simd>(cells: u8x16<S>) -> fearless_simd::mask8x16<S> {
    (cells - b'1').simd_le(8)
}

#[inline(always)]
fn lanes_equal<S: Simd>(cells: u8x16<S>, value: u8, lanes: u64) -> bool {
    cells.simd_eq(value).to_bitmask() & lanes == lanes
}

impl<S: Simd> Rows<S> {
    #[inline(always)]
    pub(super) fn blank(simd: S) -> Self {
        Self([u8x16::splat(simd, 0); 9])
    }

    #[inline(always)]
    pub(super) fn load(simd: S, cells: &[u8; 81]) -> Self {
        let end = vector(simd, &cells[65..]);
        let mut rows = [end.slide::<7>(end); 9];
        for row in 0..8 {
            rows[row] = vector(simd, &cells[row * 9..]);
        }
        Self(rows)
    }

    #[inline(always)]
    pub(super) fn store(&self, cells: &mut [u8; 81]) {
        for row in 0..8 {
            self.0[row].store_slice(&mut cells[row * 9..][..16]);
        }
        cells[72..].copy_from_slice(&<[u8; 16]>::from(self.0[8])[..9]);
    }

    #[inline(always)]
    pub(super) fn load_at(simd: S, text: &[u8], offset: usize) -> Option<Self> {
        Some(Self::load(simd, text.get(offset..)?.first_chunk()?))
    }

    /// Stores the 81 cells at `offset`, or nothing if `text` is too short.
    #[inline(always)]
    pub(super) fn store_at(&self, text: &mut [u8], offset: usize) {
        if let Some(cells) = text.get_mut(offset..).and_then(<[u8]>::first_chunk_mut) {
            self.store(cells);
        }
    }

    #[inline(always)]
    pub(super) fn to_grid(self) -> Grid {
        let (mut grid, mut values) = (Grid::new(), self.with_mark(b'0'));
        for row in &mut values.0 {
            *row &= 0x0f;
        }
        values.store(&mut grid.values);
        grid
    }

    /// The grid with `mark` in each cell that is not 1 to 9.
    #[inline(always)]
    pub(super) fn with_mark(mut self, mark: u8) -> Self {
        for row in &mut self.0 {
            *row = is_digit(*row).select(*row, u8x16::splat(row.simd, mark));
        }
        self
    }

    /// Applies all of `symmetry` but its transposition.
    #[inline(always)]
    pub(super) fn reordered(&self, symmetry: &Symmetry) -> Self {
        let (simd, mut rows) = (self.0[0].simd, self.0);
        let (columns, digits) =
            (vector(simd, &symmetry.columns), vector(simd, &symmetry.digits) | b'0');
        for (row, &source) in rows.iter_mut().zip(&symmetry.rows) {
            let cells = self.0[usize::from(source).min(8)].swizzle_dyn_within_blocks(columns);
            *row = is_digit(cells).select(digits.swizzle_dyn_within_blocks(cells & 0x0f), cells);
        }
        Self(rows)
    }

    /// Whether every cell is 1 to 9.
    #[inline(always)]
    pub(super) fn is_complete(&self) -> bool {
        let mut highest = self.0[0] - b'1';
        for row in &self.0[1..] {
            highest = highest.max(*row - b'1');
        }
        highest.simd_le(8).all_true()
    }

    /// Whether a `0` may be a value and not an empty cell: the first row has just one, and either
    /// no cell is 9 or that row may number the columns.
    #[inline(always)]
    pub(super) fn may_count_from_zero(&self) -> bool {
        let zeros = self.0[0].simd_eq(b'0').to_bitmask() & EVERY_COLUMN;
        zeros == 1
            || (zeros.is_power_of_two()
                && self.0.iter().all(|row| row.simd_eq(b'9').to_bitmask() & EVERY_COLUMN == 0))
    }

    /// Whether every cell is 1 to 9, or `mark`.
    #[inline(always)]
    pub(super) fn is_well_formed(&self, mark: u8) -> bool {
        let mut wrong = u8x16::splat(self.0[0].simd, 0);
        for row in &self.0 {
            // One of the two is zero for a cell.
            wrong |= (*row ^ mark).min((*row - b'1').saturating_sub(u8x16::splat(row.simd, 8)));
        }
        wrong.simd_eq(0).all_true()
    }

    /// Whether `solution` keeps every clue of this puzzle, whose empty cells are `mark`.
    #[inline(always)]
    pub(super) fn is_kept_by(&self, mark: u8, solution: &Self) -> bool {
        let mut changed = u8x16::splat(self.0[0].simd, 0);
        for (clues, solved) in self.0.iter().zip(solution.0) {
            changed |= (*clues ^ mark).min(*clues ^ solved);
        }
        changed.simd_eq(0).all_true()
    }

    /// The transpose. Interleaves rows 0 to 7 by bytes, pairs and fours, which leaves two columns
    /// in each vector, and then adds row 8's cell to each column.
    #[inline(always)]
    pub(super) fn transposed(&self) -> Self {
        let rows = &self.0;
        let simd = rows[0].simd;
        let (mut left, mut right) = ([u16x8::splat(simd, 0); 4], [u16x8::splat(simd, 0); 4]);
        for pair in 0..4 {
            left[pair] = rows[2 * pair].zip_low(rows[2 * pair + 1]).bitcast();
            right[pair] = rows[2 * pair].zip_high(rows[2 * pair + 1]).bitcast();
        }
        let fours: [[u32x4<S>; 2]; 3] = [
            [left[0].zip_low(left[1]).bitcast(), left[2].zip_low(left[3]).bitcast()],
            [left[0].zip_high(left[1]).bitcast(), left[2].zip_high(left[3]).bitcast()],
            [right[0].zip_low(right[1]).bitcast(), right[2].zip_low(right[3]).bitcast()],
        ];
        let mut columns = *rows;
        for pair in 0..5 {
            let [top, bottom] = fours[pair / 2];
            let both = if pair % 2 == 0 { top.zip_low(bottom) } else { top.zip_high(bottom) };
            let left_half = vector(simd, &LOW_HALF);
            let last = with_cell_in_lane_8(rows[8], 2 * pair);
            columns[2 * pair] = (both.bitcast::<u8x16<S>>() & left_half) | (last & !left_half);
            if pair < 4 {
                let last: u64x2<S> = with_cell_in_lane_8(rows[8], 2 * pair + 1).bitcast();
                columns[2 * pair + 1] = both.bitcast::<u64x2<S>>().zip_high(last).bitcast();
            }
        }
        Self(columns)
    }

    /// Whether a complete grid is valid. Nine digits are all different exactly when 1 to 8 each
    /// occur an odd number of times, so their bits XOR to 0xFF.
    #[inline(always)]
    pub(super) fn is_solution(&self, transposed: &Self, has_blocks: bool) -> bool {
        let zero = u8x16::splat(self.0[0].simd, 0);
        let (mut down, mut across, mut blocks) = (zero, zero, !zero);
        for band in 0..3 {
            let mut in_band = zero;
            for row in 3 * band..3 * band + 3 {
                in_band ^= look_up(&ONE_TO_EIGHT, self.0[row]);
                across ^= look_up(&ONE_TO_EIGHT, transposed.0[row]);
            }
            down ^= in_band;
            // With sound rows and columns, the four blocks at the top left settle the others.
            if band < 2 {
                let lanes: u64x2<S> = in_band.bitcast();
                let [second, third] = if cfg!(target_endian = "little") {
                    [lanes >> 8, lanes >> 16]
                } else {
                    [lanes << 8, lanes << 16]
                };
                blocks &= (lanes ^ second ^ third).bitcast::<u8x16<S>>();
            }
        }
        lanes_equal(down & across, 0xff, EVERY_COLUMN)
            && (!has_blocks || lanes_equal(blocks, 0xff, FIRST_OF_TWO_BLOCKS))
    }

    /// Whether no region has a digit twice. The grid must be well formed, and may have empty cells.
    #[inline(always)]
    pub(super) fn has_no_conflict(&self, transposed: &Self, mark: u8, has_blocks: bool) -> bool {
        let zero = u8x16::splat(self.0[0].simd, 0);
        let (mut rows, mut columns) = (self.0, transposed.0);
        // The low four bits of `x` are those of `8`.
        if mark.eq_ignore_ascii_case(&b'x') {
            (rows, columns) = (self.with_mark(b'0').0, transposed.with_mark(b'0').0);
        }
        let (mut in_lines, mut in_blocks) = (zero, zero);
        for table in [&ONE_TO_EIGHT, &NINE] {
            let (mut down, mut across) = (zero, zero);
            for band in 0..3 {
                let mut in_band = zero;
                for row in 3 * band..3 * band + 3 {
                    let bits = look_up(table, rows[row]);
                    let mirrored = look_up(table, columns[row]);
                    in_lines |= (down & bits) | (across & mirrored);
                    (down, across, in_band) = (down | bits, across | mirrored, in_band | bits);
                }
                let (second, third) = (in_band.slide::<1>(zero), in_band.slide::<2>(zero));
                in_blocks |= (in_band & (second | third)) | (second & third);
            }
        }
        lanes_equal(in_lines, 0, EVERY_COLUMN)
            && (!has_blocks || lanes_equal(in_blocks, 0, FIRST_OF_EACH_BLOCK))
    }
}
