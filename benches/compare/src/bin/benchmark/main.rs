//! Builds the command, makes the data, checks every output, and prints the timings as Markdown.
//!
//! The modules are in layers, and each uses only those of earlier layers:
//!
//! 1. `sample`, `data`, `settings`, `targets`: grids, texts, arguments and verdicts.
//! 2. `writers`, `checks`, `forms`, `timing`: making inputs, checking outputs, running programs.
//! 3. `row`, and then `rows`: what is timed.
//! 4. `collections`, and then `growth`, `limits` and `one_grid`: the tables that are printed.

mod checks;
mod collections;
mod data;
mod forms;
mod growth;
mod limits;
mod one_grid;
mod row;
mod rows;
mod sample;
mod settings;
mod targets;
mod timing;
mod writers;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

use collections::Bench;
use settings::{Settings, USAGE};

fn main() -> io::Result<ExitCode> {
    let Some(settings) = Settings::parse(env::args().skip(1)) else {
        eprintln!("{USAGE}");
        return Ok(ExitCode::from(2));
    };
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let product = package.join("../..");
    let bench = Bench {
        ours: settings.binary.clone().map_or_else(|| build(&product, "sudoku-transpose"), Ok)?,
        other: settings.against.clone(),
        peer: build(package, "peer")?,
        folder: settings.keep.clone().unwrap_or_else(|| package.join("target/data")),
        keeps_inputs: settings.keep.is_some(),
        blocks: if settings.small { 1 } else { data::BLOCKS },
    };
    fs::create_dir_all(&bench.folder)?;

    let mut rows = rows::all();
    rows.retain(|row| settings.selects(&row.name));
    let mut is_all_right = rows.is_empty() || bench.print_times(&rows)?;
    if settings.ten_times {
        bench.print_growth(&rows);
    }
    if settings.selects("distinct, peak memory") {
        is_all_right &= limits::distinct_memory(&bench)?;
    }
    if settings.selects("canonical, slowest grid and pair") {
        is_all_right &= limits::slowest_forms(&bench)?;
    }
    if settings.selects("unique, slowest puzzle") {
        is_all_right &= one_grid::slowest_puzzles();
    }
    if settings.selects("growth") {
        growth::print(&bench)?;
    }
    if settings.selects("one grid, start to exit") {
        let grid = product.join("fixtures/solved.txt");
        one_grid::start_to_exit(&bench.ours, bench.other.as_deref(), &grid)?;
    }
    if settings.selects("one grid, region threads") {
        one_grid::region_threads();
    }
    if settings.selects("one grid, slowest repair") {
        one_grid::repair();
    }
    Ok(ExitCode::from(u8::from(!is_all_right)))
}

fn build(package: &Path, binary: &str) -> io::Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--target-dir", "target", "--bin", binary]);
    let is_built = cargo.current_dir(package).status()?.success();
    let path = package.join("target/release").join(binary);
    is_built.then_some(path).ok_or(io::Error::other("the build failed"))
}
