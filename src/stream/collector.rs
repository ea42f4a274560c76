//! Counts what comes out of one input's pipeline, and tells the caller what is wrong.

use std::io;

use super::explanation::{ErrorBudget, explain};
use super::reference::Reference;
use super::summary::{Counts, Summary};
use crate::builder::Notation;
use crate::check::distinct::Seen;
use crate::check::{Depth, Verdict};
use crate::diagnostic::fault::{Fault, FieldName, Finding, NoteKind, Parting, Unsupported};
use crate::diagnostic::{Diagnostic, Error, Note, Problem};
use crate::grid::Role;
use crate::options::{Audience, Format, Options};
use crate::pipeline::{Checked, CheckedGrid, Stages};
use crate::read::record::{Doubt, RawEntry, RawRecord};
use crate::read::scanner::{Scanned, Scanner, View};
use crate::text::lines;
use crate::write::{Output, ReportRow, Task};

/// No 4×4 puzzle has fewer clues. A triplet or two fit anywhere.
const FEWEST_CLUES_IN_4X4: usize = 4;

pub(super) type Listener<'a> = &'a mut (dyn FnMut(Diagnostic) + Send);

pub(super) struct Collector<'a> {
    pub(super) options: &'a Options,
    pub(super) output: Output<'a>,
    pub(super) summary: Summary,
    budget: ErrorBudget,
    pub(super) reference: Option<&'a mut Reference>,
    pub(super) seen: Option<&'a mut Seen>,
    listener: Listener<'a>,
    /// The line of the first comment that holds a grid, and how many do.
    commented_grids: Option<(u64, u64)>,
    /// The fields that hold grids, and that the caller has left out.
    left_out: Vec<FieldName>,
    last_unsupported: Option<Unsupported>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(options: &'a Options, output: Output<'a>, listener: Listener<'a>) -> Self {
        let may_draw = output.plan.task != Task::Show;
        Self {
            budget: ErrorBudget { may_draw, ..ErrorBudget::new(options) },
            options,
            output,
            summary: Summary::default(),
            reference: None,
            seen: None,
            listener,
            commented_grids: None,
            left_out: Vec::new(),
            last_unsupported: None,
        }
    }

    pub(super) fn stages(&mut self) -> Stages<'_, 'a> {
        let depth = self.depth();
        let reference = self.reference.as_deref_mut().map(|reference| reference as _);
        Stages { depth, reference, seen: self.seen.as_deref_mut(), output: Some(&mut self.output) }
    }

    /// Counts an item, and reports its errors and repairs.
    pub(super) fn take(&mut self, checked: &mut Checked, scanner: &Scanner, view: &mut View<'_>) {
        let (item, text) = (&checked.scanned.item, view.locator.text);
        for grid in &item.commented_grids {
            let first = || (view.locator.locate(grid.start()).line, 0);
            self.commented_grids.get_or_insert_with(first).1 += 1;
        }
        for name in &item.left_out {
            self.left_out.extend((!self.left_out.contains(name)).then(|| name.clone()));
        }
        let Some(record) = item.record() else { return };
        for doubt in record.entries.iter().filter_map(|entry| entry.doubt) {
            self.summary.has_doubts = true;
            self.summary.unread_texts += u64::from(doubt == Doubt::OtherText);
            self.output.stop();
        }
        let is_invalid = checked.verdicts.iter().any(|verdict| !verdict.is_valid);
        let has_turns = scanner.plan.has_turns && self.output.plan.task.writes_grids();
        let must_stay = is_invalid && (record.may_hold_more || has_turns);
        let is_first_to_stay =
            must_stay && self.output.plan.skips_invalid && !self.summary.has_doubts;
        if must_stay {
            self.summary.has_doubts = true;
            self.output.stop();
        }
        self.count(record, &checked.verdicts, text);
        self.summary.digest.append(checked.digest);
        for grid in checked.grids() {
            let CheckedGrid { entry, ref verdict, .. } = grid;
            self.summary.has_bad_reference |= entry.role == Role::Reference && !verdict.is_valid;
            if verdict.is_valid {
                self.summary.repairs += verdict.findings.len() as u64;
            } else if self.is_already_reported(entry, verdict) {
                continue;
            } else if self.budget.errors == 0 {
                self.budget.is_exceeded = true;
                continue;
            }
            let is_by_position =
                self.reference.as_ref().is_some_and(|own| own.has_several_records());
            grid.verdict.findings.iter_mut().for_each(|own| own.is_by_position = is_by_position);
            explain(scanner, view, grid, &mut self.budget).into_iter().for_each(&mut self.listener);
        }
        self.summary.is_abridged |= self.budget.is_exceeded;
        if is_first_to_stay {
            self.refuse_to_skip(&checked.scanned, scanner, view);
        }
    }

    /// Says why an invalid record is not skipped: that would part a pair, or might lose another grid.
    fn refuse_to_skip(&mut self, record: &Scanned, scanner: &Scanner, view: &mut View<'_>) {
        let plan = &scanner.plan;
        if !plan.has_turns {
            return self.note(NoteKind::MayHoldMore { line: record.place(view).line });
        }
        let has_bare_lines = plan.has_a_record_a_line
            && !plan.has_fields()
            && plan.style.format == Format::Line
            && record.item.comments.is_empty();
        let first_line = lines(view.cursor.window.slice(record.item.own_span())).next();
        let span = first_line.map_or(record.item.span, |line| view.cursor.window.span(line.text));
        let finding = Finding::at(span, Fault::Turns(Parting::Dropped { has_bare_lines }));
        (self.listener)(*scanner.failure(finding, view));
    }

    /// How much the check must find out about an invalid grid, given how many errors may still be
    /// shown.
    pub(super) const fn depth(&self) -> Depth {
        match self.budget.errors {
            0 if self.output.report.is_some() => Depth::FirstFault,
            0 => Depth::Verdict,
            _ => Depth::Everything,
        }
    }

    fn count(&mut self, record: &RawRecord, verdicts: &[Verdict], text: &[u8]) {
        let mut counts = Counts::default();
        counts.add(record, verdicts);
        let mut judged = record.entries.iter().zip(verdicts);
        let first = judged.clone().find(|(entry, _)| entry.role != Role::Reference);
        if let Some((entry, &Verdict { is_valid: true, grid, .. })) = first
            && self.summary.records == 0
        {
            self.summary.lone_grid = Some(grid);
            let is_positional = entry.builder.notation == Notation::Positional;
            if !is_positional && grid.fits(4) && grid.filled() >= FEWEST_CLUES_IN_4X4 {
                self.note(NoteKind::FitsFourByFour);
            }
        }
        if judged.any(|(entry, verdict)| verdict.is_valid && entry.builder.has_two_marks(text)) {
            self.note(NoteKind::CountsFromZero);
        }
        self.summary.is_over_empty_cells |=
            verdicts.iter().any(|verdict| verdict.is_over_empty_cells);
        self.summary.is_over_clues |= verdicts.iter().any(|verdict| verdict.is_over_clues);
        self.summary.add(&counts);
    }

    /// Whether this error would repeat an earlier one. A data set of grids of another size, or one
    /// that is longer than its reference, gets only one error.
    fn is_already_reported(&mut self, entry: &RawEntry, verdict: &Verdict) -> bool {
        match verdict.findings.first().or(entry.builder.faults.first()).map(|first| &first.fault) {
            Some(&Fault::Unsupported(unsupported)) => {
                self.last_unsupported.replace(unsupported) == Some(unsupported)
                    && self.summary.valid == 0
            }
            Some(&Fault::ReferenceEnded { records }) => self.summary.records > records + 1,
            _ => false,
        }
    }

    /// Reports an error that is about the input as a whole.
    pub(super) fn fail(&mut self, diagnostic: Diagnostic) {
        let is_about_data = !matches!(diagnostic.problem(), Problem::Io(_) | Problem::Usage(_));
        self.summary.invalid += u64::from(is_about_data);
        if is_about_data || self.summary.records > 0 {
            self.output.reject();
        }
        self.output.row(&ReportRow::of_input(diagnostic.problem()));
        (self.listener)(diagnostic);
    }

    pub(super) fn fail_in_reference(&mut self, error: Error) {
        self.summary.has_bad_reference = true;
        if let Some(first) = error.diagnostics.first() {
            self.output.row(&ReportRow::of_input(first.problem()));
        }
        error.diagnostics.into_iter().for_each(&mut self.listener);
    }

    fn note(&mut self, kind: NoteKind) {
        let note = Note { kind, audience: self.options.audience };
        if !self.summary.notes.contains(&note) {
            self.summary.notes.push(note);
        }
    }

    /// Reports what is known only at the end of the input called `name`.
    pub(super) fn close(&mut self, name: &str) {
        let Summary { records, is_whole, .. } = self.summary;
        match self
            .reference
            .take()
            .filter(|_| is_whole)
            .map_or(Ok(None), Reference::total_if_longer)
        {
            Ok(Some(expected)) => {
                // Each answer that is missing counts as wrong, and the error counts one of them.
                self.summary.invalid += expected - records - 1;
                let fault = Fault::InputEnded { records, expected };
                self.fail(Diagnostic::placeless(fault, name, self.options));
            }
            Ok(None) => {}
            Err(error) => self.fail_in_reference(error),
        }
        if self.summary.grids() != 1 || !is_whole {
            self.summary.lone_grid = None;
        }
        if let Some((first_line, count)) = self.commented_grids {
            self.warn(NoteKind::CommentedGrids { first_line, count }, name);
        }
        if !self.left_out.is_empty() {
            self.warn(NoteKind::GridsLeftOut(self.left_out.clone()), name);
        }
    }

    /// Reports a warning about the input called `name`. For the library it is a note.
    fn warn(&mut self, kind: NoteKind, name: &str) {
        match self.options.audience {
            Audience::Library => self.note(kind),
            Audience::Command => {
                (self.listener)(Diagnostic::placeless(Fault::Warning(kind), name, self.options))
            }
        }
    }

    /// Ends the output. With `may_draw`, a lone grid is drawn in place of its text.
    pub(super) fn close_output(&mut self, may_draw: bool) -> io::Result<()> {
        if let Some(grid) = self.summary.lone_grid.filter(|_| may_draw) {
            self.output.draw_instead(&grid);
        }
        self.output.release_header();
        if self.output.is_sparse() {
            self.note(NoteKind::SparseTriplets);
            self.output.history.is_sparse = true;
        }
        self.output.history.digest.append(self.summary.digest);
        self.output.history.records += self.summary.records;
        self.output.flush()
    }
}
