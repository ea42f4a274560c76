//! The `sudoku-transpose` command: arguments, files and the terminal. The library does the rest.

mod args;
mod destination;
mod input;
mod manual;
mod progress;
mod reporter;
mod run;
mod settings;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(run::run(args::parse()) as u8)
}
