//! Decides which words are meant as grids.

use std::cmp::Ordering;

use super::build::has_pencil_marks;
use crate::grid::{FEWEST_CLUES, Grid};
use crate::read::audit::is_likely;
use crate::read::cells::byte_value;
use crate::text::{
    Lexeme, MARKS, all_cells, characters, count_cells, has_digit, number, spare_marks, trim, words,
};

/// Text with fewer cells is never taken for a grid. A grid split in two leaves a half this long.
pub(crate) const FEWEST_CELLS: usize = 40;
/// A word with letters in it is a grid if it is this long and nine tenths of it are cells. Hashes
/// are long too, but a third of them is letters.
const SHORTEST_WITH_TYPOS: usize = 70;

/// Whether `word` was meant as a grid.
#[inline]
pub(crate) fn resembles_grid(word: &[u8]) -> bool {
    if word.len() < FEWEST_CELLS {
        return false;
    }
    if all_cells(word) {
        let is_rule = word.iter().all(|&byte| byte == word[0] && b"_*xX".contains(&byte));
        return word.len() == 81 || !is_rule;
    }
    if word.len() < SHORTEST_WITH_TYPOS {
        return false;
    }
    let length = if word.is_ascii() { word.len() } else { characters(word).count() };
    let cells = count_cells(word);
    (length == 81 && cells >= FEWEST_CLUES)
        || (length >= SHORTEST_WITH_TYPOS && cells * 10 >= length * 9)
        || has_pencil_marks(word)
}

/// Whether `word` is just a long number, such as a seed, and not a grid that lost or gained cells
/// in one place. The rows of such a grid still line up with its start before that place, and its
/// end after.
pub(crate) fn is_mere_number(word: &[u8]) -> bool {
    let with_slip_in = |damaged: usize| {
        let offset = |at: usize| match (at / 9 + 1).cmp(&damaged) {
            Ordering::Less => Some(at),
            Ordering::Equal => None,
            Ordering::Greater => (at + word.len()).checked_sub(81),
        };
        let value =
            |at: usize| offset(at).and_then(|at| word.get(at)).map_or(0, |&byte| byte_value(byte));
        Grid { values: std::array::from_fn(value) }
    };
    word.len() != 81
        && word.iter().all(u8::is_ascii_digit)
        && !has_pencil_marks(word)
        && !(0..=9 + 1).any(|row| is_likely(&with_slip_in(row)))
}

/// Whether `word` is a number that is far too short for a grid, such as an id or a score.
pub(crate) fn is_a_short_number(word: &[u8]) -> bool {
    word.len() < FEWEST_CELLS && has_digit(word) && number::<f64>(word).is_some()
}

/// A cheap test that rules out most text as holding no grid, including a hash that is full of
/// digits.
#[inline(always)]
pub(crate) fn may_hold_grid(text: &[u8]) -> bool {
    if text.len() < FEWEST_CELLS {
        return false;
    }
    let (cells, word) = (count_cells(text), text.trim_ascii());
    let is_alphanumeric = || word.iter().fold(true, |all, byte| all & byte.is_ascii_alphanumeric());
    (cells >= FEWEST_CELLS || (cells >= FEWEST_CLUES && text.len() >= 81))
        && (!is_alphanumeric() || resembles_grid(word))
}

/// `word` without the full stop or the stars of bold type around it, if that leaves 81 cells.
pub(crate) fn without_marks(word: &[u8]) -> &[u8] {
    let is_a_mark = |edge: Option<&u8>| edge.is_some_and(|edge| MARKS.as_bytes().contains(edge));
    if word.len() <= 81 || !(is_a_mark(word.first()) || is_a_mark(word.last())) {
        return word;
    }
    let spare = spare_marks([word]);
    Some(trim(word, |found| spare.contains(found))).filter(|bare| bare.len() == 81).unwrap_or(word)
}

/// The words among `lexemes` that were meant as grids, each without the marks around it.
pub(crate) fn grid_words<'a>(
    lexemes: impl IntoIterator<Item = Lexeme<'a>>,
) -> impl Iterator<Item = &'a [u8]> {
    lexemes.into_iter().map(|each| without_marks(each.text)).filter(|word| resembles_grid(word))
}

/// Whether all of `text` is one word.
pub(crate) fn is_one_word(text: &[u8]) -> bool {
    words(text).next() == Some(text)
}
