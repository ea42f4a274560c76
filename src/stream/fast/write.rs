//! Writes the records that the fast path accepts, as the general path would.

use fearless_simd::Simd;

use super::FastPath;
use super::places::Places;
use super::rows::Rows;
use super::shape::{MOST_GRIDS, Match, Shape};
use crate::format::Style;
use crate::grid::{Grid, Symmetry};
use crate::output::Output;
use crate::stream::source::{PADDING, Padded};

/// In bytes. Copies of a record are passed on at this size, so that memory does not grow with them.
const FULL: usize = 256 << 10;

/// Bytes with room after them. It keeps its full length, so that it is zeroed only once.
#[derive(Default)]
pub(in crate::stream) struct Buffer {
    bytes: Vec<u8>,
    pub(super) length: usize,
}

impl Buffer {
    pub(in crate::stream) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// Appends `text`, and returns the copy, padded.
    #[inline(always)]
    fn push(&mut self, text: &[u8]) -> &mut [u8] {
        let start = self.length;
        self.length += text.len();
        if self.bytes.len() < self.length + PADDING {
            self.bytes.resize(self.length + FULL / 8, 0);
        }
        let copy = &mut self.bytes[start..];
        copy[..text.len()].copy_from_slice(text);
        copy
    }
}

/// Where output goes: a buffer, and from there to the output itself if the caller has that.
pub(in crate::stream) struct Outlet<'a, 'o> {
    pub(super) buffer: &'a mut Buffer,
    output: Option<&'a mut Output<'o>>,
    scratch: Vec<u8>,
}

impl<'a, 'o> Outlet<'a, 'o> {
    pub(in crate::stream) const fn new(
        buffer: &'a mut Buffer,
        output: Option<&'a mut Output<'o>>,
    ) -> Self {
        Self { buffer, output, scratch: Vec::new() }
    }

    /// False once writing has failed.
    pub(in crate::stream) fn drain(&mut self) -> bool {
        self.output.as_mut().is_none_or(|output| {
            output.extend(self.buffer.bytes());
            self.buffer.length = 0;
            !output.has_failed()
        })
    }

    #[inline(always)]
    pub(super) fn make_room(&mut self) -> bool {
        self.buffer.length < FULL || self.output.is_none() || self.drain()
    }

    /// Appends what a writer of the general path writes.
    pub(super) fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.scratch.clear();
        write(&mut self.scratch);
        self.buffer.push(&self.scratch);
    }
}

/// A grid as a style writes it after another, with the places of its cells.
pub(super) struct Template {
    text: Vec<u8>,
    places: Places,
}

impl Template {
    pub(super) fn of(style: Style) -> Option<Self> {
        let [mut text, other] = [1, 2].map(|value| {
            let mut text = style.frame()[1].to_vec();
            style.write(&Grid { values: [value; 81] }, b"", &mut text);
            text
        });
        let offsets: Vec<usize> = (0..text.len()).filter(|&at| text[at] != other[at]).collect();
        text.extend([0; PADDING]);
        Some(Self { text, places: Places::new(&offsets)? })
    }
}

impl FastPath<'_> {
    /// Writes the record that `found` is, and that starts at `start`, under one symmetry. `columns`
    /// are the transposes of its grids.
    #[inline(always)]
    pub(super) fn write<S: Simd>(
        &self,
        (shape, found, columns): (&Shape, &Match<S>, &[Rows<S>; MOST_GRIDS]),
        (text, start): (Padded<'_>, usize),
        symmetry: &Symmetry,
        outlet: &mut Outlet<'_, '_>,
    ) {
        let source = if symmetry.transposes { columns } else { &found.grids };
        if self.recipe.keeps_text {
            let copy = outlet.buffer.push(&text.0[start..found.end]);
            for ((grid, rows), &at) in shape.grids.iter().zip(source).zip(&found.starts) {
                if let Some(places) = &grid.places {
                    let rows = if self.reorders { rows.reordered(symmetry) } else { *rows };
                    places.scatter(&rows, &text.0[at..], &mut copy[at - start..]);
                }
            }
            return;
        }
        let style = self.recipe.style;
        for ((grid, rows), &is_complete) in shape.grids.iter().zip(source).zip(&found.is_complete) {
            let rows = if self.reorders { rows.reordered(symmetry) } else { *rows };
            match &*self.template {
                // Triplets leave their empty cells out.
                Some(template) if is_complete || !style.format.has_triplets() => {
                    let rows = if is_complete { rows } else { rows.with_mark(grid.written_mark) };
                    let copy = outlet.buffer.push(Padded(&template.text).text());
                    template.places.scatter(&rows, &template.text, copy);
                }
                _ => {
                    let grid = rows.to_grid();
                    outlet.push_with(|out| style.write(&grid, b"", out));
                }
            }
        }
    }
}
