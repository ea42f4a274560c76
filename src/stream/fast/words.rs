//! A tight loop for the commonest records: valid words of 81 cells, alone or as a puzzle and its
//! solution, that are only checked or are written once in their own text.

use fearless_simd::Simd;

use super::buffer::FastOutput;
use super::dispatch::dispatch;
use super::path::{Bounds, FastPath, Stretch};
use super::rows::Rows;
use super::shape::Shape;
use crate::grid::Symmetry;
use crate::write::Transform;

impl FastPath<'_> {
    /// Extends `stretch` by valid records of 81-cell words. Any other is left to `accept_with`.
    pub(super) fn accept_words(
        &self,
        shape: &Shape,
        bounds: Bounds<'_>,
        stretch: &mut Stretch,
        out: &mut FastOutput<'_, '_>,
    ) {
        let is_in_place = self.plan.keeps_text && self.plan.transform.copies() == 1;
        let needs_grids = self.needs_checker() || self.plan.takes_digest;
        if !shape.has_words() || needs_grids || (self.writes && !is_in_place) {
            return;
        }
        let only_transposes =
            !self.writes || self.plan.transform == Transform::Fixed(Symmetry::TRANSPOSE);
        let (level, is_pair) =
            (self.level, shape.puzzle.is_some_and(|at| shape.grids[at].mark.is_some()));
        let (end, records) = match (shape.grids.len(), only_transposes) {
            (1, true) => {
                dispatch!(level, simd => self.words::<_, 1, true>(simd, shape, bounds, stretch, out))
            }
            (1, false) => {
                dispatch!(level, simd => self.words::<_, 1, false>(simd, shape, bounds, stretch, out))
            }
            (2, true) if is_pair => {
                dispatch!(level, simd => self.words::<_, 2, true>(simd, shape, bounds, stretch, out))
            }
            (2, false) if is_pair => {
                dispatch!(level, simd => self.words::<_, 2, false>(simd, shape, bounds, stretch, out))
            }
            _ => return,
        };
        (stretch.text.end, stretch.lines) = (end, stretch.lines + records * shape.lines);
        stretch.counts.add_alike(records, shape.grids.len() as u64, true);
    }

    /// Checks and writes the valid records after `stretch`, and returns their end and their number.
    #[inline(always)]
    fn words<S: Simd, const N: usize, const ONLY_TRANSPOSES: bool>(
        &self,
        simd: S,
        shape: &Shape,
        Bounds { text, until }: Bounds<'_>,
        stretch: &Stretch,
        out: &mut FastOutput<'_, '_>,
    ) -> (usize, u64) {
        let (has_blocks, mut records) = (self.options.rules.has_blocks(), 0);
        let first = stretch.numbers.earlier + stretch.numbers.record + stretch.counts.records;
        let (puzzle, mark, mut at) =
            (shape.puzzle.unwrap_or(0).min(N - 1), shape.mark, stretch.text.end);
        let solution = N - 1 - puzzle;
        let [puzzle_offset, solution_offset] =
            [puzzle, solution].map(|index| shape.grids[index].cell_map.word().unwrap_or(0));
        let allows_gaps = shape.grids[puzzle].mark.filter(|_| N == 1 && self.options.partial);
        while at < until
            && let Some((starts, end)) = shape.locate::<S, N>(simd, text, at)
            && out.make_room()
        {
            let symmetry =
                (!ONLY_TRANSPOSES).then(|| self.plan.transform.symmetry(first + records, 0));
            // Any call would spill the vectors, so the copy is made before they are loaded.
            let copy = if self.writes { out.copy(text.0, at..end) } else { &mut [] };
            let (own, offset) = (&text.0[at..], starts[solution] - at + solution_offset);
            let Some(rows) = Rows::load_at(simd, own, offset) else { break };
            let (is_complete, columns) = (rows.is_complete(), rows.transposed());
            let is_valid = match allows_gaps {
                _ if is_complete => rows.is_solution(&columns, has_blocks),
                Some(mark) => {
                    rows.is_well_formed(mark)
                        && !rows.may_count_from_zero()
                        && rows.has_no_conflict(&columns, mark, has_blocks)
                }
                None => false,
            };
            if !is_valid {
                break;
            }
            moved(&[rows, columns], symmetry.as_ref()).store_at(copy, offset);
            if N == 2 {
                let offset = starts[puzzle] - at + puzzle_offset;
                match Rows::load_at(simd, own, offset) {
                    // A cell that is the mark or the solution's is well formed, and has no conflict.
                    Some(clues) if clues.is_kept_by(mark, &rows) => {
                        moved(&[clues, clues.transposed()], symmetry.as_ref())
                            .store_at(copy, offset)
                    }
                    _ => break,
                }
            }
            out.keep(if self.writes { end - at } else { 0 });
            (at, records) = (end, records + 1);
        }
        (at, records)
    }
}

/// Applies `symmetry`, or the transpose for `None`. `both` is the grid and its transpose.
#[inline(always)]
fn moved<S: Simd>(both: &[Rows<S>; 2], symmetry: Option<&Symmetry>) -> Rows<S> {
    match symmetry {
        // An index costs less than a branch that goes either way at random.
        Some(symmetry) => both[usize::from(symmetry.transposes)].reordered(symmetry),
        None => both[1],
    }
}
