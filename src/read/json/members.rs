//! Finds the grids in one JSON record.

use super::pairs::pair;
use super::paths::{self, LONGEST_PATH, Step, full_path, steps_into};
use super::samples::{Samples, other_fields};
use crate::diagnostic::fault::{Fault, FieldName, Finding, JsonFault};
use crate::options::{Format, Style};
use crate::read::field::read_field;
use crate::read::json_value::array::{self, Reading, names_a_grid};
use crate::read::json_value::syntax::{Type, Value};
use crate::read::line::build::lost;
use crate::read::record::{Family, RawEntry, RawRecord, TOO_MANY_FAULTS};
use crate::read::schema::{Demand, Field, Schema};
use crate::read::selection::{AskedUse, Named, Selection};
use crate::read::variable::Variable;
use crate::read::window::Window;
use crate::text::{Escapes, Span, has_prose};

/// A record with more faults than this is too large to explain.
const MOST_FAULTS: usize = 50_000;
/// The fast path lets a list's values vary up to this length. A longer one could become a grid.
const LONGEST_VARIABLE_LIST: usize = 6;

/// The grids and the other text of one JSON record.
#[derive(Default)]
pub(crate) struct Members {
    /// The grids, in reading order.
    pub(crate) entries: Vec<RawEntry>,
    pub(crate) passed_over: Vec<Span>,
    pub(crate) has_other_text: bool,
    pub(crate) variable: Vec<(Span, Variable)>,
    /// Why the caller's names cannot be used on this record, if they cannot.
    pub(crate) refusal: Option<Finding>,
    /// Grids that we do not read. They are errors only where there is no other.
    unsupported: Vec<RawEntry>,
    /// The members that are `[]`.
    empty_lists: Vec<FieldName>,
    has_word: bool,
    has_rows: bool,
    is_irregular: bool,
    faults: usize,
}

impl Members {
    /// Makes the record. Its format is `line` if its grids are 81-cell words, and otherwise `json`.
    pub(crate) fn into_record(self) -> RawRecord {
        let format = if self.has_word && !self.has_rows { Format::Line } else { Format::Json };
        RawRecord::new(self.entries, Style::of(format), Family::Json).regular_if(!self.is_irregular)
    }

    /// Finds the grids in `value`. Each member that `schema` requires must have one.
    pub(crate) fn of(
        value: Value<'_>,
        demand: Demand,
        schema: &Schema,
        selection: &Selection,
        window: Window<'_>,
    ) -> Self {
        let (path, steps, named, found) = Default::default();
        let (is_in_list, is_named) = (false, false);
        let mut finder = Finder { window, schema, path, steps, named, is_in_list, is_named, found };
        let mut absent = finder.find_named(value, demand, selection);
        finder.walk(value, demand);
        let mut found = finder.found;
        if found.entries.is_empty() {
            found.entries = std::mem::take(&mut found.unsupported);
        }
        let entries = &mut found.entries;
        let has_members = entries.iter().all(|entry| entry.field.is_some()) && !value.is_scalar();
        let lacks = |field: &&Field| {
            entries.iter().all(|entry| entry.field.as_ref() != Some(&field.name))
                && !found.empty_lists.contains(&field.name)
        };
        absent.extend(schema.required().filter(lacks).map(|f| (f.name.clone(), f.demand.usage)));
        let absent = absent.into_iter().filter(|_| has_members);
        entries.extend(absent.map(|(name, usage)| RawEntry::absent(opening(value), name, usage)));
        let may_be_empty = schema.required().any(|field| found.empty_lists.contains(&field.name))
            || (!selection.names.is_empty() && !found.empty_lists.is_empty());
        if demand.is_required && entries.is_empty() && !may_be_empty {
            entries.push(RawEntry::unreadable(value.span, Fault::NotAJsonGrid));
        }
        schema.mark_unplanned(entries);
        entries.sort_by_key(|entry| entry.span.start());
        let puzzles = entries.iter().filter(|entry| entry.is_a_puzzle());
        if entries.len() > 2 && puzzles.count() > 1 && !window.takes_answers() {
            let mut faults = Vec::new();
            pair(value, entries, window.text, &mut faults);
            found.is_irregular |= entries.iter().any(|entry| entry.partner.is_some());
            entries.extend(faults);
            entries.sort_by_key(|entry| entry.span.start());
        }
        found
    }
}

/// The span of the bracket that opens `record`.
fn opening(record: Value<'_>) -> Span {
    Span::new(0, 1).shifted(record.span.start())
}

/// Walks the values of one record, and gathers its [`Members`].
struct Finder<'a> {
    window: Window<'a>,
    schema: &'a Schema,
    /// The keys down to the present value, with dots between.
    path: String,
    steps: Vec<Step<'a>>,
    /// Where each value starts that the caller named, in order, with its use.
    named: Vec<(usize, AskedUse)>,
    /// Whether the present value is in a list, whose members add nothing to `path`.
    is_in_list: bool,
    /// Whether the caller named the present value, or one around it.
    is_named: bool,
    found: Members,
}

impl Finder<'_> {
    /// Notes the values that the caller named in `record`, and returns the names that it lacks.
    fn find_named(
        &mut self,
        record: Value<'_>,
        demand: Demand,
        selection: &Selection,
    ) -> Vec<(FieldName, AskedUse)> {
        let (window, mut absent) = (self.window, Vec::new());
        let is_marked = window.takes_answers() && record.is_whole;
        for named @ &Named { ref name, usage, .. } in &selection.names {
            let all_fits = || Samples {
                values: paths::find(name, record, window).iter().map(|fit| fit.value).collect(),
                missing: Vec::new(),
            };
            let samples = is_marked.then(|| Samples::of(named, record, window));
            let samples =
                samples.and_then(|samples| samples.map_err(|why| self.refuse(record, why)).ok());
            let Samples { values, missing } = samples.unwrap_or_else(all_fits);
            // The name of an outer list has chosen all of its records.
            let is_met = usage == demand.usage || !demand.is_required || !missing.is_empty();
            absent.extend((values.is_empty() && !is_met).then(|| (name.clone(), usage)));
            self.named.extend(values.iter().map(|value| (value.span.start(), usage)));
            for (span, path) in missing {
                self.found
                    .entries
                    .push(RawEntry { is_named: true, ..RawEntry::absent(span, path, usage) });
                self.found.is_irregular = true;
            }
        }
        self.named.sort_by_key(|&(start, _)| start);
        let has_reference = self.named.iter().any(|&(_, usage)| usage != AskedUse::Checked);
        if is_marked && has_reference && selection.implies_the_answer {
            let named: Vec<usize> = self.named.iter().map(|&(start, _)| start).collect();
            let others = other_fields(record, &named, window.text);
            if !others.is_empty() || selection.lacks_the_answer() {
                let earlier = selection.checked().cloned();
                self.refuse(record, Fault::AnswerNotNamed(earlier.chain(others).collect()));
            }
        }
        absent
    }

    /// Notes why the caller's names cannot be used on `record`, unless that is known.
    fn refuse(&mut self, record: Value<'_>, why: Fault) {
        self.found.refusal.get_or_insert_with(|| Finding::at(opening(record), why));
    }

    /// The use of `value`, if the caller named it.
    fn named_use(&self, value: Value<'_>) -> Option<AskedUse> {
        let after = self.named.partition_point(|&(start, _)| start <= value.span.start());
        let (start, usage) = *self.named[..after].last()?;
        (start == value.span.start()).then_some(usage)
    }

    fn walk(&mut self, value: Value<'_>, demand: Demand) {
        match value.kind {
            Type::Object => self.members(value, demand.usage),
            Type::Array => self.array(value, demand),
            _ if !value.is_whole => {}
            Type::Missing => {
                let fault = Fault::BrokenJson(JsonFault::ExpectedValue);
                self.add([RawEntry::unreadable(value.span, fault)], demand.usage);
            }
            Type::String | Type::Word => self.scalar(value, demand),
        }
    }

    fn array(&mut self, array: Value<'_>, demand: Demand) {
        let is_read = demand.usage != AskedUse::Skipped && array.is_whole;
        let reading = is_read.then(|| array::read(array, demand.is_required, self.window));
        let builder = match reading.flatten() {
            Some(Reading::Grid(builder)) => {
                self.found.has_rows |= array.items().any(|item| item.kind == Type::Array);
                builder
            }
            Some(Reading::Unsupported(builder)) if demand.is_required => builder,
            Some(Reading::Unsupported(builder)) => {
                self.found.has_other_text = true;
                self.found.passed_over.push(array.span);
                if self.found.unsupported.len() < MOST_FAULTS {
                    self.found.unsupported.push(RawEntry::new(array.span, builder));
                }
                return;
            }
            None => {
                let before = self.found.variable.len();
                self.list(array, demand.usage);
                if array.len() > LONGEST_VARIABLE_LIST {
                    self.found.variable.truncate(before);
                }
                return;
            }
        };
        let entry = RawEntry { fills_field: true, ..RawEntry::new(array.span, builder) };
        self.add([entry], demand.usage);
    }

    fn scalar(&mut self, value: Value<'_>, demand: Demand) {
        let (inside, is_read) = (value.inside(self.window.text), demand.usage != AskedUse::Skipped);
        let found = read_field(inside, Escapes::Json, demand, self.window);
        self.found.passed_over.extend(found.is_passed_over.then_some(value.span));
        self.found.has_word |= found.has_word;
        self.found.has_other_text |= !found.fills_field();
        // A puzzle that is a number may need quotes, which the fast path does not add.
        let is_a_number = value.kind == Type::Word;
        self.found.is_irregular |=
            found.is_irregular || (is_a_number && found.entries.iter().any(RawEntry::is_a_puzzle));
        if !found.entries.is_empty() {
            let entries = found.entries.into_iter().map(|entry| RawEntry { is_a_number, ..entry });
            self.add(entries, demand.usage);
        } else if demand.is_required && is_read {
            self.add_lost_grid(value, demand.usage);
        } else {
            self.found.variable.push((value.span, Variable::Scalar { is_read }));
        }
    }

    /// Walks the members of an object, or the fields of a record that is a list.
    fn members(&mut self, value: Value<'_>, usage: AskedUse) {
        for (step, member) in steps_into(value, true, self.window.text) {
            let Step::Key(key) = step else { continue };
            self.found.passed_over.extend((usage == AskedUse::Skipped).then_some(member.key));
            self.steps.push(Step::Key(key.clone()));
            self.member(member, &key, usage);
            self.steps.pop();
        }
    }

    fn member(&mut self, value: Value<'_>, key: &str, outer: AskedUse) {
        let outer_length = self.path.len();
        if !self.is_in_list {
            let room = LONGEST_PATH.saturating_sub(outer_length);
            self.path.extend((outer_length > 0).then_some('.'));
            self.path.extend(key.chars().take(room));
        }
        let named = self.named_use(value);
        let usage = named.unwrap_or(outer);
        let planned = self.schema.planned(&self.path);
        let is_expected = named.is_some() || (!self.is_in_list && planned.is_some());
        let is_empty_list = value.kind == Type::Array && value.len() == 0;
        let is_list_of_none = is_empty_list
            && planned.is_none_or(|field| field.is_list)
            && !(named.is_some() && self.window.takes_answers());
        let is_required = (names_a_grid(key.as_bytes()) && value.kind == Type::Array)
            || (is_expected && !is_list_of_none);
        self.found.empty_lists.extend(self.name().filter(|_| is_empty_list));
        self.expect(
            value,
            Demand { usage, is_required: is_required && usage != AskedUse::Skipped },
        );
        self.path.truncate(outer_length);
    }

    /// Walks `value`, which is an error if it should hold a grid and does not.
    fn expect(&mut self, value: Value<'_>, demand: Demand) {
        let (before, was_named) = (self.found.entries.len(), self.is_named);
        self.is_named |= self.named_use(value).is_some();
        self.walk(value, demand);
        if demand.is_required && value.is_whole && self.found.entries.len() == before {
            self.add_lost_grid(value, demand.usage);
        }
        self.is_named = was_named;
    }

    fn list(&mut self, list: Value<'_>, usage: AskedUse) {
        // A record that is a list is like a table's row, with fields that go by number.
        if self.path.is_empty() && !self.is_in_list {
            return self.members(list, usage);
        }
        let was_in_list = std::mem::replace(&mut self.is_in_list, true);
        let first = self.found.entries.len();
        for (step, item) in steps_into(list, false, self.window.text) {
            self.steps.push(step);
            let named = self.named_use(item).map(|usage| Demand { usage, is_required: true });
            self.expect(item, named.unwrap_or(Demand::if_any(usage)));
            self.steps.pop();
        }
        // Once an element is a grid, all must be. So must a member in all the elements.
        let mut grids: Vec<usize> =
            self.found.entries[first..].iter().map(|e| e.span.start()).collect();
        grids.sort_unstable();
        let holds_grid = |value: &Value<'_>| value.span.contains_any(&grids);
        let text = self.window.text;
        let values = list.items().flat_map(|item| {
            let is_object = item.kind == Type::Object;
            item.items().take_while(move |_| is_object).chain((!is_object).then_some(item))
        });
        let values = values.filter(|value| value.is_whole);
        let mut keys: Vec<&[u8]> =
            values.clone().filter(holds_grid).map(|v| v.key.slice(text)).collect();
        keys.sort_unstable();
        let lacks_grid = |value: &Value<'_>| {
            keys.binary_search(&value.key.slice(text)).is_ok() && !holds_grid(value)
        };
        for value in values.filter(lacks_grid) {
            if self.found.faults > MOST_FAULTS {
                break;
            }
            self.found.is_irregular = true;
            let is_empty_member =
                value.kind == Type::Array && value.len() == 0 && value.key.len() > 0;
            // In a chat, only some of the messages hold grids.
            let is_message =
                value.kind == Type::String && value.key.len() > 0 && has_prose(value.inside(text));
            if !is_message && !is_empty_member && usage != AskedUse::Skipped {
                self.expect(value, Demand { usage, is_required: true });
            }
        }
        self.is_in_list = was_in_list;
    }

    fn name(&self) -> Option<FieldName> {
        (!self.path.is_empty()).then(|| FieldName::from(&*self.path))
    }

    /// Adds the error for a `value` that should hold a grid and does not.
    fn add_lost_grid(&mut self, value: Value<'_>, usage: AskedUse) {
        let (text, name) = (value.inside(self.window.text), self.name());
        let entry = if name.is_none() && value.kind != Type::String {
            RawEntry::unreadable(value.span, Fault::NotAJsonGrid)
        } else {
            let name = if self.is_in_list { Some(full_path(&self.steps)) } else { name };
            let fills_field = self.is_in_list
                || self.schema.planned(&self.path).is_some_and(|field| field.has_only_grids);
            lost(text, name.as_ref(), fills_field, self.window)
        };
        self.add([entry], usage);
    }

    fn add(&mut self, entries: impl IntoIterator<Item = RawEntry>, usage: AskedUse) {
        let (field, path) = (self.name(), self.is_in_list.then(|| full_path(&self.steps)));
        for mut entry in entries {
            let was_too_large = self.found.faults > MOST_FAULTS;
            self.found.faults += entry.builder.faults.len();
            if was_too_large {
                return;
            } else if self.found.faults > MOST_FAULTS {
                entry = RawEntry::unreadable(entry.span, TOO_MANY_FAULTS);
            }
            (entry.path, entry.is_named) = (path.clone(), self.is_named);
            self.found.entries.push(entry.in_field(field.clone(), usage));
        }
    }
}
