//! Chooses the one grid of a reply or a log that is its answer: the last attempt.
//!
//! A wrong verdict is worse than none. So if anything after that attempt may be a later one, the
//! answer is unreadable. An echo, which is the puzzle printed again, is no attempt.

use std::borrow::Cow;
use std::ops::Range;

use super::audit::loose::loose_cells;
use super::audit::runs::{self, Run};
use super::audit::{count_values, likely_grids};
use super::cells::build_flat;
use super::line::guess::is_mere_number;
use super::nearness::{is_grouped_as_a_grid, is_near};
use super::passage::{Found, is_meant_as_a_grid, read_grids, read_unescaped};
use super::record::RawEntry;
use super::rows::fit::{WIDEST_ROW, names_another_region};
use super::window::Window;
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::{Fault, TEXT_LIMIT};
use crate::grid::{Answer, FEWEST_CLUES, Grid, Region, RegionKind};
use crate::text::{
    Class, Escapes, Lexeme, Span, cells_in_data, count_cells, has_digit, lex, lexemes, lines,
    number, trim,
};

/// Three rows make an attempt, however it ends.
const FEWEST_CELLS_IN_AN_ATTEMPT: usize = 27;
/// A grid with more clues than this is an attempt with gaps, and no echo of the puzzle.
const MOST_CLUES_IN_AN_ECHO: usize = 64;

/// With no more different values than this, 81 digits may be flags or counts.
const MOST_VALUES_IN_A_MASK: usize = 3;

/// The answer in `window`. If the text is longer than `TEXT_LIMIT`, only its end is searched.
pub(crate) fn last_answer(window: Window<'_>) -> Found {
    let start = window.text.len().saturating_sub(TEXT_LIMIT);
    let counted = counted_text(window.text);
    let window = Window { text: &counted, depth: 1, ..window };
    let attempts = attempts_from(start, window);
    let end = attempts.last().map_or(start, |last| last.span.end());
    let mut answer = None::<RawEntry>;
    for attempt in attempts {
        let is_an_echo =
            answer.as_ref().is_some_and(|earlier| is_an_echo(&attempt.builder, &earlier.builder));
        answer = match (is_an_echo, attempt.builder.faults.is_empty()) {
            (false, _) => Some(attempt),
            (true, true) => answer,
            // A damaged attempt that agrees with the one before may as well be a damaged echo.
            (true, false) => Some(RawEntry::unreadable(attempt.span, Fault::UnreadAnswer)),
        };
    }
    let rest = without_checks(&counted[end..], answer.as_ref().map(|answer| &answer.builder.grid));
    // A list of flags or counts that follows another grid may be a program's own notes.
    let is_a_mask = |entry: &&RawEntry| {
        let values = (1..=9).filter(|value| entry.builder.grid.values.contains(value));
        entry.builder.is_readable
            && values.count() <= MOST_VALUES_IN_A_MASK
            && count_values(&counted[..entry.span.start()]) >= 81
    };
    let mask = answer.as_ref().filter(is_a_mask).map(|entry| entry.span);
    if let Some(span) = unread_cells(&rest).map(|span| span.shifted(end)).or(mask) {
        answer = Some(RawEntry::unreadable(span, Fault::UnreadAnswer));
    }
    let entries = Vec::from_iter(answer.map(|entry| RawEntry { fills_field: false, ..entry }));
    Found { entries, is_passed_over: true, has_word: false, is_irregular: true }
}

/// `text` with blanks in place of all that does not count: what is outside its last `<answer>`
/// element or, if it has none, what is inside `<think>`. Either may be left unclosed.
fn counted_text(text: &[u8]) -> Cow<'_, [u8]> {
    let mut counted = Cow::from(text);
    if memchr::memchr(b'<', text).is_none() {
        return counted;
    }
    let mut blank = |range: Range<usize>| counted.to_mut()[range].fill(b' ');
    let find = |tag: &str, from: usize| {
        memchr::memmem::find(&text[from..], tag.as_bytes()).map(|at| from + at)
    };
    if let Some(start) = memchr::memmem::rfind(text, b"<answer>") {
        blank(0..start);
        blank(find("</answer>", start).unwrap_or(text.len())..text.len());
        return counted;
    }
    // Some chat templates open the first `<think>` in the prompt, so that the reply only closes it.
    let (first, first_end) = (find("<think", 0), find("</think", 0));
    let starts_inside = first_end.is_some_and(|end| first.is_none_or(|start| end < start));
    let mut next = if starts_inside { Some(0) } else { first };
    while let Some(start) = next {
        let end = find("</think", start).unwrap_or(text.len());
        blank(start..end);
        next = find("<think", end);
    }
    counted
}

/// Whether `text` has a tag that decides what counts.
pub(crate) fn has_answer_tags(text: &[u8]) -> bool {
    let tags = ["<answer>", "</answer>", "<think", "</think"];
    tags.iter().any(|tag| memchr::memmem::find(text, tag.as_bytes()).is_some())
}

/// The last attempts from the offset `start` on, in order, with any puzzles among them. Prose can
/// mislead the reader of plain text, so it is given only what follows the last sound run of 81
/// values.
fn attempts_from(start: usize, window: Window<'_>) -> Vec<RawEntry> {
    let text = &window.text[start..];
    let digits = runs::digits(text, None);
    let is_by_regions = |run: &Run<'_>| {
        run.cells.is_some_and(|cells| {
            let gap = &text[cells[8].span.end()..cells[9].span.start()];
            gap.len() > 3 && names_another_region(&lex(gap))
        })
    };
    let is_complete = |run: &Run<'_>| {
        let is_ascii = text[run.span.start()].is_ascii();
        run.stands_alone && run.grid.is_complete() && !is_by_regions(run) && is_ascii
    };
    let unlabelled = runs::without_row_numbers(text, &digits).unwrap_or_default();
    let runs = [&digits, &unlabelled].map(|cells| runs::of_cells(text, cells).rfind(is_complete));
    let last = runs.into_iter().flatten().max_by_key(|run| run.span.end()).and_then(|run| {
        let words: Vec<&[u8]> = run.cells?.iter().map(|cell| cell.span.slice(text)).collect();
        let span = run.span.shifted(start);
        Some(RawEntry::new(span, build_flat(&words, span, window)))
    });
    let rest = &window.text[last.as_ref().map_or(start, |last| last.span.end())..];
    let read = |rest: Window<'_>| read_grids(rest, is_an_attempt);
    let later = (count_cells(rest) >= FEWEST_CELLS_IN_AN_ATTEMPT)
        .then(|| read_unescaped(rest, Escapes::None, Window { depth: 0, ..window }, read));
    last.into_iter().chain(later.into_iter().flat_map(|found| found.entries)).collect()
}

/// Whether `entry` is a grid, however damaged, empty or cut off. Conflicts do not matter.
fn is_an_attempt(entry: &RawEntry, text: &[u8]) -> bool {
    let (builder, own) = (&entry.builder, entry.span.slice(text));
    match builder.notation {
        Notation::Positional if builder.is_readable => is_near(entry, text),
        Notation::Positional => {
            cells_in_data(lexemes(own)) >= FEWEST_CELLS_IN_AN_ATTEMPT
                && is_grouped_as_a_grid(own)
                && !is_mere_number(own)
        }
        _ => is_meant_as_a_grid(entry, text),
    }
}

/// Whether `later` is a puzzle that `earlier` solves: at least nine tenths of its clues agree.
fn is_an_echo(later: &GridBuilder, earlier: &GridBuilder) -> bool {
    let (clues, changed) =
        (later.grid.filled(), Answer::Solution.compare(&later.grid, &earlier.grid).wrong);
    (FEWEST_CLUES..=MOST_CLUES_IN_AN_ECHO).contains(&clues)
        && earlier.grid.filled() > MOST_CLUES_IN_AN_ECHO
        && changed * 10 <= clues
}

/// `text` with blanks in place of each line that only lists a column or a block of `answer`.
fn without_checks<'a>(text: &'a [u8], answer: Option<&Grid>) -> Cow<'a, [u8]> {
    let mut rest = Cow::from(text);
    let Some(answer) = answer else { return rest };
    let count = |line: &[u8]| count_values(line).min(count_cells(line));
    for line in lines(text).filter(|line| (9..WIDEST_ROW).contains(&count(line.text))) {
        let digits: Vec<u8> =
            line.text.iter().filter(|byte| byte.is_ascii_digit()).map(|byte| byte - b'0').collect();
        let is_listed = |region: Region| {
            let values = || region.cells().map(|cell| &answer.values[cell.index()]);
            digits.windows(9).any(|nine| values().eq(nine))
        };
        if names_another_region(&lex(line.text))
            && RegionKind::Column.regions().chain(RegionKind::Block.regions()).any(is_listed)
        {
            rest.to_mut()[line.span.start()..line.span.end()].fill(b' ');
        }
    }
    rest
}

/// Where `text`, which follows the last attempt that was read, may hold another: as a likely grid,
/// as loose cells, or as three rows' worth of digits with no word between them but `Row`.
fn unread_cells(text: &[u8]) -> Option<Span> {
    (count_cells(text) >= FEWEST_CLUES || !text.is_ascii()).then_some(())?;
    let (mut cells, mut run) = (0, Span::default());
    let is_cells = |word: &[u8]| {
        let fits = matches!(word.len(), 1 | 3 | 9 | FEWEST_CELLS_IN_AN_ATTEMPT..=81);
        fits && has_digit(word) && !is_a_decimal(word)
    };
    let is_row = |word: &[u8]| trim(word, |found| found == '*').eq_ignore_ascii_case(b"row");
    let is_long_run = |each: Lexeme<'_>| {
        if each.class == Class::Prose && !is_row(each.text) {
            cells = 0;
        } else if each.class == Class::Cells && is_cells(each.text) {
            let span = Span::of(text, each.text);
            run = if cells == 0 { span } else { run.to(span) };
            cells += each.text.len();
        }
        cells >= FEWEST_CELLS_IN_AN_ATTEMPT
    };
    let long_run = lexemes(text).any(is_long_run).then_some(run);
    likely_grids(text).pop().or_else(|| loose_cells(text)).or(long_run)
}

fn is_a_decimal(word: &[u8]) -> bool {
    word.len() <= 9 && word.contains(&b'.') && number::<f64>(word).is_some()
}
