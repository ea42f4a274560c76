//! Takes each input through the job, and says how it went.

use std::ffi::OsStr;
use std::io::{self, Write};

use clap::ColorChoice;
use sudoku_transpose::{Diagnostic, Summary, Task};

use crate::args::{Cli, Command, ErrorFormat};
use crate::destination::Destination;
use crate::input::{self, display_name};
use crate::progress::Progress;
use crate::reporter::{Reporter, Status};
use crate::settings::Settings;
use crate::{completions, manual};

const STDIN: &str = "<stdin>";
const STDOUT: &str = "<stdout>";

/// Fails on bad usage, which has been reported.
pub fn run(cli: Cli) -> Result<Status, Status> {
    let mut settings = match cli.command {
        None => Settings::for_writing(Task::Transpose, cli.transpose)?,
        Some(Command::Convert(args)) => Settings::for_writing(Task::Convert, args)?,
        Some(Command::Check(args)) => Settings::for_checking(args)?,
        Some(Command::Completions { shell }) => return Ok(print(Ok(completions::script(shell)))),
        Some(Command::Man) => return Ok(print(manual::page())),
    };
    let out_name = settings.out.as_ref().map_or(STDOUT.into(), |out| display_name(out.as_os_str()));
    if let Err(error) = run_inputs(&mut settings, &out_name) {
        settings.reporter.write_failed(&out_name, &error);
    }
    Ok(settings.reporter.status)
}

fn print(text: io::Result<Vec<u8>>) -> Status {
    let mut reporter = Reporter::new(ErrorFormat::Full, ColorChoice::Auto, false);
    if let Err(error) = text.and_then(|text| io::stdout().write_all(&text)) {
        reporter.write_failed(STDOUT, &error);
    }
    reporter.status
}

/// Fails only in writing.
fn run_inputs(settings: &mut Settings, out_name: &str) -> io::Result<()> {
    let mut inputs = std::mem::take(&mut settings.inputs);
    if inputs.is_empty() {
        match input::default_input() {
            Ok(default) => inputs.push(default),
            Err(error) => {
                settings.reporter.diagnostic(&unreadable(STDIN, "-".as_ref(), &error));
                return Ok(());
            }
        }
    }
    let mut out = Destination::open(settings.out.as_deref())?;
    let (mut is_valid, mut is_whole) = (true, true);
    for argument in &inputs {
        let name = if argument == "-" { STDIN.to_owned() } else { display_name(argument) };
        let summary = run_input(settings, argument, &name, &mut out)?;
        conclude(settings, &summary, &name, inputs.len() > 1, &mut out)?;
        is_valid &= summary.invalid == 0;
        is_whole &= summary.is_whole;
    }
    // Skipping drops the grids that it names, never an unread rest or everything.
    if let Destination::File(file) = &out
        && !(is_whole && (is_valid || settings.skips_invalid) && file.metadata()?.len() > 0)
    {
        settings.reporter.note(&format!("nothing was written to {out_name}"));
        return Ok(());
    }
    out.commit()
}

fn run_input(
    settings: &mut Settings,
    argument: &OsStr,
    name: &str,
    out: &mut Destination,
) -> io::Result<Summary> {
    let Settings { job, reporter, .. } = settings;
    let input = match input::open(argument, settings.timeout) {
        Ok(input) => input,
        Err(error) => {
            reporter.diagnostic(&unreadable(name, argument, &error));
            return Ok(Summary::default());
        }
    };
    // Grids that scroll past, or are being typed, would tear the bar.
    let is_busy = (out.is_terminal() && settings.task != Task::Check)
        || (argument == "-" && io::IsTerminal::is_terminal(&io::stdin()));
    let progress = Progress::default();
    let reader = progress.track(input, !is_busy && reporter.shows_progress());
    job.run(name, reader, out, |diagnostic| progress.suspend(|| reporter.diagnostic(&diagnostic)))
}

fn unreadable(name: &str, argument: &OsStr, error: &io::Error) -> Diagnostic {
    let help = match input::as_url(argument) {
        Some(_) => "check the address; `--timeout` sets how long to wait for the server",
        None => "an input is the path of a readable file, an http(s) URL, or `-` for stdin",
    };
    Diagnostic::io(name, &format!("cannot read {name}: {error}"), help)
}

/// The notes on one input, and its verdict.
fn conclude(
    settings: &Settings,
    summary: &Summary,
    name: &str,
    is_one_of_several: bool,
    out: &mut Destination,
) -> io::Result<()> {
    let reporter = &settings.reporter;
    if summary.is_abridged {
        reporter.note(&format!("{name} has more errors; `--max-errors 0` shows them all"));
    }
    if settings.task == Task::Transpose
        && summary.lone_grid.is_some_and(|grid| grid == grid.transposed())
    {
        reporter.note(&format!("{name} is symmetric: it equals its own transpose"));
    }
    if !settings.is_check() && summary.invalid > 0 && summary.valid > 0 {
        let remedy = if settings.skips_invalid {
            "the invalid ones were skipped"
        } else {
            "`--skip-invalid` goes on past the invalid ones"
        };
        reporter.note(&format!("{name} has {summary}; {remedy}"));
    }
    if !settings.is_check() || reporter.is_quiet {
        return Ok(());
    }
    match (summary.is_whole || summary.invalid > 0, is_one_of_several) {
        (true, true) => writeln!(out, "{name}: {summary}"),
        (true, false) => writeln!(out, "{summary}"),
        (false, true) => writeln!(out, "{name}: Unreadable"),
        (false, false) => Ok(()),
    }
}
