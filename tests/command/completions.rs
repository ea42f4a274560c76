//! Completion, by pressing Tab in the real shells.

use crate::sandbox::{Sandbox, skip};
use crate::terminal::Terminal;

/// What is typed before Tab, and the arguments that the command then gets.
const COMPLETIONS: [(&str, &str); 16] = [
    ("che", "check"),
    ("my", "my grid.txt"),
    ("--repa", "--repair"),
    ("--to bo", "--to|boxed"),
    ("--to=bo", "--to=boxed"),
    ("-o my", "-o|my grid.txt"),
    ("fixtures/part1.txt my", "fixtures/part1.txt|my grid.txt"),
    ("check --sh", "check|--show"),
    ("check --region-threads 2", "check|--region-threads|27"),
    ("check my", "check|my grid.txt"),
    ("check my\\ g", "check|my grid.txt"),
    ("check ~/my", "check|HOME/my grid.txt"),
    ("check fixtures/mis", "check|fixtures/missing-comma.csv"),
    ("--partial check --sh", "--partial|check|--show"),
    ("convert --error-format sh", "convert|--error-format|short"),
    ("completions z", "completions|zsh"),
];

/// `start` runs the shell with `setup` in the file `.zshrc`, and the script in `_sudoku-transpose`.
fn assert_completes(shell: &str, start: &str, setup: &str) {
    let sandbox = Sandbox::new();
    if sandbox.run(&format!("command -v {shell}")).status != 0 {
        return skip(&format!("completion in {shell}, which is not installed"));
    }
    sandbox.stdout(&format!("sudoku-transpose completions {shell} > _sudoku-transpose"));
    sandbox.write("my grid.txt", "");
    let stand_in = r#"sudoku-transpose() { local IFS='|'; echo "<<$*>>"; }"#;
    sandbox.write(".zshrc", format!("PS1='ready: '\n{setup}\n{stand_in}\n"));
    let mut terminal = Terminal::start(&sandbox, 200, &format!("exec {start}"));
    for (typed, expected) in COMPLETIONS {
        terminal.wait_for("ready: ");
        terminal.type_in(&format!("sudoku-transpose {typed}\t\n"));
        terminal.wait_for("<<");
        let expected = expected.replace("HOME", sandbox.path("").to_str().unwrap());
        assert_eq!(terminal.wait_for(">>"), expected, "{shell}: {typed}");
    }
}

#[test]
fn bash_completes_commands_options_values_and_files() {
    assert_completes("bash", "bash --rcfile .zshrc", "source ./_sudoku-transpose");
}

#[test]
fn zsh_completes_them_from_fpath_or_sourced() {
    let compinit = "autoload compinit; compinit -u";
    assert_completes("zsh", "zsh -d", &format!("fpath=(~ $fpath); {compinit}"));
    assert_completes("zsh", "zsh -d", &format!("{compinit}; source ./_sudoku-transpose"));
}

#[test]
fn fish_completes_commands_options_and_values() {
    let sandbox = Sandbox::new();
    if sandbox.run("command -v fish").status != 0 {
        return skip("completion in fish, which is not installed");
    }
    sandbox.stdout("sudoku-transpose completions fish > script.fish");
    for (typed, expected) in [
        ("che", "check"),
        ("--to bo", "boxed"),
        ("check --sh", "--show"),
        ("--partial convert --to bo", "boxed"),
    ] {
        let script = format!(
            "HOME=. fish -c 'source script.fish; complete -C \"sudoku-transpose {typed}\"'"
        );
        let offers = sandbox.run(&script).stdout;
        assert_eq!(offers.split_whitespace().next(), Some(expected), "{typed}");
    }
}
