//! Puts a repair into words: as help beforehand, and as a list of changes afterwards.

use super::Refusal;
use crate::diagnostic::problem::{Change, Finding, Mend, Problem};
use crate::options::Numbering;
use crate::repair::RepairError;
use crate::text::quoted;

#[derive(Clone, Copy)]
pub(super) struct Advice<'a> {
    pub(super) text: &'a [u8],
    pub(super) numbering: Numbering,
}

impl Advice<'_> {
    fn old(&self, change: &Change) -> &[u8] {
        change.span.map_or(&[], |span| span.slice(self.text))
    }

    fn is_new_triplet(change: &Change) -> bool {
        change.text.starts_with([' ', '\n'])
    }

    /// `row 4, column 6 must be 2`, if the change is to one cell.
    fn reason(self, change: &Change) -> Option<String> {
        let [(cell, digit)] = change.values[..] else { return None };
        Some(format!("{} must be {digit}", self.numbering.cell_name(cell)))
    }

    /// The edit in words, given the verbs for adding, removing and replacing.
    fn edit(self, change: &Change, [add, remove, replace]: [&str; 3]) -> String {
        let new = change.text.trim_start().replace('\t', " ").replace('\n', "`, `");
        match self.old(change) {
            [] => format!("{add} `{new}`"),
            old if new.is_empty() => format!("{remove} {}", quoted(old)),
            old => format!("{replace} {} with `{new}`", quoted(old)),
        }
    }

    /// Adds what should be written to a finding's help.
    pub(super) fn add_to(self, finding: &mut Finding, is_repairable: bool) {
        let (added, others): (Vec<&Change>, Vec<&Change>) =
            finding.changes.iter().partition(|change| Self::is_new_triplet(change));
        let mut steps = Vec::new();
        if !added.is_empty() {
            let spread = added[0].text.starts_with('\n');
            let triplets: Vec<&str> = added.iter().map(|change| change.text.trim_start()).collect();
            steps.push(format!("add `{}`", triplets.join(if spread { "`, `" } else { " " })));
        }
        for change in others {
            let edit = self.edit(change, ["add", "remove", "replace"]);
            steps.push(match self.reason(change) {
                Some(reason) if change.text.len() == 1 => reason,
                Some(reason) => format!("{reason}: {edit}"),
                None => edit,
            });
        }
        let or_repair = if is_repairable { ", or run with `--repair`" } else { "" };
        let (steps, help) = (steps.join("; "), &finding.help);
        let fill =
            if steps.ends_with(|last: char| last.is_ascii_digit()) { ": correct that" } else { "" };
        finding.help = match finding.problem {
            _ if steps.is_empty() => format!("{help}{or_repair}"),
            Problem::DuplicateCell { .. } | Problem::Conflict(_) => {
                format!("{steps}{fill}{or_repair}")
            }
            Problem::MissingCells { .. } => format!("{steps}{fill}{or_repair}; {help}"),
            _ => format!("{help}; {steps}{fill}{or_repair}"),
        }
        .into();
    }

    /// A warning for each change, in reading order.
    pub(super) fn repairs(self, findings: Vec<Finding>) -> Vec<Finding> {
        let mut repairs = Vec::new();
        for finding in findings {
            if let Mend::Rebase(axis, base) = finding.mend {
                let problem = Problem::Repaired(format!("counted {axis}s from {base}"));
                repairs.push(Finding { problem, ..finding });
                continue;
            }
            for change in finding.changes {
                let edit = self.edit(&change, ["added", "removed", "replaced"]);
                let message = match self.reason(&change) {
                    Some(reason) => format!("{edit}: {reason}"),
                    None if change.text.is_empty() => format!("{edit}: {}", finding.problem),
                    None => edit,
                };
                let mut repair = Finding::new(Problem::Repaired(message), "");
                repair.labels.extend(change.span.map(|span| (span, "here".into())));
                repair.cells = change.values.iter().map(|&(cell, _)| cell).collect();
                if repair.cells.is_empty() {
                    repair.cells.clone_from(&finding.cells);
                }
                repair.changes = vec![change];
                repairs.push(repair);
            }
        }
        repairs.sort_by_key(|repair| repair.span().map_or(usize::MAX, |span| span.start()));
        repairs
    }

    /// Why nothing was repaired, placed at the grid's first error.
    pub(super) fn refusal(self, refusal: Refusal, first: Option<&Finding>) -> Finding {
        let by_hand = "correct the errors above by hand";
        let (reason, help, cells) = match refusal {
            Refusal::Unreadable => ("its cells cannot be lined up".to_owned(), by_hand, vec![]),
            Refusal::Puzzle => {
                ("a puzzle does not show what a cell should hold".to_owned(), by_hand, vec![])
            }
            Refusal::Search(ref error @ RepairError::Ambiguous(ref cells)) => {
                let help = "the marked cells are in doubt: settle one in the input or with `--set`";
                (error.to_string(), help, cells.clone())
            }
            Refusal::Search(error) => (error.to_string(), by_hand, vec![]),
        };
        let problem = Problem::NoGrid(format!("cannot repair this grid: {reason}"));
        let mut finding = Finding::new(problem, help).cells(cells);
        finding
            .labels
            .extend(first.and_then(Finding::span).map(|span| (span, "in this grid".into())));
        finding
    }
}
