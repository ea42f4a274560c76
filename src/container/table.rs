//! A table whose columns hold grids: each row is a record.

use super::{Cursor, Item, ItemKind, Pause};
use crate::detect::comment::{CommentWatch, is_commented_out};
use crate::detect::prose::{cells_in_data, has_prose};
use crate::detect::{Classifier, Kind, is_lost_grid};
use crate::diagnostic::fault::FieldName;
use crate::format::Window;
use crate::format::table::{self as syntax, TableRow};
use crate::text::{OtherText, Span, lines};

#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) delimiter: u8,
    pub(crate) columns: Vec<Column>,
    pub(crate) header: Option<Vec<u8>>,
    /// The bytes of titles that are still to come before the header or the first row.
    pub(crate) preamble: usize,
    pub(crate) is_at_header: bool,
    pub(crate) has_hash_ids: bool,
    /// False if the caller chose the fields.
    pub(crate) reads_all: bool,
    pub(crate) generation: u64,
}

#[derive(Clone)]
pub(crate) struct Column {
    pub(crate) name: FieldName,
    pub(crate) role: Use,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    /// The caller chose other columns.
    Unread,
    /// It has held no grid so far.
    Text,
    Grids,
    Reference,
}

impl Table {
    pub(crate) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Pause> {
        let (window, rest) = (cursor.window, cursor.rest());
        let Some(line) = lines(rest).next() else {
            return cursor.expect_end().and(Err(Pause::End));
        };
        let is_comment = is_comment(line.text, self.delimiter, self.has_hash_ids);
        if self.preamble > 0 || (is_comment && !self.is_at_header) {
            if line.span.end() == rest.len() && !rest.ends_with(b"\n") {
                cursor.expect_end()?;
            }
            self.preamble = self.preamble.saturating_sub(line.span.len());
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

    /// Whether a JSON object follows the table. Only between tabs can one be a field with no quotes.
    pub(crate) fn ends_at(&self, rest: &[u8]) -> bool {
        rest.starts_with(b"{\"") && self.delimiter != b'\t'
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
}

/// A tab before `#` ends an empty field, and is no indentation.
pub(crate) fn is_comment(line: &[u8], delimiter: u8, has_hash_ids: bool) -> bool {
    !(delimiter == b'\t' && line.starts_with(b"\t")) && is_commented_out(line, has_hash_ids)
}

fn text_item(span: Span, is_comment: bool, window: Window<'_>) -> Item {
    let has_words =
        window.slice(span).iter().any(|&byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
    let mut item =
        Item::new(ItemKind::Text, span, OtherText::TITLES.when(has_words && !is_comment));
    if is_comment {
        item.extra.note_comment(&mut CommentWatch::default(), span, window.text);
    }
    item
}
