//! Finds loose cells: so many lone digits that they may describe a grid, in a layout that no reader
//! knows.

use crate::grid::FEWEST_CLUES;
use crate::text::{Class, Span, all_cells, count_bytes, has_digit, is_cell, lexemes, words};

/// A proper puzzle's clues have at least this many of the values 1 to 9.
const FEWEST_VALUES: usize = 8;
/// The fewest bytes in a field with loose cells: a puzzle's digits, and a byte between each two.
pub(crate) const SHORTEST_FIELD: usize = 2 * FEWEST_CLUES - 1;
/// A word of this many bytes is an id or a hash, and so is a shorter one in hexadecimal.
const SHORTEST_ID: usize = 16;
const SHORTEST_HASH: usize = 7;

/// How often each value has occurred as a lone digit.
#[derive(Clone, Copy, Default)]
pub(crate) struct LoneDigits {
    counts: [usize; 10],
    /// How far the latest digits count up from 1.
    counted_up: usize,
}

impl LoneDigits {
    /// Adds the lone digits of `text`, and returns the span from the first to the last. A digit is lone
    /// if it is no part of a longer number, a decimal, a time, a colour code or a long id.
    pub(crate) fn add(&mut self, text: &[u8]) -> Option<Span> {
        let mut found: Option<Span> = None;
        for word in words_and_attributes(text).filter(|word| has_digit(word) && !is_an_id(word)) {
            let (start, is_a_row) = (Span::of(text, word).start(), is_a_row(word));
            let is_lone = |at: usize| {
                let is_time = matches!(text[at + 1..], [b':', b'0'..=b'5', b'0'..=b'9', ..]);
                !matches!(text[..at], [.., b'0'..=b'9'] | [.., b'0'..=b'9', b'.'])
                    && !matches!(text[at + 1..], [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
                    && !is_time
            };
            let is_counted =
                |&at: &usize| matches!(text[at], b'1'..=b'9') && (is_a_row || is_lone(at));
            for at in (start..start + word.len()).filter(is_counted) {
                self.count(usize::from(text[at] - b'0'));
                found = Some(Span::new(found.map_or(at, Span::start), at + 1));
            }
        }
        found
    }

    /// Counts `value`. Digits that count up from 1 to 8 or 9 label columns or a list, and are left
    /// out.
    fn count(&mut self, value: usize) {
        self.counted_up =
            if value == self.counted_up + 1 { value } else { usize::from(value == 1) };
        self.counts[value] += usize::from(self.counted_up < 9);
        if self.counted_up == 8 {
            self.counts[1..=8].iter_mut().for_each(|count| *count -= 1);
        }
    }

    pub(crate) fn total(&self) -> usize {
        self.counts.iter().sum()
    }

    /// Whether each value has occurred nine times, as in a whole grid.
    pub(crate) fn could_fill_a_grid(&self) -> bool {
        self.counts[1..].iter().all(|&count| count >= 9)
    }

    pub(crate) fn are_loose_cells(&self) -> bool {
        self.total() >= FEWEST_CLUES
            && self.counts.iter().filter(|&&count| count > 0).count() >= FEWEST_VALUES
    }
}

/// Whether `text`, with or without escapes, may have loose cells. This costs next to nothing.
#[inline]
pub(crate) fn may_have_loose_cells(text: &[u8]) -> bool {
    let is_outside_an_id = |byte: u8| !byte.is_ascii_alphanumeric() & (byte != b'-');
    text.len() >= FEWEST_CLUES
        && !(count_bytes(text, is_outside_an_id) == 0 && is_an_id(text))
        && count_bytes(text, |byte| byte.wrapping_sub(b'1') < 9) >= FEWEST_CLUES
}

/// The span of the loose cells in `text`, if it has any.
#[inline]
pub(crate) fn loose_cells(text: &[u8]) -> Option<Span> {
    may_have_loose_cells(text).then_some(())?;
    let mut digits = LoneDigits::default();
    digits.add(text).filter(|_| digits.are_loose_cells())
}

/// The words of `text`, and those inside its tags after their names, as in `<cell is="5">`.
fn words_and_attributes(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lexemes(text).flat_map(|each| {
        let inside = match each.text {
            [b'<', inside @ .., b'>'] if each.class == Class::Markup => inside,
            _ => &[],
        };
        let attributes =
            &inside[inside.iter().position(|&byte| byte == b' ').unwrap_or(inside.len())..];
        each.is_word().then_some(each.text).into_iter().chain(words(attributes))
    })
}

fn is_an_id(word: &[u8]) -> bool {
    let is_long = word.len() >= SHORTEST_ID && word.is_ascii();
    let is_a_hash = || word.len() >= SHORTEST_HASH && word.iter().all(u8::is_ascii_hexdigit);
    (is_long || is_a_hash())
        && word.iter().any(|byte| byte.is_ascii_alphabetic() && !is_cell(*byte))
}

/// Whether `word` is nine cells with no value twice.
fn is_a_row(word: &[u8]) -> bool {
    word.len() == 9
        && all_cells(word)
        && (b'1'..=b'9').all(|value| word.iter().filter(|&&cell| cell == value).count() <= 1)
}
