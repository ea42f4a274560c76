//! Gathers conflicts into findings, one for each mistake.

use super::changes::set_value;
use crate::builder::GridBuilder;
use crate::grid::{Cell, Digit, Grid, Region, RegionKind};
use crate::problem::{Finding, Mend, Problem};
use crate::validate::Conflict;

pub(super) fn explain(
    conflicts: Vec<Conflict>,
    builder: &GridBuilder,
    nearest: Option<&Grid>,
    text: &[u8],
) -> Vec<Finding> {
    let is_wrong =
        |cell: Cell| nearest.is_some_and(|grid| grid.get(cell) != builder.grid.get(cell));
    let only_blocks = conflicts.iter().all(|found| found.region.kind() == RegionKind::Block);
    let help = match nearest {
        Some(_) => "",
        None if only_blocks && conflicts.len() > 2 => {
            "the rows and columns are sound; `--no-blocks` checks only those"
        }
        None => "a value may stand only once in each; change the one that is wrong",
    };

    let mut groups: Vec<Vec<Conflict>> = conflicts.into_iter().map(|found| vec![found]).collect();
    // One wrong value conflicts in its row, its column and its block.
    merge(&mut groups, |one, other| cells(one).iter().any(|cell| cells(other).contains(cell)));
    // A region that is wrong through and through is one error too.
    merge(&mut groups, |one, other| {
        one.iter().chain(other).all(|found| found.region == one[0].region)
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

fn message(group: &[Conflict], builder: &GridBuilder) -> String {
    let digits: Vec<Digit> = sorted(group.iter().map(|found| found.digit));
    let places = |digit: Digit| {
        let regions = group.iter().filter(|found| found.digit == digit).map(|found| found.region);
        let name = |region: Region| builder.numbering.region_name(region);
        listed(sorted(regions).into_iter().map(name).collect())
    };
    if digits.len() > 1 && group.iter().all(|found| found.region == group[0].region) {
        let values = listed(digits.iter().map(Digit::to_string).collect());
        return format!("{values} are repeated in {}", places(digits[0]));
    }
    let clause = |&digit: &Digit| format!("{digit} is repeated in {}", places(digit));
    digits.iter().map(clause).collect::<Vec<String>>().join("; ")
}

fn listed(items: Vec<String>) -> String {
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
