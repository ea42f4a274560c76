//! The costs of a single grid: start to exit, region threads, and the slowest searches.

use std::hint::black_box;
use std::io;
use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use sudoku_transpose::{Grid, RegionThreads, Rules, Solutions, Symmetry};

use crate::forms::parsed;
use crate::sample::{Cells, solved};
use crate::targets::verdict;
use crate::timing::{Program, median, race};

const MOST_TIMES_CAT: f64 = 1.5;
/// The number of random symmetries under which each slow puzzle is also timed.
const SYMMETRIES: u64 = 100;

/// Each puzzle's name, its number of solutions (2 for several), and its cells.
const SLOW_PUZZLES: [(&str, usize, &str); 6] = [
    (
        "the empty grid",
        2,
        ".................................................................................",
    ),
    (
        "Arto Inkala's hard puzzle",
        1,
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    ),
    (
        "Peter Norvig's impossible puzzle",
        0,
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ),
    (
        "hill climbing, first",
        0,
        "........1....38.....9.7..........738........6......59.....83....28..7...3.7......",
    ),
    (
        "hill climbing, second",
        0,
        "...........6.5.91.1.9.....6......1...65.............7..8..9....4...6........1...2",
    ),
    (
        "hill climbing, third",
        0,
        "........3.................2............95...7.....75.9..7.....5..9....4...5.321..",
    ),
];

pub fn start_to_exit(ours: &Path, other: Option<&Path>, grid: &Path) -> io::Result<()> {
    let command = |binary| Program::new(binary, &["--blocks"], grid);
    let (cat, other) = (Program::new("cat", &[], grid), other.map(command));
    let ([ours, cat], [other]) = race([&command(ours), &cat], [other.as_ref()], 1001)?;
    let other = other.map(|time| format!(", the other binary {time:.2} ms")).unwrap_or_default();
    let ratio = ours / cat;
    let verdict = verdict(&format!("Target {MOST_TIMES_CAT}×"), ratio <= MOST_TIMES_CAT);
    println!("\nOne grid, start to exit: {ours:.2} ms{other}, `cat` {cat:.2} ms, {ratio:.2}×.");
    println!("{verdict}.");
    Ok(())
}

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

/// Times [`Grid::solutions`] on the slowest puzzles known. Returns whether every answer was right.
pub fn slowest_puzzles() -> bool {
    println!("\n| Counting solutions | ms | Slowest of {SYMMETRIES} symmetries |\n|---|--:|--:|");
    for (name, count, line) in SLOW_PUZZLES {
        let puzzle = parsed(line).expect("the line has 81 cells");
        let moved = (0..SYMMETRIES).map(|copy| Symmetry::random(1, 0, copy).apply(&puzzle));
        let grids: Vec<Grid> = [puzzle].into_iter().chain(moved).collect();
        let is_right = |grid: &Grid| match grid.solutions() {
            Solutions::None => count == 0,
            Solutions::One => count == 1,
            _ => count == 2,
        };
        if !grids.iter().all(is_right) {
            println!("| {name} | WRONG OUTPUT |");
            return false;
        }
        let time = |grid: &Grid| {
            median((0..3).map(|_| microseconds(|| black_box(grid).solutions())).collect()) / 1e3
        };
        let slowest = grids[1..].iter().map(time).fold(0.0, f64::max);
        println!("| {name} | {:.2} | {slowest:.2} |", time(&puzzle));
    }
    true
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
