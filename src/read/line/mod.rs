//! The `line` format: a grid as one word of 81 cells. This folder may use `cells`, the audit's
//! `likeness`, records, the window and the layers before `read`.

pub(crate) mod build;
pub(crate) mod guess;
pub(crate) mod remnant;
