//! A table whose columns hold grids: each row is a record.

mod detect;
mod syntax;

pub(super) use syntax::simple_field;

use super::field::{self, Escapes};
use super::loose::FirstField;
use super::{Cursor, Item, ItemKind, Loose, Pause, RawEntry, RawRecord, Role, Step};
use crate::detect::comment::{CommentWatch, is_commented_out};
use crate::detect::prose::{cells_in_data, has_prose};
use crate::detect::{Classifier, Kind, is_lost_grid};
use crate::diagnostic::fault::{Fault, FieldName};
use crate::format::{Style, Window};
use crate::options::Format;
use crate::text::{OtherText, Span, lines};
use syntax::TableRow;

#[derive(Clone)]
pub(crate) struct Table {
    delimiter: u8,
    columns: Vec<Column>,
    header: Option<Vec<u8>>,
    /// The bytes of titles that are still to come before the header or the first row.
    preamble: usize,
    is_at_header: bool,
    has_hash_ids: bool,
    /// False if the caller chose the fields.
    reads_all: bool,
    pub(super) generation: u64,
}

#[derive(Clone)]
struct Column {
    name: FieldName,
    role: Use,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// The caller chose other columns.
    Unread,
    /// It has held no grid so far.
    Text,
    Grids,
    Reference,
}

impl Table {
    pub(super) fn next(&mut self, cursor: &mut Cursor<'_>) -> Step {
        let (window, rest) = (cursor.window, cursor.rest());
        let Some(line) = lines(rest).next() else {
            return cursor.expect_end().and(Err(Pause::End));
        };
        let is_comment = !self.is_at_header && is_commented_out(line.text, self.has_hash_ids);
        if self.preamble > 0 || is_comment {
            if line.span.end() == rest.len() && !rest.ends_with(b"\n") {
                cursor.expect_end()?;
            }
            self.preamble = self.preamble.saturating_sub(line.span.len());
            let is_comment = is_commented_out(line.text, self.has_hash_ids);
            return Ok(text_item(line.span.shifted(cursor.at), is_comment, window));
        }
        let row = syntax::row(rest, self.delimiter, window.is_last).ok_or(Pause::NeedsMore)?;
        let span = window.span(row.text);
        if std::mem::take(&mut self.is_at_header) {
            return Ok(Item::new(ItemKind::Header, span, OtherText::HEADERS));
        }
        if self.is_text(&row) {
            return Ok(text_item(span, false, window));
        }
        Ok(self.record(&row, cursor))
    }

    /// An empty row, the header again, or a caption with no fields.
    fn is_text(&self, row: &TableRow<'_>) -> bool {
        let text = row.text.trim_ascii_end();
        let is_caption = || match Classifier::default().line(text, Span::default()) {
            line if matches!(line.kind, Kind::Blank) => cells_in_data(text) == 0,
            line => {
                line.is_caption()
                    && has_prose(text)
                    && !is_lost_grid(text)
                    && cells_in_data(text) < 9
            }
        };
        let repeats_header =
            |header: &Vec<u8>| text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text) == header;
        row.fields.iter().all(syntax::Field::is_blank)
            || self.header.as_ref().is_some_and(repeats_header)
            || (row.fields.len() == 1 && self.columns.len() > 1 && is_caption())
    }

    fn record(&mut self, row: &TableRow<'_>, cursor: &mut Cursor<'_>) -> Item {
        let window = cursor.window;
        let beyond = if self.reads_all { Use::Text } else { Use::Unread };
        let role = |index: usize| self.columns.get(index).map_or(beyond, |column| column.role);
        let read = |(index, field): (usize, &syntax::Field<'_>)| match role(index) {
            Use::Unread => field::Found::default(),
            _ => field::grids(field.inside, Escapes::Table, window),
        };
        let found: Vec<field::Found> = row.fields.iter().enumerate().map(read).collect();
        // A delimiter that should have been quoted moves the grids along, and loses none.
        let expected = self.columns.iter().filter(|column| column.role == Use::Grids).count();
        let is_shifted = row.fields.len() != self.columns.len()
            && window.options.named_fields().next().is_none()
            && found.iter().filter(|found| !found.entries.is_empty()).count() == expected;

        let mut record = RawRecord::new(Vec::with_capacity(2), Style::of(Format::Line), true);
        record.is_regular = row.fields.len() == self.columns.len();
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
        Item::record(record, window.span(row.text), OtherText::FIELDS.when(has_other_text))
    }
}

fn text_item(span: Span, is_comment: bool, window: Window<'_>) -> Item {
    let has_words =
        window.slice(span).iter().any(|&byte| byte.is_ascii_alphanumeric() || byte > 127);
    let mut item =
        Item::new(ItemKind::Text, span, OtherText::TITLES.when(has_words && !is_comment));
    if is_comment {
        item.extra.note_comment(&mut CommentWatch::default(), span, window.text);
    }
    item
}
