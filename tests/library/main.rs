//! The public API: seeded properties, and files as people save them.

#[path = "../common/grids.rs"]
mod grids;
#[path = "../common/invariants.rs"]
mod invariants;
#[path = "../common/planted/mod.rs"]
mod planting;
#[path = "../common/spelt.rs"]
mod spelt;

mod answers;
mod canonical;
mod collections;
mod containers;
mod distinct;
mod fast;
mod foreign_formats;
mod formats;
mod fuzz_invariants;
mod layouts;
mod levels;
mod other_fields;
mod planted;
mod records;
mod repair;
mod replies;
mod resaved;
mod samples;
mod slips;
mod solutions;
mod symmetry;
mod text_beside_cells;
mod thresholds;
mod triplets;
mod validation;
mod written;
