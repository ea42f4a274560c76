//! What the checker is given, and the verdict that it returns.

use crate::builder::GridBuilder;
use crate::diagnostic::fault::Finding;
use crate::grid::{Answer, Comparison, Grid};
use crate::options::Options;
use crate::read::window::{Purpose, Window};

/// The result of checking one grid.
pub(crate) struct Verdict {
    /// The grid as it was read, or as it was repaired.
    pub(crate) grid: Grid,
    pub(crate) is_valid: bool,
    /// The errors of an invalid grid, or the repairs that made it valid, in reading order.
    pub(crate) findings: Vec<Finding>,
    /// How the grid compares with its reference.
    pub(crate) comparison: Option<Comparison>,
    /// How many cells differed from the reference, or else from the puzzle, before any repair.
    pub(crate) wrong: Option<usize>,
    /// Whether `comparison` counts the cells that a puzzle leaves empty.
    pub(crate) is_over_empty_cells: bool,
    /// Whether `comparison` counts a puzzle's clues, which say nothing of how right the rest is.
    pub(crate) is_over_clues: bool,
}

/// How much must be known of an invalid grid. Less spares the search for the nearest valid one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Verdict,
    /// The code and the message of the grid's first error.
    FirstFault,
    Everything,
}

/// What a reference in another input has for one record.
#[derive(Clone, Copy)]
pub(crate) enum Expected<'a> {
    Nothing,
    /// The grids of the reference's record, and any puzzle from a second reference.
    Grids(&'a [Grid], Answer, Option<&'a Grid>),
    /// The reference ended after this many records.
    PastTheEnd(u64),
}

/// A record's text, and how to check it.
#[derive(Clone, Copy)]
pub(crate) struct Checker<'a> {
    pub(super) text: &'a [u8],
    pub(super) options: &'a Options,
    pub(super) purpose: Purpose,
    pub(super) depth: Depth,
    /// Whether the grid is a reference, in a field or in an input of its own. It is then not
    /// repaired, nor do its errors advise that.
    pub(super) checks_a_reference: bool,
    /// Whether the record has had so many findings that no more of its grids are repaired.
    pub(super) is_past_limit: bool,
}

impl<'a> Checker<'a> {
    pub(crate) const fn new(window: Window<'a>, depth: Depth) -> Self {
        let Window { text, options, purpose, .. } = window;
        let checks_a_reference = matches!(purpose, Purpose::Reference);
        Self { text, options, purpose, depth, checks_a_reference, is_past_limit: false }
    }

    pub(super) const fn repairs(self) -> bool {
        self.options.repair && !self.checks_a_reference && !self.is_past_limit
    }
}

impl Verdict {
    /// Whether the cells in `builder` were read well enough to be scored.
    pub(crate) fn is_marked(&self, builder: &GridBuilder) -> bool {
        builder.is_readable && (self.is_valid || self.comparison.is_none() || builder.is_placed())
    }

    pub(crate) const fn new(grid: Grid, is_valid: bool) -> Self {
        Self {
            grid,
            is_valid,
            findings: Vec::new(),
            comparison: None,
            wrong: None,
            is_over_empty_cells: false,
            is_over_clues: false,
        }
    }

    pub(crate) fn invalid(grid: Grid, findings: Vec<Finding>) -> Self {
        Self { findings, ..Self::new(grid, false) }
    }
}
