//! All the wording: each fault's message, help and labels, and the notes.
//! It may use `fault` and `problem` from this layer, and `grid`, `text` and `options`.

mod advice;
mod faults;
mod inputs;
mod notes;
mod overview;
mod phrases;
mod reading;
mod repairs;
mod verdicts;

pub(super) use advice::{arguments, command, remedy};
pub use notes::Note;
pub(crate) use overview::{ContainerKind, Overview};
pub(crate) use phrases::Wording;
pub(crate) use verdicts::MOST_LISTED_RUNS;
