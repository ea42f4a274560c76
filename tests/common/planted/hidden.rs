//! One more grid in the text that stands around the others, in spellings that we read and do not.

use sudoku_transpose::{Job, Options, Task};

use super::Choices;
use super::grid::{self, Role, nested_array, pieces, rows, transposed};

/// Each keeps to one line, and has no quote, tab or backslash.
const SPELLINGS: [fn(&str) -> String; 17] = [
    str::to_owned,
    |grid| format!("<{}>", grid.replace('0', " ")),
    |grid| format!("[{}]", clues(grid, |row, column, value| format!("'{row}{column}{value}', "))),
    |grid| clues(grid, |row, column, value| format!("<cell is='{row}{column}{value}'/>")),
    |grid| grid.replace('0', "."),
    |grid| grid.replace('0', "?"),
    |grid| rows(grid, "", "/"),
    |grid| rows(grid, "", " "),
    |grid| rows(&grid.replace('0', "_"), " ", " | "),
    |grid| rows(grid, "-", "--"),
    |grid| rows(grid, ":", ":"),
    |grid| nested_array(grid, ", ", ", ").replace('0', "None"),
    |grid| pieces(grid, 9, ", ", |row| format!("array([{}])", rows(row, ", ", ""))),
    |grid| pieces(grid, 1, " ", |cell| format!("{cell}.0")),
    |grid| in_script(grid, '０'),
    |grid| rows(grid, "", " ").split(' ').map(|row| in_script(row, '०') + " ").collect(),
    |grid| clues(grid, |row, column, value| format!("{row}{column}{value} ")),
];

fn clues(grid: &str, spell: fn(usize, usize, char) -> String) -> String {
    let clues = grid.char_indices().filter(|&(_, value)| value != '0');
    clues.map(|(at, value)| spell(at / 9, at % 9, value)).collect()
}

/// What stands before it and after it.
const SURROUNDINGS: [[&str; 2]; 6] = [
    ["", ""],
    ["final-answer-", ""],
    ["id_", "_v"],
    ["see (", ")"],
    ["the grid was ", " at noon"],
    ["<b>", "</b>"],
];

/// `G` is a sound grid, and `H` the text that hides another.
const PLACES: [&str; 14] = [
    "G\nH\nG\n",
    "H\nG\nG\n",
    "G\nG H\nG\n",
    "G\nG # H\n",
    "# H\nG\n",
    "id,grid,note\n1,G,a\n2,G,\"H\"\n3,G,c\n",
    "id,grid\n1,G\n\"H\",G\n3,G\n",
    "id,grid\n1,G\n#2,H\n3,G\n",
    "H\nid\tgrid\n1\tG\n2\tG\n",
    "{\"grid\": \"G\"}\n{\"grid\": \"G\", \"note\": \"H\"}\n",
    "{\"grid\": \"G\"}\n{\"grid\": \"G\", \"H\": 1}\n",
    "{\"title\": \"H\", \"grids\": [\"G\", \"G\"]}",
    "{\"H\": [\"G\", \"G\"]}",
    "[\"G\", // H\n\"G\"]",
];

fn in_script(cells: &str, zero: char) -> String {
    cells.bytes().filter_map(|cell| char::from_u32(zero as u32 + u32::from(cell - b'0'))).collect()
}

pub fn is_transformed_or_named(choices: &mut Choices) {
    let sound = grid::plant(choices, &[Role::Solution], false, false).remove(0);
    let role = choices.pick(&[Role::Solution, Role::Puzzle]);
    let hidden = grid::plant(choices, &[role], false, false).remove(0);
    let (spell, [before, after]) = (choices.pick(&SPELLINGS), choices.pick(&SURROUNDINGS));
    let (place, typed) = (choices.pick(&PLACES), spell(&hidden));
    let escape =
        |each: char| if each.is_ascii() { each.into() } else { format!("\\u{:04x}", each as u32) };
    let typed = if place.contains("\"G\"") && choices.one_in(2) {
        typed.chars().map(escape).collect()
    } else {
        typed
    };
    // After many plain records, the fast path meets it.
    let plain = place
        .lines()
        .rfind(|line| !line.contains('H') && place.ends_with('\n'))
        .unwrap_or_default();
    let place = place.replacen(
        &format!("{plain}\n"),
        &format!("{plain}\n").repeat(choices.pick(&[1, 30])),
        1,
    );
    let input = place.replace('G', &sound).replace('H', &format!("{before}{typed}{after}"));

    let (mut out, mut is_named) = (Vec::new(), false);
    let mut job =
        Job::new(Task::Transpose, Options::new().partial(true).advise_flags(true)).keep_text(true);
    job.run("input", input.as_bytes(), &mut out, |_| is_named = true).unwrap();
    let is_untouched =
        String::from_utf8_lossy(&out).contains(&typed) && hidden != transposed(&hidden);
    let has_enough_clues = hidden.bytes().filter(|&cell| cell != b'0').count() >= 17;
    assert!(is_named || !is_untouched || !has_enough_clues, "{input}");
}
