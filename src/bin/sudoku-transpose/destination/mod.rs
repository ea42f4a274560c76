//! Where results go: stdout, or a file that is replaced whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use sudoku_transpose::printable;

/// As many as Linux follows.
const MOST_SYMLINKS: usize = 40;

pub enum Destination {
    /// Written to at once, since nothing can be taken back.
    Stream { stream: Box<dyn Write + Send>, is_terminal: bool },
    /// Takes its name only on [`commit`](Self::commit).
    File(AtomicWriteFile),
}

impl Destination {
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path else {
            return Ok(Self::stream(io::stdout()));
        };
        let target = follow_symlinks(path)?;
        // This also refuses a folder, and a read-only file that a rename would replace regardless.
        match OpenOptions::new().append(true).open(path) {
            Ok(file) if target.is_none() || !file.metadata()?.is_file() => Ok(Self::stream(file)),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => AtomicWriteFile::open(target.as_deref().unwrap_or(path)).map(Self::File),
        }
    }

    fn stream(stream: impl Write + IsTerminal + Send + 'static) -> Self {
        Self::Stream { is_terminal: stream.is_terminal(), stream: Box::new(stream) }
    }

    pub const fn is_terminal(&self) -> bool {
        matches!(self, Self::Stream { is_terminal: true, .. })
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Stream { mut stream, .. } => stream.flush(),
            Self::File(file) => file.commit(),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream { stream, is_terminal: true } => {
                stream.write_all(&for_terminal(bytes)).map(|()| bytes.len())
            }
            Self::Stream { stream, .. } => stream.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream { stream, .. } => stream.flush(),
            Self::File(file) => file.flush(),
        }
    }
}

/// The fields that a data set keeps around its grids may hold escape sequences.
fn for_terminal(bytes: &[u8]) -> Vec<u8> {
    let mut shown = Vec::with_capacity(bytes.len());
    let mut parts = bytes.split_inclusive(|byte| b"\t\r\n".contains(byte)).peekable();
    while let Some(part) = parts.next() {
        let (text, end): (&[u8], &[u8]) = match part {
            [text @ .., b'\r'] if parts.peek() == Some(&b"\n".as_slice()) => (text, b""),
            [text @ .., b'\r' | b'\n'] => (text, b"\n"),
            [text @ .., b'\t'] => (text, b"\t"),
            text => (text, b""),
        };
        shown.extend(printable(text).bytes().chain(end.iter().copied()));
    }
    shown
}

/// The file that `path` leads to, which need not exist. `None` for a name such as `/dev/stdout`,
/// which stands for an open descriptor: the file behind that must not be replaced.
fn follow_symlinks(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_SYMLINKS {
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => break,
        }
    }
    Ok(Some(path))
}
