//! Finds the members that the caller named: by a key, or by a path such as `choices.0.text`.

use std::borrow::Cow;

use crate::diagnostic::fault::FieldName;
use crate::read::json_value::syntax::{Parser, Tree, Type, Value};
use crate::read::record::Item;
use crate::read::selection::{Binding, Selection};
use crate::read::window::Window;
use crate::text::{Escapes, Span, Unescaped};

/// The longest path that is kept, since each grid stores its own.
pub(crate) const LONGEST_PATH: usize = 256;
/// The most paths that are gathered for an error, which lists fewer.
const MOST_LISTED: usize = 64;

/// One step down into a JSON value.
pub(crate) enum Step<'a> {
    Key(Cow<'a, str>),
    Index { index: usize, length: usize },
}

/// The name of a key, with its escapes decoded.
pub(crate) fn key_name(typed: &[u8]) -> Cow<'_, str> {
    match Unescaped::new(typed, Escapes::Json).text {
        Cow::Borrowed(plain) => String::from_utf8_lossy(plain),
        Cow::Owned(plain) => String::from_utf8_lossy(&plain).into_owned().into(),
    }
}

/// The items of `value`, each with the step to it. A record that `is_a_row` is a list whose fields
/// go by number from 1, as a table's do.
pub(crate) fn steps_into<'v, 't>(
    value: Value<'v>,
    is_a_row: bool,
    text: &'t [u8],
) -> impl Iterator<Item = (Step<'t>, Value<'v>)> {
    value.items().enumerate().map(move |(index, item)| match value.kind {
        Type::Object => (Step::Key(key_name(item.key.slice(text))), item),
        _ if is_a_row => (Step::Key((index + 1).to_string().into()), item),
        _ => (Step::Index { index, length: value.len() }, item),
    })
}

/// The path that `steps` spell, such as `choices.0.text`.
pub(crate) fn full_path(steps: &[Step<'_>]) -> FieldName {
    let name = |step: &Step<'_>| match step {
        Step::Key(key) => key.chars().take(LONGEST_PATH).collect(),
        Step::Index { index, .. } => index.to_string(),
    };
    steps.iter().map(name).collect::<Vec<String>>().join(".").into()
}

/// Matches `name` with the end of the path `steps`, of which it may leave out indices but the last.
/// Returns `Some(true)` if it is the whole path, and `None` if it does not match.
pub(super) fn fits(name: &str, steps: &[Step<'_>], is_last: bool) -> Option<bool> {
    let (step, outer) = steps.split_last()?;
    match *step {
        Step::Key(ref key) => match name.strip_suffix(&**key)? {
            "" => Some(outer.is_empty()),
            before => fits(before.strip_suffix('.')?, outer, false),
        },
        Step::Index { index, length } => {
            let is_index = |number: i64| [0, length as i64].contains(&(index as i64 - number));
            let is_it = |part: &str| part == "*" || part.parse().is_ok_and(is_index);
            match name.rsplit_once('.').filter(|(_, last)| is_it(last)) {
                Some((before, _)) => fits(before, outer, false),
                None => fits(name, outer, false).filter(|_| !is_last).map(|_| false),
            }
        }
    }
}

/// Calls `visit` on each value in the record `root`, with the path to it. Cells are left out.
pub(super) fn walk<'v>(
    root: Value<'v>,
    text: &[u8],
    visit: &mut dyn FnMut(Value<'v>, &[Step<'_>]),
) {
    fn descend<'v, 't>(
        value: Value<'v>,
        steps: &mut Vec<Step<'t>>,
        text: &'t [u8],
        visit: &mut dyn FnMut(Value<'v>, &[Step<'_>]),
    ) {
        let is_a_cell = |(step, item): &(Step<'_>, Value<'_>)| {
            matches!(step, Step::Index { .. }) && item.kind == Type::Word && item.span.len() == 1
        };
        let items = steps_into(value, steps.is_empty(), text);
        for (step, item) in items.filter(|each| !is_a_cell(each)) {
            steps.push(step);
            visit(item, steps);
            descend(item, steps, text, visit);
            steps.pop();
        }
    }
    descend(root, &mut Vec::new(), text, visit);
}

/// The path to the innermost field of `item` that holds all of `span`. An item that is no record
/// goes by its own key.
pub(crate) fn field_at(item: &Item, span: Span, window: Window<'_>) -> Option<FieldName> {
    let mut parser = Parser::new(window.text, item.own_span().start());
    let key = parser.key().ok();
    if item.record().is_none() {
        return key.map(|key| key_name(window.slice(key)).into());
    }
    let tree = Tree::parse(window.text, key.map_or(item.own_span().start(), |_| parser.at));
    let mut path = None;
    walk(tree.root(), window.text, &mut |value, steps| {
        // A list is one field, but each of its objects has its own.
        if value.span.contains(span) && matches!(steps.last(), Some(Step::Key(_))) {
            path = Some(full_path(steps));
        }
    });
    path
}

/// A value that one of the caller's names fits.
pub(crate) struct Fit<'v> {
    pub(crate) value: Value<'v>,
    /// Whether the name is the value's whole path.
    pub(crate) is_exact: bool,
}

/// The values in the record `root` that `name` fits.
pub(crate) fn find<'v>(name: &str, root: Value<'v>, window: Window<'_>) -> Vec<Fit<'v>> {
    let mut found = Vec::new();
    walk(root, window.text, &mut |value, steps| {
        found.extend(fits(name, steps, true).map(|is_exact| Fit { value, is_exact }))
    });
    found
}

/// The paths to the strings and grids in `root` that lie in one of `fits`.
pub(crate) fn paths_in(fits: &[Fit<'_>], root: Value<'_>, text: &[u8]) -> Vec<FieldName> {
    let mut paths = Vec::new();
    walk(root, text, &mut |value, steps| {
        let may_be_an_answer = value.kind == Type::String || value.len() == 9 || value.len() == 81;
        let holds_it = |fit: &Fit<'_>| fit.value.span.contains(value.span);
        let is_wanted = may_be_an_answer && paths.len() < MOST_LISTED;
        if is_wanted && fits.iter().take(MOST_LISTED).any(holds_it) {
            paths.push(full_path(steps));
        }
    });
    paths
}

/// The keys among `steps`, with dots between.
pub(super) fn keys(steps: &[Step<'_>]) -> String {
    let keys =
        steps.iter().filter_map(|step| if let Step::Key(key) = step { Some(&**key) } else { None });
    keys.collect::<Vec<&str>>().join(".")
}

impl Selection {
    /// Takes note of the field at `steps`.
    pub(super) fn add_field(&mut self, steps: &[Step<'_>]) {
        for named in &mut self.names {
            let binding =
                |is_exact| if is_exact { Binding::Whole } else { Binding::EndOf(keys(steps)) };
            fits(&named.name, steps, true)
                .into_iter()
                .for_each(|is_exact| named.bind(binding(is_exact)));
        }
        // A list's fields are listed through its first element.
        let is_listed = matches!(steps.last(), Some(Step::Key(_)))
            && !steps.iter().any(|step| matches!(step, Step::Index { index: 1.., .. }));
        if is_listed {
            self.list(full_path(steps));
        }
    }

    /// Takes note of the fields that an `inner` list or map has shown.
    pub(super) fn add_fields_of(&mut self, inner: &Self) {
        self.names
            .iter_mut()
            .zip(&inner.names)
            .for_each(|(own, seen)| own.bind(seen.binding.clone()));
        inner.known.iter().cloned().for_each(|path| self.list(path));
    }

    fn list(&mut self, path: FieldName) {
        if self.known.len() < MOST_LISTED && !self.known.contains(&path) {
            self.known.push(path);
        }
    }

    /// Takes note of the fields of `value`, which is a record or a list of them.
    pub(super) fn add_fields(&mut self, value: Value<'_>, text: &[u8]) {
        let is_a_row = || {
            value.items().all(|item| item.kind != Type::Object)
                && value.items().any(|item| item.span.len() >= 81)
        };
        if self.names.is_empty() {
            return;
        }
        if value.kind == Type::Object || is_a_row() {
            walk(value, text, &mut |_, steps| self.add_field(steps));
        }
        if value.kind == Type::Array {
            value.items().for_each(|item| self.add_fields(item, text));
        }
    }
}
