//! Where a comment starts. A `#` that stands in for a cell or begins an id starts none.

use crate::read::cells::cell_value;
use crate::read::line::guess::resembles_grid;
use crate::read::rows::row::{MAJORITY, Row};
use crate::text::Span;
use crate::text::prose::is_spreadsheet_error;
use crate::text::words::{all_cells, is_blank, is_cell, is_separator, run_length, split};

/// Whether `word` opens a comment. Where words are `width` cells long, a `#` that stands in for the
/// first of them is a typo, and must not hide the data behind it.
fn opens_comment(word: &[u8], width: usize) -> bool {
    match word {
        [b'#', rest @ ..] => {
            let cells = rest.iter().take_while(|&&byte| is_cell(byte)).count();
            cells + 1 != width || rest.get(cells).is_some_and(u8::is_ascii_alphabetic)
        }
        _ => word.starts_with(b"//"),
    }
}

/// `line` up to its comment, which starts the line or follows a blank.
pub(crate) fn before_comment(line: &[u8], width: usize) -> &[u8] {
    if memchr::memchr2(b'#', b'/', line).is_none() || is_spoilt_row(line) {
        return line;
    }
    let comment = split(line, is_blank).find(|word| opens_comment(word, width));
    &line[..comment.map_or(line.len(), |word| Span::of(line, word).start())]
}

/// A row whose first cell starts with `#`, as in `#N/A,4,6,…`.
fn is_spoilt_row(line: &[u8]) -> bool {
    line.starts_with(b"#")
        && match Row::parse(line).words[..] {
            [[b'#', spoilt @ ..], ref others @ ..] => {
                let cells = others.iter().filter(|word| !word.is_empty());
                others.len() == 9 - 1
                    && cells.filter(|word| cell_value(word).is_some()).count() >= MAJORITY
                    && (spoilt.is_empty() || !all_cells(spoilt))
            }
            _ => false,
        }
}

/// Whether `line` starts as `#1` or `#a7` does, which is an id in an input whose records all do.
pub(crate) fn has_hash_id(line: &[u8]) -> bool {
    let id = line.trim_ascii_start().strip_prefix(b"#").unwrap_or_default();
    id.first().is_some_and(u8::is_ascii_alphanumeric)
        && !split(id, is_separator).next().is_some_and(resembles_grid)
}

/// Whether a line that holds a record's worth of text is a comment from its start.
pub(crate) fn is_commented_out(line: &[u8], has_hash_ids: bool) -> bool {
    let start = &line[run_length(line, is_blank)..];
    let first = if let [b'#' | b'/', ..] = start { split(start, is_blank).next() } else { None };
    let Some(first) = first else { return false };
    let id = first.split(|byte| b",;".contains(byte)).next().unwrap_or(first);
    opens_comment(first, 81) && !is_spreadsheet_error(id) && !(has_hash_ids && has_hash_id(line))
}

/// A line with a grid as a word, up to its comment. Only after that grid may one start, or
/// `Puzzle #7: …` would be lost, and `#7` starts none, or a grid after it would be.
pub(crate) fn before_comment_among_words<'a>(line: &'a [u8], first_grid: &[u8]) -> &'a [u8] {
    let rest = &line[Span::of(line, first_grid).end()..];
    let starts = |word: &&[u8]| opens_comment(word, 81) && !has_hash_id(word);
    let comment = split(rest, is_blank).find(starts);
    &line[..comment.map_or(line.len(), |word| Span::of(line, word).start())]
}
