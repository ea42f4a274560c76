//! The grids in one field: a table's, a JSON string, or what is left of a line.

use super::answer::{Found, may_hold_grid};
use super::line::build::{self, build_word, is_rounded};
use super::line::guess::{is_mere_number, resembles_grid};
use super::record::{RawEntry, Role};
use super::schema::{Use, Wanted};
use super::trial::Detector;
use super::window::Window;
use crate::diagnostic::fault::{Fault, FieldName};
use crate::text::markup::plain_words;
use crate::text::words::{all_cells, is_one_word, is_padding, trim};
use crate::text::{Escapes, Span, Unescaped};

/// JSON in a table's field, and a string in that.
const DEEPEST: u8 = 2;
/// A shorter run of digits is a number, not what is left of a grid.
const SHORTEST_REMNANT: usize = 4;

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
        let bare = if word.len() > 81 && is_one_word(word) {
            plain_words(word).next().unwrap_or(word)
        } else {
            word
        };
        if (all_cells(word) || is_one_word(word)) && resembles_grid(bare) {
            let entry = RawEntry::new(window.span(bare), build_word(bare, window));
            let entries = vec![RawEntry { fills_field: bare.len() == word.len(), ..entry }];
            return Found { entries, has_word: true, ..Found::default() };
        }
        if window.depth == DEEPEST {
            return Found::default();
        }
        let unescaped = Unescaped::new(text, escapes);
        let is_reference = window.is_reference || wanted.usage.role() == Role::Reference;
        let inner = Window {
            text: &unescaped.text,
            is_last: true,
            depth: window.depth + 1,
            is_reference,
            ..window
        };
        let inner = Detector { window: inner, ..self };
        let is_answer =
            window.options.takes_answers && window.depth == 0 && wanted.usage == Use::Checked;
        let mut found = if is_answer { inner.answer() } else { inner.read_as_an_input() };
        let typed = |span: Span| unescaped.typed(span).shifted(window.span(text).start());
        found.entries.iter_mut().for_each(|entry| entry.relocate(typed, escapes));
        found
    }
}

/// Whether a field holds grids in the whole input, given its grid in each of the first `records`
/// that has one. A grid among other text may be there by chance, so most records need that.
pub(crate) fn holds_grids<'a>(
    grids: impl Iterator<Item = &'a RawEntry> + Clone,
    records: usize,
) -> bool {
    grids.clone().any(|entry| entry.fills_field) || grids.count() * 2 > records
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
