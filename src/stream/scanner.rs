//! The authority on every input: detects, parses, judges and explains, keeping count as it goes.

use std::io::Read;

use super::source::{Chunk, Halt, Source};
use crate::diagnostic::problem::{Finding, Problem, TEXT_LIMIT};
use crate::diagnostic::{Diagnostic, Subject};
use crate::format::{Layout, Piece, Record, detect, no_grid, other_kind};
use crate::judge::{Judge, Verdict};
use crate::options::Options;
use crate::text::{Locator, Position, Span, lines};

/// Where a scanner's results go.
pub(super) trait Sink {
    /// Whether another error would be shown.
    fn wants_errors(&self) -> bool;

    fn diagnostic(&mut self, diagnostic: Diagnostic);

    /// A grid, after its diagnostics. `is_abridged` if it has more errors than were wanted.
    fn grid(&mut self, verdict: &Verdict, is_abridged: bool);

    /// A record, after its grids.
    fn record(&mut self, _text: &[u8], _record: &Record, _verdicts: &[&Verdict]) {}

    /// Text outside any record.
    fn text(&mut self, _text: &[u8]) {}
}

pub(super) struct Scanner {
    pub(super) layout: Layout,
    name: String,
    /// Of the next byte to be read.
    position: Position,
    grids: u64,
    /// Bytes since the last grid.
    gridless: usize,
}

impl Scanner {
    /// Detects the format, or explains why there is none.
    pub(super) fn open(
        name: &str,
        source: &mut Source<impl Read>,
        chunk: &mut Chunk,
        options: &Options,
    ) -> Result<Self, Box<Diagnostic>> {
        let (name, position) = (name.to_owned(), Position::START);
        let mut scanner = Self { layout: Layout::Json, name, position, grids: 0, gridless: 0 };
        let length = source.peek(chunk).map_err(|halt| scanner.halted(halt, b""))?;
        let is_full = chunk.all().len() > TEXT_LIMIT;
        // A JSON document may be one line that is longer than all the head.
        let head = if length == 0 { chunk.all() } else { &chunk.all()[..length] };
        let is_all = chunk.is_last && head.len() == chunk.all().len();
        scanner.layout = match detect(Piece::first(head, is_all, options), options) {
            Ok(Some(layout)) => layout,
            Ok(None) if is_full => {
                let halt = match Halt::overflow(chunk.all(), TEXT_LIMIT) {
                    long_line @ Halt::TooLarge("a line", _) => long_line,
                    _ => Halt::NO_GRID_IN_SIGHT,
                };
                return Err(scanner.halted(halt, chunk.all()).into());
            }
            Ok(None) => {
                return Err(scanner.about_input(no_grid(head, options.format), head).into());
            }
            Err(finding) => return Err(scanner.about_input(*finding, head).into()),
        };
        Ok(scanner)
    }

    /// Reads whole lines that start where the last call left off, and returns how many bytes it
    /// is done with.
    pub(super) fn read(
        &mut self,
        text: &[u8],
        is_last: bool,
        options: &Options,
        sink: &mut impl Sink,
    ) -> Result<usize, Box<Diagnostic>> {
        let piece = Piece { grids_before: self.grids, ..Piece::first(text, is_last, options) };
        let layout = self.layout;
        let locator = Locator::new(text, self.position);
        let mut pass = Pass { scanner: self, options, sink, locator, done: 0, halt: None };
        // Only a second record shows that the first is part of a collection.
        let mut first = None;
        let consumed = layout.read(piece, &mut |mut record| {
            if pass.scanner.grids == 0 && first.is_none() {
                return first = Some(record);
            }
            if let Some(mut first) = first.take() {
                pass.record(&mut first, true);
            }
            pass.record(&mut record, true);
        });
        if let Some(mut record) = first {
            let is_collection = !is_last || record.second.is_some();
            pass.record(&mut record, is_collection);
        }
        pass.skip_to(consumed);
        let (done, halt) = (pass.done, pass.halt);
        self.position = self.position.after(&text[..done]);
        match halt {
            Some(halt) => Err(self.halted(halt, &text[done..]).into()),
            None if is_last && self.grids == 0 => {
                self.position = Position::START;
                let start = if self.gridless == text.len() { text } else { b"" };
                Err(self.about_input(no_grid(text, Some(layout.style().format)), start).into())
            }
            None => Ok(consumed),
        }
    }

    /// Counts whole lines of valid grids that the fast path has dealt with.
    pub(super) const fn pass_over(&mut self, lines: u64, grids: u64) {
        self.position.line += lines;
        self.grids += grids;
        self.gridless = 0;
    }

    /// The error for an input that ended early, before `text`.
    pub(super) fn halted(&self, halt: Halt, text: &[u8]) -> Diagnostic {
        match halt {
            Halt::Io(error) => {
                let message = format!("cannot read {}: {error}", self.name);
                Diagnostic::io(&self.name, &message, "the input was not read to its end")
            }
            Halt::TooLarge(what, limit) => {
                let help = match (other_kind(text), self.layout) {
                    (Some(kind), _) => kind,
                    (_, Layout::Triplets) => "if each line is a grid, pass `--from triplet-lines`",
                    _ => "check that this is the right file; a data set needs a line for each grid",
                };
                self.about_input(Finding::new(Problem::TooLarge { what, limit }, help), text)
            }
        }
    }

    /// A finding about no one grid, labelled at the start of `text`.
    fn about_input(&self, mut finding: Finding, text: &[u8]) -> Diagnostic {
        let near = &text[..text.len().min(1024)];
        if let Some(line) = lines(near).find(|line| !line.text.trim_ascii().is_empty()) {
            finding = finding.label(Span::of(text, line.text.trim_ascii()), "it starts here");
        }
        Diagnostic::new(finding, &self.name, None, &mut Locator::new(text, self.position))
    }
}

/// One call of [`Scanner::read`].
struct Pass<'a, S> {
    scanner: &'a mut Scanner,
    options: &'a Options,
    sink: &'a mut S,
    locator: Locator<'a>,
    done: usize,
    halt: Option<Halt>,
}

impl<S: Sink> Pass<'_, S> {
    fn skip_to(&mut self, end: usize) {
        if self.halt.is_some() || end <= self.done {
            return;
        }
        self.scanner.gridless += end - self.done;
        if self.scanner.gridless > self.scanner.layout.limit() {
            return self.halt = Some(Halt::NO_GRID_IN_SIGHT);
        }
        self.sink.text(&self.locator.text[self.done..end]);
        self.done = end;
    }

    fn record(&mut self, record: &mut Record, in_collection: bool) {
        self.skip_to(record.span.start());
        let (text, limit) = (self.locator.text, self.scanner.layout.limit());
        if record.span.slice(text).trim_ascii_end().len() > limit {
            self.halt.get_or_insert(Halt::overflow(record.span.slice(text), limit));
        }
        if self.halt.is_some() {
            return;
        }
        let judge = Judge { text, options: self.options, explains: self.sink.wants_errors() };
        let (mut first, mut second) = judge.record(record);
        for (entry, verdict) in record.entries().zip(std::iter::once(&mut first).chain(&mut second))
        {
            self.scanner.grids += 1;
            let (grid, numbering) = (verdict.grid, entry.builder.numbering);
            let subject =
                Subject { grid: &grid, number: self.scanner.grids, in_collection, numbering };
            let is_abridged = self.explain(verdict, subject);
            self.sink.grid(verdict, is_abridged);
        }
        match &second {
            Some(second) => self.sink.record(text, record, &[&first, second]),
            None => self.sink.record(text, record, &[&first]),
        }
        (self.done, self.scanner.gridless) = (record.span.end(), 0);
    }

    /// Hands over the findings that are wanted, and says whether any were not.
    fn explain(&mut self, verdict: &mut Verdict, subject: Subject<'_>) -> bool {
        if !verdict.is_valid && !self.sink.wants_errors() {
            return true;
        }
        let mut is_abridged = false;
        let refusal = verdict.refusal.take().map(|refusal| (*refusal, true));
        let findings = std::mem::take(&mut verdict.findings).into_iter();
        for (finding, is_due) in findings.map(|each| (each, verdict.is_valid)).chain(refusal) {
            if is_due || self.sink.wants_errors() {
                let name = &self.scanner.name;
                self.sink.diagnostic(Diagnostic::new(
                    finding,
                    name,
                    Some(subject),
                    &mut self.locator,
                ));
            } else {
                is_abridged = true;
            }
        }
        is_abridged
    }
}
