//! Judges the grids of one record: each by itself, by its reference and by its puzzle.

use super::answers::Model;
use super::verdict::{Depth, Expected, Judge, Verdict};
use crate::answer::Answer;
use crate::diagnostic::fault::{Fault, Finding};
use crate::grid::Grid;
use crate::record::{RawRecord, Role};
use crate::roles;

/// The grids of a record past this many errors are only counted, which bounds the memory.
const MOST_FINDINGS: usize = 10_000;

impl Judge<'_> {
    /// Gives the record's entries their roles, and fills `verdicts` with one for each.
    pub(crate) fn record(
        mut self,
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
        for entry in
            record.entries.iter_mut().filter(|e| e.role != Role::Reference && !self.is_reference)
        {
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
        let mut findings = 0;
        for (index, entry) in entries.iter().enumerate() {
            findings +=
                verdicts.last().filter(|last| !last.is_valid).map_or(0, |last| last.findings.len());
            if findings > MOST_FINDINGS {
                self.depth = Depth::Verdict;
            }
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
                    let judge = Self { is_reference: true, ..self };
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
