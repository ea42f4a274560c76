//! Writes the records that the fast path accepts, as the general path would.

use fearless_simd::Simd;

use super::buffer::FastOutput;
use super::path::FastPath;
use super::rows::Rows;
use super::shape::{GridShape, Match};
use super::triplets;
use crate::read::chunks::Padded;

impl FastPath<'_> {
    /// Writes the record that `found` is, with `grids` in place of its own.
    #[inline(always)]
    pub(super) fn write<S: Simd, const N: usize>(
        &self,
        shapes: &[GridShape; N],
        found: &Match<S, N>,
        text: Padded<'_>,
        grids: &[Rows<S>; N],
        out: &mut FastOutput<'_, '_>,
    ) {
        if self.plan.keeps_text {
            let start = found.start;
            let copy = out.copy(text.0, start..found.end);
            for (index, &at) in found.starts.iter().enumerate() {
                shapes[index].places.scatter(&grids[index], &text.0[at..], &mut copy[at - start..]);
            }
            return out.keep(found.end - start);
        }
        for (index, rows) in grids.iter().enumerate() {
            match (&self.template, found.is_complete[index]) {
                (Some(template), is_complete) => {
                    let rows = if is_complete {
                        *rows
                    } else {
                        rows.with_mark(shapes[index].written_mark)
                    };
                    let copy = out.buffer.push(Padded(&template.text).text());
                    template.places.scatter(&rows, &template.text, copy);
                }
                (None, true) => triplets::write(rows, out.buffer.advance(triplets::FULL_LINE + 1)),
                (None, false) => {
                    let grid = rows.to_grid();
                    out.push_with(|out| self.plan.style.write(&grid, b"", out));
                }
            }
        }
    }
}
