//! Which words are meant as grids.

use crate::format::word::has_pencil_marks;
use crate::text::characters;
use crate::text::words::{all_cells, count_cells};

/// Text with fewer cells is never taken for a grid. A grid split in two leaves a half this long.
pub(crate) const FEWEST_CELLS: usize = 40;
/// No Sudoku with one solution has fewer clues.
pub(crate) const FEWEST_CLUES: usize = 17;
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
