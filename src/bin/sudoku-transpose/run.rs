//! Takes each input through the job, and says how it went.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::ColorChoice;
use sudoku_transpose::{Diagnostic, Extension, NamedFile, Outlet, Summary, Task};

use crate::args::{Cli, Command, ErrorFormat};
use crate::destination::{Destination, Replacement};
use crate::input::folder::{self, Entry};
use crate::input::{Source, display_name, prompt};
use crate::marking::Marking;
use crate::progress::Progress;
use crate::reporter::{Reporter, Status};
use crate::settings::Settings;
use crate::{completions, compression, manual};

const STDOUT: &str = "<stdout>";

/// Runs the command, and returns its exit status. `Err` is bad usage, which has been reported.
pub fn run(cli: Cli) -> Result<Status, Status> {
    let mut settings = match cli.command {
        None => Settings::for_transposing(&cli.symmetry, cli.transpose)?,
        Some(Command::Convert(args)) => Settings::for_writing(Task::Convert, args)?,
        Some(Command::Check(args)) => Settings::for_checking(args)?,
        Some(Command::Completions { shell }) => return Ok(print(Ok(completions::script(shell)))),
        Some(Command::Man) => return Ok(print(manual::page())),
    };
    let out_name = settings.out.as_ref().map_or(STDOUT.into(), |out| display_name(out.as_os_str()));
    if let Err(error) = run_inputs(&mut settings, &out_name) {
        settings.reporter.write_failed(&out_name, &error);
        // The pipe was closed, so some of the input may never have been checked.
        if settings.reporter.status == Status::Valid {
            return Ok(Status::PipeClosed);
        }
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

/// Runs the job on every input. Only a failure to write is returned; others are reported.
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
    let outlet = outlet(settings, &arguments);
    let mut out = Destination::open(settings.out.as_deref(), outlet == Outlet::InPlace)?;
    let file = settings.out.as_deref().and_then(|out| named_file(out, outlet, &arguments));
    settings.job = settings.job.clone().outlet(outlet).named_file(file);
    for source in &settings.distinct_from {
        let added = match source.open(settings.timeout, None) {
            Ok(input) => settings.job.distinct_from(&source.name(), input),
            Err(error) => Err(source.unreadable(&error).into()),
        };
        if let Err(error) = added {
            settings.reporter.bad_reference(error.diagnostics());
            return Ok(());
        }
    }
    let (mut is_valid, mut is_whole) = (true, true);
    let count = arguments.len();
    for (number, argument) in (1..).zip(arguments) {
        // As with `cp`, a last name may have been meant for the result.
        let may_be_output =
            number == count && count > 1 && !settings.is_check() && settings.out.is_none();
        let folder = argument.path().filter(|path| settings.is_check() && path.is_dir());
        let is_named = count > 1 || folder.is_some();
        let is_output = |file: &Source| out.streams_into(file);
        let Settings { reads_logs, reporter, .. } = settings;
        let entries = match folder {
            Some(folder) => folder::entries(folder, *reads_logs, is_output, reporter),
            None => vec![Entry::Input(argument)],
        };
        let are_several =
            count > 1 || entries.iter().filter(|each| matches!(each, Entry::Input(_))).count() > 1;
        for entry in entries {
            let source = match entry {
                Entry::Input(source) => source,
                Entry::Skipped { name, why } => {
                    settings.job.skip(&name, Ok(&why), &mut out)?;
                    continue;
                }
            };
            let Settings { marking, timeout, reporter, .. } = settings;
            if marking
                .as_mut()
                .is_some_and(|marking| !marking.prepare(*timeout, are_several, reporter))
            {
                return Ok(());
            }
            let summary = run_input(settings, &source, may_be_output, &mut out)?;
            print_summary(settings, &summary, &source.name(), is_named, &mut out)?;
            is_valid &= summary.invalid == 0;
            is_whole &= summary.is_whole && !summary.has_doubts;
        }
    }
    settings.job.finish(&mut out)?;
    // `--skip-invalid` may drop the grids that it names, but not an unread rest or all of them.
    let is_worth_keeping = is_whole && (is_valid || settings.skips_invalid) && !out.is_empty();
    let Some(new_file) = out.finish()? else { return Ok(()) };
    if !is_worth_keeping
        || (outlet == Outlet::InPlace && !reads_back(settings, &new_file, out_name)?)
    {
        settings.reporter.note(&format!("nothing was written to {out_name}"));
        return Ok(());
    }
    for warning in new_file.commit()? {
        settings.reporter.warning("sudoku::io", &format!("{out_name} was written, but {warning}"));
    }
    Ok(())
}

/// Whether `new_file` gives the grids that the job meant to write. If not, an error has said so.
fn reads_back(settings: &mut Settings, new_file: &Replacement, name: &str) -> io::Result<bool> {
    let Err(error) = settings.job.read_back(name, new_file.content()?) else { return Ok(true) };
    error.diagnostics().iter().for_each(|each| settings.reporter.diagnostic(each));
    Ok(false)
}

fn outlet(settings: &Settings, inputs: &[Source]) -> Outlet {
    match &settings.out {
        None if io::stdout().is_terminal() => Outlet::Terminal,
        Some(out) if inputs.iter().any(|input| input.is_file_at(out)) => Outlet::InPlace,
        _ => Outlet::Stream,
    }
}

/// What the output plan needs to know of the file `out`, if its extension names a format.
fn named_file(out: &Path, outlet: Outlet, inputs: &[Source]) -> Option<NamedFile> {
    let (name, _) = compression::extensions(out);
    let extension = match name.as_str() {
        "json" => Extension::Json,
        "jsonl" | "ndjson" => Extension::JsonLines,
        "sdm" => Extension::Sdm,
        "csv" => Extension::Csv,
        "tsv" => Extension::Tsv,
        _ => return None,
    };
    let is_named_like_the_input =
        inputs.first().is_some_and(|first| first.extension() == name) || outlet == Outlet::InPlace;
    Some(NamedFile { extension, is_named_like_the_input, joins_inputs: inputs.len() > 1 })
}

fn run_input(
    settings: &mut Settings,
    source: &Source,
    may_be_output: bool,
    out: &mut Destination,
) -> io::Result<Summary> {
    let Settings { job, reporter, marking, .. } = settings;
    let name = source.name();
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound if may_be_output => {
            let help = format!("every name is an input; to write to this one, pass `--out {name}`");
            source.cannot_read(error, &help)
        }
        _ => source.unreadable(&error),
    };
    // Grids that scroll past, or are being typed, would garble the progress bar.
    let is_busy = (out.is_terminal() && settings.task != Task::Check)
        || (matches!(source, Source::Stdin) && io::stdin().is_terminal());
    let progress = Progress::default();
    let shown = (!is_busy && reporter.shows_progress()).then_some(&progress);
    let opened = if out.streams_into(source) {
        let help = "redirect the output to another file; `--out` can replace an input safely";
        Err(source.cannot_read("it is also the output", help))
    } else {
        source.open(settings.timeout, shown).map_err(unreadable)
    };
    let mut report = |diagnostic: Diagnostic| progress.suspend(|| reporter.diagnostic(&diagnostic));
    match (opened, marking.as_mut().and_then(Marking::reference)) {
        (Ok(input), Some(reference)) => job.compare(&name, input, reference, out, report),
        (Ok(input), None) => job.append(&name, input, out, report),
        (Err(why), _) => {
            report(why.clone());
            job.skip(&name, Err(&why), out).map(|()| Summary::default())
        }
    }
}

/// Prints the notes on one input, and its verdict. With `is_named`, the verdict has its name.
fn print_summary(
    settings: &mut Settings,
    summary: &Summary,
    name: &str,
    is_named: bool,
    out: &mut Destination,
) -> io::Result<()> {
    if summary.has_bad_reference {
        settings.reporter.bad_reference(&[]);
    }
    let reporter = &settings.reporter;
    summary.notes.iter().for_each(|note| reporter.note(&format!("{name}: {note}")));
    if summary.is_abridged {
        reporter.note(&format!("{name} has more errors; `--max-errors 0` shows them all"));
    }
    if settings.job.transposes() && summary.lone_grid.is_some_and(|grid| grid == grid.transposed())
    {
        reporter.note(&format!("{name} is symmetric: it equals its own transpose"));
    }
    if !settings.is_check() && summary.invalid > 0 && summary.valid > 0 && !summary.has_doubts {
        let remedy = match settings.skips_invalid {
            true => "the invalid ones were skipped",
            false => "`--skip-invalid` goes on past the invalid ones",
        };
        reporter.note(&format!("{name} has {summary}; {remedy}"));
    }
    let prefix = if is_named { format!("{name}: ") } else { String::new() };
    settings.reporter.summarize(&prefix, summary.is_abridged);
    if !settings.is_check() || settings.task.is_report() || settings.reporter.is_quiet {
        return Ok(());
    }
    if summary.is_whole || summary.invalid > 0 {
        writeln!(out, "{prefix}{summary}")?;
    } else if is_named {
        writeln!(out, "{prefix}Unreadable")?;
    }
    summary.score().map_or(Ok(()), |score| writeln!(out, "{prefix}{score}"))
}
