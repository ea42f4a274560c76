#![no_main]

#[path = "../../common/planted/mod.rs"]
mod planting;

use planting::{Choices, Generator, hidden, json, table, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.iter().copied();
    let mut choices = Choices(&mut || bytes.next().unwrap_or(0));
    if choices.one_in(4) {
        return hidden::is_transformed_or_named(&mut choices);
    }
    let plant = choices.pick::<Generator>(&[table::plant, json::plant, text::plant]);
    let document = plant(&mut choices);
    // libFuzzer aborts at the first panic, so replaying a crash prints its input beforehand.
    if std::env::var_os("SHOW_INPUT").is_some() {
        eprintln!("{}", planting::shown(&document));
    }
    planting::every_grid_is_accounted_for(&document);
});
