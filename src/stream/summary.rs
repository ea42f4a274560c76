use std::fmt;

use crate::grid::Grid;
use crate::text::plural;

/// What a [`Job`](crate::Job) found in one input. It displays as a verdict: `Valid solution`,
/// `No conflicts, 30 of 81 cells filled`, `50 grids: 49 valid, 1 invalid`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Grids that were valid, or were repaired.
    pub valid: u64,
    /// Grids that were not. Text that holds no grid, or is past a limit, counts as one.
    pub invalid: u64,
    /// Changes made by repairs.
    pub repairs: u64,
    /// The input's grid, if it has just one and that is valid.
    pub lone_grid: Option<Grid>,
    /// Whether the input was read to its end.
    pub is_whole: bool,
    /// Whether there were more errors than were explained.
    pub is_abridged: bool,
}

impl Summary {
    pub(super) const fn grids(&self) -> u64 {
        self.valid + self.invalid
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { valid, invalid, .. } = *self;
        match self.lone_grid {
            Some(grid) if grid.is_complete() => formatter.write_str("Valid solution")?,
            Some(grid) => write!(formatter, "No conflicts, {} of 81 cells filled", grid.filled())?,
            None if (valid, invalid) == (0, 1) => formatter.write_str("Invalid solution")?,
            None => write!(formatter, "{} grids: {valid} valid, {invalid} invalid", self.grids())?,
        }
        if self.repairs > 0 {
            write!(formatter, " after {}", plural(self.repairs as usize, "repair"))?;
        }
        Ok(())
    }
}
