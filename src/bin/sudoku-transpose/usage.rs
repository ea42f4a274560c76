//! Parses the command line, and catches a command that is misplaced or misspelt. Prints usage
//! errors and help in the style that `--error-format` and `--color` ask for.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, FromArgMatches, ValueEnum};

use crate::args::{Cli, ErrorFormat, SHORT_TEMPLATE, heading};
use crate::input::display_name;
use crate::reporter::{Reporter, Status, print_json};

/// Words that people expect to be commands, and what to do instead.
const GUESSES: [(&str, &str); 5] = [
    ("transpose", "to transpose, give no command: `sudoku-transpose FILE`"),
    ("help", "did you mean `--help`?"),
    ("version", "did you mean `--version`?"),
    ("validate", "did you mean `check`?"),
    ("verify", "did you mean `check`?"),
];
/// A misspelt command may have one typo, and one more for each this many letters.
const LETTERS_PER_TYPO: usize = 6;

/// The arguments, or the status to end with after help or a usage error.
pub fn arguments() -> Result<Cli, Status> {
    // On Windows the shell leaves `*.txt` for the program to expand.
    let mut words: Vec<OsString> = wild::args_os().collect();
    let mut parsed = parse(&words);
    // After an option, clap takes `check` in `--partial check grid.txt` for a file.
    if let Ok(Cli { command: None, transpose, .. }) = &parsed
        && let Some(first) = transpose.read.inputs.first()
        && (first == "check" || first == "convert")
        && let Some(at) =
            words.iter().take_while(|&word| word != "--").position(|word| word == first)
    {
        words[1..=at].rotate_right(1);
        parsed = parse(&words);
    }
    let in_place_of_command = match &parsed {
        Ok(cli) => cli.transpose.read.inputs.first(),
        Err(error) => words.get(1).filter(|_| error.use_stderr()),
    };
    if let Some(word) = in_place_of_command
        && let Some(advice) = suggestion(word)
    {
        let word = display_name(word);
        return Err(error(format!("there is no command or file `{word}`; {advice}")));
    }
    let is_for_the_main_command =
        |word: &OsString| ["--by", "--seed", "--copies"].iter().any(|flag| word == flag);
    if parsed.is_err()
        && words.get(1).is_some_and(|word| word == "check" || word == "convert")
        && words.iter().any(is_for_the_main_command)
    {
        return Err(error(
            "--by, --seed and --copies go with no command: `sudoku-transpose --by flip FILE`",
        ));
    }
    parsed.map_err(|error| {
        // clap quotes the argument at fault, which may hold escape sequences or a password.
        let harmless: Vec<OsString> = words.iter().map(|word| display_name(word).into()).collect();
        report(&parse(&harmless).err().unwrap_or(error))
    })
}

fn parse(words: &[OsString]) -> Result<Cli, clap::Error> {
    Cli::from_arg_matches_mut(&mut command().try_get_matches_from(words)?)
}

/// Advice for a word that names no file and is nearly a command.
fn suggestion(word: &OsStr) -> Option<String> {
    let word = word.to_str().filter(|word| word.chars().all(char::is_alphabetic))?;
    if Path::new(word).symlink_metadata().is_ok() {
        return None;
    }
    let command = Cli::command();
    if command.find_subcommand(word).is_some() {
        return None;
    }
    let typed = word.to_lowercase();
    let is_near =
        |name: &str| strsim::osa_distance(&typed, name) <= 1 + name.len() / LETTERS_PER_TYPO;
    match command.get_subcommands().map(clap::Command::get_name).find(|name| is_near(name)) {
        Some(name) => Some(format!("did you mean `{name}`?")),
        None => GUESSES.iter().find(|(name, _)| is_near(name)).map(|&(_, advice)| advice.into()),
    }
}

/// Prints a usage error, and gives the status to end with. Names in `message` must be escaped.
#[must_use]
pub fn error(message: impl Display) -> Status {
    report(&command().error(ErrorKind::ValueValidation, message))
}

/// Prints what clap has to say: an error, the help or the version.
#[must_use]
fn report(error: &clap::Error) -> Status {
    if !error.use_stderr() {
        return print_help(error);
    }
    if typed_value("--error-format") == Some(ErrorFormat::Json) {
        let text = error.render().to_string();
        let mut paragraphs = text.trim_start_matches("error: ").split("\n\n").map(on_one_line);
        let message = paragraphs.next().unwrap_or_default();
        let tip = paragraphs.find_map(|text| Some(text.strip_prefix("tip: ")?.to_owned()));
        let help = tip.as_deref().unwrap_or("`--help` lists the options");
        print_json("sudoku::usage", "error", &message, Some(help));
    } else {
        // A failure to write to stderr has nowhere to be reported.
        error.print().ok();
    }
    Status::Failed
}

/// Prints the help or the version, which clap hands over as an error.
#[must_use]
fn print_help(help: &clap::Error) -> Status {
    let format = typed_value("--error-format").unwrap_or(ErrorFormat::Full);
    let color = typed_value("--color").unwrap_or(ColorChoice::Auto);
    let mut reporter = Reporter::new(format, color, false);
    if let Err(error) = help.print().and_then(|()| io::stdout().flush()) {
        reporter.write_failed("<stdout>", &error);
    }
    reporter.status
}

/// clap's definition of the command, with the colours that were asked for.
fn command() -> clap::Command {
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
