//! Each threshold of detection, from both sides.

use sudoku_transpose::{Options, Reader};

const ROWS: &str = "546893217\n392174685\n817526934\n769341852\n234785196\n\
                    185269743\n458612379\n921437568\n673958421\n";

/// `ok` or the first error's code, for each grid.
fn verdicts(text: &str, partial: bool) -> String {
    let reader = Reader::new("input", text.as_bytes(), Options::new().partial(partial));
    let verdict = |grid: Result<_, sudoku_transpose::Error>| match grid {
        Ok(_) => "ok",
        Err(error) => &error.diagnostics()[0].problem().code()["sudoku::".len()..],
    };
    reader.map(verdict).collect::<Vec<_>>().join(" ")
}

fn assert_all(partial: bool, cases: &[(&str, String, &str)]) {
    let found =
        cases.iter().map(|(name, text, expected)| (name, verdicts(text, partial), expected));
    let wrong: Vec<_> = found.filter(|(_, found, expected)| found != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// `text` with `mark` for its first `count` digits that are 1 or 2.
fn marked(text: &str, count: usize, mark: &str) -> String {
    text.replacen(['1', '2'], mark, count)
}

#[test]
fn a_title_a_count_or_a_row() {
    let above = |line: &str| format!("{line}\n{ROWS}");
    let below = |line: &str| format!("{ROWS}\n{line}\n\n{ROWS}");
    assert_all(
        false,
        &[
            ("LONGEST_FIRST_COUNT", above("1000000"), "ok"),
            ("LONGEST_FIRST_COUNT", above("10000000"), "wrong_shape"),
            ("LONGEST_COUNT", below("1234"), "ok ok"),
            ("LONGEST_COUNT", below("12345"), "ok wrong_shape"),
            ("MOST_CELLS_IN_A_TITLE", below("Grid 1234567"), "ok ok"),
            ("MOST_CELLS_IN_A_TITLE", below("Grid 5 4 6 8 9 3 2 1"), "ok wrong_shape"),
            ("SHORTEST_WITH_A_TYPO", below("12a456"), "ok ok"),
            ("SHORTEST_WITH_A_TYPO", below("12a4567"), "ok wrong_shape"),
            ("MOST_TYPOS", below("for a,b in [(0,3),(3,6),(6,9)]:"), "ok ok"),
            ("MOST_TYPOS", below("5 4 one two 3 6 7 8 9"), "ok wrong_shape"),
            ("MAJORITY", format!("{ROWS}\nTitle\n{}", "12a\n".repeat(4)), "ok"),
            ("MAJORITY", format!("{ROWS}\nTitle\n{}", "12a\n".repeat(5)), "ok wrong_shape"),
        ],
    );
}

#[test]
fn a_word_that_is_a_grid_or_other_text() {
    let word = ROWS.replace('\n', "");
    let beside = |other: &str| format!("{word} {other}\n");
    assert_all(
        true,
        &[
            ("MOST_FIRST_COUNTS", "7\n".repeat(4) + &word, "ok"),
            ("MOST_FIRST_COUNTS", "7\n".repeat(5) + &word, "wrong_shape ok"),
            ("FEWEST_CELLS", beside(&word[..39]), "ok"),
            ("FEWEST_CELLS", beside(&word[..40]), "ok wrong_shape"),
            ("SHORTEST_WITH_TYPOS", beside(&format!("q{}", &word[..68])), "ok"),
            ("SHORTEST_WITH_TYPOS", beside(&format!("q{}", &word[..69])), "ok wrong_shape"),
            ("FEWEST_CLUES", beside(&format!("{}{}", &word[..16], "ab".repeat(32) + "c")), "ok"),
            (
                "FEWEST_CLUES",
                beside(&format!("{}{}", &word[..17], "ab".repeat(32))),
                "ok malformed",
            ),
            ("FEWEST_OWN_MARKS", marked(ROWS, 9, "e"), "malformed"),
            ("FEWEST_OWN_MARKS", marked(ROWS, 10, "e"), "ok"),
            ("LONGEST_MARK", marked(&ROWS.replace("", " "), 12, "unknown"), "ok"),
            ("LONGEST_MARK", marked(&ROWS.replace("", " "), 12, "notknown"), "malformed"),
        ],
    );
}

#[test]
fn triplets_that_are_one_grid_or_two() {
    let cells = ROWS.replace('\n', "");
    let all: Vec<String> =
        cells.chars().enumerate().map(|(at, v)| format!("{}{}{v}", at / 9, at % 9)).collect();
    let first = |count: usize| all[..count].join(" ");
    let zeros = |count: usize| {
        all.iter()
            .enumerate()
            .map(|(at, t)| if at < count { format!("{}0 ", &t[..2]) } else { format!("{t} ") })
            .collect()
    };
    assert_all(
        true,
        &[
            ("HALF_A_GRID", format!("{0}\n{0}\n", first(40)), "duplicate_cell"),
            ("HALF_A_GRID", format!("{0}\n{0}\n", first(41)), "ok ok"),
        ],
    );
    assert_all(
        false,
        &[
            ("MOST_ZERO_TYPOS", zeros(3), "out_of_range"),
            ("MOST_ZERO_TYPOS", zeros(4), "missing_cells"),
        ],
    );
    for (others, is_mended) in [(2, true), (3, false)] {
        let text = format!("{}\n{}\n", first(81), ["012", "023", "034"][..others].join(" "));
        assert_eq!(
            Options::new().repair(true).parse(text).is_ok(),
            is_mended,
            "FEWEST_IN_A_SECOND_GRID"
        );
    }
}

#[test]
fn an_array_that_is_a_grid_or_other_data() {
    let word = ROWS.replace('\n', "");
    let with_list = |length: usize| {
        format!("{{\"g\": \"{word}\", \"more\": [{}]}}", vec!["1"; length].join(","))
    };
    let nested = |depth: usize| {
        format!("{{\"g\": \"{word}\", \"deep\": {}{}}}", "[".repeat(depth), "]".repeat(depth))
    };
    assert_all(
        false,
        &[
            ("MOST_ITEMS_OFF", with_list(78), "ok"),
            ("MOST_ITEMS_OFF", with_list(79), "ok wrong_shape"),
            ("DEEPEST", nested(63), "ok"),
            ("DEEPEST", nested(64), "malformed"),
        ],
    );
}
