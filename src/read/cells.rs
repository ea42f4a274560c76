//! Puts cells into a builder, for every format that places them by position.

use nom::Parser;
use nom::bytes::complete::{tag_no_case, take_while, take_while1};
use nom::character::complete::char as exactly;
use nom::combinator::{all_consuming, opt};

use super::audit::likeness::FEWEST_OWN_MARKS;
use super::window::Window;
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::{Fault, Finding, NeededEdit};
use crate::grid::Cell;
use crate::text::{Span, all_cells, is_cell, number};

/// The most bytes in a mark for an empty cell: room for `None`, `-1.0` or `empty`.
pub(crate) const LONGEST_MARK: usize = 7;
/// The side lengths of the common Sudoku sizes other than 9×9.
pub(crate) const OTHER_SIDES: [usize; 6] = [4, 6, 8, 12, 16, LARGEST_SIDE];
pub(crate) const LARGEST_SIDE: usize = 25;

/// Parses a digit as pandas, numpy and spreadsheets write it: `5.`, `5.0`, `5.000e+00` or `5E+00`.
fn whole_number(word: &[u8]) -> Option<u8> {
    let is_zero = |byte: u8| byte == b'0';
    let fraction = (exactly::<_, ()>('.'), take_while(is_zero));
    let exponent = (tag_no_case("e+"), take_while1(is_zero));
    let (digit, rest) = word.split_first().filter(|(digit, _)| digit.is_ascii_digit())?;
    all_consuming((opt(fraction), opt(exponent))).parse(rest).ok().map(|_| digit - b'0')
}

/// The value of the cell `word`, 0 if it is empty. `None` if `word` is no cell.
#[inline(always)]
pub(crate) fn cell_value(word: &[u8]) -> Option<u8> {
    if word.len() > 1 {
        return if word == b"null" { Some(0) } else { whole_number(word) };
    }
    // Empty and filled cells come in no order, so a branch between them would be mispredicted.
    let byte = *word.first().unwrap_or(&b'0');
    (is_cell(byte) | (byte == b' ')).then_some(byte_value(byte))
}

/// The value of a byte that is known to be a cell.
#[inline]
pub(crate) const fn byte_value(byte: u8) -> u8 {
    if byte.is_ascii_digit() { byte - b'0' } else { 0 }
}

/// Whether a grid could use `word` for its empty cells. A number past 9 belongs to a larger grid.
pub(crate) fn may_be_mark(word: &[u8]) -> bool {
    word.len() <= LONGEST_MARK
        && cell_value(word).is_none()
        && !word[0].is_ascii_digit()
        && str::from_utf8(word).is_ok_and(|text| !text.contains(char::is_control))
}

/// The commonest of the `words` that may be marks, if it occurs often enough.
pub(crate) fn commonest_mark<'a>(words: impl Iterator<Item = &'a [u8]>) -> Option<&'a [u8]> {
    let mut marks: Vec<&[u8]> = words.filter(|word| may_be_mark(word)).collect();
    marks.sort_unstable();
    let commonest = marks.chunk_by(PartialEq::eq).max_by_key(|alike| alike.len())?;
    (commonest.len() >= FEWEST_OWN_MARKS).then_some(commonest[0])
}

/// The side of the grid, other than 9×9, that these cells make. Fewer than 81 could be a grid that
/// was cut off, so their values must fit too.
pub(crate) fn other_side(cells: &[&[u8]]) -> Option<usize> {
    let side = OTHER_SIDES.into_iter().find(|side| side * side == cells.len())?;
    let fits = |cell: &&[u8]| cell_value(cell).is_some_and(|value| usize::from(value) <= side);
    (side > 9 || cells.iter().all(fits)).then_some(side)
}

/// Removes a separator that stands after every 1, 3 or 9 `cells`, as in `530.070.000`, if that
/// leaves `count` cells.
pub(crate) fn without_separators(cells: Vec<&[u8]>, count: usize) -> Vec<&[u8]> {
    let is_regular = |&group: &usize| {
        let length = count + count / group;
        let separators = || cells.iter().skip(group).step_by(group + 1);
        group < count
            && (cells.len() == length || cells.len() + 1 == length)
            && !cells[group][0].is_ascii_alphanumeric()
            && separators().all(|each| *each == cells[group])
    };
    match [1, 3, 9].into_iter().find(is_regular) {
        Some(group) => cells.chunks(group + 1).flat_map(|each| &each[..group]).copied().collect(),
        None => cells,
    }
}

/// A row as its format split it.
pub(crate) struct RowCells<'a> {
    pub(crate) words: &'a [&'a [u8]],
    /// From the row's first cell to its last.
    pub(crate) span: Span,
    /// What stands between two cells.
    pub(crate) separator: &'static str,
}

/// Builds a grid from a run of any number of cells, which lies at `span`.
pub(crate) fn build_flat(words: &[&[u8]], span: Span, window: Window<'_>) -> GridBuilder {
    if let Some(side) = other_side(words) {
        return GridBuilder::other_size(span, side, side);
    }
    // A full stop after the last cell is no cell, unless dots mark empty ones.
    let words = match words.split_at_checked(81) {
        Some((cells, [b"."])) if !cells.contains(&&b"."[..]) => cells,
        _ => words,
    };
    // A mark after each row, such as the `+` that joins strings, explains the length better.
    let mut strays = words.iter().filter(|word| cell_value(word).is_none());
    if words.len() == 81 + 8
        && strays.clone().count() == 8
        && let Some(first) = strays.next()
    {
        return GridBuilder::unreadable(window.span(first), Fault::NotACell);
    }
    if words.len() != 81 {
        return GridBuilder::unreadable(span, Fault::GridLength(words.len()));
    }
    let rows: Vec<RowCells<'_>> =
        words.chunks(9).map(|words| RowCells { words, span, separator: "" }).collect();
    build_rows(&rows, window)
}

/// Builds a grid from nine rows of any length.
pub(crate) fn build_rows(rows: &[RowCells<'_>], window: Window<'_>) -> GridBuilder {
    let words = || rows.iter().flat_map(|row| row.words).copied();
    let has_usual_mark = words().any(|word| cell_value(word) == Some(0));
    let mark = if has_usual_mark { None } else { commonest_mark(words()) };
    let builder = GridBuilder::new(window.options.numbering, Notation::Positional);
    let mut placer = Placer { builder, mark, window };
    (0..9).zip(rows).for_each(|(number, row)| placer.place(number, row));
    placer.builder
}

/// Places the cells of each row in a builder, and records what is wrong with them.
struct Placer<'a> {
    builder: GridBuilder,
    /// The grid's own mark for an empty cell.
    mark: Option<&'a [u8]>,
    window: Window<'a>,
}

impl Placer<'_> {
    #[inline(always)]
    fn value(&self, word: &[u8]) -> Option<u8> {
        cell_value(word).or_else(|| (self.mark == Some(word)).then_some(0))
    }

    fn place(&mut self, row: u8, &RowCells { words, span, separator }: &RowCells<'_>) {
        let mut cells = (0..9).map(|column| Cell::at(row, column));
        // The usual row is nine cells, and takes one look at each.
        let mut is_placed = |(&word, cell): (&&[u8], Cell)| {
            let value = self.value(word);
            value.map(|value| self.builder.place(cell, value, self.window.span(word))).is_some()
        };
        if words.len() == 9 && words.iter().zip(cells.clone()).all(&mut is_placed) {
            return;
        }
        let is_short = words.len() < 9;
        let runs_together = |word: &[u8]| is_short && cell_value(word).is_none() && all_cells(word);
        let width = |word: &&[u8]| if runs_together(word) { word.len() } else { 1 };
        if words.iter().map(width).sum::<usize>() != 9 {
            // Text that is no cell explains a wrong length better than the count does.
            let fault = match words.iter().find(|word| self.value(word).is_none()) {
                Some(word) => self.not_a_cell(word),
                None => Finding::at(span, Fault::RowLength { row, cells: words.len() }),
            };
            return self
                .builder
                .faults
                .push(fault.cells(cells).needs(NeededEdit::Row(span, separator)));
        }
        for &word in words {
            let (span, value) = (self.window.span(word), self.value(word));
            if runs_together(word) {
                for (digit, cell) in word.chunks(1).zip(&mut cells) {
                    self.builder.place(cell, byte_value(digit[0]), self.window.span(digit));
                }
                let apart: Vec<String> = word.iter().map(|&b| char::from(b).into()).collect();
                let fault = Fault::RunTogether { row, cells: words.len(), separator };
                let edit = NeededEdit::Rewrite(vec![(span, apart.join(separator))]);
                self.builder.faults.push(Finding::at(span, fault).needs(edit));
            } else if let Some(cell) = cells.next() {
                self.builder.place(cell, value.unwrap_or(0), span);
                if value.is_none() {
                    let fault = self.not_a_cell(word).cells([cell]).needs(NeededEdit::Values);
                    self.builder.faults.push(fault);
                }
            }
        }
    }

    fn not_a_cell(&self, word: &[u8]) -> Finding {
        let is_number = number::<i64>(word).is_some_and(|value| !(0..=9).contains(&value));
        let fault = if is_number { Fault::ValueOutOfRange } else { Fault::NotACell };
        Finding::at(self.window.span(word), fault)
    }
}
