//! JSON as a container of records.

pub(crate) mod columns;
pub(crate) mod members;
pub(crate) mod outline;
pub(crate) mod paths;
pub(crate) mod reader;
