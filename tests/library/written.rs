//! What is written with its text kept: it is the input's own spelling of the moved grids, it reads
//! back, and a repair leaves nothing of the slip.

use fastrand::Rng;
use sudoku_transpose::{Format, Grid, Job, Options, Outlet, Reader, Symmetry, Task};

use crate::grids::{Rows, for_seeds, moved, pick, places, puzzle, solved};
use crate::invariants::Outcome;

/// A way to type triplets in row order. `r`, `c` and `v` stand for the digits of one.
struct Triplets {
    opening: &'static str,
    triplet: &'static str,
    between: &'static str,
    in_a_line: usize,
    line_break: &'static str,
    closing: &'static str,
}

const fn triplets(triplet: &'static str, between: &'static str, in_a_line: usize) -> Triplets {
    Triplets { opening: "", triplet, between, in_a_line, line_break: "\n", closing: "\n" }
}

const TRIPLETS: [Triplets; 14] = [
    triplets("rcv", " ", 81),
    triplets("rcv", " ", 9),
    triplets("rcv", ", ", 10),
    Triplets { line_break: "\r\n", closing: "\r\n", ..triplets("rcv", "\t", 9) },
    Triplets { line_break: " # more\n", ..triplets("rcv", " ", 9) },
    Triplets { opening: "grid: ", closing: " -1\n", ..triplets("rcv", " ", 81) },
    Triplets { opening: "[", closing: "]\n", ..triplets("'rcv'", ", ", 81) },
    triplets("r c v", "", 1),
    Triplets { opening: "row,col,value\n", ..triplets("r,c,v", "", 1) },
    triplets("(r,c,v)", " ", 9),
    Triplets { opening: "cells = [", closing: "]\n", ..triplets("(r, c, v)", ", ", 81) },
    triplets("r c \x1b[32mv\x1b[0m", "", 1),
    triplets("r c <h1>v</h1>", "", 1),
    triplets("\x1b[1;34mrcv\x1b[0m", " ", 9),
];

impl Triplets {
    fn spell(&self, rows: &Rows) -> String {
        let spell = |(row, column): (usize, usize)| {
            let digit = |letter| match letter {
                'r' => row.to_string(),
                'c' => column.to_string(),
                'v' => rows[row][column].to_string(),
                other => other.to_string(),
            };
            self.triplet.chars().map(digit).collect::<String>()
        };
        let all = Vec::from_iter(places().filter(|&(r, c)| rows[r][c] > 0).map(spell));
        let lines = Vec::from_iter(all.chunks(self.in_a_line).map(|line| line.join(self.between)));
        format!("{}{}{}", self.opening, lines.join(self.line_break), self.closing)
    }
}

/// Ways to type a grid by position: what opens it, a row, what parts two, and what closes it.
const BY_POSITION: [[&str; 4]; 13] = [
    ["", "vvvvvvvvv", "\n", "\n"],
    ["Monday\r\n", "vvv vvv vvv", "\r\n", "\r\n"],
    ["", "v v v v v v v v v", "\n", "\n"],
    ["", "v\tv\tv\tv\tv\tv\tv\tv\tv", "\n", "\n"],
    ["", "v,v,v,v,v,v,v,v,v", "\n", "\n"],
    ["", "v; v; v; v; v; v; v; v; v", "\n", "\n"],
    ["", r#""v","v","v","v","v","v","v","v","v""#, "\n", "\n"],
    ["", "| v v v | v v v | v v v |", "\n", "\n"],
    ["", "vvvvvvvvv", "", "\n"],
    ["id,grid\n17,", "vvvvvvvvv", "", "\n"],
    ["[", "[v,v,v,v,v,v,v,v,v]", ",", "]\n"],
    ["{\"board\": [\n  ", "[v, v, v, v, v, v, v, v, v]", ",\n  ", "\n]}\n"],
    ["{\"rows\": [", "\"vvvvvvvvv\"", ", ", "]}\n"],
];

fn by_position([opening, row, between, closing]: [&str; 4], rows: &Rows) -> String {
    let spell = |values: &[u8; 9]| {
        values.iter().fold(row.to_owned(), |row, value| row.replacen('v', &value.to_string(), 1))
    };
    format!("{opening}{}{closing}", Vec::from_iter(rows.iter().map(spell)).join(between))
}

/// `rows` in each spelling.
fn spellings(rows: &Rows) -> Vec<String> {
    let as_triplets = TRIPLETS.iter().map(|each| each.spell(rows));
    as_triplets.chain(BY_POSITION.map(|each| by_position(each, rows))).collect()
}

fn kept(task: Task, options: Options) -> Job {
    Job::new(task, options).keep_text(true)
}

fn text_of(outcome: Outcome) -> String {
    String::from_utf8(outcome.out).unwrap()
}

#[test]
fn kept_text_is_the_same_spelling_of_the_moved_grid() {
    for_seeds(60, |rng| {
        let grid = puzzle(&solved(rng), pick(rng, &[81, 81, 60, 30]), rng);
        let (name, symmetry) = pick(rng, &Symmetry::FIXED);
        let expected = spellings(&moved(&grid.rows(), name));
        for (text, expected) in spellings(&grid.rows()).iter().zip(expected) {
            let job = kept(Task::Transpose, Options::new().partial(true)).symmetry(symmetry);
            assert_eq!(text_of(Outcome::of(job, text.as_bytes())), expected, "{name} of {text}");
        }
    });
}

#[test]
fn several_grids_of_triplets_read_back_as_the_moved_grids() {
    for_seeds(300, |rng| {
        let clues = |rng: &mut Rng| pick(rng, &[22, 25, 30, 40, 81]);
        let grids = [(); 4].map(|()| puzzle(&solved(rng), clues(rng), rng));
        let (spelling, gap) = (&TRIPLETS[rng.usize(..TRIPLETS.len())], pick(rng, &["", "\n"]));
        let text = grids.map(|grid| spelling.spell(&grid.rows())).join(gap);
        let options = Options::new().partial(true);
        let job = Job::new(Task::Transpose, options.clone()).keep_text(rng.bool());
        let out = text_of(Outcome::of(job, text.as_bytes()));
        let read = Vec::from_iter(Reader::new("out", out.as_bytes(), options).map(Result::ok));
        assert!(read == grids.map(|grid| Some(grid.transposed())), "{text}\nbecame\n{out}");
    });
}

#[test]
fn only_bare_triplets_are_written_afresh() {
    let grid = solved(&mut Rng::with_seed(0));
    for (index, spelling) in TRIPLETS.iter().enumerate() {
        let text = spelling.spell(&grid.rows());
        let out = text_of(Outcome::of(Job::new(Task::Convert, Options::new()), text.as_bytes()));
        match index {
            ..5 => assert!(out.contains(grid.to_text(Format::Triplets).trim_end()), "{out}"),
            _ => assert_eq!(out, text),
        }
    }
}

#[test]
fn one_output_has_one_numbering() {
    let grid = solved(&mut Rng::with_seed(0));
    let from_one = |(r, c): (usize, usize)| format!("{}{}{} ", r + 1, c + 1, grid.rows()[r][c]);
    let line = String::from_iter(places().map(from_one));
    let options = Options::new().rows_from_one(true).columns_from_one(true);
    let text = format!("{line}\n{line}-1\n");
    let out = Outcome::of(Job::new(Task::Convert, options), text.as_bytes()).out;
    let read = Reader::new("out", &out[..], Options::new()).map(Result::ok);
    assert_eq!(Vec::from_iter(read), [Some(grid); 2]);
}

/// `text` with one cell's digit or one line lost, doubled or mistyped.
fn with_one_slip(text: &str, rng: &mut Rng) -> String {
    let is_cell = |&at: &usize| {
        let before = &text[..at];
        let in_markup = |open, close| before.rfind(open) > before.rfind(close);
        !in_markup('\x1b', 'm') && !in_markup('<', '>')
    };
    let digits = text.match_indices(|found: char| found.is_ascii_digit()).map(|(at, _)| at);
    let is_id = |&at: &usize| text.starts_with("id,") && at < 10;
    let digits = digits.filter(is_cell).filter(|at| !is_id(at) && !text[..*at].ends_with('-'));
    let (at, mut text) = (pick(rng, &Vec::from_iter(digits)), text.to_owned());
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = start..at + text[at..].find('\n').unwrap() + 1;
    let is_one_of_many = text.lines().count() >= 9 && line.end < text.len();
    match rng.u8(..7) {
        0 => text.replace_range(at..=at, ""),
        1 => text.insert(at, rng.digit(10)),
        2 => text.replace_range(at..=at, &rng.digit(10).to_string()),
        3 => text.insert(at, pick(rng, &['l', 'S', '?'])),
        4 if is_one_of_many && start > 0 => text.replace_range(line, ""),
        5 if is_one_of_many => text.insert_str(start, &text.clone()[line]),
        _ => text.replace_range(at..=at, pick(rng, &["l", "S", "?", "|", " ", "="])),
    }
    text
}

#[test]
fn a_repaired_slip_gives_the_clean_text() {
    let counts = std::sync::Mutex::new([0; 2]);
    for_seeds(200, |rng| {
        let grid = solved(rng);
        let expected = spellings(&moved(&grid.rows(), "transpose"));
        for (clean, expected) in spellings(&grid.rows()).iter().zip(expected) {
            let text = with_one_slip(clean, rng);
            // Amid markup, a mistyped first or last triplet passes for a title, which stays.
            let ends = |text: &str| {
                [text.lines().next(), text.lines().last()].map(|line| line.map(String::from))
            };
            if clean.contains(['\x1b', '<']) && ends(&text) != ends(clean) {
                continue;
            }
            let options = Options::new().repair(true).rows_from_one(false).columns_from_one(false);
            let outcome = Outcome::of(kept(Task::Transpose, options), text.as_bytes());
            let is_refused = outcome.summary.invalid > 0;
            counts.lock().unwrap()[usize::from(is_refused)] += 1;
            if !is_refused && outcome.summary.repairs > 0 {
                assert_eq!(text_of(outcome), expected, "from\n{text}");
            }
        }
    });
    let [mended, refused] = counts.into_inner().unwrap();
    assert!(refused * 8 < mended, "{mended} mended, {refused} refused");
}

#[test]
fn a_space_in_the_first_or_last_row_of_a_line_goes_with_the_repair() {
    let grid = solved(&mut Rng::with_seed(1));
    let clean = format!("id,grid\n7,{}", grid.to_text(Format::Line));
    for at in (2..8).chain(73..79) {
        let mut text = clean.clone();
        let at = "id,grid\n7,".len() + at;
        text.replace_range(at..=at, " ");
        let job = kept(Task::Convert, Options::new().repair(true));
        assert_eq!(text_of(Outcome::of(job, text.as_bytes())), clean, "{text}");
    }
}

#[test]
fn a_fault_that_is_planted_in_a_replacement_is_found() {
    for_seeds(40, |rng| {
        let grids: Vec<Grid> = (0..pick(rng, &[2, 300])).map(|_| solved(rng)).collect();
        let format = pick(rng, &[Format::Line, Format::TripletLines, Format::Json]);
        let text = String::from_iter(grids.iter().map(|grid| grid.to_text(format)));
        let (mut job, mut out) =
            (Job::new(Task::Transpose, Options::new()).outlet(Outlet::InPlace), Vec::new());
        job.run("input", text.as_bytes(), &mut out, drop).unwrap();
        assert!(job.read_back("input", &out[..]).is_ok());

        let mut lines = Vec::from_iter(str::from_utf8(&out).unwrap().lines());
        let at = rng.usize(1..lines.len());
        match rng.u8(..4) {
            0 => lines[at] = text.lines().nth(at).unwrap(),
            1 => lines.swap(at, at - 1),
            2 => drop(lines.remove(at)),
            _ => lines[at] = &lines[at][..60],
        }
        let error = job.read_back("input", lines.join("\n").as_bytes()).unwrap_err();
        assert_eq!(error.diagnostics()[0].problem().code(), "sudoku::io");
    });
}

#[test]
fn a_job_keeps_the_ids_of_json_lines() {
    let grid = solved(&mut Rng::with_seed(0));
    let record =
        |grid: Grid| format!("{{\"id\": 7, \"grid\": {}}}\n", grid.to_text(Format::Json).trim());
    let outcome = Outcome::of(Job::new(Task::Transpose, Options::new()), record(grid).as_bytes());
    assert_eq!(
        text_of(outcome),
        record(Grid::from_rows(moved(&grid.rows(), "transpose")).unwrap())
    );
}

#[test]
fn a_character_in_place_of_a_blank_gives_way_to_it() {
    let grid = solved(&mut Rng::with_seed(2));
    for clean in
        [by_position(BY_POSITION[7], &grid.rows()), by_position(BY_POSITION[11], &grid.rows())]
    {
        let beside_a_cell = |&at: &usize| clean[at + 1..].starts_with(char::is_numeric);
        for at in clean.match_indices(' ').map(|(at, _)| at).filter(beside_a_cell).skip(1) {
            let text = format!("{}l{}", &clean[..at], &clean[at + 1..]);
            let job = kept(Task::Convert, Options::new().repair(true));
            assert_eq!(text_of(Outcome::of(job, text.as_bytes())), clean, "{text}");
        }
    }
}
