//! Plain text: grids among titles and comments, in any mix of formats.
//!
//! A line that belongs to a family of formats beyond doubt hands the reading to that family. Every
//! other line is the present family's to judge.

mod flat;
mod rows;
mod triplets;
mod words;

use super::json::Json;
use super::{Cursor, Item, ItemKind, Loose, Pause, RawRecord};
use crate::detect::comment::CommentWatch;
use crate::detect::prose::has_prose;
use crate::detect::{ClassifiedLine, Classifier, Dialect, Family, Kind};
use crate::text::words::has_digit;
use crate::text::{OtherText, Span, lines};

#[derive(Clone)]
pub(crate) struct Plain {
    dialect: Dialect,
    pub(super) json: Json,
    /// Whether a title, a gap or the start of the input comes just before, and not a grid.
    is_fresh: bool,
    /// Whether a line has named the columns of the next grid.
    has_header: bool,
    /// The lines of bare numbers that were taken for text.
    counts_passed: usize,
}

/// What a family makes of the lines at the cursor.
enum Passage {
    /// The first line is no part of a grid.
    Text(OtherText),
    /// So many lines, blank ones aside, hold this record and this other text.
    Record(usize, RawRecord, OtherText),
}

impl Plain {
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self { dialect, json: Json::default(), is_fresh: true, has_header: false, counts_passed: 0 }
    }

    pub(super) const fn classifier(&self) -> Classifier {
        self.dialect.classifier
    }

    pub(super) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Pause> {
        if self.json.is_inside_a_document() {
            return self.json.next(cursor);
        }
        cursor.lines.seek(cursor.at, self.classifier());
        if !cursor.lines.reach(0) {
            cursor.expect_end()?;
        }
        let gap = cursor.lines.gap_before(0);
        if gap.span.len() > 0 {
            self.is_fresh = true;
            mark_comments(cursor, gap.span);
            return Ok(Item { kind: ItemKind::Text, span: gap.span, joint: None, extra: gap });
        }
        let line = cursor.lines.peek(0).ok_or(Pause::End)?;
        if let Some(family) = self.other_family(line) {
            self.dialect.classifier.family = family;
            cursor.lines.seek(cursor.at, self.classifier());
            cursor.lines.peek(0).ok_or(Pause::NeedsMore)?;
        }
        if matches!(cursor.lines.line(0).kind, Kind::Json) {
            return self.json.next(cursor);
        }
        let passage = match self.classifier().family {
            Family::Rows => self.rows(cursor)?,
            Family::Flat => self.flat(cursor)?,
            Family::Triplets => self.triplets(cursor)?,
            Family::Words | Family::Json => self.words(cursor),
        };
        self.json.interrupt();
        Ok(self.item(passage, cursor))
    }

    /// The family that `line` hands the reading to, if that is another.
    fn other_family(&self, line: &ClassifiedLine<'_>) -> Option<Family> {
        let Classifier { family: current, is_forced, .. } = self.classifier();
        let is_allowed = |family: Family| match (current, family) {
            (Family::Rows | Family::Flat, Family::Rows | Family::Flat) => true,
            _ => !is_forced,
        };
        line.family(current).filter(|&family| family != current && is_allowed(family))
    }

    /// Line number `index` from the cursor, unless the input ends or another family takes over.
    fn own_line<'a, 'c>(
        &self,
        cursor: &'c mut Cursor<'a>,
        index: usize,
    ) -> Result<Option<&'c ClassifiedLine<'a>>, Pause> {
        if !cursor.lines.reach(index) {
            return cursor.expect_end().map(|()| None);
        }
        let line = cursor.lines.line(index);
        let is_own = !matches!(line.kind, Kind::Json) && self.other_family(line).is_none();
        Ok((index == 0 || is_own).then_some(line))
    }

    fn item(&mut self, passage: Passage, cursor: &mut Cursor<'_>) -> Item {
        let first = cursor.lines.line(0);
        let (count, mut item) = match passage {
            Passage::Text(kind) => {
                self.dialect.classifier.is_in_code |= first.text.iter().any(|b| b"[{".contains(b));
                self.counts_passed += usize::from(has_digit(first.text) && !has_prose(first.text));
                // Beside words, a number is text only if it is that of the next grid.
                let counts_grids = first.count().is_some()
                    && matches!(self.classifier().family, Family::Words | Family::Json);
                self.json.generation += u64::from(counts_grids);
                (1, Item::new(ItemKind::Text, first.span, kind))
            }
            Passage::Record(count, record, other_text) => {
                (self.is_fresh, self.has_header) = (false, false);
                let span = first.span.to(cursor.lines.line(count - 1).span);
                (count, Item::record(record, span, other_text))
            }
        };
        let (window, mut watch) = (cursor.window, CommentWatch::default());
        for index in 0..count {
            item.extra.join(cursor.lines.gap_before(index));
            let comment = window.span(cursor.lines.line(index).comment);
            item.extra.note_comment(&mut watch, comment, window.text);
        }
        // In the other families, the numbers in a title decide whether it is one.
        let takes_any_title = matches!(self.classifier().family, Family::Rows | Family::Flat);
        if matches!(item.kind, ItemKind::Text)
            && takes_any_title
            && first.is_title()
            && first.comment.is_empty()
        {
            cursor.mark_loose(window.span(first.text), Loose::Title);
        }
        item
    }
}

fn mark_comments(cursor: &mut Cursor<'_>, gap: Span) {
    let window = cursor.window;
    let gap = if cursor.loose.is_some() { window.slice(gap) } else { &[] };
    for line in lines(gap) {
        if let Some(comment) = line.text.strip_prefix(b"# ").or(line.text.strip_prefix(b"// ")) {
            cursor.mark_loose(window.span(comment), Loose::Comment);
        }
    }
}
