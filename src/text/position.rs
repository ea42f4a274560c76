use std::collections::BTreeMap;

use super::characters;

/// A place in the input. Both numbers count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: u64,
    pub(crate) column: usize,
}

impl Position {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// The position after `text`, which starts here and does not end inside a CRLF.
    pub(crate) fn after(mut self, text: &[u8]) -> Self {
        let mut line_start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text) {
            self.line += u64::from(!text[end..].starts_with(b"\r\n"));
            self.column = 1;
            line_start = end + 1;
        }
        self.column += characters(&text[line_start..]).count();
        self
    }
}

/// Turns offsets into positions. It counts on from the nearest earlier answer, so that many errors
/// in one long text do not each rescan it.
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
}
