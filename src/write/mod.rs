//! Writes a job's output: grids afresh, the input's own text with its cells replaced, or a report.
//! It may use `check` and every layer before that.

mod digest;
mod fresh;
mod history;
mod keep;
mod plan;
mod report;
mod sink;
mod spelling;
mod structure;
mod task;
mod writer;

pub(crate) use digest::Digest;
pub(crate) use history::History;
pub(crate) use plan::{OutputPlan, Request, Transform};
pub(crate) use report::{Place, Report, ReportRow};
pub use task::{Extension, NamedFile, Outlet, Target, Task};
pub(crate) use writer::{Output, OutputState};
