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
    let (is_mixed, usual) = (choices.one_in(2), choices.pick(&FORMATS));
    let mut records = Vec::new();
    for is_damaged in choices.damage_plan() {
        let grids = grid::plant(choices, &[Role::Solution], is_damaged, false);
        let write = if is_mixed { choices.pick(&FORMATS) } else { usual };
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
