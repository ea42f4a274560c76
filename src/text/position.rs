//! Turns byte offsets into lines and columns.

use std::collections::BTreeMap;

use super::lines::characters;
use super::span::Span;

/// A place in the input. Line and column count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: u64,
    pub(crate) column: usize,
    /// The number of bytes before this place.
    pub(crate) byte: u64,
}

impl Position {
    pub(crate) const START: Self = Self { line: 1, column: 1, byte: 0 };

    /// The position after `text`, which starts here and does not end inside a CRLF.
    pub(crate) fn after(self, text: &[u8]) -> Self {
        self.after_lines(text, count_line_ends(text))
    }

    /// Like [`after`](Self::after), for a caller that knows how many lines end in `text`.
    fn after_lines(self, text: &[u8], lines: u64) -> Self {
        let last_end = memchr::memrchr2(b'\n', b'\r', text);
        let last_line = &text[last_end.map_or(0, |end| end + 1)..];
        let width =
            if last_line.is_ascii() { last_line.len() } else { characters(last_line).count() };
        let column = last_end.map_or(self.column, |_| 1) + width;
        Self { line: self.line + lines, column, byte: self.byte + text.len() as u64 }
    }
}

pub(crate) fn count_line_ends(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&end| !text[end..].starts_with(b"\r\n")).count() as u64
}

/// Turns offsets into positions. It counts on from the nearest known position, so that many errors
/// in one long text do not each rescan it.
#[derive(Clone)]
pub(crate) struct Locator<'a> {
    pub(crate) text: &'a [u8],
    start: Position,
    known: BTreeMap<usize, Position>,
}

impl<'a> Locator<'a> {
    pub(crate) const fn new(text: &'a [u8], start: Position) -> Self {
        Self { text, start, known: BTreeMap::new() }
    }

    pub(crate) fn locate(&mut self, offset: usize) -> Position {
        let (&from, before) = self.known.range(..=offset).next_back().unwrap_or((&0, &self.start));
        let position = before.after(self.text.get(from..offset).unwrap_or_default());
        self.known.insert(offset, position);
        position
    }

    /// Records that `lines` lines end in `span`, so that they never need counting.
    pub(crate) fn pass_over(&mut self, span: Span, lines: u64) {
        let end = self.locate(span.start()).after_lines(span.slice(self.text), lines);
        self.known.insert(span.end(), end);
    }
}
