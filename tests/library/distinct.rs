//! Repeats and leaks are found in any disguise, on any number of threads.

use fastrand::Rng;
use sudoku_transpose::{Format, Grid, Job, Options, Symmetry, Task};

use crate::grids::{digits, puzzle, solved};
use crate::invariants::Outcome;

/// Puzzles with different numbers of clues, which no symmetry changes, and their solutions.
fn bank(rng: &mut Rng) -> Vec<[Grid; 2]> {
    let pair = |clues| {
        let solution = solved(rng);
        [puzzle(&solution, clues, rng), solution]
    };
    (20..60).map(pair).collect()
}

fn row([clues, solution]: [Grid; 2]) -> String {
    format!("{},{}\n", digits(&solution.rows()), digits(&clues.rows()))
}

fn disguised(pair: [Grid; 2], rng: &mut Rng) -> [Grid; 2] {
    let symmetry = Symmetry::random(rng.u64(..), 0, 0);
    pair.map(|grid| symmetry.apply(&grid))
}

#[test]
fn the_first_of_each_kind_is_kept_and_each_repeat_names_it() {
    let rng = &mut Rng::with_seed(0);
    let bank = bank(rng);
    let picks: Vec<usize> = (0..5000).map(|_| rng.usize(..bank.len())).collect();
    let rows: Vec<String> = picks
        .iter()
        .map(|&at| row(if rng.bool() { bank[at] } else { disguised(bank[at], rng) }))
        .collect();
    let first = |line: usize| picks.iter().position(|&at| at == picks[line]).unwrap();
    let kept: String =
        (0..rows.len()).filter(|&line| first(line) == line).map(|line| &*rows[line]).collect();
    let message = |line: usize| {
        let how = if rows[line] == rows[first(line)] { "identical" } else { "equivalent" };
        (line as u64 + 1, format!("this grid is {how} to the one at input:{}", first(line) + 1))
    };
    let expected: Vec<_> =
        (0..rows.len()).filter(|&line| first(line) != line).map(message).collect();
    for threads in [1, 3] {
        let job =
            Job::new(Task::Convert, Options::new().max_errors(0)).distinct(true).skip_invalid(true);
        let outcome = Outcome::of(job.threads(threads), rows.concat().as_bytes());
        assert_eq!(String::from_utf8(outcome.out).unwrap(), kept);
        let said = outcome
            .diagnostics
            .iter()
            .map(|each| (each.labels()[0].line, each.problem().to_string()));
        assert!(said.eq(expected.iter().cloned()));
    }
}

#[test]
fn a_leak_is_found_and_repeats_on_either_side_are_no_error() {
    let rng = &mut Rng::with_seed(1);
    let bank = bank(rng);
    let train: String = (0..100).map(|at| row(disguised(bank[at % 10], rng))).collect();
    let test: String = [9, 10, 10, 11].map(|at| row(bank[at])).concat();
    let mut job = Job::new(Task::Convert, Options::new()).skip_invalid(true);
    job.distinct_from("train", train.as_bytes()).unwrap();
    let outcome = Outcome::of(job, test.as_bytes());
    assert_eq!(outcome.out, [10, 10, 11].map(|at| row(bank[at])).concat().as_bytes());
    assert!(matches!(&outcome.diagnostics[..], [leak] if leak.to_string().ends_with("train:10")));
}

#[test]
fn a_pair_follows_its_puzzle_to_the_form_in_every_format() {
    let rng = &mut Rng::with_seed(2);
    let job = || Job::new(Task::Transpose, Options::new().partial(true)).canonical();
    for pair in bank(rng).into_iter().skip(25) {
        let symmetry = Symmetry::canonical(&pair);
        let out = Outcome::of(job(), row(disguised(pair, rng)).as_bytes()).out;
        assert_eq!(out, row(pair.map(|grid| symmetry.apply(&grid))).as_bytes());
        for &format in Format::ALL {
            let out = Outcome::of(job().keep_text(true), pair[0].to_text(format).as_bytes()).out;
            assert_eq!(Options::new().partial(true).parse(out).unwrap(), pair[0].canonical());
        }
    }
}

#[test]
fn no_leak_is_missed_because_unlike_things_were_compared() {
    let rng = &mut fastrand::Rng::with_seed(0);
    let grid = crate::grids::solved(rng);
    let [clues, other, solution] =
        [crate::grids::puzzle(&grid, 30, rng), crate::grids::puzzle(&grid, 30, rng), grid]
            .map(|grid| crate::grids::digits(&grid.rows()));
    let (pairs, two) = (
        format!("puzzle,solution\n{clues},{solution}\n"),
        format!("{{\"a\": \"{other}\", \"b\": \"{clues}\"}}"),
    );
    for (field, file, input, code) in [
        (Some("solution"), &pairs, &pairs, "duplicate_grid"),
        (Some("solution"), &solution, &pairs, "duplicate_grid"),
        (Some("solution"), &pairs, &solution, "duplicate_grid"),
        (Some("b"), &two, &clues, "duplicate_grid"),
        (Some("typo"), &pairs, &pairs, "usage"),
        (None, &solution, &pairs, "usage"),
        (None, &pairs, &solution, "usage"),
        (None, &clues, &two, "usage"),
        (None, &two, &clues, "usage"),
    ] {
        let mut job = Job::new(
            Task::Check,
            field.into_iter().fold(Options::new().partial(true), Options::field),
        );
        let said = match job.distinct_from("file", file.as_bytes()) {
            Ok(()) => Outcome::of(job, input.as_bytes()).diagnostics,
            Err(error) => error.diagnostics().to_vec(),
        };
        assert_eq!(
            Vec::from_iter(said.iter().map(|each| &each.problem().code()["sudoku::".len()..])),
            [code],
            "{file} {input}"
        );
    }
}
