use std::io::Cursor;

use fastrand::Rng;
use serde_json::{Value, json};
use sudoku_transpose::{Answer, Job, Options, Reference, Rules, Summary, Symmetry, Task};

use crate::grids::{Rows, digits, for_seeds, has_no_conflict, moved, pick, places, puzzle, solved};

const NAMES: [&str; 8] = [
    "transpose",
    "anti-transpose",
    "rotate-90",
    "rotate-180",
    "rotate-270",
    "mirror",
    "flip",
    "identity",
];

/// What a student might hand in for `given`.
fn attempt(given: &Rows, right: &str, rng: &mut Rng) -> Rows {
    let mut rows = match rng.u8(..4) {
        0 => solved(rng).rows(),
        1 => moved(given, pick(rng, &NAMES)),
        _ => moved(given, right),
    };
    for _ in 0..pick(rng, &[0, 0, 1, 2, 9]) {
        rows[rng.usize(..9)][rng.usize(..9)] = rng.u8(..=9);
    }
    rows
}

fn report(
    options: Options,
    input: &str,
    reference: Option<(String, Answer)>,
) -> (Vec<Value>, Summary) {
    let (mut job, mut out) = (Job::new(Task::ReportJson, options.clone()), Vec::new());
    let summary = match reference {
        Some((text, answer)) => {
            let mut reference =
                Reference::open("given", Cursor::new(text), answer, &options).unwrap();
            job.compare("input", input.as_bytes(), &mut reference, &mut out, drop)
        }
        None => job.run("input", input.as_bytes(), &mut out, drop),
    };
    let rows = String::from_utf8(out).unwrap();
    (rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect(), summary.unwrap())
}

#[test]
fn wrong_and_symmetry_are_as_a_naive_count_has_them() {
    for_seeds(20, |rng| {
        let right = pick(rng, &["transpose", "identity"]);
        let answer = Answer::Image(Symmetry::from_name(right).unwrap());
        let given: Vec<Rows> = (0..40).map(|_| solved(rng).rows()).collect();
        let attempts: Vec<Rows> = given.iter().map(|given| attempt(given, right, rng)).collect();
        let lines =
            |grids: &[Rows]| grids.iter().map(|rows| digits(rows) + "\n").collect::<String>();
        let table: String = given
            .iter()
            .zip(&attempts)
            .map(|(a, b)| format!("{},{}\n", digits(a), digits(b)))
            .collect();
        let options = Options::new().max_errors(3);
        let by_file = report(options.clone(), &lines(&attempts), Some((lines(&given), answer)));
        let by_field = report(options.field("2").reference_field("1", answer), &table, None);

        for (rows, summary) in [by_file, by_field] {
            let mut wrong_in_all = 0;
            assert_eq!(rows.len(), 40);
            for (number, ((row, given), got)) in (1..).zip(rows.iter().zip(&given).zip(&attempts)) {
                let expected = moved(given, right);
                let wrong = places().filter(|&(r, c)| expected[r][c] != got[r][c]).count();
                let symmetry = NAMES.into_iter().find(|name| moved(given, name) == *got);
                let (verdict, code) = match wrong {
                    0 => ("valid", None),
                    _ => ("invalid", Some("sudoku::unexpected_grid")),
                };
                let found = ["record", "line", "verdict", "code", "wrong", "symmetry", "grid"]
                    .map(|key| &row[key]);
                assert_eq!(
                    json!(found),
                    json!([number, number, verdict, code, wrong, symmetry, digits(got)])
                );
                wrong_in_all += wrong as u64;
            }
            assert_eq!((summary.compared_cells, summary.right_cells), (3240, 3240 - wrong_in_all));
        }
    });
}

#[test]
fn a_solution_must_be_valid_and_keep_each_clue() {
    for_seeds(20, |rng| {
        let solution = solved(rng);
        let clues = puzzle(&solution, 30, rng).rows();
        let attempts: Vec<Rows> =
            (0..30).map(|_| attempt(&solution.rows(), "identity", rng)).collect();
        let input: String = attempts.iter().map(|rows| digits(rows) + "\n").collect();
        let options = Options::new().rules(Rules::Sudoku);
        let (rows, _) = report(options, &input, Some((digits(&clues), Answer::Solution)));
        assert_eq!(rows.len(), 30);
        for (row, got) in rows.iter().zip(&attempts) {
            let changed = places().filter(|&(r, c)| ![0, got[r][c]].contains(&clues[r][c])).count();
            let is_solved = has_no_conflict(got, Rules::Sudoku) && !digits(got).contains('0');
            assert_eq!(row["wrong"], changed);
            assert_eq!(row["verdict"] == "valid", is_solved && changed == 0, "{row}");
        }
    });
}

#[test]
fn a_reference_of_another_length_or_with_a_fault_is_never_a_pass() {
    let line = digits(&solved(&mut Rng::with_seed(0)).rows()) + "\n";
    let same = Answer::Image(Symmetry::IDENTITY);
    let outcome = |inputs: usize, reference: String| {
        report(Options::new(), &line.repeat(inputs), Some((reference, same)))
    };
    for (inputs, references, invalid) in [(3, 3, 0), (3, 1, 0), (4, 2, 2), (2, 3, 1), (1, 2, 1)] {
        let (rows, summary) = outcome(inputs, line.repeat(references));
        assert_eq!(summary.invalid, invalid, "{inputs} against {references}");
        assert_eq!(rows.iter().filter(|row| row["verdict"] == "invalid").count() as u64, invalid);
    }
    assert_eq!(outcome(2, line.repeat(8)).1.to_string(), "8 grids: 2 valid, 6 invalid");
    let (_, summary) = outcome(4, line.repeat(2) + &line.replace('1', "2") + &line);
    assert!(summary.has_bad_reference && !summary.is_whole && summary.valid == 2);
    assert!(Reference::open("given", &b"no grid"[..], same, &Options::new()).is_err());
}

#[test]
fn the_right_grid_with_many_gaps_is_not_called_another() {
    let rng = &mut Rng::with_seed(0);
    let solution = solved(rng);
    let input =
        [puzzle(&solution, 30, rng), solved(rng)].map(|grid| digits(&grid.rows()) + "\n").concat();
    let reference = (digits(&solution.rows()), Answer::Image(Symmetry::IDENTITY));
    let (rows, _) = report(Options::new(), &input, Some(reference));
    let is_another = |row: &Value| row["message"].as_str().unwrap().contains("another grid");
    assert_eq!([is_another(&rows[0]), is_another(&rows[1])], [false, true]);
}

#[test]
fn a_long_reference_stays_in_step_on_any_number_of_threads() {
    let grid = solved(&mut Rng::with_seed(1));
    let image = |record: u64| Symmetry::random(1, record, 0).apply(&grid);
    let line = |record: u64| digits(&image(record).rows()) + "\n";
    let input: String = (0..15_000).map(|at| line(if at % 1000 == 7 { 0 } else { at })).collect();
    for threads in [1, 3] {
        // Its records are longer than the input's, and the last is damaged.
        let text: String = (0..14_999).map(|at| format!("answer-{at} {}", line(at))).collect();
        let text = Cursor::new(text + "answer " + &line(0).replace('1', "2"));
        let same = Answer::Image(Symmetry::IDENTITY);
        let mut reference = Reference::open("given", text, same, &Options::new()).unwrap();
        let mut job = Job::new(Task::Check, Options::new()).threads(threads);
        let summary =
            job.compare("input", input.as_bytes(), &mut reference, Vec::new(), drop).unwrap();
        assert_eq!((summary.valid, summary.invalid, summary.has_bad_reference), (14_984, 15, true));
    }
}
