//! Whether time and memory stay in proportion to the size of one large, awkward record.

use std::io::{self, Write};

use fastrand::Rng;

use crate::collections::Bench;
use crate::data::BLOCKS;
use crate::sample::Sample;
use crate::timing::{Program, Run, TIMED_OUT};
use crate::writers;

/// Just under the limit of 1 MiB on a line or a text.
const TEXT_BYTES: usize = 1_000_000;
const SECONDS_ALLOWED: u32 = 20;
/// Ten times the input takes 10 times as long if time is linear, and 100 times if it is quadratic.
const MOST_RATIO: f64 = 25.0;
const MOST_MEBIBYTES: f64 = 1024.0;
/// A run shorter than this many milliseconds is made twice, since noise could double its time.
const SHORT_RUN: f64 = 500.0;
const RANDOM_PATTERNS: usize = 8;
/// What random patterns are made of.
const PIECES: &[&str] = &[
    "1",
    "5",
    "9",
    "0",
    ".",
    "x",
    "_",
    "-",
    " ",
    " ",
    ",",
    ";",
    ":",
    "|",
    "+",
    "[",
    "]",
    "(",
    "#",
    "*",
    "\"",
    "\n",
    "\t",
    "a",
    "Row ",
    "123",
    "123456789",
];
const CHECK_REPLY: &[&str] = &["check", "--field", "reply", "--expect-field", "answer"];

/// A kind of input that can be made at any size.
struct Shape {
    name: String,
    args: &'static [&'static str],
    /// The larger of the two sizes that are timed: in bytes, or for a wide table in columns.
    size: usize,
    write: Box<dyn Fn(usize) -> String>,
}

impl Shape {
    fn new(
        name: &str,
        args: &'static [&'static str],
        size: usize,
        write: impl Fn(usize) -> String + 'static,
    ) -> Self {
        Self { name: name.to_owned(), args, size, write: Box::new(write) }
    }
}

/// Runs each shape at two sizes, ten times apart.
pub fn print(bench: &Bench) -> io::Result<()> {
    println!("\n| Growth of one record | MB | ms at a tenth | ms | Ratio | MiB | Exit | Verdict |");
    println!("|---|--:|--:|--:|--:|--:|--:|---|");
    for shape in known_shapes().into_iter().chain(random_shapes()) {
        let size = shape.size / BLOCKS * bench.blocks;
        let [small, large] = [size / 10, size].map(&shape.write);
        let runs = (run(bench, shape.args, &small)?, run(bench, shape.args, &large)?);
        println!(
            "| {} | {:.2} | {} |",
            shape.name,
            large.len() as f64 / 1e6,
            cells(&runs.0, &runs.1)
        );
    }
    Ok(())
}

fn run(bench: &Bench, args: &[&str], text: &str) -> io::Result<Run> {
    let file = bench.file("growth", false, |mut file| file.write_all(text.as_bytes()))?;
    let program = Program::new(&bench.ours, args, &file.path).with_time_out(SECONDS_ALLOWED);
    let once = || program.run(None).ok_or(io::Error::other("measuring growth needs GNU time"));
    let mut run = once()?;
    if run.milliseconds < SHORT_RUN {
        run.milliseconds = run.milliseconds.min(once()?.milliseconds);
    }
    Ok(run)
}

fn cells(small: &Run, large: &Run) -> String {
    let ratio = large.milliseconds / small.milliseconds;
    let statuses = [small.status, large.status];
    let verdict = if statuses.contains(&Some(TIMED_OUT)) {
        format!("MISSED: stopped after {SECONDS_ALLOWED} s")
    } else if !statuses.iter().all(|status| matches!(status, Some(0 | 1))) {
        "MISSED: the run failed".to_owned()
    } else if ratio > MOST_RATIO {
        format!("MISSED: over {MOST_RATIO}×")
    } else if large.mebibytes > MOST_MEBIBYTES {
        format!("MISSED: over {MOST_MEBIBYTES} MiB")
    } else {
        "holds".to_owned()
    };
    let times = format!("{:.0} | {:.0} | {ratio:.1}×", small.milliseconds, large.milliseconds);
    let status = large.status.map_or("–".to_owned(), |status| status.to_string());
    format!("{times} | {:.0} | {status} | {verdict}", large.mebibytes)
}

fn known_shapes() -> Vec<Shape> {
    let puzzle = writers::puzzle(&sample());
    let replying = |name, size, pattern| {
        Shape::new(name, CHECK_REPLY, size, move |bytes| reply(pattern, bytes))
    };
    vec![
        Shape::new("a table's note of dots", &[], TEXT_BYTES, |bytes| table(".", bytes)),
        Shape::new("puzzles with no line ends", &["--partial"], TEXT_BYTES, move |bytes| {
            repeated(puzzle.trim_end(), bytes)
        }),
        replying("a reply of `5.0`", TEXT_BYTES, "5.0"),
        replying("a reply of `5.0` between spaces", TEXT_BYTES, "5.0 "),
        Shape::new("a table of many columns", &[], 30_000, wide_table),
        replying("a reply of rows in brackets", 13_000_000, "[1,2,3,4,5,6,7,8,9],\n"),
        Shape::new("a JSON record of damaged grids", &["--repair"], 15_000_000, damaged_grids),
    ]
}

/// Short patterns, each repeated as plain text, as a table's field and as a reply.
fn random_shapes() -> Vec<Shape> {
    type Container = fn(&str, usize) -> String;
    let containers: [(&str, &[&str], Container); 3] = [
        ("plain text", &["--partial"], repeated),
        ("a table's field", &[], table),
        ("a reply", CHECK_REPLY, reply),
    ];
    let (mut rng, mut shapes) = (Rng::with_seed(5), Vec::new());
    for _ in 0..RANDOM_PATTERNS {
        let pieces = (0..rng.usize(2..=5)).map(|_| PIECES[rng.usize(..PIECES.len())]);
        let pattern: String = pieces.collect();
        for (container, args, write) in containers {
            let name = format!("{container} of `{pattern:?}`").replace('|', "\\|");
            let pattern = pattern.clone();
            shapes.push(Shape::new(&name, args, TEXT_BYTES, move |bytes| write(&pattern, bytes)));
        }
    }
    shapes
}

fn sample() -> Sample {
    Sample::new(1, &mut Rng::with_seed(6))
}

/// As many copies of `pattern` as fit in `bytes`.
fn repeated(pattern: &str, bytes: usize) -> String {
    pattern.repeat(bytes / pattern.len())
}

/// A table of one pair, with a note that repeats `pattern`.
fn table(pattern: &str, bytes: usize) -> String {
    let quote = if pattern.contains([',', '"', '\n']) { "\"" } else { "" };
    let (pair, note) = (writers::pair(&sample()), repeated(&pattern.replace('"', "\"\""), bytes));
    format!("puzzle,solution,note\n{},{quote}{note}{quote}\n", pair.trim_end())
}

/// A JSON record with an answer, and a reply that repeats `pattern`.
fn reply(pattern: &str, bytes: usize) -> String {
    let escaped = pattern.replace('"', "\\\"").replace('\n', "\\n").replace('\t', "\\t");
    let (reply, answer) = (repeated(&escaped, bytes), writers::line(&sample()));
    format!(r#"{{"reply": "{reply}", "answer": "{}"}}"#, answer.trim_end()) + "\n"
}

/// A table of three pairs, with numbers in all its other columns.
fn wide_table(columns: usize) -> String {
    let names: String = (2..columns).map(|column| format!(",c{column}")).collect();
    let numbers: String = (2..columns).map(|column| format!(",{column}")).collect();
    let row = format!("{}{numbers}\n", writers::pair(&sample()).trim_end());
    format!("puzzle,solution{names}\n{}", row.repeat(3))
}

/// One JSON object with a list of grids, each with a wrong cell.
fn damaged_grids(bytes: usize) -> String {
    const BYTES_A_GRID: usize = 81 + r#""","#.len();
    let mut rng = Rng::with_seed(7);
    let grid = |number| writers::invalid_line(&Sample::new(number, &mut rng));
    let grids = (0..bytes / BYTES_A_GRID).map(grid).map(|line| format!("\"{}\"", line.trim_end()));
    // A grid of its own makes the object one record, and not a list that is streamed.
    let all: Vec<String> = grids.collect();
    format!(r#"{{"first": {}, "grids": [{}]}}"#, all[0], all.join(",")) + "\n"
}
