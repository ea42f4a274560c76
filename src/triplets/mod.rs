//! The `triplets` and `triplet-lines` formats, in which `462` puts a 2 in row 4, column 6.
//!
//! `grammar` parses a line, `boundary` says where one grid ends, `place` finds a grid's numbering
//! and builds it, and `mistyped` joins the errors of one bad line. `write` writes triplets afresh,
//! and `layout` as they were typed, with `gaps` for the text between those that a repair adds.
//! They may use `grid`, `text`, `options`, `diagnostic` and `builder`.

pub(crate) mod boundary;
mod gaps;
mod grammar;
mod layout;
mod mistyped;
mod place;
mod write;

pub(crate) use grammar::{
    Token, count_triplets, is_spread, parse_line, resembles_triplet, triplet_words,
};
pub(crate) use layout::TripletLayout;
pub(crate) use mistyped::join_mistyped_lines;
pub(crate) use place::build_triplets;
pub(crate) use write::{move_cells, triplet_digits, write_triplets};
