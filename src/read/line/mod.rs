//! `line`: a grid as one word of 81 cells.

pub(crate) mod build;
pub(crate) mod guess;
