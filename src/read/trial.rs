//! Chooses among the readings that an input's first lines allow, by trying each.

use std::cmp::Reverse;

use super::audit::likeness::is_likely;
use super::plan::{Layout, Plan};
use super::record::{Family, Item, ItemKind, RawEntry, RawRecord};
use super::selection::Selection;
use super::window::{Purpose, Window};
use super::{nearness, roles, unsupported};
use crate::diagnostic::fault::Fault;
use crate::grid::{Grid, Rules};
use crate::options::{Format, Style};

/// A reading is judged by this many records.
pub(crate) const RECORDS_TRIED: usize = 4;
/// A reading that gives no likely grid needs this many records to show that it is not far off.
const RECORDS_IN_DOUBT: usize = 64;
/// A grid that cannot be read at all counts as this many mistakes.
const UNREADABLE: usize = 4;
/// The mistakes that an unreadable flat grid counts as. Almost any text can be read as one.
const UNREADABLE_FLAT: usize = 10;

/// The plan of the layout that reads the first records best.
pub(crate) fn best_plan(mut trials: Vec<Trial>, window: Window<'_>) -> Result<Plan, Fault> {
    let (head, forced) = (window.text, window.forced_format());
    trials.sort_by_key(|trial| {
        let Trial { is_far_off, is_clean, clean_grids, mistakes, .. } = *trial;
        (trial.grids.is_empty(), is_far_off, !is_clean, Reverse(clean_grids), mistakes)
    });
    if !trials.iter().any(|trial| trial.has_sound_grid)
        && let Some(other) = unsupported::other_sudoku(head)
    {
        return Err(Fault::Unsupported(other));
    }
    if let [one, other, ..] = &trials[..]
        && one.is_clean
        && other.is_clean
        && one.grids != other.grids
    {
        return Err(Fault::Ambiguous(other.plan.style.format, one.plan.style.format));
    }
    let had_rivals = trials.len() > 1;
    let best = trials.into_iter().next().filter(|best| !best.is_far_off);
    let Trial { plan, grids, .. } = best.ok_or_else(|| unsupported::no_grid(head, forced))?;
    let style = forced.filter(|&format| format != plan.style.format).map_or(plan.style, Style::of);
    Ok(Plan { style, first_grids: grids.len(), had_rivals, ..plan })
}

impl Trial {
    /// Judges `layout` by the `items` that it makes of `head`, of which it takes only enough.
    pub(crate) fn new(layout: Layout, items: impl Iterator<Item = Item>, head: Window<'_>) -> Self {
        let options = head.options;
        let (mut records, mut first_readable) = (Vec::new(), None);
        // A caller who names the format or the fields has said how to read it.
        let names_fields = options.names_fields() && head.purpose != Purpose::Reference;
        let mut is_near = head.depth > 0 || options.format.is_some() || names_fields;
        // The bytes in records that are nearly grids, minus the bytes in the other records.
        let mut balance = 0;
        let (mut outermost, mut has_a_record_a_line) = (0, true);
        for item in items {
            outermost += usize::from(item.is_outermost(head.text));
            has_a_record_a_line &=
                item.is_a_record_of_one_line(head.text) || item.is_blank(head.text);
            if let ItemKind::Record(record) = item.kind {
                let is_readable = record.entries.iter().all(|entry| entry.builder.is_readable);
                first_readable = first_readable.or(is_readable.then_some(records.len()));
                let has_near_grid =
                    record.entries.iter().any(|entry| nearness::is_near(entry, head.text));
                balance += item.span.len() as i64 * if has_near_grid { 1 } else { -1 };
                is_near |= record.entries.iter().any(|entry| is_likely(&entry.builder.grid));
                records.push(record);
            }
            let is_settled = is_near || (balance > 0 && records.len() >= RECORDS_IN_DOUBT);
            if records.len() >= RECORDS_TRIED && first_readable.is_some() && is_settled {
                break;
            }
        }
        let plan = plan(layout, &mut records, first_readable.unwrap_or(0), head);
        let mut trial = Trial {
            plan: Plan { is_one_document: outermost == 1, has_a_record_a_line, ..plan },
            grids: Vec::new(),
            is_clean: !records.is_empty(),
            is_far_off: !is_near && balance < 0,
            has_sound_grid: records.iter().flat_map(RawRecord::checked).any(|entry| {
                entry.builder.is_clean(Rules::RowsAndColumns, true)
                    && entry.builder.grid.filled() > 9
            }),
            clean_grids: 0,
            mistakes: 0,
        };
        let (rules, partial) = (options.rules, options.reads_puzzles() || head.depth > 0);
        for record in records.iter().take(RECORDS_TRIED) {
            let unreadable =
                if record.family == Family::Flat { UNREADABLE_FLAT } else { UNREADABLE };
            for RawEntry { builder, .. } in record.checked() {
                trial.grids.push(builder.grid);
                trial.is_clean &= builder.is_clean(rules, partial);
                trial.clean_grids += usize::from(builder.is_clean(rules, false));
                trial.mistakes += builder.faults.len() + builder.grid.conflicts(rules).len();
                trial.mistakes += match builder.faults.last().map(|last| &last.fault) {
                    _ if builder.is_readable => 0,
                    Some(Fault::GridLength(cells)) => unreadable + cells.saturating_sub(81) / 9,
                    _ => unreadable,
                };
            }
        }
        trial
    }
}

/// What one layout makes of the first records.
pub(crate) struct Trial {
    plan: Plan,
    grids: Vec<Grid>,
    /// Whether there are records, and those that were tried have no mistakes.
    is_clean: bool,
    /// Whether most of the text in the records is nothing like a grid.
    is_far_off: bool,
    has_sound_grid: bool,
    clean_grids: usize,
    mistakes: usize,
}

/// The plan for an input that starts with `records`, and goes on like the one at the index `typical`.
fn plan(layout: Layout, records: &mut [RawRecord], typical: usize, head: Window<'_>) -> Plan {
    let has_reference = head.options.has_reference_field();
    records.iter_mut().for_each(|record| record.pair(None, has_reference, head));
    let first = &records[..records.len().min(RECORDS_TRIED)];
    let puzzle_field = roles::puzzle_field(first);
    let has_turns = roles::take_turns(first, head.options.partial);
    let mut typical = records.get_mut(typical);
    typical.iter_mut().for_each(|own| own.pair(puzzle_field.as_ref(), has_reference, head));
    let family = match (&typical, &layout) {
        (Some(record), _) => record.family,
        (None, Layout::Text(dialect)) => dialect.family,
        (None, Layout::Table(_) | Layout::Answer) => Family::Words,
    };
    let usual_format = match family {
        Family::Json => Format::Json,
        Family::Triplets => Format::Triplets,
        Family::Rows | Family::Flat => Format::Digits,
        Family::Words => Format::Line,
    };
    let entries = || typical.iter().flat_map(|record| &record.entries);
    let mut roles: Vec<_> = entries().filter_map(|e| Some((e.field.clone()?, e.role))).collect();
    roles.dedup();
    Plan {
        layout,
        style: typical.as_ref().map_or(Style::of(usual_format), |record| record.style),
        is_json: family == Family::Json,
        is_one_document: false,
        has_a_record_a_line: false,
        selection: Selection::default(),
        roles,
        puzzle_field,
        has_turns,
        grids_in_a_record: entries().count().max(1),
        first_grids: 0,
        had_rivals: false,
    }
}
