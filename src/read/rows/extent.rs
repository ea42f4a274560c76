//! Decides which of the lines ahead make the next grid of nine rows.

use std::ops::RangeInclusive;

use super::fit::{Cells, Fit};
use super::row::{MAJORITY, Row};
use crate::read::cells::other_side;

/// No decision looks further ahead than this many lines: enough for a 25×25 grid, or for a damaged
/// grid and the one after it.
pub(crate) const LOOKAHEAD: usize = 26;
/// The numbers of rows that still look like one grid.
const NEARLY_NINE: RangeInclusive<usize> = 7..=11;
/// The most digits in a first line that gives the number of grids, which may run to millions.
pub(crate) const LONGEST_FIRST_COUNT: usize = 7;
const SMALLEST_SIDE: usize = 4;
/// The numbers of rows that a damaged grid may have, the likeliest first.
const DAMAGED_ROW_COUNTS: [usize; 10] = [8, 10, 7, 11, 6, 5, 4, 3, 2, 1];

/// A line that may be a row.
pub(crate) struct Candidate<'a> {
    pub(crate) cells: &'a Cells<'a>,
    pub(crate) fit: Fit,
    /// The line's index among the lines ahead.
    pub(crate) index: usize,
    pub(crate) after_gap: bool,
    /// Whether the line is one row's worth of cells after a name, as in source code.
    pub(crate) is_named: bool,
}

/// What the next lines are.
pub(crate) enum Extent {
    /// The first line names the columns.
    Header,
    /// The first line is a caption or an empty spreadsheet row.
    Skip,
    /// A square grid of another size: its side, and how many lines it takes.
    OtherSize(usize, usize),
    /// The candidates at these indices are the rows of a grid, however many they are.
    Rows(Vec<usize>),
}

/// The first of two short lines that together make a row. If they were read as two damaged rows, a
/// repair would fill both in.
pub(crate) fn split_row<'a>(rows: &[&'a Cells<'a>]) -> Option<&'a Row<'a>> {
    let is_split = |pair: &&[&Cells<'_>]| {
        let widths = [pair[0].width, pair[1].width];
        widths.iter().all(|&width| width < 9) && (9..=9 + 1).contains(&(widths[0] + widths[1]))
    };
    let is_mostly_whole = rows.iter().filter(|row| row.width == 9).count() >= MAJORITY;
    rows.windows(2).find(is_split).filter(|_| is_mostly_whole).map(|pair| &pair[0].row)
}

fn other_size_of(lines: &[Candidate<'_>]) -> Option<Extent> {
    let first = lines.first()?.cells;
    let side = first.width;
    if side == 9 || side < SMALLEST_SIDE || (side > 9 && first.row.words.first()?.is_empty()) {
        return None;
    }
    let side_of_line = other_side(&first.row.cells(false));
    if let Some(side) = side_of_line.filter(|&side| side > 9 || first.row.words.len() == 1) {
        return Some(Extent::OtherSize(side, 1));
    }
    let alike = lines.iter().take_while(|line| line.cells.width == side).count();
    (alike >= side && alike != 9).then_some(Extent::OtherSize(side, side))
}

/// The candidates up to the next title.
pub(crate) struct Candidates<'a> {
    /// Every candidate. There is at least one.
    all: &'a [Candidate<'a>],
    /// The candidates that are not [`Fit::Empty`]. An empty one counts as a gap between them.
    filled: Vec<Candidate<'a>>,
    edges: Edges,
}

/// What stands on either side of the candidates.
#[derive(Clone, Copy)]
pub(crate) struct Edges {
    /// Whether a title, a gap or the start of the input comes just before, and not a grid.
    pub(crate) is_fresh: bool,
    pub(crate) ends_input: bool,
}

impl<'a> Candidates<'a> {
    pub(crate) fn new(all: &'a [Candidate<'a>], edges: Edges) -> Self {
        let follows_gap = |line: &Candidate<'_>| {
            line.after_gap || (line.index > 0 && all[line.index - 1].fit == Fit::Empty)
        };
        let filled = all.iter().filter(|line| line.fit != Fit::Empty);
        let filled = filled.map(|line| Candidate { after_gap: follows_gap(line), ..*line });
        Self { all, filled: filled.collect(), edges }
    }

    pub(crate) fn extent(&self) -> Extent {
        if let Some(extent) = other_size_of(self.all) {
            extent
        } else if self.all[0].fit == Fit::Short && other_size_of(&self.all[1..]).is_some() {
            Extent::Skip
        } else if self.is_header() {
            Extent::Header
        } else if self.needs_empty_rows() {
            Extent::Rows((0..9).collect())
        } else if self.all[0].fit == Fit::Empty || self.is_caption() {
            Extent::Skip
        } else {
            Extent::Rows(self.filled.iter().take(self.row_count()).map(|row| row.index).collect())
        }
    }

    fn is_row(&self, index: usize) -> bool {
        self.filled.get(index).is_some_and(|line| line.fit == Fit::Row)
    }

    fn has_gap_after(&self, count: usize) -> bool {
        count == self.filled.len() || self.filled.get(count).is_some_and(|line| line.after_gap)
    }

    /// Whether a grid could visibly end after `count` lines.
    fn ends_after(&self, count: usize) -> bool {
        let is_code = || self.filled[count].is_named && !self.filled[count - 1].is_named;
        self.has_gap_after(count)
            || (count < self.filled.len() && (!self.is_row(count) || is_code()))
    }

    /// Whether the first line numbers the columns. 1 to 9 is also a fine first row, so it is a
    /// header only if it is laid out unlike the rows, or exactly nine follow.
    fn is_header(&self) -> bool {
        let first = self.all[0].cells;
        let is_unlike = |line: &Candidate<'_>| {
            (line.cells.has_label && !first.has_label)
                || (line.cells.row.has_bars && !first.row.has_bars)
        };
        let with_header = 9 + 1;
        let is_no_row_below = |line: &Candidate<'_>| {
            let (own, above) = (line.cells.row.cells(false), first.row.cells(false));
            let repeats_a_value = own.iter().zip(above.iter()).any(|(one, other)| one == other);
            repeats_a_value || !line.cells.is_clean || line.cells.has_label
        };
        // Nine sound rows are a grid, whatever stray line follows them.
        let is_a_first_row = || {
            first.width == 9
                && !self.all.iter().take(9).skip(1).any(is_no_row_below)
                && self.filled.get(9).is_some_and(|tenth| tenth.cells.width != 9)
        };
        first.counts_up
            && self.edges.is_fresh
            && !is_a_first_row()
            && (self.all.get(1..3).is_some_and(|rows| rows.iter().all(is_unlike))
                || self.filled.len() == with_header
                || (self.has_gap_after(with_header) && !self.ends_after(9))
                || (self.all.len() == with_header && first.width == with_header))
    }

    /// Whether lines of delimiters alone are rows here: they complete nine lines that stand apart.
    fn needs_empty_rows(&self) -> bool {
        let Some(nine) = self.all.get(..9) else { return false };
        let is_empty = |line: &Candidate<'_>| line.fit == Fit::Empty;
        let next = self.all.get(9);
        let is_paragraph = self.edges.is_fresh && next.is_none_or(|line| line.after_gap);
        let is_enclosed = !is_empty(&nine[0])
            && !is_empty(&nine[8])
            && next.is_none_or(|line| line.after_gap || line.fit != Fit::Row);
        // Where empty cells are drawn as marks, bars with nothing between them only add space.
        let has_spaces = |line: &Candidate<'_>| line.cells.row.words.contains(&&b" "[..]);
        let is_spacer = nine.iter().any(has_spaces) && !self.filled.iter().any(has_spaces);
        nine.iter().any(is_empty)
            && !is_spacer
            && nine.iter().all(|line| line.fit != Fit::Short)
            && (is_paragraph || (is_enclosed && self.filled.len() != 9))
    }

    /// Whether the first line is no part of a grid. A run of doubtful lines that would be most of a
    /// grid is a damaged one.
    fn is_caption(&self) -> bool {
        // A row alone after a name is code, as `digits = [1, 2, …]` above a grid is.
        let is_next_named = self.filled.get(1).is_some_and(|next| next.is_named);
        if self.all[0].is_named && self.has_gap_after(1) && !is_next_named {
            return true;
        }
        let doubtful = (0..self.filled.len()).take_while(|&index| !self.is_row(index)).count();
        if doubtful == 0 || doubtful >= MAJORITY {
            return false;
        }
        if doubtful == self.filled.len() {
            // A short line at the very end is a grid that was cut off.
            return !(self.edges.ends_input && doubtful == 1 && self.all[0].fit == Fit::Short);
        }
        // What follows may be one grid, or a puzzle and its solution.
        let ends_a_grid = |count: usize| self.is_row(count - 1) && self.ends_after(count);
        let is_whole_without =
            (1..=doubtful).any(|skip| ends_a_grid(skip + 9) || ends_a_grid(skip + 9 * 2));
        is_whole_without || (!self.ends_after(9) && (self.edges.is_fresh || self.filled.len() < 9))
    }

    /// The number of rows in the next grid: nine, unless gaps show that rows were lost or repeated.
    /// Always taking nine would spoil every later grid.
    fn row_count(&self) -> usize {
        let is_boundary = |&count: &usize| {
            let next_is_whole =
                NEARLY_NINE.into_iter().any(|rows| self.has_gap_after(count + rows));
            // Grids may follow each other with no gap.
            let next_is_unbroken = NEARLY_NINE.contains(&count)
                && (count + 1..count + 9).all(|end| self.is_row(end) && !self.has_gap_after(end));
            let is_band = count % 3 == 0 && self.has_gap_after(count + 3);
            (count < 9 || self.edges.is_fresh)
                && self.has_gap_after(count)
                && (count == self.filled.len() || next_is_unbroken || (next_is_whole && !is_band))
        };
        if self.ends_after(9) {
            return 9;
        }
        DAMAGED_ROW_COUNTS.into_iter().find(is_boundary).unwrap_or(9)
    }
}
