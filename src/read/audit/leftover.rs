//! Hands the audit all the text of an item that was not read as a cell.

use crate::diagnostic::fault::Finding;
use crate::grid::Cell;
use crate::read::record::Item;
use crate::text::Span;

/// In bytes: room for a drawn grid whose lines were each taken for text.
const LOOK_BEHIND: usize = 1 << 10;
/// The lines of such a grid, with its rules.
const LINES_BEHIND: usize = 20;
/// Stands in for text that is accounted for. It is no cell and no mark.
const BLANK: u8 = b'z';

#[derive(Clone, Default)]
pub(crate) struct Leftover {
    /// The end of the text since the last record, since a grid may span several items.
    text: Vec<u8>,
}

impl Leftover {
    pub(crate) fn forget(&mut self) {
        self.text.clear();
    }

    /// The parts of `item`, which lies in `window`, that are or end a likely grid.
    pub(crate) fn likely_grids(&mut self, item: &Item, window: &[u8]) -> Vec<Span> {
        if let Some(record) = item.record() {
            self.forget();
            let values = record.entries.iter().map(|entry| entry.builder.grid.filled()).sum();
            if !super::may_find(item.span.slice(window), values) {
                return Vec::new();
            }
        }
        let (behind, start) = (self.text.len(), item.span.start());
        self.text.extend_from_slice(item.span.slice(window));
        let own = &mut self.text[behind..];
        let mut blank = |span: Span| {
            let place = span.start().saturating_sub(start)..span.end().saturating_sub(start);
            own.get_mut(place).unwrap_or_default().fill(BLANK);
        };
        item.passed_over.iter().copied().for_each(&mut blank);
        for entry in item.record().iter().flat_map(|record| &record.entries) {
            let builder = &entry.builder;
            match (!builder.is_readable).then_some(entry.span).or(builder.word()) {
                Some(whole) => blank(whole),
                None => Cell::all().filter_map(|cell| builder.span(cell)).for_each(&mut blank),
            }
            builder.faults.iter().filter_map(Finding::span).for_each(&mut blank);
        }
        let mut found = super::likely_grids(&self.text);
        found.retain(|span| span.end() > behind);
        let done = match found.last() {
            _ if item.record().is_some() => self.text.len(),
            Some(last) => last.end(),
            None => memchr::memrchr_iter(b'\n', &self.text).nth(LINES_BEHIND).unwrap_or(0),
        };
        self.text.drain(..done.max(self.text.len().saturating_sub(LOOK_BEHIND)));
        let in_window = |span: &Span| {
            Span::new(span.start().saturating_sub(behind), span.end() - behind).shifted(start)
        };
        found.iter().map(in_window).collect()
    }
}
