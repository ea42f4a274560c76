//! The triplets of one grid into a builder.

use super::token::{Token, is_spread, parts_triplets};
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::problem::{Finding, Mend, Problem};
use crate::format::Piece;
use crate::format::cells::{encoding_help, other_size};
use crate::options::Numbering;
use crate::text::words::{has_digit, number, split};
use crate::text::{Span, quoted};

const AXES: [&str; 2] = ["row", "column"];

/// More zero values than this are the empty cells of a puzzle, not typos.
const MOST_ZERO_TYPOS: usize = 3;

pub(super) fn build(tokens: &[Token], piece: Piece<'_>) -> GridBuilder {
    let is_per_line = tokens.first().is_some_and(|token| is_spread(token.span.slice(piece.text)));
    let notation = if is_per_line { Notation::TripletPerLine } else { Notation::Triplets };
    let mut builder = GridBuilder::new(piece.numbering, notation);
    let given = [piece.numbering.row, piece.numbering.column];
    let [row, column] = [0, 1].map(|axis| base(tokens, axis, given[axis], &mut builder.faults));
    builder.numbering = Numbering { row, column };
    for token in tokens {
        let Some([row, column, value]) = token.numbers else {
            builder.faults.push(not_a_triplet(token.span, token.span.slice(piece.text)));
            continue;
        };
        match builder.numbering.cell(row, column) {
            Some(cell) => builder.place_once(cell, value, token.span),
            None => builder.faults.push(off_the_grid(token.span, row, column, builder.numbering)),
        }
    }
    if piece.partial {
        return builder;
    }
    if let Some((side, first)) = smaller_side(&builder).zip(tokens.first()) {
        return other_size(first.span, side, side);
    }
    refuse_zero_values(&mut builder, tokens);
    builder
}

/// The number that an axis counts from. One that is off by one throughout is a single mistake.
fn base(tokens: &[Token], axis: usize, given: u8, faults: &mut Vec<Finding>) -> u8 {
    let find = |wanted: u8| {
        tokens.iter().find(|token| token.numbers.is_some_and(|numbers| numbers[axis] == wanted))
    };
    let (outside, at_far_end) = if given == 0 { (9, 0) } else { (0, 9) };
    let Some(witness) = find(outside).filter(|_| find(at_far_end).is_none()) else {
        return given;
    };
    let (name, used) = (AXES[axis], 1 - given);
    let message =
        format!("{name}s run from {used} to {}, not from {given} to {}", used + 8, given + 8);
    let help = format!("pass `--{name}-base {used}` to count {name}s from {used}");
    let mut fault = Finding::new(Problem::OutOfRange(message), help).mend(Mend::Rebase(name, used));
    // It stands at the grid's start, so that it is read before the errors that count as it does.
    if let Some(first) = tokens.first().filter(|first| first.span != witness.span) {
        fault = fault.label(first.span, "from here on");
    }
    faults.push(fault.label(witness.span, format!("{name} {outside}")));
    used
}

fn not_a_triplet(span: Span, word: &[u8]) -> Finding {
    let help = "a triplet is three digits: row, column and value, as in `462`";
    let numbers: Option<Vec<i32>> = split(word, parts_triplets).map(number).collect();
    let (problem, label) = if is_spread(word) && numbers.is_some() {
        (Problem::OutOfRange(format!("{} has a number out of range", quoted(word))), "out of range")
    } else {
        let is_cut = word.len() < 3 && has_digit(word);
        let label = if is_cut { "too short" } else { "expected three digits" };
        (Problem::Malformed(format!("{} is not a triplet", quoted(word))), label)
    };
    Finding::new(problem, encoding_help(word).unwrap_or(help)).label(span, label).mend(Mend::Stray)
}

fn off_the_grid(span: Span, row: u8, column: u8, numbering: Numbering) -> Finding {
    let (name, found, first) = if numbering.cell(row, numbering.column).is_none() {
        (AXES[0], row, numbering.row)
    } else {
        (AXES[1], column, numbering.column)
    };
    let problem = Problem::OutOfRange(format!("there is no {name} {found}"));
    Finding::new(problem, format!("{name}s run from {first} to {}", first + 8))
        .label(span, format!("{name} {found}"))
        .mend(Mend::Stray)
}

/// The side of a whole 4×4 or 6×6 grid, if that is what the cells make.
fn smaller_side(builder: &GridBuilder) -> Option<usize> {
    let side = [4, 6].into_iter().find(|side| side * side == builder.grid.filled())?;
    let rows = builder.grid.rows();
    let mut corner = rows.iter().take(side).flat_map(|row| &row[..side]);
    corner.all(|&value| (1..=side).contains(&usize::from(value))).then_some(side)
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
            let problem = Problem::OutOfRange("0 is not a value from 1 to 9".to_owned());
            let fault = Finding::new(problem, "0 means an empty cell only with `--partial`");
            builder.faults.push(fault.label(span, "value 0").cells([cell]).mend(Mend::Values));
        }
    }
}
