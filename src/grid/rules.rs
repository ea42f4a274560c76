//! Finds values that repeat in a row, a column or a block.

use std::thread;

use super::cell::{Cell, Digit};
use super::region::{Region, RegionKind};
use super::values::Grid;

/// Which regions may not repeat a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Rows and columns only, as in a Latin square.
    #[default]
    RowsAndColumns,
    /// Rows, columns and the nine blocks.
    Sudoku,
}

impl Rules {
    /// The regions that these rules cover: rows, then columns, then any blocks.
    pub fn regions(self) -> impl Iterator<Item = Region> {
        [RegionKind::Row, RegionKind::Column, RegionKind::Block]
            .into_iter()
            .filter(move |&kind| kind != RegionKind::Block || self.has_blocks())
            .flat_map(RegionKind::regions)
    }

    pub(crate) fn has_blocks(self) -> bool {
        self == Self::Sudoku
    }
}

/// A value that stands more than once in a region.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The region in which the value repeats.
    pub region: Region,
    /// The value that repeats.
    pub digit: Digit,
    /// Every cell of the region that holds the value.
    pub cells: Vec<Cell>,
}

/// How [`Grid::conflicts_on_threads`] shares out the regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegionThreads {
    /// One thread for the rows, one for the columns and one for each block.
    Eleven,
    /// One thread for each region.
    TwentySeven,
}

impl Grid {
    /// Whether the grid is complete and has no conflict.
    pub fn is_solution(&self, rules: Rules) -> bool {
        self.is_complete() && !self.has_conflict(rules)
    }

    /// Every conflict, in the order of [`Rules::regions`]. Empty cells conflict with nothing.
    pub fn conflicts(&self, rules: Rules) -> Vec<Conflict> {
        self.conflicts_in(rules.regions())
    }

    /// The conflicts in the given regions alone.
    ///
    /// ```
    /// use sudoku_transpose::{Grid, RegionKind};
    ///
    /// let mut rows = [[0; 9]; 9];
    /// rows[0][0] = 7;
    /// rows[1][1] = 7;
    /// let grid = Grid::from_rows(rows).unwrap();
    /// assert!(grid.conflicts_in(RegionKind::Row.regions()).is_empty());
    /// assert_eq!(grid.conflicts_in(RegionKind::Block.regions())[0].digit.get(), 7);
    /// ```
    pub fn conflicts_in(&self, regions: impl IntoIterator<Item = Region>) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        for region in regions {
            let mut counts = [0_u8; 10];
            for cell in region.cells() {
                counts[usize::from(self.values[cell.index()])] += 1;
            }
            let repeated = (1..=9).filter(|&value| counts[usize::from(value)] > 1);
            for digit in repeated.filter_map(Digit::new) {
                let cells = region.cells().filter(|&cell| self.get(cell) == Some(digit)).collect();
                conflicts.push(Conflict { region, digit, cells });
            }
        }
        conflicts
    }

    /// The same answer as [`Grid::conflicts`], worked out on threads.
    ///
    /// This is for teaching: starting one thread costs more than checking the whole grid.
    pub fn conflicts_on_threads(&self, rules: Rules, threads: RegionThreads) -> Vec<Conflict> {
        let regions: Vec<Region> = rules.regions().collect();
        let shares = regions.chunk_by(|one, next| {
            threads == RegionThreads::Eleven
                && one.kind() == next.kind()
                && one.kind() != RegionKind::Block
        });
        thread::scope(|scope| {
            let started: Vec<_> = shares
                .map(|share| {
                    let check = move || self.conflicts_in(share.iter().copied());
                    (thread::Builder::new().spawn_scoped(scope, check), check)
                })
                .collect();
            // The parent does the share of any thread that the system refused to start.
            started
                .into_iter()
                .flat_map(|(thread, check)| {
                    thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(check)
                })
                .collect()
        })
    }

    /// Whether [`Grid::conflicts`] would find any. This does not allocate.
    pub(crate) fn has_conflict(&self, rules: Rules) -> bool {
        // A region's tally has four bits for each value. Empty cells, in the lowest, may repeat.
        const MORE_THAN_ONCE: u64 = 0xee_eeee_eee0;
        // With an entry for every byte, a look-up needs no bounds check.
        const ONE_OF: [u64; 256] = {
            let (mut tallies, mut value) = ([1; 256], 1);
            while value <= 9 {
                (tallies[value], value) = (1 << (4 * value), value + 1);
            }
            tallies
        };
        let (mut columns, mut in_lines, mut in_blocks) = ([0_u64; 9], 0, 0);
        for band in self.values.as_chunks::<27>().0 {
            let mut blocks = [0_u64; 3];
            for values in band.as_chunks::<9>().0 {
                let ones = values.map(|value| ONE_OF[usize::from(value)]);
                let thirds = [0, 3, 6].map(|at| ones[at] + ones[at + 1] + ones[at + 2]);
                columns.iter_mut().zip(ones).for_each(|(column, one)| *column += one);
                blocks.iter_mut().zip(thirds).for_each(|(block, third)| *block += third);
                in_lines |= thirds[0] + thirds[1] + thirds[2];
            }
            in_blocks |= blocks[0] | blocks[1] | blocks[2];
        }
        in_lines = columns.iter().fold(in_lines, |all, column| all | column);
        (in_lines | if rules.has_blocks() { in_blocks } else { 0 }) & MORE_THAN_ONCE != 0
    }
}

/// Collects `items`, sorted and without repeats.
pub(crate) fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}
