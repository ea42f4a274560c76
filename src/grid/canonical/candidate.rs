//! A partly chosen symmetry, as the search for the canonical form refines it.

use std::ops::Range;

use crate::grid::random::ORDERS_OF_THREE;
use crate::grid::symmetry::Symmetry;

/// A cell's part of a packed row, which has four bits a cell so that rows compare as numbers.
pub(super) fn packed(value: u8, column: usize) -> u64 {
    u64::from(value) << (4 * (8 - column))
}

/// A bit for each value in `line`, the lowest for an empty cell.
pub(super) fn digits_in(line: &[u8; 9]) -> u16 {
    line.iter().fold(0, |bits, digit| bits | 1 << digit)
}

fn filled(cells: &[u8]) -> u32 {
    cells.iter().map(|&cell| u32::from(cell > 0)).sum()
}

/// Three values in rising order, with no branch.
fn sorted<T: Copy + Ord>([a, b, c]: [T; 3]) -> [T; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(high.min(c)), high.max(c)]
}

/// A set of symmetries that all give the same first rows of an image.
///
/// Columns of a stack that those rows do not tell apart form a *group*, whose order is still open.
/// They are empty so far, but for at most one row in which each brought a new digit. Digits are
/// numbered as they first appear, so two such columns can swap if their digits swap numbers too.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// One symmetry of the set. It takes the digits that have not appeared yet to 0.
    pub(super) symmetry: Symmetry,
    /// A bit for each column of the image that starts a group, and one for the end.
    group_starts: u16,
    /// For each column of the image, the last digit that first appeared there, or 0.
    brought: [u8; 9],
    /// For each number in use, the column of the image in which it first appeared.
    first_column: [u8; 10],
    numbers_used: u8,
}

impl Candidate {
    /// The first rows and orders of the stacks, transposed or not, that may give the least row.
    pub(super) fn starts(grid: &[[[u8; 9]; 9]; 2]) -> Vec<Self> {
        // A bit for each cell of a stack, with the filled cells last.
        let bits = |stack: &[u8]| (1_u16 << filled(stack)) - 1;
        let stacks = grid.map(|rows| rows.map(|row| [0, 3, 6].map(|at| bits(&row[at..at + 3]))));
        let pattern = |row: &[u16; 3], order: [u8; 3]| {
            order.iter().fold(0, |joined, &stack| joined << 3 | row[usize::from(stack)])
        };
        let least = stacks.as_flattened().iter().map(|&row| pattern(&sorted(row), [0, 1, 2]));
        // Distinct digits are numbered 1, 2, 3 and so on, so the empty cells alone decide. If a
        // digit repeats, only those that the row starts with do.
        let repeats = |row: &[u8; 9]| (digits_in(row) & !1).count_ones() < filled(row);
        let highest = match least.min().unwrap_or(0) {
            least if grid.as_flattened().iter().any(repeats) => (least + 1).next_power_of_two() - 1,
            least => least,
        };
        let mut starts = Vec::new();
        for (transposes, rows) in [false, true].into_iter().zip(&stacks) {
            for (row, stacks) in rows.iter().enumerate() {
                for order in ORDERS_OF_THREE {
                    if pattern(stacks, order) <= highest {
                        let mut start = Self::new(transposes, order);
                        start.symmetry.move_row(row, 0);
                        starts.push(start);
                    }
                }
            }
        }
        starts
    }

    fn new(transposes: bool, stacks: [u8; 3]) -> Self {
        let mut symmetry = Symmetry { transposes, digits: [0; 16], ..Symmetry::IDENTITY };
        (0..9).for_each(|at| symmetry.columns[at] = 3 * stacks[at / 3] + at as u8 % 3);
        let group_starts = 0b1_001_001_001;
        Self { symmetry, group_starts, brought: [0; 9], first_column: [0; 10], numbers_used: 0 }
    }

    /// The one symmetry with these rows and columns that takes the complete `first_row` to 1 to 9.
    pub(super) fn settled(symmetry: Symmetry, first_row: &[u8; 9]) -> Self {
        let symmetry = Symmetry { digits: [0; 16], ..symmetry };
        let mut settled =
            Self { symmetry, group_starts: 0b1_111_111_111, ..Self::new(false, [0, 1, 2]) };
        for column in 0..9 {
            settled.write(column, first_row);
        }
        settled
    }

    /// A packed row that no image of `row` is less than, judged by the first stack alone.
    pub(super) fn lower_bound(&self, row: &[u8; 9]) -> u64 {
        let numbers = [0, 1, 2].map(|column| {
            let digit = self.digit(column, row);
            let number = self.symmetry.digits[digit];
            let first = usize::from(self.first_column[usize::from(number)]);
            // The number falls if the column that brought the digit moves left in its group.
            (number - (first - self.group_start(first)) as u8).max(u8::from(digit > 0))
        });
        let [low, middle, high] = sorted(numbers);
        packed(low, 0) | packed(middle, 1) | packed(high, 2)
    }

    /// Splits the group at `start` into the columns that are empty in `row` and the others.
    /// Returns the first part that has a column.
    pub(super) fn empty_cells_first(&mut self, start: usize, row: &[u8; 9]) -> Range<usize> {
        let end = start + 1 + (self.group_starts >> (start + 1)).trailing_zeros() as usize;
        if end == start + 1 {
            return start..end;
        }
        let mut filled = start;
        for column in start..end {
            if self.digit(column, row) == 0 {
                self.swap_columns(column, filled);
                filled += 1;
            }
        }
        self.group_starts |= 1 << filled;
        start..if filled > start { filled } else { end }
    }

    /// Whether `group`, all empty or all filled in `row`, is still a group after it.
    pub(super) fn is_any_order_least(&self, mut group: Range<usize>, row: &[u8; 9]) -> bool {
        if group.len() == 1 || self.digit(group.start, row) == 0 {
            return true;
        }
        let mut seen = 0_u16;
        self.brought[group.start] == 0
            && group.all(|column| {
                let digit = self.digit(column, row);
                let is_new = self.symmetry.digits[digit] == 0 && seen & (1 << digit) == 0;
                seen |= 1 << digit;
                is_new
            })
    }

    /// Moves a column to `start`, the start of its group, and takes it out of the group.
    pub(super) fn settle_column(&mut self, from: usize, start: usize) {
        self.swap_columns(from, start);
        self.group_starts |= 1 << (start + 1);
    }

    /// Gives this column of `row` the least value that it can have in the image, and returns that.
    pub(super) fn write(&mut self, column: usize, row: &[u8; 9]) -> u8 {
        let digit = self.digit(column, row);
        if digit == 0 {
            return 0;
        }
        let number = usize::from(self.symmetry.digits[digit]);
        if number == 0 {
            self.numbers_used += 1;
            self.symmetry.digits[digit] = self.numbers_used;
            self.first_column[usize::from(self.numbers_used)] = column as u8;
            self.brought[column] = digit as u8;
        } else {
            // The further left the column that brought the digit, the lower its number.
            let first = usize::from(self.first_column[number]);
            let is_alone = (self.group_starts >> first) & 0b11 == 0b11;
            if !is_alone {
                self.settle_column(first, self.group_start(first));
            }
        }
        self.symmetry.digits[digit]
    }

    /// One symmetry of the set, with the spare numbers given to the digits that never appeared.
    pub(super) fn completed(&self) -> Symmetry {
        let mut symmetry = self.symmetry;
        let absent = symmetry.digits[1..10].iter_mut().filter(|number| **number == 0);
        absent.zip(self.numbers_used + 1..).for_each(|(number, spare)| *number = spare);
        symmetry
    }

    fn group_start(&self, column: usize) -> usize {
        (self.group_starts & ((2 << column) - 1)).checked_ilog2().unwrap_or(0) as usize
    }

    fn digit(&self, column: usize, row: &[u8; 9]) -> usize {
        usize::from(row[usize::from(self.symmetry.columns[column])])
    }

    /// Swaps two columns of a group, which leaves the image so far as it is.
    fn swap_columns(&mut self, one: usize, other: usize) {
        self.symmetry.columns.swap(one, other);
        self.symmetry.digits.swap(self.brought[one].into(), self.brought[other].into());
        self.brought.swap(one, other);
    }
}

impl Symmetry {
    /// Moves a row of the image up to `to`, and its band with it.
    pub(super) fn move_row(&mut self, from: usize, to: usize) {
        let (from_band, to_band) = (from / 3 * 3, to / 3 * 3);
        (0..3).for_each(|row| self.rows.swap(from_band + row, to_band + row));
        self.rows.swap(to_band + from % 3, to);
    }
}
