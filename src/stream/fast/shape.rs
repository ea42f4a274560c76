//! The shape of a record: the bytes that it must have, and where cells and variable text may differ.
//!
//! A shape is taken from one record that the general path has read, with the text between that and
//! the record before.

use std::ops::Range;

use fearless_simd::Simd;

use super::cell_map::CellMap;
use super::fields::FieldRows;
use super::nullable::{NULL, NULL_MARK};
use super::rows::Rows;
use super::steps::{Parts, Step, follow};
use super::triplets;
use crate::diagnostic::fault::FieldName;
use crate::grid::Role;
use crate::options::{Format, Numbering};
use crate::read::audit::has_finds;
use crate::read::audit::loose::LoneDigits;
use crate::read::chunks::Padded;
use crate::read::record::{Family, Item, RawEntry, RawRecord};
use crate::read::variable::Variable;
use crate::text::{Span, count_line_ends, is_cell};
use crate::write::OutputPlan;

/// The fast path is compiled once for each number of grids in a record.
const MOST_GRIDS: usize = 3;
/// The most bytes in a shape. This bounds the cost of trying one, and keeps a record far from any
/// limit.
const LONGEST: usize = 16 << 10;
/// Variable text could hide a grid if it has this many spans, or this many lone digits.
const FEWEST_TO_AUDIT: usize = 9;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) kind: ShapeKind,
    /// The steps that follow those of the last grid.
    last_steps: Vec<Step>,
    pub(super) grids: Vec<GridShape>,
    /// The index of the grid that is a puzzle to the others.
    pub(super) puzzle: Option<usize>,
    /// The mark for an empty cell in the puzzle, or else in the first grid.
    pub(super) mark: u8,
    pub(super) family: Family,
    pub(super) lines: u64,
    /// How many lines of the shape come before the record's own first line.
    pub(super) lead_lines: u64,
    /// Whether there is text before the record that is no part of it.
    pub(super) has_lead: bool,
    /// For triplets that are written afresh amid kept text, the length of their own text.
    pub(super) rewritten: Option<usize>,
    /// Whether the record's end is certain only once another of this shape follows.
    pub(super) needs_successor: bool,
    pub(super) length: usize,
    /// Whether there is so much variable text that it could hide a grid.
    needs_audit: bool,
    pub(super) last_byte: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ShapeKind {
    /// Parts of fixed length, as [`Step`]s match them. The number is the length in bytes of the
    /// record's last part.
    Fixed(usize),
    /// A line of triplets in any order, with this byte between them.
    Triplets(u8, Numbering),
    /// Nine rows in which an empty cell is an empty field.
    Fields(FieldRows),
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct GridShape {
    /// The steps that lead to the part in which the grid lies.
    steps: Vec<Step>,
    pub(super) cell_map: CellMap,
    /// The mark for an empty cell, if the example had one.
    pub(super) mark: Option<u8>,
    /// The mark for an empty cell where the grid is written afresh.
    pub(super) written_mark: u8,
    pub(super) role: Role,
    /// The full path of the grid's field.
    pub(super) field: Option<FieldName>,
}

/// A record that matches a shape of `N` grids.
pub(super) struct Match<S: Simd, const N: usize> {
    pub(super) grids: [Rows<S>; N],
    pub(super) is_complete: [bool; N],
    /// Where each grid's part starts.
    pub(super) starts: [usize; N],
    pub(super) start: usize,
    pub(super) end: usize,
}

/// A record as the general path read it.
pub(super) struct Example<'a> {
    pub(super) text: &'a [u8],
    /// The record, with the text between it and the previous record.
    pub(super) span: Span,
    pub(super) item: &'a Item,
    pub(super) record: &'a RawRecord,
    pub(super) variable: Vec<(Span, Variable)>,
}

impl Shape {
    /// The shape of `example`, or `None` if the fast path cannot handle such records under `plan`.
    pub(super) fn of(example: Example<'_>, plan: &OutputPlan, partial: bool) -> Option<Self> {
        let Example { text, span, item, record, .. } = example;
        let (entries, own) = (&record.entries, span.slice(text));
        let is_clean =
            |entry: &RawEntry| entry.builder.faults.is_empty() && entry.builder.is_readable;
        let (has_lead, last_byte) = (item.span.start() > span.start(), *own.last()?);
        let is_one_line = last_byte == b'\n' && count_line_ends(item.span.slice(text)) == 1;
        let repeats_as_it_is = !has_lead
            && (item.joint.is_some() || last_byte == b'\n')
            && record.style.gap().is_empty();
        let fresh = plan.fresh_style(record);
        let is_bare = item.comments.is_empty()
            && !item.has_other_text
            && item.data.slice(text).trim_ascii() == item.span.slice(text).trim_ascii();
        let can_be_kept = fresh.is_none_or(|style| style.format.has_triplets() && is_bare)
            && (plan.transform.copies() == 1 || repeats_as_it_is);
        let is_fit = record.is_regular
            && entries.len() <= MOST_GRIDS
            && own.len() <= LONGEST
            && entries.iter().all(is_clean);
        (is_fit && (can_be_kept || !plan.keeps_text)).then_some(())?;

        let format = record.style.format;
        let is_packed = record.is_bare_triplets
            && own.trim_ascii_end().len() + 1 == 4 * entries[0].builder.triplets.len();
        let is_triplet_line =
            format == Format::TripletLines && is_one_line && !has_lead && is_packed;
        let separator = own.get(3).filter(|byte| is_triplet_line && b" \t,;".contains(byte));
        let free_layout = match separator {
            Some(&separator) => Some(ShapeKind::Triplets(separator, entries[0].builder.numbering)),
            // Written afresh in their own format, empty fields would have to stay empty.
            None => FieldRows::of(own)
                .filter(|_| fresh.is_none() || !plan.task.writes_grids())
                .map(ShapeKind::Fields),
        };
        let (kind, grids, last_steps) = match free_layout {
            Some(kind) => {
                let cell_map = CellMap::new(&Vec::from_iter(0..81))?;
                let grid = GridShape::new(Vec::new(), cell_map, None, &entries[0], plan)?;
                // Which error comes first, where cells are missing, depends on the triplets' order.
                (kind, vec![GridShape { mark: partial.then_some(b'0'), ..grid }], Vec::new())
            }
            None => fixed_layout(&example, plan)?,
        };
        let read = example.variable.iter().filter(|(_, variable)| variable.is_read());
        let mut lone_digits = LoneDigits::default();
        read.clone().for_each(|(span, _)| _ = lone_digits.add(span.slice(text)));
        let puzzle = grids.iter().position(|grid| grid.role == Role::Puzzle);
        Some(Self {
            puzzle,
            mark: grids[puzzle.unwrap_or(0)].mark.unwrap_or(b'0'),
            kind,
            last_steps,
            grids,
            family: record.family,
            lines: count_line_ends(own),
            lead_lines: count_line_ends(&text[span.start()..item.own_span().start()]),
            has_lead,
            rewritten: fresh.filter(|_| plan.keeps_text).map(|_| item.span.len()),
            needs_successor: !(is_one_line
                && matches!(format, Format::Line | Format::TripletLines | Format::Json)),
            length: if let ShapeKind::Fields(_) = kind { FieldRows::LONGEST } else { own.len() },
            needs_audit: read.count() >= FEWEST_TO_AUDIT || lone_digits.total() >= FEWEST_TO_AUDIT,
            last_byte,
        })
    }

    /// Whether the record is one line, with each grid as a word of 81 cells.
    pub(super) fn has_words(&self) -> bool {
        self.grids.iter().all(|grid| grid.cell_map.word().is_some())
            && !self.needs_successor
            && matches!(self.kind, ShapeKind::Fixed(_))
    }

    /// Where each of the `N` grids' parts starts and where the record at `at` ends, if all but its
    /// cells matches this shape. Always `None` unless the shape is [`ShapeKind::Fixed`].
    #[inline(always)]
    pub(super) fn locate<S: Simd, const N: usize>(
        &self,
        simd: S,
        text: Padded<'_>,
        mut at: usize,
    ) -> Option<([usize; N], usize)> {
        let ShapeKind::Fixed(last_part) = self.kind else { return None };
        let (first, mut starts) = (at, [0; N]);
        for (start, grid) in starts.iter_mut().zip(&self.grids) {
            at = follow(simd, &grid.steps, text, at)?;
            *start = at;
        }
        let end = follow(simd, &self.last_steps, text, at)? + last_part;
        let is_sound = end <= text.text().len()
            && !(self.needs_audit && self.hides_grid(text.0, first..end, &starts));
        is_sound.then_some((starts, end))
    }

    /// Whether the text around the grids of `record`, whose parts have these `starts`, may hold a
    /// grid.
    #[inline(never)]
    fn hides_grid(&self, text: &[u8], record: Range<usize>, starts: &[usize]) -> bool {
        let mut from = record.start;
        for (grid, &start) in self.grids.iter().zip(starts) {
            match grid.cell_map.span(&text[start..]).map(|cells| cells.shifted(start)) {
                Some(cells) if !has_finds(&text[from..cells.start()]) => from = cells.end(),
                _ => return true,
            }
        }
        has_finds(&text[from..record.end])
    }

    /// The record at `at`, if it has this shape and nothing but cells where cells belong.
    #[inline(always)]
    pub(super) fn matches<S: Simd, const N: usize>(
        &self,
        simd: S,
        text: Padded<'_>,
        at: usize,
    ) -> Option<Match<S, N>> {
        if N == 1 && !matches!(self.kind, ShapeKind::Fixed(_)) {
            let (rows, is_complete, length) = match self.kind {
                ShapeKind::Triplets(separator, numbering) => {
                    triplets::read(simd, (separator, numbering), &text.text()[at..])?
                }
                ShapeKind::Fields(syntax) => {
                    let (cells, length) = syntax.read(&text.text()[at..])?;
                    (Rows::load(simd, &cells), false, length)
                }
                ShapeKind::Fixed(_) => return None,
            };
            (is_complete || (self.grids[0].mark.is_some() && !rows.may_count_from_zero()))
                .then_some(())?;
            let (grids, is_complete) = ([rows; N], [is_complete; N]);
            return Some(Match {
                grids,
                is_complete,
                starts: [at; N],
                start: at,
                end: at + length,
            });
        }
        let (starts, end) = self.locate(simd, text, at)?;
        let mut found =
            Match { grids: [Rows::blank(simd); N], is_complete: [true; N], starts, start: at, end };
        for (index, grid) in self.grids.first_chunk::<N>()?.iter().enumerate() {
            let rows = grid.cell_map.gather(simd, text.0.get(starts[index]..)?)?;
            (found.grids[index], found.is_complete[index]) = (rows, rows.is_complete());
            (found.is_complete[index]
                || (rows.is_well_formed(grid.mark?) && !rows.may_count_from_zero()))
            .then_some(())?;
        }
        Some(found)
    }
}

impl GridShape {
    fn new(
        steps: Vec<Step>,
        cell_map: CellMap,
        typed: Option<&[u8]>,
        entry: &RawEntry,
        plan: &OutputPlan,
    ) -> Option<Self> {
        let mark = typed
            .and_then(|typed| if typed == NULL { Some(NULL_MARK) } else { typed.first().copied() });
        mark.is_none_or(is_cell).then_some(())?;
        Some(Self {
            steps,
            cell_map,
            mark,
            written_mark: *plan.empty_mark(typed, 0).first()?,
            role: entry.role,
            field: entry.path.clone().or_else(|| entry.field.clone()),
        })
    }
}

/// The kind of the shape of `example`, its grids, and the steps after the last grid.
fn fixed_layout(
    example: &Example<'_>,
    plan: &OutputPlan,
) -> Option<(ShapeKind, Vec<GridShape>, Vec<Step>)> {
    let Example { text, span, record, .. } = *example;
    let Parts { grids, last_steps, last_length } =
        Parts::of(text, span, record, &example.variable)?;
    let grid = |((steps, cell_map), entry): (_, &RawEntry)| {
        GridShape::new(steps, cell_map, entry.builder.typed_mark(text), entry, plan)
    };
    let grids = grids.into_iter().zip(&record.entries).map(grid).collect::<Option<_>>()?;
    Some((ShapeKind::Fixed(last_length), grids, last_steps))
}
