//! Finds what is not data in a line: its comment, and the words and markup on either side of its
//! cells.

use crate::read::audit::likeness::resembles_grid;
use crate::read::cells::cell_value;
use crate::read::line::guess::grid_words;
use crate::read::rows::row::{MAJORITY, Row};
use crate::text::{
    Class, Lexeme, Span, all_cells, cells_in_data, count_cells, has_letter, is_blank, is_cell,
    is_missing_value, is_spreadsheet_error, run_length, split, words,
};

/// The name of a variable or a prompt may hold a few digits or dots, as `np.int32` and `Grid 12` do.
const MOST_CELLS_IN_A_NAME: usize = 3;

/// Where the comment of `line` starts: at a `#` or `//` that starts the line or follows a blank.
/// `width` is the number of cells in a word of this format: a `#` in place of the first is a typo.
/// A spreadsheet's `#N/A` and the `#` of `Row #3` start no comment either.
pub(crate) fn comment_start(
    line: &[u8],
    lexemes: &[Lexeme<'_>],
    width: usize,
    has_hash_ids: bool,
) -> Option<usize> {
    memchr::memchr2(b'#', b'/', line)?;
    let first_grid =
        grid_words(lexemes.iter().copied()).next().map_or(0, |word| Span::of(line, word).start());
    let indentation = run_length(line, is_blank);
    let first_digit = line.iter().position(u8::is_ascii_digit).unwrap_or(line.len());
    let opens_comment = |&word: &&[u8]| {
        let at = Span::of(line, word).start();
        let is_first = at == indentation;
        if !is_first && at < first_grid {
            return false;
        }
        let [b'#', rest @ ..] = word else { return word.starts_with(b"//") };
        let cells = rest.iter().take_while(|&&byte| is_cell(byte)).count();
        let is_typo = cells + 1 == width && !rest.get(cells).is_some_and(u8::is_ascii_alphabetic);
        let is_id = width == 81 && (has_hash_ids || !is_first) && has_hash_id(word);
        let field = word.split(|byte| b",;".contains(byte)).next().unwrap_or(word);
        let is_data = match is_first {
            true => is_spreadsheet_error(field) || is_row_with_hash(line),
            false => cells == 1 && at <= first_digit && ends_in_a_letter(&line[..at]),
        };
        !is_typo && !is_id && !is_data
    };
    split(line, is_blank).find(opens_comment).map(|word| Span::of(line, word).start())
}

fn ends_in_a_letter(text: &[u8]) -> bool {
    text.trim_ascii_end().last().is_some_and(u8::is_ascii_alphabetic)
}

/// Whether `line` is a row whose first cell starts with `#`, as in `# 4 6 …`.
fn is_row_with_hash(line: &[u8]) -> bool {
    let [[b'#', typo @ ..], ref others @ ..] = Row::parse(line).words[..] else { return false };
    let cells = others.iter().filter(|word| !word.is_empty() && cell_value(word).is_some());
    others.len() == 9 - 1 && cells.count() >= MAJORITY && (typo.is_empty() || !all_cells(typo))
}

/// Whether `line` starts like `#1` or `#a7`. That is an id, not a comment, if all records start so.
pub(crate) fn has_hash_id(line: &[u8]) -> bool {
    let id = line.trim_ascii_start().strip_prefix(b"#").unwrap_or_default();
    id.first().is_some_and(u8::is_ascii_alphanumeric)
        && !words(id).next().is_some_and(resembles_grid)
}

/// `lexemes` without the markup and the signs at either end, such as the `> ` of a quotation. A sign
/// that may stand for a cell stays: one beside a delimiter, or a `#` or `/` that touches cells.
pub(crate) fn without_markup<'s, 'a>(mut lexemes: &'s [Lexeme<'a>]) -> &'s [Lexeme<'a>] {
    let is_spare = |outer: &Lexeme<'_>, inner: Option<&Lexeme<'_>>| match outer.class {
        Class::Sign => {
            !matches!(outer.text, b"#" | b"/")
                && inner.is_none_or(|inner| !matches!(inner.class, Class::Delimiter | Class::Tab))
        }
        class => class == Class::Markup,
    };
    while let [first, rest @ ..] = lexemes
        && is_spare(first, rest.first())
    {
        lexemes = rest;
    }
    while let [rest @ .., last] = lexemes
        && is_spare(last, rest.last())
    {
        lexemes = rest;
    }
    lexemes
}

/// The cells of a line, without a prompt or a name before them and a remark after them. `None` unless
/// the line has such words, a triplet's worth of cells on one side of them, and next to none elsewhere.
pub(crate) fn between_words<'s, 'a>(lexemes: &'s [Lexeme<'a>]) -> Option<&'s [Lexeme<'a>]> {
    let cells = |part: &[Lexeme<'_>]| part.iter().map(|each| count_cells(each.text)).sum::<usize>();
    let is_a_word = |each: &Lexeme<'_>| {
        each.class == Class::Prose
            && !is_missing_value(each.text)
            && each.text.iter().filter(|byte| byte.is_ascii_digit()).count() <= MOST_CELLS_IN_A_NAME
    };
    let mut parts: Vec<&[Lexeme<'_>]> = lexemes.split(is_a_word).collect();
    let longest = (0..parts.len()).max_by_key(|&at| cells(parts[at]))?;
    let (mut data, is_after_a_word) = (parts.remove(longest), longest > 0);
    parts.iter().all(|part| cells_in_data(part.iter().copied()) < MAJORITY).then_some(())?;
    // A name runs on to its `=` or `:`, or to the bracket that opens its value. A prompt may end in
    // a `?`, unless that marks empty cells.
    let questions = data.iter().filter(|each| each.text.contains(&b'?')).count();
    let name_ends: &[u8] =
        if questions == 1 && cells(data).is_multiple_of(9) { b"=:?" } else { b"=:" };
    let name_end = |part: &[Lexeme<'_>], marks: &[u8]| {
        let end =
            part.iter().position(|each| matches!(each.text, [mark] if marks.contains(mark)))? + 1;
        let is_a_name = is_after_a_word || part[..end].iter().any(|each| has_letter(each.text));
        (is_a_name && cells(&part[..end]) <= MOST_CELLS_IN_A_NAME).then_some(end)
    };
    data = &data[name_end(data, name_ends).unwrap_or(0)..];
    let keeps_rows = |&end: &usize| cells(&data[..end]) == 0 || cells(&data[end..]) % 9 == 0;
    data = &data[name_end(data, b"([{\"'").filter(keeps_rows).unwrap_or(0)..];
    if is_after_a_word && data.first().is_some_and(|first| first.class == Class::Delimiter) {
        data = &data[1..];
    }
    // A remark starts after the bar or the bracket that closes a whole number of rows.
    let closes = |each: &Lexeme<'_>| matches!(each.class, Class::Bar | Class::Enclosure);
    if let Some(last) = data.iter().rposition(closes)
        && cells(&data[..last]) % 9 == 0
        && cells(&data[last..]) < MAJORITY
    {
        data = &data[..=last];
    }
    (data.len() < lexemes.len() && cells(data) >= 3).then(|| without_markup(data))
}
