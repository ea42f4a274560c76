//! Gathers conflicts into findings, one for each mistake.

use super::changes::set_value;
use crate::builder::GridBuilder;
use crate::diagnostic::problem::{Finding, Mend, Problem};
use crate::grid::{Cell, Digit, Grid, Region};
use crate::validate::{Conflict, Rules};

pub(super) fn explain(
    conflicts: Vec<Conflict>,
    builder: &GridBuilder,
    nearest: Option<&Grid>,
    text: &[u8],
) -> Vec<Finding> {
    let is_wrong =
        |cell: Cell| nearest.is_some_and(|grid| grid.get(cell) != builder.grid.get(cell));
    let is_latin_square = nearest.is_none() && builder.grid.is_solution(Rules::RowsAndColumns);
    let help = match nearest {
        Some(_) => "",
        None if is_latin_square => {
            "the rows and columns are sound; `--no-blocks` checks only those"
        }
        None => "change or remove the value that is wrong",
    };

    let mut groups: Vec<Vec<Conflict>> = conflicts.into_iter().map(|found| vec![found]).collect();
    // One wrong value conflicts in its row, its column and its block.
    merge(&mut groups, |one, other| cells(one).iter().any(|cell| cells(other).contains(cell)));
    // A region that is wrong through and through is one error too, and so is ignoring the blocks.
    merge(&mut groups, |one, other| {
        is_latin_square || one.iter().chain(other).all(|found| found.region == one[0].region)
    });
    if let Some(nearest) = nearest {
        let wrong = |group: &[Conflict]| cells(group).into_iter().find(|&cell| is_wrong(cell));
        merge(&mut groups, |one, other| {
            wrong(one).zip(wrong(other)).is_some_and(|(one, other)| {
                let swapped = |from: Cell, to: Cell| builder.grid.get(from) == nearest.get(to);
                swapped(one, other) && swapped(other, one)
            })
        });
    }

    let finding = |group: Vec<Conflict>| {
        let mut involved = cells(&group);
        let mut finding = Finding::new(Problem::Conflict(message(&group, builder)), help);
        finding = finding.cells(involved.clone()).mend(Mend::Values);
        finding.regions = sorted(group.iter().map(|found| found.region));
        // The likeliest culprit leads, and gives the diagnostic its place.
        let conflicts_at =
            |cell: &Cell| group.iter().filter(|found| found.cells.contains(cell)).count();
        involved.sort_by_key(|cell| (!is_wrong(*cell), std::cmp::Reverse(conflicts_at(cell))));
        for cell in involved {
            let right = nearest.filter(|_| is_wrong(cell));
            let label = match right.and_then(|grid| grid.get(cell)) {
                Some(digit) => format!("should be {digit}"),
                None => builder.numbering.cell_name(cell),
            };
            finding.labels.extend(builder.origin(cell).map(|span| (span, label.into())));
            finding.changes.extend(right.map(|grid| set_value(builder, cell, grid, text)));
        }
        finding
    };
    groups.into_iter().map(finding).collect()
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items.dedup();
    items
}

fn cells(group: &[Conflict]) -> Vec<Cell> {
    sorted(group.iter().flat_map(|found| found.cells.iter().copied()))
}

/// Joins groups until no two belong together.
fn merge(groups: &mut Vec<Vec<Conflict>>, together: impl Fn(&[Conflict], &[Conflict]) -> bool) {
    let mut index = 0;
    while index < groups.len() {
        match (index + 1..groups.len()).find(|&other| together(&groups[index], &groups[other])) {
            Some(other) => {
                let joined = groups.remove(other);
                groups[index].extend(joined);
            }
            None => index += 1,
        }
    }
}

/// A clause for each digit or, if that is shorter, for each region.
fn message(group: &[Conflict], builder: &GridBuilder) -> String {
    let digits: Vec<Digit> = sorted(group.iter().map(|found| found.digit));
    let regions: Vec<Region> = sorted(group.iter().map(|found| found.region));
    let clause = |wanted: &dyn Fn(&&Conflict) -> bool| {
        let digits = sorted(group.iter().filter(wanted).map(|found| found.digit));
        let regions = sorted(group.iter().filter(wanted).map(|found| found.region));
        let verb = if digits.len() == 1 { "is" } else { "are" };
        let digits = listed(digits.iter().map(Digit::to_string).collect());
        let names = regions.into_iter().map(|region| builder.numbering.region_name(region));
        format!("{digits} {verb} repeated in {}", listed(names.collect()))
    };
    let clauses: Vec<String> = if digits.len() < regions.len() {
        digits.iter().map(|&digit| clause(&|found| found.digit == digit)).collect()
    } else {
        regions.iter().map(|&region| clause(&|found| found.region == region)).collect()
    };
    clauses.join("; ")
}

fn listed(items: Vec<String>) -> String {
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
