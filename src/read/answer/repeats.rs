//! What only repeats an answer, and so is no later attempt: its puzzle printed again, or a check
//! of some of its rows, columns or blocks.

use std::borrow::Cow;

use crate::grid::{Answer, Cell, FEWEST_CLUES, Grid, RegionKind};
use crate::read::audit::count_values;
use crate::read::cells::byte_value;
use crate::read::rows::fit::names_another_region;
use crate::read::rows::row::MAJORITY;
use crate::text::{Class, Span, all_cells, count_cells, has_digit, lex, lines, trim, words};

/// A grid with more clues than this is an attempt with gaps, and no echo of the puzzle.
const MOST_CLUES_IN_AN_ECHO: usize = 64;

/// Whether `later` is a puzzle that `earlier` solves: at least nine tenths of its clues agree. An
/// attempt that was cut off fills the first band or stack, and may not reach the last.
pub(super) fn is_an_echo(later: &Grid, earlier: &Grid) -> bool {
    let (clues, changed) = (later.filled(), Answer::Solution.compare(later, earlier).wrong);
    let is_spread = |axis: fn(Cell) -> u8| {
        let filled =
            |third| Cell::all().filter(move |&at| axis(at) / 3 == third && later.get(at).is_some());
        (0..3).all(|third| (1..27).contains(&filled(third).count()))
    };
    (FEWEST_CLUES..=MOST_CLUES_IN_AN_ECHO).contains(&clues)
        && earlier.filled() > MOST_CLUES_IN_AN_ECHO
        && changed * 10 <= clues
        && is_spread(Cell::row)
        && is_spread(Cell::column)
}

/// Whether `values` are 1 to 9 in order, as in `Row 1: {1,2,3,4,5,6,7,8,9}`.
pub(super) fn counts_up(values: &[u8]) -> bool {
    values.iter().copied().eq(1..=9)
}

/// Whether each cell in `text` stands on a line that [repeats](without_repeats) `answer`. Cells in a
/// word with a typo were not read, and so agree with nothing.
pub(super) fn only_repeats(text: &[u8], answer: &Grid) -> bool {
    !words(&without_repeats(text, answer)).any(|word| has_digit(word) || all_cells(word))
}

/// `text` with blanks in place of each line that lists 1 to 9, or a column or a block of `answer`
/// under that name. Lines that quote its rows go too, unless there are nine rows or one differs.
pub(super) fn without_repeats<'a>(text: &'a [u8], answer: &Grid) -> Cow<'a, [u8]> {
    let (mut repeats, mut quotes) = (Vec::new(), Vec::new());
    let (mut all_rows, mut all_values, mut all_agree) = (0, 0, true);
    let is_nearly_complete = answer.filled() > MOST_CLUES_IN_AN_ECHO;
    for line in lines(text).filter(|line| is_nearly_complete && count_cells(line.text) >= MAJORITY)
    {
        match Listing::of(line.text, answer) {
            Listing::NoRow => {}
            Listing::Quotes { rows: 0, .. } => repeats.push(line.span),
            Listing::Quotes { rows, values } => {
                (all_rows, all_values) = (all_rows + rows, all_values + values);
                quotes.push(line.span);
            }
            Listing::OtherRow => all_agree = false,
        }
    }
    // Rows that are all empty agree with any grid, and are an attempt.
    repeats.extend(quotes.into_iter().filter(|_| all_agree && all_values > 0 && all_rows < 9));
    let mut rest = Cow::from(text);
    let blank = |line: Span| rest.to_mut()[line.start()..line.end()].fill(b' ');
    repeats.into_iter().for_each(blank);
    rest
}

/// What one line says about an answer.
enum Listing {
    /// The line has too few cells side by side for a row.
    NoRow,
    /// All its lists agree with the answer. This many of them are `rows`, which hold some `values`.
    Quotes {
        rows: usize,
        values: usize,
    },
    OtherRow,
}

impl Listing {
    fn of(line: &[u8], answer: &Grid) -> Self {
        let lexemes = lex(line);
        let regions = || RegionKind::Column.regions().chain(RegionKind::Block.regions());
        let is_a_check = |nine: &[u8]| {
            let is_listed =
                |cells: Vec<Cell>| cells.iter().map(|at| &answer.values[at.index()]).eq(nine);
            counts_up(nine)
                || (names_another_region(&lexemes)
                    && regions().any(|each| is_listed(each.cells().collect())))
        };
        let is_a_row = |nine: &[u8]| {
            let agrees =
                |row: &[u8]| row.iter().zip(nine).all(|(own, &cell)| cell == 0 || cell == *own);
            answer.values.chunks(9).any(agrees)
        };
        let (mut lists, mut rows, mut values) = (0, 0, 0);
        for stretch in
            lexemes.split(|each| matches!(each.class, Class::Prose | Class::Other | Class::Colon))
        {
            let words = stretch.iter().filter(|each| each.class == Class::Cells);
            let words: Vec<&[u8]> = words.map(|each| without_punctuation(each.text)).collect();
            let (mut rest, mut others, earlier_lists) = (&words[..], 0, lists);
            while let [first, later @ ..] = rest {
                match nine_cells(rest).filter(|(nine, _)| is_a_row(nine) || is_a_check(nine)) {
                    Some((nine, after)) => {
                        (lists, rest) = (lists + 1, after);
                        rows += usize::from(!is_a_check(&nine));
                        values += nine.iter().filter(|&&value| value > 0).count();
                    }
                    None => (others, rest) = (others + first.len(), later),
                }
            }
            // Rows that run on and then stop short are an attempt that was cut off.
            if others >= MAJORITY || (others > 0 && lists > earlier_lists + 1) {
                return Self::OtherRow;
            }
        }
        match lists {
            0 => Self::NoRow,
            // Labels and sums add a few cells, and more are something else.
            _ if count_values(line) > 9 * (lists + 2) => Self::OtherRow,
            _ => Self::Quotes { rows, values },
        }
    }
}

/// The values of the first of `words`, if those hold exactly nine cells, and the words after them.
fn nine_cells<'w, 'a>(mut words: &'w [&'a [u8]]) -> Option<(Vec<u8>, &'w [&'a [u8]])> {
    let mut values = Vec::with_capacity(9);
    while values.len() < 9 {
        values.extend(words.split_off_first()?.iter().take(9 + 1).map(|&cell| byte_value(cell)));
    }
    (values.len() == 9).then_some((values, words))
}

/// `word` without the stars of bold type and a sentence's full stop, unless it is a cell, a block's
/// three or a row as it stands.
fn without_punctuation(word: &[u8]) -> &[u8] {
    if matches!(word.len(), 1 | 3 | 9) && !word.ends_with(b"**") {
        word
    } else {
        trim(word, |found| matches!(found, '*' | '.'))
    }
}
