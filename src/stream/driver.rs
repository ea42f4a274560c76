//! One input of a job: takes its chunks in order, by the fast path where it can.

use std::io;
use std::ops::ControlFlow;

use super::fast::{Batch, Buffer, FastOutput, FastPath, Learner, Numbers, Stretch};
use super::ledger::Ledger;
use super::summary::Counts;
use crate::input::chunks::{Backlog, Chunk, Padded};
use crate::input::scanner::{Passed, View};
use crate::pipeline::{Halt, Pipeline, Stages};

pub(super) struct Driver<'a> {
    pub(super) pipeline: Pipeline,
    pub(super) ledger: Ledger<'a>,
    /// `None` where each record needs the general path.
    pub(super) learner: Option<Learner<'a>>,
    /// Set once nothing more is to be read, to how the writing went.
    pub(super) end: Option<io::Result<()>>,
    backlog: Backlog,
    buffer: Buffer,
    /// The fast path reads from the end of one record to the end of the next.
    is_after_record: bool,
}

/// What a worker made of the rest of a chunk.
struct Ahead<'a> {
    batch: &'a Batch,
    stretches: &'a [Stretch],
    /// Where the chunk starts in the text, which is after the backlog.
    offset: usize,
}

impl<'a> Driver<'a> {
    pub(super) fn new(
        pipeline: Pipeline,
        ledger: Ledger<'a>,
        learner: Option<Learner<'a>>,
    ) -> Self {
        let (backlog, buffer) = Default::default();
        Self { pipeline, ledger, learner, end: None, backlog, buffer, is_after_record: false }
    }

    /// What a worker should scan its next chunk with, and the numbers of a recent place.
    pub(super) fn for_a_worker(&self) -> Option<(FastPath<'a>, Numbers)> {
        let path = self.learner.as_ref().map(|learner| &learner.path);
        Some((
            path.filter(|path| path.suits_workers())?.clone(),
            self.numbers(self.pipeline.scanner.line()),
        ))
    }

    const fn numbers(&self, line: u64) -> Numbers {
        Numbers {
            earlier: self.ledger.output.history.records,
            record: self.pipeline.scanner.records,
            line,
        }
    }

    /// The line on which the next chunk starts.
    pub(super) fn next_line(&self) -> u64 {
        self.pipeline.scanner.line() + self.backlog.lines()
    }

    /// Takes the next chunk, with what a worker made of it. Breaks at the end of the input.
    pub(super) fn take(
        &mut self,
        chunk: &Chunk,
        batch: &Batch,
        filled: io::Result<()>,
    ) -> ControlFlow<()> {
        let (mut backlog, scanner) = (std::mem::take(&mut self.backlog), &self.pipeline.scanner);
        let read = match filled {
            Ok(()) => backlog.offer(chunk, scanner.reach(), |text| self.read(text, chunk, batch)),
            Err(error) => Err(Halt::Input(scanner.unread(&error, self.ledger.options))),
        };
        self.backlog = backlog;
        let ledger = &mut self.ledger;
        match read {
            Ok(()) if ledger.output.has_failed() => self.end = Some(ledger.output.flush()),
            Ok(()) if chunk.is_last => ledger.summary.is_whole = true,
            Ok(()) if ledger.has_seen_enough() => {}
            // Until there are two, the one grid may yet be drawn instead.
            Ok(()) if ledger.summary.grids() < 2 => return ControlFlow::Continue(()),
            Ok(()) => match ledger.output.flush() {
                Ok(()) => return ControlFlow::Continue(()),
                Err(error) => self.end = Some(Err(error)),
            },
            Err(Halt::Input(failure)) => ledger.fail(*failure),
            Err(Halt::Reference(error)) => ledger.fail_in_reference(error),
        }
        self.end.get_or_insert(Ok(()));
        ControlFlow::Break(())
    }

    /// Reads `text`, which ends with `chunk`, and returns how many of its bytes are done with.
    fn read(&mut self, text: Padded<'_>, chunk: &Chunk, batch: &Batch) -> Result<usize, Halt> {
        let mut view = self.pipeline.scanner.view(text.text(), chunk.is_last, self.ledger.options);
        let offset = text.0.len() - chunk.padded().0.len();
        let mut ahead = Ahead { batch, stretches: &batch.stretches, offset };
        self.learner.iter_mut().for_each(Learner::forget_the_text);
        while !self.ledger.output.has_failed() {
            let at = view.cursor.at;
            match self.go_fast(text, &mut view, &mut ahead) {
                ControlFlow::Break(()) => break,
                ControlFlow::Continue(()) if view.cursor.at > at => continue,
                ControlFlow::Continue(()) => {}
            }
            if let Some(learner) = self.learner.as_mut().filter(|_| self.is_after_record) {
                learner.begin(&mut view.cursor, self.pipeline.scanner.container.context());
            }
            let Some(mut checked) = self.pipeline.next(&mut view, self.ledger.stages())? else {
                break;
            };
            let scanner = &self.pipeline.scanner;
            self.ledger.take(&mut checked, scanner, &mut view);
            let item = &checked.scanned.item;
            self.is_after_record = item.record().is_some();
            if let Some(learner) = &mut self.learner {
                learner.path.follow(self.ledger.depth(), self.ledger.output.history.has_stopped);
                learner.watch(item, text, &mut view.cursor, scanner.container.context());
            }
        }
        Ok(self.pipeline.scanner.leave(view))
    }

    /// Passes over the records at the cursor that have a known shape. Breaks if the rest of the
    /// text had better wait for more.
    fn go_fast(
        &mut self,
        text: Padded<'_>,
        view: &mut View<'_>,
        ahead: &mut Ahead<'_>,
    ) -> ControlFlow<()> {
        let (at, length, offset) = (view.cursor.at, text.text().len(), ahead.offset);
        let context = Some(self.pipeline.scanner.container.context());
        let is_ready = self.is_after_record && self.ledger.output.is_steady();
        let Some(Learner { path, .. }) =
            self.learner.as_ref().filter(|l| is_ready && l.path.context == context)
        else {
            return ControlFlow::Continue(());
        };
        let numbers =
            self.numbers(if path.needs_numbers() { view.locator.locate(at).line } else { 0 });
        while ahead.stretches.first().is_some_and(|next| offset + next.text.start < at) {
            ahead.stretches = &ahead.stretches[1..];
        }
        let is_here = |next: &Stretch| offset + next.text.start == at;
        let is_misnumbered =
            |next: &Stretch| is_here(next) && path.needs_numbers() && next.numbers != numbers;
        let next = ahead
            .stretches
            .first()
            .filter(|next| ahead.batch.context == context && !is_misnumbered(next));
        let (end, stretch, written) = match next {
            Some(next) if is_here(next) => {
                (offset + next.text.end, next.clone(), &ahead.batch.out.bytes()[next.out.clone()])
            }
            _ => {
                // Many copies of a record are passed on as they are made.
                let direct = (!path.suits_workers()).then_some(&mut self.ledger.output);
                let until = next.map_or(length, |next| offset + next.text.start);
                let mut out = FastOutput::new(&mut self.buffer, direct);
                let stretch = path.stretch(text, at..until, numbers, &mut out);
                (stretch.text.end, stretch, self.buffer.bytes())
            }
        };
        let (reach, Stretch { lines, counts, .. }) = (path.reach(), stretch);
        if counts.records > 0 {
            debug_assert!(
                !path.suits_workers() || self.general_path_agrees(view, end, counts, written)
            );
            self.ledger.output.extend(written);
            let passed = Passed {
                end,
                lines,
                records: counts.records,
                grids: counts.valid + counts.invalid,
            };
            self.pipeline.scanner.pass_over(view, passed);
            self.ledger.summary.add(&counts);
            self.ledger.summary.is_abridged |= counts.invalid > 0;
            self.learner.iter_mut().for_each(|learner| learner.reward(counts.records));
        }
        match !view.cursor.window.is_last && length - end < reach {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    /// Whether the general path makes the same of the records from the cursor to `end`.
    fn general_path_agrees(
        &self,
        view: &mut View<'_>,
        end: usize,
        counts: Counts,
        written: &[u8],
    ) -> bool {
        let (mut pipeline, mut view) =
            (Pipeline::new(self.pipeline.scanner.clone(), None), view.fork());
        let (mut history, mut own) = (self.ledger.output.history.clone(), Vec::new());
        let (mut output, mut counted) =
            (self.ledger.output.twin(&mut history, &mut own), Counts::default());
        while view.cursor.at < end {
            let stages = Stages {
                depth: self.ledger.depth(),
                reference: None,
                seen: None,
                output: Some(&mut output),
            };
            match pipeline.next(&mut view, stages) {
                Ok(Some(checked)) => {
                    checked
                        .scanned
                        .item
                        .record()
                        .into_iter()
                        .for_each(|record| counted.add(record, &checked.verdicts));
                }
                // It looks further ahead, and so may need more of the input to tell.
                Ok(None) => return !view.cursor.window.is_last,
                Err(_) => return false,
            }
        }
        let is_alike = output.flush().is_ok() && view.cursor.at == end && counted == counts;
        is_alike && (own == written || history.has_stopped)
    }
}
