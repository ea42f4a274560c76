//! `triplets` and `triplet-lines`: row, column and value.
//!
//! `grammar` parses a line, `boundary` says where one grid ends, `place` hands a grid's triplets to
//! the builder, and `write` writes them. It may use the builder, and nothing that reads or checks.

pub(crate) mod boundary;
mod grammar;
mod mistyped;
mod place;
mod write;

pub(crate) use grammar::{
    Token, count_triplets, is_spread, parse_line, resembles_triplet, triplet_words,
};
pub(crate) use mistyped::join_mistyped_lines;
pub(crate) use place::build_triplets;
pub(crate) use write::{moved_triplet, write_triplets};
