//! Known grids in generated tables, JSON and text: none is lost, and no other text changes.

use crate::grids::for_seeds;
use crate::planting::{Choices, Generator, every_grid_is_accounted_for, hidden, json, table, text};

const SEEDS: u64 = 500;
const LONG_INPUT_SEEDS: u64 = 2;
/// Several chunks, so that records straddle their ends and the workers start.
const LONG_INPUT_BYTES: usize = 1 << 20;

fn holds_for(plant: Generator) {
    for_seeds(SEEDS, |rng| every_grid_is_accounted_for(&plant(&mut Choices(&mut || rng.u8(..)))));
    for_seeds(LONG_INPUT_SEEDS, |rng| {
        let document = plant(&mut Choices(&mut || rng.u8(..)));
        every_grid_is_accounted_for(&document.grown_to(LONG_INPUT_BYTES));
    });
}

#[test]
fn every_grid_in_a_table_is_accounted_for() {
    holds_for(table::plant);
}

#[test]
fn every_grid_in_json_is_accounted_for() {
    holds_for(json::plant);
}

#[test]
fn every_grid_in_mixed_text_is_accounted_for() {
    holds_for(text::plant);
}

#[test]
fn a_grid_that_hides_in_other_text_is_transformed_or_named() {
    for_seeds(6 * SEEDS, |rng| hidden::is_transformed_or_named(&mut Choices(&mut || rng.u8(..))));
}
