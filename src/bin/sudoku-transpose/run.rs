//! Takes each input through the job, and says how it went.

use std::io::{self, IsTerminal, Write};

use clap::ColorChoice;
use sudoku_transpose::{Diagnostic, Summary, Task};

use crate::args::{Cli, Command, ErrorFormat};
use crate::destination::Destination;
use crate::input::{Source, display_name, folder, prompt};
use crate::progress::Progress;
use crate::reporter::{Reporter, Status};
use crate::settings::Settings;
use crate::{completions, manual};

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
    let mut arguments = std::mem::take(&mut settings.inputs);
    if arguments.is_empty() {
        match if io::stdin().is_terminal() { prompt::ask() } else { Ok(Source::Stdin) } {
            Ok(source) => arguments.push(source),
            Err(error) => {
                settings.reporter.diagnostic(&Source::Stdin.unreadable(&error));
                return Ok(());
            }
        }
    }
    let mut out = Destination::open(settings.out.as_deref())?;
    let (mut is_valid, mut is_whole) = (true, true);
    let is_one_of_several = arguments.len() > 1;
    for argument in arguments {
        let folder = argument.path().filter(|path| settings.is_check() && path.is_dir());
        let is_named = is_one_of_several || folder.is_some();
        let sources = match folder {
            Some(folder) => folder::grid_files(folder, &out, &mut settings.reporter),
            None => vec![argument],
        };
        for source in sources {
            let summary = run_input(settings, &source, &mut out)?;
            conclude(settings, &summary, &source.name(), is_named, &mut out)?;
            is_valid &= summary.invalid == 0;
            is_whole &= summary.is_whole;
        }
    }
    // Skipping drops the grids that it names, never an unread rest or everything.
    let is_worth_keeping = is_whole && (is_valid || settings.skips_invalid) && !out.is_empty();
    if out.is_all_or_nothing() && !is_worth_keeping {
        settings.reporter.note(&format!("nothing was written to {out_name}"));
        return Ok(());
    }
    for warning in out.commit()? {
        settings.reporter.warning(&format!("{out_name} was written, but {warning}"));
    }
    Ok(())
}

fn run_input(
    settings: &mut Settings,
    source: &Source,
    out: &mut Destination,
) -> io::Result<Summary> {
    let Settings { job, reporter, .. } = settings;
    let name = source.name();
    if out.streams_into(source) {
        let message = format!("cannot read {name}: it is also the output");
        let help = "redirect the output to another file; `--out` can replace an input safely";
        reporter.diagnostic(&Diagnostic::io(&name, &message, help));
        return Ok(Summary::default());
    }
    // Grids that scroll past, or are being typed, would tear the bar.
    let is_busy = (out.is_terminal() && settings.task != Task::Check)
        || (matches!(source, Source::Stdin) && io::stdin().is_terminal());
    let progress = Progress::default();
    let shown = (!is_busy && reporter.shows_progress()).then_some(&progress);
    match source.open(settings.timeout, reporter, shown) {
        Ok(reader) => job.run(&name, reader, out, |diagnostic| {
            progress.suspend(|| reporter.diagnostic(&diagnostic));
        }),
        Err(error) => {
            progress.suspend(|| reporter.diagnostic(&source.unreadable(&error)));
            Ok(Summary::default())
        }
    }
}

/// The notes on one input, and its verdict.
fn conclude(
    settings: &Settings,
    summary: &Summary,
    name: &str,
    is_named: bool,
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
    match (summary.is_whole || summary.invalid > 0, is_named) {
        (true, true) => writeln!(out, "{name}: {summary}"),
        (true, false) => writeln!(out, "{summary}"),
        (false, true) => writeln!(out, "{name}: Unreadable"),
        (false, false) => Ok(()),
    }
}
