//! Parses the command line, and catches a command that is misplaced or misspelt.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{CommandFactory, FromArgMatches};

use crate::args::Cli;
use crate::input::display_name;
use crate::reporter::Status;
use crate::usage;

/// Words that people expect to be commands, and what to do instead.
const GUESSES: [(&str, &str); 5] = [
    ("transpose", "to transpose, give no command: `sudoku-transpose FILE`"),
    ("help", "did you mean `--help`?"),
    ("version", "did you mean `--version`?"),
    ("validate", "did you mean `check`?"),
    ("verify", "did you mean `check`?"),
];
/// A misspelt word may have one slip, and one more for each this many letters.
const LETTERS_PER_SLIP: usize = 6;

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
        && let Some(advice) = what_was_meant(word)
    {
        let word = display_name(word);
        return Err(usage::error(format!("there is no command or file `{word}`; {advice}")));
    }
    let is_for_the_main_command =
        |word: &OsString| ["--by", "--seed", "--copies"].iter().any(|flag| word == flag);
    if parsed.is_err()
        && words.get(1).is_some_and(|word| word == "check" || word == "convert")
        && words.iter().any(is_for_the_main_command)
    {
        return Err(usage::error(
            "--by, --seed and --copies go with no command: `sudoku-transpose --by flip FILE`",
        ));
    }
    parsed.map_err(|error| {
        // clap quotes the argument at fault, which may hold escape sequences or a password.
        let harmless: Vec<OsString> = words.iter().map(|word| display_name(word).into()).collect();
        usage::report(&parse(&harmless).err().unwrap_or(error))
    })
}

fn parse(words: &[OsString]) -> Result<Cli, clap::Error> {
    Cli::from_arg_matches_mut(&mut usage::command().try_get_matches_from(words)?)
}

/// Advice for a word that names no file and is nearly a command.
fn what_was_meant(word: &OsStr) -> Option<String> {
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
        |name: &str| strsim::osa_distance(&typed, name) <= 1 + name.len() / LETTERS_PER_SLIP;
    match command.get_subcommands().map(clap::Command::get_name).find(|name| is_near(name)) {
        Some(name) => Some(format!("did you mean `{name}`?")),
        None => GUESSES.iter().find(|(name, _)| is_near(name)).map(|&(_, advice)| advice.into()),
    }
}
