//! The public kinds of problem, each with its stable code.

use crate::text::plural;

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
    #[error("{message}")]
    #[non_exhaustive]
    DuplicateCell {
        /// The row, as the input numbers it.
        row: u8,
        /// The column, as the input numbers it.
        column: u8,
        /// What is given twice: this cell, or a run of triplets that starts with it.
        message: String,
    },
    /// Cells are missing or empty.
    #[error("{} no value{places}", plural(*count, "cell") + if *count == 1 { " has" } else { " have" })]
    #[non_exhaustive]
    MissingCells {
        /// How many cells.
        count: usize,
        /// The end of the message, which lists the cells if they are few.
        places: String,
    },
    /// A value repeats in a row, column or block.
    #[error("{0}")]
    Conflict(String),
    /// A row or line has the wrong length, or a grid has another size.
    #[error("{0}")]
    WrongShape(String),
    /// A solution changes its puzzle's clues.
    #[error("the solution changes {} of its puzzle{places}", plural(*count, "clue"))]
    #[non_exhaustive]
    ClueMismatch {
        /// How many cells.
        count: usize,
        /// The end of the message, which lists the cells if they are few.
        places: String,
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
    /// A change made by a repair, or all of one grid's. It is a warning.
    #[error("{0}")]
    Repaired(String),
    /// A grid is not the one that its reference calls for.
    #[error("{0}")]
    UnexpectedGrid(String),
    /// What was asked for does not fit the input, as a field that it does not have.
    #[error("{0}")]
    Usage(String),
    /// A grid is equivalent to an earlier one.
    #[error("{0}")]
    DuplicateGrid(String),
    /// Text that was not read as a grid very likely holds one.
    #[error("{0}")]
    UnreadGrid(String),
    /// A puzzle has no solution.
    #[error("{0}")]
    NoSolution(String),
    /// A puzzle has more than one solution.
    #[error("{0}")]
    SeveralSolutions(String),
    /// No problem, but how the input is read, for a caller who asked.
    #[doc(hidden)]
    #[error("{0}")]
    Plan(String),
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
            Self::UnexpectedGrid(_) => "sudoku::unexpected_grid",
            Self::Usage(_) => "sudoku::usage",
            Self::DuplicateGrid(_) => "sudoku::duplicate_grid",
            Self::UnreadGrid(_) => "sudoku::unread_grid",
            Self::NoSolution(_) => "sudoku::no_solution",
            Self::SeveralSolutions(_) => "sudoku::several_solutions",
            Self::Plan(_) => "sudoku::plan",
        }
    }
}
