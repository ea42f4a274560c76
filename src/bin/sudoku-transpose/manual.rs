//! The manual page, made from the clap definition.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use crate::args::{Cli, EXAMPLES, EXIT_STATUS};

/// Renders one page for all the commands, since it is printed and not installed as several.
pub fn page() -> io::Result<Vec<u8>> {
    let mut command = Cli::command();
    let check_only: Vec<clap::Arg> = (command.find_subcommand("check").into_iter())
        .flat_map(clap::Command::get_arguments)
        .filter(|own| command.get_arguments().all(|shared| shared.get_id() != own.get_id()))
        .map(|own| own.clone().help_heading("Options of check"))
        .collect();
    // clap_mangen leaves out the help of an option that `-h` hides.
    command = command.args(check_only).mut_args(|arg| arg.hide_short_help(false));
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    writeln!(page, ".SH COMMANDS\nWith no command, the grids are validated and transposed.")?;
    for each in command.get_subcommands() {
        let about = each.get_about().unwrap_or_default();
        writeln!(page, ".TP\n.B {}\n{about}", each.get_name())?;
    }
    man.render_options_section(&mut page)?;
    writeln!(page, ".SH EXAMPLES\n.nf\n{}\n.fi", EXAMPLES.replace('-', r"\-"))?;
    writeln!(page, ".SH EXIT STATUS\n.nf\n{EXIT_STATUS}\n.fi")?;
    Ok(page)
}
