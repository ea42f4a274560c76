//! The grammar of one line in `digits`, `spaced`, `csv` and `boxed`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{alpha0, one_of, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, terminated};

use crate::format::Style;
use crate::format::cells::cell_value;
use crate::options::Format;
use crate::text::characters;
use crate::text::words::{Parsed, is_blank, is_padding, run_of, split};

/// A line split into words, of which an empty one is an empty field.
pub(super) struct Row<'a> {
    pub(super) text: &'a [u8],
    pub(super) words: Vec<&'a [u8]>,
    /// What parts its fields, if it has fields.
    delimiter: Option<&'static str>,
}

const fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '¦' | '\u{2500}'..='\u{257f}')
}

const fn parts_cells(character: char) -> bool {
    is_padding(character) || is_bar(character) || character == ':'
}

/// The words of each field; for a field with none, an empty word in its place.
fn words_of_fields<'a>(fields: impl Iterator<Item = &'a [u8]>) -> Vec<&'a [u8]> {
    let mut words = Vec::with_capacity(10);
    for field in fields {
        let before = words.len();
        words.extend(split(field, parts_cells));
        if words.len() == before {
            words.push(&field[..0]);
        }
    }
    words
}

impl<'a> Row<'a> {
    pub(super) fn parse(text: &'a [u8]) -> Self {
        if let Some(first) = memchr::memchr2(b',', b';', text) {
            let words = words_of_fields(text.split(|byte| matches!(byte, b',' | b';')));
            let delimiter = if text[first] == b',' { "," } else { ";" };
            return Self { text, words, delimiter: Some(delimiter) };
        }
        let words: Vec<&[u8]> = split(text, parts_cells).collect();
        // Tabs and bars part fields only where there is one between every two cells.
        let tabs = text.iter().filter(|&&byte| byte == b'\t').count();
        if tabs >= 8 && (words.len() != 9 || tabs <= 9) {
            let words = words_of_fields(text.split(|&byte| byte == b'\t'));
            return Self { text, words, delimiter: Some("\t") };
        }
        if words.len() < 9 && characters(text).filter(|&(found, _)| is_bar(found)).count() >= 10 {
            let inside = run_of(is_blank)(text.trim_ascii_end()).map_or(text, |(rest, _)| rest);
            return Self { text, words: words_of_fields(split(inside, is_bar)), delimiter: None };
        }
        Self { text, words, delimiter: None }
    }

    /// Its cells, without the label if it has one and `labelled` says so. Where cells stand in a
    /// few groups, as in `040 500 060`, each character is one.
    pub(super) fn cells(&self, labelled: bool) -> Vec<&'a [u8]> {
        let skip = self.label().filter(|_| labelled).map_or(0, |(_, words)| words);
        let words = &self.words[skip..];
        if is_one_cell_a_word(words) {
            return words.to_vec();
        }
        words.iter().flat_map(|word| characters(word)).map(|(_, bytes)| bytes).collect()
    }

    /// The number that a leading `3`, `3.`, `r3`, `Row 3` or `C` stands for, and its words.
    pub(super) fn label(&self) -> Option<(u8, usize)> {
        let is_name = |word: &[u8]| word.len() > 1 && word.iter().all(u8::is_ascii_alphabetic);
        let index = usize::from(is_name(self.words.first()?));
        let (_, number) = label(self.words.get(index)?).ok()?;
        Some((number, index + 1))
    }

    /// Whether it reads as a label and nine cells.
    pub(super) fn fits_label(&self) -> bool {
        self.words.len() > 1
            && self.label().is_some()
            && without_trailing_fields(&self.cells(true)).len() == 9
    }

    pub(super) fn has_bars(&self) -> bool {
        characters(self.text).any(|(found, _)| is_bar(found))
    }

    pub(super) fn separator(&self) -> &'static str {
        let spaces = if is_one_cell_a_word(&self.words) { " " } else { "" };
        self.delimiter.filter(|_| !spaces.is_empty()).unwrap_or(spaces)
    }

    pub(super) fn style(&self) -> Style {
        match self.separator() {
            separator @ ("," | ";") => Style::of(Format::Csv).with_separator(separator),
            _ if self.has_bars() => Style::of(Format::Boxed),
            "" => Style::of(Format::Digits),
            separator => Style::of(Format::Spaced).with_separator(separator),
        }
    }
}

pub(super) fn is_one_cell_a_word(words: &[&[u8]]) -> bool {
    words.len() >= 5 || words.iter().all(|word| word.len() <= 1)
}

/// Drops the empty fields that trailing delimiters leave after the ninth cell.
pub(super) fn without_trailing_fields<'a, 'b>(cells: &'b [&'a [u8]]) -> &'b [&'a [u8]] {
    let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    &cells[..used.max(9).min(cells.len())]
}

/// Whether the cells end in 1 to 9 or 0 to 8, as the numbers above a grid's columns do.
pub(super) fn counts_up(cells: &[&[u8]]) -> bool {
    let nine = &cells[usize::from(cells.len() == 10)..];
    let values = || nine.iter().map(|cell| cell_value(cell).filter(|_| !cell.is_empty()));
    values().eq((1..=9).map(Some)) || values().eq((0..=8).map(Some))
}

fn label(word: &[u8]) -> Parsed<'_, u8> {
    let digit = satisfy(|found| found.is_ascii_digit()).map(|found| found as u8 - b'0');
    let letter = satisfy(|found| matches!(found, 'A'..='I' | 'a'..='i'))
        .map(|found| found.to_ascii_lowercase() as u8 - b'a' + 1);
    let numbered = delimited(alpha0, digit, opt(one_of(".")));
    all_consuming(alt((numbered, terminated(letter, opt(one_of(".")))))).parse(word)
}
