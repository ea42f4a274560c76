//! The roles of the grids in one record.

/// What a grid is to the others in its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A grid that is checked by itself.
    Independent,
    /// A grid that may have empty cells. The solutions beside it must keep its clues.
    Puzzle,
    /// A grid that must keep the clues of the puzzle beside it.
    Solution,
    /// A grid that the others are compared with. It is not counted.
    Reference,
}
