//! Reads JSON as a container of records. It may use the layers up to `triplets`, `json_value`, and
//! the parts of `read` that read a field's text, but not `table`.

pub(crate) mod columns;
pub(crate) mod members;
pub(crate) mod outline;
mod pairs;
pub(crate) mod paths;
pub(crate) mod reader;
mod samples;
