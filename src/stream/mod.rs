//! Reads inputs of any size, a chunk of text at a time: `Job` from stream to stream, and `Reader`
//! as an iterator. This is the last layer, so it may use every other module of the library.

mod collector;
mod driver;
mod explanation;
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
