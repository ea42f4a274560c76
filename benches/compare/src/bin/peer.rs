//! The same job done with the `sudoku` crate: `peer line|triplets|pairs|canonical|unique FILE`,
//! or `peer shuffle COPIES FILE`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::process::ExitCode;

use sudoku::Sudoku;

const BUFFER: usize = 128 << 10;

fn transposed(grid: Sudoku) -> [u8; 81] {
    let cells = grid.to_bytes();
    std::array::from_fn(|index| cells[index % 9 * 9 + index / 9])
}

fn write_line(grid: Sudoku, out: &mut Vec<u8>) -> Option<()> {
    out.extend_from_slice(Sudoku::from_bytes(transposed(grid)).ok()?.to_str_line().as_bytes());
    Some(())
}

fn line(text: &str, out: &mut Vec<u8>) -> Option<()> {
    write_line(Sudoku::from_str_line(text).ok().filter(Sudoku::is_solved)?, out)
}

/// The crate solves a puzzle first, so it takes only those with one solution.
fn canonical(text: &str, out: &mut Vec<u8>) -> Option<()> {
    let (form, _) = Sudoku::from_str_line(text).ok()?.canonicalized()?;
    out.extend_from_slice(form.to_str_line().as_bytes());
    Some(())
}

fn valid_pair(text: &str) -> Option<(Sudoku, Sudoku)> {
    let (puzzle, solution) = text.split_once(',')?;
    let puzzle = Sudoku::from_str_line(puzzle).ok()?;
    let solution = Sudoku::from_str_line(solution).ok().filter(Sudoku::is_solved)?;
    let mut cells = puzzle.to_bytes().into_iter().zip(solution.to_bytes());
    cells.all(|(clue, value)| clue == 0 || clue == value).then_some((puzzle, solution))
}

fn pairs(text: &str, out: &mut Vec<u8>) -> Option<()> {
    let (puzzle, solution) = valid_pair(text)?;
    write_line(puzzle, out)?;
    out.push(b',');
    write_line(solution, out)
}

/// The crate draws anew for each grid, so this parts a puzzle from its solution.
fn shuffle(text: &str, copies: usize, out: &mut Vec<u8>) -> Option<()> {
    let (puzzle, solution) = valid_pair(text)?;
    for _ in 0..copies {
        for (mut grid, end) in [(puzzle, b','), (solution, b'\n')] {
            grid.shuffle();
            out.extend_from_slice(grid.to_str_line().as_bytes());
            out.push(end);
        }
    }
    out.pop().map(drop)
}

/// The crate has no triplets, so plain loops read and write them.
fn triplets(text: &str, out: &mut Vec<u8>) -> Option<()> {
    let mut cells = [0; 81];
    for triplet in text.as_bytes().chunks(4) {
        let [row @ b'0'..=b'8', column @ b'0'..=b'8', value @ b'1'..=b'9', ..] = *triplet else {
            return None;
        };
        cells[usize::from((row - b'0') * 9 + column - b'0')] = value - b'0';
    }
    let grid = Sudoku::from_bytes(cells).ok().filter(Sudoku::is_solved)?;
    for (index, value) in (0..).zip(transposed(grid)) {
        out.extend_from_slice(&[b'0' + index / 9, b'0' + index % 9, b'0' + value, b' ']);
    }
    out.pop().map(drop)
}

/// Counts the puzzles that have exactly one solution, and prints a verdict like that of `check`.
fn unique(mut input: impl BufRead) -> io::Result<ExitCode> {
    let (mut text, mut grids, mut valid) = (String::new(), 0_u64, 0_u64);
    while input.read_line(&mut text)? > 0 {
        let puzzle = Sudoku::from_str_line(text.trim_end());
        grids += 1;
        valid += u64::from(puzzle.is_ok_and(Sudoku::is_uniquely_solvable));
        text.clear();
    }
    println!("{grids} grids: {valid} valid, {} invalid", grids - valid);
    Ok(ExitCode::from(u8::from(valid < grids)))
}

fn main() -> io::Result<ExitCode> {
    let args: Vec<String> = std::env::args().collect();
    let (mode, copies) = (args[1].as_str(), args[2].parse().unwrap_or(1));
    let convert = |text: &str, out: &mut Vec<u8>| match mode {
        "line" => line(text, out),
        "pairs" => pairs(text, out),
        "canonical" => canonical(text, out),
        "shuffle" => shuffle(text, copies, out),
        _ => triplets(text, out),
    };
    let mut input = BufReader::with_capacity(BUFFER, File::open(&args[args.len() - 1])?);
    if mode == "unique" {
        return unique(input);
    }
    let mut out = BufWriter::with_capacity(BUFFER, io::stdout().lock());
    let (mut text, mut result, mut invalid) = (String::new(), Vec::new(), 0_u64);
    while input.read_line(&mut text)? > 0 {
        if convert(text.trim_end(), &mut result).is_some() {
            result.push(b'\n');
            out.write_all(&result)?;
        } else if text.starts_with(char::is_alphabetic) {
            out.write_all(text.as_bytes())?;
        } else {
            invalid += 1;
        }
        text.clear();
        result.clear();
    }
    out.flush()?;
    Ok(ExitCode::from(u8::from(invalid > 0)))
}
