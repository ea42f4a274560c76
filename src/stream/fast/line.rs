//! The fast path for `line`: one grid or a pair, among short fields.

use fearless_simd::Simd;

use super::FastPath;
use super::rows::Rows;
use crate::format::line::{Columns, SHORTEST_GRID};
use crate::stream::output::Task;
use crate::text::line_end;
use crate::text::words::{is_cell, is_separator};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Word,
    Separator,
    /// A separator that may open a comment.
    Comment,
    LineEnd,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Word; 256];
    let mut byte: u8 = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'\n' | b'\r' => Class::LineEnd,
            b'#' | b'/' => Class::Comment,
            _ if is_separator(byte as char) => Class::Separator,
            _ => Class::Word,
        };
        byte += 1;
    }
    classes
};

#[inline(always)]
fn class(text: &[u8], at: usize) -> Class {
    text.get(at).map_or(Class::LineEnd, |&byte| CLASSES[usize::from(byte)])
}

/// Skips other fields from `at` to the start of a grid, if one is wanted, or else to the end of the
/// line. Fails at anything that the general path might read another way.
#[inline(always)]
fn skip_fields(text: &[u8], mut at: usize, wants_grid: bool) -> Option<usize> {
    loop {
        if wants_grid && may_be_grid(text, at) {
            return Some(at);
        }
        match class(text, at) {
            Class::LineEnd => return (!wants_grid).then_some(at),
            // Anything that may be a blank, or the start of the line, makes it a comment.
            Class::Comment
                if wants_grid && !text[..at].last().is_some_and(u8::is_ascii_graphic) =>
            {
                return None;
            }
            Class::Separator | Class::Comment => at += 1,
            Class::Word => {
                let start = at;
                while class(text, at) == Class::Word {
                    at += 1;
                }
                if at - start >= SHORTEST_GRID && !is_prose(&text[start..at]) {
                    return None;
                }
            }
        }
    }
}

/// A cheap guess, which the vector checks then test. A wrong one only declines the line.
#[inline(always)]
fn may_be_grid(text: &[u8], at: usize) -> bool {
    let starts_with_cells =
        || text[at..at + 32].iter().fold(true, |all, &byte| all & is_cell(byte));
    at + 81 <= text.len() && class(text, at + 81) != Class::Word && starts_with_cells()
}

/// Whether a long word, such as a hash, is too short and too lettered to be taken for a grid.
fn is_prose(word: &[u8]) -> bool {
    word.len() < 70 && word.is_ascii() && !word.iter().all(|&byte| is_cell(byte))
}

/// Accepts the line at `at`, and returns its end and its number of grids.
#[inline(always)]
pub(super) fn accept<S: Simd>(
    simd: S,
    path: &FastPath,
    columns: Columns,
    text: &[u8],
    at: usize,
    out: &mut Vec<u8>,
) -> Option<(usize, u64)> {
    let first_at = skip_fields(text, at, true)?;
    let first = Rows::load(simd, text[first_at..].first_chunk()?);
    if !columns.has_pairs {
        let end = skip_fields(text, first_at + 81, false)?;
        let (transposed, is_complete) = first.checked(path.has_blocks, path.partial)?;
        put(path, [&first, &transposed], is_complete, first_at, out);
        return Some((end + line_end(&text[end..]), 1));
    }
    let second_at = skip_fields(text, first_at + 81, true)?;
    let end = skip_fields(text, second_at + 81, false)?;
    let second = Rows::load(simd, text[second_at..].first_chunk()?);
    let (puzzle, solution) = if columns.solution_first { (second, first) } else { (first, second) };
    // A puzzle that a valid solution keeps can have no conflict of its own.
    let (mirrored_solution, _) = solution.checked(path.has_blocks, false)?;
    if !(puzzle.is_well_formed() && puzzle.is_kept_by(&solution)) {
        return None;
    }
    if columns.solution_first {
        put(path, [&solution, &mirrored_solution], true, first_at, out);
        put(path, [&puzzle, &puzzle.transposed()], false, second_at, out);
    } else {
        put(path, [&puzzle, &puzzle.transposed()], false, first_at, out);
        put(path, [&solution, &mirrored_solution], true, second_at, out);
    }
    Some((end + line_end(&text[end..]), 2))
}

/// Writes the grid that stands at `at`. Where text is kept, `out` is already a copy of the input.
#[inline(always)]
fn put<S: Simd>(
    path: &FastPath,
    [grid, transposed]: [&Rows<S>; 2],
    is_complete: bool,
    at: usize,
    out: &mut Vec<u8>,
) {
    match (path.plan.task, path.plan.keeps_text()) {
        (Task::Transpose, true) => {
            if let Some(cells) = out[at..].first_chunk_mut() {
                transposed.store(cells);
            }
        }
        (Task::Transpose, false) => path.write(transposed, is_complete, out),
        (Task::Convert, false) => path.write(grid, is_complete, out),
        _ => {}
    }
}
