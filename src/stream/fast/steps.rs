//! Splits a record into the steps that match another like it, and follows those steps.

use fearless_simd::prelude::*;

use super::cell_map::CellMap;
use super::nullable::NullableCells;
use super::rows::{vector, vector_at};
use crate::builder::Notation;
use crate::grid::Cell;
use crate::read::chunks::Padded;
use crate::read::record::{Family, RawEntry, RawRecord};
use crate::read::variable::Variable;
use crate::text::Span;

const MOST_VARIABLE_SPANS: usize = 64;

/// One step in matching a record, which is parts of fixed length with variable text between them.
/// Offsets count from the start of the current part.
#[derive(Clone, PartialEq, Eq)]
// A tag of its own is quicker to test than one that is folded into a field.
#[repr(u8)]
pub(super) enum Step {
    /// Sixteen bytes, of which those under the mask are fixed.
    Literal { bytes: [u8; 16], mask: [u8; 16], offset: u16 },
    /// The part ends here, and the next starts after this text.
    Flexible { flexible: Flexible, offset: u16 },
}

/// Text between two parts, whose length may differ from one record to the next.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Flexible {
    Variable(Variable),
    Nullable(NullableCells),
}

/// The steps that match a whole record.
pub(super) struct Parts {
    /// For each grid, the steps that lead to the part in which it starts, and its cells there.
    pub(super) grids: Vec<(Vec<Step>, CellMap)>,
    /// The steps that follow those of the last grid.
    pub(super) last_steps: Vec<Step>,
    /// The length in bytes of the record's last part.
    pub(super) last_length: usize,
}

impl Flexible {
    /// The length of this kind of text at the start of `text`, if there is any.
    #[inline(always)]
    fn length(&self, text: &[u8]) -> Option<usize> {
        match self {
            Self::Variable(variable) => variable.length(text),
            Self::Nullable(cells) => cells.read(text).map(|(_, length)| length),
        }
    }
}

impl Parts {
    /// Splits the `span` of `text` that holds `record`, with the `variable` text in it. `None` unless
    /// the cells of each grid are at fixed offsets, or are those of a JSON array with `null`.
    pub(super) fn of(
        text: &[u8],
        span: Span,
        record: &RawRecord,
        variable: &[(Span, Variable)],
    ) -> Option<Self> {
        let (mut offsets, mut flexible) = (Vec::new(), Vec::new());
        for entry in &record.entries {
            offsets.push(cell_offsets(entry, text).or_else(|| {
                let spans = Cell::all().map(|cell| entry.builder.span(cell));
                let spans: Vec<Span> = spans.collect::<Option<_>>()?;
                let cells =
                    NullableCells::of(&spans, text).filter(|_| is_array(entry, record, text))?;
                flexible.push((spans[0].to(spans[80]), Flexible::Nullable(cells)));
                Some(spans.into_iter().map(Span::start).collect())
            })?);
        }
        let cells = offsets.concat();
        cells.is_sorted_by(|one, next| one < next).then_some(())?;
        let is_in_a_grid = |variable: Span| {
            offsets.iter().any(|grid| grid[0] < variable.end() && variable.start() <= grid[80])
        };
        let is_variable = |&&(at, variable): &&(Span, Variable)| {
            variable.length(&text[at.start()..]) == Some(at.len()) && !is_in_a_grid(at)
        };
        let variable = variable.iter().filter(is_variable).take(MOST_VARIABLE_SPANS);
        flexible.extend(variable.map(|&(at, variable)| (at, Flexible::Variable(variable))));
        flexible.sort_by_key(|(at, _)| at.start());

        let (mut steps, mut grids, mut start) = (Vec::new(), Vec::new(), span.start());
        let mut flexible = flexible.into_iter();
        loop {
            let next = flexible.next();
            let end = next.as_ref().map_or(span.end(), |(at, _)| at.start());
            let part = text.get(start..end)?;
            add_literals(
                part,
                |offset| cells.binary_search(&(start + offset)).is_err(),
                &mut steps,
            );
            for offsets in offsets[grids.len()..].iter().filter(|offsets| offsets[0] < end) {
                let offsets = Vec::from_iter(offsets.iter().map(|offset| offset - start));
                grids.push((std::mem::take(&mut steps), CellMap::new(&offsets)?));
            }
            let Some((at, flexible)) = next else {
                return Some(Self { grids, last_steps: steps, last_length: part.len() });
            };
            if let Flexible::Nullable(cells) = &flexible {
                grids.push((
                    std::mem::take(&mut steps),
                    CellMap::nullable(part.len(), cells.clone()),
                ));
            }
            steps.push(Step::Flexible { flexible, offset: part.len() as u16 });
            start = at.end();
        }
    }
}

/// Checks `steps` from the part that starts at `at`, and returns the start of the part they end in.
#[inline(always)]
pub(super) fn follow<S: Simd>(
    simd: S,
    steps: &[Step],
    text: Padded<'_>,
    mut at: usize,
) -> Option<usize> {
    for step in steps {
        match step {
            Step::Literal { bytes, mask, offset } => {
                let differences =
                    vector_at(simd, text.0.get(at..)?, *offset)? ^ vector(simd, bytes);
                (differences & vector(simd, mask)).simd_eq(0).all_true().then_some(())?;
            }
            Step::Flexible { flexible, offset } => {
                at += usize::from(*offset);
                at += flexible.length(text.text().get(at..)?)?;
            }
        }
    }
    Some(at)
}

/// Whether `entry` is read as a JSON array whatever its cells are: it is a list of rows, or a
/// member's value. A flat list on its own is JSON only if it starts with `null`.
fn is_array(entry: &RawEntry, record: &RawRecord, text: &[u8]) -> bool {
    let Some(inside) = entry.span.slice(text).strip_prefix(b"[") else { return false };
    let has_rows = inside.trim_ascii_start().starts_with(b"[");
    let is_member = text[..entry.span.start()].trim_ascii_end().ends_with(b"\":");
    record.family == Family::Json && (has_rows || is_member) && !inside.contains(&b'"')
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

/// Adds steps that match each byte of `part` whose offset `is_fixed`.
fn add_literals(part: &[u8], is_fixed: impl Fn(usize) -> bool, steps: &mut Vec<Step>) {
    let mut from = 0;
    while let Some(offset) = (from..part.len()).find(|&offset| is_fixed(offset)) {
        let fixed = |lane: usize| part.get(offset + lane).filter(|_| is_fixed(offset + lane));
        let bytes = std::array::from_fn(|lane| fixed(lane).copied().unwrap_or(0));
        let mask = std::array::from_fn(|lane| fixed(lane).map_or(0, |_| 0xff));
        steps.push(Step::Literal { bytes, mask, offset: offset as u16 });
        from = offset + 16;
    }
}
