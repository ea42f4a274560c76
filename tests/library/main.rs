//! The public API: seeded properties, and files as people save them.

#[path = "../common/grids.rs"]
mod grids;
#[path = "../common/invariants.rs"]
mod invariants;
#[path = "../common/planted/mod.rs"]
mod planting;

mod accounting;
mod answers;
mod beside;
mod canonical;
mod collections;
mod damage;
mod distinct;
mod fast;
mod formats;
mod layouts;
mod levels;
mod planted;
mod records;
mod repair;
mod replies;
mod resaved;
mod samples;
mod shapes;
mod solutions;
mod symmetry;
mod thresholds;
mod triplets;
mod validation;
mod written;
