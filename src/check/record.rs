//! Checks the grids of one record: each by itself, against its reference and against its puzzle.

use super::answers::Model;
use super::verdict::{Checker, Depth, Expected, Verdict};
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{Fault, FieldName, Finding};
use crate::grid::{Answer, DeadEnd, Grid, Role, Solutions};
use crate::read::record::{Partner, RawEntry, RawRecord, TOO_MANY_FAULTS};
use crate::read::window::Window;

/// The grids of a record past this many errors are only counted, which bounds the memory.
const MOST_FINDINGS: usize = 10_000;

impl Checker<'_> {
    /// Pairs the record's entries, with any puzzle in the plan's `puzzle_field`, and fills `verdicts`
    /// with one for each.
    pub(crate) fn record(
        mut self,
        record: &mut RawRecord,
        puzzle_field: Option<&FieldName>,
        expected: Expected<'_>,
        verdicts: &mut Vec<Verdict>,
    ) {
        let options = self.options;
        let has_reference =
            options.has_reference_field() || matches!(expected, Expected::Grids(..));
        record.pair(
            puzzle_field,
            has_reference,
            Window::new(self.text, true, options, self.purpose),
        );
        for entry in record.entries.iter_mut().filter(|entry| entry.role != Role::Reference) {
            for &(cell, digit) in &options.placements {
                entry.builder.overrule(cell, digit);
            }
        }
        let entries = &record.entries;
        let own = [false, true].map(|is_clues| {
            let mut references = entries.iter().filter(|entry| entry.role == Role::Reference);
            let entry = references.find(|entry| entry.is_clues == is_clues)?;
            let (builder, answer) = (&entry.builder, self.answer_to(entry));
            Some(Model { grid: &builder.grid, builder: Some(builder), answer })
        });
        let is_unsound = |model: &Model<'_>| {
            let partial = options.partial || model.answer == Answer::Solution;
            model.builder.is_some_and(|builder| !builder.is_clean(options.rules, partial))
                || (options.unique && model.grid.solutions() != Solutions::One)
        };
        let has_bad_reference = own.iter().flatten().any(is_unsound);

        verdicts.clear();
        let mut findings = 0;
        for (index, entry) in entries.iter().enumerate() {
            let (builder, is_alone) = (&entry.builder, entries.len() == 1 && !has_reference);
            let partial = entry.role == Role::Puzzle || self.allows_gaps(builder, is_alone);
            let own = own.iter().flatten().copied().filter(|_| entry.role != Role::Puzzle);
            let mut verdict = match (entry.role, expected) {
                (Role::Reference, _) if !has_bad_reference => Verdict::new(builder.grid, true),
                (Role::Reference, _) => Self { checks_a_reference: true, ..self }
                    .grid(builder, partial || self.answer_to(entry) == Answer::Solution),
                // The reference's own errors say why this grid cannot pass.
                _ if has_bad_reference => Verdict::new(builder.grid, false),
                (_, Expected::PastTheEnd(records)) => {
                    let finding = Finding::at(entry.span, Fault::ReferenceEnded { records });
                    Verdict::invalid(builder.grid, vec![finding])
                }
                (_, Expected::Grids(grids, answer, clues)) => {
                    let grid = counterpart(grids, answer, record, index);
                    let model = grid.map(|grid| Model { grid, builder: None, answer });
                    let clues = clues.filter(|_| entry.role != Role::Puzzle);
                    let clues = clues.map(|grid| Model::puzzle(grid, None));
                    self.held_to(own.chain(model).chain(clues), entry, partial)
                }
                (_, Expected::Nothing) => self.held_to(own, entry, partial),
            };
            let is_sound_reference = entry.role == Role::Reference && !has_bad_reference;
            if options.unique && verdict.is_valid && !is_sound_reference {
                self.require_one_solution(entry, &mut verdict);
            }
            findings += verdict.findings.len();
            if findings > MOST_FINDINGS && !self.is_past_limit {
                (self.depth, self.is_past_limit) = (Depth::Verdict, true);
                if verdict.is_valid {
                    let finding = Finding::at(entry.span, TOO_MANY_FAULTS);
                    verdict = Verdict::invalid(builder.grid, vec![finding]);
                }
            }
            verdicts.push(verdict);
        }

        for (index, entry) in entries.iter().enumerate() {
            let (clues, builder) = match entry.partner {
                Some(Partner::Entry(at)) => (verdicts[at].grid, Some(&entries[at].builder)),
                Some(Partner::Grid(ref grid)) => (**grid, None),
                None => continue,
            };
            // A grid that differs from its reference has had its error.
            if verdicts[index].is_valid || verdicts[index].wrong <= Some(0) {
                self.keep_clues(
                    Model::puzzle(&clues, builder),
                    &entry.builder,
                    &mut verdicts[index],
                );
            }
        }
    }

    /// Makes the valid `verdict` on `entry` invalid, if its grid has no solution or several.
    fn require_one_solution(self, entry: &RawEntry, verdict: &mut Verdict) {
        let grid = verdict.grid;
        let solutions = if grid.is_complete() { Solutions::One } else { grid.solutions() };
        let (fault, cells) = match solutions {
            Solutions::One => return,
            Solutions::Several { cell, digits } => {
                (Fault::SeveralSolutions(cell, digits), vec![cell])
            }
            Solutions::None => {
                let dead_end = (self.depth > Depth::Verdict).then(|| grid.dead_end()).flatten();
                let cells = match dead_end {
                    Some(DeadEnd::Cell(cell)) => vec![cell],
                    Some(DeadEnd::Region(region, _)) => {
                        region.cells().filter(|&cell| grid.get(cell).is_none()).collect()
                    }
                    None => Vec::new(),
                };
                (Fault::NoSolution(dead_end), cells)
            }
        };
        let origin = cells.first().and_then(|&cell| entry.builder.origin(cell));
        verdict.is_valid = false;
        verdict.findings = vec![Finding::at(origin.unwrap_or(entry.span), fault).cells(cells)];
    }

    /// Whether `builder` may have empty cells. A complete grid of the values 0 to 8 is no puzzle
    /// that lacks its nines, unless the caller says how to read it.
    fn allows_gaps(self, builder: &GridBuilder, is_alone: bool) -> bool {
        (self.options.partial || (self.options.unique && is_alone))
            && (self.options.format.is_some() || !builder.counts_from_zero(self.text))
    }

    /// What the other grids must be to `reference`, which stands in their record.
    fn answer_to(self, reference: &RawEntry) -> Answer {
        let named = self.options.reference_field.as_ref().filter(|_| !reference.is_clues);
        named.map_or(Answer::Solution, |&(_, answer)| answer)
    }

    /// The verdict on `entry` against its `models`. An expected grid decides, and a puzzle beside
    /// that says which cells count towards the score.
    fn held_to<'m>(
        self,
        models: impl Iterator<Item = Model<'m>>,
        entry: &RawEntry,
        partial: bool,
    ) -> Verdict {
        let (mut image, mut puzzle) = (None, None);
        for model in models {
            let first = if model.answer == Answer::Solution { &mut puzzle } else { &mut image };
            first.get_or_insert(model);
        }
        let Some(model) = image.or(puzzle) else { return self.grid(&entry.builder, partial) };
        let mut verdict = self.answer(entry, partial, model);
        if let (Some(image), Some(puzzle)) = (image, puzzle)
            && let Some(comparison) = &mut verdict.comparison
        {
            let wrong = image.answer.wrong_cells(&image.answer.expected(image.grid), &verdict.grid);
            comparison.wrong =
                wrong.into_iter().filter(|&cell| puzzle.grid.get(cell).is_none()).count();
            (comparison.compared, verdict.is_over_empty_cells) = (81 - puzzle.grid.filled(), true);
            if verdict.is_valid {
                self.keep_clues(puzzle, &entry.builder, &mut verdict);
            }
        }
        verdict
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
