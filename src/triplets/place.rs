//! Hands the triplets of one grid to the builder, once their numbering is known.

use super::grammar::{Reason, Token, add_tokens, is_spread, triplet_words};
use crate::builder::{GridBuilder, Notation, Triplet};
use crate::diagnostic::fault::{Fault, Finding, LabelKind, NeededEdit};
use crate::grid::{Cell, RegionKind, RepairError, Rules};
use crate::options::{Numbering, Options};
use crate::text::{Span, count_line_ends, number};

/// More zero values than this are the empty cells of a puzzle, not typos.
const MOST_ZERO_TYPOS: usize = 3;
/// One typo leaves at most two short words, so this many mean that a program dropped zeros.
const FEWEST_DROPPED_ZEROS: usize = 3;

/// Builds the grid of `tokens`, which are not empty and lie in `text`. The bases in `options` are
/// given for the answers, so a grid that `is_reference` need not share them.
pub(crate) fn build_triplets(
    tokens: &[Token],
    text: &[u8],
    options: &Options,
    is_reference: bool,
) -> GridBuilder {
    let fits = |base: Numbering| {
        triplets(tokens).all(|(each, _)| base.cell(each.row, each.column).is_some())
    };
    let counts_from_zero = is_reference && !fits(options.numbering) && fits(Numbering::default());
    let given = if counts_from_zero { Numbering::default() } else { options.numbering };
    let restored = with_zeros_restored(tokens, text, options.numbering);
    let tokens = restored.as_ref().map_or(tokens, |(tokens, _)| tokens);
    let mut builder = GridBuilder::new(given, notation(tokens, text));
    builder.faults.extend(restored.iter().map(|(_, finding)| finding.clone()));
    builder.numbering = Numbering {
        row: detect_base(tokens, RegionKind::Row, given.row, &mut builder.faults),
        column: detect_base(tokens, RegionKind::Column, given.column, &mut builder.faults),
    };
    if options.reads_puzzles() {
        return add_tokens(builder, tokens);
    }
    let is_open = |axis: &RegionKind| {
        !options.given_bases.contains(axis)
            && triplets(tokens).all(|(each, _)| !matches!(each.number(*axis), 0 | 9))
    };
    let open = [RegionKind::Row, RegionKind::Column].into_iter().filter(is_open).collect();
    let mut builder = with_open_bases(builder, tokens, open, options.rules);
    let is_whole = |&side: &usize| side * side == builder.grid.filled() && builder.grid.fits(side);
    if let Some(side) = [4, 6].into_iter().find(is_whole) {
        return GridBuilder::other_size(tokens[0].span, side, side);
    }
    let zeros: Vec<(Cell, Span)> = triplets(tokens)
        .filter(|(triplet, _)| triplet.value == 0)
        .filter_map(|(zero, span)| Some((builder.numbering.cell(zero.row, zero.column)?, span)))
        .collect();
    if zeros.len() <= MOST_ZERO_TYPOS {
        zeros.into_iter().for_each(|(cell, span)| builder.reject_zero(cell, span));
    }
    builder
}

/// Fills `empty` with `tokens`. An `open` axis has lost its first line or its last, so it is tried
/// from 0 and from 1. It stays open if both end in a valid grid.
fn with_open_bases(
    empty: GridBuilder,
    tokens: &[Token],
    open: Vec<RegionKind>,
    rules: Rules,
) -> GridBuilder {
    if open.is_empty() {
        return add_tokens(empty, tokens);
    }
    let mut readings = vec![empty];
    for &axis in &open {
        for mut other in readings.clone() {
            let Numbering { row, column } = &mut other.numbering;
            *if axis == RegionKind::Row { row } else { column } = 1;
            let finding = Finding::at(tokens[0].span, Fault::OtherBase { axis, used: 1 });
            other.faults.push(finding.needs(NeededEdit::Rebase));
            readings.push(other);
        }
    }
    let mut readings: Vec<_> = readings.into_iter().map(|each| add_tokens(each, tokens)).collect();
    let has_repair = |at: &usize| {
        matches!(readings[*at].grid.repaired(rules), Ok(_) | Err(RepairError::Ambiguous(_)))
    };
    match Vec::from_iter((0..readings.len()).filter(has_repair))[..] {
        [] => {}
        [only] => return readings.swap_remove(only),
        _ => readings[0].open_axes = open,
    }
    readings.swap_remove(0)
}

fn triplets(tokens: &[Token]) -> impl Iterator<Item = (Triplet, Span)> {
    tokens.iter().filter_map(|token| Some((token.triplet.ok()?, token.span)))
}

fn notation(tokens: &[Token], text: &[u8]) -> Notation {
    let shares_a_line =
        |pair: &[Token]| count_line_ends(&text[pair[0].span.end()..pair[1].span.start()]) == 0;
    match tokens.first().filter(|first| is_spread(first.span.slice(text))) {
        Some(_) if tokens.get(..2).is_some_and(shares_a_line) => Notation::Spread(" "),
        Some(_) => Notation::Spread("\n"),
        None => Notation::Triplets,
    }
}

/// Parses `tokens` again with leading zeros, if they seem to be lost: a program that keeps triplets
/// as numbers writes those of row 0 as `5 14 26`. That is one mistake, so it gets one finding.
fn with_zeros_restored(
    tokens: &[Token],
    text: &[u8],
    given: Numbering,
) -> Option<(Vec<Token>, Finding)> {
    let starts_with_zero = |token: &Token| token.span.slice(text).starts_with(b"0");
    if tokens.iter().all(|token| token.triplet.is_ok()) || tokens.iter().any(starts_with_zero) {
        return None;
    }
    let (mut restored, mut edits) = (Vec::new(), Vec::<(Span, String)>::new());
    let mut is_in_row_zero = [false; 10];
    for word in tokens.iter().flat_map(|token| triplet_words(token.span.slice(text))) {
        let span = Span::of(text, word);
        let is_short_number = word.len() <= 3 && word[0].is_ascii_digit();
        let Some(whole) = number::<u16>(word).filter(|_| is_short_number) else {
            restored.push(Token { span, triplet: Err(Reason::NotThreeDigits) });
            continue;
        };
        let [row, column, value] = [100, 10, 1].map(|unit| (whole / unit % 10) as u8);
        if row == 0 {
            let is_again = std::mem::replace(&mut is_in_row_zero[usize::from(column)], true);
            (!is_again).then_some(())?;
            edits.push((span, format!("{whole:03}")));
        }
        restored
            .push(Token { span, triplet: Ok(Triplet { row, column, value, column_offset: 0 }) });
    }
    let come_first = edits.iter().zip(&restored).all(|((span, _), token)| *span == token.span)
        && restored.iter().all(|token| token.triplet.is_ok());
    let counts_rows_from_one = given.row == 1 || triplets(&restored).any(|(each, _)| each.row == 9);
    if counts_rows_from_one || !(come_first || edits.len() >= FEWEST_DROPPED_ZEROS) {
        return None;
    }
    let finding = Finding::at(edits.first()?.0, Fault::DroppedZeros(edits.len()));
    Some((restored, finding.needs(NeededEdit::Rewrite(edits))))
}

/// The number that `axis` counts from. If that is not the `given` one, adds a single finding.
fn detect_base(tokens: &[Token], axis: RegionKind, given: u8, findings: &mut Vec<Finding>) -> u8 {
    let find = |wanted: u8| triplets(tokens).find(|(triplet, _)| triplet.number(axis) == wanted);
    let (outside, at_far_end) = if given == 0 { (9, 0) } else { (0, 9) };
    let Some((_, witness)) = find(outside).filter(|_| find(at_far_end).is_none()) else {
        return given;
    };
    let used = 1 - given;
    let mut finding = Finding::new(Fault::OtherBase { axis, used }).needs(NeededEdit::Rebase);
    // The error stands at the grid's start, to be read before those that count as it does.
    if tokens[0].span != witness {
        finding = finding.label(tokens[0].span, LabelKind::FromHereOn);
    }
    findings.push(finding.label(witness, LabelKind::Fault));
    used
}
