#![no_main]

#[path = "../../common/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = invariants::Case::new(bytes);
    invariants::accepted_grids_read_back(&case);
    invariants::pieces_do_not_matter(&case);
});
