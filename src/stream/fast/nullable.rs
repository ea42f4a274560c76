//! Reads and writes the cells of a JSON array that has `null` for an empty cell. They have no
//! fixed offsets, since a cell is one byte or four.

use crate::grid::FEWEST_CLUES;
use crate::text::Span;

/// The byte that stands for `null` among cells of one byte each.
pub(super) const NULL_MARK: u8 = b'.';
pub(super) const NULL: &[u8; 4] = b"null";
/// The byte that stands for any cell in a pattern.
const ANY_CELL: u8 = b'?';
/// All that may stand between two cells. A quote would belong to its cell, and move with it.
const PUNCTUATION: &[u8] = b"[], \t\r\n";

#[derive(Clone, PartialEq, Eq)]
pub(super) struct NullableCells {
    /// The text from the first cell to the last, with [`ANY_CELL`] in place of each.
    pattern: Vec<u8>,
}

impl NullableCells {
    /// The layout of the 81 `cells` in `text`, if each is 1 to 9 or `null`.
    pub(super) fn of(cells: &[Span], text: &[u8]) -> Option<Self> {
        let mut pattern = vec![ANY_CELL];
        for (cell, next) in cells.iter().zip(cells.iter().skip(1)) {
            let between = text.get(cell.end()..next.start())?;
            between.iter().all(|byte| PUNCTUATION.contains(byte)).then_some(())?;
            pattern.extend(between.iter().chain(&[ANY_CELL]));
        }
        let is_cell = |cell: &Span| matches!(cell.slice(text), [b'1'..=b'9'] | b"null");
        cells.iter().all(is_cell).then_some(Self { pattern })
    }

    /// The cells that `text` starts with, a byte each, and the length of their text. A grid with
    /// fewer clues than any puzzle is declined: inside a string, the general path takes it for text.
    #[inline(never)]
    pub(super) fn read(&self, text: &[u8]) -> Option<([u8; 81], usize)> {
        let (mut cells, mut at) = ([0; 81], 0);
        let mut unread = cells.iter_mut();
        for &expected in &self.pattern {
            let found = *text.get(at)?;
            if expected != ANY_CELL {
                (found == expected).then(|| at += 1)?;
                continue;
            }
            // Empty and filled cells come in no order, so a branch between them would be
            // mispredicted.
            let is_null = text[at..].first_chunk() == Some(NULL);
            (is_null | matches!(found, b'1'..=b'9')).then_some(())?;
            *unread.next()? = if is_null { NULL_MARK } else { found };
            at += if is_null { NULL.len() } else { 1 };
        }
        let clues = cells.iter().filter(|&&cell| cell != NULL_MARK).count();
        (clues >= FEWEST_CLUES).then_some((cells, at))
    }

    /// Writes `cells` over the start of `copy`. A symmetry keeps the number of empty cells, so they
    /// take exactly the room of the cells that were read there.
    #[inline(never)]
    pub(super) fn write(&self, cells: &[u8; 81], mut copy: &mut [u8]) -> Option<()> {
        let mut cells = cells.iter();
        for &byte in &self.pattern {
            match if byte == ANY_CELL { *cells.next()? } else { byte } {
                NULL_MARK => copy.split_off_mut(..NULL.len())?.copy_from_slice(NULL),
                other => *copy.split_off_first_mut()? = other,
            }
        }
        Some(())
    }
}
