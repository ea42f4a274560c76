//! What only happens on a terminal: the prompt, the drawn grid, the bar, escaping and wrapping.

use std::fs::OpenOptions;
use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use crate::sandbox::Sandbox;
use crate::terminal::Terminal;

/// Answers the prompt of `check`. Returns its status, and the screen up to there. Fails if any of
/// the answer was left for the shell.
fn answer_prompt(sandbox: &Sandbox, keys: &str) -> (i32, String) {
    let script = r#"sudoku-transpose check; status=$?
        printf next:; read -r line; echo "<$line>"; exit $status"#;
    let mut terminal = Terminal::start(sandbox, 80, script);
    terminal.wait_for("Enter filename: ");
    terminal.type_in(keys);
    let shown = terminal.wait_for("next:");
    terminal.type_in("mine\n");
    let (status, rest) = terminal.finish();
    assert_eq!(rest, "mine\n<mine>\n", "{keys:?}");
    (status, shown)
}

fn screen(sandbox: &Sandbox, columns: u16, script: &str) -> String {
    Terminal::start(sandbox, columns, script).finish().1
}

#[test]
fn the_prompt_takes_a_name_or_a_pasted_grid() {
    let sandbox = Sandbox::new();
    sandbox.write("my grid", sandbox.read("fixtures/solved.txt"));
    let mut answers =
        vec!["fixtures/solved.txt\n".into(), "'my grid' \n".into(), "~/my grid\n".into()];
    for format in ["line", "triplets", "json", "digits", "boxed"] {
        answers.push(sandbox.stdout(&format!("sudoku-transpose --to {format} 'my grid'")));
    }
    let rows = sandbox.stdout("sudoku-transpose --to csv 'my grid'");
    answers.extend([format!("Grid 01\n{rows}"), format!("\n{rows}\x04"), rows.trim_end().into()]);
    for keys in answers {
        let (status, shown) = answer_prompt(&sandbox, &keys);
        assert!(status == 0 && shown.ends_with("\nValid solution\n"), "{keys:?}: {shown}");
    }
}

#[test]
fn a_bad_answer_to_the_prompt_is_an_error_and_does_not_hang() {
    for (keys, status, said) in [
        ("\n", 2, "no file name was given"),
        ("\x04", 2, "no file name was given"),
        ("grid-20240101120000.txt\n", 2, "cannot read grid-2024"),
        ("546893217\n392174685\n817526934\n", 1, "Invalid solution"),
    ] {
        let (ended, shown) = answer_prompt(&Sandbox::new(), keys);
        assert!(ended == status && shown.contains(said), "{keys:?}: {shown}");
    }
}

#[test]
fn a_lone_grid_is_drawn_and_several_are_not() {
    let sandbox = Sandbox::new();
    let drawn = sandbox.stdout("sudoku-transpose --to boxed fixtures/solved.txt");
    assert_eq!(screen(&sandbox, 80, "sudoku-transpose fixtures/solved.txt"), drawn);
    sandbox.write("two", sandbox.read("fixtures/solved.txt").repeat(2));
    assert_eq!(
        screen(&sandbox, 80, "sudoku-transpose two"),
        sandbox.stdout("sudoku-transpose two")
    );
}

#[test]
fn escape_sequences_in_kept_text_are_shown_escaped() {
    let sandbox = Sandbox::new();
    let grid = sandbox.stdout("sudoku-transpose --to line fixtures/solved.txt");
    sandbox.write("data", format!("a\x1b[2Jb,{grid}").repeat(2));
    let shown = screen(&sandbox, 80, "sudoku-transpose data");
    assert!(shown.contains("x1b[2Jb,") && !shown.contains('\x1b'), "{shown:?}");
    assert!(sandbox.stdout("sudoku-transpose data").contains("a\x1b[2Jb,"));
}

#[test]
fn errors_are_coloured_unless_no_color_is_set() {
    let said = |set| screen(&Sandbox::new(), 80, &format!("{set} sudoku-transpose absent"));
    assert!(said("").contains("\x1b[") && !said("NO_COLOR=1").contains('\x1b'));
}

#[test]
fn a_note_wraps_to_a_narrow_terminal() {
    let script = "sudoku-transpose fixtures/part1-complete.txt > /dev/null";
    let shown = screen(&Sandbox::new(), 40, script);
    assert!(shown.starts_with("note: ") && shown.lines().count() > 1, "{shown}");
    assert!(shown.lines().all(|line| line.chars().count() <= 40), "{shown}");
}

#[test]
fn errors_wrap_to_a_narrow_terminal() {
    for script in ["check fixtures/part1.txt", "--repair fixtures/part2.txt > /dev/null"] {
        let shown = screen(&Sandbox::new(), 44, &format!("NO_COLOR=1 sudoku-transpose {script}"));
        assert_eq!(shown.matches("0 | ").count(), 1, "{shown}");
        assert!(shown.lines().all(|line| line.chars().count() <= 44), "{shown}");
    }
}

#[test]
fn a_long_run_shows_a_bar_and_clears_it() {
    /// Far more than the bar waits for.
    const MOST_GRIDS: usize = 2000;

    let sandbox = Sandbox::new();
    let grid = sandbox.stdout("mkfifo slow; sudoku-transpose --to line fixtures/solved.txt");
    let mut terminal = Terminal::start(&sandbox, 80, "sudoku-transpose check slow");
    let mut fifo = OpenOptions::new().write(true).open(sandbox.path("slow")).unwrap();
    let mut grids = 0;
    while grids < 2 || !terminal.has_shown(" read in ") {
        assert!(grids < MOST_GRIDS, "no bar appeared");
        fifo.write_all(grid.as_bytes()).unwrap();
        grids += 1;
        sleep(Duration::from_millis(50));
    }
    drop(fifo);
    let (status, shown) = terminal.finish();
    let (_, after_erasing) = shown.rsplit_once("\x1b[2K").unwrap();
    assert_eq!(
        (status, after_erasing),
        (0, &*format!("{grids} grids: {grids} valid, 0 invalid\n"))
    );
}
