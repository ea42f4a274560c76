//! One record's way from input to output, which [`Pipeline::next`] shows in order:
//!
//! 1. Read: the scanner cuts the next item from the text, and parses each of its grids.
//! 2. Check: each grid gets a verdict, by the rules and against any reference.
//! 3. Transform: a symmetry, such as the transpose, is chosen for the record.
//! 4. Write: the grids under that symmetry, or a report of the verdicts.
//!
//! An item is a record, which holds one or more grids, or the text between records. A `Job` takes
//! all four steps and a `Reader` the first two. This module may use every layer but `stream`.

use std::collections::VecDeque;

use crate::check::distinct::{self, Seen};
use crate::check::{Checker, Depth, Expected, Verdict};
use crate::diagnostic::fault::{Fault, Finding};
use crate::diagnostic::{Diagnostic, Error};
use crate::grid::{Grid, Role, Symmetry};
use crate::read::record::{ItemKind, RawEntry, RawRecord};
use crate::read::scanner::{Scanned, Scanner, View};
use crate::write::{Digest, Output, Place};

/// Takes the items of one input through the steps.
pub(crate) struct Pipeline {
    pub(crate) scanner: Scanner,
    /// How many threads search for canonical forms, if those are needed.
    search_threads: Option<usize>,
    /// The items that have been checked ahead, so that the threads have enough to share.
    ahead: VecDeque<Result<Checked, PipelineError>>,
}

/// What the caller supplies for the steps. Without an `output`, nothing is transformed or written.
pub(crate) struct Stages<'s, 'o> {
    /// How much must be found out about an invalid grid.
    pub(crate) depth: Depth,
    pub(crate) reference: Option<&'s mut dyn Expectations>,
    /// The earlier records, which this one must not be equivalent to.
    pub(crate) seen: Option<&'s mut Seen>,
    pub(crate) output: Option<&'s mut Output<'o>>,
}

/// A reference in another input.
pub(crate) trait Expectations {
    /// Moves on, and returns what the next record is compared with.
    fn next(&mut self) -> Result<Expected<'_>, Error>;

    /// What [`next`](Self::next) would return, if that is at hand without reading.
    fn peek(&mut self) -> Option<Expected<'_>>;
}

/// An item that has been through the pipeline.
pub(crate) struct Checked {
    pub(crate) scanned: Scanned,
    /// A verdict for each grid of a record, and none for text.
    pub(crate) verdicts: Vec<Verdict>,
    /// The index of the grid that stands for a valid record, and its symmetry to canonical form.
    canonical: Option<(usize, Symmetry)>,
    /// The hash of the moved grids, if the output plan takes one.
    pub(crate) digest: Digest,
}

/// One grid of a record, to be explained.
pub(crate) struct CheckedGrid<'a> {
    pub(crate) record: &'a RawRecord,
    pub(crate) entry: &'a RawEntry,
    pub(crate) verdict: &'a mut Verdict,
    /// The grid's number in its input, from 1.
    pub(crate) number: u64,
}

/// Why no more of an input can be read.
pub(crate) enum PipelineError {
    Input(Box<Diagnostic>),
    Reference(Error),
}

impl PipelineError {
    pub(crate) fn into_error(self) -> Error {
        match self {
            Self::Input(failure) => Error::from(*failure),
            Self::Reference(error) => error,
        }
    }
}

impl Pipeline {
    pub(crate) const fn new(scanner: Scanner, search_threads: Option<usize>) -> Self {
        Self { scanner, search_threads, ahead: VecDeque::new() }
    }

    /// Takes the next item through every step. `None` if the view holds no more.
    pub(crate) fn next(
        &mut self,
        view: &mut View<'_>,
        mut stages: Stages<'_, '_>,
    ) -> Result<Option<Checked>, PipelineError> {
        // 1 and 2. Read the item and check it.
        let checked = match self.search_threads {
            None => self.read_and_check(view, &mut stages),
            Some(threads) => self.read_and_check_in_batches(view, &mut stages, threads),
        };
        let Some(mut checked) = checked? else { return Ok(None) };
        // A record that is equivalent to an earlier one becomes invalid, if repeats are refused.
        if let Some(finding) = stages.seen.and_then(|seen| checked.refuse_repeat(seen, view)) {
            return Err(PipelineError::Input(self.scanner.failure(finding, view)));
        }
        let Some(output) = stages.output else { return Ok(Some(checked)) };
        let Checked { scanned, verdicts, canonical, digest } = &mut checked;
        let window = view.cursor.window;
        // Stop if the output would lose or garble a part of the item.
        if let Some(fault) = output.refusal(&scanned.item, window.text) {
            let finding = Finding::at(scanned.item.own_span(), fault);
            return Err(PipelineError::Input(self.scanner.failure(finding, view)));
        }
        if verdicts.is_empty() {
            // The text between records is copied, if the output keeps the input's text.
            output.text(&scanned.item, window.text);
        } else {
            // 3. Transform: choose the symmetry, such as the transpose, for each copy.
            let canonical = canonical.map(|(_, symmetry)| symmetry);
            let symmetries = output.symmetries(scanned.number, canonical);
            // 4. Write: the moved grids if all are valid, or the verdicts if those are the task.
            *digest = output.digest(verdicts, symmetries.clone());
            output.record(&scanned.item, verdicts, symmetries, window.text);
            output.verdicts(&scanned.item, verdicts, || scanned.place(view), window);
        }
        Ok(Some(checked))
    }

    /// Reads the next item and, if it is a record, gives each of its grids a verdict.
    fn read_and_check(
        &mut self,
        view: &mut View<'_>,
        stages: &mut Stages<'_, '_>,
    ) -> Result<Option<Checked>, PipelineError> {
        // 1. Read: the container finds a record, and a format fills a builder for each grid.
        let Some(mut scanned) = self.scanner.next(view).map_err(PipelineError::Input)? else {
            return Ok(None);
        };
        // 2. Check: by the rules, and against any reference.
        let mut verdicts = Vec::new();
        if let ItemKind::Record(record) = &mut scanned.item.kind {
            let expected = match &mut stages.reference {
                Some(reference) => reference.next().map_err(PipelineError::Reference)?,
                None => Expected::Nothing,
            };
            let checker = Checker::new(view.cursor.window, stages.depth);
            checker.record(
                record,
                self.scanner.plan.puzzle_field.as_ref(),
                expected,
                &mut verdicts,
            );
        }
        Ok(Some(Checked { scanned, verdicts, canonical: None, digest: Digest::default() }))
    }

    /// Reads and checks the next item, and finds its canonical form. That search is slow, so items
    /// are read ahead in batches, which `threads` share.
    fn read_and_check_in_batches(
        &mut self,
        view: &mut View<'_>,
        stages: &mut Stages<'_, '_>,
        threads: usize,
    ) -> Result<Option<Checked>, PipelineError> {
        if self.ahead.is_empty() {
            while self.ahead.len() < distinct::BATCH
                && self.ahead.back().is_none_or(Result::is_ok)
                && let Some(next) = self.read_and_check(view, stages).transpose()
            {
                self.ahead.push_back(next);
            }
            distinct::in_parallel(self.ahead.make_contiguous(), threads, |next| {
                next.iter_mut().for_each(Checked::find_form)
            });
        }
        self.ahead.pop_front().transpose()
    }
}

impl Checked {
    fn find_form(&mut self) {
        let is_valid = self.verdicts.iter().all(|verdict| verdict.is_valid);
        let Some(record) = self.scanned.item.record().filter(|_| is_valid) else { return };
        let lead = distinct::lead(record.entries.iter().map(|entry| entry.role));
        let mut grids: Vec<Grid> = self.verdicts.iter().map(|verdict| verdict.grid).collect();
        grids[..=lead].rotate_right(1);
        self.canonical = Some((lead, Symmetry::canonical(&grids)));
    }

    /// Makes a repeated record invalid. Returns why the record cannot be compared, if it cannot.
    fn refuse_repeat(&mut self, seen: &mut Seen, view: &mut View<'_>) -> Option<Finding> {
        let ((lead, symmetry), record) = self.canonical.zip(self.scanned.item.record())?;
        let span = record.entries[lead].span;
        let all = record.entries.iter().zip(&self.verdicts);
        let checked = all.filter(|(entry, _)| entry.role != Role::Reference);
        let grids = checked.map(|(_, verdict)| &verdict.grid);
        if let Some(why) = seen.why_incomparable(&self.verdicts[lead].grid, grids) {
            return Some(Finding::at(span, Fault::Incomparable(why)));
        }
        let verdict = &mut self.verdicts[lead];
        let form = symmetry.apply(&verdict.grid);
        if let Some(fault) = seen.repeat(&verdict.grid, &form) {
            (verdict.is_valid, verdict.findings) = (false, vec![Finding::at(span, fault)]);
        } else if seen.adds_records {
            seen.add(&verdict.grid, &form, self.scanned.place(view).line);
        }
        None
    }

    /// Each grid of the record, with its verdict and its number in the input.
    pub(crate) fn grids(&mut self) -> impl Iterator<Item = CheckedGrid<'_>> {
        let Scanned { item, last_grid, .. } = &self.scanned;
        let numbered =
            |record| RawRecord::numbered(record, *last_grid).map(move |each| (record, each));
        let grids = item.record().into_iter().flat_map(numbered).zip(&mut self.verdicts);
        grids.map(|((record, (entry, number)), verdict)| CheckedGrid {
            record,
            entry,
            verdict,
            number,
        })
    }
}

impl Scanned {
    /// Where a report says that the item stands. For an answer in a log, that is the answer's line.
    pub(crate) fn place(&self, view: &mut View<'_>) -> Place {
        let answer = self.item.entries().first().filter(|_| view.cursor.window.options.reads_last);
        let start = answer.map_or(self.item.own_span(), |answer| answer.span).start();
        Place { record: self.number, line: view.locator.locate(start).line }
    }
}
