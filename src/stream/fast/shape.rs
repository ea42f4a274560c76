//! The shape of a record: the bytes that it must have, and where cells and loose text may differ.
//!
//! A shape restates no grammar. It is taken from one record that the general path has read, with
//! the text between that and the record before.

use fearless_simd::prelude::*;

use super::places::Places;
use super::rows::{Rows, vector};
use super::triplets;
use crate::builder::Notation;
use crate::container::{Item, Loose, RawEntry, RawRecord, Role};
use crate::grid::Cell;
use crate::options::{Format, Numbering};
use crate::output::Recipe;
use crate::stream::source::Padded;
use crate::text::words::is_cell;
use crate::text::{Span, count_line_ends};

pub(super) const MOST_GRIDS: usize = 4;
/// In bytes. It bounds the cost of trying a shape, and keeps a record far from any limit.
const LONGEST: usize = 16 << 10;
const MOST_LOOSE_SPANS: usize = 64;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Shape {
    layout: Layout,
    pub(super) grids: Vec<GridShape>,
    pub(super) is_line: bool,
    pub(super) lines: u64,
    /// The lines before the record's own first.
    pub(super) lead_lines: u64,
    /// Whether there is text before the record that is no part of it.
    pub(super) has_lead: bool,
    /// Whether the record's end is certain only once another of this shape follows.
    pub(super) needs_successor: bool,
    pub(super) length: usize,
    pub(super) last_byte: u8,
}

#[derive(Clone, PartialEq, Eq)]
enum Layout {
    Parts(Vec<Part>),
    /// A line of triplets in any order, with this byte between them.
    Triplets(u8, Numbering),
}

/// Text of a fixed length, and the loose text after it.
#[derive(Clone, PartialEq, Eq)]
struct Part {
    length: usize,
    literals: Vec<Literal>,
    /// How many of the shape's grids lie in this part and those before.
    grids_so_far: usize,
    loose: Option<Loose>,
}

/// Sixteen bytes, of which those under the mask are fixed.
#[derive(Clone, PartialEq, Eq)]
#[repr(align(16))]
struct Literal {
    bytes: [u8; 16],
    mask: [u8; 16],
    offset: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct GridShape {
    /// From the start of its part. Triplets in any order have none.
    pub(super) places: Option<Places>,
    /// For an empty cell. A grid that had none has `1`, which allows nothing more than the digits.
    pub(super) mark: u8,
    /// What that becomes where the grid is written afresh.
    pub(super) written_mark: u8,
    pub(super) role: Role,
}

/// One record that has a shape.
pub(super) struct Match<S: Simd> {
    pub(super) grids: [Rows<S>; MOST_GRIDS],
    pub(super) is_complete: [bool; MOST_GRIDS],
    /// Where each grid's part starts.
    pub(super) starts: [usize; MOST_GRIDS],
    pub(super) end: usize,
}

/// A record as the general path read it.
pub(super) struct Example<'a> {
    pub(super) text: &'a [u8],
    /// From the end of the record before it.
    pub(super) span: Span,
    pub(super) item: &'a Item,
    pub(super) record: &'a RawRecord,
    pub(super) loose: Vec<(Span, Loose)>,
}

impl Shape {
    pub(super) fn of(example: Example<'_>, recipe: &Recipe) -> Option<Self> {
        let Example { text, span, item, record, .. } = example;
        let (entries, own) = (&record.entries, span.slice(text));
        let is_clean =
            |entry: &RawEntry| entry.builder.faults.is_empty() && entry.builder.is_readable;
        let has_triplets =
            entries.iter().any(|entry| entry.builder.notation != Notation::Positional);
        let (has_lead, last_byte) = (item.span.start() > span.start(), *own.last()?);
        let is_one_line = last_byte == b'\n' && count_line_ends(item.span.slice(text)) == 1;
        let repeats_as_it_is = !has_lead && (item.joint.is_some() || last_byte == b'\n');
        let can_be_kept = recipe.keeps(item, record)
            && !has_triplets
            && (recipe.transform.copies() == 1 || repeats_as_it_is);
        let is_fit = record.is_regular
            && entries.len() <= MOST_GRIDS
            && own.len() <= LONGEST
            && entries.iter().all(is_clean);
        (is_fit && (can_be_kept || !recipe.keeps_text)).then_some(())?;

        let format = record.style.format;
        let is_triplet_line = format == Format::TripletLines && is_one_line && !has_lead;
        let (layout, grids) = match parts(&example, recipe) {
            None if is_triplet_line => {
                let separator = *own.get(3).filter(|byte| b" \t,;".contains(byte))?;
                let grid = GridShape::new(None, Some(b"0"), Role::Independent, recipe)?;
                let written_mark = *recipe.empty_mark(None, 0).first()?;
                (
                    Layout::Triplets(separator, entries[0].builder.numbering),
                    vec![GridShape { written_mark, ..grid }],
                )
            }
            parts => parts?,
        };
        Some(Self {
            layout,
            grids,
            is_line: record.is_line,
            lines: count_line_ends(own),
            lead_lines: count_line_ends(&text[span.start()..item.own_span().start()]),
            has_lead,
            needs_successor: !(is_one_line
                && matches!(format, Format::Line | Format::TripletLines | Format::Json)),
            length: own.len(),
            last_byte,
        })
    }

    /// Whether the text at `at` has this shape, with nothing but cells where cells belong.
    #[inline(always)]
    pub(super) fn matches<S: Simd>(
        &self,
        simd: S,
        text: Padded<'_>,
        mut at: usize,
        found: &mut Match<S>,
    ) -> Option<()> {
        let parts = match self.layout {
            Layout::Parts(ref parts) => parts,
            Layout::Triplets(separator, numbering) => {
                let (rows, length) =
                    triplets::read(simd, (separator, numbering), &text.text()[at..])?;
                (found.grids[0], found.is_complete[0], found.end) =
                    (rows, rows.is_complete(), at + length);
                return Some(());
            }
        };
        let mut index = 0;
        for part in parts {
            let (own, after) = (&text.0[at..], text.text().get(at + part.length..)?);
            for literal in &part.literals {
                let differences =
                    vector(simd, &own[literal.offset..]) ^ vector(simd, &literal.bytes);
                (differences & vector(simd, &literal.mask)).simd_eq(0).all_true().then_some(())?;
            }
            while index < part.grids_so_far {
                let grid = &self.grids[index];
                let rows = grid.places.as_ref()?.gather(simd, own)?;
                let is_complete = rows.is_complete();
                (is_complete || rows.is_well_formed(grid.mark)).then_some(())?;
                (found.grids[index], found.is_complete[index], found.starts[index]) =
                    (rows, is_complete, at);
                index += 1;
            }
            at += part.length;
            if let Some(loose) = part.loose {
                at += loose.length(after)?;
            }
        }
        found.end = at;
        Some(())
    }
}

impl GridShape {
    fn new(
        places: Option<Places>,
        typed: Option<&[u8]>,
        role: Role,
        recipe: &Recipe,
    ) -> Option<Self> {
        let mark = *typed.unwrap_or(b"1").first().filter(|&&mark| is_cell(mark))?;
        Some(Self { places, mark, written_mark: *recipe.empty_mark(typed, 0).first()?, role })
    }
}

/// The offset of each cell, if each is one byte and all are quoted alike.
fn cell_offsets(entry: &RawEntry, text: &[u8]) -> Option<Vec<usize>> {
    let builder = &entry.builder;
    let outer_length = |cell: Cell| builder.outer_span(cell, text).map(Span::len);
    let offset = |cell: Cell| match (builder.span(cell)?, builder.notation) {
        (span, Notation::Positional) => (span.len() == 1
            && outer_length(cell) == outer_length(Cell::at(0, 0)))
        .then_some(span.start()),
        (span, _) => builder.grid.get(cell).map(|_| span.end() - 1),
    };
    Cell::all().map(offset).collect()
}

fn parts(example: &Example<'_>, recipe: &Recipe) -> Option<(Layout, Vec<GridShape>)> {
    let Example { text, span, record, .. } = *example;
    let offsets: Vec<Vec<usize>> =
        record.entries.iter().map(|entry| cell_offsets(entry, text)).collect::<Option<_>>()?;
    let cells = offsets.concat();
    cells.is_sorted_by(|one, next| one < next).then_some(())?;
    let is_in_a_grid =
        |loose: Span| offsets.iter().any(|grid| grid[0] < loose.end() && loose.start() <= grid[80]);
    let is_loose = |&(at, loose): &(Span, Loose)| {
        loose.length(&text[at.start()..]) == Some(at.len()) && !is_in_a_grid(at)
    };
    let mut loose: Vec<(Span, Loose)> =
        example.loose.iter().copied().filter(is_loose).take(MOST_LOOSE_SPANS).collect();
    loose.sort_by_key(|(at, _)| at.start());

    let (mut parts, mut grids, mut start) = (Vec::new(), Vec::new(), span.start());
    for (after, loose) in
        loose.into_iter().map(|(at, loose)| (at, Some(loose))).chain([(Span::at(span.end()), None)])
    {
        let fixed = text.get(start..after.start())?;
        for (entry, offsets) in record.entries.iter().zip(&offsets).skip(grids.len()) {
            if offsets[0] < after.start() {
                let places = Places::new(
                    &offsets.iter().map(|offset| offset - start).collect::<Vec<usize>>(),
                )?;
                grids.push(GridShape::new(
                    Some(places),
                    entry.builder.typed_mark(text),
                    entry.role,
                    recipe,
                )?);
            }
        }
        let literals = literals(fixed, |offset| cells.binary_search(&(start + offset)).is_err());
        parts.push(Part { length: fixed.len(), literals, grids_so_far: grids.len(), loose });
        start = after.end();
    }
    Some((Layout::Parts(parts), grids))
}

fn literals(text: &[u8], is_fixed: impl Fn(usize) -> bool) -> Vec<Literal> {
    let mut literals: Vec<Literal> = Vec::new();
    for (offset, &byte) in text.iter().enumerate().filter(|&(offset, _)| is_fixed(offset)) {
        let last = literals.pop_if(|last| offset < last.offset + 16);
        let mut literal = last.unwrap_or(Literal { bytes: [0; 16], mask: [0; 16], offset });
        (literal.bytes[offset - literal.offset], literal.mask[offset - literal.offset]) =
            (byte, 0xff);
        literals.push(literal);
    }
    literals
}
