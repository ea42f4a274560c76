//! Judges a record that matches a shape: with SIMD where that is enough, or else with the
//! `Checker`.

use fearless_simd::Simd;

use super::buffer::FastOutput;
use super::path::FastPath;
use super::rows::Rows;
use super::shape::{Match, Shape};
use crate::builder::GridBuilder;
use crate::check::{Checker, Depth, Expected, Verdict};
use crate::grid::{Grid, Role};
use crate::read::doubts::is_a_mask;
use crate::read::record::{RawEntry, RawRecord};
use crate::read::window::Window;
use crate::stream::summary::Counts;
use crate::text::Span;
use crate::write::{Place, ReportRow};

/// Vectors for the `Checker`, reused from one record to the next.
#[derive(Default)]
pub(super) struct CheckerBuffers {
    entries: Vec<RawEntry>,
    verdicts: Vec<Verdict>,
}

impl FastPath<'_> {
    /// Whether a lone grid is valid, or several are solutions that keep the clues of any puzzle.
    #[inline(always)]
    pub(super) fn is_valid_by_simd<S: Simd, const N: usize>(
        &self,
        found: &Match<S, N>,
        columns: &[Rows<S>; N],
        &Shape { puzzle, mark, .. }: &Shape,
    ) -> bool {
        let has_blocks = self.options.rules.has_blocks();
        if N == 1 && !found.is_complete[0] {
            return self.options.partial
                && found.grids[0].has_no_conflict(&columns[0], mark, has_blocks);
        }
        // A puzzle that a valid solution keeps can have no conflict of its own.
        let mut is_valid = true;
        for (index, rows) in found.grids.iter().enumerate() {
            if N == 1 || puzzle != Some(index) {
                is_valid &=
                    found.is_complete[index] && rows.is_solution(&columns[index], has_blocks);
                for (other, clues) in found.grids.iter().enumerate() {
                    is_valid &=
                        other == index || puzzle != Some(other) || clues.is_kept_by(mark, rows);
                }
            }
        }
        is_valid
    }

    /// Whether an invalid record of this shape need only be counted, and can be left out of the
    /// output.
    #[inline(always)]
    pub(super) fn may_drop(&self, shape: &Shape) -> bool {
        let loses_text = self.writes && self.plan.keeps_text && shape.has_lead;
        self.depth < Depth::Everything && !self.options.repair && !loses_text
    }

    /// Checks, counts and reports the record of these `grids`, and returns whether it is valid.
    /// Returns `None` if it needs a diagnostic, which only the general path can give.
    pub(super) fn check(
        &self,
        shape: &Shape,
        grids: &[Grid],
        place: Place,
        buffers: &mut CheckerBuffers,
        counts: &mut Counts,
        out: &mut FastOutput<'_, '_>,
    ) -> Option<bool> {
        let (options, verdicts) = (self.options, &mut buffers.verdicts);
        let expected =
            out.reference.as_mut().map_or(Some(Expected::Nothing), |reference| reference.peek())?;
        let builder = |grid: Grid| GridBuilder::consecutive(grid, 0, options.numbering);
        let blank = || RawEntry::new(Span::default(), builder(Grid::new()));
        buffers.entries.resize_with(grids.len(), blank);
        for (entry, (&grid, own)) in buffers.entries.iter_mut().zip(grids.iter().zip(&shape.grids))
        {
            (entry.builder, entry.partner) = (builder(grid), None);
            entry.role = if own.role == Role::Reference { own.role } else { Role::Independent };
            // All workers share a field's name, so they would wait for each other to clone it.
            if entry.field != own.field {
                entry.field.clone_from(&own.field);
            }
        }
        let mut record =
            RawRecord::new(std::mem::take(&mut buffers.entries), self.plan.style, shape.family);
        let depth = if self.may_drop(shape) { self.depth } else { Depth::Verdict };
        let window = Window::new(b"", true, options, self.purpose);
        Checker::new(window, depth).record(
            &mut record,
            self.puzzle_field.as_ref(),
            expected,
            verdicts,
        );

        let is_valid =
            verdicts.iter().all(|verdict| verdict.is_valid && verdict.findings.is_empty());
        let mut judged = record.entries.iter().zip(verdicts.iter());
        let has_bad_reference =
            judged.any(|(entry, verdict)| entry.role == Role::Reference && !verdict.is_valid);
        let may_be_in_doubt = || grids.len() > 1 && grids.iter().any(is_a_mask);
        let is_settled =
            is_valid || (self.may_drop(shape) && !has_bad_reference && !may_be_in_doubt());
        if is_settled {
            counts.add(&record, verdicts);
            out.reference.iter_mut().for_each(|reference| drop(reference.next()));
            out.queue.iter_mut().for_each(|queue| queue.push(grids));
            if let Some(report) = &self.report {
                let write = |row| {
                    out.push_with(|out| report.write(&ReportRow { place: Some(place), ..row }, out))
                };
                ReportRow::of_record(&record, verdicts, window, write);
            }
        }
        buffers.entries = record.entries;
        is_settled.then_some(is_valid)
    }
}
