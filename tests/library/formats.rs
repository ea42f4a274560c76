use sudoku_transpose::{Format, Grid, Options, Problem, Reader};

use crate::grids::{for_seeds, pick, puzzle, solved};

fn first_problem(options: Options, text: &str) -> Problem {
    options.parse(text).unwrap_err().diagnostics()[0].problem().clone()
}

#[test]
fn every_writer_reads_back_full_or_partial() {
    for_seeds(400, |rng| {
        let clues = if rng.bool() { 81 } else { rng.usize(..81) };
        let grid = puzzle(&solved(rng), clues, rng);
        for &format in Format::ALL {
            let text = grid.to_text(format);
            let options = Options::new().partial(clues < 81);
            assert_eq!(options.parse(&text).ok(), Some(grid), "{text}");
            assert_eq!(options.format(format).parse(&text).ok(), Some(grid), "{text}");
        }
    });
}

#[test]
fn the_order_and_wrapping_of_triplets_do_not_matter() {
    for_seeds(300, |rng| {
        let grid = solved(rng);
        let text = grid.to_text(Format::Triplets);
        let mut triplets: Vec<&str> = text.split_whitespace().collect();
        rng.shuffle(&mut triplets);
        let (width, between) = (rng.usize(1..=81), pick(rng, &[" ", "\t", ", ", ";", "\u{a0}"]));
        let text: String = triplets.chunks(width).map(|line| line.join(between) + "\n").collect();
        assert_eq!(text.parse::<Grid>().ok(), Some(grid), "{text}");
    });
}

#[test]
fn any_one_character_typo_in_triplets_is_refused_with_a_label_on_it() {
    for_seeds(3, |rng| {
        let clean = solved(rng).to_text(Format::Triplets);
        for (at, old) in clean.trim_end().char_indices() {
            let replaced = "0123456789lO.-#/é".chars().filter(|&new| new != old);
            let typos = replaced.map(String::from).chain([String::new(), format!("{old}7")]);
            for typo in typos.chain((old != ' ').then(|| " ".to_owned())) {
                let text = format!("{}{typo}{}", &clean[..at], &clean[at + 1..]);
                let error = text.parse::<Grid>().expect_err(&text);
                let mut labels = error.diagnostics().iter().flat_map(|each| each.labels());
                // A character that was lost is next to its label, not under it.
                let covers = |label: &sudoku_transpose::Label| {
                    (label.column - 1..=label.column + label.length).contains(&(at + 1))
                };
                assert!(labels.any(covers), "column {}: {text}{error}", at + 1);
            }
        }
    });
}

#[test]
fn a_letter_for_a_digit_is_never_read_in_silence() {
    let letters: Vec<char> = ('a'..='w').chain('A'..='W').chain("yzéß".chars()).collect();
    for_seeds(600, |rng| {
        let clues = pick(rng, &[81, 81, 50, 30]);
        let grids = [(); 2].map(|()| puzzle(&solved(rng), clues, rng));
        let count = rng.usize(1..=2);
        for &format in Format::ALL {
            let mut text: String = grids[..count].iter().map(|grid| grid.to_text(format)).collect();
            let digits: Vec<usize> = text.match_indices(char::is_numeric).map(|at| at.0).collect();
            let random = pick(rng, &digits);
            let at = pick(rng, &[digits[0], digits[digits.len() - 1], random, random]);
            let letter = pick(rng, &letters);
            text.replace_range(at..=at, &letter.to_string());
            let mut reader = Reader::new("input", text.as_bytes(), Options::new().partial(true));
            assert!(reader.any(|grid| grid.is_err()), "{text}");
        }
    });
}

#[test]
fn groups_of_three_are_rows_or_triplets_whichever_reads_clean() {
    let options = Options::new().partial(true);
    let rows = "040 500 060\n000 000 000\n100 000 002\n".to_owned() + &"000 000 000\n".repeat(6);
    assert_eq!(options.parse(&rows).unwrap().rows()[0], [0, 4, 0, 5, 0, 0, 0, 6, 0]);

    let both = "210 740 500\n800 600 400\n736 250 080\n540 839 200\n370 560 100\n\
                450 010 820\n680 307 000\n160 070 040\n020 480 310\n";
    for format in [Format::Digits, Format::Triplets] {
        assert!(options.clone().format(format).parse(both).is_ok(), "{format:?}");
    }
    let error = options.parse(both).unwrap_err();
    assert!(error.diagnostics()[0].help().unwrap().contains("Options::format"), "{error}");
}

#[test]
fn other_sizes_are_refused_by_name() {
    for side in [4, 6, 16] {
        let row = |shift: usize| (0..side).map(move |at| ((at + shift) % side + 1).to_string());
        let rows = |between: &'static str| {
            (0..side).map(move |shift| row(shift).collect::<Vec<_>>().join(between))
        };
        let lines = |between| rows(between).collect::<Vec<_>>().join("\n");
        let json = format!("[[{}]]", rows(",").collect::<Vec<_>>().join("],["));
        for text in [lines(" "), lines(","), json] {
            let expected = Problem::WrongShape(format!("this grid is {side}×{side}, not 9×9"));
            assert_eq!(first_problem(Options::new(), &text), expected, "{text}");
        }
    }
}

#[test]
fn parse_never_cuts_several_grids_to_the_first() {
    for_seeds(5, |rng| {
        for &format in Format::ALL {
            let text = solved(rng).to_text(format) + &solved(rng).to_text(format);
            let expected = Problem::NoGrid("the text holds more than one grid".to_owned());
            assert_eq!(first_problem(Options::new(), &text), expected, "{text}");
        }
    });
}
