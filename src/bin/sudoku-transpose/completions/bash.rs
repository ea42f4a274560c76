//! The completion script for bash.

use clap::Command;

use super::{cases, choices, command_names, spellings, takes_path};

/// The script's frame. File names are left to readline (`-o default`), which knows how to quote
/// them.
const TEMPLATE: &str = r#"_sudoku_transpose() {
    local word=$2 previous=$3 command= each offers options
    # bash splits `--to=csv` at the sign.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        case $each in @COMMANDS@) command=$each; break ;; esac
    done
    case $command in
@CASES@    esac
    [[ $word == -* ]] && offers=$options
    COMPREPLY=($(compgen -W "$offers" -- "$word"))
    # The first word may be a command or a file.
    if [[ $COMP_CWORD == 1 && $word != -* && $COMPREPLY ]]; then
        while IFS= read -r each; do COMPREPLY+=("$each"); done < <(compgen -f -- "$word")
    fi
}
complete -o default -o filenames -F _sudoku_transpose sudoku-transpose
"#;

pub fn script(main: &Command) -> String {
    let cases: String = cases(main).map(|(pattern, command)| case(pattern, command)).collect();
    TEMPLATE.replace("@COMMANDS@", &command_names(main).join("|")).replace("@CASES@", &cases)
}

fn case(pattern: &str, command: &Command) -> String {
    let options: Vec<String> = command.get_arguments().flat_map(spellings).collect();
    let mut lines = vec![format!("options='{}'", options.join(" ")), "case $previous in".into()];
    for option in command.get_opts() {
        let action = match takes_path(option) {
            true => "return".to_owned(),
            false => format!("offers='{}'; compopt +o default 2> /dev/null", choices(option)),
        };
        lines.push(format!("    {}) {action} ;;", spellings(option).join("|")));
    }
    lines.push(if command.has_subcommands() {
        format!("    *) (( COMP_CWORD == 1 )) && offers='{}' ;;", command_names(command).join(" "))
    } else {
        format!("    *) offers='{}' ;;", command.get_positionals().map(choices).collect::<String>())
    });
    lines.push("esac ;;".into());
    format!("        {pattern})\n{}\n", textwrap::indent(&lines.join("\n"), &" ".repeat(12)))
}
