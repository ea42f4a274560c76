//! With no flag, only the cells change, and no field is dropped.

use crate::sandbox::Sandbox;

const GRID: &str =
    "546893217392174685817526934769341852234785196185269743458612379921437568673958421";

fn transposed(cells: &str) -> String {
    (0..81).map(|at| &cells[at % 9 * 9 + at / 9..][..1]).collect()
}

fn rows(cells: &str, between_cells: &str, between_rows: &str) -> String {
    let row = |row: usize| {
        Vec::from_iter((0..9).map(|at| &cells[9 * row + at..][..1])).join(between_cells)
    };
    Vec::from_iter((0..9).map(row)).join(between_rows)
}

fn array(cells: &str) -> String {
    format!("[[{}]]", rows(cells, ",", "],["))
}

fn triplets(cells: &str, base: usize, between_rows: &str) -> String {
    let triplet = |at: usize| format!("{}{}{}", at / 9 + base, at % 9 + base, &cells[at..=at]);
    let row = |row: usize| Vec::from_iter((9 * row..9 * row + 9).map(triplet)).join(" ");
    Vec::from_iter((0..9).map(row)).join(between_rows)
}

#[test]
fn a_file_is_replaced_in_its_own_numbering_line_ends_mark_and_compression() {
    let text = |cells: &str| format!("\u{feff}Zoé\r\n{}\r\n", triplets(cells, 1, "\r\n"));
    let sandbox = Sandbox::new();
    sandbox.write("plain", text(GRID));
    let script =
        "gzip < plain > a; sudoku-transpose --row-base 1 --column-base 1 a -o a; gzip -d < a";
    assert_eq!(sandbox.stdout(script), text(&transposed(GRID)));
}

#[test]
fn utf_16_comes_out_as_utf_8_with_a_mark() {
    let text = |cells: &str| format!("\u{feff}name,grid\nZoé,{cells}\n");
    let sandbox = Sandbox::new();
    sandbox.write("a", Vec::from_iter(text(GRID).encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(sandbox.stdout("sudoku-transpose a"), text(&transposed(GRID)));
}

#[test]
fn triplets_go_on_one_line_and_the_text_around_them_stays() {
    let text = |cells: &str, between: &str| {
        format!("Monday\r\n{} # easy\r\n", triplets(cells, 0, between)).repeat(30)
    };
    let sandbox = Sandbox::new();
    sandbox.write("a", text(GRID, "\r\n"));
    assert_eq!(sandbox.stdout("sudoku-transpose a"), text(&transposed(GRID), " "));
}

#[test]
fn an_extension_asks_for_its_format_unless_the_input_fits_it() {
    let moved = transposed(GRID);
    let record = |cells: &str| format!("{{\"id\": 7, \"grid\": {}}}", array(cells));
    for (input, out, expected) in [
        (format!("{GRID}\n"), "b.json", array(&moved) + "\n"),
        (format!("{GRID}\n{GRID}\n"), "b.json", format!("[{0},\n {0}]\n", array(&moved))),
        (format!("[{}]", record(GRID)), "b.json", format!("[{}]", record(&moved))),
        (format!("{0}\n{0}\n", record(GRID)), "b.jsonl", format!("{0}\n{0}\n", record(&moved))),
        (rows(GRID, ",", "\n"), "b.tsv", rows(&moved, "\t", "\n") + "\n"),
        (format!("id;grid\n1;{GRID}\n"), "b.csv", format!("id;grid\n1;{moved}\n")),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a", &input);
        assert_eq!(
            sandbox.stdout(&format!("sudoku-transpose a -o {out}; cat {out}")),
            expected,
            "{input}"
        );
    }
}

#[test]
fn no_field_is_dropped_and_no_header_repeated_unless_to_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "late.csv",
        format!("grid,note\n{}{GRID},hard\n", format!("{GRID},\n").repeat(2000)),
    );
    sandbox.write("other.csv", format!("id,grid\n1,{GRID}\n"));
    sandbox.write("ids.jsonl", format!("{{\"id\": 1, \"grid\": \"{GRID}\"}}\n").repeat(2));
    sandbox.write("plain.txt", format!("{GRID}\n"));
    sandbox.write("spaced.txt", format!("id grid\nno1 {GRID}\n"));
    sandbox.write("rows.txt", rows(GRID, "", "\n"));
    sandbox.write("titled.txt", format!("Monday\n{GRID}\n"));
    sandbox.write("list.json", format!("[\n {{\"id\": 1, \"grid\": \"{GRID}\"}}\n]\n"));
    for arguments in [
        "spaced.txt -o b.json",
        "rows.txt spaced.txt -o b.txt",
        "rows.txt titled.txt -o b.txt",
        "ids.jsonl list.json -o b.jsonl",
        "list.json list.json -o b.json",
        "late.csv -o b.json",
        "ids.jsonl -o b.json",
        "ids.jsonl -o b.csv",
        "other.csv late.csv -o b.csv",
        "other.csv plain.txt -o b.csv",
        "plain.txt ids.jsonl -o b.txt",
    ] {
        let ran =
            sandbox.run(&format!("sudoku-transpose {arguments}; status=$?; ls b.*; exit $status"));
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("`--to "),
            "{arguments}: {ran:?}"
        );
        sandbox.stdout(&format!("sudoku-transpose {arguments} --to json && rm b.*"));
    }
    let joined = sandbox.stdout("sudoku-transpose ids.jsonl plain.txt");
    assert_eq!(joined.lines().last(), Some(&*array(&transposed(GRID))));
}

#[test]
fn a_json_file_is_not_replaced_by_two_documents() {
    let (sandbox, list) = (Sandbox::new(), format!("[{{\"id\": 1, \"grid\": \"{GRID}\"}}]\n"));
    sandbox.write("a.json", &list);
    sandbox.write("b.json", &list);
    let ran = sandbox.run("sudoku-transpose a.json b.json -o a.json");
    assert!(ran.status == 2 && ran.stderr.contains("`--to json-array`"), "{ran:?}");
    assert_eq!(sandbox.read("a.json"), list);
}

#[test]
fn a_number_that_would_start_with_zero_gets_quotes() {
    let puzzle = GRID.replace('7', "0");
    let puzzle = puzzle.replace('3', "0");
    let sandbox = Sandbox::new();
    sandbox.write("a", format!("{{\"grid\": {puzzle}}}\n").repeat(20));
    let mirrored: String =
        rows(&puzzle, "", " ").split(' ').flat_map(|row| row.chars().rev()).collect();
    let expected = format!("{{\"grid\": \"{mirrored}\"}}\n").repeat(20);
    assert_eq!(sandbox.stdout("sudoku-transpose --partial --by mirror a"), expected);
}

#[test]
fn json_by_columns_is_checked_in_pairs() {
    let (puzzle, other) = (GRID.replace(['1', '2', '3'], "0"), transposed(GRID));
    for (wrong, key) in (0..3).zip(["", "id-", "v1."]).chain([(1, ""), (2, ""), (0, "x")]) {
        let column = |grid: &dyn Fn(usize) -> String, order: [usize; 3]| {
            order.map(|at| format!("\"{key}{at}\": \"{}\"", grid(at))).join(", ")
        };
        let puzzles = column(&|_| puzzle.clone(), [0, 1, 2]);
        let solutions =
            column(&|at| if at == wrong { other.clone() } else { GRID.into() }, [2, 0, 1]);
        let sandbox = Sandbox::new();
        sandbox.write("a", format!("{{\"puzzle\": {{{puzzles}}}, \"solution\": {{{solutions}}}}}"));
        let ran = sandbox.run("sudoku-transpose check --partial a");
        assert!(
            ran.stdout == "6 grids: 5 valid, 1 invalid\n" && ran.stderr.contains("clue_mismatch"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_file_that_is_too_large_gets_advice_about_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("a", format!("{GRID}\n").repeat(100));
    let ran =
        sandbox.run("trap '' XFSZ; ulimit -f 1; sudoku-transpose --error-format short a -o b");
    assert!(
        ran.status == 2 && ran.stderr.contains("ulimit") && !ran.stderr.contains("folder"),
        "{ran:?}"
    );
}

#[test]
fn the_copies_of_a_lone_record_are_one_json_document() {
    let record = format!("{{\"id\": 7, \"grid\": \"{GRID}\"}}");
    for text in [format!("{record}\n"), format!("[{record}]")] {
        let sandbox = Sandbox::new();
        sandbox.write("a.json", text);
        let ran =
            sandbox.run("sudoku-transpose --by random --copies 3 a.json -o b.json; cat b.json");
        let copies: Vec<serde_json::Value> = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(Vec::from_iter(copies.iter().map(|copy| &copy["id"])), [7, 7, 7]);
    }
}

#[test]
fn a_few_records_under_their_ids_are_checked_in_pairs() {
    let (puzzle, other) = (GRID.replace(['1', '2', '3'], "0"), transposed(GRID));
    let record = |solution: &str| format!("{{\"p\": \"{puzzle}\", \"s\": \"{solution}\"}}");
    let another = record(GRID).replace('0', "x").replacen('5', "x", 1);
    let sandbox = Sandbox::new();
    sandbox.write("a", format!("{{\"0\": {another}, \"1\": {}}}", record(&other)));
    let ran = sandbox.run("sudoku-transpose check --partial a");
    assert!(
        ran.stdout == "4 grids: 3 valid, 1 invalid\n" && ran.stderr.contains("clue_mismatch"),
        "{ran:?}"
    );
}
