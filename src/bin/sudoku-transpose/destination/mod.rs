//! Where results go: stdout, or a file that is replaced whole or not at all. It may use
//! `compression` and `input`.

#[cfg(unix)]
mod access;
#[cfg(unix)]
mod acl;
mod platform;
mod replacement;

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use sudoku_transpose::printable;

use crate::compression::{self, Compression, Encoder};
use crate::input::Source;
use platform::{is_regular, recognise_closed_pipe, unbuffered_stdout};
pub use replacement::Replacement;

/// The longest chain of symlinks that is followed, as on Linux.
const MOST_SYMLINKS: usize = 40;

pub struct Destination {
    writer: Writer,
    /// The new file that will replace the target. `None` for a stream, where nothing can be taken
    /// back.
    replacement: Option<Replacement>,
    /// The regular file behind a stream, as with `>> FILE`.
    streamed_file: Option<Handle>,
    is_empty: bool,
}

enum Writer {
    Terminal(Box<dyn Write + Send>),
    Bytes(Encoder),
}

impl Destination {
    /// Opens `path`, or else stdout. A file that `is_an_input` keeps its compression, whatever its
    /// name.
    pub fn open(path: Option<&Path>, is_an_input: bool) -> io::Result<Self> {
        let Some(path) = path else {
            return match io::stdout().is_terminal() {
                true => Ok(Self::new(Writer::Terminal(Box::new(io::stdout())))),
                false => Self::stream(unbuffered_stdout()?, None),
            };
        };
        if is_spelt_as_folder(path) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let magic = if is_an_input { compression::magic(File::open(path)?)? } else { Vec::new() };
        let compression = Compression::of(&magic).or(compression::extensions(path).1);
        // This also refuses a folder, and a read-only file that a rename would replace regardless.
        let old = match OpenOptions::new().append(true).open(path) {
            Ok(file) if file.is_terminal() => {
                return Ok(Self::new(Writer::Terminal(Box::new(file))));
            }
            Ok(file) if !is_regular(&file)? => return Self::stream(file, compression),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        // A device has been ruled out first, since Windows' `NUL` is in no folder to look in.
        let Some(target) = follow_symlinks(path)? else {
            return Self::stream(old.ok_or(io::ErrorKind::NotFound)?, compression);
        };
        let replacement = Replacement::new(target, old.as_ref())?;
        let encoder = Encoder::new(replacement.file.try_clone()?, compression)?;
        Ok(Self { replacement: Some(replacement), ..Self::new(Writer::Bytes(encoder)) })
    }

    const fn new(writer: Writer) -> Self {
        Self { writer, replacement: None, streamed_file: None, is_empty: true }
    }

    fn stream(file: File, compression: Option<Compression>) -> io::Result<Self> {
        let is_regular = is_regular(&file).unwrap_or(false);
        let streamed_file = is_regular.then(|| file.try_clone().and_then(Handle::from_file));
        let streamed_file = streamed_file.and_then(Result::ok);
        Ok(Self { streamed_file, ..Self::new(Writer::Bytes(Encoder::new(file, compression)?)) })
    }

    pub const fn is_terminal(&self) -> bool {
        matches!(self.writer, Writer::Terminal(_))
    }

    pub const fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Whether what is written would be read again from `source`, until the disk is full.
    pub fn streams_into(&self, source: &Source) -> bool {
        self.streamed_file.as_ref().is_some_and(|file| source.is_file(file))
    }

    /// Ends the output. A stream is then done, and a new file is returned to be committed.
    pub fn finish(self) -> io::Result<Option<Replacement>> {
        match self.writer {
            Writer::Terminal(mut terminal) => terminal.flush()?,
            Writer::Bytes(encoder) => encoder.finish().map_err(recognise_closed_pipe)?,
        }
        Ok(self.replacement)
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_empty &= bytes.is_empty();
        match &mut self.writer {
            Writer::Terminal(terminal) => {
                terminal.write_all(&for_terminal(bytes)).map(|()| bytes.len())
            }
            Writer::Bytes(encoder) => encoder.write(bytes).map_err(recognise_closed_pipe),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.writer {
            Writer::Terminal(terminal) => terminal.flush(),
            // Plain bytes are not buffered, and compressed ones would pack worse.
            Writer::Bytes(_) => Ok(()),
        }
    }
}

/// Whether `path` can only name a folder, as `new/` and `new/.` do, whether or not it exists.
fn is_spelt_as_folder(path: &Path) -> bool {
    let spelling = path.as_os_str().as_encoded_bytes();
    let last_part = spelling.rsplit(|&byte| std::path::is_separator(byte.into())).next();
    matches!(last_part, Some(b"" | b"." | b".."))
}

/// Escapes control characters, since the fields kept around a grid may hold escape sequences.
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
