//! Chooses the one grid of a text that is its answer.

use super::audit::runs;
use super::cells::build_flat;
use super::line::build::NEARLY_81;
use super::line::guess::may_hold_grid;
use super::passage::{Found, read_as_an_input};
use super::record::RawEntry;
use super::window::Window;
use crate::builder::Notation;
use crate::text::words::trim;
use crate::text::{Escapes, Span};

/// A damaged answer with this many values was meant to be complete: it has lost a row at most.
const FEWEST_IN_AN_ANSWER: usize = 81 - 9;

/// The window's last grid that has no empty cell, or else its last grid.
///
/// Prose can mislead the reader, so that sees only what follows the last sound run of 81 values.
pub(crate) fn last_answer(window: Window<'_>) -> Found {
    let text = window.text;
    let digits = runs::tokens(text, None);
    let is_complete = |run: &runs::Run<'_>| {
        run.stands_alone && run.grid.is_complete() && text[run.span.start()].is_ascii()
    };
    let of_triplets = runs::of_triplets(text, &digits).into_iter().rfind(is_complete);
    let unlabelled = runs::without_row_numbers(text, &digits).unwrap_or_default();
    let last = [&digits, &unlabelled]
        .into_iter()
        .filter_map(|cells| runs::of_cells(text, cells).rfind(is_complete))
        .chain(of_triplets)
        .max_by_key(|run| run.span.end());
    let end = last.as_ref().map_or(0, |run| run.span.end());
    let mut later = read_part(window, Span::new(end, text.len()));
    let complete = later.iter().rposition(|entry| was_meant_to_be_complete(entry, text));
    // A first try must not stand for a final answer that is damaged, or irregular in its layout.
    let irregular = || {
        [&unlabelled, &digits].into_iter().find_map(|cells| nearly_a_grid_after(end, text, cells))
    };
    let entry = match (complete, last) {
        (Some(index), _) => Some(later.swap_remove(index)),
        (None, None) => later.pop(),
        (None, Some(run)) => match irregular().or(run.cells) {
            Some(cells) => Some(read_cells(window, cells)),
            None => read_part(window, run.span).pop(),
        },
    };
    let entries = Vec::from_iter(entry.map(|entry| RawEntry { fills_field: false, ..entry }));
    Found { is_passed_over: !entries.is_empty(), entries, has_word: false, is_irregular: true }
}

/// There is at least one of `cells`.
fn read_cells(window: Window<'_>, cells: &[runs::Token]) -> RawEntry {
    let span = cells[0].span.to(cells[cells.len() - 1].span);
    let words: Vec<&[u8]> = cells.iter().map(|cell| window.slice(cell.span)).collect();
    RawEntry::new(span, build_flat(&words, span, window))
}

fn read_part(window: Window<'_>, part: Span) -> Vec<RawEntry> {
    let window = Window { text: window.slice(part), ..window };
    let mut entries =
        if may_hold_grid(window.text) { read_as_an_input(window).entries } else { Vec::new() };
    entries
        .iter_mut()
        .for_each(|entry| entry.relocate(|span| span.shifted(part.start()), Escapes::None));
    entries
}
/// The last unbroken stretch of `digits`, from the offset `start` on, with about a grid's values.
fn nearly_a_grid_after<'a>(
    start: usize,
    text: &'a [u8],
    digits: &'a [runs::Token],
) -> Option<&'a [runs::Token]> {
    let rest = &digits[digits.partition_point(|each| each.span.start() < start)..];
    runs::unbroken(text, rest).rfind(|cells| {
        NEARLY_81.contains(&cells.iter().filter(|cell| cell.digit != Some(0)).count())
    })
}

/// Dots and stars at its ends may be markup that made up for lost cells, and so are no empty ones.
fn was_meant_to_be_complete(RawEntry { builder, span, .. }: &RawEntry, text: &[u8]) -> bool {
    let typed = trim(span.slice(text), |found| matches!(found, '.' | '*'));
    let values = typed.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
    match builder.notation {
        Notation::Positional if builder.is_readable && values < typed.len() => {
            builder.attempted() == 81
        }
        Notation::Positional => values >= FEWEST_IN_AN_ANSWER,
        _ => builder.attempted() >= FEWEST_IN_AN_ANSWER,
    }
}
