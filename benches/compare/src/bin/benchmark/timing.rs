//! Runs whole processes, and times them side by side.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(Clone)]
pub struct Program(Vec<OsString>);

impl Program {
    pub fn new(program: impl AsRef<OsStr>, args: &[&str], input: &Path) -> Self {
        let args = args.iter().map(OsStr::new);
        let words = [program.as_ref()].into_iter().chain(args).chain([input.as_os_str()]);
        Self(words.map(OsString::from).collect())
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Fails unless it writes the grids in `expected`, whatever its line ends.
    pub fn check(&self, expected: &Path) -> io::Result<()> {
        let (output, expected) =
            (self.command().stdout(Stdio::piped()).output()?, fs::read(expected)?);
        let status = i32::from(expected.is_empty());
        let is_solid = |byte: &&u8| **byte != b'\r';
        let is_same = output.stdout.iter().filter(is_solid).eq(expected.iter().filter(is_solid));
        if is_same && output.status.code() == Some(status) {
            return Ok(());
        }
        Err(io::Error::other(format!("{:?} gave a wrong result", self.0)))
    }

    /// In MiB, from GNU time.
    pub fn peak_memory(&self) -> Option<f64> {
        let mut time = Command::new("time");
        let report = time.args(["-f", "%M"]).args(&self.0).stdout(Stdio::null()).output().ok()?;
        let kibibytes: f64 =
            String::from_utf8_lossy(&report.stderr).lines().last()?.parse().ok()?;
        Some(kibibytes / 1024.0)
    }
}

/// Each program's median, in milliseconds. They take turns, so that noise falls on all alike.
pub fn race(programs: &[Program], rounds: usize) -> io::Result<Vec<f64>> {
    let mut times = vec![Vec::new(); programs.len()];
    for _ in 0..rounds {
        for (program, times) in programs.iter().zip(&mut times) {
            let start = Instant::now();
            program.command().status()?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    Ok(times.into_iter().map(median).collect())
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
