//! The `triplets` and `triplet-lines` formats, in which `462` puts a 2 in row 4, column 6.
//!
//! `grammar` parses a line, `boundary` says where one grid ends, `place` finds a grid's numbering
//! and builds it, `mistyped` joins the errors of one bad line, and `write` writes triplets.
//! They may use `grid`, `text`, `options`, `diagnostic` and `builder`.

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
