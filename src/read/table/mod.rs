//! A table as a container of records.

pub(crate) mod cell_columns;
pub(crate) mod guess;
pub(crate) mod reader;
pub(crate) mod syntax;
