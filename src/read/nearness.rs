//! Judges whether a damaged entry is near enough to a grid for its faults to be the true ones.

use super::audit::likeness::NEARLY_81;
use super::cells::OTHER_SIDES;
use super::record::RawEntry;
use crate::builder::Notation;
use crate::diagnostic::fault::{Fault, Finding, Unsupported};
use crate::text::{has_digit, is_cell, words};

/// At least this many in ten of a grid's numbers have the same length. The rest may be row labels.
const EVEN_IN_TEN: usize = 7;
/// A grid that is this many rows or columns off is still nearly the right shape.
const MOST_LINES_OFF: usize = 2;

/// Whether most of `entry` parses, and it has nearly a grid's size. Missing cells, conflicts and a
/// wrong base never count against it.
pub(crate) fn is_near(entry: &RawEntry, input: &[u8]) -> bool {
    let (builder, text) = (&entry.builder, entry.span.slice(input));
    if builder.is_readable && builder.notation == Notation::Positional {
        return builder.faults.iter().map(|fault| fault.cells.len()).sum::<usize>() * 2 < 81
            && (numbers(text).count() <= 2 * 9 || has_even_numbers(text));
    }
    let Some(last) = builder.faults.last() else { return true };
    match last.fault {
        _ if builder.is_readable => {
            let is_no_triplet = |found: &&Finding| {
                matches!(found.fault, Fault::NotATriplet | Fault::TripletOutOfRange)
                    && found.span().is_some_and(|span| span.len() != 3)
            };
            builder.faults.iter().filter(is_no_triplet).count() <= builder.triplets.len()
        }
        Fault::RowCount(rows) => rows.abs_diff(9) <= MOST_LINES_OFF || has_even_numbers(text),
        Fault::GridLength(cells) => {
            (NEARLY_81.contains(&cells) && has_even_numbers(text)) || numbers(text).count() == 1
        }
        Fault::Unsupported(Unsupported::Size { rows, columns }) if rows == columns => {
            let is_foreign = |&byte: &u8| match byte {
                b'0'..=b'9' => usize::from(byte - b'0') > rows,
                _ => byte.is_ascii_alphabetic() && !is_cell(byte),
            };
            match rows {
                ..=9 => !numbers(text).flatten().any(is_foreign),
                _ => OTHER_SIDES.contains(&rows) || has_even_numbers(text),
            }
        }
        Fault::Unsupported(Unsupported::Size { rows, columns }) => {
            rows.abs_diff(9) + columns.abs_diff(9) <= MOST_LINES_OFF
        }
        Fault::Duplicate { .. } => has_even_numbers(text),
        Fault::LostGrid(_) | Fault::NotAJsonGrid => false,
        _ => true,
    }
}

fn numbers(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    words(text).filter(|word| has_digit(word))
}

/// Whether `text` is a long number or two, or mostly cells, blocks, rows or bands. Timings are not.
pub(crate) fn is_grouped_as_a_grid(text: &[u8]) -> bool {
    let is_group = |number: &&[u8]| 27_usize.is_multiple_of(number.len());
    let count = numbers(text).count();
    count <= 2 || numbers(text).filter(is_group).count() * 10 >= count * EVEN_IN_TEN
}

/// Whether most numbers in `text` have one length. A list of indices and values has two lengths.
fn has_even_numbers(text: &[u8]) -> bool {
    let mut lengths: Vec<usize> = numbers(text).map(<[u8]>::len).collect();
    lengths.sort_unstable();
    lengths.chunk_by(PartialEq::eq).any(|alike| alike.len() * 10 >= lengths.len() * EVEN_IN_TEN)
}
