//! Fills the few empty cells of a grid that has no conflict.

use super::cell::{Cell, Digit};
use super::rules::Rules;
use super::values::Grid;

/// Bits 1 to 9, one for each digit.
const ALL_DIGITS: u16 = 0b11_1111_1110;

/// Any one valid completion, without the `banned` digit in its cell.
pub(super) fn fill(grid: &Grid, rules: Rules, banned: Option<(Cell, Digit)>) -> Option<Grid> {
    let mut board = Board {
        grid: *grid,
        lacking: [ALL_DIGITS; 27],
        kinds: if rules.has_blocks() { 3 } else { 2 },
    };
    let mut holes = Vec::with_capacity(32);
    for cell in Cell::all() {
        let regions = [cell.row(), 9 + cell.column(), 18 + cell.block()].map(usize::from);
        let allowed = match banned {
            Some((place, digit)) if place == cell => ALL_DIGITS ^ 1 << digit.get(),
            _ => ALL_DIGITS,
        };
        let hole = Hole { cell, regions, allowed };
        match grid.get(cell) {
            Some(digit) => board.toggle(&hole, 1 << digit.get()),
            None => holes.push(hole),
        }
    }
    board.fill(&mut holes).then_some(board.grid)
}

#[derive(Clone, Copy)]
struct Hole {
    cell: Cell,
    /// Its row, column and block, as indices into [`Board::lacking`].
    regions: [usize; 3],
    allowed: u16,
}

struct Board {
    grid: Grid,
    /// The digits that each row, column and block still needs.
    lacking: [u16; 27],
    /// How many of a hole's three regions the rules cover.
    kinds: usize,
}

impl Board {
    fn toggle(&mut self, hole: &Hole, digit_bit: u16) {
        for &region in &hole.regions[..self.kinds] {
            self.lacking[region] ^= digit_bit;
        }
    }

    fn candidates(&self, hole: &Hole) -> u16 {
        let regions = hole.regions[..self.kinds].iter();
        regions.fold(hole.allowed, |digits, &region| digits & self.lacking[region])
    }

    fn fill(&mut self, holes: &mut [Hole]) -> bool {
        if holes.is_empty() {
            return true;
        }
        let (index, mut digits) = self.tightest(holes);
        holes.swap(0, index);
        let hole = holes[0];
        while digits != 0 {
            let value = digits.trailing_zeros() as u8;
            digits ^= 1 << value;
            self.grid.values[hole.cell.index()] = value;
            self.toggle(&hole, 1 << value);
            if self.fill(&mut holes[1..]) {
                return true;
            }
            self.toggle(&hole, 1 << value);
        }
        false
    }

    /// The hole with the fewest digits to try, and those digits: none at a dead end.
    fn tightest(&self, holes: &[Hole]) -> (usize, u16) {
        let mut best = (0, u16::MAX);
        let mut possible = [0_u16; 27];
        for (index, hole) in holes.iter().enumerate() {
            let digits = self.candidates(hole);
            if digits.count_ones() < best.1.count_ones() {
                best = (index, digits);
            }
            if digits == 0 {
                return best;
            }
            for region in hole.regions {
                possible[region] |= digits;
            }
        }
        // A digit with no place left in its region would otherwise be noticed last of all.
        let mut regions = self.lacking.iter().zip(possible).take(9 * self.kinds);
        if regions.any(|(lacking, possible)| lacking & !possible != 0) { (0, 0) } else { best }
    }
}
