//! The fast path: records that have the [shape](shape) of one that the general path has read.
//!
//! It accepts such a record if it is valid, or if errors are only being counted, and writes what
//! the general path would. Any other it declines, without saying why: the pipeline reads that one.
//!
//! Everything that takes a `Simd` is inlined into the one function that `dispatch!` compiles for
//! each instruction set. A call that is not would fall back to the baseline.

mod buffer;
mod cell_map;
mod dispatch;
mod fields;
mod learner;
mod path;
mod rows;
mod scan;
mod shape;
mod triplets;
mod verdict;
mod words;
mod write;

pub(super) use buffer::{Buffer, FastOutput, GridQueue};
pub(super) use learner::Learner;
pub(super) use path::{Batch, FastPath, Numbers, Stretch};
