//! Judges whether a line or a field with no grid may be what is left of one. Code and remarks are not.

use super::build::is_rounded;
use super::guess::without_marks;
use crate::read::audit::likeness::{is_a_remnant, resembles_grid};
use crate::text::{
    Class, Lexeme, all_cells, has_digit, is_missing_value, is_padding, lex, trim, words,
};

/// The most parts of a line that its layout records.
const MOST_PARTS: usize = 16;
/// The parts of a layout. Any other part is the first byte of a delimiter, a quote or a sign.
const GRID: u8 = b'G';
const NUMBER: u8 = b'1';
const WORDS: u8 = b'a';

/// What a line of 81-character grids is made of. For `id7, <grid> very hard`, that is a number, a
/// comma, a grid and words. Unused parts are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LineLayout([u8; MOST_PARTS]);

impl LineLayout {
    pub(crate) fn of(lexemes: &[Lexeme<'_>]) -> Self {
        let mut layout = Self::default();
        layout.0.iter_mut().zip(parts(lexemes)).for_each(|(own, (part, _))| *own = part);
        layout
    }

    /// Whether other text comes before the first grid.
    pub(crate) const fn has_prefix(&self) -> bool {
        !matches!(self.0[0], 0 | GRID)
    }

    /// Whether `line` is laid out like this at least as far as the first grid, but for that grid,
    /// as `17,,hard` and `id17 NaN` may be. Words alone are a title.
    pub(crate) fn fits(&self, line: &[u8]) -> bool {
        let own = parts(&lex(line));
        let mut rest = &own[..];
        let mut has_reached_a_grid = false;
        for &part in self.0.iter().take_while(|&&part| part != 0) {
            match rest {
                [(NUMBER | WORDS, word), after @ ..] if part == GRID && is_lost_grid(word) => {
                    rest = after
                }
                // The fields after the grid's own may be filled in any way.
                [(own @ (b',' | b';' | b'\t'), _), ..] if *own == part && has_reached_a_grid => {
                    return true;
                }
                [(own, _), after @ ..] if *own == part => rest = after,
                _ if part == GRID => {}
                _ => break,
            }
            has_reached_a_grid |= part == GRID;
        }
        rest.is_empty()
            && has_reached_a_grid
            && own.iter().any(|(part, word)| *part != WORDS || is_missing_value(word))
    }
}

/// The parts of a line, each with its text. Words of letters that stand side by side are one part.
fn parts<'a>(lexemes: &[Lexeme<'a>]) -> Vec<(u8, &'a [u8])> {
    let part = |each: &Lexeme<'a>| match each.text {
        word if !each.is_word() => (word[0], word),
        word if resembles_grid(without_marks(word)) => (GRID, word),
        word => (if has_digit(word) { NUMBER } else { WORDS }, word),
    };
    let mut parts: Vec<(u8, &[u8])> =
        lexemes.iter().filter(|each| each.class != Class::Markup).map(part).collect();
    parts.dedup_by(|next, earlier| [next.0, earlier.0] == [WORDS; 2] && !is_missing_value(next.1));
    parts
}

/// Whether a field or a line that holds no grid was still meant to: it is empty, a missing value,
/// or made of cells.
pub(crate) fn is_lost_grid(text: &[u8]) -> bool {
    let text = trim(text, is_padding);
    is_missing_value(text)
        || is_rounded(text)
        || (all_cells(text) && (text.is_empty() || has_digit(text)))
}

/// Whether one of the words of `text` may be what is left of a grid.
pub(crate) fn has_a_remnant(text: &[u8]) -> bool {
    words(text).any(|word| is_a_remnant(word) || is_rounded(word))
}
