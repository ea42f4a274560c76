//! Where the fast path puts its results. Buffers are padded, so that whole vectors can be stored.

use std::collections::VecDeque;
use std::ops::Range;

use super::cell_map::CellMap;
use crate::grid::Grid;
use crate::options::Style;
use crate::pipeline::Expectations;
use crate::read::chunks::PADDING;
use crate::write::Output;

/// A buffer is drained at this many bytes, so that memory does not grow with a record's copies.
const DRAIN_SIZE: usize = 256 << 10;
/// Kept text is copied this many bytes ahead, since one long copy costs less than many short ones.
const COPIED_AHEAD: usize = 2 << 10;

/// Output bytes with spare room after them. The vector never shrinks, so it is zeroed only once.
#[derive(Default)]
pub(in crate::stream) struct Buffer {
    bytes: Vec<u8>,
    pub(super) length: usize,
}

impl Buffer {
    pub(in crate::stream) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub(in crate::stream) fn replace(&mut self, bytes: &[u8]) {
        self.length = 0;
        self.push(bytes);
    }

    /// The spare room, grown to at least `size` bytes and the padding.
    #[inline(always)]
    fn room(&mut self, size: usize) -> &mut [u8] {
        if self.bytes.len() < self.length + size + PADDING {
            self.grow(size);
        }
        &mut self.bytes[self.length..]
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        self.bytes.resize(self.length + size + DRAIN_SIZE / 8, 0);
    }

    /// Appends `size` bytes that are still to be written, and returns them, padded.
    #[inline(always)]
    pub(super) fn advance(&mut self, size: usize) -> &mut [u8] {
        self.room(size);
        self.length += size;
        &mut self.bytes[self.length - size..]
    }

    #[inline(always)]
    pub(super) fn push(&mut self, text: &[u8]) -> &mut [u8] {
        let copy = self.advance(text.len());
        copy[..text.len()].copy_from_slice(text);
        copy
    }
}

/// The grids of records that have been read, and not yet used.
#[derive(Default)]
pub(in crate::stream) struct GridQueue {
    pub(in crate::stream) grids: VecDeque<Grid>,
    /// How many grids each record has.
    pub(in crate::stream) sizes: VecDeque<usize>,
}

impl GridQueue {
    pub(in crate::stream) fn push(&mut self, record: &[Grid]) {
        self.grids.extend(record);
        self.sizes.push_back(record.len());
    }
}

/// Where the fast path writes: a buffer, which is drained into `output` if there is one.
pub(in crate::stream) struct FastOutput<'a, 'o> {
    pub(super) buffer: &'a mut Buffer,
    output: Option<&'a mut Output<'o>>,
    /// The records' reference, if that is in another input.
    pub(in crate::stream) reference: Option<&'a mut dyn Expectations>,
    /// Where the grids go, if the input being read is itself a reference.
    pub(super) queue: Option<&'a mut GridQueue>,
    scratch: Vec<u8>,
    /// The range of the input that has been copied ahead into the buffer's spare room.
    copied: Range<usize>,
}

impl<'a, 'o> FastOutput<'a, 'o> {
    /// Clears `buffer` and writes to it.
    pub(in crate::stream) const fn new(
        buffer: &'a mut Buffer,
        output: Option<&'a mut Output<'o>>,
    ) -> Self {
        buffer.length = 0;
        Self { buffer, output, reference: None, queue: None, scratch: Vec::new(), copied: 0..0 }
    }

    /// Moves the buffer's bytes to the output. Returns false once writing has failed.
    fn drain(&mut self) -> bool {
        self.output.as_mut().is_none_or(|output| {
            output.extend(self.buffer.bytes());
            (self.buffer.length, self.copied) = (0, 0..0);
            !output.has_failed()
        })
    }

    /// Drains the buffer if it is full. Returns false if that shows that writing has failed.
    #[inline(always)]
    pub(super) fn make_room(&mut self) -> bool {
        self.buffer.length < DRAIN_SIZE || self.output.is_none() || self.drain()
    }

    /// Takes back all but the first `length` bytes.
    pub(super) const fn truncate(&mut self, length: usize) {
        (self.buffer.length, self.copied) = (length, 0..0);
    }

    /// A copy of a record's own text, padded. It is output once it is [kept](Self::keep).
    #[inline(always)]
    pub(super) fn copy(&mut self, text: &[u8], record: Range<usize>) -> &mut [u8] {
        if record.start != self.copied.start || record.end > self.copied.end {
            // Copying ahead pays only while each record follows the one before.
            let ahead = if record.start == self.copied.start { COPIED_AHEAD } else { 0 };
            let ahead = &text[record.start..text.len().min(record.end + ahead)];
            self.buffer.room(ahead.len())[..ahead.len()].copy_from_slice(ahead);
            self.copied = record.start..record.start + ahead.len();
        }
        &mut self.buffer.bytes[self.buffer.length..]
    }

    #[inline(always)]
    pub(super) const fn keep(&mut self, length: usize) {
        self.copied.start += length;
        self.buffer.length += length;
    }

    /// Appends what a writer of the general path writes.
    pub(super) fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.scratch.clear();
        write(&mut self.scratch);
        self.buffer.push(&self.scratch);
    }
}

/// The text that a style writes for any grid but the first, and where the cells are in it.
pub(super) struct Template {
    pub(super) text: Vec<u8>,
    pub(super) cell_map: CellMap,
}

impl Template {
    /// The template of `style`. Triplets have none, since they leave their empty cells out.
    pub(super) fn of(style: Style) -> Option<Self> {
        (!style.format.has_triplets()).then_some(())?;
        let [mut text, other] = [1, 2].map(|value| {
            let mut text = style.frame()[1].to_vec();
            style.write(&Grid { values: [value; 81] }, b"", &mut text);
            text
        });
        let offsets: Vec<usize> = (0..text.len()).filter(|&at| text[at] != other[at]).collect();
        text.extend([0; PADDING]);
        Some(Self { text, cell_map: CellMap::new(&offsets)? })
    }
}
