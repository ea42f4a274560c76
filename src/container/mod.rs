//! Where records and fields begin and end: in plain text, in a table and in JSON.
//!
//! A container cuts an input into [`Item`]s with nothing left over, one at a time. It decides on an
//! item only once it has seen all that could change its mind, so the result does not depend on
//! where a window ends.

mod cursor;
mod json;
mod plain;
mod table;

pub(crate) use cursor::Cursor;

use std::ops::ControlFlow;

use crate::detect::Detector;
use crate::format::Window;
use crate::plan::{Dialect, Layout};
use crate::record::{Family, Item, ItemKind, Pause};
use plain::Plain;
use table::Table;

#[derive(Clone)]
pub(crate) struct Container {
    /// It comes first, if there is one.
    table: Option<Table>,
    /// Whether JSON has interrupted the table.
    is_interrupted: bool,
    plain: Plain,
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

impl Container {
    pub(crate) fn new(layout: &Layout) -> Self {
        match layout {
            Layout::Text(dialect) => {
                Self { table: None, is_interrupted: false, plain: Plain::new(*dialect) }
            }
            Layout::Table(table) => Self {
                table: Some(Table::new(table.clone())),
                is_interrupted: false,
                plain: Plain::new(Dialect::default()),
            },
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

    /// The family of formats being read, unless this is a table.
    pub(crate) fn family(&self) -> Option<Family> {
        self.context().dialect.map(|dialect| dialect.family)
    }
}
