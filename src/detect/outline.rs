//! Which values are records, and which members they must have, as the first few show.

use super::members::{Interest, Members, required_members};
use crate::container::json::{GLANCE, next_document};
use crate::container::{Cursor, Pause, RawEntry};
use crate::diagnostic::fault::{Fault, FieldName, Finding};
use crate::format::Window;
use crate::format::json::{Parser, Type, Value};
use crate::text::lines;

/// Fewer may be a puzzle, its solution and an attempt, under their names.
const FEWEST_KEYED_RECORDS: usize = 4;
/// Each record is held to every one of these.
pub(crate) const MOST_REQUIRED: usize = 64;

/// What is known of the records of one list, or of the documents of an input.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Siblings {
    pub(crate) required: Vec<FieldName>,
    /// Whether each record has keys of its own, so that none can be required.
    pub(crate) keys_are_ids: bool,
    pub(crate) are_several: bool,
    pub(crate) has_records: bool,
}

impl Siblings {
    pub(crate) fn like(records: &[Members], are_several: bool) -> Self {
        let required = required_members(records);
        let is_unique =
            records.iter().map(|record| record.members.len()).sum::<usize>() == required.len();
        let keys_are_ids =
            is_unique && records.len() >= FEWEST_KEYED_RECORDS && required.len() >= records.len();
        let required =
            if keys_are_ids || required.len() > MOST_REQUIRED { Vec::new() } else { required };
        Self { required, keys_are_ids, are_several, has_records: false }
    }
}

/// Learns from the documents that start at the cursor, and checks the fields that the caller named.
pub(crate) fn first_documents(cursor: &Cursor<'_>) -> Result<Siblings, Pause> {
    let (window, end) = (cursor.window, cursor.at + GLANCE);
    if window.text.len() < end {
        cursor.expect_end()?;
    }
    let mut parser = Parser::new(&window.text[..window.text.len().min(end)], cursor.at);
    let mut documents = Vec::new();
    while matches!(parser.peek(), Ok(b'[' | b'{')) {
        let start = parser.at;
        let (value, outcome) = parser.value();
        documents.push(value);
        if outcome.is_err() {
            let Some(next) = next_document(parser.text, start) else { break };
            parser.at = next;
        }
    }
    if window.depth == 0 && cursor.grids_before == 0 {
        check_names(&documents, window)?;
    }
    let interest = Interest::at_top(window);
    let are_several = documents.iter().filter(|value| value.is_whole).count() > 1;
    let siblings = Siblings { are_several, ..Siblings::default() };
    let is_record = |value: &&Value| {
        value.is_whole && (value.kind == Type::Object || is_table_row(value, &siblings, window))
    };
    let records = documents.iter().filter(|_| are_several).filter(is_record);
    let contents: Vec<Members> =
        records.map(|each| Members::of(each, (interest, false), &[], window)).collect();
    Ok(Siblings::like(&contents, are_several))
}

fn check_names(documents: &[Value], window: Window<'_>) -> Result<(), Pause> {
    fn gather(value: &Value, text: &[u8], known: &mut Vec<FieldName>) {
        for item in &value.items {
            let key = FieldName::from(String::from_utf8_lossy(item.key.slice(text)));
            known.extend((value.kind == Type::Object && !known.contains(&key)).then_some(key));
            gather(item, text, known);
        }
    }
    for name in window.options.named_fields() {
        let mut known = Vec::new();
        documents.iter().for_each(|document| gather(document, window.text, &mut known));
        let is_known =
            |key: &str| known.iter().any(|each| &**each == key) || key.parse::<u8>().is_ok();
        if !is_known(name) && !name.split('.').all(is_known) {
            return Err(Pause::Halt(
                Finding::new(Fault::UnknownField { name: name.to_owned(), known }).into(),
            ));
        }
    }
    Ok(())
}

/// Whether `value` is a list of records, or an object with no grid but those in such lists, or one
/// that maps ids to records.
pub(crate) fn holds_records(value: &Value, interest: Interest, window: Window<'_>) -> bool {
    let contents = Members::of(value, (interest, false), &[], window);
    let is_inside = |entry: &RawEntry| entry.span != value.span && entry.field.is_some();
    match value.kind {
        Type::Array => contents.entries.iter().any(is_inside),
        Type::Object if contents.has_own_grid => {
            let has_grid = |member: &&Value| {
                contents.entries.iter().any(|entry| member.span.contains(entry.span))
            };
            let with_grids: Vec<&Value> = value.items.iter().filter(has_grid).collect();
            with_grids.len() >= FEWEST_KEYED_RECORDS
                && with_grids.iter().all(|member| member.kind == Type::Object)
        }
        Type::Object => contents.entries.iter().any(is_inside),
        _ => false,
    }
}

/// Whether a list of strings and numbers is one record: a line among several, or a lone pair.
pub(crate) fn is_table_row(list: &Value, documents: &Siblings, window: Window<'_>) -> bool {
    let is_pair = || {
        let entries = Members::of(list, (Interest::Read, false), &[], window).entries;
        let readable = entries.iter().filter(|entry| entry.builder.is_readable);
        let is_full: Vec<bool> = readable.map(|entry| entry.builder.attempted() == 81).collect();
        matches!(is_full[..], [one, other] if one != other)
    };
    list.items.iter().all(Value::is_scalar)
        && lines(window.slice(list.span)).count() == 1
        && (documents.are_several || (list.items.len() == 2 && is_pair()))
}
