//! The sparse grid that every format fills: each cell, where it came from, and what went wrong.
//! It may use `grid`, `text`, `options` and `diagnostic`, and knows no format's grammar.
//!
//! A parser calls [`GridBuilder::add_triplet`] for each triplet, such as `462` (row 4, column 6,
//! value 2), or [`GridBuilder::place`] for a cell that is given by its position. A rejection never
//! stops the reading: it adds a [`Finding`], which is a [`Fault`] with its spans in the input and a
//! [`NeededEdit`] that says how a repair would deal with it.
//!
//! | Input, counted from 0 | Rejected by           | The cell               |
//! |-----------------------|-----------------------|------------------------|
//! | `962`                 | `reject_out_of_range` | none is placed         |
//! | `462 462`             | `reject_duplicate`    | keeps its value        |
//! | `462 463`             | `reject_duplicate`    | becomes empty          |
//! | no triplet for a cell | `reject_missing`      | stays empty            |
//! | `460`, in a solution  | `reject_zero`         | stays empty            |
//! | `4x2`                 | `reject_text`         | none is placed         |

use crate::diagnostic::MOST_LISTED_RUNS;
use crate::diagnostic::fault::{
    DuplicateCause, Fault, Finding, LabelKind, MissingCause, NeededEdit, Unsupported,
};
use crate::grid::{Cell, Digit, Grid, RegionKind, Rules};
use crate::options::Numbering;
use crate::text::{Escapes, Span, has_digit};

/// With this many cells out of place, the input does not run row by row.
const FEWEST_OUT_OF_ORDER: usize = 3;

/// A row, a column and a value, each one digit as it was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Triplet {
    pub(crate) row: u8,
    pub(crate) column: u8,
    pub(crate) value: u8,
    /// How many bytes after the row's digit the column's stands: 1 in `462`, and 2 in `4 6 2`.
    pub(crate) column_offset: u32,
}

/// A triplet that names a cell, and where its row, its column and its value stand in the input.
#[derive(Clone, Copy)]
pub(crate) struct PlacedTriplet {
    pub(crate) cell: Cell,
    pub(crate) digits: [Span; 3],
}

impl PlacedTriplet {
    pub(crate) const fn span(&self) -> Span {
        self.digits[0].to(self.digits[2])
    }
}

impl Triplet {
    /// The triplet's row or column number, as `axis` says.
    pub(crate) fn number(self, axis: RegionKind) -> u8 {
        if axis == RegionKind::Row { self.row } else { self.column }
    }
}

/// How the input spells a cell, so that a repair can spell it alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A lone value, whose position says which cell it is.
    Positional,
    /// Three digits together, as in `462`.
    Triplets,
    /// Three digits apart, as in `4 6 2`. Holds the text between two triplets.
    Spread(&'static str),
}

impl Notation {
    /// What stands between two triplets.
    pub(crate) const fn separator(self) -> &'static str {
        if let Self::Spread(separator) = self { separator } else { " " }
    }
}

/// A grid as it is read, with the span of each cell and a finding for each mistake.
#[derive(Clone)]
pub(crate) struct GridBuilder {
    /// The values so far. Cells that are missing, unreadable or given two values are empty.
    pub(crate) grid: Grid,
    pub(crate) faults: Vec<Finding>,
    /// The numbering that the input turned out to use.
    pub(crate) numbering: Numbering,
    pub(crate) notation: Notation,
    /// Every triplet that names a cell, in reading order.
    pub(crate) triplets: Vec<PlacedTriplet>,
    /// The cells whose value the caller set, whatever the input says.
    pub(crate) overruled: Vec<Cell>,
    /// The axes on which no triplet uses 0 or 9, and whose base the caller did not give.
    pub(crate) open_axes: Vec<RegionKind>,
    /// False for something that was meant as a grid, but whose cells cannot be told.
    pub(crate) is_readable: bool,
    spans: CellSpans,
}

/// Where the text of each cell is in the input.
#[derive(Clone)]
enum CellSpans {
    None,
    /// 81 bytes from this offset on: the common case in large inputs, and free to record.
    Consecutive(usize),
    Scattered(Box<[Option<Span>; 81]>),
}

// Placing cells, and rejecting them.
impl GridBuilder {
    /// Records that the text at `span` gives `cell` this value, 0 for empty.
    pub(crate) fn place(&mut self, cell: Cell, value: u8, span: Span) {
        self.grid.values[cell.index()] = value;
        if let CellSpans::Scattered(spans) = &mut self.spans {
            spans[cell.index()] = Some(span);
        }
    }

    /// Places the triplet at `span`, unless its cell is out of range or has been given already.
    pub(crate) fn add_triplet(&mut self, triplet: Triplet, span: Span) {
        let Some(cell) = self.numbering.cell(triplet.row, triplet.column) else {
            return self.reject_out_of_range(triplet, span);
        };
        let starts = [span.start(), span.start() + triplet.column_offset as usize, span.end() - 1];
        self.triplets.push(PlacedTriplet { cell, digits: starts.map(|at| Span::new(at, at + 1)) });
        match self.span(cell) {
            Some(first) => self.reject_duplicate(cell, triplet.value, first, span),
            None => self.place(cell, triplet.value, span),
        }
    }

    fn reject_out_of_range(&mut self, triplet: Triplet, span: Span) {
        let has_row = self.numbering.cell(triplet.row, self.numbering.column).is_some();
        let axis = if has_row { RegionKind::Column } else { RegionKind::Row };
        self.reject_text(span, Fault::OffTheGrid { axis, number: triplet.number(axis) });
    }

    /// Rejects the `second` triplet for `cell`. If the values differ, the cell is left empty until
    /// a repair settles it.
    fn reject_duplicate(&mut self, cell: Cell, value: u8, first: Span, second: Span) {
        let (cause, edit) = if self.grid.values[cell.index()] == value {
            (DuplicateCause::SameValue, NeededEdit::Rewrite(vec![(second, String::new())]))
        } else {
            self.grid.clear(cell);
            (DuplicateCause::OtherValue, NeededEdit::Rival)
        };
        let finding = Finding::at(second, Fault::Duplicate { cell, cause });
        self.faults.push(finding.label(first, LabelKind::FirstGiven).cells([cell]).needs(edit));
    }

    /// One finding for all the `missing` cells, labelled where each run of them belongs in `text`.
    /// The check asks for it last, since a puzzle may lack cells and a typo may account for one.
    pub(crate) fn reject_missing(&self, missing: &[Cell], text: &[u8]) -> Option<Finding> {
        missing.first()?;
        let cause = match self.open_axes.first() {
            Some(&axis) => MissingCause::OpenBase(axis),
            None if self.counts_from_zero(text) || self.has_two_marks(text) => {
                MissingCause::ValuesFromZero
            }
            None => MissingCause::Unknown,
        };
        let mut finding = Finding::new(Fault::MissingCells(cause));
        let is_listed = Cell::runs(missing).count() <= MOST_LISTED_RUNS;
        for run in Cell::runs(missing).take(if is_listed { MOST_LISTED_RUNS } else { 1 }) {
            let (place, kind) = match self.origin(run[0]) {
                None if self.notation != Notation::Positional => {
                    (self.predecessor(run[0]), LabelKind::MissingAfter)
                }
                place => (place, if is_listed { LabelKind::Empty } else { LabelKind::FirstEmpty }),
            };
            let is_new = |span: &Span| finding.labels.iter().all(|(at, _)| at != span);
            if let Some(span) = place.filter(is_new) {
                finding = finding.label(span, kind);
            }
        }
        Some(finding.cells(missing.iter().copied()).needs(NeededEdit::Values))
    }

    /// Rejects the value 0, unless `cell` has an error already.
    pub(crate) fn reject_zero(&mut self, cell: Cell, span: Span) {
        if self.faults.iter().all(|finding| finding.cells != [cell]) {
            self.faults
                .push(Finding::at(span, Fault::ZeroValue).cells([cell]).needs(NeededEdit::Values));
        }
    }

    /// Rejects text that places no cell, such as a word that is no triplet.
    pub(crate) fn reject_text(&mut self, span: Span, fault: Fault) {
        self.faults.push(Finding::at(span, fault).needs(NeededEdit::Stray));
    }
}

// Making a builder, and asking it where its cells came from.
impl GridBuilder {
    pub(crate) fn new(numbering: Numbering, notation: Notation) -> Self {
        let spans = CellSpans::Scattered(Box::new([None; 81]));
        Self { notation, spans, ..Self::consecutive(Grid::new(), 0, numbering) }
    }

    /// A grid that was read from the 81 bytes at `start`.
    pub(crate) const fn consecutive(grid: Grid, start: usize, numbering: Numbering) -> Self {
        Self {
            grid,
            faults: Vec::new(),
            numbering,
            notation: Notation::Positional,
            triplets: Vec::new(),
            overruled: Vec::new(),
            open_axes: Vec::new(),
            is_readable: true,
            spans: CellSpans::Consecutive(start),
        }
    }

    /// A builder with no cells, for text at `span` that was meant as a grid but cannot be read.
    pub(crate) fn unreadable(span: Span, fault: Fault) -> Self {
        let mut builder = Self::consecutive(Grid::new(), 0, Numbering::default());
        builder.spans = CellSpans::None;
        builder.refuse(Finding::at(span, fault));
        builder
    }

    /// Replaces all findings with one that says each line may be a grid of its own. It stands at
    /// the first cell that has two values.
    pub(crate) fn refuse_as_sparse_lines(&mut self) {
        let rival = self.faults.iter().find(|finding| finding.needs == NeededEdit::Rival).cloned();
        if let Some(finding @ Finding { fault: Fault::Duplicate { cell, .. }, .. }) = rival {
            *self = Self::new(self.numbering, self.notation);
            let fault = Fault::Duplicate { cell, cause: DuplicateCause::SparseLines };
            self.refuse(Finding { fault, ..finding });
        }
    }

    /// An unreadable builder for a grid that is not 9×9.
    pub(crate) fn other_size(span: Span, rows: usize, columns: usize) -> Self {
        Self::unreadable(span, Fault::Unsupported(Unsupported::Size { rows, columns }))
    }

    /// Adds a finding that leaves no telling which text is which cell, and so rules out a repair.
    pub(crate) fn refuse(&mut self, finding: Finding) {
        self.faults.push(finding.needs(NeededEdit::Impossible));
        self.is_readable = false;
    }

    /// The text of `cell`, whatever its value has become.
    pub(crate) fn span(&self, cell: Cell) -> Option<Span> {
        match &self.spans {
            CellSpans::None => None,
            CellSpans::Consecutive(start) => Some(Span::new(0, 1).shifted(start + cell.index())),
            CellSpans::Scattered(spans) => spans[cell.index()],
        }
    }

    /// The text of all the cells, if they are 81 bytes in a row.
    pub(crate) const fn word(&self) -> Option<Span> {
        let CellSpans::Consecutive(start) = self.spans else { return None };
        Some(Span::new(start, start + 81))
    }

    /// The text of `cell`, with the quotes that belong to it alone.
    pub(crate) fn outer_span(&self, cell: Cell, text: &[u8]) -> Option<Span> {
        self.span(cell).map(|span| span.with_quotes(text))
    }

    /// The text of the first empty cell.
    pub(crate) fn typed_mark<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        if self.notation == Notation::Positional { self.empty_marks(text).next() } else { None }
    }

    /// The text of each empty cell that the input spells out, such as `.` or `0`.
    pub(crate) fn empty_marks<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        self.grid.empty_cells().filter_map(|cell| self.origin(cell)).map(|span| span.slice(text))
    }

    /// Whether each row holds 1 to 8 and one `0`, as values from 0 to 8 would be read.
    pub(crate) fn counts_from_zero(&self, text: &[u8]) -> bool {
        let is_zero = |cell| self.origin(cell).is_some_and(|at| at.slice(text).ends_with(b"0"));
        self.grid.values.chunks_exact(9).all(|row| (0..9).all(|value| row.contains(&value)))
            && self.grid.empty_cells().all(is_zero)
    }

    /// Whether the grid has no 9, and both `0` and another mark for empty, as a puzzle with values
    /// from 0 to 8 would.
    pub(crate) fn has_two_marks(&self, text: &[u8]) -> bool {
        !self.grid.values.contains(&9)
            && self.empty_marks(text).any(|mark| mark.starts_with(b"0"))
            && self.empty_marks(text).any(|mark| !has_digit(mark) || mark.starts_with(b"-"))
    }

    /// The text that gave `cell` its value. `None` if the cell is absent or the caller set it.
    pub(crate) fn origin(&self, cell: Cell) -> Option<Span> {
        self.span(cell).filter(|_| !self.overruled.contains(&cell))
    }

    /// `cell` with `value`, as three digits in the input's own numbering.
    pub(crate) fn triplet(&self, cell: Cell, value: u8) -> [u8; 3] {
        let [row, column] = self.numbering.numbers(cell);
        [row, column, value].map(|number| b'0' + number)
    }

    /// `cell` with `value`, as the input would spell it.
    pub(crate) fn spell(&self, cell: Cell, value: u8) -> String {
        let [row, column, value] = self.triplet(cell, value).map(char::from);
        match self.notation {
            Notation::Positional => value.to_string(),
            Notation::Triplets => format!("{row}{column}{value}"),
            Notation::Spread(_) => format!("{row} {column} {value}"),
        }
    }

    /// The text after which an absent `cell` belongs: the cell before it if the input runs row by
    /// row, and otherwise the last one given.
    pub(crate) fn predecessor(&self, cell: Cell) -> Option<Span> {
        let given = || Cell::all().filter_map(|cell| Some((cell, self.origin(cell)?)));
        let out_of_order = given().zip(given().skip(1)).filter(|(a, b)| a.1.start() > b.1.start());
        let is_in_order = out_of_order.count() < FEWEST_OUT_OF_ORDER;
        let before = given().rfind(|&(other, _)| other < cell).filter(|_| is_in_order);
        before.or_else(|| given().max_by_key(|(_, span)| span.start())).map(|(_, span)| span)
    }

    /// Sets `cell` to the caller's value, and drops the mendable findings about that cell alone.
    pub(crate) fn overrule(&mut self, cell: Cell, digit: Option<Digit>) {
        self.grid.values[cell.index()] = digit.map_or(0, Digit::get);
        self.overruled.push(cell);
        self.faults
            .retain(|finding| finding.cells != [cell] || finding.needs == NeededEdit::Impossible);
    }

    /// Moves every span from unescaped text back to the input, as `typed` maps it.
    pub(crate) fn relocate(&mut self, typed: impl Fn(Span) -> Span, escapes: Escapes) {
        let relocate = |span: &mut Span| *span = typed(*span);
        // A repair must not put a raw tab or line break into a JSON string.
        let is_raw = |text: &str| escapes == Escapes::Json && text.contains(char::is_control);
        if self.word().is_some_and(|word| typed(word).len() != 81) {
            let spans = std::array::from_fn(|at| self.span(Cell::all().nth(at)?));
            self.spans = CellSpans::Scattered(Box::new(spans));
        }
        match &mut self.spans {
            CellSpans::None => {}
            CellSpans::Consecutive(start) => *start = typed(Span::at(*start)).start(),
            CellSpans::Scattered(spans) => spans.iter_mut().flatten().for_each(relocate),
        }
        self.triplets.iter_mut().flat_map(|triplet| &mut triplet.digits).for_each(relocate);
        if is_raw(self.notation.separator()) {
            self.notation = Notation::Spread(" ");
        }
        for finding in &mut self.faults {
            finding.labels.iter_mut().for_each(|(span, _)| relocate(span));
            match &mut finding.needs {
                NeededEdit::Rewrite(edits) => edits.iter_mut().for_each(|(span, text)| {
                    relocate(span);
                    if is_raw(text) {
                        *text = text.replace('\t', " ");
                    }
                }),
                NeededEdit::Row(span, separator) => {
                    relocate(span);
                    if is_raw(separator) {
                        *separator = " ";
                    }
                }
                _ => {}
            }
        }
    }

    /// How many cells hold a value or were meant to.
    pub(crate) fn attempted(&self) -> usize {
        let spoilt = self.faults.iter().flat_map(|finding| &finding.cells);
        (self.grid.filled() + spoilt.filter(|&&cell| self.grid.get(cell).is_none()).count()).min(81)
    }

    /// Whether the grid was read without a fault, and is complete unless it may be `partial`.
    pub(crate) fn is_whole(&self, partial: bool) -> bool {
        self.faults.is_empty() && (partial || self.grid.is_complete())
    }

    /// Whether it is certain which text is which cell. It is not if an axis has the wrong base.
    pub(crate) fn is_placed(&self) -> bool {
        self.is_readable && self.faults.iter().all(|finding| finding.needs != NeededEdit::Rebase)
    }

    pub(crate) fn is_clean(&self, rules: Rules, partial: bool) -> bool {
        self.is_whole(partial) && !self.grid.has_conflict(rules)
    }
}
