//! The grammars: text to a builder that knows the span of each cell, and a grid back to text.
//!
//! Nothing here decides where a grid begins or ends. That is a container's job.

pub(crate) mod cells;
pub(crate) mod json;
pub(crate) mod row;
pub(crate) mod rows;
mod style;
pub(crate) mod table;
pub(crate) mod triplets;
mod window;
pub(crate) mod word;

pub(crate) use style::Style;
pub(crate) use window::Window;
