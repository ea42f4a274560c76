//! Gives each grid its verdict: applies the rules, explains what breaks them, and repairs.

mod advice;
mod changes;
mod conflicts;
mod missing;

use crate::builder::GridBuilder;
use crate::diagnostic::problem::{Finding, Problem};
use crate::format::{Entry, Record};
use crate::grid::{Cell, Grid};
use crate::options::Options;
use crate::repair::RepairError;
use crate::validate::Conflict;

pub(crate) struct Verdict {
    /// As read, or as repaired.
    pub(crate) grid: Grid,
    pub(crate) is_valid: bool,
    /// In reading order: errors if it is invalid, and otherwise the repairs that made it valid.
    pub(crate) findings: Vec<Finding>,
    /// Why a repair that was asked for was not made.
    pub(crate) refusal: Option<Box<Finding>>,
}

/// A record's text, and how to judge it.
#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) options: &'a Options,
    /// Whether errors will be shown. If not, an invalid grid gets no findings and costs no search.
    pub(crate) explains: bool,
}

impl Judge<'_> {
    /// A verdict for each of the record's entries.
    pub(crate) fn record(self, record: &mut Record) -> (Verdict, Option<Verdict>) {
        let mut first = self.entry(&mut record.first);
        let Some(other) = &mut record.second else {
            return (first, None);
        };
        let mut second = self.entry(other);
        if record.first.is_puzzle {
            self.compare((&record.first.builder, &first), (&other.builder, &mut second));
        } else {
            self.compare((&other.builder, &second), (&record.first.builder, &mut first));
        }
        (first, Some(second))
    }

    fn entry(self, entry: &mut Entry) -> Verdict {
        let builder = &mut entry.builder;
        for &(cell, digit) in &self.options.placements {
            builder.overrule(cell, digit);
        }
        let (rules, grid) = (self.options.rules, builder.grid);
        let partial = self.options.partial || entry.is_puzzle;
        let threaded =
            self.options.region_threads.map(|many| grid.conflicts_on_threads(rules, many));
        let is_valid = match &threaded {
            Some(conflicts) => builder.is_whole(partial) && conflicts.is_empty(),
            None => builder.is_clean(rules, partial),
        };
        if is_valid || !(self.explains || self.options.repair) {
            return Verdict { grid, is_valid, findings: Vec::new(), refusal: None };
        }
        self.damaged(builder, partial, threaded.unwrap_or_else(|| grid.conflicts(rules)))
    }

    fn damaged(self, builder: &mut GridBuilder, partial: bool, found: Vec<Conflict>) -> Verdict {
        let answer = self.answer(builder, partial, &found);
        let nearest = answer.as_ref().ok();
        let mut findings = std::mem::take(&mut builder.faults);
        if !matches!(answer, Err(Refusal::Unreadable)) {
            let unclaimed = changes::mend_faults(&mut findings, builder, nearest, self.text);
            if !partial {
                findings.extend(missing::explain(&unclaimed, builder, nearest, self.text));
            }
            findings.extend(conflicts::explain(found, builder, nearest, self.text));
            changes::mend_the_rest(&mut findings, builder, nearest, self.text);
        }
        findings.sort_by_key(|finding| finding.span().map_or(usize::MAX, |span| span.start()));

        let advice = advice::Advice { text: self.text, numbering: builder.numbering };
        if let Some(&grid) = nearest.filter(|_| self.options.repair) {
            let findings = advice.repairs(findings);
            return Verdict { grid, is_valid: true, findings, refusal: None };
        }
        findings.iter_mut().for_each(|finding| advice.add_to(finding, nearest.is_some()));
        let refusal = answer.err().filter(|_| self.options.repair);
        let refusal = refusal.map(|refusal| Box::new(advice.refusal(refusal, findings.first())));
        Verdict { grid: builder.grid, is_valid: false, findings, refusal }
    }

    fn answer(
        self,
        builder: &GridBuilder,
        partial: bool,
        found: &[Conflict],
    ) -> Result<Grid, Refusal> {
        if !builder.is_readable() {
            Err(Refusal::Unreadable)
        } else if !partial {
            builder.grid.repaired(self.options.rules).map_err(Refusal::Search)
        } else if found.is_empty() && builder.faults.iter().all(|fault| fault.mend.is_certain()) {
            Ok(builder.grid)
        } else {
            Err(Refusal::Puzzle)
        }
    }

    /// A solution must keep its puzzle's clues.
    fn compare(self, puzzle: (&GridBuilder, &Verdict), solution: (&GridBuilder, &mut Verdict)) {
        let ((puzzle, given), (solution, verdict)) = (puzzle, solution);
        if !verdict.is_valid && !self.explains {
            return;
        }
        let differs = |&cell: &Cell| {
            given.grid.get(cell).zip(verdict.grid.get(cell)).is_some_and(|(clue, got)| clue != got)
        };
        let mut changed: Vec<Cell> = Cell::all().filter(differs).collect();
        // A value that conflicts in its own grid has had its error.
        for grid in [&given.grid, &verdict.grid] {
            if !changed.is_empty() && grid.has_conflict(self.options.rules) {
                let conflicts = grid.conflicts(self.options.rules);
                changed.retain(|cell| !conflicts.iter().any(|found| found.cells.contains(cell)));
            }
        }
        let Some(&first) = changed.first() else {
            return;
        };
        let place = solution.numbering.cell_name(first);
        let help = format!("the two differ at {place}: check that they belong together");
        let mut finding = Finding::new(Problem::ClueMismatch { count: changed.len() }, help);
        for &cell in changed.iter().take(3) {
            finding.labels.extend(solution.origin(cell).map(|span| (span, "the solution".into())));
            finding.labels.extend(puzzle.origin(cell).map(|span| (span, "the clue".into())));
        }
        verdict.is_valid = false;
        verdict.findings.retain(Finding::is_error);
        verdict.findings.push(finding.cells(changed));
    }
}

/// Why a grid has no repair.
enum Refusal {
    Unreadable,
    /// Where cells may be empty, too little is known to say what a cell should be.
    Puzzle,
    Search(RepairError),
}
