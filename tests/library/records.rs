//! Fields, roles, kept text and the library's own view of records.

use fastrand::Rng;
use sudoku_transpose::{Cell, Digit, Format, Grid, Job, Options, Reader, Role, Target, Task};

use crate::grids::{Rows, digits, for_seeds, moved, pick, puzzle, solved};
use crate::invariants::Outcome;

fn pair(seed: u64) -> [Rows; 2] {
    let rng = &mut Rng::with_seed(seed);
    let solution = solved(rng);
    [puzzle(&solution, 30, rng).rows(), solution.rows()]
}

fn written(job: Job, text: &str) -> String {
    String::from_utf8(Outcome::of(job, text.as_bytes()).out).unwrap()
}

#[test]
fn a_record_has_its_line_and_each_grid_its_field_and_role() {
    let ([clues, solution], [_, other]) =
        (pair(0).map(|g| digits(&g)), pair(1).map(|g| digits(&g)));
    let table = format!("answer,\"a\nnote\",question,guess\n{solution},x,{clues},{other}\n");
    let record =
        Reader::new("input", table.as_bytes(), Options::new()).records().next().unwrap().unwrap();
    let seen: Vec<_> =
        record.entries.iter().map(|e| (e.field().unwrap(), e.role, e.valid.is_some())).collect();
    assert_eq!(record.line, 3);
    assert_eq!(
        seen,
        [
            ("answer", Role::Solution, true),
            ("question", Role::Puzzle, true),
            ("guess", Role::Solution, false)
        ]
    );
    assert_eq!(digits(&record.entries[2].as_read.rows()), other);
    assert_eq!(record.entries[2].diagnostics[0].problem().code(), "sudoku::clue_mismatch");
}

#[test]
fn named_fields_alone_are_read() {
    let [clues, solution] = pair(2);
    let (mask, turned) = ("1".repeat(81), digits(&moved(&solution, "transpose")));
    for (template, name) in [
        ("p,mask,s\nP,M,S\n", "s"),
        ("P,M,S\n", "3"),
        ("{\"p\":\"P\",\"m\":\"M\",\"s\":\"S\"}\n", "s"),
    ] {
        let text = template.replace('P', &digits(&clues)).replace('M', &mask);
        let job = Job::new(Task::Transpose, Options::new().field(name));
        assert_eq!(
            written(job, &text.replace('S', &digits(&solution))),
            text.replace('S', &turned)
        );
    }
}

type Spelling = fn(u8) -> String;

/// Each `?` is a cell, spelt by `spell`.
fn laid_out(template: &str, rows: &Rows, spell: Spelling) -> String {
    let mut cells = rows.as_flattened().iter();
    template
        .chars()
        .map(|c| if c == '?' { spell(*cells.next().unwrap()) } else { c.into() })
        .collect()
}

#[test]
fn kept_text_moves_each_cell_as_it_was_spelt() {
    let rows = |row: &str, between: &str| [row; 9].join(between);
    let commas = "?,?,?,?,?,?,?,?,?";
    let layouts: [(String, Spelling); 6] = [
        (format!("Monday\n{}\n", rows(commas, "\r\n")), |v| {
            if v == 0 { String::new() } else { format!("{v}.0") }
        }),
        (format!("{{\"n\": 1, \"board\": [[{}]]}}", rows(commas, "],\n[")), |v| {
            if v == 0 { "null".into() } else { format!("\"{v}\"") }
        }),
        (format!("[[{}]]\n", rows(commas, "],[")), |v| {
            if v == 0 { "\".\"".into() } else { v.to_string() }
        }),
        (format!("# note\n{}\nEnd\n", rows("? ? ? | ? ? ? | ? ? ?", "\n")), |v| {
            if v == 0 { "-1".into() } else { v.to_string() }
        }),
        (format!("{{\"q\": \"Solve:\\n{}\"}}\n", rows("? ? ? ? ? ? ? ? ?", "\\n")), |v| {
            if v == 0 { "\\u00b7".into() } else { v.to_string() }
        }),
        (format!("id,grid\n7,\"[[{}]]\"\n", rows(commas, "],[")), |v| format!("\"\"{v}\"\"")),
    ];
    for_seeds(5, |rng| {
        let grid = pair(rng.u64(..))[0];
        for (template, spell) in &layouts {
            let job = Job::new(Task::Transpose, Options::new().partial(true)).keep_text(true);
            let expected = laid_out(template, &moved(&grid, "transpose"), *spell);
            assert_eq!(written(job, &laid_out(template, &grid, *spell)), expected);
        }
    });
}

#[test]
fn drawings_with_spaces_bullets_and_dots_between_rows_are_read_and_kept() {
    let rows = |row: &str| format!("{row}\n").repeat(9);
    let labelled = (1..=9).map(|label| format!("{label} | ? ? ? | ? ? ? | ? ? ? |\n")).collect();
    let drawings = [
        rows("| ? ? ? | ? ? ? | ? ? ? |"),
        rows("  │???│???│???│"),
        rows("? ? ? | ? ? ? | ? ? ?"),
        rows("| ? | ? | ? | ? | ? | ? | ? | ? | ? |"),
        labelled,
    ];
    let others = [
        format!("name: Monday\ngrid:\n{}", rows("  - \"?????????\"")),
        rows("- [?, ?, ?, ?, ?, ?, ?, ?, ?]"),
        rows("* `?????????`"),
        (1..=9).map(|label| format!("- **Row {label}:** ?, ?, ?, ?, ?, ?, ?, ?, ?\n")).collect(),
        ["?,?,?,?,?,?,?,?,?"; 9].join(".") + "\n",
    ];
    let spaces: Spelling = |v| v.to_string().replace('0', " ");
    let zeros: Spelling = |v| v.to_string();
    let layouts = drawings.iter().map(|each| (each, spaces));
    for (template, spell) in layouts.chain(others.iter().map(|each| (each, zeros))) {
        for_seeds(20, |rng| {
            let grid = puzzle(&solved(rng), rng.usize(25..=81), rng).rows();
            let (text, options) = (laid_out(template, &grid, spell), Options::new().partial(true));
            assert_eq!(options.parse(&text).ok().map(|read| read.rows()), Some(grid), "{text}");
            let job = Job::new(Task::Transpose, options).keep_text(true);
            assert_eq!(written(job, &text), laid_out(template, &moved(&grid, "transpose"), spell));
        });
    }
}

#[test]
fn kept_text_takes_repairs_and_set_cells() {
    for_seeds(300, |rng| {
        let (grid, format) = (solved(rng), pick(rng, Format::ALL));
        let mut text = grid.to_text(format);
        let at =
            pick(rng, &text.match_indices(char::is_numeric).map(|(at, _)| at).collect::<Vec<_>>());
        text.replace_range(at..=at, pick(rng, &["l", "0", "5", "", "55"]));
        let (text, options) = (format!("# mine\n{text}"), Options::new().repair(true));
        if options.parse(&text).is_ok_and(|repaired| repaired == grid) {
            let out = written(Job::new(Task::Transpose, options).keep_text(true), &text);
            assert_eq!(out.parse::<Grid>().ok(), Some(grid.transposed()), "{text}{out}");
            assert!(out.starts_with("# mine\n"));
        }
    });
    let options = Options::new().partial(true).set(Cell::new(2, 3).unwrap(), Digit::new(4));
    let job = Job::new(Task::Transpose, options).keep_text(true);
    assert_eq!(written(job, "0 1 5\n0 2 6 # two\n"), "1 0 5\n2 0 6\n3 2 4 # two\n");
}

#[test]
fn whichever_records_are_skipped_the_rest_is_a_sound_list() {
    let good = digits(&pair(3)[1]);
    for invalid in 1..7 {
        let is_bad = |id: &usize| invalid >> id & 1 == 1;
        let element = |id: usize| {
            format!(
                "{{\"id\": {id}, \"g\": \"{}\"}}",
                good.replace(if is_bad(&id) { '1' } else { '2' }, "2")
            )
        };
        let text =
            format!("{{\"set\": [\n  {}\n], \"n\": 3}}\n", [0, 1, 2].map(element).join(",\n  "));
        let out = written(Job::new(Task::Convert, Options::new()).skip_invalid(true), &text);
        let kept: Vec<String> = (0..3).filter(|id| !is_bad(id)).map(element).collect();
        assert_eq!(out, format!("{{\"set\": [\n  {}\n], \"n\": 3}}\n", kept.join(",\n  ")));
    }
}

#[test]
fn several_inputs_make_one_json_array() {
    let [clues, solution] = pair(4);
    let job = Job::new(Task::Convert, Options::new().partial(true));
    let (mut job, mut out) = (job.target(Target::Format(Format::JsonArray)), Vec::new());
    for rows in [clues, solution] {
        job.append("input", digits(&rows).as_bytes(), &mut out, drop).unwrap();
    }
    job.finish(&mut out).unwrap();
    assert_eq!(serde_json::from_slice::<Vec<Rows>>(&out).unwrap(), [clues, solution]);
}

#[test]
fn a_library_caller_hears_of_methods_and_gets_byte_ranges() {
    let text = format!("# é\n{}", digits(&pair(5)[1]).replacen('5', "0", 1));
    let error = text.parse::<Grid>().unwrap_err();
    let mistake = &error.diagnostics()[0];
    assert!(
        mistake.help().unwrap().contains("Options::partial")
            && !format!("{error:?}").contains("--")
    );
    assert_eq!(mistake.fix().unwrap().edits[0].bytes.start, text.find('0').unwrap() as u64);
    assert_eq!(
        "json-array".parse::<Format>().map(|format| format.to_string()).unwrap(),
        "json-array"
    );
}

#[test]
fn keys_may_be_ids() {
    let pairs = || (0..5).map(|id| (id, pair(id).map(|rows| digits(&rows))));
    let by_line: String = pairs().map(|(id, [_, s])| format!("{{\"k{id}\": \"{s}\"}}\n")).collect();
    let members: Vec<String> = pairs()
        .map(|(id, [p, s])| format!("\"k{id}\": {{\"p\": \"{p}\", \"s\": \"{s}\"}}"))
        .collect();
    for (text, grids) in [(by_line, 5), (format!("{{{}}}", members.join(", ")), 10)] {
        let summary = Outcome::of(Job::new(Task::Check, Options::new()), text.as_bytes()).summary;
        assert_eq!((summary.records, summary.valid, summary.invalid), (5, grids, 0), "{text}");
    }
}

#[test]
fn a_grid_above_a_table_is_read() {
    let solution = solved(&mut Rng::with_seed(6));
    let table = format!("id,grid\n1,{}", solution.to_text(Format::Line));
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Line) {
        let text = solution.transposed().to_text(format) + &table;
        let grids = Reader::new("input", text.as_bytes(), Options::new()).map(Result::ok);
        assert!(grids.eq([solution.transposed(), solution].map(Some)), "{text}");
    }
}

#[test]
fn a_grid_may_have_a_column_for_each_cell() {
    let [clues, solution] = pair(7);
    let header = format!("puzzle{}\n", (0..81).map(|at| format!(",c{at}")).collect::<String>());
    let table = |clues: &Rows, solution: &Rows| {
        header.clone()
            + &(digits(clues) + &laid_out(&",?".repeat(81), solution, |v| v.to_string()) + "\n")
                .repeat(5)
    };
    let expected = table(&moved(&clues, "transpose"), &moved(&solution, "transpose"));
    assert_eq!(
        written(Job::new(Task::Transpose, Options::new()), &table(&clues, &solution)),
        expected
    );
}

#[test]
fn cell_columns_beside_an_id_are_found_under_a_title_and_despite_a_typo() {
    let solutions = [7, 8].map(|seed| pair(seed)[1]);
    let header = format!("id{}\n", (1..=81).map(|at| format!(",c{at}")).collect::<String>());
    let [first, second] =
        solutions.map(|rows| laid_out(&",?".repeat(81), &rows, |v| v.to_string()));
    let read = |text: String| -> Vec<_> {
        let grids = Reader::new("input", text.as_bytes(), Options::new());
        grids.map(|grid| grid.ok().map(|grid| grid.rows())).collect()
    };
    let padding = ",".repeat(81);
    for title in [String::new(), format!("Week 3{padding}\n{padding}\n")] {
        assert_eq!(read(format!("{title}{header}101{first}\n102{second}\n")), solutions.map(Some));
        let mistyped = format!("{title}{header}101,NaN{}\n102{second}\n", &first[2..]);
        assert_eq!(read(mistyped), [None, Some(solutions[1])]);
    }
}

#[test]
fn a_loaded_file_is_named_and_miette_shows_each_mistake_once() {
    let text = std::fs::read_to_string("fixtures/solved.txt").unwrap();
    assert_eq!(
        Grid::load("fixtures/solved.txt").unwrap().to_text(Format::Triplets).trim(),
        text.trim()
    );
    assert!(
        format!("{:?}", Grid::load("absent.txt").unwrap_err()).contains("cannot read absent.txt")
    );
    let shown =
        format!("{:?}", miette::Report::from(Grid::load("fixtures/part1.txt").unwrap_err()));
    assert!(shown.contains("fixtures/part1.txt"));
    if cfg!(feature = "render") {
        assert_eq!(
            ["given twice", "have no value"].map(|m| shown.matches(m).count()),
            [2, 1],
            "{shown}"
        );
    }
}
