//! A place in a window, and the way to read on from it.

use super::lookahead::Lines;
use crate::read::plan::Dialect;
use crate::read::record::{Item, ItemKind};
use crate::read::variable::Variable;
use crate::read::window::Window;
use crate::text::Span;

pub(crate) struct Cursor<'a> {
    pub(crate) window: Window<'a>,
    pub(crate) at: usize,
    /// In the whole input.
    pub(crate) grids_before: u64,
    /// Gathers the spans whose text could differ without changing how the items are read.
    pub(crate) variable: Option<Vec<(Span, Variable)>>,
    pub(crate) lines: Lines<'a>,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(window: Window<'a>, grids_before: u64) -> Self {
        let lines = Lines::new(window, Dialect::default());
        Self { window, at: 0, grids_before, variable: None, lines }
    }

    /// Moves past `item`, and counts its grids.
    pub(crate) fn pass(&mut self, item: &mut Item) {
        self.at = item.span.end();
        if let ItemKind::Record(record) = &mut item.kind {
            record.require_a_checked_grid(item.span);
            self.grids_before += record.checked().count() as u64;
        }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.window.text[self.at..]
    }

    pub(crate) fn mark_variable(&mut self, span: Span, variable: Variable) {
        self.variable.iter_mut().for_each(|marks| marks.push((span, variable)));
    }
}
