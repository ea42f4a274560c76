//! The public API: seeded properties, and files as people save them.

#[path = "../common/grids.rs"]
mod grids;
#[path = "../common/invariants.rs"]
mod invariants;

mod collections;
mod damage;
mod formats;
mod repair;
mod resaved;
mod validation;
