//! `Job`: the settings of a run, and the setting up of the driver and workers for each input.

use std::io::{self, Read, Write};
use std::num::NonZeroU64;

use fearless_simd::Level;

use super::collector::{Collector, Listener};
use super::driver::Driver;
use super::fast::{FastPath, Learner};
use super::records::{RecordSource, valid_grids};
use super::reference::Reference;
use super::summary::Summary;
use super::workers::{self, thread_count};
use crate::check::distinct::{self, Seen, has_several_puzzles};
use crate::diagnostic::fault::{Fault, FieldName, Finding, Incomparable};
use crate::diagnostic::{Diagnostic, Error, Problem};
use crate::grid::{Answer, Symmetry};
use crate::options::{Format, Options};
use crate::pipeline::Pipeline;
use crate::read::scanner::Scanner;
use crate::read::window::Purpose;
use crate::text::printable;
use crate::write::{
    History, NamedFile, Outlet, Output, ReportRow, Request, Target, Task, Transform,
};

const MOST_THREADS: usize = 64;

/// Checks, converts or transposes whole inputs at full speed: what the command does.
///
/// Output stops before the first invalid grid, in this input and later ones, while checking goes
/// on. Only the cells change, unless a [target](Self::target) asks for another format. The one
/// exception is a grid of bare triplets such as `462`, which goes on one line, counted from 0.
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
    request: Request,
    options: Options,
    threads: usize,
    /// The instruction set of the fast path, or `None` if the fast path is off.
    level: Option<Level>,
    history: History,
    explains: bool,
    seen: Seen,
    /// The named fields that an input may lack, because a file that it is compared with has them.
    optional_fields: Vec<FieldName>,
}

impl Job {
    /// A job that writes in its input's format.
    pub fn new(task: Task, options: Options) -> Self {
        let request = Request {
            task,
            target: Target::default(),
            transform: Transform::Fixed(Symmetry::TRANSPOSE),
            outlet: Outlet::Stream,
            file: None,
            keeps_text: false,
            skips_invalid: false,
        };
        Self {
            request,
            options,
            threads: 0,
            level: Some(Level::new()),
            history: History::default(),
            explains: false,
            seen: Seen::default(),
            optional_fields: Vec::new(),
        }
    }

    /// Chooses the output format. Only the grids are then written, unless the input has that format
    /// and its [text is kept](Self::keep_text).
    pub const fn target(mut self, target: Target) -> Self {
        self.request.target = target;
        self
    }

    /// Says where the output goes, if that is not a pipe.
    #[doc(hidden)]
    pub const fn outlet(mut self, outlet: Outlet) -> Self {
        self.request.outlet = outlet;
        self
    }

    /// Says that the output is a file whose extension may ask for a format.
    #[doc(hidden)]
    pub const fn named_file(mut self, file: Option<NamedFile>) -> Self {
        self.request.file = file;
        self
    }

    /// Goes on writing after an invalid grid. Its whole record is dropped. A
    /// [doubt](Summary::has_doubts) about which fields count still stops the output.
    pub const fn skip_invalid(mut self, skips_invalid: bool) -> Self {
        self.request.skips_invalid = skips_invalid;
        self
    }

    /// Writes the input's own text, with only the cells changed, also for bare triplets. An input
    /// that is not in the [target](Self::target)'s format gets a [`Problem::Usage`].
    pub const fn keep_text(mut self, keeps_text: bool) -> Self {
        self.request.keeps_text = keeps_text;
        self
    }

    /// Makes [`Task::Transpose`] apply this symmetry in place of the transpose.
    pub const fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.request.transform = Transform::Fixed(symmetry);
        self
    }

    /// Makes [`Task::Transpose`] write each record `copies` times, each under its own
    /// [`Symmetry::random`]. Records count on through all of the job's inputs, valid or not.
    pub const fn random(mut self, seed: u64, copies: NonZeroU64) -> Self {
        self.request.transform = Transform::Random { seed, copies: copies.get() };
        self
    }

    /// Makes [`Task::Transpose`] apply each record's [`Symmetry::canonical`]. That is chosen by the
    /// record's puzzle, or else its first grid, and then by its other grids.
    pub const fn canonical(mut self) -> Self {
        self.request.transform = Transform::Canonical;
        self
    }

    /// Makes a record invalid if its puzzle, or else its first grid, is equivalent to that of an
    /// earlier valid record in any of the job's inputs. Each record then takes about 50 bytes.
    pub const fn distinct(mut self, is_wanted: bool) -> Self {
        self.seen.adds_records = is_wanted;
        self
    }

    /// Makes a record invalid if it is equivalent to one in `input`, which is read as a
    /// [`Reference`] of puzzles is, and may hold repeats. The options' fields apply to it and to the
    /// job's inputs, each where it has them.
    ///
    /// # Errors
    ///
    /// If a record of `input` is invalid. The error is about the first such record.
    pub fn distinct_from(&mut self, name: &str, input: impl Read) -> Result<(), Error> {
        let mut options = self.options.for_reference(Answer::Solution);
        options.fields = self.options.fields.clone();
        options.unique = false;
        let mut source = RecordSource::new(name, input, options, Purpose::Reference);
        let (mut puzzles, mut records) = (0, 0);
        self.seen.begin_input(name);
        while !source.has_ended {
            let mut batch = Vec::new();
            source.read_chunk(None, |checked, scanner, view| {
                let line = checked.scanned.place(view).line;
                let entries = checked.scanned.item.entries();
                let lead = distinct::lead(entries.iter().map(|entry| entry.role));
                let span = entries[lead].span;
                let grids = valid_grids(checked, scanner, view)?;
                if has_several_puzzles(grids.iter()) {
                    let fault = Fault::Incomparable(Incomparable::SeveralPuzzles);
                    return Err((*scanner.failure(Finding::at(span, fault), view)).into());
                }
                batch.push((line, grids[lead], grids[lead]));
                Ok(())
            })?;
            distinct::in_parallel(&mut batch, thread_count(self.threads), |(_, grid, form)| {
                *form = grid.canonical()
            });
            batch.iter().for_each(|(line, grid, form)| self.seen.add(grid, form, *line));
            puzzles += batch.iter().filter(|(_, grid, _)| !grid.is_complete()).count();
            records += batch.len();
        }
        self.seen.end_file(puzzles, records);
        // What is marked is never guessed, so the name of an answer stays required.
        self.optional_fields
            .extend(source.named_fields().filter(|_| !self.options.has_reference_field()));
        Ok(())
    }

    /// Uses this many threads, at most 64, on a large input. The default, 0, is one for each core
    /// up to four. The results do not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(MOST_THREADS), ..self }
    }

    /// Reports how each input is read, as a diagnostic before its others.
    #[doc(hidden)]
    pub fn explain(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    /// Whether the job writes the transpose itself, and no other symmetry.
    #[doc(hidden)]
    pub fn transposes(&self) -> bool {
        self.request.task == Task::Transpose
            && self.request.transform == Transform::Fixed(Symmetry::TRANSPOSE)
    }

    /// Chooses the fast path's instruction set, or turns it off, so that tests can compare them.
    #[doc(hidden)]
    pub fn simd_level(self, level: Option<Level>) -> Self {
        Self { level, ..self }
    }

    /// Reads `input`, which diagnostics call `name`, and writes to `out`. Neither needs a buffer.
    /// Errors and repairs go to `report` in reading order, and so does a failure to read.
    ///
    /// # Errors
    ///
    /// Only if writing to `out` fails.
    pub fn run(
        &mut self,
        name: &str,
        input: impl Read + Send,
        mut out: impl Write + Send,
        report: impl FnMut(Diagnostic) + Send,
    ) -> io::Result<Summary> {
        let summary = self.append(name, input, &mut out, report)?;
        self.finish(out).map(|()| summary)
    }

    /// Like [`run`](Self::run), but a [`Format::JsonArray`] stays open
    /// for the next input, until [`finish`](Self::finish).
    ///
    /// # Errors
    ///
    /// Only if writing to `out` fails.
    pub fn append(
        &mut self,
        name: &str,
        mut input: impl Read + Send,
        mut out: impl Write + Send,
        mut report: impl FnMut(Diagnostic) + Send,
    ) -> io::Result<Summary> {
        self.read(name, &mut input, None, &mut out, &mut report)
    }

    /// Ends the output, after the last [`append`](Self::append).
    ///
    /// # Errors
    ///
    /// If writing to `out` fails.
    pub fn finish(&mut self, mut out: impl Write) -> io::Result<()> {
        self.history.finish(&mut out)?;
        out.flush()
    }

    /// Reads `written` again, which is all that the job wrote to replace the input called `name`.
    ///
    /// # Errors
    ///
    /// Unless it gives the grids that the job meant to write, in order, and needs no repair.
    #[doc(hidden)]
    pub fn read_back(&self, name: &str, written: impl Read + Send) -> Result<(), Error> {
        let mut reader = Self::new(Task::Check, self.options_for_output());
        (reader.request.outlet, reader.threads) = (self.request.outlet, self.threads);
        reader.optional_fields.clone_from(&self.optional_fields);
        let mut cause = None;
        let read = reader.run(name, written, io::sink(), |diagnostic| {
            // Kept triplets keep their numbering, which a repair then has to find again.
            let is_rebase = diagnostic.fix().is_some_and(|fix| !fix.args.is_empty());
            let is_repair = matches!(diagnostic.problem(), Problem::Repaired(_));
            if diagnostic.is_error() || (is_repair && !is_rebase) {
                cause.get_or_insert_with(|| diagnostic.to_string());
            }
        });
        if read.is_ok() && cause.is_none() && reader.history.digest == self.history.digest {
            return Ok(());
        }
        Err(Diagnostic::placeless(Fault::NotReadBack { cause }, name, &self.options).into())
    }

    /// The options with which a later run would read what this job has written.
    fn options_for_output(&self) -> Options {
        let mut options = self.options.clone().partial(true).unique(false).screen(None);
        options.placements.clear();
        if !self.history.keeps_text {
            let written = self.history.style.map(|style| style.format);
            let sparse = self.history.is_sparse.then_some(Format::TripletLines);
            options.format = sparse.or(options.format.and(written));
            (options.fields, options.numbering) = Default::default();
        }
        options
    }

    /// Like [`append`](Self::append), but a grid is valid only if it also agrees with `reference`.
    ///
    /// # Errors
    ///
    /// Only if writing to `out` fails.
    pub fn compare(
        &mut self,
        name: &str,
        mut input: impl Read + Send,
        reference: &mut Reference,
        mut out: impl Write + Send,
        mut report: impl FnMut(Diagnostic) + Send,
    ) -> io::Result<Summary> {
        self.read(name, &mut input, Some(reference), &mut out, &mut report)
    }

    /// Writes the row of an input that is not read, if the task is a report. `why` is the reason for
    /// leaving it out on purpose, or the error that kept it from being opened.
    #[doc(hidden)]
    pub fn skip(
        &mut self,
        name: &str,
        why: Result<&str, &Diagnostic>,
        mut out: impl Write + Send,
    ) -> io::Result<()> {
        let row = match why.map(|reason| printable(reason.as_bytes())) {
            Ok(why) => ReportRow { verdict: "skipped", message: Some(why), ..Default::default() },
            Err(error) => ReportRow::of_input(error.problem()),
        };
        let plan = self.request.without_input();
        let mut output = Output::new(plan, name, &mut self.history, &mut out);
        output.row(&row);
        output.flush()
    }

    fn read(
        &mut self,
        name: &str,
        input: &mut (dyn Read + Send),
        reference: Option<&mut Reference>,
        out: &mut (dyn Write + Send),
        listener: Listener<'_>,
    ) -> io::Result<Summary> {
        // A record that is written must have all its grids transformed, and not just an answer.
        let has_reference = self.options.has_reference_field() || reference.is_some();
        let takes_answers = has_reference && !self.request.task.writes_grids();
        let (options, purpose) =
            (&self.options, if takes_answers { Purpose::Answers } else { Purpose::Grids });
        let bare_plan = self.request.without_input();
        let first = self.history.first_input.as_ref().filter(|_| self.history.style.is_some());
        let opened = Scanner::open(name, input, options, purpose, &self.optional_fields).and_then(
            |(source, mut scanner)| {
                if self.explains {
                    listener(Diagnostic::overview(&scanner.plan.overview(), name, options));
                }
                let refusal = |fault| Diagnostic::placeless(fault, name, options);
                let plan = self.request.plan(&scanner.plan, first).map_err(refusal)?;
                if plan.keeps_text && plan.transform != Transform::Fixed(Symmetry::IDENTITY) {
                    scanner.purpose = Purpose::Moving;
                }
                Ok((source, scanner, plan))
            },
        );
        if let (Ok((_, scanner, _)), None) = (&opened, first) {
            self.history.first_input = Some(scanner.plan.clone());
        }
        let plan = opened.as_ref().map_or(bare_plan, |(.., plan)| *plan);
        let output = Output::new(plan, name, &mut self.history, out);
        let mut collector = Collector::new(options, output, listener);
        let (mut source, scanner) = match opened {
            Ok((source, scanner, _)) => (source, scanner),
            Err(failure) => {
                collector.fail(*failure);
                return collector.output.flush().map(|()| collector.summary);
            }
        };
        let is_shown = self.request.outlet == Outlet::Terminal;
        collector.output.begin(source.has_mark && !is_shown);
        collector.reference = reference;
        let needs_forms = self.seen.is_in_use() || plan.transform == Transform::Canonical;
        if self.seen.is_in_use() {
            collector.seen.insert(&mut self.seen).begin_input(name);
        }
        let searchers = needs_forms.then(|| thread_count(self.threads));
        let level = self.level.filter(|_| !options.reads_last && !needs_forms);
        let (report, is_paired) = (collector.output.report.clone(), collector.reference.is_some());
        let path =
            level.map(|level| FastPath::new(level, options, &scanner, plan, report, is_paired));
        let learner = path.and_then(Learner::new);
        // The search for canonical forms has threads of its own.
        let uses_workers = learner.is_some() || (is_paired && !needs_forms);
        let mut driver = Driver::new(Pipeline::new(scanner, searchers), collector, learner);
        workers::read_all(if uses_workers { self.threads } else { 1 }, &mut source, &mut driver);

        let Driver { pipeline: Pipeline { scanner, .. }, mut collector, end, .. } = driver;
        end.transpose()?;
        collector.close(scanner.name());
        let may_draw = is_shown && self.request.target == Target::LikeInput;
        collector.close_output(may_draw && !self.request.keeps_text)?;
        Ok(collector.summary)
    }
}
