//! Each flag that a help or a note names works when it is followed.

use std::collections::BTreeSet;

use crate::sandbox::Sandbox;

/// A command, and values for the advised flags that take one which the advice cannot know.
const CASES: [(&str, &str); 19] = [
    ("fixtures/part1.txt", ""),
    ("fixtures/part2.txt", ""),
    ("check fixtures/part1.txt", ""),
    ("check latin.txt", ""),
    ("check puzzle.txt", ""),
    ("convert one.csv --out one.json", ""),
    ("convert one.csv one.csv --out two.json", ""),
    ("titled.txt", ""),
    ("no-last-row.txt", ""),
    ("--partial sparse.txt", ""),
    ("--partial groups.txt", ""),
    ("check hidden.csv", ""),
    ("check lost.csv", ""),
    ("mixed.txt --max-errors 1", ""),
    ("--repair doubtful.txt", "--set 038"),
    ("fixtures/solved.txt new.txt", ""),
    ("--by random fixtures/solved.txt", ""),
    ("--explain one.csv", "--field grid --from line"),
    ("check http://127.0.0.1:PORT/", "--timeout 1"),
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let rows = sandbox.read("fixtures/soln1.txt");
    let word: String = rows.split_whitespace().collect();
    sandbox.stdout("sudoku-transpose -q --repair fixtures/part1.txt -o latin.txt 2> changes");
    sandbox.write("puzzle.txt", rows.replace(['1', '2', '3', '4'], "."));
    sandbox.write("doubtful.txt", rows.replace(['8', '9'], "."));
    sandbox.write("titled.txt", format!("Monday\n{rows}"));
    sandbox.stdout("cut -c 37- fixtures/solved.txt > no-last-row.txt");
    sandbox.write("one.csv", format!("id,grid\n1,{word}\n"));
    sandbox.write(
        "hidden.csv",
        format!("id,grid\n1,{word}\nfinal-answer-{word},{word}\n3,{word}\n")
            .replace("final-answer", "my-last-and-best"),
    );
    sandbox.write("lost.csv", format!("grid,other\n{word},{word}\n{word},\n"));
    sandbox.write("mixed.txt", format!("{word}\n{0}\n{0}\n", "1".repeat(81)));
    sandbox.write(
        "sparse.txt",
        "001 012 023 034 045 056 067 078 089 104\n002 011 023 034 045 056 067 078 089 104\n",
    );
    sandbox.write(
        "groups.txt",
        (0..9).map(|row| format!("{row}00 {row}10 {row}20\n")).collect::<String>(),
    );
    sandbox
}

#[test]
fn every_flag_that_is_advised_can_be_followed() {
    let (sandbox, mut followed) = (sandbox(), BTreeSet::new());
    let server = crate::server::listen(|mut stream| {
        drop(crate::server::reply(&mut stream, crate::server::answer("404 No", 0, "")))
    });
    for (command, values) in CASES {
        let command = command.replace("127.0.0.1:PORT", &server);
        let run = |arguments: &str| {
            sandbox.run(&format!("sudoku-transpose {arguments} --error-format short"))
        };
        let before = run(&command);
        for advice in before.stderr.split('`').filter(|quoted| quoted.starts_with("--")) {
            let flag = advice.split(' ').next().unwrap();
            let value = values.split_once(&format!("{flag} ")).filter(|_| flag == advice);
            let value = value.and_then(|(_, rest)| rest.split(' ').next()).unwrap_or_default();
            let command = command.replace(" new.txt", "").replace(" --max-errors 1", "");
            let after = run(&format!("{command} {advice} {value}"));
            let is_refused =
                after.stderr.contains("sudoku::usage") || after.stderr.starts_with("error:");
            assert!(!is_refused, "{command} {advice}: {after:?}");
            let is_information = values.contains("--from") || flag == "--timeout";
            assert!(is_information || after != before, "{command} {advice} changes nothing");
            followed.insert(flag.to_owned());
        }
    }
    let expected = "--column-base --field --from --max-errors --no-blocks --out --partial \
                    --repair --row-base --seed --set --skip-invalid --timeout --to";
    assert_eq!(Vec::from_iter(followed).join(" "), expected);
}

#[test]
fn the_command_that_mends_a_reference_works() {
    let sandbox = sandbox();
    sandbox.stdout("cp fixtures/part1.txt \"Ann's grid.txt\"");
    let ran =
        sandbox.run("sudoku-transpose check --error-format short --transpose-of Ann* latin.txt");
    let command =
        ran.stderr.split('`').find(|quoted| quoted.starts_with("sudoku-transpose ")).unwrap();
    assert_eq!((ran.status, sandbox.run(command).status), (2, 0));
    assert_eq!(
        sandbox.stdout("sudoku-transpose check --transpose-of mended.txt latin.txt 2> warning"),
        "Valid solution\n"
    );
}

#[test]
fn a_sound_table_of_pairs_gets_no_note() {
    let sandbox = sandbox();
    let pair = "$(tr -d '\\r\\n' < puzzle.txt),$(tr -d '\\r\\n' < fixtures/soln1.txt)";
    assert_eq!(
        sandbox.stdout(&format!("yes {pair} | head -n 3 | sudoku-transpose check")),
        "6 grids: 6 valid, 0 invalid\n"
    );
}

#[test]
fn a_reference_on_a_pipe_is_refused_before_a_second_input_needs_it() {
    let sandbox = sandbox();
    sandbox.stdout("cat latin.txt latin.txt > two.txt");
    let ran =
        sandbox.run("cat two.txt | sudoku-transpose check --expect /dev/stdin two.txt two.txt");
    assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("a pipe"), "{ran:?}");
    sandbox.stdout("sudoku-transpose check --expect two.txt two.txt two.txt");
    sandbox.stdout("cat two.txt | sudoku-transpose check --expect - two.txt");
    sandbox.stdout("cat latin.txt | sudoku-transpose check --expect - two.txt two.txt");
}

/// A data set of three records, with `P` and `S` for each one's puzzle and solution.
const DOUBTFUL_SETS: [(&str, [&str; 3]); 8] = [
    ("puzzle,solution\n", ["P,S", "P,", "P,S"]),
    ("puzzle,solution,note\n", ["P,S,easy", "P,S,see S too", "P,S,hard"]),
    ("puzzle,the mask,solution\n", ["P,M,S"; 3]),
    ("puzzle,rank,solution\n", ["P,R,S"; 3]),
    (
        "",
        [
            r#"{"puzzle": "P", "solution": "S"}"#,
            r#"{"puzzle": "P", "solution": null}"#,
            r#"{"puzzle": "P"}"#,
        ],
    ),
    (
        "",
        [
            r#"{"puzzle": "P", "solution": "S"}"#,
            r#"{"puzzle": "P", "solution": "S", "other": "S"}"#,
            r#"{"puzzle": "P", "solution": "S"}"#,
        ],
    ),
    (
        "",
        [
            r#"{"puzzle": "P", "solution": "S"}"#,
            r#"{"puzzle": "P", "solution": "S", "votes": V}"#,
            r#"{"puzzle": "P", "solution": "S"}"#,
        ],
    ),
    ("", [r#"{"game": {"the puzzle": "P", "solution": "S", "votes": V}}"#; 3]),
];

#[test]
fn no_advice_on_a_data_set_loses_a_record_or_parts_a_pair() {
    let sandbox = sandbox();
    let cells = |name: &str| String::from_iter(sandbox.read(name).split_whitespace());
    let [puzzle, solution] = ["puzzle.txt", "fixtures/soln1.txt"].map(cells);
    let transposed =
        |cells: &str| String::from_iter((0..81).map(|at| &cells[at % 9 * 9 + at / 9..][..1]));
    let mask = puzzle.replace(char::is_numeric, "1").replace('.', "0");
    for (header, records) in DOUBTFUL_SETS {
        let text = format!("{header}{}\n", records.join("\n"))
            .replace('V', "[8, 3, 9, 1, 7, 2, 6, 4, 5, 8, 2, 9, 3, 7, 1, 6, 4, 5]")
            .replace('R', &"112345678".repeat(9))
            .replace('M', &mask);
        let with = |puzzle: &str, solution: &str| text.replace('P', puzzle).replace('S', solution);
        let (before, after) =
            (with(&puzzle, &solution), with(&transposed(&puzzle), &transposed(&solution)));
        // A grid that a note quotes is left as it is.
        let after =
            after.replace(&format!("see {}", transposed(&solution)), &format!("see {solution}"));
        let run = |flags: &str| {
            sandbox.write("set", &before);
            (
                sandbox.run(&format!("sudoku-transpose --error-format short {flags} set -o set")),
                sandbox.read("set"),
            )
        };
        let (first, _) = run("");
        let advice =
            BTreeSet::from_iter(first.stderr.split('`').filter(|each| each.starts_with("--")));
        let results =
            Vec::from_iter(advice.iter().chain(&["--skip-invalid"]).map(|flags| run(flags).1));
        assert!(results.iter().all(|result| [&before, &after].contains(&result)), "{first:?}");
        assert!(first.status == 1 && results.contains(&after), "{first:?}");
    }
}

#[test]
fn a_field_of_grids_that_is_left_out_gets_one_warning() {
    let sandbox = sandbox();
    sandbox.stdout("sudoku-transpose convert --to json fixtures/pairs.csv > arrays");
    let arrays = sandbox.read("arrays");
    let [puzzle, solution] = [0, 1].map(|at| arrays.lines().nth(at).unwrap());
    sandbox.write(
        "lines.jsonl",
        format!("{{\"puzzle\": {puzzle}, \"solution\": {solution}}}\n").repeat(99),
    );
    sandbox
        .write("columns.json", format!("{{\"puzzle\": [{puzzle}], \"solution\": [{solution}]}}"));
    for input in ["fixtures/pairs.csv", "lines.jsonl", "columns.json"] {
        let flags = format!("-q --partial --error-format short --field puzzle {input}");
        let ran = sandbox.run(&format!("sudoku-transpose {flags}"));
        let is_warned = ran.stderr.contains("warning") && ran.stderr.contains("`solution`");
        assert!(ran.status == 0 && is_warned && ran.stderr.lines().count() == 1, "{ran:?}");
        sandbox.stdout(&format!("sudoku-transpose convert {flags}"));
    }
}

/// A sandbox in which `turns` has the puzzles and solutions of `pairs.csv` in turns, as `format`.
fn with_turns(format: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .stdout(&format!("sudoku-transpose convert --to {format} fixtures/pairs.csv > 'in turns'"));
    sandbox
}

/// The last thing that `stderr` puts in backticks.
fn advised(stderr: &str) -> &str {
    stderr.rsplit('`').nth(1).unwrap()
}

#[test]
fn puzzles_and_solutions_in_turns_get_one_symmetry_by_the_advised_way() {
    for format in ["line", "digits", "json", "json-array", "triplets", "boxed"] {
        let sandbox = with_turns(format);
        let before = sandbox.read("in turns");
        for by in ["canonical", "random --seed 1", "random --seed 1 --copies 2"] {
            let command = format!("sudoku-transpose --error-format short --partial --by {by}");
            let ran = sandbox.run(&format!("{command} --explain 'in turns' -o 'in turns'"));
            assert!(ran.status == 2 && ran.stderr.contains("records: puzzles and"), "{ran:?}");
            assert_eq!(sandbox.read("in turns"), before);
            assert_eq!(
                sandbox.stdout(&format!("{} | {command}", advised(&ran.stderr))),
                sandbox
                    .stdout(&format!("tail -n +2 fixtures/pairs.csv | cut -d, -f2,3 | {command}")),
            );
        }
        sandbox.stdout("sudoku-transpose --partial --by rotate-90 --skip-invalid 'in turns'");
    }
}

#[test]
fn one_of_a_pair_is_not_skipped_but_the_pair_is_by_the_advised_way() {
    for spoilt in 1..=4 {
        let sandbox = with_turns("line");
        let lines = Vec::from_iter(sandbox.read("in turns").lines().map(str::to_owned));
        sandbox.stdout(&format!("sed -i.old '{spoilt}s/^../77/' 'in turns'"));
        let before = sandbox.read("in turns");
        let command = "sudoku-transpose convert --error-format short --partial --skip-invalid";
        let ran = sandbox.run(&format!("{command} 'in turns' -o 'in turns'"));
        assert_eq!((ran.status, sandbox.read("in turns")), (2, before));
        let after = sandbox.run(&format!("{} | {command}", advised(&ran.stderr)));
        let sound = if spoilt > 2 { &lines[..2] } else { &lines[2..] };
        assert_eq!((after.status, after.stdout), (1, sound.join(",") + "\n"));
    }
}

#[test]
fn the_advice_for_a_file_of_bare_lines_gives_one() {
    let sandbox = with_turns("line");
    let command =
        "sudoku-transpose convert --partial --field puzzle fixtures/pairs.csv -o bank.sdm";
    let ran = sandbox.run(&format!("{command} --error-format short"));
    sandbox.stdout(&format!("{command} {}", advised(&ran.stderr)));
    assert_eq!(sandbox.read("bank.sdm"), sandbox.stdout("sed -n '1p;3p' 'in turns'"));
}

#[test]
fn answers_in_another_order_are_told_that_records_meet_by_position() {
    let sandbox = with_turns("line");
    sandbox.stdout("sed -n '1p;3p' in* > puzzles; sed -n '2p;4p' in* > solutions");
    sandbox.stdout("sed -n 4p in* > answers; sed -n 2p in* > first; cat first >> answers");
    for (reference, is_told) in
        [("--expect solutions", true), ("--puzzle puzzles", true), ("--expect first", false)]
    {
        let ran = sandbox
            .run(&format!("sudoku-transpose check --error-format short {reference} answers"));
        assert_eq!((ran.status, ran.stderr.contains("by position")), (1, is_told), "{ran:?}");
    }
}

#[test]
fn no_field_is_advised_that_would_leave_a_puzzle_in_a_key_unmoved() {
    let sandbox = with_turns("line");
    let text = sandbox.read("in turns");
    let [one, solved, other, also_solved] = Vec::from_iter(text.lines())[..] else { panic!() };
    let map = format!(r#"{{"{one}": "{solved}", "{other}": "{also_solved}"}}"#).replace('.', "0");
    for text in [format!("{{\"bank\": {map}}}"), map] {
        sandbox.write("map.json", text);
        let ran = sandbox.run("sudoku-transpose --error-format short map.json");
        assert!(ran.status == 1 && !ran.stderr.contains("--field"), "{ran:?}");
    }
}
