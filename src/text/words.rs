//! What all the formats agree on: blanks, cells, comments, and what counts as prose.

use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char as exactly, one_of};
use nom::combinator::{all_consuming, verify};
use nom::sequence::preceded;
use nom::{AsChar, IResult, Parser};

use super::{characters, first_character};

pub(crate) type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// Includes what editors leave behind unseen: zero-width spaces, the byte-order mark of a file
/// that was appended, and the Ctrl-Z that ends a DOS file.
#[inline]
pub(crate) const fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// Blanks, and the quotes and brackets that spreadsheets and programs put around cells.
#[inline]
pub(crate) const fn is_padding(character: char) -> bool {
    is_blank(character) || matches!(character, '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
}

/// What parts the fields of a line whose grammar is not ours.
#[inline]
pub(crate) const fn is_separator(character: char) -> bool {
    is_padding(character) || matches!(character, ',' | ';' | '|' | ':' | '=' | '#' | '/')
}

/// A digit or a mark for an empty cell.
#[inline]
pub(crate) const fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.') | (byte == b'_') | (byte == b'*') | (byte | 32 == b'x')
}

pub(crate) fn count_cells(word: &[u8]) -> usize {
    word.iter().filter(|&&byte| is_cell(byte)).count()
}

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

/// nom's `take_while` for characters, over bytes that need not be UTF-8.
#[inline]
pub(crate) fn run_of<'a>(
    wanted: impl Fn(char) -> bool,
) -> impl Fn(&'a [u8]) -> Parsed<'a, &'a [u8]> {
    move |input| {
        let mut end = 0;
        while let Some((character, length)) = first_character(&input[end..])
            && wanted(character)
        {
            end += length;
        }
        Ok((&input[end..], &input[..end]))
    }
}

/// The words of `text`, between characters that `parts` accepts.
#[inline]
pub(crate) fn split(
    mut text: &[u8],
    parts: impl Fn(char) -> bool + Copy,
) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let word = verify(run_of(|character| !parts(character)), |word: &[u8]| !word.is_empty());
        let (rest, word) = preceded(run_of(parts), word).parse(text).ok()?;
        text = rest;
        Some(word)
    })
}

/// Whether `text` opens a comment. In a format whose words are `width` cells long, a `#` that
/// stands in for the first of them is a typo, and must not hide the data behind it.
pub(crate) fn opens_comment(text: &[u8], width: usize) -> bool {
    match text {
        [b'#', rest @ ..] => {
            let cells = rest.iter().take_while(|&&byte| is_cell(byte)).count();
            cells + 1 != width || rest.get(cells).is_some_and(u8::is_ascii_alphabetic)
        }
        _ => text.starts_with(b"//"),
    }
}

/// `line` up to its comment, which starts the line or follows a blank.
pub(crate) fn before_comment(line: &[u8], width: usize) -> &[u8] {
    if memchr::memchr2(b'#', b'/', line).is_none() {
        return line;
    }
    let comment = split(line, is_blank).find(|word| opens_comment(word, width));
    &line[..comment.map_or(line.len(), |word| super::Span::of(line, word).start())]
}

/// A letter that is not the empty mark `x`. A byte that is not UTF-8 is most often an accented one.
pub(crate) fn is_letter(character: char) -> bool {
    (character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER)
        && !character.eq_ignore_ascii_case(&'x')
}

/// Whether `line` holds a date or a real word: something that no single typo makes of data.
pub(crate) fn has_prose(line: &[u8]) -> bool {
    split(line, |character| is_padding(character) || matches!(character, ',' | ';'))
        .any(|word| is_real_word(word) || date_or_time(word).is_ok())
}

fn is_real_word(word: &[u8]) -> bool {
    let needed = if has_digit(word) { 3 } else { 2 };
    split(word, |character| !is_letter(character))
        .any(|letters| characters(letters).nth(needed - 1).is_some())
}

fn date_or_time(word: &[u8]) -> Parsed<'_, ()> {
    let digits = |most: usize| take_while_m_n(1, most, AsChar::is_dec_digit);
    let (rest, (_, mark)) = (digits(4), one_of("-/:")).parse(word)?;
    all_consuming((digits(2), exactly(mark), digits(4))).map(drop).parse(rest)
}
