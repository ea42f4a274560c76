//! One JSON value: its syntax, and the arrays that are grids.

pub(crate) mod array;
pub(crate) mod broken;
pub(crate) mod syntax;
