//! Tells where JSON opens among lines of plain text.

use super::brackets::starts_rows;
use crate::read::audit::likeness::FEWEST_CELLS;
use crate::read::json_value::syntax::Parser;
use crate::read::plan::Dialect;
use crate::read::record::Family;
use crate::text::{count_cells, has_prose, is_blank, lines, run_length};

/// Whether a line opens JSON is judged by this many bytes.
pub(super) const JSON_LOOKAHEAD: usize = 256;

impl Dialect {
    /// Whether `text`, from the start of a line or the end of a document, starts with JSON.
    pub(crate) fn opens_json(&self, text: &[u8]) -> bool {
        let near = &text[..text.len().min(JSON_LOOKAHEAD)];
        let start = &near[run_length(near, is_blank)..];
        let may_open = !self.is_forced || matches!(self.family, Family::Json | Family::Words);
        match start.first() {
            Some(b'[' | b'{') if may_open => {
                let first_line = lines(start).next().map_or(start, |line| line.text);
                let is_among_json = self.family == Family::Json;
                // `[5,4,6,…` is plain cells in brackets, unless the caller says that it is JSON.
                let is_forced = || self.is_forced && is_among_json && !has_prose(first_line);
                // `[]`, between two arrays, has lost its grid.
                let is_an_empty_record = is_among_json && start.starts_with(b"[]");
                (has_json_opening(start) && !starts_rows(first_line))
                    || is_record_with_an_id(first_line)
                    || is_forced()
                    || is_an_empty_record
            }
            // `[[…]]]`: after a document, these are what is left of a broken one.
            Some(b',' | b']' | b'}') => self.family == Family::Json && !self.is_in_code,
            _ => false,
        }
    }
}

/// Whether `text` starts with `[[`, `[{`, `["`, `[null`, `{"` or `{}`. A title such as
/// `[Puzzle]` does not.
fn has_json_opening(text: &[u8]) -> bool {
    let mut parser = Parser::new(text, 1);
    match (text[0], parser.peek()) {
        (b'[', Ok(next)) => b"[{\"".contains(&next) || text[parser.at..].starts_with(b"null"),
        (_, next) => matches!(next, Ok(b'"' | b'}')),
    }
}

/// Whether `line` is a JSON list with a number and then a grid, as in `[1, "…", "name"]`.
fn is_record_with_an_id(line: &[u8]) -> bool {
    let is_grid = |value: &[u8]| {
        value.starts_with(b"[[")
            || matches!(value, [b'"', rest @ ..] if count_cells(rest) >= FEWEST_CELLS)
    };
    matches!(line, [b'[', b'0'..=b'9', ..])
        && line.split(|&byte| byte == b',').map(<[u8]>::trim_ascii).any(is_grid)
}
