//! `json`: one document, or one after another. serde_json checks the syntax.

mod tidy;
mod value;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char as exactly, multispace0, one_of};
use serde_json::value::RawValue;

use super::{Piece, Record};
use crate::builder::GridBuilder;
use crate::diagnostic::problem::{Finding, Problem};
use crate::text::words::{Parsed, before_comment, count_cells, has_digit, has_prose, number};
use crate::text::{Span, characters, lines};
use tidy::tidy;
use value::Document;

/// `[[`, `[{`, `["` or `{"`. A title such as `[Puzzle]` opens otherwise.
fn opening(tidied: &[u8]) -> Parsed<'_, ()> {
    let array = (exactly('['), multispace0, one_of("[{\"")).map(drop);
    let object = (exactly('{'), multispace0, exactly('"')).map(drop);
    (multispace0, alt((array, object))).map(drop).parse(tidied)
}

fn is_caption(line: &[u8]) -> bool {
    let line = before_comment(line, 0);
    let is_count = count_cells(line) < 9 && number::<u32>(line.trim_ascii()).is_some();
    let is_text = !has_digit(line) || (has_prose(line) && count_cells(line) < 20);
    is_count || (is_text && !line.contains(&b'['))
}

/// The JSON that `head` starts with, after any titles.
pub(super) fn survey(head: &[u8]) -> Option<&[u8]> {
    lines(head).find_map(|line| {
        let rest = &head[line.span.start()..];
        let may_open = before_comment(line.text, 0).iter().any(|byte| b"[{".contains(byte));
        if may_open && opening(tidy(&rest[..rest.len().min(256)]).as_bytes()).is_ok() {
            return Some(Some(rest));
        }
        (has_digit(line.text) && !is_caption(line.text)).then_some(None)
    })?
}

pub(super) fn read(piece: Piece<'_>, emit: &mut dyn FnMut(Record)) -> usize {
    let tidied = tidy(piece.text);
    let mut document = Document { tidied: &tidied, piece, emit };
    let mut done = 0;
    loop {
        let rest = tidied[done..].trim_ascii_start();
        let start = tidied.len() - rest.len();
        if rest.is_empty() {
            return start;
        }
        if opening(rest.as_bytes()).is_err()
            && let Some(line) = lines(&piece.text[start..]).next()
            && (is_caption(line.text) || (line.text.starts_with(b"[") && has_prose(line.text)))
            && !line.text.starts_with(b"]")
            && line.text.trim_ascii() != b"{"
        {
            done = start + line.span.end();
            continue;
        }
        match serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>().next() {
            Some(Ok(value)) => {
                document.read(value.get(), true, 0);
                done = document.span(value.get()).end();
            }
            Some(Err(error)) => {
                let place = start + offset(rest, &error);
                done = match next_document(&tidied, start, place) {
                    Some(next) if !error.is_eof() || piece.is_last => next,
                    _ if piece.is_last => tidied.len(),
                    _ => return start,
                };
                let builder = GridBuilder::unreadable(broken(&error, piece.text, place.min(done)));
                (document.emit)(Record::single(Span::new(start, done), builder));
            }
            None => return start,
        }
    }
}

/// The offset of the byte that serde_json stopped at.
fn offset(text: &str, error: &serde_json::Error) -> usize {
    if error.is_eof() {
        return text.trim_ascii_end().len();
    }
    let before: usize = text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
    (before + error.column()).saturating_sub(1).min(text.len())
}

/// Where to go on after a broken document: at the next line, if the input is a document a line.
fn next_document(tidied: &str, start: usize, broken_at: usize) -> Option<usize> {
    let rest = &tidied.as_bytes()[start..];
    let opens = |line: &[u8]| line.starts_with(b"[[") || line.starts_with(b"{\"");
    let mut lines = lines(rest);
    let is_one_line = lines.next()?.text.len() > 81;
    let next = lines
        .find(|line| opens(line.text) && (is_one_line || start + line.span.start() > broken_at))?;
    Some(start + next.span.start())
}

fn broken(error: &serde_json::Error, text: &[u8], place: usize) -> Finding {
    let described = error.to_string();
    let reason = described.split(" at line ").next().unwrap_or_default();
    let (reason, help) = if error.is_eof() {
        ("it ends too soon", "close each `[` and `{`; the file may have been cut off")
    } else {
        (reason, "check the commas and brackets here; JSON allows no comma before `]` or `}`")
    };
    let (before, after) = text.split_at(place);
    let span = match characters(after).next() {
        Some((found, bytes)) if !found.is_whitespace() && !before.ends_with(b"\n") => {
            Span::of(text, bytes)
        }
        _ => Span::new(before.trim_ascii_end().len(), before.trim_ascii_end().len()),
    };
    Finding::new(Problem::Malformed(format!("the JSON is broken: {reason}")), help)
        .label(span, "here")
}
