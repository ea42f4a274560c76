//! Recognises JSON that is saved by columns: an object whose lists or maps line up by index or key.
//! A column of puzzles and one of complete grids are partners, whether or not their grids match.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::diagnostic::fault::Fault;
use crate::grid::Grid;
use crate::read::record::{Columns, Partner};
use crate::read::roles::are_a_pair;

/// A column is compared with at most this many of the columns before it.
const MOST_COMPARED: usize = 64;
/// What a column holds is judged by this many of its grids.
pub(crate) const GRIDS_JUDGED: usize = 4;

/// A list or a map, as far as it has been read.
#[derive(Clone, Default)]
pub(crate) struct Column {
    pub(crate) length: usize,
    pub(crate) first_grid: Option<Grid>,
    /// The items that are one grid each, with their [keys](key). `join` sorts them.
    grids: Vec<(u64, Grid)>,
    kind: Option<Kind>,
    /// The index of the earlier column that holds the puzzles or the solutions of these grids.
    partner: Option<usize>,
    has_later_partner: bool,
    /// Whether one of the keys is not among the partner's.
    has_unpaired_key: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Puzzles,
    Solutions,
}

/// The number under which the item with the key `name` is kept: its index, or else a hash.
pub(crate) fn key(name: &str) -> u64 {
    name.parse().unwrap_or_else(|_| {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        hasher.finish()
    })
}

impl Column {
    pub(crate) fn without_grids(length: usize) -> Self {
        Self { length, ..Self::default() }
    }

    /// A column that will start with `first_grids`, and follows the `earlier` ones of its object.
    pub(crate) fn new(first_grids: &[(u64, Grid)], earlier: &[Self]) -> Self {
        let read = || first_grids.iter().filter(|(_, grid)| grid.filled() > 0).take(GRIDS_JUDGED);
        let complete = read().filter(|(_, grid)| grid.is_complete()).count();
        let kind = match read().count() {
            all if complete * 2 > all => Some(Kind::Solutions),
            all => (all > 0 && complete == 0).then_some(Kind::Puzzles),
        };
        let recent = || (0..earlier.len()).rev().take(MOST_COMPARED);
        let has_a_match = |&at: &usize| {
            let mut pairs = read().filter_map(|(key, own)| Some((own, earlier[at].get(*key)?)));
            pairs.any(|(own, other)| {
                own.is_complete() != other.is_complete() && are_a_pair(own, &other)
            })
        };
        // Puzzles may have several columns of solutions after them, but no column has two partners
        // before it: in `train_solutions`, `train_puzzles`, `test_solutions`, the last waits.
        let is_free = |&at: &usize| match (kind, &earlier[at]) {
            (_, Self { partner: Some(_), .. }) => false,
            (Some(Kind::Solutions), other) => other.kind == Some(Kind::Puzzles),
            (Some(Kind::Puzzles), other) => {
                other.kind == Some(Kind::Solutions) && !other.has_later_partner
            }
            (None, _) => false,
        };
        let partner = recent().find(has_a_match).or_else(|| recent().find(is_free));
        Self { kind, partner, ..Self::default() }
    }

    /// Whether the column holds puzzles or solutions, and not both.
    pub(crate) const fn is_of_one_kind(&self) -> bool {
        self.kind.is_some()
    }

    /// The grid that the partner among the `earlier` columns has for `key`.
    pub(crate) fn counterpart(&self, key: u64, earlier: &[Self]) -> Option<Grid> {
        earlier[self.partner?].get(key)
    }

    /// Adds the item with this `key`, and returns its [counterpart](Self::counterpart).
    pub(crate) fn add(&mut self, key: u64, grid: Grid, earlier: &[Self]) -> Option<Partner> {
        let counterpart = self.counterpart(key, earlier);
        self.grids.push((key, grid));
        self.has_unpaired_key |= counterpart.is_none();
        counterpart.map(|grid| Partner::Grid(grid.into()))
    }

    fn get(&self, key: u64) -> Option<Grid> {
        self.grids.binary_search_by_key(&key, |&(own, _)| own).ok().map(|at| self.grids[at].1)
    }

    /// Adds this column to the `earlier` ones of its object, and says if it lines up with one.
    /// Fails if it does not line up with its partner.
    pub(crate) fn join(mut self, earlier: &mut Vec<Self>) -> Result<Option<Columns>, Fault> {
        let recent = earlier.iter().rev().take(MOST_COMPARED);
        let beside = |other: &Self| match (self.first_grid, other.first_grid) {
            (Some(one), Some(other)) => are_a_pair(&one, &other).then_some(Columns::OfGrids),
            (None, None) => None,
            _ => Some(Columns::WithText),
        };
        let mut columns =
            recent.filter(|other| other.length == self.length).filter_map(beside).max();
        if let Some(partner) = self.partner.map(|at| &mut earlier[at]) {
            // A partner's item that is no grid has had its own error.
            let has_other_keys = self.has_unpaired_key && partner.grids.len() == partner.length;
            if partner.length != self.length || has_other_keys {
                return Err(Fault::UnevenColumns([partner.length, self.length]));
            }
            (partner.has_later_partner, columns) = (true, Some(Columns::OfGrids));
        }
        self.grids.sort_unstable_by_key(|&(key, _)| key);
        earlier.push(self);
        Ok(columns)
    }
}
