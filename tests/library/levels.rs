//! Runs the fast path in every instruction set that this processor has.

use std::num::NonZeroU64;

use fearless_simd::Level;

use sudoku_transpose::{Cell, Digit, Format, Grid, Job, Options, Rules, Symmetry, Target, Task};

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn levels() -> Vec<Level> {
    use fearless_simd::Simd;

    let best = Level::new();
    let lower = [best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)];
    [best].into_iter().chain(lower.into_iter().flatten()).collect()
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn levels() -> Vec<Level> {
    vec![Level::new()]
}

/// Solutions, puzzles, and each of those with one cell wrong.
fn grids(rng: &mut fastrand::Rng) -> Vec<Grid> {
    let row = |row: usize| std::array::from_fn(|at| ((row * 3 + row / 3 + at) % 9 + 1) as u8);
    let solved = Grid::from_rows(std::array::from_fn(row)).unwrap();
    let grid = |number: u64| {
        let mut grid = Symmetry::random(1, number, 0).apply(&solved);
        for cell in rng.choose_multiple(Cell::all(), if number % 50 < 25 { 0 } else { 30 }) {
            grid.clear(cell);
        }
        if rng.u8(..5) == 0 {
            let cell = Cell::new(rng.u8(..9), rng.u8(..9)).unwrap();
            grid.place(cell, Digit::new(rng.u8(1..=9)).unwrap());
        }
        grid
    };
    (0..200).map(grid).collect()
}

#[test]
fn every_level_agrees_with_the_general_path() {
    let rng = &mut fastrand::Rng::with_seed(0);
    let grids = grids(rng);
    let all = |format: Format| grids.iter().map(|grid| grid.to_text(format)).collect::<String>();
    let mut texts: Vec<String> = Format::ALL.iter().map(|&format| all(format)).collect();
    texts.push(all(Format::Line).replace('.', "x"));
    let mut shuffled = |line: &str| {
        let mut triplets: Vec<&str> = line.split(' ').collect();
        rng.shuffle(&mut triplets);
        triplets.join("\t") + "\n"
    };
    texts.push(all(Format::Triplets).lines().map(&mut shuffled).collect());
    let word = |index: usize| grids[index].to_text(Format::Line).replace('\n', "");
    texts.push(
        (0..200)
            .map(|at| format!("{at},{},{}\n", word(at), word(at % 8 + at / 8 * 8 - at % 2)))
            .collect(),
    );

    let options = Options::new().rules(Rules::Sudoku).partial(true).max_errors(1);
    let job = Job::new(Task::Transpose, options).skip_invalid(true);
    let random = job.clone().random(3, NonZeroU64::MIN).target(Target::Format(Format::Spaced));
    for (text, job) in texts.iter().flat_map(|text| [(text, &job), (text, &random)]) {
        let outcome = |level: Option<Level>| {
            let (mut job, mut out) = (job.clone().simd_level(level), Vec::new());
            (job.run("input", text.as_bytes(), &mut out, drop).unwrap(), out)
        };
        let general = outcome(None);
        assert!(general.0.valid > 100 && general.0.invalid > 10, "{}", &text[..400]);
        for level in levels() {
            assert!(outcome(Some(level)) == general, "{level:?}: {}", &text[..400]);
        }
    }
}
