//! Other data raises no alarm, and a record means the same wherever it stands.

use std::num::NonZeroU64;

use fastrand::Rng;
use sudoku_transpose::{Job, Options, Reader, Task};

use crate::grids::{digits, for_seeds, pick, puzzle, solved};
use crate::invariants::Outcome;

/// A puzzle and its solution.
fn pair(rng: &mut Rng) -> [String; 2] {
    let solution = solved(rng);
    [puzzle(&solution, 30, rng), solution].map(|grid| digits(&grid.rows()))
}

fn check(options: Options, text: &str) -> Outcome {
    Outcome::of(Job::new(Task::Check, options), text.as_bytes())
}

fn codes(outcome: &Outcome) -> Vec<&'static str> {
    outcome.diagnostics.iter().map(|each| &each.problem().code()["sudoku::".len()..]).collect()
}

fn other_data(rng: &mut Rng) -> String {
    let count = rng.usize(1..30);
    let one: fn(&mut Rng) -> String = match rng.u8(..8) {
        0 => return (0..rng.usize(40..79)).map(|_| rng.digit(10)).collect(),
        1 => return (0..pick(rng, &[40, 64, 128])).map(|_| rng.digit(16)).collect(),
        2 => |rng| {
            format!("2024-0{}-1{}T0{}:3{}:00Z", rng.u8(1..9), rng.u8(..9), rng.u8(..9), rng.u8(..9))
        },
        3 => |rng| rng.f64().to_string(),
        4 => |rng| format!("{:.3}ms", rng.f64() * 100.0),
        5 => |rng| format!("id{:09}", rng.u32(..100_000)),
        6 => |rng| rng.u64(1_600_000_000_000..1_800_000_000_000).to_string(),
        _ => |rng| format!("v{}.{}.{}", rng.u8(1..=9), rng.u8(1..=9), rng.u8(1..=9)),
    };
    (0..count).map(|_| one(rng)).collect::<Vec<_>>().join(" ")
}

/// The clues of `puzzle` in a layout that is made up on the spot.
fn invented_layout(puzzle: &str, rng: &mut Rng) -> String {
    let clue = pick(
        rng,
        &[
            "rRcC=V",
            "(R, C): V",
            "V at R/C",
            "<td id=RC>V</td>",
            "cell[R][C] := V",
            "V in row R column C",
            "LC-V",
            "V",
            "<cell at='RC' is='V'/>",
        ],
    );
    let (between, empty) = (
        pick(rng, &[", ", "; ", " and ", "\n", " & "]),
        pick(rng, &["", "", "blank", "<td></td>"]),
    );
    let spell = |(at, value): (usize, char)| match value {
        '0' | '.' => empty.to_owned(),
        _ => clue
            .replace('R', &(at / 9 + 1).to_string())
            .replace('C', &(at % 9 + 1).to_string())
            .replace('V', &value.to_string())
            .replace('L', &"abcdefghi"[at / 9..][..1]),
    };
    Vec::from_iter(puzzle.char_indices().map(spell).filter(|each| !each.is_empty())).join(between)
}

#[test]
fn a_puzzle_in_an_invented_layout_is_transformed_or_named() {
    for_seeds(600, |rng| {
        let [puzzle, solution] = pair(rng);
        let layout = invented_layout(&puzzle, rng);
        let record = |prompt: &str, kind: u8| match kind {
            0 => serde_json::json!({"prompt": prompt, "answer": solution}).to_string() + "\n",
            1 => format!("\"{prompt}\",{solution}\n"),
            _ => format!("{prompt}\n{solution}\n"),
        };
        // After many plain records, the fast path meets it.
        let (kind, plain) = (rng.u8(..3), pick(rng, &[0, 30]));
        let text =
            record("Solve it", kind).repeat(plain) + &record(&format!("Solve it: {layout}"), kind);
        let job = Job::new(Task::Transpose, Options::new().partial(true)).keep_text(true);
        let outcome = Outcome::of(job, text.as_bytes());
        let is_stale = String::from_utf8_lossy(&outcome.out).replace("\\n", "\n").contains(&layout);
        assert!(outcome.summary.invalid > 0 || !is_stale, "{text}");
    });
}

#[test]
fn timestamps_hashes_seeds_and_floats_raise_no_alarm() {
    for_seeds(300, |rng| {
        let [_, grid] = pair(rng);
        for record in ["1,G,D\n", "{\"grid\": \"G\", \"more\": \"D\"}\n", "G # D\n"] {
            let text: String =
                (0..4).map(|_| record.replace('G', &grid).replace('D', &other_data(rng))).collect();
            let outcome = check(Options::new(), &text);
            assert_eq!(
                (codes(&outcome), outcome.summary.valid, outcome.summary.notes),
                (vec![], 4, vec![]),
                "{text}"
            );
        }
    });
}

#[test]
fn a_puzzle_that_was_saved_as_a_number_is_an_error() {
    let [clues, solution] = pair(&mut Rng::with_seed(0));
    let text = format!("{},{solution}\n", format!("000{}", &clues[3..]).trim_start_matches('0'));
    assert_eq!(codes(&check(Options::new(), &text.repeat(3))), ["wrong_shape"; 3]);
}

/// The text before the records, a usual record, what parts two, and the text after them.
const CONTAINERS: [[&str; 4]; 4] = [
    ["id,puzzle,solution,note\n", "1,P,S,a", "\n", "\n"],
    ["", r#"{"id": 1, "puzzle": "P", "solution": "S", "note": "a"}"#, "\n", "\n"],
    [
        "{\"made\": \"today\", \"all\": [",
        r#"{"puzzle": "P", "solution": "S", "note": "a"}"#,
        ",\n",
        "]}",
    ],
    ["", "1 P S a", "\n", "\n"],
];

#[test]
fn a_record_gives_the_same_result_first_of_three_and_last_of_ten_thousand() {
    for_seeds(24, |rng| {
        let ([clues, solution], [_, other]) = (pair(rng), pair(rng));
        let [opening, usual, between, closing] = pick(rng, &CONTAINERS);
        let (old, new) = pick(
            rng,
            &[
                ("S", other.clone()),
                ("S", solution[1..].to_owned()),
                ("P", solution.clone()),
                ("1", "{\"".to_owned() + "x\""),
                ("a", format!("final-answer-{other}")),
                ("a", "7".repeat(77)),
                ("a", "a,b".to_owned()),
            ],
        );
        let at = usual
            .rfind(old)
            .filter(|_| old != "1" || opening.starts_with("id"))
            .unwrap_or(usual.len());
        let odd = if at == usual.len() {
            usual.to_owned()
        } else {
            format!("{}{new}{}", &usual[..at], &usual[at + 1..])
        };
        let [usual, odd] =
            [usual, &odd].map(|record| record.replace('P', &clues).replace('S', &solution));
        let results = [[0, 2], [9_999, 0]].map(|[before, after]| {
            let records = [vec![&*usual; before], vec![&odd], vec![&usual; after]].concat();
            let outcome =
                check(Options::new(), &format!("{opening}{}{closing}", records.join(between)));
            (
                codes(&outcome),
                outcome.summary.invalid,
                outcome.summary.valid - 2 * (before + after) as u64,
            )
        });
        assert_eq!(results[0], results[1], "{odd}");
    });
}

/// What pandas' `to_json` writes in each of three orientations, and lists behind a long member.
fn by_columns(rows: usize, [clues, solution]: &[String; 2]) -> [String; 4] {
    let list = |item: &dyn Fn(usize) -> String| (0..rows).map(item).collect::<Vec<_>>().join(",");
    let map = |value: &str| list(&|id| format!("\"{id}\":\"{value}\""));
    let [ids, puzzles, solutions] =
        ["7", clues, solution].map(|value| list(&|_| format!("\"{value}\"")));
    let records = list(&|_| format!("{{\"puzzle\":\"{clues}\",\"solution\":\"{solution}\"}}"));
    [
        format!(
            r#"{{"id":{{{}}},"puzzle":{{{}}},"solution":{{{}}}}}"#,
            map("7"),
            map(clues),
            map(solution)
        ),
        format!(r#"{{"id":[{ids}],"puzzle":[{puzzles}],"solution":[{solutions}]}}"#),
        format!(
            r#"{{"index":[{ids}],"data":[{}]}}"#,
            list(&|_| format!("[\"{clues}\",\"{solution}\"]"))
        ),
        format!(r#"{{"about":"{}","data":[{records}]}}"#, "word ".repeat(40 * rows)),
    ]
}

#[test]
fn json_means_the_same_at_any_size() {
    let grids = pair(&mut Rng::with_seed(1));
    for rows in [5, 500, 9_000] {
        let [maps, lists, split, wrapped] = by_columns(rows, &grids);
        for text in [&maps, &lists, &wrapped] {
            let outcome = check(Options::new().field("solution"), text);
            assert_eq!((codes(&outcome), outcome.summary.valid), (vec![], rows as u64));
            assert_eq!(
                codes(&check(Options::new().field("solution").field("typo"), text)),
                ["usage"]
            );
        }
        for text in [&split, &wrapped] {
            let summary = check(Options::new(), text).summary;
            assert_eq!((summary.records, summary.valid), (rows as u64, 2 * rows as u64));
        }
    }
}

#[test]
fn columns_are_never_parted() {
    let grids = pair(&mut Rng::with_seed(2));
    let job = || Job::new(Task::Transpose, Options::new().partial(true));
    for rows in [3, 900] {
        let [maps, lists, split, _] = by_columns(rows, &grids);
        for text in [&maps, &lists] {
            for job in [job().random(1, NonZeroU64::MIN), job().canonical()] {
                assert_eq!(codes(&Outcome::of(job, text.as_bytes())), ["usage"]);
            }
        }
        for text in [maps, lists, split] {
            let damaged = text.replacen(&grids[1], &"1".repeat(81), 1);
            let outcome = Outcome::of(job().skip_invalid(true), damaged.as_bytes());
            assert_eq!((codes(&outcome).last(), outcome.summary.is_whole), (Some(&"usage"), false));
        }
    }
    let map =
        (0..4).map(|id| format!("\"k{id}\": {{\"g\": \"{}\"}}", grids[1])).collect::<Vec<_>>();
    let copies = job().random(1, NonZeroU64::new(2).unwrap());
    assert_eq!(codes(&Outcome::of(copies, format!("{{{}}}", map.join(",")).as_bytes())), ["usage"]);
}

#[test]
fn a_field_is_found_by_its_name_or_the_row_is_refused() {
    let [clues, solution] = pair(&mut Rng::with_seed(3));
    for (text, name, expected) in [
        ("\"guess\",\"answer\"\n\"1\",P,S\n\"2\",P,S\n", "answer", vec![]),
        ("answer,note\nS,a,\nS,b,\n", "answer", vec![]),
        ("sep=;\nid;answer\n1;S\n", "answer", vec![]),
        ("id,answer,2024\n1,S,17\n", "answer", vec![]),
        ("id,answer,note\n1,S,a\n2,S,b, c\n3,S,d\n", "answer", vec![]),
        ("name,guess,answer\na,S,S\nb, c,S,P\nd,S,S\n", "answer", vec!["wrong_shape"]),
        ("{\"l\\u00f6sung\": \"S\"}", "lösung", vec![]),
        ("{\"answer\": \"S\"}", "7", vec!["usage"]),
        ("[1, \"S\", \"name\"]\n", "2", vec![]),
        ("[1, \"S\", \"P\"]\n[2, \"S\", \"P\"]\n", "2", vec![]),
    ] {
        let text = text.replace('P', &clues).replace('S', &solution);
        assert_eq!(codes(&check(Options::new().field(name), &text)), expected, "{text}");
    }
}

#[test]
fn a_puzzle_that_is_given_twice_is_one() {
    let rng = &mut Rng::with_seed(4);
    let ([clues, solution], [_, other]) = (pair(rng), pair(rng));
    for (answer, expected) in [(solution, vec![]), (other, vec!["clue_mismatch"])] {
        let text = format!(
            r#"{{"prompt": "Solve {clues}", "answer": "{answer}", "meta": {{"p": "{clues}"}}}}"#
        );
        for partial in [false, true] {
            assert_eq!(codes(&check(Options::new().partial(partial), &text)), expected);
        }
    }
}

#[test]
fn what_the_first_release_read_is_still_read() {
    let grid = solved(&mut Rng::with_seed(5));
    let [rows, array] = [sudoku_transpose::Format::Spaced, sudoku_transpose::Format::Json]
        .map(|format| grid.to_text(format));
    let triples: String = grid
        .iter()
        .map(|(at, v)| format!("{} {} {}\n", at.row(), at.column(), v.unwrap()))
        .collect();
    for (text, count) in [
        (format!("{triples}x\n"), 1),
        (format!("{rows}average time: 0.42187500000000006\n"), 1),
        (format!("seed = 1234567890123\n{rows}nodes=123456789\n"), 1),
        (format!("digits = [1, 2, 3, 4, 5, 6, 7, 8, 9]\n\n{rows}"), 1),
        (
            format!(
                "[{{\"board\": {array}, \"solutions\": [{array}]}}, {{\"board\": {array}, \"solutions\": []}}]"
            ),
            3,
        ),
    ] {
        let grids = Reader::new("input", text.as_bytes(), Options::new()).map(Result::ok);
        assert!(grids.eq(vec![Some(grid); count]), "{text}");
    }
}

#[test]
fn columns_are_paired_by_what_they_hold() {
    for_seeds(40, |rng| {
        let (count, key, in_lines) =
            (rng.usize(2..9), pick(rng, &[None, Some(""), Some("id-")]), rng.bool());
        let pairs = Vec::from_iter((0..count).map(|_| pair(rng)));
        let column = |which: usize, shift: usize, length: usize| {
            let item = |at: usize| {
                let key = key.map(|key| format!("\"{key}{at}\": ")).unwrap_or_default();
                format!("{key}\"{}\"", pairs[(at + shift) % count][which])
            };
            let items = Vec::from_iter((0..length).map(item)).join(", ");
            if key.is_some() { format!("{{{items}}}") } else { format!("[{items}]") }
        };
        let found = |shift: usize, length: usize| {
            let text = format!(
                "{{\"p\": {}, \"s\": {}}}\n",
                column(0, 0, count),
                column(1, shift, length)
            );
            let outcome =
                check(Options::new().partial(true), &text.repeat(1 + usize::from(in_lines)));
            codes(&outcome).first().copied()
        };
        assert_eq!(found(0, count), None);
        assert_eq!(found(1, count), Some("clue_mismatch"));
        assert_eq!(found(0, count + 1), Some("wrong_shape"));
    });
}
