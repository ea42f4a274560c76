//! The table of what is timed, and how fast each should be.

use crate::checks;
use crate::forms;
use crate::row::{MILLION, Other, Row, Size};
use crate::targets::Target::{ByTheByte, OfTransposing, OneThreadTimesThePeer, TimesThePeer};
use crate::writers::{self, Writer};

/// For rows that take microseconds a record.
const FEW: Size = Size::Records(50_000);

const KEEPING_TEXT: Other = Other { args: &["--keep-text"], output: None, check: None };

/// The fastest input, against which the others are measured by the byte.
pub fn line() -> Row {
    Row::new("`line`", writers::line, &[TimesThePeer(20.0)]).with_peer(&["line"])
}

pub fn pairs() -> Row {
    Row::new("puzzle,solution CSV", writers::pair, &[TimesThePeer(14.0)])
        .with_header("quizzes,solutions\n")
        .with_peer(&["pairs"])
}

pub fn all() -> Vec<Row> {
    let formats = [a_grid_a_line(), nine_rows(), triplets(), tables(), json()];
    let tasks = [random(), canonical(), unique(), general()];
    [formats.concat(), tasks.concat()].concat()
}

fn a_grid_a_line() -> Vec<Row> {
    let in_order = writers::triplets::<b' '>;
    let shuffled = Row::new("triplets shuffled", writers::shuffled_triplets, &[]);
    let puzzles = Row::new("`line`, puzzles", writers::puzzle, &[]);
    let invalid = Row::new("`line`, all invalid", writers::invalid_line, &[TimesThePeer(3.0)]);
    vec![
        line(),
        Row::new("triplets in order", in_order, &[]).with_peer(&["triplets"]),
        Row { output: in_order, ..shuffled }.with_peer(&["triplets"]),
        pairs(),
        Row::new("`line`, CRLF", writers::line_with_crlf, &[]).with_peer(&["line"]),
        // The peer cannot check an unfinished grid.
        Row { size: MILLION, args: &["--partial"], ..puzzles },
        Row { output: |_| String::new(), status: 1, ..invalid }.with_peer(&["line"]),
    ]
}

fn nine_rows() -> Vec<Row> {
    let layouts: [(&str, Writer); 4] = [
        ("`digits`", writers::digits),
        ("`spaced`", writers::spaced),
        ("`csv`", writers::csv),
        ("`boxed`", writers::boxed),
    ];
    let variants = [("", false, Other::default()), (", titles", true, KEEPING_TEXT)];
    let rows = layouts.map(|(layout, write)| {
        variants.map(|(variant, has_titles, other)| {
            let row = Row::new(&[layout, variant].concat(), write, &[ByTheByte(4.0)]);
            Row { frame: ["", "\n", ""], has_titles, other, ..row }
        })
    });
    rows.concat()
}

fn triplets() -> Vec<Row> {
    let row = |name, write| Row {
        check: checks::same_digits,
        ..Row::new(name, write, &[ByTheByte(4.0)])
    };
    vec![
        row("triplets with tabs", writers::triplets::<b'\t'>),
        row("triplets with commas", writers::triplets::<b','>),
        row("triplets as `4 6 2`, one a line", writers::triplet_a_line),
    ]
}

fn tables() -> Vec<Row> {
    let row = |name, write| {
        Row::new(name, write, &[ByTheByte(4.0)]).with_header("id,puzzle,solution,note\n")
    };
    vec![
        row("table with `x` marks", writers::row_with_x_marks),
        row("table with quotes", writers::row_with_quotes),
        row("table with hashes", writers::row_with_hashes)
            .with_header("id,puzzle,solution,note,sha256\n"),
        row("table with notes in Chinese", writers::row_in_chinese),
        Row {
            args: &["check", "--field=prediction", "--expect-field=answer", "--report=csv"],
            check: checks::report,
            other: Other { check: Some(checks::report_of_any_release), ..Other::default() },
            status: 1,
            ..Row::new("report on predictions, 30% wrong", writers::prediction, &[ByTheByte(15.0)])
                .with_header("id,prediction,answer\n")
        },
    ]
}

fn json() -> Vec<Row> {
    let row = |name, write| Row::new(name, write, &[ByTheByte(6.0)]);
    let kept = |name, write| Row { other: KEEPING_TEXT, ..row(name, write) };
    let list = row("JSON arrays, one list", writers::json_element);
    vec![
        row("JSON arrays, one a line", writers::json_line),
        Row { frame: ["[", ",", "]\n"], check: checks::same_digits, ..list },
        kept("JSON Lines with arrays, members kept", writers::json_with_arrays),
        kept("JSON Lines with strings, members kept", writers::json_with_strings),
    ]
}

fn random() -> Vec<Row> {
    let row = |name: &str, records, args, peer| Row {
        name: name.to_owned(),
        size: Size::Records(records),
        args,
        check: checks::random_pairs,
        peer: Some((peer, checks::random_grids)),
        targets: &[TimesThePeer(10.0), OfTransposing(2.0)],
        ..pairs()
    };
    let once = &["--by", "random", "--seed", "1"];
    let copies = &["--by", "random", "--seed", "1", "--copies", "1000"];
    vec![
        row("random, a million pairs", 1_000_000, once, &["shuffle", "1"]),
        row("random, 1,000 copies of 1,000 pairs", 1000, copies, &["shuffle", "1000"]),
    ]
}

fn canonical() -> Vec<Row> {
    let row = |name, write, targets| Row {
        size: FEW,
        args: &["--by", "canonical"],
        threads: &["--threads", "2"],
        // The checks work from the input.
        output: |_| String::new(),
        check: forms::same_as_peer,
        peer: Some((&["canonical"], forms::same_as_peer)),
        ..Row::new(name, write, targets)
    };
    let puzzles = row("canonical, puzzles", forms::puzzle, &[TimesThePeer(10.0)]);
    vec![
        Row { args: &["--by", "canonical", "--partial"], check: forms::least_puzzles, ..puzzles },
        row("canonical, complete grids", forms::solution, &[TimesThePeer(2.0)]),
    ]
}

fn unique() -> Vec<Row> {
    let row = |name, records, write, targets| Row {
        size: Size::Distinct(records),
        args: &["check", "--unique"],
        output: |_| String::new(),
        check: checks::distinct_and_valid,
        peer: Some((&["unique"], checks::distinct_and_valid)),
        ..Row::new(name, write, targets)
    };
    let ahead_on_each_thread = &[TimesThePeer(1.8), OneThreadTimesThePeer(1.1)];
    vec![
        row("unique, minimal puzzles", 100_000, forms::minimal_puzzle, &[TimesThePeer(1.5)]),
        row("unique, hard puzzles", 2500, forms::hard_puzzle, ahead_on_each_thread),
    ]
}

/// Inputs and flags that the general reader serves.
fn general() -> Vec<Row> {
    let row = |name: &str, write, args| Row {
        size: FEW,
        args,
        ..Row::new(&format!("general: {name}"), write, &[])
    };
    let checked = |name, write, args| Row { check: checks::all_valid, ..row(name, write, args) };
    let held_to = |name, flag, write: Writer| Row {
        reference: Some((flag, write)),
        ..checked(name, writers::line, &["check"])
    };
    let csv = row("`csv` with empty cells", writers::csv_puzzle, &["--partial"]);
    let json = row("JSON arrays with `null`", writers::json_with_nulls, &["--partial"]);
    let triplets = row("triplets, text kept", writers::triplets::<b' '>, &["--keep-text"]);
    let with_zeros = Other { output: Some(writers::json_puzzle), ..Other::default() };
    let by_column = Other { output: Some(writers::triplets_by_column), ..Other::default() };
    let replies = &["check", "--field", "reply", "--expect-field", "solution"];
    vec![
        held_to("`check --expect`", "--expect", writers::line),
        held_to("`check --puzzle`", "--puzzle", writers::puzzle),
        row("`line` under changing titles", writers::titled_line, &[]),
        Row { frame: ["", "\n", ""], ..csv },
        Row { other: with_zeros, ..json },
        Row { other: by_column, ..triplets },
        checked("a model's replies", writers::reply, replies),
    ]
}
