//! The candidates of every cell, and the removal of those that the rules exclude.
//!
//! A band is three rows, and a mask has a bit for each of its 27 cells. A triad is the three cells
//! that a row or column shares with a block. In octal, each digit of a mask is one triad of a row.

use std::{array, iter, mem};

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::grid::cell::{Cell, Digit};
use crate::grid::rules::Rules;
use crate::grid::values::Grid;

const BAND: u32 = 0o777_777_777;
const FIRST_COLUMN: u32 = 0o001_001_001;

/// A set of cells: a mask for each band, and a zero that pads it to half a vector.
type Cells = [u32; 4];

pub(super) fn all_digits() -> impl Iterator<Item = Digit> {
    (1..=9).filter_map(Digit::new)
}

/// The band that holds `cell`, and the cell's bit in that band's mask.
fn locate(cell: Cell) -> (usize, u32) {
    (cell.index() / 27, 1 << (cell.index() % 27))
}

/// The positions of the set bits, from the lowest.
fn ones(mut bits: u128) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
        bits &= bits - 1;
        Some(position)
    })
}

/// Joins the bands, so that each cell has the bit of its index.
pub(super) fn joined(cells: Cells) -> u128 {
    u128::from(cells[0]) | u128::from(cells[1]) << 27 | u128::from(cells[2]) << 54
}

/// The cells whose indices are the set `bits`, in row order.
#[inline]
pub(crate) fn cells_in(bits: u128) -> impl Iterator<Item = Cell> {
    ones(bits).map(|index| Cell::at(index / 9, index % 9))
}

/// The cells that may hold each digit, indexed by its value. Set 0 is empty, and pads the nine
/// others to five vectors of two digits each.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Board([Cells; 10]);

impl Board {
    pub(super) fn new(grid: &Grid) -> Self {
        let mut by_value = [[0; 4]; 10];
        for (band, values) in grid.values.as_chunks::<27>().0.iter().enumerate() {
            for (bit, &value) in values.iter().enumerate() {
                by_value[usize::from(value)][band] |= 1 << bit;
            }
        }
        let empty = mem::take(&mut by_value[0]);
        for cells in &mut by_value[1..] {
            *cells = array::from_fn(|band| cells[band] | empty[band]);
        }
        Self(by_value)
    }

    /// The candidates of `cell`, in ascending order.
    #[inline(always)]
    pub(super) fn digits(&self, cell: Cell) -> impl Iterator<Item = Digit> {
        let (band, bit) = locate(cell);
        let push = |values: u32, cells: &Cells| values << 1 | u32::from(cells[band] & bit != 0);
        ones(self.0.iter().rfold(0, push).into()).filter_map(Digit::new)
    }

    /// The values of the least and the greatest candidate of `cell`. It is several times as quick
    /// as [`digits`](Self::digits).
    #[inline(always)]
    pub(super) fn outer_values<S: Simd>(&self, simd: S, cell: Cell) -> [usize; 2] {
        let (bit, mut lanes) = (in_both_halves(simd, cell), 0);
        for (index, &stored) in self.0.as_flattened().as_chunks().0.iter().enumerate() {
            let cells = u32x8::load_array(simd, stored);
            lanes |= (cells & bit).simd_ne(0).to_bitmask() << (8 * index);
        }
        [lanes.trailing_zeros(), (lanes | 1).ilog2()].map(|lane| lane as usize / 4)
    }

    /// The cells that may hold each digit, as [`joined`] bits, indexed by the digit's value.
    #[inline(always)]
    pub(super) fn places(&self) -> [u128; 10] {
        self.0.map(joined)
    }

    /// This board with `digit` as the only candidate of `cell`.
    #[inline(always)]
    pub(super) fn with<S: Simd>(mut self, simd: S, cell: Cell, digit: Digit) -> Self {
        let bit = in_both_halves(simd, cell);
        let mut values = u32x8::load_array(simd, [0, 0, 0, 0, 1, 1, 1, 1]);
        for stored in self.0.as_flattened_mut().as_chunks_mut().0 {
            let cells = u32x8::load_array(simd, *stored);
            *stored = *values.simd_eq(u32::from(digit.get())).select(cells, cells & !bit);
            values += 2;
        }
        self
    }

    /// Takes `digit` from the candidates of `cell`.
    pub(super) fn ban(&mut self, cell: Cell, digit: Digit) {
        let (band, bit) = locate(cell);
        self.0[usize::from(digit.get())][band] &= !bit;
    }

    /// Removes candidates by singles and locked candidates, until no more can go. A contradiction
    /// is an error, which holds any cells in which it showed.
    #[inline(always)]
    pub(super) fn propagate<S: Simd>(&mut self, simd: S, rules: Rules) -> Result<(), Cells> {
        let none = u32x8::splat(simd, 0);
        let all = u32x8::load_array(simd, [BAND, BAND, BAND, 0, BAND, BAND, BAND, 0]);
        let stored = self.0.as_flattened_mut().as_chunks_mut().0;
        let mut digits = array::from_fn(|index| u32x8::load_array(simd, stored[index]));
        let (_, mut open) = once_and_twice(digits);
        loop {
            // Each step has a loop of its own, so that the five vectors are worked on side by side.
            let (before, singles) = (digits, all & !open);
            for cells in &mut digits {
                *cells &= singles | !whole_rows(*cells & singles);
            }
            if rules.has_blocks() {
                for cells in &mut digits {
                    *cells &= fits_band(*cells);
                }
                for cells in &mut digits {
                    *cells &= fits_stack(*cells);
                }
            } else {
                for cells in &mut digits {
                    *cells &= fits_column(*cells);
                }
            }
            let mut placed = digits;
            for cells in &mut placed {
                *cells = alone_in_row(*cells);
            }
            let (taken, taken_twice) = once_and_twice(placed);
            let mut removed = none;
            for index in 0..digits.len() {
                digits[index] &= placed[index] | !taken;
                removed |= digits[index] ^ before[index];
            }
            let covered;
            (covered, open) = once_and_twice(digits);
            // A single that was not taken shares its row with another of the same digit.
            let broken = taken_twice | (all & !covered) | (singles & !taken);
            if broken.simd_ne(none).any_true() {
                return Err([broken[0], broken[1], broken[2], 0]);
            }
            if removed.simd_eq(none).all_true() {
                break;
            }
        }
        stored.iter_mut().zip(digits).for_each(|(stored, cells)| *stored = *cells);
        // With blocks, a digit that has no place in some region has by now lost all its cells.
        if self.0[1..].contains(&[0; 4]) { Err([0; 4]) } else { Ok(()) }
    }
}

/// The set of just `cell`, in both halves of a vector.
#[inline(always)]
fn in_both_halves<S: Simd>(simd: S, cell: Cell) -> u32x8<S> {
    let (band, bit) = locate(cell);
    let is_its_band = u32x8::load_array(simd, [0, 1, 2, 3, 0, 1, 2, 3]).simd_eq(band as u32);
    is_its_band.select(u32x8::splat(simd, bit), u32x8::splat(simd, 0))
}

/// The cells that are in any of ten sets, and those in several. Each fills both halves of a vector.
#[inline(always)]
fn once_and_twice<S: Simd>(sets: [u32x8<S>; 5]) -> (u32x8<S>, u32x8<S>) {
    let (mut once, mut twice) = (sets[0] | sets[1], sets[0] & sets[1]);
    for &cells in &sets[2..] {
        twice |= once & cells;
        once |= cells;
    }
    let other_half = once.rotate_elements_left::<4>();
    (once | other_half, twice | twice.rotate_elements_left::<4>() | (once & other_half))
}

/// Every cell of each row that has one of `cells`. The sum carries any cell into its row's last.
#[inline(always)]
fn whole_rows<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let last = (((cells & 0o377_377_377) + 0o377_377_377) | cells) & 0o400_400_400;
    (last << 1) - (last >> 8)
}

/// Those of `cells` that have a row to themselves. Below an empty row, some may be missed.
#[inline(always)]
fn alone_in_row<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    cells & !whole_rows(cells & (cells - FIRST_COLUMN))
}

/// Rotates each run of three fields of `width` bits down by one. `last` masks every third field.
#[inline(always)]
fn rotate<S: Simd>(cells: u32x8<S>, width: u32, last: u32) -> u32x8<S> {
    ((cells >> width) & (BAND ^ last)) | ((cells << (2 * width)) & last)
}

/// Gives each row the cells of the next in its band, and the last row those of the first.
#[inline(always)]
fn next_row<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    rotate(cells, 9, 0o777_000_000)
}

/// Gives each band the cells of the next, and the last band those of the first.
#[inline(always)]
fn next_band<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    u32x8::load_array(cells.simd, [1, 2, 0, 3, 5, 6, 4, 7].map(|lane| cells[lane]))
}

/// The triads of rows that a digit with these `cells` can use. It can use one only if the band's
/// other two rows can hold it in the other two blocks, one way round or the other.
#[inline(always)]
fn fits_band<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let triads = (cells | cells >> 1 | cells >> 2) & 0o111_111_111;
    let second = rotate(triads, 3, 0o700_700_700);
    let third = rotate(second, 3, 0o700_700_700);
    let usable = next_row((second & next_row(third)) | (third & next_row(second)));
    (usable << 3) - usable
}

/// The triads of columns that a digit with these `cells` can use: the rule of [`fits_band`], for
/// three blocks that stand one above the other.
#[inline(always)]
fn fits_stack<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let triads = (cells | cells >> 9 | cells >> 18) & 0o777;
    let second = rotate(triads, 1, 0o444_444_444);
    let third = rotate(second, 1, 0o444_444_444);
    let usable = next_band((second & next_band(third)) | (third & next_band(second)));
    usable | usable << 9 | usable << 18
}

/// The cells whose column no other row needs for a digit with these `cells`.
#[inline(always)]
fn fits_column<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let placed = alone_in_row(cells);
    let in_other_rows = next_row(placed | next_row(placed));
    let in_band = placed | in_other_rows;
    !(in_other_rows | next_band(in_band | next_band(in_band)))
}
