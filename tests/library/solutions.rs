//! Counting solutions, held against plain backtracking.

use fastrand::Rng;
use sudoku_transpose::{Cell, Digit, Grid, Rules, Solutions, Symmetry};

use crate::grids::{Rows, fits, for_seeds, has_no_conflict, places, puzzle, solved};

/// Sparse puzzles with no conflict and no solution. The first is Peter Norvig's. The others came
/// from hill climbing on the time of the search.
const IMPOSSIBLE: [&str; 4] = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    "......................1................95...7.....75.9..7........9........5.9....",
    "........3.................2............95...7.....75.9..7.....5..9....4...5.321..",
    "........77..........9....13.....9....5........7.3.1.2....9...8....1.....1....3.9.",
];

/// Sparse puzzles with several solutions, on which the search has to start again. They came from
/// hill climbing too.
const MISLEADING: [&str; 2] = [
    "9...............7.............13...6...........4.2.......3...4....21.7..1...4....",
    ".....3......8..2.6...........8....6...2......6.....3...3...5.2.7........2.6...8.1",
];

/// Arto Inkala's puzzle of 2012, and Golden Nugget.
const HARD: [&str; 2] = [
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....",
];

fn parsed(line: &str) -> Grid {
    let mut rows = [[0; 9]; 9];
    for ((row, column), mark) in places().zip(line.chars()) {
        rows[row][column] = mark.to_digit(10).unwrap_or(0) as u8;
    }
    Grid::from_rows(rows).unwrap()
}

/// The number of solutions, up to `most`, by backtracking on the cell with the fewest values.
fn backtrack(mut rows: Rows, most: usize) -> usize {
    let values = |place| (1..=9).filter(move |&value| fits(&rows, place, value, Rules::Sudoku));
    let empty = places().filter(|&(row, column)| rows[row][column] == 0);
    let Some((row, column)) = empty.min_by_key(|&place| values(place).count()) else { return 1 };
    let mut count = 0;
    for value in values((row, column)) {
        rows[row][column] = value;
        count += backtrack(rows, most - count);
        if count == most {
            break;
        }
    }
    count
}

fn plain_count(grid: &Grid, most: usize) -> usize {
    if has_no_conflict(&grid.rows(), Rules::Sudoku) { backtrack(grid.rows(), most) } else { 0 }
}

/// The library's count, with 2 for several. Backtracking confirms both digits that it names.
fn count(grid: &Grid) -> usize {
    match grid.solutions() {
        Solutions::None => 0,
        Solutions::One => 1,
        Solutions::Several { cell, digits } => {
            assert!(digits[0] < digits[1]);
            assert_eq!(grid.get(cell), None);
            for digit in digits {
                let mut guess = *grid;
                guess.place(cell, digit);
                assert_eq!(plain_count(&guess, 1), 1, "{digit} in {cell:?} of {grid:?}");
            }
            2
        }
        other => panic!("{other:?}"),
    }
}

/// The fixed symmetries, and `random` others.
fn symmetries(random: u64, rng: &mut Rng) -> impl Iterator<Item = Symmetry> {
    let seed = rng.u64(..);
    let fixed = Symmetry::FIXED.into_iter().map(|(_, symmetry)| symmetry);
    fixed.chain((0..random).map(move |copy| Symmetry::random(seed, 0, copy)))
}

/// A random puzzle. One in three has an extra clue that makes no conflict, but is probably wrong.
fn any_puzzle(rng: &mut Rng) -> Grid {
    let mut rows = puzzle(&solved(rng), rng.usize(28..=50), rng).rows();
    if rng.u8(..3) == 0 {
        let clues = places().flat_map(|place| (1..=9).map(move |value| (place, value)));
        let open = clues.filter(|&((row, column), value)| {
            rows[row][column] == 0 && fits(&rows, (row, column), value, Rules::Sudoku)
        });
        let ((row, column), value) = rng.choice(open.collect::<Vec<_>>()).unwrap();
        rows[row][column] = value;
    }
    Grid::from_rows(rows).unwrap()
}

#[test]
fn the_count_agrees_with_backtracking_under_every_symmetry() {
    let seen = std::cell::RefCell::new([0; 3]);
    for_seeds(80, |rng| {
        let grid = any_puzzle(rng);
        let expected = plain_count(&grid, 2);
        seen.borrow_mut()[expected] += 1;
        for symmetry in symmetries(3, rng) {
            assert_eq!(count(&symmetry.apply(&grid)), expected, "{symmetry:?} of {grid:?}");
        }
    });
    assert!(seen.borrow().iter().all(|&puzzles| puzzles >= 8), "{seen:?}");
}

#[test]
fn a_hard_puzzle_has_one_solution_and_several_without_any_clue() {
    for grid in HARD.map(parsed) {
        assert_eq!(plain_count(&grid, 2), 1);
        for symmetry in symmetries(50, &mut Rng::with_seed(0)) {
            assert_eq!(symmetry.apply(&grid).solutions(), Solutions::One);
        }
        for cell in Cell::all().filter(|&cell| grid.get(cell).is_some()) {
            let mut fewer = grid;
            fewer.clear(cell);
            assert!(matches!(fewer.solutions(), Solutions::Several { .. }), "{cell:?}");
        }
    }
}

#[test]
fn several_solutions_are_found_after_a_restart() {
    for grid in MISLEADING.map(parsed) {
        assert_eq!(count(&grid), 2);
    }
}

#[test]
fn a_complete_grid_has_one_solution_unless_it_has_a_conflict() {
    for_seeds(50, |rng| {
        let mut grid = solved(rng);
        assert_eq!(grid.solutions(), Solutions::One);
        let cell = Cell::new(rng.u8(..9), rng.u8(..9)).unwrap();
        grid.place(cell, Digit::new(grid.get(cell).unwrap().get() % 9 + 1).unwrap());
        assert_eq!(grid.solutions(), Solutions::None);
    });
}

#[test]
fn two_equal_clues_have_no_solution_exactly_when_they_conflict() {
    for one in Cell::all() {
        for other in Cell::all().filter(|&other| other > one) {
            let mut grid = Grid::new();
            let digit = Digit::new(other.column() + 1).unwrap();
            grid.place(one, digit);
            grid.place(other, digit);
            let has_solution = grid.solutions() != Solutions::None;
            assert_eq!(has_solution, has_no_conflict(&grid.rows(), Rules::Sudoku), "{grid:?}");
        }
    }
}

#[test]
fn the_empty_grid_and_sparse_ones_have_several_solutions() {
    assert_eq!(count(&Grid::new()), 2);
    for_seeds(200, |rng| {
        let grid = puzzle(&solved(rng), rng.usize(..=16), rng);
        let answer = grid.solutions();
        assert!(matches!(answer, Solutions::Several { .. }));
        assert_eq!(grid.solutions(), answer);
    });
}

#[test]
fn sparse_impossible_puzzles_have_no_solution_under_every_symmetry() {
    for grid in IMPOSSIBLE.map(parsed) {
        assert!(has_no_conflict(&grid.rows(), Rules::Sudoku));
        for symmetry in symmetries(12, &mut Rng::with_seed(0)) {
            assert_eq!(symmetry.apply(&grid).solutions(), Solutions::None);
        }
    }
}
