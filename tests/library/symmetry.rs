use std::collections::HashSet;
use std::num::NonZeroU64;

use fastrand::Rng;
use sudoku_transpose::{Cell, Digit, Format, Grid, Job, Options, Rules, Symmetry, Task};

use crate::grids::{Rows, for_seeds, has_no_conflict, moved, places, puzzle, solved};
use crate::invariants::Outcome;

fn any(rng: &mut Rng) -> Symmetry {
    Symmetry::random(rng.u64(..), rng.u64(..), rng.u64(..))
}

#[test]
fn each_fixed_symmetry_moves_cells_as_its_name_says() {
    let grid = solved(&mut Rng::with_seed(0));
    for (name, symmetry) in Symmetry::FIXED {
        assert_eq!(symmetry.apply(&grid).rows(), moved(&grid.rows(), name), "{name}");
        assert_eq!(Symmetry::from_name(name).and_then(Symmetry::name), Some(name));
    }
}

#[test]
fn a_solution_still_solves_its_puzzle() {
    for_seeds(300, |rng| {
        let (solution, symmetry) = (solved(rng), any(rng));
        let [clues, solution]: [Rows; 2] =
            [puzzle(&solution, 25, rng), solution].map(|grid| symmetry.apply(&grid).rows());
        assert!(has_no_conflict(&solution, Rules::Sudoku));
        assert!(places().all(|(r, c)| solution[r][c] != 0));
        assert_eq!(places().filter(|&(r, c)| clues[r][c] != 0).count(), 25);
        assert!(places().all(|(r, c)| [0, solution[r][c]].contains(&clues[r][c])));
    });
}

#[test]
fn the_group_laws_hold() {
    for_seeds(300, |rng| {
        let ([a, b, c], grid) = ([(); 3].map(|()| any(rng)), solved(rng));
        assert_eq!(a.then(b).apply(&grid), b.apply(&a.apply(&grid)));
        assert_eq!(a.then(b).then(c), a.then(b.then(c)));
        assert_eq!([a.then(a.inverse()), a.inverse().then(a)], [Symmetry::IDENTITY; 2]);
        assert_eq!([a.then(Symmetry::IDENTITY), Symmetry::IDENTITY.then(a)], [a; 2]);
    });
}

#[test]
fn an_order_that_parts_a_band_is_no_symmetry() {
    let (same, digits) = ([0, 1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert_eq!(Symmetry::new(true, same, same, digits), Some(Symmetry::TRANSPOSE));
    assert_eq!(Symmetry::new(false, [0, 1, 3, 2, 4, 5, 6, 7, 8], same, digits), None);
    assert_eq!(Symmetry::new(false, same, same, same), None);
}

#[test]
fn a_lone_clue_reaches_every_place_and_value_evenly() {
    const EACH: u64 = 200;
    let mut grid = Grid::new();
    grid.place(Cell::new(1, 5).unwrap(), Digit::new(7).unwrap());
    let draws: [fn(u64) -> Symmetry; 3] = [
        |number| Symmetry::random(number, 0, 0),
        |number| Symmetry::random(0, number, 0),
        |number| Symmetry::random(0, 0, number),
    ];
    for draw in draws {
        let mut counts = [0.0; 729];
        for rows in (0..729 * EACH).map(|number| draw(number).apply(&grid).rows()) {
            let (r, c) = places().find(|&(r, c)| rows[r][c] != 0).unwrap();
            counts[(r * 9 + c) * 9 + usize::from(rows[r][c]) - 1] += 1.0;
        }
        let chi_squared: f64 = counts.iter().map(|n| (n - EACH as f64).powi(2) / EACH as f64).sum();
        // Its mean is 728, and this is four standard deviations to either side.
        assert!((575.0..881.0).contains(&chi_squared), "{chi_squared}");
    }
    let distinct: HashSet<Symmetry> =
        (0..10_000).map(|n| Symmetry::random(5, n / 100, n % 100)).collect();
    assert_eq!(distinct.len(), 10_000);
}

/// These come from a separate program, written from the description in docs/design.md.
#[test]
fn a_seed_always_gives_these_draws() {
    let grid: Grid = include_str!("../../fixtures/soln1.txt").parse().unwrap();
    for ((seed, record, copy), expected) in [
        (
            (0, 0, 0),
            "964182753175463289328597461746839512293751648581624397659278134432915876817346925",
        ),
        (
            (1, 0, 1),
            "468329751752418936193675824681953472275146389934287165817592643546731298329864517",
        ),
        (
            (1, 999999, 7),
            "215364987973285461846791325359826714724913658681457293468172539597638142132549876",
        ),
        (
            (u64::MAX, u64::MAX, u64::MAX),
            "487596312635281947921734568193428756254167893768953421879615234312849675546372189",
        ),
    ] {
        let drawn = Symmetry::random(seed, record, copy).apply(&grid);
        assert_eq!(drawn.to_text(Format::Line).trim_end(), expected);
    }
}

#[test]
fn draws_go_by_the_record_and_the_copy_whatever_the_threads() {
    let rng = &mut Rng::with_seed(3);
    let pairs = [(); 5].map(|()| solved(rng)).map(|grid| [puzzle(&grid, 30, rng), grid]);
    let row = |id: u64, symmetry: Symmetry| {
        let [clues, solution] =
            pairs[id as usize % 5].map(|grid| symmetry.apply(&grid).to_text(Format::Line));
        format!("{id},{},{solution}", clues.trim_end())
    };
    let input =
        |ids: std::ops::Range<u64>| ids.map(|id| row(id, Symmetry::IDENTITY)).collect::<String>();
    let copies = |id: u64| [0, 1].map(|copy| row(id, Symmetry::random(9, id, copy)));
    let expected: String = (0..9000).flat_map(copies).collect();
    for threads in [1, 2, 5] {
        let job = Job::new(Task::Transpose, Options::new()).threads(threads);
        let mut job = job.random(9, NonZeroU64::new(2).unwrap());
        let mut out = Vec::new();
        job.run("first", input(0..10).as_bytes(), &mut out, |error| panic!("{error}")).unwrap();
        out.extend(Outcome::of(job, input(10..9000).as_bytes()).out);
        assert!(out == expected.as_bytes(), "{threads}");
    }
}
