use fastrand::Rng;
use sudoku_transpose::{Format, Grid, Job, Options, Reader, Target, Task};

use crate::grids::{for_seeds, pick, puzzle, solved};
use crate::invariants::Outcome;

fn word(grid: &Grid) -> String {
    grid.to_text(Format::Line).trim_end().to_owned()
}

fn converted(grids: &[Grid], format: Format) -> String {
    let lines: String = grids.iter().map(|grid| grid.to_text(Format::Line)).collect();
    let job = Job::new(Task::Convert, Options::new().partial(true)).target(Target::Format(format));
    String::from_utf8(Outcome::of(job, lines.as_bytes()).out).unwrap()
}

#[test]
fn a_collection_in_any_format_reads_back_across_many_chunks() {
    let rng = &mut Rng::with_seed(0);
    let few: Vec<Grid> = (41..=81).map(|clues| puzzle(&solved(rng), clues, rng)).collect();
    let grids: Vec<Grid> = (0..1500).map(|_| pick(rng, &few)).collect();
    for &format in Format::ALL {
        let text = converted(&grids, format);
        let reader = Reader::new("input", text.as_bytes(), Options::new().partial(true));
        assert!(reader.map(Result::unwrap).eq(grids.iter().copied()), "{format:?}");
    }
}

#[test]
fn a_last_grid_that_is_cut_off_anywhere_is_an_error() {
    let rng = &mut Rng::with_seed(1);
    let grids = [(); 3].map(|()| solved(rng));
    for &format in Format::ALL {
        let (whole, start) = (converted(&grids, format), converted(&grids[..2], format).len());
        let first = start + whole[start..].find(char::is_numeric).unwrap();
        for end in first + 2..whole.rfind(char::is_numeric).unwrap() {
            let mut reader = Reader::new("input", &whole.as_bytes()[..end], Options::new());
            assert!(reader.any(|grid| grid.is_err()), "{}", &whole[..end]);
        }
    }
}

#[test]
fn a_data_set_keeps_all_but_its_grids_byte_for_byte() {
    let data_set = |arrange: fn(&Grid) -> Grid| {
        let rng = &mut Rng::with_seed(2);
        let mut text = b"source,question,answer,rating\r\n".to_vec();
        for number in 0..50 {
            let solution = solved(rng);
            let [clues, solution] =
                [puzzle(&solution, 25, rng), solution].map(|g| word(&arrange(&g)));
            let clues = clues.replace('.', pick(rng, &[".", "0", "x"]));
            text.extend(b"\"caf\xE9, no. 1\",");
            text.extend(format!("{clues},{solution},{number}.5\r\n").bytes());
        }
        text
    };
    let outcome = Outcome::of(Job::new(Task::Transpose, Options::new()), &data_set(|g| *g)[..]);
    assert_eq!(outcome.summary.to_string(), "100 grids: 100 valid, 0 invalid");
    assert!(outcome.out == data_set(Grid::transposed));
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_true_lines() {
    for_seeds(2, |rng| {
        let few = [(); 8].map(|()| solved(rng));
        for (format, count) in [(Format::Line, 30_000), (Format::TripletLines, 8_000)] {
            let few = few.map(|grid| grid.to_text(format));
            let mut lines: Vec<String> =
                (0..count).map(|_| rng.choice(&few).unwrap().clone()).collect();
            let mut spoilt = rng.choose_multiple(count / 2..count, 9);
            spoilt.sort();
            spoilt.iter().for_each(|&at| lines[at].replace_range(2..3, "?"));
            let (text, skips) = (lines.concat(), rng.bool());
            let job = Job::new(Task::Convert, Options::new()).skip_invalid(skips);
            let alone = Outcome::of(job.clone().threads(1), text.as_bytes());
            for threads in [2, 3, 16] {
                Outcome::of(job.clone().threads(threads), text.as_bytes()).assert_same(&alone);
            }

            let places = alone.diagnostics.iter().map(|each| (each.labels()[0].line, each.grid()));
            assert!(places.eq(spoilt.iter().map(|&at| (at as u64 + 1, Some(at as u64 + 1)))));
            lines.truncate(if skips { count } else { spoilt[0] });
            lines.retain(|line| !line.contains('?'));
            assert!(alone.out == lines.concat().as_bytes());
        }
    });
}

#[test]
fn a_bad_grid_among_rows_spoils_no_other() {
    for_seeds(100, |rng| {
        let grids = [(); 5].map(|()| solved(rng));
        let format = pick(rng, &[Format::Digits, Format::Spaced, Format::Csv]);
        let mut texts = grids.map(|grid| grid.to_text(format));
        let mut rows: Vec<&str> = texts[2].split_inclusive('\n').collect();
        let at = rng.usize(..9);
        if rng.bool() {
            rows.insert(at, rows[at]);
        } else {
            rows.remove(at);
        }
        texts[2] = rows.concat();
        let text = texts.join(pick(rng, &["\n", "Grid 02\n"]));
        let read: Vec<_> =
            Reader::new("input", text.as_bytes(), Options::new()).map(Result::ok).collect();
        let mut expected = grids.map(Some);
        expected[2] = None;
        assert_eq!(read, expected, "{text}");
    });
}
