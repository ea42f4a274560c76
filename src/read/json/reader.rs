//! Cuts JSON into items. Each document is a record, unless it is a collection of records, which is
//! entered and read one item at a time.

use super::columns::{self, Column};
use super::members::Members;
use super::outline::{Collection, Documents, Outline, Outliner};
use super::paths::{Step, key_name};
use crate::diagnostic::fault::{Fault, Finding};
use crate::grid::Role;
use crate::read::json_value::broken::{broken_document, place};
use crate::read::json_value::syntax::{Parser, SyntaxError, Tree, Value};
use crate::read::plain::cursor::Cursor;
use crate::read::record::{Item, ItemKind, NoItem, RawEntry};
use crate::read::schema::{Demand, Schema};
use crate::read::selection::{AskedUse, Selection};
use crate::read::window::{Purpose, Window};
use crate::text::{Span, is_missing_value, line_end};

/// The state of the JSON reader between two items.
#[derive(Clone, Default)]
pub(crate) struct Json {
    /// The collections that are open. The innermost is last.
    entered: Vec<OpenCollection>,
    /// The caller's names, and the paths that they stand for.
    pub(crate) selection: Selection,
    /// Whether keys are still gathered, since the caller's names have not been looked for yet.
    gathers_names: bool,
    documents: Documents,
    /// Whether `documents` applies. It does not at the start or after other text, since later
    /// documents need not be like the earlier.
    pub(crate) knows_documents: bool,
    /// Counts the changes of state after which the fast path must learn anew.
    pub(crate) generation: u64,
}

#[derive(Clone)]
struct OpenCollection {
    collection: Collection,
    /// The items that have been read so far.
    column: Column,
    /// The lists and maps among the collection's members.
    members: Vec<Column>,
}

type JsonResult = Result<Item, JsonError>;

enum JsonError {
    NoItem(NoItem),
    Broken(SyntaxError),
}

impl From<NoItem> for JsonError {
    fn from(no_item: NoItem) -> Self {
        Self::NoItem(no_item)
    }
}

impl From<SyntaxError> for JsonError {
    fn from(error: SyntaxError) -> Self {
        Self::Broken(error)
    }
}

impl Json {
    pub(crate) fn new(selection: Selection) -> Self {
        Self { selection, ..Self::default() }
    }

    pub(crate) const fn is_inside_a_document(&self) -> bool {
        !self.entered.is_empty()
    }

    pub(crate) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, NoItem> {
        let (window, is_inside) = (cursor.window, self.is_inside_a_document());
        let outcome = if is_inside { self.item(cursor) } else { self.document(cursor) };
        outcome.or_else(|error| match error {
            JsonError::NoItem(no_item) => Err(no_item),
            JsonError::Broken(error) if error.may_be_cut(window.text) && !window.is_last => {
                Err(NoItem::NeedsMore)
            }
            JsonError::Broken(SyntaxError { at, why }) if is_inside => {
                let finding = Finding::at(place(at, window.text), Fault::BrokenList(why));
                Err(NoItem::Fatal(finding.into()))
            }
            JsonError::Broken(error) => broken_document(error, cursor.at, window),
        })
    }

    fn document(&mut self, cursor: &mut Cursor<'_>) -> JsonResult {
        let (window, start) = (cursor.window, cursor.at);
        if !self.knows_documents {
            let outliner = Outliner { window, selection: &self.selection };
            let (documents, selection) = outliner.documents(start)?;
            self.gathers_names = cursor.grids_before == 0;
            if self.gathers_names {
                self.selection = selection;
            }
            self.generation += u64::from(documents != self.documents);
            (self.documents, self.knows_documents) = (documents, true);
        }
        match (Outliner { window, selection: &self.selection }).document(start, &self.documents)? {
            Outline::Collection(collection) => {
                // An object may have the fields in a later member.
                let has_shown_all = collection.is_list || collection.is_whole;
                let item = self.enter(collection, start);
                if has_shown_all {
                    self.check_names()?
                }
                Ok(item)
            }
            Outline::Single(tree) => {
                tree.error.map_or(Ok(()), Err)?;
                self.open_names().for_each(|names| names.add_fields(tree.root(), window.text));
                self.selection.find_the_answer(tree.root(), window);
                self.check_names()?;
                let span = Span::new(start, after_line_end(tree.root().span.end(), cursor.window)?);
                let demand = Demand { usage: self.selection.unnamed_use(), is_required: true };
                Ok(Item {
                    span,
                    ..read_value(tree, demand, &self.documents.schema, &self.selection, cursor)?
                })
            }
        }
    }

    /// The next element or member of the innermost collection, or its end.
    fn item(&mut self, cursor: &mut Cursor<'_>) -> JsonResult {
        let (window, start, depth) = (cursor.window, cursor.at, self.entered.len());
        let OpenCollection { collection, column, .. } = &self.entered[depth - 1];
        let Collection { is_list, mut demand, .. } = *collection;
        let mut parser = Parser::new(window.text, start);
        let closer = if is_list { b']' } else { b'}' };
        let has_next = (column.length == 0 || parser.has_next(closer)?) && parser.peek()? != closer;
        if !has_next {
            let mut end = parser.at + 1;
            if depth == 1 {
                end = after_line_end(end, window)?;
                self.check_names()?;
            }
            let closed = self.entered.pop().map(|closed| closed.column);
            self.generation += 1;
            let outer = self.entered.last_mut().map(|outer| &mut outer.members);
            let joined =
                closed.zip(outer).map_or(Ok(None), |(column, members)| column.join(members));
            let closer = Span::new(parser.at, parser.at + 1);
            let columns =
                joined.map_err(|fault| NoItem::Fatal(Finding::at(closer, fault).into()))?;
            let item = Item::new(ItemKind::Close, Span::new(start, end));
            return Ok(Item { columns, ..item }.with_comments(parser.comments));
        }
        let joint = Some(parser.at - start);
        let (mut skipped_key, mut key, mut has_a_name) = (None, column.length as u64, false);
        let outline = if is_list {
            Outline::Single(Tree::parse(window.text, parser.at))
        } else {
            let typed = parser.key()?;
            let name = key_name(window.slice(typed));
            (key, has_a_name) = (columns::key(&name), name.parse::<u64>().is_err());
            skipped_key = (demand.usage == AskedUse::Skipped).then_some(typed);
            let selection = collection.selection.within(Some(&name));
            let named = collection.selection.names.iter().rfind(|named| *named.name == *name);
            demand.usage = named.map_or(demand.usage, |named| named.usage);
            if demand.usage.role() == Role::Reference {
                return Err(NoItem::Fatal(Finding::at(typed, Fault::Columns).into()).into());
            }
            self.open_names().for_each(|names| names.add_field(&[Step::Key(name.clone())]));
            Outliner { window, selection: &selection }.member(parser.at, demand.usage)?
        };
        let mut item = match outline {
            Outline::Collection(collection) => self.enter(collection, start),
            Outline::Single(tree) => {
                demand.is_required &= !self.may_be_unsolved(tree.root(), key, window);
                self.read_item(tree, demand, cursor)?
            }
        };
        self.entered[depth - 1].column.length += 1;
        if let ItemKind::Record(record) = &mut item.kind {
            // The keys of a map of records are their ids, unless they only number a column.
            item.has_other_text |= has_a_name;
            // The fast path would take a member's key, or a comment, for text that never varies.
            record.is_regular &= is_list && parser.comments.is_empty();
            if let [.., outer, own] = &mut self.entered[..]
                && let [entry @ RawEntry { field: None, .. }] = &mut record.entries[..]
            {
                entry.partner = own.column.add(key, entry.builder.grid, &outer.members);
                // The fast path would not keep the grids for a later column.
                record.is_regular = false;
            }
        }
        item.passed_over.extend(skipped_key);
        (item.joint, item.span) = (joint, Span::new(start, item.span.end()));
        Ok(item.with_comments(parser.comments))
    }

    /// Whether `value` may be empty: cells may be, and an earlier column has a grid at its `key`.
    fn may_be_unsolved(&self, value: Value<'_>, key: u64, window: Window<'_>) -> bool {
        let [.., outer, own] = &self.entered[..] else { return false };
        let text = value.inside(window.text);
        window.options.partial
            && (text.is_empty() || is_missing_value(text))
            && own.column.counterpart(key, &outer.members).is_some()
    }

    /// Reads an item of the innermost collection that is not a collection itself.
    fn read_item(&mut self, tree: Tree, demand: Demand, cursor: &mut Cursor<'_>) -> JsonResult {
        let (value, innermost) = (tree.root(), self.entered.len() - 1);
        let OpenCollection { collection, column, members, .. } = &mut self.entered[innermost];
        if self.gathers_names && !collection.is_list {
            self.selection.add_fields(value, cursor.window.text);
        }
        let as_column = Column::without_grids(value.len());
        let mut item = read_value(tree, demand, &collection.schema, &collection.selection, cursor)?;
        if let Some(record) = item.record() {
            column.first_grid.get_or_insert(record.entries[0].builder.grid);
        } else if as_column.length > 0 && !collection.is_list {
            item.columns = as_column.join(members).unwrap_or_default();
        }
        Ok(item)
    }

    fn check_names(&mut self) -> Result<(), NoItem> {
        let checked = std::mem::take(&mut self.gathers_names).then(|| self.selection.check());
        checked.unwrap_or(Ok(())).map_err(|fault| NoItem::Fatal(Finding::new(fault).into()))
    }

    /// The names, while keys are still being gathered.
    fn open_names(&mut self) -> impl Iterator<Item = &mut Selection> {
        self.gathers_names.then_some(&mut self.selection).into_iter()
    }

    /// Takes note of `records` that the fast path has read.
    pub(crate) fn pass_over(&mut self, records: u64) {
        if let Some(innermost) = self.entered.last_mut() {
            innermost.column.length += records as usize;
        }
    }

    fn enter(&mut self, collection: Collection, start: usize) -> Item {
        let span = Span::new(start, collection.inside);
        self.open_names().for_each(|names| names.add_fields_of(&collection.selection));
        let siblings = self.entered.last().map_or(&[][..], |outer| &outer.members);
        let column = Column::new(&collection.first_grids, siblings);
        self.entered.push(OpenCollection { collection, column, members: Vec::new() });
        self.generation += 1;
        Item::new(ItemKind::Open, span)
    }
}

/// Reads a value as a record or, if it has no grid and needs none, as text.
fn read_value(
    tree: Tree,
    demand: Demand,
    schema: &Schema,
    selection: &Selection,
    cursor: &mut Cursor<'_>,
) -> JsonResult {
    tree.error.map_or(Ok(()), Err)?;
    let mut members = Members::of(tree.root(), demand, schema, selection, cursor.window);
    if let Some(refusal) = members.refusal {
        return Err(NoItem::Fatal(refusal.into()).into());
    }
    let has_other_text = members.has_other_text;
    let passed_over = std::mem::take(&mut members.passed_over);
    let kind = if members.entries.is_empty() {
        ItemKind::Text
    } else {
        for &(span, variable) in &members.variable {
            cursor.mark_variable(span, variable);
        }
        ItemKind::Record(members.into_record())
    };
    let root = tree.root();
    let fields = match cursor.window.purpose == Purpose::Moving {
        true if root.is_scalar() => vec![root.span],
        true => root.items().map(|field| field.span).collect(),
        false => Vec::new(),
    };
    let item = Item { has_other_text, fields, passed_over, ..Item::new(kind, root.span) };
    Ok(item.with_comments(tree.comments))
}

/// The offset `end` or, if only blanks follow on its line, the end of that line.
fn after_line_end(end: usize, window: Window<'_>) -> Result<usize, NoItem> {
    let rest = &window.text[end..];
    let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    match &rest[blanks..] {
        [] | [b'\r'] if !window.is_last => Err(NoItem::NeedsMore),
        after => Ok(end + if line_end(after) > 0 { blanks + line_end(after) } else { 0 }),
    }
}
