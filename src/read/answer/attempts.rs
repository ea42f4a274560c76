//! Finds the last attempt at a grid in a reply or a log.
//!
//! A wrong verdict is worse than none. So if anything after that attempt may be a later one, the
//! answer is unreadable.

use super::repeats::{counts_up, is_an_echo, only_repeats, without_repeats};
use super::tags::{answer_elements, without_thoughts};
use crate::builder::Notation;
use crate::diagnostic::fault::{Fault, TEXT_LIMIT};
use crate::grid::FEWEST_CLUES;
use crate::read::audit::likeness::{is_mere_number, resembles_grid};
use crate::read::audit::loose::LoneDigits;
use crate::read::audit::runs::{self, Run};
use crate::read::audit::{count_values, unread_grids};
use crate::read::cells::build_flat;
use crate::read::nearness::{is_grouped_as_a_grid, is_near};
use crate::read::passage::{Found, is_meant_as_a_grid, read_grids, read_unescaped};
use crate::read::record::RawEntry;
use crate::read::rows::fit::names_another_region;
use crate::read::window::Window;
use crate::text::{
    Class, Escapes, Span, cells_in_data, count_cells, has_digit, lex, lexemes, number, trim,
};

/// Three rows make an attempt, however it ends.
pub(crate) const FEWEST_CELLS_IN_AN_ATTEMPT: usize = 27;
/// This many cells side by side are a row, which may have lost one.
const FEWEST_CELLS_IN_A_ROW: usize = 8;

/// The answer in `window`. If the text is longer than `TEXT_LIMIT`, only its end is searched.
pub(crate) fn last_answer(window: Window<'_>) -> Found {
    let (reach, counted) =
        (window.text.len().saturating_sub(TEXT_LIMIT), without_thoughts(window.text));
    let answer_in = |part: Span| {
        let window = Window { text: &counted[..part.end()], depth: 1, ..window };
        last_attempt(part.start().max(reach).min(part.end()), window)
    };
    // A tag that is never closed and has no attempt after it is only mentioned.
    let mut elements = answer_elements(&counted).map(|each| (answer_in(each.span), each.is_closed));
    let answer = match elements.find(|(answer, is_closed)| answer.is_some() || *is_closed) {
        Some((answer, _)) => answer,
        None => answer_in(Span::new(0, counted.len())),
    };
    let entries = Vec::from_iter(answer.map(|entry| RawEntry { fills_field: false, ..entry }));
    Found { entries, is_passed_over: true, has_word: false, is_irregular: true }
}

/// The last attempt in `window` from the offset `start` on. It is unreadable if it cannot be told.
fn last_attempt(start: usize, window: Window<'_>) -> Option<RawEntry> {
    let (text, attempts) = (window.text, attempts_from(start, window));
    let end = attempts.last().map_or(start, |last| last.span.end());
    let mut answer = None::<RawEntry>;
    for attempt in attempts {
        answer = match answer.as_ref().map(|earlier| &earlier.builder.grid) {
            Some(earlier) if only_repeats(attempt.span.slice(text), earlier) => answer,
            Some(earlier) if is_an_echo(&attempt.builder.grid, earlier) => {
                // A damaged attempt that agrees with the one before may as well be a damaged echo.
                let in_doubt = RawEntry::unreadable(attempt.span, Fault::UnreadAnswer);
                if attempt.builder.faults.is_empty() { answer } else { Some(in_doubt) }
            }
            _ => Some(attempt),
        };
    }
    let unread = match &answer {
        Some(answer) => unread_cells(&without_repeats(&text[end..], &answer.builder.grid)),
        None => unread_cells(&text[end..]),
    };
    // A list of flags or counts that follows another grid may be a program's own notes.
    let is_a_mask = |entry: &&RawEntry| {
        entry.builder.is_readable
            && entry.builder.grid.has_few_values()
            && count_values(&text[start..entry.span.start()]) >= 81
    };
    let mask = answer.as_ref().filter(is_a_mask).map(|entry| entry.span);
    let in_doubt = unread.map(|span| span.shifted(end)).or(mask);
    in_doubt.map(|span| RawEntry::unreadable(span, Fault::UnreadAnswer)).or(answer)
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
        let is_a_check = || is_by_regions(run) || run.grid.values.chunks(9).all(counts_up);
        run.stands_alone && run.grid.is_complete() && is_ascii && !is_a_check()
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
            let cells = cells_in_data(lexemes(own));
            // Cells that are cited one by one, as in `(1,3)=2`, have a bracket for each few digits.
            let cites_cells = own.iter().filter(|&&byte| byte == b'(').count() * 4 > cells;
            let is_cut_off =
                cells >= FEWEST_CELLS_IN_AN_ATTEMPT && !cites_cells && is_grouped_as_a_grid(own);
            (is_cut_off || resembles_grid(own)) && !is_mere_number(own)
        }
        _ => is_meant_as_a_grid(entry, text),
    }
}

/// Where `text`, which follows the last attempt that was read, may hold another: as a likely grid,
/// as loose cells enough for a whole grid, or as rows in a layout that is not read.
fn unread_cells(text: &[u8]) -> Option<Span> {
    (count_cells(text) >= FEWEST_CLUES || !text.is_ascii()).then_some(())?;
    let whole_grid = || {
        (count_values(text) >= 81).then_some(())?;
        let mut digits = LoneDigits::default();
        digits.add(text).filter(|_| digits.could_fill_a_grid())
    };
    unread_grids(text).pop().or_else(whole_grid).or_else(|| unread_rows(text))
}

/// The first three rows' worth of cells in `text` that have no word between them but `Row`, as in
/// LaTeX's `5 & 3 & … \\`. Cells that are cited a few at a time, as in `(1,3)=2`, are no rows.
fn unread_rows(text: &[u8]) -> Option<Span> {
    let is_cells = |word: &[u8]| {
        let ends_a_sentence = word.len() == 9 + 1 && word.ends_with(b".");
        let fits =
            ends_a_sentence || matches!(word.len(), 1 | 3 | 9 | FEWEST_CELLS_IN_AN_ATTEMPT..=81);
        fits && has_digit(word) && !is_a_decimal(word)
    };
    let is_row = |word: &[u8]| trim(word, |found| found == '*').eq_ignore_ascii_case(b"row");
    let (mut in_earlier_rows, mut side_by_side, mut start) = (0, 0, 0);
    for each in lexemes(text) {
        let in_this_row = |cells: usize| if cells >= FEWEST_CELLS_IN_A_ROW { cells } else { 0 };
        match (each.class, each.text) {
            (Class::Cells, word) if is_cells(word) => {
                let span = Span::of(text, word);
                start = if in_earlier_rows + side_by_side == 0 { span.start() } else { start };
                side_by_side += word.len();
                if in_earlier_rows + in_this_row(side_by_side) >= FEWEST_CELLS_IN_AN_ATTEMPT {
                    return Some(Span::new(start, span.end()));
                }
            }
            (Class::Prose, word) if !is_row(word) => (in_earlier_rows, side_by_side) = (0, 0),
            (Class::Prose | Class::Other | Class::Colon, _) | (_, b"=" | b"(" | b"[" | b"{") => {
                (in_earlier_rows, side_by_side) = (in_earlier_rows + in_this_row(side_by_side), 0);
            }
            _ => {}
        }
    }
    None
}

fn is_a_decimal(word: &[u8]) -> bool {
    word.len() <= 9 && word.contains(&b'.') && number::<f64>(word).is_some()
}
