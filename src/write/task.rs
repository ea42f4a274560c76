//! What a job is asked to write.

use crate::options::{Format, Style};
use crate::read::plan::Plan;

/// What a [`Job`](crate::Job) writes for each grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Task {
    /// The grid's transpose, or its image under the job's [symmetry](crate::Job::symmetry).
    Transpose,
    /// The grid as it is.
    Convert,
    /// Nothing.
    Check,
    /// A drawing of the grid, valid or not, and a verdict for each region.
    Show,
    /// A header, then a row of CSV for each record, valid or not.
    ReportCsv,
    /// The rows of [`ReportCsv`](Self::ReportCsv), as one JSON object a line.
    ReportJson,
}

impl Task {
    /// Whether the task writes grids, and not verdicts on them.
    pub const fn writes_grids(self) -> bool {
        matches!(self, Self::Transpose | Self::Convert)
    }

    /// Whether the task writes a row for each record.
    pub const fn is_report(self) -> bool {
        matches!(self, Self::ReportCsv | Self::ReportJson)
    }
}

/// The format that a [`Job`](crate::Job) writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The format of the job's first input, with the same delimiter and mark for empty cells.
    #[default]
    LikeInput,
    /// The given format.
    Format(Format),
}

/// Where the command's output goes. With one, text is kept unless another format is asked for.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlet {
    /// A pipe, or a file whose name asks for nothing new.
    Stream,
    /// A terminal, on which a lone grid is drawn.
    Terminal,
    /// The file that is being read, which keeps the order and numbering of its triplets too.
    InPlace,
    /// A `.json` file for one input.
    Json,
    /// A `.json` file for several inputs, which are never one document as they stand.
    JoinedJson,
    /// A `.jsonl` or `.ndjson` file.
    JsonLines,
    /// An `.sdm` file.
    Sdm,
    /// A `.csv` file.
    Csv,
    /// A `.tsv` file.
    Tsv,
}

impl Outlet {
    /// The style that the file's name asks for, unless `input` fits that name as it is.
    pub(super) fn style(self, input: &Plan) -> Option<Style> {
        let (is_json, own) = (input.is_json, input.style);
        let tabbed = Style::of(Format::Spaced).with_separator("\t");
        let is_line = own.format == Format::Line;
        let (style, fits) = match self {
            Self::Stream | Self::Terminal | Self::InPlace => return None,
            Self::Json => (Style::of(Format::JsonArray), is_json && input.is_one_document),
            Self::JoinedJson => (Style::of(Format::JsonArray), false),
            Self::JsonLines => (Style::of(Format::Json), is_json && input.has_a_record_a_line),
            Self::Sdm => (Style::of(Format::Line), !input.has_fields() && is_line),
            Self::Csv => {
                (Style::of(Format::Csv), !is_json && (is_line || own.format == Format::Csv))
            }
            Self::Tsv => (tabbed, !is_json && (is_line || own == tabbed)),
        };
        (!fits).then_some(style)
    }
}
