//! Finds the grids in one JSON record, and holds it to the members that the others have.

use super::array::{self, Reading};
use crate::container::{Loose, RawEntry, RawRecord, Role};
use crate::detect::field::{self, Escapes};
use crate::detect::prose::has_prose;
use crate::diagnostic::fault::{Fault, FieldName, JsonFault};
use crate::format::json::{Type, Value};
use crate::format::{Style, Window};
use crate::options::Format;
use crate::text::Span;

/// With other values in it, a longer list could be a grid.
const LONGEST_LOOSE_LIST: usize = 6;

/// Whether the caller wants the grids under a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interest {
    /// Only in a field that is named further in.
    NotYet,
    Read,
    Reference,
}

impl Interest {
    pub(crate) fn at_top(window: Window<'_>) -> Self {
        if window.options.fields.is_empty() || window.depth > 0 { Self::Read } else { Self::NotYet }
    }

    /// The interest in the member with this key and this path, if the caller named it.
    pub(crate) fn named(key: &[u8], path: &str, window: Window<'_>) -> Option<Self> {
        let names = window.options.named_fields().filter(|_| window.depth == 0);
        let index = names
            .map(str::as_bytes)
            .enumerate()
            .filter(|&(_, name)| name == key || name == path.as_bytes())
            .last()?
            .0;
        Some(if index < window.options.fields.len() { Self::Read } else { Self::Reference })
    }
}

/// What one record holds.
#[derive(Default)]
pub(crate) struct Members {
    pub(crate) entries: Vec<RawEntry>,
    /// The members that hold grids, each with whether it holds nothing else.
    pub(crate) members: Vec<(FieldName, bool)>,
    /// Whether a grid stands outside any list in the record.
    pub(crate) has_own_grid: bool,
    pub(crate) has_other_text: bool,
    pub(crate) loose: Vec<(Span, Loose)>,
    foreign: Vec<RawEntry>,
    has_word: bool,
    has_rows: bool,
    is_irregular: bool,
}

/// Where in a record a value stands.
#[derive(Clone, Copy)]
struct Place {
    interest: Interest,
    is_expected: bool,
    /// Members inside a list are counted as the list's.
    is_in_list: bool,
}

struct Finder<'a> {
    window: Window<'a>,
    required: &'a [FieldName],
    /// The keys down to the present value, with dots between.
    path: String,
    found: Members,
}

impl Members {
    /// What `value` holds, where a grid `is_expected` and the `required` members must have one.
    pub(crate) fn of(
        value: &Value,
        (interest, is_expected): (Interest, bool),
        required: &[FieldName],
        window: Window<'_>,
    ) -> Self {
        let mut finder = Finder { window, required, path: String::new(), found: Self::default() };
        finder.walk(value, Place { interest, is_expected, is_in_list: false });
        let mut found = finder.found;
        if found.entries.is_empty() {
            found.entries = std::mem::take(&mut found.foreign);
        }
        let has_members =
            found.entries.iter().all(|entry| entry.field.is_some()) && !value.is_scalar();
        for name in required.iter().filter(|_| has_members) {
            if found.entries.iter().all(|entry| entry.field.as_ref() != Some(name)) {
                let opening = Span::new(0, 1).shifted(value.span.start());
                let lost = RawEntry::unreadable(opening, Fault::LostGrid(Some(name.clone())));
                let key = name.rsplit('.').next().unwrap_or(name).as_bytes();
                let is_reference = Interest::named(key, name, window) == Some(Interest::Reference);
                let role = if is_reference { Role::Reference } else { Role::Independent };
                found.entries.push(RawEntry { field: Some(name.clone()), role, ..lost });
            }
        }
        if is_expected && found.entries.is_empty() {
            found.entries.push(RawEntry::unreadable(value.span, Fault::NotAJsonGrid));
        }
        found.entries.sort_by_key(|entry| entry.span.start());
        found
    }

    /// JSON whose grids are words is a data set of `line`s.
    pub(crate) fn into_record(self) -> RawRecord {
        let format = if self.has_word && !self.has_rows { Format::Line } else { Format::Json };
        RawRecord {
            is_regular: !self.is_irregular,
            ..RawRecord::new(self.entries, Style::of(format), false)
        }
    }
}

impl Finder<'_> {
    fn walk(&mut self, value: &Value, place: Place) {
        let (window, is_read) = (self.window, place.interest != Interest::NotYet);
        match value.kind {
            Type::Object => value
                .items
                .iter()
                .for_each(|member| self.member(member, window.slice(member.key), place)),
            Type::Array => {
                let reading = (is_read && value.is_whole)
                    .then(|| array::read(value, place.is_expected, window));
                match reading.flatten() {
                    Some(Reading::Grid(builder)) => {
                        self.found.has_rows |=
                            value.items.iter().any(|item| item.kind == Type::Array);
                        self.add(vec![RawEntry::new(value.span, builder)], true, place);
                    }
                    Some(Reading::Foreign(builder)) if place.is_expected => {
                        self.add(vec![RawEntry::new(value.span, builder)], true, place);
                    }
                    Some(Reading::Foreign(builder)) => {
                        self.found.foreign.push(RawEntry::new(value.span, builder));
                        self.found.has_other_text = true;
                    }
                    None => {
                        let before = self.found.loose.len();
                        self.list(value, place);
                        if value.items.len() > LONGEST_LOOSE_LIST {
                            self.found.loose.truncate(before);
                        }
                    }
                }
            }
            Type::Missing if value.is_whole => {
                let fault = Fault::BrokenJson(JsonFault::ExpectedValue);
                self.add(vec![RawEntry::unreadable(value.span, fault)], false, place);
            }
            _ if value.is_whole => self.scalar(value, place),
            _ => {}
        }
    }

    fn scalar(&mut self, value: &Value, place: Place) {
        let (inside, is_read) =
            (value.inside(self.window.text), place.interest != Interest::NotYet);
        let found = if is_read {
            field::grids(inside, Escapes::Json, self.window)
        } else {
            field::Found::default()
        };
        self.found.has_word |= found.has_word;
        self.found.has_other_text |= !found.is_whole;
        self.found.is_irregular |= found.is_irregular;
        if !found.entries.is_empty() {
            self.add(found.entries, found.is_whole, place);
        } else if place.is_expected && is_read {
            self.lose(value, place);
        } else {
            self.found.loose.push((value.span, Loose::Scalar { is_read }));
        }
    }

    fn member(&mut self, value: &Value, key: &[u8], outer: Place) {
        self.found.has_other_text = true;
        let outer_length = self.path.len();
        if !outer.is_in_list {
            self.path.push_str(if outer_length > 0 { "." } else { "" });
            self.path.push_str(&String::from_utf8_lossy(key));
        }
        let named = Interest::named(key, &self.path, self.window);
        let interest = named.unwrap_or(outer.interest);
        let names_a_grid =
            [&b"board"[..], b"grid"].iter().any(|name| key.eq_ignore_ascii_case(name));
        let is_required = !outer.is_in_list && self.required.iter().any(|name| **name == self.path);
        let is_expected = interest != Interest::NotYet
            && (is_required || named.is_some() || (names_a_grid && value.kind == Type::Array));
        self.expect(value, Place { interest, is_expected, ..outer });
        self.path.truncate(outer_length);
    }

    /// Walks `value`, which is an error if it should hold a grid and does not.
    fn expect(&mut self, value: &Value, place: Place) {
        let before = self.found.entries.len();
        self.walk(value, place);
        if place.is_expected && value.is_whole && self.found.entries.len() == before {
            self.lose(value, place);
        }
    }

    fn list(&mut self, list: &Value, place: Place) {
        // A record that is a list is like a table's row, with fields that go by number.
        if self.path.is_empty() && !place.is_in_list {
            for (item, number) in list.items.iter().zip(1..) {
                self.member(item, format!("{number}").as_bytes(), place);
            }
            return;
        }
        let place = Place { is_expected: false, is_in_list: true, ..place };
        let first = self.found.entries.len();
        list.items.iter().for_each(|item| self.walk(item, place));
        // Once an element or a member of one is a grid, its like must be in the others.
        let mut grids: Vec<usize> =
            self.found.entries[first..].iter().map(|e| e.span.start()).collect();
        grids.sort_unstable();
        let holds_grid = |value: &Value| {
            let next = grids.get(grids.partition_point(|&start| start < value.span.start()));
            next.is_some_and(|&start| start < value.span.end())
        };
        let text = self.window.text;
        let values = list.items.iter().flat_map(|item| match item.kind {
            Type::Object => &item.items[..],
            _ => std::slice::from_ref(item),
        });
        let values: Vec<&Value> = values.filter(|value| value.is_whole).collect();
        let mut keys: Vec<&[u8]> =
            values.iter().filter(|v| holds_grid(v)).map(|v| v.key.slice(text)).collect();
        keys.sort_unstable();
        for value in values {
            let is_message =
                value.kind == Type::String && value.key.len() > 0 && has_prose(value.inside(text));
            let lacks_grid =
                keys.binary_search(&value.key.slice(text)).is_ok() && !holds_grid(value);
            self.found.is_irregular |= lacks_grid;
            if lacks_grid && !is_message {
                self.expect(value, Place { is_expected: true, ..place });
            }
        }
    }

    fn lose(&mut self, value: &Value, place: Place) {
        let name = (!self.path.is_empty()).then(|| FieldName::from(&*self.path));
        let entry = match &name {
            None if value.kind != Type::String => {
                RawEntry::unreadable(value.span, Fault::NotAJsonGrid)
            }
            _ => field::lost(value.inside(self.window.text), name.as_ref(), self.window),
        };
        self.add(vec![entry], false, place);
    }

    fn add(&mut self, entries: Vec<RawEntry>, is_whole: bool, place: Place) {
        let field = (!self.path.is_empty()).then(|| FieldName::from(&*self.path));
        let role =
            if place.interest == Interest::Reference { Role::Reference } else { Role::Independent };
        self.found.has_own_grid |= !place.is_in_list;
        if let Some(name) = &field
            && self.found.members.last().is_none_or(|(last, _)| last != name)
        {
            self.found.members.push((name.clone(), is_whole));
        }
        let entries =
            entries.into_iter().map(|entry| RawEntry { field: field.clone(), role, ..entry });
        self.found.entries.extend(entries);
    }
}

/// The members that hold grids in records like these: any that is a grid in one of them, and any
/// that has a grid among its text in most.
pub(crate) fn required_members(records: &[Members]) -> Vec<FieldName> {
    let mut members: Vec<&(FieldName, bool)> =
        records.iter().flat_map(|each| &each.members).collect();
    members.sort();
    let is_required = |alike: &&[&(FieldName, bool)]| {
        alike.iter().any(|m| m.1) || alike.len() * 2 > records.len()
    };
    members
        .chunk_by(|one, next| one.0 == next.0)
        .filter(is_required)
        .map(|alike| alike[0].0.clone())
        .collect()
}
