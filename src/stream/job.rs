use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::thread::available_parallelism;

use super::fast::{Batch, FastPath};
use super::output::{Output, Target, Task, Written};
use super::run::{Run, Tally};
use super::scanner::Scanner;
use super::source::{Chunk, Source};
use super::summary::Summary;
use super::workers;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::problem::Problem;
use crate::options::Options;

/// Reading is serial and takes about half the time, so more workers than this only wait.
const MOST_USEFUL_THREADS: usize = 4;
const MOST_THREADS: usize = 64;
/// An input no longer than this many chunks is over before threads would have paid.
const CHUNKS_BEFORE_THREADS: usize = 2;

/// Checks, converts or transposes whole inputs at full speed: what the command does.
///
/// Output stops before the first invalid grid, in this input and later ones, while checking goes
/// on. From [`Format::Line`](crate::Format::Line) to itself, all other text is kept.
///
/// ```
/// use sudoku_transpose::{Job, Options, Task};
///
/// let data = format!("id,puzzle\n7,12{}\n", ".".repeat(79));
/// let mut out = Vec::new();
/// let mut job = Job::new(Task::Transpose, Options::new().partial(true));
/// let summary = job.run("data.csv", data.as_bytes(), &mut out, |error| eprintln!("{error}"))?;
/// assert!(out.starts_with(b"id,puzzle\n7,1........2"));
/// assert_eq!(summary.to_string(), "No conflicts, 2 of 81 cells filled");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Job {
    task: Task,
    options: Options,
    target: Target,
    skips_invalid: bool,
    threads: usize,
    uses_fast_path: bool,
    written: Written,
}

impl Job {
    /// A job that writes in its input's format.
    pub fn new(task: Task, options: Options) -> Self {
        let (target, written) = Default::default();
        Self {
            task,
            options,
            target,
            skips_invalid: false,
            threads: 0,
            uses_fast_path: true,
            written,
        }
    }

    /// Chooses the output format.
    pub fn target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Goes on writing after an invalid grid. A pair is dropped if either half is invalid.
    pub fn skip_invalid(self, skips_invalid: bool) -> Self {
        Self { skips_invalid, ..self }
    }

    /// Uses this many threads, at most 64, on inputs with a grid a line. The default, 0, is one
    /// for each core up to four. The results do not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(MOST_THREADS), ..self }
    }

    /// With `false`, sends every line through the general parser. The results are the same; this
    /// is here so that tests and benchmarks can compare the two.
    pub fn fast_path(self, uses_fast_path: bool) -> Self {
        Self { uses_fast_path, ..self }
    }

    /// Reads `input`, which diagnostics call `name`, and writes to `out`. Neither needs a buffer.
    /// Errors and repairs go to `report` in reading order, and so does a failure to read.
    ///
    /// # Errors
    ///
    /// Only those of `out`.
    pub fn run(
        &mut self,
        name: &str,
        input: impl Read + Send,
        mut out: impl Write + Send,
        mut report: impl FnMut(Diagnostic) + Send,
    ) -> io::Result<Summary> {
        let (mut source, mut chunk) = (Source::new(input), Chunk::default());
        let skips_invalid = self.skips_invalid || matches!(self.task, Task::Check | Task::Show);
        let scanner = match Scanner::open(name, &mut source, &mut chunk, &self.options) {
            Ok(scanner) => scanner,
            Err(diagnostic) => {
                let is_invalid = !matches!(diagnostic.problem(), Problem::Io(_));
                self.written.has_stopped |= is_invalid && !skips_invalid;
                report(*diagnostic);
                return Ok(Summary { invalid: u64::from(is_invalid), ..Summary::default() });
            }
        };
        let (layout, options) = (scanner.layout, &self.options);
        let output = Output::new((self.task, self.target), layout, &mut self.written, &mut out);
        let fast = FastPath::new(layout, options, output.plan).filter(|_| self.uses_fast_path);
        let (report, summary) = (&mut report, Summary::default());
        let tally = Tally { options, skips_invalid, output, report, summary, errors_shown: 0 };
        let mut run = Run { scanner, tally, end: None };

        let (mut batch, mut chunks) = (Batch::default(), 0);
        while run.end.is_none() {
            let filled = source.next(&mut chunk, layout);
            fast.inspect(|fast| fast.scan(chunk.text(), &mut batch));
            let ControlFlow::Continue(consumed) = run.take(&chunk, &batch, filled) else { break };
            source.put_back(&chunk.text()[consumed..]);
            chunks += 1;
            if let Some(fast) = fast.filter(|_| chunks == CHUNKS_BEFORE_THREADS) {
                workers::share(thread_count(self.threads), &mut source, &mut run, fast);
            }
        }

        let Tally { mut output, mut summary, .. } = run.tally;
        run.end.transpose()?;
        summary.lone_grid.take_if(|_| summary.valid + summary.invalid != 1 || !summary.is_whole);
        if let Some(grid) = summary.lone_grid.filter(|_| self.target == Target::Terminal) {
            output.draw_instead(&grid);
        }
        output.flush().map(|()| summary)
    }
}

fn thread_count(asked: usize) -> usize {
    match asked {
        0 => available_parallelism().map_or(1, |cores| cores.get().min(MOST_USEFUL_THREADS)),
        _ => asked,
    }
}
