//! Opens a path, stdin or a URL. It may use `compression`, `progress` and `reporter`.

mod download;
pub mod folder;
pub mod prompt;
mod proxy;
mod secrets;

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;
use sudoku_transpose::{Diagnostic, printable};
use url::Url;

use crate::compression;
use crate::progress::Progress;
use proxy::ProxyError;

pub enum Source {
    Stdin,
    Url(String),
    Path(PathBuf),
    /// Text that was given at the prompt in place of a name.
    Pasted(Vec<u8>),
}

/// An input as it is stored, which may be compressed.
struct Raw {
    reader: Box<dyn Read + Send>,
    /// The size in bytes, if it is known.
    size: Option<u64>,
}

impl Source {
    pub fn new(argument: &OsStr) -> Self {
        let is_web = |scheme: &str| ["http", "https"].contains(&scheme.to_lowercase().as_str());
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(url) if url.split_once("://").is_some_and(|(scheme, _)| is_web(scheme)) => {
                Self::Url(url.to_owned())
            }
            _ => Self::Path(argument.into()),
        }
    }

    /// The name for messages: escaped, and without a URL's secrets.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin | Self::Pasted(_) => "<stdin>".to_owned(),
            Self::Url(url) => display_name(url.as_ref()),
            Self::Path(path) => display_name(path.as_os_str()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// The extension that tells the input's format, or an empty string.
    pub fn extension(&self) -> String {
        let path = match self {
            Self::Url(url) => Url::parse(url).ok().map(|url| url.path().into()),
            _ => self.path().map(Path::to_owned),
        };
        path.map(|path| compression::extensions(&path).0).unwrap_or_default()
    }

    /// The input's content, unpacked if it is compressed. Reading it moves `progress`.
    pub fn open(
        &self,
        timeout: Duration,
        progress: Option<&Progress>,
    ) -> io::Result<Box<dyn Read + Send>> {
        let Raw { reader, size } = match self {
            Self::Stdin => Raw { reader: Box::new(io::stdin()), size: None },
            Self::Url(url) => download::open(url, timeout)?,
            Self::Path(path) => open_file(path)?,
            Self::Pasted(text) => Raw { reader: Box::new(Cursor::new(text.clone())), size: None },
        };
        compression::unpacked(match progress {
            Some(progress) => Box::new(progress.track(reader, size)),
            None => reader,
        })
    }

    /// The diagnostic for a failure to [`open`](Self::open).
    pub fn unreadable(&self, error: &io::Error) -> Diagnostic {
        if let Some(error) = error.get_ref().and_then(|inner| inner.downcast_ref::<ProxyError>()) {
            return self.cannot_read(error, &error.help());
        }
        let help = match self {
            Self::Url(_) => "check the address; `--timeout` sets how long to wait for the server",
            _ => "an input is the path of a readable file, an http(s) URL, or `-` for stdin",
        };
        self.cannot_read(error, help)
    }

    pub fn cannot_read(&self, cause: impl Display, help: &str) -> Diagnostic {
        let name = self.name();
        Diagnostic::io(&name, &format!("cannot read {name}: {cause}"), help)
    }

    /// Whether this is the regular file at `path`, under whatever name.
    pub fn is_file_at(&self, path: &Path) -> bool {
        regular_file(path).is_some_and(|file| self.is_file(&file))
    }

    pub fn is_file(&self, file: &Handle) -> bool {
        match self {
            Self::Stdin => Handle::stdin().is_ok_and(|stdin| stdin == *file),
            Self::Path(path) => regular_file(path).is_some_and(|own| own == *file),
            Self::Url(_) | Self::Pasted(_) => false,
        }
    }
}

/// Opens `path` only if it is a regular file: closing a FIFO again would disturb its writer.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn open_file(path: &Path) -> io::Result<Raw> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok(Raw { reader: Box::new(file), size: metadata.is_file().then_some(metadata.len()) })
}

/// An argument as it may be shown: escaped, and without a URL's secrets. The name of a file that
/// exists is no URL, whatever it looks like.
pub fn display_name(argument: &OsStr) -> String {
    match secrets::masked(&argument.to_string_lossy()) {
        Some(masked) if !Path::new(argument).exists() => printable(masked.as_bytes()),
        _ => printable(argument.as_encoded_bytes()),
    }
}
