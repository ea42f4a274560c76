//! Rows, columns and blocks.

use super::cell::Cell;

/// The three kinds of region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RegionKind {
    /// Nine cells across.
    Row,
    /// Nine cells down.
    Column,
    /// Three cells by three.
    Block,
}

impl RegionKind {
    /// The nine regions of this kind, in order.
    pub fn regions(self) -> impl Iterator<Item = Region> + Clone {
        (0..9).map(move |index| Region { kind: self, index })
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Block => "block",
        }
    }
}

/// A row, a column or a block: nine cells in which no value may repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region {
    kind: RegionKind,
    index: u8,
}

impl Region {
    /// Whether this is a row, a column or a block.
    pub const fn kind(self) -> RegionKind {
        self.kind
    }

    /// The region's number, 0 to 8. Blocks count left to right and then down.
    pub const fn index(self) -> u8 {
        self.index
    }

    /// The region's nine cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { kind, index } = self;
        (0..9).map(move |step| match kind {
            RegionKind::Row => Cell::at(index, step),
            RegionKind::Column => Cell::at(step, index),
            RegionKind::Block => Cell::at(index / 3 * 3 + step / 3, index % 3 * 3 + step % 3),
        })
    }
}
