//! Searches for the completions of a grid, to count a puzzle's solutions and to repair damage.
//!
//! A band is three rows, and a mask has a bit for each of its 27 cells. A triad is the three cells
//! that a row or column shares with a block. In octal, each digit of a mask is one triad of a row.

use std::{array, iter, mem};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::cell::{Cell, Digit};
use super::region::Region;
use super::rules::Rules;
use super::values::Grid;

/// The guesses allowed to the first attempt. Each restart is allowed half as many again.
const FIRST_BUDGET: u64 = 256;
/// A multiple of 2 to 9, so that dividing by a number of options is exact.
const DIVISIBLE_BY_ANY_COUNT: u64 = 2520;
const BAND: u32 = 0o777_777_777;
const FIRST_COLUMN: u32 = 0o001_001_001;

/// A set of cells: a mask for each band, and a zero that pads it to half a vector.
type Cells = [u32; 4];

/// How many solutions a puzzle has, as [`Grid::solutions`] reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solutions {
    /// No valid grid keeps all the clues.
    None,
    /// Exactly one valid grid keeps the clues.
    One,
    /// Two or more valid grids keep the clues.
    Several {
        /// A cell in which two of the solutions differ.
        cell: Cell,
        /// The values that those two solutions give the cell, in ascending order.
        digits: [Digit; 2],
    },
}

/// A reason, plain from the clues alone, why a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadEnd {
    /// The clues leave no value for this empty cell.
    Cell(Cell),
    /// The clues leave no place in this region for this digit.
    Region(Region, Digit),
}

impl Grid {
    /// Whether the grid has no solution, one or several, under [`Rules::Sudoku`]. A grid with a
    /// conflict has none, and a complete valid grid has one. A grid always gets the same answer.
    ///
    /// ```
    /// use sudoku_transpose::{Cell, Grid, Solutions};
    ///
    /// let mut grid = Grid::load("fixtures/solved.txt")?;
    /// grid.clear(Cell::new(4, 4).unwrap());
    /// assert_eq!(grid.solutions(), Solutions::One);
    /// assert!(matches!(Grid::new().solutions(), Solutions::Several { .. }));
    /// # Ok::<(), sudoku_transpose::LoadError>(())
    /// ```
    pub fn solutions(&self) -> Solutions {
        let found = Search::run(Board::new(self), Rules::Sudoku, 2);
        let [first, second] = &found[..] else {
            return if found.is_empty() { Solutions::None } else { Solutions::One };
        };
        let difference = Cell::all().find_map(|cell| {
            let (one, other) = (first.digits(cell).next()?, second.digits(cell).next()?);
            let digits = [one.min(other), one.max(other)];
            (one != other).then_some(Solutions::Several { cell, digits })
        });
        difference.unwrap_or(Solutions::One)
    }

    /// The first empty cell or, failing that, region that the clues directly make unfillable.
    pub(crate) fn dead_end(&self) -> Option<DeadEnd> {
        let fits = |cell: Cell, digit: Digit| {
            let mut holders = Cell::all().filter(|&at| self.get(at) == Some(digit));
            let sees = |at: Cell| {
                at.row() == cell.row() || at.column() == cell.column() || at.block() == cell.block()
            };
            self.get(cell).map_or_else(|| !holders.any(sees), |clue| clue == digit)
        };
        let cell = self.empty_cells().find(|&cell| !all_digits().any(|digit| fits(cell, digit)));
        cell.map(DeadEnd::Cell).or_else(|| {
            Rules::Sudoku.regions().find_map(|region| {
                let has_no_place = |&digit: &Digit| !region.cells().any(|cell| fits(cell, digit));
                Some(DeadEnd::Region(region, all_digits().find(has_no_place)?))
            })
        })
    }
}

/// Any one valid completion of `grid`, without the `banned` digit in its cell.
pub(super) fn fill(grid: &Grid, rules: Rules, banned: Option<(Cell, Digit)>) -> Option<Grid> {
    let mut board = Board::new(grid);
    if let Some((cell, digit)) = banned {
        let (band, bit) = locate(cell);
        board.0[usize::from(digit.get())][band] &= !bit;
    }
    let solved = Search::run(board, rules, 1).pop()?;
    let mut filled = *grid;
    for cell in grid.empty_cells() {
        filled.place(cell, solved.digits(cell).next()?);
    }
    Some(filled)
}

fn all_digits() -> impl Iterator<Item = Digit> {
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
fn joined(cells: Cells) -> u128 {
    u128::from(cells[0]) | u128::from(cells[1]) << 27 | u128::from(cells[2]) << 54
}

fn cells_in(bits: u128) -> impl Iterator<Item = Cell> {
    ones(bits).map(|index| Cell::at(index / 9, index % 9))
}

/// A question that the search can branch on.
#[derive(Clone, Copy)]
enum Choice {
    /// Which digit this cell holds.
    Digit(Cell),
    /// Which of these cells, the [`joined`] bits of a region, holds this digit.
    Place(u128, Digit),
}

/// A depth-first search that starts again whenever it has used up its guesses.
///
/// A sparse puzzle may hide a contradiction in a few cells, which a plain search would meet again
/// under every way to fill the others. After a restart, this one guesses first where it has failed.
struct Search {
    rules: Rules,
    wanted: usize,
    found: Vec<Board>,
    guesses_left: u64,
    /// Every choice, those of the 81 cells first, with one more than the times it has failed.
    /// This is empty during the first attempt, which settles nearly every puzzle.
    failures: Vec<(Choice, u64)>,
}

impl Search {
    /// Returns `wanted` different solutions, or all of them if there are fewer.
    fn run(board: Board, rules: Rules, wanted: usize) -> Vec<Board> {
        let mut budget = FIRST_BUDGET;
        let mut search =
            Self { rules, wanted, found: Vec::new(), guesses_left: budget, failures: Vec::new() };
        while search.explore(board).is_none() && search.found.len() < wanted {
            if search.failures.is_empty() {
                search.failures.extend(Cell::all().map(|cell| (Choice::Digit(cell), 1)));
                for region in rules.regions() {
                    let cells = region.cells().map(|cell| 1 << cell.index()).sum();
                    search.failures.extend(all_digits().map(|it| (Choice::Place(cells, it), 1)));
                }
            }
            budget = budget.saturating_add(budget / 2);
            search.guesses_left = budget;
        }
        search.found
    }

    /// Records the solutions of `board`. Returns `None` once there are enough, or no guess is left.
    fn explore(&mut self, mut board: Board) -> Option<()> {
        if let Err(cells) = dispatch!(Level::new(), simd => board.propagate(simd, self.rules)) {
            cells_in(joined(cells)).for_each(|cell| self.count_failure(cell.index()));
        } else if let Some((index, choice)) = self.choose(&board) {
            let mut guess = |cell, digit| {
                self.guesses_left = self.guesses_left.checked_sub(1)?;
                self.explore(board.with(cell, digit))
            };
            match choice {
                Choice::Digit(cell) => board.digits(cell).try_for_each(|it| guess(cell, it))?,
                Choice::Place(cells, digit) => {
                    cells_in(board.places(digit) & cells).try_for_each(|it| guess(it, digit))?
                }
            }
            self.count_failure(index);
        } else if !self.found.contains(&board) {
            self.found.push(board);
        }
        (self.found.len() < self.wanted).then_some(())
    }

    fn count_failure(&mut self, index: usize) {
        if let Some((_, failures)) = self.failures.get_mut(index) {
            *failures += 1;
        }
    }

    /// The open choice with the most failures for each option, and its index in `failures`. The
    /// first attempt takes a cell that is quicker to find. `None` if `board` is solved.
    fn choose(&self, board: &Board) -> Option<(usize, Choice)> {
        if self.failures.is_empty() {
            return board.open_cell().map(|cell| (cell.index(), Choice::Digit(cell)));
        }
        let scored = self.failures.iter().enumerate().filter_map(|(index, &(choice, failures))| {
            let options = match choice {
                Choice::Digit(cell) => board.digits(cell).count() as u64,
                Choice::Place(cells, digit) => (board.places(digit) & cells).count_ones().into(),
            };
            (options > 1).then(|| (failures * DIVISIBLE_BY_ANY_COUNT / options, (index, choice)))
        });
        scored.max_by_key(|&(score, _)| score).map(|(_, best)| best)
    }
}

/// The cells that may hold each digit, indexed by its value. Set 0 is empty, and pads the nine
/// others to five vectors of two digits each.
#[derive(Clone, Copy, PartialEq)]
struct Board([Cells; 10]);

impl Board {
    fn new(grid: &Grid) -> Self {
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
    fn digits(&self, cell: Cell) -> impl Iterator<Item = Digit> {
        let (band, bit) = locate(cell);
        let push = |values: u32, cells: &Cells| values << 1 | u32::from(cells[band] & bit != 0);
        ones(self.0.iter().rfold(0, push).into()).filter_map(Digit::new)
    }

    /// The cells that may hold `digit`, as [`joined`] bits.
    fn places(&self, digit: Digit) -> u128 {
        joined(self.0[usize::from(digit.get())])
    }

    /// A cell with two candidates or, failing that, with more. `None` if the board is solved.
    fn open_cell(&self) -> Option<Cell> {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for cells in self.0.map(joined) {
            thrice |= twice & cells;
            twice |= once & cells;
            once |= cells;
        }
        cells_in(if twice == thrice { twice } else { twice & !thrice }).next()
    }

    /// This board with `digit` as the only candidate of `cell`.
    fn with(mut self, cell: Cell, digit: Digit) -> Self {
        let (band, bit) = locate(cell);
        self.0.iter_mut().for_each(|cells| cells[band] &= !bit);
        self.0[usize::from(digit.get())][band] |= bit;
        self
    }

    /// Removes candidates by singles and locked candidates, until no more can go. A contradiction
    /// is an error, which holds any cells in which it showed.
    #[inline(always)]
    fn propagate<S: Simd>(&mut self, simd: S, rules: Rules) -> Result<(), Cells> {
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
            for cells in &mut digits {
                *cells &= if rules.has_blocks() { fits_band(*cells) } else { fits_column(*cells) };
            }
            for cells in digits.iter_mut().filter(|_| rules.has_blocks()) {
                *cells &= fits_stack(*cells);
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
