//! The everyday uses of the command, run with no shell, so that Windows tests them too.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Stdio;

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::sandbox::{Ran, Sandbox};
use crate::server::{GRID, grid_of_no_stated_length, listen, redirect, reply, whole_grid};

/// The first triplets of the transpose of [`GRID`].
const TRANSPOSED_START: &str = "005 013 028 037 042 051 064 079 086 104 119 121 ";
const ROWS: &str = "546893217\n392174685\n817526934\n769341852\n234785196\n\
                    185269743\n458612379\n921437568\n673958421\n";
const TRANSPOSED_ROWS: &str = "538721496\n491638527\n627945813\n815372649\n972486135\n\
                               346159278\n269817354\n183594762\n754263981\n";
/// So many grids are far more than a pipe holds, and are shared among threads.
const MANY: usize = 10_000;

fn run(sandbox: &Sandbox, arguments: &[&str]) -> Ran {
    sandbox.command(arguments).output().unwrap().into()
}

/// The output of a run that succeeds and has nothing to say on stderr.
fn stdout(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let ran = run(sandbox, arguments);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{arguments:?}");
    ran.stdout
}

/// The names in the sandbox, to show that no temporary file is left.
fn names(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("")).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn triplets_are_read_from_a_file_and_from_stdin() {
    let sandbox = Sandbox::new();
    let transposed = stdout(&sandbox, &["fixtures/solved.txt"]);
    assert!(transposed.starts_with(TRANSPOSED_START), "{transposed}");
    assert_eq!(transposed.split(' ').count(), 81);

    let (pipe, mut writer) = std::io::pipe().unwrap();
    writer.write_all(GRID.as_bytes()).unwrap();
    drop(writer);
    let file = File::open(sandbox.path("fixtures/solved.txt")).unwrap();
    for stdin in [Stdio::from(pipe), Stdio::from(file)] {
        let ran = Ran::from(sandbox.command(&[]).stdin(stdin).output().unwrap());
        assert_eq!(ran, Ran { status: 0, stdout: transposed.clone(), stderr: String::new() });
    }
}

#[test]
fn out_makes_a_file_or_replaces_one() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", "precious");
    for name in ["new.txt", "old.txt"] {
        assert_eq!(stdout(&sandbox, &["fixtures/solved.txt", "--out", name]), "");
        assert!(sandbox.read(name).starts_with(TRANSPOSED_START), "{name}");
    }
    assert_eq!(names(&sandbox), ["fixtures", "new.txt", "old.txt"]);
}

#[test]
fn a_file_is_changed_in_place() {
    let sandbox = Sandbox::new();
    for count in [1, MANY] {
        sandbox.write("grids.txt", format!("{ROWS}\n").repeat(count));
        stdout(&sandbox, &["grids.txt", "--out", "./grids.txt"]);
        assert!(sandbox.read("grids.txt") == format!("{TRANSPOSED_ROWS}\n").repeat(count));
        assert_eq!(names(&sandbox), ["fixtures", "grids.txt"]);
    }
}

#[test]
fn invalid_data_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    let invalid = ROWS.replacen('5', "4", 1);
    sandbox.write("grid.txt", &invalid);
    let ran = run(&sandbox, &["grid.txt", "--out", "grid.txt"]);
    assert!(ran.status == 1 && ran.stderr.contains("sudoku::conflict"), "{ran:?}");
    assert_eq!(sandbox.read("grid.txt"), invalid);
    assert_eq!(names(&sandbox), ["fixtures", "grid.txt"]);
}

#[test]
#[cfg(windows)]
fn a_file_that_another_program_holds_open_is_left_as_it_is() {
    use std::os::windows::fs::OpenOptionsExt;

    /// Lets others read and write the file, but not replace it.
    const FILE_SHARE_READ_AND_WRITE: u32 = 3;

    let sandbox = Sandbox::new();
    sandbox.write("grid.txt", ROWS);
    let mut options = File::options();
    options.read(true).share_mode(FILE_SHARE_READ_AND_WRITE);
    let _held = options.open(sandbox.path("grid.txt")).unwrap();
    let ran = run(&sandbox, &["grid.txt", "--out", "grid.txt"]);
    assert!(ran.status == 2 && ran.stderr.contains("cannot write grid.txt"), "{ran:?}");
    assert_eq!(sandbox.read("grid.txt"), ROWS);
    assert_eq!(names(&sandbox), ["fixtures", "grid.txt"]);
}

#[test]
fn out_may_be_the_null_device() {
    let sandbox = Sandbox::new();
    let devices: &[&str] = if cfg!(windows) { &["NUL", "nul", r"\\.\NUL"] } else { &["/dev/null"] };
    for device in devices {
        assert_eq!(stdout(&sandbox, &["fixtures/solved.txt", "--out", device]), "");
        assert_eq!(run(&sandbox, &["fixtures/part1.txt", "--out", device]).status, 1);
    }
    assert_eq!(names(&sandbox), ["fixtures"]);
}

#[test]
fn a_closed_pipe_ends_the_run_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("many.txt", GRID.repeat(MANY));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = Ran::from(sandbox.command(&["many.txt"]).stdout(writer).output().unwrap());
    assert_eq!((ran.status, ran.stderr.as_str()), (141, ""));
}

#[test]
fn a_file_that_is_also_stdout_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("grid.txt", ROWS);
    let file = File::options().append(true).open(sandbox.path("grid.txt")).unwrap();
    let ran = Ran::from(sandbox.command(&["grid.txt"]).stdout(file).output().unwrap());
    assert!(ran.status == 2 && ran.stderr.contains("it is also the output"), "{ran:?}");
}

#[test]
#[cfg(windows)]
fn a_pattern_is_expanded_since_the_shell_does_not() {
    let sandbox = Sandbox::new();
    for name in ["a.txt", "b.txt", "c.csv"] {
        sandbox.write(name, ROWS);
    }
    let verdicts = stdout(&sandbox, &["check", "*.txt"]);
    assert_eq!(verdicts, "a.txt: Valid solution\nb.txt: Valid solution\n");
}

#[test]
fn a_folder_is_checked() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("class/bob")).unwrap();
    sandbox.write("class/ann.txt", ROWS);
    sandbox.write("class/bob/grid.txt", ROWS.replacen('5', "4", 1));
    let ran = run(&sandbox, &["check", "class"]);
    let verdicts = "class/ann.txt: Valid solution\nclass/bob/grid.txt: Invalid solution\n";
    assert_eq!((ran.status, ran.stdout), (1, verdicts.replace('/', std::path::MAIN_SEPARATOR_STR)));
}

#[test]
fn gzip_is_read_and_stays_so_in_place() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("grid.txt.gz");
    let mut encoder = GzEncoder::new(File::create(&path).unwrap(), flate2::Compression::default());
    encoder.write_all(ROWS.as_bytes()).unwrap();
    drop(encoder.finish().unwrap());
    assert_eq!(stdout(&sandbox, &["grid.txt.gz"]), TRANSPOSED_ROWS);

    stdout(&sandbox, &["grid.txt.gz", "--out", "grid.txt.gz"]);
    let mut unpacked = String::new();
    GzDecoder::new(File::open(&path).unwrap()).read_to_string(&mut unpacked).unwrap();
    assert_eq!(unpacked, TRANSPOSED_ROWS);
}

#[test]
fn crlf_stays_and_utf_16_becomes_utf_8_with_a_mark() {
    let sandbox = Sandbox::new();
    let [rows, transposed] = [ROWS, TRANSPOSED_ROWS].map(|text| text.replace('\n', "\r\n"));
    sandbox.write("crlf.txt", &rows);
    assert_eq!(stdout(&sandbox, &["crlf.txt"]), transposed);

    let marked = format!("\u{feff}{rows}");
    let utf_16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("utf-16.txt", utf_16);
    assert_eq!(stdout(&sandbox, &["utf-16.txt"]), format!("\u{feff}{transposed}"));
}

#[test]
fn a_name_may_have_spaces_and_accents() {
    let (sandbox, name) = (Sandbox::new(), "grille d'été à Łódź.txt");
    sandbox.write(name, ROWS);
    stdout(&sandbox, &[name, "--out", name]);
    assert_eq!(sandbox.read(name), TRANSPOSED_ROWS);
    let verdicts = stdout(&sandbox, &["check", name, name]);
    assert_eq!(verdicts, format!("{name}: Valid solution\n").repeat(2));
}

#[test]
fn a_url_is_read_after_a_redirect() {
    for whole in [whole_grid(), grid_of_no_stated_length()] {
        let mut answers = [redirect("/new"), whole].into_iter();
        let address = listen(move |mut stream| drop(reply(&mut stream, answers.next().unwrap())));
        let transposed = stdout(&Sandbox::new(), &[&format!("http://{address}/old?page=1")]);
        assert!(transposed.starts_with(TRANSPOSED_START), "{transposed}");
    }
}
