//! Chooses the one grid of a reply or a log that is its answer: the last attempt.
//!
//! `tags` says which text counts, `repeats` what only repeats an earlier grid, and `attempts` finds
//! the last attempt in the rest. They may use `passage`, the audit and what those use.

mod attempts;
mod repeats;
mod tags;

pub(crate) use attempts::{FEWEST_CELLS_IN_AN_ATTEMPT, last_answer};
pub(crate) use tags::has_answer_tags;
