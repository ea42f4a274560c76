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
            ("LONGEST_COUNT", below("12345"), "ok wrong_shape ok"),
            ("MOST_CELLS_IN_A_TITLE", below("Grid 1234567"), "ok ok"),
            ("MOST_CELLS_IN_A_TITLE", below("Grid 5 4 6 8 9 3 2 1"), "ok wrong_shape ok"),
            ("SHORTEST_WITH_A_TYPO", below("12a456"), "ok ok"),
            ("SHORTEST_WITH_A_TYPO", below("12a4567"), "ok wrong_shape ok"),
            ("MOST_TYPOS", below("for a,b in [(0,3),(3,6),(6,9)]:"), "ok ok"),
            ("MOST_TYPOS", below("5 4 one two 3 6 7 8 9"), "ok wrong_shape ok"),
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
            ("SHORTEST_WITH_TYPOS", beside(&format!("q{}", &word[..68])), "ok unread_grid"),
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
    let scattered =
        |count: usize| Vec::from_iter(all.iter().step_by(4).take(count).cloned()).join(" ");
    let zeros = |count: usize| {
        all.iter()
            .enumerate()
            .map(|(at, t)| if at < count { format!("{}0 ", &t[..2]) } else { format!("{t} ") })
            .collect()
    };
    assert_all(
        true,
        &[
            ("FEWEST_CLUES", format!("{0}\n{0}\n", scattered(16)), "duplicate_cell"),
            ("FEWEST_CLUES", format!("{0}\n{0}\n", scattered(17)), "ok ok"),
            ("FEWEST_LINES_STARTED_OVER", format!("{0}\n{0}\n", first(18)), "duplicate_cell"),
            ("FEWEST_LINES_STARTED_OVER", format!("{0}\n{0}\n", first(19)), "ok ok"),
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

/// The result of `text(last)` ends with `before`, and that of `text(last + 1)` with `after`. A result
/// is `ok` or the first message for each grid.
fn assert_turns(
    name: &str,
    last: usize,
    [before, after]: [&str; 2],
    text: impl Fn(usize) -> String,
) {
    assert_turns_with(Options::new(), name, last, [before, after], text);
}

fn assert_turns_with(
    options: Options,
    name: &str,
    last: usize,
    endings: [&str; 2],
    text: impl Fn(usize) -> String,
) {
    for (size, ending) in (last..).zip(endings) {
        let input = text(size);
        let results = Reader::new("input", input.as_bytes(), options.clone()).map(|grid| {
            grid.map_or_else(|error| error.diagnostics()[0].problem().to_string(), |_| "ok".into())
        });
        let result = format!("^{}", results.collect::<Vec<_>>().join(" "));
        assert!(result.ends_with(ending), "{name} at {size}: {result}");
    }
}

fn word() -> String {
    ROWS.replace('\n', "")
}

fn spaced(cells: &str) -> String {
    cells.replace("", " ").trim().to_owned()
}

fn triplets() -> Vec<String> {
    word().chars().enumerate().map(|(at, value)| format!("{}{}{value}", at / 9, at % 9)).collect()
}

#[test]
fn how_many_lines_and_cells_make_a_grid() {
    assert_turns("SHORTEST_WORD", 1, ["1 row, not 9 ok", "^ok ok"], |letters| {
        format!("{ROWS}\n{} 1 2 3 4 5 6\n\n{ROWS}", "q".repeat(letters))
    });
    let rows_then_two_grids =
        |rows: usize| format!("{}\n{ROWS}{ROWS}", &ROWS.repeat(2)[..10 * rows]);
    assert_turns("NEARLY_NINE", 6, ["6 rows, not 9", "7 rows, not 9 ok ok"], rows_then_two_grids);
    assert_turns("NEARLY_NINE", 11, ["11 rows, not 9 ok ok", "3 rows, not 9"], rows_then_two_grids);
    let block = |rows: usize, width: usize| (spaced(&"1".repeat(width)) + "\n").repeat(rows);
    assert_turns("SMALLEST_SIDE", 3, ["1 row, not 9", "4×4, not 9×9"], |side| {
        format!("{ROWS}\n{}", block(side, side))
    });
    assert_turns("MOST_LINES_OFF", 11, ["9×11, not 9×9", "no grid was found"], |width| {
        block(9, width)
    });
    assert_turns("WIDEST_ROW", 18, ["1 row, not 9", "19 cells, not 81"], |cells| {
        format!("{ROWS}\n{}\n", spaced(&word()[..cells]))
    });
    assert_turns("MOST_CELLS_IN_A_NAME", 3, ["^ok", "cells, not 81"], |digits| {
        format!("int{} = {}\n", "3".repeat(digits), spaced(&word()).replace(' ', ","))
    });
    assert_turns_with(
        Options::new().last(true),
        "FEWEST_CELLS_IN_AN_ATTEMPT",
        26,
        ["^ok", "27 cells, not 81"],
        |cells| format!("{}\nthen\n{}\n", word(), &word()[..cells]),
    );
}

#[test]
fn how_many_words_make_triplets() {
    let all = triplets();
    assert_turns_with(
        Options::new().partial(true),
        "FEWEST_SURE_TRIPLETS",
        3,
        ["from this line", "^ok ok"],
        |count| format!("{}\n{}\n", word(), all[..count].join(" ")),
    );
    assert_turns("FEWEST_CELLS_IN_DATA", 19, ["^ok", "is not a triplet"], |cells| {
        format!("{}\nchecked {}\n", all.join(" "), spaced(&"5".repeat(cells)))
    });
    assert_turns("MOST_RANGE_TYPOS", 3, ["out of range", "12×12, not 9×9"], |count| {
        let line = |(at, all): (usize, &String)| match at < count {
            true => spaced(&all[..2]) + " 12\n",
            false => spaced(all) + "\n",
        };
        all.iter().enumerate().map(line).collect()
    });
    // Lines that are too sparse to be detected get the advice to name their format.
    let sparse = "005 114 226 338\n001 112 223 334\n";
    assert!(
        Options::new()
            .partial(true)
            .parse(sparse)
            .unwrap_err()
            .to_string()
            .contains("a grid of its own")
    );
}

#[test]
fn text_or_binary_data() {
    let binary = "with no byte-order mark";
    let with_controls = |count: usize| format!("{ROWS}#{}", "\x01".repeat(count));
    assert_turns("MOST_STRAY_CONTROLS", 8, ["^ok", binary], with_controls);
    assert_turns("BYTES_PER_CONTROL", 199, [binary, "^ok"], |length| {
        format!("{:a<length$}", with_controls(10))
    });
}

#[test]
fn which_fields_hold_grids() {
    let word = word();
    assert_turns("SHORTEST_REMNANT", 3, ["holds no grid", "4 cells, not 81"], |cells| {
        format!("id,g\n1,{word}\n2,{}\n", &word[..cells])
    });
    assert_turns("MOST_ODD_ROWS", 3, ["holds no grid ok ok", "4 rows, not 9 ok ok"], |rows| {
        "1234567890\n".repeat(rows) + &format!("1,{word}\n").repeat(2)
    });
    assert_turns("MOST_OTHER_COLUMNS", 40, ["^ok ok ok", "3 rows, not 9"], |others| {
        format!("{}{}\n", "a,".repeat(others), spaced(&word).replace(' ', ",")).repeat(3)
    });
    let members = |count: usize, value: &dyn Fn(usize) -> String| {
        let members: Vec<String> =
            (0..count).map(|at| format!("\"k{at}\":{}", value(at))).collect();
        format!("{{{}}}\n", members.join(","))
    };
    assert_turns("MOST_REQUIRED", 64, ["holds no grid ok", "ok ok"], |count| {
        let grid = |_| format!("\"{word}\"");
        members(count, &grid) + &members(1, &grid)
    });
    assert_turns("FEWEST_KEYED_RECORDS", 3, ["^ok ok ok", "no value ok ok ok"], |count| {
        let grid = |at| {
            if at == 0 { marked(&word, 18, "0").replace(['3', '4'], "0") } else { word.clone() }
        };
        members(count, &|at| format!("{{\"g\":\"{}\"}}", grid(at)))
    });
    assert_turns("LONGEST_VALUE", 2, ["^ok ok ok", "^ok ok"], |length| {
        let marks = format!("\"{}\",", "q".repeat(length)).repeat(80) + "1";
        format!("{{\"m\":[{marks}],\"g\":\"{word}\",\"h\":\"{word}\"}}")
    });
    assert_turns("DEEPEST", 2, ["^ok", "no grid was found"], |depth| {
        let wrapped = |inner: String, _| serde_json::json!({"m": inner}).to_string();
        (0..depth).fold(ROWS.trim().replace('\n', " "), wrapped)
    });
    assert_turns("MOST_TYPOS", 17, ["is not a cell", "^ok"], |typos| {
        let typo = |at: usize| {
            (at.is_multiple_of(4) && at / 4 < typos).then(|| char::from(b'a' + at as u8 / 4))
        };
        let cells: Vec<char> =
            word.chars().enumerate().map(|(at, cell)| typo(at).unwrap_or(cell)).collect();
        let rows: Vec<String> =
            cells.chunks(9).map(|row| spaced(&String::from_iter(row))).collect();
        serde_json::json!({"g": word, "m": rows.join("\n")}).to_string()
    });
}

#[test]
fn what_the_audit_takes_for_a_grid() {
    let (word, found) = (word(), "was not read ok");
    let as_a_key = |key: String| format!("{{\"{key}\": 1, \"g\": \"{word}\"}}");
    assert_turns("FEWEST_CLUES", 16, ["^ok", found], |clues| {
        as_a_key(format!("{:0<81}", &word[..clues]))
    });
    // One row is left out as the place of a slip.
    assert_turns("VALUES_PER_REPEAT", 3, [found, "^ok"], |slips| {
        let source = |at: usize| at + usize::from(at.is_multiple_of(10) && at / 10 < slips);
        as_a_key((0..81).map(|at| &word[source(at)..][..1]).collect())
    });
    assert_turns("MOST_MARKS_BESIDE", 3, [found, "^ok"], |marks| {
        let cells = word.replace('2', ".") + &".".repeat(marks);
        as_a_key(cells.chars().flat_map(|cell| [cell, ' ']).collect())
    });
}
