//! The completion script for zsh.

use clap::builder::StyledStr;
use clap::{Arg, ArgAction, Command};

use super::{cases, choices, command_names, spellings, takes_path};

const TEMPLATE: &str = r#"#compdef sudoku-transpose

_sudoku-transpose_command_or_file() {
    local -a subcommands=(
@DESCRIPTIONS@    )
    _alternative 'commands:command:{_describe command subcommands}' 'files:file:_files'
}

_sudoku-transpose() {
    local command at=${words[(i)(@COMMANDS@)]}
    local -a specs
    if (( at < CURRENT )); then
        command=$words[at]
        words[at]=()
        (( CURRENT-- ))
    fi
    case $command in
@CASES@    esac
    _arguments -s -S : $specs
}

# The script is either loaded from fpath, at the first completion, or sourced.
if [[ $funcstack[1] == _sudoku-transpose ]]; then
    _sudoku-transpose "$@"
else
    compdef _sudoku-transpose sudoku-transpose
fi
"#;

pub fn script(main: &Command) -> String {
    let describe = |command: &Command| {
        format!("        '{}:{}'\n", command.get_name(), escaped(command.get_about()))
    };
    let cases: String = cases(main).map(|(pattern, command)| case(pattern, command)).collect();
    TEMPLATE
        .replace("@DESCRIPTIONS@", &main.get_subcommands().map(describe).collect::<String>())
        .replace("@COMMANDS@", &command_names(main).join("|"))
        .replace("@CASES@", &cases)
}

fn case(pattern: &str, command: &Command) -> String {
    let first = command.has_subcommands().then(|| "1: :_sudoku-transpose_command_or_file".into());
    let specs = first.into_iter().chain(command.get_arguments().flat_map(specs));
    let specs: String = specs.map(|spec| format!("            '{spec}'\n")).collect();
    format!("        {pattern}) specs=(\n{specs}        ) ;;\n")
}

/// What `_arguments` needs to know of `arg`, once for each spelling.
fn specs(arg: &Arg) -> Vec<String> {
    let repeats = if matches!(arg.get_action(), ArgAction::Append) { "*" } else { "" };
    let action = match choices(arg) {
        _ if takes_path(arg) => "_files".to_owned(),
        choices if choices.is_empty() => " ".to_owned(),
        choices => format!("({choices})"),
    };
    let value = format!(":{}:{action}", arg.get_id());
    if arg.is_positional() {
        return vec![format!("{repeats}{value}")];
    }
    let help = escaped(arg.get_help());
    let spec =
        |spelling: String| match (arg.get_action().takes_values(), spelling.starts_with("--")) {
            (false, _) => format!("{repeats}{spelling}[{help}]"),
            (true, true) => format!("{repeats}{spelling}=[{help}]{value}"),
            (true, false) => format!("{repeats}{spelling}+[{help}]{value}"),
        };
    spellings(arg).into_iter().map(spec).collect()
}

/// Escapes `help` for use between single quotes, in a spec's brackets.
fn escaped(help: Option<&StyledStr>) -> String {
    let help = help.map(StyledStr::to_string).unwrap_or_default();
    help.replace('[', r"\[").replace(']', r"\]").replace('\'', r"'\''")
}
