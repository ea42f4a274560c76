//! Recognises JSON that is saved by columns: an object whose lists or maps line up by index.

use crate::grid::Grid;
use crate::read::record::Columns;
use crate::read::roles::are_a_pair;

/// A column is compared with at most this many of the columns before it.
const MOST_COMPARED: usize = 64;

/// A list or a map, as far as it has been read.
#[derive(Clone, Default)]
pub(crate) struct Column {
    pub(crate) length: usize,
    pub(crate) first_grid: Option<Grid>,
    /// The items that are one grid each, with their indices. `join` sorts them.
    grids: Vec<(u64, Grid)>,
}

impl Column {
    pub(crate) fn without_grids(length: usize) -> Self {
        Self { length, ..Self::default() }
    }

    pub(crate) fn add(&mut self, index: u64, grid: Grid) {
        self.grids.push((index, grid));
    }

    pub(crate) fn get(&self, index: u64) -> Option<Grid> {
        self.grids.binary_search_by_key(&index, |&(own, _)| own).ok().map(|at| self.grids[at].1)
    }

    /// Adds this column to the `earlier` ones of its object, and says if it lines up with one.
    pub(crate) fn join(mut self, earlier: &mut Vec<Self>) -> Option<Columns> {
        let recent = earlier.iter().rev().take(MOST_COMPARED);
        let beside = |other: &Self| match (self.first_grid, other.first_grid) {
            (Some(one), Some(other)) => are_a_pair(&one, &other).then_some(Columns::OfGrids),
            (None, None) => None,
            _ => Some(Columns::WithText),
        };
        let columns = recent.filter(|other| other.length == self.length).filter_map(beside).max();
        self.grids.sort_unstable_by_key(|&(index, _)| index);
        earlier.push(self);
        columns
    }
}

/// The index of the `earlier` column that holds the puzzles or solutions of `first_grids`.
pub(crate) fn partner_of(first_grids: &[(u64, Grid)], earlier: &[Column]) -> Option<usize> {
    let is_partner = |column: &Column| {
        let mut pairs =
            first_grids.iter().filter_map(|(index, own)| Some((own, column.get(*index)?)));
        pairs
            .any(|(own, other)| own.is_complete() != other.is_complete() && are_a_pair(own, &other))
    };
    (0..earlier.len()).rev().take(MOST_COMPARED).find(|&at| is_partner(&earlier[at]))
}
