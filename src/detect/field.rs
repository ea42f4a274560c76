//! The grids in one field: a table's, a JSON string, or what is left of a line.

use std::ops::ControlFlow;

use super::prose::{cells_in_data, has_letter};
use super::trial::Detector;
use super::words::{FEWEST_CELLS, is_mere_number, resembles_grid};
use crate::audit::FEWEST_CLUES;
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::{Fault, FieldName, Foreign};
use crate::format::Window;
use crate::format::row::MAJORITY;
use crate::format::word::{self, NEARLY_81, is_rounded};
use crate::options::Format;
use crate::record::{ItemKind, RawEntry};
use crate::schema::{Use, Wanted};
use crate::text::words::{all_cells, count_cells, is_one_word, is_padding, trim};
use crate::text::{Escapes, Span, Unescaped};

/// JSON in a table's field, and a string in that.
const DEEPEST: u8 = 2;
/// With two in each row, a field is other text that happens to have rows.
const MOST_TYPOS: usize = 17;
/// A shorter run of digits is a number, not what is left of a grid.
const SHORTEST_REMNANT: usize = 4;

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
    /// The grids in `text`, which is a slice of the window without the quotes around it.
    pub(crate) fn field(self, text: &[u8], escapes: Escapes, wanted: Wanted) -> Found {
        let window = self.window;
        if wanted.usage == Use::Unread || !may_hold_grid(text) {
            return Found { is_passed_over: wanted.usage == Use::Unread, ..Found::default() };
        }
        let word = text.trim_ascii();
        if !wanted.is_required && is_mere_number(word) {
            return Found::default();
        }
        if (all_cells(word) || is_one_word(word)) && resembles_grid(word) {
            let entry = RawEntry::new(window.span(word), word::build(word, window));
            let entries = vec![RawEntry { fills_field: true, ..entry }];
            return Found { entries, has_word: true, ..Found::default() };
        }
        if window.depth == DEEPEST {
            return Found::default();
        }
        let unescaped = Unescaped::new(text, escapes);
        let inner =
            Window { text: &unescaped.text, is_last: true, depth: window.depth + 1, ..window };
        let mut found = Detector { window: inner, ..self }.read_as_an_input();
        for entry in &mut found.entries {
            let typed = |span: Span| unescaped.typed(span).shifted(window.span(text).start());
            entry.span = typed(entry.span);
            entry.builder.relocate(typed, escapes);
        }
        found
    }

    fn read_as_an_input(self) -> Found {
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

/// Whether a field holds grids in the whole input, given its grid in each of the first `records`
/// that has one. A grid among other text may be there by chance, so most records need that.
pub(super) fn holds_grids<'a>(
    grids: impl Iterator<Item = &'a RawEntry> + Clone,
    records: usize,
) -> bool {
    grids.clone().any(|entry| entry.fills_field) || grids.count() * 2 > records
}

/// A field may hold any text, so numbers that only remind of a grid are left alone.
fn is_meant_as_a_grid(builder: &GridBuilder, text: &[u8]) -> bool {
    let filled = builder.grid.filled();
    match builder.faults.last().filter(|_| !builder.is_readable).map(|found| &found.fault) {
        None if builder.notation == Notation::Positional => builder.faults.len() <= MOST_TYPOS,
        None => filled >= FEWEST_CLUES && builder.faults.len() * 9 <= filled,
        Some(Fault::RowCount(rows)) => *rows >= MAJORITY,
        Some(Fault::GridLength(cells)) => NEARLY_81.contains(cells) || resembles_grid(text),
        Some(Fault::BrokenJson(_)) => {
            cells_in_data(text) >= FEWEST_CELLS && text.starts_with(b"[[")
        }
        Some(Fault::Foreign(foreign)) => *foreign == Foreign::PencilMarks,
        Some(fault) => {
            matches!(fault, Fault::SplitRow | Fault::WrongLabel { .. } | Fault::LabelsOrCells)
        }
    }
}

/// The error for `text`, which should hold a grid and does not.
pub(crate) fn lost(text: &[u8], name: Option<&FieldName>, window: Window<'_>) -> RawEntry {
    let word = trim(text, is_padding);
    let fault = if is_rounded(word) {
        Fault::Rounded
    } else if word.len() >= SHORTEST_REMNANT && all_cells(word) {
        Fault::GridLength(word.len())
    } else {
        Fault::LostGrid(name.cloned())
    };
    let span =
        if word.is_empty() { Span::at(window.span(text).start()) } else { window.span(word) };
    RawEntry::unreadable(span, fault)
}
