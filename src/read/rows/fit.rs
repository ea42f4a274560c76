//! Judges how well a line of cells fits a row.

use std::borrow::Cow;

use super::row::{MAJORITY, Row, without_trailing_fields};
use crate::read::cells::cell_value;
use crate::read::line::guess::FEWEST_CELLS;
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
        let row = Row::new(text, lexemes);
        let all = row.cells(false);
        let all = without_trailing_fields(&all, 9);
        let has_label = all.len() != 9 && row.fits_label();
        let unlabelled = if has_label { row.cells(true) } else { Cow::default() };
        let cells = if has_label { without_trailing_fields(&unlabelled, 9) } else { all };

        let width = cells.len();
        let bad = cells.iter().filter(|&&cell| cell_value(cell).is_none() && cell != mark).count();
        let is_empty = |cell: &&&[u8]| cell.len() <= 1 && *cell.first().unwrap_or(&b' ') == b' ';
        let empty = cells.iter().filter(is_empty).count();
        let good = width - bad - empty;
        if is_rule(text, lexemes) && !(width == 9 && cells.iter().all(|&cell| cell == mark)) {
            return Err(NoRow::Blank);
        }
        let title = NoRow::Title { fields: row.words.len() };
        let is_nine_words = !row.has_groups && matches!(width, 9 | 10);
        let fit = match (good, bad) {
            (0, 0) if width < 9 => return Err(NoRow::Blank),
            (0, 0) => Fit::Empty,
            (_, 0) if width <= LONGEST_COUNT => Fit::Short,
            (_, 0) => Fit::Row,
            (MAJORITY.., _) if is_nine_words && (bad <= MOST_TYPOS || !has_prose(text)) => Fit::Row,
            (2.., ..=MOST_TYPOS) if is_nine_words && empty > 0 => Fit::Doubtful,
            _ if width > WIDEST_ROW && numbers_count_up(all) => return Err(title),
            _ if cells_in_data(lexemes.iter().copied()) >= FEWEST_CELLS => Fit::Row,
            _ if has_prose(text) => {
                let is_one_row_long = good > 0 && width == 9 && row.words.len() == 1;
                let is_mostly_words = good < MAJORITY || (good < 9 - 1 && bad > good);
                if is_mostly_words && !is_one_row_long {
                    return Err(title);
                }
                Fit::Doubtful
            }
            (_, 1) if width >= SHORTEST_WITH_A_TYPO => Fit::Row,
            (0 | 1, 2..) if has_letter(text) => return Err(title),
            _ => Fit::Doubtful,
        };
        let counts_up =
            good >= 9 - 1 && matches!(all.len(), 9 | 10) && numbers_count_up(&all[all.len() - 9..]);
        let opened = lexemes.iter().filter(|each| matches!(each.text, b"(" | b"[" | b"{")).count();
        let is_three_digits = |word: &&[u8]| word.len() == 3 && word.iter().all(u8::is_ascii_digit);
        let may_be_triplets = (opened >= 3 && width <= 3 * (opened + 1))
            || row.words.iter().filter(|word| !word.is_empty()).all(is_three_digits);
        Ok(Self { fit, width, is_clean: bad == 0, has_label, counts_up, may_be_triplets, row })
    }
}

/// Whether the words count from 0 or 1, as the numbers above columns do. The first may be empty.
pub(crate) fn numbers_count_up(words: &[&[u8]]) -> bool {
    let words =
        &words[usize::from(words.len() != 9 && words.first().is_some_and(|w| w.is_empty()))..];
    let value =
        |word: &&[u8]| has_digit(word).then(|| cell_value(word).or_else(|| number(word)))?;
    let counts_from = |first: u8| (first..=u8::MAX).map(Some).take(words.len());
    [0, 1].into_iter().any(|first| words.iter().map(value).eq(counts_from(first)))
}

/// Whether the line is a drawn rule: dashes, or a run of `_` or `*` too long or too short for an
/// empty row. A long rule may have words to its right, such as a program's help on its keys.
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
        let marks: usize =
            drawn.iter().filter(|each| each.is_word()).map(|each| count_cells(each.text)).sum();
        let is_of_a_row = |each: &Lexeme<'_>| {
            matches!(each.class, Class::Delimiter | Class::Tab) || each.text.contains(&b'.')
        };
        return dashes() > 1
            || (marks > 0 && marks.abs_diff(9) > 1 && !drawn.iter().any(is_of_a_row));
    };
    text[..Span::of(text, first.text).start()].ends_with(b"  ")
        && dashes() > WIDEST_ROW
        && cells_in_data(words.iter().copied()) < 9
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
