//! Makes one error of the many that one mistyped line of triplets causes.

use crate::builder::GridBuilder;
use crate::diagnostic::fault::{DuplicateCause, Fault, Finding, LabelKind, NeededEdit};
use crate::grid::{Region, RegionKind, distinct};

/// The fewest repeated triplets that count as one run typed twice. Fewer get an error each.
const FEWEST_TYPED_TWICE: usize = 3;

/// Joins those of a grid's `findings` that come from a run of triplets that was typed twice, or from
/// a row or column that was typed under another's number. They are and stay in reading order.
pub(crate) fn join_mistyped_lines(findings: &mut Vec<Finding>, builder: &GridBuilder) {
    let lines = || [RegionKind::Row, RegionKind::Column].into_iter().flat_map(RegionKind::regions);
    let is_copy = |each: &Finding| {
        matches!(each.fault, Fault::Duplicate { cause: DuplicateCause::SameValue, .. })
    };
    let is_absent = |line: &Region| line.cells().all(|cell| builder.span(cell).is_none());
    if let [meant] = Vec::from_iter(lines().filter(is_absent))[..] {
        let axis = meant.kind();
        let typed = |each: &Finding| match each.fault {
            Fault::Duplicate { cell, .. } => {
                Some(builder.numbering.numbers(cell)[usize::from(axis == RegionKind::Column)])
            }
            Fault::OffTheGrid { axis: own, number } if own == axis => Some(number),
            _ => None,
        };
        let under = |number: u8| findings.iter().filter(move |each| typed(each) == Some(number));
        let is_mistyped = |&number: &u8| under(number).count() == 9 && !under(number).all(is_copy);
        if let Some(number) = (0..=9).find(is_mistyped) {
            let is_part = |each: &Finding| match each.fault {
                Fault::MissingCells(_) => {
                    each.cells.iter().all(|&cell| meant.cells().any(|own| own == cell))
                }
                _ => typed(each) == Some(number),
            };
            let mut joined = join(findings, is_part, Fault::Misnumbered { meant, typed: number });
            // Triplets mostly come in order, so of two copies the one on the missing line's side is wrong.
            if meant.index() + builder.numbering.first(axis) < number {
                joined.labels.reverse();
            }
            joined.labels = Vec::from_iter(joined.span().map(|span| (span, LabelKind::Fault)));
            findings.push(joined);
        }
    }
    let repeats = || findings.iter().filter(|each| is_copy(each));
    let copies = distinct(repeats().flat_map(|each| each.cells.clone()));
    let starts: Vec<usize> = repeats().map(Finding::reading_order).collect();
    let index =
        |start: &usize| builder.triplets.partition_point(|each| each.span().start() < *start);
    let is_one_run = starts.iter().map(index).is_sorted_by(|one, next| one + 1 == *next);
    let region = lines().find(|line| {
        line.cells().filter(|&cell| builder.span(cell).is_some()).eq(copies.iter().copied())
    });
    if copies.len() >= FEWEST_TYPED_TWICE && (is_one_run || region.is_some()) {
        let joined = join(findings, is_copy, Fault::TypedTwice(starts.len(), region));
        findings.push(joined);
    }
    findings.sort_by_key(Finding::reading_order);
}

/// Takes the findings that are a part of `fault` out, and returns them as one.
fn join(findings: &mut Vec<Finding>, is_part: impl Fn(&Finding) -> bool, fault: Fault) -> Finding {
    let mut joined = Finding::new(fault).needs(NeededEdit::Values);
    for part in findings.extract_if(.., |each| is_part(each)) {
        if joined.labels.is_empty() && !matches!(part.fault, Fault::MissingCells(_)) {
            joined.labels = part.labels;
        }
        joined.cells.extend(part.cells);
        joined.changes.extend(part.changes);
    }
    joined
}
