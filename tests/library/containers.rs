//! The same records get the same verdicts, however they are saved and however long they are.

use fastrand::Rng;
use serde_json::{Value, json};
use sudoku_transpose::{Answer, Job, Options, Reader, Symmetry, Task};

use crate::grids::{digits, for_seeds, pick, puzzle, solved};
use crate::invariants::Outcome;

/// The sizes at which a reader looks at more of an input, in bytes.
const THRESHOLDS: [usize; 5] = [8 << 10, 32 << 10, 64 << 10, 512 << 10, 1 << 20];

/// Records with the same `names`, and a text for each of those.
struct Records {
    names: [&'static str; 3],
    rows: Vec<[String; 3]>,
}

impl Records {
    fn objects(&self) -> Vec<String> {
        let member = |(name, text): (&&str, &String)| format!("\"{name}\": {}", json!(text));
        let object = |row: &[String; 3]| Vec::from_iter(self.names.iter().zip(row).map(member));
        self.rows.iter().map(|row| format!("{{{}}}", object(row).join(", "))).collect()
    }

    fn list(&self) -> String {
        format!("[\n{}\n]", self.objects().join(",\n"))
    }

    fn wrapped(&self) -> String {
        format!("{{\"model\": \"m\", \"results\": {}, \"seconds\": 4}}", self.list())
    }

    fn columns(&self) -> String {
        let column = |at: usize| Value::from_iter(self.rows.iter().map(|row| &*row[at]));
        let members = (0..3).map(|at| format!("\"{}\": {}", self.names[at], column(at)));
        format!("{{{}}}", Vec::from_iter(members).join(",\n"))
    }

    /// Each way to save the records one by one.
    fn by_rows(&self) -> [(&'static str, String); 5] {
        let table = self.rows.iter().map(|row| format!("\"{}\"\n", row.join("\",\"")));
        [
            ("JSON Lines", self.objects().join("\n")),
            ("a list", self.list()),
            ("a wrapped list", self.wrapped()),
            ("a list that is wrapped twice", format!("{{\"run\": {}}}", self.wrapped())),
            ("CSV", format!("{}\n{}", self.names.join(","), String::from_iter(table))),
        ]
    }
}

/// For each case, how many records there are and how much text pads each: the whole input, or one
/// record, is a little under or over a threshold.
fn sizes(rng: &mut Rng) -> Vec<(usize, usize)> {
    let near = THRESHOLDS.iter().flat_map(|size| [size - size / 16, size + size / 16]);
    let mut sizes = vec![(1, 0), (2, 0), (3, 0), (5, 0), (40, 0), (200, 0)];
    for size in near {
        let count = rng.usize(4..12);
        sizes.push((count, size / count - 200));
        sizes.extend((size < 1 << 19).then_some((rng.usize(2..5), size)));
    }
    sizes
}

fn padding(bytes: usize) -> String {
    "hmm, so ".repeat(bytes / 8)
}

#[test]
fn replies_get_the_same_marks() {
    for_seeds(1, |rng| {
        for (count, bytes) in sizes(rng) {
            let mut planted = Vec::new();
            let row = |number: usize| {
                let (right, wrong) = (digits(&solved(rng).rows()), digits(&solved(rng).rows()));
                let answers = [(&*right, "valid"), (&*wrong, "invalid"), ("none", "unreadable")];
                let (answer, verdict) = pick(rng, &answers);
                planted.push(verdict);
                [number.to_string(), format!("{}Answer: {answer}", padding(bytes)), right]
            };
            let records =
                Records { names: ["id", "reply", "solution"], rows: (0..count).map(row).collect() };
            for (container, text) in records.by_rows() {
                let wrappers = ["", "results.", "results.*."];
                let wrapper = if container == "a wrapped list" { pick(rng, &wrappers) } else { "" };
                let mut options =
                    Options::new().reference_field("solution", Answer::Image(Symmetry::IDENTITY));
                if rng.bool() || !wrapper.is_empty() {
                    options = options.field(format!("{wrapper}reply"));
                }
                let case = format!("{container} of {count} × {bytes} bytes, `{wrapper}`");
                let outcome = Outcome::of(Job::new(Task::ReportJson, options), text.as_bytes());
                let rows = serde_json::Deserializer::from_slice(&outcome.out).into_iter::<Value>();
                let marks = Vec::from_iter(rows.map(|row| row.unwrap()["verdict"].clone()));
                assert_eq!(
                    marks,
                    planted,
                    "{case}: {:?}",
                    outcome.diagnostics.first().map(|own| own.to_short())
                );
            }
        }
    });
}

#[test]
fn pairs_get_the_same_verdicts() {
    for_seeds(1, |rng| {
        for (count, bytes) in sizes(rng).into_iter().filter(|&(count, _)| count > 1) {
            let (spoilt, mut wrong) = (rng.usize(..count.min(4)), Vec::new());
            let row = |number: usize| {
                let mut solution = solved(rng);
                let clues = digits(&puzzle(&solution, 30, rng).rows());
                if number == spoilt || (number > 4 && rng.u8(..4) == 0) {
                    solution = puzzle(&solved(rng), pick(rng, &[80, 81]), rng);
                    wrong.push(solution);
                }
                [padding(bytes + 8), clues, digits(&solution.rows())]
            };
            let records = Records {
                names: ["note", "puzzle", "solution"],
                rows: (0..count).map(row).collect(),
            };
            for (container, text) in
                records.by_rows().into_iter().chain([("columns", records.columns())])
            {
                let case = format!("{container} of {count} × {bytes} bytes");
                let read =
                    Reader::new("input", text.as_bytes(), Options::new().partial(true)).records();
                let entries = Vec::from_iter(read.flat_map(|record| record.expect(&case).entries));
                let invalid = entries.iter().filter(|entry| entry.valid.is_none());
                assert_eq!(entries.len(), 2 * count, "{case}");
                assert_eq!(Vec::from_iter(invalid.map(|entry| entry.as_read)), wrong, "{case}");
            }
        }
    });
}
