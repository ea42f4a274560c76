//! Finds the grids in one JSON record.

use super::array::{self, Reading};
use super::field::{self, Found};
use super::loose::Loose;
use super::prose::has_prose;
use super::trial::Detector;
use crate::diagnostic::fault::{Fault, FieldName, JsonFault};
use crate::format::json::{Type, Value};
use crate::format::{Style, Window};
use crate::options::Format;
use crate::record::{Family, RawEntry, RawRecord};
use crate::schema::{Schema, Use};
use crate::text::{Escapes, Span};

/// With other values in it, a longer list could be a grid.
const LONGEST_LOOSE_LIST: usize = 6;

/// What is wanted of a value.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub(crate) usage: Use,
    /// Whether it is an error for it to hold no grid.
    pub(crate) is_required: bool,
}

impl Wanted {
    pub(crate) const fn if_any(usage: Use) -> Self {
        Self { usage, is_required: false }
    }
}

/// The use of the member with this key and this path, if the caller named it.
pub(crate) fn named_use(key: &str, path: &str, window: Window<'_>) -> Option<Use> {
    let names = Use::named(window.options).filter(|_| window.depth == 0);
    names.filter(|&(name, _)| name == key || name == path).last().map(|(_, usage)| usage)
}

/// What one record holds.
#[derive(Default)]
pub(crate) struct Members {
    /// In reading order.
    pub(crate) entries: Vec<RawEntry>,
    /// Whether a grid stands outside any list in the record.
    pub(super) has_own_grid: bool,
    pub(crate) has_other_text: bool,
    pub(crate) loose: Vec<(Span, Loose)>,
    /// Grids that we do not read. They are errors only where there is no other.
    foreign: Vec<RawEntry>,
    has_word: bool,
    has_rows: bool,
    is_irregular: bool,
}

impl Members {
    /// JSON whose grids are words is a data set of `line`s.
    pub(crate) fn into_record(self) -> RawRecord {
        let format = if self.has_word && !self.has_rows { Format::Line } else { Format::Json };
        RawRecord::new(self.entries, Style::of(format), Family::Json).regular_if(!self.is_irregular)
    }
}

impl Detector<'_> {
    /// What `value` holds. Each member that `schema` requires must have a grid.
    pub(crate) fn members(self, value: Value<'_>, wanted: Wanted, schema: &Schema) -> Members {
        let (path, found) = (String::new(), Members::default());
        let mut finder = Finder { detector: self, schema, path, is_in_list: false, found };
        finder.walk(value, wanted);
        let mut found = finder.found;
        if found.entries.is_empty() {
            found.entries = std::mem::take(&mut found.foreign);
        }
        let entries = &mut found.entries;
        let has_members = entries.iter().all(|entry| entry.field.is_some()) && !value.is_scalar();
        for field in schema.required().filter(|_| has_members) {
            if entries.iter().all(|entry| entry.field.as_ref() != Some(&field.name)) {
                let opening = Span::new(0, 1).shifted(value.span.start());
                let fault = Fault::LostGrid(Some(field.name.clone()));
                entries.push(field.claim(RawEntry::unreadable(opening, fault)));
            }
        }
        if wanted.is_required && entries.is_empty() {
            entries.push(RawEntry::unreadable(value.span, Fault::NotAJsonGrid));
        }
        schema.refuse_new_fields(entries);
        entries.sort_by_key(|entry| entry.span.start());
        found
    }
}

struct Finder<'a> {
    detector: Detector<'a>,
    schema: &'a Schema,
    /// The keys down to the present value, with dots between.
    path: String,
    /// Members inside a list count as the list's, and add nothing to the path.
    is_in_list: bool,
    found: Members,
}

impl Finder<'_> {
    fn walk(&mut self, value: Value<'_>, wanted: Wanted) {
        let window = self.detector.window;
        match value.kind {
            Type::Object => value.items().for_each(|member| {
                self.member(
                    member,
                    &String::from_utf8_lossy(window.slice(member.key)),
                    wanted.usage,
                );
            }),
            Type::Array => self.array(value, wanted),
            _ if !value.is_whole => {}
            Type::Missing => {
                let fault = Fault::BrokenJson(JsonFault::ExpectedValue);
                self.add([RawEntry::unreadable(value.span, fault)], wanted.usage);
            }
            Type::String | Type::Word => self.scalar(value, wanted),
        }
    }

    fn array(&mut self, array: Value<'_>, wanted: Wanted) {
        let is_read = wanted.usage != Use::Unread && array.is_whole;
        let reading = is_read.then(|| array::read(array, wanted.is_required, self.detector.window));
        let builder = match reading.flatten() {
            Some(Reading::Grid(builder)) => {
                self.found.has_rows |= array.items().any(|item| item.kind == Type::Array);
                builder
            }
            Some(Reading::Foreign(builder)) if wanted.is_required => builder,
            Some(Reading::Foreign(builder)) => {
                self.found.has_other_text = true;
                return self.found.foreign.push(RawEntry::new(array.span, builder));
            }
            None => {
                let before = self.found.loose.len();
                self.list(array, wanted.usage);
                if array.len() > LONGEST_LOOSE_LIST {
                    self.found.loose.truncate(before);
                }
                return;
            }
        };
        self.add(
            [RawEntry { fills_field: true, ..RawEntry::new(array.span, builder) }],
            wanted.usage,
        );
    }

    fn scalar(&mut self, value: Value<'_>, wanted: Wanted) {
        let (inside, is_read) =
            (value.inside(self.detector.window.text), wanted.usage != Use::Unread);
        let found =
            if is_read { self.detector.field(inside, Escapes::Json) } else { Found::default() };
        self.found.has_word |= found.has_word;
        self.found.has_other_text |= !found.fills_field();
        self.found.is_irregular |= found.is_irregular;
        if !found.entries.is_empty() {
            self.add(found.entries, wanted.usage);
        } else if wanted.is_required && is_read {
            self.lose(value, wanted.usage);
        } else {
            self.found.loose.push((value.span, Loose::Scalar { is_read }));
        }
    }

    fn member(&mut self, value: Value<'_>, key: &str, outer: Use) {
        self.found.has_other_text = true;
        let outer_length = self.path.len();
        if !self.is_in_list {
            self.path.extend([if outer_length > 0 { "." } else { "" }, key]);
        }
        let named = named_use(key, &self.path, self.detector.window);
        let usage = named.unwrap_or(outer);
        let names_a_grid = ["board", "grid"].iter().any(|name| key.eq_ignore_ascii_case(name));
        let is_required = named.is_some()
            || (names_a_grid && value.kind == Type::Array)
            || (!self.is_in_list && self.schema.requires(&self.path));
        self.expect(value, Wanted { usage, is_required: is_required && usage != Use::Unread });
        self.path.truncate(outer_length);
    }

    /// Walks `value`, which is an error if it should hold a grid and does not.
    fn expect(&mut self, value: Value<'_>, wanted: Wanted) {
        let before = self.found.entries.len();
        self.walk(value, wanted);
        if wanted.is_required && value.is_whole && self.found.entries.len() == before {
            self.lose(value, wanted.usage);
        }
    }

    fn list(&mut self, list: Value<'_>, usage: Use) {
        // A record that is a list is like a table's row, with fields that go by number.
        if self.path.is_empty() && !self.is_in_list {
            let numbered = list.items().zip(1_usize..);
            return numbered
                .for_each(|(item, number)| self.member(item, &number.to_string(), usage));
        }
        let (was_in_list, first) =
            (std::mem::replace(&mut self.is_in_list, true), self.found.entries.len());
        list.items().for_each(|item| self.walk(item, Wanted::if_any(usage)));
        // Once an element is a grid, all must be. So must a member in all the elements.
        let mut grids: Vec<usize> =
            self.found.entries[first..].iter().map(|e| e.span.start()).collect();
        grids.sort_unstable();
        let holds_grid = |value: &Value<'_>| {
            let next = grids.get(grids.partition_point(|&start| start < value.span.start()));
            next.is_some_and(|&start| start < value.span.end())
        };
        let text = self.detector.window.text;
        let values = list.items().flat_map(|item| {
            let is_object = item.kind == Type::Object;
            item.items().take_while(move |_| is_object).chain((!is_object).then_some(item))
        });
        let values = values.filter(|value| value.is_whole);
        let mut keys: Vec<&[u8]> =
            values.clone().filter(holds_grid).map(|v| v.key.slice(text)).collect();
        keys.sort_unstable();
        for value in
            values.filter(|v| keys.binary_search(&v.key.slice(text)).is_ok() && !holds_grid(v))
        {
            self.found.is_irregular = true;
            // In a chat, only some of the messages hold grids.
            if !(value.kind == Type::String && value.key.len() > 0 && has_prose(value.inside(text)))
            {
                self.expect(value, Wanted { usage, is_required: true });
            }
        }
        self.is_in_list = was_in_list;
    }

    fn name(&self) -> Option<FieldName> {
        (!self.path.is_empty()).then(|| FieldName::from(&*self.path))
    }

    fn lose(&mut self, value: Value<'_>, usage: Use) {
        let window = self.detector.window;
        let entry = match self.name() {
            None if value.kind != Type::String => {
                RawEntry::unreadable(value.span, Fault::NotAJsonGrid)
            }
            name => field::lost(value.inside(window.text), name.as_ref(), window),
        };
        self.add([entry], usage);
    }

    fn add(&mut self, entries: impl IntoIterator<Item = RawEntry>, usage: Use) {
        let (field, role) = (self.name(), usage.role());
        self.found.has_own_grid |= !self.is_in_list;
        let claim = |entry: RawEntry| RawEntry { field: field.clone(), role, ..entry };
        self.found.entries.extend(entries.into_iter().map(claim));
    }
}
