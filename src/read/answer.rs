//! The grids in a passage of text that stands in a field, and the one that is its answer.

use std::ops::ControlFlow;

use super::audit::{FEWEST_CLUES, runs};
use super::cells::build_flat;
use super::line::build::NEARLY_81;
use super::line::guess::{FEWEST_CELLS, resembles_grid};
use super::nearness::is_grouped_as_a_grid;
use super::record::{ItemKind, RawEntry};
use super::rows::row::MAJORITY;
use super::trial::Detector;
use super::window::Window;
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::{Fault, Foreign};
use crate::options::Format;
use crate::text::prose::{cells_in_data, has_letter};
use crate::text::words::{count_cells, trim};
use crate::text::{Escapes, Span};

/// With two in each row, a field is other text that happens to have rows.
const MOST_TYPOS: usize = 17;
/// A damaged answer with this many values was meant to be complete: it has lost a row at most.
const FEWEST_IN_AN_ANSWER: usize = 81 - 9;

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) entries: Vec<RawEntry>,
    /// Whether one of them is a word of 81 cells.
    pub(crate) has_word: bool,
    /// Whether other cells might have been read in another format.
    pub(crate) is_irregular: bool,
    /// Whether the rest of its text is to be left unread.
    pub(crate) is_passed_over: bool,
}

impl Found {
    /// Whether the field holds grids and nothing else.
    pub(crate) fn fills_field(&self) -> bool {
        self.entries.first().is_some_and(|entry| entry.fills_field)
    }

    /// In a table, several grids in one field do not make a column of grids.
    pub(crate) fn in_a_table(mut self) -> Self {
        let is_one = self.entries.len() == 1;
        self.entries.iter_mut().for_each(|entry| entry.fills_field &= is_one);
        self
    }
}

/// False for most text, and at little cost. A hash is long and full of digits, but is one word.
#[inline(always)]
pub(crate) fn may_hold_grid(text: &[u8]) -> bool {
    if text.len() < FEWEST_CELLS {
        return false;
    }
    let (cells, word) = (count_cells(text), text.trim_ascii());
    let is_alphanumeric = || word.iter().fold(true, |all, byte| all & byte.is_ascii_alphanumeric());
    (cells >= FEWEST_CELLS || (cells >= FEWEST_CLUES && text.len() >= 81))
        && (!is_alphanumeric() || resembles_grid(word))
}

impl Detector<'_> {
    /// The window's last grid that has no empty cell, or else its last grid.
    ///
    /// Prose can mislead the reader, so that sees only what follows the last sound run of 81 values.
    pub(crate) fn answer(self) -> Found {
        let text = self.window.text;
        let digits = runs::tokens(text, None);
        let is_complete = |run: &runs::Run<'_>| {
            run.stands_alone && run.grid.is_complete() && text[run.span.start()].is_ascii()
        };
        let of_triplets = runs::of_triplets(text, &digits).into_iter().rfind(is_complete);
        let unlabelled = runs::without_row_numbers(text, &digits).unwrap_or_default();
        let last = [&digits, &unlabelled]
            .into_iter()
            .filter_map(|cells| runs::of_cells(text, cells).rfind(is_complete))
            .chain(of_triplets)
            .max_by_key(|run| run.span.end());
        let end = last.as_ref().map_or(0, |run| run.span.end());
        let mut later = self.read_part(Span::new(end, text.len()));
        let complete = later.iter().rposition(|entry| was_meant_to_be_complete(entry, text));
        // A first try must not stand for a final answer that is damaged, or irregular in its layout.
        let irregular = || {
            [&unlabelled, &digits]
                .into_iter()
                .find_map(|cells| nearly_a_grid_after(end, text, cells))
        };
        let entry = match (complete, last) {
            (Some(index), _) => Some(later.swap_remove(index)),
            (None, None) => later.pop(),
            (None, Some(run)) => match irregular().or(run.cells) {
                Some(cells) => Some(self.read_cells(cells)),
                None => self.read_part(run.span).pop(),
            },
        };
        let entries = Vec::from_iter(entry.map(|entry| RawEntry { fills_field: false, ..entry }));
        Found { is_passed_over: !entries.is_empty(), entries, has_word: false, is_irregular: true }
    }

    /// There is at least one of `cells`.
    fn read_cells(self, cells: &[runs::Token]) -> RawEntry {
        let span = cells[0].span.to(cells[cells.len() - 1].span);
        let words: Vec<&[u8]> = cells.iter().map(|cell| self.window.slice(cell.span)).collect();
        RawEntry::new(span, build_flat(&words, span, self.window))
    }

    fn read_part(self, part: Span) -> Vec<RawEntry> {
        let window = Window { text: self.window.slice(part), ..self.window };
        let mut entries = if may_hold_grid(window.text) {
            Detector { window, ..self }.read_as_an_input().entries
        } else {
            Vec::new()
        };
        entries
            .iter_mut()
            .for_each(|entry| entry.relocate(|span| span.shifted(part.start()), Escapes::None));
        entries
    }

    pub(crate) fn read_as_an_input(self) -> Found {
        let (window, mut found) = (self.window, Found::default());
        let plan = match self.text_layouts().and_then(|layouts| self.best_of(layouts)) {
            Ok(plan) => plan,
            Err(fault @ Fault::Ambiguous(..)) => {
                found.entries.push(RawEntry::unreadable(window.span(window.text), fault));
                return found;
            }
            Err(_) => return found,
        };
        let is_grid =
            |entry: &RawEntry| is_meant_as_a_grid(&entry.builder, window.slice(entry.span));
        let mut has_other_words = false;
        (self.read)(&plan.layout, window, &mut |item| {
            has_other_words |= item.other_text.has_words();
            if let ItemKind::Record(record) = item.kind {
                found.has_word |= record.style.format == Format::Line;
                found.is_irregular |= !record.is_regular() || plan.had_rivals;
                has_other_words |=
                    !record.entries.iter().any(is_grid) && has_letter(window.slice(item.span));
                found.entries.extend(record.entries.into_iter().filter(is_grid));
            }
            ControlFlow::Continue(())
        });
        found.entries.iter_mut().for_each(|entry| entry.fills_field = !has_other_words);
        found
    }
}

/// The last unbroken stretch of `digits`, from the offset `start` on, with about a grid's values.
fn nearly_a_grid_after<'a>(
    start: usize,
    text: &'a [u8],
    digits: &'a [runs::Token],
) -> Option<&'a [runs::Token]> {
    let rest = &digits[digits.partition_point(|each| each.span.start() < start)..];
    runs::unbroken(text, rest).rfind(|cells| {
        NEARLY_81.contains(&cells.iter().filter(|cell| cell.digit != Some(0)).count())
    })
}

/// A field may hold any text, so numbers that only remind of a grid are left alone.
fn is_meant_as_a_grid(builder: &GridBuilder, text: &[u8]) -> bool {
    let filled = builder.grid.filled();
    match builder.faults.last().filter(|_| !builder.is_readable).map(|found| &found.fault) {
        None if builder.notation == Notation::Positional => builder.faults.len() <= MOST_TYPOS,
        None => filled >= FEWEST_CLUES && builder.faults.len() * 9 <= filled,
        Some(Fault::RowCount(rows)) => *rows >= MAJORITY,
        Some(Fault::GridLength(cells)) => {
            (NEARLY_81.contains(cells) || resembles_grid(text)) && is_grouped_as_a_grid(text)
        }
        Some(Fault::BrokenJson(_)) => {
            cells_in_data(text) >= FEWEST_CELLS && text.starts_with(b"[[")
        }
        Some(Fault::Foreign(foreign)) => *foreign == Foreign::PencilMarks,
        Some(fault) => {
            matches!(fault, Fault::SplitRow | Fault::WrongLabel { .. } | Fault::LabelsOrCells)
        }
    }
}

/// Dots and stars at its ends may be markup that made up for lost cells, and so are no empty ones.
fn was_meant_to_be_complete(RawEntry { builder, span, .. }: &RawEntry, text: &[u8]) -> bool {
    let typed = trim(span.slice(text), |found| matches!(found, '.' | '*'));
    let values = typed.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
    match builder.notation {
        Notation::Positional if builder.is_readable && values < typed.len() => {
            builder.attempted() == 81
        }
        Notation::Positional => values >= FEWEST_IN_AN_ANSWER,
        _ => builder.attempted() >= FEWEST_IN_AN_ANSWER,
    }
}
