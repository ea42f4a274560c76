//! The fast path: records that have the [shape](shape) of one that the general path has read.
//!
//! It accepts such a record if it is valid, or if errors are only being counted, and writes what
//! the general path would. Any other it declines, without saying why: the scanner reads that one.
//!
//! Everything that takes a `Simd` is inlined into the one function that `dispatch!` compiles for
//! each instruction set. A call that is not would fall back to the baseline.

mod learner;
mod places;
mod rows;
mod shape;
mod triplets;
mod verdict;
mod write;

pub(super) use learner::Learner;
pub(super) use write::{Buffer, Outlet};

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::source::Padded;
use super::summary::Counts;
use crate::container::Context;
use crate::grid::{Grid, Symmetry};
use crate::judge::Depth;
use crate::options::Options;
use crate::output::{Output, Recipe, Report, Transform};
use rows::Rows;
use shape::{MOST_GRIDS, Match, Shape};
use verdict::Docket;
use write::Template;

/// What a worker made of a chunk. It has only guessed where the records start, so a stretch counts
/// only if the driver arrives at its start, in the same context.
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
    pub(super) lines: u64,
    pub(super) counts: Counts,
}

/// Where in its input, and in its job, a stretch starts.
#[derive(Clone, Copy, Default)]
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
    recipe: Recipe,
    report: Option<Report>,
    template: Arc<Option<Template>>,
    /// Whether the symmetry does more than transpose.
    reorders: bool,
    writes: bool,
    depth: Depth,
}

impl<'a> FastPath<'a> {
    fn new(level: Level, options: &'a Options, output: &Output<'_>) -> Self {
        let recipe = output.recipe;
        let plain = [Symmetry::IDENTITY, Symmetry::TRANSPOSE].map(Transform::Fixed);
        Self {
            context: None,
            shapes: Arc::new([]),
            level,
            options,
            recipe,
            report: output.report.clone(),
            template: Arc::new(Template::of(recipe.style)),
            reorders: !plain.contains(&recipe.transform),
            writes: recipe.task.writes_grids(),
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
            || (self.writes && matches!(self.recipe.transform, Transform::Random { .. }))
    }

    /// In fewer bytes than this, it may decline a record only because it cannot see the next.
    pub(super) fn reach(&self) -> usize {
        let shapes = self.shapes.iter().filter(|shape| shape.needs_successor);
        shapes.map(|shape| 3 * shape.length).max().unwrap_or(0)
    }

    /// Finds every stretch in a chunk.
    pub(super) fn scan(path: Option<&Self>, text: Padded<'_>, batch: &mut Batch) {
        batch.stretches.clear();
        (batch.out.length, batch.context) = (0, path.and_then(|path| path.context));
        let Some((path, shape)) = path.and_then(|path| Some((path, path.shapes.first()?))) else {
            return;
        };
        let (mut outlet, mut at, length) =
            (Outlet::new(&mut batch.out, None), 0, text.text().len());
        while at < length {
            let stretch = path.stretch(text, at..length, Numbers::default(), &mut outlet);
            at = stretch.text.end;
            if stretch.counts.records > 0 {
                batch.stretches.push(stretch);
            } else {
                at += memchr::memchr(shape.last_byte, &text.text()[at..])
                    .map_or(length, |end| end + 1);
            }
        }
    }

    /// Accepts records from the start of `range`, until one is declined or starts past its end.
    pub(super) fn stretch(
        &self,
        text: Padded<'_>,
        range: Range<usize>,
        numbers: Numbers,
        outlet: &mut Outlet<'_, '_>,
    ) -> Stretch {
        let start = outlet.buffer.length;
        let mut stretch = Stretch { text: range.start..range.start, ..Stretch::default() };
        let mut turns_without_progress = 0;
        for shape in self.shapes.iter().cycle() {
            let before = stretch.text.end;
            dispatch!(self.level, simd => self.accept(simd, shape, (text, range.end), numbers, &mut stretch, outlet));
            turns_without_progress =
                if stretch.text.end > before { 1 } else { turns_without_progress + 1 };
            if turns_without_progress == self.shapes.len() {
                break;
            }
        }
        Stretch { out: start..outlet.buffer.length, ..stretch }
    }

    fn has_shape(&self, shape: &Shape, text: Padded<'_>, at: usize) -> bool {
        dispatch!(self.level, simd => shape.matches(simd, text, at, &mut blank_match(simd)))
            .is_some()
    }

    /// Extends `stretch` by the records of one shape.
    #[inline(always)]
    fn accept<S: Simd>(
        &self,
        simd: S,
        shape: &Shape,
        (text, until): (Padded<'_>, usize),
        numbers: Numbers,
        stretch: &mut Stretch,
        outlet: &mut Outlet<'_, '_>,
    ) -> Option<()> {
        let (mut one, mut other) = (blank_match(simd), blank_match(simd));
        let mut columns = one.grids;
        let (mut found, mut next, mut docket) = (&mut one, &mut other, Docket::default());
        let count = shape.grids.len().min(MOST_GRIDS);
        let needs_judge = self.report.is_some() || self.options.reference_field.is_some();
        let mut has_next = false;
        while stretch.text.end < until {
            let start = stretch.text.end;
            // One call serves both, since each is compiled in full.
            shape.matches(simd, text, if has_next { found.end } else { start }, next)?;
            let is_settled = has_next || !shape.needs_successor;
            if !has_next {
                (found, next) = (next, found);
            }
            has_next = shape.needs_successor;
            if !is_settled {
                continue;
            }
            for index in 0..count {
                columns[index] = found.grids[index].transposed();
            }
            let record = numbers.record + stretch.counts.records;
            let is_valid = if !needs_judge && self.is_plainly_valid(shape, found, &columns) {
                stretch.counts.add_alike(count as u64, true);
                true
            } else if !needs_judge && count == 1 {
                self.may_drop(shape).then(|| stretch.counts.add_alike(1, false))?;
                false
            } else {
                let mut grids = [Grid::new(); MOST_GRIDS];
                for index in 0..count {
                    grids[index] = found.grids[index].to_grid();
                }
                let place = (record + 1, numbers.line + stretch.lines + shape.lead_lines);
                self.ask_the_judge(
                    (shape, &grids[..count]),
                    place,
                    (&mut docket, &mut stretch.counts),
                    outlet,
                )?
            };
            (stretch.text.end, stretch.lines) = (found.end, stretch.lines + shape.lines);
            for copy in 0..if is_valid && self.writes { self.recipe.transform.copies() } else { 0 }
            {
                let symmetry = self.recipe.transform.symmetry(numbers.earlier + record, copy);
                self.write((shape, found, &columns), (text, start), &symmetry, outlet);
                outlet.make_room().then_some(())?;
            }
            outlet.make_room().then_some(())?;
            if has_next {
                (found, next) = (next, found);
            }
        }
        Some(())
    }
}

#[inline(always)]
fn blank_match<S: Simd>(simd: S) -> Match<S> {
    let grids = [Rows::load(simd, &[0; 81]); MOST_GRIDS];
    Match { grids, is_complete: [false; MOST_GRIDS], starts: [0; MOST_GRIDS], end: 0 }
}
