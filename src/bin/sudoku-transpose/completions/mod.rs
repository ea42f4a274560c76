//! The completion scripts, made from the clap definition in `args`, the only module that they use.
//!
//! The scripts for bash and zsh are our own. clap_complete's offer nothing after a command: in bash
//! because of the hyphen in our name, and in zsh because the optional input takes the command.

mod bash;
mod zsh;

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use crate::args::Cli;

pub fn script(shell: Shell) -> Vec<u8> {
    let mut command = Cli::command();
    command.build();
    match shell {
        Shell::Bash => bash::script(&command).into(),
        Shell::Zsh => zsh::script(&command).into(),
        _ => {
            // Into a buffer, because clap_complete panics on a write error.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, env!("CARGO_BIN_NAME"), &mut script);
            if shell == Shell::Fish {
                for_fish(&String::from_utf8_lossy(&script), &command).into()
            } else {
                script
            }
        }
    }
}

/// Makes the script use fish's own test for a command, because clap_complete's test fails on an
/// option that still lacks its value.
fn for_fish(script: &str, main: &Command) -> String {
    let no_command = format!("not __fish_seen_subcommand_from {}", command_names(main).join(" "));
    script[script.find("complete -c").unwrap_or(0)..]
        .replace("__fish_sudoku_transpose_needs_command", &no_command)
        .replace("__fish_sudoku_transpose_using_subcommand", "__fish_seen_subcommand_from")
}

/// Each command with the `case` pattern that picks it. The main one is last, and takes the rest.
fn cases(main: &Command) -> impl Iterator<Item = (&str, &Command)> {
    main.get_subcommands().map(|command| (command.get_name(), command)).chain([("*", main)])
}

fn command_names(main: &Command) -> Vec<&str> {
    main.get_subcommands().map(Command::get_name).collect()
}

/// The names of an option, such as `-o` and `--out`.
fn spellings(arg: &Arg) -> Vec<String> {
    let short = arg.get_short().map(|short| format!("-{short}"));
    short.into_iter().chain(arg.get_long().map(|long| format!("--{long}"))).collect()
}

/// The possible values of `arg`, with spaces between.
fn choices(arg: &Arg) -> String {
    let values = arg.get_possible_values();
    values.iter().map(|value| value.get_name()).collect::<Vec<&str>>().join(" ")
}

fn takes_path(arg: &Arg) -> bool {
    matches!(arg.get_value_hint(), ValueHint::AnyPath | ValueHint::FilePath | ValueHint::DirPath)
}
