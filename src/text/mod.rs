//! Input as bytes that are mostly UTF-8. Bad bytes must survive a copy, so nothing here is a `str`.

mod escape;
mod other;
mod position;
pub(crate) mod words;

pub use escape::printable;
pub(crate) use escape::{plural, quoted};
pub(crate) use other::OtherText;
pub(crate) use position::{Locator, Position, count_line_ends};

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

    /// Where `part`, which is a slice of `text`, lies in it.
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

    pub(crate) const fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// It with the quotes that stand on both sides of it, which may be escaped or doubled.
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

/// One line, ended by LF, CRLF, CR or the end of the text.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Without the line end.
    pub(crate) text: &'a [u8],
    /// With the line end.
    pub(crate) span: Span,
}

pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let span = Span::new(start, start + length + line_end(&rest[length..]));
        start = span.end();
        Some(Line { text: &rest[..length], span })
    })
}

/// The length of the line end that `text` starts with, or 0.
#[inline]
pub(crate) const fn line_end(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// Each character with its bytes. A byte that is not UTF-8 is one U+FFFD.
pub(crate) fn characters(mut text: &[u8]) -> impl Iterator<Item = (char, &[u8])> {
    std::iter::from_fn(move || {
        let (character, length) = first_character(text)?;
        Some((character, text.split_off(..length)?))
    })
}

#[inline]
fn first_character(text: &[u8]) -> Option<(char, usize)> {
    let &first = text.first()?;
    if first.is_ascii() {
        return Some((char::from(first), 1));
    }
    let valid = text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    Some(valid.map_or((char::REPLACEMENT_CHARACTER, 1), |found| (found, found.len_utf8())))
}
