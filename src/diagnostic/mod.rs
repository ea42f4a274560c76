//! Mistakes in the input, and how they are told. It may use `grid`, `text` and `options`.
//!
//! A `Fault` says what is wrong, a `Finding` is a fault at its spans in the input, and a
//! [`Diagnostic`] is a finding in words, which renders in the three error formats.

mod error;
mod excerpt;
pub(crate) mod fault;

#[cfg(feature = "render")]
mod full;
mod json;
mod label;
mod located;
mod picture;
mod problem;
mod wording;

pub use error::{Error, LoadError};
#[cfg(feature = "render")]
pub use full::remark;
pub use label::{Fix, Label};
pub use located::Diagnostic;
pub(crate) use located::Subject;
pub(crate) use picture::region_table;
pub use problem::Problem;
pub use wording::Note;
pub(crate) use wording::{ContainerKind, MOST_LISTED_RUNS, Overview, Wording};
