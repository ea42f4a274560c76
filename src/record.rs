//! What a container finds: records, and the text between them.

use crate::builder::GridBuilder;
use crate::detect::Gap;
use crate::diagnostic::fault::{Fault, FieldName};
use crate::format::Style;
use crate::text::{OtherText, Span};

pub(crate) struct Item {
    pub(crate) kind: ItemKind,
    pub(crate) span: Span,
    /// In a JSON list or object, the length of the comma and blanks that `span` starts with.
    pub(crate) joint: Option<usize>,
    /// What it holds besides grids.
    pub(crate) extra: Gap,
}

pub(crate) enum ItemKind {
    Record(RawRecord),
    Text,
    /// The line that names a table's columns.
    Header,
    /// The start of a JSON list or object that holds records.
    Open,
    Close,
}

/// A table's row, a JSON object or list element, or the text of one grid.
pub(crate) struct RawRecord {
    /// In reading order. There is at least one.
    pub(crate) entries: Vec<RawEntry>,
    /// How its grids would be written afresh in their own format.
    pub(crate) style: Style,
    /// Whether it is a line or a row, in which two grids are a pair even if both are complete.
    pub(crate) is_line: bool,
    /// Whether it would have been read alike with any other cells.
    pub(crate) is_regular: bool,
}

/// One grid of a record.
pub(crate) struct RawEntry {
    pub(crate) span: Span,
    pub(crate) builder: GridBuilder,
    pub(crate) field: Option<FieldName>,
    pub(crate) role: Role,
}

/// What a grid is to the others in its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It stands by itself.
    Independent,
    /// It may have empty cells, and the solutions beside it must keep its clues.
    Puzzle,
    /// It must keep the clues of the puzzle beside it.
    Solution,
    /// The others are held to it, and it is not counted.
    Reference,
}

impl Item {
    pub(crate) fn new(kind: ItemKind, span: Span, other_text: OtherText) -> Self {
        Self { kind, span, joint: None, extra: Gap { other_text, ..Gap::default() } }
    }

    pub(crate) fn record(record: RawRecord, span: Span, other_text: OtherText) -> Self {
        Self::new(ItemKind::Record(record), span, other_text)
    }

    /// Its span without the joint.
    pub(crate) fn own_span(&self) -> Span {
        Span::new(self.span.start() + self.joint.unwrap_or(0), self.span.end())
    }
}

impl RawRecord {
    pub(crate) const fn new(entries: Vec<RawEntry>, style: Style, is_line: bool) -> Self {
        Self { entries, style, is_line, is_regular: true }
    }

    pub(crate) fn single(span: Span, builder: GridBuilder, style: Style) -> Self {
        Self::new(vec![RawEntry::new(span, builder)], style, false)
    }

    /// The entries that count as grids of the input.
    pub(crate) fn checked(&self) -> impl Iterator<Item = &RawEntry> + Clone {
        self.entries.iter().filter(|entry| entry.role != Role::Reference)
    }

    /// Each entry with its number in the input, given that of the last. A reference has the number
    /// of the grid before it, or of the first.
    pub(crate) fn numbered(&self, last: u64) -> impl Iterator<Item = (&RawEntry, u64)> {
        let (before, mut seen) = (last - self.checked().count() as u64, 0);
        self.entries.iter().map(move |entry| {
            seen += u64::from(entry.role != Role::Reference);
            (entry, before + seen.max(1))
        })
    }

    /// A reference with nothing to hold to it must not pass.
    pub(crate) fn require_a_checked_grid(&mut self, span: Span) {
        if self.checked().next().is_none() {
            self.entries.push(RawEntry::unreadable(span, Fault::LostGrid(None)));
        }
    }
}

impl RawEntry {
    pub(crate) const fn new(span: Span, builder: GridBuilder) -> Self {
        Self { span, builder, field: None, role: Role::Independent }
    }

    pub(crate) fn unreadable(span: Span, fault: Fault) -> Self {
        Self::new(span, GridBuilder::unreadable(span, fault))
    }
}
