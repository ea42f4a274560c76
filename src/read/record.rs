//! The items that a container finds: records, and the text between them.

use super::selection::AskedUse;
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{Fault, FieldName, Finding, Oversized};
use crate::grid::{Grid, Role};
use crate::options::Style;
use crate::text::{Escapes, Span, is_blank, lines, trim};

/// The fault of a record that has too many faults to explain.
pub(crate) const TOO_MANY_FAULTS: Fault =
    Fault::TooLarge { what: Oversized::DamagedRecord, hint: None, may_be_sparse: false };

/// One piece of an input. The items of an input cover it with nothing left over.
#[derive(Default)]
pub(crate) struct Item {
    pub(crate) kind: ItemKind,
    pub(crate) span: Span,
    /// In a JSON list or object, the length of the comma and blanks that `span` starts with.
    pub(crate) joint: Option<usize>,
    /// Whether the item holds words or values besides grids, other than a header and titles.
    pub(crate) has_other_text: bool,
    /// For a grid in plain text, its span less the comment and the ending of its last line.
    pub(crate) data: Span,
    /// Whether the item is drawn rules or column names, which belong to a grid of rows beside it.
    pub(crate) is_frame: bool,
    /// Whether the item names the columns of the next grid, and so goes if that is dropped.
    pub(crate) heads_a_grid: bool,
    pub(crate) comments: Vec<Span>,
    /// The text between the grids of a line, which may hold more in another format.
    pub(crate) beside_grids: Vec<Span>,
    /// The item's fields, if cells are to be moved: one that describes a grid would no longer fit.
    pub(crate) fields: Vec<Span>,
    /// The text that the caller said to leave unread, which is not audited.
    pub(crate) passed_over: Vec<Span>,
    /// The likely grids in the item's comments.
    pub(crate) commented_grids: Vec<Span>,
    /// The fields that hold grids, and that the caller has left out.
    pub(crate) left_out: Vec<FieldName>,
    /// Set if the item ends a list or a map that turns out to be a column beside an earlier one.
    pub(crate) columns: Option<Columns>,
}

#[derive(Default)]
pub(crate) enum ItemKind {
    Record(RawRecord),
    #[default]
    Text,
    /// The line that names a table's columns.
    Header,
    /// The start of a JSON list or object that holds records.
    Open,
    Close,
}

/// What two columns hold, in JSON that is saved by columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Columns {
    /// One holds grids, and the other does not.
    WithText,
    OfGrids,
}

/// Why a container has no next item.
pub(crate) enum NoItem {
    /// The container must see more of the input.
    NeedsMore,
    End,
    /// The rest of the input cannot be read.
    Fatal(Box<Finding>),
}

/// Formats that are laid out alike, and so share a way to find where a grid ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Family {
    /// Nine lines.
    #[default]
    Rows,
    /// 81 cells, wherever the lines break.
    Flat,
    Triplets,
    /// A word for each grid.
    Words,
    Json,
}

/// A table's row, a JSON object or list element, or the text of one grid.
pub(crate) struct RawRecord {
    /// The grids, in reading order. There is at least one.
    pub(crate) entries: Vec<RawEntry>,
    /// How the grids would be written afresh in their own format.
    pub(crate) style: Style,
    /// The family of the format. A table's row counts as words, where two grids are a pair even if
    /// both are complete.
    pub(crate) family: Family,
    /// Whether the fast path may learn from this record: see [`regular_if`](Self::regular_if).
    pub(crate) is_regular: bool,
    /// Whether the record is triplets such as `462`, on lines that hold nothing else but blanks,
    /// commas, semicolons and comments.
    pub(crate) is_bare_triplets: bool,
    /// Whether the record's text, if it is invalid, may hold some of another. It is then not dropped.
    pub(crate) may_hold_more: bool,
    /// The fields that are empty here, and hold grids in other records.
    pub(crate) empty_fields: Vec<FieldName>,
}

/// One grid of a record.
pub(crate) struct RawEntry {
    pub(crate) span: Span,
    pub(crate) builder: GridBuilder,
    pub(crate) field: Option<FieldName>,
    /// The path of the grid's field with the indices, if that leads through a list.
    pub(crate) path: Option<FieldName>,
    pub(crate) presence: Presence,
    /// Whether the grid's field holds no other text. For a lost grid, whether it does so in the
    /// first records.
    pub(crate) fills_field: bool,
    /// Whether the caller named the grid's JSON member, so that the schema does not apply.
    pub(crate) is_named: bool,
    /// Whether the grid is a JSON number, which needs quotes if its new digits start with 0.
    pub(crate) is_a_number: bool,
    pub(crate) partner: Option<Partner>,
    pub(crate) role: Role,
    /// For a reference: whether it is the puzzle that stands beside the expected grid.
    pub(crate) is_clues: bool,
    pub(crate) doubt: Option<Doubt>,
}

/// What a reader found in a field, or on a line, compared with what the plan expects there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    /// Text that was read as a grid, sound or not.
    Present,
    /// The same, in a field that holds none in the first records.
    Unplanned,
    /// What is left of the grid that belongs here.
    Damaged,
    /// Other text in place of that grid.
    Text,
    /// Nothing in its place: the field is empty, `null` or missing, or the line has no such word.
    Absent,
}

/// The other grid of a pair, whose clues an entry must agree with.
pub(crate) enum Partner {
    /// The record's puzzle, by its index among the entries.
    Entry(usize),
    /// The grid at the same index in another column of JSON, or in the same inner object.
    Grid(Box<Grid>),
}

/// Why an entry's error is no fault of its record, but a doubt about which text counts. No record
/// is dropped for one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// The entry's field holds grids in some records, and not in others.
    UnevenField,
    /// The entry is text that may or may not be a grid. It is not counted as one.
    OtherText,
}

impl Item {
    pub(crate) fn new(kind: ItemKind, span: Span) -> Self {
        Self { kind, span, data: span, ..Self::default() }
    }

    pub(crate) fn entries(&self) -> &[RawEntry] {
        self.record().map_or(&[], |record| &record.entries)
    }

    /// Whether `span` ends in one of the item's comments, which must be sorted.
    pub(crate) fn is_in_comment(&self, span: Span) -> bool {
        let next = self.comments.partition_point(|comment| comment.end() < span.end());
        self.comments.get(next).is_some_and(|comment| comment.start() < span.end())
    }

    pub(crate) fn with_comments(mut self, comments: impl IntoIterator<Item = Span>) -> Self {
        self.comments.extend(comments.into_iter().filter(|comment| comment.len() > 0));
        self
    }

    pub(crate) const fn record(&self) -> Option<&RawRecord> {
        if let ItemKind::Record(record) = &self.kind { Some(record) } else { None }
    }

    /// Whether the item is a record with a line to itself, outside any JSON list or map.
    pub(crate) fn is_a_record_of_one_line(&self, text: &[u8]) -> bool {
        let own = self.span.slice(text).trim_ascii();
        let mut before = text[..Span::of(text, own).start()].iter().rev();
        self.record().is_some()
            && self.joint.is_none()
            && lines(own).nth(1).is_none()
            && before.find(|byte| !b" \t".contains(byte)).is_none_or(|byte| b"\r\n".contains(byte))
    }

    pub(crate) fn is_blank(&self, text: &[u8]) -> bool {
        trim(self.span.slice(text), is_blank).is_empty()
    }

    /// Whether the item is, or opens, something that stands outside all JSON lists and maps.
    pub(crate) fn is_outermost(&self, text: &[u8]) -> bool {
        self.joint.is_none() && !matches!(self.kind, ItemKind::Close) && !self.is_blank(text)
    }

    /// The item's span without the comma and blanks of its `joint`.
    pub(crate) fn own_span(&self) -> Span {
        Span::new(self.span.start() + self.joint.unwrap_or(0), self.span.end())
    }
}

impl RawRecord {
    pub(crate) const fn new(entries: Vec<RawEntry>, style: Style, family: Family) -> Self {
        Self {
            entries,
            style,
            family,
            is_regular: false,
            is_bare_triplets: false,
            may_hold_more: false,
            empty_fields: Vec::new(),
        }
    }

    pub(crate) fn single(span: Span, builder: GridBuilder, style: Style, family: Family) -> Self {
        Self::new(vec![RawEntry::new(span, builder)], style, family)
    }

    /// Lets the fast path learn from this record. A reader grants this only if it would have read
    /// the same text alike with any other cells.
    pub(crate) fn regular_if(self, is_regular: bool) -> Self {
        Self { is_regular, ..self }
    }

    /// Adds `entries`, which make up for a grid that the record seemed to lack.
    pub(crate) fn add_in_place_of_lost(&mut self, entries: Vec<RawEntry>) {
        if !entries.is_empty() {
            self.entries.retain(|own| own.presence == Presence::Present);
            self.entries.extend(entries);
            self.entries.sort_by_key(|entry| entry.span.start());
            self.is_regular = self.entries.iter().all(|entry| entry.span.len() == 81);
        }
    }

    /// The entries that count as grids of the input.
    pub(crate) fn checked(&self) -> impl Iterator<Item = &RawEntry> + Clone {
        self.entries.iter().filter(|entry| entry.is_counted())
    }

    /// Each entry with its number in the input, given that of the last. A reference has the number
    /// of the grid before it, or of the first.
    pub(crate) fn numbered(&self, last: u64) -> impl Iterator<Item = (&RawEntry, u64)> {
        let (before, mut seen) = (last - self.checked().count() as u64, 0);
        self.entries.iter().map(move |entry| {
            seen += u64::from(entry.is_counted());
            (entry, before + seen.max(1))
        })
    }

    /// Adds an error at `span` if the record has only references, so that it cannot pass.
    pub(crate) fn require_a_checked_grid(&mut self, span: Span) {
        if self.checked().next().is_none() {
            self.entries.push(RawEntry::unreadable(span, Fault::LostGrid(None)));
        }
    }
}

impl RawEntry {
    pub(crate) const fn new(span: Span, builder: GridBuilder) -> Self {
        Self {
            span,
            builder,
            field: None,
            path: None,
            is_named: false,
            fills_field: false,
            presence: Presence::Present,
            is_a_number: false,
            partner: None,
            role: Role::Independent,
            is_clues: false,
            doubt: None,
        }
    }

    fn is_counted(&self) -> bool {
        self.role != Role::Reference && self.doubt != Some(Doubt::OtherText)
    }

    /// Whether the entry is a grid with cells that were left empty.
    pub(crate) fn is_a_puzzle(&self) -> bool {
        self.builder.is_readable && self.builder.attempted() < 81
    }

    /// Whether the entry's field is a list.
    pub(crate) const fn is_in_list(&self) -> bool {
        self.path.is_some()
    }

    /// The full path of the entry's field, if it has one.
    pub(crate) fn full_path(&self) -> Option<&FieldName> {
        self.path.as_ref().or(self.field.as_ref())
    }

    /// Moves every span to where it was `typed`, for a grid that was read from a field's text.
    pub(crate) fn relocate(&mut self, typed: impl Fn(Span) -> Span, escapes: Escapes) {
        self.span = typed(self.span);
        self.builder.relocate(typed, escapes);
    }

    /// The entry for a `field` that the record with this `span` lacks.
    pub(crate) fn absent(span: Span, field: FieldName, usage: AskedUse) -> Self {
        let entry = Self::unreadable(span, Fault::LostGrid(Some(field.clone())));
        Self { presence: Presence::Absent, ..entry.in_field(Some(field), usage) }
    }

    /// Marks the entry as a grid of the `field` that has this use.
    pub(crate) fn in_field(self, field: Option<FieldName>, usage: AskedUse) -> Self {
        Self { field, role: usage.role(), is_clues: usage == AskedUse::Clues, ..self }
    }

    pub(crate) fn unreadable(span: Span, fault: Fault) -> Self {
        Self::new(span, GridBuilder::unreadable(span, fault))
    }
}
