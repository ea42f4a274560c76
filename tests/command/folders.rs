//! A folder given to `check` stands for the grid files under it.

use crate::sandbox::Sandbox;

/// With a valid grid under each of these names in `class`.
fn sandbox(names: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!(
        "mkdir class; cd class; for name in {names}; do mkdir -p $(dirname $name); \
         sudoku-transpose ../fixtures/solved.txt -o $name; done"
    ));
    sandbox
}

#[test]
fn grid_files_are_checked_in_sorted_order() {
    let sandbox = sandbox("z.TXT b/2.csv.gz b/1.json a.sdm.zst .hidden.txt .git/a.txt notes.md");
    sandbox.stdout("cd class; ln -s z.TXT link.txt; ln -s .. b/loop.txt; mkfifo stalls.txt");
    let ran = sandbox.run("sudoku-transpose check --error-format short class");
    let verdicts = ["a.sdm.zst", "b/1.json", "b/2.csv.gz", "link.txt", "z.TXT"]
        .map(|name| format!("class/{name}: Valid solution\n"));
    assert_eq!((ran.status, ran.stdout), (0, verdicts.concat()));
    assert!(ran.stderr.starts_with("note: passed over class/b/loop.txt and 2 more"));
}

#[test]
fn a_lone_file_is_named_and_the_output_is_left_out() {
    let sandbox = sandbox("a.txt");
    sandbox.stdout("cd class; sudoku-transpose check . > marks.txt");
    assert_eq!(sandbox.read("class/marks.txt"), "./a.txt: Valid solution\n");
}

#[test]
fn a_symlink_to_the_folder_is_followed_and_a_broken_one_in_it_is_unreadable() {
    let sandbox = sandbox("b.txt");
    let ran = sandbox.run("ln -s absent class/a.txt; ln -s class .to; sudoku-transpose check .to");
    assert_eq!(ran.stdout, ".to/a.txt: Unreadable\n.to/b.txt: Valid solution\n");
    assert_eq!(ran.status, 2);
}

#[test]
fn a_folder_with_no_grid_file_says_what_was_looked_for() {
    let ran = sandbox("notes.md").run("sudoku-transpose check class fixtures/solved.txt");
    assert!(ran.stderr.contains("no grid file") && ran.stderr.contains(".csv"), "{ran:?}");
    assert_eq!((ran.status, ran.stdout.as_str()), (2, "fixtures/solved.txt: Valid solution\n"));
}

#[test]
fn only_check_takes_a_folder() {
    let ran = sandbox("a.txt").run("sudoku-transpose class");
    assert!(ran.status == 2 && ran.stderr.contains("is a directory"), "{ran:?}");
}

#[test]
fn what_was_handed_in_with_nothing_to_check_has_a_skipped_row() {
    let sandbox = sandbox("ann/grid.txt ann/Main.java bob/work/answer cy.md dee.csv");
    let ran = sandbox
        .run("sudoku-transpose check -q --report csv class | cut -d, -f 1,4; mkdir class/eve");
    let rows = "input,verdict\nclass/ann/grid.txt,valid\nclass/bob,skipped\nclass/cy.md,skipped\nclass/dee.csv,valid\n";
    assert_eq!(ran.stdout, rows);
    assert!(
        sandbox
            .stdout("sudoku-transpose check -q --report csv class")
            .contains("class/eve,,,skipped")
    );
}
