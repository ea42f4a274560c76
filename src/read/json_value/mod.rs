//! Reads one JSON value: its syntax, and the arrays that are grids. It may use the layers up to
//! `triplets` and the readers of cells, rows and words, but no container.

pub(crate) mod array;
pub(crate) mod broken;
pub(crate) mod syntax;
