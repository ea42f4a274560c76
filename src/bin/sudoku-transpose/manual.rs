//! The completion scripts and the manual page, made from the clap definition.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::args::Cli;

/// Into a buffer, because clap_complete panics on a write error.
pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
    script
}

/// One page for the whole command, since it is printed and not installed as several.
pub fn page() -> io::Result<Vec<u8>> {
    let mut command = Cli::command();
    let check_only: Vec<clap::Arg> = (command.find_subcommand("check").into_iter())
        .flat_map(clap::Command::get_arguments)
        .filter(|own| command.get_arguments().all(|shared| shared.get_id() != own.get_id()))
        .map(|own| own.clone().help_heading("Options of check"))
        .collect();
    command = command.args(check_only);
    let mut page = Vec::new();
    Man::new(command).render(&mut page)?;
    Ok(page)
}
