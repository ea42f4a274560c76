//! Which JSON values are records, and which members those must have, as the first few show.

use super::array;
use super::field::holds_grids;
use super::members::{Wanted, named_use};
use super::trial::Detector;
use crate::diagnostic::fault::{Fault, FieldName, Finding};
use crate::format::json::{Parser, Tree, Type, Value, next_document};
use crate::record::{Pause, RawEntry};
use crate::schema::{Field, Schema, Use};
use crate::text::lines;

/// What a value is, and which members hold grids, is judged by this many bytes.
const GLANCE: usize = 32 << 10;
/// Fewer may be a puzzle, its solution and an attempt, under their names.
const FEWEST_KEYED_RECORDS: usize = 4;
/// Each record is held to every one of these.
const MOST_REQUIRED: usize = 64;

/// Documents that follow each other, as the lines of JSON Lines do.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Documents {
    are_several: bool,
    pub(crate) schema: Schema,
}

pub(crate) enum Outline {
    /// All of a value that is a record, or text, or broken.
    Single(Tree),
    /// A list or an object whose items are read one at a time.
    Collection(Collection),
}

#[derive(Clone)]
pub(crate) struct Collection {
    /// The offset after its opening bracket.
    pub(crate) inside: usize,
    pub(crate) is_list: bool,
    pub(crate) usage: Use,
    /// That of a list's elements.
    pub(crate) schema: Schema,
}

impl Detector<'_> {
    /// The use of a document's members that the caller did not name.
    pub(crate) const fn unnamed_use(self) -> Use {
        if self.window.depth > 0 { Use::Checked } else { Use::unnamed(self.window.options) }
    }

    /// Learns from the documents at `start`. If they are the input's first, they must have the
    /// fields that the caller named.
    pub(crate) fn documents(self, start: usize, are_first: bool) -> Result<Documents, Pause> {
        let text = self.glance(start, GLANCE)?;
        let (mut trees, mut at) = (Vec::new(), Some(start));
        while let Some(start) =
            at.filter(|&at| matches!(Parser::new(text, at).peek(), Ok(b'[' | b'{')))
        {
            let tree = Tree::parse(text, start);
            let root = tree.root();
            at = if root.is_whole { Some(root.span.end()) } else { next_document(text, start) };
            trees.push(tree);
        }
        if are_first && self.window.depth == 0 {
            self.check_names(&trees)?;
        }
        let whole = trees.iter().map(Tree::root).filter(|value| value.is_whole);
        let are_several = whole.clone().count() > 1;
        let records = whole
            .filter(|&value| are_several && (value.kind == Type::Object || self.is_row(value)));
        Ok(Documents { are_several, schema: self.schema(records, self.unnamed_use()) })
    }

    /// What the document at `start` is.
    pub(crate) fn document(self, start: usize, documents: &Documents) -> Result<Outline, Pause> {
        let (usage, window) = (self.unnamed_use(), self.window);
        self.outline(start, usage, |tree| {
            let value = tree.root();
            let is_record = || {
                array::read(value, true, window).is_some()
                    || (self.is_row(value) && (documents.are_several || self.is_pair(value)))
            };
            match value.kind {
                Type::Array if tree.error.is_none() => !(value.is_whole && is_record()),
                Type::Object if documents.are_several => false,
                _ => self.holds_records(value, usage),
            }
        })
    }

    /// What the value of the member at `start` is, in an object that is a collection.
    pub(crate) fn member(self, start: usize, usage: Use) -> Result<Outline, Pause> {
        self.outline(start, usage, |tree| self.holds_records(tree.root(), usage))
    }

    fn outline(
        self,
        start: usize,
        usage: Use,
        is_collection: impl Fn(&Tree) -> bool,
    ) -> Result<Outline, Pause> {
        let near = &self.window.text[..self.window.text.len().min(start + GLANCE)];
        let mut tree = Tree::parse(near, start);
        let is_cut = tree.error.is_some_and(|stop| stop.may_be_cut(near))
            && self.glance(start, GLANCE)?.len() == start + GLANCE;
        tree.error.take_if(|_| is_cut);
        if !is_collection(&tree) {
            return Ok(Outline::Single(if is_cut {
                Tree::parse(self.window.text, start)
            } else {
                tree
            }));
        }
        let value = tree.root();
        let is_list = value.kind == Type::Array;
        let schema = self.schema(value.items().filter(|item| is_list && item.is_whole), usage);
        Ok(Outline::Collection(Collection {
            inside: value.span.start() + 1,
            is_list,
            usage,
            schema,
        }))
    }

    /// The window up to `size` bytes after `start`, once that much has arrived.
    fn glance(&self, start: usize, size: usize) -> Result<&[u8], Pause> {
        let text = self.window.text;
        text.get(..start + size).or(self.window.is_last.then_some(text)).ok_or(Pause::NeedsMore)
    }

    fn grids(self, value: Value<'_>, usage: Use) -> Vec<RawEntry> {
        self.members(value, Wanted::if_any(usage), &Schema::default()).entries
    }

    /// The members that hold grids in records like these.
    fn schema<'v>(self, records: impl Iterator<Item = Value<'v>>, usage: Use) -> Schema {
        let (mut grids, mut count) = (Vec::new(), 0);
        for record in records {
            let mut own = self.grids(record, usage);
            own.dedup_by(|next, earlier| next.field == earlier.field);
            grids.extend(own.into_iter().filter(|entry| entry.field.is_some()));
            count += 1;
        }
        grids.sort_by(|one, other| one.field.cmp(&other.field));
        let field = |alike: &[RawEntry]| {
            let name = alike[0].field.clone().filter(|_| holds_grids(alike.iter(), count))?;
            let key = name.rsplit('.').next()?;
            let usage = named_use(key, &name, self.window).unwrap_or(Use::Checked);
            Some(Field { name, usage, is_required: true })
        };
        let fields: Vec<Field> =
            grids.chunk_by(|one, next| one.field == next.field).filter_map(field).collect();
        let keys_are_ids =
            fields.len() == grids.len() && (FEWEST_KEYED_RECORDS..=fields.len()).contains(&count);
        if keys_are_ids || fields.len() > MOST_REQUIRED {
            Schema::default()
        } else {
            Schema { fields }
        }
    }

    /// Whether `value` is a list of records, or an object with no grid but those in such lists, or
    /// one that maps ids to records.
    fn holds_records(self, value: Value<'_>, usage: Use) -> bool {
        let members = self.members(value, Wanted::if_any(usage), &Schema::default());
        let grids = &members.entries;
        if value.kind == Type::Object && members.has_own_grid {
            let holders = value
                .items()
                .filter(|member| grids.iter().any(|grid| member.span.contains(grid.span)));
            return holders.clone().count() >= FEWEST_KEYED_RECORDS
                && holders.into_iter().all(|member| member.kind == Type::Object);
        }
        grids.iter().any(|grid| grid.span != value.span && grid.field.is_some())
    }

    /// Whether `list` is one line of strings and numbers, as a table's row is.
    fn is_row(self, list: Value<'_>) -> bool {
        list.items().all(Value::is_scalar) && lines(self.window.slice(list.span)).count() == 1
    }

    /// Whether `list` is a puzzle and a solution, and nothing else.
    fn is_pair(self, list: Value<'_>) -> bool {
        let is_full =
            |grid: &RawEntry| grid.builder.is_readable.then(|| grid.builder.attempted() == 81);
        list.len() == 2
            && matches!(Vec::from_iter(self.grids(list, Use::Checked).iter().filter_map(is_full))[..], [one, other] if one != other)
    }

    fn check_names(self, documents: &[Tree]) -> Result<(), Pause> {
        fn gather(value: Value<'_>, text: &[u8], known: &mut Vec<FieldName>) {
            for item in value.items() {
                let key = FieldName::from(String::from_utf8_lossy(item.key.slice(text)));
                known.extend((value.kind == Type::Object && !known.contains(&key)).then_some(key));
                gather(item, text, known);
            }
        }
        for (name, _) in Use::named(self.window.options) {
            let mut known = Vec::new();
            documents.iter().for_each(|tree| gather(tree.root(), self.window.text, &mut known));
            let is_known =
                |key: &str| known.iter().any(|each| &**each == key) || key.parse::<u8>().is_ok();
            if !is_known(name) && !name.split('.').all(is_known) {
                let fault = Fault::UnknownField { name: name.to_owned(), known };
                return Err(Pause::Halt(Finding::new(fault).into()));
            }
        }
        Ok(())
    }
}
