//! What is this text? One classifier of lines, and what the first lines say of the rest.

pub(crate) mod array;
mod cells;
pub(crate) mod comment;
mod dialect;
pub(crate) mod field;
pub(crate) mod foreign;
mod line;
mod lookahead;
pub(crate) mod loose;
pub(crate) mod members;
pub(crate) mod outline;
pub(crate) mod prose;
mod table;
pub(crate) mod trial;

pub(crate) use cells::{Cells, Fit, numbers_count_up};
pub(crate) use dialect::{Dialect, Family, HALF_A_GRID, HEAD_LINES};
pub(crate) use line::{ClassifiedLine, Classifier, Kind, is_lost_grid};
pub(crate) use lookahead::{Gap, Lines};
