//! Ranks the open cells by how much a guess in them would settle.

use fearless_simd::Simd;

use super::board::{Board, cells_in};
use crate::grid::cell::Cell;

/// What a guess gains by leaving a peer with one candidate, beyond the candidate that it removes.
const WEIGHT_OF_A_SINGLE: u32 = 3;

/// For each cell, the cells that share a region with it, itself included.
static PEERS: [u128; 81] = {
    let (mut peers, mut pair) = ([0; 81], 0);
    while pair < 81 * 81 {
        let (one, other) = (pair / 81, pair % 81);
        let shares_block = one / 27 == other / 27 && one % 9 / 3 == other % 9 / 3;
        if one / 9 == other / 9 || one % 9 == other % 9 || shares_block {
            peers[one] |= 1 << other;
        }
        pair += 1;
    }
    peers
};

/// The cell to guess in, or `None` if `board` is solved.
///
/// Of the cells with two candidates, or else three, it is the one whose guesses take the most from
/// its peers. A hard puzzle then needs a third of the guesses that it would with the first such
/// cell. A board with no such cell is nearly empty, so any open cell will do.
#[inline(always)]
pub(super) fn best_cell<S: Simd>(simd: S, board: &Board) -> Option<Cell> {
    let places = board.places();
    let (mut once, mut twice, mut thrice, mut more) = (0, 0, 0, 0);
    for cells in places {
        more |= thrice & cells;
        thrice |= twice & cells;
        twice |= once & cells;
        once |= cells;
    }
    let (open, with_two, with_three) = (twice, twice & !thrice, thrice & !more);
    let (mut best, mut best_score) = (cells_in(open).next(), 0);
    for cell in cells_in(if with_two == 0 { with_three } else { with_two }) {
        let peers = PEERS[cell.index()];
        let mut score = (peers & open).count_ones();
        for value in board.outer_values(simd, cell) {
            let losers = peers & places[value];
            score += losers.count_ones() + WEIGHT_OF_A_SINGLE * (losers & with_two).count_ones();
        }
        if score > best_score {
            (best, best_score) = (Some(cell), score);
        }
    }
    best
}
