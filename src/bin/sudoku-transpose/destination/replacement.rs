//! A new file that takes another's name only once all of it is on disk.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek};
#[cfg(unix)]
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

#[cfg(unix)]
use super::access::Access;
use crate::compression;

/// The temporary name leaves out the target's, which may be as long as a name can be.
const TEMPORARY_PREFIX: &str = ".sudoku-transpose-";

/// A file that is being written. If it is dropped uncommitted, only the old file remains.
pub struct Replacement {
    pub file: File,
    /// The file's temporary name. `None` if it has no name, so that even a kill leaves nothing
    /// behind.
    temporary: Option<TempPath>,
    folder: PathBuf,
    target: PathBuf,
    #[cfg(unix)]
    old: Option<Access>,
}

impl Replacement {
    /// Starts a replacement for `target`, an absolute path. `old` is the file that is there now.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "the folder decides on access"))]
    pub fn new(target: PathBuf, old: Option<&File>) -> io::Result<Self> {
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?.to_owned();
        let mut options = OpenOptions::new();
        options.read(true).write(true);
        // Private until it is given the old file's access.
        #[cfg(unix)]
        options.mode(if old.is_some() { 0o600 } else { 0o666 });
        let (file, temporary) = match create_unnamed(&folder, options.clone()) {
            Ok(file) => (file, None),
            Err(_) => {
                let (file, name) = at_fresh_name(&folder, |at| options.create_new(true).open(at))?;
                (file, Some(name))
            }
        };
        Ok(Self {
            file,
            temporary,
            folder,
            target,
            #[cfg(unix)]
            old: old.map(Access::of).transpose()?,
        })
    }

    /// All that has been written, unpacked if it is compressed.
    pub fn content(&self) -> io::Result<Box<dyn Read + Send>> {
        let mut file = self.file.try_clone()?;
        file.rewind()?;
        compression::unpacked(Box::new(file))
    }

    /// Renames the new file over the target, and returns any warnings. After an error, the old file
    /// is still there.
    pub fn commit(self) -> io::Result<Vec<String>> {
        let Self { file, temporary, folder, target, .. } = self;
        let mut warnings = Vec::new();
        #[cfg(unix)]
        if let Some(old) = self.old {
            warnings = old.give_to(&file)?;
        }
        file.sync_all()?;
        let temporary = match temporary {
            Some(temporary) => temporary,
            None => {
                let ((), name) = at_fresh_name(&folder, |at| link_unnamed(&file, at))?;
                // btrfs does not sync a file that has no name.
                file.sync_data().map(|()| name)?
            }
        };
        temporary.persist(target)?;
        if cfg!(unix)
            && let Err(error) = File::open(folder).and_then(|folder| folder.sync_all())
        {
            warnings.push(format!(
                "a power cut could still undo that, since its folder could not be synced: {error}"
            ));
        }
        Ok(warnings)
    }
}

fn at_fresh_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    Ok(tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, make)?.into_parts())
}

/// Creates a file with no name in `folder`. Fails on a file system that has no such files.
#[cfg(target_os = "linux")]
fn create_unnamed(folder: &Path, mut options: OpenOptions) -> io::Result<File> {
    options.custom_flags(rustix::fs::OFlags::TMPFILE.bits().cast_signed()).open(folder)
}

#[cfg(target_os = "linux")]
fn link_unnamed(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn create_unnamed(_: &Path, _: OpenOptions) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(not(target_os = "linux"))]
fn link_unnamed(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
