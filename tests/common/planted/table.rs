//! Tables whose other fields are as awkward as RFC 4180 allows.

use super::grid::{self, Role, nested_array, rows};
use super::{Choices, Container, Document, document::Record};

const NOTES: [&[u8]; 14] = [
    b"easy",
    b"",
    b"Daily #1",
    b"see https://example.com/a//b",
    b"3.5",
    b"2024-01-31",
    b"hard, very; or\tnot",
    b"the \"evil\" one",
    b"\"",
    b"two\nlines",
    b"a gap\n\n# and no comment, this",
    "每日数独，难".as_bytes(),
    "судоку سودوكو 🧩".as_bytes(),
    b"caf\xe9 \xff",
];

const SPELLINGS: [fn(&str) -> String; 6] = [
    str::to_owned,
    |grid| grid.replace('0', "."),
    |grid| grid.replace('0', "x"),
    |grid| grid.replace('0', "_"),
    |grid| nested_array(grid, ", ", ", "),
    |grid| rows(grid, "", "\n"),
];

#[derive(Clone, Copy)]
enum Column {
    Grid(usize),
    Id,
    Note,
    Hash,
}

pub fn plant(choices: &mut Choices) -> Document {
    let (roles, damage) = (Role::some(choices), choices.damage_plan());
    // Spaces are empty cells only in a grid that is likely, and a gap is sound only in a sound bank.
    let is_sound = !damage.contains(&true);
    let (has_spaces, is_partial) = (is_sound && choices.one_in(4), is_sound && choices.one_in(3));
    let spell =
        if has_spaces { |grid: &str| grid.replace('0', " ") } else { choices.pick(&SPELLINGS) };
    let mut columns = [Column::Id, Column::Note, Column::Hash].to_vec();
    choices.shuffle(&mut columns);
    columns.truncate(1 + choices.below(columns.len()));
    let mut place = 0;
    for index in 0..roles.len() {
        place += choices.below(columns.len() + 1 - place);
        columns.insert(place, Column::Grid(index));
        place += 1;
    }
    let (delimiter, quotes_all) = (choices.pick(b",;\t"), choices.one_in(4));
    let (has_header, id_prefix) = (choices.one_in(2), choices.pick(&["", "#", "p-"]));
    let row = |field: &dyn Fn(Column) -> Vec<u8>| {
        let fields = columns.iter().map(|&column| quoted(field(column), quotes_all));
        fields.collect::<Vec<_>>().join(&delimiter)
    };

    let mut records = Vec::new();
    for (number, is_damaged) in (1..).zip(damage) {
        // A first row with no grid at all would be a header.
        let may_lose = has_header || number > 1 || roles.len() > 1;
        let mut grids = grid::plant(choices, &roles, is_damaged, may_lose);
        if is_partial {
            grid::leave_one_out(&mut grids, choices);
        }
        let is_id_lost = choices.one_in(6);
        let id = if is_id_lost {
            choices.pick(&["#N/A", "#7", "// 7", "# seven"]).to_owned()
        } else {
            format!("{id_prefix}{number}")
        };
        let (note, hash) = (choices.pick(&NOTES), choices.hash());
        // Tabs and nothing else would be an empty line.
        let lost = choices.pick(&["n/a", if note.is_empty() { "none" } else { "" }]);
        records.push(Record::new(&grids, is_damaged, |grids| {
            row(&|column| match column {
                Column::Grid(index) if grids[index].is_empty() => lost.into(),
                Column::Grid(index) => spell(&grids[index]).into(),
                Column::Id => id.clone().into(),
                Column::Note => note.into(),
                Column::Hash => hash.clone().into(),
            })
        }));
    }

    let header = row(&|column| match column {
        Column::Grid(index) => roles[index].name().into(),
        Column::Id => "id".into(),
        Column::Note => "note".into(),
        Column::Hash => "sha".into(),
    });
    let header = String::from_utf8(header).unwrap() + "\n";
    Document {
        container: Container::Table,
        opening: if has_header { header } else { String::new() },
        records,
        separator: "\n",
        closing: "\n",
        has_crlf: choices.one_in(3),
        is_partial,
    }
}

/// Any of the three delimiters is quoted, so that the table's own is never in doubt.
fn quoted(field: Vec<u8>, is_forced: bool) -> Vec<u8> {
    if !is_forced && !field.iter().any(|byte| b",;\t\"\n".contains(byte)) {
        return field;
    }
    let parts: Vec<&[u8]> = field.split(|&byte| byte == b'"').collect();
    [b"\"", &parts.join(&b"\"\""[..])[..], b"\""].concat()
}
