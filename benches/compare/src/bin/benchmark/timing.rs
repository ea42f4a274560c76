//! Runs whole processes, and times them side by side.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread;
use std::time::Instant;

use crate::data::Text;

/// A program that has used this many milliseconds sits out the remaining rounds of a race.
const TIME_ALLOWED: f64 = 2000.0;

/// The exit status of a program that ran past its time-out.
pub const TIMED_OUT: i32 = 124;

pub struct Program(Vec<OsString>);

/// What one run cost, and how it ended.
pub struct Run {
    pub milliseconds: f64,
    pub mebibytes: f64,
    pub status: Option<i32>,
}

impl Program {
    pub fn new(program: impl AsRef<OsStr>, args: &[&str], input: &Path) -> Self {
        let args = args.iter().map(OsStr::new);
        let words = [program.as_ref()].into_iter().chain(args).chain([input.as_os_str()]);
        Self(words.map(OsString::from).collect())
    }

    /// The same program under GNU timeout, which ends it after `seconds` with [`TIMED_OUT`].
    pub fn with_time_out(self, seconds: u32) -> Self {
        Self(["timeout".into(), seconds.to_string().into()].into_iter().chain(self.0).collect())
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    pub fn output(&self) -> io::Result<Output> {
        self.command().stdout(Stdio::piped()).output()
    }

    /// The milliseconds and peak MiB of one [`run`](Self::run).
    pub fn time_and_memory(&self, stdin: Option<&Text>) -> Option<(f64, f64)> {
        self.run(stdin).map(|run| (run.milliseconds, run.mebibytes))
    }

    /// Runs once under GNU time, with `stdin` fed through a pipe.
    pub fn run(&self, stdin: Option<&Text>) -> Option<Run> {
        let start = Instant::now();
        let mut time = Command::new("time");
        time.args(["-f", "%M"]).args(&self.0);
        time.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = time.spawn().ok()?;
        let pipe = child.stdin.take()?;
        let report = thread::scope(|scope| {
            let feeder = scope.spawn(|| stdin.map_or(Ok(()), |text| text.write(pipe)));
            let report = child.wait_with_output();
            feeder.join().ok()?.and(report).ok()
        })?;
        let (milliseconds, status) = (milliseconds_since(start), report.status.code());
        let report = String::from_utf8_lossy(&report.stderr);
        let kibibytes: f64 = report.lines().last()?.parse().ok()?;
        Some(Run { milliseconds, mebibytes: kibibytes / 1024.0, status })
    }
}

/// Each program's median, in milliseconds. They take turns, so that noise falls on all alike.
pub fn race<const N: usize, const M: usize>(
    programs: [&Program; N],
    optional: [Option<&Program>; M],
    rounds: usize,
) -> io::Result<([f64; N], [Option<f64>; M])> {
    let (mut times, mut optional_times) = ([const { Vec::new() }; N], [const { Vec::new() }; M]);
    for _ in 0..rounds {
        let entrants = programs.map(Some).into_iter().chain(optional);
        for (program, times) in entrants.zip(times.iter_mut().chain(&mut optional_times)) {
            if let Some(program) = program.filter(|_| times.iter().sum::<f64>() < TIME_ALLOWED) {
                let start = Instant::now();
                program.command().status()?;
                times.push(milliseconds_since(start));
            }
        }
    }
    Ok((times.map(median), optional_times.map(|times| (!times.is_empty()).then(|| median(times)))))
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
