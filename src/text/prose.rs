//! Tells words from data that has typos in it.

use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char as exactly, one_of};
use nom::combinator::all_consuming;
use nom::{AsChar, Parser};

use super::split::characters;
use super::words::{Parsed, all_cells, count_cells, has_digit, is_padding, is_separator, split};

/// This many letters in a run are a word. Beside a digit it takes one more, as in `4ab`.
const SHORTEST_WORD: usize = 2;
/// A line that starts with a word and holds fewer cells than a row that has lost one is a title.
const MOST_CELLS_IN_A_TITLE: usize = 7;

/// What programs and spreadsheets write where a value is missing.
const MISSING_VALUES: [&str; 8] = ["nan", "na", "n/a", "null", "none", "nil", "<na>", "undefined"];

/// A letter that is not the empty mark `x`. A byte that is not UTF-8 is most often an accented one.
pub(crate) fn is_letter(character: char) -> bool {
    (character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER)
        && !character.eq_ignore_ascii_case(&'x')
}

pub(crate) fn has_letter(text: &[u8]) -> bool {
    characters(text).any(|(found, _)| is_letter(found))
}

/// Whether `line` holds a date or a real word: something that no single typo makes of data.
pub(crate) fn has_prose(line: &[u8]) -> bool {
    split(line, |character| is_padding(character) || matches!(character, ',' | ';'))
        .any(|word| is_real_word(word) || date_or_time(word).is_ok())
}

/// Whether `line` is a title at a glance, as `Grid 17` is. It spares most titles the full parse.
#[inline]
pub(crate) fn is_plain_title(line: &[u8]) -> bool {
    let starts_with_a_word = match *line {
        [one, two, three, ..] => {
            [one, two, three].iter().all(|byte| byte.is_ascii_alphabetic() && byte | 32 != b'x')
                && one != two
        }
        _ => false,
    };
    starts_with_a_word
        && line
            .iter()
            .all(|byte| !matches!(byte, b',' | b';' | b'\t' | b'|' | b'[' | b'{' | b'#' | b'/'))
        && count_cells(line) <= MOST_CELLS_IN_A_TITLE
        && !is_missing_value(line.split(|&byte| byte == b' ').next().unwrap_or(line))
}

/// The cells of `text` that stand in words of nothing else, as those of a grid do.
pub(crate) fn cells_in_data(text: &[u8]) -> usize {
    split(text, is_separator).filter(|word| all_cells(word)).map(<[u8]>::len).sum()
}

pub(crate) fn is_missing_value(word: &[u8]) -> bool {
    MISSING_VALUES.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
        || is_spreadsheet_error(word)
}

/// `#N/A`, `#REF!`, `#NAME?` and their translations.
pub(crate) fn is_spreadsheet_error(word: &[u8]) -> bool {
    let is_name = |name: &[u8]| name.iter().all(|byte| !byte.is_ascii_lowercase() && *byte != b' ');
    match word {
        b"#N/A" | b"#NV" | b"#N/D" | b"#N/B" => true,
        [b'#', name @ .., b'!' | b'?'] => !name.is_empty() && is_name(name),
        _ => false,
    }
}

fn is_real_word(word: &[u8]) -> bool {
    let needed = SHORTEST_WORD + usize::from(has_digit(word));
    split(word, |character| !is_letter(character))
        .any(|letters| characters(letters).nth(needed - 1).is_some())
}

fn date_or_time(word: &[u8]) -> Parsed<'_, ()> {
    let digits = |most: usize| take_while_m_n(1, most, AsChar::is_dec_digit);
    let (rest, (_, mark)) = (digits(4), one_of("-/:")).parse(word)?;
    all_consuming((digits(2), exactly(mark), digits(4))).map(drop).parse(rest)
}
