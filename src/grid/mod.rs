//! The grid itself: no text and no I/O.

mod canonical;
mod cell;
mod random;
mod region;
mod symmetry;
mod values;

pub use cell::{Cell, Digit};
pub use region::{Region, RegionKind};
pub use symmetry::Symmetry;
pub use values::{Contents, Grid};
