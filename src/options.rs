//! The formats, and the caller's options for reading and checking grids. It may use `grid`.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Answer, Cell, Digit, RegionKind, RegionThreads, Rules};

/// The width of the `full` error format, unless the screen is narrower.
pub(crate) const FULL_WIDTH: usize = 80;
/// The least width of the `full` error format. A drawn grid needs about this much.
const NARROWEST: usize = 40;

pub(crate) fn usable_width(columns: usize) -> usize {
    columns.clamp(NARROWEST, FULL_WIDTH)
}

/// A way to write grids as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Row, column and value: `005 014 …`.
    Triplets,
    /// One grid of triplets a line.
    TripletLines,
    /// Nine lines of nine digits.
    Digits,
    /// Nine lines with spaces between the cells.
    Spaced,
    /// Nine lines with commas between the cells.
    Csv,
    /// A drawn grid.
    Boxed,
    /// 81 characters a line.
    Line,
    /// A 9×9 array.
    Json,
    /// One JSON document: a list of 9×9 arrays. It is read as [`Json`](Self::Json).
    JsonArray,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Triplets,
        Self::TripletLines,
        Self::Digits,
        Self::Spaced,
        Self::Csv,
        Self::Boxed,
        Self::Line,
        Self::Json,
        Self::JsonArray,
    ];

    /// The name that `--from` and `--to` take.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Triplets => "triplets",
            Self::TripletLines => "triplet-lines",
            Self::Digits => "digits",
            Self::Spaced => "spaced",
            Self::Csv => "csv",
            Self::Boxed => "boxed",
            Self::Line => "line",
            Self::Json => "json",
            Self::JsonArray => "json-array",
        }
    }

    /// The format with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    pub(crate) const fn has_rows(self) -> bool {
        match self {
            Self::Digits | Self::Spaced | Self::Csv | Self::Boxed => true,
            Self::Triplets | Self::TripletLines | Self::Line | Self::Json | Self::JsonArray => {
                false
            }
        }
    }

    pub(crate) const fn has_triplets(self) -> bool {
        matches!(self, Self::Triplets | Self::TripletLines)
    }

    pub(crate) const fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::JsonArray)
    }
}

/// Displays the format's [`name`](Format::name).
impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Self::from_name(name).ok_or(UnknownFormat)
    }
}

/// The error for a name that is no [`Format`]'s. It lists those that are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such format: {}", list_of_formats())]
#[non_exhaustive]
pub struct UnknownFormat;

pub(crate) fn list_of_formats() -> String {
    let names: Vec<&str> = Format::ALL.iter().map(|format| format.name()).collect();
    format!("the formats are {}", names.join(", "))
}

/// A format, and the choices that it leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) format: Format,
    /// The text between the cells of a row.
    pub(crate) separator: &'static str,
}

impl Style {
    pub(crate) const fn of(format: Format) -> Self {
        let separator = match format {
            Format::Csv | Format::Json | Format::JsonArray => ",",
            Format::Spaced | Format::Boxed => " ",
            Format::Triplets | Format::TripletLines | Format::Digits | Format::Line => "",
        };
        Self { format, separator }
    }

    pub(crate) const fn with_separator(self, separator: &'static str) -> Self {
        Self { separator, ..self }
    }
}

/// Who reads a diagnostic's help, which decides whether it names methods or flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    Library,
    Command,
}

/// How to read and judge grids.
///
/// By default the format is detected, rows and columns are checked but blocks are not, every cell
/// must be filled, and nothing is repaired.
///
/// ```
/// use sudoku_transpose::{Options, Rules};
///
/// let puzzles = Options::new().rules(Rules::Sudoku).partial(true).columns_from_one(true);
/// assert_eq!(puzzles.parse("015 197")?.rows()[1][8], 7);
/// # Ok::<(), sudoku_transpose::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) format: Option<Format>,
    pub(crate) rules: Rules,
    pub(crate) partial: bool,
    pub(crate) unique: bool,
    pub(crate) numbering: Numbering,
    /// The axes whose base the caller gave, and that a repair therefore need not try both ways.
    pub(crate) given_bases: Vec<RegionKind>,
    pub(crate) placements: Vec<(Cell, Option<Digit>)>,
    pub(crate) repair: bool,
    pub(crate) region_threads: Option<RegionThreads>,
    pub(crate) max_errors: usize,
    pub(crate) fields: Vec<String>,
    pub(crate) reference_field: Option<(String, Answer)>,
    pub(crate) puzzle_field: Option<String>,
    /// Whether each whole input is one answer: its last attempt at a grid.
    pub(crate) reads_last: bool,
    pub(crate) audience: Audience,
    pub(crate) screen: Option<usize>,
}

impl Options {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            format: None,
            rules: Rules::RowsAndColumns,
            partial: false,
            unique: false,
            numbering: Numbering { row: 0, column: 0 },
            given_bases: Vec::new(),
            placements: Vec::new(),
            repair: false,
            region_threads: None,
            max_errors: 20,
            fields: Vec::new(),
            reference_field: None,
            puzzle_field: None,
            reads_last: false,
            audience: Audience::Library,
            screen: None,
        }
    }

    /// Reads this format, or detects one if `None`.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Chooses whether blocks are checked.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Allows empty cells, and a field with no grid in a record that has another.
    pub fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Requires each unfinished grid to have exactly one solution. A record's only grid may then have
    /// empty cells. Use it with [`Rules::Sudoku`].
    ///
    /// ```
    /// use sudoku_transpose::{Options, Problem, Reader, Rules};
    ///
    /// let two_clues = format!("12{}", ".".repeat(79));
    /// let options = Options::new().rules(Rules::Sudoku).unique(true);
    /// let mut grids = Reader::new("puzzle.txt", two_clues.as_bytes(), options);
    /// let error = grids.next().unwrap().unwrap_err();
    /// assert!(matches!(error.diagnostics()[0].problem(), Problem::SeveralSolutions(_)));
    /// ```
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Numbers the rows 1 to 9 in triplets and messages, or 0 to 8. Unless this is called, a repair
    /// of triplets that use neither row 0 nor row 9 tries both.
    pub fn rows_from_one(mut self, yes: bool) -> Self {
        self.numbering.row = u8::from(yes);
        self.given_bases.push(RegionKind::Row);
        self
    }

    /// Numbers the columns 1 to 9 in triplets and messages.
    pub fn columns_from_one(mut self, yes: bool) -> Self {
        self.numbering.column = u8::from(yes);
        self.given_bases.push(RegionKind::Column);
        self
    }

    /// Puts `digit` in `cell` of every grid before it is checked. `None` empties the cell.
    pub fn set(mut self, cell: Cell, digit: Option<Digit>) -> Self {
        self.placements.push((cell, digit));
        self
    }

    /// Turns a damaged grid into the nearest valid one, if there is exactly one.
    pub fn repair(self, repair: bool) -> Self {
        Self { repair, ..self }
    }

    /// Checks each grid's regions on threads.
    pub fn region_threads(self, threads: impl Into<Option<RegionThreads>>) -> Self {
        Self { region_threads: threads.into(), ..self }
    }

    /// Explains at most this many errors: 20 by default, and all for 0. A [`Job`](crate::Job)
    /// counts them for each input, a [`Reader`](crate::Reader) for each grid.
    pub fn max_errors(self, most: usize) -> Self {
        Self { max_errors: if most == 0 { usize::MAX } else { most }, ..self }
    }

    /// Reads grids only from the fields that are named so: by a table's header, a column's number
    /// from 1, or a JSON member's key or path, as `choices.0.text`. Call it once for each field.
    pub fn field(mut self, name: impl Into<String>) -> Self {
        self.fields.push(name.into());
        self
    }

    /// Holds each record's answers to the grid in this field, which is not itself counted. Name
    /// them with [`field`](Self::field), unless a record has one other field besides short numbers.
    /// A field of text is one answer: its last attempt at a grid.
    pub fn reference_field(self, name: impl Into<String>, answer: Answer) -> Self {
        Self { reference_field: Some((name.into(), answer)), ..self }
    }

    /// Names the field that holds each record's puzzle. Beside an expected grid, it makes the
    /// [score](crate::Summary::score) that of the cells which the puzzle leaves empty.
    pub fn puzzle_field(self, name: impl Into<String>) -> Self {
        Self { puzzle_field: Some(name.into()), ..self }
    }

    /// Reads each whole input as one answer, such as a log that prints other grids before it.
    pub fn last(self, reads_last: bool) -> Self {
        Self { reads_last, ..self }
    }

    /// Makes help and notes name the command's flags, such as `--partial`, and not these methods.
    #[doc(hidden)]
    pub fn advise_flags(self, yes: bool) -> Self {
        Self { audience: if yes { Audience::Command } else { Audience::Library }, ..self }
    }

    /// Makes diagnostics for a person at a screen of this many columns: a grid's repairs are one
    /// diagnostic, a grid is drawn once, and excerpts are cropped to fit.
    #[doc(hidden)]
    pub fn screen(self, columns: impl Into<Option<usize>>) -> Self {
        Self { screen: columns.into(), ..self }
    }

    pub(crate) fn screen_width(&self) -> usize {
        self.screen.map_or(FULL_WIDTH, usable_width)
    }

    /// Whether a grid by itself may have empty cells.
    pub(crate) const fn reads_puzzles(&self) -> bool {
        self.partial || self.unique
    }

    pub(crate) const fn names_fields(&self) -> bool {
        !self.fields.is_empty() || self.has_reference_field()
    }

    pub(crate) const fn has_reference_field(&self) -> bool {
        self.reference_field.is_some() || self.puzzle_field.is_some()
    }

    /// The options for reading a reference file. Fields, set cells and repair do not apply to it.
    pub(crate) fn for_reference(&self, answer: Answer) -> Self {
        let Self { format, rules, numbering, max_errors, audience, screen, .. } = *self;
        let partial = self.partial || answer == Answer::Solution;
        Self {
            format,
            rules,
            partial,
            unique: self.unique && answer == Answer::Solution,
            numbering,
            max_errors,
            audience,
            screen,
            ..Self::new()
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

/// The numbers of the first row and the first column, each 0 or 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Numbering {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

impl Numbering {
    /// The cell with this row and column as the input numbers them, or `None` if out of range.
    pub(crate) fn cell(self, row: u8, column: u8) -> Option<Cell> {
        Cell::new(row.checked_sub(self.row)?, column.checked_sub(self.column)?)
    }

    /// The number of the first column, or of the first row or block.
    pub(crate) fn first(self, axis: RegionKind) -> u8 {
        if axis == RegionKind::Column { self.column } else { self.row }
    }

    pub(crate) const fn numbers(self, cell: Cell) -> [u8; 2] {
        [cell.row() + self.row, cell.column() + self.column]
    }
}
