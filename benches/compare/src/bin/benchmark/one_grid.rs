//! The library's costs for a single grid: region threads, and the slowest repairs.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use sudoku_transpose::{Grid, RegionThreads, Rules};

use crate::data::{Cells, solved};
use crate::timing::median;

fn grid(cells: Cells) -> Grid {
    let rows = std::array::from_fn(|row| std::array::from_fn(|at| cells[row * 9 + at] - b'0'));
    Grid::from_rows(rows).expect("the cells are digits")
}

fn microseconds<T>(work: impl Fn() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e6
}

pub fn region_threads() {
    let grid = grid(solved(&mut Rng::with_seed(1)));
    println!("\n| Checking one grid | µs |\n|---|--:|");
    let ways = [
        ("no threads", None),
        ("11 threads", Some(RegionThreads::Eleven)),
        ("27 threads", Some(RegionThreads::TwentySeven)),
    ];
    for (name, threads) in ways {
        let check = || match threads {
            Some(threads) => black_box(grid).conflicts_on_threads(Rules::Sudoku, threads),
            None => black_box(grid).conflicts(Rules::Sudoku),
        };
        println!("| {name} | {:.1} |", median((0..1001).map(|_| microseconds(check)).collect()));
    }
}

/// Hunts for slow repairs: from each pattern of 27 empty cells, it keeps every random change that
/// makes the search slower.
pub fn repair() {
    let patterns: [fn(usize, u8) -> bool; 5] = [
        |at, _| at < 27,
        |_, digit| digit <= b'3',
        |at, _| at % 3 == 0,
        |at, _| (at / 9 + at % 9) % 3 == 0,
        |at, _| (at / 9 < 5 && at % 9 < 5) || at > 78,
    ];
    println!("\n| Slowest repair found | ms |\n|---|--:|");
    for (name, rules) in
        [("rows and columns", Rules::RowsAndColumns), ("with blocks", Rules::Sudoku)]
    {
        let mut rng = Rng::with_seed(2);
        let climbs = patterns.iter().cycle().take(10).map(|is_empty| {
            let whole = solved(&mut rng);
            let start =
                std::array::from_fn(|at| if is_empty(at, whole[at]) { b'0' } else { whole[at] });
            climb(start, rules, &mut rng)
        });
        println!("| {name} | {:.1} |", climbs.fold(0.0, f64::max) / 1e3);
    }
}

fn climb(mut cells: Cells, rules: Rules, rng: &mut Rng) -> f64 {
    let once = |cells: Cells| microseconds(|| grid(cells).repaired(rules));
    let mut slowest = 0.0;
    for _ in 0..1500 {
        let mut next = cells;
        for _ in 0..rng.usize(1..=3) {
            let (one, other) = (rng.usize(..81), rng.usize(..81));
            if rng.bool() {
                next.swap(one, other);
            } else if next[one] != b'0' {
                next[one] = rng.u8(b'1'..=b'9');
            }
        }
        // A second and third try tell a slow search from a busy machine.
        let time = (0..3).map(|_| once(next)).try_fold(f64::MAX, |least, time| {
            Some(least.min(time)).filter(|&least| least > slowest)
        });
        if let Some(time) = time {
            (cells, slowest) = (next, time);
        }
    }
    slowest
}
