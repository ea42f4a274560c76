//! Writes one input's records, and the text between them.

use std::io::{self, Write};

use super::digest::Digest;
use super::keep::{KeptText, write_on_one_line};
use super::plan::{OutputPlan, Transform};
use super::report::{Place, Report, ReportRow};
use super::task::{Extension, Task};
use crate::builder::Notation;
use crate::check::Verdict;
use crate::diagnostic::fault::{Fault, TEXT_LIMIT};
use crate::diagnostic::region_table;
use crate::grid::{FEWEST_CLUES, Grid, Role, Symmetry};
use crate::options::{Format, Numbering, Style};
use crate::read::plan::Plan;
use crate::read::record::{Columns, Item, ItemKind, RawEntry};
use crate::read::window::Window;
use crate::text::lines;

/// Output of this size is worth a write of its own.
const LARGE_WRITE: usize = 32 << 10;

/// What one input's output must know of those before it.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// The style of the grids that have been written, if any have.
    pub(crate) style: Option<Style>,
    /// Whether the first input that was written kept its text.
    pub(crate) keeps_text: bool,
    /// Whether triplets were written that read back only as `triplet-lines`.
    pub(crate) is_sparse: bool,
    /// The hash of the grids of earlier inputs, if the plan takes one.
    pub(crate) digest: Digest,
    /// The plan by which the first input that was written was read.
    pub(crate) first_input: Option<Plan>,
    /// The first grid of a `.json` file, until it is known whether a list must be opened for it.
    held: Option<Vec<u8>>,
    /// Set by the first invalid grid, unless those are skipped.
    pub(crate) has_stopped: bool,
    /// The records in earlier inputs. A random symmetry depends on a record's number in the run.
    pub(crate) records: u64,
    lacks_line_end: bool,
    /// The numbering of the first triplets that were written.
    numbering: Option<Numbering>,
    /// The last header that was written, of a table or of the report.
    header: Option<Vec<u8>>,
}

impl History {
    /// Closes a JSON list that is open. Any later grid starts another.
    pub(crate) fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let open = self.style.take_if(|style| style.format == Format::JsonArray);
        match self.held.take() {
            Some(lone) => out.write_all(&[&lone[..], b"\n"].concat()),
            None => open.map_or(Ok(()), |style| out.write_all(style.frame()[2])),
        }
    }
}

/// A JSON list or object that has been opened in the output.
#[derive(Clone, Copy)]
struct Open {
    is_list: bool,
    /// Whether one of its items has been written, so that the next needs a comma.
    has_items: bool,
}

/// All that decides how an [`Output`] writes its next records.
#[derive(Clone)]
pub(crate) struct OutputState {
    plan: OutputPlan,
    report: Option<Report>,
    open: Vec<Open>,
    history: History,
}

impl OutputState {
    /// An output in this state, which goes on past invalid records.
    pub(crate) fn output<'a>(&'a mut self, out: &'a mut io::Sink) -> Output<'a> {
        let (report, open) = (self.report.clone(), self.open.clone());
        let output = Output::new(self.plan, "", &mut self.history, out);
        Output { report, open, pending: Vec::new(), ..output }
    }
}

/// The output for one input.
pub(crate) struct Output<'a> {
    pub(crate) plan: OutputPlan,
    pub(crate) report: Option<Report>,
    pub(crate) history: &'a mut History,
    /// Whether one of the first two grids is triplets, and too sparse to be detected.
    has_sparse_start: bool,
    out: &'a mut (dyn Write + Send),
    pending: Vec<u8>,
    /// How many grids of this input have been written, counted up to two.
    grids_written: u64,
    follows_grids: bool,
    has_written_bytes: bool,
    header: Option<Vec<u8>>,
    /// The JSON lists and objects that are open.
    open: Vec<Open>,
    /// Whether a JSON document has been kept.
    has_a_document: bool,
    /// The names of the next grid's columns, and any rule under them. They go if it is dropped.
    held_header: Vec<u8>,
    has_dropped: bool,
    /// Whether triplets have been written in another numbering than they would have by themselves.
    renumbers: bool,
    failure: Option<io::Error>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(
        plan: OutputPlan,
        name: &str,
        history: &'a mut History,
        out: &'a mut (dyn Write + Send),
    ) -> Self {
        let report = Report::new(plan.task, name);
        let mut pending = Vec::new();
        if let Some(report) = report.as_ref().filter(|_| history.header.is_none()) {
            pending.clone_from(history.header.insert(report.header().into_bytes()));
        }
        Self {
            follows_grids: history.style.is_some(),
            plan,
            report,
            history,
            has_sparse_start: false,
            out,
            pending,
            grids_written: 0,
            has_written_bytes: false,
            header: None,
            open: Vec::new(),
            has_a_document: false,
            held_header: Vec::new(),
            has_dropped: false,
            renumbers: false,
            failure: None,
        }
    }

    pub(crate) fn state(&self) -> OutputState {
        let (report, open) = (self.report.clone(), self.open.clone());
        let mut plan = self.plan;
        plan.skips_invalid = true;
        OutputState { plan, report, open, history: self.history.clone() }
    }

    /// Starts an input whose text is kept: the first with its byte-order mark, and a later one of
    /// rows after an empty line.
    pub(crate) fn begin(&mut self, has_mark: bool) {
        if self.plan.keeps_text && !self.history.has_stopped {
            let mark = if has_mark { "\u{feff}" } else { "" }.as_bytes();
            let start = if self.follows_grids { self.plan.style.gap() } else { mark };
            self.pending.extend_from_slice(start);
        }
    }

    /// The output that has not been written yet.
    pub(crate) fn pending(&self) -> &[u8] {
        &self.pending
    }

    /// Whether the next record's output depends on nothing but the record.
    pub(crate) fn is_steady(&self) -> bool {
        let needs_opening = if self.plan.keeps_text {
            self.open.last().is_some_and(|open| !open.has_items)
        } else {
            self.plan.task.writes_grids() && self.grids_written < 2
        };
        self.history.has_stopped || !(needs_opening || self.renumbers)
    }

    /// Why the output cannot go on to `item`, if it cannot. What is pending is then dropped.
    pub(crate) fn refusal(&mut self, item: &Item, text: &[u8]) -> Option<Fault> {
        let OutputPlan { transform, keeps_text, style, extension, .. } = self.plan;
        let has_copies = keeps_text && transform.copies() > 1;
        let (asked, fits) = match extension {
            Some(Extension::Json) if keeps_text && item.is_outermost(text) => {
                (Format::JsonArray, !std::mem::replace(&mut self.has_a_document, true))
            }
            Some(Extension::JsonLines) if keeps_text => {
                (Format::Json, item.is_a_record_of_one_line(text) || item.is_blank(text))
            }
            _ => (style.format, true),
        };
        let is_in_a_map = self.open.last().is_some_and(|open| !open.is_list);
        let fault = match item.columns {
            _ if !fits => Fault::UnfitForExtension(asked),
            _ if self.plan.loses_text(item, text) => Fault::TextDropped(asked),
            Some(_) if has_copies || (keeps_text && self.has_dropped) => Fault::Columns,
            Some(Columns::OfGrids) if !matches!(transform, Transform::Fixed(_)) => Fault::Columns,
            _ if has_copies && item.record().is_some() && is_in_a_map => Fault::KeyTwice,
            _ => return None,
        };
        self.pending.clear();
        Some(fault)
    }

    /// Writes an item that is not a record, if the input's text is kept.
    pub(crate) fn text(&mut self, item: &Item, text: &[u8]) {
        if !self.plan.keeps_text || self.history.has_stopped {
            return;
        }
        let own = item.own_span().slice(text);
        if item.heads_a_grid || (item.is_frame && !self.held_header.is_empty()) {
            return self.held_header.extend_from_slice(own);
        }
        self.release_header();
        self.joint(item, text);
        match item.kind {
            ItemKind::Open => {
                self.open.push(Open { is_list: own.ends_with(b"["), has_items: false })
            }
            ItemKind::Close => drop(self.open.pop()),
            ItemKind::Header => {
                let header = self.header.insert(own.trim_ascii_end().to_vec());
                // Tables that share a header are joined under one.
                if self.history.header.as_ref() == Some(header) {
                    return;
                }
            }
            _ => {}
        }
        self.pending.extend_from_slice(own);
    }

    /// Writes `held_header`, since no dropped grid follows it.
    pub(crate) fn release_header(&mut self) {
        self.pending.append(&mut self.held_header);
    }

    /// Writes the text before a JSON item, with a comma if and only if an item was written before.
    fn joint(&mut self, item: &Item, text: &[u8]) {
        let (Some(length), Some(open)) = (item.joint, self.open.last_mut()) else { return };
        let joint = &item.span.slice(text)[..length];
        let comma = lines(joint).find_map(|line| {
            let at = line.text.iter().position(|&byte| byte == b',')?;
            line.text[..at].trim_ascii().is_empty().then_some(line.span.start() + at)
        });
        match (std::mem::replace(&mut open.has_items, true), comma) {
            (true, None) => self.pending.extend([b','].iter().chain(joint)),
            (false, Some(at)) => self.pending.extend(joint[..at].iter().chain(&joint[at + 1..])),
            _ => self.pending.extend_from_slice(joint),
        }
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
                self.joint(item, text);
                self.pending.extend(is_listed.then_some(if copy == 0 { b'[' } else { b',' }));
                self.pending.extend((copy > 0 && needs_line_end).then_some(b'\n'));
                self.pending.extend_from_slice(if copy > 0 { record.style.gap() } else { b"" });
                kept.write(&symmetry, numbering, &mut self.pending);
                self.count_grids(verdicts.len() as u64);
            }
            for ((entry, verdict), &style) in entries.iter().zip(verdicts).zip(style.iter().cycle())
            {
                let grid = symmetry.apply(&verdict.grid);
                if self.plan.keeps_text && style.format.has_triplets() {
                    write_on_one_line(&grid, numbering, item, text, &mut self.pending);
                } else {
                    self.grid(&grid, entry.builder.typed_mark(text));
                }
                self.has_sparse_start |= style.format.has_triplets()
                    && grid.filled() < FEWEST_CLUES
                    && self.grids_written < 2;
                self.count_grids(1);
            }
            if copy > 0 && self.pending.len() >= LARGE_WRITE {
                self.write_pending();
                if self.failure.is_some() {
                    return;
                }
            }
        }
        self.pending.extend(is_listed.then_some(b']'));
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
        self.renumbers |= first != own;
        first
    }

    fn grid(&mut self, grid: &Grid, typed_mark: Option<&[u8]>) {
        let (style, mark) = (self.plan.style, self.plan.empty_mark(typed_mark, 81 - grid.filled()));
        let [opening, between, _] = style.frame();
        if self.history.style.is_none() && self.plan.is_one_document() {
            return style.write(grid, mark, self.history.held.insert(Vec::new()));
        }
        if let Some(first) = self.history.held.take() {
            self.pending.extend([opening, &first].concat());
        }
        let before = if self.history.style.is_some() { between } else { opening };
        self.pending.extend_from_slice(before);
        style.write(grid, mark, &mut self.pending);
    }

    fn count_grids(&mut self, count: u64) {
        if self.grids_written == 0 {
            self.history.keeps_text |= self.plan.keeps_text && !self.follows_grids;
            self.history.style = Some(self.plan.style);
            self.history.header = self.header.take();
        }
        self.grids_written = (self.grids_written + count).min(2);
    }

    pub(crate) const fn has_grids(&self) -> bool {
        self.grids_written > 0
    }

    /// Whether the triplets written would be read back as one grid, and not as one a line.
    pub(crate) const fn is_sparse(&self) -> bool {
        self.has_sparse_start && (self.grids_written > 1 || self.follows_grids)
    }

    pub(crate) const fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Takes note of invalid data, which ends the writing of grids unless it is to be skipped.
    pub(crate) fn reject(&mut self) {
        self.held_header.clear();
        self.has_dropped |= self.plan.skips_invalid;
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
                report.write(&ReportRow { place, ..row }, &mut self.pending)
            });
        }
        let shown = record.entries.iter().zip(verdicts).filter(|(entry, verdict)| {
            let has_cells = verdict.is_valid || verdict.grid.filled() > 0;
            self.plan.task == Task::Show && entry.role != Role::Reference && has_cells
        });
        for (_, verdict) in shown {
            let table = region_table(&verdict.grid, options.rules, options.numbering);
            self.pending.extend(table.bytes().chain([b'\n']));
        }
    }

    /// Writes a row of the report that belongs to no one record.
    pub(crate) fn row(&mut self, row: &ReportRow<'_>) {
        if let Some(report) = &self.report {
            report.write(row, &mut self.pending);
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
        if bytes.len() < LARGE_WRITE {
            self.pending.extend_from_slice(bytes);
        } else {
            self.write_pending();
            self.write(bytes);
        }
    }

    /// Replaces this input's output, which is one grid and is still pending, with a drawing.
    pub(crate) fn draw_instead(&mut self, grid: &Grid) {
        if self.grids_written == 1 && !self.has_written_bytes {
            let style = Style::of(Format::Boxed);
            let symmetry = match self.plan.transform {
                Transform::Canonical => Symmetry::canonical(&[*grid]),
                transform => transform.symmetry(self.history.records, 0),
            };
            self.pending = if self.follows_grids { style.frame()[1].to_vec() } else { Vec::new() };
            style.write(&symmetry.apply(grid), style.empty_mark(None, 0), &mut self.pending);
        }
    }

    /// Writes what is pending, but not a header that no grid has followed.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        if self.has_grids() || !self.plan.task.writes_grids() || self.pending.len() > TEXT_LIMIT {
            self.write_pending();
        }
        self.failure.take().map_or_else(|| self.out.flush(), Err)
    }

    fn write_pending(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        self.write(&pending);
        pending.clear();
        self.pending = pending;
    }

    fn write(&mut self, bytes: &[u8]) {
        let Some(last) = bytes.last().filter(|_| self.failure.is_none()) else { return };
        // An earlier input's last line must not run into this one's first.
        let is_first = !std::mem::replace(&mut self.has_written_bytes, true);
        let line_end: &[u8] = if is_first && self.history.lacks_line_end { b"\n" } else { b"" };
        self.history.lacks_line_end =
            !matches!(last, b'\n' | b'\r') && self.plan.style.format != Format::JsonArray;
        self.failure = self.out.write_all(line_end).and_then(|()| self.out.write_all(bytes)).err();
    }
}
