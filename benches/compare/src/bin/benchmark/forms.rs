//! Inputs and checks for the rows that time canonical forms and `--unique`.

use std::ops::RangeInclusive;

use sudoku::Sudoku;
use sudoku_transpose::Grid;

use crate::data::Data;
use crate::sample::{Cells, Sample, shuffled, transposed};

/// So few clues leave a choice of solutions that are not equivalent.
const SEED_CLUES: usize = 15;
const CLUES: RangeInclusive<usize> = 24..=35;
/// Arto Inkala's puzzle of 2012, his AI Escargot, Easter Monster, Golden Nugget and Platinum Blonde.
const HARD_PUZZLES: [&Cells; 5] = [
    b"8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    b"1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
    b"1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
    b".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....",
    b".......12........3..23..4....18....5.6..7.8.......9.....85.....9...4.5..47...6...",
];

/// The samples' own solutions are all equivalent, and the time of a search depends on the class.
fn varied_solution(sample: &Sample) -> Sudoku {
    let mut cells = [0; 81];
    for at in sample.rng().choose_multiple(0..81, SEED_CLUES) {
        cells[at] = sample.solution[at] - b'0';
    }
    let clues = Sudoku::from_bytes(cells).ok();
    clues.and_then(Sudoku::some_solution).expect("the clues come from a solution")
}

pub fn solution(sample: &Sample) -> String {
    format!("{}\n", varied_solution(sample).to_str_line())
}

/// A puzzle with one solution, as the peer needs.
pub fn puzzle(sample: &Sample) -> String {
    thinned(sample, CLUES)
}

/// A puzzle with one solution, which would have several without any one of its clues.
pub fn minimal_puzzle(sample: &Sample) -> String {
    thinned(sample, 0..=0)
}

/// Each of the famous hard puzzles in turn, under a random symmetry.
pub fn hard_puzzle(sample: &Sample) -> String {
    let mut rng = sample.rng();
    let puzzle = shuffled(HARD_PUZZLES[sample.number % HARD_PUZZLES.len()], &mut rng);
    let cells = if rng.bool() { transposed(puzzle) } else { puzzle };
    format!("{}\n", cells.escape_ascii())
}

/// Takes clues from a solution while it stays the only one, down to a number drawn from `clues`.
fn thinned(sample: &Sample, clues: RangeInclusive<usize>) -> String {
    let (mut puzzle, mut rng) = (varied_solution(sample), sample.rng());
    let mut order: Vec<usize> = (0..81).collect();
    rng.shuffle(&mut order);
    let clues = rng.usize(clues);
    for at in order {
        let mut cells = puzzle.to_bytes();
        cells[at] = 0;
        let fewer = Sudoku::from_bytes(cells).expect("the cells are digits");
        if usize::from(fewer.n_clues()) >= clues && fewer.is_uniquely_solvable() {
            puzzle = fewer;
        }
    }
    format!("{}\n", puzzle.to_str_line())
}

/// The grid in a line of 81 cells.
pub fn parsed(line: &str) -> Option<Grid> {
    let cells = Sudoku::from_str_line(line).ok()?.to_bytes();
    Grid::from_rows(cells.as_chunks().0.try_into().ok()?)
}

fn peer_form(line: &str) -> Option<Grid> {
    let (form, _) = Sudoku::from_str_line(line).ok()?.canonicalized()?;
    parsed(&form.to_str_line())
}

/// Whether `output` is one block over and over, and `is_right` accepts each line of that block.
fn each_form(data: &Data, output: &[u8], is_right: impl Fn(&str, &str) -> bool) -> bool {
    let (input, output) = (&data.input, str::from_utf8(output).unwrap_or_default());
    output.get(..input.block.len()).is_some_and(|block| {
        output == block.repeat(input.blocks)
            && input.block.lines().zip(block.lines()).all(|(grid, form)| is_right(grid, form))
    })
}

/// Each line is the peer's form, which is ours too for a complete grid.
pub fn same_as_peer(data: &Data, output: &[u8]) -> bool {
    each_form(data, output, |grid, form| parsed(form) == peer_form(grid))
}

/// Each line is the library's form. The peer confirms that it is equivalent to the puzzle, and no
/// greater than the peer's own form.
pub fn least_puzzles(data: &Data, output: &[u8]) -> bool {
    each_form(data, output, |puzzle, form| {
        let (ours, peers) = (parsed(form), peer_form(puzzle));
        ours == parsed(puzzle).map(|grid| grid.canonical())
            && peer_form(form) == peers
            && ours <= peers
    })
}
