//! Tells the faults of a record's grids from doubts about which of its fields count.
//!
//! A list of ratings may look like cells, and a solution may be missing on purpose. Neither is the
//! record's fault, so it is never dropped for one, and the error says how to read it instead.

use super::audit::leftover::Find;
use super::audit::likeness::{FEWEST_CELLS, is_likely};
use super::audit::{likely_grids, unread_grids};
use super::cells::cell_value;
use super::record::{Doubt, Family, Item, ItemKind, Presence, RawEntry, RawRecord};
use super::window::Window;
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::{Fault, FieldName, Finding, Surroundings};
use crate::grid::{FEWEST_CLUES, Grid, Role, Rules};
use crate::options::{Format, Style};
use crate::text::{Span, all_cells, is_missing_value, words};

/// Fields that the caller left out are searched for grids in this many bytes of an item.
const LEFT_OUT_REACH: usize = 64 << 10;
/// A help that named more fields than this would not be a few lines.
const MOST_FIELDS_ADVISED: usize = 8;

/// Whether `grid`, which stands beside another, is flags or counts, such as a 1 for each clue.
pub(crate) fn is_a_mask(grid: &Grid) -> bool {
    grid.has_few_values()
        && grid.filled() >= FEWEST_CLUES
        && grid.values.iter().any(|&value| value != grid.values[0])
        && grid.has_conflict(Rules::RowsAndColumns)
}

impl RawRecord {
    /// Judges what the reader found in each field: a grid, a fault of the record, or a doubt. A field
    /// is in no doubt if it `is_named`. Where cells may be empty, so may a field beside a grid.
    pub(crate) fn judge_fields(&mut self, is_named: bool, window: Window<'_>) {
        let partial = window.options.partial;
        let is_late = |entry: &RawEntry| {
            entry.presence == Presence::Unplanned && !(partial && entry.fills_field)
        };
        let is_a_grid = |entry: &RawEntry| {
            entry.builder.is_readable && !is_late(entry) && !is_a_mask(&entry.builder.grid)
        };
        // An answer is wrong if it is no grid, and a record with no other grid has none to keep.
        let has_a_grid =
            !window.takes_answers() && self.entries.len() > 1 && self.entries.iter().any(is_a_grid);
        self.entries.retain_mut(|entry| {
            let RawEntry { fills_field, ref field, .. } = *entry;
            let unsolved = || Some(Fault::Unsolved(entry.full_path().cloned()));
            let (fault, doubt) = match entry.presence {
                _ if is_late(entry) => (
                    field.clone().map(|name| Fault::LateField { name, fills_field }),
                    Doubt::UnevenField,
                ),
                _ if !has_a_grid || entry.role == Role::Reference => return true,
                Presence::Absent if partial => {
                    self.empty_fields.extend(field.clone());
                    return false;
                }
                Presence::Absent => (unsolved(), Doubt::UnevenField),
                Presence::Text => (unsolved().filter(|_| fills_field), Doubt::UnevenField),
                _ if is_named || field.is_none() || !is_a_mask(&entry.builder.grid) => return true,
                _ => (field.clone().map(Fault::Mask), Doubt::OtherText),
            };
            if let Some(fault) = fault {
                entry.builder = GridBuilder::unreadable(entry.span, fault);
            }
            entry.doubt = (has_a_grid && !is_named).then_some(doubt);
            true
        });
    }

    /// Whether one of the record's damaged grids has more in its text than was read: a likely grid, or
    /// cells enough for half of another. A sound record has `own` grids.
    pub(crate) fn hides_grids(&self, own: usize, window: Window<'_>) -> bool {
        let width = |word: &[u8]| match cell_value(word).is_some() || is_missing_value(word) {
            true => 1,
            false => usize::from(all_cells(word)) * word.len(),
        };
        self.entries.iter().any(|RawEntry { builder, span, .. }| {
            let (cells, sound) = match builder.faults.first().map(|first| &first.fault) {
                // A triplet is several cells long, and its reader has judged for itself.
                _ if builder.notation != Notation::Positional => return false,
                None => return false,
                // The grids of broken JSON may be sound, as may those of a table's misaligned row.
                Some(Fault::BrokenJson(_) | Fault::FieldCount { .. }) => (81 * own, own),
                Some(_) => (81, 0),
            };
            let text = window.slice(*span);
            words(text).map(width).sum::<usize>() > cells + FEWEST_CELLS
                || likely_grids(text).len() > sound
        })
    }

    /// The fields to name so that `entry` is left as it is, if it may be only text. None unless it
    /// and each grid have a field of their own, which a key does not, or if they are too many.
    pub(crate) fn fields_beside(&self, entry: &RawEntry) -> Vec<FieldName> {
        let may_be_text = match entry.presence {
            Presence::Absent => false,
            Presence::Text | Presence::Unplanned if entry.fills_field => false,
            _ => entry.doubt.is_some() || is_far_from_a_grid(&entry.builder),
        };
        let Some(own) = entry.full_path().filter(|_| may_be_text) else { return Vec::new() };
        let is_in_own = |name: &FieldName| {
            name.strip_prefix(&**own).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let mut names = Vec::new();
        let stays = |other: &&RawEntry| {
            other.doubt != Some(Doubt::OtherText) && other.role != Role::Reference
        };
        for other in self.entries.iter().filter(stays).filter(|&other| !std::ptr::eq(other, entry))
        {
            // In a list that holds the text too, only the grid's own element is named.
            let name = match &other.field {
                Some(list) if own.starts_with(&**list) => other.full_path(),
                field => field.as_ref(),
            };
            let Some(name) = name.filter(|name| !is_in_own(name)) else { return Vec::new() };
            names.extend((!names.contains(name)).then(|| name.clone()));
            if names.len() > MOST_FIELDS_ADVISED {
                return Vec::new();
            }
        }
        names.extend(self.empty_fields.iter().cloned());
        names
    }
}

/// Whether a grid repeats its values so often that it may be other data, such as a rank for each cell.
fn is_far_from_a_grid(builder: &GridBuilder) -> bool {
    builder.grid.filled() >= FEWEST_CLUES && !is_likely(&builder.grid)
}

impl Item {
    /// Adds an error for each of the audit's `finds`, given what a span stands in. Fails if the item
    /// can hold no entries.
    pub(crate) fn add_finds(
        &mut self,
        finds: &[Find],
        surroundings: impl Fn(&Self, Span) -> Surroundings,
    ) -> Result<(), Box<Finding>> {
        let entry = |&Find { span, is_loose }: &Find| {
            let place = surroundings(self, span);
            let field = if let Surroundings::Fields(name) = &place { name.clone() } else { None };
            let entry = RawEntry::unreadable(span, Fault::UnreadGrid { place, is_loose });
            RawEntry { field, doubt: Some(Doubt::OtherText), ..entry }
        };
        let mut entries: Vec<RawEntry> = finds.iter().map(entry).collect();
        match (&mut self.kind, entries.first_mut()) {
            (_, None) => {}
            (ItemKind::Record(record), _) => {
                record.entries.extend(entries);
                record.entries.sort_by_key(|entry| entry.span.start());
            }
            (ItemKind::Text, _) => {
                let record = RawRecord::new(entries, Style::of(Format::Line), Family::Rows);
                self.kind = ItemKind::Record(record);
            }
            (_, Some(first)) => return Err(first.builder.faults.swap_remove(0).into()),
        }
        Ok(())
    }

    /// Where the item has likely grids besides those that were read.
    pub(crate) fn grids_left_out(&self, window: Window<'_>) -> Vec<Span> {
        let (start, own) = (self.span.start(), window.slice(self.span));
        let mut text = own[..own.len().min(LEFT_OUT_REACH)].to_vec();
        for entry in self.entries() {
            let read = entry.span.start() - start..(entry.span.end() - start).min(text.len());
            text.get_mut(read).unwrap_or_default().fill(b'z');
        }
        unread_grids(&text).into_iter().map(|span| span.shifted(start)).collect()
    }
}
