//! The command line resolved into what the library and the reporter need.

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sudoku_transpose::{Cell, Digit, Format, Job, Options, Rules, Target, Task};

use crate::args::{CheckArgs, ReadArgs, WriteArgs};
use crate::input::{Source, display_name};
use crate::reporter::{Reporter, Status};
use crate::{compression, usage};

/// Extensions that promise a kind of file that we cannot write.
const FOREIGN_EXTENSIONS: [&str; 30] = [
    "parquet", "arrow", "feather", "npy", "npz", "h5", "hdf5", "mat", "pkl", "pickle", "pt",
    "sqlite", "db", "xls", "xlsx", "ods", "doc", "docx", "pdf", "png", "zip", "7z", "rar", "tar",
    "tgz", "bz2", "xz", "lz4", "gz", "zst",
];

pub struct Settings {
    pub task: Task,
    pub job: Job,
    pub inputs: Vec<Source>,
    /// `None` for stdout.
    pub out: Option<PathBuf>,
    pub skips_invalid: bool,
    pub timeout: Duration,
    pub reporter: Reporter,
}

impl Settings {
    pub fn for_writing(task: Task, args: WriteArgs) -> Result<Self, Status> {
        let out = args.out.filter(|path| path != Path::new("-"));
        let by_default = default_target(out.as_deref())?;
        let target = args.to.map_or(by_default, Target::Format);
        let options = options(&args.read, args.read.blocks)?;
        let job = Job::new(task, options).target(target).skip_invalid(args.skip_invalid);
        Ok(Self { out, skips_invalid: args.skip_invalid, ..Self::new(task, job, args.read) })
    }

    pub fn for_checking(args: CheckArgs) -> Result<Self, Status> {
        let task = if args.show { Task::Show } else { Task::Check };
        let options =
            options(&args.read, !args.read.no_blocks)?.region_threads(args.region_threads);
        Ok(Self::new(task, Job::new(task, options), args.read))
    }

    fn new(task: Task, job: Job, args: ReadArgs) -> Self {
        Self {
            task,
            job: job.threads(args.threads.map_or(0, usize::from)),
            inputs: args.inputs.iter().map(|argument| Source::new(argument)).collect(),
            out: None,
            skips_invalid: false,
            timeout: args.timeout,
            reporter: Reporter::new(args.error_format, args.color, args.quiet),
        }
    }

    pub fn is_check(&self) -> bool {
        matches!(self.task, Task::Check | Task::Show)
    }
}

fn default_target(out: Option<&Path>) -> Result<Target, Status> {
    let Some(path) = out else {
        return Ok(if stdout().is_terminal() { Target::Terminal } else { Target::LikeInput });
    };
    Ok(match compression::extensions(path).0.as_str() {
        "json" => Target::Format(Format::Json),
        "sdm" => Target::Format(Format::Line),
        "csv" => Target::Spreadsheet,
        foreign if FOREIGN_EXTENSIONS.contains(&foreign) => {
            return Err(usage::error(format!(
                "cannot write {} as a .{foreign} file; name a text file such as .csv or .json, \
                 with .gz or .zst after that to compress it",
                display_name(path.as_os_str())
            )));
        }
        _ => Target::LikeInput,
    })
}

fn options(args: &ReadArgs, has_blocks: bool) -> Result<Options, Status> {
    let options = Options::new()
        .format(args.from)
        .rules(if has_blocks { Rules::Sudoku } else { Rules::RowsAndColumns })
        .partial(args.partial)
        .repair(args.repair)
        .rows_from_one(args.row_base == 1)
        .columns_from_one(args.column_base == 1)
        .max_errors(args.max_errors);
    args.set.iter().try_fold(options, |options, &[row, column, value]| {
        let (rows, columns) = (args.row_base, args.column_base);
        let Some(cell) = Cell::new(row.wrapping_sub(rows), column.wrapping_sub(columns)) else {
            let message = format!(
                "--set {row}{column}{value} is off the grid: rows run from {rows} to {}, \
                 columns from {columns} to {}",
                rows + 8,
                columns + 8
            );
            return Err(usage::error(message));
        };
        Ok(options.set(cell, Digit::new(value)))
    })
}
