//! The fast path for inputs with a grid a line.
//!
//! It accepts a line that is regular and valid, and writes what the general path would. Any other
//! line it declines, without saying why: the scanner then reads that one.
//!
//! Everything that takes a `Simd` is inlined into the one function that `dispatch!` compiles for
//! each instruction set. A call that is not would fall back to the baseline.

mod line;
mod rows;
mod triplets;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::output::{Plan, Task};
use crate::diagnostic::problem::TEXT_LIMIT;
use crate::format::Layout;
use crate::options::{Format, Numbering, Options};
use crate::text::lines;
use rows::Rows;

/// What the fast path made of a chunk. The text between accepted lines was declined.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) out: Vec<u8>,
    pub(super) accepted: Vec<Accepted>,
}

/// Consecutive accepted lines.
pub(super) struct Accepted {
    pub(super) text: Range<usize>,
    pub(super) out: Range<usize>,
    pub(super) lines: u64,
    pub(super) grids: u64,
}

#[derive(Clone, Copy)]
pub(super) struct FastPath {
    level: Level,
    layout: Layout,
    plan: Plan,
    numbering: Numbering,
    has_blocks: bool,
    partial: bool,
}

impl FastPath {
    /// `None` where each grid needs the general path.
    pub(super) fn new(layout: Layout, options: &Options, plan: Plan) -> Option<Self> {
        let applies = layout.is_line_by_line()
            && options.placements.is_empty()
            && options.region_threads.is_none()
            && plan.task != Task::Show;
        let Options { numbering, partial, .. } = *options;
        let has_blocks = options.rules.has_blocks();
        applies.then(|| Self { level: Level::new(), layout, plan, numbering, has_blocks, partial })
    }

    pub(super) fn scan(&self, text: &[u8], batch: &mut Batch) {
        batch.out.clear();
        batch.accepted.clear();
        // So long a chunk starts with a line that may be past the limit.
        if text.len() > TEXT_LIMIT {
            return;
        }
        if self.plan.keeps_text() {
            batch.out.extend_from_slice(text);
        }
        dispatch!(self.level, simd => self.scan_with(simd, text, batch));
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&self, simd: S, text: &[u8], batch: &mut Batch) {
        let mut at = 0;
        while at < text.len() {
            let (start, out_start) = (at, batch.out.len());
            let (mut line_count, mut grids) = (0, 0);
            while let Some((end, found)) = match self.layout {
                Layout::Line(columns) => {
                    line::accept(simd, self, columns, text, at, &mut batch.out)
                }
                _ => triplets::accept(simd, self, text, at, &mut batch.out),
            } {
                (at, line_count, grids) = (end, line_count + 1, grids + found);
            }
            if grids > 0 {
                let out =
                    if self.plan.keeps_text() { start..at } else { out_start..batch.out.len() };
                batch.accepted.push(Accepted { text: start..at, out, lines: line_count, grids });
            }
            at += lines(&text[at..]).next().map_or(0, |declined| declined.span.end());
        }
    }

    /// Appends a grid in the output's format.
    #[inline(always)]
    fn write<S: Simd>(&self, rows: &Rows<S>, is_complete: bool, out: &mut Vec<u8>) {
        let style = self.plan.style;
        if is_complete && matches!(style.format, Format::Triplets | Format::TripletLines) {
            triplets::write(rows, out);
        } else {
            out.extend_from_slice(style.gap());
            style.write(&rows.to_grid(), out);
        }
    }
}
