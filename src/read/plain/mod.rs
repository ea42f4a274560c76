//! Reads plain text: grids among titles and comments, in any mix of formats.
//!
//! A line that clearly belongs to a family of formats switches to that family's reader. The current
//! reader judges every other line. This folder may use `rows`, `line`, `cells`, JSON's syntax,
//! the types that all readers share, and the layers before `read`.

mod aside;
mod brackets;
pub(crate) mod classified;
pub(crate) mod classify;
pub(crate) mod cursor;
pub(crate) mod dialect;
mod flat;
mod json_opening;
mod rows;
mod state;
mod triplets;
mod words;

pub(crate) use state::Plain;

use super::record::{Family, Item, ItemKind, NoItem};
use super::rows::fit::Fit;
use super::variable::Variable;
use crate::text::{Span, has_digit, has_prose, lines};
use classified::{ClassifiedLine, LineKind};
use cursor::Cursor;
use state::LineReading;

impl Plain {
    /// The item at the cursor, or `None` if JSON opens there.
    pub(crate) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Item>, NoItem> {
        cursor.lines.seek(cursor.at, self.dialect);
        if !cursor.lines.reach(0) {
            cursor.window.expect_end()?;
        }
        let gap = cursor.lines.gap_before(0);
        if gap.span.len() > 0 {
            self.is_fresh = true;
            self.is_set_off |= cursor.lines.is_set_off(0);
            mark_comments(cursor, gap.span);
            let text = Item::new(ItemKind::Text, gap.span).with_comments(gap.comments);
            return Ok(Some(Item { is_frame: gap.comments.is_none(), ..text }));
        }
        let line = cursor.lines.peek(0).ok_or(NoItem::End)?;
        if let Some(family) = self.other_family(line).filter(|_| !self.is_mid_line) {
            self.dialect.family = family;
            cursor.lines.seek(cursor.at, self.dialect);
            cursor.lines.peek(0).ok_or(NoItem::NeedsMore)?;
        }
        if matches!(cursor.lines.line(0).kind, LineKind::Json) {
            return Ok(None);
        }
        let reading = match self.dialect.family {
            Family::Rows => self.rows(cursor)?,
            Family::Flat => self.flat(cursor)?,
            Family::Triplets => self.triplets(cursor)?,
            Family::Words | Family::Json => self.words(cursor),
        };
        self.passages += 1;
        Ok(Some(self.item(reading, cursor)))
    }

    /// Makes the item for `reading`, with its comments, and updates what is known of the input.
    fn item(&mut self, reading: LineReading, cursor: &mut Cursor<'_>) -> Item {
        let (window, lines, first) = (cursor.window, &cursor.lines, cursor.lines.line(0));
        let (count, item) = match reading {
            LineReading::Text => (1, self.text_item(first)),
            LineReading::Words(record, has_other_text, beside_grids) => {
                let item = Item::new(ItemKind::Record(record), first.span);
                (1, Item { has_other_text, beside_grids, ..item })
            }
            LineReading::Record(count, record, has_other_text) => {
                let (span, last) = (record.entries[0].span, lines.line(count - 1));
                self.is_mid_line = span.end() < last.span.end();
                let end = window.span(last.text).end();
                let data = Span::new(span.start(), end.min(span.end()));
                (count, Item { has_other_text, data, ..Item::new(ItemKind::Record(record), span) })
            }
        };
        let comments_of =
            |at: usize| [lines.gap_before(at).comments, Some(window.span(lines.line(at).comment))];
        let (span, comments) = (item.span, (0..count).flat_map(comments_of).flatten());
        let mut item = item.with_comments(comments.filter(|&comment| span.contains(comment)));
        self.dialect.is_in_code |= first.is_named;
        item.has_other_text |= (0..count).any(|at| lines.line(at).has_aside);
        let is_only_a_title = first.is_title() && first.comment.is_empty() && !first.has_aside;
        // `,,,,,,,,` may be the empty row of a grid that has lost its first rows to the one above.
        self.is_set_off = item.record().is_none() && !first.has_fit(Fit::Empty);
        if item.record().is_some() {
            (self.is_fresh, self.has_header) = (false, false);
        } else if is_only_a_title && self.dialect.takes_any_title() {
            cursor.mark_variable(window.span(first.text), Variable::Title);
        }
        item
    }

    /// Makes the item for a `line` that is no part of a grid.
    fn text_item(&mut self, line: &ClassifiedLine<'_>) -> Item {
        self.dialect.is_in_code |= line.text.iter().any(|b| b"[{".contains(b));
        self.counts_passed += usize::from(has_digit(line.text) && !has_prose(line.text));
        // Among grids that are words, a number is text only if it numbers the next grid.
        let is_among_words = matches!(self.dialect.family, Family::Words | Family::Json);
        self.generation += u64::from(line.count().is_some() && is_among_words);
        let is_empty = line.has_fit(Fit::Empty);
        let numbers_columns = line.cells().is_some_and(|cells| cells.counts_up);
        // `A B C D E F G H I`, with or without a corner.
        let names_columns =
            matches!(line.kind, LineKind::Title { fields: 9 | 10 }) && !has_prose(line.text);
        Item {
            is_frame: is_empty || numbers_columns,
            heads_a_grid: numbers_columns || names_columns,
            has_other_text: !is_empty,
            ..Item::new(ItemKind::Text, line.span)
        }
    }
}

/// Marks the text of each comment line in `gap` as variable, if the cursor collects variable text.
fn mark_comments(cursor: &mut Cursor<'_>, gap: Span) {
    let window = cursor.window;
    let gap = if cursor.variable.is_some() { window.slice(gap) } else { &[] };
    for line in lines(gap) {
        if let Some(comment) = line.text.strip_prefix(b"# ").or(line.text.strip_prefix(b"// ")) {
            cursor.mark_variable(window.span(comment), Variable::Comment);
        }
    }
}
