//! Turns the findings of a grid's verdict into the diagnostics that the caller is given.

use crate::diagnostic::fault::{Fault, Finding};
use crate::diagnostic::{Diagnostic, Subject};
use crate::grid::Cell;
use crate::options::Options;
use crate::pipeline::CheckedGrid;
use crate::read::record::Doubt;
use crate::read::scanner::{Scanner, View};
use crate::read::window::Purpose;

/// How many errors may still be shown, and whether with a drawing.
#[derive(Clone, Copy)]
pub(super) struct ErrorBudget {
    pub(super) errors: usize,
    pub(super) may_draw: bool,
    /// Whether errors have been left out.
    pub(super) is_exceeded: bool,
}

impl ErrorBudget {
    pub(super) const fn new(options: &Options) -> Self {
        Self { errors: options.max_errors, may_draw: true, is_exceeded: false }
    }
}

/// The errors of a grid or, if it is valid, its repairs.
pub(super) fn explain(
    scanner: &Scanner,
    view: &mut View<'_>,
    grid: CheckedGrid<'_>,
    budget: &mut ErrorBudget,
) -> Vec<Diagnostic> {
    let CheckedGrid { record, entry, verdict, number } = grid;
    if verdict.findings.is_empty() {
        return Vec::new();
    }
    let options = view.cursor.window.options;
    let mut findings = std::mem::take(&mut verdict.findings);
    let count = findings.len();
    if !verdict.is_valid {
        // Why a repair was refused is always said, after any error that is.
        let refusal = findings.pop_if(|last| matches!(last.fault, Fault::Unrepaired(_)));
        findings.truncate(budget.errors);
        findings.extend(refusal.filter(|_| !findings.is_empty()));
        budget.errors = budget.errors.saturating_sub(findings.len());
    }
    if let Some(last) =
        findings.last_mut().filter(|_| !verdict.is_valid && scanner.purpose != Purpose::Answers)
    {
        last.other_fields = record.fields_beside(entry);
    }
    budget.is_exceeded |= findings.len() < count;
    let mut drawings: Vec<Vec<Cell>> =
        findings.iter().map(|each| each.marked_cells().to_vec()).collect();
    if options.screen.is_some() {
        (findings, drawings) = Finding::for_one_screen(findings, budget.may_draw);
    }
    let diagnostic = |(finding, marked): (Finding, Vec<Cell>)| {
        let subject = Subject {
            grid: &verdict.grid,
            number,
            in_collection: scanner.in_collection,
            numbering: entry.builder.numbering,
            marked: &marked,
        };
        let subject = Some(subject).filter(|_| entry.doubt != Some(Doubt::OtherText));
        let mut diagnostic =
            Diagnostic::new(finding, scanner.name(), subject, options, &mut view.locator);
        // The flags of a run do not apply to its reference.
        diagnostic.remedy.take_if(|_| scanner.purpose == Purpose::Reference);
        diagnostic
    };
    findings.into_iter().zip(drawings).map(diagnostic).collect()
}
