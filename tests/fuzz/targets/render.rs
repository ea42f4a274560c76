#![no_main]

#[path = "../../common/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = invariants::Case::new(bytes);
    invariants::diagnostics_are_fit_to_show(&case);
});
