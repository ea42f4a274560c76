//! The classes of characters that the lexer and the parsers share: blanks, padding and cells.

use super::lines::first_character;

/// Punctuation that may surround a grid, as bold type or a full stop does. Some are cells too.
pub(crate) const MARKS: &str = ".*_?!~";
/// What programs and spreadsheets write where a value is missing.
const MISSING_VALUES: [&str; 8] = ["nan", "na", "n/a", "null", "none", "nil", "<na>", "undefined"];

pub(crate) type AsciiSet = [bool; 128];

pub(crate) const BLANKS: AsciiSet = with([false; 128], b" \t\n\x0b\x0c\r\x1a");
pub(crate) const PADDING: AsciiSet = with(BLANKS, b"\"'[](){}");

pub(crate) const fn with(mut set: AsciiSet, bytes: &[u8]) -> AsciiSet {
    let [first, rest @ ..] = bytes else { return set };
    set[*first as usize] = true;
    with(set, rest)
}

/// Whether `character` is in `set` or, past ASCII, is a blank. Blanks include what editors leave
/// behind unseen: zero-width spaces, and the byte-order mark of a file that was appended.
#[inline(always)]
pub(crate) const fn is_in(set: &AsciiSet, character: char) -> bool {
    match character.is_ascii() {
        true => set[character as usize],
        false => character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}'),
    }
}

/// Whether `character` is white space, or the Ctrl-Z that ends a DOS file.
#[inline(always)]
pub(crate) const fn is_blank(character: char) -> bool {
    is_in(&BLANKS, character)
}

/// Whether `character` is a blank, or a quote or bracket such as programs put around cells.
#[inline(always)]
pub(crate) const fn is_padding(character: char) -> bool {
    is_in(&PADDING, character)
}

/// Whether `byte` is a digit or a mark for an empty cell.
#[inline]
pub(crate) const fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.') | (byte == b'_') | (byte == b'*') | (byte | 32 == b'x')
}

/// Counts the bytes of `text` that `is_wanted` accepts.
#[inline(always)]
pub(crate) fn count_bytes(text: &[u8], is_wanted: impl Fn(u8) -> bool) -> usize {
    // Counts that fit a byte are vectorised.
    let count = |part: &[u8]| part.iter().fold(0, |count, &byte| count + u8::from(is_wanted(byte)));
    text.chunks(128).map(count).map(usize::from).sum()
}

#[inline]
pub(crate) fn count_cells(word: &[u8]) -> usize {
    count_bytes(word, is_cell)
}

#[inline]
pub(crate) fn all_cells(word: &[u8]) -> bool {
    // Without an early exit the loop is vectorised.
    word.iter().fold(true, |all, &byte| all & is_cell(byte))
}

pub(crate) fn has_digit(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_digit)
}

pub(crate) fn number<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// The length in bytes of the longest prefix of `text` whose characters `wanted` accepts.
#[inline(always)]
pub(crate) fn run_length(text: &[u8], wanted: impl Fn(char) -> bool) -> usize {
    let mut end = 0;
    while let Some((character, length)) = first_character(&text[end..])
        && wanted(character)
    {
        end += length;
    }
    end
}

/// Splits `text` into non-empty words at the characters that `is_between` accepts.
#[inline]
pub(crate) fn split(
    mut text: &[u8],
    is_between: impl Fn(char) -> bool + Copy,
) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            text = &text[run_length(text, is_between)..];
            let length = run_length(text, |character| !is_between(character));
            text.split_off(..length).filter(|word| !word.is_empty())
        },
    )
}

/// `text` without the characters that `is_spare` accepts at either end.
pub(crate) fn trim(text: &[u8], is_spare: impl Fn(char) -> bool + Copy) -> &[u8] {
    let mut end = text.len();
    // Only the ends are looked at, since the text between them may be a long reply.
    while let Some(last) = text[..end].iter().rposition(|byte| !matches!(byte, 0x80..0xc0))
        && last + run_length(&text[last..end], is_spare) == end
    {
        end = last;
    }
    &text[run_length(&text[..end], is_spare)..end]
}

/// The [`MARKS`] that stand only at the ends of the `parts` of a grid, and so may be markup.
pub(crate) fn spare_marks<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let is_outer = |found: char| MARKS.contains(found) || is_blank(found);
    let middles: Vec<&[u8]> = parts.into_iter().map(|part| trim(part, is_outer)).collect();
    let is_inner = |mark: char| middles.iter().any(|middle| middle.contains(&(mark as u8)));
    MARKS.chars().filter(|&mark| !is_inner(mark)).collect()
}

pub(crate) fn is_missing_value(word: &[u8]) -> bool {
    MISSING_VALUES.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
        || is_spreadsheet_error(word)
}

/// Whether `word` is `#N/A`, `#REF!`, `#NAME?` or one of their translations.
pub(crate) fn is_spreadsheet_error(word: &[u8]) -> bool {
    let is_name = |name: &[u8]| name.iter().all(|byte| !byte.is_ascii_lowercase() && *byte != b' ');
    match word {
        b"#N/A" | b"#NV" | b"#N/D" | b"#N/B" => true,
        [b'#', name @ .., b'!' | b'?'] => !name.is_empty() && is_name(name),
        _ => false,
    }
}
