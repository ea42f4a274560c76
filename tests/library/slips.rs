//! One slip never passes in silence, and never costs a sound grid: three laws, held over every layout
//! and mark. `SLIPS=2000 cargo test slips` tries that many files of each kind, and lists what fails.

use std::io;

use fastrand::Rng;
use sudoku_transpose::{Answer, Job, Options, Outlet, Reader, Reference, Symmetry, Task};

use crate::grids::{Rows, digits, moved, pick, puzzle, solved};
use crate::spelt::{LAYOUTS, Layout};

const USUAL_TRIES: u64 = 16;
const GRIDS_IN_A_FILE: usize = 5;
/// Stands where the rest of a line is lost.
const CUT: &str = "\0";
const TYPOS: [&str; 8] = ["l", "O", "?", "!", "I", "S", "%", "="];

/// The cells of a grid as they are typed.
fn typed(rows: &Rows, mark: &str) -> Vec<String> {
    let cell = |&value: &u8| if value == 0 { mark.to_owned() } else { value.to_string() };
    rows.as_flattened().iter().map(cell).collect()
}

/// Spoils `cells`, and returns how many of them may now be read differently.
fn slip(cells: &mut [String], rng: &mut Rng) -> usize {
    let at = rng.usize(..81);
    let mut mistype = |count: usize, rng: &mut Rng| {
        for place in rng.choose_multiple(at - at % 9..at - at % 9 + 9, count) {
            cells[place] = pick(rng, &TYPOS).to_owned();
        }
        count
    };
    match rng.u8(..6) {
        0 => return mistype(1, rng),
        1 => return mistype(2, rng),
        2 => return mistype(5, rng),
        3 => cells[at].clear(),
        4 => cells[at] += &rng.u8(1..=9).to_string(),
        _ => {
            cells[rng.usize(27..80)] = CUT.to_owned();
            return 12;
        }
    }
    1
}

fn spelt(layout: &Layout, grids: &[Vec<String>]) -> String {
    let text = layout.spell(grids);
    Vec::from_iter(text.split('\n').map(|line| line.split(CUT).next().unwrap())).join("\n")
}

/// A file of sound grids, of which one has slipped.
struct Spoilt {
    sound_text: String,
    text: String,
    grids: Vec<Rows>,
    victim: usize,
    /// How many of the victim's cells may be read differently.
    slack: usize,
}

impl Spoilt {
    fn new(layout: &Layout, mark: &str, rng: &mut Rng) -> Self {
        let grid = |_| {
            let mut rows = puzzle(&solved(rng), pick(rng, &[22, 30, 45, 81]), rng).rows();
            // A drawing shows an empty row by spaces alone, even if it has no other empty cell.
            if mark == " " && layout.is_drawn() && rng.u8(..4) == 0 {
                rows[rng.usize(..9)] = [0; 9];
            }
            rows
        };
        let grids = Vec::from_iter((0..GRIDS_IN_A_FILE).map(grid));
        let mut cells = Vec::from_iter(grids.iter().map(|rows| typed(rows, mark)));
        let (sound_text, victim) = (spelt(layout, &cells), rng.usize(..GRIDS_IN_A_FILE));
        let slack = slip(&mut cells[victim], rng);
        Self { sound_text, text: spelt(layout, &cells), grids, victim, slack }
    }
}

/// The grids of `text`, if it has no error.
fn read(text: &[u8]) -> Option<Vec<Rows>> {
    let grids = Reader::new("input", text, Options::new().partial(true));
    grids.map(|grid| Some(grid.ok()?.rows())).collect()
}

/// Asks `breach` for the text of a file that breaks a law, many times for each layout and mark.
fn hold_everywhere(mut breach: impl FnMut(&Layout, &str, &mut Rng) -> Option<String>) {
    let tries = std::env::var("SLIPS").map_or(USUAL_TRIES, |tries| tries.parse().unwrap());
    let mut failures = Vec::new();
    let kinds =
        LAYOUTS.iter().flat_map(|layout| layout.marks.iter().map(move |mark| (layout, mark)));
    for ((layout, mark), kind) in kinds.zip(0..) {
        let mut rng = Rng::with_seed(kind);
        let texts = Vec::from_iter((0..tries).filter_map(|_| breach(layout, mark, &mut rng)));
        failures.extend(texts.first().map(|text| {
            format!("== {} with `{mark}`: {} of {tries}, such as\n{text}", layout.name, texts.len())
        }));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_sound_file_is_read() {
    hold_everywhere(|layout, mark, rng| {
        let Spoilt { sound_text, grids, .. } = Spoilt::new(layout, mark, rng);
        (read(sound_text.as_bytes()) != Some(grids)).then_some(sound_text)
    });
}

#[test]
fn with_no_error_every_grid_is_there_and_only_the_cells_that_slipped_differ() {
    hold_everywhere(|layout, mark, rng| {
        let Spoilt { text, grids, victim, slack, .. } = Spoilt::new(layout, mark, rng);
        let found = read(text.as_bytes())?;
        let is_true = |at: usize| {
            let cells = found[at].as_flattened().iter().zip(grids[at].as_flattened());
            cells.filter(|(one, other)| one != other).count()
                <= if at == victim { slack } else { 0 }
        };
        (found.len() != grids.len() || !(0..grids.len()).all(is_true)).then_some(text)
    });
}

#[test]
fn skipping_keeps_every_other_grid_in_a_file_that_opens_or_writes_nothing() {
    let (mut tried, mut written) = (0, 0);
    hold_everywhere(|layout, mark, rng| {
        let Spoilt { text, mut grids, victim, .. } = Spoilt::new(layout, mark, rng);
        let job = Job::new(Task::Transpose, Options::new().partial(true));
        let (mut job, mut out) = (job.skip_invalid(true).outlet(Outlet::InPlace), Vec::new());
        let summary = job.run("input", text.as_bytes(), &mut out, drop).unwrap();
        tried += 1;
        (summary.is_whole && !summary.has_doubts && !out.is_empty()).then_some(())?;
        job.read_back("input", &out[..]).ok()?;
        written += 1;
        grids.remove(victim);
        let kept = read(&out).unwrap_or_default();
        (!grids.iter().all(|rows| kept.contains(&moved(rows, "transpose")))).then_some(text)
    });
    assert!(written * 10 >= tried * 9, "only {written} of {tried} files were written");
}

#[test]
fn a_right_draft_is_never_marked_in_place_of_a_wrong_last_attempt() {
    hold_everywhere(|layout, mark, rng| {
        let (right, mut wrong) = (solved(rng).rows(), typed(&solved(rng).rows(), mark));
        slip(&mut wrong, rng);
        let [draft, attempt] = [typed(&right, mark), wrong].map(|cells| spelt(layout, &[cells]));
        let reply = format!("{draft}\nNo, wait. It is rather:\n\n{attempt}");
        is_marked_valid(&reply, &digits(&right)).then_some(reply)
    });
}

fn is_marked_valid(reply: &str, right: &str) -> bool {
    let (expected, options) = (io::Cursor::new(right.to_owned()), Options::new().last(true));
    let same = Answer::Image(Symmetry::IDENTITY);
    let mut reference = Reference::open("right", expected, same, &options).unwrap();
    let mut job = Job::new(Task::Check, options);
    job.compare("reply", reply.as_bytes(), &mut reference, io::sink(), drop).unwrap().valid > 0
}

#[test]
fn a_last_attempt_with_a_garbled_second_row_counts_between_two_fields() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..20 {
        let [right, wrong] = [(); 2].map(|()| digits(&solved(rng).rows()));
        let reply = format!("{right}\nNo, wait:\n1\t{}?O!!l{}\t2.5\n", &wrong[..9], &wrong[14..]);
        assert!(!is_marked_valid(&reply, &right), "{reply}");
    }
}

#[test]
fn a_grid_is_not_skipped_with_the_last_row_of_the_one_above() {
    let rng = &mut Rng::with_seed(1);
    let layout = LAYOUTS.iter().find(|layout| layout.name == "digits between rules").unwrap();
    let mut grids = [(); 3].map(|()| typed(&puzzle(&solved(rng), 40, rng).rows(), " "));
    grids[0].splice(63..72, "l!  8    ".chars().map(String::from));
    let mut job = Job::new(Task::Convert, Options::new().partial(true)).skip_invalid(true);
    let summary = job.run("input", spelt(layout, &grids).as_bytes(), io::sink(), drop).unwrap();
    assert!(summary.has_doubts, "{summary:?}");
}

#[test]
fn time_stamps_hashes_and_seeds_between_lines_of_grids_are_text() {
    let rng = &mut Rng::with_seed(1);
    let grids = [(); 2].map(|()| puzzle(&solved(rng), 30, rng).rows());
    let texts = [
        "10:41:07.481920337Z",
        "2024-01-15T10:41:07.481920337Z",
        "20240115T104107Z",
        "seed 18446744073709551615",
        "sha256 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
        "run 550e8400-e29b-41d4-a716-446655440000",
    ];
    for (text, mark) in texts.iter().flat_map(|text| [".", "0", "-", " "].map(|mark| (text, mark)))
    {
        let [first, second] = grids.map(|rows| typed(&rows, mark).concat());
        let input = format!("{first}\n{text}\n{second}\n");
        assert_eq!(read(input.as_bytes()), Some(grids.to_vec()), "{input}");
    }
}
