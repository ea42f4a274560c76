//! Plain text: grids among titles and comments, in any mix of formats.
//!
//! A line that belongs to a family of formats beyond doubt hands the reading to that family. Every
//! other line is the present family's to judge.

mod aside;
pub(crate) mod classify;
pub(crate) mod cursor;
pub(crate) mod dialect;
mod flat;
mod rows;
mod state;
mod triplets;
mod words;

pub(crate) use state::Plain;

use super::record::{Family, Item, ItemKind, NoItem};
use super::rows::fit::Fit;
use super::variable::Variable;
use crate::text::{Span, has_digit, has_prose, lines};
use classify::LineKind;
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
            mark_comments(cursor, gap.span);
            return Ok(Some(
                Item { is_frame: gap.comments.is_none(), ..Item::new(ItemKind::Text, gap.span) }
                    .with_comments(gap.comments),
            ));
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
        let passage = match self.dialect.family {
            Family::Rows => self.rows(cursor)?,
            Family::Flat => self.flat(cursor)?,
            Family::Triplets => self.triplets(cursor)?,
            Family::Words | Family::Json => self.words(cursor),
        };
        self.passages += 1;
        Ok(Some(self.item(passage, cursor)))
    }

    fn item(&mut self, passage: LineReading, cursor: &mut Cursor<'_>) -> Item {
        let first = cursor.lines.line(0);
        let (count, item) = match passage {
            LineReading::Text => {
                self.dialect.is_in_code |= first.text.iter().any(|b| b"[{".contains(b));
                self.counts_passed += usize::from(has_digit(first.text) && !has_prose(first.text));
                // Beside words, a number is text only if it is that of the next grid.
                let counts_grids = first.count().is_some()
                    && matches!(self.dialect.family, Family::Words | Family::Json);
                self.generation += u64::from(counts_grids);
                let is_bare = first.cells().is_some_and(|cells| cells.fit == Fit::Bare);
                let is_frame = is_bare || first.cells().is_some_and(|cells| cells.counts_up);
                (
                    1,
                    Item {
                        is_frame,
                        has_other_text: !is_bare,
                        ..Item::new(ItemKind::Text, first.span)
                    },
                )
            }
            LineReading::Words(record, has_other_text, beside_grids) => {
                (self.is_fresh, self.has_header) = (false, false);
                (
                    1,
                    Item {
                        has_other_text,
                        beside_grids,
                        ..Item::new(ItemKind::Record(record), first.span)
                    },
                )
            }
            LineReading::Record(count, record, has_other_text) => {
                (self.is_fresh, self.has_header) = (false, false);
                let span = record.entries[0].span;
                self.is_mid_line = span.end() < cursor.lines.line(count - 1).span.end();
                let [start, end] =
                    [first, cursor.lines.line(count - 1)].map(|line| cursor.window.span(line.text));
                // Words before a later line show that those before the first are a label, and no prompt.
                let is_labelled = (1..count - 1).any(|at| cursor.lines.line(at).has_aside);
                let data = Span::new(
                    if is_labelled { 0 } else { start.start() }.max(span.start()),
                    end.end().min(span.end()),
                );
                (count, Item { has_other_text, data, ..Item::new(ItemKind::Record(record), span) })
            }
        };
        let (window, lines) = (cursor.window, &cursor.lines);
        let comments =
            |at: usize| [lines.gap_before(at).comments, Some(window.span(lines.line(at).comment))];
        let span = item.span;
        let mut item = item.with_comments(
            (0..count).flat_map(comments).flatten().filter(|&comment| span.contains(comment)),
        );
        item.has_other_text |= (0..count).any(|at| lines.line(at).has_aside);
        if matches!(item.kind, ItemKind::Text)
            && self.dialect.takes_any_title()
            && first.is_title()
            && first.comment.is_empty()
            && !first.has_aside
        {
            cursor.mark_variable(window.span(first.text), Variable::Title);
        }
        item
    }
}

fn mark_comments(cursor: &mut Cursor<'_>, gap: Span) {
    let window = cursor.window;
    let gap = if cursor.variable.is_some() { window.slice(gap) } else { &[] };
    for line in lines(gap) {
        if let Some(comment) = line.text.strip_prefix(b"# ").or(line.text.strip_prefix(b"// ")) {
            cursor.mark_variable(window.span(comment), Variable::Comment);
        }
    }
}
