//! The triplets of one grid into a builder.

use super::grammar::{Token, is_spread, words};
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::{Fault, Finding, Mend, Remark};
use crate::grid::RegionKind;
use crate::options::Numbering;
use crate::read::cells::other_size;
use crate::read::window::Window;
use crate::text::words::number;
use crate::text::{Span, count_line_ends};

/// More zero values than this are the empty cells of a puzzle, not typos.
const MOST_ZERO_TYPOS: usize = 3;
/// One typo leaves at most two short words, so this many are a program's doing.
const FEWEST_SCATTERED_DROPS: usize = 3;

/// `tokens` is not empty.
pub(crate) fn build(tokens: &[Token], window: Window<'_>) -> GridBuilder {
    let (mut given, partial) = (window.options.numbering, window.options.partial);
    // The bases are given for the answers, and a reference need not share them.
    let fits = |base: Numbering| {
        tokens
            .iter()
            .filter_map(|token| token.numbers)
            .all(|[row, column, _]| base.cell(row, column).is_some())
    };
    if window.is_reference && !fits(given) && fits(Numbering::default()) {
        given = Numbering::default();
    }
    let restored = with_zeros_restored(tokens, window);
    let tokens = restored.as_ref().map_or(tokens, |(tokens, _)| tokens);
    let mut builder = GridBuilder::new(given, notation(tokens, window));
    builder.faults.extend(restored.iter().map(|(_, fault)| fault.clone()));
    builder.numbering = Numbering {
        row: base(tokens, RegionKind::Row, given.row, &mut builder.faults),
        column: base(tokens, RegionKind::Column, given.column, &mut builder.faults),
    };
    let numbering = builder.numbering;
    for &Token { span, numbers } in tokens {
        let fault = match numbers.map(|numbers| (numbers, numbering.cell(numbers[0], numbers[1]))) {
            Some(([.., value], Some(cell))) => {
                builder.place_triplet(cell, value, span);
                continue;
            }
            Some(([row, ..], None)) if numbering.cell(row, numbering.column).is_none() => {
                Fault::OffTheGrid { axis: RegionKind::Row, number: row }
            }
            Some(([_, number, _], None)) => Fault::OffTheGrid { axis: RegionKind::Column, number },
            None => not_a_triplet(window.slice(span)),
        };
        builder.faults.push(Finding::at(span, fault).mend(Mend::Stray));
    }
    if partial {
        return builder;
    }
    if let Some(side) = smaller_side(&builder) {
        return other_size(tokens[0].span, side, side);
    }
    refuse_zero_values(&mut builder, tokens);
    builder
}

fn notation(tokens: &[Token], window: Window<'_>) -> Notation {
    let shares_a_line = |pair: &[Token]| {
        count_line_ends(&window.text[pair[0].span.end()..pair[1].span.start()]) == 0
    };
    match tokens.first().filter(|first| is_spread(window.slice(first.span))) {
        Some(_) if tokens.get(..2).is_some_and(shares_a_line) => Notation::Spread(" "),
        Some(_) => Notation::Spread("\n"),
        None => Notation::Triplets,
    }
}

/// A program that keeps triplets as numbers writes those of row 0 as `5 14 26`. That is one mistake.
fn with_zeros_restored(tokens: &[Token], window: Window<'_>) -> Option<(Vec<Token>, Finding)> {
    let starts_with_zero = |token: &Token| window.slice(token.span).starts_with(b"0");
    if tokens.iter().all(|token| token.numbers.is_some()) || tokens.iter().any(starts_with_zero) {
        return None;
    }
    let (mut restored, mut edits) = (Vec::new(), Vec::<(Span, String)>::new());
    let mut is_in_row_zero = [false; 10];
    for word in tokens.iter().flat_map(|token| words(window.slice(token.span))) {
        let Some(whole) =
            number::<u16>(word).filter(|_| word.len() <= 3 && word[0].is_ascii_digit())
        else {
            restored.push(Token { span: window.span(word), numbers: None });
            continue;
        };
        let numbers = [whole / 100, whole / 10 % 10, whole % 10].map(|number| number as u8);
        if numbers[0] == 0 {
            let is_again = std::mem::replace(&mut is_in_row_zero[usize::from(numbers[1])], true);
            (!is_again).then_some(())?;
            edits.push((window.span(word), format!("{whole:03}")));
        }
        restored.push(Token { span: window.span(word), numbers: Some(numbers) });
    }
    let lead = edits.iter().zip(&restored).all(|((span, _), token)| *span == token.span)
        && restored.iter().all(|token| token.numbers.is_some());
    let counts_rows_from_one = window.options.numbering.row == 1
        || restored.iter().any(|token| matches!(token.numbers, Some([9, ..])));
    if counts_rows_from_one || !(lead || edits.len() >= FEWEST_SCATTERED_DROPS) {
        return None;
    }
    let fault = Finding::at(edits.first()?.0, Fault::DroppedZeros(edits.len()));
    Some((restored, fault.mend(Mend::Rewrite(edits))))
}

/// The number that an axis counts from. One that is off by one throughout is a single mistake.
fn base(tokens: &[Token], axis: RegionKind, given: u8, faults: &mut Vec<Finding>) -> u8 {
    let index = usize::from(axis == RegionKind::Column);
    let find = |wanted: u8| {
        tokens.iter().find(|token| token.numbers.is_some_and(|numbers| numbers[index] == wanted))
    };
    let (outside, at_far_end) = if given == 0 { (9, 0) } else { (0, 9) };
    let Some(witness) = find(outside).filter(|_| find(at_far_end).is_none()) else {
        return given;
    };
    let used = 1 - given;
    let mut fault = Finding::new(Fault::OtherBase { axis, used }).mend(Mend::Rebase);
    // It stands at the grid's start, so that it is read before the errors that count as it does.
    if tokens[0].span != witness.span {
        fault = fault.label(tokens[0].span, Remark::FromHereOn);
    }
    faults.push(fault.label(witness.span, Remark::Fault));
    used
}

fn not_a_triplet(text: &[u8]) -> Fault {
    let is_numbers = is_spread(text) && words(text).all(|word| number::<i32>(word).is_some());
    if is_numbers { Fault::TripletOutOfRange } else { Fault::NotATriplet }
}

/// The side of a whole 4×4 or 6×6 grid, if that is what the cells make.
fn smaller_side(builder: &GridBuilder) -> Option<usize> {
    [4, 6].into_iter().find(|&side| side * side == builder.grid.filled() && builder.grid.fits(side))
}

fn refuse_zero_values(builder: &mut GridBuilder, tokens: &[Token]) {
    let zeros: Vec<_> = tokens
        .iter()
        .filter_map(|token| match token.numbers? {
            [row, column, 0] => Some((builder.numbering.cell(row, column)?, token.span)),
            _ => None,
        })
        .collect();
    if zeros.len() > MOST_ZERO_TYPOS {
        return;
    }
    for (cell, span) in zeros {
        if builder.faults.iter().all(|fault| fault.cells != [cell]) {
            let fault = Finding::at(span, Fault::ZeroValue);
            builder.faults.push(fault.cells([cell]).mend(Mend::Values));
        }
    }
}
