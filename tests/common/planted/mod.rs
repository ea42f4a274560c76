//! Plants known grids in generated files, and holds the library to what the generator knows.

mod choices;
mod document;
mod grid;
pub mod hidden;
pub mod json;
pub mod table;
pub mod text;

use std::panic::catch_unwind;

use serde_json::{Deserializer, Value};
use sudoku_transpose::{Format, Job, Options, Outlet, Rules, Target, Task};

pub use choices::Choices;
use document::{Container, Document};

/// The most of an input that a failure prints.
const SHOWN_BYTES: usize = 16 << 10;

pub type Generator = fn(&mut Choices) -> Document;

/// Each valid record is transposed with its text intact, and each invalid one is named.
pub fn every_grid_is_accounted_for(document: &Document) {
    if catch_unwind(|| check(document)).is_err() {
        panic!("the input was:\n{}", shown(document));
    }
}

pub fn shown(document: &Document) -> String {
    let mut input = document.input();
    input.truncate(SHOWN_BYTES);
    String::from_utf8_lossy(&input).replace('\r', "␍")
}

fn check(document: &Document) {
    let input = document.input();
    let options = Options::new().rules(Rules::Sudoku).max_errors(0).partial(document.is_partial);
    let job = Job::new(Task::Transpose, options).skip_invalid(!document.is_valid());

    let kept = output_of(job.clone().outlet(Outlet::InPlace), &input, document);
    // With no flag, only triplets are written afresh.
    if !String::from_utf8_lossy(&input).contains(" 01") {
        assert_same_lines(&output_of(job.clone(), &input, document), &kept);
    }
    let expected = document.kept_text();
    match document.container {
        // Which of the commas, blanks and titles go with a dropped record is left open.
        Container::Json | Container::Text if !document.is_valid() => {}
        _ => assert_same_lines(&kept, &expected),
    }
    if let Container::Json = document.container {
        assert_eq!(values(&kept), values(&expected));
    }

    let arrays = output_of(job.target(Target::Format(Format::Json)), &input, document);
    assert_eq!(Vec::from_iter(values(&arrays).iter().map(cells_of)), document.transposed_grids());
}

/// Runs `job`, whose errors must point at all of the invalid records and at nothing else.
fn output_of(mut job: Job, input: &[u8], document: &Document) -> Vec<u8> {
    let (mut out, mut diagnostics) = (Vec::new(), Vec::new());
    job.run("input", input, &mut out, |each| diagnostics.push(each)).unwrap();
    let invalid = document.lines_of_invalid_records();
    let mut named = Vec::new();
    for error in diagnostics.iter().filter(|each| each.is_error()) {
        let line = error.labels().first().map_or(0, |label| label.line);
        let is_deserved = invalid.iter().any(|lines| lines.contains(&line));
        assert!(is_deserved, "only {invalid:?} are invalid, yet: {}", error.to_short());
        named.push(line);
    }
    for lines in invalid {
        assert!(named.iter().any(|line| lines.contains(line)), "no error names lines {lines:?}");
    }
    out
}

fn assert_same_lines(found: &[u8], expected: &[u8]) {
    let [found, expected] = [found, expected].map(|text| text.split(|&byte| byte == b'\n'));
    for (number, (found, expected)) in (1..).zip(found.clone().zip(expected.clone())) {
        let [shown, wanted] = [found, expected].map(<[u8]>::escape_ascii);
        assert!(found == expected, "output line {number} is\n{shown}\nand should be\n{wanted}");
    }
    assert_eq!(found.count(), expected.count(), "the number of output lines");
}

fn values(json: &[u8]) -> Vec<Value> {
    let values: Result<_, _> = Deserializer::from_slice(json).into_iter().collect();
    values.unwrap_or_else(|error| panic!("{error} in\n{}", String::from_utf8_lossy(json)))
}

fn cells_of(array: &Value) -> String {
    array.to_string().replace(['[', ']', ','], "")
}
