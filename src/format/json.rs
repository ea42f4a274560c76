//! JSON into a tree of spans. It takes what people save too: comments, odd blanks, and any bare
//! word, so that a stray letter is one bad cell and not a broken document.

use crate::detect::Gap;
use crate::detect::comment::CommentWatch;
use crate::diagnostic::fault::JsonFault;
use crate::text::Span;
use crate::text::words::{is_blank, run_of};

/// Deeper than any real record, and a bound on the recursion.
const DEEPEST: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Object,
    Array,
    String,
    /// A number, `null`, or any other bare word.
    Word,
    /// Nothing between two commas, in an array that is nine long with it.
    Missing,
}

pub(crate) struct Value {
    pub(crate) kind: Type,
    pub(crate) span: Span,
    /// Its key without the quotes, if it is a member.
    pub(crate) key: Span,
    pub(crate) items: Vec<Value>,
    /// False if the parser stopped inside it. `items` then holds what came before.
    pub(crate) is_whole: bool,
}

/// Where the parser stopped, and why.
pub(crate) type Stop = (usize, JsonFault);

pub(crate) struct Parser<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) at: usize,
    pub(crate) comments: Gap,
}

impl Value {
    pub(crate) const fn is_scalar(&self) -> bool {
        !matches!(self.kind, Type::Object | Type::Array)
    }

    /// A scalar as it was typed, without its quotes.
    pub(crate) fn inside<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        match self.span.slice(text) {
            [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => inside,
            bare => bare,
        }
    }
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at, comments: Gap::default() }
    }

    /// Skips blanks and comments, and returns the byte after them.
    pub(crate) fn peek(&mut self) -> Result<u8, Stop> {
        let mut watch = CommentWatch::default();
        loop {
            let rest = &self.text[self.at..];
            let length = match *rest {
                [] => return Err((self.at, JsonFault::EndsTooSoon)),
                [b' ' | b'\n', ..] => 1,
                // A `#` that is all of an element is a mistyped cell.
                [b'#', b',' | b']', ..] => 0,
                [b'#', ..] | [b'/', b'/', ..] => {
                    let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                    let comment = Span::new(0, length).shifted(self.at);
                    self.comments.note_comment(&mut watch, comment, self.text);
                    length
                }
                [b'!'..=b'~', ..] => 0,
                _ => run_of(is_blank)(rest).map_or(0, |(_, blanks)| blanks.len()),
            };
            if length == 0 {
                return Ok(rest[0]);
            }
            self.at += length;
        }
    }

    /// The value at the parser's place: as much of it as there is, and why that is not all.
    pub(crate) fn value(&mut self) -> (Value, Result<(), Stop>) {
        let mut value = self.missing();
        let outcome = self.fill(&mut value, 0);
        (value, outcome)
    }

    /// A member's key and the colon after it.
    pub(crate) fn key(&mut self) -> Result<Span, Stop> {
        if self.peek()? != b'"' {
            return Err((self.at, JsonFault::ExpectedKey));
        }
        let start = self.at;
        self.at += string_length(&self.text[start..]).map_err(|(at, why)| (start + at, why))?;
        let key = Span::new(start + 1, self.at - 1);
        if self.peek()? != b':' {
            return Err((self.at, JsonFault::ExpectedColon));
        }
        self.at += 1;
        Ok(key)
    }

    /// After an item, passes its comma and says whether another follows, or stops at `closer`.
    pub(crate) fn has_next(&mut self, closer: u8) -> Result<bool, Stop> {
        match self.peek()? {
            b',' => self.at += 1,
            found if found == closer => return Ok(false),
            _ => return Err((self.at, JsonFault::ExpectedComma(closer))),
        }
        Ok(true)
    }

    const fn missing(&self) -> Value {
        let span = Span::at(self.at);
        Value { kind: Type::Missing, span, key: span, items: Vec::new(), is_whole: false }
    }

    fn fill(&mut self, value: &mut Value, depth: usize) -> Result<(), Stop> {
        let first = self.peek()?;
        let (start, rest) = (self.at, &self.text[self.at..]);
        value.span = Span::new(start, self.text.len());
        match first {
            b'[' | b'{' if depth == DEEPEST => return Err((start, JsonFault::TooDeep)),
            b'[' | b'{' => {
                value.kind = if first == b'[' { Type::Array } else { Type::Object };
                self.at += 1;
                self.fill_items(value, depth + 1)?;
                self.at += 1;
            }
            b'"' => {
                self.at += string_length(rest).map_err(|(at, why)| (start + at, why))?;
                value.kind = Type::String;
            }
            _ => match word_length(rest) {
                0 => return Err((start, JsonFault::ExpectedValue)),
                length if length == rest.len() => {
                    return Err((self.text.len(), JsonFault::EndsTooSoon));
                }
                length => (value.kind, self.at) = (Type::Word, start + length),
            },
        }
        (value.span, value.is_whole) = (Span::new(start, self.at), true);
        Ok(())
    }

    fn fill_items(&mut self, value: &mut Value, depth: usize) -> Result<(), Stop> {
        let closer = if value.kind == Type::Array { b']' } else { b'}' };
        let mut first_missing = None;
        let mut has_next = self.peek()? != closer;
        while has_next {
            let (next, mut item) = (self.peek()?, self.missing());
            let why =
                if next == closer { JsonFault::TrailingComma } else { JsonFault::ExpectedValue };
            if next == closer || next == b',' {
                first_missing.get_or_insert((self.at, why));
                value.items.push(Value { is_whole: true, ..item });
            } else {
                item.key = if value.kind == Type::Object { self.key()? } else { item.key };
                let outcome = self.fill(&mut item, depth);
                value.items.push(item);
                outcome.map_err(|stop| first_missing.unwrap_or(stop))?;
            }
            has_next = self.has_next(closer).map_err(|stop| match stop.1 {
                JsonFault::EndsTooSoon => stop,
                _ => first_missing.unwrap_or(stop),
            })?;
        }
        let is_row = value.kind == Type::Array && value.items.len() == 9;
        first_missing
            .filter(|_| !(is_row && value.items.iter().all(Value::is_scalar)))
            .map_or(Ok(()), Err)
    }
}

/// The length of the string that `text` starts with, quotes included.
#[inline(always)]
fn string_length(text: &[u8]) -> Result<usize, Stop> {
    let mut at = 1;
    loop {
        let rest = text.get(at..).unwrap_or_default();
        let found = memchr::memchr3(b'"', b'\\', b'\n', rest);
        at += found.ok_or((text.len(), JsonFault::EndsTooSoon))?;
        match text[at..] {
            [b'"', ..] => return Ok(at + 1),
            [b'\n', ..] | [_, b'\n', ..] => return Err((at, JsonFault::LineBreakInString)),
            [_, b'u', a, b, c, d, ..] if ![a, b, c, d].iter().all(u8::is_ascii_hexdigit) => {
                return Err((at, JsonFault::BadEscape));
            }
            [_, escaped, ..] if !b"\"\\/bfnrtu".contains(&escaped) => {
                return Err((at, JsonFault::BadEscape));
            }
            _ => at += 2,
        }
    }
}

#[inline(always)]
fn word_length(text: &[u8]) -> usize {
    let is_word =
        |found: char| !is_blank(found) && !matches!(found, '[' | ']' | '{' | '}' | ',' | ':' | '"');
    run_of(is_word)(text).map_or(0, |(_, word)| word.len())
}

/// The length and the inside of the string or bare word that `text` starts with.
#[inline(always)]
pub(crate) fn simple_scalar(text: &[u8]) -> Option<(usize, &[u8])> {
    match *text.first()? {
        b'"' => {
            let inside = &text[1..string_length(text).ok()? - 1];
            (!inside.contains(&b'\r')).then_some((inside.len() + 2, inside))
        }
        b'-' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => {
            let word = &text[..word_length(text)];
            Some((word.len(), word))
        }
        _ => None,
    }
}
