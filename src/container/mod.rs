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
            Layout::Text(dialect) => Self { table: None, plain: Plain::new(*dialect) },
            Layout::Table(table) => Self {
                table: Some(Table::new(table.clone())),
                plain: Plain::new(Dialect::default()),
            },
        }
    }

    /// The item at the cursor, which moves past it.
    pub(crate) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Pause> {
        self.table.take_if(|table| table.ends_at(cursor.rest()));
        let mut item = match &mut self.table {
            Some(table) => table.next(cursor),
            None => self.plain.next(cursor),
        }?;
        cursor.at = item.span.end();
        if let ItemKind::Record(record) = &mut item.kind {
            record.require_a_checked_grid(item.span);
            cursor.grids_before += record.checked().count() as u64;
        }
        Ok(item)
    }

    pub(crate) fn context(&self) -> Context {
        let dialect = self.table.is_none().then_some(self.plain.dialect);
        Context { dialect, generation: self.plain.json.generation }
    }

    /// The family of formats being read, unless this is a table.
    pub(crate) fn family(&self) -> Option<Family> {
        self.context().dialect.map(|dialect| dialect.family)
    }
}
