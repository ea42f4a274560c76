//! Writes one input's records, and the text between them.

use std::io::{self, Write};

use super::digest::Digest;
use super::history::History;
use super::keep::{KeptText, write_on_one_line};
use super::plan::{OutputPlan, Transform};
use super::report::{Place, Report, ReportRow};
use super::sink::{LARGE_WRITE, Sink};
use super::structure::Structure;
use super::task::Task;
use crate::builder::Notation;
use crate::check::Verdict;
use crate::diagnostic::fault::{Fault, TEXT_LIMIT};
use crate::diagnostic::region_table;
use crate::grid::{FEWEST_CLUES, Grid, Role, Symmetry};
use crate::options::{Format, Numbering, Style};
use crate::read::record::{Item, RawEntry};
use crate::read::window::Window;

/// All that decides how an [`Output`] writes its next records.
#[derive(Clone)]
pub(crate) struct OutputState {
    plan: OutputPlan,
    report: Option<Report>,
    structure: Structure,
    history: History,
}

impl OutputState {
    /// An output in this state, which goes on past invalid records.
    pub(crate) fn output<'a>(&'a mut self, out: &'a mut io::Sink) -> Output<'a> {
        let mut output = Output::new(self.plan, "", &mut self.history, out);
        output.sink.pending.clear();
        Output { report: self.report.clone(), structure: self.structure.clone(), ..output }
    }
}

/// The output for one input.
pub(crate) struct Output<'a> {
    pub(crate) plan: OutputPlan,
    pub(crate) report: Option<Report>,
    pub(crate) history: &'a mut History,
    sink: Sink<'a>,
    structure: Structure,
    written: Written,
}

/// What is known of the grids that have been written for one input.
#[derive(Default)]
struct Written {
    /// How many there are, counted up to two.
    grids: u64,
    /// Whether they follow those of an earlier input.
    follow_others: bool,
    /// Whether one of the first two is triplets, and too sparse to be detected.
    start_sparse: bool,
    /// Whether some are triplets in another numbering than they would have by themselves.
    are_renumbered: bool,
}

impl<'a> Output<'a> {
    pub(crate) fn new(
        plan: OutputPlan,
        name: &str,
        history: &'a mut History,
        out: &'a mut (dyn Write + Send),
    ) -> Self {
        let report = Report::new(plan.task, name);
        let mut sink = Sink::new(out, history.lacks_line_end);
        if let Some(report) = report.as_ref().filter(|_| history.header.is_none()) {
            sink.pending.clone_from(history.header.insert(report.header().into_bytes()));
        }
        let written = Written { follow_others: history.style.is_some(), ..Written::default() };
        Self { plan, report, history, sink, structure: Structure::default(), written }
    }

    pub(crate) fn state(&self) -> OutputState {
        let (report, structure) = (self.report.clone(), self.structure.clone());
        let mut plan = self.plan;
        plan.skips_invalid = true;
        OutputState { plan, report, structure, history: self.history.clone() }
    }

    /// Starts an input whose text is kept: the first with its byte-order mark, and a later one of
    /// rows after an empty line.
    pub(crate) fn begin(&mut self, has_mark: bool) {
        if self.plan.keeps_text && !self.history.has_stopped {
            let mark = if has_mark { "\u{feff}" } else { "" }.as_bytes();
            let start = if self.written.follow_others { self.plan.style.gap() } else { mark };
            self.sink.pending.extend_from_slice(start);
        }
    }

    /// The output that has not been written yet.
    pub(crate) fn pending(&self) -> &[u8] {
        &self.sink.pending
    }

    /// Whether the next record's output depends on nothing but the record.
    pub(crate) fn is_steady(&self) -> bool {
        let needs_opening = if self.plan.keeps_text {
            self.structure.awaits_a_first_item()
        } else {
            self.plan.task.writes_grids() && self.written.grids < 2
        };
        self.history.has_stopped || !(needs_opening || self.written.are_renumbered)
    }

    /// Why the output cannot go on to `item`, if it cannot. What is pending is then dropped.
    pub(crate) fn refusal(&mut self, item: &Item, text: &[u8]) -> Option<Fault> {
        self.structure.refusal(&self.plan, item, text).inspect(|_| self.sink.pending.clear())
    }

    /// Writes an item that is not a record, if the input's text is kept.
    pub(crate) fn text(&mut self, item: &Item, text: &[u8]) {
        if self.plan.keeps_text && !self.history.has_stopped {
            self.structure.text(item, text, self.history.header.as_ref(), &mut self.sink.pending);
        }
    }

    /// Writes the text that is held for a next grid, since one follows or the input has ended.
    pub(crate) fn release_header(&mut self) {
        self.structure.release_header(&mut self.sink.pending);
    }

    /// The symmetry for each copy of the record with this `number`, from 1. `canonical` takes the
    /// record to its canonical form, if that was searched for.
    pub(crate) fn symmetries(
        &self,
        number: u64,
        canonical: Option<Symmetry>,
    ) -> impl Iterator<Item = Symmetry> + Clone + use<> {
        let (transform, record) = (self.plan.transform, self.history.records + number - 1);
        let canonical = canonical.filter(|_| transform == Transform::Canonical);
        (0..transform.copies())
            .map(move |copy| canonical.unwrap_or_else(|| transform.symmetry(record, copy)))
    }

    /// The hash of the grids that [`record`](Self::record) is meant to write, if the plan takes one.
    pub(crate) fn digest(
        &self,
        verdicts: &[Verdict],
        symmetries: impl Iterator<Item = Symmetry>,
    ) -> Digest {
        let mut digest = Digest::default();
        if self.plan.takes_digest && verdicts.iter().all(|verdict| verdict.is_valid) {
            for symmetry in symmetries {
                verdicts.iter().for_each(|verdict| digest.add(&symmetry.apply(&verdict.grid)));
            }
        }
        digest
    }

    /// Writes a record once under each of `symmetries`, if all its grids are valid.
    pub(crate) fn record(
        &mut self,
        item: &Item,
        verdicts: &[Verdict],
        symmetries: impl Iterator<Item = Symmetry>,
        text: &[u8],
    ) {
        if !verdicts.iter().all(|verdict| verdict.is_valid) {
            return self.reject();
        }
        let is_written = self.plan.task.writes_grids() && !self.history.has_stopped;
        let Some(record) = item.record().filter(|_| is_written) else { return };
        let (own, entries) = (item.own_span(), &record.entries);
        let style = self.plan.fresh_style(record);
        self.release_header();
        let numbering = self.numbering(entries, style.is_some());
        let kept = style.is_none().then(|| KeptText::new(text, own, entries, verdicts));
        let needs_line_end =
            item.joint.is_none() && !matches!(own.slice(text), [.., b'\n' | b'\r']);
        // The copies of a record that is a whole JSON document stay one document, as a list.
        let is_document = kept.is_some() && self.plan.is_one_document() && item.joint.is_none();
        let is_listed = is_document && self.plan.transform.copies() > 1;
        for (copy, symmetry) in symmetries.enumerate() {
            if let Some(kept) = &kept {
                self.structure.joint(item, text, &mut self.sink.pending);
                self.sink.pending.extend(is_listed.then_some(if copy == 0 { b'[' } else { b',' }));
                self.sink.pending.extend((copy > 0 && needs_line_end).then_some(b'\n'));
                self.sink.pending.extend_from_slice(if copy > 0 {
                    record.style.gap()
                } else {
                    b""
                });
                kept.write(&symmetry, numbering, &mut self.sink.pending);
                self.count_grids(verdicts.len() as u64);
            }
            for ((entry, verdict), &style) in entries.iter().zip(verdicts).zip(style.iter().cycle())
            {
                let grid = symmetry.apply(&verdict.grid);
                if self.plan.keeps_text && style.format.has_triplets() {
                    write_on_one_line(&grid, numbering, item, text, &mut self.sink.pending);
                } else {
                    self.grid(&grid, entry.builder.typed_mark(text));
                }
                self.written.start_sparse |= style.format.has_triplets()
                    && grid.filled() < FEWEST_CLUES
                    && self.written.grids < 2;
                self.count_grids(1);
            }
            if copy > 0 && self.sink.pending.len() >= LARGE_WRITE {
                self.sink.write_pending();
                if self.sink.failure.is_some() {
                    return;
                }
            }
        }
        self.sink.pending.extend(is_listed.then_some(b']'));
    }

    /// The numbering for the triplets among `entries`. Kept ones have their own and fresh ones count
    /// from 0, but the first decides for the whole output, which could otherwise not be read.
    fn numbering(&mut self, entries: &[RawEntry], is_fresh: bool) -> Numbering {
        let mut builders = entries.iter().map(|entry| &entry.builder);
        let Some(triplets) = builders.find(|each| each.notation != Notation::Positional) else {
            return Numbering::default();
        };
        let own = if is_fresh { Numbering::default() } else { triplets.numbering };
        let first = *self.history.numbering.get_or_insert(own);
        self.written.are_renumbered |= first != own;
        first
    }

    fn grid(&mut self, grid: &Grid, typed_mark: Option<&[u8]>) {
        let (style, mark) = (self.plan.style, self.plan.empty_mark(typed_mark, 81 - grid.filled()));
        let [opening, between, _] = style.frame();
        if self.history.style.is_none() && self.plan.is_one_document() {
            return style.write(grid, mark, self.history.held.insert(Vec::new()));
        }
        if let Some(first) = self.history.held.take() {
            self.sink.pending.extend([opening, &first].concat());
        }
        let before = if self.history.style.is_some() { between } else { opening };
        self.sink.pending.extend_from_slice(before);
        style.write(grid, mark, &mut self.sink.pending);
    }

    fn count_grids(&mut self, count: u64) {
        if self.written.grids == 0 {
            self.history.keeps_text |= self.plan.keeps_text && !self.written.follow_others;
            self.history.style = Some(self.plan.style);
            self.history.header = self.structure.header.take();
        }
        self.written.grids = (self.written.grids + count).min(2);
    }

    pub(crate) const fn has_grids(&self) -> bool {
        self.written.grids > 0
    }

    /// Whether the triplets written would be read back as one grid, and not as one a line.
    pub(crate) const fn is_sparse(&self) -> bool {
        self.written.start_sparse && (self.written.grids > 1 || self.written.follow_others)
    }

    pub(crate) const fn has_failed(&self) -> bool {
        self.sink.failure.is_some()
    }

    /// Takes note of invalid data, which ends the writing of grids unless it is to be skipped.
    pub(crate) fn reject(&mut self) {
        self.structure.drop_record(self.plan.skips_invalid);
        self.history.has_stopped |= self.plan.task.writes_grids() && !self.plan.skips_invalid;
    }

    /// Ends the writing of grids, even if invalid ones are skipped.
    pub(crate) const fn stop(&mut self) {
        self.history.has_stopped |= self.plan.task.writes_grids();
    }

    /// Writes the report's rows or the drawings for a record, valid or not, if those are the task.
    pub(crate) fn verdicts(
        &mut self,
        item: &Item,
        verdicts: &[Verdict],
        place: impl FnOnce() -> Place,
        window: Window<'_>,
    ) {
        let (Some(record), Window { options, .. }) = (item.record(), window) else { return };
        if let Some(report) = &self.report {
            let place = Some(place());
            ReportRow::of_record(record, verdicts, window, |row| {
                report.write(&ReportRow { place, ..row }, &mut self.sink.pending)
            });
        }
        let shown = record.entries.iter().zip(verdicts).filter(|(entry, verdict)| {
            let has_cells = verdict.is_valid || verdict.grid.filled() > 0;
            self.plan.task == Task::Show && entry.role != Role::Reference && has_cells
        });
        for (_, verdict) in shown {
            let table = region_table(&verdict.grid, options.rules, options.numbering);
            self.sink.pending.extend(table.bytes().chain([b'\n']));
        }
    }

    /// Writes a row of the report that belongs to no one record.
    pub(crate) fn row(&mut self, row: &ReportRow<'_>) {
        if let Some(report) = &self.report {
            report.write(row, &mut self.sink.pending);
        }
    }

    /// Appends the fast path's output for records read while [`is_steady`](Self::is_steady) held.
    pub(crate) fn extend(&mut self, bytes: &[u8]) {
        if self.history.has_stopped || bytes.is_empty() {
            return;
        }
        if self.plan.task.writes_grids() {
            self.count_grids(2);
        }
        self.sink.extend(bytes);
    }

    /// Replaces this input's output, which is one grid and is still pending, with a drawing.
    pub(crate) fn draw_instead(&mut self, grid: &Grid) {
        if self.written.grids == 1 && self.sink.last_byte.is_none() {
            let style = Style::of(Format::Boxed);
            let symmetry = match self.plan.transform {
                Transform::Canonical => Symmetry::canonical(&[*grid]),
                transform => transform.symmetry(self.history.records, 0),
            };
            self.sink.pending =
                if self.written.follow_others { style.frame()[1].to_vec() } else { Vec::new() };
            style.write(&symmetry.apply(grid), style.empty_mark(None, 0), &mut self.sink.pending);
        }
    }

    /// Writes what is pending, but not a header that no grid has followed.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        if self.has_grids()
            || !self.plan.task.writes_grids()
            || self.sink.pending.len() > TEXT_LIMIT
        {
            self.sink.write_pending();
        }
        if let Some(last) = self.sink.last_byte {
            self.history.lacks_line_end =
                !matches!(last, b'\n' | b'\r') && self.plan.style.format != Format::JsonArray;
        }
        self.sink.flush()
    }
}
