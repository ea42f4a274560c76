//! Writes a job's output: grids afresh, the input's own text with its cells replaced, or a report.
//! It may use `check` and every layer before that.

mod digest;
mod fresh;
mod keep;
mod plan;
mod report;
mod spelling;
mod task;
mod writer;

pub(crate) use digest::Digest;
pub(crate) use plan::{OutputPlan, Request, Transform};
pub(crate) use report::{Place, Report, ReportRow};
pub use task::{Extension, NamedFile, Outlet, Target, Task};
pub(crate) use writer::{History, Output, OutputState};
