//! Turns JSON that cannot be parsed into an error at the right place.

use super::syntax::{SyntaxError, end_of_broken_document};
use crate::diagnostic::fault::{Fault, JsonFault};
use crate::options::{Format, Style};
use crate::read::record::{Family, Item, ItemKind, NoItem, RawEntry, RawRecord};
use crate::read::window::Window;
use crate::text::{Span, characters};

/// Makes one unreadable record of the text from `start` to where reading can resume.
pub(crate) fn broken_document(
    SyntaxError { at, why }: SyntaxError,
    start: usize,
    window: Window<'_>,
) -> Result<Item, NoItem> {
    let text = window.text;
    let end = match end_of_broken_document(text, start) {
        Some(next) => next,
        None => window.expect_end().map(|()| text.len())?,
    };
    let why = if at >= end { JsonFault::EndsTooSoon } else { why };
    let mut entry = RawEntry::unreadable(place(at.min(end), &text[..end]), Fault::BrokenJson(why));
    entry.span = Span::new(start, end);
    let record = RawRecord::new(vec![entry], Style::of(Format::Json), Family::Json);
    Ok(Item::new(ItemKind::Record(record), Span::new(start, end)))
}

/// The span to label for an error: the character `at` it or, if that is blank or absent, the place
/// after the last visible one.
pub(crate) fn place(at: usize, text: &[u8]) -> Span {
    let (before, after) = text.split_at(at);
    match characters(after).next() {
        Some((found, bytes)) if !found.is_whitespace() => Span::of(text, bytes),
        _ => Span::at(before.trim_ascii_end().len()),
    }
}
