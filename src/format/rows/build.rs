//! Nine rows into a builder, less the labels and empty columns around them.

use super::classify::Candidate;
use super::row::without_trailing_fields;
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::problem::{Finding, Mend, Problem};
use crate::format::Piece;
use crate::format::cells::{RowWords, other_size, wrong_row_count};
use crate::text::Span;

type Cells<'a> = Vec<&'a [u8]>;

/// What most of a grid's rows do is the rule, and the others are mistakes.
const MOST: usize = 5;

pub(super) fn build(lines: &[&Candidate<'_>], has_header: bool, piece: Piece<'_>) -> GridBuilder {
    let whole = |line: &Candidate<'_>| piece.span(line.row.text.trim_ascii());
    if lines.len() != 9 {
        let culprit = lines.get(9).or(lines.last()).map(|line| whole(line));
        return wrong_row_count(culprit.unwrap_or_default(), lines.len());
    }
    let first_label = match first_label(lines, has_header) {
        Ok(first_label) => first_label,
        Err(fault) => {
            return GridBuilder::unreadable(fault.label(whole(lines[0]), "label or cell"));
        }
    };
    let mut rows: Vec<Cells<'_>> =
        lines.iter().map(|line| line.row.cells(first_label.is_some())).collect();
    drop_margins(&mut rows);
    let width = rows[0].len();
    if width != 9 && rows.iter().all(|cells| cells.len() == width) {
        return other_size(whole(lines[0]), 9, width);
    }

    let mut builder = GridBuilder::new(piece.numbering, Notation::Positional);
    for (row, (line, words)) in (0..).zip(lines.iter().zip(&rows)) {
        if let Some(first) = first_label {
            builder.faults.extend(wrong_label(line, first + row, piece));
        }
        let ends = words.first().zip(words.last());
        let span = ends.map_or(whole(line), |(first, last)| piece.span(first).to(piece.span(last)));
        RowWords { row, words, span, separator: line.row.separator() }.place(&mut builder, piece);
    }
    builder
}

pub(super) fn build_flat(line: &Candidate<'_>, piece: Piece<'_>) -> GridBuilder {
    let mut builder = GridBuilder::new(piece.numbering, Notation::Positional);
    let (span, separator) = (piece.span(line.row.text), line.row.separator());
    for (row, words) in (0..9).zip(line.row.cells(false).chunks(9)) {
        RowWords { row, words, span, separator }.place(&mut builder, piece);
    }
    builder
}

/// The label of the first row, if the rows are labelled.
fn first_label(lines: &[&Candidate<'_>], has_header: bool) -> Result<Option<u8>, Box<Finding>> {
    let in_step = |first: u8| {
        let rows = lines.iter().zip(first..);
        rows.filter(|(line, expected)| line.row.label().is_some_and(|(n, _)| n == *expected))
            .filter(|(line, _)| line.row.fits_label())
            .count()
    };
    let Some(first) = [1, 0].into_iter().find(|&first| in_step(first) >= MOST) else {
        return Ok(None);
    };
    if has_header && lines.iter().any(|line| line.row.words.iter().take(9).any(|w| w.is_empty())) {
        return Ok(Some(first));
    }
    if lines.iter().filter(|line| line.has_label).count() > 1 {
        return Ok(Some(first));
    }
    // Ten fields, the last empty: a label and an empty cell, or nine cells and a trailing comma.
    let is_full = |line: &&&Candidate<'_>| line.row.words.iter().take(9).all(|w| !w.is_empty());
    if lines.iter().filter(is_full).count() >= MOST || in_step(first) < 9 {
        return Ok(None);
    }
    let problem = Problem::NoGrid("the first column may hold row labels or cells".to_owned());
    let help = "remove the labels or the trailing delimiters, or write empty cells as `0`";
    Err(Box::new(Finding::new(problem, help)))
}

fn wrong_label(line: &Candidate<'_>, expected: u8, piece: Piece<'_>) -> Option<Finding> {
    let label = line.row.label();
    if label.is_some_and(|(number, _)| number == expected) {
        return None;
    }
    let word = line.row.words.get(label.map_or(0, |(_, words)| words - 1));
    let problem = Problem::Malformed(format!("this row should be labelled {expected}"));
    let fault = Finding::new(problem, "row labels run from 1 to 9 or from 0 to 8, in order");
    let span = word.map_or(Span::default(), |word| piece.span(word));
    Some(fault.label(span, format!("expected {expected}")).mend(Mend::Impossible))
}

/// Drops the empty columns that a spreadsheet saves on either side of a grid.
fn drop_margins(rows: &mut [Cells<'_>]) {
    let used = |cells: &Cells<'_>| cells.iter().rposition(|cell| !cell.is_empty());
    let left = rows.iter().filter_map(|cells| cells.iter().position(|cell| !cell.is_empty())).min();
    if let Some(left @ 1..) = left
        && rows.iter().filter_map(used).max() == Some(left + 8)
        && rows.iter().all(|cells| cells.len() == rows[0].len())
    {
        rows.iter_mut().for_each(|cells| drop(cells.drain(..left)));
    }
    let trails = |cells: &Cells<'_>| cells.last().is_some_and(|cell| cell.is_empty());
    let trailing = rows.iter().filter(|cells| cells.len() > 9 && trails(cells)).count();
    for cells in rows {
        // Among rows with a trailing comma, this one has lost a cell; its last is not empty.
        if trailing >= MOST && cells.len() <= 9 && trails(cells) {
            cells.pop();
        }
        cells.truncate(without_trailing_fields(cells).len());
    }
}
