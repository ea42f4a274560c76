//! Splits bytes into lines and characters.

use super::span::Span;

/// One line, ended by LF, CRLF, CR or the end of the text.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// The line without its line ending.
    pub(crate) text: &'a [u8],
    /// The whole line, including its line ending.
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

/// The length of the line ending that `text` starts with, or 0.
#[inline]
pub(crate) const fn line_end(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// Each character of `text` with its bytes. A byte that is not UTF-8 becomes one U+FFFD.
pub(crate) fn characters(mut text: &[u8]) -> impl Iterator<Item = (char, &[u8])> {
    std::iter::from_fn(move || {
        let (character, length) = first_character(text)?;
        Some((character, text.split_off(..length)?))
    })
}

#[inline(always)]
pub(crate) fn first_character(text: &[u8]) -> Option<(char, usize)> {
    let &first = text.first()?;
    if first.is_ascii() { Some((char::from(first), 1)) } else { decode(text) }
}

#[cold]
fn decode(text: &[u8]) -> Option<(char, usize)> {
    let valid = text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    Some(valid.map_or((char::REPLACEMENT_CHARACTER, 1), |found| (found, found.len_utf8())))
}

/// `text` up to its first line ending.
pub(crate) fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())]
}

/// What follows the last line ending in `text`.
pub(crate) fn last_line(text: &[u8]) -> &[u8] {
    &text[memchr::memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)..]
}
