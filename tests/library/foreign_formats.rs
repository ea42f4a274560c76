//! Everyday shapes beyond our own formats, and what is refused by name.

use fastrand::Rng;
use sudoku_transpose::{Format, Grid, Job, Options, Reader, Task};

use crate::grids::{digits, for_seeds, pick, places, puzzle, solved};
use crate::invariants::Outcome;

fn joined(grid: &Grid, group: usize, within: &str, between: &str) -> String {
    let cells: Vec<String> = digits(&grid.rows()).chars().map(String::from).collect();
    cells.chunks(group).map(|group| group.join(within)).collect::<Vec<_>>().join(between)
}

fn triples(grid: &Grid, spell: fn(usize, usize, u8) -> String) -> String {
    let (rows, filled) = (grid.rows(), places().filter(|&(r, c)| grid.rows()[r][c] != 0));
    filled.map(|(r, c)| spell(r, c, rows[r][c])).collect::<Vec<_>>().join(" ")
}

const SHAPES: [fn(&Grid) -> String; 13] = [
    |grid| joined(grid, 9, "", "|"),
    |grid| joined(grid, 9, "", "."),
    |grid| joined(grid, 1, "", "\n"),
    |grid| joined(grid, 27, " ", "\n"),
    |grid| joined(grid, 81, ",", "").replace('0', ""),
    |grid| format!("int board[] = {{\n  {}\n}};\n", joined(grid, 18, ", ", ",\n  ")),
    |grid| format!("board = [\n  [{}],\n]\n", joined(grid, 9, ", ", "],\n  [")),
    |grid| joined(grid, 9, " ", "\n").replace('0', "-1"),
    |grid| joined(grid, 9, "", "\n").replace('0', "e"),
    |grid| format!("[[{}]]", joined(grid, 9, ", ", "], [").replace('0', "None")),
    |grid| triples(grid, |r, c, v| format!("({r},{c},{v})")),
    |grid| triples(grid, |r, c, v| format!("{r} {c} {v}")),
    |grid| {
        let text = joined(grid, 9, ",", "\n").replace('0', "");
        let rows = text.lines().zip('A'..).map(|(row, label)| format!("{label},{row}\n"));
        format!(",A,B,C,D,E,F,G,H,I\n{}", rows.collect::<String>())
    },
];

fn example(rng: &mut Rng) -> Grid {
    let clues = pick(rng, &[81, 50, 30]);
    puzzle(&solved(rng), clues, rng)
}

#[test]
fn each_shape_is_read() {
    for_seeds(100, |rng| {
        let grid = example(rng);
        for text in SHAPES.map(|shape| shape(&grid)) {
            let read = Options::new().partial(true).parse(&text);
            assert_eq!(read.map_err(|error| error.to_string()), Ok(grid), "{text}");
        }
    });
}

#[test]
fn a_letter_for_a_digit_is_never_read_in_silence() {
    for_seeds(200, |rng| {
        let grid = example(rng);
        for mut text in SHAPES.map(|shape| shape(&grid)) {
            let digits: Vec<usize> = text.match_indices(char::is_numeric).map(|at| at.0).collect();
            let random = pick(rng, &digits);
            let at = pick(rng, &[digits[0], digits[digits.len() - 1], random, random]);
            text.replace_range(at..=at, pick(rng, &["l", "O", "q", "é"]));
            let mut reader = Reader::new("input", text.as_bytes(), Options::new().partial(true));
            assert!(reader.any(|grid| grid.is_err()), "{text}");
        }
    });
}

#[test]
fn a_lost_or_doubled_digit_in_a_solution_is_never_read_in_silence() {
    for_seeds(100, |rng| {
        let grid = solved(rng);
        for mut text in SHAPES.map(|shape| shape(&grid)) {
            let (at, digit) = pick(rng, &text.match_indices(char::is_numeric).collect::<Vec<_>>());
            let typo = digit.repeat(pick(rng, &[0, 2]));
            text.replace_range(at..=at, &typo);
            assert!(text.parse::<Grid>().is_err(), "{text}");
        }
    });
}

#[test]
fn dropped_zeros_are_one_error_that_a_repair_mends() {
    for_seeds(20, |rng| {
        let grid = solved(rng);
        let text = triples(&grid, |r, c, v| (r * 100 + c * 10 + usize::from(v)).to_string());
        assert_eq!(text.parse::<Grid>().unwrap_err().diagnostics().len(), 1, "{text}");
        assert_eq!(Options::new().repair(true).parse(&text).ok(), Some(grid));
    });
}

#[test]
fn what_is_not_read_is_named_once() {
    let word = solved(&mut Rng::with_seed(0)).to_text(Format::Line);
    let sixteen = (0..64).map(|at| format!("{} {} {}\n", at / 4, at % 4 * 5, at % 16 + 1));
    for (bytes, name) in [
        (
            format!("quiz,answer\n{}", "1000001000000002,1234341221434321\n".repeat(32))
                .into_bytes(),
            "4×4",
        ),
        ("[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]\n".repeat(30).into(), "4×4"),
        (
            "3\n"
                .to_owned()
                .into_bytes()
                .into_iter()
                .chain("1234\n3412\n2143\n4321\n\n".repeat(3).bytes())
                .collect(),
            "4×4",
        ),
        (sixteen.collect::<String>().into(), "16×16"),
        (word.replace('5', "+5").repeat(5).into(), "pencil marks"),
        ("1 23 4 567 8 9 25 36 7\n".repeat(9).into(), "pencil marks"),
        (b"\x93NUMPY\x01\x00v\x00{'descr': '<i8'}".to_vec(), "NumPy"),
        (b"PAR1\x15\x04\x15".repeat(300_000), "Parquet"),
        (b"PK\x03\x04\x14\x00".to_vec(), "zip"),
    ] {
        let said = Outcome::of(Job::new(Task::Check, Options::new().partial(true)), &bytes[..])
            .diagnostics;
        assert!(said.len() == 1 && said[0].to_string().contains(name), "{name}: {said:?}");
    }
}

#[test]
fn a_clean_reading_that_is_suspect_gets_a_note() {
    let rows = solved(&mut Rng::with_seed(0)).rows();
    let from_zero = digits(&rows.map(|row| row.map(|value| value - 1)));
    for (text, note) in [
        (&*from_zero.replacen(['1', '2'], ".", 18), "0 to 8"),
        ("001 012 123 234 302", "4×4"),
        (&format!("# {from_zero}\n005"), "comment"),
    ] {
        let summary =
            Outcome::of(Job::new(Task::Check, Options::new().partial(true)), text.as_bytes())
                .summary;
        assert!(summary.valid == 1 && summary.notes[0].to_string().contains(note), "{summary:?}");
    }
}

#[test]
fn a_complete_grid_of_0_to_8_is_no_puzzle_unless_its_format_is_named() {
    let rows = solved(&mut Rng::with_seed(0)).rows();
    let puzzle = digits(&rows).replace(['1', '2'], "0");
    let from_zero = digits(&rows.map(|row| row.map(|value| value - 1)));
    // The puzzles before it teach the fast path its shape.
    let text = format!("{puzzle}\n").repeat(9) + &from_zero + "\n";
    let check = |options: Options| {
        Outcome::of(Job::new(Task::Check, options.partial(true)), text.as_bytes())
    };
    let said = check(Options::new().repair(false)).diagnostics;
    assert!(said.len() == 1 && said[0].to_short().contains("0 to 8"), "{said:?}");
    assert_eq!(check(Options::new().repair(true)).summary.invalid, 1);
    assert_eq!(check(Options::new().format(sudoku_transpose::Format::Line)).summary.valid, 10);
}
