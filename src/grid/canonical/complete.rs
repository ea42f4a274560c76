//! Chooses the first two rows of a complete grid's canonical form.
//!
//! Every first row gives `123456789` in every order of the columns, so the search by rows would
//! prune nothing there. But a digit's number is then the place of its column, and the second row
//! alone can choose the order.

use super::candidate::{Candidate, digits_in, packed};
use crate::grid::symmetry::Symmetry;

/// How many steps of the search [`starts`] takes.
pub(super) const ROWS_CHOSEN: usize = 2;

const EACH_DIGIT: u16 = 0b11_1111_1110;
/// The lowest of each column's four bits in an [`OpenOrder`].
const ONES: u64 = 0x1_1111_1111;

/// The candidates whose first two rows are least, if each row and column has all nine digits.
pub(super) fn starts(grid: &[[[u8; 9]; 9]; 2]) -> Option<Vec<Candidate>> {
    grid.as_flattened().iter().all(|line| digits_in(line) == EACH_DIGIT).then_some(())?;
    let mut search = SecondRow { above: [0; 9], least: u64::MAX, orders: Vec::new() };
    let mut candidates = Vec::new();
    for (transposes, rows) in [false, true].into_iter().zip(grid) {
        for (first, top) in rows.iter().enumerate() {
            let mut column_of = [0; 10];
            top.iter().enumerate().for_each(|(at, &digit)| column_of[usize::from(digit)] = at);
            for second in [1, 2] {
                let mut symmetry = Symmetry { transposes, ..Symmetry::IDENTITY };
                symmetry.move_row(first, 0);
                symmetry.move_row(second, 1);
                let (below, least) = (rows[usize::from(symmetry.rows[1])], search.least);
                search.above = below.map(|digit| column_of[usize::from(digit)]);
                search.extend(OpenOrder(0), 0, 0);
                if search.least < least {
                    candidates.clear();
                }
                for order in search.orders.drain(..) {
                    (0..9).for_each(|at| symmetry.columns[usize::from(order.place(at))] = at as u8);
                    candidates.push(Candidate::settled(symmetry, top));
                }
            }
        }
    }
    Some(candidates)
}

/// The search for the column orders that make the second row least.
struct SecondRow {
    /// For each column of the second row, the column that has its digit in the first.
    above: [usize; 9],
    /// The least second row so far, packed.
    least: u64,
    /// The column orders that give `least`, for the two rows being tried.
    orders: Vec<OpenOrder>,
}

impl SecondRow {
    /// Tries each column that can stand at the place `at`. `image` holds the cells before it.
    fn extend(&mut self, order: OpenOrder, at: usize, image: u64) {
        if at == 9 {
            if image < self.least {
                self.orders.clear();
            }
            self.least = image;
            return self.orders.push(order);
        }
        let mut choices = order.columns_at(at as u8);
        while choices != 0 {
            let column = choices.trailing_zeros() as usize / 4;
            let (next, above) = (order.with_settled(column), self.above[column]);
            let image = image | packed(next.place(above) + 1, at);
            if image <= self.least {
                self.extend(next.with_settled(above), at + 1, image);
            }
            choices &= choices - 1;
        }
    }
}

/// For each column, four bits: the leftmost place that it can still have. It starts as all 0.
#[derive(Clone, Copy)]
struct OpenOrder(u64);

impl OpenOrder {
    const fn place(self, column: usize) -> u8 {
        (self.0 >> (4 * column)) as u8 & 0xf
    }

    /// The bits of [`ONES`] whose column can have `place`.
    fn columns_at(self, place: u8) -> u64 {
        let differs = self.0 ^ (ONES * u64::from(place));
        !(differs | differs >> 1 | differs >> 2 | differs >> 3) & ONES
    }

    /// Gives `column` its place. Its rivals move on by one, or by a stack if they are in another.
    fn with_settled(self, column: usize) -> Self {
        let rivals = self.columns_at(self.place(column)) ^ (1 << (4 * column));
        let own_stack = 0x111 << (12 * (column / 3));
        Self(self.0 + (rivals & own_stack) + 3 * (rivals & !own_stack))
    }
}
