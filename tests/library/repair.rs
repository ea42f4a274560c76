use std::collections::BTreeSet;

use fastrand::Rng;
use sudoku_transpose::{Format, Grid, Options, RepairError, Rules};

use crate::grids::{RULES, Rows, fits, for_seeds, has_no_conflict, pick, places, solved};
use crate::invariants::after_fixes;

fn completions(mut rows: Rows, rules: Rules, found: &mut BTreeSet<Rows>) {
    let Some((row, column)) = places().find(|&(row, column)| rows[row][column] == 0) else {
        found.insert(rows);
        return;
    };
    for value in 1..=9 {
        if fits(&rows, (row, column), value, rules) {
            rows[row][column] = value;
            completions(rows, rules, found);
        }
    }
}

/// The rule by brute force: every way to forget no cell, then one, then two.
fn nearest_grids(rows: Rows, rules: Rules) -> BTreeSet<Rows> {
    let mut forgetful = BTreeSet::from([rows]);
    let mut found = BTreeSet::new();
    for changes in 0..=2 {
        for &rows in forgetful.iter().filter(|rows| has_no_conflict(rows, rules)) {
            completions(rows, rules, &mut found);
        }
        if !found.is_empty() || changes == 2 {
            break;
        }
        let forget = |mut rows: Rows, (row, column): (usize, usize)| {
            rows[row][column] = 0;
            rows
        };
        forgetful =
            forgetful.iter().flat_map(|&rows| places().map(move |at| forget(rows, at))).collect();
    }
    found
}

/// Where each cell's value stands in a grid's text.
fn value_offsets(text: &str, format: Format) -> Vec<usize> {
    let digits = text.match_indices(char::is_numeric).map(|(at, _)| at);
    if is_triplets(format) { digits.skip(2).step_by(3).collect() } else { digits.collect() }
}

fn is_triplets(format: Format) -> bool {
    matches!(format, Format::Triplets | Format::TripletLines)
}

fn with_one_mistake(grid: &Grid, format: Format, rng: &mut Rng) -> String {
    let mut text = grid.to_text(format);
    let offsets = value_offsets(&text, format);
    let at = pick(rng, &offsets);
    let cell = if is_triplets(format) { at - 2..at + 1 } else { at..at + 1 };
    let old = text[cell.clone()].to_owned();
    let between = if is_triplets(format) { " " } else { "" };
    match rng.usize(..if is_triplets(format) { 6 } else { 5 }) {
        0 if format == Format::Json => text.replace_range(cell, "0"),
        0 => text.replace_range(cell, ""),
        1 => text.replace_range(cell, &format!("{old}{between}{old}")),
        2 => text.replace_range(at..=at, pick(rng, &["l", "S", "?", "é"])),
        3 => text.replace_range(at..=at, &rng.u8(0..=9).to_string()),
        4 => {
            let (mut bytes, other) = (text.into_bytes(), pick(rng, &offsets));
            bytes.swap(at, other);
            text = String::from_utf8(bytes).unwrap();
        }
        _ => {
            let (mut bytes, axis) = (text.into_bytes(), rng.usize(1..=2));
            offsets.iter().for_each(|at| bytes[at - axis] += 1);
            text = String::from_utf8(bytes).unwrap();
        }
    }
    text
}

#[test]
fn one_mistake_in_any_format_is_undone_by_repair_and_by_its_fix() {
    for_seeds(400, |rng| {
        let (grid, rules) = (solved(rng), pick(rng, &RULES));
        for &format in Format::ALL {
            let text = with_one_mistake(&grid, format, rng);
            let options = Options::new().rules(rules);
            match options.clone().repair(true).parse(&text) {
                Ok(repaired) => {
                    assert_eq!(repaired, grid, "{text}");
                    assert_eq!(after_fixes(&text, options, 1), Some(grid), "{text}");
                }
                // Two swapped cells can be half of a rectangle, whose other half is as near.
                Err(error) => {
                    let digits = value_offsets(&text, format).into_iter();
                    let values: Vec<u8> = digits.map(|at| text.as_bytes()[at] - b'0').collect();
                    let (rows, []) = values.as_chunks() else { panic!("{text}{error}") };
                    let nearest = nearest_grids(rows.try_into().expect(&text), rules);
                    assert!(nearest.len() > 1, "{text}{error}");
                }
            }
        }
    });
}

#[test]
fn several_mistakes_are_judged_as_brute_force_would() {
    for_seeds(200, |rng| {
        let (mut rows, rules) = (solved(rng).rows(), pick(rng, &RULES));
        let (lost, changed) = (rng.usize(..20), rng.usize(..4));
        let mut damaged = rng.choose_multiple(places(), lost + changed);
        rng.shuffle(&mut damaged);
        for (count, (row, column)) in damaged.into_iter().enumerate() {
            rows[row][column] = if count < lost { 0 } else { rng.u8(1..=9) };
        }
        let grid = Grid::from_rows(rows).unwrap();
        let nearest: Vec<Rows> = nearest_grids(rows, rules).into_iter().collect();
        let expected = match nearest[..] {
            [] => Err(RepairError::NoneNear),
            [only] => Ok(Grid::from_rows(only).unwrap()),
            [first, ..] => {
                let in_doubt =
                    sudoku_transpose::Cell::all().zip(places()).filter_map(|(cell, (r, c))| {
                        nearest.iter().any(|other| other[r][c] != first[r][c]).then_some(cell)
                    });
                Err(RepairError::Ambiguous(in_doubt.collect()))
            }
        };
        assert_eq!(grid.repaired(rules), expected);
        for &format in Format::ALL {
            let read = Options::new().rules(rules).repair(true).parse(grid.to_text(format));
            assert_eq!(read.ok(), expected.clone().ok(), "{format:?}");
        }
    });
}

#[test]
fn two_digits_wholly_erased_are_ambiguous() {
    for_seeds(20, |rng| {
        let rows = solved(rng).rows().map(|row| row.map(|value| if value > 7 { 0 } else { value }));
        for rules in RULES {
            let repaired = Grid::from_rows(rows).unwrap().repaired(rules);
            assert!(matches!(repaired, Err(RepairError::Ambiguous(cells)) if cells.len() == 18));
        }
    });
}

#[test]
fn a_puzzle_is_not_solved() {
    let rng = &mut Rng::with_seed(0);
    let puzzle = crate::grids::puzzle(&solved(rng), 53, rng);
    assert_eq!(puzzle.repaired(Rules::Sudoku), Err(RepairError::TooManyUnknown(28)));
}
