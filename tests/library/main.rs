//! The public API: seeded properties, and files as people save them.

#[path = "../common/grids.rs"]
mod grids;
#[path = "../common/invariants.rs"]
mod invariants;
#[path = "../common/planted/mod.rs"]
mod planting;

mod answers;
mod canonical;
mod collections;
mod damage;
mod fast;
mod formats;
mod levels;
mod planted;
mod records;
mod repair;
mod resaved;
mod shapes;
mod symmetry;
mod thresholds;
mod validation;
