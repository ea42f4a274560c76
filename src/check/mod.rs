//! Gives each grid its verdict: applies the rules, explains what breaks them, and repairs.
//! `Checker::record` is the way in. It may use `read` and every layer before that.

mod answers;
mod changes;
mod damage;
pub(crate) mod distinct;
mod record;
mod rules;
mod verdict;

pub(crate) use verdict::{Checker, Depth, Expected, Verdict};
