//! The writers. Each one's output reads back as the same grid.

use std::{fmt, io};

use crate::grid::{Cell, Grid};
use crate::options::Format;

/// A format, and the choices that it leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) format: Format,
    /// Between the cells of a row.
    pub(crate) separator: &'static str,
    /// `None` leaves the field blank.
    empty_mark: Option<u8>,
}

impl Style {
    pub(crate) const fn of(format: Format) -> Self {
        let (separator, empty_mark) = match format {
            Format::Csv | Format::Json => (",", b'0'),
            Format::Spaced | Format::Boxed => (" ", b'.'),
            _ => ("", b'.'),
        };
        Self { format, separator, empty_mark: Some(empty_mark) }
    }

    pub(super) const fn with_separator(self, separator: &'static str) -> Self {
        Self { separator, ..self }
    }

    /// Writes empty cells as the input did, where that reads back.
    pub(crate) fn with_empty_mark(self, mark: &[u8]) -> Self {
        match *mark {
            _ if self.format == Format::Json => self,
            [] if matches!(self.separator, "," | ";" | "\t") => Self { empty_mark: None, ..self },
            [mark @ (b'.' | b'0' | b'_' | b'*' | b'x' | b'X')] => {
                Self { empty_mark: Some(mark), ..self }
            }
            _ => self,
        }
    }

    /// What stands between two grids.
    pub(crate) const fn gap(self) -> &'static [u8] {
        if self.format.has_rows() { b"\n" } else { b"" }
    }

    pub(crate) fn write(self, grid: &Grid, out: &mut Vec<u8>) {
        let rows = grid.values.chunks_exact(9);
        match self.format {
            Format::Triplets | Format::TripletLines => write_triplets(grid, out),
            Format::Line => {
                self.write_cells(&grid.values, out);
                out.push(b'\n');
            }
            Format::Digits | Format::Spaced | Format::Csv => rows.for_each(|row| {
                self.write_cells(row, out);
                out.push(b'\n');
            }),
            Format::Boxed => self.write_boxed(grid, out),
            Format::Json => {
                for (index, row) in rows.enumerate() {
                    out.extend_from_slice(if index == 0 { b"[[" } else { b"],[" });
                    self.write_cells(row, out);
                }
                out.extend_from_slice(b"]]\n");
            }
        }
    }

    pub(crate) fn cell(self, value: u8) -> Option<u8> {
        if value == 0 { self.empty_mark } else { Some(b'0' + value) }
    }

    fn write_cells(self, values: &[u8], out: &mut Vec<u8>) {
        let separator = self.separator.bytes().next();
        for (index, &value) in values.iter().enumerate() {
            if let Some(separator) = separator.filter(|_| index > 0) {
                out.push(separator);
            }
            if let Some(cell) = self.cell(value) {
                out.push(cell);
            }
        }
    }

    fn write_boxed(self, grid: &Grid, out: &mut Vec<u8>) {
        const RULE: &[u8] = b"+-------+-------+-------+\n";
        for band in grid.values.chunks_exact(27) {
            out.extend_from_slice(RULE);
            for row in band.chunks_exact(9) {
                for three in row.chunks_exact(3) {
                    out.extend_from_slice(b"| ");
                    self.write_cells(three, out);
                    out.push(b' ');
                }
                out.extend_from_slice(b"|\n");
            }
        }
        out.extend_from_slice(RULE);
    }
}

fn write_triplets(grid: &Grid, out: &mut Vec<u8>) {
    // An empty line would read back as no grid at all.
    if grid.filled() == 0 {
        return out.extend_from_slice(b"000\n");
    }
    for (cell, digit) in Cell::all().filter_map(|cell| Some((cell, grid.get(cell)?))) {
        out.extend([b'0' + cell.row(), b'0' + cell.column(), b'0' + digit.get(), b' ']);
    }
    out.pop();
    out.push(b'\n');
}

impl Grid {
    /// The grid in `format`, ending in a newline.
    pub fn to_text(&self, format: Format) -> String {
        let mut text = Vec::new();
        Style::of(format).write(self, &mut text);
        text.into_iter().map(char::from).collect()
    }

    /// Writes [`to_text`](Self::to_text) to `out`.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write(&self, format: Format, mut out: impl io::Write) -> io::Result<()> {
        out.write_all(self.to_text(format).as_bytes())
    }
}

/// Draws the grid, as [`Format::Boxed`] does.
impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_text(Format::Boxed).trim_end())
    }
}
