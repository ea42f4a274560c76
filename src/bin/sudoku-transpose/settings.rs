//! The command line resolved into what the library and the reporter need.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sudoku_transpose::{Answer, Cell, Digit, Job, Options, Rules, Symmetry, Target, Task};

use crate::args::{By, CheckArgs, ReadArgs, ReferenceArgs, SymmetryArgs, WriteArgs};
use crate::input::{Source, display_name};
use crate::marking::Marking;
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
    pub distinct_from: Vec<Source>,
    /// The output file, or `None` for stdout.
    pub out: Option<PathBuf>,
    pub skips_invalid: bool,
    /// Whether each input is one answer, so that a folder's logs count too.
    pub reads_logs: bool,
    pub marking: Option<Marking>,
    pub timeout: Duration,
    pub reporter: Reporter,
}

impl Settings {
    pub fn for_writing(task: Task, args: WriteArgs) -> Result<Self, Status> {
        let WriteArgs { out, to, skip_invalid, keep_text, read } = args;
        let out = out.filter(|path| path != Path::new("-"));
        out.as_deref().map_or(Ok(()), refuse_foreign_extension)?;
        let mut settings = Self::new(task, options(&read, read.blocks)?, &read);
        settings.refuse_stdin_twice(&[])?;
        let job = settings.job.target(to.map_or(Target::LikeInput, Target::Format));
        settings.job = job.skip_invalid(skip_invalid).keep_text(keep_text);
        Ok(Self { out, skips_invalid: skip_invalid, ..settings })
    }

    pub fn for_transposing(symmetry: &SymmetryArgs, args: WriteArgs) -> Result<Self, Status> {
        let settings = Self::for_writing(Task::Transpose, args)?;
        let SymmetryArgs { by, seed, copies } = *symmetry;
        let by = by.unwrap_or(By::Fixed(Symmetry::TRANSPOSE));
        let job = match by {
            By::Random => {
                let seed = seed.unwrap_or_else(|| fresh_seed(&settings.reporter));
                settings.job.random(seed, copies.unwrap_or(NonZeroU64::MIN))
            }
            _ if seed.is_some() || copies.is_some() => {
                return Err(usage::error("--seed and --copies go only with `--by random`"));
            }
            By::Fixed(fixed) => settings.job.symmetry(fixed),
            By::Canonical => settings.job.canonical(),
        };
        Ok(Self { job, ..settings })
    }

    pub fn for_checking(args: CheckArgs) -> Result<Self, Status> {
        let CheckArgs { show, reference, report, region_threads, read } = args;
        let ReferenceArgs { puzzle, expect, transpose_of, puzzle_field, expect_field, last } =
            reference;
        let [same, transposed] = [Symmetry::IDENTITY, Symmetry::TRANSPOSE].map(Answer::Image);
        // The exercise of transposing is often set on a grid whose blocks are not sound.
        let is_exact = expect.is_some() || transpose_of.is_some() || expect_field.is_some();
        let has_blocks = if is_exact { read.blocks } else { !read.no_blocks };
        let mut options = options(&read, has_blocks)?.region_threads(region_threads).last(last);
        if puzzle_field.iter().chain(&expect_field).any(|name| read.field.contains(name)) {
            let message = "a field cannot be its own reference: name another with --field";
            return Err(usage::error(message));
        }
        options = match (expect_field, puzzle_field) {
            (Some(name), puzzle) => {
                puzzle.into_iter().fold(options.reference_field(name, same), Options::puzzle_field)
            }
            (None, Some(name)) => options.reference_field(name, Answer::Solution),
            (None, None) => options,
        };
        let task = report.unwrap_or(if show { Task::Show } else { Task::Check });
        let settings = Self::new(task, options.clone(), &read);
        let files = [(expect, same), (transpose_of, transposed), (puzzle, Answer::Solution)];
        let given = |(name, answer): (Option<OsString>, _)| Some((Source::new(&name?), answer));
        let files: Vec<_> = files.into_iter().filter_map(given).collect();
        settings.refuse_stdin_twice(&files)?;
        let options = options.screen(settings.reporter.screen());
        let marking = (!files.is_empty()).then(|| Marking::new(files, options));
        Ok(Self { reads_logs: last, marking, ..settings })
    }

    fn new(task: Task, options: Options, args: &ReadArgs) -> Self {
        let reporter = Reporter::new(args.error_format, args.color, args.quiet);
        let job = Job::new(task, options.screen(reporter.screen()));
        let threads = args.threads.map_or(0, usize::from);
        let sources = |names: &[OsString]| names.iter().map(|name| Source::new(name)).collect();
        Self {
            task,
            job: job.explain(args.explain).distinct(args.distinct).threads(threads),
            inputs: sources(&args.inputs),
            distinct_from: sources(&args.distinct_from),
            out: None,
            skips_invalid: false,
            reads_logs: false,
            marking: None,
            timeout: args.timeout,
            reporter,
        }
    }

    fn refuse_stdin_twice(&self, references: &[(Source, Answer)]) -> Result<(), Status> {
        let is_stdin = |source: &&Source| matches!(source, Source::Stdin);
        let reads_stdin = self.inputs.is_empty() || self.inputs.iter().any(|each| is_stdin(&each));
        let references = references.iter().map(|(source, _)| source).chain(&self.distinct_from);
        match usize::from(reads_stdin) + references.filter(is_stdin).count() {
            0 | 1 => Ok(()),
            _ => Err(usage::error("stdin cannot be both the reference and an input")),
        }
    }

    pub const fn is_check(&self) -> bool {
        !self.task.writes_grids()
    }
}

fn fresh_seed(reporter: &Reporter) -> u64 {
    // std seeds its hashers from the system's randomness.
    let seed = RandomState::new().hash_one(());
    reporter.note(&format!("`--seed {seed}` gives these draws again"));
    seed
}

fn refuse_foreign_extension(path: &Path) -> Result<(), Status> {
    let (extension, _) = compression::extensions(path);
    if !FOREIGN_EXTENSIONS.contains(&extension.as_str()) {
        return Ok(());
    }
    Err(usage::error(format!(
        "cannot write {} as a .{extension} file; name a text file such as .csv or .json, \
         with .gz or .zst after that to compress it",
        display_name(path.as_os_str())
    )))
}

fn options(args: &ReadArgs, has_blocks: bool) -> Result<Options, Status> {
    let options = Options::new()
        .format(args.from)
        .rules(if has_blocks || args.unique { Rules::Sudoku } else { Rules::RowsAndColumns })
        .partial(args.partial)
        .unique(args.unique)
        .repair(args.repair)
        .max_errors(args.max_errors)
        .advise_flags(true);
    let options = args.row_base.iter().map(|&base| base == 1).fold(options, Options::rows_from_one);
    let options =
        args.column_base.iter().map(|&base| base == 1).fold(options, Options::columns_from_one);
    let options = args.field.iter().fold(options, Options::field);
    args.set.iter().try_fold(options, |options, &[row, column, value]| {
        let (rows, columns) = (args.row_base.unwrap_or(0), args.column_base.unwrap_or(0));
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
