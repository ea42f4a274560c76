//! Parses JSON into a tree of spans. It also accepts comments, odd blanks and any bare word, so
//! that a stray letter is one bad cell and not a broken document.

use std::ops::Deref;

use crate::diagnostic::fault::JsonFault;
use crate::text::{AsciiSet, BLANKS, Line, Span, is_blank, is_in, lines, run_length, with};

/// The deepest nesting. It is more than any real record has, and bounds the recursion.
const DEEPEST: usize = 64;
/// Room for the nodes of a grid's cells and rows, and of a few members beside it.
const NODES_OF_A_GRID: usize = 100;
/// The most bytes in one character of UTF-8.
const LONGEST_CHARACTER: usize = 4;
const WORD_ENDS: AsciiSet = with(BLANKS, b"[]{},:\"");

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

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) kind: Type,
    pub(crate) span: Span,
    /// A member's key, without the quotes. It is empty for any other value.
    pub(crate) key: Span,
    /// False if the parser stopped inside this value, which then has only the items before that.
    pub(crate) is_whole: bool,
    items: u32,
    descendants: u32,
}

/// A node, followed by all the nodes inside it.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a>(&'a [Node]);

/// Where the parser stopped, and why.
#[derive(Clone, Copy)]
pub(crate) struct SyntaxError {
    pub(crate) at: usize,
    pub(crate) why: JsonFault,
}

impl SyntaxError {
    /// Whether the error is so near the end of `text` that more text could mend it.
    pub(crate) const fn may_be_cut(self, text: &[u8]) -> bool {
        self.at + LONGEST_CHARACTER > text.len()
    }
}

/// One value, as far as it could be parsed. The nodes lie in one list, in reading order, which
/// keeps the largest record within a few hundred megabytes.
pub(crate) struct Tree {
    nodes: Vec<Node>,
    pub(crate) comments: Vec<Span>,
    pub(crate) error: Option<SyntaxError>,
}

pub(crate) struct Parser<'a> {
    text: &'a [u8],
    pub(crate) at: usize,
    pub(crate) comments: Vec<Span>,
    nodes: Vec<Node>,
}

impl Deref for Value<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0[0]
    }
}

impl Value<'_> {
    /// The elements or members.
    pub(crate) fn items(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || rest.split_off(..=rest.first()?.descendants as usize).map(Self))
    }

    pub(crate) fn len(self) -> usize {
        self.items as usize
    }

    /// How many values this one holds, at any depth.
    pub(crate) fn descendants(self) -> usize {
        self.descendants as usize
    }

    pub(crate) fn is_scalar(self) -> bool {
        !matches!(self.kind, Type::Object | Type::Array)
    }

    /// A scalar as it was typed, without its quotes.
    pub(crate) fn inside(self, text: &[u8]) -> &[u8] {
        match self.span.slice(text) {
            [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => inside,
            bare => bare,
        }
    }
}

impl Tree {
    pub(crate) fn parse(text: &[u8], at: usize) -> Self {
        let mut parser =
            Parser { nodes: Vec::with_capacity(NODES_OF_A_GRID), ..Parser::new(text, at) };
        let error = parser.value(Span::at(at), 0).err();
        Self { nodes: parser.nodes, comments: parser.comments, error }
    }

    pub(crate) fn root(&self) -> Value<'_> {
        Value(&self.nodes)
    }
}

impl<'a> Parser<'a> {
    pub(crate) const fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at, comments: Vec::new(), nodes: Vec::new() }
    }

    const fn error(&self, why: JsonFault) -> SyntaxError {
        SyntaxError { at: self.at, why }
    }

    /// Skips blanks and comments, and returns the byte after them.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> Result<u8, SyntaxError> {
        self.at += usize::from(self.text.get(self.at) == Some(&b' '));
        match self.text.get(self.at) {
            Some(&next @ (b'!'..=b'"' | b'$'..=b'.' | b'0'..=b'~')) => Ok(next),
            _ => self.peek_past_comments(),
        }
    }

    fn peek_past_comments(&mut self) -> Result<u8, SyntaxError> {
        loop {
            let rest = &self.text[self.at..];
            let length = match *rest {
                [] => return Err(self.error(JsonFault::EndsTooSoon)),
                [b' ' | b'\n', ..] => 1,
                // A `#` that is all of an element is a mistyped cell.
                [b'#', b',' | b']', ..] => 0,
                [b'#', ..] | [b'/', b'/', ..] => {
                    let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                    self.comments.push(Span::new(self.at, self.at + length));
                    length
                }
                [b'!'..=b'~', ..] => 0,
                _ => run_length(rest, is_blank),
            };
            if length == 0 {
                return Ok(rest[0]);
            }
            self.at += length;
        }
    }

    /// Parses a member's key and the colon after it.
    pub(crate) fn key(&mut self) -> Result<Span, SyntaxError> {
        if self.peek()? != b'"' {
            return Err(self.error(JsonFault::ExpectedKey));
        }
        let start = self.at;
        self.at = string_end(self.text, start)?;
        let key = Span::new(start + 1, self.at - 1);
        if self.peek()? != b':' {
            return Err(self.error(JsonFault::ExpectedColon));
        }
        self.at += 1;
        Ok(key)
    }

    /// After an item, passes its comma and says whether another follows, or stops at `closer`.
    #[inline(always)]
    pub(crate) fn has_next(&mut self, closer: u8) -> Result<bool, SyntaxError> {
        match self.peek()? {
            b',' => self.at += 1,
            found if found == closer => return Ok(false),
            _ => return Err(self.error(JsonFault::ExpectedComma(closer))),
        }
        Ok(true)
    }

    /// Adds a node that has no text yet, and returns its index.
    fn push(&mut self, key: Span, is_whole: bool) -> usize {
        let (kind, span) = (Type::Missing, Span::at(self.at));
        self.nodes.push(Node { kind, span, key, is_whole, items: 0, descendants: 0 });
        self.nodes.len() - 1
    }

    #[inline(always)]
    fn value(&mut self, key: Span, depth: usize) -> Result<(), SyntaxError> {
        let index = self.push(key, false);
        let first = self.peek()?;
        let (start, rest) = (self.at, &self.text[self.at..]);
        let (kind, outcome) = match first {
            b'[' | b'{' if depth == DEEPEST => return Err(self.error(JsonFault::TooDeep)),
            b'[' => (Type::Array, self.items(index, b']', depth + 1)),
            b'{' => (Type::Object, self.items(index, b'}', depth + 1)),
            b'"' => (Type::String, Ok(string_end(self.text, start)?)),
            _ => match word_length(rest) {
                0 => return Err(self.error(JsonFault::ExpectedValue)),
                length if length == rest.len() => {
                    return Err(SyntaxError { at: self.text.len(), why: JsonFault::EndsTooSoon });
                }
                length => (Type::Word, Ok(start + length)),
            },
        };
        let descendants = (self.nodes.len() - index - 1) as u32;
        let span = Span::new(start, outcome.unwrap_or(self.text.len()));
        let node = &mut self.nodes[index];
        *node = Node { kind, span, is_whole: outcome.is_ok(), descendants, ..*node };
        outcome.map(|end| self.at = end)
    }

    /// Parses the items of the node at `index`, and returns where it ends.
    fn items(&mut self, index: usize, closer: u8, depth: usize) -> Result<usize, SyntaxError> {
        self.at += 1;
        let mut first_missing = None;
        let mut has_next = self.peek()? != closer;
        while has_next {
            let next = self.peek()?;
            // People leave a comma before a closing bracket.
            if next == closer {
                break;
            }
            if next == b',' {
                first_missing.get_or_insert(self.error(JsonFault::ExpectedValue));
                self.push(Span::at(self.at), true);
            } else {
                let key = if closer == b'}' { self.key()? } else { Span::at(self.at) };
                self.value(key, depth).map_err(|error| first_missing.unwrap_or(error))?;
            }
            self.nodes[index].items += 1;
            has_next = self.has_next(closer).map_err(|error| match error.why {
                JsonFault::EndsTooSoon => error,
                _ => first_missing.unwrap_or(error),
            })?;
        }
        let is_row = || {
            let list = Value(&self.nodes[index..]);
            closer == b']' && list.len() == 9 && list.items().all(Value::is_scalar)
        };
        first_missing.filter(|_| !is_row()).map_or(Ok(self.at + 1), Err)
    }
}

/// Where the string that opens at `start` ends, after its closing quote.
#[inline]
fn string_end(text: &[u8], start: usize) -> Result<usize, SyntaxError> {
    let mut at = start + 1;
    loop {
        let found = memchr::memchr3(b'"', b'\\', b'\n', text.get(at..).unwrap_or_default());
        at += found.ok_or(SyntaxError { at: text.len(), why: JsonFault::EndsTooSoon })?;
        let why = match text[at..] {
            [b'"', ..] => return Ok(at + 1),
            [b'\n', ..] | [_, b'\n', ..] => JsonFault::LineBreakInString,
            [_, b'u', a, b, c, d, ..] if ![a, b, c, d].iter().all(u8::is_ascii_hexdigit) => {
                JsonFault::BadEscape
            }
            [_, escaped, ..] if !b"\"\\/bfnrtu".contains(&escaped) => JsonFault::BadEscape,
            _ => {
                at += 2;
                continue;
            }
        };
        return Err(SyntaxError { at, why });
    }
}

#[inline]
fn word_length(text: &[u8]) -> usize {
    run_length(text, |found| !is_in(&WORD_ENDS, found))
}

/// The next line after the one at `start` that opens a document, and is indented no deeper.
pub(crate) fn next_document(text: &[u8], start: usize) -> Option<usize> {
    lines_outside(text, start).find(|&next| opens_a_document(&text[next..], &text[start..]))
}

/// Where the document at `start` has ended even if it is broken: at the next line that is indented
/// no deeper, and either opens a document or cannot go on with this one.
pub(crate) fn end_of_broken_document(text: &[u8], start: usize) -> Option<usize> {
    lines_outside(text, start).find(|&next| {
        let goes_on = matches!(text[..next].trim_ascii_end(), [.., b',' | b':' | b'[' | b'{'])
            || matches!(text[next..].trim_ascii_start(), [b'[' | b']' | b'}' | b'"' | b',', ..]);
        opens_a_document(&text[next..], &text[start..]) || !goes_on
    })
}

/// The starts of the lines after the one at `start` that are not empty, and are indented no deeper.
fn lines_outside(text: &[u8], start: usize) -> impl Iterator<Item = usize> {
    let indentation = |line: &[u8]| line.len() - line.trim_ascii_start().len();
    let mut all = lines(&text[start..]);
    let own = all.next().map_or(0, |first| indentation(first.text));
    let is_outside =
        move |line: &Line<'_>| indentation(line.text) <= own && !line.text.trim_ascii().is_empty();
    all.filter(is_outside).map(move |line| start + line.span.start())
}

/// Whether `text` opens as `[[` or `{"` does, as a bracket alone on its line, or as the `earlier`
/// document did. The ids in `[7, …` and `[8, …` are alike.
fn opens_a_document(text: &[u8], earlier: &[u8]) -> bool {
    match (text.trim_ascii_start(), earlier.trim_ascii_start()) {
        ([b'[', b'[', ..] | [b'{', b'"', ..] | [b'[' | b'{', b'\n' | b'\r', ..], _) => true,
        ([b'[', b'0'..=b'9', ..], [b'[', b'0'..=b'9', ..]) => true,
        (own, earlier) => own.get(..2).is_some_and(|opening| earlier.starts_with(opening)),
    }
}

/// The length and the inside of the string or bare word that `text` starts with.
#[inline(always)]
pub(crate) fn simple_scalar(text: &[u8]) -> Option<(usize, &[u8])> {
    match *text.first()? {
        b'"' => {
            let inside = &text[1..string_end(text, 0).ok()? - 1];
            (!inside.contains(&b'\r')).then_some((inside.len() + 2, inside))
        }
        b'-' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => {
            let word = &text[..word_length(text)];
            Some((word.len(), word))
        }
        _ => None,
    }
}
