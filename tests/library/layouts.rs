//! An input for each case of the row readers and the classifier that no property test is sure to meet.

use sudoku_transpose::{Format, Job, Options, Reader, Task};

use crate::grids::digits;
use crate::invariants::Outcome;

const SOLUTION: &str =
    "546893217392174685817526934769341852234785196185269743458612379921437568673958421";
/// Its fifth row is empty, and its first and last cells are.
const PUZZLE: &str =
    "040800217002104605807000004700001050000000000080260700450600309920400000603000020";
/// Its first row counts from 1 to 9.
const COUNTING: &str =
    "123456789456789132789231546271948653564312897938567421347125968695873214812694375";

/// Each row of `cells` on a line, spelt as `pattern`. There `v` is a cell, with `mark` for an empty
/// one, and `n` is the row's number from 1.
fn marked(cells: &str, pattern: &str, mark: &str) -> String {
    let line = |(row, number): (&[u8], u8)| {
        let mut values = row.iter().map(|&cell| char::from(cell).to_string().replace('0', mark));
        let spell = |letter| match letter {
            'v' => values.next().unwrap(),
            'n' => number.to_string(),
            other => other.to_string(),
        };
        pattern.chars().map(spell).collect::<String>() + "\n"
    };
    cells.as_bytes().chunks(9).zip(1..).map(line).collect()
}

fn rows(cells: &str, pattern: &str) -> String {
    marked(cells, pattern, "0")
}

const DIGITS: &str = "vvvvvvvvv";
const SPACED: &str = "v v v v v v v v v";
const COMMAS: &str = "v,v,v,v,v,v,v,v,v";

/// What `text` gives, grid by grid: `S`, `P` or `C` for the three above, or the first error.
fn read(text: &str, options: Options) -> String {
    let name = |grid: Result<sudoku_transpose::Grid, sudoku_transpose::Error>| match grid {
        Ok(grid) => match &*digits(&grid.rows()) {
            SOLUTION => "S".to_owned(),
            PUZZLE => "P".to_owned(),
            COUNTING => "C".to_owned(),
            other => other.to_owned(),
        },
        Err(error) => error.diagnostics()[0].problem().to_string(),
    };
    Vec::from_iter(Reader::new("input", text.as_bytes(), options.partial(true)).map(name))
        .join("; ")
}

fn assert_all(cases: &[(&str, String, &str)]) {
    let found =
        cases.iter().map(|(name, text, expected)| (name, read(text, Options::new()), expected));
    let wrong = Vec::from_iter(found.filter(|(_, found, expected)| found != *expected));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_line_is_split_into_its_label_and_its_cells() {
    assert_all(&[
        ("a sign amid cells", rows(SOLUTION, DIGITS).replacen('8', "=", 1), "`=` is not a cell"),
        ("tabs", marked(PUZZLE, "v\tv\tv\tv\tv\tv\tv\tv\tv", ""), "P"),
        ("aligned by tabs", rows(SOLUTION, "v\tv\tv\t\tv\tv\tv\t\tv\tv\tv"), "S"),
        ("a word among groups", format!("Difficult 5 of 900\n{}", rows(SOLUTION, DIGITS)), "S"),
        (
            "a word for a group",
            rows(SOLUTION, "vvv vvv vvv").replace("893", "two"),
            "`two` is not a cell",
        ),
        ("dots between cells", rows(PUZZLE, "v.v.v.v.v.v.v.v.v"), "P"),
        ("a label with a dot", rows(SOLUTION, "n. v v v v v v v v v"), "S"),
        ("a label with a letter", rows(SOLUTION, "Rn v v v v v v v v v"), "S"),
        ("groups of three", rows(PUZZLE, "n: vvv vvv vvv"), "P"),
        ("decimals", rows(SOLUTION, "v.0 v.0 v.0 v.0 v.0 v.0 v.0 v.0 v.0"), "S"),
    ]);
}

#[test]
fn a_value_moves_into_an_empty_field_inside_its_quotes_and_brackets() {
    let transposed = String::from_iter((0..81).map(|at| &PUZZLE[at % 9 * 9 + at / 9..][..1]));
    for pattern in [r#""v","v","v","v","v","v","v","v","v""#, "(v,v,v,v,v,v,v,v,v)"] {
        let job = Job::new(Task::Transpose, Options::new().partial(true));
        let out = Outcome::of(job, marked(PUZZLE, pattern, "").as_bytes()).out;
        assert_eq!(String::from_utf8(out).unwrap(), marked(&transposed, pattern, ""));
    }
}

#[test]
fn a_line_is_a_row_a_rule_or_a_title() {
    let (solution, spaced) = (rows(SOLUTION, DIGITS), rows(SOLUTION, SPACED));
    let names = Vec::from_iter((0..81).map(|at| format!("{at}"))).join(",");
    let flat = rows(SOLUTION, COMMAS).trim().replace('\n', ",");
    assert_all(&[
        ("a row of dashes for empty", marked(PUZZLE, SPACED, "-"), "P"),
        ("a count", format!("{solution}12\n{solution}"), "S; S"),
        ("a row with typos", spaced.replacen("5 4 6", "a b 6", 1), "`a` is not a cell"),
        (
            "a sparse row with typos",
            marked(PUZZLE, COMMAS, "").replacen("7,,,,,1", "7,,a,b,,1", 1),
            "`a` is not a cell",
        ),
        ("numbers above 81 columns", format!("{names}\n{flat}\n"), "S"),
        (
            "letters in a row of digits",
            solution.replacen("769341852", "76abcdef2", 1),
            "`a` is not a cell",
        ),
        ("a rule of stars", format!("{0}\n{solution}{0}\n", "*".repeat(20)), "S"),
        ("columns by name", format!("{spaced}C1: 5 3 8 7 2 1 4 9 6\n"), "S"),
        (
            "more words than cells",
            rows(&SOLUTION[..72], SPACED) + "1 or 2 or 3 or 4 or 5 may be in the last row\n",
            "this grid has 8 rows, not 9",
        ),
        ("an empty corner", format!(",{}\n{}", &names[2..], &flat), "S"),
    ]);
}

#[test]
fn the_lines_of_a_grid_are_told_from_those_around_it() {
    let (solution, spaced) = (rows(SOLUTION, DIGITS), rows(SOLUTION, SPACED));
    let (sparse, header) = (marked(PUZZLE, COMMAS, ""), "1 2 3 4 5 6 7 8 9\n");
    let bands = |text: &str| {
        Vec::from_iter(Vec::from_iter(text.lines()).chunks(3).map(|band| band.join("\n") + "\n"))
            .join("\n")
    };
    let drawn =
        marked(PUZZLE, "|v v v|v v v|v v v|", ".").replacen('\n', "\n|     |     |     |\n", 1);
    let in_code = format!("g = [{}]\n", rows(SOLUTION, "[v,v,v,v,v,v,v,v,v],").trim());
    let eight_rows = "this grid has 8 rows, not 9";
    assert_all(&[
        ("a split row", solution.replacen("769", "769\n", 1), "a row is split over two lines"),
        (
            "4×4 on a line",
            format!("{solution}\n1234341221434321\n"),
            "S; this grid is 4×4, not 9×9",
        ),
        ("a spreadsheet's margins", marked(SOLUTION, ",v,v,v,v,v,v,v,v,v", "").repeat(2), "S; S"),
        ("nine short rows", rows(&SOLUTION[..81], "vvvvvvvv"), "this grid is 9×8, not 9×9"),
        (
            "a header unlike the rows",
            format!("{header}{}", rows(SOLUTION, "v v v|v v v|v v v").repeat(2)),
            "S; S",
        ),
        ("a header above nine rows", format!("{header}{spaced}"), "S"),
        ("a header above a paragraph", format!("{header}{spaced}\n{header}{spaced}"), "S; S"),
        (
            "a header above an empty row",
            format!("x,1,2,3,4,5,6,7,8,9\n{}", marked(PUZZLE, "v,v,v,v,v,v,v,v,v,", "")),
            "P",
        ),
        (
            "a counting row after a grid",
            format!("{solution}{}546893217\n", rows(COUNTING, DIGITS)),
            "S; C; this grid has 1 row, not 9",
        ),
        ("an empty row in a spreadsheet", format!(",,,,,,,,\n{sparse},,,,,,,,\n"), "P"),
        ("a spacer in a drawing", drawn.rsplit_once("|6").unwrap().0.to_owned(), eight_rows),
        (
            "a count above empty rows",
            format!("1\n,,,,,,,,\n{}", rows(&SOLUTION[..63], COMMAS)),
            "this grid has 7 rows, not 9",
        ),
        (
            "a list above a grid",
            format!("digits = [1,2,3,4,5,6,7,8,9]\n\n{}", rows(PUZZLE, COMMAS)),
            "P",
        ),
        ("a list below a grid", format!("1\n{in_code}digits = [9,8,7,6,5,4,3,2,1]\n"), "S"),
        ("an id between grids", format!("{solution}A002\n{solution}"), "S; S"),
        (
            "an id above a pair",
            format!("{solution}A002\n1\n{}{solution}", rows(PUZZLE, DIGITS)),
            "S; P; S",
        ),
        (
            "an id above a lost row",
            format!("A002\n{}", rows(&SOLUTION[..63], DIGITS)),
            "this grid has 7 rows, not 9",
        ),
        (
            "bands apart",
            format!("{}\n{}", bands(&solution), bands(&solution).replacen("\n\n", "\n", 2))
                .replacen("\n\n546", "\n546", 1),
            "S; S",
        ),
        (
            "a repeated row after a grid",
            format!("{solution}{solution}546893217\n\n{solution}"),
            "S; S; this grid has 1 row, not 9; S",
        ),
        (
            "an empty row as a gap",
            format!("{},,,,,,,,\n{}", rows(&SOLUTION[..63], COMMAS), rows(SOLUTION, COMMAS)),
            "this grid has 7 rows, not 9; S",
        ),
    ]);
}

#[test]
fn a_line_is_classified_by_its_data() {
    let (solution, spaced) = (rows(SOLUTION, DIGITS), rows(SOLUTION, SPACED));
    let triplet = |(at, value): (usize, char)| format!("{} {} {value}\n", at / 9, at % 9);
    let triplets = String::from_iter(SOLUTION.char_indices().map(triplet));
    let packed = triplets.replace(' ', "");
    let array = format!(
        "[{}]",
        rows(SOLUTION, "[v,v,v,v,v,v,v,v,v],").replace('\n', "").trim_end_matches(',')
    );
    let nulls = marked(PUZZLE, "v,v,v,v,v,v,v,v,v,", "null").replace('\n', "");
    let cells = Vec::from_iter(SOLUTION.chars().map(String::from));
    let groups = rows(SOLUTION, "vvv vvv vvv").replace('\n', " ");
    assert_all(&[
        ("a prompt before a triplet", format!("Enter: {triplets}"), "S"),
        ("a prompt before a later triplet", triplets.replace("4 0 2", "Enter: 4 0 2"), "S"),
        (
            "labels before brackets",
            rows(SOLUTION, "Row n: [v,v,v,v,v,v,v,v,v]").replace("Row 4", "Row 7"),
            "this row should be labelled 4",
        ),
        (
            "a stray bracket",
            spaced.replacen("5 4 6 8", "x (4 6 8", 1).replace('x', "."),
            &format!("0{}", &SOLUTION[1..]),
        ),
        (
            "a seed above a lost row",
            format!("seed 123456789012\n{}", rows(&SOLUTION[..72], DIGITS)),
            "this grid has 8 rows, not 9",
        ),
        ("a seed in brackets", format!("{solution}seed(123456789012)\n{solution}"), "S; S"),
        ("an empty list", format!("{array}\n[]\n{array}\n"), "S; this grid has 0 cells, not 81; S"),
        ("a bracket too many", format!("{array}]\n"), "S; the JSON is broken: expected a value"),
        (
            "a list that starts with null",
            format!("[{nulls}]\n[{nulls} 5]\n"),
            "P; this grid has 82 cells, not 81",
        ),
        ("wrapped groups of three", format!("{}\n{}\n", &groups[..56], &groups[56..]), "S"),
        (
            "triplets after a word",
            packed.replace("001\n014\n", "").replace("005\n014\n", "cells 005 014\n"),
            "`cells` is not a triplet",
        ),
        ("numbered grids", format!("1\n{SOLUTION}\n2\n{SOLUTION}\n"), "S; S"),
        ("a cut-off puzzle", format!("{PUZZLE}\n002"), "P; a grid is missing from this line"),
        ("a size above triplets", format!("9 9\n{triplets}"), "S"),
        (
            "the short end of a list",
            format!(
                "array([{},\n{},\n{}], dtype=int8)\n",
                cells[..39].join(","),
                cells[39..78].join(","),
                cells[78..].join(",")
            ),
            "S",
        ),
    ]);
    let flat = format!("[{}]\n", cells.join(",")).repeat(2).replacen(']', "", 1);
    let forced = read(&flat, Options::new().format(Format::Json));
    assert_eq!(forced, "the JSON is broken: it ends too soon; S");
    let (nulls, options) =
        (format!("[{}]", nulls.trim_end_matches(',')), Options::new().partial(true));
    let mut records = Reader::new("input", nulls.as_bytes(), options).records();
    assert!(records.next().unwrap().is_ok());
    assert_eq!(records.format(), Some(Format::Json));
    assert_eq!(read(&format!("[7, \"{PUZZLE}\"]\n"), Options::new().field("2")), "P");
}

#[test]
fn a_layout_that_cannot_be_read_safely_is_named() {
    let with_spaces = marked(PUZZLE, DIGITS, " ").replace("         \n", "    5    \n");
    let cut = String::from_iter(with_spaces.lines().map(|row| format!("{}\n", row.trim_end())));
    let side_by_side = Vec::from_iter(PUZZLE.chars().chain(SOLUTION.chars()).map(String::from));
    let too_wide =
        "this table has 162 columns of cells, two grids side by side, which are not read";
    assert_all(&[
        ("trailing spaces were cut", cut, "these rows have lost their trailing spaces"),
        ("two grids on a row", format!("{}\n", side_by_side.join(",")).repeat(9), too_wide),
        ("the same between spaces", format!("{}\n", side_by_side.join(" ")).repeat(3), too_wide),
    ]);
}

#[test]
fn triplets_saved_as_json_are_read_in_the_format_that_their_error_names() {
    let triple = |(at, value): (usize, char)| format!("[{},{},{value}]", at / 9, at % 9);
    let text = format!("[{}]\n", Vec::from_iter(SOLUTION.char_indices().map(triple)).join(","));
    let error = Reader::new("input", text.as_bytes(), Options::new()).next().unwrap().unwrap_err();
    assert!(error.diagnostics()[0].help().unwrap().contains("Format::Triplets"), "{error:?}");
    assert_eq!(read(&text, Options::new().format(Format::Triplets)), "S");
}

#[test]
fn a_space_beside_a_field_of_81_characters_with_spaces_is_a_cell_too_many() {
    let spaces = PUZZLE.replace('0', " ");
    let gained = format!(" 4{}7", &spaces[2..]);
    let table = format!("id,grid\n1,{spaces}\n2,{gained}\n3,{spaces}\n");
    assert_all(&[("an extra last cell", table, "P; this grid has 82 cells, not 81; P")]);
}

#[test]
fn a_stray_row_takes_none_from_a_grid_that_has_an_empty_row() {
    for gap in ["", "# the next one"] {
        let text = format!("5,,,,9,4,,,\n{gap}\n{}", marked(PUZZLE, COMMAS, ""));
        assert_all(&[(gap, text, "this grid has 1 row, not 9; P")]);
    }
}

#[test]
fn a_frame_of_floats_with_gaps_is_read_between_bars() {
    let floats = marked(PUZZLE, "v.0|v.0|v.0|v.0|v.0|v.0|v.0|v.0|v.0", "?").replace("?.0", "");
    assert_all(&[("as pandas saves it", floats, "P")]);
}

#[test]
fn a_row_that_has_lost_its_closing_bracket_keeps_its_bullet() {
    let listed = rows(SOLUTION, "- [v, v, v, v, v, v, v, v, v]").replacen("2]\n", "2\n", 1);
    assert_all(&[("a YAML list", listed, "S")]);
}
