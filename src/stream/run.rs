//! One input of a job: takes its chunks in order, and keeps its tally.

use std::io;
use std::ops::ControlFlow;

use super::fast::Batch;
use super::output::{Output, Task};
use super::scanner::{Scanner, Sink};
use super::source::{Chunk, Halt};
use super::summary::Summary;
use crate::diagnostic::problem::Problem;
use crate::diagnostic::{Diagnostic, region_table};
use crate::format::Record;
use crate::judge::Verdict;
use crate::options::Options;

pub(super) type Report<'a> = &'a mut (dyn FnMut(Diagnostic) + Send);

pub(super) struct Run<'a> {
    pub(super) scanner: Scanner,
    pub(super) tally: Tally<'a>,
    /// Set once nothing more is to be read, to how the writing went.
    pub(super) end: Option<io::Result<()>>,
}

pub(super) struct Tally<'a> {
    pub(super) options: &'a Options,
    pub(super) skips_invalid: bool,
    pub(super) output: Output<'a>,
    pub(super) report: Report<'a>,
    pub(super) summary: Summary,
    pub(super) errors_shown: usize,
}

impl Run<'_> {
    /// Takes the next chunk, with what the fast path made of it. Goes on with the number of its
    /// bytes that are done with, or breaks at the end of the input.
    pub(super) fn take(
        &mut self,
        chunk: &Chunk,
        batch: &Batch,
        filled: Result<(), Halt>,
    ) -> ControlFlow<(), usize> {
        let read = match filled {
            Ok(()) => self.read(chunk, batch),
            Err(halt) => Err(self.scanner.halted(halt, chunk.all()).into()),
        };
        let tally = &mut self.tally;
        match read {
            Ok(_) if chunk.is_last => tally.summary.is_whole = true,
            // Until there are two, the one grid may yet be drawn instead.
            Ok(consumed) if tally.summary.grids() < 2 => return ControlFlow::Continue(consumed),
            Ok(consumed) => match tally.output.flush() {
                Ok(()) => return ControlFlow::Continue(consumed),
                Err(error) => self.end = Some(Err(error)),
            },
            Err(diagnostic) => {
                tally.summary.invalid += u64::from(!matches!(diagnostic.problem(), Problem::Io(_)));
                tally.output.written.has_stopped |= !tally.skips_invalid;
                (tally.report)(*diagnostic);
            }
        }
        self.end.get_or_insert(Ok(()));
        ControlFlow::Break(())
    }

    fn read(&mut self, chunk: &Chunk, batch: &Batch) -> Result<usize, Box<Diagnostic>> {
        let (text, options) = (chunk.text(), self.tally.options);
        let mut done = 0;
        for accepted in &batch.accepted {
            // A lone grid takes the slow path, which keeps it for the summary.
            if self.tally.summary.grids() + accepted.grids < 2 {
                continue;
            }
            if done < accepted.text.start {
                self.scanner.read(
                    &text[done..accepted.text.start],
                    false,
                    options,
                    &mut self.tally,
                )?;
            }
            self.scanner.pass_over(accepted.lines, accepted.grids);
            self.tally.summary.valid += accepted.grids;
            self.tally.output.grids(&batch.out[accepted.out.clone()]);
            done = accepted.text.end;
        }
        Ok(done + self.scanner.read(&text[done..], chunk.is_last, options, &mut self.tally)?)
    }
}

impl Sink for Tally<'_> {
    fn wants_errors(&self) -> bool {
        self.errors_shown < self.options.max_errors
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            self.errors_shown += 1;
        } else {
            self.summary.repairs += 1;
        }
        (self.report)(diagnostic);
    }

    fn grid(&mut self, verdict: &Verdict, is_abridged: bool) {
        if self.output.plan.task == Task::Show && (verdict.is_valid || verdict.grid.filled() > 0) {
            let table = region_table(&verdict.grid, self.options.rules, self.options.numbering);
            self.output.text((table + "\n").as_bytes());
        }
        if self.summary.grids() == 0 && verdict.is_valid {
            self.summary.lone_grid = Some(verdict.grid);
        }
        self.summary.valid += u64::from(verdict.is_valid);
        self.summary.invalid += u64::from(!verdict.is_valid);
        self.summary.is_abridged |= is_abridged;
    }

    fn record(&mut self, text: &[u8], record: &Record, verdicts: &[&Verdict]) {
        if verdicts.iter().all(|verdict| verdict.is_valid) {
            self.output.record(text, record, verdicts);
        } else {
            self.output.written.has_stopped |= !self.skips_invalid;
        }
    }

    fn text(&mut self, text: &[u8]) {
        if self.output.plan.keeps_text() {
            self.output.text(text);
        }
    }
}
