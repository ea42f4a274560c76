//! One line as a label and cells, for `digits`, `spaced`, `csv` and `boxed`.

use std::borrow::Cow;

use super::label::{RowLabel, drop_bold};
use super::split;
use crate::options::{Format, Style};
use crate::read::cells::{cell_value, without_separators};
use crate::read::window::Window;
use crate::text::{
    Class, Lexeme, Span, all_cells, characters, count_cells, has_digit, lex, lexemes,
};

/// More than half of nine. What most of a grid's rows or a row's cells do is the rule, and the
/// others are mistakes.
pub(crate) const MAJORITY: usize = 5;

/// A line split into words. An empty word stands for an empty field.
pub(crate) struct Row<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) words: Vec<&'a [u8]>,
    /// The delimiter between the fields, if the row has fields.
    delimiter: Option<&'static str>,
    /// Whether each character is a cell, as in `040 500 060`, and not each word.
    pub(crate) has_groups: bool,
    pub(crate) bars: usize,
}

impl<'a> Row<'a> {
    pub(crate) fn parse(text: &'a [u8]) -> Self {
        Self::new(text, &lex(text))
    }

    /// Splits `text`, given its `lexemes`.
    pub(crate) fn new(text: &'a [u8], lexemes: &[Lexeme<'a>]) -> Self {
        let bars = lexemes.iter().filter(|each| each.class == Class::Bar).count();
        let (mut words, delimiter) = split::into_words(text, lexemes, bars);
        if words.iter().any(|word| word.starts_with(b"**")) {
            drop_bold(&mut words);
        }
        let has_groups = has_groups(&words) || is_cut_by_colours(lexemes, &words);
        Self { text, words, delimiter, has_groups, bars }
    }

    /// `text` as one word, if it is about a row long and has spaces, which mark its empty cells.
    pub(crate) fn with_spaces(text: &'a [u8]) -> Option<Self> {
        let row = || Self { text, words: vec![text], delimiter: None, has_groups: true, bars: 0 };
        (characters(text).nth(9 + 1).is_none() && text.contains(&b' ')).then(row)
    }

    /// Whether the row was split [with spaces](Self::with_spaces) for its empty cells.
    pub(crate) fn has_spaces(&self) -> bool {
        matches!(self.words[..], [word] if word.len() > 1 && word.contains(&b' '))
    }

    /// Whether the row has blank cells that only its length or its number of bars shows, and most of
    /// the `others` are laid out differently. `5 3 4 6 7` and `|5|3|4|6|7|8|9|` are then cut off.
    pub(crate) fn has_doubtful_blanks(&self, others: &[&Self]) -> bool {
        let has_blank_fields = self.delimiter.is_none()
            && (9 - 1..=split::BARS_AROUND_CELLS).contains(&self.bars)
            && self.words.iter().any(|word| word.trim_ascii().is_empty());
        let layout = |row: &Self| (row.bars, row.words.len() == 1);
        (has_blank_fields || self.has_spaces())
            && others.iter().filter(|other| layout(other) == layout(self)).count() < MAJORITY
    }

    /// The row's cells. If `labelled`, any label is left out.
    pub(crate) fn cells(&self, labelled: bool) -> Cow<'_, [&'a [u8]]> {
        let label = labelled.then(|| self.label()).flatten();
        let words = &self.words[label.map_or(0, |label| label.words)..];
        if let Some(cells) = rows_joined_by_dots(words) {
            return cells.into();
        }
        if label.map_or(self.has_groups, |_| has_groups(words)) {
            cells_of_groups(words).into()
        } else {
            words.into()
        }
    }

    /// The row's first words, if they may be a label. The rows around it decide whether they are.
    pub(crate) fn label(&self) -> Option<RowLabel> {
        RowLabel::of(&self.words)
    }

    /// The row's text from the end of any label on.
    pub(crate) fn after_label(&self) -> &'a [u8] {
        let last = self.label().map(|label| Span::of(self.text, self.words[label.words - 1]));
        &self.text[last.map_or(0, Span::end)..]
    }

    /// Where the row lies in `window`, without the blanks around it.
    pub(crate) fn span(&self, window: Window<'_>) -> Span {
        window.span(self.text.trim_ascii())
    }

    /// Whether the row reads as a label and nine cells.
    pub(crate) fn fits_label(&self) -> bool {
        self.words.len() > 1
            && self.label().is_some()
            && without_trailing_fields(&self.cells(true), 9).len() == 9
    }

    /// Whether the dots in the row separate cells, as in `0.3.0.7.8.0.0.2.0`, and are no empty cells.
    pub(crate) fn has_dots_between(&self) -> bool {
        matches!(self.words[..], [word] if word.len() > 9 && word.contains(&b'.'))
    }

    /// What stands between two cells of the row.
    pub(crate) fn separator(&self) -> &'static str {
        if self.has_groups { "" } else { self.delimiter.unwrap_or(" ") }
    }

    pub(crate) fn style(&self) -> Style {
        match self.separator() {
            separator @ ("," | ";") => Style::of(Format::Csv).with_separator(separator),
            _ if self.bars > 0 => Style::of(Format::Boxed),
            "" => Style::of(Format::Digits),
            separator => Style::of(Format::Spaced).with_separator(separator),
        }
    }
}

/// Whether `words` are groups of cells, and not one cell each.
fn has_groups(words: &[&[u8]]) -> bool {
    // `040500060` or `040 500 060`: too few words for a cell each.
    if words.len() < MAJORITY {
        return words.iter().any(|word| word.len() > 1);
    }
    // `618749325 374625918 925831467 …`: among many words, most must be blocks or rows.
    let is_group = |word: &&&[u8]| {
        let is_one_decimal = || cell_value(word).is_some(); // `4.0`
        word.len() >= 3
            && word.len().is_multiple_of(3)
            && count_cells(word) * 2 > word.len()
            && !is_one_decimal()
    };
    words.iter().filter(is_group).count() * 2 > words.len()
}

/// Whether only colour codes part the `words`, as in `92␛[35m5␛[0m000`, so that they are one group.
fn is_cut_by_colours(lexemes: &[Lexeme<'_>], words: &[&[u8]]) -> bool {
    let is_cut = |three: &[Lexeme<'_>]| {
        three[1].text.starts_with(b"\x1b")
            && three[0].touches(&three[1])
            && three[1].touches(&three[2])
            && three[0].class == Class::Cells
    };
    lexemes.windows(3).any(is_cut) && words.iter().all(|word| all_cells(word))
}

/// Each character of `groups` as a cell.
fn cells_of_groups<'a>(groups: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let cells = groups.iter().flat_map(|&group| {
        // `546 two 217`: a word is one mistake, and not one for each letter.
        let stays_whole = groups.len() > 1 && is_a_name(group);
        let each = characters(group).map(|(_, bytes)| bytes);
        each.filter(move |_| !stays_whole).chain(stays_whole.then_some(group))
    });
    match groups {
        // One word may have marks between its cells, `0.3.0.7…`, or its rows, `681347925/3421…`.
        [_] => without_separators(without_separators(cells.collect(), 9), 81),
        _ => cells.collect(),
    }
}

/// Whether `word` is a word of letters, and not a run of one letter that marks empty cells.
fn is_a_name(word: &[u8]) -> bool {
    lexemes(word).all(|each| each.class == Class::Prose)
        && !has_digit(word)
        && word.iter().any(|&byte| byte != word[0])
}

/// The 81 cells of `5,3,…,0.6,0,…`, where a dot separates two rows and so joins their words.
fn rows_joined_by_dots<'a>(words: &[&'a [u8]]) -> Option<Vec<&'a [u8]>> {
    (words.len() == 81 - 8).then_some(())?;
    let mut cells = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        match word {
            [_, b'.', _] if index % 8 == 0 => cells.extend([&word[..1], &word[2..]]),
            _ if index % 8 == 0 && index % 72 != 0 => return None,
            _ => cells.push(word),
        }
    }
    (cells.len() == 81).then_some(cells)
}

/// Drops the empty fields that trailing delimiters leave after `count` cells, as in `[…, 2, 5],`.
pub(crate) fn without_trailing_fields<'a, 'b>(
    cells: &'b [&'a [u8]],
    count: usize,
) -> &'b [&'a [u8]] {
    let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    &cells[..used.max(count).min(cells.len())]
}
