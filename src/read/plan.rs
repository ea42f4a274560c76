//! The plan: how an input is read. Detection decides that once, from the input's start.

use super::cells::LONGEST_MARK;
use super::line::remnant::LineLayout;
use super::record::Family;
use super::schema::{Field, Schema};
use super::selection::{AskedUse, Selection};
use crate::diagnostic::fault::FieldName;
use crate::diagnostic::{ContainerKind, Overview};
use crate::grid::Role;
use crate::options::Style;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) layout: Layout,
    /// The style of the first record that can be read.
    pub(crate) style: Style,
    /// Whether the first record is JSON.
    pub(crate) is_json: bool,
    /// Whether the input starts like one JSON document with no text around it.
    pub(crate) is_one_document: bool,
    /// Whether each of the first lines is one record, outside any JSON list or map.
    pub(crate) has_a_record_a_line: bool,
    /// The fields that the caller named. JSON binds them to its paths where its records start.
    pub(crate) selection: Selection,
    /// The fields of the first record that hold grids.
    pub(crate) roles: Vec<(FieldName, Role)>,
    /// The field whose grid is the puzzle of the others, in every record.
    pub(crate) puzzle_field: Option<FieldName>,
    /// Whether puzzles and their solutions take turns as records, which no run may then part.
    pub(crate) has_turns: bool,
    /// How many grids the first record that can be read holds.
    pub(crate) grids_in_a_record: usize,
    /// How many grids the first few records hold.
    pub(crate) first_grids: usize,
    /// Whether other readings were tried, so that the values of the cells had a say.
    pub(crate) had_rivals: bool,
}

impl Plan {
    pub(crate) const fn table(&self) -> Option<&TableLayout> {
        if let Layout::Table(table) = &self.layout { Some(table) } else { None }
    }

    /// Whether the input is a table or JSON.
    pub(crate) const fn has_fields(&self) -> bool {
        self.is_json || self.table().is_some()
    }

    /// What `--explain` says of the plan.
    pub(crate) fn overview(&self) -> Overview {
        let container = match &self.layout {
            Layout::Table(table) => ContainerKind::Table {
                columns: table.schema.fields.len(),
                delimiter: table.delimiter,
                has_header: table.header.is_some(),
            },
            Layout::Answer => ContainerKind::Answer,
            Layout::Text(_) if self.is_json => ContainerKind::Json,
            Layout::Text(dialect) => ContainerKind::Text { may_mix: !dialect.is_forced },
        };
        let others = Vec::from_iter(self.table().into_iter().flat_map(TableLayout::other_fields));
        Overview {
            container,
            grid_fields: self.roles.clone(),
            other_fields: others.iter().map(|field| field.name.clone()).collect(),
            skips_other_fields: others
                .first()
                .is_some_and(|field| field.demand.usage == AskedUse::Skipped),
            has_turns: self.has_turns,
            format: self.style.format,
        }
    }
}

/// Which container reads an input, and what that container needs to know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Lines, among which JSON documents may stand.
    Text(Dialect),
    Table(TableLayout),
    /// The whole input is one answer.
    Answer,
}

/// All that the classifier of lines knows of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// The family that takes the lines which no other can claim.
    pub(crate) family: Family,
    /// Whether the caller chose `family`, so that no other is looked for.
    pub(crate) is_forced: bool,
    /// Whether a line that starts as `#1` does is a record, and no comment.
    pub(crate) has_hash_ids: bool,
    /// Whether brackets and commas may belong to source code around the JSON.
    pub(crate) is_in_code: bool,
    /// The input's own mark for an empty cell, padded with zeros.
    pub(crate) mark: [u8; LONGEST_MARK],
    /// Whether each line of triplets is a grid.
    pub(crate) has_triplet_lines: bool,
    /// How many grids most lines of words hold, and so the others should.
    pub(crate) words_per_line: usize,
    /// What stands around the grids in most lines of words.
    pub(crate) line_layout: LineLayout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TableLayout {
    pub(crate) delimiter: u8,
    /// The header row, without its line ending.
    pub(crate) header: Option<Vec<u8>>,
    /// The bytes of titles before the header or the first row.
    pub(crate) preamble: usize,
    /// Whether the rows end in a delimiter that the header lacks.
    pub(crate) has_spare_delimiter: bool,
    /// The first of 81 columns that hold a cell each.
    pub(crate) first_cell: Option<usize>,
    pub(crate) schema: Schema,
    /// Whether the caller named any column.
    pub(crate) has_names: bool,
    /// The use of a field past the last column.
    pub(crate) unnamed: AskedUse,
}

impl TableLayout {
    /// The columns that hold neither a grid nor a cell.
    fn other_fields(&self) -> impl Iterator<Item = &Field> {
        let is_cell =
            |at: usize| self.first_cell.is_some_and(|first| (first..first + 81).contains(&at));
        let columns = self.schema.fields.iter().enumerate();
        columns
            .filter(move |&(at, field)| !field.demand.is_required && !is_cell(at))
            .map(|(_, field)| field)
    }
}
