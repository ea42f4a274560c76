//! `--out` is all or nothing, and a failed write is reported.

use std::fs;
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::process::Stdio;

use crate::sandbox::Sandbox;

/// With `old`, to be overwritten, and `many`, which is far more than a pipe holds.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old", "precious\n");
    sandbox.write("many", sandbox.read("fixtures/solved.txt").repeat(10_000));
    sandbox
}

fn assert_untouched(sandbox: &Sandbox) {
    assert_eq!(sandbox.read("old"), "precious\n");
    assert_eq!(sandbox.stdout("ls -A"), "fixtures\nmany\nold\n");
}

#[test]
fn out_replaces_a_file_and_keeps_its_mode() {
    let sandbox = sandbox();
    sandbox.stdout("chmod 640 old; sudoku-transpose fixtures/solved.txt --out old");
    assert_eq!(sandbox.read("old"), sandbox.transposed_fixture());
    assert_eq!(fs::metadata(sandbox.path("old")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn out_follows_a_symlink_even_to_a_file_that_is_not_there() {
    let sandbox = sandbox();
    for target in ["old", "new"] {
        sandbox.stdout(&format!("ln -sf ../{target} fixtures/link"));
        sandbox.stdout("sudoku-transpose fixtures/solved.txt --out fixtures/link");
        assert_eq!(sandbox.read(target), sandbox.transposed_fixture());
        assert!(sandbox.path("fixtures/link").is_symlink());
    }
}

#[test]
fn out_may_name_the_input() {
    let sandbox = sandbox();
    sandbox.stdout("sudoku-transpose many --out many");
    assert!(sandbox.read("many") == sandbox.transposed_fixture().repeat(10_000));
}

#[test]
fn an_input_is_not_replaced_by_text_that_would_be_read_otherwise() {
    // The first column becomes a first row that passes for the numbers of the columns.
    let puzzle: String = (0..9).map(|row| format!("{row} 0 0 0 0 0 0 0 0\n")).collect();
    let sandbox = sandbox();
    sandbox.write("old", &puzzle);
    let ran = sandbox.run("sudoku-transpose --partial old --out old");
    assert!(ran.status == 2 && ran.stderr.contains("would not read back"), "{ran:?}");
    assert_eq!(sandbox.read("old"), puzzle);
    assert_eq!(sandbox.stdout("ls -A"), "fixtures\nmany\nold\n");
}

#[test]
fn out_writes_straight_to_a_fifo_or_a_device() {
    let sandbox = sandbox();
    let through_fifo = "mkfifo fifo; sudoku-transpose fixtures/solved.txt -o fifo & cat fifo; wait";
    assert_eq!(sandbox.stdout(through_fifo), sandbox.transposed_fixture());
    assert!(fs::metadata(sandbox.path("fifo")).unwrap().file_type().is_fifo());
    sandbox.stdout("sudoku-transpose fixtures/solved.txt -o /dev/stdout >> old");
    assert_eq!(sandbox.read("old"), format!("precious\n{}", sandbox.transposed_fixture()));
}

#[test]
fn bad_data_or_an_unread_input_leaves_the_old_file() {
    let sandbox = sandbox();
    for (script, status) in [
        ("sudoku-transpose fixtures/part1.txt -o old", 1),
        ("sudoku-transpose fixtures/part1.txt -o new", 1),
        ("cat many fixtures/part1.txt | sudoku-transpose -o old", 1),
        ("sudoku-transpose many absent -o old", 2),
        ("sudoku-transpose --skip-invalid fixtures/part1.txt -o old", 1),
        ("printf '1%080d,2%080d' 0 0 | sudoku-transpose --skip-invalid -o old", 1),
        ("cat many /dev/zero | sudoku-transpose --skip-invalid -o old", 1),
    ] {
        let ran = sandbox.run(script);
        assert!(ran.status == status && ran.stderr.contains("nothing was written"), "{ran:?}");
        assert_untouched(&sandbox);
    }
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let sandbox = sandbox();
    let ran = sandbox.run("trap '' XFSZ; ulimit -f 2000; sudoku-transpose many --out old");
    assert!(ran.status == 2 && ran.stderr.contains("cannot write old"), "{ran:?}");
    assert_untouched(&sandbox);
}

#[test]
fn a_kill_half_way_leaves_the_old_file() {
    let sandbox = sandbox();
    let mut shell = sandbox.shell("exec sudoku-transpose --out old");
    let mut child = shell.stdin(Stdio::piped()).spawn().unwrap();
    // Once the pipe has taken all this, most of it has been written.
    child.stdin.as_mut().unwrap().write_all(sandbox.read("many").as_bytes()).unwrap();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(sandbox.read("old"), "precious\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let sandbox = sandbox();
    for arguments in ["many", "fixtures/solved.txt", "many -o /dev/full", "check many", "man"] {
        let ran = sandbox.run(&format!("sudoku-transpose {arguments} > /dev/full"));
        assert!(ran.status == 2 && ran.stderr.contains("No space left on device"), "{ran:?}");
    }
}

#[test]
fn a_closed_pipe_is_silent_and_keeps_the_status_so_far() {
    let sandbox = sandbox();
    for (arguments, status, errors) in [
        ("many", 141, 0),
        ("completions bash", 0, 0),
        ("--error-format json --skip-invalid fixtures/missing-comma.csv many", 1, 1),
    ] {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let mut shell = sandbox.shell(&format!("exec sudoku-transpose {arguments}"));
        let output = shell.stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stderr).lines().count(), errors, "{output:?}");
    }
}

#[test]
fn a_name_may_be_as_long_as_the_system_allows() {
    let (sandbox, name) = (sandbox(), "n".repeat(255));
    sandbox.stdout(&format!("sudoku-transpose fixtures/solved.txt -o {name}"));
    assert_eq!(sandbox.read(&name), sandbox.transposed_fixture());
}

#[test]
fn the_name_of_a_folder_makes_no_file() {
    let sandbox = sandbox();
    for name in ["new/", "new/.", "old/", "fixtures", "."] {
        let ran = sandbox.run(&format!("sudoku-transpose fixtures/solved.txt -o {name}"));
        assert!(ran.status == 2 && ran.stderr.contains("not of a folder"), "{ran:?}");
        assert_untouched(&sandbox);
    }
}

#[test]
fn an_input_that_is_also_the_output_is_refused() {
    let sandbox = sandbox();
    let before = sandbox.read("many");
    for arguments in ["many", "< many", "./many -o /dev/stdout", "check --show many"] {
        // The limit keeps a regression from filling the disk.
        let ran = sandbox.run(&format!("ulimit -f 20000; sudoku-transpose {arguments} >> many"));
        assert!(ran.status == 2 && ran.stderr.contains("it is also the output"), "{ran:?}");
        assert!(sandbox.read("many") == before);
    }
}

#[test]
fn other_hard_links_keep_the_old_content_and_a_warning_says_so() {
    let sandbox = sandbox();
    let ran = sandbox.run("ln old twin; sudoku-transpose -q many -o old --error-format json");
    let warning: serde_json::Value = serde_json::from_str(&ran.stderr).unwrap();
    assert!(ran.status == 0 && warning["severity"] == "warning", "{ran:?}");
    assert!(ran.stderr.contains("hard links") && sandbox.read("twin") == "precious\n");
}

#[test]
fn a_new_file_follows_the_umask() {
    let sandbox = sandbox();
    sandbox.stdout("umask 027; sudoku-transpose fixtures/solved.txt --out new");
    assert_eq!(fs::metadata(sandbox.path("new")).unwrap().permissions().mode() & 0o777, 0o640);
}
