//! Input that is no grid, or has no end, gets a short error in bounded memory.

use crate::sandbox::Sandbox;

/// Checks the code, and that all that is printed is short and harmless.
fn assert_refused(sandbox: &Sandbox, source: &str, code: &str) {
    let cap = if cfg!(target_os = "linux") { "ulimit -v 1048576;" } else { "" };
    for format in ["full", "short", "json"] {
        let ran =
            sandbox.run(&format!("{cap} {source} | sudoku-transpose --error-format {format}"));

        assert!(ran.stderr.contains(&format!("sudoku::{code}")), "{source}: {}", ran.stderr);
        assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
        assert!(ran.stderr.len() < 16_000, "{source}: {}", ran.stderr);
        for line in ran.stderr.split_terminator('\n') {
            assert!(!line.contains(char::is_control), "{line:?}");
            assert!(format != "full" || line.chars().count() <= 80, "{line}");
            assert!(format != "json" || serde_json::from_str::<serde_json::Value>(line).is_ok());
        }
    }
}

#[test]
fn files_that_hold_no_grid() {
    let sandbox = Sandbox::new();
    let mut noise = vec![0; 5_000_000];
    fastrand::Rng::with_seed(0).fill(&mut noise);
    let page = "<!DOCTYPE html>\n<html>\n<h1>404 Not Found</h1>\n<p>nginx 1.24.0</p>\n</html>\n";
    for (bytes, code) in [
        (Vec::new(), "no_grid"),
        (noise[..900_000].to_vec(), "no_grid"),
        (noise, "too_large"),
        (page.into(), "no_grid"),
        (b"[".repeat(500_000), "malformed"),
        (b"00x ".repeat(200_000), "malformed"),
        (format!("005{}01x", " ".repeat(70_000)).into(), "malformed"),
        (b"005 \xff\xfe 01x \xe9 \x1b[2J 026 038 049".to_vec(), "malformed"),
    ] {
        sandbox.write("input", bytes);
        assert_refused(&sandbox, "cat input", code);
    }
}

#[test]
fn input_without_end() {
    let sandbox = Sandbox::new();
    for source in [
        "cat /dev/zero",
        "tr '\\0' 1 < /dev/zero",
        "tr '\\0' '[' < /dev/zero",
        "yes no grid here",
        "yes ''",
        "yes '# a comment'",
    ] {
        assert_refused(&sandbox, source, "too_large");
    }
}

#[test]
fn an_error_far_along_a_line_has_its_true_column() {
    let sandbox = Sandbox::new();
    sandbox.write("wide", format!("005{}01x", " ".repeat(69_996)));
    assert!(sandbox.run("sudoku-transpose --partial wide").stderr.contains("[wide:1:70000]"));
}

#[test]
fn escape_sequences_in_a_name_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a\x1b[2Jb", "00x");
    for format in ["full", "short", "json"] {
        for arguments in ["check a* \"$(echo a*)c\"", "--to a*", "-o \"$(echo a*)/x\" a*"] {
            let script = format!("sudoku-transpose --error-format {format} {arguments} 2>&1");
            let said = sandbox.run(&script).stdout;
            assert!(said.contains("x1b[2Jb") && !said.contains('\x1b'), "{said:?}");
        }
    }
}

#[test]
fn colour_is_only_added_on_request_in_a_pipe() {
    let sandbox = Sandbox::new();
    let said = |color| sandbox.run(&format!("sudoku-transpose --color {color} fixtures/part1.txt"));
    assert!(said("always").stderr.contains("\x1b[") && !said("auto").stderr.contains('\x1b'));
}

#[test]
fn a_record_within_the_limits_fits_in_a_gibibyte() {
    let sandbox = Sandbox::new();
    let grid: String = sandbox.read("fixtures/soln1.txt").split_whitespace().collect();
    let members: Vec<String> = (0..5000).map(|id| format!("\"g{id}\":\"{grid}\"")).collect();
    let cap = if cfg!(target_os = "linux") { "ulimit -v 1048576;" } else { "" };
    for (record, status) in [
        (format!("{{\"{}\": {{{}}}}}", "k".repeat(500_000), members.join(",")), 0),
        (format!("{{\"g\": \"{grid}\", \"more\": [\"{grid}\"{}]}}", ",0".repeat(3_000_000)), 1),
    ] {
        sandbox.write("input", record);
        assert_eq!(sandbox.run(&format!("{cap} sudoku-transpose check input")).status, status);
    }
}
