//! `digits`, `spaced`, `csv` and `boxed`: four layouts of nine rows.

pub(crate) mod build;
pub(crate) mod extent;
pub(crate) mod fit;
pub(crate) mod row;
