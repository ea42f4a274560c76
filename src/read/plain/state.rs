//! What the readers of all the families of plain text share.

use super::classify::{ClassifiedLine, LineKind};
use super::cursor::Cursor;
use crate::read::plan::Dialect;
use crate::read::record::{Family, NoItem, RawRecord};
use crate::text::Span;

#[derive(Clone)]
pub(crate) struct Plain {
    /// Its family is the one being read.
    pub(crate) dialect: Dialect,
    /// The lines and grids that have been read, gaps and JSON aside.
    pub(crate) passages: u64,
    /// How many of those were numbers that count the grids, and so cannot recur.
    pub(crate) generation: u64,
    /// Whether a title, a gap or the start of the input comes just before, and not a grid.
    pub(crate) is_fresh: bool,
    /// Whether a line has named the columns of the next grid.
    pub(crate) has_header: bool,
    /// Whether the last grid of triplets ended in the middle of its line.
    pub(crate) is_mid_line: bool,
    /// The lines of bare numbers that were taken for text.
    pub(crate) counts_passed: usize,
}

/// What a family makes of the lines at the cursor.
pub(crate) enum LineReading {
    /// The first line is no part of a grid.
    Text,
    /// So many lines, blank ones aside, hold this record, with labels or code or without.
    Record(usize, RawRecord, bool),
    /// The first line holds this record as words, with this text beside them.
    Words(RawRecord, bool, Vec<Span>),
}

impl Plain {
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            passages: 0,
            generation: 0,
            is_fresh: true,
            has_header: false,
            is_mid_line: false,
            counts_passed: 0,
        }
    }

    /// The family that `line` hands the reading to, if that is another.
    pub(crate) fn other_family(&self, line: &ClassifiedLine<'_>) -> Option<Family> {
        let Dialect { family: current, is_forced, .. } = self.dialect;
        let has_rows = |family: Family| matches!(family, Family::Rows | Family::Flat);
        let is_allowed = |family: Family| !is_forced || (has_rows(current) && has_rows(family));
        line.family(current).filter(|&family| family != current && is_allowed(family))
    }

    /// Line number `index` from the cursor, unless the input ends or another family takes over.
    pub(crate) fn own_line<'a, 'c>(
        &self,
        cursor: &'c mut Cursor<'a>,
        index: usize,
    ) -> Result<Option<&'c ClassifiedLine<'a>>, NoItem> {
        if !cursor.lines.reach(index) {
            return cursor.window.expect_end().map(|()| None);
        }
        let line = cursor.lines.line(index);
        let is_own = !matches!(line.kind, LineKind::Json) && self.other_family(line).is_none();
        Ok((index == 0 || is_own).then_some(line))
    }
}
