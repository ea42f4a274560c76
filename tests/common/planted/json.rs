//! JSON Lines and JSON lists, with grids spelt in every way and members that are no grids.

use super::grid::{self, Role, flat_array, nested_array, pieces, rows};
use super::{Choices, Container, Document, document::Record};

const OTHER_VALUES: [&str; 10] = [
    r#""easy""#,
    "null",
    "-1.5e3",
    "[1, 2, 3]",
    "[[], {}]",
    r#"{"by": {"name": "A, B"}, "seen": true}"#,
    r#""]}, {\"solution\": [[""#,
    r#""ends in a backslash\\""#,
    r##""# no comment // nor this\n\u00e9""##,
    r#""每日数独 🧩""#,
];

/// Each takes the grid, and what stands between two rows of an array.
const SPELLINGS: [fn(&str, &str) -> String; 12] = [
    |grid, _| format!("\"{grid}\""),
    |grid, _| format!("\"{}\"", grid.replace('0', ".")),
    |grid, _| flat_array(grid, ","),
    |grid, comma| nested_array(grid, ",", comma),
    |grid, comma| nested_array(grid, comma, comma),
    |grid, comma| format!("[{}]", pieces(grid, 9, comma, |row| format!("\"{row}\""))),
    |grid, _| format!("\"{}\"", rows(grid, "", "\\n")),
    |grid, _| format!("\"{}\"", rows(grid, " ", "\\n")),
    |grid, _| format!("\"{}\"", rows(grid, "\\t", "\\r\\n")),
    |grid, _| format!("\"{}\"", rows(grid, " ", "\\n").replace('0', "\\u00b7")),
    |grid, _| format!("\"\\\"Go\\\":\\n{}\\n\"", rows(grid, ",", "\\n").replace('0', "")),
    |grid, _| format!("\"{}\"", grid.replace('7', "\\u0037")),
];

/// The text before, between and after the items of a list or an object.
type Frame = [&'static str; 3];

const LINES: Frame = ["", "\n", "\n"];
const COMPACT: Frame = ["{", ",", "}"];
const SPACED: Frame = ["{", ", ", "}"];
const INDENTED: Frame = ["{\n    ", ",\n    ", "\n  }"];

/// The frames of the document and of each record.
const LAYOUTS: [(Frame, Frame); 7] = [
    (LINES, COMPACT),
    (LINES, SPACED),
    (["[", ",", "]\n"], COMPACT),
    (["[\n  ", ",\n  ", "\n]\n"], SPACED),
    (["[\n  ", ",\n  ", "\n]\n"], INDENTED),
    ([r#"{"version":2,"data":["#, ",", "]}\n"], COMPACT),
    (["{\n \"tags\": [\"a\"],\n \"games\": [\n  ", ",\n  ", "\n ],\n \"page\": 1\n}\n"], INDENTED),
];

pub fn plant(choices: &mut Choices) -> Document {
    let (frame, [open, comma, close]) = choices.pick(&LAYOUTS);
    let roles = Role::some(choices);
    let (mut spellings, damage): (Vec<_>, _) =
        (roles.iter().map(|_| choices.pick(&SPELLINGS)).collect(), choices.damage_plan());
    // Spaces are empty cells only in a grid that is likely, and a gap is sound only in a sound bank.
    let is_sound = !damage.contains(&true);
    let is_partial = is_sound && choices.one_in(3);
    if is_sound && choices.one_in(4) {
        spellings.fill(|grid, _| format!("\"{}\"", grid.replace('0', " ")));
    }
    let is_bare = frame != LINES && roles.len() == 1 && choices.one_in(2);
    let colon = if comma == "," { ":" } else { ": " };

    let mut records = Vec::new();
    for (number, is_damaged) in (1..).zip(damage) {
        let mut grids = grid::plant(choices, &roles, is_damaged, true);
        if is_partial {
            grid::leave_one_out(&mut grids, choices);
        }
        let lost = choices.pick(&[Some("null"), Some("\"\""), None]);
        let mut others = vec![("id", number.to_string())];
        others.push(("extra", choices.pick(&OTHER_VALUES).to_owned()));
        others.push(("sha", format!("\"{}\"", choices.hash())));
        others.truncate(choices.below(others.len() + 1));
        let others_before = choices.below(others.len() + 1);
        records.push(Record::new(&grids, is_damaged, |grids| {
            let value = |index: usize| match grids[index].as_str() {
                "" => lost.map(str::to_owned),
                grid => Some(spellings[index](grid, comma)),
            };
            if is_bare {
                return value(0).unwrap_or("null".to_owned()).into();
            }
            let planted = (0..roles.len()).filter_map(|at| Some((roles[at].name(), value(at)?)));
            let mut members = others.clone();
            members.splice(others_before..others_before, planted);
            let members = members.iter().map(|(key, value)| format!("\"{key}\"{colon}{value}"));
            format!("{open}{}{close}", members.collect::<Vec<_>>().join(comma)).into()
        }));
    }

    let ([opening, separator, closing], has_crlf) = (frame, choices.one_in(4));
    let opening = opening.to_owned();
    Document {
        container: Container::Json,
        opening,
        records,
        separator,
        closing,
        has_crlf,
        is_partial,
    }
}
