//! JSON: each document is a record, unless it is a collection of them. A collection is entered, and
//! read an item at a time.

use super::cursor::Cursor;
use crate::detect::members::{Wanted, named_use};
use crate::detect::outline::{Collection, Documents, Outline};
use crate::diagnostic::fault::{Fault, Finding, JsonFault};
use crate::format::json::{Parser, Stop, Tree, next_document};
use crate::format::{Style, Window};
use crate::options::Format;
use crate::record::{Family, Item, ItemKind, Pause, RawEntry, RawRecord};
use crate::schema::Schema;
use crate::text::{OtherText, Span, characters, line_end};

#[derive(Clone, Default)]
pub(super) struct Json {
    /// The innermost is last.
    entered: Vec<Collection>,
    /// Whether the innermost collection has had an item.
    has_items: bool,
    documents: Documents,
    /// False at the start and after other text, since later documents need not be like the earlier.
    pub(super) knows_documents: bool,
    pub(super) generation: u64,
}

enum Interruption {
    Pause(Pause),
    Broken(Stop),
}

impl From<Pause> for Interruption {
    fn from(pause: Pause) -> Self {
        Self::Pause(pause)
    }
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Self {
        Self::Broken(stop)
    }
}

impl Json {
    pub(super) const fn is_inside_a_document(&self) -> bool {
        !self.entered.is_empty()
    }

    pub(super) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Pause> {
        let (window, is_inside) = (cursor.window, self.is_inside_a_document());
        let outcome = if is_inside { self.item(cursor) } else { self.document(cursor) };
        outcome.or_else(|interruption| match interruption {
            Interruption::Pause(pause) => Err(pause),
            Interruption::Broken(stop) if stop.may_be_cut(window.text) && !window.is_last => {
                Err(Pause::NeedsMore)
            }
            // In a list there is no telling where the next element starts.
            Interruption::Broken(Stop { at, why }) if is_inside => {
                Err(Pause::Halt(Finding::at(place(at, window.text), Fault::BrokenJson(why)).into()))
            }
            Interruption::Broken(stop) => broken_document(stop, cursor),
        })
    }

    fn document(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Interruption> {
        let (detector, start) = (cursor.detector(), cursor.at);
        if !self.knows_documents {
            let documents = detector.documents(start, cursor.grids_before == 0)?;
            self.generation += u64::from(documents != self.documents);
            (self.documents, self.knows_documents) = (documents, true);
        }
        match detector.document(start, &self.documents)? {
            Outline::Collection(collection) => Ok(self.enter(collection, start)),
            Outline::Single(tree) => {
                tree.error.map_or(Ok(()), Err)?;
                let span = Span::new(start, after_line_end(tree.root().span.end(), cursor.window)?);
                let wanted = Wanted { usage: detector.unnamed_use(), is_required: true };
                Ok(Item { span, ..single(tree, wanted, &self.documents.schema, cursor)? })
            }
        }
    }

    /// The next element or member of the innermost collection, or its end.
    fn item(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Interruption> {
        let (window, start, depth) = (cursor.window, cursor.at, self.entered.len());
        let Collection { is_list, usage, ref schema, .. } = self.entered[depth - 1];
        let (mut parser, closer) =
            (Parser::new(window.text, start), if is_list { b']' } else { b'}' });
        let has_next =
            if self.has_items { parser.has_next(closer)? } else { parser.peek()? != closer };
        if !has_next {
            let end =
                if depth == 1 { after_line_end(parser.at + 1, window)? } else { parser.at + 1 };
            self.entered.pop();
            (self.has_items, self.generation) = (true, self.generation + 1);
            let item = Item::new(ItemKind::Close, Span::new(start, end), OtherText::BRACKETS);
            return Ok(item.with_comments(parser.comments));
        }
        if parser.peek()? == closer {
            return Err(Stop { at: parser.at, why: JsonFault::TrailingComma }.into());
        }
        let joint = Some(parser.at - start);
        let (usage, outline) = if is_list {
            (usage, Outline::Single(Tree::parse(window.text, parser.at)))
        } else {
            let key = String::from_utf8_lossy(window.slice(parser.key()?));
            let usage = named_use(&key, "", window).unwrap_or(usage);
            (usage, cursor.detector().member(parser.at, usage)?)
        };
        let mut item = match outline {
            Outline::Collection(collection) => self.enter(collection, start),
            Outline::Single(tree) => {
                let item = single(tree, Wanted { usage, is_required: is_list }, schema, cursor)?;
                self.has_items = true;
                item
            }
        };
        item.other_text |= OtherText::MEMBERS.when(!is_list);
        // The fast path would take a member's key, or a comment, for text that never varies.
        if let ItemKind::Record(record) = item.kind {
            let is_regular = record.is_regular() && is_list && parser.comments.is_empty();
            item.kind = ItemKind::Record(record.regular_if(is_regular));
        }
        Ok(Item { joint, span: Span::new(start, item.span.end()), ..item }
            .with_comments(parser.comments))
    }

    fn enter(&mut self, collection: Collection, start: usize) -> Item {
        let span = Span::new(start, collection.inside);
        self.entered.push(collection);
        (self.has_items, self.generation) = (false, self.generation + 1);
        Item::new(ItemKind::Open, span, OtherText::BRACKETS)
    }
}

/// A value as a record or, if it has no grid and needs none, as text.
fn single(
    tree: Tree,
    wanted: Wanted,
    schema: &Schema,
    cursor: &mut Cursor<'_>,
) -> Result<Item, Stop> {
    tree.error.map_or(Ok(()), Err)?;
    let mut members = cursor.detector().members(tree.root(), wanted, schema);
    let other_text = OtherText::MEMBERS.when(members.has_other_text);
    let kind = if members.entries.is_empty() {
        ItemKind::Text
    } else {
        members.loose.drain(..).for_each(|(span, loose)| cursor.mark_loose(span, loose));
        ItemKind::Record(members.into_record())
    };
    Ok(Item::new(kind, tree.root().span, other_text).with_comments(tree.comments))
}

/// `end` or, if only blanks follow on its line, the end of that line.
fn after_line_end(end: usize, window: Window<'_>) -> Result<usize, Pause> {
    let rest = &window.text[end..];
    let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    match &rest[blanks..] {
        [] | [b'\r'] if !window.is_last => Err(Pause::NeedsMore),
        after => Ok(end + if line_end(after) > 0 { blanks + line_end(after) } else { 0 }),
    }
}

/// A document that cannot be parsed is one unreadable record, up to the next document.
fn broken_document(Stop { at, why }: Stop, cursor: &Cursor<'_>) -> Result<Item, Pause> {
    let text = cursor.window.text;
    let end = match next_document(text, cursor.at) {
        Some(next) => next,
        None => cursor.expect_end().map(|()| text.len())?,
    };
    let why = if at >= end { JsonFault::EndsTooSoon } else { why };
    let mut entry = RawEntry::unreadable(place(at.min(end), &text[..end]), Fault::BrokenJson(why));
    entry.span = Span::new(cursor.at, end);
    let record = RawRecord::new(vec![entry], Style::of(Format::Json), Family::Json);
    Ok(Item::new(ItemKind::Record(record), Span::new(cursor.at, end), OtherText::NONE))
}

/// The character at `at` or, if there is none to see, the place after the last one before it.
fn place(at: usize, text: &[u8]) -> Span {
    let (before, after) = text.split_at(at);
    match characters(after).next() {
        Some((found, bytes)) if !found.is_whitespace() => Span::of(text, bytes),
        _ => Span::at(before.trim_ascii_end().len()),
    }
}
