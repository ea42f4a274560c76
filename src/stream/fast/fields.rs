//! Reads and writes grids of nine delimited rows in which an empty cell is an empty field. They
//! have no fixed shape, since a cell is one byte or none.

use super::buffer::Buffer;
use crate::grid::Grid;

/// The syntax of a grid with empty fields: an empty line, and then nine delimited rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FieldRows {
    delimiter: u8,
    line_end: &'static [u8],
}

impl FieldRows {
    /// The most bytes that a grid takes: each cell with a delimiter, and the rest of ten line ends.
    pub(super) const LONGEST: usize = 2 * 81 + 9 + 2;

    /// The syntax of `example`, if all of it is such a grid and has an empty cell.
    pub(super) fn of(example: &[u8]) -> Option<Self> {
        let line_end: &[u8] = if example.starts_with(b"\r\n") { b"\r\n" } else { b"\n" };
        let syntax =
            Self { delimiter: *example.iter().find(|byte| b",;".contains(byte))?, line_end };
        let (cells, length) = syntax.read(example)?;
        (length == example.len() && cells.contains(&b'0')).then_some(syntax)
    }

    /// The cells of the grid that `text` starts with, `0` for an empty one, and its length.
    #[inline(always)]
    pub(super) fn read(self, text: &[u8]) -> Option<([u8; 81], usize)> {
        let (mut cells, mut rest) = ([b'0'; 81], text.strip_prefix(self.line_end)?);
        for row in cells.as_chunks_mut::<9>().0 {
            for (column, cell) in row.iter_mut().enumerate() {
                let first = *rest.first()?;
                let is_filled = matches!(first, b'1'..=b'9');
                *cell = if is_filled { first } else { b'0' };
                rest = &rest[usize::from(is_filled)..];
                rest = if column < 8 {
                    rest.strip_prefix(&[self.delimiter])?
                } else {
                    rest.strip_prefix(self.line_end)?
                };
            }
        }
        // A full first row may be the numbers of the columns.
        cells[..9].contains(&b'0').then_some((cells, text.len() - rest.len()))
    }

    pub(super) fn write(self, grid: &Grid, out: &mut Buffer) {
        out.push(self.line_end);
        for row in grid.values.as_chunks::<9>().0 {
            let (room, mut length) = (out.advance(2 * 9), 0);
            for &value in row {
                room[length] = b'0' + value;
                length += usize::from(value != 0);
                room[length] = self.delimiter;
                length += 1;
            }
            out.length -= 2 * 9 - (length - 1);
            out.push(self.line_end);
        }
    }
}
