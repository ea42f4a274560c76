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
    /// Whether that gap has an empty line or a comment, and not just the rule between two bands.
    pub(crate) is_set_off: bool,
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

/// The first of two short lines that together make a row, as `769` and `341852` do. If they were
/// read as two damaged rows, a repair would fill both in.
pub(crate) fn split_row<'a>(rows: &[&'a Cells<'a>]) -> Option<&'a Row<'a>> {
    let is_split = |pair: &&[&Cells<'_>]| {
        let widths = [pair[0].width, pair[1].width];
        widths.iter().all(|&width| width < 9) && (9..=9 + 1).contains(&(widths[0] + widths[1]))
    };
    // Where most rows are short, the grid is of another shape.
    let is_mostly_whole = rows.iter().filter(|row| row.width == 9).count() >= MAJORITY;
    rows.windows(2).find(is_split).filter(|_| is_mostly_whole).map(|pair| &pair[0].row)
}

/// Whether spaces mark the empty cells of `rows`, and those at the ends of the lines have been cut.
/// To pad the rows again would hide one that has lost a cell.
pub(crate) fn lack_trailing_spaces(rows: &[&Cells<'_>]) -> bool {
    rows.iter().any(|cells| cells.row.has_spaces())
        && rows.iter().all(|cells| !cells.row.text.ends_with(b" "))
        && rows.iter().any(|cells| cells.width < 9)
}

/// The square grid of another size that `lines` start with.
fn other_size_of(lines: &[Candidate<'_>]) -> Option<Extent> {
    let first = lines.first()?.cells;
    let side = first.width;
    // `,5,4,6,8,9,3,2,1,7`: a spreadsheet's empty first column does not make a grid 10×10.
    let has_a_margin = side > 9 && first.row.words.first()?.is_empty();
    if side == 9 || side < SMALLEST_SIDE || has_a_margin {
        return None;
    }
    // `1234341221434321` is a 4×4 grid on one line, but 16 words are rather a row of a 16×16 one.
    let fills_the_line = |&side: &usize| side > 9 || first.row.words.len() == 1;
    if let Some(side) = other_side(&first.row.cells(false)).filter(fills_the_line) {
        return Some(Extent::OtherSize(side, 1));
    }
    // `1234`, `3412`, `2143`, `4321`. Nine lines of eight are a 9×9 grid that has lost a column.
    let alike = lines.iter().take_while(|line| line.cells.width == side).count();
    (alike >= side && alike != 9).then_some(Extent::OtherSize(side, side))
}

/// The candidates up to the next title.
pub(crate) struct Candidates<'a> {
    /// Every candidate. There is at least one.
    all: &'a [Candidate<'a>],
    /// The candidates that are not [`Fit::Empty`]. An empty one counts as a gap between them, since
    /// `,,,,,,,,` is how a spreadsheet saves an empty line.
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
        // `3`, above three 4×4 grids.
        let counts_other_sizes =
            || self.all[0].fit == Fit::Short && other_size_of(&self.all[1..]).is_some();
        if let Some(extent) = other_size_of(self.all) {
            extent
        } else if counts_other_sizes() {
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
        // `digits = [9,8,7,6,5,4,3,2,1]`, just below the rows.
        let code_follows = || self.filled[count].is_named && !self.filled[count - 1].is_named;
        self.has_gap_after(count)
            || (count < self.filled.len() && (!self.is_row(count) || code_follows()))
    }

    /// Whether the first line numbers the columns. 1 to 9 is also a fine first row, so the lines
    /// around it must show that it is none.
    fn is_header(&self) -> bool {
        let (first, with_header) = (self.all[0].cells, 9 + 1);
        // Just below another grid, `123456789` starts the next one.
        if !first.counts_up || !self.edges.is_fresh || self.starts_nine_sound_rows() {
            return false;
        }
        // `1 2 3 4 5 6 7 8 9` above `5 4 6|8 9 3|2 1 7`, or above rows with labels.
        let is_unlike = |line: &Candidate<'_>| {
            (line.cells.has_label && !first.has_label)
                || (line.cells.row.bars > 0 && first.row.bars == 0)
        };
        let is_unlike_the_rows = self.all.get(1..3).is_some_and(|rows| rows.iter().all(is_unlike));
        // Nine rows follow, and then a title, the end of the input, or a gap.
        let is_above_nine_rows = self.filled.len() == with_header
            || (self.has_gap_after(with_header) && !self.ends_after(9));
        // `x,1,2,…,9` is too wide for a row, so empty lines such as `,,,,,,,,,` count among the nine.
        let has_a_corner = first.width == with_header && self.all.len() == with_header;
        is_unlike_the_rows || is_above_nine_rows || has_a_corner
    }

    /// Whether the first line fits the eight below it as a row, and the tenth is a stray line such
    /// as `42`.
    fn starts_nine_sound_rows(&self) -> bool {
        let first = self.all[0].cells;
        let is_no_row_below = |line: &Candidate<'_>| {
            let (own, above) = (line.cells.row.cells(false), first.row.cells(false));
            let repeats_a_value = own.iter().zip(above.iter()).any(|(one, other)| one == other);
            repeats_a_value || !line.cells.is_clean || line.cells.has_label
        };
        first.width == 9
            && !self.all.iter().take(9).skip(1).any(is_no_row_below)
            && self.filled.get(9).is_some_and(|tenth| tenth.cells.width != 9)
    }

    /// Whether lines such as `,,,,,,,,` are rows here, and no gaps: they complete nine lines.
    fn needs_empty_rows(&self) -> bool {
        let Some(nine) = self.all.get(..9) else { return false };
        let is_empty = |line: &Candidate<'_>| line.fit == Fit::Empty;
        let next = self.all.get(9);
        // The nine lines have a title, a gap or an end of the input on both sides.
        let is_paragraph = self.edges.is_fresh && next.is_none_or(|line| line.after_gap);
        // A sheet has `,,,,,,,,` above and below its grid too, so only an inner one is a row.
        let is_enclosed = !is_empty(&nine[0])
            && !is_empty(&nine[8])
            && next.is_none_or(|line| line.after_gap || line.fit != Fit::Row)
            && self.filled.len() != 9;
        // `|     |     |     |` only adds space where empty cells are drawn as `|. 4 .|`, or where
        // there are none and the drawing goes on past nine lines.
        let has_spaces = |line: &Candidate<'_>| line.cells.row.words.contains(&&b" "[..]);
        let is_full = |line: &Candidate<'_>| {
            let cells = line.cells.row.cells(line.cells.has_label);
            is_empty(line) || cells.iter().all(|cell| matches!(cell, [b'1'..=b'9']))
        };
        let is_spacer = nine.iter().any(has_spaces)
            && !self.filled.iter().any(has_spaces)
            && !(nine.iter().all(is_full) && next.is_none_or(|line| line.is_set_off));
        // `1`, `,,,,,,,,` and seven rows are a count, a gap and a grid that has lost rows.
        let has_a_count = nine.iter().any(|line| line.fit == Fit::Short);
        nine.iter().any(is_empty) && !is_spacer && !has_a_count && (is_paragraph || is_enclosed)
    }

    /// Whether the first line is no part of a grid.
    fn is_caption(&self) -> bool {
        // `digits = [1,2,3,4,5,6,7,8,9]`, with a gap between it and the grid.
        let is_next_named = self.filled.get(1).is_some_and(|next| next.is_named);
        let is_code_alone = self.all[0].is_named && self.has_gap_after(1) && !is_next_named;
        if is_code_alone {
            return true;
        }
        let doubtful = (0..self.filled.len()).take_while(|&index| !self.is_row(index)).count();
        // Five lines such as `76abcdef2` would be most of a grid, and so are a damaged one.
        if doubtful == 0 || doubtful >= MAJORITY {
            return false;
        }
        if doubtful == self.filled.len() {
            // `54`, as the last line of the input.
            let is_cut_off =
                self.edges.ends_input && doubtful == 1 && self.all[0].fit == Fit::Short;
            return !is_cut_off;
        }
        // `A002` above nine rows, or above the eighteen of a puzzle and its solution.
        let ends_a_grid = |count: usize| self.is_row(count - 1) && self.ends_after(count);
        let is_whole_without =
            (1..=doubtful).any(|skip| ends_a_grid(skip + 9) || ends_a_grid(skip + 9 * 2));
        // `A002` above seven rows: to take it for a row would mend nothing.
        let is_broken_anyway =
            || !self.ends_after(9) && (self.edges.is_fresh || self.filled.len() < 9);
        is_whole_without || is_broken_anyway()
    }

    /// The number of rows in the next grid: nine, unless gaps show that rows were lost or repeated.
    /// Always taking nine would spoil every later grid.
    fn row_count(&self) -> usize {
        // Nine rows that are set off, with a gap after them, are a grid, and no earlier one takes any.
        let starts_a_grid = |lines: &[Candidate<'_>]| {
            let opening = lines.iter().take(9).map(|line| line.is_set_off);
            opening.eq((0..9).map(|row| row == 0)) && lines.get(9).is_none_or(|next| next.after_gap)
        };
        // `,,,,,,,,` may be one of the nine, or a gap.
        let is_above_a_grid = |&count: &usize| {
            starts_a_grid(&self.filled[count..])
                || starts_a_grid(&self.all[self.filled[count - 1].index + 1..])
        };
        let damaged = || DAMAGED_ROW_COUNTS.into_iter().find(|&count| self.is_damaged_grid(count));
        let by_gaps = (1..self.filled.len().min(9)).find(is_above_a_grid);
        by_gaps.or(self.ends_after(9).then_some(9)).or_else(damaged).unwrap_or(9)
    }

    /// Whether the first `count` rows are a grid: a gap follows them, and then nothing or a grid.
    fn is_damaged_grid(&self, count: usize) -> bool {
        // Where grids touch each other, a tenth row is a stray one, and the nine before it are sound.
        let has_a_stray_row = count > 9 && !self.edges.is_fresh;
        // Eight rows, a gap, nine rows, a gap.
        let next_is_whole = || NEARLY_NINE.into_iter().any(|rows| self.has_gap_after(count + rows));
        // Seven rows, a gap, and then grids with no gaps between them.
        let next_is_unbroken = || {
            NEARLY_NINE.contains(&count)
                && (count + 1..count + 9).all(|end| self.is_row(end) && !self.has_gap_after(end))
        };
        !has_a_stray_row
            && self.has_gap_after(count)
            && (count == self.filled.len() || next_is_unbroken() || next_is_whole())
    }
}
