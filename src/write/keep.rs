//! Writes a record's own text with only its cells changed, in any format.

use super::spelling::{MendedRun, Spelling};
use crate::builder::Notation;
use crate::check::Verdict;
use crate::diagnostic::fault::Change;
use crate::grid::{Cell, Grid, Symmetry};
use crate::options::Numbering;
use crate::read::record::{Item, RawEntry};
use crate::text::Span;
use crate::triplets::{TripletLayout, write_triplets};

/// A record's text, and the spans in it that depend on the symmetry, in reading order.
pub(super) struct KeptText<'a> {
    text: &'a [u8],
    span: Span,
    edits: Vec<(Span, Edit<'a>)>,
    /// The spelling of each grid that is written cell by cell.
    spellings: Vec<Spelling<'a>>,
}

/// What is written in place of a span. A number is an index into [`KeptText::spellings`].
enum Edit<'a> {
    /// All 81 cells, a byte each, with nothing to mend.
    Word,
    Cell(usize, Cell),
    Mended(usize, Box<MendedRun<'a>>),
    Triplets(&'a Grid, Box<TripletLayout<'a>>),
    /// The edge of a JSON number, which gets a quote if it would not be one any more.
    NumberEdge {
        grid: &'a Grid,
        has_mark: bool,
    },
}

impl<'a> KeptText<'a> {
    /// Finds the edits in the record at `span`, whose grids are `entries`.
    pub(super) fn new(
        text: &'a [u8],
        span: Span,
        entries: &'a [RawEntry],
        verdicts: &'a [Verdict],
    ) -> Self {
        let edits = Vec::with_capacity(entries.len());
        let mut kept = Self { text, span, edits, spellings: Vec::new() };
        entries.iter().zip(verdicts).for_each(|(entry, verdict)| kept.add_edits(entry, verdict));
        kept.edits.sort_by_key(|(span, _)| (span.start(), span.end()));
        kept
    }

    fn add_edits(&mut self, entry: &'a RawEntry, Verdict { grid, findings, .. }: &'a Verdict) {
        let (builder, text) = (&entry.builder, self.text);
        if entry.is_a_number {
            let has_mark = !builder.overruled.is_empty() && !grid.is_complete();
            for edge in [entry.span.start(), entry.span.end()] {
                self.edits.push((Span::at(edge), Edit::NumberEdge { grid, has_mark }));
            }
        }
        let is_as_typed = findings.is_empty() && builder.overruled.is_empty();
        if let Some(word) = builder.word().filter(|_| is_as_typed) {
            return self.edits.push((word, Edit::Word));
        }
        let changes = findings.iter().flat_map(|finding| &finding.changes);
        let changes: Vec<(Span, &Change)> =
            changes.filter_map(|each| Some((each.span?, each))).collect();
        if builder.notation != Notation::Positional {
            let layout = TripletLayout::new(builder, &changes, grid, text);
            let edit =
                |layout: TripletLayout<'a>| (layout.span, Edit::Triplets(grid, layout.into()));
            return self.edits.extend(layout.map(edit));
        }
        let (spelling, index) =
            (Spelling::new(builder, &changes, grid, text), self.spellings.len());
        for cell in Cell::all() {
            let stays = |span: &Span| changes.iter().all(|(changed, _)| !changed.contains(*span));
            let span = builder.span(cell).filter(stays).map(|span| span.with_quotes(text));
            self.edits.extend(span.map(|span| (span, Edit::Cell(index, cell))));
        }
        for (span, change) in changes {
            let run = spelling.run(span, change);
            self.edits.push((run.span, Edit::Mended(index, run.into())));
        }
        self.spellings.push(spelling);
    }

    /// Appends the text with each grid mended and moved. Triplets are written in `numbering`.
    pub(super) fn write(&self, symmetry: &Symmetry, numbering: Numbering, out: &mut Vec<u8>) {
        let (text, mut done) = (self.text, self.span.start());
        for (span, edit) in &self.edits {
            out.extend_from_slice(Span::new(done, span.start()).slice(text));
            done = done.max(span.end());
            match edit {
                Edit::Word => out.extend(symmetry.apply_to_text(span.slice(text))),
                &Edit::Cell(index, cell) => self.spellings[index].write(cell, symmetry, out),
                Edit::Mended(index, run) => {
                    for &(gap, cell) in &run.cells {
                        out.extend_from_slice(gap);
                        self.spellings[*index].write(cell, symmetry, out);
                    }
                    out.extend_from_slice(run.closing);
                }
                Edit::Triplets(grid, layout) => layout.write(grid, symmetry, numbering, out),
                Edit::NumberEdge { grid, has_mark } => {
                    let starts_with_0 = grid.get(symmetry.source(Cell::at(0, 0))).is_none();
                    out.extend((*has_mark || starts_with_0).then_some(b'"'));
                }
            }
        }
        out.extend_from_slice(Span::new(done, self.span.end()).slice(text));
    }
}

/// Writes `grid` as one line of triplets in place of the bare ones of `item`. The comments of its
/// other lines go above it, and that of its last line and its line end stay.
pub(super) fn write_on_one_line(
    grid: &Grid,
    numbering: Numbering,
    item: &Item,
    text: &[u8],
    out: &mut Vec<u8>,
) {
    let own = item.span.slice(text);
    let line_end: &[u8] = if own.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
    for comment in item.comments.iter().filter(|comment| item.data.contains(**comment)) {
        out.extend([comment.slice(text), line_end].concat());
    }
    write_triplets(grid, numbering, out);
    out.pop();
    let end = item.data.start() + item.data.slice(text).trim_ascii_end().len();
    out.extend([text[end..item.span.end()].trim_ascii_end(), line_end].concat());
}
