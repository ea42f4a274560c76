//! A model's replies are scored by their final answers, whatever stands around those.

use fastrand::Rng;
use serde_json::json;
use sudoku_transpose::{Answer, Job, Options, Symmetry, Task};

use crate::grids::{digits, for_seeds, pick, puzzle, solved};
use crate::invariants::Outcome;

const PROSE: [&str; 8] = [
    "",
    "Let me think step by step.\n",
    "Row 3 needs 1, 4 and 7, so r3c5 = 7.\n",
    "1. Scan the rows.\n2. Fill in 51 cells.\n\n",
    "Each of the 9 rows holds 1, 2, 3, 4, 5, 6, 7, 8, 9 once.\n",
    "That took 12.5 seconds (2024-01-31).\n\n",
    "Wait, column 5 has two 8s. Let me redo it:\n",
    "**Check:** all 27 regions sum to 45.\n",
];

fn rows(cells: &str, between: &str, around: impl Fn(String) -> String) -> String {
    let row = |row: &[u8]| {
        around(
            row.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>().join(between),
        )
    };
    cells.as_bytes().chunks(9).map(row).collect::<Vec<_>>().join("\n")
}

const SPELLINGS: [fn(&str) -> String; 15] = [
    |cells| format!("{}.", rows(cells, "", |row| row).replace('\n', " ")),
    |cells| format!("{}.", rows(cells, " ", |row| row)),
    |cells| {
        let table = rows(cells, " | ", |row| format!("| {row} |"));
        ('1'..='6').fold(table, |table, value| table.replace(value, &format!("**{value}**")))
    },
    |cells| format!("<answer>{cells}</answer>"),
    |cells| format!("So the solution is **{cells}**"),
    |cells| format!("The answer is {cells}."),
    |cells| format!("$\\boxed{{{cells}}}$"),
    |cells| format!("`{cells}`"),
    |cells| format!("```\n{}\n```", rows(cells, " ", |row| row)),
    |cells| format!("<answer>{}</answer>", rows(cells, "", |row| row)),
    |cells| format!("Here it is:\n{}", rows(cells, " ", |row| format!("**{row}**"))),
    |cells| {
        format!(
            "|{}\n|{}\n{}",
            " c |".repeat(9),
            "---|".repeat(9),
            rows(cells, " | ", |row| format!("| {row} |"))
        )
    },
    |cells| {
        format!(
            "I get [{}]. Done.",
            rows(cells, ", ", |row| format!("[{row}]")).replace('\n', ", ")
        )
    },
    |cells| {
        let rows = rows(cells, " ", |row| row);
        rows.lines().zip(1..).map(|(row, number)| format!("\n**Row {number}:** {row}")).collect()
    },
    |cells| format!("Final grid:\n{}", rows(cells, ",", |row| format!("- {row}"))),
];

/// Layouts that are read in a reply, and nowhere else.
const LOOSE_SPELLINGS: [fn(&str) -> String; 2] = [
    |cells| {
        let rows = rows(cells, " ", |row| row);
        rows.lines().zip(1..).map(|(row, number)| format!("\n- Row {number} → {row} ✓")).collect()
    },
    |cells| rows(cells, " ", |row| row).replace('\n', "<br>"),
];

fn passage(cells: &str, rng: &mut Rng) -> String {
    let spell = pick(rng, &[&SPELLINGS[..], &LOOSE_SPELLINGS].concat());
    format!("{}{}\n\n", pick(rng, &PROSE), spell(cells))
}

/// `solution` with another value in `count` of the cells that `clues` leaves empty.
fn with_slips(solution: &str, clues: &str, count: usize, rng: &mut Rng) -> String {
    let mut cells = solution.as_bytes().to_vec();
    for at in rng.choose_multiple((0..81).filter(|&at| clues.as_bytes()[at] == b'0'), count) {
        cells[at] = b'1' + (cells[at] - b'0') % 9;
    }
    String::from_utf8(cells).unwrap()
}

#[test]
fn the_score_is_the_generators() {
    for_seeds(1500, |rng| {
        let grid = solved(rng);
        let [clues, solution] = [puzzle(&grid, 30, rng), grid].map(|grid| digits(&grid.rows()));
        let mut reply = String::new();
        if rng.bool() {
            reply += &passage(&clues.replace('0', pick(rng, &["0", "."])), rng);
        }
        if rng.bool() {
            reply += &passage(&with_slips(&solution, &clues, rng.usize(..3), rng), rng);
        }
        // An earlier try in these tags would be the answer, whatever follows.
        reply = reply.replace("answer>", "draft>");
        let (slips, is_cut) = (pick(rng, &[0, 0, 1, 7]), rng.u8(..6) == 0);
        let answer = with_slips(&solution, &clues, slips, rng);
        reply += &(passage(&answer[..81 - usize::from(is_cut)], rng) + pick(rng, &PROSE));

        let record =
            json!({"question": clues, "answer": solution, "reply": reply}).to_string() + "\n";
        let options = Options::new()
            .field("reply")
            .reference_field("answer", Answer::Image(Symmetry::IDENTITY));
        let by_field =
            Outcome::of(Job::new(Task::Check, options.puzzle_field("question")), record.as_bytes())
                .summary;
        let is_right = u64::from(slips == 0 && !is_cut);
        assert_eq!((by_field.valid, by_field.invalid), (is_right, 1 - is_right), "{reply}");
        assert!(
            is_cut || (by_field.right_cells, by_field.compared_cells) == (51 - slips as u64, 51),
            "{reply}"
        );

        let as_a_log =
            Outcome::of(Job::new(Task::Check, Options::new().last(true)), reply.as_bytes()).summary;
        assert_eq!(
            (as_a_log.lone_grid, as_a_log.valid + as_a_log.invalid),
            (Some(grid).filter(|_| is_right == 1), 1),
            "{reply}"
        );
    });
}

/// The report's rows for `text`, and the diagnostics.
fn report(options: Options, text: &str) -> (Vec<serde_json::Value>, String) {
    let outcome = Outcome::of(Job::new(Task::ReportJson, options), text.as_bytes());
    let rows = String::from_utf8(outcome.out)
        .unwrap()
        .lines()
        .map(|row| serde_json::from_str(row).unwrap())
        .collect();
    (rows, outcome.diagnostics.iter().map(|each| each.to_short()).collect())
}

fn held_to_answer(field: &str) -> Options {
    Options::new().field(field).reference_field("answer", Answer::Image(Symmetry::IDENTITY))
}

#[test]
fn only_the_last_attempt_is_marked_and_no_wrong_one_is_valid() {
    for_seeds(3000, |rng| {
        let grid = solved(rng);
        let [clues, solution] = [puzzle(&grid, 30, rng), grid].map(|grid| digits(&grid.rows()));
        let draft = with_slips(&solution, &clues, rng.usize(..2), rng);
        let mut reply = [passage(&clues, rng), passage(&draft, rng)]
            .map(|each| if rng.bool() { each } else { String::new() })
            .concat();
        // A draft in these tags would be the answer, whatever follows.
        reply = reply.replace("answer>", "draft>");
        let kind = rng.u8(..7);
        let names = |cells: &str| {
            cells
                .char_indices()
                .map(|(at, value)| format!("r{}c{}={value} ", at / 9 + 1, at % 9 + 1))
                .collect::<String>()
        };
        reply += &match kind {
            0 | 1 => passage(&solution, rng),
            2 => passage(&with_slips(&solution, &clues, rng.usize(1..30), rng), rng),
            // Rows that all agree with a draft would only repeat it.
            3 => passage(&format!("{}{}", &solution[1..2], &solution[1..rng.usize(27..81)]), rng),
            4 => passage(&"0".repeat(pick(rng, &[27, 81])), rng),
            5 => names(&with_slips(&solution, &clues, 1, rng)),
            _ => String::new(),
        };
        if kind == 6 {
            reply = format!("<think>{reply}{}", pick(rng, &["", "</think> I give up."]));
        }
        let block = |at: usize| {
            (0..3)
                .map(|row| &solution[at / 3 * 27 + at % 3 * 3 + 9 * row..][..3])
                .collect::<String>()
        };
        let boxes: String = (0..9)
            .map(|at| format!("Box {}: {} ok\n", at + 1, rows(&block(at), " ", |row| row)))
            .collect();
        let echo = passage(&clues, rng).replace("answer>", "given>");
        reply += &match kind {
            1 => pick(rng, &[echo, boxes, format!("{:?}", Vec::from_iter(0..81))]),
            _ => pick(rng, &PROSE).to_owned(),
        };
        let (found, _) = report(
            held_to_answer("reply"),
            &json!({"answer": solution, "reply": reply}).to_string(),
        );
        let allowed: &[&str] = match kind {
            0 => &["valid"],
            1 if reply.ends_with(" ok\n") => &["valid"],
            1 => &["valid", "unreadable"],
            _ => &["invalid", "unreadable"],
        };
        assert!(
            found.len() == 1 && allowed.iter().any(|verdict| found[0]["verdict"] == *verdict),
            "{kind}: {}: {reply:?}",
            found[0]["message"]
        );
    });
}

#[test]
fn a_path_leads_through_lists_and_each_answer_has_its_row() {
    let [right, wrong] = [0, 1].map(|seed| digits(&solved(&mut Rng::with_seed(seed)).rows()));
    let choices =
        [&right, &wrong, ""].map(|text| json!({"message": {"role": "assistant", "content": text}}));
    let record =
        json!({"answer": right, "choices": choices, "samples": [wrong, right]}).to_string() + "\n";
    for copies in [1, 3] {
        let first_record = |field: &str| {
            let (rows, said) = report(held_to_answer(field), &record.repeat(copies));
            let rows = rows.iter().filter(|row| row["record"] == 1);
            (
                rows.map(|row| format!("{} {}", row["field"], row["verdict"]).replace('"', ""))
                    .collect::<Vec<_>>(),
                said,
            )
        };
        assert_eq!(
            first_record("choices.0.message.content").0,
            ["choices.0.message.content valid"]
        );
        assert_eq!(
            first_record("choices.-2.message.content").0,
            ["choices.1.message.content invalid"]
        );
        assert_eq!(
            first_record("choices.*.message.content").0[2],
            "choices.2.message.content unreadable"
        );
        assert_eq!(first_record("samples").0, ["samples.0 invalid", "samples.1 valid"]);
        for unclear in [
            "content",
            "message.content",
            "choices",
            "choices.0.message",
            "choices.7.message.content",
        ] {
            let (rows, said) = first_record(unclear);
            assert!(
                rows.is_empty()
                    && said.contains("sudoku::usage")
                    && said.contains("`choices.0.message.content`"),
                "{unclear}: {said}"
            );
        }
    }
}

#[test]
fn an_empty_answer_is_blamed_on_its_own_record() {
    let grid = digits(&solved(&mut Rng::with_seed(0)).rows());
    let json = [&grid, "", " "]
        .map(|reply| json!({"answer": grid, "reply": reply}).to_string() + "\n")
        .concat();
    for text in [json, format!("{grid},{grid}\n{grid},\n{grid}, \n")] {
        let options = if text.starts_with('{') {
            held_to_answer("reply")
        } else {
            Options::new().field("2").reference_field("1", Answer::Solution)
        };
        let said = Outcome::of(Job::new(Task::Check, options), text.as_bytes()).diagnostics;
        assert_eq!(Vec::from_iter(said.iter().map(|each| each.labels()[0].line)), [2, 3]);
    }
}

#[test]
fn a_log_of_any_length_is_marked_at_its_last_grid() {
    let [first, last] = [0, 1].map(|seed| digits(&solved(&mut Rng::with_seed(seed)).rows()));
    for_seeds(12, |rng| {
        let [before, between, after] =
            [(); 3].map(|()| pick(rng, &[0, 900, 30_000, 31_000, 90_000]) + rng.usize(..2000));
        let noise = |lines: usize| "working on it ...\n".repeat(lines);
        let log = [
            noise(before),
            first.clone() + "\n",
            noise(between),
            rows(&last, " ", |row| row) + "\n",
            noise(after),
        ]
        .concat();
        let (found, said) = report(Options::new().last(true), &log);
        assert_eq!(
            (&found[0]["grid"], &found[0]["line"]),
            (&json!(last), &json!(before + between + 2)),
            "{said}"
        );
    });
}

#[test]
fn a_puzzle_alone_gives_no_share_of_cells_and_unreadable_answers_are_counted() {
    let rng = &mut Rng::with_seed(0);
    let clues = digits(&puzzle(&solved(rng), 30, rng).rows());
    let text = format!("puzzle,reply\n{clues},{clues}\n{clues},no idea\n");
    let options = Options::new().field("reply").reference_field("puzzle", Answer::Solution);
    let score = Outcome::of(Job::new(Task::Check, options), text.as_bytes()).summary.score();
    assert_eq!(
        score.unwrap(),
        "0.00% of the grids are right; 1 of the invalid answers could not be read"
    );
}

#[test]
fn the_number_of_a_lists_item_does_not_complete_a_cut_answer() {
    let cells = digits(&solved(&mut Rng::with_seed(2)).rows());
    let cut = rows(&cells[..80], " ", |row| row).replace('\n', "<br>");
    let reply = format!("First: {cells}\nAt last:\n{cut}\n\n{}. Check the rows.\n", &cells[80..]);
    let job = Job::new(Task::Check, Options::new().last(true));
    assert_eq!(Outcome::of(job, reply.as_bytes()).summary.valid, 0);
}

#[test]
fn a_first_try_does_not_save_a_damaged_answer_in_a_layout_that_is_not_read() {
    let cells = digits(&solved(&mut Rng::with_seed(2)).rows());
    let latex = |cells: &str| rows(cells, " & ", |row| row + " \\\\");
    for (last, valid) in [(&cells[..], 1), (&cells[1..], 0)] {
        let reply = format!("First:\n{}\nAt last:\n{}\n", latex(&cells), latex(last));
        let job = Job::new(Task::Check, Options::new().last(true));
        assert_eq!(Outcome::of(job, reply.as_bytes()).summary.valid, valid);
    }
}

#[test]
fn markup_ends_a_grid_in_plain_text_too() {
    let grid = solved(&mut Rng::with_seed(0));
    for spell in SPELLINGS {
        let text = spell(&digits(&grid.rows()));
        assert_eq!(text.parse().map_err(|error| format!("{text}\n{error}")), Ok(grid));
    }
}

#[test]
fn a_dot_is_no_full_stop_where_it_marks_empty_cells() {
    let rng = &mut Rng::with_seed(1);
    let dotted = digits(&puzzle(&solved(rng), 30, rng).rows()).replace('0', ".");
    for text in [dotted.clone(), rows(&dotted, "", |row| row)] {
        assert!(Options::new().partial(true).parse(format!("**{text}**")).is_ok());
        assert!(Options::new().partial(true).parse(format!("{text}.")).is_err());
    }
}

/// The verdict on `reply`, whose right answer is `solution`.
fn verdict(reply: &str, solution: &str) -> String {
    let record = json!({"answer": solution, "reply": reply}).to_string();
    report(held_to_answer("reply"), &record).0[0]["verdict"].as_str().unwrap().to_owned()
}

fn lines_of(numbers: impl Iterator<Item = usize>, line: impl Fn(usize) -> String) -> String {
    numbers.map(|number| line(number) + "\n").collect()
}

#[test]
fn an_explanation_after_a_right_grid_leaves_it_valid() {
    for_seeds(150, |rng| {
        let grid = solved(rng);
        let [clues, solution] = [puzzle(&grid, 30, rng), grid].map(|grid| digits(&grid.rows()));
        let cited = rng.choose_multiple(0..81, 14);
        let cite = |form: fn(usize, usize, &str) -> String| {
            Vec::from_iter(cited.iter().map(|&at| form(at / 9 + 1, at % 9 + 1, &solution[at..=at])))
        };
        let steps = cite(|row, column, value| format!("Row {row}, column {column} is {value}."));
        let row = |cells: &str, at: usize| rows(&cells[9 * at..9 * at + 9], " ", |row| row);
        for explanation in [
            cite(|row, column, value| format!("r{row}c{column}={value}")).join(", "),
            cite(|row, column, value| format!("({row},{column})={value}")).join(", "),
            lines_of(0..steps.len(), |at| format!("{}. {}", at + 1, steps[at])),
            lines_of(0..3, |at| format!("Row {}: {}", at + 1, row(&solution, at))),
            lines_of(2..7, |at| row(&clues, at)),
            lines_of(1..10, |at| format!("Row {at}: {{1,2,3,4,5,6,7,8,9}}")),
            lines_of(0..11, |at| format!("Thread {at} finished: result = 1")),
            "I put it in <answer> tags, as asked.".to_owned(),
        ] {
            let reply = format!("{}Note:\n{explanation}", passage(&solution, rng));
            assert_eq!(verdict(&reply, &solution), "valid", "{reply}");
        }
    });
}

#[test]
fn a_right_draft_does_not_save_a_reply_that_goes_on() {
    for_seeds(150, |rng| {
        let solution = digits(&solved(rng).rows());
        let draft = rows(&solution, " ", |row| row);
        let wrong = format!("{}{}", &solution[1..2], &solution[1..]);
        let triplet = |(at, value): (usize, char)| format!("{}{}{value} ", at / 9, at % 9);
        let cut_triplets =
            String::from_iter(wrong.char_indices().take(rng.usize(27..81)).map(triplet));
        for reply in [
            format!("<think>I must use <answer> tags.\n{draft}\nNo.</think> I give up."),
            format!("<think><answer>{solution}</answer></think>\n{wrong}"),
            format!("{draft}\nNo:\n{cut_triplets}"),
            format!("{draft}\nNo:\n{}", rows(&wrong[..9 * rng.usize(3..9)], " ", |row| row)),
            format!("{draft}\nNo:\n{}", rows(&wrong, " & ", |row| row + " \\\\")),
        ] {
            assert_ne!(verdict(&reply, &solution), "valid", "{reply}");
        }
    });
}
