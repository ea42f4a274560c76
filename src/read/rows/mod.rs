//! Grids of nine rows: the formats `digits`, `spaced`, `csv` and `boxed`. This folder may use
//! `cells`, `line`, the window and the layers before `read`.

pub(crate) mod build;
pub(crate) mod extent;
pub(crate) mod fit;
mod label;
pub(crate) mod row;
mod split;
