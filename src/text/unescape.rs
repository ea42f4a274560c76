//! Removes the escapes from a field's text, and maps spans in the result back to the input.

use std::borrow::Cow;

use super::span::Span;

/// How a field's text is escaped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escapes {
    /// CSV and its kin, where a quote may be doubled.
    Table,
    Json,
    None,
}

pub(crate) struct Unescaped<'a> {
    pub(crate) text: Cow<'a, [u8]>,
    /// Where each escape ends: its offset in `text`, and its offset as typed.
    ends: Vec<[u32; 2]>,
}

impl<'a> Unescaped<'a> {
    pub(crate) fn new(typed: &'a [u8], escapes: Escapes) -> Self {
        let (mut plain, mut ends, mut done) = (Vec::new(), Vec::new(), 0);
        let opener = if escapes == Escapes::Table { b'"' } else { b'\\' };
        for at in memchr::memchr_iter(opener, typed) {
            if let Some((character, length)) = escape(&typed[at..], escapes).filter(|_| at >= done)
            {
                plain.extend_from_slice(&typed[done..at]);
                plain.extend(character.encode_utf8(&mut [0; 4]).bytes());
                done = at + length;
                ends.push([plain.len() as u32, done as u32]);
            }
        }
        if ends.is_empty() {
            return Self { text: typed.into(), ends };
        }
        plain.extend_from_slice(&typed[done..]);
        Self { text: plain.into(), ends }
    }

    /// Maps `span` in the unescaped text to the typed text. The result never splits an escape.
    pub(crate) fn typed(&self, span: Span) -> Span {
        let typed = |offset: usize| {
            let before = &self.ends[..self.ends.partition_point(|end| end[0] as usize <= offset)];
            before.last().map_or(offset, |&[plain, typed]| offset + (typed - plain) as usize)
        };
        Span::new(typed(span.start()), typed(span.end()))
    }
}

/// The character and the length of the escape that `text` starts with, if there is one.
fn escape(text: &[u8], escapes: Escapes) -> Option<(char, usize)> {
    Some(match (escapes, text) {
        (Escapes::Table, [b'"', b'"', ..]) => ('"', 2),
        (Escapes::Json, [_, b'n', ..]) => ('\n', 2),
        (Escapes::Json, [_, b'r', ..]) => ('\r', 2),
        (Escapes::Json, [_, b't', ..]) => ('\t', 2),
        (Escapes::Json, &[_, own @ (b'"' | b'\\' | b'/'), ..]) => (char::from(own), 2),
        (Escapes::Json, [_, b'u', ..]) => {
            // A character past U+FFFF takes two escapes.
            let unit = |at: usize| {
                let hex = text.get(at..at + 6)?.strip_prefix(br"\u")?;
                u16::from_str_radix(str::from_utf8(hex).ok()?, 16).ok()
            };
            let decoded = char::decode_utf16([unit(0)?, unit(6).unwrap_or(0)]).next()?;
            let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            (character, 6 * character.len_utf16())
        }
        _ => return None,
    })
}
