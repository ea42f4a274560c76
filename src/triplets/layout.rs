//! How the triplets of one grid were typed, so that another grid can be written in their place.

use std::borrow::Cow;

use super::gaps::{Gaps, Slip};
use super::write::{move_cells, triplet_digits};
use crate::builder::{GridBuilder, Notation, PlacedTriplet};
use crate::diagnostic::fault::Change;
use crate::grid::{Cell, Grid, Symmetry};
use crate::options::Numbering;
use crate::text::{Span, first_line, is_a_stray_character, last_line};

/// The order of a grid's triplets, and all the text that stands between their digits.
pub(crate) struct TripletLayout<'a> {
    /// The text that the triplets replace, from the first digit or slip to the last.
    pub(crate) span: Span,
    cells: Vec<Cell>,
    /// For each triplet, the text on either side of its column's digit.
    insides: Vec<[&'a [u8]; 2]>,
    /// The text before each triplet, and after the last.
    gaps: Vec<Cow<'a, [u8]>>,
}

/// One triplet of the mended grid.
struct Slot<'b> {
    cell: Cell,
    /// The triplet as it was typed, or `None` for one that a repair or the caller adds.
    typed: Option<&'b PlacedTriplet>,
    /// The offset in the input at which the triplet stands or belongs.
    offset: usize,
}

impl<'a> TripletLayout<'a> {
    /// The layout of the triplets in `builder`, once `changes` have turned them into `mended`.
    /// `None` if there are none.
    pub(crate) fn new(
        builder: &GridBuilder,
        changes: &[(Span, &Change)],
        mended: &Grid,
        text: &'a [u8],
    ) -> Option<Self> {
        let (slots, removed) = slots(builder, changes, mended);
        let typed: Vec<Option<Span>> =
            slots.iter().map(|slot| slot.typed.map(PlacedTriplet::span)).collect();
        let all = || typed.iter().flatten().chain(&removed);
        let (start, end) = (all().map(|at| at.start()).min()?, all().map(|at| at.end()).max()?);
        let stray_length = |edge: Option<&Option<Span>>, margin: &[u8]| {
            usize::from(edge.is_some_and(Option::is_none) && is_a_stray_character(margin))
        };
        let start = start - stray_length(typed.first(), last_line(&text[..start]));
        let span = Span::new(start, end + stray_length(typed.last(), first_line(&text[end..])));

        let inside = |&PlacedTriplet { digits: [row, column, value], .. }: &PlacedTriplet| {
            [(row, column), (column, value)]
                .map(|(one, next)| Span::new(one.end(), next.start()).slice(text))
        };
        let plain: &[u8] = if builder.notation == Notation::Triplets { b"" } else { b" " };
        let usual = slots.iter().find_map(|slot| slot.typed).map_or([plain; 2], inside);
        let insides = slots.iter().map(|slot| slot.typed.map_or(usual, inside)).collect();

        let gaps = Gaps { text, span, fallback: builder.notation.separator().as_bytes() };
        let gaps = gaps.around(&typed, &Slip::all(&typed, &removed, span));
        Some(Self { span, cells: slots.iter().map(|slot| slot.cell).collect(), insides, gaps })
    }

    /// Appends the triplets of `grid` under `symmetry`. A complete grid moves its values, and an
    /// unfinished one its coordinates.
    pub(crate) fn write(
        &self,
        grid: &Grid,
        symmetry: &Symmetry,
        numbering: Numbering,
        out: &mut Vec<u8>,
    ) {
        let (moved, mut cells) = (symmetry.apply(grid), self.cells.clone());
        if !moved.is_complete() {
            move_cells(&mut cells, symmetry);
        }
        for ((cell, [before, after]), gap) in cells.into_iter().zip(&self.insides).zip(&self.gaps) {
            let [row, column, value] = triplet_digits(cell, &moved, numbering);
            for part in [gap, &[row][..], before, &[column], after, &[value]] {
                out.extend_from_slice(part);
            }
        }
        out.extend(self.gaps.last().into_iter().flat_map(|gap| gap.iter()));
    }
}

/// The triplets of the `mended` grid in the order to write them, and the sorted spans of the text
/// that goes. Each cell keeps its first triplet that no change replaces.
fn slots<'b>(
    builder: &'b GridBuilder,
    changes: &[(Span, &Change)],
    mended: &Grid,
) -> (Vec<Slot<'b>>, Vec<Span>) {
    let (mut slots, mut is_given) = (Vec::with_capacity(builder.triplets.len()), [false; 81]);
    let mut removed: Vec<Span> = changes.iter().map(|(span, _)| *span).collect();
    for triplet @ &PlacedTriplet { cell, .. } in &builder.triplets {
        let replaces = |(span, change): &(Span, &Change)| {
            // In `611 6`, a lost space has made three digits look like a triplet.
            let is_spelt_alike = (span.len() == 3) == (builder.notation == Notation::Triplets);
            let sets_its_value = matches!(change.values[..], [(own, _)] if own == cell);
            *span == triplet.span() && !(sets_its_value && is_spelt_alike)
        };
        if changes.iter().any(replaces) || std::mem::replace(&mut is_given[cell.index()], true) {
            removed.push(triplet.span());
        } else {
            removed.retain(|span| *span != triplet.span());
            slots.push(Slot { cell, typed: Some(triplet), offset: triplet.span().start() });
        }
    }
    let orders: [fn(&Slot<'_>) -> [u8; 2]; 2] = [
        |slot| [slot.cell.row(), slot.cell.column()],
        |slot| [slot.cell.column(), slot.cell.row()],
    ];
    let order = orders.into_iter().find(|order| slots.is_sorted_by_key(order));

    let is_wanted = |cell: Cell| mended.get(cell).is_some() || builder.span(cell).is_some();
    for cell in Cell::all().filter(|&cell| !is_given[cell.index()] && is_wanted(cell)) {
        let gives = |change: &Change| change.values.iter().any(|&(own, _)| own == cell);
        let place = changes.iter().find(|(_, change)| gives(change)).map(|(span, _)| *span);
        let offset = place.or(builder.span(cell)).map_or(usize::MAX, Span::start);
        slots.push(Slot { cell, typed: None, offset });
    }
    match order {
        Some(order) => slots.sort_by_key(order),
        None => slots.sort_by_key(|slot| slot.offset),
    }
    removed.retain(|span| span.len() > 0);
    removed.sort_by_key(|span| span.start());
    removed.dedup();
    (slots, removed)
}
