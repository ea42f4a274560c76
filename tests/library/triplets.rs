//! Where grids of triplets end, what they count from, and lines that are mistyped as a whole.

use fastrand::Rng;
use sudoku_transpose::{Format, Grid, Options, Reader, Rules};

use crate::grids::{for_seeds, pick, places, puzzle, solved};

fn triplets(grid: &Grid, base: usize) -> Vec<String> {
    let rows = grid.rows();
    let filled = places().filter(|&(row, column)| rows[row][column] > 0);
    filled
        .map(|(row, column)| format!("{}{}{}", row + base, column + base, rows[row][column]))
        .collect()
}

/// `tokens` on lines of one width, or of any.
fn wrapped(tokens: &[String], rng: &mut Rng) -> String {
    let width = pick(rng, &[0, 0, 7, 9, 20, 27, 60, 1000]);
    let mut ends_line =
        |at: usize| if width == 0 { rng.u8(..12) == 0 } else { at.is_multiple_of(width) };
    (1..)
        .zip(tokens)
        .map(|(at, token)| token.clone() + if ends_line(at) { "\n" } else { " " })
        .collect()
}

fn read(text: &str, options: Options) -> Vec<Option<Grid>> {
    Reader::new("input", text.as_bytes(), options).map(Result::ok).collect()
}

#[test]
fn one_damaged_grid_spoils_no_other_however_they_are_wrapped() {
    for_seeds(1500, |rng| {
        let grids: Vec<Grid> = (0..rng.usize(2..7)).map(|_| solved(rng)).collect();
        let mut tokens: Vec<Vec<String>> = grids.iter().map(|grid| triplets(grid, 0)).collect();
        match rng.u8(..4) {
            0 => tokens.iter_mut().for_each(|own| rng.shuffle(own)),
            1 => tokens.iter_mut().for_each(|own| own.sort_by_key(|each| each.as_bytes()[1])),
            _ => {}
        }
        let (damaged, length) = (rng.usize(..grids.len()), pick(rng, &[1, 9, 9, 20]));
        let (own, start) = (&mut tokens[damaged], pick(rng, &[0, 81 - length, 9, 36, 50]));
        match rng.u8(..3) {
            0 => drop(own.drain(start..start + length)),
            1 => drop(own.splice(start..start, own[start..start + length].to_vec())),
            _ => own[start].replace_range(2.., "q"),
        }
        let text = wrapped(&tokens.concat(), rng);
        let expected: Vec<_> =
            grids.iter().enumerate().map(|(at, &grid)| (at != damaged).then_some(grid)).collect();
        let found = read(&text, Options::new());
        let are_valid: Vec<bool> = found.iter().map(Option::is_some).collect();
        assert!(found == expected, "grid {damaged} is damaged, but {are_valid:?} in {text:?}");
    });
}

#[test]
fn wrapped_puzzles_end_at_an_empty_line_or_where_they_start_over() {
    for_seeds(500, |rng| {
        let clues = rng.usize(36..70);
        let puzzles = [(); 3].map(|()| puzzle(&solved(rng), clues, rng));
        let mut tokens = puzzles.map(|each| triplets(&each, 0));
        let text = if rng.bool() {
            tokens.iter_mut().for_each(|own| rng.shuffle(own));
            tokens.map(|own| wrapped(&own, rng)).join("\n\n")
        } else {
            wrapped(&tokens.concat(), rng)
        };
        assert!(read(&text, Options::new().partial(true)) == puzzles.map(Some), "{text}");
    });
}

#[test]
fn lines_of_seventeen_clues_or_more_read_back() {
    for_seeds(500, |rng| {
        let most = pick(rng, &[17, 25, 80]);
        let puzzles: Vec<Grid> =
            (0..rng.usize(2..6)).map(|_| puzzle(&solved(rng), rng.usize(17..=most), rng)).collect();
        let text: String = puzzles.iter().map(|each| each.to_text(Format::TripletLines)).collect();
        let found = read(&text, Options::new().partial(true));
        assert!(found.into_iter().eq(puzzles.into_iter().map(Some)), "{text}");
    });
}

#[test]
fn a_repair_never_guesses_what_an_axis_counts_from() {
    for_seeds(100, |rng| {
        let (grid, axis) = (solved(rng), rng.usize(..2));
        let mut tokens = triplets(&grid, 1);
        tokens.retain(|each| each.as_bytes()[axis] != b'9');
        let (text, options) = (tokens.join(" "), Options::new().repair(true));
        let error = options.parse(&text).unwrap_err().to_string();
        assert!(error.contains(["rows_from_one(true)", "columns_from_one(true)"][axis]), "{error}");
        assert_eq!(
            options.clone().rows_from_one(true).columns_from_one(true).parse(&text).ok(),
            Some(grid)
        );
        assert!(options.rules(Rules::Sudoku).parse(&text).ok().is_none_or(|found| found == grid));
    });
}

#[test]
fn a_row_or_column_that_is_typed_twice_or_misnumbered_is_one_error() {
    for_seeds(300, |rng| {
        let (mut tokens, axis) = (triplets(&solved(rng), 0), rng.usize(..2));
        tokens.sort_by_key(|each| each.as_bytes()[axis]);
        let (line, typed) = (rng.usize(..9), rng.usize(..9));
        let own = 9 * line..9 * line + 9;
        if typed == line {
            tokens.splice(own.start..own.start, tokens[own].to_vec());
        } else {
            tokens[own]
                .iter_mut()
                .for_each(|each| each.replace_range(axis..=axis, &typed.to_string()));
        }
        let options = Options::new().rows_from_one(false).columns_from_one(false);
        let error = options.parse(wrapped(&tokens, rng)).unwrap_err();
        let name = format!("{} {line} is ", ["row", "column"][axis]);
        assert!(error.diagnostics().len() == 1 && error.to_string().contains(&name), "{error}");
    });
}

#[test]
fn a_lost_line_spoils_one_of_several_equal_grids() {
    let tokens = triplets(&solved(&mut Rng::with_seed(0)), 0);
    for lost in 0..27 {
        let mut lines: Vec<String> =
            tokens.chunks(9).cycle().take(27).map(|row| row.join(" ") + "\n").collect();
        lines.remove(lost);
        let invalid =
            read(&lines.concat(), Options::new()).into_iter().filter(Option::is_none).count();
        assert_eq!(invalid, 1, "line {lost}");
    }
}

#[test]
fn a_damaged_grid_that_stands_twice_is_two_grids() {
    let rng = &mut Rng::with_seed(0);
    let grid = solved(rng);
    let mut tokens = triplets(&grid, 0);
    rng.shuffle(&mut tokens);
    let text = (tokens[1..].join(" ") + "\n").replacen(&tokens[9], &tokens[20], 1).repeat(2);
    assert_eq!(read(&text, Options::new().repair(true)), [Some(grid); 2]);
}

#[test]
fn sparse_puzzles_are_told_apart_whatever_cells_they_share() {
    for_seeds(1000, |rng| {
        let grids = [(); 3].map(|()| puzzle(&solved(rng), pick(rng, &[24, 24, 28, 81]), rng));
        let mut tokens = grids.map(|each| triplets(&each, 0));
        let gap = pick(rng, &["\n", "\n\n"]);
        if gap.len() > 1 && rng.bool() {
            tokens.iter_mut().for_each(|own| own.sort_by_key(|each| each.as_bytes()[1]));
        }
        let lines = |own: Vec<String>| Vec::from_iter(own.chunks(10).map(|line| line.join(" ")));
        let text = tokens.map(|own| lines(own).join("\n")).join(gap);
        assert!(read(&text, Options::new().partial(true)) == grids.map(Some), "{text}");
    });
}

#[test]
fn a_puzzle_and_then_its_solution_are_two_grids_but_its_other_cells_complete_it() {
    for_seeds(200, |rng| {
        let solution = solved(rng);
        let clues = puzzle(&solution, rng.usize(25..50), rng);
        let [given, mut all] = [clues, solution].map(|grid| triplets(&grid, 0));
        let options = Options::new().partial(true).repair(true);
        let text = wrapped(&[&given[..], &all].concat(), rng);
        assert!(read(&text, options.clone()) == [Some(clues), Some(solution)], "{text}");
        all.retain(|each| !given.contains(each));
        let text = wrapped(&[given, all].concat(), rng);
        assert!(read(&text, options) == [Some(solution)], "{text}");
    });
}

#[test]
fn a_stray_bracket_drops_no_triplet() {
    let options = Options::new().partial(true);
    let filled = |text: &str| options.parse(text).map_or(5, |grid| grid.filled());
    assert_eq!(filled("0 0 1\n0 3 9\n0 4 3[0 6 5\n0 7 6\n"), 5);
    assert_eq!(filled("001 039 (043 065 076\n"), 5);
}

#[test]
fn a_first_triplet_on_a_line_of_its_own_is_no_count() {
    for_seeds(20, |rng| {
        let grid = puzzle(&solved(rng), 27, rng);
        let tokens = triplets(&grid, 0);
        let text = format!("{}\n{}\n", tokens[0], tokens[1..].join(" "));
        assert!(read(&text, Options::new().partial(true)) == [Some(grid)], "{text}");
    });
}
