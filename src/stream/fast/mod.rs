//! The fast path: records that have the [shape](shape) of one that the general path has read.
//!
//! It accepts such a record if it is valid, or if errors are only being counted, and writes what
//! the general path would. Any other it declines, without saying why: the scanner reads that one.
//!
//! Everything that takes a `Simd` is inlined into the one function that `dispatch!` compiles for
//! each instruction set. A call that is not would fall back to the baseline.

mod dispatch;
mod learner;
mod places;
mod rows;
mod shape;
mod triplets;
mod verdict;
mod words;
mod write;

pub(super) use learner::Learner;
pub(super) use write::{Buffer, FastOutput};

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, Simd};

use super::summary::Counts;
use crate::container::Context;
use crate::grid::{Grid, Symmetry};
use crate::input::chunks::Padded;
use crate::judge::Depth;
use crate::options::Options;
use crate::output::{Output, OutputPlan, Report, Transform};
use crate::record::Role;
use dispatch::dispatch;
use rows::Rows;
use shape::Shape;
use verdict::JudgeBuffers;
use write::Template;

/// What a worker made of a chunk. It has only guessed where the records start, so a stretch counts
/// only if the driver arrives at its start, in the same context and with the same numbers.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) context: Option<Context>,
    pub(super) stretches: Vec<Stretch>,
    pub(super) out: Buffer,
}

/// Accepted records, one after the other.
#[derive(Clone, Default)]
pub(super) struct Stretch {
    pub(super) text: Range<usize>,
    pub(super) out: Range<usize>,
    pub(super) numbers: Numbers,
    pub(super) lines: u64,
    pub(super) counts: Counts,
}

/// Where in its input, and in its job, a stretch starts.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Numbers {
    /// The records of earlier inputs.
    pub(super) earlier: u64,
    /// The records before it in this input.
    pub(super) record: u64,
    pub(super) line: u64,
}

#[derive(Clone)]
pub(super) struct FastPath<'a> {
    /// That in which the shapes hold.
    pub(super) context: Option<Context>,
    shapes: Arc<[Shape]>,
    level: Level,
    options: &'a Options,
    plan: OutputPlan,
    report: Option<Report>,
    template: Arc<Option<Template>>,
    /// Whether the symmetry does more than transpose.
    reorders: bool,
    writes: bool,
    depth: Depth,
}

impl<'a> FastPath<'a> {
    fn new(level: Level, options: &'a Options, output: &Output<'_>) -> Self {
        let plan = output.plan;
        let plain = [Symmetry::IDENTITY, Symmetry::TRANSPOSE].map(Transform::Fixed);
        Self {
            context: None,
            shapes: Arc::new([]),
            level,
            options,
            plan,
            report: output.report.clone(),
            template: Arc::new(Template::of(plan.style)),
            reorders: !plain.contains(&plan.transform),
            writes: plan.task.writes_grids(),
            depth: Depth::Everything,
        }
    }

    /// Keeps up with the job. Neither of these ever goes back, so an old copy is merely slower.
    pub(super) const fn follow(&mut self, depth: Depth, has_stopped: bool) {
        self.depth = depth;
        self.writes &= !has_stopped;
    }

    /// Whether what it writes for a record depends on the record's number.
    pub(super) const fn needs_numbers(&self) -> bool {
        self.report.is_some()
            || (self.writes && matches!(self.plan.transform, Transform::Random { .. }))
    }

    const fn needs_judge(&self) -> bool {
        self.report.is_some() || self.options.reference_field.is_some()
    }

    /// In fewer bytes than this, it may decline a record only because it cannot see the next.
    pub(super) fn reach(&self) -> usize {
        let shapes = self.shapes.iter().filter(|shape| shape.needs_successor);
        shapes.map(|shape| 3 * shape.length).max().unwrap_or(0)
    }

    /// Finds every stretch in a chunk that starts on `line`. The records before it are reckoned from
    /// its distance to a place whose numbers are `known`.
    pub(super) fn scan(
        &self,
        text: Padded<'_>,
        (mut line, known): (u64, Numbers),
        batch: &mut Batch,
    ) {
        batch.stretches.clear();
        (batch.out.length, batch.context) = (0, self.context);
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

    /// Whether its output is small enough for a worker to hold that of a whole chunk.
    pub(super) fn suits_workers(&self) -> bool {
        !self.writes || self.plan.transform.copies() == 1
    }

    /// Accepts records from the start of `range`, until one is declined or starts past its end.
    pub(super) fn stretch(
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
            self.accept(shape, (text, range.end), &mut stretch, out);
            turns_without_progress =
                if stretch.text.end > before { 1 } else { turns_without_progress + 1 };
            if turns_without_progress == self.shapes.len() {
                break;
            }
        }
        Stretch { out: start..out.buffer.length, ..stretch }
    }

    fn has_shape(&self, shape: &Shape, text: Padded<'_>, at: usize) -> bool {
        let mut nothing = Stretch { text: at..at, ..Stretch::default() };
        self.accept(
            shape,
            (text, at),
            &mut nothing,
            &mut FastOutput::new(&mut Buffer::default(), None),
        )
    }

    /// Extends `stretch` by records of one shape, and says whether the next has that shape too.
    fn accept(
        &self,
        shape: &Shape,
        bounds: (Padded<'_>, usize),
        stretch: &mut Stretch,
        out: &mut FastOutput<'_, '_>,
    ) -> bool {
        self.accept_words(shape, bounds, stretch, out);
        let (level, mut before_last) = (self.level, (stretch.clone(), out.buffer.length));
        let state = (&mut *stretch, &mut before_last);
        let has_successor = match shape.grids.len() {
            1 => {
                dispatch!(level, simd => self.accept_with::<_, 1>(simd, shape, bounds, state, out))
            }
            2 => {
                dispatch!(level, simd => self.accept_with::<_, 2>(simd, shape, bounds, state, out))
            }
            _ => {
                dispatch!(level, simd => self.accept_with::<_, 3>(simd, shape, bounds, state, out))
            }
        };
        if shape.needs_successor && !has_successor {
            *stretch = before_last.0;
            out.truncate(before_last.1);
        }
        has_successor
    }

    /// Keeps in `before_last` the stretch and the length of the output without the last record.
    #[inline(always)]
    fn accept_with<S: Simd, const N: usize>(
        &self,
        simd: S,
        shape: &Shape,
        (text, until): (Padded<'_>, usize),
        (stretch, before_last): (&mut Stretch, &mut (Stretch, usize)),
        out: &mut FastOutput<'_, '_>,
    ) -> bool {
        let Some(shapes) = shape.grids.first_chunk::<N>() else { return false };
        let puzzle = shapes.iter().position(|grid| grid.role == Role::Puzzle);
        let mark = shapes[puzzle.unwrap_or(0)].mark.unwrap_or(b'0');
        let needs_judge = self.needs_judge();
        let (may_drop, mut buffers) = (self.may_drop(shape), JudgeBuffers::default());
        let copies = if self.writes { self.plan.transform.copies() } else { 0 };
        let mut reordered = [Rows::blank(simd); N];
        while let Some(found) = shape.matches::<S, N>(simd, text, stretch.text.end) {
            let (start, record) =
                (stretch.text.end, stretch.numbers.record + stretch.counts.records);
            if start >= until || !out.make_room() {
                return true;
            }
            if shape.needs_successor {
                // Copies may be passed on, and could then not be taken back.
                if copies > 1 && !self.has_shape(shape, text, found.end) {
                    return true;
                }
                *before_last = (stretch.clone(), out.buffer.length);
            }
            let mut columns = found.grids;
            for rows in &mut columns {
                *rows = rows.transposed();
            }
            let is_valid = if !needs_judge
                && self.is_plainly_valid(&found, &columns, (puzzle, mark))
            {
                stretch.counts.add_alike(1, N as u64, true);
                Some(true)
            } else if !needs_judge && N == 1 {
                may_drop.then(|| stretch.counts.add_alike(1, 1, false)).map(|()| false)
            } else {
                let mut grids = [Grid::new(); N];
                for (grid, rows) in grids.iter_mut().zip(found.grids) {
                    *grid = rows.to_grid();
                }
                let place = (record + 1, stretch.numbers.line + stretch.lines + shape.lead_lines);
                self.judge((shape, &grids), place, (&mut buffers, &mut stretch.counts), out)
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
                self.write((shapes, &found), (text, start), grids, out);
            }
        }
        false
    }
}
