//! Where records and fields begin and end: in plain text, in a table and in JSON.
//!
//! A container cuts an input into [`Item`]s with nothing left over, one at a time. It decides on an
//! item only once it has seen all that could change its mind, so the result does not depend on
//! where a window ends.

use std::ops::ControlFlow;

use super::plain::Plain;
use super::plain::cursor::Cursor;
use super::plan::{Dialect, Layout};
use super::record::{Family, Item, ItemKind, Pause, RawRecord};
use super::table::reader::Table;
use super::trial::Detector;
use super::window::Window;
use crate::options::{Format, Style};
use crate::text::{OtherText, Span};

#[derive(Clone)]
pub(crate) struct Container {
    /// It comes first, if there is one.
    table: Option<Table>,
    /// Whether JSON has interrupted the table.
    is_interrupted: bool,
    plain: Plain,
    is_answer: bool,
}

/// All of a container's state that can differ between the ends of two records. In equal contexts
/// equal text is read alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Context {
    /// `None` in a table.
    dialect: Option<Dialect>,
    /// Counts the other changes, such as a JSON list that opens or closes.
    generation: u64,
}

/// Detection on `window`, which tries its readings with these containers.
pub(crate) fn detector(window: Window<'_>) -> Detector<'_> {
    Detector { window, read: read_items }
}

fn read_items(layout: &Layout, window: Window<'_>, take: &mut dyn FnMut(Item) -> ControlFlow<()>) {
    let (mut container, mut cursor) = (Container::new(layout), Cursor::new(detector(window), 0));
    while container.next(&mut cursor).is_ok_and(|item| take(item).is_continue()) {}
}

/// All of the input, as one record.
fn answer(cursor: &Cursor<'_>) -> Result<Item, Pause> {
    cursor.expect_end()?;
    let span = Span::new(0, cursor.window.text.len());
    let entries = if cursor.at == 0 { cursor.detector().answer().entries } else { Vec::new() };
    entries.first().ok_or(Pause::End)?;
    let record = RawRecord::new(entries, Style::of(Format::Digits), Family::Rows);
    Ok(Item {
        passed_over: vec![span],
        ..Item::new(ItemKind::Record(record), span, OtherText::TITLES)
    })
}

impl Container {
    pub(crate) fn new(layout: &Layout) -> Self {
        let (table, dialect) = match layout {
            Layout::Text(dialect) => (None, *dialect),
            Layout::Table(table) => (Some(Table::new(table.clone())), Dialect::default()),
            Layout::Answer => (None, Dialect::default()),
        };
        Self {
            table,
            is_interrupted: false,
            plain: Plain::new(dialect),
            is_answer: *layout == Layout::Answer,
        }
    }

    /// The item at the cursor, which moves past it.
    pub(crate) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Pause> {
        let is_interrupted = self.table.as_ref().is_some_and(|table| match self.is_interrupted {
            true => self.plain.json.is_inside_a_document() || !table.resumes_at(cursor.rest()),
            false => table.is_json(cursor.rest()),
        });
        let mut item = match self.table.as_mut().filter(|_| !is_interrupted) {
            Some(table) => table.next(cursor),
            None if self.is_answer => answer(cursor),
            None => self.plain.next(cursor),
        }?;
        (cursor.at, self.is_interrupted) = (item.span.end(), is_interrupted);
        if let ItemKind::Record(record) = &mut item.kind {
            record.require_a_checked_grid(item.span);
            cursor.grids_before += record.checked().count() as u64;
        }
        Ok(item)
    }

    /// Takes note of `records` that the fast path has read.
    pub(crate) fn pass_over(&mut self, records: u64) {
        self.plain.json.pass_over(records);
    }

    pub(crate) fn context(&self) -> Context {
        let dialect = (self.table.is_none() || self.is_interrupted).then_some(self.plain.dialect);
        Context { dialect, generation: self.plain.json.generation }
    }

    pub(crate) fn has_fields(&self) -> bool {
        matches!(self.family(), None | Some(Family::Json))
    }

    /// The family of formats being read, unless this is a table.
    pub(crate) fn family(&self) -> Option<Family> {
        self.context().dialect.map(|dialect| dialect.family)
    }
}
