//! Records as an iterator: each with its line, and its grids whether valid or not.

use std::collections::VecDeque;
use std::io::Read;

use crate::diagnostic::fault::FieldName;
use crate::diagnostic::{Diagnostic, Error};
use crate::grid::Grid;
use crate::input::chunks::{Backlog, Chunk, ChunkReader};
use crate::input::scanner::{Failure, Scanner, Telling, View};
use crate::judge::{Depth, Expected, Judge, Verdict};
use crate::options::{Format, Options};
use crate::record::{ItemKind, RawEntry, RawRecord, Role};

/// A table's row, a JSON object or list element, or the text of one grid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its first line, from 1.
    pub line: u64,
    /// Its grids, in reading order. There is at least one.
    pub entries: Vec<Entry>,
}

/// One grid of a [`Record`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What it is to the other grids of its record.
    pub role: Role,
    /// The grid as it was read, valid or not. A cell that could not be read is empty.
    pub as_read: Grid,
    /// The grid, if it is valid or was repaired.
    pub valid: Option<Grid>,
    /// Its errors or, if it is valid, its repairs.
    pub diagnostics: Vec<Diagnostic>,
    field: Option<FieldName>,
}

impl Entry {
    /// The name of its column, or the column's number, or the path of its JSON member.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }
}

/// The iterator that [`Reader::records`](crate::Reader::records) returns. An error is about the
/// input as a whole, and is the last item.
pub struct Records<R> {
    name: String,
    options: Options,
    source: ChunkReader<R>,
    chunk: Chunk,
    backlog: Backlog,
    scanner: Option<Scanner>,
    has_ended: bool,
    /// What is left of one chunk.
    queue: VecDeque<Result<Record, Error>>,
}

impl<R: Read> Records<R> {
    pub(super) fn new(name: &str, input: R, options: Options) -> Self {
        let (chunk, backlog, queue) = Default::default();
        let source = ChunkReader::new(input);
        Self {
            name: name.to_owned(),
            options,
            source,
            chunk,
            backlog,
            scanner: None,
            has_ended: false,
            queue,
        }
    }

    /// The input's format, once the first item has been read.
    pub fn format(&self) -> Option<Format> {
        self.scanner.as_ref().map(|scanner| scanner.plan.style.format)
    }

    fn read_chunk(&mut self) -> Result<(), Failure> {
        let Self { name, options, source, chunk, backlog, queue, .. } = self;
        let scanner = match &mut self.scanner {
            Some(scanner) => scanner,
            unopened => unopened.insert(Scanner::open(name, source, options)?),
        };
        source.next(chunk).map_err(|error| scanner.unread(&error, options))?;
        self.has_ended = chunk.is_last;
        backlog.offer(chunk, scanner.reach(), |text| {
            let mut view = scanner.view(text.text(), chunk.is_last, options);
            while let Some(item) = scanner.next(&mut view)? {
                let start = item.own_span().start();
                if let ItemKind::Record(record) = item.kind {
                    let line = view.locator.locate(start).line;
                    queue.push_back(Ok(Record {
                        line,
                        entries: judged(record, scanner, &mut view),
                    }));
                }
            }
            Ok(scanner.leave(view))
        })
    }
}

fn judged(mut record: RawRecord, scanner: &Scanner, view: &mut View<'_>) -> Vec<Entry> {
    let (window, mut verdicts) = (view.cursor.window, Vec::new());
    let judge = Judge { text: window.text, options: window.options, depth: Depth::Everything };
    judge.record(&mut record, Expected::Nothing, &mut verdicts);
    let entry = |((entry, number), verdict): ((&RawEntry, u64), &mut Verdict)| {
        let mut errors_left = window.options.max_errors;
        let telling = Telling { number, errors_left: &mut errors_left, may_draw: true };
        Entry {
            role: entry.role,
            as_read: entry.builder.grid,
            valid: verdict.is_valid.then_some(verdict.grid),
            diagnostics: scanner.explain(view, (entry, verdict), telling).0,
            field: entry.field.clone(),
        }
    };
    record.numbered(scanner.grids).zip(&mut verdicts).map(entry).collect()
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.is_empty() && !self.has_ended {
            if let Err(failure) = self.read_chunk() {
                self.queue.push_back(Err(Error::from(*failure)));
                self.has_ended = true;
            }
        }
        self.queue.pop_front()
    }
}
