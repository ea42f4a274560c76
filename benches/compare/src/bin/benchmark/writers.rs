//! The text of one record, in each shape that is timed.

use fastrand::Rng;

use crate::sample::{Cells, Sample};

pub type Writer = fn(&Sample) -> String;

const WRONG_PREDICTIONS_IN_TEN: u8 = 3;
const MOST_WRONG_CELLS: usize = 6;
const ENGLISH: &[&str] = &["easy", "hard", "daily", "from", "the", "newspaper", "symmetric"];
const CHINESE: &[&str] = &["简单", "困难", "每日", "数独", "来自报纸", "对称的题目", "，"];

fn word(cells: &[u8]) -> &str {
    str::from_utf8(cells).expect("cells are ASCII")
}

/// `template` with a cell in place of each `?`.
fn filled(template: &str, cells: &[u8]) -> String {
    let mut cells = cells.iter().copied().map(char::from);
    let mut next = || cells.next().expect("the template has 81 places");
    template.chars().map(|each| if each == '?' { next() } else { each }).collect()
}

fn note(words: &[&str], between: &str, rng: &mut Rng) -> String {
    let chosen = (0..rng.usize(1..=6)).map(|_| words[rng.usize(..words.len())]);
    chosen.collect::<Vec<_>>().join(between)
}

/// Gives `count` different cells the next digit.
fn spoiled(mut grid: Cells, count: usize, rng: &mut Rng) -> Cells {
    for at in rng.choose_multiple(0..81, count) {
        grid[at] = b'1' + (grid[at] - b'0') % 9;
    }
    grid
}

pub fn line(sample: &Sample) -> String {
    format!("{}\n", word(&sample.solution))
}

pub fn line_with_crlf(sample: &Sample) -> String {
    format!("{}\r\n", word(&sample.solution))
}

pub fn puzzle(sample: &Sample) -> String {
    format!("{}\n", word(&sample.puzzle))
}

pub fn titled_line(sample: &Sample) -> String {
    let note = note(ENGLISH, " ", &mut sample.rng());
    format!("Puzzle {}: {note}\n{}", sample.number, line(sample))
}

pub fn invalid_line(sample: &Sample) -> String {
    format!("{}\n", word(&spoiled(sample.solution, 1, &mut sample.rng())))
}

pub fn digits(sample: &Sample) -> String {
    filled(&"?????????\n".repeat(9), &sample.solution)
}

pub fn spaced(sample: &Sample) -> String {
    filled(&"? ? ? ? ? ? ? ? ?\n".repeat(9), &sample.solution)
}

pub fn csv(sample: &Sample) -> String {
    filled(&"?,?,?,?,?,?,?,?,?\n".repeat(9), &sample.solution)
}

pub fn csv_puzzle(sample: &Sample) -> String {
    filled(&"?,?,?,?,?,?,?,?,?\n".repeat(9), &sample.puzzle).replace('.', "")
}

pub fn boxed(sample: &Sample) -> String {
    const RULE: &str = "+-------+-------+-------+\n";
    let band = "| ? ? ? | ? ? ? | ? ? ? |\n".repeat(3) + RULE;
    filled(&[RULE, &band.repeat(3)].concat(), &sample.solution)
}

fn triplets_in(order: impl IntoIterator<Item = u8>, sample: &Sample, between: u8) -> String {
    let triplet = |at: u8| [b'0' + at / 9, b'0' + at % 9, sample.solution[at as usize], between];
    let text: Vec<u8> = order.into_iter().flat_map(triplet).collect();
    format!("{}\n", word(&text[..text.len() - 1]))
}

pub fn triplets<const BETWEEN: u8>(sample: &Sample) -> String {
    triplets_in(0..81, sample, BETWEEN)
}

/// Transposed triplets as they come out if each keeps its place, and swaps its row and column.
pub fn triplets_by_column(sample: &Sample) -> String {
    triplets_in((0..81).map(|at| at % 9 * 9 + at / 9), sample, b' ')
}

pub fn shuffled_triplets(sample: &Sample) -> String {
    let mut order: Vec<u8> = (0..81).collect();
    sample.rng().shuffle(&mut order);
    triplets_in(order, sample, b' ')
}

pub fn triplet_a_line(sample: &Sample) -> String {
    let line = |(at, value): (u8, u8)| [b'0' + at / 9, b' ', b'0' + at % 9, b' ', value, b'\n'];
    (0..).zip(sample.solution).flat_map(line).map(char::from).collect()
}

pub fn pair(sample: &Sample) -> String {
    format!("{},{}\n", word(&sample.puzzle), word(&sample.solution))
}

fn table_row(sample: &Sample, note: &str) -> String {
    format!("{},{},{},{note}\n", sample.number, word(&sample.puzzle), word(&sample.solution))
}

pub fn row_with_x_marks(sample: &Sample) -> String {
    table_row(sample, &note(ENGLISH, " ", &mut sample.rng())).replace('.', "x")
}

pub fn row_with_quotes(sample: &Sample) -> String {
    let (puzzle, solution) = (word(&sample.puzzle), word(&sample.solution));
    let note = note(&["easy", "hard", "\"\"evil\"\"", "daily"], ", ", &mut sample.rng());
    format!("{},\"{puzzle}\",\"{solution}\",\"{note}\"\n", sample.number)
}

/// Hashes in both senses: a digest, and the sign that elsewhere starts a comment.
pub fn row_with_hashes(sample: &Sample) -> String {
    let mut rng = sample.rng();
    let digest: String = (0..64).map(|_| rng.digit(16)).collect();
    table_row(sample, &format!("Daily #{},{digest}", rng.u16(..)))
}

pub fn row_in_chinese(sample: &Sample) -> String {
    table_row(sample, &note(CHINESE, "", &mut sample.rng()))
}

pub fn prediction(sample: &Sample) -> String {
    let mut rng = sample.rng();
    let is_wrong = rng.u8(..10) < WRONG_PREDICTIONS_IN_TEN;
    let wrong_cells = if is_wrong { rng.usize(1..=MOST_WRONG_CELLS) } else { 0 };
    let prediction = spoiled(sample.solution, wrong_cells, &mut rng);
    format!("{},{},{}\n", sample.number, word(&prediction), word(&sample.solution))
}

fn array(cells: &Cells, comma: &str) -> String {
    let row = format!("[{}]", ["?"; 9].join(comma));
    filled(&format!("[{}]", [row.as_str(); 9].join(comma)), cells).replace('.', "0")
}

pub fn json_element(sample: &Sample) -> String {
    array(&sample.solution, ",")
}

pub fn json_line(sample: &Sample) -> String {
    json_element(sample) + "\n"
}

pub fn json_puzzle(sample: &Sample) -> String {
    array(&sample.puzzle, ",") + "\n"
}

pub fn json_with_nulls(sample: &Sample) -> String {
    json_puzzle(sample).replace('0', "null")
}

fn json_object(sample: &Sample, grid: impl Fn(&Cells) -> String) -> String {
    let (id, mut rng) = (sample.number, sample.rng());
    let (note, rating) = (note(ENGLISH, " ", &mut rng), f64::from(rng.u8(..)) / 10.0);
    let (puzzle, solution) = (grid(&sample.puzzle), grid(&sample.solution));
    let grids = format!(r#""puzzle": {puzzle}, "solution": {solution}"#);
    format!(r#"{{"id": {id}, "note": "{note}", {grids}, "rating": {rating}}}"#) + "\n"
}

pub fn json_with_arrays(sample: &Sample) -> String {
    json_object(sample, |cells| array(cells, ", "))
}

pub fn json_with_strings(sample: &Sample) -> String {
    json_object(sample, |cells| format!("\"{}\"", word(cells)))
}

/// Prose around nine rows, beside the right answer.
pub fn reply(sample: &Sample) -> String {
    const STEPS: &[&str] = &[
        "I start with the row that has the most clues.",
        "Only one cell of the middle block can hold a 7.",
        "That leaves 2 and 9 for column 4.",
        "The rest follows by elimination.",
    ];
    let (id, steps) = (sample.number, note(STEPS, " ", &mut sample.rng()));
    let reply = format!("{steps}\n\nThe solution is:\n\n{}\nEach row checks out.", spaced(sample));
    let (reply, solution) = (reply.replace('\n', "\\n"), word(&sample.solution));
    format!(r#"{{"id": {id}, "reply": "{reply}", "solution": "{solution}"}}"#) + "\n"
}
