//! Whether an output is right for its data. None of this uses the library.

use std::collections::HashSet;

use crate::data::Data;

pub type Check = fn(&Data, &[u8]) -> bool;

const REPORT_HEADER: &str = "input,record,line,verdict,code,message,filled,wrong,symmetry,grid";

pub fn same_bytes(data: &Data, output: &[u8]) -> bool {
    let rest = data.transposed.parts().try_fold(output, |rest, part| rest.strip_prefix(part));
    rest.is_some_and(<[u8]>::is_empty)
}

/// For an output whose separators or line ends are left to the program.
pub fn same_digits(data: &Data, output: &[u8]) -> bool {
    let is_digit = |byte: &&u8| byte.is_ascii_digit();
    same_bytes(data, output)
        || output.iter().filter(is_digit).eq(data.transposed.parts().flatten().filter(is_digit))
}

/// The verdict counts every record, of one line each. The exit status says that all are valid.
pub fn all_valid(data: &Data, output: &[u8]) -> bool {
    counts_grids(output, data.input.block.lines().count() * data.input.blocks)
}

/// The verdict calls every record valid, and the input has no record twice.
pub fn distinct_and_valid(data: &Data, output: &[u8]) -> bool {
    let count = data.input.block.lines().collect::<HashSet<_>>().len();
    output == format!("{count} grids: {count} valid, 0 invalid\n").as_bytes()
}

pub fn counts_grids(verdict: &[u8], count: usize) -> bool {
    let verdict = String::from_utf8_lossy(verdict).replace(',', "");
    verdict.starts_with(&format!("{count} grids: "))
}

/// Whether `output` is `header`, then a line for each copy of each row that `is_right` accepts.
fn each_line(
    data: &Data,
    output: &[u8],
    header: &str,
    mut is_right: impl FnMut(&str, &str) -> bool,
) -> bool {
    let mut lines = str::from_utf8(output).unwrap_or_default().lines();
    let rows = (0..data.input.blocks).flat_map(|_| data.input.block.lines());
    let mut copies = rows.flat_map(|row| std::iter::repeat_n(row, data.copies));
    lines.next() == Some(header.trim_end())
        && copies.all(|row| lines.next().is_some_and(|line| is_right(row, line)))
        && lines.next().is_none()
}

/// Each record has its number, its verdict, its count of wrong cells, its grid and its field.
pub fn report(data: &Data, output: &[u8]) -> bool {
    report_ending(data, output, &format!("{REPORT_HEADER},field"), ",prediction")
}

/// The same as [`report`], but the `field` column may be missing.
pub fn report_of_any_release(data: &Data, output: &[u8]) -> bool {
    report(data, output) || report_ending(data, output, REPORT_HEADER, "")
}

/// Checks a report whose lines all have `ending` after their grid.
fn report_ending(data: &Data, output: &[u8], header: &str, ending: &str) -> bool {
    let mut record = 0;
    each_line(data, output, header, |row, line| {
        record += 1;
        let Some(line) = line.strip_suffix(ending) else { return false };
        let [_, prediction, answer] = row.split(',').collect::<Vec<_>>()[..] else { return false };
        let wrong = prediction.bytes().zip(answer.bytes()).filter(|(a, b)| a != b).count();
        let verdict = if wrong == 0 { "valid" } else { "invalid" };
        // The message may hold commas, so the fields after it are counted from the end.
        let fields: Vec<&str> = line.split(',').map(|field| field.trim_matches('"')).collect();
        let [_, number, _, said, .., count, _, grid] = fields[..] else { return false };
        (number.parse(), said, grid) == (Ok(record), verdict, prediction)
            && count.parse().unwrap_or(0) == wrong
    })
}

/// Each pair is a new one, valid, with as many clues as before, and its solution keeps them.
pub fn random_pairs(data: &Data, output: &[u8]) -> bool {
    let mut previous = String::new();
    each_line(data, output, data.input.header(), |row, line| {
        let is_new = line != row && line != previous;
        line.clone_into(&mut previous);
        is_new && is_shuffled(row, line) && keeps_clues(line.as_bytes())
    })
}

/// The peer draws for each grid alone, so its solutions do not keep their puzzles' clues.
pub fn random_grids(data: &Data, output: &[u8]) -> bool {
    each_line(data, output, data.input.header(), is_shuffled)
}

fn is_shuffled(row: &str, line: &str) -> bool {
    let empty_cells = |pair: &str| pair.bytes().filter(|&cell| cell == b'.').count();
    line.len() == row.len()
        && empty_cells(line) == empty_cells(row)
        && line.split_once(',').is_some_and(|(_, solution)| is_solved(solution.as_bytes()))
}

fn keeps_clues(pair: &[u8]) -> bool {
    let (puzzle, solution) = (&pair[..81], &pair[82..]);
    puzzle.iter().zip(solution).all(|(clue, value)| *clue == b'.' || clue == value)
}

fn is_solved(cells: &[u8]) -> bool {
    const ALL_DIGITS: u16 = 0b11_1111_1110;
    let mut seen = [[0; 9]; 3];
    for (at, cell) in cells.iter().take(81).enumerate() {
        let bit = if cell.is_ascii_digit() { 1 << (cell - b'0') } else { 0 };
        for (regions, index) in seen.iter_mut().zip([at / 9, at % 9, at / 27 * 3 + at % 9 / 3]) {
            regions[index] |= bit;
        }
    }
    cells.len() == 81 && seen == [[ALL_DIGITS; 9]; 3]
}
