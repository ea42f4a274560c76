//! Each format as Windows, spreadsheets, programs and typists save it.

use fastrand::Rng;
use sudoku_transpose::{Format, Grid, Options};

use crate::grids::{for_seeds, puzzle, solved};

type Resave = fn(&str) -> Vec<u8>;

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> Vec<u8> {
    text.lines().enumerate().flat_map(|(at, line)| (change(at, line) + "\n").into_bytes()).collect()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(order).collect()
}

fn assert_read_alike(formats: &[Format], ways: &[Resave]) {
    for_seeds(20, |rng| {
        let full = solved(rng);
        for grid in [full, puzzle(&full, 30, rng)] {
            for (format, way) in formats.iter().flat_map(|f| ways.iter().map(move |way| (f, way))) {
                let saved = way(&grid.to_text(*format));
                let read = Options::new().partial(grid != full).parse(&saved);
                assert_eq!(read.map_err(|e| e.to_string()), Ok(grid), "{}", saved.escape_ascii());
            }
        }
    });
}

#[test]
fn every_format_survives_editors() {
    assert_read_alike(
        Format::ALL,
        &[
            |text| text.replace('\n', "\r\n").into(),
            |text| text.replace('\n', "\r").into(),
            |text| text.replace('\n', "\n\n").into(),
            |text| text.trim_end().into(),
            |text| format!("\u{feff}{text}").into(),
            |text| format!("{text}\x1a").into(),
            |text| utf16(text, u16::to_le_bytes),
            |text| utf16(text, u16::to_be_bytes),
            |text| each_line(text, |_, line| format!("  \t{line}  ")),
            |text| each_line(text, |_, line| format!("{line} # checked")),
            |text| text.replace(' ', "\u{a0}").into(),
            |text| format!("# 123 456 789\n// by hand\n{text}").into(),
            |text| format!("Grille n° 12, très facile\n\n{text}\nFin\n").into(),
            |text| [b"L\xF6sung 3\r\n", text.as_bytes()].concat(),
            |text| format!("[Puzzle]\n{text}").into(),
            |text| format!("1\n{text}").into(),
        ],
    );
}

#[test]
fn csv_survives_spreadsheets() {
    assert_read_alike(
        &[Format::Csv],
        &[
            |text| text.replace(',', ";").into(),
            |text| text.replace(',', "\t").into(),
            |text| text.replace(',', ", ").into(),
            |text| text.replace('0', "").into(),
            |text| text.trim_end().replace('\n', ",").into(),
            |text| format!("sep=;\n{}", text.replace(',', ";")).into(),
            |text| format!("A,B,C,D,E,F,G,H,I\n{text}").into(),
            |text| format!("1,2,3,4,5,6,7,8,9\n{text}").into(),
            |text| format!("My puzzle,,,,,,,,\n,,,,,,,,\n{text},,,,,,,,\n").into(),
            |text| each_line(text, |_, line| format!("{line},")),
            |text| each_line(text, |_, line| format!(",{line}")),
            |text| each_line(text, |_, line| format!("\"{}\"", line.replace(',', "\",\""))),
            |text| each_line(text, |_, line| line.replace(',', ".0,") + ".0"),
            |text| each_line(text, |_, line| line.replace(',', "E+00,") + "E+00"),
            |text| {
                let rows = each_line(text, |at, line| format!("{at},{line}"));
                [b",0,1,2,3,4,5,6,7,8\n".to_vec(), rows].concat()
            },
        ],
    );
}

#[test]
fn rows_survive_labels_marks_and_drawing() {
    assert_read_alike(
        &[Format::Digits, Format::Spaced],
        &[
            |text| each_line(text, |at, line| format!("{} {line}", at + 1)),
            |text| each_line(text, |at, line| format!("Row {at}: {line}")),
            |text| format!("[[{}]]", text.trim_end().replace('\n', "]\n [")).into(),
            |text| text.replace('.', "0").into(),
            |text| text.replace('.', "_").into(),
            |text| text.replace('.', "*").into(),
            |text| text.replace('.', "X").into(),
        ],
    );
    assert_read_alike(
        &[Format::Boxed],
        &[
            |text| text.replace('|', "│").replace('-', "─").replace('+', "┼").into(),
            |text| text.replace(' ', "").into(),
        ],
    );
}

#[test]
fn json_survives_other_programs() {
    assert_read_alike(
        &[Format::Json],
        &[
            |text| text.replace(',', ",\n  ").replace('[', "[\n").into(),
            |text| text.replace('0', "null").into(),
            |text| text.replace('5', "\"5\"").into(),
            |text| format!("{{\"name\": \"Ünal\", \"board\": {text}}}").into(),
            |text| format!("[{{\"grid\": {text}, \"level\": 3}}]").into(),
        ],
    );
}

#[test]
fn a_spreadsheet_error_in_a_cell_is_an_error_at_that_cell() {
    let csv = solved(&mut Rng::with_seed(1)).to_text(Format::Csv);
    for (at, column) in [(0, 1), (4, 5)] {
        for junk in ["#N/A", "#DIV/0!", "NaN", "5.5", "５"] {
            let text = format!("{}{junk}{}", &csv[..at], &csv[at + 1..]);
            let error = text.parse::<Grid>().unwrap_err();
            let [only] = error.diagnostics() else { panic!("{error}") };
            assert_eq!((only.labels()[0].line, only.labels()[0].column), (1, column), "{error}");
        }
    }
}
