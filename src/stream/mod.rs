//! Any number of grids, a chunk of text at a time.

mod fast;
mod job;
mod output;
mod reader;
mod run;
mod scanner;
mod source;
mod summary;
mod workers;

pub use job::Job;
pub use output::{Target, Task};
pub use reader::Reader;
pub use summary::Summary;
