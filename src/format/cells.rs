//! One row of cells into a builder, for every format that places cells by position.

use super::Piece;
use crate::builder::GridBuilder;
use crate::diagnostic::problem::{Finding, Mend, Problem};
use crate::grid::Cell;
use crate::text::words::{all_cells, is_cell, number};
use crate::text::{Span, plural, quoted};

/// What a word says of its cell, 0 for empty.
pub(super) fn cell_value(word: &[u8]) -> Option<u8> {
    match *word {
        [] | [b'n', b'u', b'l', b'l'] => Some(0),
        [byte] => is_cell(byte).then(|| byte_value(byte)),
        // pandas, numpy and spreadsheets write 5 as `5.0`, `5.000e+00` and `5E+00`.
        [digit @ b'0'..=b'9', b'.', b'0', ..] | [digit @ b'0'..=b'9', b'e' | b'E', b'+', ..] => {
            (number(word) == Some(f64::from(digit - b'0'))).then_some(digit - b'0')
        }
        _ => None,
    }
}

/// The value of a byte that is known to be a cell.
#[inline]
pub(crate) const fn byte_value(byte: u8) -> u8 {
    if byte.is_ascii_digit() { byte - b'0' } else { 0 }
}

pub(super) fn not_a_cell(span: Span, word: &[u8]) -> Finding {
    let help = "a cell is a digit from 1 to 9; an empty one is `.`, `0`, `_`, `*` or `x`";
    if number::<i64>(word).is_some_and(|value| !(0..=9).contains(&value)) {
        let problem = Problem::OutOfRange(format!("{} is not a value from 1 to 9", quoted(word)));
        return Finding::new(problem, help).label(span, "out of range");
    }
    let problem = Problem::Malformed(format!("{} is not a cell", quoted(word)));
    Finding::new(problem, encoding_help(word).unwrap_or(help)).label(span, "expected a digit")
}

/// Characters that look right in an editor need a different explanation.
pub(super) fn encoding_help(word: &[u8]) -> Option<&'static str> {
    match str::from_utf8(word) {
        Err(_) => Some("this is not UTF-8 text: retype it, or save the file as UTF-8"),
        Ok(text) if text.chars().any(|found| found.is_numeric() && !found.is_ascii()) => {
            Some("only the plain digits 0 to 9 are read: retype this one")
        }
        Ok(_) => None,
    }
}

pub(super) fn wrong_shape(message: String, help: &'static str) -> Finding {
    Finding::new(Problem::WrongShape(message), help)
}

pub(super) fn other_size(span: Span, rows: usize, columns: usize) -> GridBuilder {
    let message = format!("this grid is {rows}×{columns}, not 9×9");
    let fault = wrong_shape(message, "only 9×9 grids can be read");
    GridBuilder::unreadable(fault.label(span, "it starts here"))
}

/// The side of the grid, other than 9×9, that has this many cells.
pub(super) fn other_side(cells: usize) -> Option<usize> {
    [4, 6, 12, 16, 25].into_iter().find(|side| side * side == cells)
}

pub(super) fn wrong_row_count(span: Span, rows: usize) -> GridBuilder {
    let (help, label) = if rows < 9 {
        ("add the missing rows; no other text may stand between them", "the last row")
    } else {
        ("remove the extra rows, or put an empty line between two grids", "one too many")
    };
    let fault = wrong_shape(format!("this grid has {}, not 9", plural(rows, "row")), help);
    GridBuilder::unreadable(fault.label(span, label))
}

/// A row as its format split it.
pub(super) struct RowWords<'a> {
    pub(super) row: u8,
    pub(super) words: &'a [&'a [u8]],
    /// From its first cell to its last.
    pub(super) span: Span,
    /// What stands between two cells.
    pub(super) separator: &'static str,
}

impl RowWords<'_> {
    pub(super) fn place(&self, builder: &mut GridBuilder, piece: Piece<'_>) {
        let runs_together = |word: &[u8]| cell_value(word).is_none() && all_cells(word);
        let width = |word: &&[u8]| if runs_together(word) { word.len() } else { 1 };
        let is_short = self.words.len() < 9;
        if self.words.len() != 9 && !(is_short && self.words.iter().map(width).sum::<usize>() == 9)
        {
            let cells = (0..9).map(|column| Cell::at(self.row, column));
            let fault = self.wrong_length(piece).cells(cells);
            return builder.faults.push(fault.mend(Mend::Row(self.span, self.separator)));
        }
        let mut cells = (0..9).map(|column| Cell::at(self.row, column));
        for &word in self.words {
            let span = piece.span(word);
            if is_short && runs_together(word) {
                for (digit, cell) in word.chunks(1).zip(&mut cells) {
                    builder.place(cell, byte_value(digit[0]), piece.span(digit));
                }
                builder.faults.push(self.run_together(span, word, piece));
            } else if let Some(cell) = cells.next() {
                let value = cell_value(word);
                builder.place(cell, value.unwrap_or(0), span);
                if value.is_none() {
                    builder.faults.push(not_a_cell(span, word).cells([cell]).mend(Mend::Values));
                }
            }
        }
    }

    fn length_message(&self, piece: Piece<'_>) -> String {
        let row = self.row + piece.numbering.row;
        format!("row {row} has {}, not 9", plural(self.words.len(), "cell"))
    }

    /// Text that is no cell explains a wrong length better than the count does.
    fn wrong_length(&self, piece: Piece<'_>) -> Finding {
        match self.words.iter().find(|word| cell_value(word).is_none()) {
            Some(word) => not_a_cell(piece.span(word), word),
            None => {
                let help = "a row has nine cells; write an empty one as `.` or `0`";
                wrong_shape(self.length_message(piece), help).label(self.span, "this row")
            }
        }
    }

    fn run_together(&self, span: Span, word: &[u8], piece: Piece<'_>) -> Finding {
        let help = match self.separator {
            "," => "a comma is missing",
            ";" => "a semicolon is missing",
            "\t" => "a tab is missing",
            _ => "a space is missing",
        };
        let cells: Vec<String> = word.iter().map(|&byte| char::from(byte).to_string()).collect();
        wrong_shape(self.length_message(piece), help)
            .label(span, format!("{} run together", plural(word.len(), "cell")))
            .mend(Mend::Rewrite(cells.join(self.separator)))
    }
}
