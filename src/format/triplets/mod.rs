//! `triplets` and `triplet-lines`: row, column and value.

mod build;
mod token;

pub(crate) use build::build;
pub(crate) use token::{Token, count_triplets, is_spread, resembles_triplet, tokens, words};
