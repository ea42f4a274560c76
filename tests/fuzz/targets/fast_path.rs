#![no_main]

#[path = "../../common/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = invariants::Case::new(bytes);
    invariants::fast_path_agrees(&case);
});
