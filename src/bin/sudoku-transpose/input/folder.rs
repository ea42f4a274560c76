//! The grid files under a folder.

use std::path::{Path, PathBuf};

use sudoku_transpose::Diagnostic;
use walkdir::WalkDir;

use super::{Source, display_name};
use crate::compression;
use crate::destination::Destination;
use crate::reporter::Reporter;

const GRID_EXTENSIONS: [&str; 10] =
    ["txt", "csv", "tsv", "json", "jsonl", "ndjson", "sdk", "sdm", "ss", "sudoku"];

/// In sorted order. What cannot be listed is among them, so that it gets a verdict. A symlink to
/// a folder is not followed, so there are no loops.
pub fn grid_files(folder: &Path, out: &Destination, reporter: &mut Reporter) -> Vec<Source> {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    let (mut passed_over, mut first_passed_over) = (0_u64, None::<PathBuf>);
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden()) {
        match entry {
            Err(error) => files.push(Source::Path(error.path().unwrap_or(folder).to_owned())),
            Ok(entry) if entry.depth() == 0 || entry.file_type().is_dir() => {}
            // As in `check . > marks.csv`.
            Ok(entry) if out.streams_into(&Source::Path(entry.path().to_owned())) => {}
            Ok(entry) if is_grid_file(entry.path()) => files.push(Source::Path(entry.into_path())),
            Ok(entry) => {
                passed_over += 1;
                first_passed_over.get_or_insert(entry.into_path());
            }
        }
    }
    let name = display_name(folder.as_os_str());
    if files.is_empty() {
        let help = format!(
            "looked for files that are not hidden and end in .{}, or in one of those and .gz or \
             .zst; name any other file itself",
            GRID_EXTENSIONS.join(", .")
        );
        reporter.diagnostic(&Diagnostic::io(&name, &format!("{name} holds no grid file"), &help));
    } else if let Some(first) = first_passed_over {
        let first = display_name(first.as_os_str());
        reporter.note(&match passed_over - 1 {
            0 => format!("passed over {first}, which is not a file with a grid file's extension"),
            more => format!("passed over {first} and {more} more with no grid file's extension"),
        });
    }
    files
}

/// A FIFO is none, since it would stall the run. A broken symlink is one, to be reported.
fn is_grid_file(path: &Path) -> bool {
    GRID_EXTENSIONS.contains(&compression::extensions(path).0.as_str())
        && (path.is_file() || !path.exists())
}
