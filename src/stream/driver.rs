//! Runs one input of a job: takes its chunks in order, and reads each record by the fast path if it
//! can, or else by the general path.

use std::io;
use std::ops::ControlFlow;

use super::collector::Collector;
use super::fast::{Batch, Buffer, FastOutput, FastPath, Learner, Numbers, Stretch};
use super::general::{GeneralPath, is_routine};
use super::reference::Prefetch;
use crate::pipeline::{Pipeline, PipelineError};
use crate::read::chunks::{Chunk, Padded, Remainder};
use crate::read::scanner::View;

pub(super) struct Driver<'a> {
    pub(super) pipeline: Pipeline,
    pub(super) collector: Collector<'a>,
    /// The owner of the fast path, or `None` if every record needs the general path.
    pub(super) learner: Option<Learner<'a>>,
    /// `Some` once nothing more is to be read. It holds the result of writing.
    pub(super) end: Option<io::Result<()>>,
    remainder: Remainder,
    buffer: Buffer,
    /// Whether the cursor is at the end of a record, the only place where the fast path can start.
    is_after_record: bool,
    /// The state after a recent [routine](is_routine) record, for workers to start from.
    general: Option<GeneralPath<'a>>,
}

/// What a worker can do for its chunk before its turn with the driver.
#[derive(Clone)]
pub(super) struct WorkerTask<'a> {
    /// The fast path, and the numbers of a recent record, from which to estimate the chunk's own.
    pub(super) fast: Option<(FastPath<'a>, Numbers)>,
    general: Option<GeneralPath<'a>>,
    reference: Option<Prefetch>,
}

impl WorkerTask<'_> {
    /// Adds to `batch` the stretches of `chunk`, which starts on `line`.
    pub(super) fn run(&self, chunk: &Chunk, line: u64, batch: &mut Batch) {
        self.reference.iter().for_each(Prefetch::read_ahead);
        self.fast.iter().for_each(|(path, known)| path.scan(chunk.padded(), line, *known, batch));
        if let Some(general) = self.general.as_ref().filter(|_| batch.stretches.is_empty()) {
            general.scan(chunk, batch);
        }
    }
}

/// The part of a worker's batch that the driver has not yet reached.
struct WorkerResult<'a> {
    batch: &'a Batch,
    stretches: &'a [Stretch],
    /// Where the chunk starts in the driver's text, which begins with the previous chunk's
    /// remainder.
    offset: usize,
}

impl<'a> Driver<'a> {
    pub(super) fn new(
        pipeline: Pipeline,
        collector: Collector<'a>,
        learner: Option<Learner<'a>>,
    ) -> Self {
        Self {
            pipeline,
            collector,
            learner,
            end: None,
            remainder: Remainder::default(),
            buffer: Buffer::default(),
            is_after_record: false,
            general: None,
        }
    }

    /// Whether the input is a collection in which a record may cost far more than reading it. To
    /// count a hard puzzle's solutions takes as long as to check a thousand grids.
    pub(super) const fn has_costly_records(&self) -> bool {
        self.collector.options.unique && self.pipeline.scanner.plan.first_grids > 1
    }

    pub(super) fn worker_task(&self) -> WorkerTask<'a> {
        let path =
            self.learner.as_ref().map(|learner| &learner.path).filter(|path| path.suits_workers());
        let allows_general = path.is_some_and(|path| !path.needs_numbers());
        WorkerTask {
            fast: path.map(|path| (path.clone(), self.numbers(self.pipeline.scanner.line()))),
            general: self.general.clone().filter(|_| allows_general),
            reference: self.collector.reference.as_ref().and_then(|reference| reference.prefetch()),
        }
    }

    const fn numbers(&self, line: u64) -> Numbers {
        let earlier = self.collector.output.history.records;
        Numbers { earlier, record: self.pipeline.scanner.records, line }
    }

    /// The line on which the next chunk starts.
    pub(super) fn next_line(&self) -> u64 {
        self.pipeline.scanner.line() + self.remainder.lines()
    }

    /// Takes the next chunk, a worker's `batch` for it, and the result of reading it (`filled`).
    /// Breaks when nothing more is to be read.
    pub(super) fn take(
        &mut self,
        chunk: &Chunk,
        batch: &Batch,
        filled: io::Result<()>,
    ) -> ControlFlow<()> {
        let mut remainder = std::mem::take(&mut self.remainder);
        let (scanner, options) = (&self.pipeline.scanner, self.collector.options);
        let read = match filled {
            Ok(()) => remainder.offer(chunk, scanner.reach(), |text| self.read(text, chunk, batch)),
            Err(error) => Err(PipelineError::Input(scanner.read_error(&error, options))),
        };
        self.remainder = remainder;
        let collector = &mut self.collector;
        match read {
            Ok(()) if collector.output.has_failed() => self.end = Some(collector.output.flush()),
            Ok(()) if chunk.is_last => collector.summary.is_whole = true,
            // Do not flush before the second grid, because a lone grid may be drawn instead.
            Ok(()) if collector.summary.grids() < 2 => return ControlFlow::Continue(()),
            Ok(()) => match collector.output.flush() {
                Ok(()) => return ControlFlow::Continue(()),
                Err(error) => self.end = Some(Err(error)),
            },
            Err(PipelineError::Input(failure)) => collector.fail(*failure),
            Err(PipelineError::Reference(error)) => collector.fail_in_reference(error),
        }
        self.end.get_or_insert(Ok(()));
        ControlFlow::Break(())
    }

    /// Reads `text`, which ends with `chunk`, and returns how many of its bytes were consumed.
    fn read(
        &mut self,
        text: Padded<'_>,
        chunk: &Chunk,
        batch: &Batch,
    ) -> Result<usize, PipelineError> {
        let mut view =
            self.pipeline.scanner.view(text.text(), chunk.is_last, self.collector.options);
        let offset = text.0.len() - chunk.padded().0.len();
        let mut result = WorkerResult { batch, stretches: &batch.stretches, offset };
        self.learner.iter_mut().for_each(Learner::drop_observation);
        let mut has_new_state = false;
        while !self.collector.output.has_failed() {
            let at = view.cursor.at;
            match self.read_fast(text, &mut view, &mut result) {
                ControlFlow::Break(()) => break,
                ControlFlow::Continue(()) if view.cursor.at > at => continue,
                ControlFlow::Continue(()) => {}
            }
            if let Some(learner) = self.learner.as_mut().filter(|_| self.is_after_record) {
                learner.begin(&mut view.cursor, self.pipeline.scanner.container.context());
            }
            let Some(mut checked) = self.pipeline.next(&mut view, self.collector.stages())? else {
                break;
            };
            let scanner = &self.pipeline.scanner;
            self.collector.take(&mut checked, scanner, &mut view);
            let item = &checked.scanned.item;
            self.is_after_record = item.record().is_some();
            if !has_new_state && self.is_ready() && is_routine(&checked, text.text()) {
                self.general = Some(GeneralPath::new(scanner, &self.collector));
                has_new_state = true;
            }
            if let Some(learner) = &mut self.learner {
                let has_stopped = self.collector.output.history.has_stopped;
                learner.path.update(self.collector.depth(), has_stopped);
                learner.watch(item, text, &mut view.cursor, scanner.container.context());
            }
        }
        Ok(self.pipeline.scanner.leave(view))
    }

    /// Whether a [`Stretch`] can start at the cursor.
    fn is_ready(&self) -> bool {
        self.is_after_record && self.learner.is_some() && self.collector.output.is_steady()
    }

    /// Counts and writes the records at the cursor that a worker has read, or that have a known
    /// shape. Breaks if the rest of the text is too short, and should wait for the next chunk.
    fn read_fast(
        &mut self,
        text: Padded<'_>,
        view: &mut View<'_>,
        result: &mut WorkerResult<'_>,
    ) -> ControlFlow<()> {
        let (at, length, offset) = (view.cursor.at, text.text().len(), result.offset);
        let context = Some(self.pipeline.scanner.container.context());
        let Some(Learner { path, .. }) = self.learner.as_ref().filter(|_| self.is_ready()) else {
            return ControlFlow::Continue(());
        };
        if path.context != context && result.batch.context != context {
            return ControlFlow::Continue(());
        }
        let numbers =
            self.numbers(if path.needs_numbers() { view.locator.locate(at).line } else { 0 });
        while result.stretches.first().is_some_and(|next| offset + next.text.start < at) {
            result.stretches = &result.stretches[1..];
        }
        let is_here = |next: &Stretch| offset + next.text.start == at;
        let is_misnumbered =
            |next: &Stretch| is_here(next) && path.needs_numbers() && next.numbers != numbers;
        let next = result
            .stretches
            .first()
            .filter(|next| result.batch.context == context && !is_misnumbered(next));
        let (end, stretch, written) = match next {
            Some(next) if is_here(next) => {
                (offset + next.text.end, next.clone(), &result.batch.out.bytes()[next.out.clone()])
            }
            _ if path.context != context => return ControlFlow::Continue(()),
            _ => {
                // There may be many copies of a record, so they go to the output as they are made.
                let direct = (!path.suits_workers()).then_some(&mut self.collector.output);
                let until = next.map_or(length, |next| offset + next.text.start);
                let mut out = FastOutput::new(&mut self.buffer, direct);
                out.reference =
                    self.collector.reference.as_deref_mut().map(|reference| reference as _);
                let stretch = path.stretch(text, at..until, numbers, &mut out);
                (stretch.text.end, stretch, self.buffer.bytes())
            }
        };
        let (lookahead, counts) = (path.lookahead(), stretch.counts);
        if counts.records > 0 {
            let general = || GeneralPath::new(&self.pipeline.scanner, &self.collector);
            debug_assert!(!path.suits_workers() || general().agrees(view, end, counts, written));
            self.collector.output.extend(written);
            self.pipeline.scanner.pass_over(view, stretch.passed(end));
            self.collector.summary.add(&counts);
            self.collector.summary.is_abridged |= counts.invalid > 0;
            self.learner.iter_mut().for_each(|learner| learner.count_stretch(counts.records));
        }
        match !view.cursor.window.is_last && length - end < lookahead {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
