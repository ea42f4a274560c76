//! JSON: each document is a record, unless it is a list of records or wraps some. Those are entered,
//! and read an element at a time.

use super::{Cursor, Item, ItemKind, Pause, RawEntry, RawRecord};
use crate::detect::array;
use crate::detect::members::{Interest, Members};
use crate::detect::outline::{
    MOST_REQUIRED, Siblings, first_documents, holds_records, is_table_row,
};
use crate::diagnostic::fault::{Fault, FieldName, Finding, JsonFault};
use crate::format::json::{Parser, Stop, Type, Value};
use crate::format::{Style, Window};
use crate::options::Format;
use crate::text::{OtherText, Span, characters, line_end};

/// What a value is, and which members hold grids, is judged by this many bytes.
pub(crate) const GLANCE: usize = 32 << 10;
/// An error this near to the end of a window may be a character that the end has cut in two.
const LONGEST_CHARACTER: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Json {
    /// The lists and objects that have been entered, the innermost last.
    entered: Vec<Level>,
    /// The documents that follow each other, as the lines of JSON Lines do.
    documents: Option<Siblings>,
    /// What `documents` was before other text came between them.
    earlier: Option<Siblings>,
    pub(crate) generation: u64,
}

#[derive(Clone)]
struct Level {
    closer: u8,
    has_items: bool,
    interest: Interest,
    elements: Siblings,
}

/// The start of a value, and why the parser did not reach its end, if that was not for the glance.
struct Glance {
    value: Value,
    error: Option<Stop>,
    comments: crate::detect::Gap,
}

impl Json {
    pub(crate) fn is_inside_a_document(&self) -> bool {
        !self.entered.is_empty()
    }

    /// Documents after other text need not be like those before it.
    pub(crate) fn interrupt(&mut self) {
        self.earlier = self.documents.take().or(self.earlier.take());
    }

    pub(crate) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Pause> {
        let window = cursor.window;
        let outcome =
            if self.is_inside_a_document() { self.item(cursor) } else { self.document(cursor) };
        outcome.or_else(|interruption| match interruption {
            Interruption::Pause(pause) => Err(pause),
            Interruption::Broken((at, _))
                if at + LONGEST_CHARACTER > window.text.len() && !window.is_last =>
            {
                Err(Pause::NeedsMore)
            }
            // In a list there is no telling where the next element starts.
            Interruption::Broken(stop) if self.is_inside_a_document() => Err(Pause::Halt(
                Finding::at(place(stop.0, window.text), Fault::BrokenJson(stop.1)).into(),
            )),
            Interruption::Broken(stop) => broken_document(stop, cursor),
        })
    }

    fn document(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Interruption> {
        let (window, start) = (cursor.window, cursor.at);
        let interest = Interest::at_top(window);
        let mut siblings = match self.documents.clone() {
            Some(siblings) => siblings,
            None => first_documents(cursor)?,
        };
        self.generation += u64::from(
            self.documents.is_none()
                && self.earlier.as_ref().map(|e| &e.required) != Some(&siblings.required),
        );
        self.documents = Some(siblings.clone());
        let glance = glance(window, start)?;
        let value = &glance.value;
        let is_entered = match value.kind {
            Type::Array if glance.error.is_none() => {
                !(value.is_whole
                    && (array::read(value, true, window).is_some()
                        || is_table_row(value, &siblings, window)))
            }
            Type::Object if siblings.are_several => false,
            _ => holds_records(value, interest, window),
        };
        if is_entered {
            return Ok(self.enter(value, interest, Span::at(start), window));
        }
        let (value, comments) = whole(glance, window)?;
        let end = after_line_end(value.span.end(), window)?;
        let mut item = self.record(&value, (interest, true), &mut siblings, cursor);
        self.documents = Some(siblings);
        item.extra.join(comments);
        Ok(Item { span: Span::new(start, end), ..item })
    }

    /// The next element or member of what has been entered, or its end.
    fn item(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, Interruption> {
        let (window, start, depth) = (cursor.window, cursor.at, self.entered.len());
        let mut level = self.entered[depth - 1].clone();
        let mut parser = Parser::new(window.text, start);
        if !(if level.has_items {
            parser.has_next(level.closer)?
        } else {
            parser.peek()? != level.closer
        }) {
            let end =
                if depth == 1 { after_line_end(parser.at + 1, window)? } else { parser.at + 1 };
            self.entered.pop();
            self.generation += 1;
            let mut item = Item::new(ItemKind::Close, Span::new(start, end), OtherText::BRACKETS);
            item.extra.join(parser.comments);
            return Ok(item);
        }
        if parser.peek()? == level.closer {
            return Err((parser.at, JsonFault::TrailingComma).into());
        }
        let (own_start, is_list) = (parser.at, level.closer == b']');
        let key = if is_list { &[] } else { window.slice(parser.key()?) };
        let named = Interest::named(key, "", window).filter(|_| !is_list);
        let interest = named.unwrap_or(level.interest);
        let glance = glance(window, parser.at)?;
        level.has_items = true;
        let mut item = if !is_list && holds_records(&glance.value, interest, window) {
            self.entered[depth - 1] = level;
            self.enter(&glance.value, interest, Span::at(start), window)
        } else {
            let (value, comments) = whole(glance, window)?;
            let mut own = Siblings::default();
            let siblings = if is_list { &mut level.elements } else { &mut own };
            let mut item = self.record(&value, (interest, is_list), siblings, cursor);
            item.extra.join(comments);
            self.entered[depth - 1] = level;
            Item { span: Span::new(start, value.span.end()), ..item }
        };
        item.extra.other_text |= OtherText::MEMBERS.when(!is_list);
        item.extra.join(parser.comments);
        if let ItemKind::Record(record) = &mut item.kind {
            record.is_regular &= is_list && !parser.comments.other_text.has_words();
        }
        Ok(Item { joint: Some(own_start - start), ..item })
    }

    fn enter(&mut self, value: &Value, interest: Interest, from: Span, window: Window<'_>) -> Item {
        let is_list = value.kind == Type::Array;
        let elements = value.items.iter().filter(|item| is_list && item.is_whole);
        let contents: Vec<Members> =
            elements.map(|item| Members::of(item, (interest, false), &[], window)).collect();
        let elements = Siblings::like(&contents, false);
        let closer = if is_list { b']' } else { b'}' };
        self.entered.push(Level { closer, has_items: false, interest, elements });
        self.generation += 1;
        Item::new(ItemKind::Open, from.to(Span::at(value.span.start() + 1)), OtherText::BRACKETS)
    }

    /// `value` as a record or, if it has no grid and needs none, as text. The caller sets the span.
    fn record(
        &mut self,
        value: &Value,
        wanted: (Interest, bool),
        siblings: &mut Siblings,
        cursor: &mut Cursor<'_>,
    ) -> Item {
        let mut contents = Members::of(value, wanted, &siblings.required, cursor.window);
        let other_text = OtherText::MEMBERS.when(contents.has_other_text);
        if contents.entries.is_empty() {
            return Item::new(ItemKind::Text, value.span, other_text);
        }
        let is_new = |(name, is_whole): &&(FieldName, bool)| {
            *is_whole && siblings.required.binary_search(name).is_err()
        };
        let mut new: Vec<FieldName> =
            contents.members.iter().filter(is_new).map(|(name, _)| name.clone()).collect();
        if siblings.keys_are_ids || siblings.required.len() + new.len() > MOST_REQUIRED {
            new.clear();
        }
        let had_members = siblings.has_records && !siblings.required.is_empty();
        for entry in contents.entries.iter_mut().filter(|_| had_members) {
            if let Some(name) = entry.field.clone().filter(|name| new.contains(name)) {
                entry.builder = RawEntry::unreadable(entry.span, Fault::LateField(name)).builder;
            }
        }
        self.generation += u64::from(!new.is_empty());
        siblings.required.extend(new);
        siblings.required.sort();
        siblings.required.dedup();
        siblings.has_records = true;
        contents.loose.drain(..).for_each(|(span, loose)| cursor.mark_loose(span, loose));
        Item::record(contents.into_record(), value.span, other_text)
    }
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

fn glance(window: Window<'_>, start: usize) -> Result<Glance, Pause> {
    let near = &window.text[..window.text.len().min(start + GLANCE)];
    let mut parser = Parser::new(near, start);
    let (value, outcome) = parser.value();
    let is_cut = outcome.is_err_and(|(at, _)| at + LONGEST_CHARACTER > near.len());
    if is_cut && near.len() < start + GLANCE && !window.is_last {
        return Err(Pause::NeedsMore);
    }
    let error = outcome.err().filter(|_| !is_cut || near.len() < start + GLANCE);
    Ok(Glance { value, error, comments: parser.comments })
}

/// All of a value, and its comments.
fn whole(glance: Glance, window: Window<'_>) -> Result<(Value, crate::detect::Gap), Stop> {
    match glance.error {
        Some(stop) => Err(stop),
        None if glance.value.is_whole => Ok((glance.value, glance.comments)),
        None => {
            let mut parser = Parser::new(window.text, glance.value.key.start());
            let (value, outcome) = parser.value();
            outcome.map(|()| (value, parser.comments))
        }
    }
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

/// The next line after `start` that opens a document in its first column.
pub(crate) fn next_document(text: &[u8], start: usize) -> Option<usize> {
    let mut line_starts =
        memchr::memchr2_iter(b'\n', b'\r', &text[start..]).map(|end| start + end + 1);
    line_starts.find(|&next| matches!(text[next..], [b'[', b'[', ..] | [b'{', b'"', ..]))
}

/// A document that cannot be parsed is one unreadable record, up to the next document.
fn broken_document((at, why): Stop, cursor: &Cursor<'_>) -> Result<Item, Pause> {
    let text = cursor.window.text;
    let end = match next_document(text, cursor.at) {
        Some(next) => next,
        None => cursor.expect_end().map(|()| text.len())?,
    };
    let why = if at >= end { JsonFault::EndsTooSoon } else { why };
    let mut entry = RawEntry::unreadable(place(at.min(end), &text[..end]), Fault::BrokenJson(why));
    entry.span = Span::new(cursor.at, end);
    let record = RawRecord::new(vec![entry], Style::of(Format::Json), false);
    Ok(Item::record(record, Span::new(cursor.at, end), OtherText::NONE))
}

/// The character at `at` or, if there is none to see, the place after the last one before it.
fn place(at: usize, text: &[u8]) -> Span {
    let (before, after) = text.split_at(at);
    match characters(after).next() {
        Some((found, bytes)) if !found.is_whitespace() => Span::of(text, bytes),
        _ => Span::at(before.trim_ascii_end().len()),
    }
}
