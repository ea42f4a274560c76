//! A scratch folder with a copy of the fixtures, and the binary on its `PATH`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub struct Sandbox(TempDir);

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().expect(&stderr), stdout, stderr }
    }
}

/// `PATH`, with the binary's folder first.
#[cfg(unix)]
pub fn search_path() -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_sudoku-transpose")).parent().unwrap();
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

/// Says what could not be tested. The harness counts such a test as passed, so with `FORBID_SKIPS`
/// set, as in `.ci/run`, this fails it.
#[cfg(unix)]
pub fn skip(what: &str) {
    use std::io::Write;

    assert!(std::env::var_os("FORBID_SKIPS").is_none(), "`FORBID_SKIPS`, but cannot test {what}");
    // The harness would swallow an `eprintln!`.
    std::io::stderr().write_all(format!("SKIPPED: {what}\n").as_bytes()).unwrap();
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("fixtures")).unwrap();
        for file in fs::read_dir("fixtures").unwrap() {
            let path = file.unwrap().path();
            fs::write(sandbox.path(&path), fs::read(&path).unwrap()).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary itself, with no shell. Windows needs its environment, so only proxies and forced
    /// colours are turned off.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-transpose"));
        command.args(arguments).current_dir(&self.0).stdin(Stdio::null());
        command.env("no_proxy", "*").env("NO_COLOR", "1");
        command
    }
}

#[cfg(unix)]
impl Sandbox {
    /// With no environment but `PATH`: a proxy variable would apply to loopback too.
    pub fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(&self.0).stdin(Stdio::null());
        shell.env_clear().env("PATH", search_path());
        shell
    }

    pub fn run(&self, script: &str) -> Ran {
        self.shell(script).output().unwrap().into()
    }

    /// The output of a script that succeeds and has nothing to say on stderr.
    pub fn stdout(&self, script: &str) -> String {
        let ran = self.run(script);
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{script}");
        ran.stdout
    }

    pub fn transposed_fixture(&self) -> String {
        self.stdout("sudoku-transpose fixtures/solved.txt")
    }
}
