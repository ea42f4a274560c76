//! The grids in one field: a table's, a JSON string, or what is left of a line.

use crate::builder::{GridBuilder, Notation};
use crate::container::{Cursor, ItemKind, RawEntry, open};
use crate::detect::prose::{cells_in_data, has_letter};
use crate::diagnostic::fault::{Fault, FieldName, Foreign};
use crate::format::Window;
use crate::format::row::MAJORITY;
use crate::format::word::{
    self, FEWEST_CELLS, FEWEST_CLUES, NEARLY_81, is_rounded, resembles_grid,
};
use crate::options::Format;
use crate::text::Span;
use crate::text::words::{all_cells, count_cells, is_padding, is_separator, split, trim};

/// JSON in a table's field, and a string in that.
const DEEPEST: u8 = 2;
/// With two in each row, a field is other text that happens to have rows.
const MOST_TYPOS: usize = 17;
/// A shorter run of digits is a number, not what is left of a grid.
const SHORTEST_REMNANT: usize = 4;

/// How a field's text is escaped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escapes {
    /// A quote may be doubled.
    Table,
    Json,
    None,
}

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) entries: Vec<RawEntry>,
    /// Whether the field holds nothing but those grids.
    pub(crate) is_whole: bool,
    /// Whether one of them is a word of 81 cells.
    pub(crate) has_word: bool,
    /// Whether other cells might have been read in another format.
    pub(crate) is_irregular: bool,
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

pub(crate) fn is_one_word(text: &[u8]) -> bool {
    split(text, is_separator).next() == Some(text) && !text.contains(&b'\\')
}

/// `text` is a slice of the window, without the quotes around it.
pub(crate) fn grids(text: &[u8], escapes: Escapes, window: Window<'_>) -> Found {
    if !may_hold_grid(text) {
        return Found::default();
    }
    let word = text.trim_ascii();
    if (all_cells(word) || is_one_word(word)) && resembles_grid(word) {
        let entries = vec![RawEntry::new(window.span(word), word::build(word, window))];
        return Found { entries, is_whole: true, has_word: true, is_irregular: false };
    }
    if window.depth == DEEPEST {
        return Found::default();
    }
    let unescaped = unescape(text, escapes);
    let inner = Window { text: &unescaped, is_last: true, depth: window.depth + 1, ..window };
    let mut found = read_as_an_input(inner);
    for entry in &mut found.entries {
        let offset = window.span(text).start();
        entry.span = entry.span.shifted(offset);
        entry.builder.shift(offset);
    }
    found
}

fn read_as_an_input(window: Window<'_>) -> Found {
    let mut found = Found::default();
    let mut opened = match open(window) {
        Ok(opened) => opened,
        Err(fault @ Fault::Ambiguous(..)) => {
            found.entries.push(RawEntry::unreadable(window.span(window.text), fault));
            return found;
        }
        Err(_) => return found,
    };
    let (mut cursor, mut has_other_words) = (Cursor::new(window, 0, 0), false);
    while let Ok(item) = opened.container.next(&mut cursor) {
        has_other_words |= item.extra.other_text.has_words();
        let ItemKind::Record(record) = item.kind else { continue };
        found.has_word |= record.style.format == Format::Line;
        found.is_irregular |= !record.is_regular || opened.had_rivals;
        let is_grid =
            |entry: &RawEntry| is_meant_as_a_grid(&entry.builder, window.slice(entry.span));
        has_other_words |=
            !record.entries.iter().any(is_grid) && has_letter(window.slice(item.span));
        found.entries.extend(record.entries.into_iter().filter(is_grid));
    }
    Found { is_whole: !has_other_words && !found.entries.is_empty(), ..found }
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

/// Each escape becomes its character, after as many spaces as keep every byte in its place.
fn unescape(text: &[u8], escapes: Escapes) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    while let Some(&byte) = text.get(plain.len()) {
        let code = |hex: &[u8]| u32::from_str_radix(str::from_utf8(hex).ok()?, 16).ok();
        let (character, length) = match (escapes, &text[plain.len()..]) {
            (Escapes::Table, [b'"', b'"', ..]) => ('"', 2),
            (Escapes::Json, &[b'\\', b'n', ..]) => ('\n', 2),
            (Escapes::Json, &[b'\\', b'r', ..]) => (' ', 2),
            (Escapes::Json, &[b'\\', b't', ..]) => ('\t', 2),
            (Escapes::Json, &[b'\\', own @ (b'"' | b'\\' | b'/'), ..]) => (char::from(own), 2),
            (Escapes::Json, &[b'\\', b'u', a, b, c, d, ..]) => {
                (code(&[a, b, c, d]).and_then(char::from_u32).unwrap_or(' '), 6)
            }
            _ => {
                plain.push(byte);
                continue;
            }
        };
        plain.resize(plain.len() + length - character.len_utf8(), b' ');
        plain.extend(character.encode_utf8(&mut [0; 4]).bytes());
    }
    plain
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
