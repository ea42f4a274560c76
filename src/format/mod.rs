//! Text to builders and grids to text: a module for each grammar, and detection among them.

mod cells;
mod detect;
mod json;
pub(crate) mod line;
mod rows;
mod triplets;
mod write;

pub(crate) use cells::byte_value;
pub(crate) use detect::{HEAD_LINES, detect, may_be_data, no_grid, other_kind};
pub(crate) use write::Style;

use crate::builder::GridBuilder;
use crate::diagnostic::problem::{JSON_LIMIT, TEXT_LIMIT};
use crate::options::{Format, Numbering, Options};
use crate::text::Span;

/// The text that holds one grid, or a puzzle and its solution.
pub(crate) struct Record {
    pub(crate) span: Span,
    pub(crate) first: Entry,
    pub(crate) second: Option<Entry>,
}

/// One grid of a record.
pub(crate) struct Entry {
    pub(crate) span: Span,
    pub(crate) builder: GridBuilder,
    /// The puzzle of a pair, which may always have empty cells.
    pub(crate) is_puzzle: bool,
}

impl Record {
    fn single(span: Span, builder: GridBuilder) -> Self {
        Self { span, first: Entry { span, builder, is_puzzle: false }, second: None }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        std::iter::once(&self.first).chain(&self.second)
    }
}

/// Whole lines of an input, and what a reader must know of the rest.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) is_last: bool,
    pub(crate) grids_before: u64,
    pub(crate) numbering: Numbering,
    pub(crate) partial: bool,
}

impl<'a> Piece<'a> {
    /// The piece that starts an input.
    pub(crate) const fn first(text: &'a [u8], is_last: bool, options: &Options) -> Self {
        let Options { numbering, partial, .. } = *options;
        Self { text, is_last, grids_before: 0, numbering, partial }
    }

    fn span(&self, part: &[u8]) -> Span {
        Span::of(self.text, part)
    }
}

/// A format, with what the start of the input showed about its use.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Layout {
    Triplets,
    TripletLines,
    Rows(Style),
    Line(line::Columns),
    Json,
}

impl Layout {
    /// Hands over each record that is certainly whole, and returns how many bytes are done with.
    /// The rest must come again, at the start of the next piece.
    pub(crate) fn read(self, piece: Piece<'_>, emit: &mut dyn FnMut(Record)) -> usize {
        match self {
            Self::Triplets => triplets::read_wrapped(piece, emit),
            Self::TripletLines => triplets::read_lines(piece, emit),
            Self::Rows(_) => rows::read(piece, emit),
            Self::Line(columns) => line::read(piece, columns, emit),
            Self::Json => json::read(piece, emit),
        }
    }

    pub(crate) const fn style(self) -> Style {
        match self {
            Self::Triplets => Style::of(Format::Triplets),
            Self::TripletLines => Style::of(Format::TripletLines),
            Self::Rows(style) => style,
            Self::Line(_) => Style::of(Format::Line),
            Self::Json => Style::of(Format::Json),
        }
    }

    /// Whether each line can be read without the others, and so on any thread.
    pub(crate) const fn is_line_by_line(self) -> bool {
        matches!(self, Self::TripletLines | Self::Line(_))
    }

    /// The limit on a line and on a record.
    pub(crate) const fn limit(self) -> usize {
        if matches!(self, Self::Json) { JSON_LIMIT } else { TEXT_LIMIT }
    }

    /// How much text the reader may need at once. That for rows looks a few grids ahead.
    pub(crate) const fn reach(self) -> usize {
        if matches!(self, Self::Rows(_)) { 4 * TEXT_LIMIT } else { self.limit() }
    }
}
