//! Tells rows from titles, rules and the lines that could be either.

use super::row::{Row, counts_up, is_one_cell_a_word, without_trailing_fields};
use crate::format::cells::cell_value;
use crate::text::words::{all_cells, before_comment, count_cells, has_digit, has_prose, is_letter};
use crate::text::{Line, Span, characters};

pub(super) enum Class<'a> {
    /// Nothing, a comment or a drawn rule.
    Gap,
    /// A title, header or caption. It ends any grid.
    Text,
    Candidate(Candidate<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A row, perhaps with a typo. Never skipped.
    Row,
    /// A damaged row or a title with numbers: a row only if its grid needs one.
    Doubtful,
    /// Up to four cells: a count, or the start of a row that was cut off.
    Short,
    /// Nothing but delimiters: a row of empty cells, or a spreadsheet's empty line.
    Bare,
}

pub(super) struct Candidate<'a> {
    pub(super) row: Row<'a>,
    pub(super) span: Span,
    pub(super) kind: Kind,
    /// Its number of cells, a label aside.
    pub(super) width: usize,
    pub(super) has_label: bool,
    pub(super) counts_up: bool,
    pub(super) after_gap: bool,
}

pub(super) fn classify(line: Line<'_>, after_gap: bool) -> Class<'_> {
    let text = without_comment(line.text);
    if is_rule(text) {
        return Class::Gap;
    }
    let row = Row::parse(text);
    let all = row.cells(false);
    let all = without_trailing_fields(&all);
    let has_label = all.len() != 9 && row.fits_label();
    let unlabelled = if has_label { row.cells(true) } else { Vec::new() };
    let cells = if has_label { without_trailing_fields(&unlabelled) } else { all };

    let width = cells.len();
    let bad = cells.iter().filter(|cell| cell_value(cell).is_none()).count();
    let good = cells.iter().filter(|cell| !cell.is_empty()).count() - bad;
    let is_nine_words = is_one_cell_a_word(&row.words) && matches!(width, 9 | 10);
    let kind = match (good, bad) {
        (0, 0) if width < 9 => return Class::Gap,
        (0, 0) => Kind::Bare,
        (_, 0) if width <= 4 => Kind::Short,
        (_, 0) => Kind::Row,
        (5.., _) if is_nine_words => Kind::Row,
        (2.., 1 | 2) if is_nine_words && cells.iter().any(|cell| cell.is_empty()) => Kind::Doubtful,
        _ if has_prose(text) => {
            let is_one_row_long = good > 0 && width == 9 && row.words.len() == 1;
            if good < 5 && !is_one_row_long {
                return Class::Text;
            }
            Kind::Doubtful
        }
        (_, 1) if width >= 7 => Kind::Row,
        (0 | 1, 2..) if characters(text).any(|(found, _)| is_letter(found)) => return Class::Text,
        _ => Kind::Doubtful,
    };
    let counts_up = counts_up(all);
    Class::Candidate(Candidate {
        row,
        span: line.span,
        kind,
        width,
        has_label,
        counts_up,
        after_gap,
    })
}

/// A `#` that spoils the first of nine cells, as in `#N/A,4,6,…`, opens no comment.
fn without_comment(line: &[u8]) -> &[u8] {
    let is_spoilt_row = || match Row::parse(line).words[..] {
        [[b'#', spoilt @ ..], ref others @ ..] => {
            let cells = others.iter().filter(|word| !word.is_empty() && cell_value(word).is_some());
            others.len() == 8 && cells.count() >= 5 && (spoilt.is_empty() || !all_cells(spoilt))
        }
        _ => false,
    };
    if line.starts_with(b"#") && is_spoilt_row() { line } else { before_comment(line, 9) }
}

/// Drawn lines have dashes, or are a run of `_` or `*` too long or too short to be an empty row.
fn is_rule(text: &[u8]) -> bool {
    if has_digit(text) || characters(text).any(|(found, _)| found.is_alphanumeric()) {
        return false;
    }
    let is_dash = |found: char| "-=~+`─━═┄┅┈┉╌╍—–".contains(found);
    let marks = count_cells(text);
    characters(text).filter(|&(found, _)| is_dash(found)).count() >= 2
        || (marks > 0
            && !(8..=10).contains(&marks)
            && !text.iter().any(|byte| b".,;\t".contains(byte)))
}
