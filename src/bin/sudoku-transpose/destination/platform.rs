//! What Unix and Windows each have their own way to say about an open file.

use std::fs::File;
use std::io;

/// Stdout as a plain file. std's own searches all that is written for line ends, and splits writes
/// there.
pub fn unbuffered_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let stdout = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let stdout = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    stdout.map(File::from)
}

/// Whether `file` is stored on a disk, and is not a device or a pipe.
#[cfg(unix)]
pub fn is_regular(file: &File) -> io::Result<bool> {
    Ok(file.metadata()?.is_file())
}

/// Whether `file` is stored on a disk, and is not a device or a pipe. `Metadata::is_file` cannot
/// tell on Windows, where it only rules out a folder and a symlink.
#[cfg(windows)]
pub fn is_regular(file: &File) -> io::Result<bool> {
    Ok(winapi_util::file::typ(file)?.is_disk())
}

/// Gives `error` the kind `BrokenPipe` if it says that a pipe has no reader. Windows has three
/// codes for that, and std knows two.
pub fn recognise_closed_pipe(error: io::Error) -> io::Error {
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;

    match error.raw_os_error() {
        Some(ERROR_PIPE_NOT_CONNECTED) if cfg!(windows) => io::ErrorKind::BrokenPipe.into(),
        _ => error,
    }
}
