//! The library with its SIMD fast path off: `general [--partial] FILE`.

use std::fs::File;
use std::io;
use std::process::ExitCode;

use sudoku_transpose::{Job, Options, Rules, Task};

fn main() -> io::Result<ExitCode> {
    let args: Vec<String> = std::env::args().collect();
    let options = Options::new().rules(Rules::Sudoku).partial(args[1] == "--partial");
    let input = File::open(&args[args.len() - 1])?;
    let mut job = Job::new(Task::Transpose, options).fast_path(false);
    let summary = job.run("input", input, io::stdout(), drop)?;
    Ok(ExitCode::from(u8::from(summary.invalid > 0)))
}
