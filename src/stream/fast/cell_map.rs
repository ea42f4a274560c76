//! Where a grid's 81 cells stand in the text of a record, and how to move them in and out.

use fearless_simd::prelude::*;

use super::nullable::NullableCells;
use super::rows::{Rows, vector, vector_at};
use crate::text::Span;

/// A swizzle index that gives a zero byte.
pub(super) const NONE: u8 = 0x80;

/// Sixteen bytes of the text that start at a cell, and may hold more cells of the same row.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(16))]
struct Slot {
    /// For each column, the index of its byte in the slot. The spare lanes repeat the last column.
    bytes: [u8; 16],
    /// For each byte of the slot, the column of its cell.
    columns: [u8; 16],
    /// `0xff` for each byte that is not a cell of the row.
    kept: [u8; 16],
    offset: u16,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct CellMap {
    /// The offset of the first cell.
    start: usize,
    layout: Layout,
}

#[derive(Clone, PartialEq, Eq)]
// A tag of its own is quicker to test than one that is folded into a field.
#[repr(u8)]
enum Layout {
    /// The 81 cells are side by side.
    Word,
    /// The cells are at fixed offsets, and the last ends at `end`. The `layers` are each row's first
    /// slot, then its second, and so on. A row with fewer slots repeats its last.
    Slots {
        layers: Vec<[Slot; 9]>,
        end: usize,
    },
    Nullable(NullableCells),
}

impl CellMap {
    /// Maps the cells at `offsets`, which go row by row and must rise. A shape is short enough for
    /// them to fit 16 bits.
    pub(super) fn new(offsets: &[usize]) -> Option<Self> {
        let offsets: &[usize; 81] =
            offsets.try_into().ok().filter(|_| offsets.is_sorted_by(|one, next| one < next))?;
        let (start, end) = (offsets[0], offsets[80] + 1);
        if end - start == 81 {
            return Some(Self { start, layout: Layout::Word });
        }
        let rows: Vec<Vec<Slot>> = offsets.chunks(9).map(slots).collect();
        let layer =
            |depth: usize| std::array::from_fn(|row| rows[row][depth.min(rows[row].len() - 1)]);
        let layers = (0..rows.iter().map(Vec::len).max()?).map(layer).collect();
        Some(Self { start, layout: Layout::Slots { layers, end } })
    }

    /// Maps the `cells` of a JSON array with `null`, of which the first is at `start`.
    pub(super) const fn nullable(start: usize, cells: NullableCells) -> Self {
        Self { start, layout: Layout::Nullable(cells) }
    }

    /// The text from the first cell to the last, in a `text` that starts where the offsets count
    /// from.
    pub(super) fn span(&self, text: &[u8]) -> Option<Span> {
        let end = match &self.layout {
            Layout::Word => self.start + 81,
            Layout::Slots { end, .. } => *end,
            Layout::Nullable(cells) => self.start + cells.read(text.get(self.start..)?)?.1,
        };
        Some(Span::new(self.start, end))
    }

    /// The offset of the first cell, if all are side by side.
    pub(super) fn word(&self) -> Option<usize> {
        matches!(self.layout, Layout::Word).then_some(self.start)
    }

    /// Loads the grid from `text`, which is padded and starts where the offsets count from.
    #[inline(always)]
    pub(super) fn gather<S: Simd>(&self, simd: S, text: &[u8]) -> Option<Rows<S>> {
        let layers = match &self.layout {
            Layout::Word => return Rows::load_at(simd, text, self.start),
            Layout::Slots { layers, .. } => layers,
            Layout::Nullable(cells) => {
                return Some(Rows::load(simd, &cells.read(text.get(self.start..)?)?.0));
            }
        };
        let Rows(mut rows) = Rows::blank(simd);
        for layer in layers {
            for (row, slot) in rows.iter_mut().zip(layer) {
                let bytes = vector_at(simd, text, slot.offset)?;
                *row |= bytes.swizzle_dyn_precise(vector(simd, &slot.bytes));
            }
        }
        Some(Rows(rows))
    }

    /// Puts `rows` into `copy`, which is a copy of `text`. Both are padded.
    ///
    /// The bytes between the cells come from `text`, because loading bytes that were just stored in
    /// pieces stalls the processor. So a slot undoes later cells, and they must be written in order.
    #[inline(always)]
    pub(super) fn scatter<S: Simd>(
        &self,
        rows: &Rows<S>,
        text: &[u8],
        copy: &mut [u8],
    ) -> Option<()> {
        let layers = match &self.layout {
            Layout::Word => {
                rows.store_at(copy, self.start);
                return Some(());
            }
            Layout::Slots { layers, .. } => layers,
            Layout::Nullable(cells) => {
                let mut bytes = [0; 81];
                rows.store(&mut bytes);
                return cells.write(&bytes, copy.get_mut(self.start..)?);
            }
        };
        for (index, row) in rows.0.iter().enumerate() {
            for layer in layers {
                let (simd, slot, offset) =
                    (row.simd, &layer[index], usize::from(layer[index].offset));
                let between = vector_at(simd, text, slot.offset)? & vector(simd, &slot.kept);
                let cells = row.swizzle_dyn_precise(vector(simd, &slot.columns));
                (between | cells).store_slice(copy.get_mut(offset..offset + 16)?);
            }
        }
        Some(())
    }
}

fn slots(row: &[usize]) -> Vec<Slot> {
    let blank = Slot { bytes: [NONE; 16], columns: [NONE; 16], kept: [0xff; 16], offset: 0 };
    let mut slots: Vec<Slot> = Vec::new();
    for (column, &offset) in row.iter().enumerate() {
        let last = slots.pop_if(|last| offset < usize::from(last.offset) + 16);
        let mut slot = last.unwrap_or(Slot { offset: offset as u16, ..blank });
        let byte = offset - usize::from(slot.offset);
        slot.bytes[if column == 8 { 8..16 } else { column..column + 1 }].fill(byte as u8);
        (slot.columns[byte], slot.kept[byte]) = (column as u8, 0);
        slots.push(slot);
    }
    slots
}
