//! Where records and fields begin and end: in plain text, in a table and in JSON.
//!
//! A container cuts an input into [`Item`]s with nothing left over, one at a time. It decides on an
//! item only once it has seen all that could change its mind, so the result does not depend on
//! where a window ends.

pub(crate) mod json;
pub(crate) mod plain;
mod row;
pub(crate) mod table;

pub(crate) use crate::detect::loose::Loose;
pub(crate) use crate::detect::trial::{Opened, RECORDS_TRIED, no_grid, open};
pub(crate) use crate::record::{Item, ItemKind, RawEntry, RawRecord, Role};

use crate::detect::{Classifier, Dialect, Family, Lines};
use crate::diagnostic::fault::Finding;
use crate::format::Window;
use crate::text::Span;
use plain::Plain;
use table::Table;

#[derive(Clone)]
pub(crate) enum Container {
    /// Lines, among which JSON documents may stand.
    Plain(Plain),
    Table(Table),
}

/// Why a container has no next item.
pub(crate) enum Pause {
    /// It must see more of the input.
    NeedsMore,
    End,
    /// The rest of the input cannot be read.
    Halt(Box<Finding>),
}

/// All of a container's state that can differ between the ends of two records. In equal contexts
/// equal text is read alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Context {
    classifier: Classifier,
    /// Counts the other changes, as to which fields must hold grids and which lists are open.
    generation: u64,
}

/// A place in a window.
pub(crate) struct Cursor<'a> {
    pub(crate) window: Window<'a>,
    pub(crate) at: usize,
    /// In the whole input.
    pub(crate) grids_before: u64,
    /// Gathers the spans whose text could differ without changing how the items are read.
    pub(crate) loose: Option<Vec<(Span, Loose)>>,
    lines: Lines<'a>,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(window: Window<'a>, at: usize, grids_before: u64) -> Self {
        let lines = Lines::new(window, Classifier::default());
        Self { window, at, grids_before, loose: None, lines }
    }

    fn rest(&self) -> &'a [u8] {
        &self.window.text[self.at..]
    }

    /// Goes on, unless the window has run out and the input has not.
    pub(crate) fn expect_end(&self) -> Result<(), Pause> {
        if self.window.is_last { Ok(()) } else { Err(Pause::NeedsMore) }
    }

    fn mark_loose(&mut self, span: Span, loose: Loose) {
        self.loose.iter_mut().for_each(|marks| marks.push((span, loose)));
    }
}

impl Container {
    /// The item at the cursor, which moves past it.
    pub(crate) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Pause> {
        if matches!(self, Self::Table(table) if table.ends_at(cursor.rest())) {
            *self = Self::Plain(Plain::new(Dialect::default()));
        }
        let mut item = match self {
            Self::Plain(plain) => plain.next(cursor),
            Self::Table(table) => table.next(cursor),
        }?;
        cursor.at = item.span.end();
        if let ItemKind::Record(record) = &mut item.kind {
            record.require_a_checked_grid(item.span);
            cursor.grids_before += record.checked().count() as u64;
        }
        Ok(item)
    }

    pub(crate) fn context(&self) -> Context {
        match self {
            Self::Plain(plain) => {
                Context { classifier: plain.classifier(), generation: plain.json.generation }
            }
            Self::Table(table) => {
                Context { classifier: Classifier::default(), generation: table.generation }
            }
        }
    }

    /// The family of formats being read, unless this is a table.
    pub(crate) const fn family(&self) -> Option<Family> {
        match self {
            Self::Plain(plain) => Some(plain.classifier().family),
            Self::Table(_) => None,
        }
    }
}
