//! The grid files under a folder.

use std::path::Path;

use sudoku_transpose::Diagnostic;
use walkdir::WalkDir;

use super::{Source, display_name};
use crate::compression;
use crate::reporter::Reporter;

const GRID_EXTENSIONS: [&str; 10] =
    ["txt", "csv", "tsv", "json", "jsonl", "ndjson", "sdk", "sdm", "ss", "sudoku"];

const LOG_EXTENSIONS: [&str; 3] = ["log", "out", "md"];

pub enum Entry {
    Input(Source),
    /// A direct child of the folder, whether file or folder, that holds nothing to check.
    Skipped {
        name: String,
        why: String,
    },
}

/// The entries under `folder`, in sorted order. What cannot be listed is an input, so that it gets
/// a verdict. A symlink to a folder is not followed, so there are no loops.
pub fn entries(
    folder: &Path,
    reads_logs: bool,
    is_output: impl Fn(&Source) -> bool,
    reporter: &mut Reporter,
) -> Vec<Entry> {
    let extensions =
        [&GRID_EXTENSIONS[..], if reads_logs { &LOG_EXTENSIONS } else { &[] }].concat();
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let (mut entries, mut skipped) = (Vec::new(), Vec::new());
    // The `Skipped` entry for the direct child that the walk is in, until an input is found there.
    let mut unchecked = None;
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden()) {
        let (path, depth, is_folder) = match &entry {
            Ok(entry) => (entry.path(), entry.depth(), entry.file_type().is_dir()),
            Err(error) => (error.path().unwrap_or(folder), usize::MAX, false),
        };
        let (source, name) = (Source::Path(path.to_owned()), display_name(path.as_os_str()));
        entries.extend(unchecked.take_if(|_| depth == 1));
        // The output may be in the folder, as in `check . > marks.csv`.
        if depth == 0 || is_output(&source) {
            continue;
        }
        if entry.is_err() || (!is_folder && is_grid_file(path, &extensions)) {
            entries.push(Entry::Input(source));
            unchecked = None;
            continue;
        }
        skipped.extend((!is_folder).then(|| name.clone()));
        if depth == 1 {
            let what =
                if is_folder { "no file in this folder has" } else { "this file does not have" };
            let why = format!("{what} a grid file's extension, such as .txt or .csv");
            unchecked = Some(Entry::Skipped { name, why });
        }
    }
    entries.extend(unchecked);
    let name = display_name(folder.as_os_str());
    if !entries.iter().any(|entry| matches!(entry, Entry::Input(_))) {
        let help = format!(
            "looked for files that are not hidden and end in .{}, or in one of those and .gz or \
             .zst; name any other file itself",
            extensions.join(", .")
        );
        reporter.diagnostic(&Diagnostic::io(&name, &format!("{name} holds no grid file"), &help));
    } else if let Some(first) = skipped.first() {
        reporter.note(&match skipped.len() - 1 {
            0 => format!("passed over {first}, which is not a file with a grid file's extension"),
            more => format!("passed over {first} and {more} more with no grid file's extension"),
        });
    }
    entries
}

/// Whether `path` is a file with one of the `extensions`. A FIFO is not, since it would stall the
/// run. A broken symlink is, so that it is reported.
fn is_grid_file(path: &Path, extensions: &[&str]) -> bool {
    extensions.contains(&compression::extensions(path).0.as_str())
        && (path.is_file() || !path.exists())
}
