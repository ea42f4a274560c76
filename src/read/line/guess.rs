//! Decides which words are meant as grids.

use crate::grid::FEWEST_CLUES;
use crate::read::audit::likeness::{FEWEST_CELLS, NEARLY_81, resembles_grid};
use crate::text::{Lexeme, MARKS, count_cells, has_digit, number, spare_marks, trim};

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
    (cells >= FEWEST_CELLS || (cells >= FEWEST_CLUES && text.len() >= *NEARLY_81.start()))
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
