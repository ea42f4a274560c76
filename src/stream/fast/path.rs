//! The fast path's settings and known shapes (`FastPath`), and its results (`Stretch`, `Batch`).

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;

use super::buffer::{Buffer, Template};
use super::shape::Shape;
use crate::check::Depth;
use crate::diagnostic::fault::FieldName;
use crate::grid::Symmetry;
use crate::options::Options;
use crate::read::chunks::Padded;
use crate::read::container::Context;
use crate::read::scanner::{Passed, Scanner};
use crate::read::window::Purpose;
use crate::stream::summary::Counts;
use crate::write::{OutputPlan, Report, Transform};

/// The end of a record may depend on the whole of the next, which may be longer than the first.
const LOOKAHEAD_RECORDS: usize = 3;

/// Some text, and the offset in it from which no more records are taken.
#[derive(Clone, Copy)]
pub(super) struct Bounds<'a> {
    pub(super) text: Padded<'a>,
    pub(super) until: usize,
}

/// The stretches that a worker found in a chunk, and their output. The worker has only guessed
/// where records start, so the driver uses a stretch only if it arrives at that start, in the same
/// context and with the same numbers.
#[derive(Default)]
pub(in crate::stream) struct Batch {
    pub(in crate::stream) context: Option<Context>,
    pub(in crate::stream) stretches: Vec<Stretch>,
    pub(in crate::stream) out: Buffer,
}

/// A run of consecutive accepted records, with its ranges in the input text and in the output.
#[derive(Clone, Default)]
pub(in crate::stream) struct Stretch {
    pub(in crate::stream) text: Range<usize>,
    pub(in crate::stream) out: Range<usize>,
    pub(in crate::stream) numbers: Numbers,
    pub(in crate::stream) lines: u64,
    pub(in crate::stream) counts: Counts,
}

impl Stretch {
    /// The stretch as the scanner needs it, to move its cursor to `end`.
    pub(in crate::stream) const fn passed(&self, end: usize) -> Passed {
        let Counts { records, valid, invalid, .. } = self.counts;
        Passed { end, lines: self.lines, records, grids: valid + invalid }
    }
}

/// Where in its input, and in its job, a stretch starts.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::stream) struct Numbers {
    /// How many records the job's earlier inputs had.
    pub(in crate::stream) earlier: u64,
    /// How many records of this input come before the stretch.
    pub(in crate::stream) record: u64,
    pub(in crate::stream) line: u64,
}

#[derive(Clone)]
pub(in crate::stream) struct FastPath<'a> {
    /// The context in which the shapes were learnt. They hold in no other.
    pub(in crate::stream) context: Option<Context>,
    pub(super) shapes: Arc<[Shape]>,
    pub(super) level: Level,
    pub(super) options: &'a Options,
    pub(super) purpose: Purpose,
    pub(super) puzzle_field: Option<FieldName>,
    pub(super) plan: OutputPlan,
    pub(super) report: Option<Report>,
    /// The template for grids that are written afresh, made when the first shape is learnt.
    /// Triplets have none, and kept text needs none.
    pub(super) template: Option<Arc<Template>>,
    /// Whether the symmetry does more than transpose.
    pub(super) reorders: bool,
    /// Whether the records are paired with those of another input, as answers or as their
    /// reference.
    pub(super) is_paired: bool,
    pub(super) writes: bool,
    pub(super) depth: Depth,
}

impl<'a> FastPath<'a> {
    pub(in crate::stream) fn new(
        level: Level,
        options: &'a Options,
        scanner: &Scanner,
        plan: OutputPlan,
        report: Option<Report>,
        is_paired: bool,
    ) -> Self {
        let plain = [Symmetry::IDENTITY, Symmetry::TRANSPOSE].map(Transform::Fixed);
        Self {
            context: None,
            shapes: Arc::new([]),
            level,
            options,
            purpose: scanner.purpose,
            puzzle_field: scanner.plan.puzzle_field.clone(),
            plan,
            report,
            is_paired,
            template: None,
            reorders: !plain.contains(&plan.transform),
            writes: plan.task.writes_grids(),
            depth: Depth::Everything,
        }
    }

    /// Copies the job's state. A worker's older copy is safe: the depth only falls and writing
    /// never restarts, so that copy only declines more.
    pub(in crate::stream) const fn update(&mut self, depth: Depth, has_stopped: bool) {
        self.depth = depth;
        self.writes &= !has_stopped;
    }

    /// Whether the moved grids are needed, to be written or hashed.
    pub(super) const fn moves_grids(&self) -> bool {
        self.writes || self.plan.takes_digest
    }

    /// Whether the output for a record depends on the record's number.
    pub(in crate::stream) const fn needs_numbers(&self) -> bool {
        self.report.is_some()
            || (self.moves_grids() && matches!(self.plan.transform, Transform::Random { .. }))
    }

    /// Whether every record must go through the `Checker`, because SIMD alone cannot judge it.
    pub(super) const fn needs_checker(&self) -> bool {
        self.report.is_some()
            || self.options.reference_field.is_some()
            || self.is_paired
            || self.options.unique
    }

    /// How many bytes the fast path must see. With fewer, it may decline a record only because it
    /// cannot see the next.
    pub(in crate::stream) fn lookahead(&self) -> usize {
        let shapes = self.shapes.iter().filter(|shape| shape.needs_successor);
        shapes.map(|shape| LOOKAHEAD_RECORDS * shape.length).max().unwrap_or(0)
    }

    /// Whether a worker can take a chunk by itself, and hold all of its output.
    pub(in crate::stream) fn suits_workers(&self) -> bool {
        !self.is_paired && (!self.writes || self.plan.transform.copies() == 1)
    }
}
