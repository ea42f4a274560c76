//! Judges how well a line of cells fits a row.

use std::borrow::Cow;

use super::row::{MAJORITY, Row, without_trailing_fields};
use crate::read::audit::likeness::FEWEST_CELLS;
use crate::read::cells::cell_value;
use crate::text::{
    Class, Lexeme, Span, cells_in_data, characters, count_cells, has_digit, has_letter, has_prose,
    number, trim,
};

/// A line with more cells than two rows is no damaged row, but a run of cells.
pub(crate) const WIDEST_ROW: usize = 9 * 2;
/// Up to this many cells may be a count or an id.
const LONGEST_COUNT: usize = 4;
/// A line with one bad cell is surely a row if it is no more than two cells short.
const SHORTEST_WITH_A_TYPO: usize = 7;
const REGION_NAMES: [&str; 7] = ["column", "col", "block", "box", "square", "subgrid", "region"];
/// A sparse row with more typos than this cannot be told from a title.
const MOST_TYPOS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// A row, perhaps with a typo. Never skipped.
    Row,
    /// A damaged row or a title with numbers: a row only if its grid needs one.
    Doubtful,
    /// A few cells: a count, or the start of a row that was cut off.
    Short,
    /// Nothing but delimiters: a row of empty cells, or a spreadsheet's empty line.
    Empty,
}

/// A line that may be a row.
pub(crate) struct Cells<'a> {
    pub(crate) row: Row<'a>,
    pub(crate) fit: Fit,
    /// The number of cells, not counting a label.
    pub(crate) width: usize,
    /// Whether every cell is valid.
    pub(crate) is_clean: bool,
    pub(crate) has_label: bool,
    /// Whether the line ends in 1 to 9 or 0 to 8, as the numbers above a grid's columns do.
    pub(crate) counts_up: bool,
    /// Whether the line is groups of three, which may be triplets too.
    pub(crate) may_be_triplets: bool,
}

/// What a line is, if it cannot be a row.
pub(crate) enum NoRow {
    Blank,
    Title { fields: usize },
}

impl<'a> Cells<'a> {
    /// Judges `text` as a row. `mark` is the input's own mark for an empty cell, if it has one.
    pub(crate) fn new(text: &'a [u8], lexemes: &[Lexeme<'a>], mark: &[u8]) -> Result<Self, NoRow> {
        let with_spaces = (mark == b" ").then(|| Row::with_spaces(text)).flatten();
        let row = with_spaces.unwrap_or_else(|| Row::new(text, lexemes));
        let all = row.cells(false);
        let all = without_trailing_fields(&all, 9);
        // `3 5 4 6 8 9 3 2 1 7` has a label. With nine cells in all, the first is a cell.
        let has_label = all.len() != 9 && row.fits_label();
        let unlabelled = if has_label { row.cells(true) } else { Cow::default() };
        let cells = if has_label { without_trailing_fields(&unlabelled, 9) } else { all };

        // `- - - - - - - - -` looks like a rule, but is an empty row where `-` marks empty cells.
        let is_a_row_of_marks = || cells.len() == 9 && cells.iter().all(|&cell| cell == mark);
        if is_rule(text, lexemes) && !is_a_row_of_marks() {
            return Err(NoRow::Blank);
        }
        let tally = Tally::of(cells, mark);
        let fit = match tally.bad {
            0 => tally.fit_without_typos().ok_or(NoRow::Blank)?,
            _ => (tally.fit_with_typos(&row, all, lexemes))
                .ok_or(NoRow::Title { fields: row.words.len() })?,
        };
        let Tally { width, good, bad } = tally;
        // The line above the columns may have a corner before its numbers, as in `x,1,2,…,9`.
        let counts_up =
            good >= 9 - 1 && matches!(all.len(), 9 | 10) && numbers_count_up(&all[all.len() - 9..]);
        let may_be_triplets = may_be_triplets(&row, width, lexemes);
        Ok(Self { fit, width, is_clean: bad == 0, has_label, counts_up, may_be_triplets, row })
    }
}

/// How many cells a line has. Those that are neither good nor bad are empty fields.
#[derive(Clone, Copy)]
struct Tally {
    width: usize,
    /// The values, and the marks for an empty cell.
    good: usize,
    /// The words that are no cell.
    bad: usize,
}

impl Tally {
    fn of(cells: &[&[u8]], mark: &[u8]) -> Self {
        let bad = cells.iter().filter(|&&cell| cell_value(cell).is_none() && cell != mark).count();
        let empty = cells.iter().filter(|cell| matches!(cell, [] | [b' '])).count();
        Self { width: cells.len(), good: cells.len() - bad - empty, bad }
    }

    /// The fit of a line that has only cells. `None` if it has too little to count as a line.
    fn fit_without_typos(self) -> Option<Fit> {
        match self.good {
            // `,,,,,,,,` may be a row. With fewer fields, as in `;` or `:=`, it is punctuation.
            0 => (self.width >= 9).then_some(Fit::Empty),
            // `12`, between two grids.
            _ if self.width <= LONGEST_COUNT => Some(Fit::Short),
            _ => Some(Fit::Row),
        }
    }

    /// The fit of a `row` that has words which are no cells, or `None` for a title. `all` are its
    /// cells with any label.
    fn fit_with_typos(self, row: &Row<'_>, all: &[&[u8]], lexemes: &[Lexeme<'_>]) -> Option<Fit> {
        let (Self { width, good, bad }, text) = (self, row.text);
        let is_nine_words = !row.has_groups && matches!(width, 9 | 10);
        // `a b 6 8 9 3 2 1 7`
        let is_mostly_cells = || good >= MAJORITY && (bad <= MOST_TYPOS || !has_prose(text));
        // `7,,a,b,,1,,,`
        let is_sparse = good >= 2 && bad <= MOST_TYPOS && good + bad < width;
        // `0,1,2,…,80`, above a grid on each line.
        let numbers_the_columns = || width > WIDEST_ROW && numbers_count_up(all);
        // `name,5,4,6,…`, which goes on for most of 81 cells.
        let holds_a_whole_grid = || cells_in_data(lexemes.iter().copied()) >= FEWEST_CELLS;
        // `I67....5.`
        let has_one_typo = bad == 1 && width >= SHORTEST_WITH_A_TYPO;
        // `A B C D E F G H I`
        let is_only_letters = || good <= 1 && bad >= 2 && has_letter(text);
        match () {
            () if is_nine_words && is_mostly_cells() => Some(Fit::Row),
            () if is_nine_words && is_sparse => Some(Fit::Doubtful),
            () if numbers_the_columns() => None,
            () if holds_a_whole_grid() => Some(Fit::Row),
            () if has_prose(text) => (!self.is_a_sentence(row)).then_some(Fit::Doubtful),
            () if has_one_typo => Some(Fit::Row),
            () if is_only_letters() => None,
            () => Some(Fit::Doubtful),
        }
    }

    /// Whether a `row` with prose in it has too few cells to be a damaged row.
    fn is_a_sentence(self, row: &Row<'_>) -> bool {
        let Self { good, bad, .. } = self;
        // `Puzzle 12, page 3`
        let has_few_cells = good < MAJORITY;
        // `1 or 2 or 3 or 4 or 5 may be in the last row`
        let has_more_words = good < 9 - 1 && bad > good;
        // `76abc!ef2` has a row's length, whatever it spells.
        let word = row.text.trim_ascii();
        let is_one_row_long = good > 0 && characters(word).count() == 9 && !word.contains(&b' ');
        (has_few_cells || has_more_words) && !is_one_row_long
    }
}

/// Whether a `row` of `width` cells may as well be triplets.
fn may_be_triplets(row: &Row<'_>, width: usize, lexemes: &[Lexeme<'_>]) -> bool {
    // `(8,2,2) (8,3,3) (8,4,7)`
    let opened = lexemes.iter().filter(|each| matches!(each.text, b"(" | b"[" | b"{")).count();
    let is_in_threes_in_brackets = opened >= 3 && width <= 3 * (opened + 1);
    // `210 740 500`
    let is_three_digits = |word: &&[u8]| word.len() == 3 && word.iter().all(u8::is_ascii_digit);
    is_in_threes_in_brackets
        || row.words.iter().filter(|word| !word.is_empty()).all(is_three_digits)
}

/// Whether the words count from 0 or 1, as the numbers above columns do.
pub(crate) fn numbers_count_up(words: &[&[u8]]) -> bool {
    // `,1,2,3,…`, with nothing above the rows' labels.
    let has_empty_corner = words.len() != 9 && words.first().is_some_and(|word| word.is_empty());
    let words = &words[usize::from(has_empty_corner)..];
    let value =
        |word: &&[u8]| has_digit(word).then(|| cell_value(word).or_else(|| number(word)))?;
    let counts_from = |first: u8| (first..=u8::MAX).map(Some).take(words.len());
    [0, 1].into_iter().any(|first| words.iter().map(value).eq(counts_from(first)))
}

/// Whether the line is a drawn rule.
fn is_rule(text: &[u8], lexemes: &[Lexeme<'_>]) -> bool {
    let is_written = |each: &Lexeme<'_>| {
        each.class != Class::Markup
            && characters(each.text).any(|(found, _)| found.is_alphanumeric())
    };
    let (drawn, words) =
        lexemes.split_at(lexemes.iter().position(is_written).unwrap_or(lexemes.len()));
    let is_dash = |(found, _): &(char, &[u8])| "-=~+`─━═┄┅┈┉╌╍—–".contains(*found);
    let dashes = || drawn.iter().flat_map(|each| characters(each.text)).filter(is_dash).count();
    let Some(first) = words.first() else {
        // `+---+---+` or `====`.
        return dashes() > 1 || is_a_rule_of_marks(drawn);
    };
    // `+-------+-------+-------+   arrows move`: a program's help on its keys, beside a long rule.
    text[..Span::of(text, first.text).start()].ends_with(b"  ")
        && dashes() > WIDEST_ROW
        && cells_in_data(words.iter().copied()) < 9
}

/// Whether a line is a run of `_` or `*`, as `********************` is, that is too long or too short
/// for an empty row.
fn is_a_rule_of_marks(drawn: &[Lexeme<'_>]) -> bool {
    let marks: usize =
        drawn.iter().filter(|each| each.is_word()).map(|each| count_cells(each.text)).sum();
    let is_of_a_row = |each: &Lexeme<'_>| {
        matches!(each.class, Class::Delimiter | Class::Tab) || each.text.contains(&b'.')
    };
    marks > 0 && marks.abs_diff(9) > 1 && !drawn.iter().any(is_of_a_row)
}

/// Whether a line is labelled as a column or a block, as by `Top-left box:` or `C3`, and so is no row.
pub(crate) fn names_another_region(lexemes: &[Lexeme<'_>]) -> bool {
    let is_a_name = |each: &Lexeme<'_>| {
        let name = trim(each.text, |found| !found.is_alphabetic());
        REGION_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
            || matches!(each.text, [b'C' | b'c', b'0'..=b'9'])
    };
    let label = lexemes.iter().scan(0, |cells, each| {
        *cells += usize::from(each.class == Class::Cells) * each.text.len();
        (*cells < MAJORITY).then_some(each)
    });
    label.filter(|each| each.is_word()).any(is_a_name)
}
