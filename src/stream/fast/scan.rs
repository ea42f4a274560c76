//! The fast path's main loop: accepts one record after another while each matches a known shape.

use std::ops::Range;

use fearless_simd::Simd;

use super::buffer::{Buffer, FastOutput};
use super::dispatch::dispatch;
use super::path::{Batch, Bounds, FastPath, Numbers, Stretch};
use super::rows::Rows;
use super::shape::Shape;
use super::verdict::CheckerBuffers;
use crate::grid::Grid;
use crate::read::chunks::Padded;
use crate::write::{Digest, Place, Transform};

/// A stretch and the length of its output, before the last record was added.
struct Checkpoint {
    stretch: Stretch,
    written: usize,
}

impl FastPath<'_> {
    /// Finds every stretch in a chunk that starts on `line`. Record numbers are estimated from the
    /// number of lines since `known`.
    pub(in crate::stream) fn scan(
        &self,
        text: Padded<'_>,
        mut line: u64,
        known: Numbers,
        batch: &mut Batch,
    ) {
        batch.context = self.context;
        let Some(shape) = self.shapes.first() else { return };
        let (mut out, mut at, length) =
            (FastOutput::new(&mut batch.out, None), 0, text.text().len());
        while at < length {
            let record = known.record + line.saturating_sub(known.line) / shape.lines.max(1);
            let stretch =
                self.stretch(text, at..length, Numbers { record, line, ..known }, &mut out);
            (at, line) = (stretch.text.end, line + stretch.lines);
            if stretch.counts.records > 0 {
                batch.stretches.push(stretch);
            } else {
                at += memchr::memchr(shape.last_byte, &text.text()[at..])
                    .map_or(length, |end| end + 1);
                line += u64::from(shape.last_byte == b'\n');
            }
        }
    }

    /// Accepts records from the start of `range`, until one is declined or starts past its end.
    pub(in crate::stream) fn stretch(
        &self,
        text: Padded<'_>,
        range: Range<usize>,
        numbers: Numbers,
        out: &mut FastOutput<'_, '_>,
    ) -> Stretch {
        let start = out.buffer.length;
        let mut stretch = Stretch { text: range.start..range.start, numbers, ..Stretch::default() };
        let mut turns_without_progress = 0;
        for shape in self.shapes.iter().cycle() {
            let before = stretch.text.end;
            self.accept(shape, Bounds { text, until: range.end }, &mut stretch, out);
            turns_without_progress =
                if stretch.text.end > before { 1 } else { turns_without_progress + 1 };
            if turns_without_progress == self.shapes.len() {
                break;
            }
        }
        Stretch { out: start..out.buffer.length, ..stretch }
    }

    /// Whether the record at `at` matches `shape`.
    pub(super) fn has_shape(&self, shape: &Shape, text: Padded<'_>, at: usize) -> bool {
        let mut nothing = Stretch { text: at..at, ..Stretch::default() };
        let mut buffer = Buffer::default();
        let mut out = FastOutput::new(&mut buffer, None);
        self.accept(shape, Bounds { text, until: at }, &mut nothing, &mut out)
    }

    /// Extends `stretch` by records of one shape, and says whether the next has that shape too.
    fn accept(
        &self,
        shape: &Shape,
        bounds: Bounds<'_>,
        stretch: &mut Stretch,
        out: &mut FastOutput<'_, '_>,
    ) -> bool {
        self.accept_words(shape, bounds, stretch, out);
        let level = self.level;
        let mut undo = Checkpoint { stretch: stretch.clone(), written: out.buffer.length };
        let has_successor = match shape.grids.len() {
            1 => {
                dispatch!(level, simd => self.accept_with::<_, 1>(simd, shape, bounds, stretch, &mut undo, out))
            }
            2 => {
                dispatch!(level, simd => self.accept_with::<_, 2>(simd, shape, bounds, stretch, &mut undo, out))
            }
            _ => {
                dispatch!(level, simd => self.accept_with::<_, 3>(simd, shape, bounds, stretch, &mut undo, out))
            }
        };
        if shape.needs_successor && !has_successor {
            *stretch = undo.stretch;
            out.truncate(undo.written);
        }
        has_successor
    }

    #[inline(always)]
    fn accept_with<S: Simd, const N: usize>(
        &self,
        simd: S,
        shape: &Shape,
        Bounds { text, until }: Bounds<'_>,
        stretch: &mut Stretch,
        undo: &mut Checkpoint,
        out: &mut FastOutput<'_, '_>,
    ) -> bool {
        let needs_checker = self.needs_checker();
        let (may_drop, mut buffers) = (self.may_drop(shape), CheckerBuffers::default());
        let copies = if self.moves_grids() { self.plan.transform.copies() } else { 0 };
        let (takes_digest, mut reordered) = (self.plan.takes_digest, [Rows::blank(simd); N]);
        while let Some(found) = shape.matches::<S, N>(simd, text, stretch.text.end) {
            let (start, record) =
                (stretch.text.end, stretch.numbers.record + stretch.counts.records);
            if start >= until || !out.make_room() {
                return true;
            }
            if shape.needs_successor {
                // Output that is drained, or a record taken from a reference, cannot be undone.
                if (copies > 1 || self.is_paired) && !self.has_shape(shape, text, found.end) {
                    return true;
                }
                *undo = Checkpoint { stretch: stretch.clone(), written: out.buffer.length };
            }
            let mut columns = found.grids;
            for rows in &mut columns {
                *rows = rows.transposed();
            }
            let is_valid = if !needs_checker && self.is_valid_by_simd(&found, &columns, shape) {
                stretch.counts.add_alike(1, N as u64, true);
                Some(true)
            } else if !needs_checker && N == 1 {
                may_drop.then(|| stretch.counts.add_alike(1, 1, false)).map(|()| false)
            } else {
                let mut grids = [Grid::new(); N];
                for (grid, rows) in grids.iter_mut().zip(found.grids) {
                    *grid = rows.to_grid();
                }
                let line = stretch.numbers.line + stretch.lines + shape.lead_lines;
                let place = Place { record: record + 1, line };
                self.check(shape, &grids, place, &mut buffers, &mut stretch.counts, out)
            };
            let Some(is_valid) = is_valid else { return true };
            (stretch.text.end, stretch.lines) = (found.end, stretch.lines + shape.lines);
            for copy in 0..if is_valid { copies } else { 0 } {
                let drawn;
                let symmetry = match &self.plan.transform {
                    Transform::Fixed(symmetry) => symmetry,
                    _ if copy > 0 && !out.make_room() => return true,
                    random => {
                        drawn = random.symmetry(stretch.numbers.earlier + record, copy);
                        &drawn
                    }
                };
                let mut grids = if symmetry.transposes { &columns } else { &found.grids };
                if self.reorders {
                    for (new, rows) in reordered.iter_mut().zip(grids) {
                        *new = rows.reordered(symmetry);
                    }
                    grids = &reordered;
                }
                if takes_digest {
                    add_to_digest(simd, grids, &mut stretch.counts.digest);
                    if !self.writes {
                        continue;
                    }
                }
                self.write(shape, &found, text, (grids, symmetry), out);
            }
        }
        false
    }
}

/// Hashes `grids`. This stays out of the main loop, whose registers it would take in every run.
#[cold]
#[inline(never)]
fn add_to_digest<S: Simd>(simd: S, grids: &[Rows<S>], digest: &mut Digest) {
    simd.vectorize(
        #[inline(always)]
        || {
            for rows in grids {
                digest.add(&rows.to_grid());
            }
        },
    );
}
