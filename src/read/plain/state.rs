//! The state that the readers of plain text share, whichever family of formats they read.

use super::classified::{ClassifiedLine, LineKind};
use super::cursor::Cursor;
use crate::read::plan::Dialect;
use crate::read::record::{Family, NoItem, RawRecord};
use crate::text::Span;

/// The reader of plain text, with what it remembers from one item to the next.
#[derive(Clone, Default)]
pub(crate) struct Plain {
    /// How the text is read. `dialect.family` is the family being read now.
    pub(crate) dialect: Dialect,
    /// The number of items read so far, not counting gaps and JSON.
    pub(crate) passages: u64,
    /// The number of lines read that only number the next grid. Such a line cannot recur.
    pub(crate) generation: u64,
    /// Whether a title, a gap or the start of the input comes just before, and not a grid.
    pub(crate) is_fresh: bool,
    /// Whether that is so, and the gap is more than a rule such as stands between two bands.
    pub(crate) is_set_off: bool,
    /// Whether a line has named the columns of the next grid.
    pub(crate) has_header: bool,
    /// Whether the last grid of triplets ended in the middle of its line.
    pub(crate) is_mid_line: bool,
    /// The number of lines that held only numbers and were taken for text.
    pub(crate) counts_passed: usize,
}

/// What a family's reader makes of the lines at the cursor.
pub(crate) enum LineReading {
    /// The first line is no part of a grid.
    Text,
    /// A grid: its number of non-blank lines, its record, and whether it has labels or markup.
    Record(usize, RawRecord, bool),
    /// A line of words: its record, whether it has other text, and the spans that may hold more
    /// grids.
    Words(RawRecord, bool, Vec<Span>),
}

impl Plain {
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self { dialect, is_fresh: true, is_set_off: true, ..Self::default() }
    }

    /// Whether the `count` lines at the cursor are set off from the grid before, and not from each
    /// other. Otherwise a slip may have moved the edges of several grids.
    pub(crate) fn is_a_paragraph(&self, cursor: &Cursor<'_>, count: usize) -> bool {
        self.is_set_off && !(1..count).any(|index| cursor.lines.is_set_off(index))
    }

    /// The family that `line` switches to, unless that is the current one or is not allowed.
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
