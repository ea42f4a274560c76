//! `triplets` and `triplet-lines`: row, column and value.

pub(crate) mod boundary;
mod grammar;
mod place;

pub(crate) use grammar::{Token, count_triplets, is_spread, resembles_triplet, tokens, words};
pub(crate) use place::build;
