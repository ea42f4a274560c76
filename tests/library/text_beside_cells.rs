//! Text beside cells is not cells, and what only looks like a header or a grid is none.

use sudoku_transpose::{Format, Grid, Job, Options, Reader, Target, Task};

use crate::grids::{digits, for_seeds, puzzle, solved};
use crate::invariants::Outcome;

/// Each row of `cells`, as `write` spells it given its number, on a line of its own.
fn rows(cells: &str, write: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| write(row, &cells[9 * row..][..9]) + "\n").collect()
}

fn spaced(cells: &str) -> String {
    cells.replace("", " ").trim().to_owned()
}

fn coloured(cells: &str, between: &str) -> String {
    Vec::from_iter(cells.chars().map(|cell| format!("\x1b[1;3{}m{cell}\x1b[0m", cell as u8 % 8)))
        .join(between)
}

fn triplets(cells: &str) -> String {
    let clues = cells.char_indices().filter(|&(_, value)| value != '0');
    clues.map(|(at, value)| format!("{}{}{value} ", at / 9, at % 9)).collect()
}

const LAYOUTS: [fn(&str) -> String; 21] = [
    |cells| format!("File ? {}", rows(cells, |_, row| row.to_owned())),
    |cells| {
        let row = |row: &str| spaced(row).replace(' ', ", ").replace('0', "null");
        format!("const task = [\n{}];\n", rows(cells, |_, own| format!("  [{}],", row(own))))
    },
    |cells| rows(cells, |_, row| format!("intArrayOf({}),", spaced(row).replace(' ', ", "))),
    |cells| rows(cells, |_, row| coloured(row, " ")),
    |cells| rows(cells, |_, row| coloured(row, "")),
    |cells| rows(cells, |_, row| format!("{}{}{}", &row[..2], coloured(&row[2..3], ""), &row[3..])),
    |cells| rows(cells, |number, row| format!("Row #{number}: {}", spaced(row))),
    |cells| format!("Enter the file name: {}", rows(cells, |_, row| spaced(row))),
    |cells| rows(cells, |_, row| format!("{} checked", spaced(row))),
    |cells| {
        format!(
            "  1 2 3 4 5 6 7 8 9 :=\n{}",
            rows(cells, |number, row| format!("{} {}", number + 1, spaced(row)))
        )
    },
    |cells| format!("https://example.com/play?p={cells}&d=3\n"),
    |cells| format!("go run . {}\n", rows(cells, |_, row| format!("\"{row}\"")).replace('\n', " ")),
    |cells| format!("{}-1\n", triplets(cells)),
    |cells| format!("It is {}.\n", triplets(cells).trim()),
    |cells| format!("{}{}{}\n", &cells[..20], coloured(&cells[20..40], ""), &cells[40..]),
    |cells| {
        let drawing = Options::new().partial(true).parse(cells).unwrap().to_text(Format::Boxed);
        drawing.replace('|', "\x1b[34m|\x1b[0m").replace("\n+", "\n\x1b[34m+")
    },
    |cells| format!("Result: {}\n", triplets(cells).replace(' ', " \x1b[32m")),
    |cells| {
        format!("[\n{}]\n", rows(cells, |_, row| format!("[{},],", spaced(row).replace(' ', ","))))
    },
    |cells| {
        format!(
            "model,grid\nAlpha,{}\n",
            rows(cells, |_, row| row.to_owned()).trim().replace('\n', " ")
        )
    },
    |cells| {
        let rule = "+-------+-------+-------+";
        let line = |number: usize, row: &str| {
            let bands = [0, 3, 6].map(|at| spaced(&row[at..at + 3])).join(" | ");
            let help = ["", "   q  quit", "   1-9  set a value"][number % 3];
            format!(
                "{}| {bands} |{help}",
                if number.is_multiple_of(3) {
                    format!("{rule}   arrows move\n")
                } else {
                    String::new()
                }
            )
        };
        rows(cells, line) + rule + "\n"
    },
    |cells| {
        format!(
            "{{\"grid\": \"{cells}\", \"note\": \"seed {}\", \"status\": [{}\"ok\"]}}\n",
            "7304".repeat(19) + "1",
            "\"ok\", ".repeat(80)
        )
    },
];

#[test]
fn text_beside_cells_changes_no_grid_wherever_it_stands() {
    for_seeds(20, |rng| {
        let solution = solved(rng);
        for (grid, layout) in [solution, puzzle(&solution, 30, rng)]
            .iter()
            .flat_map(|grid| LAYOUTS.map(|layout| (*grid, layout)))
        {
            let text = layout(&digits(&grid.rows()));
            assert_eq!(
                Options::new()
                    .partial(true)
                    .parse(&text)
                    .map_err(|error| format!("{text}\n{error}")),
                Ok(grid)
            );
            let second = format!("{}\n{text}", solution.to_text(Format::Digits));
            let found: Vec<Option<Grid>> =
                Reader::new("", second.as_bytes(), Options::new().partial(true))
                    .map(Result::ok)
                    .collect();
            assert_eq!(found, [Some(solution), Some(grid)], "{second}");
        }
    });
}

#[test]
fn a_counting_row_is_a_header_only_above_nine_rows() {
    for_seeds(50, |rng| {
        let grid = solved(rng).canonical();
        let text = grid.to_text(Format::Digits) + "42\n";
        let first = Reader::new("", text.as_bytes(), Options::new().repair(true)).next();
        assert_eq!(first.and_then(Result::ok), Some(grid));

        let csv = puzzle(&grid, 20, rng).to_text(Format::Csv);
        let eight_rows = format!("0,1,2,3,4,5,6,7,8\n{}", &csv[18..]);
        let labelled: String =
            csv.lines().zip(0..).map(|(row, number)| format!("{number},{row}\n")).collect();
        for text in [eight_rows, format!(",0,1,2,3;,4,5,6,7,8\n{labelled}")] {
            let outcome =
                Outcome::of(Job::new(Task::Check, Options::new().partial(true)), text.as_bytes());
            assert!(outcome.summary.invalid > 0, "{text}");
        }
    });
}

#[test]
fn the_line_format_is_the_grids_alone_unless_text_is_kept() {
    let grid = solved(&mut fastrand::Rng::with_seed(1));
    let [line, drawing] = [Format::Line, Format::Boxed].map(|format| grid.to_text(format));
    let word = line.trim_end();
    let texts = [
        format!("{line}-----\n{line}{drawing}{line}").repeat(9),
        format!("id,grid\n{}", format!("7,{line}").repeat(36)),
        format!("{{\"id\": 7, \"grid\": \"{word}\"}}\n").repeat(36),
        format!("{word} hard # from a book\n").repeat(36),
    ];
    for text in texts {
        let job = Job::new(Task::Convert, Options::new()).target(Target::Format(Format::Line));
        assert_eq!(Outcome::of(job.clone(), text.as_bytes()).out, line.repeat(36).as_bytes());
        assert_eq!(Outcome::of(job.keep_text(true), text.as_bytes()).out, text.as_bytes());
    }
}

#[test]
fn a_typo_in_a_line_of_json_spoils_only_that_line() {
    let line = solved(&mut fastrand::Rng::with_seed(1)).to_text(Format::Json);
    for damaged in 0..3 {
        let text: String =
            (0..3).map(|at| line.replacen(',', ",,", usize::from(at == damaged))).collect();
        let are_valid: Vec<bool> =
            Reader::new("", text.as_bytes(), Options::new()).map(|grid| grid.is_ok()).collect();
        assert_eq!(are_valid, [0, 1, 2].map(|at| at != damaged));
    }
}

#[test]
fn between_grids_only_what_may_be_left_of_one_is_an_error() {
    let cells = digits(&solved(&mut fastrand::Rng::with_seed(1)).rows());
    let remarks = [
        "for (var k = 0; k < 81; k++) {",
        "x = 5;",
        "2024-01-31T12:00:00Z",
        "1000 puzzles generated in 12.345678 seconds.",
    ];
    for (record, remnants) in [
        ("G", ["53..7....6", "NaN", "5.3E+80"]),
        ("no17 G hard", ["no18 hard", "no18 NaN", "no18 5346789123"]),
        ("var a = \"G\";", ["var b = \"\";", "var b = \"53..7....6\";", "0"]),
    ] {
        let invalid = |line: &str| {
            let text = format!("{0}\n{0}\n{line}\n{0}\n", record.replace('G', &cells));
            Outcome::of(Job::new(Task::Check, Options::new()), text.as_bytes()).summary.invalid
        };
        assert_eq!(remarks.map(invalid), [0; 4], "{record}");
        assert_eq!(remnants.map(invalid), [1; 3], "{record}");
    }
    for sentence in ["3 puzzles solved in 0.123456789 seconds.", "Done, 3 puzzles in all"] {
        let text = format!("id,grid,time\n1,{cells},2\n{sentence}\n");
        assert_eq!(
            Options::new().parse(&text).map(|grid| digits(&grid.rows())).ok(),
            Some(cells.clone())
        );
    }
}

#[test]
fn a_field_may_part_its_rows_with_slashes() {
    let grid = solved(&mut fastrand::Rng::with_seed(1));
    let field = rows(&digits(&grid.rows()), |_, row| row.to_owned()).trim().replace('\n', "/");
    assert_eq!(format!("id\tgrid\n1\t{field}\n").parse().ok(), Some(grid));
}
