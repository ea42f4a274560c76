//! Finds a table's delimiter, its header and the columns that hold grids.

use std::cmp::Ordering;

use super::head::{Head, first_grid};
use super::syntax::{RawField, TableRow};
use crate::diagnostic::fault::Fault;
use crate::read::audit::likeness::resembles_grid;
use crate::read::line::remnant::{has_a_remnant, is_lost_grid};
use crate::read::plain::classified::LineKind;
use crate::read::plan::{Dialect, TableLayout};
use crate::read::rows::fit::Fit;
use crate::read::schema::{Demand, Field, Schema};
use crate::read::selection::{AskedUse, Binding, Selection};
use crate::read::window::Window;
use crate::text::{Span, cells_in_data, has_prose, is_blank, lexemes, lines, trim, words};

const DELIMITERS: [u8; 3] = *b",;\t";

/// The start of an input, read as a table with one of the delimiters.
struct Candidate {
    layout: TableLayout,
    whole_grids: usize,
    /// False for lines of words, which are read as a table only if the caller names fields.
    is_table: bool,
    /// The columns that may hold an answer, since they hold more than short numbers.
    may_be_marked: Vec<usize>,
}

/// The layout of the table that `head` starts, if it is one. Fails if a named field is not in it.
pub(crate) fn table(
    head: Window<'_>,
    selection: &mut Selection,
) -> Option<Result<TableLayout, Fault>> {
    let delimiters = DELIMITERS.into_iter().filter(|delimiter| head.text.contains(delimiter));
    let tables = delimiters.filter_map(|each| candidate(head, each)).filter(|each| each.is_table);
    // A grid at the end of a row ends a field whatever the delimiter, so most grids win.
    let mut best = tables.min_by_key(|table| std::cmp::Reverse(table.whole_grids));
    if best.is_none() && !selection.names.is_empty() {
        let has_grid = |line: &&[u8]| words(line).any(resembles_grid);
        let line = lines(head.text).map(|line| line.text).find(has_grid)?.trim_ascii();
        best = candidate(head, *b",;\t ".iter().find(|each| line.contains(each)).unwrap_or(&b','));
    }
    let Candidate { mut layout, may_be_marked, is_table, .. } = best?;
    let applied = layout.apply_names(selection, &may_be_marked);
    (is_table || !selection.names.is_empty()).then(|| applied.map(|()| layout))
}

/// `window` as a table with this `delimiter`, if some of its rows hold grids.
fn candidate(window: Window<'_>, delimiter: u8) -> Option<Candidate> {
    let head = Head::read(window, delimiter)?;
    let (header, start) = head.start()?;
    let width = head.has_grids.len();
    // R gives its first column, of row names, no name. A trailing delimiter adds no column.
    let has_last_column = head.values(width - 1).any(|field| !field.is_blank());
    let is_one_short = header.is_some_and(|header| header.fields.len() + 1 == width);
    let nameless = usize::from(is_one_short && has_last_column && !head.has_grids[0]);
    let column = |at: usize| {
        let name = header.and_then(|header| header.fields.get(at.checked_sub(nameless)?));
        let name = match name.map(|field| trim(field.inside, is_blank)) {
            None | Some([]) => (at + 1).to_string(),
            Some(name) => String::from_utf8_lossy(name).replace("\"\"", "\""),
        };
        Field {
            has_only_grids: head.has_only_grids(at),
            ..Field::new(name.into(), head.has_grids[at])
        }
    };
    let layout = TableLayout {
        delimiter,
        header: header.map(|header| header.text.trim_ascii_end().to_vec()),
        preamble: window.span(start.text).start(),
        has_spare_delimiter: is_one_short && !has_last_column,
        first_cell: head.first_cell,
        has_names: false,
        unnamed: AskedUse::Checked,
        schema: Schema { fields: (0..width).map(column).collect() },
    };
    let may_be_marked = (0..width).filter(|&at| head.may_be_marked(at, header)).collect();
    Some(Candidate {
        layout,
        whole_grids: head.whole_grids(),
        is_table: head.is_a_table(header),
        may_be_marked,
    })
}

impl TableLayout {
    /// Gives the columns their uses. The caller names them by name or by number, or else implies
    /// the only one that `may_be_marked`.
    fn apply_names(
        &mut self,
        selection: &mut Selection,
        may_be_marked: &[usize],
    ) -> Result<(), Fault> {
        let known = Vec::from_iter(self.schema.fields.iter().map(|field| field.name.clone()));
        let column = |name: &str| {
            let by_number =
                || name.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < known.len());
            known.iter().position(|own| &**own == name).or_else(by_number)
        };
        let seen = selection.names.iter_mut().filter(|named| column(&named.name).is_some());
        seen.for_each(|named| named.bind(Binding::Whole));
        selection.known.clone_from(&known);
        selection.check()?;
        if selection.lacks_the_answer() {
            let is_free =
                |&&at: &&usize| selection.names.iter().all(|own| column(&own.name) != Some(at));
            let others = may_be_marked.iter().filter(is_free).map(|&at| known[at].clone());
            selection.imply_the_answer(others.collect())?;
        }
        (self.has_names, self.unnamed) = (!selection.names.is_empty(), selection.unnamed_use());
        for (at, field) in self.schema.fields.iter_mut().enumerate() {
            match selection.names.iter().rfind(|named| column(&named.name) == Some(at)) {
                Some(named) => field.demand = Demand { usage: named.usage, is_required: true },
                None if self.unnamed == AskedUse::Skipped => {
                    field.demand = Demand::if_any(self.unnamed)
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Whether the rows of `other` could stand under this table's header.
    pub(crate) fn has_the_columns_of(&self, other: &Self) -> bool {
        let has_grids = |field: &Field| field.has_grids;
        let (own, others) = (self.schema.fields.iter(), other.schema.fields.iter());
        (self.delimiter, &self.header) == (other.delimiter, &other.header)
            && own.map(has_grids).eq(others.map(has_grids))
    }

    /// Whether `row` has the header's number of fields, where the others have a delimiter to spare.
    pub(crate) fn lacks_only_the_spare_field(&self, row: &TableRow<'_>) -> bool {
        self.has_spare_delimiter && row.fields.len() + 1 == self.schema.fields.len()
    }

    /// Whether `row` has too few or too many fields, and its grids do not stand where the others
    /// have theirs. A field too many moves only those after it.
    pub(crate) fn has_misplaced_grids(&self, row: &TableRow<'_>, window: Window<'_>) -> bool {
        let columns = &self.schema.fields;
        if self.first_cell.is_some() || !self.has_names {
            return self.first_cell.is_some() && row.fields.len() != columns.len();
        }
        let count = match row.fields.len().cmp(&columns.len()) {
            Ordering::Equal => 0,
            Ordering::Less if self.lacks_only_the_spare_field(row) => 0,
            Ordering::Less => columns.len(),
            Ordering::Greater => columns
                .iter()
                .rposition(|column| column.demand.is_required)
                .map_or(0, |last| last + 1),
        };
        let grid = |at: usize| first_grid(row.fields.get(at)?, window);
        (0..count).any(|at| grid(at).is_some() != columns[at].has_grids)
    }

    /// Whether `row` is empty, the header again, or a sentence. That has no fields, or only the commas
    /// of prose, as in `Done, 3 puzzles in 0.4 seconds`.
    pub(crate) fn is_text(&self, row: &TableRow<'_>) -> bool {
        let text = row.text.trim_ascii_end();
        let is_prose =
            |field: &RawField<'_>| field.whole.starts_with(b" ") && has_prose(field.whole);
        let is_a_sentence = || {
            let line = Dialect::default().classify(text, Span::default());
            match line.kind {
                LineKind::Blank => cells_in_data(lexemes(text)) == 0,
                LineKind::Words | LineKind::Triplets => false,
                _ => {
                    has_prose(row.fields[0].whole)
                        && !line.has_fit(Fit::Row)
                        && !is_lost_grid(text)
                        && !has_a_remnant(text)
                }
            }
        };
        row.fields.iter().all(RawField::is_blank)
            || self.header.as_deref()
                == Some(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text))
            || (row.fields.len() < self.schema.fields.len()
                && row.fields[1..].iter().all(is_prose)
                && is_a_sentence())
    }
}
