//! Writes the records that the fast path accepts, as the general path would.

use fearless_simd::Simd;

use super::buffer::FastOutput;
use super::path::FastPath;
use super::rows::Rows;
use super::shape::{Match, Shape, ShapeKind};
use super::triplets;
use crate::grid::Symmetry;
use crate::options::Numbering;
use crate::read::chunks::Padded;
use crate::triplets::write_triplets;

impl FastPath<'_> {
    /// Writes the record `found`, with `grids` in place of its own.
    #[inline(always)]
    pub(super) fn write<S: Simd, const N: usize>(
        &self,
        shape: &Shape,
        found: &Match<S, N>,
        text: Padded<'_>,
        (grids, symmetry): (&[Rows<S>; N], &Symmetry),
        out: &mut FastOutput<'_, '_>,
    ) {
        let (shapes, start, end) = (&shape.grids, found.start, found.end);
        if shape.rewritten.is_some() || matches!(shape.kind, ShapeKind::Fields(_)) {
            // What is written now overwrites any text that was copied ahead.
            out.truncate(out.buffer.length);
        }
        if let ShapeKind::Fields(syntax) = shape.kind {
            return syntax.write(&grids[0].to_grid(), out.buffer);
        }
        if let Some(own_length) = shape.rewritten.filter(|_| shape.has_lead) {
            out.buffer.push(&text.0[start..end - own_length]);
        } else if self.plan.keeps_text && shape.rewritten.is_none() {
            let copy = out.copy(text.0, start..end);
            match shape.kind {
                ShapeKind::Triplets(_, numbering) => {
                    let (own, is_complete) = (&mut copy[..end - start], found.is_complete[0]);
                    let symmetry = (!is_complete).then_some(symmetry);
                    triplets::replace(own, &grids[0].to_grid(), symmetry, numbering);
                }
                _ => {
                    for (index, &at) in found.starts.iter().enumerate() {
                        let cell_map = &shapes[index].cell_map;
                        cell_map.scatter(&grids[index], &text.0[at..], &mut copy[at - start..]);
                    }
                }
            }
            return out.keep(end - start);
        }
        for (index, rows) in grids.iter().enumerate() {
            match (&self.template, found.is_complete[index]) {
                (Some(template), is_complete) => {
                    let mark = shapes[index].written_mark;
                    let rows = if is_complete { *rows } else { rows.with_mark(mark) };
                    let copy = out.buffer.push(Padded(&template.text).text());
                    template.cell_map.scatter(&rows, &template.text, copy);
                }
                (None, true) => triplets::write(rows, out.buffer.advance(triplets::FULL_LINE + 1)),
                (None, false) => {
                    let grid = rows.to_grid();
                    out.push_with(|out| write_triplets(&grid, Numbering::default(), out));
                }
            }
        }
        if shape.rewritten.is_some() {
            let has_return = text.0[end - 2..end] == *b"\r\n";
            out.truncate(out.buffer.length - usize::from(has_return));
            out.buffer.push(if has_return { b"\r\n" } else { b"" });
        }
    }
}
