//! Says which values of a JSON record are marked. Every sample counts, and none is guessed at.

use super::paths::{self, Fit, Step, full_path, keys, paths_in, steps_into, walk};
use crate::diagnostic::fault::{Fault, FieldName};
use crate::grid::Role;
use crate::read::answer::FEWEST_CELLS_IN_AN_ATTEMPT;
use crate::read::json_value::array;
use crate::read::json_value::syntax::{Type, Value};
use crate::read::line::guess::is_a_short_number;
use crate::read::rows::fit::WIDEST_ROW;
use crate::read::selection::{Binding, Named, Selection};
use crate::read::window::Window;
use crate::text::{Span, count_cells, has_digit};

/// The most fields that are gathered for an error, which lists fewer.
const MOST_LISTED: usize = 64;

/// The answers or the reference that one name stands for in a record.
pub(super) struct Samples<'v> {
    pub(super) values: Vec<Value<'v>>,
    /// The elements under a `*` that lack the rest of the path, each with the path that it lacks.
    pub(super) missing: Vec<(Span, FieldName)>,
}

impl<'v> Samples<'v> {
    /// What `name` stands for in `record`. Fails if it may mean something other than answers, or
    /// other than one reference, or another path than in the first records.
    pub(super) fn of(
        Named { name, usage, binding, .. }: &Named,
        record: Value<'v>,
        window: Window<'_>,
    ) -> Result<Self, Fault> {
        let mut fits = paths::find(name, record, window);
        let longer_path = if let Binding::EndOf(path) = binding { Some(&**path) } else { None };
        if longer_path.is_none()
            && (*binding == Binding::Whole || fits.iter().any(|fit| fit.is_exact))
        {
            fits.retain(|fit| fit.is_exact);
        }
        let mut values = Vec::new();
        fits.iter().for_each(|fit| add_elements(fit.value, window, &mut values));
        let is_reference = usage.role() == Role::Reference;
        if is_reference && fits.len() == 1 && values.len() > 1 {
            return Err(Fault::Columns);
        }
        let has_several = fits.len() > 1 && (is_reference || !name.contains('*'));
        let other_path = longer_path.filter(|path| fits_another_path(name, path, record, window));
        if has_several
            || other_path.is_some()
            || values.iter().any(|each| each.kind == Type::Object)
        {
            let mut paths = paths_in(&fits, record, window.text);
            paths.extend(other_path.map(FieldName::from).filter(|path| !paths.contains(path)));
            return Err(Fault::AmbiguousField { name: name.to_string(), paths });
        }
        let may_be_longer = *binding != Binding::Whole;
        let missing = if is_reference {
            Vec::new()
        } else {
            missing(name, may_be_longer, &fits, record, window)
        };
        Ok(Self { values, missing })
    }
}

/// Whether `name` fits a member of `record` that is not at `path`. That may start outside the record.
fn fits_another_path(name: &str, path: &str, record: Value<'_>, window: Window<'_>) -> bool {
    let mut is_elsewhere = false;
    walk(record, window.text, &mut |_, steps| {
        let fit = paths::fits(name, steps, true);
        is_elsewhere |= fit.is_some_and(|is_exact| is_exact || !path.ends_with(&keys(steps)));
    });
    is_elsewhere
}

/// Adds `value` to `samples` or, if it is a list of texts at any depth, each of those.
fn add_elements<'v>(value: Value<'v>, window: Window<'_>, samples: &mut Vec<Value<'v>>) {
    // `"14793256853678412992"` is too long for a row, and so is a sample that was cut short.
    let is_a_sample = |item: Value<'_>| match item.is_scalar() {
        true => count_cells(item.inside(window.text)) > WIDEST_ROW,
        false => item.len() > WIDEST_ROW,
    };
    // Empty strings and `null`s read as empty cells, but a list of nothing else is failed samples.
    let is_one_grid = || {
        let text = window.slice(value.span);
        let has_cells = !text.contains(&b'"') || count_cells(text) >= FEWEST_CELLS_IN_AN_ATTEMPT;
        (matches!(value.descendants(), 81 | 90) || (has_digit(text) && has_cells))
            && !value.items().any(is_a_sample)
            && array::read(value, true, window).is_some()
    };
    if value.kind == Type::Array && value.len() > 0 && !is_one_grid() {
        value.items().for_each(|item| add_elements(item, window, samples));
    } else {
        samples.push(value);
    }
}

/// The elements that a `*` in `name` stands for, and that hold none of its `fits`.
fn missing(
    name: &str,
    may_be_longer: bool,
    fits: &[Fit<'_>],
    record: Value<'_>,
    window: Window<'_>,
) -> Vec<(Span, FieldName)> {
    let mut taken: Vec<usize> = fits.iter().map(|fit| fit.value.span.start()).collect();
    let mut missing = Vec::new();
    // The innermost lists come first, so that an element counts for each of its own.
    for (star, _) in name.rmatch_indices(".*.") {
        let (list, rest) = name.split_at(star + ".*".len());
        let before = missing.len();
        walk(record, window.text, &mut |value, steps| {
            let is_element =
                paths::fits(list, steps, true).is_some_and(|is_exact| is_exact || may_be_longer);
            if is_element && !value.span.contains_any(&taken) {
                missing.push((value.span, FieldName::from(format!("{}{rest}", full_path(steps)))));
            }
        });
        taken.extend(missing[before..].iter().map(|(span, _)| span.start()));
        taken.sort_unstable();
    }
    missing
}

impl Selection {
    /// Names the answer if it is implied, and `record` has a reference and one other field.
    pub(super) fn find_the_answer(&mut self, record: Value<'_>, window: Window<'_>) {
        if self.lacks_the_answer() && record.is_whole {
            let fits = self.names.iter().flat_map(|named| paths::find(&named.name, record, window));
            let mut named = Vec::from_iter(fits.map(|fit| fit.value.span.start()));
            named.sort_unstable();
            // A record with several is refused when it is read, at its own place.
            _ = (!named.is_empty())
                .then(|| self.imply_the_answer(other_fields(record, &named, window.text)));
        }
    }
}

/// The paths of the fields in `record` that may be an answer: all but short numbers and the values
/// that start at the sorted offsets `named`.
pub(super) fn other_fields(record: Value<'_>, named: &[usize], text: &[u8]) -> Vec<FieldName> {
    fn add<'t>(
        value: Value<'_>,
        steps: &mut Vec<Step<'t>>,
        named: &[usize],
        text: &'t [u8],
        found: &mut Vec<FieldName>,
    ) {
        let is_named = named.binary_search(&value.span.start()).is_ok();
        if is_named || is_a_short_number(value.inside(text)) || found.len() == MOST_LISTED {
            return;
        }
        if !steps.is_empty() && value.kind != Type::Object && !value.span.contains_any(named) {
            return found.push(full_path(steps));
        }
        for (step, item) in steps_into(value, steps.is_empty(), text) {
            steps.push(step);
            add(item, steps, named, text, found);
            steps.pop();
        }
    }
    let mut found = Vec::new();
    add(record, &mut Vec::new(), named, text, &mut found);
    found
}
