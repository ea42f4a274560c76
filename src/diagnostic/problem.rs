//! What can be wrong with an input, and where.

use std::borrow::Cow;

use crate::grid::{Cell, Digit, Region};
use crate::text::{Span, plural};

/// The limit on a line, on a grid's text, and on text with no grid in it.
pub(crate) const TEXT_LIMIT: usize = 1 << 20;
pub(crate) const JSON_LIMIT: usize = 16 << 20;

/// What a [`Diagnostic`](crate::Diagnostic) is about: one variant for each stable code.
///
/// The text in a variant is for people, and its wording may change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A token is no triplet, a cell is no digit, or JSON is broken.
    #[error("{0}")]
    Malformed(String),
    /// A row, column or value is outside its range.
    #[error("{0}")]
    OutOfRange(String),
    /// A cell is given twice.
    #[error("row {row}, column {column} is given twice")]
    #[non_exhaustive]
    DuplicateCell {
        /// The row, as the input numbers it.
        row: u8,
        /// The column, as the input numbers it.
        column: u8,
    },
    /// Cells are missing or empty.
    #[error("{} no value{places}", plural(*count, "cell") + if *count == 1 { " has" } else { " have" })]
    #[non_exhaustive]
    MissingCells {
        /// How many.
        count: usize,
        /// Which, as the end of the message, if they are few.
        places: String,
    },
    /// A value repeats in a row, column or block.
    #[error("{0}")]
    Conflict(String),
    /// A row or line has the wrong length, or a grid has another size.
    #[error("{0}")]
    WrongShape(String),
    /// A solution changes its puzzle's clues.
    #[error("the solution changes {} of its puzzle", plural(*count, "clue"))]
    #[non_exhaustive]
    ClueMismatch {
        /// How many.
        count: usize,
    },
    /// The input is empty, unrecognised or ambiguous, or no one grid is its repair.
    #[error("{0}")]
    NoGrid(String),
    /// The input is past a limit.
    #[error("{what} is longer than {} MiB", limit >> 20)]
    #[non_exhaustive]
    TooLarge {
        /// What is too long.
        what: &'static str,
        /// The limit, in bytes.
        limit: usize,
    },
    /// Reading or writing failed.
    #[error("{0}")]
    Io(String),
    /// One change made by a repair. The only warning.
    #[error("{0}")]
    Repaired(String),
}

impl Problem {
    /// The stable code, such as `sudoku::conflict`.
    pub const fn code(&self) -> &'static str {
        match self {
            Self::Malformed(_) => "sudoku::malformed",
            Self::OutOfRange(_) => "sudoku::out_of_range",
            Self::DuplicateCell { .. } => "sudoku::duplicate_cell",
            Self::MissingCells { .. } => "sudoku::missing_cells",
            Self::Conflict(_) => "sudoku::conflict",
            Self::WrongShape(_) => "sudoku::wrong_shape",
            Self::ClueMismatch { .. } => "sudoku::clue_mismatch",
            Self::NoGrid(_) => "sudoku::no_grid",
            Self::TooLarge { .. } => "sudoku::too_large",
            Self::Io(_) => "sudoku::io",
            Self::Repaired(_) => "sudoku::repaired",
        }
    }
}

/// A problem tied to the bytes of the input. It is cheap; only those that will be shown are made
/// into diagnostics, with lines, columns and an excerpt.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) problem: Problem,
    /// The first is the place of the problem itself.
    pub(crate) labels: Vec<(Span, Cow<'static, str>)>,
    pub(crate) help: Cow<'static, str>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) regions: Vec<Region>,
    pub(crate) mend: Mend,
    /// What carrying out `mend` comes to, once that is known.
    pub(crate) changes: Vec<Change>,
}

impl Finding {
    pub(crate) fn new(problem: Problem, help: impl Into<Cow<'static, str>>) -> Self {
        Self {
            problem,
            labels: Vec::new(),
            help: help.into(),
            cells: Vec::new(),
            regions: Vec::new(),
            mend: Mend::Impossible,
            changes: Vec::new(),
        }
    }

    pub(crate) fn label(mut self, span: Span, text: impl Into<Cow<'static, str>>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    pub(crate) fn cells(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    pub(crate) fn mend(self, mend: Mend) -> Self {
        Self { mend, ..self }
    }

    pub(crate) fn span(&self) -> Option<Span> {
        self.labels.first().map(|(span, _)| *span)
    }

    pub(crate) const fn is_error(&self) -> bool {
        !matches!(self.problem, Problem::Repaired(_))
    }
}

/// How a repair deals with a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mend {
    /// It cannot: there is no telling which text is which cell.
    Impossible,
    /// Count this axis, `row` or `column`, from this number.
    Rebase(&'static str, u8),
    /// Put this in place of the labelled text.
    Rewrite(String),
    /// Give the finding's cells their right values.
    Values,
    /// Write the finding's cells, which are a row, over this text, with this between them.
    Row(Span, &'static str),
    /// The labelled text places no cell: it was meant for a missing one, or it goes.
    Stray,
    /// The labelled triplet and an earlier one give one cell two values.
    Rival,
}

impl Mend {
    /// Whether it is right whatever the other cells hold, and so holds for a puzzle too.
    pub(crate) const fn is_certain(&self) -> bool {
        matches!(self, Self::Rebase(..) | Self::Rewrite(_))
    }
}

/// One edit that a repair makes.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    /// `None` for a cell that the caller set.
    pub(crate) span: Option<Span>,
    pub(crate) text: String,
    pub(crate) values: Vec<(Cell, Digit)>,
}
