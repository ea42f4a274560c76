//! What a job is asked to write.

use crate::options::{Format, Style};
use crate::read::plan::Plan;

/// What a [`Job`](crate::Job) writes for each grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Task {
    /// Its transpose, or its image under the job's [symmetry](crate::Job::symmetry).
    Transpose,
    /// The grid as it is.
    Convert,
    /// Nothing.
    Check,
    /// A drawing of it, valid or not, and a verdict for each region.
    Show,
    /// A header, then a row of CSV for each record, valid or not.
    ReportCsv,
    /// The same rows, as one JSON object a line.
    ReportJson,
}

impl Task {
    /// Whether what it writes is grids, and not verdicts on them.
    pub const fn writes_grids(self) -> bool {
        matches!(self, Self::Transpose | Self::Convert)
    }

    /// Whether it writes a row for each record.
    pub const fn is_report(self) -> bool {
        matches!(self, Self::ReportCsv | Self::ReportJson)
    }
}

/// The format that a [`Job`](crate::Job) writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// That of its first input, with the same delimiter and mark for empty cells.
    #[default]
    LikeInput,
    /// This one.
    Format(Format),
    /// CSV rows, but a table or a data set in [`Format::Line`] keeps its columns.
    #[doc(hidden)]
    Spreadsheet,
    /// A lone grid is drawn, and a collection keeps its format.
    #[doc(hidden)]
    Terminal,
    /// [`Format::Json`], but JSON input keeps its format.
    #[doc(hidden)]
    JsonLines,
}

impl Target {
    pub(super) fn style(self, input: &Plan) -> Style {
        let has_columns =
            matches!(input.style.format, Format::Line | Format::Csv) && !input.is_json;
        match self {
            Self::Format(format) if format != input.style.format => Style::of(format),
            Self::Spreadsheet if !has_columns => Style::of(Format::Csv),
            Self::JsonLines if !input.is_json => Style::of(Format::Json),
            _ => input.style,
        }
    }
}
