//! The fast path: uses SIMD for records with the [shape](shape) of one that the general path has
//! read. It may use every layer before `stream`, and of `stream` only `summary`.
//!
//! It accepts such a record if the record is valid, or if errors are only being counted, and writes
//! what the general path would. It declines any other without saying why, and the general path
//! reads it.
//!
//! Everything that takes a `Simd` must be inlined into the one function that `dispatch!` compiles
//! for each instruction set. A call that is not inlined falls back to the baseline instructions.

mod buffer;
mod cell_map;
mod dispatch;
mod fields;
mod learner;
mod nullable;
mod path;
mod rows;
mod scan;
mod shape;
mod steps;
mod triplets;
mod variable;
mod verdict;
mod words;
mod write;

pub(super) use buffer::{Buffer, FastOutput, GridQueue};
pub(super) use learner::Learner;
pub(super) use path::{Batch, FastPath, Numbers, Stretch};
