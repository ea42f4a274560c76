//! The grid itself: no text and no I/O.

mod canonical;
mod cell;
mod comparison;
mod random;
mod repair;
mod rules;
mod search;
mod region;
mod symmetry;
mod values;

pub use cell::{Cell, Digit};
pub use comparison::{Answer, Comparison};
pub(crate) use comparison::Difference;
pub use repair::RepairError;
pub(crate) use repair::MOST_UNKNOWN;
pub use rules::{Conflict, RegionThreads, Rules};
pub(crate) use rules::distinct;
pub use region::{Region, RegionKind};
pub use symmetry::Symmetry;
pub use values::{Contents, Grid};
