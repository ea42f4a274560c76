//! Byte ranges in the input.

use nom::Offset;

/// A range of bytes in the window of input being read, which the limits keep far below 4 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) const fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The span of `part` within `text`. `part` must be a slice of `text`.
    pub(crate) fn of(text: &[u8], part: &[u8]) -> Self {
        let start = text.offset(part);
        Self::new(start, start + part.len())
    }

    pub(crate) const fn start(self) -> usize {
        self.start as usize
    }

    pub(crate) const fn end(self) -> usize {
        self.end as usize
    }

    pub(crate) const fn len(self) -> usize {
        self.end().saturating_sub(self.start())
    }

    /// The empty span at `offset`.
    pub(crate) const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub(crate) const fn shifted(self, offset: usize) -> Self {
        Self::new(self.start() + offset, self.end() + offset)
    }

    pub(crate) const fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Whether one of the sorted `offsets` lies in this span.
    pub(crate) fn contains_any(self, offsets: &[usize]) -> bool {
        let next = offsets.partition_point(|&offset| offset < self.start());
        offsets.get(next).is_some_and(|&offset| offset < self.end())
    }

    pub(crate) const fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// This span, widened to take in the quotes around it, which may be escaped or doubled.
    pub(crate) fn with_quotes(self, text: &[u8]) -> Self {
        let encloses = |quote: &&[u8]| {
            text[..self.start()].ends_with(quote) && text[self.end()..].starts_with(quote)
        };
        let quotes: [&[u8]; 4] = [b"\\\"", b"\"\"", b"\"", b"'"];
        let width = quotes.into_iter().find(encloses).map_or(0, <[u8]>::len);
        Self::new(self.start() - width, self.end() + width)
    }

    pub(crate) fn slice(self, text: &[u8]) -> &[u8] {
        text.get(self.start()..self.end()).unwrap_or_default()
    }
}
