//! One input: its bytes in chunks, its limits, and its items with their places.

pub(crate) mod chunks;
mod leftover;
mod limits;
pub(crate) mod scanner;
