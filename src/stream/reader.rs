//! Grids as an iterator, and one grid from a string.

use std::collections::VecDeque;
use std::io::Read;
use std::str::FromStr;

use super::scanner::{Scanner, Sink};
use super::source::{Chunk, Source};
use crate::diagnostic::problem::{Finding, Problem};
use crate::diagnostic::{Diagnostic, Error};
use crate::grid::Grid;
use crate::judge::Verdict;
use crate::options::{Format, Options};
use crate::text::{Locator, Position};

/// Reads any number of grids from a stream, in memory that does not grow with their number.
///
/// Each item is a valid grid, or the errors of an invalid one; reading goes on after those. An
/// I/O failure or a broken limit is the last item.
///
/// ```
/// use sudoku_transpose::{Options, Reader};
///
/// let text = format!("1{0}\n11{1}\n2{0}\n", ".".repeat(80), ".".repeat(79));
/// let grids: Vec<_> = Reader::new("three.sdm", text.as_bytes(), Options::new().partial(true)).collect();
/// assert!(grids[0].is_ok() && grids[2].is_ok());
/// assert_eq!(grids[1].as_ref().unwrap_err().diagnostics()[0].labels()[0].line, 2);
/// ```
pub struct Reader<R> {
    name: String,
    options: Options,
    source: Source<R>,
    chunk: Chunk,
    scanner: Option<Scanner>,
    has_ended: bool,
    queue: Queue,
    repairs: Vec<Diagnostic>,
}

/// The grids of one chunk, each with its errors or repairs.
struct Queue {
    grids: VecDeque<(Option<Grid>, Vec<Diagnostic>)>,
    diagnostics: Vec<Diagnostic>,
    max_errors: usize,
}

impl Sink for Queue {
    fn wants_errors(&self) -> bool {
        self.diagnostics.len() < self.max_errors
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn grid(&mut self, verdict: &Verdict, _is_abridged: bool) {
        let grid = verdict.is_valid.then_some(verdict.grid);
        self.grids.push_back((grid, std::mem::take(&mut self.diagnostics)));
    }
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which diagnostics call `name`. It needs no `BufReader`.
    pub fn new(name: &str, input: R, options: Options) -> Self {
        let max_errors = options.max_errors;
        Self {
            name: name.to_owned(),
            options,
            source: Source::new(input),
            chunk: Chunk::default(),
            scanner: None,
            has_ended: false,
            queue: Queue { grids: VecDeque::new(), diagnostics: Vec::new(), max_errors },
            repairs: Vec::new(),
        }
    }

    /// The input's format, once the first item has been read.
    pub fn format(&self) -> Option<Format> {
        self.scanner.as_ref().map(|scanner| scanner.layout.style().format)
    }

    /// The changes that [`Options::repair`] made to the grid returned last.
    pub fn repairs(&self) -> &[Diagnostic] {
        &self.repairs
    }

    fn read_chunk(&mut self) -> Result<(), Box<Diagnostic>> {
        let Self { name, options, source, chunk, queue, .. } = self;
        let scanner = match &mut self.scanner {
            Some(scanner) => scanner,
            unopened => unopened.insert(Scanner::open(name, source, chunk, options)?),
        };
        source.next(chunk, scanner.layout).map_err(|halt| scanner.halted(halt, chunk.all()))?;
        let consumed = scanner.read(chunk.text(), chunk.is_last, options, queue)?;
        source.put_back(&chunk.text()[consumed..]);
        self.has_ended = chunk.is_last;
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.grids.is_empty() && !self.has_ended {
            if let Err(diagnostic) = self.read_chunk() {
                self.queue.grids.push_back((None, vec![*diagnostic]));
                self.has_ended = true;
            }
        }
        let (grid, diagnostics) = self.queue.grids.pop_front()?;
        self.repairs.clear();
        let Some(grid) = grid else {
            return Some(Err(Error { diagnostics }));
        };
        self.repairs = diagnostics;
        Some(Ok(grid))
    }
}

impl Options {
    /// The one grid that `text` holds, in any format.
    ///
    /// # Errors
    ///
    /// If the grid is invalid, or the text holds none or several. A [`Reader`] reads several.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Grid, Error> {
        const NAME: &str = "<text>";
        let mut reader = Reader::new(NAME, text.as_ref(), self.clone());
        match (reader.next(), reader.next()) {
            (Some(only), None) => only,
            (Some(Err(error)), _) | (_, Some(Err(error))) => Err(error),
            _ => {
                let problem = Problem::NoGrid("the text holds more than one grid".to_owned());
                let finding = Finding::new(problem, "read a collection with `Reader`");
                let mut nowhere = Locator::new(b"", Position::START);
                Err(Diagnostic::new(finding, NAME, None, &mut nowhere).into())
            }
        }
    }
}

/// [`Options::parse`] with the default options.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Options::new().parse(text)
    }
}
