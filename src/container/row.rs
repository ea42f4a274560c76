//! Finds the grids in one row, and holds it to the columns that have them.

use super::table::{Table, Use};
use crate::container::{Cursor, Item, Loose, RawEntry, RawRecord, Role};
use crate::detect::field::{self, Escapes};
use crate::detect::loose::FirstField;
use crate::diagnostic::fault::Fault;
use crate::format::table::{self as syntax, TableRow};
use crate::format::word::NEARLY_81;
use crate::format::{Style, Window};
use crate::options::Format;
use crate::text::OtherText;
use crate::text::words::all_cells;

impl Table {
    pub(super) fn record(&mut self, row: &TableRow<'_>, cursor: &mut Cursor<'_>) -> Item {
        let window = cursor.window;
        let beyond = if self.reads_all { Use::Text } else { Use::Unread };
        let role = |index: usize| self.columns.get(index).map_or(beyond, |column| column.role);
        let read = |(index, field): (usize, &syntax::Field<'_>)| match role(index) {
            Use::Unread => field::Found::default(),
            _ => field::grids(field.inside, Escapes::Table, window),
        };
        let found: Vec<field::Found> = row.fields.iter().enumerate().map(read).collect();
        let spread = if self.reads_all {
            spread_grids(row, &found, self.columns.len(), window)
        } else {
            None
        };
        // A delimiter that should have been quoted moves the grids along, and loses none.
        let expected = self.columns.iter().filter(|column| column.role == Use::Grids).count();
        let is_shifted = row.fields.len() != self.columns.len()
            && window.options.named_fields().next().is_none()
            && found.iter().filter(|found| !found.entries.is_empty()).count() == expected;

        let mut record = RawRecord::new(Vec::with_capacity(2), Style::of(Format::Line), true);
        // Whether a quote that opens no field is an error depends on the rows below.
        let has_stray_quote = |field: &syntax::Field<'_>| {
            !field.is_quoted() && field.whole.trim_ascii_start().starts_with(b"\"")
        };
        record.is_regular =
            row.fields.len() == self.columns.len() && !row.fields.iter().any(has_stray_quote);
        let mut has_other_text = false;
        let mut found = found.into_iter();
        for index in 0..row.fields.len().max(self.columns.len()) {
            let (field, mut found) = (row.fields.get(index), found.next().unwrap_or_default());
            let end_of_row = &row.text[row.text.trim_ascii_end().len()..][..0];
            let inside = field.map_or(end_of_row, |field| field.inside);
            let column = self.columns.get_mut(index).filter(|_| !is_shifted);
            let (name, role) =
                column.as_ref().map_or((None, beyond), |c| (Some(c.name.clone()), c.role));
            has_other_text |= !found.is_whole && !inside.trim_ascii().is_empty();
            record.is_regular &= !found.is_irregular;
            match (role, column) {
                _ if field.is_some_and(|field| field.is_unclosed) => {
                    found.entries =
                        vec![RawEntry::unreadable(window.span(inside), Fault::UnclosedQuote)];
                }
                (Use::Grids | Use::Reference, _) if found.entries.is_empty() => {
                    found.entries.push(field::lost(inside, name.as_ref(), window));
                }
                (Use::Text, Some(column)) if found.is_whole && found.entries.len() == 1 => {
                    let span = found.entries[0].span;
                    found.entries[0] =
                        RawEntry::unreadable(span, Fault::LateField(column.name.clone()));
                    column.role = Use::Grids;
                    self.generation += 1;
                }
                _ => {}
            }
            if let Some(field) = field.filter(|_| found.entries.is_empty()) {
                let first = (index == 0).then_some(FirstField { has_hash_ids: self.has_hash_ids });
                let (delimiter, is_read) = (self.delimiter, role != Use::Unread);
                cursor.mark_loose(
                    window.span(field.whole),
                    Loose::Field { delimiter, is_read, first },
                );
            }
            let role = if role == Use::Reference { Role::Reference } else { Role::Independent };
            let entries = found.entries.into_iter();
            record.entries.extend(entries.map(|entry| RawEntry {
                field: name.clone(),
                role,
                ..entry
            }));
        }
        if let Some(entries) = spread {
            record.is_regular &= !entries.is_empty();
            record.entries.extend(entries);
            record.entries.sort_by_key(|entry| entry.span.start());
        }
        Item::record(record, window.span(row.text), OtherText::FIELDS.when(has_other_text))
    }
}

/// The grids that have a field for each cell or row, among the fields in which none was `found`.
/// `None` if the fields are too few to look.
fn spread_grids(
    row: &TableRow<'_>,
    found: &[field::Found],
    columns: usize,
    window: Window<'_>,
) -> Option<Vec<RawEntry>> {
    let (mut entries, mut start) = (None::<Vec<RawEntry>>, 0);
    for run in found.split(|found| !found.entries.is_empty()) {
        let fields = &row.fields[start..start + run.len()];
        start += run.len() + 1;
        let rows = fields.iter().filter(|field| field.inside.len() == 9 && all_cells(field.inside));
        if fields.len() >= *NEARLY_81.start()
            || rows.count() >= 9
            || (fields.len() > 1 && row.fields.len() > columns)
        {
            let span = window.span(fields[0].whole).to(window.span(fields[fields.len() - 1].whole));
            entries
                .get_or_insert_default()
                .extend(field::grids(window.slice(span), Escapes::None, window).entries);
        }
    }
    entries
}
