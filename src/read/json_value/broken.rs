//! JSON that cannot be parsed.

use super::syntax::{SyntaxError, next_document};
use crate::diagnostic::fault::{Fault, JsonFault};
use crate::options::{Format, Style};
use crate::read::record::{Family, Item, ItemKind, NoItem, RawEntry, RawRecord};
use crate::read::window::Window;
use crate::text::{Span, characters};

/// A document that cannot be parsed is one unreadable record, up to the next document.
pub(crate) fn broken_document(
    SyntaxError { at, why }: SyntaxError,
    start: usize,
    window: Window<'_>,
) -> Result<Item, NoItem> {
    let text = window.text;
    let end = match next_document(text, start) {
        Some(next) => next,
        None => window.expect_end().map(|()| text.len())?,
    };
    let why = if at >= end { JsonFault::EndsTooSoon } else { why };
    let mut entry = RawEntry::unreadable(place(at.min(end), &text[..end]), Fault::BrokenJson(why));
    entry.span = Span::new(start, end);
    let record = RawRecord::new(vec![entry], Style::of(Format::Json), Family::Json);
    Ok(Item::new(ItemKind::Record(record), Span::new(start, end)))
}

/// The character at `at` or, if there is none to see, the place after the last one before it.
pub(crate) fn place(at: usize, text: &[u8]) -> Span {
    let (before, after) = text.split_at(at);
    match characters(after).next() {
        Some((found, bytes)) if !found.is_whitespace() => Span::of(text, bytes),
        _ => Span::at(before.trim_ascii_end().len()),
    }
}
