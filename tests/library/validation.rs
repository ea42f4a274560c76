use sudoku_transpose::{
    Cell, Diagnostic, Digit, Error, Grid, Job, Options, Reader, RegionKind, RegionThreads, Rules,
    Summary,
};

use crate::grids::{RULES, fits, for_seeds, has_no_conflict, places, puzzle, solved};

fn disturbed(rng: &mut fastrand::Rng) -> Grid {
    let clues = if rng.bool() { 81 } else { rng.usize(..81) };
    let mut rows = puzzle(&solved(rng), clues, rng).rows();
    for _ in 0..rng.usize(..3) {
        match rng.bool() {
            true => rows[rng.usize(..9)][rng.usize(..9)] = rng.u8(0..=9),
            false => rows.swap(rng.usize(..9), rng.usize(..9)),
        }
    }
    Grid::from_rows(rows).unwrap()
}

#[test]
fn transposing_mirrors_each_cell_and_twice_is_the_identity() {
    for_seeds(200, |rng| {
        let grid = disturbed(rng);
        let (rows, mirrored) = (grid.rows(), grid.transposed().rows());
        assert!(places().all(|(row, column)| rows[row][column] == mirrored[column][row]));
        assert_eq!(grid.transposed().transposed(), grid);
    });
}

#[test]
fn the_validator_agrees_with_a_naive_one() {
    for_seeds(1000, |rng| {
        let grid = disturbed(rng);
        let rows = grid.rows();
        for rules in RULES {
            let is_valid = has_no_conflict(&rows, rules);
            assert_eq!(grid.is_solution(rules), is_valid && grid.filled() == 81);
            let text = grid.to_text(sudoku_transpose::Format::Line);
            assert_eq!(Options::new().rules(rules).partial(true).parse(text).is_ok(), is_valid);

            let named: Vec<Cell> =
                grid.conflicts(rules).into_iter().flat_map(|c| c.cells).collect();
            for (cell, (row, column)) in Cell::all().zip(places()) {
                let value = rows[row][column];
                let clashes = value != 0 && !fits(&rows, (row, column), value, rules);
                assert_eq!(named.contains(&cell), clashes);
            }
        }
    });
}

#[test]
fn the_right_sum_and_product_are_not_enough() {
    let row = [1, 2, 4, 4, 4, 5, 7, 9, 9];
    let rows = std::array::from_fn(|shift| std::array::from_fn(|at| row[(at + shift) % 9]));
    let grid = Grid::from_rows(rows).unwrap();
    assert!(!grid.is_solution(Rules::RowsAndColumns));
    for kind in [RegionKind::Row, RegionKind::Column] {
        let digits: Vec<u8> =
            grid.conflicts_in(kind.regions()).iter().map(|found| found.digit.get()).collect();
        assert_eq!(digits, [4, 9].repeat(9));
    }
    let lines = grid.to_text(sudoku_transpose::Format::Line).repeat(3);
    let job = Job::new(sudoku_transpose::Task::Check, Options::new());
    assert_eq!(crate::invariants::Outcome::of(job, lines.as_bytes()).summary.invalid, 3);
}

#[test]
fn region_threads_find_the_same_conflicts() {
    for_seeds(40, |rng| {
        let grid = disturbed(rng);
        for rules in RULES {
            for threads in [RegionThreads::Eleven, RegionThreads::TwentySeven] {
                assert_eq!(grid.conflicts_on_threads(rules, threads), grid.conflicts(rules));
            }
        }
    });
}

#[test]
fn values_out_of_range_cannot_be_made() {
    assert_eq!([Digit::new(0), Digit::new(10)], [None, None]);
    assert_eq!([Cell::new(9, 0), Cell::new(0, 9)], [None, None]);
    assert_eq!(Grid::from_rows([[10; 9]; 9]), None);
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Grid, Options, Job, Summary, Error, Diagnostic, Reader<std::fs::File>)>();
};
