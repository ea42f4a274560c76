//! Records as an iterator: each with its line, and its grids whether valid or not.

use std::collections::VecDeque;
use std::io::Read;

use fearless_simd::Level;

use super::explanation::{ErrorBudget, explain};
use super::fast::{FastPath, GridQueue, Learner};
use crate::check::Depth;
use crate::diagnostic::fault::FieldName;
use crate::diagnostic::{Diagnostic, Error};
use crate::grid::{Grid, Role};
use crate::options::{Format, Options};
use crate::pipeline::{Checked, CheckedGrid, Pipeline, PipelineError, Stages};
use crate::read::chunks::{Chunk, ChunkReader, Remainder};
use crate::read::scanner::{Scanner, View};
use crate::read::window::Purpose;
use crate::write::OutputPlan;

/// A table's row, a JSON object or list element, or the text of one grid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The line on which the record starts, counted from 1.
    pub line: u64,
    /// The record's grids, in reading order. There is at least one.
    pub entries: Vec<Entry>,
}

/// One grid of a [`Record`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// How the grid relates to the other grids of its record.
    pub role: Role,
    /// The grid as it was read, valid or not. A cell that could not be read is empty.
    pub as_read: Grid,
    /// The grid, if it is valid or was repaired.
    pub valid: Option<Grid>,
    /// The grid's errors or, if it is valid, its repairs.
    pub diagnostics: Vec<Diagnostic>,
    field: Option<FieldName>,
}

impl Entry {
    /// The name or number of the grid's column, or the path of its JSON member.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }
}

/// The iterator that [`Reader::records`](crate::Reader::records) returns. An error is about the
/// input as a whole, and is the last item.
pub struct Records<R> {
    source: RecordSource<R>,
    /// The records of the current chunk that have not been returned yet.
    queue: VecDeque<Result<Record, Error>>,
}

/// Takes an input through the pipeline, a chunk at a time.
pub(super) struct RecordSource<R> {
    name: String,
    options: Options,
    purpose: Purpose,
    /// The input, until it is first read.
    input: Option<R>,
    chunk: Chunk,
    remainder: Remainder,
    opened: Option<(ChunkReader<R>, Pipeline)>,
    pub(super) has_ended: bool,
}

impl<R: Read> Records<R> {
    pub(super) fn new(name: &str, input: R, options: Options) -> Self {
        let purpose = if options.has_reference_field() { Purpose::Answers } else { Purpose::Grids };
        Self { source: RecordSource::new(name, input, options, purpose), queue: VecDeque::new() }
    }

    /// The input's format, once the first item has been read.
    pub fn format(&self) -> Option<Format> {
        self.source.opened.as_ref().map(|(_, pipeline)| pipeline.scanner.plan.style.format)
    }
}

impl<R: Read> RecordSource<R> {
    pub(super) fn new(name: &str, input: R, options: Options, purpose: Purpose) -> Self {
        let (name, input) = (name.to_owned(), Some(input));
        let (chunk, remainder) = Default::default();
        Self { name, options, purpose, input, chunk, remainder, opened: None, has_ended: false }
    }

    /// The named fields that the input has.
    pub(super) fn named_fields(&self) -> impl Iterator<Item = FieldName> {
        let selections = self.opened.iter().map(|(_, own)| own.scanner.container.selection());
        selections.flat_map(|selection| selection.checked().cloned())
    }

    /// Gives `take` each record of the next chunk. An error in reading, or from `take`, ends the
    /// input. With a `queue`, the grids go there instead, by the fast path where they can, and an
    /// invalid record is an error.
    pub(super) fn read_chunk(
        &mut self,
        mut queue: Option<&mut GridQueue>,
        mut take: impl FnMut(Checked, &Scanner, &mut View<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self { name, options, purpose, input, chunk, remainder, opened, has_ended } = self;
        *has_ended = true;
        if let Some(input) = input.take() {
            // The fields that a caller names are those of the input, which its reference may lack.
            let named = options.fields.iter().filter(|_| *purpose == Purpose::Reference);
            let optional = Vec::from_iter(named.map(|name| FieldName::from(&**name)));
            let (chunks, scanner) = Scanner::open(name, input, options, *purpose, &optional)
                .map_err(|failure| *failure)?;
            *opened = Some((chunks, Pipeline::new(scanner, None)));
        }
        let Some((chunks, pipeline)) = opened else { return Ok(()) };
        chunks.next(chunk).map_err(|error| *pipeline.scanner.read_error(&error, options))?;
        remainder.offer(chunk, pipeline.scanner.reach(), |text| {
            let mut view = pipeline.scanner.view(text.text(), chunk.is_last, options);
            let stages =
                || Stages { depth: Depth::Everything, reference: None, seen: None, output: None };
            let (scanner, plan) = (&pipeline.scanner, OutputPlan::CHECK);
            let path = || FastPath::new(Level::new(), options, scanner, plan, None, true);
            let mut learner = queue.as_ref().and_then(|_| Learner::new(path()));
            let mut is_after_record = false;
            loop {
                if is_after_record && let (Some(learner), Some(queue)) = (&mut learner, &mut queue)
                {
                    learner.collect(text, &mut view, &mut pipeline.scanner, queue);
                }
                let next = pipeline.next(&mut view, stages()).map_err(PipelineError::into_error)?;
                let Some(checked) = next else { break };
                let (item, context) = (&checked.scanned.item, pipeline.scanner.container.context());
                if let Some(learner) = &mut learner {
                    learner.watch(item, text, &mut view.cursor, context);
                }
                is_after_record = item.record().is_some();
                match queue.as_deref_mut() {
                    _ if !is_after_record => {}
                    Some(queue) => queue.push(&valid_grids(checked, &pipeline.scanner, &mut view)?),
                    None => take(checked, &pipeline.scanner, &mut view)?,
                }
            }
            Ok::<_, Error>(pipeline.scanner.leave(view))
        })?;
        *has_ended = chunk.is_last;
        Ok(())
    }
}

/// The grids of a record, or its errors.
pub(super) fn valid_grids(
    checked: Checked,
    scanner: &Scanner,
    view: &mut View<'_>,
) -> Result<Vec<Grid>, Error> {
    if checked.verdicts.iter().all(|verdict| verdict.is_valid) {
        return Ok(checked.verdicts.iter().map(|verdict| verdict.grid).collect());
    }
    let entries = record(checked, scanner, view).entries;
    Err(Error { diagnostics: entries.into_iter().flat_map(|entry| entry.diagnostics).collect() })
}

fn record(mut checked: Checked, scanner: &Scanner, view: &mut View<'_>) -> Record {
    let (line, options) = (checked.scanned.place(view).line, view.cursor.window.options);
    let entry = |grid: CheckedGrid<'_>| Entry {
        role: grid.entry.role,
        as_read: grid.entry.builder.grid,
        valid: grid.verdict.is_valid.then_some(grid.verdict.grid),
        field: grid.entry.field.clone(),
        diagnostics: explain(scanner, view, grid, &mut ErrorBudget::new(options)),
    };
    Record { line, entries: checked.grids().map(entry).collect() }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.is_empty() && !self.source.has_ended {
            let read = self.source.read_chunk(None, |checked, scanner, view| {
                self.queue.push_back(Ok(record(checked, scanner, view)));
                Ok(())
            });
            self.queue.extend(read.err().map(Err));
        }
        self.queue.pop_front()
    }
}
