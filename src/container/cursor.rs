//! A place in a window, and the way to read on from it.

use crate::detect::{Detector, Lines, Loose, ReadItems};
use crate::format::Window;
use crate::plan::Dialect;
use crate::record::Pause;
use crate::text::Span;

pub(crate) struct Cursor<'a> {
    pub(crate) window: Window<'a>,
    pub(crate) at: usize,
    /// In the whole input.
    pub(crate) grids_before: u64,
    /// Gathers the spans whose text could differ without changing how the items are read.
    pub(crate) loose: Option<Vec<(Span, Loose)>>,
    pub(super) lines: Lines<'a>,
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

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.window.text[self.at..]
    }

    /// Goes on, unless the window has run out and the input has not.
    pub(super) fn expect_end(&self) -> Result<(), Pause> {
        if self.window.is_last { Ok(()) } else { Err(Pause::NeedsMore) }
    }

    pub(super) fn mark_loose(&mut self, span: Span, loose: Loose) {
        self.loose.iter_mut().for_each(|marks| marks.push((span, loose)));
    }
}
