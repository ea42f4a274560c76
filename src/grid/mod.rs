//! The grid and what can be worked out from it: conflicts, symmetries, solutions and repairs.
//! This is the first layer: it uses no other module, and has no parsing and no I/O.

mod canonical;
mod cell;
mod comparison;
mod random;
mod region;
mod repair;
mod role;
mod rules;
mod search;
mod symmetry;
mod values;

pub use cell::{Cell, Digit};
pub(crate) use comparison::Difference;
pub use comparison::{Answer, Comparison};
pub use region::{Region, RegionKind};
pub(crate) use repair::MOST_UNKNOWN;
pub use repair::RepairError;
pub use role::Role;
pub(crate) use rules::distinct;
pub use rules::{Conflict, RegionThreads, Rules};
pub use search::Solutions;
pub(crate) use search::{DeadEnd, cells_in};
pub use symmetry::Symmetry;
pub(crate) use values::FEWEST_CLUES;
pub use values::{Contents, Grid};
