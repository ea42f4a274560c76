//! Pairs the grids of a JSON record that holds several puzzles.

use super::columns::{Column, key};
use super::paths::key_name;
use crate::grid::Grid;
use crate::read::json_value::syntax::{Type, Value};
use crate::read::record::{Partner, RawEntry};
use crate::text::Span;

/// Gives partners to `entries`, which are the grids in `value` in reading order: by the columns
/// of each object, or by its one puzzle. Adds an error to `faults` for each uneven column.
pub(super) fn pair(
    value: Value<'_>,
    entries: &mut [RawEntry],
    text: &[u8],
    faults: &mut Vec<RawEntry>,
) {
    match Vec::from_iter(entries.iter().filter(|entry| entry.is_a_puzzle()).take(2))[..] {
        [] => return,
        [only] => {
            let (span, puzzle) = (only.span, only.builder.grid);
            let solutions = entries.iter_mut().filter(|entry| entry.span != span);
            return solutions.for_each(|entry| entry.partner = Some(Partner::Grid(puzzle.into())));
        }
        _ => {}
    }
    let mut columns = Vec::new();
    for (member, own) in with_entries(value, entries) {
        let keys = column_keys(member, own, text).filter(|_| value.kind == Type::Object);
        let Some(keys) = keys else {
            pair(member, own, text, faults);
            continue;
        };
        let grids: Vec<(u64, Grid)> =
            keys.into_iter().zip(own.iter().map(|entry| entry.builder.grid)).collect();
        let mut column = Column::new(&grids, &columns);
        if !column.is_of_one_kind() {
            pair(member, own, text, faults);
            continue;
        }
        column.length = member.len();
        for (entry, (key, grid)) in own.iter_mut().zip(grids) {
            entry.partner = column.add(key, grid, &columns);
        }
        let end = Span::new(member.span.end() - 1, member.span.end());
        faults
            .extend(column.join(&mut columns).err().map(|fault| RawEntry::unreadable(end, fault)));
    }
}

/// Each item of `value`, with those of the sorted `entries` that lie in it.
fn with_entries<'v, 'e>(
    value: Value<'v>,
    mut entries: &'e mut [RawEntry],
) -> impl Iterator<Item = (Value<'v>, &'e mut [RawEntry])> {
    value.items().filter_map(move |item| {
        let before = entries.partition_point(|entry| entry.span.start() < item.span.start());
        entries = &mut std::mem::take(&mut entries)[before..];
        let count = entries.partition_point(|entry| entry.span.start() < item.span.end());
        Some((item, entries.split_off_mut(..count)?))
    })
}

/// The key of each of `entries`, if they are the items of `member`, which is then a column.
fn column_keys(member: Value<'_>, entries: &[RawEntry], text: &[u8]) -> Option<Vec<u64>> {
    let is_its_grid = |(item, entry): (Value<'_>, &RawEntry)| {
        item.kind != Type::Object && item.span.contains(entry.span)
    };
    let own_key = |(index, item): (u64, Value<'_>)| match member.kind {
        Type::Object => key(&key_name(item.key.slice(text))),
        _ => index,
    };
    let is_a_column = entries.len() > 1
        && entries.len() == member.len()
        && member.items().zip(entries).all(is_its_grid);
    is_a_column.then(|| (0..).zip(member.items()).map(own_key).collect())
}
