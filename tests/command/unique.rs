//! `--unique`, with pairs, reports and the other checks.

use crate::sandbox::Sandbox;

const SOLUTION: &str =
    "546893217392174685817526934769341852234785196185269743458612379921437568673958421";

/// A proper puzzle, one in which 1 and 2 can swap, and one whose first cell can take no value.
fn bank() -> [String; 3] {
    [
        SOLUTION.replace('1', "."),
        SOLUTION.replace(['1', '2'], "."),
        format!(".46893217{:.<72}", "5"),
    ]
}

#[test]
fn each_improper_puzzle_is_named_in_every_format_and_can_be_skipped() {
    let sandbox = Sandbox::new();
    sandbox.write("bank", (bank().join("\n") + "\n").repeat(40));
    for format in ["line", "digits", "csv", "json", "json-array"] {
        sandbox.stdout(&format!("sudoku-transpose convert --partial --to {format} bank -o a"));
        let report = sandbox.run("sudoku-transpose check --unique --report csv a").stdout;
        let codes: Vec<&str> =
            report.lines().skip(1).map(|row| row.split(',').nth(4).unwrap()).collect();
        assert_eq!(
            codes,
            ["", "sudoku::several_solutions", "sudoku::no_solution"].repeat(40),
            "{format}"
        );
        assert!(report.contains("row 0, column 0") && report.contains("can be 1 or 2"), "{report}");
    }
    let kept = sandbox.run("sudoku-transpose convert --unique --distinct --skip-invalid bank");
    assert_eq!((kept.status, kept.stdout), (1, bank()[0].clone() + "\n"));
}

/// Under `--unique` the first chunks are small, so these few puzzles are shared among threads.
#[test]
fn a_short_collection_gives_the_same_on_any_number_of_threads() {
    let (sandbox, bank, mut rng) = (Sandbox::new(), bank(), fastrand::Rng::with_seed(1));
    let kinds = Vec::from_iter((0..900).map(|_| rng.usize(..20).saturating_sub(17)));
    sandbox.write("bank", String::from_iter(kinds.iter().map(|&kind| bank[kind].clone() + "\n")));
    let proper = kinds.iter().filter(|&&kind| kind == 0).count();
    for format in ["line", "boxed", "json-array"] {
        sandbox.stdout(&format!("sudoku-transpose convert --partial --to {format} bank -o a"));
        let convert = "sudoku-transpose convert --unique --skip-invalid --to line a --threads";
        let [one, three] = [1, 3].map(|threads| sandbox.run(&format!("{convert} {threads}")));
        assert_eq!(one.stdout, format!("{}\n", bank[0]).repeat(proper), "{format}");
        assert_eq!((three.status, three.stdout, three.stderr), (1, one.stdout, one.stderr));
    }
}

#[test]
fn the_puzzle_of_a_pair_is_covered_and_an_answer_still_needs_every_cell() {
    let (sandbox, [proper, loose, _]) = (Sandbox::new(), bank());
    sandbox.write("pairs", format!("puzzle,solution\n{proper},{SOLUTION}\n{loose},{SOLUTION}\n"));
    assert_eq!(
        sandbox.run("sudoku-transpose check --unique pairs").stdout,
        "4 grids: 3 valid, 1 invalid\n"
    );
    sandbox.write("proper", proper);
    sandbox.write("loose", loose);
    sandbox.write("solution", SOLUTION);
    for (arguments, status) in [
        ("--puzzle proper solution", 0),
        ("--puzzle proper proper", 1),
        ("--puzzle loose solution", 2),
        ("--no-blocks proper", 2),
    ] {
        assert_eq!(
            sandbox.run(&format!("sudoku-transpose check --unique {arguments}")).status,
            status,
            "{arguments}"
        );
    }
}
