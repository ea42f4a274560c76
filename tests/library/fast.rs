//! Long files of records that are mostly alike, as the fast path meets them.

use std::num::NonZeroU64;

use fastrand::Rng;
use sudoku_transpose::{
    Answer, Format, Grid, Job, Options, Outlet, Reference, Rules, Symmetry, Target, Task,
};

use crate::grids::{for_seeds, pick, puzzle, solved};
use crate::invariants::Outcome;

/// What comes first, a record, and what comes last. `S` is a solution, and `P` or `E` its puzzle,
/// each followed by the index of its format; `#` is a number and `~` a note.
const FILES: [[&str; 3]; 23] = [
    ["", "S6\n", ""],
    ["", "# P6 ~\r\n", ""],
    ["id,puzzle,note,solution\n", "#,P6,~,S6\n", ""],
    ["a;b;c\r\n", "\"S6\";\"~\";\"P6\"\r\n", ""],
    ["id\tguess\ttruth\n", "#\tS6\tS6\n", ""],
    ["", "S2\n", ""],
    ["", "Grid #\nP2\n", ""],
    ["", "// ~\nS3\n\n", ""],
    ["", "P4\n\n", ""],
    ["", "S5\n\n", ""],
    ["", "S0\n", ""],
    ["", "P0\n", ""],
    ["", "P7\n", ""],
    ["", "E4\n\n", ""],
    // Under titles, rows with empty fields have no shape. Only the workers' general path can help.
    ["", "Grid #\nE4\n\n", ""],
    ["", "E7\n", ""],
    ["[", "E7, ", "E7]"],
    ["", "{\"id\": #, \"s\": S7, \"p\": E7, \"note\": \"~\"}\n", ""],
    ["", "{\"p\": E7, \"id\": #, \"s\": \"S6\"}\r\n", ""],
    ["", "{\"note\": \"~\", \"p\": E7}\n", ""],
    ["[", "S7,", "S7]"],
    ["", "{\"id\": #, \"p\": P7, \"note\": \"~\", \"s\": \"S6\"}\n", ""],
    ["{\"all\": [\n", " {\"grid\": \"S6\", \"tags\": [\"~\", #]},\n", " {\"grid\": \"S6\"}]}\n"],
];
const NOTES: [&str; 9] = ["easy", "hard one", "数独", "", "a, b", "#7", "\"", "12 34", "1.5E+80"];

fn filled(template: &str, pairs: &[[Grid; 2]], rng: &mut Rng) -> String {
    let (symmetry, pair) = (Symmetry::random(rng.u64(..), 0, 0), pick(rng, pairs));
    let (mut text, mut characters) = (String::new(), template.chars());
    while let Some(character) = characters.next() {
        text += &match character {
            'P' | 'S' | 'E' => {
                let format = Format::ALL[characters.next().unwrap() as usize - '0' as usize];
                let grid = symmetry.apply(&pair[usize::from(character == 'S')]);
                let empty = if format == Format::Csv { "" } else { "null" };
                let text = grid.to_text(format).trim_end().to_owned();
                if character == 'E' { text.replace('0', empty) } else { text }
            }
            '#' => rng.u32(1..100_000).to_string(),
            '~' => {
                let choices = if rng.u8(..20) == 0 { NOTES.len() } else { 3 };
                NOTES[rng.usize(..choices)].to_owned()
            }
            _ => character.to_string(),
        };
    }
    text
}

fn assert_agrees([first, record, last]: [&str; 3], count: usize, rng: &mut Rng) {
    let pairs = [(); 2].map(|()| solved(rng)).map(|grid| [puzzle(&grid, 50, rng), grid]);
    let mut text = first.as_bytes().to_vec();
    for _ in 0..count {
        let mut bytes = filled(record, &pairs, rng).into_bytes();
        let at = rng.usize(..bytes.len());
        match rng.usize(..4 * count.min(100)) {
            0 => bytes[at] = pick(rng, b".0x \n,#a"),
            1 => drop(bytes.remove(at)),
            2..30 if bytes[at].is_ascii_digit() => bytes[at] = rng.u8(b'0'..=b'9'),
            _ => {}
        }
        text.extend(bytes);
    }
    text.extend(filled(last, &pairs, rng).bytes());

    let mut options = Options::new().rules(Rules::Sudoku).partial(rng.u8(..4) > 0).max_errors(2);
    if first.contains("truth") && rng.bool() {
        options = options.reference_field(
            "truth",
            pick(rng, &[Answer::Solution, Answer::Image(Symmetry::IDENTITY)]),
        );
    }
    let task = pick(rng, &[Task::Transpose, Task::Transpose, Task::Convert, Task::ReportJson]);
    let job = Job::new(task, options.repair(rng.u8(..8) == 0)).skip_invalid(rng.u8(..4) > 0);
    let job = match rng.u8(..5) {
        0 => job.keep_text(true),
        3 | 4 => job.outlet(pick(rng, &[Outlet::Stream, Outlet::InPlace])),
        1 => job.target(Target::Format(pick(rng, Format::ALL))),
        _ => job,
    };
    let job = match rng.u8(..3) {
        0 => job.symmetry(pick(rng, &Symmetry::FIXED).1),
        1 => job.random(rng.u64(..), NonZeroU64::new(rng.u64(1..3)).unwrap()),
        _ => job,
    };
    let general = Outcome::of(job.clone().simd_level(None), &text[..]);
    Outcome::of(job.threads(3), &text[..]).assert_same(&general);
}

#[test]
fn short_files_are_read_as_by_the_general_path() {
    for_seeds(30, |rng| FILES.into_iter().for_each(|file| assert_agrees(file, 40, rng)));
}

#[test]
fn files_of_many_chunks_are_read_as_by_the_general_path() {
    for_seeds(1, |rng| {
        for file in FILES {
            let length = filled(file[1], &[[solved(rng); 2]], rng).len();
            assert_agrees(file, 1_200_000 / length, rng);
        }
    });
}

#[test]
fn arrays_with_any_number_of_nulls_are_read_as_by_the_general_path() {
    let rng = &mut Rng::with_seed(0);
    for record in ["@", "{\"p\": @}", "{\"p\": \"@\"}"] {
        let lines = (0..=81).rev().map(|clues| {
            let array = puzzle(&solved(rng), clues, rng).to_text(Format::Json);
            record.replace('@', &array.trim_end().replace('0', "null")) + "\n"
        });
        let text: String = lines.collect();
        let job = Job::new(Task::Transpose, Options::new().partial(true)).skip_invalid(true);
        let general = Outcome::of(job.clone().simd_level(None), text.as_bytes());
        Outcome::of(job, text.as_bytes()).assert_same(&general);
    }
}

#[test]
fn a_reference_in_another_file_is_read_as_by_the_general_path() {
    for_seeds(40, |rng| {
        let pairs = [(); 2].map(|()| solved(rng)).map(|grid| [puzzle(&grid, 50, rng), grid]);
        let [own, other] =
            [(); 2].map(|()| pick(rng, &[Format::Line, Format::Digits, Format::Json]));
        let picks: Vec<[usize; 2]> = (0..pick(rng, &[50, 4000]))
            .map(|_| [rng.usize(..2), usize::from(rng.u8(..9) == 0)])
            .collect();
        let (answer, which) =
            pick(rng, &[(Answer::Solution, 0), (Answer::Image(Symmetry::IDENTITY), 1)]);
        let reference: String =
            picks.iter().map(|&[at, _]| pairs[at][which].to_text(other)).collect();
        let text: String =
            picks.iter().map(|&[at, wrong]| pairs[at ^ wrong][1].to_text(own)).collect();
        let options = Options::new().max_errors(1);
        let mut reference =
            Reference::open("", std::io::Cursor::new(reference), answer, &options).unwrap();
        let mut out = Vec::new();
        Job::new(Task::ReportCsv, options)
            .compare("", text.as_bytes(), &mut reference, &mut out, drop)
            .unwrap();
        let are_wrong = String::from_utf8(out)
            .unwrap()
            .lines()
            .skip(1)
            .map(|row| usize::from(row.contains("invalid")))
            .collect::<Vec<_>>();
        assert_eq!(are_wrong, Vec::from_iter(picks.iter().map(|&[_, wrong]| wrong)));
    });
}
