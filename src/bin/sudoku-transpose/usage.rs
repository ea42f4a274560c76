//! Usage errors and help, in the style that `--error-format` and `--color` ask for.

use std::ffi::OsString;
use std::fmt::Display;

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, ValueEnum};

use crate::args::{Cli, ErrorFormat, SHORT_TEMPLATE, heading};
use crate::reporter::{Status, print_json};

/// Prints a usage error, and gives the status to end with. Names in `message` must be escaped.
#[must_use]
pub fn error(message: impl Display) -> Status {
    report(&command().error(ErrorKind::ValueValidation, message))
}

/// Prints what clap has to say: an error, the help or the version.
#[must_use]
pub fn report(error: &clap::Error) -> Status {
    if error.use_stderr() && typed_value("--error-format") == Some(ErrorFormat::Json) {
        let text = error.render().to_string();
        let mut paragraphs = text.trim_start_matches("error: ").split("\n\n").map(on_one_line);
        let message = paragraphs.next().unwrap_or_default();
        let tip = paragraphs.find_map(|text| Some(text.strip_prefix("tip: ")?.to_owned()));
        let help = tip.as_deref().unwrap_or("`--help` lists the options");
        print_json("sudoku::usage", "error", &message, Some(help));
    } else {
        error.print().ok();
    }
    if error.use_stderr() { Status::Failed } else { Status::Valid }
}

/// clap's definition of the command, with the colours that were asked for.
pub fn command() -> clap::Command {
    let command = Cli::command().color(typed_value("--color").unwrap_or(ColorChoice::Auto));
    match std::env::args_os().any(|word| word == "--help") {
        true => with_headings(command).mut_subcommands(with_headings),
        false => command.help_template(SHORT_TEMPLATE),
    }
}

fn with_headings(command: clap::Command) -> clap::Command {
    command.mut_args(|arg| match heading(arg.get_id().as_str()) {
        Some(heading) => arg.help_heading(heading),
        None => arg,
    })
}

/// An option's value, read without clap, which stops at the first mistake.
fn typed_value<T: ValueEnum>(option: &str) -> Option<T> {
    let words: Vec<OsString> = std::env::args_os().take_while(|word| word != "--").collect();
    words.iter().enumerate().find_map(|(at, word)| {
        let value = match word.to_str()?.strip_prefix(option)? {
            "" => words.get(at + 1)?.to_str()?,
            rest => rest.strip_prefix('=')?,
        };
        T::from_str(value, false).ok()
    })
}

fn on_one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<&str>>().join(" ")
}
