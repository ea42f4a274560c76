//! The one lexer: says what in a line is a cell, a word, a separator or markup.
//!
//! Detection, the readers of plain text and the audit all work on its lexemes, so they cannot
//! disagree. A lexeme is a slice of its line, which gives its span. Blanks yield no lexeme.

use super::classes::{has_digit, is_blank, is_cell, is_padding, run_length, split};
use super::lines::{characters, first_character};
use super::span::Span;

/// This many letters in a row make a word prose. A word with a digit needs more: `4ab` is a typo.
const SHORTEST_WORD: usize = 2;
/// The most bytes in a tag with its attributes, or in a terminal's colour code.
const LONGEST_MARKUP: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Digits and marks for empty cells, and nothing else: `5`, `53..7....`.
    Cells,
    /// A real word: something that no single typo makes of cells.
    Prose,
    /// Any other word: cells with a typo, a lone letter, `-1`.
    Other,
    /// A comma or a semicolon.
    Delimiter,
    Tab,
    /// `|`, `!`, or a line of a drawing.
    Bar,
    /// A bracket or a quote.
    Enclosure,
    Colon,
    /// Punctuation that ends a word, as `=` and `&` do. Amid a row's cells it is a typo.
    Sign,
    /// A colour code, a tag, a LaTeX command or a backtick.
    Markup,
    Blank,
}

#[derive(Clone, Copy)]
pub(crate) struct Lexeme<'a> {
    pub(crate) class: Class,
    pub(crate) text: &'a [u8],
}

impl Lexeme<'_> {
    pub(crate) const fn is_word(&self) -> bool {
        matches!(self.class, Class::Cells | Class::Prose | Class::Other)
    }

    /// Whether nothing stands between this lexeme and the `next` of its line.
    pub(crate) fn touches(&self, next: &Self) -> bool {
        self.text.as_ptr_range().end == next.text.as_ptr()
    }
}

const ASCII_CLASSES: [Class; 128] = {
    let (mut classes, mut byte) = ([Class::Other; 128], 0);
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'\t' => Class::Tab,
            b',' | b';' => Class::Delimiter,
            b'|' | b'!' => Class::Bar,
            b'"' | b'\'' | b'[' | b']' | b'(' | b')' | b'{' | b'}' => Class::Enclosure,
            b':' => Class::Colon,
            b'=' | b'#' | b'/' | b'&' | b'<' | b'>' | b'$' | b'\\' | 0x1b => Class::Sign,
            b'`' => Class::Markup,
            _ if is_blank(byte as char) => Class::Blank,
            _ if is_cell(byte) => Class::Cells,
            _ => Class::Other,
        };
        byte += 1;
    }
    classes
};

/// The class that `character` has by itself.
#[inline(always)]
pub(crate) const fn class_of(character: char) -> Class {
    match character {
        '\0'..='\x7f' => ASCII_CLASSES[character as usize],
        '¦' | '\u{2500}'..='\u{257f}' => Class::Bar,
        '“' | '”' | '‘' | '’' | '。' => Class::Sign,
        _ if is_blank(character) => Class::Blank,
        _ => Class::Other,
    }
}

/// Whether `character` ends a word.
#[inline(always)]
pub(crate) const fn is_separator(character: char) -> bool {
    !matches!(class_of(character), Class::Cells | Class::Other)
}

/// The lexemes of `text`, in order.
#[inline]
pub(crate) fn lexemes(mut text: &[u8]) -> impl Iterator<Item = Lexeme<'_>> + Clone {
    std::iter::from_fn(
        #[inline(always)]
        move || loop {
            let (first, length) = first_character(text)?;
            let (class, length) = match class_of(first) {
                Class::Cells | Class::Other => word(text),
                Class::Sign => match markup_length(text) {
                    0 => (Class::Sign, length),
                    length => (Class::Markup, length),
                },
                class => (class, length),
            };
            let lexeme = Lexeme { class, text: text.split_off(..length)? };
            match lexeme.text {
                _ if class == Class::Blank => {}
                // The stars of a cell in bold type are not empty cells.
                [b'*', b'*', b'0'..=b'9', b'*', b'*'] => {
                    return Some(Lexeme { class, text: &lexeme.text[2..3] });
                }
                _ => return Some(lexeme),
            }
        },
    )
}

pub(crate) fn lex(line: &[u8]) -> Vec<Lexeme<'_>> {
    /// Room for a row with delimiters, and a label.
    const USUAL_COUNT: usize = 24;
    let mut all = Vec::with_capacity(USUAL_COUNT);
    all.extend(lexemes(line));
    all
}

/// The words of `text`, without what separates them.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    lexemes(text).filter(Lexeme::is_word).map(|word| word.text)
}

/// Whether all of `text` is one word.
pub(crate) fn is_one_word(text: &[u8]) -> bool {
    words(text).next() == Some(text)
}

/// The class and the length of the word that `text` starts with.
#[inline(always)]
fn word(text: &[u8]) -> (Class, usize) {
    let cells = text.iter().position(|&byte| !is_cell(byte)).unwrap_or(text.len());
    match text.get(cells) {
        None | Some(b' ' | b',') => (Class::Cells, cells),
        _ => mixed_word(text, cells),
    }
}

/// The slow case of [`word`]: the word may go on after its first `cells` bytes, which are cells.
fn mixed_word(text: &[u8], cells: usize) -> (Class, usize) {
    let length = cells + run_length(&text[cells..], |found| !is_separator(found));
    let word = &text[..length];
    if length == cells {
        return (Class::Cells, length);
    }
    let (needed, mut letters) = (SHORTEST_WORD + usize::from(has_digit(word)), 0);
    let is_prose = characters(word).any(|(found, _)| {
        letters = if is_letter(found) { letters + 1 } else { 0 };
        letters == needed
    });
    (if is_prose { Class::Prose } else { Class::Other }, length)
}

/// The length of the colour code, tag, LaTeX command or line continuation that `text` starts with, or 0.
#[inline]
pub(crate) fn markup_length(text: &[u8]) -> usize {
    let near = &text[..text.len().min(LONGEST_MARKUP)];
    let end = |from: usize, is_last: fn(&u8) -> bool| {
        near[from..].iter().position(is_last).map(|at| from + at)
    };
    match near {
        [0x1b, b'[' | b'(', ..] => end(2, u8::is_ascii_alphabetic).map_or(0, |last| last + 1),
        // pandas writes this for an empty cell.
        [b'<', b'N', b'A', b'>', ..] => 0,
        [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => {
            let last = end(1, |byte| matches!(byte, b'<' | b'>')).filter(|&at| near[at] == b'>');
            last.map_or(0, |last| last + 1)
        }
        [b'\\', b'a'..=b'z', b'a'..=b'z', ..] => {
            end(1, |byte| !byte.is_ascii_alphabetic()).unwrap_or(near.len())
        }
        // A backslash at the end of a line continues it.
        [b'\\', rest @ ..] if rest.trim_ascii().is_empty() => 1,
        _ => 0,
    }
}

/// Whether `character` is a letter other than the empty mark `x`. Invalid UTF-8 is often a letter.
pub(crate) fn is_letter(character: char) -> bool {
    (character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER)
        && !character.eq_ignore_ascii_case(&'x')
}

pub(crate) fn has_letter(text: &[u8]) -> bool {
    characters(text).any(|(found, _)| is_letter(found))
}

/// Whether `text` holds a real word, or a date or a time of day.
pub(crate) fn has_prose(text: &[u8]) -> bool {
    let is_date = |part: &[u8]| {
        let is_number = |(digits, most): (&[u8], usize)| {
            (1..=most).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit)
        };
        let Some(mark) = part.iter().find(|byte| b"-/:".contains(byte)) else { return false };
        let numbers = || part.split(|byte| byte == mark);
        numbers().count() == 3 && numbers().zip([4, 2, 4]).all(is_number)
    };
    let ends_a_date = |found: char| is_padding(found) || class_of(found) == Class::Delimiter;
    lexemes(text).any(|each| each.class == Class::Prose) || split(text, ends_a_date).any(is_date)
}

/// Counts the cells in the words that hold nothing but cells, as the words of a grid do.
pub(crate) fn cells_in_data<'a>(lexemes: impl IntoIterator<Item = Lexeme<'a>>) -> usize {
    lexemes.into_iter().filter(|each| each.class == Class::Cells).map(|each| each.text.len()).sum()
}

/// The part of `line` from the first of `lexemes` to the last. Empty if there are none.
pub(crate) fn text_of<'a>(lexemes: &[Lexeme<'_>], line: &'a [u8]) -> &'a [u8] {
    let span = |each: &Lexeme<'_>| Span::of(line, each.text);
    let (Some(first), Some(last)) = (lexemes.first(), lexemes.last()) else { return &line[..0] };
    span(first).to(span(last)).slice(line)
}

/// Whether `text`, which stands between a grid and the end of its line, is one character that was
/// typed for a cell and was not read as one. A bracket, a delimiter or a full stop belongs there.
pub(crate) fn is_a_stray_character(text: &[u8]) -> bool {
    let is_stray = |class| matches!(class, Class::Blank | Class::Bar | Class::Colon | Class::Sign);
    matches!(*text, [only] if only == b'?' || is_stray(class_of(char::from(only))))
}
