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
    /// The input's own text. A later input in another format is written as the first is, unless
    /// that would drop some of its text.
    #[default]
    LikeInput,
    /// The given format.
    Format(Format),
}

/// Where a job's output goes.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlet {
    /// A pipe, or a file that is not being read.
    Stream,
    /// A terminal, on which a lone grid is drawn.
    Terminal,
    /// A file that is being read, which keeps the order and numbering of its triplets too.
    InPlace,
}

/// An output file whose extension names a format.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedFile {
    /// The file's extension.
    pub extension: Extension,
    /// Whether the input has that extension too, which then asks for nothing new.
    pub is_named_like_the_input: bool,
    /// Whether several inputs are written to the file.
    pub joins_inputs: bool,
}

/// An extension that names a format.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// `.json`.
    Json,
    /// `.jsonl` or `.ndjson`.
    JsonLines,
    /// `.sdm`.
    Sdm,
    /// `.csv`.
    Csv,
    /// `.tsv`.
    Tsv,
}

impl NamedFile {
    /// The style that the file's name asks for, unless `input` fits that name as it is. Several
    /// inputs are never one document as they stand.
    pub(super) fn style(self, input: &Plan) -> Option<Style> {
        let (is_json, own) = (input.is_json, input.style);
        let tabbed = Style::of(Format::Spaced).with_separator("\t");
        let is_line = own.format == Format::Line;
        let (style, fits) = match self.extension {
            Extension::Json => (
                Style::of(Format::JsonArray),
                is_json && input.is_one_document && !self.joins_inputs,
            ),
            Extension::JsonLines => (Style::of(Format::Json), is_json && input.has_a_record_a_line),
            Extension::Sdm => (Style::of(Format::Line), !input.has_fields() && is_line),
            Extension::Csv => {
                (Style::of(Format::Csv), !is_json && (is_line || own.format == Format::Csv))
            }
            Extension::Tsv => (tabbed, !is_json && (is_line || own == tabbed)),
        };
        (!fits).then_some(style)
    }
}
