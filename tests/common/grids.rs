//! Seeded random grids, and the plainest possible checks to hold the library against.

use fastrand::Rng;
use sudoku_transpose::{Grid, Rules};

pub type Rows = [[u8; 9]; 9];

pub const RULES: [Rules; 2] = [Rules::RowsAndColumns, Rules::Sudoku];

/// Runs `test` with the seeds 0 to `count`, and names the one that fails.
pub fn for_seeds(count: u64, test: impl Fn(&mut Rng)) {
    struct Witness(u64);
    impl Drop for Witness {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    for seed in 0..count {
        let _witness = Witness(seed);
        test(&mut Rng::with_seed(seed));
    }
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

pub fn places() -> impl Iterator<Item = (usize, usize)> {
    (0..81).map(|index| (index / 9, index % 9))
}

/// Whether no other cell in a region of this one holds `value`.
pub fn fits(rows: &Rows, (row, column): (usize, usize), value: u8, rules: Rules) -> bool {
    let in_block = |step: usize| (row / 3 * 3 + step / 3, column / 3 * 3 + step % 3);
    (0..9)
        .flat_map(|step| {
            let block = if rules == Rules::Sudoku { in_block(step) } else { (row, column) };
            [(row, step), (step, column), block]
        })
        .all(|(r, c)| (r, c) == (row, column) || rows[r][c] != value)
}

pub fn has_no_conflict(rows: &Rows, rules: Rules) -> bool {
    places().all(|(r, c)| rows[r][c] == 0 || fits(rows, (r, c), rows[r][c], rules))
}

/// A solved Sudoku, by backtracking in a random order.
pub fn solved(rng: &mut Rng) -> Grid {
    fn fill(rows: &mut Rows, index: usize, rng: &mut Rng) -> bool {
        let Some((row, column)) = places().nth(index) else { return true };
        let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        rng.shuffle(&mut values);
        for value in values {
            rows[row][column] = value;
            if fits(rows, (row, column), value, Rules::Sudoku) && fill(rows, index + 1, rng) {
                return true;
            }
        }
        rows[row][column] = 0;
        false
    }
    let mut rows = [[0; 9]; 9];
    fill(&mut rows, 0, rng);
    Grid::from_rows(rows).unwrap()
}

/// `grid` with `clues` of its cells left.
pub fn puzzle(grid: &Grid, clues: usize, rng: &mut Rng) -> Grid {
    let mut rows = grid.rows();
    for (row, column) in rng.choose_multiple(places(), 81 - clues) {
        rows[row][column] = 0;
    }
    Grid::from_rows(rows).unwrap()
}

/// `rows` under the fixed symmetry with this name.
pub fn moved(rows: &Rows, name: &str) -> Rows {
    let mut moved = [[0; 9]; 9];
    for (r, c) in places() {
        let (row, column) = match name {
            "transpose" => (c, r),
            "anti-transpose" => (8 - c, 8 - r),
            "rotate-90" => (c, 8 - r),
            "rotate-180" => (8 - r, 8 - c),
            "rotate-270" => (8 - c, r),
            "mirror" => (r, 8 - c),
            "flip" => (8 - r, c),
            "identity" => (r, c),
            _ => panic!("{name}"),
        };
        moved[row][column] = rows[r][c];
    }
    moved
}

/// The 81 cells, with `0` for an empty one.
pub fn digits(rows: &Rows) -> String {
    rows.as_flattened().iter().map(u8::to_string).collect()
}
