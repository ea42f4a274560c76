//! The canonical form: the least of a grid's images under all symmetries. Users store it, so it may
//! not change between releases. This folder may use `values`, `symmetry` and `random`.
//!
//! The image is built row by row, and each step keeps only the candidates whose new row is least.
//! The rows of a second grid are nine more steps, so they only break the ties that the first left.

mod candidate;
mod complete;

use super::symmetry::Symmetry;
use super::values::Grid;
use candidate::{Candidate, packed};

/// More ties than this are followed to the end before others are sought, which bounds the memory.
const MOST_TIES: usize = 1024;

impl Grid {
    /// The least of the grid's images under all symmetries, read row by row with 0 for an empty
    /// cell. Two grids are equivalent exactly if their canonical forms are equal.
    ///
    /// ```
    /// use sudoku_transpose::{Cell, Digit, Grid};
    ///
    /// let mut grid = Grid::new();
    /// grid.place(Cell::new(2, 4).unwrap(), Digit::new(7).unwrap());
    /// assert_eq!(grid.canonical().rows()[8], [0, 0, 0, 0, 0, 0, 0, 0, 1]);
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        Symmetry::canonical(&[*self]).apply(self)
    }
}

impl Symmetry {
    /// A symmetry that gives the first of `grids` its [canonical form](Grid::canonical). Of those
    /// that do, it is one that makes the second grid least, and so on.
    pub fn canonical(grids: &[Grid]) -> Self {
        let least = Vec::with_capacity(9 * grids.len());
        let grids = grids.iter().map(|grid| [grid.rows(), grid.transposed().rows()]).collect();
        let mut search = Search { grids, least, ties: Vec::new(), best: Self::IDENTITY };
        let Some(first) = search.grids.first() else { return search.best };
        let (step, candidates) = match complete::starts(first) {
            Some(candidates) => (complete::ROWS_CHOSEN, candidates),
            None => (0, Candidate::starts(first)),
        };
        // No later step looks back at the rows that are chosen.
        search.least.resize(step, 0);
        search.finish(step, candidates);
        search.best
    }
}

struct Search {
    /// The rows of each grid, and those of its transpose.
    grids: Vec<[[[u8; 9]; 9]; 2]>,
    /// The least image so far: a packed row for each step.
    least: Vec<u64>,
    /// The candidates that gave the least row in the current step.
    ties: Vec<Candidate>,
    best: Symmetry,
}

impl Search {
    /// Takes `candidates`, which tie before step `first`, through all the remaining steps.
    fn finish(&mut self, first: usize, mut candidates: Vec<Candidate>) {
        for step in first..9 * self.grids.len() {
            for candidate in &candidates {
                self.try_rows(candidate, step);
                // Ties that merely carry over must not recurse, since there may be many grids.
                if self.ties.len() > MOST_TIES.max(candidates.len()) {
                    let ties = std::mem::take(&mut self.ties);
                    self.finish(step + 1, ties);
                }
            }
            candidates.clear();
            std::mem::swap(&mut candidates, &mut self.ties);
        }
        if let Some(winner) = candidates.first() {
            self.best = winner.completed();
        }
    }

    /// Tries each row of the grid that may come next.
    fn try_rows(&mut self, candidate: &Candidate, step: usize) {
        let Symmetry { transposes, ref rows, .. } = candidate.symmetry;
        let at = step % 9;
        let end = match step {
            3 | 6 => 9,
            1..9 => at / 3 * 3 + 3,
            // A candidate starts with its first row, and the first grid settles the others.
            _ => at + 1,
        };
        for from in at..end {
            let cells = self.grids[step / 9][usize::from(transposes)][usize::from(rows[from])];
            if !self.is_beaten(step, candidate.lower_bound(&cells))
                && !self.is_repeat(transposes, rows[from], &rows[at.max(from / 3 * 3)..from])
            {
                let mut next = *candidate;
                next.symmetry.move_row(from, at);
                self.try_columns(&mut next, step, 0, 0);
            }
        }
    }

    /// Writes the step's row from column `at` on, in each order that may be least.
    /// `image` holds the columns before `at`.
    fn try_columns(&mut self, next: &mut Candidate, step: usize, mut at: usize, mut image: u64) {
        let grid = &self.grids[step / 9][usize::from(next.symmetry.transposes)];
        let cells = grid[usize::from(next.symmetry.rows[step % 9])];
        while at < 9 {
            let group = next.empty_cells_first(at, &cells);
            if next.is_any_order_least(group.clone(), &cells) {
                for column in group {
                    image |= packed(next.write(column, &cells), column);
                    at += 1;
                }
                if self.is_beaten(step, image) {
                    return;
                }
                continue;
            }
            let Symmetry { transposes, ref columns, .. } = next.symmetry;
            for from in at + 1..group.end {
                if !self.is_repeat(!transposes, columns[from], &columns[at..from]) {
                    let mut other = *next;
                    other.settle_column(from, at);
                    self.try_columns(&mut other, step, at, image);
                }
            }
            next.settle_column(at, at);
        }
        if self.least.get(step) != Some(&image) {
            self.least.truncate(step);
            self.least.push(image);
            self.ties.clear();
        }
        self.ties.push(*next);
    }

    fn is_beaten(&self, step: usize, image: u64) -> bool {
        self.least.get(step).is_some_and(|&least| least < image)
    }

    /// Whether a row equals one of those `tried` in every grid, and so leads to the same images.
    fn is_repeat(&self, transposes: bool, row: u8, tried: &[u8]) -> bool {
        let cells = |row: u8| {
            self.grids.iter().map(move |grid| &grid[usize::from(transposes)][usize::from(row)])
        };
        tried.iter().any(|&other| cells(other).eq(cells(row)))
    }
}
