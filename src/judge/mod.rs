//! Gives each grid its verdict: applies the rules, explains what breaks them, and repairs.

mod answers;
mod changes;
mod conflicts;
mod damage;
mod missing;

use crate::answer::{Answer, Comparison};
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{Fault, Finding};
use crate::grid::Grid;
use crate::options::Options;
use crate::record::{RawRecord, Role};
use crate::roles;
use answers::Model;

pub(crate) struct Verdict {
    /// As read, or as repaired.
    pub(crate) grid: Grid,
    pub(crate) is_valid: bool,
    /// In reading order: errors if it is invalid, and otherwise the repairs that made it valid.
    pub(crate) findings: Vec<Finding>,
    /// With its reference.
    pub(crate) comparison: Option<Comparison>,
    /// Of the puzzle in its record.
    pub(crate) changed_clues: Option<usize>,
}

/// How much must be known of an invalid grid. Less spares the search for the nearest valid one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Verdict,
    /// The code and the message of its first error.
    FirstFault,
    Everything,
}

/// What a reference in another input has for one record.
#[derive(Clone, Copy)]
pub(crate) enum Expected<'a> {
    Nothing,
    Grids(&'a [Grid], Answer),
    /// It ended after this many records.
    PastTheEnd(u64),
}

/// A record's text, and how to judge it.
#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) options: &'a Options,
    pub(crate) depth: Depth,
}

impl Verdict {
    pub(crate) const fn new(grid: Grid, is_valid: bool) -> Self {
        Self { grid, is_valid, findings: Vec::new(), comparison: None, changed_clues: None }
    }
}

impl Judge<'_> {
    /// Gives the record's entries their roles, and fills `verdicts` with one for each.
    pub(crate) fn record(
        self,
        record: &mut RawRecord,
        expected: Expected<'_>,
        verdicts: &mut Vec<Verdict>,
    ) {
        let options = self.options;
        let own_answer = options.reference_field.as_ref().map(|&(_, answer)| answer);
        roles::assign(
            record,
            options,
            own_answer.is_some() || matches!(expected, Expected::Grids(..)),
        );
        for entry in record.entries.iter_mut().filter(|entry| entry.role != Role::Reference) {
            options
                .placements
                .iter()
                .for_each(|&(cell, digit)| entry.builder.overrule(cell, digit));
        }
        let entries = &record.entries;
        let find = |role: Role| entries.iter().position(|entry| entry.role == role);
        let reference = find(Role::Reference).zip(own_answer).map(|(index, answer)| {
            let builder = &entries[index].builder;
            let is_clean =
                builder.is_clean(options.rules, options.partial || answer == Answer::Solution);
            (Model { grid: builder.grid, builder: Some(builder) }, answer, is_clean)
        });

        verdicts.clear();
        for (index, entry) in entries.iter().enumerate() {
            let (builder, partial) =
                (&entry.builder, options.partial || entry.role == Role::Puzzle);
            let model = match (reference, expected) {
                (Some((model, answer, _)), _) if entry.role != Role::Puzzle => {
                    Some((model, answer))
                }
                (_, Expected::Grids(grids, answer)) => counterpart(grids, answer, record, index)
                    .map(|&grid| (Model { grid, builder: None }, answer)),
                _ => None,
            };
            verdicts.push(match (entry.role, reference, expected, model) {
                (Role::Reference, Some((.., true)), ..) => Verdict::new(builder.grid, true),
                (Role::Reference, ..) => {
                    let exact =
                        Options { repair: false, is_for_reference: true, ..options.clone() };
                    let judge = Judge { options: &exact, ..self };
                    judge.grid(builder, partial || own_answer == Some(Answer::Solution))
                }
                // The reference's own errors say why this grid cannot pass.
                (_, Some((.., false)), ..) => Verdict::new(builder.grid, false),
                (_, _, Expected::PastTheEnd(records), _) => {
                    let findings = vec![Finding::at(entry.span, Fault::ReferenceEnded { records })];
                    Verdict { findings, ..Verdict::new(builder.grid, false) }
                }
                (.., Some((model, answer))) => self.answer(entry, partial, model, answer),
                _ => self.grid(builder, partial),
            });
        }

        let Some(puzzle) = find(Role::Puzzle) else { return };
        let puzzle = Model { grid: verdicts[puzzle].grid, builder: Some(&entries[puzzle].builder) };
        for (entry, verdict) in entries.iter().zip(verdicts) {
            let has_its_error = verdict.comparison.is_some_and(|comparison| comparison.wrong > 0);
            if entry.role == Role::Solution && !has_its_error {
                self.keep_clues(puzzle, &entry.builder, verdict);
            }
        }
    }

    /// The verdict on a grid by itself.
    fn grid(self, builder: &GridBuilder, partial: bool) -> Verdict {
        let (rules, grid) = (self.options.rules, builder.grid);
        let threaded =
            self.options.region_threads.map(|many| grid.conflicts_on_threads(rules, many));
        let is_valid = match &threaded {
            Some(conflicts) => builder.is_whole(partial) && conflicts.is_empty(),
            None => builder.is_clean(rules, partial),
        };
        let depth = if self.options.repair { Depth::Everything } else { self.depth };
        if is_valid || depth == Depth::Verdict {
            return Verdict::new(grid, is_valid);
        }
        let found = threaded.unwrap_or_else(|| grid.conflicts(rules));
        if depth == Depth::FirstFault && builder.is_whole(partial) {
            let findings = vec![conflicts::name(found, builder, false)];
            return Verdict { findings, ..Verdict::new(grid, false) };
        }
        self.damaged(builder, partial, found)
    }
}

/// Which of a reference's grids the entry at `index` is held to. A puzzle is held only to a puzzle.
fn counterpart<'a>(
    grids: &'a [Grid],
    answer: Answer,
    record: &RawRecord,
    index: usize,
) -> Option<&'a Grid> {
    match answer {
        Answer::Image(_) if grids.len() == record.entries.len() => grids.get(index),
        _ if record.entries[index].role == Role::Puzzle => None,
        Answer::Image(_) => grids.iter().max_by_key(|grid| grid.filled()),
        Answer::Solution => grids.iter().min_by_key(|grid| grid.filled()),
    }
}
