//! The grammar of one line of cells, as in `digits`, `spaced`, `csv` and `boxed`.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{alpha0, char as exactly, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, terminated};

use crate::options::{Format, Style};
use crate::read::cells::{cell_value, without_separators};
use crate::text::words::{Parsed, count_cells, digit, is_blank, is_padding, split, trim};
use crate::text::{Span, characters};

/// More than half of nine. What most of a grid's rows or a row's cells do is the rule, and the
/// others are mistakes.
pub(crate) const MAJORITY: usize = 5;

/// A line split into words, of which an empty one is an empty field.
pub(crate) struct Row<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) words: Vec<&'a [u8]>,
    /// What parts its fields, if it has fields.
    delimiter: Option<&'static str>,
    /// Whether each character is a cell, as in `040 500 060`, and not each word.
    pub(crate) has_groups: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Label {
    /// `None` for a bullet.
    number: Option<u8>,
    pub(crate) words: usize,
}

impl Label {
    pub(crate) fn fits(self, row: u8) -> bool {
        self.number.is_none_or(|number| number == row)
    }
}

const fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '¦' | '\u{2500}'..='\u{257f}')
}

#[inline(always)]
const fn parts_cells(character: char) -> bool {
    is_padding(character) || is_bar(character) || matches!(character, ':' | '`')
}

/// The words of each field; for a field with none, what `empty` picks to stand for its cell.
fn words_of_fields<'a>(
    fields: impl Iterator<Item = &'a [u8]>,
    empty: fn(&[u8]) -> &[u8],
) -> Vec<&'a [u8]> {
    let mut words = Vec::with_capacity(10);
    for field in fields {
        let before = words.len();
        match field.len() <= 1 && field.first().unwrap_or(&b'0').is_ascii_digit() {
            true => words.push(field),
            false => words.extend(split(field, parts_cells).map(without_bold)),
        }
        if words.len() == before {
            words.push(empty(field));
        }
    }
    words
}

/// Where a value would stand in an empty field: inside its quotes or brackets.
fn between_delimiters(field: &[u8]) -> &[u8] {
    let is_closing = |byte: &u8| b"])}".contains(byte);
    let place = match field.trim_ascii() {
        quotes @ (b"\"\"" | b"''") => &quotes[1..],
        _ => &field[field.iter().position(is_closing).unwrap_or(field.len())..],
    };
    &place[..0]
}

/// In a drawing, an empty cell is a space, which keeps the bars in line when cells move.
fn between_bars(field: &[u8]) -> &[u8] {
    let middle = &field[field.len() / 2..];
    &middle[..usize::from(middle.starts_with(b" "))]
}

/// Whether `text` ends with a bar, and does not start with one.
fn has_last_bar_only(text: &[u8]) -> bool {
    let line = text.trim_ascii();
    let end = &line[line.len().saturating_sub('│'.len_utf8())..];
    let has_bar = |edge: Option<(char, &[u8])>| edge.is_some_and(|(found, _)| is_bar(found));
    has_bar(characters(end).last()) && !has_bar(characters(line).next())
}

/// The words of a drawn row that has spaces for its empty cells: any label, and then the cells by
/// their places around the two inner bars.
fn between_block_bars(text: &[u8]) -> Option<Vec<&[u8]>> {
    let (mut parts, mut rest) = (Vec::new(), text);
    for (_, bar) in characters(text).filter(|&(found, _)| is_bar(found)) {
        let span = Span::of(rest, bar);
        parts.push(&rest[..span.start()]);
        rest = &rest[span.end()..];
    }
    let (label, blocks) = match parts[..] {
        [label, left, middle, right] if rest.trim_ascii().is_empty() => {
            (left.len() == middle.len() && right.len() == middle.len())
                .then_some((label, [left, middle, right]))?
        }
        [left, middle] => (&left[..0], [left, middle, rest]),
        _ => return None,
    };
    let width = Some(blocks[1].len()).filter(|width| width % 2 == 1 && *width > 1)?;
    let (middle, step) = (width / 2, (width + 1) / 3);
    let mut words: Vec<&[u8]> = split(label, parts_cells).collect();
    // With no outer bars, the first block may be indented or may lack its margin.
    for (block, end) in blocks.into_iter().zip([blocks[0].len(), width, width]) {
        let mut digits = block.iter().filter(|&&byte| byte != b' ').count();
        for place in [middle - step, middle, middle + step] {
            let at = (end + place).checked_sub(width)?;
            let cell = block.get(at..=at).filter(|cell| matches!(cell, [b' ' | b'1'..=b'9']))?;
            digits -= usize::from(cell != b" ");
            words.push(cell);
        }
        (digits == 0).then_some(())?;
    }
    Some(words)
}

/// The 81 cells of `5,3,…,0.6,0,…`, where a dot parts two rows and so joins their words.
fn parted_at_dots<'a>(words: &[&'a [u8]]) -> Option<Vec<&'a [u8]>> {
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

impl<'a> Row<'a> {
    pub(crate) fn parse(text: &'a [u8]) -> Self {
        let row = |mut words: Vec<&'a [u8]>, delimiter| {
            drop_bold_of_label(&mut words);
            Self { text, has_groups: has_groups(&words), words, delimiter }
        };
        let fields = |delimiters: [u8; 2]| {
            words_of_fields(
                text.split(|&byte| byte == delimiters[0] || byte == delimiters[1]),
                between_delimiters,
            )
        };
        if let Some(&first) = text.iter().find(|byte| matches!(byte, b',' | b';')) {
            return row(fields(*b",;"), Some(if first == b',' { "," } else { ";" }));
        }
        let words: Vec<&[u8]> = split(text, parts_cells).map(without_bold).collect();
        // Tabs and bars part fields only where there is one between every two cells.
        let tabs = memchr::memchr_iter(b'\t', text).count();
        let is_indented = words.len() == 9 && tabs > 9;
        if tabs >= 9 - 1 && !is_indented {
            return row(fields(*b"\t\t"), Some("\t"));
        }
        if words.len() < 9 && characters(text).filter(|&(found, _)| is_bar(found)).count() > 9 {
            return row(words_of_fields(split(trim(text, is_blank), is_bar), between_bars), None);
        }
        // Nine words may be a label before the first bar, and eight cells.
        let may_have_spaces = words.len() < 9 || (words.len() == 9 && has_last_bar_only(text));
        row(may_have_spaces.then(|| between_block_bars(text)).flatten().unwrap_or(words), None)
    }

    /// Its cells, without the label if it has one and `labelled` says so.
    pub(crate) fn cells(&self, labelled: bool) -> Cow<'_, [&'a [u8]]> {
        let label = labelled.then(|| self.label()).flatten();
        let words = &self.words[label.map_or(0, |label| label.words)..];
        if let Some(cells) = (words.len() == 81 - 8).then(|| parted_at_dots(words)).flatten() {
            return cells.into();
        }
        if !label.map_or(self.has_groups, |_| has_groups(words)) {
            return words.into();
        }
        let cells = words.iter().flat_map(|word| characters(word)).map(|(_, bytes)| bytes);
        match words {
            [_] => without_separators(without_separators(cells.collect(), 9), 81).into(),
            _ => cells.collect(),
        }
    }

    /// A leading `3`, `3.`, `r3`, `Row 3` or `C`, or a list's bullet, or both as in `- Row 3`.
    pub(crate) fn label(&self) -> Option<Label> {
        let is_name = |word: &[u8]| word.len() > 1 && word.iter().all(u8::is_ascii_alphabetic);
        let at = |start: usize| {
            let index = start + usize::from(is_name(self.words.get(start)?));
            let (_, number) = label(self.words.get(index)?).ok()?;
            Some(Label { number: Some(number), words: index + 1 })
        };
        match self.words[..] {
            // After a bullet, a bare number is a cell.
            [first, ref rest @ ..] if is_bullet(first) => {
                let has_name = matches!(rest, [[b'R' | b'r', ..], ..]);
                at(1).filter(|_| has_name).or(Some(Label { number: None, words: 1 }))
            }
            _ => at(0),
        }
    }

    /// Whether it reads as a label and nine cells.
    pub(crate) fn fits_label(&self) -> bool {
        self.words.len() > 1
            && self.label().is_some()
            && without_trailing_fields(&self.cells(true), 9).len() == 9
    }

    /// Whether some of its dots part its cells, and are not empty ones.
    pub(crate) fn has_dots_between(&self) -> bool {
        matches!(self.words[..], [word] if word.len() > 9 && word.contains(&b'.'))
    }

    pub(crate) fn has_bars(&self) -> bool {
        characters(self.text).any(|(found, _)| is_bar(found))
    }

    /// What stands between two of its cells.
    pub(crate) fn separator(&self) -> &'static str {
        if self.has_groups { "" } else { self.delimiter.unwrap_or(" ") }
    }

    pub(crate) fn style(&self) -> Style {
        match self.separator() {
            separator @ ("," | ";") => Style::of(Format::Csv).with_separator(separator),
            _ if self.has_bars() => Style::of(Format::Boxed),
            "" => Style::of(Format::Digits),
            separator => Style::of(Format::Spaced).with_separator(separator),
        }
    }
}

fn is_bullet(word: &[u8]) -> bool {
    matches!(word, b"-" | b"*" | b"+") || word == "•".as_bytes()
}

fn without_bold(word: &[u8]) -> &[u8] {
    if let [b'*', b'*', b'1'..=b'9', b'*', b'*'] = word { &word[2..3] } else { word }
}

/// The stars of `**Row 1:**` are no empty cells.
fn drop_bold_of_label(words: &mut Vec<&[u8]>) {
    let start = usize::from(words.first().is_some_and(|first| is_bullet(first)));
    if let [[b'*', b'*', b'A'..=b'W', ..], ..] = words[start..]
        && let Some(last) = words.iter().position(|word| word.ends_with(b"**"))
    {
        words[start..=last].iter_mut().for_each(|word| *word = trim(word, |found| found == '*'));
        words.drain(last..last + usize::from(words[last].is_empty()));
    }
}

fn has_groups(words: &[&[u8]]) -> bool {
    if words.len() < MAJORITY {
        return words.iter().any(|word| word.len() > 1);
    }
    let is_group = |word: &&&[u8]| {
        word.len() >= 3
            && word.len().is_multiple_of(3)
            && count_cells(word) * 2 > word.len()
            && cell_value(word).is_none()
    };
    words.iter().filter(is_group).count() * 2 > words.len()
}

/// Drops the empty fields that trailing delimiters leave after `count` cells.
pub(crate) fn without_trailing_fields<'a, 'b>(
    cells: &'b [&'a [u8]],
    count: usize,
) -> &'b [&'a [u8]] {
    let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    &cells[..used.max(count).min(cells.len())]
}

fn label(word: &[u8]) -> Parsed<'_, u8> {
    let letter = satisfy(|found| matches!(found, 'A'..='I' | 'a'..='i'))
        .map(|found| found.to_ascii_lowercase() as u8 - b'a' + 1);
    let number = alt((preceded(alpha0, digit), letter));
    all_consuming(terminated(number, opt(exactly('.')))).parse(word)
}
