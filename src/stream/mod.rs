//! Any number of records, a chunk of text at a time.

mod collector;
mod driver;
mod fast;
mod general;
mod job;
mod reader;
mod records;
mod reference;
mod summary;
mod workers;

pub use job::Job;
pub use reader::Reader;
pub use records::{Entry, Record, Records};
pub use reference::Reference;
pub use summary::Summary;
