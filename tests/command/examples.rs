//! Runs every `console` block in the manual and in `tests/transcripts`, and compares all that it
//! prints. With `BLESS=1` it rewrites the blocks instead.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

/// The page with each command's real output. Its commands share a folder and `$?`.
fn replayed(page: &str) -> String {
    let sandbox = Sandbox::new();
    let (mut replayed, mut in_block, mut status) = (String::new(), false, 0);
    for line in page.split_inclusive('\n') {
        let command = line.strip_prefix("$ ").filter(|_| in_block);
        if line.starts_with("```") {
            in_block = line == "```console\n";
        } else if in_block && command.is_none() {
            continue;
        }
        replayed += line;
        if let Some(command) = command {
            let ran = sandbox.run(&format!("exec 2>&1; (exit {status}); {command}"));
            status = ran.status;
            if !ran.stdout.is_empty() {
                replayed += &(ran.stdout.trim_end_matches('\n').to_owned() + "\n");
            }
        }
    }
    replayed
}

fn check(path: &Path) {
    let page = fs::read_to_string(path).unwrap();
    let replayed = replayed(&page);
    if std::env::var_os("BLESS").is_some() {
        return fs::write(path, replayed).unwrap();
    }
    for (number, (written, printed)) in (1..).zip(page.lines().zip(replayed.lines())) {
        assert_eq!(written, printed, "{}:{number}; `BLESS=1` rewrites it", path.display());
    }
    assert_eq!(page.len(), replayed.len(), "{}", path.display());
}

fn pages(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|file| file.unwrap().path())
}

#[test]
fn the_manual_shows_real_output() {
    pages("docs").chain(["README.md".into()]).for_each(|path| check(&path));
}

#[test]
fn the_transcripts_hold() {
    pages("tests/transcripts").for_each(|path| check(&path));
}

#[test]
fn short_help_fits_a_screen() {
    for command in ["", "check", "convert"] {
        let help = Sandbox::new().stdout(&format!("sudoku-transpose {command} -h"));
        assert!(help.lines().count() < 24, "{help}");
        assert!(help.lines().all(|line| line.chars().count() <= 80), "{help}");
    }
}

#[test]
fn the_manual_page_the_completions_and_the_usage_page_name_every_option() {
    let sandbox = Sandbox::new();
    let help = sandbox.stdout("sudoku-transpose --help; sudoku-transpose check --help");
    let options: Vec<&str> = help.split_whitespace().filter_map(|w| w.strip_prefix("--")).collect();
    assert!(options.contains(&"region-threads") && options.contains(&"skip-invalid"));
    let page = sandbox.stdout("sudoku-transpose man").replace("\\-", "-");
    assert!(page.contains("How long a server may stay silent") && page.contains("EXIT STATUS"));
    let mut texts = vec![page, fs::read_to_string("docs/usage.md").unwrap()];
    for shell in ["bash", "zsh", "fish"] {
        texts.push(sandbox.stdout(&format!("sudoku-transpose completions {shell}")));
    }
    for option in options.iter().filter(|word| !word.contains([';', '\'', ','])) {
        assert!(texts.iter().all(|text| text.contains(option)), "{option}");
    }
}
