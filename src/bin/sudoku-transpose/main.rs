//! The `sudoku-transpose` command: arguments, files and the terminal. It uses only the library's
//! public items, and leaves everything about Sudoku to them.

mod args;
mod completions;
mod compression;
mod destination;
mod input;
mod manual;
mod marking;
mod progress;
mod reporter;
mod run;
mod settings;
mod usage;

use std::process::ExitCode;

fn main() -> ExitCode {
    let (Ok(status) | Err(status)) = usage::arguments().and_then(run::run);
    ExitCode::from(status as u8)
}
