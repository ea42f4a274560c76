//! Brackets are structure: the lists of cells in a line are its data, whatever code stands around
//! and between them, as in `array([[…]])`, `x = [[…]];` and `game(1, [[…]]).`

use std::ops::Range;

use memchr::memmem;

use crate::read::cells::cell_value;
use crate::read::rows::fit::WIDEST_ROW;
use crate::read::rows::row::MAJORITY;
use crate::text::{Class, Lexeme, cells_in_data, has_digit, is_missing_value, lex};

/// A list has at least this many cells for each word that is none.
const CELLS_PER_TYPO: usize = 4;

/// The bracketed lists of cells in a line of code.
pub(super) struct Lists<'a> {
    /// The line's lexemes from the first list to the last, without the code between them.
    pub(super) lexemes: Vec<Lexeme<'a>>,
    /// Whether the code has letters. Otherwise it may as well be cells beside a stray bracket.
    pub(super) has_words: bool,
    /// Whether there is a name before the first list.
    pub(super) is_named: bool,
    /// Whether the line has no brackets but those of one list, as a labelled row has.
    pub(super) is_one_pair: bool,
    /// Whether a list in square or curly brackets goes on from or to another line.
    pub(super) is_wrapped: bool,
}

/// The cells between two brackets, or between one and the end of its line.
struct List {
    /// The indices of its lexemes.
    range: Range<usize>,
    cells: usize,
    /// The brackets on either side, unless the line starts or ends there.
    brackets: [Option<u8>; 2],
}

impl<'a> Lists<'a> {
    /// The lists among the `lexemes` of `line`, if it has some and also code, with next to no cells.
    pub(super) fn in_code(line: &[u8], lexemes: &[Lexeme<'a>]) -> Option<Self> {
        memchr::memchr3(b'[', b'{', b'(', line).or(memchr::memchr3(b']', b'}', b')', line))?;
        let lists = lists(lexemes);
        let is_wrapped = lists.iter().any(|list| {
            matches!(list.brackets, [Some(b'[' | b'{'), None] | [None, Some(b']' | b'}')])
        });
        let has_a_row = lists.iter().any(|list| list.cells >= MAJORITY);
        (is_wrapped || has_a_row).then_some(())?;
        let is_listed = |at: usize| {
            lists
                .get(lists.partition_point(|list| list.range.end <= at))
                .is_some_and(|list| list.range.contains(&at))
        };
        let (first, last) = (lists.first()?.range.start, lists.last()?.range.end);
        // Between two lists a number is a cell, as in `[…], 4, 5, [6, …]`, which lost a bracket.
        let is_code = |&at: &usize| match lexemes[at].class {
            _ if is_listed(at) => false,
            Class::Cells if has_digit(lexemes[at].text) => !(first..last).contains(&at),
            class => lexemes[at].is_word() || class == Class::Sign,
        };
        let code = || (0..lexemes.len()).filter(is_code).map(|at| (at, lexemes[at]));
        let has_a_letter =
            |(_, each): &(usize, Lexeme<'_>)| each.text.iter().any(u8::is_ascii_alphabetic);
        let has_words = code().any(|each| has_a_letter(&each));
        // Code has a few numbers, as in `game(1, …)`, but only beside a name.
        let most_cells = match (has_words, has_a_row) {
            (true, true) => 9 - 1,
            (true, false) => 1,
            (false, _) => usize::from(code().all(|(_, each)| !has_digit(each.text))),
        };
        let cells = cells_in_data(code().map(|(_, each)| each));
        (code().next().is_some() && cells <= most_cells).then(|| Self {
            lexemes: (first.saturating_sub(1)..lexemes.len().min(last + 1))
                .filter(|at| !is_code(at))
                .map(|at| lexemes[at])
                .collect(),
            has_words,
            is_wrapped,
            is_named: code().any(|each| each.0 < first && has_a_letter(&each)),
            is_one_pair: lexemes.iter().filter(|each| is_bracket(each)).count() == 2,
        })
    }
}

/// Whether `line`, which opens with a bracket, starts rows of cells and not a JSON document: its
/// first list is one row with no list around it, or has no commas, or the line is continued by `\`.
pub(super) fn starts_rows(line: &[u8]) -> bool {
    let has_commas = line.contains(&b',');
    let is_continued = line.trim_ascii_end().ends_with(b"\\") && !line.contains(&b'"');
    // Most lines are JSON, and need no lexing to tell.
    if (matches!(line, [b'[', b'[' | b'{', ..]) && has_commas)
        || matches!(line, [b'{', b'"', _, b'"', b':', ..] | [b'{', b'"', _, b'a'..=b'z', ..])
    {
        return is_continued;
    }
    lists(&lex(line)).first().is_some_and(|first| {
        let is_one_row = first.range.start == 1 && (9 - 1..=WIDEST_ROW).contains(&first.cells);
        (is_one_row && (first.brackets[1].is_some() || line[0] == b'{'))
            || (first.cells >= 9 && !has_commas && !line.contains(&b'"'))
    })
}

/// Where the next grid starts in a `line` that closes one from the lines above, as NumPy's
/// `[…]]), array([[…],` does.
pub(super) fn next_array(line: &[u8]) -> Option<usize> {
    let opening = memmem::find(line, b"[[")?;
    let closing = memmem::rfind(&line[..opening], b"]]")?;
    let comma = memmem::rfind(&line[closing..opening], b", ")?;
    Some(closing + comma + ", ".len())
}

fn is_bracket(lexeme: &Lexeme<'_>) -> bool {
    matches!(lexeme.text, b"[" | b"{" | b"(" | b"]" | b"}" | b")")
}

/// The lists among `lexemes`. One that is wrapped may have only a few cells on this line. Beside a
/// list, all that has a row's commas in brackets is one too, however many typos it has.
fn lists(lexemes: &[Lexeme<'_>]) -> Vec<List> {
    let (mut lists, mut start, mut has_a_sure_one) = (Vec::new(), 0, false);
    for part in lexemes.split(is_bracket) {
        let range = start..start + part.len();
        let before = start.checked_sub(1).map(|at| lexemes[at].text[0]);
        let after = lexemes.get(range.end).map(|each| each.text[0]);
        start = range.end + 1;
        let width = |word: &Lexeme<'_>| match word.text {
            text if cell_value(text).is_some() || is_missing_value(text) || text == b"-1" => 1,
            text if word.class == Class::Cells => text.len(),
            _ => 0,
        };
        let widths =
            || part.iter().filter(|each| each.is_word() || each.class == Class::Colon).map(width);
        let (cells, typos) =
            (widths().sum::<usize>(), widths().filter(|&width| width == 0).count());
        let fewest = match (before, after) {
            (Some(b'[' | b'{' | b'('), Some(b']' | b'}' | b')')) => MAJORITY,
            (Some(b'[' | b'{' | b'('), None) | (None, Some(b']' | b'}' | b')')) => 1,
            _ => continue,
        };
        let is_sure = cells >= fewest && cells >= typos * CELLS_PER_TYPO;
        let commas = part.iter().filter(|each| each.class == Class::Delimiter).count();
        has_a_sure_one |= is_sure;
        lists.extend((is_sure || commas >= MAJORITY).then_some(List {
            range,
            cells,
            brackets: [before, after],
        }));
    }
    if has_a_sure_one { lists } else { Vec::new() }
}
