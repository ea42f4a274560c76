//! Splits one line into its label and its cells, for `digits`, `spaced`, `csv` and `boxed`.

use std::borrow::Cow;

use crate::options::{Format, Style};
use crate::read::cells::{cell_value, without_separators};
use crate::read::window::Window;
use crate::text::{
    Class, Lexeme, Span, all_cells, characters, count_cells, has_digit, lex, lexemes, text_of,
    trim, words,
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
    pub(crate) has_bars: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct RowLabel {
    /// The row's number, or `None` for a bullet.
    number: Option<u8>,
    /// How many words the label takes.
    pub(crate) words: usize,
}

impl RowLabel {
    pub(crate) fn fits(self, row: u8) -> bool {
        self.number.is_none_or(|number| number == row)
    }
}

/// The words of a row. If lexemes of the class `field_end` end its fields, each field gives at
/// least one word, which may stand for an empty cell. A sign amid cells is a part of their word.
fn row_words<'a>(
    text: &'a [u8],
    lexemes: &[Lexeme<'a>],
    field_end: Option<Class>,
) -> Vec<&'a [u8]> {
    let mut words: Vec<&[u8]> = Vec::with_capacity(9 + 1);
    let (mut field_start, mut words_before, mut word_end) = (0, 0, None);
    // Two bars side by side are one, and have no field between them.
    let empty_cell = |field: &'a [u8]| match field_end? {
        Class::Bar => (!field.is_empty()).then(|| between_bars(field)),
        _ => Some(between_delimiters(field)),
    };
    for lexeme in lexemes {
        let span = Span::of(text, lexeme.text);
        if lexeme.is_word() || lexeme.class == Class::Sign {
            let touching = words.pop_if(|_| word_end == Some(span.start()));
            let start = touching.map_or(span, |earlier| Span::of(text, earlier));
            words.push(&text[start.start()..span.end()]);
            word_end = Some(span.end());
        } else if field_end == Some(lexeme.class) {
            if words.len() == words_before {
                words.extend(empty_cell(&text[field_start..span.start()]));
            }
            (field_start, words_before) = (span.end(), words.len());
        }
    }
    if words.len() == words_before {
        words.extend(empty_cell(&text[field_start..]));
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

/// The cell in an empty field of a drawing: a space, which keeps the bars in line when cells move.
fn between_bars(field: &[u8]) -> &[u8] {
    let middle = &field[field.len() / 2..];
    &middle[..usize::from(middle.starts_with(b" "))]
}

/// The words of a drawn row that has spaces for its empty cells: any label, and then the cells by
/// their places around the two inner bars.
fn between_block_bars<'a>(text: &'a [u8], lexemes: &[Lexeme<'_>]) -> Option<Vec<&'a [u8]>> {
    let (mut parts, mut rest) = (Vec::new(), text);
    for bar in lexemes.iter().filter(|each| each.class == Class::Bar) {
        let span = Span::of(rest, bar.text);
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
    let mut words: Vec<&[u8]> = words(label).collect();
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

/// The 81 cells of `5,3,…,0.6,0,…`, where a dot separates two rows and so joins their words.
fn split_at_dots<'a>(words: &[&'a [u8]]) -> Option<Vec<&'a [u8]>> {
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
        Self::new(text, &lex(text))
    }

    /// Splits `text`, given its `lexemes`.
    pub(crate) fn new(text: &'a [u8], lexemes: &[Lexeme<'a>]) -> Self {
        let count = |class: Class| lexemes.iter().filter(|each| each.class == class).count();
        let first_delimiter = lexemes.iter().find(|each| each.class == Class::Delimiter);
        let mut delimiter = first_delimiter.map(|first| if first.text == b"," { "," } else { ";" });
        let mut words = row_words(text, lexemes, delimiter.and(Some(Class::Delimiter)));
        let (tabs, bars) = (count(Class::Tab), count(Class::Bar));
        let is_bar = |each: Option<&Lexeme<'_>>| each.is_some_and(|each| each.class == Class::Bar);
        // Tabs and bars separate fields only where there is one between every two cells.
        let is_indented = words.len() == 9 && tabs > 9;
        // Nine words may be a label before the first bar, and eight cells.
        let may_have_label = is_bar(lexemes.last()) && !is_bar(lexemes.first());
        match words.len() {
            _ if delimiter.is_some() => {}
            _ if tabs >= 9 - 1 && !is_indented => {
                (words, delimiter) = (row_words(text, lexemes, Some(Class::Tab)), Some("\t"));
            }
            ..9 if bars > 9 => words = row_words(text_of(lexemes, text), lexemes, Some(Class::Bar)),
            length if bars > 1 && (length < 9 || (length == 9 && may_have_label)) => {
                words = between_block_bars(text, lexemes).unwrap_or(words);
            }
            _ => {}
        }
        if words.iter().any(|word| word.starts_with(b"**")) {
            drop_bold(&mut words);
        }
        // Digits that differ only in their colours are one group.
        let is_glued = |three: &[Lexeme<'_>]| {
            three[1].text.starts_with(b"\x1b")
                && three[0].touches(&three[1])
                && three[1].touches(&three[2])
                && three[0].class == Class::Cells
        };
        let has_groups = has_groups(&words)
            || (lexemes.windows(3).any(is_glued) && words.iter().all(|word| all_cells(word)));
        Self { text, words, delimiter, has_groups, has_bars: bars > 0 }
    }

    /// The row's cells. If `labelled`, any label is left out.
    pub(crate) fn cells(&self, labelled: bool) -> Cow<'_, [&'a [u8]]> {
        let label = labelled.then(|| self.label()).flatten();
        let words = &self.words[label.map_or(0, |label| label.words)..];
        if let Some(cells) = (words.len() == 81 - 8).then(|| split_at_dots(words)).flatten() {
            return cells.into();
        }
        if !label.map_or(self.has_groups, |_| has_groups(words)) {
            return words.into();
        }
        let cells = words.iter().flat_map(|&word| {
            let is_whole = words.len() > 1 && is_a_name(word);
            let each = characters(word).map(|(_, bytes)| bytes);
            each.filter(move |_| !is_whole).chain(is_whole.then_some(word))
        });
        match words {
            [_] => without_separators(without_separators(cells.collect(), 9), 81).into(),
            _ => cells.collect(),
        }
    }

    /// The row's label: `3`, `3.`, `r3`, `Row 3`, `Row #3`, `C`, a bullet, or both as in `- Row 3`.
    pub(crate) fn label(&self) -> Option<RowLabel> {
        let is_name = |word: &[u8]| word.len() > 1 && word.iter().all(u8::is_ascii_alphabetic);
        let at = |start: usize| {
            let index = start + usize::from(is_name(self.words.get(start)?));
            let number = label_number(self.words.get(index)?)?;
            Some(RowLabel { number: Some(number), words: index + 1 })
        };
        match self.words[..] {
            // After a bullet, a number alone is a cell.
            [first, ref rest @ ..] if is_bullet(first) => {
                let has_name = matches!(rest, [[b'R' | b'r', ..], ..]);
                at(1).filter(|_| has_name).or(Some(RowLabel { number: None, words: 1 }))
            }
            _ => at(0),
        }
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

    /// Whether some dots in the row separate cells, and are not empty cells.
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
            _ if self.has_bars => Style::of(Format::Boxed),
            "" => Style::of(Format::Digits),
            separator => Style::of(Format::Spaced).with_separator(separator),
        }
    }
}

fn is_bullet(word: &[u8]) -> bool {
    matches!(word, b"-" | b"*" | b"+") || word == "•".as_bytes()
}

/// Whether `words` are groups of cells, as in `040 500 060`, and not one cell each.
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

/// Whether `word` is a word of letters, and not a run of one letter that marks empty cells.
fn is_a_name(word: &[u8]) -> bool {
    lexemes(word).all(|each| each.class == Class::Prose)
        && !has_digit(word)
        && word.iter().any(|&byte| byte != word[0])
}

/// Drops the stars of a label in bold type, as in `**Row 1:**`, which are not empty cells.
fn drop_bold(words: &mut Vec<&[u8]>) {
    let start = usize::from(words.first().is_some_and(|first| is_bullet(first)));
    if let [[b'*', b'*', b'A'..=b'W', ..], ..] = words[start..]
        && let Some(last) = words.iter().position(|word| word.ends_with(b"**"))
    {
        words[start..=last].iter_mut().for_each(|word| *word = trim(word, |found| found == '*'));
        words.drain(last..last + usize::from(words[last].is_empty()));
    }
}

fn label_number(word: &[u8]) -> Option<u8> {
    let is_name = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'#';
    match word.strip_suffix(b".").unwrap_or(word) {
        [name @ .., digit @ b'0'..=b'9'] if name.iter().all(is_name) => Some(digit - b'0'),
        [letter @ (b'A'..=b'I' | b'a'..=b'i')] => Some(letter.to_ascii_lowercase() - b'a' + 1),
        _ => None,
    }
}
