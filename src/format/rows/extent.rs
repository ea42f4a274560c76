//! Decides which of the lines between two titles make the next grid.

use super::classify::{Candidate, Kind};
use crate::format::cells::other_side;

/// No decision looks further ahead than this many lines.
pub(super) const LOOKAHEAD: usize = 40;

/// This many doubtful lines in a row are a damaged grid, not captions.
const TOO_MANY_CAPTIONS: usize = 5;

pub(super) enum Extent {
    /// The first line is a header above the columns.
    Header,
    /// The first line is a caption or an empty spreadsheet row.
    Skip,
    /// A square grid of another size: its side, and how many lines it takes.
    OtherSize(usize, usize),
    /// The first line holds all 81 cells.
    Flat,
    /// The lines at these indices are the rows of a grid, however many they are.
    Rows(Vec<usize>),
}

pub(super) struct Window<'a> {
    /// Not empty.
    pub(super) lines: &'a [Candidate<'a>],
    /// Whether a title or a gap, and not another grid, comes just before.
    pub(super) is_fresh: bool,
    /// Whether the input ends with these lines.
    pub(super) ends_input: bool,
}

/// The lines that are not bare, each with whether a gap or a bare line comes before it.
struct Solid(Vec<(usize, Kind, bool)>);

impl Solid {
    fn new(lines: &[Candidate<'_>]) -> Self {
        let after_bare = |index: usize| index > 0 && lines[index - 1].kind == Kind::Bare;
        let solid = lines.iter().enumerate().filter(|(_, line)| line.kind != Kind::Bare);
        Self(solid.map(|(at, line)| (at, line.kind, line.after_gap || after_bare(at))).collect())
    }

    fn is_row(&self, index: usize) -> bool {
        self.0.get(index).is_some_and(|&(_, kind, _)| kind == Kind::Row)
    }

    fn has_gap_after(&self, count: usize) -> bool {
        count == self.0.len() || self.0.get(count).is_some_and(|&(_, _, gap)| gap)
    }

    /// Whether a grid could visibly end after `count` lines.
    fn ends_after(&self, count: usize) -> bool {
        self.has_gap_after(count) || (count < self.0.len() && !self.is_row(count))
    }

    fn first(&self, count: usize) -> Extent {
        Extent::Rows(self.0.iter().take(count).map(|&(index, _, _)| index).collect())
    }
}

impl Window<'_> {
    pub(super) fn extent(&self) -> Extent {
        let solid = Solid::new(self.lines);
        if self.lines[0].width == 81 && self.lines[0].kind == Kind::Row {
            Extent::Flat
        } else if let Some(extent) = self.other_size() {
            extent
        } else if self.is_header(&solid) {
            Extent::Header
        } else if self.needs_bare_rows(&solid) {
            Extent::Rows((0..9).collect())
        } else if self.lines[0].kind == Kind::Bare || self.is_caption(&solid) {
            Extent::Skip
        } else {
            solid.first(self.row_count(&solid))
        }
    }

    fn other_size(&self) -> Option<Extent> {
        let first = &self.lines[0];
        let side = first.width;
        if side == 9 || side < 4 || (side > 9 && first.row.words.first()?.is_empty()) {
            return None;
        }
        let alike = self.lines.iter().take_while(|line| line.width == side).count();
        if alike >= side && alike != 9 {
            return Some(Extent::OtherSize(side, side));
        }
        let is_alone = self.lines.get(1).is_none_or(|next| next.width == side);
        let is_one_line = is_alone && first.kind == Kind::Row && first.row.words.len() == 1;
        other_side(side).filter(|_| is_one_line).map(|side| Extent::OtherSize(side, 1))
    }

    /// 1 to 9 is also a fine first row, so it is a header only if it is laid out unlike the rows,
    /// or exactly nine follow.
    fn is_header(&self, solid: &Solid) -> bool {
        let first = &self.lines[0];
        let is_unlike = |line: &Candidate<'_>| {
            (line.has_label && !first.has_label) || (line.row.has_bars() && !first.row.has_bars())
        };
        first.counts_up
            && self.is_fresh
            && (self.lines.get(1..3).is_some_and(|rows| rows.iter().all(is_unlike))
                || solid.0.len() == 10
                || (solid.has_gap_after(10) && !solid.ends_after(9))
                || (self.lines.len() == 10 && solid.0.len() < 10 && first.width == 10))
    }

    /// Bare lines are rows where they make up nine lines that stand apart from their surroundings.
    fn needs_bare_rows(&self, solid: &Solid) -> bool {
        let Some(nine) = self.lines.get(..9) else {
            return false;
        };
        let is_bare = |line: &Candidate<'_>| line.kind == Kind::Bare;
        let next = self.lines.get(9);
        let is_paragraph = self.is_fresh && next.is_none_or(|line| line.after_gap);
        let is_enclosed = !is_bare(&nine[0])
            && !is_bare(&nine[8])
            && next.is_none_or(|line| line.after_gap || line.kind != Kind::Row);
        nine.iter().any(is_bare)
            && nine.iter().all(|line| line.kind != Kind::Short)
            && (is_paragraph || (is_enclosed && solid.0.len() != 9))
    }

    fn is_caption(&self, solid: &Solid) -> bool {
        let doubtful = (0..solid.0.len()).take_while(|&index| !solid.is_row(index)).count();
        if doubtful == 0 || doubtful >= TOO_MANY_CAPTIONS {
            return false;
        }
        if doubtful == solid.0.len() {
            let is_cut_off = self.ends_input && doubtful == 1 && self.lines[0].kind == Kind::Short;
            return !is_cut_off;
        }
        let is_whole_without =
            (1..=doubtful).any(|skip| solid.is_row(skip + 8) && solid.ends_after(skip + 9));
        is_whole_without || (!solid.ends_after(9) && (self.is_fresh || solid.0.len() < 9))
    }

    /// Nine, unless the gaps show that rows were lost or repeated. Counting on regardless would
    /// spoil every later grid.
    fn row_count(&self, solid: &Solid) -> usize {
        let is_boundary = |&count: &usize| {
            let next_is_whole = (count + 7..=count + 11).any(|end| solid.has_gap_after(end));
            let is_band = count % 3 == 0 && solid.has_gap_after(count + 3);
            (count < 9 || self.is_fresh)
                && solid.has_gap_after(count)
                && (count == solid.0.len() || (next_is_whole && !is_band))
        };
        if solid.ends_after(9) {
            return 9;
        }
        [8, 10, 7, 11, 6, 5, 4, 3, 2, 1].into_iter().find(is_boundary).unwrap_or(9)
    }
}
