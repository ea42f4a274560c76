//! Runs a script on a pseudo-terminal, to type at it and read its screen.

use std::io::{Read, Write};
use std::process::Child;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pty_process::Size;
use pty_process::blocking::{Command, Pty};

use crate::sandbox::{Sandbox, search_path};

/// Turns a hang into a failure. No test is meant to come near it.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pty: Arc<Pty>,
    child: Child,
    output: Receiver<Vec<u8>>,
    /// Shown, and not yet returned.
    unread: Vec<u8>,
}

impl Terminal {
    pub fn start(sandbox: &Sandbox, columns: u16, script: &str) -> Self {
        let (pty, other_end) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, columns)).unwrap();
        let shell = Command::new("sh").args(["-c", script]).current_dir(sandbox.path(""));
        let shell = shell.env_clear().env("PATH", search_path()).env("HOME", sandbox.path(""));
        let child = shell.env("TERM", "xterm").spawn(other_end).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let screen = Arc::clone(&pty);
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = (&*screen).read(&mut buffer) {
                sender.send(buffer[..count].to_vec()).ok();
            }
        });
        Self { pty, child, output, unread: Vec::new() }
    }

    pub fn type_in(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for `text`, and returns what was shown before it.
    pub fn wait_for(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = memchr::memmem::find(&self.unread, text.as_bytes()) {
                let shown: Vec<u8> = self.unread.drain(..at + text.len()).collect();
                return as_text(&shown[..at]);
            }
            assert!(self.read_more(), "no {text:?} in {:?}", as_text(&self.unread));
        }
    }

    /// Whether `text` is among what has been shown so far.
    pub fn has_shown(&mut self, text: &str) -> bool {
        self.unread.extend(self.output.try_iter().flatten());
        as_text(&self.unread).contains(text)
    }

    /// Waits for the script's end, and returns its status and the rest of what was shown.
    pub fn finish(mut self) -> (i32, String) {
        while self.read_more() {}
        (self.child.wait().unwrap().code().unwrap(), as_text(&self.unread))
    }

    fn read_more(&mut self) -> bool {
        match self.output.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("hung after {:?}", as_text(&self.unread)),
            more => more.map(|bytes| self.unread.extend(bytes)).is_ok(),
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn as_text(shown: &[u8]) -> String {
    String::from_utf8_lossy(shown).replace("\r\n", "\n")
}
