//! Tags, emphasis and punctuation end a grid, and are no part of it.

use super::words::{is_blank, is_separator, split, trim};

/// What chat replies and Markdown put around a grid or a row.
pub(crate) const MARKUP: &str = "`$\\“”‘’。";
/// Markup too, but these may be empty cells.
pub(crate) const MARKS: &str = ".*_?!~";

/// The words of a line on which grids may stand, each without the markup around it.
pub(crate) fn plain_words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    split(line, is_separator).map(|word| {
        if word.len() <= 81 {
            return word;
        }
        let word = without_markup(word);
        let is_spare = |found: char| MARKUP.contains(found) || is_spare_mark(found, [word]);
        Some(trim(word, is_spare)).filter(|bare| bare.len() == 81).unwrap_or(word)
    })
}

/// `text` without the tags and the [`MARKUP`] before its first digit and after its last.
pub(crate) fn without_markup(text: &[u8]) -> &[u8] {
    let is_plain = text.iter().fold(true, |all, byte| {
        all & !matches!(byte, b'<' | b'>' | b'`' | b'$' | b'\\' | 0xe2 | 0xe3)
    });
    let Some(first) = text.iter().position(u8::is_ascii_digit).filter(|_| !is_plain) else {
        return text;
    };
    let last = text.iter().rposition(u8::is_ascii_digit).unwrap_or(first);
    let start = memchr::memrchr(b'>', &text[..first]).map_or(0, |at| at + 1);
    let end = memchr::memchr(b'<', &text[last..]).map_or(text.len(), |at| last + at);
    let bare = trim(&text[start..end], |found| MARKUP.contains(found) || is_blank(found));
    if bare.len() == trim(text, is_blank).len() { text } else { bare }
}

/// Whether `mark` is one of [`MARKS`] that stands only at the ends of the `parts` of a grid.
pub(crate) fn is_spare_mark<'a>(mark: char, parts: impl IntoIterator<Item = &'a [u8]>) -> bool {
    let middle = |part| {
        trim(part, |found| MARKS.contains(found) || MARKUP.contains(found) || is_blank(found))
    };
    MARKS.contains(mark) && !parts.into_iter().any(|part| middle(part).contains(&(mark as u8)))
}
