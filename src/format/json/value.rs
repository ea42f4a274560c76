//! Finds the grids in one JSON document.

use std::fmt;

use serde_core::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::builder::{GridBuilder, Notation};
use crate::format::cells::{RowWords, other_size, wrong_row_count, wrong_shape};
use crate::format::{Piece, Record, line};
use crate::text::{Span, plural};

/// Deeper than any real wrapping, and a bound on both the recursion and the rescanning.
const DEEPEST: usize = 8;

/// A document's values are slices of the tidied text, and so know where they stand.
pub(super) struct Document<'a> {
    pub(super) tidied: &'a str,
    pub(super) piece: Piece<'a>,
    pub(super) emit: &'a mut dyn FnMut(Record),
}

fn elements(value: &str) -> Option<Vec<&str>> {
    let elements: Vec<&RawValue> =
        value.starts_with('[').then(|| serde_json::from_str(value))?.ok()?;
    Some(elements.into_iter().map(RawValue::get).collect())
}

/// An object's members in order. A map would drop all but one of those that share a key.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

fn opens_with(value: &str, openings: &[char]) -> bool {
    value.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with(openings))
}

impl Document<'_> {
    pub(super) fn span(&self, value: &str) -> Span {
        Span::of(self.tidied.as_bytes(), value.as_bytes())
    }

    /// Reads every grid in `value`, and says whether there was one. Where `is_expected`, a value
    /// that holds none is an error; elsewhere it is other data, such as a rating.
    pub(super) fn read(&mut self, value: &str, is_expected: bool, depth: usize) -> bool {
        let found = depth < DEEPEST && self.read_grids(value, is_expected, depth);
        if is_expected && !found {
            let help = "a grid is an array of nine arrays of nine cells, \
                        alone or under a `board` or `grid` key";
            let fault = wrong_shape("this JSON value is not a grid".to_owned(), help);
            let span = self.span(value);
            let builder = GridBuilder::unreadable(fault.label(span, "expected a grid"));
            (self.emit)(Record::single(span, builder));
        }
        found || is_expected
    }

    fn read_grids(&mut self, value: &str, is_expected: bool, depth: usize) -> bool {
        if value.starts_with('{') {
            let members = serde_json::Deserializer::from_str(value).deserialize_map(Members);
            return members.unwrap_or_default().into_iter().fold(false, |found, (key, member)| {
                let names_a_grid = ["board", "grid"].iter().any(|k| key.eq_ignore_ascii_case(k));
                let is_expected = names_a_grid && member.get().starts_with('[');
                self.read(member.get(), is_expected, depth + 1) | found
            });
        }
        let Some(items) = elements(value) else {
            let word = self.original(value);
            let is_grid = value.starts_with('"') && line::resembles_grid(word);
            return is_grid && self.found(value, line::build(word, self.piece));
        };
        let is_row = |item: &&&str| item.starts_with('[') && !opens_with(item, &['[', '{']);
        let rows = items.iter().filter(is_row).count();
        if rows * 2 > items.len() && (is_expected || rows >= 7) {
            return self.found(value, self.build(&items));
        }
        let is_nested = |item: &&str| item.starts_with(['[', '{']);
        if items.len() == 81 && !items.iter().any(is_nested) {
            return self.found(value, self.build_rows(items.chunks(9).map(|row| (value, row))));
        }
        let is_expected = is_expected && items.iter().any(is_nested);
        items.iter().fold(false, |found, item| self.read(item, is_expected, depth + 1) | found)
    }

    fn found(&mut self, value: &str, builder: GridBuilder) -> bool {
        let span = self.span(value);
        (self.emit)(Record::single(span, builder));
        true
    }

    /// A scalar as it was typed, without its quotes.
    fn original(&self, value: &str) -> &[u8] {
        match self.span(value).slice(self.piece.text) {
            [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => inside.trim_ascii(),
            bare => bare,
        }
    }

    fn build(&self, items: &[&str]) -> GridBuilder {
        let rows: Vec<Vec<&str>> =
            items.iter().take(32).map(|&row| elements(row).unwrap_or(vec![row])).collect();
        let width = rows[0].len();
        if width != 9 && rows.len() > 1 && rows.iter().all(|row| row.len() == width) {
            return other_size(self.span(items[0]), items.len(), width);
        }
        if items.len() != 9 {
            return wrong_row_count(self.span(items[items.len().min(10) - 1]), items.len());
        }
        self.build_rows(items.iter().copied().zip(rows.iter().map(Vec::as_slice)))
    }

    fn build_rows<'v>(&self, rows: impl Iterator<Item = (&'v str, &'v [&'v str])>) -> GridBuilder {
        let mut builder = GridBuilder::new(self.piece.numbering, Notation::Positional);
        for (row, (array, cells)) in (0..9).zip(rows) {
            let words: Vec<&[u8]> = cells.iter().map(|cell| self.original(cell)).collect();
            let Some((first, last)) = cells.first().zip(cells.last()) else {
                let message = format!("this row has {}, not 9", plural(0, "cell"));
                let fault = wrong_shape(message, "write an empty cell as `0`");
                return GridBuilder::unreadable(fault.label(self.span(array), "this row"));
            };
            let span = self.span(first).to(self.span(last));
            RowWords { row, words: &words, span, separator: "," }.place(&mut builder, self.piece);
        }
        builder
    }
}
