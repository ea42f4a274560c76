//! Where records and fields begin and end: in plain text, in a table and in JSON.
//!
//! A container cuts an input into [`Item`]s with nothing left over, one at a time. It decides on an
//! item only once it has seen all that could change its mind, so the result does not depend on
//! where a window ends.

use super::answer::last_answer;
use super::json::paths;
use super::json::reader::Json;
use super::passage::next_in_text;
use super::plain::Plain;
use super::plain::cursor::Cursor;
use super::plan::{Dialect, Layout};
use super::record::{Family, Item, ItemKind, NoItem, RawRecord};
use super::selection::Selection;
use super::table::reader::Table;
use super::window::Window;
use crate::diagnostic::fault::FieldName;
use crate::options::{Format, Style};
use crate::text::Span;

#[derive(Clone)]
pub(crate) struct Container {
    /// The table, if the input is one. It reads all but the JSON that interrupts it.
    table: Option<Table>,
    /// Whether JSON has interrupted the table.
    is_interrupted: bool,
    plain: Plain,
    json: Json,
    /// How many passages of plain text had been read when JSON last opened.
    passages_before_json: u64,
    is_answer: bool,
}

/// All of a container's state that can differ between the ends of two records. In equal contexts
/// equal text is read alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Context {
    /// The dialect of plain text, or `None` in a table.
    dialect: Option<Dialect>,
    /// Counts the other changes, such as a JSON list that opens or closes.
    generation: u64,
    is_mid_line: bool,
}

/// Reads the whole input as one record, which is its last answer.
fn answer(cursor: &Cursor<'_>) -> Result<Item, NoItem> {
    cursor.window.expect_end()?;
    let span = Span::new(0, cursor.window.text.len());
    let entries = if cursor.at == 0 { last_answer(cursor.window).entries } else { Vec::new() };
    entries.first().ok_or(NoItem::End)?;
    let record = RawRecord::new(entries, Style::of(Format::Digits), Family::Rows);
    Ok(Item { passed_over: vec![span], ..Item::new(ItemKind::Record(record), span) })
}

impl Container {
    pub(crate) fn new(layout: &Layout, selection: &Selection) -> Self {
        let (table, dialect) = match layout {
            Layout::Text(dialect) => (None, *dialect),
            Layout::Table(table) => (Some(Table::new(table.clone())), Dialect::default()),
            Layout::Answer => (None, Dialect::default()),
        };
        Self {
            table,
            is_interrupted: false,
            plain: Plain::new(dialect),
            json: Json::new(selection.clone()),
            passages_before_json: 0,
            is_answer: *layout == Layout::Answer,
        }
    }

    /// Reads the item at the cursor, and moves the cursor past it.
    pub(crate) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, NoItem> {
        let is_interrupted = self.table.as_ref().is_some_and(|table| match self.is_interrupted {
            true => self.json.is_inside_a_document() || !table.resumes_at(cursor.rest()),
            false => table.is_json(cursor.rest()),
        });
        let mut item = match self.table.as_mut().filter(|_| !is_interrupted) {
            Some(table) => table.next(cursor),
            None if self.is_answer => answer(cursor),
            None => self.next_outside_a_table(cursor),
        }?;
        self.is_interrupted = is_interrupted;
        cursor.pass(&mut item);
        Ok(item)
    }

    fn next_outside_a_table(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, NoItem> {
        if !self.json.is_inside_a_document()
            && let Some(item) = next_in_text(&mut self.plain, cursor)?
        {
            self.json.knows_documents &= self.plain.passages == self.passages_before_json;
            return Ok(item);
        }
        self.passages_before_json = self.plain.passages;
        self.json.next(cursor)
    }

    /// Takes note of `records` that the fast path has read.
    pub(crate) fn pass_over(&mut self, records: u64) {
        self.json.pass_over(records);
    }

    /// The fields that count, as far as the input has shown them.
    pub(crate) const fn selection(&self) -> &Selection {
        &self.json.selection
    }

    pub(crate) fn context(&self) -> Context {
        let dialect = (self.table.is_none() || self.is_interrupted).then_some(self.plain.dialect);
        let generation = self.plain.generation + self.json.generation;
        Context { dialect, generation, is_mid_line: self.plain.is_mid_line }
    }

    /// The name of the field of `item`, the last that was read, in which `span` starts.
    pub(crate) fn field_at(
        &self,
        item: &Item,
        span: Span,
        window: Window<'_>,
    ) -> Option<FieldName> {
        match self.table.as_ref().filter(|_| !self.is_interrupted) {
            Some(table) => table.field_at(item, span, window),
            None => paths::field_at(item, span, window),
        }
    }

    pub(crate) fn has_fields(&self) -> bool {
        matches!(self.family(), None | Some(Family::Json))
    }

    /// The family of formats being read, unless this is a table.
    pub(crate) fn family(&self) -> Option<Family> {
        self.context().dialect.map(|dialect| dialect.family)
    }
}
