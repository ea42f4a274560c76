//! Guesses where the rules alone settle nothing more, and starts again if that takes too long.

use fearless_simd::{Level, Simd, dispatch};

use super::board::{Board, all_digits, cells_in, joined};
use super::ranking::best_cell;
use crate::grid::cell::{Cell, Digit};
use crate::grid::rules::Rules;

/// The guesses allowed to the first attempt: about twice what the hardest known puzzles need.
/// Each restart is allowed half as many again.
const FIRST_BUDGET: u64 = 2048;
/// How far each restart rotates the choices of a place. It is a prime, so that the order does not
/// soon recur, and about ten regions' worth, so that the next attempt starts far from the last.
const ROTATION: usize = 89;
/// A multiple of 2 to 9, so that dividing by a number of options is exact.
const DIVISIBLE_BY_ANY_COUNT: u64 = 2520;

/// A question that the search can branch on.
#[derive(Clone, Copy)]
enum Choice {
    /// Which digit this cell holds.
    Digit(Cell),
    /// Which of these cells, the [`joined`] bits of a region, holds this digit.
    Place(u128, Digit),
}

/// A depth-first search that starts again whenever it has used up its guesses.
///
/// A sparse puzzle may hide a contradiction in a few cells, which a plain search would meet again
/// under every way to fill the others. After a restart, this one counts its failures, and guesses
/// first where it has had most.
pub(super) struct Search {
    rules: Rules,
    wanted: usize,
    found: Vec<Board>,
    guesses_left: u64,
    /// Every choice, those of the 81 cells first, with one more than the times it has failed in this
    /// attempt. This is empty during the first attempt, which settles nearly every puzzle.
    failures: Vec<(Choice, u64)>,
}

impl Search {
    /// Returns `wanted` different solutions, or all of them if there are fewer.
    pub(super) fn run(board: Board, rules: Rules, wanted: usize) -> Vec<Board> {
        let mut budget = FIRST_BUDGET;
        let mut search =
            Self { rules, wanted, found: Vec::new(), guesses_left: budget, failures: Vec::new() };
        while dispatch!(Level::new(), simd => search.explore(simd, board)).is_none()
            && search.found.len() < wanted
        {
            search.restart();
            budget = budget.saturating_add(budget / 2);
            search.guesses_left = budget;
        }
        search.found
    }

    /// Forgets the failures, and changes the order that breaks ties between choices. An attempt that
    /// ran out of guesses has mostly failed in the wrong places, and would lead the next there too.
    fn restart(&mut self) {
        if !self.has_restarted() {
            self.failures.extend(Cell::all().map(|cell| (Choice::Digit(cell), 1)));
            for region in self.rules.regions() {
                let cells = region.cells().map(|cell| 1 << cell.index()).sum();
                self.failures.extend(all_digits().map(|it| (Choice::Place(cells, it), 1)));
            }
        }
        self.failures.iter_mut().for_each(|(_, failures)| *failures = 1);
        self.failures[81..].rotate_left(ROTATION);
    }

    /// Records the solutions of `board`. Returns `None` once there are enough, or no guess is left.
    #[inline(always)]
    fn explore<S: Simd>(&mut self, simd: S, mut board: Board) -> Option<()> {
        if let Err(cells) = board.propagate(simd, self.rules) {
            if self.has_restarted() {
                cells_in(joined(cells)).for_each(|cell| self.count_failure(cell.index()));
            }
        } else if let Some((index, choice)) = self.choose(simd, &board) {
            let mut guess = |cell, digit| self.guess(simd, &board, cell, digit);
            match choice {
                Choice::Digit(cell) => board.digits(cell).try_for_each(|it| guess(cell, it))?,
                Choice::Place(region, digit) => {
                    let cells = board.places()[usize::from(digit.get())] & region;
                    cells_in(cells).try_for_each(|it| guess(it, digit))?
                }
            }
            self.count_failure(index);
        } else if !self.found.contains(&board) {
            self.found.push(board);
        }
        (self.found.len() < self.wanted).then_some(())
    }

    /// [Explores](Self::explore) `board` with `digit` in `cell`. A recursive call is not inlined,
    /// so it must ask for the instruction set of `simd` again.
    fn guess<S: Simd>(&mut self, simd: S, board: &Board, cell: Cell, digit: Digit) -> Option<()> {
        self.guesses_left = self.guesses_left.checked_sub(1)?;
        simd.vectorize(
            #[inline(always)]
            || self.explore(simd, board.with(simd, cell, digit)),
        )
    }

    const fn has_restarted(&self) -> bool {
        !self.failures.is_empty()
    }

    fn count_failure(&mut self, index: usize) {
        if let Some((_, failures)) = self.failures.get_mut(index) {
            *failures += 1;
        }
    }

    /// The open choice with the most failures for each option, and its index in `failures`. The
    /// first attempt takes the [`best_cell`]. `None` if `board` is solved.
    #[inline(always)]
    fn choose<S: Simd>(&self, simd: S, board: &Board) -> Option<(usize, Choice)> {
        if !self.has_restarted() {
            return best_cell(simd, board).map(|cell| (cell.index(), Choice::Digit(cell)));
        }
        let (places, mut best, mut best_score) = (board.places(), None, 0);
        for (index, &(choice, failures)) in self.failures.iter().enumerate() {
            let score = |options: u64| failures * DIVISIBLE_BY_ANY_COUNT / options;
            // Most choices have failed too seldom to win even with two options, so need no count.
            if score(2) < best_score {
                continue;
            }
            let options = match choice {
                Choice::Digit(cell) => board.digits(cell).count() as u64,
                Choice::Place(region, digit) => {
                    (places[usize::from(digit.get())] & region).count_ones().into()
                }
            };
            if options > 1 && score(options) >= best_score {
                (best, best_score) = (Some((index, choice)), score(options));
            }
        }
        best
    }
}
