//! Decides from a sample which JSON values are records, and which members those must have.

use super::columns::GRIDS_JUDGED;
use super::members::Members;
use super::paths::{self, Fit};
use crate::diagnostic::fault::JSON_LIMIT;
use crate::grid::{Grid, Role};
use crate::read::json_value::array;
use crate::read::json_value::syntax::{Parser, SyntaxError, Tree, Type, Value, next_document};
use crate::read::plan::Dialect;
use crate::read::record::{Family, NoItem, RawEntry};
use crate::read::schema::{Demand, Field, Schema};
use crate::read::selection::{AskedUse, Binding, Named, Selection};
use crate::read::trial::RECORDS_TRIED;
use crate::read::window::Window;
use crate::text::{lines, number};

/// What a value is, and which members hold grids, is judged by this many bytes.
const SAMPLE: usize = 32 << 10;
/// If the first document is long, a second is looked for within this many bytes.
const LONG_SAMPLE: usize = 512 << 10;
/// The fewest records in a map. Fewer may be a puzzle, its solution and an attempt, by name.
const FEWEST_KEYED_RECORDS: usize = 4;
/// A column's first grids are looked for in this many items, since some may be empty.
const ITEMS_SEARCHED: usize = 64;
/// A schema requires at most this many members, since each record is checked for all of them.
const MOST_REQUIRED: usize = 64;

/// What the first few documents of a series show, such as the lines of JSON Lines.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Documents {
    are_several: bool,
    pub(crate) schema: Schema,
}

pub(crate) enum Outline {
    /// A value that is read in one piece: a record, text, or broken JSON.
    Single(Tree),
    /// A list or an object whose items are read one at a time.
    Collection(Collection),
}

#[derive(Clone)]
pub(crate) struct Collection {
    /// The offset after the opening bracket.
    pub(crate) inside: usize,
    pub(crate) is_list: bool,
    /// Whether the sample held the whole collection.
    pub(crate) is_whole: bool,
    /// What is demanded of each item.
    pub(crate) demand: Demand,
    /// The members that a list's elements must have.
    pub(crate) schema: Schema,
    /// The first few items that are one grid each, with their indices.
    pub(crate) first_grids: Vec<(u64, Grid)>,
    /// The caller's names, as the sample binds them.
    pub(crate) selection: Selection,
}

/// Looks at the start of JSON values, to tell records from collections of them.
#[derive(Clone, Copy)]
pub(crate) struct Outliner<'a> {
    pub(crate) window: Window<'a>,
    pub(crate) selection: &'a Selection,
}

impl Outliner<'_> {
    /// Learns from the documents at `start`, and binds the caller's names to their fields.
    pub(crate) fn documents(self, start: usize) -> Result<(Documents, Selection), NoItem> {
        let mut text = self.sample(start, SAMPLE)?;
        let first_line = lines(&text[start..]).next();
        if first_line.is_some_and(|line| line.text.len() * RECORDS_TRIED > SAMPLE) {
            let far = self.sample(start, LONG_SAMPLE)?;
            text = if next_document(far, start).is_some() { far } else { text };
        }
        let (mut trees, mut at) = (Vec::new(), Some(start));
        // The series ends where the plain-text reader takes over, since the next one is sampled anew.
        let is_forced = self.window.forced_format().is_some();
        let dialect = Dialect { family: Family::Json, is_forced, ..Dialect::default() };
        let opens_a_document = |&at: &usize| {
            let mut parser = Parser::new(text, at);
            matches!(parser.peek(), Ok(b'[' | b'{'))
                && (at == start || dialect.opens_json(&text[parser.at..]))
        };
        while let Some(start) = at.filter(opens_a_document) {
            let tree = Tree::parse(text, start);
            at = match tree.error {
                None => Some(tree.root().span.end()),
                // The sample ends inside this document, whose own records may start lines too.
                Some(error) if error.may_be_cut(text) => None,
                Some(_) => next_document(text, start),
            };
            trees.push(tree);
        }
        let mut selection = self.selection.clone();
        trees.iter().for_each(|tree| selection.add_fields(tree.root(), text));
        let is_wanted = |named: &Named| named.is_optional && named.binding == Binding::Unseen;
        if selection.names.iter().any(is_wanted) {
            // In `{"puzzles": […], "solutions": […]}`, a field may stand behind a long one.
            let has_them = |tree: &Tree| {
                let is_in_it =
                    |named: &Named| !paths::find(&named.name, tree.root(), self.window).is_empty();
                tree.root().kind == Type::Array || selection.names.iter().all(is_in_it)
            };
            let tree = self.parse_until(start, has_them)?.0;
            selection.add_fields(tree.root(), self.window.text);
            selection.drop_unseen();
        }
        let whole = trees.iter().map(Tree::root).filter(|value| value.is_whole);
        let are_several = whole.clone().count() > 1;
        let records = whole
            .filter(|&value| are_several && (value.kind == Type::Object || self.is_row(value)));
        records.clone().take(1).for_each(|first| selection.find_the_answer(first, self.window));
        let schema =
            Outliner { selection: &selection, ..self }.schema(records, selection.unnamed_use());
        Ok((Documents { are_several, schema }, selection))
    }

    /// Decides whether the document at `start` is a collection.
    pub(crate) fn document(self, start: usize, documents: &Documents) -> Result<Outline, NoItem> {
        let (usage, window) = (self.selection.unnamed_use(), self.window);
        self.outline(start, usage, |tree| {
            let value = tree.root();
            let is_record = || {
                is_plain_grid(value)
                    || array::read(value, true, window).is_some()
                    || (self.is_row(value)
                        && (documents.are_several || self.has_id(value) || self.is_pair(value)))
            };
            let is_own_line =
                |error: SyntaxError| is_in_a_line_of_its_own(error.at, start, window.text);
            let may_be_whole_later =
                !value.is_whole && tree.error.is_none() && value.span.len() < LONG_SAMPLE;
            match value.kind {
                Type::Array if tree.error.is_none() => !(value.is_whole && is_record()),
                Type::Object if documents.are_several || self.has_its_own_answer(value) => false,
                // A line with a typo spoils only itself, where other documents follow it.
                Type::Array if tree.error.is_some_and(is_own_line) => false,
                // A reference may stand behind a long list of replies.
                Type::Object if window.takes_answers() && may_be_whole_later => false,
                _ => self.holds_records(value, usage, false),
            }
        })
    }

    /// Decides whether the member's value at `start`, in a collection, is a collection too.
    pub(crate) fn member(self, start: usize, usage: AskedUse) -> Result<Outline, NoItem> {
        self.outline(start, usage, |tree| self.holds_records(tree.root(), usage, true))
    }

    /// Parses ever more of the value at `start`, until it is whole or `is_enough` holds, so that its
    /// size does not change the result. Returns it, and whether that held.
    fn parse_until(
        self,
        start: usize,
        is_enough: impl Fn(&Tree) -> bool,
    ) -> Result<(Tree, bool), NoItem> {
        let mut size = SAMPLE;
        loop {
            let near = &self.window.text[..self.window.text.len().min(start + size)];
            let mut tree = Tree::parse(near, start);
            let is_cut = tree.error.is_some_and(|error| error.may_be_cut(near))
                && self.sample(start, size)?.len() == start + size;
            tree.error.take_if(|_| is_cut);
            match (is_enough(&tree), is_cut) {
                // The last sample ends at the limit on a record's size.
                (false, true) if size == JSON_LIMIT => {
                    return Ok((Tree::parse(self.window.text, start), false));
                }
                (false, true) => size *= 2,
                (holds, _) => return Ok((tree, holds)),
            }
        }
    }

    /// Outlines the value at `start`, which is read in one piece unless `is_collection` holds.
    fn outline(
        self,
        start: usize,
        usage: AskedUse,
        is_collection: impl Fn(&Tree) -> bool,
    ) -> Result<Outline, NoItem> {
        // The first records say which fields all have, so a list must show a few, however long.
        let has_records = |list: Value<'_>| {
            let wanted = if list.span.len() < LONG_SAMPLE { RECORDS_TRIED } else { 1 };
            list.items().filter(|item| item.is_whole).nth(wanted - 1).is_some()
        };
        let is_enough = |tree: &Tree| {
            let is_cut = !tree.root().is_whole && tree.error.is_none();
            !(is_cut && tree.root().kind == Type::Array && !has_records(tree.root()))
                && is_collection(tree)
        };
        let tree = match self.parse_until(start, is_enough)? {
            (tree, true) => tree,
            (tree, false) => return Ok(Outline::Single(tree)),
        };
        // A name stands for a path in the records, whatever wraps them.
        let (value, mut selection) = (tree.root(), self.selection.within(None));
        let members = value.items().filter(|item| [value.kind, item.kind] == [Type::Object; 2]);
        members.chain([value]).for_each(|each| selection.add_fields(each, self.window.text));
        let records = value.items().filter(|item| item.kind == Type::Object || self.is_row(*item));
        records.take(1).for_each(|first| selection.find_the_answer(first, self.window));
        let usage = if selection.implies_the_answer { selection.unnamed_use() } else { usage };
        let outliner = Outliner { selection: &selection, ..self };
        let is_list = value.kind == Type::Array;
        let schema = outliner.schema(value.items().filter(|item| is_list && item.is_whole), usage);
        let demand = Demand { usage, is_required: is_list || self.is_numbered(value) };
        let indexed = |(at, item): (u64, Value<'_>)| {
            let [only] = &self.grids(item, usage)[..] else { return None };
            let index = if is_list { at } else { number(self.window.slice(item.key))? };
            only.field.is_none().then_some((index, only.builder.grid))
        };
        Ok(Outline::Collection(Collection {
            first_grids: (0..)
                .zip(value.items())
                .take(ITEMS_SEARCHED)
                .filter_map(indexed)
                .take(GRIDS_JUDGED)
                .collect(),
            inside: value.span.start() + 1,
            is_list,
            is_whole: value.is_whole,
            demand,
            schema,
            selection,
        }))
    }

    /// The window up to `size` bytes after `start`, once that much has arrived.
    fn sample(&self, start: usize, size: usize) -> Result<&[u8], NoItem> {
        let text = self.window.text;
        text.get(..start + size).or(self.window.is_last.then_some(text)).ok_or(NoItem::NeedsMore)
    }

    fn grids(self, value: Value<'_>, usage: AskedUse) -> Vec<RawEntry> {
        Members::of(value, Demand::if_any(usage), &Schema::default(), self.selection, self.window)
            .entries
    }

    /// The schema of the members that hold grids in the sample `records`.
    fn schema<'v>(self, records: impl Iterator<Item = Value<'v>>, usage: AskedUse) -> Schema {
        let (mut grids, mut count) = (Vec::new(), 0);
        for record in records {
            let mut own = self.grids(record, usage);
            own.dedup_by(|next, earlier| next.field == earlier.field);
            grids.extend(own.into_iter().filter(|entry| entry.field.is_some() && !entry.is_named));
            count += 1;
        }
        grids.sort_by(|one, other| one.field.cmp(&other.field));
        let field = |alike: &[RawEntry]| {
            let name = alike[0].field.clone()?;
            let is_list = alike.iter().any(RawEntry::is_in_list);
            let has_only_grids = alike.iter().any(|entry| entry.fills_field);
            Some(Field { is_list, has_only_grids, ..Field::new(name, true) })
        };
        let fields: Vec<Field> =
            grids.chunk_by(|one, next| one.field == next.field).filter_map(field).collect();
        let keys_are_ids =
            fields.len() == grids.len() && (FEWEST_KEYED_RECORDS..=fields.len()).contains(&count);
        let requires_none = keys_are_ids || fields.len() > MOST_REQUIRED;
        if requires_none { Schema::default() } else { Schema { fields } }
    }

    /// Whether `value` is a list of records, a map of them, or an object with no grid but in those.
    fn holds_records(self, value: Value<'_>, usage: AskedUse, is_member: bool) -> bool {
        let grids = self.grids(value, usage);
        let own: Vec<usize> =
            grids.iter().filter(|grid| !grid.is_in_list()).map(|grid| grid.span.start()).collect();
        match value.kind {
            Type::Object => !grids.is_empty() && self.has_only_collections(value, &own, is_member),
            _ => grids.iter().any(|grid| grid.span != value.span && grid.field.is_some()),
        }
    }

    /// Whether each grid in `value` that is in no list is in a map. `own` has those grids' offsets.
    fn has_only_collections(self, value: Value<'_>, own: &[usize], is_member: bool) -> bool {
        let mut holders = value.items().filter(|member| member.span.contains_any(own));
        let count = holders.clone().count();
        let are_objects = holders.clone().all(|member| member.kind == Type::Object);
        let is_map = (are_objects && count >= FEWEST_KEYED_RECORDS)
            || (is_member && count > 1 && self.is_numbered(value));
        is_map || (are_objects && holders.all(|each| self.has_only_collections(each, own, true)))
    }

    /// Whether the caller named a reference or a scalar in `value` by its whole path, which makes
    /// `value` a record.
    fn has_its_own_answer(self, value: Value<'_>) -> bool {
        self.selection.names.iter().any(|Named { name, usage, .. }| {
            let is_own = |fit: &Fit<'_>| {
                fit.is_exact && (fit.value.is_scalar() || usage.role() == Role::Reference)
            };
            // `results.*.reply` may be in records that have a reference each.
            let may_be_wrapped = name.contains('*') && self.window.options.has_reference_field();
            !may_be_wrapped && paths::find(name, value, self.window).iter().any(is_own)
        })
    }

    /// Whether the keys of `map` are numbers, as those of a column that pandas wrote.
    fn is_numbered(self, map: Value<'_>) -> bool {
        map.items().all(|member| number::<u64>(self.window.slice(member.key)).is_some())
    }

    /// Whether `list` is one line of strings and numbers, as a table's row is.
    fn is_row(self, list: Value<'_>) -> bool {
        list.items().all(Value::is_scalar) && lines(self.window.slice(list.span)).count() == 1
    }

    /// Whether `list` starts with a number, as no list of grids does.
    fn has_id(self, list: Value<'_>) -> bool {
        list.items().next().and_then(|first| number::<u64>(self.window.slice(first.span))).is_some()
    }

    /// Whether `list` is a puzzle and a solution, and nothing else.
    fn is_pair(self, list: Value<'_>) -> bool {
        let is_a_puzzle = |grid: &RawEntry| grid.builder.is_readable.then(|| grid.is_a_puzzle());
        let kinds =
            || Vec::from_iter(self.grids(list, AskedUse::Checked).iter().filter_map(is_a_puzzle));
        list.len() == 2 && matches!(kinds()[..], [one, other] if one != other)
    }
}

/// Whether `value` is nine lists of nine short values, which spares reading it twice.
fn is_plain_grid(value: Value<'_>) -> bool {
    let is_row = |row: Value<'_>| row.kind == Type::Array && row.len() == 9 && row.span.len() < 81;
    value.len() == 9 && value.descendants() == 9 + 81 && value.items().all(is_row)
}

/// Whether the offset `at` is in the line at `start`, and a document or the end follows that line.
fn is_in_a_line_of_its_own(at: usize, start: usize, text: &[u8]) -> bool {
    lines(&text[start..]).next().is_some_and(|line| {
        let end = start + line.span.end();
        at < end
            && line.text.trim_ascii_end().ends_with(b"]")
            && (end == text.len() || next_document(text, start) == Some(end))
    })
}
