//! Tells the lists and maps of one JSON object that are the columns of a table.

use crate::grid::{Grid, MOST_UNKNOWN};
use crate::read::record::Columns;

/// An object with more lists than this is compared by its latest.
const MOST_COMPARED: usize = 64;

/// A list or a map, as far as it has been read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Column {
    pub(crate) length: usize,
    pub(crate) first_grid: Option<Grid>,
}

impl Column {
    /// What it is beside the `earlier` ones of its object, to which it is added.
    pub(crate) fn join(self, earlier: &mut Vec<Self>) -> Option<Columns> {
        let alike =
            earlier.iter().rev().take(MOST_COMPARED).filter(|other| other.length == self.length);
        let columns = alike
            .filter_map(|other| match (self.first_grid, other.first_grid) {
                (Some(one), Some(other)) => are_a_pair(&one, &other).then_some(Columns::OfGrids),
                (None, None) => None,
                _ => Some(Columns::WithText),
            })
            .max();
        earlier.push(self);
        columns
    }
}

/// Whether one is a solution that keeps most clues of the other. By chance it would keep a ninth.
fn are_a_pair(one: &Grid, other: &Grid) -> bool {
    let kept =
        one.iter().filter(|&(cell, digit)| digit.is_some() && digit == other.get(cell)).count();
    one.filled().max(other.filled()) >= 81 - MOST_UNKNOWN
        && kept * 2 > one.filled().min(other.filled())
}
