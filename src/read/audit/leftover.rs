//! Audits the text of an item that was not read as cells.

use super::loose::{LoneDigits, SHORTEST_FIELD, loose_cells};
use super::{count_values, unread_grids};
use crate::diagnostic::fault::Finding;
use crate::grid::{Cell, FEWEST_CLUES};
use crate::read::record::{Item, RawEntry};
use crate::read::window::Window;
use crate::text::{Escapes, Span, Unescaped};

/// The most bytes of earlier text to keep: room for a drawn grid whose lines were each taken for
/// text.
const LOOK_BEHIND: usize = 1 << 10;
/// The most lines of earlier text to keep: a drawn grid with its rules.
const LINES_BEHIND: usize = 20;
/// The byte that replaces text which is accounted for. It is no cell and no mark.
const FILLER: u8 = b'z';

/// A likely grid or, if `is_loose`, loose cells.
#[derive(Clone, Copy)]
pub(crate) struct Find {
    pub(crate) span: Span,
    pub(crate) is_loose: bool,
}

/// What the audit remembers of the text since the last record, since a grid may span several items.
#[derive(Clone, Default)]
pub(crate) struct Leftover {
    /// The last part of the text since the last record.
    text: Vec<u8>,
    /// The lone digits since the last record: those outside comments, then those in comments.
    tallies: [Tally; 2],
}

#[derive(Clone, Copy, Default)]
struct Tally {
    digits: LoneDigits,
    is_reported: bool,
    /// Whether the loose cells that were reported may be the first rows of a likely grid.
    may_start_a_grid: bool,
}

impl Leftover {
    pub(crate) fn forget(&mut self) {
        self.text.clear();
        self.tallies = Default::default();
    }

    /// The finds in `item`, which `is_in_field` of a table or of JSON, or else is plain text. Those
    /// in its comments are noted in the item instead.
    pub(crate) fn audit(
        &mut self,
        item: &mut Item,
        is_in_field: bool,
        window: Window<'_>,
    ) -> Vec<Find> {
        let cells: usize = item.entries().iter().map(|entry| entry.builder.grid.filled()).sum();
        let values = count_values(window.slice(item.span)).saturating_sub(cells);
        if item.record().is_some() {
            self.text.clear();
            if values < if is_in_field { FEWEST_CLUES } else { 1 } {
                self.forget();
                return Vec::new();
            }
        }
        item.comments.sort_by_key(|comment| comment.start());
        let (behind, start) = (self.text.len(), item.span.start());
        self.add_text(item, window.text);
        let in_window = |span: Span| {
            Span::new(span.start().saturating_sub(behind), span.end() - behind).shifted(start)
        };
        let likely: Vec<Span> =
            unread_grids(&self.text).into_iter().filter(|span| span.end() > behind).collect();
        // The labels and drawn lines of a grid are not loose cells, nor is a likely grid.
        let mut own = self.text[behind..].to_vec();
        item.entries().iter().for_each(|entry| fill(&mut own, start, entry.span, b' '));
        let mut finds = Vec::new();
        for span in likely.iter().map(|&span| in_window(span)) {
            fill(&mut own, start, span, b' ');
            let tally = &mut self.tallies[usize::from(item.is_in_comment(span))];
            finds.extend(
                (!std::mem::take(&mut tally.may_start_a_grid))
                    .then_some(Find { span, is_loose: false }),
            );
            tally.digits = LoneDigits::default();
        }
        let loose = |span: Span| Find { span, is_loose: true };
        if is_in_field {
            finds.extend(loose_fields(item, &own).map(loose));
        } else if window.options.format.is_none() {
            finds.extend(self.loose_text(item, &mut own).map(|span| loose(span.shifted(start))));
        }
        let last_lines = || memchr::memrchr_iter(b'\n', &self.text).nth(LINES_BEHIND).unwrap_or(0);
        let done = likely.last().map_or_else(last_lines, |last| last.end());
        self.text.drain(..done.max(self.text.len().saturating_sub(LOOK_BEHIND)));
        if item.record().is_some() {
            self.forget();
        }
        let commented = finds.extract_if(.., |find| item.is_in_comment(find.span));
        item.commented_grids = commented.map(|find| find.span).collect();
        finds
    }

    /// Appends the text of `item`, with a filler in place of all that is accounted for.
    fn add_text(&mut self, item: &Item, text: &[u8]) {
        let behind = self.text.len();
        self.text.extend_from_slice(item.span.slice(text));
        let mut blank =
            |span: Span| fill(&mut self.text[behind..], item.span.start(), span, FILLER);
        item.passed_over.iter().copied().for_each(&mut blank);
        for RawEntry { builder, span, .. } in item.entries() {
            match (!builder.is_readable).then_some(*span).or(builder.word()) {
                Some(whole) => blank(whole),
                None => Cell::all().filter_map(|cell| builder.span(cell)).for_each(&mut blank),
            }
            builder.faults.iter().filter_map(Finding::span).for_each(&mut blank);
        }
    }

    /// Counts the lone digits in `own`, the left-over text of `item`. Returns the spans in `own` at
    /// which the text since the last record, or its comments, first amount to loose cells.
    fn loose_text(&mut self, item: &Item, own: &mut [u8]) -> impl Iterator<Item = Span> {
        let (start, [outside, inside]) = (item.span.start(), &mut self.tallies);
        let mut in_comments = None;
        for comment in &item.comments {
            let comment = Span::new(comment.start() - start, comment.end() - start);
            let loose = inside.add(comment.slice(own));
            in_comments = in_comments.or(loose.map(|span| span.shifted(comment.start())));
            fill(own, 0, comment, b' ');
        }
        in_comments.into_iter().chain(outside.add(own))
    }
}

impl Tally {
    /// Counts the lone digits in `text`. Returns their span if they bring the total to loose cells.
    fn add(&mut self, text: &[u8]) -> Option<Span> {
        let span =
            self.digits.add(text).filter(|_| !self.is_reported && self.digits.are_loose_cells())?;
        (self.is_reported, self.may_start_a_grid) = (true, true);
        Some(span)
    }
}

/// The loose cells in each field of `item`, whose left-over text is `own`.
fn loose_fields(item: &Item, own: &[u8]) -> impl Iterator<Item = Span> {
    item.fields.iter().filter(|field| field.len() >= SHORTEST_FIELD).filter_map(move |field| {
        let typed = &own[field.start() - item.span.start()..][..field.len()];
        let text = Unescaped::new(typed, Escapes::Json);
        loose_cells(&text.text).map(|span| text.typed(span).shifted(field.start()))
    })
}

/// Overwrites `span` in `text`, which starts at the offset `start`.
fn fill(text: &mut [u8], start: usize, span: Span, byte: u8) {
    let place = span.start().saturating_sub(start)..span.end().saturating_sub(start);
    text.get_mut(place).unwrap_or_default().fill(byte);
}
