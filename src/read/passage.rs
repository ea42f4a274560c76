//! The grids in a passage: the text of a field, or what stands beside the grids on a line.
//!
//! A passage is plain text, with JSON values that may hold further passages. It has no records, so
//! it needs neither tables nor schemas. All the recursion of reading is in this file.

use super::audit::likeness::{FEWEST_CELLS, NEARLY_81, is_mere_number, resembles_grid};
use super::json_value::array::{self, Reading, names_a_grid};
use super::json_value::broken::broken_document;
use super::json_value::syntax::{Tree, Type, Value};
use super::line::build::build_word;
use super::line::guess::{may_hold_grid, without_marks};
use super::nearness::is_grouped_as_a_grid;
use super::plain::Plain;
use super::plain::cursor::Cursor;
use super::plan::{Dialect, Layout, Plan};
use super::record::{Family, Item, ItemKind, NoItem, RawEntry, RawRecord};
use super::rows::row::MAJORITY;
use super::trial::{Trial, best_plan};
use super::unsupported;
use super::window::Window;
use crate::builder::Notation;
use crate::diagnostic::fault::{Fault, TEXT_LIMIT, Unsupported};
use crate::grid::FEWEST_CLUES;
use crate::options::{Format, Style};
use crate::text::{Escapes, Span, Unescaped, cells_in_data, has_letter, lexemes};

/// How deep passages may nest: JSON in a table's field, and a string in that JSON.
const DEEPEST: u8 = 2;
/// A field with more typos, two for each row, is other text that happens to have rows.
const MOST_TYPOS: usize = 17;

/// The grids that were found in a passage.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) entries: Vec<RawEntry>,
    /// Whether one of the grids is a word of 81 cells.
    pub(crate) has_word: bool,
    /// Whether the same text with other cells might have been read in another format.
    pub(crate) is_irregular: bool,
    /// Whether the rest of the passage is to be left unread, and so is not audited.
    pub(crate) is_passed_over: bool,
}

impl Found {
    /// Whether the field holds grids and nothing else.
    pub(crate) fn fills_field(&self) -> bool {
        self.entries.first().is_some_and(|entry| entry.fills_field)
    }

    /// Adjusts `fills_field` for a table, where a field of several grids makes no column of grids.
    pub(crate) fn in_a_table(mut self) -> Self {
        let is_one = self.entries.len() == 1;
        self.entries.iter_mut().for_each(|entry| entry.fills_field &= is_one);
        self
    }
}

/// The grids in `text`, which is a slice of the window, if it has any.
pub(crate) fn read_passage(text: &[u8], escapes: Escapes, window: Window<'_>) -> Found {
    if !may_hold_grid(text) || is_mere_number(text) {
        return Found::default();
    }
    read_as_a_word(text, window)
        .unwrap_or_else(|| read_unescaped(text, escapes, window, read_as_an_input))
}

/// The grid, if all of `text` is one word that was meant as one.
pub(crate) fn read_as_a_word(text: &[u8], window: Window<'_>) -> Option<Found> {
    // Spaces at the ends are cells if they are the grid's mark, and otherwise padding.
    let has_spaces =
        text.trim_ascii().contains(&b' ') || (text.len() == 81 && resembles_grid(text));
    let word = if has_spaces { text } else { text.trim_ascii() };
    let bare = without_marks(word);
    resembles_grid(bare).then(|| {
        let entry = RawEntry::new(window.span(bare), build_word(bare, window));
        let entries = vec![RawEntry { fills_field: bare.len() == word.len(), ..entry }];
        Found { entries, has_word: true, ..Found::default() }
    })
}

/// Calls `read` on what `text` means without its escapes, and moves the spans back to `text`.
pub(crate) fn read_unescaped(
    text: &[u8],
    escapes: Escapes,
    window: Window<'_>,
    read: impl FnOnce(Window<'_>) -> Found,
) -> Found {
    if window.depth == DEEPEST {
        return Found::default();
    }
    let unescaped = Unescaped::new(text, escapes);
    let mut found =
        read(Window { text: &unescaped.text, is_last: true, depth: window.depth + 1, ..window });
    let typed = |span: Span| unescaped.typed(span).shifted(window.span(text).start());
    found.entries.iter_mut().for_each(|entry| entry.relocate(typed, escapes));
    found
}

/// The grids in all of `window`, by the dialect that reads it best.
pub(crate) fn read_as_an_input(window: Window<'_>) -> Found {
    read_grids(window, is_meant_as_a_grid)
}

/// The entries in `window` that `is_wanted` accepts. It is given an entry and the window's text.
pub(crate) fn read_grids(window: Window<'_>, is_wanted: fn(&RawEntry, &[u8]) -> bool) -> Found {
    // A passage past the limit is left to the audit.
    let is_readable = window.text.len() <= TEXT_LIMIT && unsupported::binary(window.text).is_none();
    let dialects = if is_readable { Dialect::candidates(window) } else { Vec::new() };
    let trial =
        |dialect: Dialect| Trial::new(Layout::Text(dialect), items(dialect, window), window);
    let mut found = Found::default();
    let dialect = match best_plan(dialects.into_iter().map(trial).collect(), window) {
        Ok(Plan { layout: Layout::Text(dialect), had_rivals, .. }) => {
            found.is_irregular = had_rivals;
            dialect
        }
        Err(fault @ Fault::Ambiguous(..)) => {
            found.entries.push(RawEntry::unreadable(window.span(window.text), fault));
            return found;
        }
        _ => return found,
    };
    let is_grid = |entry: &RawEntry| is_wanted(entry, window.text);
    let mut has_other_words = false;
    for item in items(dialect, window) {
        has_other_words |= item.has_other_text || !item.comments.is_empty();
        if let ItemKind::Record(record) = item.kind {
            found.has_word |= record.style.format == Format::Line;
            found.is_irregular |= !record.is_regular;
            has_other_words |=
                !record.entries.iter().any(is_grid) && has_letter(window.slice(item.span));
            found.entries.extend(record.entries.into_iter().filter(is_grid));
        }
    }
    found.entries.iter_mut().for_each(|entry| entry.fills_field = !has_other_words);
    found
}

fn items(dialect: Dialect, window: Window<'_>) -> impl Iterator<Item = Item> {
    let (mut plain, mut cursor) = (Plain::new(dialect), Cursor::new(window, 0));
    std::iter::from_fn(move || {
        let mut item = match next_in_text(&mut plain, &mut cursor).ok()? {
            Some(item) => item,
            None => json_value(&cursor).ok()?,
        };
        cursor.pass(&mut item);
        Some(item)
    })
}

/// The next item of plain text, with any grids that stand between its words. `None` where JSON opens.
pub(crate) fn next_in_text(
    plain: &mut Plain,
    cursor: &mut Cursor<'_>,
) -> Result<Option<Item>, NoItem> {
    let (mut item, window) = (plain.next(cursor)?, cursor.window);
    if let Some(Item { kind: ItemKind::Record(record), beside_grids, .. }) = &mut item {
        let read = |&span: &Span| read_passage(window.slice(span), Escapes::None, window).entries;
        record.add_in_place_of_lost(beside_grids.iter().flat_map(read).collect());
    }
    Ok(item)
}

/// The JSON value at the cursor, with all the grids in it.
fn json_value(cursor: &Cursor<'_>) -> Result<Item, NoItem> {
    let (tree, mut found) = (Tree::parse(cursor.window.text, cursor.at), Found::default());
    if let Some(stop) = tree.error {
        return broken_document(stop, cursor.at, cursor.window);
    }
    let has_other_text = find_in_json(tree.root(), true, cursor.window, &mut found);
    let style = Style::of(if found.has_word { Format::Line } else { Format::Json });
    let record = RawRecord::new(found.entries, style, Family::Json).regular_if(!found.is_irregular);
    let span = Span::new(cursor.at, tree.root().span.end());
    Ok(Item { has_other_text, ..Item::new(ItemKind::Record(record), span) })
}

/// Adds the grids in `value` to `found`, and says whether it has other text too.
fn find_in_json(
    value: Value<'_>,
    is_expected: bool,
    window: Window<'_>,
    found: &mut Found,
) -> bool {
    if value.is_scalar() {
        let inner = read_passage(value.inside(window.text), Escapes::Json, window);
        let has_other_text = !inner.fills_field();
        found.has_word |= inner.has_word;
        found.is_irregular |= inner.is_irregular;
        found.entries.extend(inner.entries);
        return has_other_text;
    }
    let is_array = value.kind == Type::Array;
    if is_array
        && let Some(Reading::Grid(builder) | Reading::Unsupported(builder)) =
            array::read(value, is_expected, window)
    {
        found.entries.push(RawEntry::new(value.span, builder));
        return false;
    }
    value.items().fold(!is_array, |has_other_text, item| {
        let is_expected = (is_array && is_expected) || names_a_grid(window.slice(item.key));
        has_other_text | find_in_json(item, is_expected, window, found)
    })
}

/// Whether `entry` was meant as a grid. A field may hold any text, so a faint likeness is not
/// enough.
pub(crate) fn is_meant_as_a_grid(entry: &RawEntry, input: &[u8]) -> bool {
    let (builder, text) = (&entry.builder, entry.span.slice(input));
    let filled = builder.grid.filled();
    match builder.faults.last().filter(|_| !builder.is_readable).map(|found| &found.fault) {
        None if builder.notation == Notation::Positional => builder.faults.len() <= MOST_TYPOS,
        None => filled >= FEWEST_CLUES && builder.faults.len() * 9 <= filled,
        Some(Fault::RowCount(rows)) => *rows >= MAJORITY,
        Some(Fault::GridLength(cells)) => {
            !is_mere_number(text)
                && (NEARLY_81.contains(cells) || resembles_grid(text))
                && is_grouped_as_a_grid(text)
        }
        Some(Fault::BrokenJson(_)) => {
            cells_in_data(lexemes(text)) >= FEWEST_CELLS && text.starts_with(b"[[")
        }
        Some(Fault::Unsupported(unsupported)) => *unsupported == Unsupported::PencilMarks,
        Some(fault) => {
            matches!(
                fault,
                Fault::SplitRow
                    | Fault::CutSpaces
                    | Fault::WrongLabel { .. }
                    | Fault::LabelsOrCells
            )
        }
    }
}
