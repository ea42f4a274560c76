//! The command line as clap parses it. Doc comments on the clap types are the help text.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, ValueHint, value_parser};
use sudoku_transpose::{Format, RegionThreads, Symmetry, Task};

const TEMPLATE: &str = "{about-with-newline}{usage-heading} {usage}\n\n{all-args}{after-help}";

pub const EXAMPLES: &str = "\
sudoku-transpose grid.txt                    print the transposed grid
sudoku-transpose data.csv --out new.csv      transpose a data set
sudoku-transpose --repair typed.txt          mend slips, then transpose
sudoku-transpose --by rotate-90 grid.txt     turn it clockwise instead
sudoku-transpose check submissions/          give each file a verdict
sudoku-transpose check --puzzle p.txt s.txt  see whether s solves p
sudoku-transpose check --unique bank.txt     see if each has one solution
sudoku-transpose convert --to json grid.txt  change the format only";

pub const EXIT_STATUS: &str = "\
0    every grid is valid
1    some data is invalid
2    bad usage, or something could not be read or written
141  the output was closed before all was checked";

/// The template of `-h`, which must fit a screen and so has no room for headings.
pub const SHORT_TEMPLATE: &str = "\
{about}. Examples:
  sudoku-transpose part1.txt                  print the transposed grid
  sudoku-transpose part1.txt --out part1.new  write it to a file
  cat part1.txt | sudoku-transpose            read it from stdin

{usage-heading} {usage}

Commands:
{subcommands}

Options:
{options}";

/// The heading in `--help` of the option with this id.
pub fn heading(id: &str) -> Option<&'static str> {
    Some(match id {
        "show" | "report" | "puzzle" | "expect" | "transpose_of" | "puzzle_field"
        | "expect_field" | "last" => "Marking",
        "by" | "seed" | "copies" | "out" | "to" | "skip_invalid" | "keep_text" => "Writing",
        "blocks" | "no_blocks" | "partial" | "unique" | "repair" | "set" | "distinct"
        | "distinct_from" | "region_threads" => "What is valid",
        "from" | "field" | "explain" | "row_base" | "column_base" | "threads" | "timeout" => {
            "Reading"
        }
        "error_format" | "max_errors" | "color" | "quiet" => "Messages",
        _ => return None,
    })
}

fn epilogue() -> String {
    let [examples, status] = [EXAMPLES, EXIT_STATUS].map(|text| textwrap::indent(text, "  "));
    format!("Examples:\n{examples}\n\nExit status:\n{status}")
}

/// Validate 9×9 Sudoku grids and write their transposes
#[derive(Parser)]
#[command(
    version,
    help_template = TEMPLATE,
    override_usage = "sudoku-transpose [COMMAND] [OPTIONS] [INPUT]...",
    after_long_help = epilogue(),
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub symmetry: SymmetryArgs,
    #[command(flatten)]
    pub transpose: WriteArgs,
}

#[derive(Args)]
pub struct SymmetryArgs {
    /// Apply this symmetry, such as rotate-90 or random
    #[arg(long, value_name = "SYMMETRY", value_parser = by(), hide_possible_values = true)]
    #[arg(long_help = "Apply this symmetry in place of the transpose\n\n\
        transpose, anti-transpose, rotate-90, rotate-180, rotate-270, mirror,\n\
        flip, identity; random, which draws one for each record; or canonical,\n\
        which gives the least of all the equivalent grids.")]
    pub by: Option<By>,
    /// With --by random: the seed, which fixes the draws
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub seed: Option<u64>,
    /// With --by random: write each record N times
    #[arg(long, value_name = "N", value_parser = copies, hide_short_help = true)]
    pub copies: Option<NonZeroU64>,
}

#[derive(Clone, Copy)]
pub enum By {
    Fixed(Symmetry),
    Random,
    Canonical,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say whether each grid is a correct solution
    #[command(help_template = TEMPLATE, after_long_help = epilogue())]
    Check(CheckArgs),
    /// Validate, then write the grids untransposed
    #[command(help_template = TEMPLATE, after_long_help = epilogue())]
    Convert(WriteArgs),
    /// Print the completion script for a shell
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct WriteArgs {
    /// Write to FILE, all or nothing, in place of stdout
    ///
    /// A name that ends in .gz or .zst is compressed.
    #[arg(short, long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write this format, such as csv, line or json
    #[arg(long, value_name = "FORMAT", value_parser = format(), hide_possible_values = true)]
    #[arg(long_help = "Write this format; see --from for the names\n\n\
        Other text is then left out, unless the input has this format and\n\
        --keep-text is given or --out replaces it. Without --to, only the cells\n\
        change, unless --out's extension (.json, .jsonl, .sdm, .csv, .tsv) asks\n\
        for another format.")]
    pub to: Option<Format>,
    /// Write the valid records and report the others
    ///
    /// A record is one grid's text, a table's row or a JSON object.
    #[arg(long, hide_short_help = true)]
    pub skip_invalid: bool,
    /// Change only the cells, of triplets and on a terminal too
    #[arg(long, hide_short_help = true)]
    pub keep_text: bool,
    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Print each grid with a verdict for each region
    #[arg(long)]
    pub show: bool,
    #[command(flatten)]
    pub reference: ReferenceArgs,
    /// Write a row for each record in place of verdicts
    #[arg(long, value_name = "csv|json", value_parser = report(), hide_possible_values = true)]
    #[arg(conflicts_with = "show")]
    pub report: Option<Task>,
    /// Check a grid's regions on 11 or 27 threads
    #[arg(long, value_name = "11|27", value_parser = region_threads(), hide_possible_values = true)]
    #[arg(hide_short_help = true)]
    pub region_threads: Option<RegionThreads>,
    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(Args)]
pub struct ReferenceArgs {
    /// Each grid must solve the puzzle in FILE
    ///
    /// A FILE with one record serves for every grid. One with several is
    /// read beside the input, record for record.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, verbatim_doc_comment)]
    #[arg(conflicts_with_all = ["puzzle_field", "transpose_of"])]
    pub puzzle: Option<OsString>,
    /// Each grid must equal the one in FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["expect_field", "transpose_of"])]
    pub expect: Option<OsString>,
    /// Each grid must be the transpose of the one in FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["puzzle_field", "expect_field"])]
    pub transpose_of: Option<OsString>,
    /// Each grid must solve the puzzle in this field of its record
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub puzzle_field: Option<String>,
    /// Each grid must equal the one in this field of its record
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub expect_field: Option<String>,
    /// Mark only each input's last attempt, as of a program's log
    #[arg(long, hide_short_help = true)]
    pub last: bool,
}

#[derive(Args)]
pub struct ReadArgs {
    /// Files, http(s) URLs, or - for stdin (the default)
    ///
    /// They may be compressed with gzip or zstd. check also takes folders.
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<OsString>,
    /// Check the 3×3 blocks too (default for check)
    #[arg(long, overrides_with = "no_blocks")]
    pub blocks: bool,
    /// Check only the rows and columns
    #[arg(long, hide_short_help = true)]
    pub no_blocks: bool,
    /// Allow empty cells
    #[arg(long)]
    pub partial: bool,
    /// Each puzzle must have exactly one solution
    ///
    /// Blocks are then checked, and a puzzle by itself may have empty cells.
    #[arg(long, conflicts_with = "no_blocks")]
    pub unique: bool,
    /// Use the nearest valid grid, if only one is
    #[arg(long)]
    pub repair: bool,
    /// Refuse a record that is equivalent to an earlier one
    #[arg(long, hide_short_help = true)]
    pub distinct: bool,
    /// Refuse a record that is equivalent to one in FILE; repeatable
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, hide_short_help = true)]
    pub distinct_from: Vec<OsString>,
    /// Read only this column or JSON member; repeatable
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub field: Vec<String>,
    /// Read this format, in place of detecting one
    #[arg(long, value_name = "FORMAT", value_parser = format(), hide_short_help = true)]
    pub from: Option<Format>,
    /// Say on stderr how each input is read
    #[arg(long, hide_short_help = true)]
    pub explain: bool,
    /// Number of the first row in triplets, --set and messages [default: 0]
    #[arg(long, value_name = "0|1", hide_short_help = true)]
    #[arg(value_parser = value_parser!(u8).range(0..=1))]
    pub row_base: Option<u8>,
    /// Number of the first column in triplets, --set and messages [default: 0]
    #[arg(long, value_name = "0|1", hide_short_help = true)]
    #[arg(value_parser = value_parser!(u8).range(0..=1))]
    pub column_base: Option<u8>,
    /// Put value Z in row X, column Y before validating; Z = 0 clears
    #[arg(long, value_name = "XYZ", value_parser = triplet, hide_short_help = true)]
    pub set: Vec<[u8; 3]>,
    /// Threads for a large input [default: one a core, up to 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..), hide_short_help = true)]
    pub threads: Option<u16>,
    /// How errors are written to stderr
    #[arg(long, value_name = "STYLE", default_value = "full", hide_short_help = true)]
    pub error_format: ErrorFormat,
    /// Show at most N errors for each input; 0 shows all
    #[arg(long, value_name = "N", default_value_t = 20, hide_short_help = true)]
    pub max_errors: usize,
    /// When errors are coloured; auto honours NO_COLOR
    #[arg(long, value_name = "WHEN", default_value = "auto", hide_short_help = true)]
    pub color: ColorChoice,
    /// Print no notes, progress or verdict
    #[arg(short, long, hide_short_help = true)]
    pub quiet: bool,
    /// How long a server may stay silent
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, hide_short_help = true)]
    pub timeout: std::time::Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ErrorFormat {
    /// With an excerpt of the input
    Full,
    /// One line each
    Short,
    /// One JSON object a line
    Json,
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| Format::from_name(&name).ok_or("no such format"))
}

fn by() -> impl TypedValueParser<Value = By> {
    let names = Symmetry::FIXED.iter().map(|&(name, _)| name).chain(["random", "canonical"]);
    PossibleValuesParser::new(names).map(|name| match Symmetry::from_name(&name) {
        Some(symmetry) => By::Fixed(symmetry),
        None if name == "random" => By::Random,
        None => By::Canonical,
    })
}

fn copies(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

fn report() -> impl TypedValueParser<Value = Task> {
    PossibleValuesParser::new(["csv", "json"])
        .map(|name| if name == "csv" { Task::ReportCsv } else { Task::ReportJson })
}

fn region_threads() -> impl TypedValueParser<Value = RegionThreads> {
    PossibleValuesParser::new(["11", "27"])
        .map(|count| if count == "11" { RegionThreads::Eleven } else { RegionThreads::TwentySeven })
}

fn triplet(text: &str) -> Result<[u8; 3], &'static str> {
    match *text.as_bytes() {
        [x @ b'0'..=b'9', y @ b'0'..=b'9', z @ b'0'..=b'9'] => Ok([x - b'0', y - b'0', z - b'0']),
        _ => Err("expected three digits: row, column and value"),
    }
}

fn seconds(text: &str) -> Result<std::time::Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| (0.001..=1e9).contains(seconds));
    seconds.map(std::time::Duration::from_secs_f64).ok_or("expected a positive number of seconds")
}
