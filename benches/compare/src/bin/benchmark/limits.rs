//! The limits on equivalent grids: the memory of `--distinct`, and the slowest canonical forms.

use std::io::{self, BufWriter, Write};

use fastrand::Rng;
use sudoku_transpose::{Grid, Symmetry};

use crate::collections::Bench;
use crate::sample::{Cells, Sample, solved};
use crate::targets::{cell, verdict};
use crate::timing::{Program, race};
use crate::{checks, data, forms, writers};

const DISTINCT_RECORDS: usize = 1_000_000;
const MOST_MEBIBYTES: f64 = 80.0;
const MOST_MILLISECONDS_A_GRID: f64 = 50.0;
const MOST_MILLISECONDS_A_PAIR: f64 = 1000.0;
const ROUNDS: usize = 3;

/// Whether a puzzle keeps a cell, given its row, column and digit.
type Pattern = fn(usize, usize, u8) -> bool;

const PATTERNS: [(&str, Pattern); 11] = [
    ("no cell", |_, _, _| false),
    ("one cell", |row, column, _| row + column == 0),
    ("two cells", |row, column, _| row == column && row % 8 == 0),
    ("a row", |row, _, _| row == 0),
    ("a band", |row, _, _| row < 3),
    ("a block", |row, column, _| row < 3 && column < 3),
    ("three blocks", |row, column, _| row / 3 == column / 3),
    ("the diagonal", |row, column, _| row == column),
    ("one digit", |_, _, digit| digit == b'1'),
    ("eight digits", |_, _, digit| digit != b'1'),
    ("all cells", |_, _, _| true),
];

/// Returns whether the output was right.
pub fn distinct_memory(bench: &Bench) -> io::Result<bool> {
    let records = DISTINCT_RECORDS / data::BLOCKS * bench.blocks;
    // Other inputs repeat one block, which would make duplicates.
    let file = bench.file("distinct", bench.keeps_inputs, |file| {
        let (mut out, mut rng) = (BufWriter::new(file), Rng::with_seed(3));
        for number in 1..=records {
            out.write_all(writers::puzzle(&Sample::new(number, &mut rng)).as_bytes())?;
        }
        out.flush()
    })?;
    let program = Program::new(&bench.ours, &["check", "--distinct", "--partial"], &file.path);
    let output = program.output()?;
    if !(output.status.success() && checks::counts_grids(&output.stdout, records)) {
        println!("\n`check --distinct`: WRONG OUTPUT");
        return Ok(false);
    }
    let (time, memory) = program.time_and_memory(None).unzip();
    let (time, peak) = (cell(time, 0, " ms"), cell(memory, 1, " MiB"));
    println!("\n`check --distinct` on {records} puzzles: {time}, {peak}.");
    if let Some(memory) = memory {
        let target = format!("Target {MOST_MEBIBYTES} MiB");
        println!("{}.", verdict(&target, memory <= MOST_MEBIBYTES));
    }
    Ok(true)
}

/// Complete grids, most with many symmetries. The last two are valid only in rows and columns.
fn complete_grids() -> [(&'static str, Cells); 4] {
    let grid = |value: fn(usize, usize) -> usize| {
        std::array::from_fn(|at| b'1' + value(at / 9, at % 9) as u8)
    };
    [
        ("an ordinary solution", solved(&mut Rng::with_seed(4))),
        ("the most symmetric solution", grid(|r, c| (r + c / 3) % 3 * 3 + (r / 3 + c) % 3)),
        ("the cyclic square", grid(|r, c| (r + c) % 9)),
        ("the square of cyclic blocks", grid(|r, c| (r / 3 + c / 3) % 3 * 3 + (r + c) % 3)),
    ]
}

fn line(cells: &Cells, keeps: Pattern) -> String {
    let cell = |(at, &digit)| if keeps(at / 9, at % 9, digit) { char::from(digit) } else { '.' };
    cells.iter().enumerate().map(cell).collect()
}

/// Times whole processes of one record each. Returns whether every output was right.
pub fn slowest_forms(bench: &Bench) -> io::Result<bool> {
    println!("\n| Slowest canonical form | Found in | ms | Target |\n|---|---|--:|---|");
    let kinds = [("grid", 1, MOST_MILLISECONDS_A_GRID), ("pair", 2, MOST_MILLISECONDS_A_PAIR)];
    for (kind, count, most) in kinds {
        let (mut slowest, mut found_in) = (0.0, String::new());
        for (whole, cells) in complete_grids() {
            for (part, keeps) in PATTERNS {
                let pair = [line(&cells, keeps), line(&cells, |_, _, _| true)];
                let Some(time) = time_record(bench, &pair[..count])? else {
                    println!("| {kind} | {part} of {whole} | WRONG OUTPUT |");
                    return Ok(false);
                };
                if time > slowest {
                    (slowest, found_in) = (time, format!("{part} of {whole}"));
                }
            }
        }
        let verdict = verdict(&format!("{most} ms"), slowest <= most);
        println!("| {kind} | {found_in} | {slowest:.1} | {verdict} |");
    }
    Ok(true)
}

/// The milliseconds for a record of these grids, unless its output differs from the library's.
fn time_record(bench: &Bench, lines: &[String]) -> io::Result<Option<f64>> {
    let file =
        bench.file("slowest-form", false, |mut file| writeln!(file, "{}", lines.join(",")))?;
    let program = Program::new(&bench.ours, &["--by", "canonical", "--partial"], &file.path);
    let grids: Vec<Grid> = lines.iter().filter_map(|line| forms::parsed(line)).collect();
    let symmetry = Symmetry::canonical(&grids);
    let expected = grids.iter().map(|grid| Some(symmetry.apply(grid)));
    let output = program.output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    if !(output.status.success() && text.trim_end().split(',').map(forms::parsed).eq(expected)) {
        return Ok(None);
    }
    let ([time], []) = race([&program], [], ROUNDS)?;
    Ok(Some(time))
}
