//! The sparse grid that every reader fills: each cell, where it came from, and what went wrong.

use crate::diagnostic::problem::{Finding, Mend, Problem};
use crate::grid::{Cell, Digit, Grid};
use crate::options::Numbering;
use crate::text::Span;
use crate::validate::Rules;

/// How the input spells a cell, so that a repair can spell it alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// By its place.
    Positional,
    /// As `462`.
    Triplets,
    /// As `4 6 2`, on a line of its own.
    TripletPerLine,
}

impl Notation {
    /// What stands between two triplets.
    pub(crate) const fn separator(self) -> &'static str {
        if matches!(self, Self::TripletPerLine) { "\n" } else { " " }
    }
}

pub(crate) struct GridBuilder {
    /// Cells that are missing, unreadable or in dispute are empty here.
    pub(crate) grid: Grid,
    pub(crate) faults: Vec<Finding>,
    /// The numbering that the input turned out to use.
    pub(crate) numbering: Numbering,
    pub(crate) notation: Notation,
    origins: Origins,
}

enum Origins {
    /// 81 bytes from this offset on: the common case in large inputs, and free to record.
    Run(usize),
    Scattered(Box<[Option<Span>; 81]>),
}

impl GridBuilder {
    pub(crate) fn new(numbering: Numbering, notation: Notation) -> Self {
        let origins = Origins::Scattered(Box::new([None; 81]));
        Self { grid: Grid::new(), faults: Vec::new(), numbering, notation, origins }
    }

    /// A grid that was read from the 81 bytes at `start`.
    pub(crate) const fn from_run(grid: Grid, start: usize, numbering: Numbering) -> Self {
        let (notation, origins) = (Notation::Positional, Origins::Run(start));
        Self { grid, faults: Vec::new(), numbering, notation, origins }
    }

    /// Something that was meant as a grid, but whose cells cannot be told.
    pub(crate) fn unreadable(fault: Finding) -> Self {
        let mut builder = Self::new(Numbering::default(), Notation::Positional);
        builder.faults.push(fault);
        builder
    }

    pub(crate) fn origin(&self, cell: Cell) -> Option<Span> {
        match &self.origins {
            Origins::Run(start) => Some(Span::new(start + cell.index(), start + cell.index() + 1)),
            Origins::Scattered(origins) => origins[cell.index()],
        }
    }

    /// The text after which an absent `cell` belongs: the cell before it if the input runs row by
    /// row, and otherwise the last one given.
    pub(crate) fn predecessor(&self, cell: Cell) -> Option<Span> {
        let given = || Cell::all().filter_map(|cell| Some((cell, self.origin(cell)?)));
        let out_of_order = given().zip(given().skip(1)).filter(|(a, b)| a.1.start() > b.1.start());
        let before = given().rfind(|&(other, _)| other < cell).filter(|_| out_of_order.count() < 3);
        before.or_else(|| given().max_by_key(|(_, span)| span.start())).map(|(_, span)| span)
    }

    /// Records that the text at `span` gives `cell` this value, 0 for empty.
    pub(crate) fn place(&mut self, cell: Cell, value: u8, span: Span) {
        self.grid.values[cell.index()] = value;
        self.set_origin(cell, Some(span));
    }

    /// Like [`place`](Self::place), for formats that can name a cell twice.
    pub(crate) fn place_once(&mut self, cell: Cell, value: u8, span: Span) {
        let Some(first) = self.origin(cell) else {
            return self.place(cell, value, span);
        };
        let (help, mend) = if self.grid.values[cell.index()] == value {
            ("remove one of the two", Mend::Rewrite(String::new()))
        } else {
            self.grid.clear(cell);
            ("the two values differ: keep the right one", Mend::Rival)
        };
        let [row, column] = self.numbering.numbers(cell);
        let fault = Finding::new(Problem::DuplicateCell { row, column }, help)
            .label(span, "given again")
            .label(first, "first given here");
        self.faults.push(fault.cells([cell]).mend(mend));
    }

    /// The caller's own value, which overrules whatever the input says of the cell.
    pub(crate) fn overrule(&mut self, cell: Cell, digit: Option<Digit>) {
        self.grid.values[cell.index()] = digit.map_or(0, Digit::get);
        self.set_origin(cell, None);
        self.faults.retain(|fault| fault.cells != [cell]);
    }

    pub(crate) fn is_readable(&self) -> bool {
        self.faults.iter().all(|fault| fault.mend != Mend::Impossible)
    }

    /// Whether it was read without a fault, and lacks no cell that it needs.
    pub(crate) fn is_whole(&self, partial: bool) -> bool {
        self.faults.is_empty() && (partial || self.grid.is_complete())
    }

    pub(crate) fn is_clean(&self, rules: Rules, partial: bool) -> bool {
        self.is_whole(partial) && !self.grid.has_conflict(rules)
    }

    fn set_origin(&mut self, cell: Cell, span: Option<Span>) {
        if let Origins::Run(_) = self.origins {
            let mut origins = Box::new([None; 81]);
            Cell::all().for_each(|cell| origins[cell.index()] = self.origin(cell));
            self.origins = Origins::Scattered(origins);
        }
        if let Origins::Scattered(origins) = &mut self.origins {
            origins[cell.index()] = span;
        }
    }
}
