//! Writes a grid afresh. What is written reads back as the same grid.

use std::{fmt, io};

use crate::grid::Grid;
use crate::options::{Format, Numbering, Style};
use crate::read::audit::likeness::FEWEST_OWN_MARKS;
use crate::read::cells::{LONGEST_MARK, may_be_mark};
use crate::triplets::write_triplets;

impl Style {
    /// The mark for the `empty_cells` of a grid: the one that was `typed`, if that reads back.
    pub(crate) fn empty_mark(self, typed: Option<&[u8]>, empty_cells: usize) -> &[u8] {
        let has_fields = matches!(self.separator, "," | ";" | "\t");
        let is_own = |mark: &[u8]| {
            let fits =
                mark.len() == 1 || (!self.separator.is_empty() && mark.len() <= LONGEST_MARK);
            fits && may_be_mark(mark) && empty_cells >= FEWEST_OWN_MARKS
        };
        match typed {
            _ if self.format.is_json() => b"0",
            Some([]) if has_fields => b"",
            Some(mark @ [b'.' | b'0' | b'_' | b'*' | b'x' | b'X']) => mark,
            Some(mark) if is_own(mark) && self.format != Format::Boxed => mark,
            _ if self.format == Format::Csv => b"0",
            _ => b".",
        }
    }

    /// What stands before the first grid, between two, and after the last.
    pub(crate) const fn frame(self) -> [&'static [u8]; 3] {
        match self.format {
            Format::JsonArray => [b"[", b",\n ", b"]\n"],
            format if format.has_rows() => [b"", b"\n", b""],
            _ => [b"", b"", b""],
        }
    }

    /// What separates two grids whose own text is kept: an empty line, for those of nine rows.
    pub(crate) const fn gap(self) -> &'static [u8] {
        if self.format.has_rows() { b"\n" } else { b"" }
    }

    /// Appends one grid, without its [`frame`](Self::frame).
    pub(crate) fn write(self, grid: &Grid, mark: &[u8], out: &mut Vec<u8>) {
        let rows = grid.values.chunks_exact(9);
        match self.format {
            Format::Triplets | Format::TripletLines => {
                write_triplets(grid, Numbering::default(), out)
            }
            Format::Line => {
                self.write_cells(&grid.values, mark, out);
                out.push(b'\n');
            }
            Format::Digits | Format::Spaced | Format::Csv => rows.for_each(|row| {
                self.write_cells(row, mark, out);
                out.push(b'\n');
            }),
            Format::Boxed => self.write_boxed(grid, mark, out),
            Format::Json | Format::JsonArray => {
                for (index, row) in rows.enumerate() {
                    out.extend_from_slice(if index == 0 { b"[[" } else { b"],[" });
                    self.write_cells(row, mark, out);
                }
                out.extend_from_slice(if self.format == Format::Json { b"]]\n" } else { b"]]" });
            }
        }
    }

    fn write_cells(self, values: &[u8], mark: &[u8], out: &mut Vec<u8>) {
        let (separator, short_mark) = (self.separator.bytes().next(), *mark.first().unwrap_or(&0));
        for (index, &value) in values.iter().enumerate() {
            if let Some(separator) = separator.filter(|_| index > 0) {
                out.push(separator);
            }
            if mark.len() > 1 && value == 0 {
                out.extend_from_slice(mark);
                continue;
            }
            out.push(if value == 0 { short_mark } else { b'0' + value });
            out.truncate(out.len() - usize::from(mark.is_empty() & (value == 0)));
        }
    }

    fn write_boxed(self, grid: &Grid, mark: &[u8], out: &mut Vec<u8>) {
        const RULE: &[u8] = b"+-------+-------+-------+\n";
        for band in grid.values.chunks_exact(27) {
            out.extend_from_slice(RULE);
            for row in band.chunks_exact(9) {
                for three in row.chunks_exact(3) {
                    out.extend_from_slice(b"| ");
                    self.write_cells(three, mark, out);
                    out.push(b' ');
                }
                out.extend_from_slice(b"|\n");
            }
        }
        out.extend_from_slice(RULE);
    }
}

impl Grid {
    /// The grid in `format`, ending in a newline.
    pub fn to_text(&self, format: Format) -> String {
        let style = Style::of(format);
        let [opening, _, closing] = style.frame();
        let mut text = opening.to_vec();
        style.write(self, style.empty_mark(None, 0), &mut text);
        text.extend_from_slice(closing);
        text.into_iter().map(char::from).collect()
    }

    /// Writes [`to_text`](Self::to_text) to `out`.
    ///
    /// # Errors
    ///
    /// Returns any error from writing to `out`.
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
