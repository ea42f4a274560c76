//! Reads a table, such as CSV, as a container of records. It may use the layers up to `triplets`,
//! and the parts of `read` that read lines and a field's text, but not `json`.

pub(crate) mod cell_columns;
pub(crate) mod guess;
mod head;
pub(crate) mod reader;
pub(crate) mod syntax;
