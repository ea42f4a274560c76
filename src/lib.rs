//! Reads 9×9 Sudoku grids as people really save them, explains every mistake, and transposes them.
//!
//! ```
//! use miette::IntoDiagnostic;
//! use sudoku_transpose::{Format, Grid};
//!
//! fn main() -> miette::Result<()> {
//!     let grid = Grid::load("fixtures/solved.txt")?;
//!     grid.transposed().write(Format::Triplets, std::io::stdout()).into_diagnostic()
//! }
//! ```
//!
//! With the `render` feature, that program shows each mistake in a damaged file with its excerpt.
//!
//! # One grid
//!
//! [`Options`] say what is valid. They [`load`](Options::load) a file or [`parse`](Options::parse)
//! text in any format, and return a [`Grid`] only if it is valid.
//!
//! ```
//! use sudoku_transpose::{Cell, Digit, Format, Options, Rules};
//!
//! let mut grid = Options::new().partial(true).parse("005 014 103")?;
//! grid.place(Cell::new(8, 0).unwrap(), Digit::new(6).unwrap());
//! assert!(grid.conflicts(Rules::Sudoku).is_empty());
//! assert_eq!(grid.transposed().to_text(Format::Triplets), "005 013 086 104\n");
//! # Ok::<(), sudoku_transpose::Error>(())
//! ```
//!
//! # Mistakes
//!
//! An [`Error`] holds a [`Diagnostic`] for each mistake, with its place and, where the rest of the
//! grid settles it, the remedy. [`Options::repair`] applies such remedies.
//!
//! ```
//! use sudoku_transpose::{Grid, Options};
//!
//! let typed = "546893217\n392174685\n817526934\n769341852\n234785196\n\
//!              185269743\n458612379\n921437568\n6739S8421\n";
//! let error = typed.parse::<Grid>().unwrap_err();
//! let mistake = &error.diagnostics()[0];
//! assert_eq!(mistake.problem().code(), "sudoku::malformed");
//! assert_eq!((mistake.labels()[0].line, mistake.labels()[0].column), (9, 5));
//! assert_eq!(mistake.fix().unwrap().edits[0].text, "5");
//! assert_eq!(Options::new().repair(true).parse(typed)?.rows()[8][4], 5);
//! # Ok::<(), sudoku_transpose::Error>(())
//! ```
//!
//! # Many grids
//!
//! A [`Reader`] iterates over the grids of a stream, or over its [`Record`]s: rows and objects with
//! their fields. A [`Job`] goes from a stream to a stream, as the command does, with SIMD and
//! threads. It applies any [`Symmetry`], can hold each grid to a [`Reference`], and finds the grids
//! that are [equivalent](Grid::canonical).
//!
//! # Features
//!
//! - `render` draws diagnostics: through `miette::Result`, or with `Diagnostic::to_full`.
//! - `cli`, on by default, adds that and builds the command. Turn it off to leave out the argument
//!   parser, the HTTP client and the terminal crates.

#![warn(missing_docs)]

// Each module uses only those above it.
mod grid;

mod text;

mod options;

mod diagnostic;

mod builder;

mod triplets;

mod read;

mod check;

mod write;

mod pipeline;

mod stream;

#[cfg(feature = "render")]
pub use diagnostic::remark;
pub use diagnostic::{Diagnostic, Error, Fix, Label, LoadError, Note, Problem};
pub use grid::{
    Answer, Cell, Comparison, Conflict, Contents, Digit, Grid, Region, RegionKind, RegionThreads,
    RepairError, Role, Rules, Solutions, Symmetry,
};
pub use options::{Format, Options, UnknownFormat};
pub use stream::{Entry, Job, Reader, Record, Records, Reference, Summary};
pub use text::printable;
pub use write::{Extension, NamedFile, Outlet, Target, Task};
