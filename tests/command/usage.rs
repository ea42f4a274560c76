//! Bad usage is explained in the style that was asked for, and nothing is processed.

use serde_json::Value;

use crate::sandbox::Sandbox;

#[test]
fn a_word_that_is_nearly_a_command_gets_a_suggestion() {
    let sandbox = Sandbox::new();
    for (words, advice) in [
        ("help", "`--help`"),
        ("transpose", "`sudoku-transpose FILE`"),
        ("chek", "`check`"),
        ("chek --show", "`check`"),
        ("--partial Covnert", "`convert`"),
    ] {
        let ran = sandbox.run(&format!("sudoku-transpose {words} fixtures/solved.txt"));
        assert!(ran.stderr.contains(advice) && !ran.stderr.contains("cannot read"), "{ran:?}");
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
    }
}

#[test]
fn a_file_with_such_a_name_is_read() {
    let sandbox = Sandbox::new();
    let transposed = sandbox.stdout("cp fixtures/solved.txt help; sudoku-transpose help");
    assert_eq!(transposed, sandbox.transposed_fixture());
}

#[test]
fn usage_errors_follow_the_error_format_and_the_colour() {
    let sandbox = Sandbox::new();
    for mistake in ["--repare", "check --from xml", "--set 999", "chek"] {
        let said = |options| sandbox.run(&format!("sudoku-transpose {mistake} {options}"));
        for options in ["--error-format json", "--error-format=json --color always"] {
            let ran = said(options);
            let error: Value = serde_json::from_str(&ran.stderr).unwrap();
            assert_eq!((ran.status, error["code"].as_str()), (2, Some("sudoku::usage")));
            let word = mistake.rsplit(' ').next().unwrap();
            assert!(error["message"].as_str().unwrap().contains(word), "{error}");
        }
        assert!(said("--color always").stderr.contains("\x1b["), "{mistake}");
        let forced = format!("CLICOLOR_FORCE=1 sudoku-transpose {mistake} --color never");
        assert!(!sandbox.run(&forced).stderr.contains('\x1b'), "{mistake}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_a_failure() {
    let sandbox = Sandbox::new();
    for option in ["--help", "-h", "check --help", "--version"] {
        let ran =
            sandbox.run(&format!("sudoku-transpose {option} --error-format json > /dev/full"));
        let error: Value = serde_json::from_str(&ran.stderr).unwrap();
        assert_eq!((ran.status, error["code"].as_str()), (2, Some("sudoku::io")), "{option}");
    }
}

#[test]
fn help_into_a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        Sandbox::new().shell("exec sudoku-transpose --help").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
