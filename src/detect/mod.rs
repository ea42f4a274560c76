//! What is this text? One classifier of lines, and what the first lines say of the rest.

mod cells;
pub(crate) mod comment;
mod dialect;
pub(crate) mod foreign;
mod line;
mod lookahead;
pub(crate) mod prose;

pub(crate) use cells::{Cells, Fit, numbers_count_up};
pub(crate) use dialect::{Dialect, Family, HALF_A_GRID, HEAD_LINES};
pub(crate) use line::{ClassifiedLine, Classifier, Kind, is_lost_grid};
pub(crate) use lookahead::{Gap, Lines};
