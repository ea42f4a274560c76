//! The plan: how an input is read. Detection decides that once, from the input's start.

use std::fmt;

use super::cells::LONGEST_MARK;
use super::line::remnant::LineLayout;
use super::record::{Family, Role};
use super::schema::{Schema, Use};
use crate::diagnostic::fault::FieldName;
use crate::options::Style;
use crate::text::quoted;

/// An explanation names no more fields of a kind than this.
const MOST_LISTED: usize = 8;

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
    /// Whether each grid of the first record is a word of 81 cells.
    pub(crate) has_only_words: bool,
    /// The fields of the first record that hold grids.
    pub(crate) roles: Vec<(FieldName, Role)>,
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
}

/// What `--explain` prints: a line for each part, with the flag that overrides it.
impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut other_fields = Vec::new();
        let container = match &self.layout {
            Layout::Table(TableLayout { delimiter, header, schema, first_cell, .. }) => {
                let header = if header.is_some() { "under a header" } else { "with no header" };
                let (count, delimiter) = (schema.fields.len(), quoted(&[*delimiter]));
                let is_cell =
                    |at: usize| first_cell.is_some_and(|first| (first..first + 81).contains(&at));
                let columns = schema.fields.iter().enumerate();
                let others = columns.filter(|&(at, field)| !field.is_required && !is_cell(at));
                other_fields.extend(others.map(|(_, field)| field));
                &format!("a table of {count} columns, {delimiter} between, {header}")
            }
            Layout::Answer => "one answer, its last attempt at a grid, as `--last` asks",
            Layout::Text(_) if self.is_json => "JSON",
            Layout::Text(Dialect { is_forced: true, .. }) => "plain text",
            Layout::Text(_) => "plain text, in which other formats may follow",
        };
        writeln!(out, "  container: {container}")?;
        let name = |name: &FieldName| quoted(name.as_bytes());
        let with_role = |(field, role): &(FieldName, Role)| match role {
            Role::Independent => name(field),
            _ => format!("{} ({})", name(field), format!("{role:?}").to_lowercase()),
        };
        let grids: Vec<String> = self.roles.iter().take(MOST_LISTED).map(with_role).collect();
        if !grids.is_empty() {
            writeln!(out, "  grids: {}; `--field` chooses others", grids.join(", "))?;
        }
        if let Some(first) = other_fields.first() {
            let names: Vec<String> =
                other_fields.iter().take(MOST_LISTED).map(|f| name(&f.name)).collect();
            let label = if first.usage == Use::Skipped { "not read" } else { "text" };
            let more = if other_fields.len() > MOST_LISTED { " and more" } else { "" };
            writeln!(out, "  {label}: {}{more}", names.join(", "))?;
        }
        if self.style.format.has_triplets() {
            writeln!(out, "  numbering: set by `--row-base` and `--column-base`, never guessed")?;
        }
        write!(out, "  format: `{}`; `--from` chooses another", self.style.format)
    }
}
