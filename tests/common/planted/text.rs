//! Plain text: grids in one format or several, among titles, comments and captions.

use super::grid::{self, Role, nested_array, pieces, rows};
use super::{Choices, Container, Document, document::Record};

const FORMATS: [fn(&str) -> String; 8] = [
    |grid| triplets(grid, 81),
    |grid| triplets(grid, 9),
    |grid| rows(grid, "", "\n"),
    |grid| rows(grid, " ", "\n"),
    |grid| rows(grid, ",", "\n"),
    boxed,
    str::to_owned,
    |grid| nested_array(grid, ",", ","),
];

/// Arrays as people paste them from code.
const IN_CODE: [fn(&str) -> String; 7] = [
    |grid| format!("array({}, dtype=int8)", nested_array(grid, ", ", ",\n       ")),
    |grid| format!("tensor({})", nested_array(grid, ", ", ",\n        ")),
    |grid| format!("x = {};", nested_array(grid, ", ", ", ")),
    |grid| format!("game(1, {}).", nested_array(grid, ",", ",\n  ")),
    |grid| format!("cells = {}", nested_array(grid, ", ", ", \\\n  ")),
    |grid| format!("let all = vec!{};", nested_array(grid, ", ", ", vec!")),
    |grid| {
        format!("x = [{}]", pieces(grid, 26, ", \\\n", |part| pieces(part, 1, ", ", str::to_owned)))
    },
];

const TITLES: [&str; 7] = [
    "",
    "\n",
    "Grid 01\n",
    "\nPuzzle 17 (hard)\n\n",
    "# saved on 2024-01-31, 3 of 50\n",
    "// checked\n",
    "每日数独\n",
];

const CAPTIONS: [&str; 4] = ["", "\n", "\nSolved by hand\n", "\n# end"];

pub fn plant(choices: &mut Choices) -> Document {
    let damage = choices.damage_plan();
    // In code, the brackets of a damaged array need not show where it ends.
    let in_code = if damage.contains(&true) { &[][..] } else { &IN_CODE };
    let formats = [&FORMATS, in_code].concat();
    let (is_mixed, usual) = (choices.one_in(2), choices.pick(&formats));
    let mut records = Vec::new();
    for is_damaged in damage {
        let grids = grid::plant(choices, &[Role::Solution], is_damaged, false);
        let write = if is_mixed { choices.pick(&formats) } else { usual };
        let (title, caption) = (choices.pick(&TITLES), choices.pick(&CAPTIONS));
        // Only empty lines can show where a grid that has lost a row begins and ends.
        let gap = if is_damaged { "\n" } else { "" };
        records.push(Record::new(&grids, is_damaged, |written| {
            let text = write(&written[0]);
            format!("{gap}{title}{text}{caption}{gap}").into()
        }));
    }
    Document {
        container: Container::Text,
        opening: String::new(),
        records,
        separator: "\n",
        closing: "\n",
        has_crlf: choices.one_in(4),
        is_partial: false,
    }
}

fn triplets(grid: &str, in_a_line: usize) -> String {
    let triplet = |(at, value)| format!("{}{}{value}", at / 9, at % 9);
    let triplets: Vec<String> = grid.char_indices().map(triplet).collect();
    triplets.chunks(in_a_line).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n")
}

fn boxed(grid: &str) -> String {
    const RULE: &str = "+-------+-------+-------+";
    let row = |row: &str| format!("| {} |\n", pieces(row, 3, " | ", |three| rows(three, " ", "")));
    let bands = pieces(grid, 27, "", |band| format!("{RULE}\n{}", pieces(band, 9, "", row)));
    bands + RULE
}
