//! One input of a job: takes its chunks in order, by the fast path where it can.

use std::io;
use std::ops::ControlFlow;

use super::fast::{Batch, Buffer, FastOutput, FastPath, Learner, Numbers, Stretch};
use super::ledger::Ledger;
use crate::diagnostic::Error;
use crate::input::chunks::{Backlog, Chunk, Padded};
use crate::input::scanner::{Failure, Scanner, View};
use crate::record::ItemKind;

pub(super) struct Driver<'a> {
    pub(super) scanner: Scanner,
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

enum Halt {
    Input(Failure),
    Reference(Error),
    Output,
}

impl<'a> Driver<'a> {
    pub(super) fn new(scanner: Scanner, ledger: Ledger<'a>, learner: Option<Learner<'a>>) -> Self {
        let (backlog, buffer) = Default::default();
        Self { scanner, ledger, learner, end: None, backlog, buffer, is_after_record: false }
    }

    /// What a worker should scan its next chunk with, and the numbers of a recent place.
    pub(super) fn for_a_worker(&self) -> Option<(FastPath<'a>, Numbers)> {
        let path = self.learner.as_ref().map(|learner| &learner.path);
        let (earlier, line) = (self.ledger.output.history.records, self.scanner.line());
        let numbers = Numbers { earlier, record: self.scanner.records, line };
        Some((path.filter(|path| path.suits_workers())?.clone(), numbers))
    }

    /// The line on which the next chunk starts.
    pub(super) fn next_line(&self) -> u64 {
        self.scanner.line() + self.backlog.lines()
    }

    /// Takes the next chunk, with what a worker made of it. Breaks at the end of the input.
    pub(super) fn take(
        &mut self,
        chunk: &Chunk,
        batch: &Batch,
        filled: io::Result<()>,
    ) -> ControlFlow<()> {
        let mut backlog = std::mem::take(&mut self.backlog);
        let read = match filled {
            Ok(()) => {
                backlog.offer(chunk, self.scanner.reach(), |text| self.read(text, chunk, batch))
            }
            Err(error) => Err(Halt::Input(self.scanner.unread(&error, self.ledger.options))),
        };
        self.backlog = backlog;
        let ledger = &mut self.ledger;
        match read {
            Ok(()) if chunk.is_last => ledger.summary.is_whole = true,
            // Until there are two, the one grid may yet be drawn instead.
            Ok(()) if ledger.summary.grids() < 2 => return ControlFlow::Continue(()),
            Ok(()) | Err(Halt::Output) => match ledger.output.flush() {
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
        let mut view = self.scanner.view(text.text(), chunk.is_last, self.ledger.options);
        let offset = text.0.len() - chunk.padded().0.len();
        let mut ahead = &batch.stretches[..];
        self.learner.iter_mut().for_each(Learner::forget_the_text);
        while !self.ledger.output.has_failed() {
            let at = view.cursor.at;
            while ahead.first().is_some_and(|next| offset + next.text.start < at) {
                ahead = &ahead[1..];
            }
            match self.go_fast(text, &mut view, (ahead.first(), offset), batch) {
                ControlFlow::Break(()) => return Ok(self.scanner.leave(view)),
                ControlFlow::Continue(()) if view.cursor.at > at => continue,
                ControlFlow::Continue(()) => {}
            }
            if let Some(learner) = self.learner.as_mut().filter(|_| self.is_after_record) {
                learner.begin(&mut view.cursor, self.scanner.container.context());
            }
            let Some(mut item) = self.scanner.next(&mut view).map_err(Halt::Input)? else {
                return Ok(self.scanner.leave(view));
            };
            self.is_after_record = matches!(item.kind, ItemKind::Record(_));
            self.ledger.item(&mut item, &self.scanner, &mut view).map_err(Halt::Reference)?;
            if let Some(learner) = &mut self.learner {
                learner.path.follow(self.ledger.depth(), self.ledger.output.history.has_stopped);
                learner.watch(&item, text, &mut view.cursor, self.scanner.container.context());
            }
        }
        Err(Halt::Output)
    }

    /// Passes over the records at the cursor that have a known shape. `next` is the first stretch
    /// of `batch` from there on. Breaks if the rest of the text had better wait for more.
    fn go_fast(
        &mut self,
        text: Padded<'_>,
        view: &mut View<'_>,
        (next, offset): (Option<&Stretch>, usize),
        batch: &Batch,
    ) -> ControlFlow<()> {
        let (at, context) = (view.cursor.at, Some(self.scanner.container.context()));
        let (output, length) = (&mut self.ledger.output, text.text().len());
        let applies = |learner: &&mut Learner<'_>| learner.path.context == context;
        let Some(learner) = self
            .learner
            .as_mut()
            .filter(applies)
            .filter(|_| self.is_after_record && output.is_steady())
        else {
            return ControlFlow::Continue(());
        };
        let needs_numbers = learner.path.needs_numbers();
        let line = if needs_numbers { view.locator.locate(at).line } else { 0 };
        let numbers =
            Numbers { earlier: output.history.records, record: self.scanner.records, line };
        let is_here = |next: &Stretch| offset + next.text.start == at;
        let is_misnumbered =
            |next: &Stretch| is_here(next) && needs_numbers && next.numbers != numbers;
        let (end, stretch) =
            match next.filter(|next| batch.context == context && !is_misnumbered(next)) {
                Some(next) if is_here(next) => {
                    output.extend(&batch.out.bytes()[next.out.clone()]);
                    (offset + next.text.end, next.clone())
                }
                next => {
                    let until = next.map_or(length, |next| offset + next.text.start);
                    let mut out = FastOutput::new(&mut self.buffer, Some(output));
                    let stretch = learner.path.stretch(text, at..until, numbers, &mut out);
                    out.drain();
                    (stretch.text.end, stretch)
                }
            };
        let counts = &stretch.counts;
        if counts.records > 0 {
            learner.reward(counts.records);
            self.scanner.pass_over(
                view,
                end,
                [stretch.lines, counts.records, counts.valid + counts.invalid],
            );
            self.ledger.summary.add(counts);
            self.ledger.summary.is_abridged |= counts.invalid > 0;
        }
        match !view.cursor.window.is_last && length - end < learner.path.reach() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
