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

const SPELLINGS: [fn(&str) -> String; 12] = [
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
