//! A place in a window, and the way to read on from it.

use super::lookahead::Lines;
use crate::read::plan::Dialect;
use crate::read::record::Pause;
use crate::read::trial::{Detector, ReadItems};
use crate::read::variable::Loose;
use crate::read::window::Window;
use crate::text::Span;

pub(crate) struct Cursor<'a> {
    pub(crate) window: Window<'a>,
    pub(crate) at: usize,
    /// In the whole input.
    pub(crate) grids_before: u64,
    /// Gathers the spans whose text could differ without changing how the items are read.
    pub(crate) loose: Option<Vec<(Span, Loose)>>,
    pub(crate) lines: Lines<'a>,
    read: ReadItems,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(Detector { window, read }: Detector<'a>, grids_before: u64) -> Self {
        let lines = Lines::new(window, Dialect::default());
        Self { window, at: 0, grids_before, loose: None, lines, read }
    }

    pub(crate) const fn detector(&self) -> Detector<'a> {
        Detector { window: self.window, read: self.read }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.window.text[self.at..]
    }

    /// Goes on, unless the window has run out and the input has not.
    pub(crate) fn expect_end(&self) -> Result<(), Pause> {
        if self.window.is_last { Ok(()) } else { Err(Pause::NeedsMore) }
    }

    pub(crate) fn mark_loose(&mut self, span: Span, loose: Loose) {
        self.loose.iter_mut().for_each(|marks| marks.push((span, loose)));
    }
}
