//! What can be wrong with an input, as values. The words for them are in [`super::wording`].

use std::sync::Arc;

use crate::grid::{Cell, Conflict, DeadEnd, Difference, Digit, Region, RegionKind, RepairError};
use crate::options::Format;
use crate::text::Span;

/// The name of a column or a member.
pub(crate) type FieldName = Arc<str>;

/// The wrong cells of a grid, if they are few, each with what it should hold.
pub(crate) type Slips = Vec<(Cell, Option<Digit>)>;

/// What is wrong, apart from where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    // Cells that are placed by position.
    /// A word in a row is neither a digit nor a mark for empty.
    NotACell,
    /// A cell is a number outside 1 to 9.
    ValueOutOfRange,
    /// A row does not have nine cells.
    RowLength { row: u8, cells: usize },
    /// A row is short because a `separator` is missing between its cells.
    RunTogether { row: u8, cells: usize, separator: &'static str },
    /// A row is split over two lines.
    SplitRow,
    /// Spaces mark the empty cells of nine rows, and those at the ends of the lines are gone.
    CutSpaces,
    /// The grid has this many rows, not nine.
    RowCount(usize),
    /// The grid has this many cells, not 81.
    GridLength(usize),
    /// A row's label is out of sequence.
    WrongLabel { expected: u8 },
    /// The first column may hold either row labels or cells.
    LabelsOrCells,
    /// Eight rows stand under a line that may be column numbers or a row.
    HeaderOrRow,

    // Triplets.
    /// A word among triplets is not three digits.
    NotATriplet,
    /// A triplet has a number that is no single digit, as in `4 6 12`.
    TripletOutOfRange,
    /// A triplet has the value 0, where cells may not be empty.
    ZeroValue,
    /// A triplet names a row or column that does not exist.
    OffTheGrid { axis: RegionKind, number: u8 },
    /// A whole axis counts from `used`, not from the number that the caller gave.
    OtherBase { axis: RegionKind, used: u8 },
    /// This many triplets have lost their leading zeros.
    DroppedZeros(usize),
    /// Other text stands among a grid's triplets.
    TextAmongTriplets,
    /// A cell is given twice.
    Duplicate { cell: Cell, cause: DuplicateCause },
    /// This many triplets in a run were typed again. They may make a whole row or column.
    TypedTwice(usize, Option<Region>),
    /// The triplets of the row or column that was `meant` have the number `typed`.
    Misnumbered { meant: Region, typed: u8 },

    // Records.
    /// A line, or the named field, should hold a grid and does not.
    LostGrid(Option<FieldName>),
    /// The same, but other grids stand beside it, as in a bank that is partly solved.
    Unsolved(Option<FieldName>),
    /// The 81 digits in this field are flags or counts.
    Mask(FieldName),
    /// A spreadsheet has rounded 81 digits to a number.
    Rounded,
    /// The field holds a grid here, and in none of the records before. It may be all that it holds.
    LateField { name: FieldName, fills_field: bool },
    /// Two columns of JSON hold puzzles and solutions, and their lengths or their keys differ.
    UnevenColumns([usize; 2]),
    /// A quoted field of a table never ends.
    UnclosedQuote,
    /// The syntax of a JSON record is broken.
    BrokenJson(JsonFault),
    /// JSON is broken inside a list, where there is no telling where the next record starts.
    BrokenList(JsonFault),
    /// A JSON value should be a grid and is not.
    NotAJsonGrid,
    /// A table's row has the wrong number of fields, so there is no telling which is which.
    FieldCount { found: usize, expected: usize },
    /// The audit found a likely grid or, if `is_loose`, loose cells in a layout that is not read.
    UnreadGrid { place: Surroundings, is_loose: bool },
    /// What may be an attempt follows the last one that could be read.
    UnreadAnswer,
    /// The input is of a kind that is recognised but not read.
    Unsupported(Unsupported),

    // Verdicts.
    /// The finding's cells have no value.
    MissingCells(MissingCause),
    /// Values repeat in rows, columns or blocks.
    Conflicts { conflicts: Vec<Conflict>, cause: ConflictCause },
    /// A puzzle has no solution.
    NoSolution(Option<DeadEnd>),
    /// A puzzle has several solutions: this cell can take either value.
    SeveralSolutions(Cell, [Digit; 2]),
    /// A solution changes its puzzle's clues.
    ClueMismatch(Slips),
    /// The grid is not the one that its reference calls for.
    Unexpected(Difference, Slips),
    /// The grid is equivalent to the one at `place`, which is `INPUT:LINE`.
    DuplicateGrid { place: String, is_identical: bool },
    /// The reference has no record for this one.
    ReferenceEnded { records: u64 },
    /// The input has no record for the rest of the reference.
    InputEnded { records: u64, expected: u64 },
    /// A repair was asked for, and there is none.
    Unrepaired(NoRepair),
    /// No error: the finding's changes were made, to mend this fault.
    Repaired(Box<Fault>),
    /// All the repairs of one grid.
    Repairs(Vec<Finding>),

    // Whole inputs.
    /// The input is empty.
    Empty,
    /// No grid was found, in the given format if there is one.
    NoGrid(Option<Format>),
    /// JSON holds lists of three numbers, which are read only as plain triplets.
    JsonTriplets,
    /// The input reads as different grids in these two formats.
    Ambiguous(Format, Format),
    /// One grid was asked for, and the text holds more.
    SeveralGrids,
    /// Part of the input is past a size limit.
    TooLarge { what: Oversized, hint: Option<Unsupported>, may_be_sparse: bool },
    /// The caller named a field that the input does not have.
    UnknownField { name: String, known: Vec<FieldName> },
    /// The name does not lead to one answer. These paths would.
    AmbiguousField { name: String, paths: Vec<FieldName> },
    /// There is a reference field, and any of these other fields may be the answer.
    AnswerNotNamed(Vec<FieldName>),
    /// A record cannot be compared with others, so that a leak would be missed.
    Incomparable(Incomparable),
    /// The caller asked to keep the input's text, but in another format.
    TextCannotBeKept { input: Format, output: Format },
    /// The output's format, which no flag asked for, has no room for this text.
    TextDropped(Format),
    /// Kept text would not be what the extension promises, which is written afresh as this format.
    UnfitForExtension(Format),
    /// This input's text cannot stand after the first one's, as a table cannot under another's header.
    InputsDiffer,
    /// What was asked for needs JSON by records, and this is JSON by columns.
    Columns,
    /// Puzzles and solutions take turns as records, and the run would part them.
    Turns(Parting),
    /// A copy of a map's member would have its key.
    KeyTwice,
    /// No error, but a warning.
    Warning(NoteKind),
    /// What was written in place does not give the grids that were meant. `cause` is its first error.
    NotReadBack { cause: Option<String> },
    /// Reading or writing failed.
    Io { cause: String },
}

impl Fault {
    /// Whether the fault is only that no grid was found, which a grid further on would undo.
    pub(crate) const fn is_lack_of_a_grid(&self) -> bool {
        use Unsupported::{Binary, Markup};
        matches!(self, Self::Empty | Self::NoGrid(_) | Self::Unsupported(Binary | Markup))
    }
}

/// Something worth knowing about an input that is no error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NoteKind {
    CommentedGrids { first_line: u64, count: u64 },
    CountsFromZero,
    FitsFourByFour,
    GridsLeftOut(Vec<FieldName>),
    MayHoldMore { line: u64 },
    SparseTriplets,
}

/// How a run would part a puzzle from its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parting {
    /// Each would get a symmetry of its own.
    Moved,
    /// One is invalid, and would be dropped. Bare lines of 81 cells can be joined even so.
    Dropped { has_bare_lines: bool },
}

/// What text that was not read stands in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Surroundings {
    /// Plain text, whose grids have this format.
    Text(Format),
    /// A table or JSON, and the field if it is in one.
    Fields(Option<FieldName>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DuplicateCause {
    SameValue,
    OtherValue,
    /// Each line seems to be a grid of its own.
    SparseLines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConflictCause {
    Unknown,
    /// The rows and columns are sound.
    OnlyBlocks,
    /// One half was copied over the other, as a transposition in place does if it never swaps.
    HalfTransposed,
    /// The caller put a value in this cell.
    Set(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JsonFault {
    EndsTooSoon,
    ExpectedValue,
    ExpectedKey,
    ExpectedColon,
    /// A comma, or this closing bracket.
    ExpectedComma(u8),
    LineBreakInString,
    BadEscape,
    TooDeep,
}

/// A kind of input that is recognised, so that the error can name it, but is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsupported {
    Size {
        rows: usize,
        columns: usize,
    },
    PencilMarks,
    OneHot,
    /// A table of 162 columns, which are the cells of two grids.
    SideBySide,
    WideDigits,
    Rtf,
    Image,
    NumPy,
    Parquet,
    Zip,
    OldWorkbook,
    Compressed,
    Binary,
    Markup,
}

impl Unsupported {
    pub(crate) const fn square(side: usize) -> Self {
        Self::Size { rows: side, columns: side }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Oversized {
    Line,
    GridText,
    GridlessText,
    JsonRecord,
    /// A log whose `<think>` or `<answer>` tags lie too far from its answer to be followed.
    TaggedLog,
    /// A record with more damaged grids than can be explained.
    DamagedRecord,
}

/// The limit on a line, on a grid's text, and on text with no grid in it.
pub(crate) const TEXT_LIMIT: usize = 1 << 20;
pub(crate) const JSON_LIMIT: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MissingCause {
    Unknown,
    /// The values seem to run from 0 to 8.
    ValuesFromZero,
    /// This axis may count from 1 and lack its last line, or from 0 and lack its first.
    OpenBase(RegionKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Incomparable {
    SeveralPuzzles,
    /// A puzzle stands for the record, and a file that it is held to has none.
    PuzzleWithSolutions,
    SolutionWithPuzzles,
}

/// Why a grid has no repair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NoRepair {
    Unreadable,
    /// Where cells may be empty, too little is known to say what a cell should be.
    Puzzle,
    /// There is a repair of the rows and columns, but it fails in the blocks.
    Blocks,
    /// The grid's zeros are values, and filling in nines would give another grid.
    ValuesFromZero,
    /// There is a repair whether this axis counts from 0 or from 1.
    OpenBase(RegionKind),
    Search(RepairError),
}

/// What a label says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelKind {
    /// The fault's own label, as `wording` gives it.
    Fault,
    FromHereOn,
    FirstGiven,
    Place(Cell),
    ShouldBe(Option<Digit>),
    MissingAfter,
    FirstEmpty,
    Empty,
    Solution,
    Clue(Option<Digit>),
}

/// A fault tied to the bytes of the input. It is cheap: only those that will be shown are worded
/// and given lines, columns and an excerpt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub(crate) fault: Fault,
    /// The labelled spans. The first is the place of the fault itself.
    pub(crate) labels: Vec<(Span, LabelKind)>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) needs: NeededEdit,
    /// The changes that carry out the needed edit, once they are known.
    pub(crate) changes: Vec<Change>,
    pub(crate) repair: RepairAdvice,
    /// If the fault's field may be no grid at all, the other fields, which the caller can name.
    pub(crate) other_fields: Vec<FieldName>,
    /// Whether the grid was held to the record at its own position, in a reference that has several.
    pub(crate) is_by_position: bool,
}

/// The repair that an error's help offers, since it would make the whole grid valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RepairAdvice {
    None,
    Repair,
    RepairWithoutBlocks,
    /// The grid is in a reference, which is never repaired in passing.
    RepairACopy,
}

impl Finding {
    pub(crate) const fn new(fault: Fault) -> Self {
        Self {
            fault,
            labels: Vec::new(),
            cells: Vec::new(),
            needs: NeededEdit::Impossible,
            changes: Vec::new(),
            repair: RepairAdvice::None,
            other_fields: Vec::new(),
            is_by_position: false,
        }
    }

    pub(crate) fn at(span: Span, fault: Fault) -> Self {
        Self::new(fault).label(span, LabelKind::Fault)
    }

    pub(crate) fn label(mut self, span: Span, kind: LabelKind) -> Self {
        self.labels.push((span, kind));
        self
    }

    pub(crate) fn cells(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    pub(crate) fn needs(self, needs: NeededEdit) -> Self {
        Self { needs, ..self }
    }

    pub(crate) fn span(&self) -> Option<Span> {
        self.labels.first().map(|(span, _)| *span)
    }

    /// A key that sorts findings into reading order, those with no place last.
    pub(crate) fn reading_order(&self) -> usize {
        self.span().map_or(usize::MAX, Span::start)
    }

    pub(crate) const fn is_error(&self) -> bool {
        !matches!(self.fault, Fault::Repaired(_) | Fault::Repairs(_) | Fault::Warning(_))
    }
}

/// The kind of edit that a finding needs. The reader knows this much, and a `Change`, which has the
/// new text, can be made once the nearest valid grid is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NeededEdit {
    /// No repair is possible: there is no telling which text is which cell.
    Impossible,
    /// Count an axis from another number. The text stays as it is.
    Rebase,
    /// Put each text in place of its span.
    Rewrite(Vec<(Span, String)>),
    /// Give the finding's cells their right values.
    Values,
    /// Write the finding's cells, which are a row, over this text, with this between them.
    Row(Span, &'static str),
    /// The labelled text places no cell: it was meant for a missing one, or it goes.
    Stray,
    /// The labelled triplet and an earlier one give one cell two values.
    Rival,
}

impl NeededEdit {
    /// Whether the edit is right whatever the other cells hold, and so holds for a puzzle too.
    pub(crate) const fn is_certain(&self) -> bool {
        matches!(self, Self::Rebase | Self::Rewrite(_))
    }
}

/// One edit that a repair makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    /// The text to replace. `None` for a cell that the caller set.
    pub(crate) span: Option<Span>,
    pub(crate) text: String,
    pub(crate) values: Vec<(Cell, Digit)>,
}
