//! Writes a record's own text with only its cells changed, in any format.

use crate::builder::{GridBuilder, Notation};
use crate::check::Verdict;
use crate::diagnostic::fault::Change;
use crate::grid::{Cell, Digit, Grid, Symmetry};
use crate::read::record::{Item, RawEntry};
use crate::text::{Span, has_digit, is_cell};
use crate::triplets::{moved_triplet, write_triplets};

/// A record's text, and the spans in it that depend on the symmetry, in reading order.
pub(super) struct KeptText<'a> {
    text: &'a [u8],
    span: Span,
    edits: Vec<Edit<'a>>,
}

struct Edit<'a> {
    span: Span,
    grid: KeptGrid<'a>,
    kind: EditKind<'a>,
}

#[derive(Clone, Copy)]
enum EditKind<'a> {
    /// All 81 cells, a byte each, with nothing to mend.
    Word,
    Cell(Cell),
    Triplets,
    /// The text of a repair, which is written in place of the span.
    Change(&'a Change),
    /// The edge of a JSON number, which gets a quote if it would not be one any more.
    NumberEdge,
    /// A triplet for a cell that the caller set, and that the text lacks.
    NewTriplet(Cell),
}

#[derive(Clone, Copy)]
struct KeptGrid<'a> {
    builder: &'a GridBuilder,
    verdict: &'a Verdict,
}

impl<'a> KeptText<'a> {
    /// Finds the edits in the record at `span`, whose grids are `entries`.
    pub(super) fn new(
        text: &'a [u8],
        span: Span,
        entries: &'a [RawEntry],
        verdicts: &'a [Verdict],
    ) -> Self {
        let mut edits = Vec::with_capacity(entries.len());
        for (RawEntry { builder, span, is_a_number, .. }, verdict) in entries.iter().zip(verdicts) {
            let grid = KeptGrid { builder, verdict };
            let mut add = |span, kind| edits.push(Edit { span, grid, kind });
            if *is_a_number {
                add(Span::at(span.start()), EditKind::NumberEdge);
                add(Span::at(span.end()), EditKind::NumberEdge);
            }
            grid.find_edits(text, add);
        }
        edits.sort_by_key(|edit| (edit.span.start(), edit.span.end()));
        Self { text, span, edits }
    }

    /// Appends the text with each grid mended and moved.
    pub(super) fn write(&self, symmetry: &Symmetry, out: &mut Vec<u8>) {
        let (text, inverse, mut done) = (self.text, symmetry.inverse(), self.span.start());
        for &Edit { span, grid: KeptGrid { builder, verdict }, kind } in &self.edits {
            out.extend_from_slice(Span::new(done, span.start()).slice(text));
            done = done.max(span.end());
            let writer = CellWriter { text, builder, verdict, symmetry, inverse: &inverse };
            match kind {
                EditKind::Word => out.extend(symmetry.apply_to_text(span.slice(text))),
                EditKind::Cell(cell) => writer.cell(cell, out),
                EditKind::Triplets => writer.triplets(span.slice(text), out),
                EditKind::Change(change) if builder.notation == Notation::Positional => {
                    writer.change(change, out)
                }
                EditKind::Change(change) => writer.triplets(change.text.as_bytes(), out),
                EditKind::NumberEdge => {
                    let has_mark = !builder.overruled.is_empty() && !verdict.grid.is_complete();
                    let starts_with_0 = writer.new_value(symmetry.source(Cell::at(0, 0))) == 0;
                    out.extend((has_mark || starts_with_0).then_some(b'"'));
                }
                EditKind::NewTriplet(cell) => {
                    out.extend_from_slice(builder.notation.separator().as_bytes());
                    writer.triplets(builder.spell(cell, 0).as_bytes(), out);
                }
            }
        }
        out.extend_from_slice(Span::new(done, self.span.end()).slice(text));
    }
}

impl<'a> KeptGrid<'a> {
    fn find_edits(self, text: &[u8], mut add: impl FnMut(Span, EditKind<'a>)) {
        let Self { builder, verdict } = self;
        let is_as_typed = verdict.findings.is_empty() && builder.overruled.is_empty();
        if let Some(word) = builder.word().filter(|_| is_as_typed) {
            return add(word, EditKind::Word);
        }
        let changes = verdict.findings.iter().flat_map(|finding| &finding.changes);
        let changes: Vec<(Span, &Change)> =
            changes.filter_map(|each| Some((each.span?, each))).collect();
        let is_kept = |span: &Span| changes.iter().all(|(changed, _)| !changed.contains(*span));
        if builder.notation == Notation::Positional {
            let stays = |&cell: &Cell| builder.span(cell).as_ref().is_some_and(is_kept);
            for cell in Cell::all().filter(stays) {
                if let Some(span) = builder.outer_span(cell, text) {
                    add(span, EditKind::Cell(cell));
                }
            }
            for &(span, change) in &changes {
                // Each cell brings its own quotes along. Those around a string of cells stay.
                let has_own_quotes =
                    changed_cells(change, builder).len() == 1 || span.slice(text).contains(&b'"');
                let span = if has_own_quotes { span.with_quotes(text) } else { span };
                add(span, EditKind::Change(change));
            }
            return;
        }
        // Triplets with no other digit between them are one edit.
        let kept: Vec<Span> = builder.triplets.iter().copied().filter(is_kept).collect();
        let are_adjacent = |one: &Span, next: &Span| !has_digit(&text[one.end()..next.start()]);
        for run in kept.chunk_by(|one, next| changes.is_empty() && are_adjacent(one, next)) {
            add(run[0].to(run[run.len() - 1]), EditKind::Triplets);
        }
        for &(span, change) in &changes {
            // A triplet that goes takes a separator with it.
            let follows_separator =
                matches!(text[..span.start()], [.., b' ' | b',' | b';' | b'\t']);
            let start = span.start() - usize::from(change.text.is_empty() && follows_separator);
            add(Span::new(start, span.end()), EditKind::Change(change));
        }
        let Some(last) = builder.triplets.last().filter(|_| !builder.overruled.is_empty()) else {
            return;
        };
        for cell in Cell::all().filter(|cell| builder.overruled.contains(cell)) {
            if builder.span(cell).is_none() && verdict.grid.get(cell).is_some() {
                add(Span::at(last.end()), EditKind::NewTriplet(cell));
            }
        }
    }
}

/// Writes `grid` as one line of triplets in place of those of `item`, whose comments, line end and
/// words before and after stay.
pub(super) fn write_triplets_in_place(grid: &Grid, item: &Item, text: &[u8], out: &mut Vec<u8>) {
    let (whole, data) = (item.span, item.data);
    let line_end: &[u8] = if whole.slice(text).ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
    for comment in item.comments.iter().filter(|comment| data.contains(**comment)) {
        out.extend([comment.slice(text), line_end].concat());
    }
    out.extend_from_slice(text[whole.start()..data.start()].trim_ascii_start());
    write_triplets(grid, out);
    out.pop();
    let end = data.start() + data.slice(text).trim_ascii_end().len();
    out.extend([text[end..whole.end()].trim_ascii_end(), line_end].concat());
}

/// The cells that the text of `change` spells, in order.
fn changed_cells(change: &Change, builder: &GridBuilder) -> Vec<Cell> {
    let is_inside = |&cell: &Cell| {
        change.span.zip(builder.span(cell)).is_some_and(|(all, own)| all.contains(own))
    };
    match change.values[..] {
        [] => Cell::all().filter(is_inside).collect(),
        _ => change.values.iter().map(|&(cell, _)| cell).collect(),
    }
}

/// Spells the cells of one grid under one symmetry.
struct CellWriter<'a> {
    text: &'a [u8],
    builder: &'a GridBuilder,
    verdict: &'a Verdict,
    symmetry: &'a Symmetry,
    inverse: &'a Symmetry,
}

impl CellWriter<'_> {
    fn new_value(&self, source: Cell) -> u8 {
        self.verdict.grid.get(source).map_or(0, |digit| self.symmetry.digit(digit).get())
    }

    fn change(&self, change: &Change, out: &mut Vec<u8>) {
        let mut cells = changed_cells(change, self.builder).into_iter();
        for byte in change.text.bytes() {
            match is_cell(byte).then(|| cells.next()).flatten() {
                Some(cell) => self.cell(cell, out),
                None => out.push(byte),
            }
        }
    }

    /// Writes what moves to `cell`, spelt as it was where it came from: `"5"`, `5.0` or `null`.
    fn cell(&self, cell: Cell, out: &mut Vec<u8>) {
        let source = self.symmetry.source(cell);
        let value = self.new_value(source);
        let spans = self.builder.span(source).zip(self.builder.outer_span(source, self.text));
        let (inner, outer) = spans.unwrap_or_default();
        let (old, typed) = (self.builder.grid.get(source), inner.slice(self.text));
        let is_typed = self.builder.origin(source).is_some();
        // What follows a digit stays, as the `.0` of `5.0` does.
        let (new, kept): (&[u8], usize) = match Digit::new(value) {
            same if is_typed && same == old => (typed, inner.end()),
            None => (self.builder.typed_mark(self.text).unwrap_or(self.plain_mark()), inner.end()),
            Some(_) if is_typed && old.is_some() && !typed.starts_with(b"\\") => {
                (&[b'0' + value], inner.start() + 1)
            }
            Some(_) => (&[b'0' + value], inner.end()),
        };
        out.extend_from_slice(Span::new(outer.start(), inner.start()).slice(self.text));
        out.extend_from_slice(new);
        out.extend_from_slice(Span::new(kept, outer.end()).slice(self.text));
    }

    /// The mark for empty in a grid that had no empty cell. A dot between commas would not be JSON.
    fn plain_mark(&self) -> &'static [u8] {
        let [first, second] = [0, 1].map(|column| self.builder.span(Cell::at(0, column)));
        if first.map(Span::end) == second.map(Span::start) { b"." } else { b"0" }
    }

    /// Copies `typed`, with each three digits changed as their cell is.
    fn triplets(&self, typed: &[u8], out: &mut Vec<u8>) {
        let (start, moved) = (out.len(), &self.symmetry.apply(&self.verdict.grid));
        let inverse = (!moved.is_complete()).then_some(self.inverse);
        out.extend_from_slice(typed);
        // The digits of an escaped blank, as in `\u00a0`, belong to no triplet.
        let has_escapes = typed.contains(&b'\\');
        let is_escaped = |at: usize| has_escapes && typed[at.saturating_sub(4)..at].contains(&b'u');
        let digits = out[start..].iter_mut().enumerate();
        let mut digits = digits
            .filter_map(|(at, byte)| (byte.is_ascii_digit() && !is_escaped(at)).then_some(byte));
        while let (Some(row), Some(column), Some(value)) =
            (digits.next(), digits.next(), digits.next())
        {
            [*row, *column, *value] =
                moved_triplet([*row, *column, *value], moved, inverse, self.builder.numbering);
        }
    }
}
