//! Cuts a table whose columns hold grids into items. Each row is a record.

use super::cell_columns;
use super::syntax::{RawField, TableRow, first_row, starts_as_a_comment};
use crate::diagnostic::fault::{Fault, FieldName};
use crate::options::{Format, Style};
use crate::read::audit::likeness::NEARLY_81;
use crate::read::field::read_field;
use crate::read::line::build::lost;
use crate::read::line::guess::may_hold_grid;
use crate::read::passage::Found;
use crate::read::plain::cursor::Cursor;
use crate::read::plan::TableLayout;
use crate::read::record::{Family, Item, ItemKind, NoItem, RawEntry, RawRecord};
use crate::read::schema::Demand;
use crate::read::selection::AskedUse;
use crate::read::variable::Variable;
use crate::read::window::{Purpose, Window};
use crate::text::{Escapes, Span, all_cells, lines};

#[derive(Clone)]
pub(crate) struct Table {
    /// The table's layout, whose `preamble` shrinks as the titles are read.
    layout: TableLayout,
    is_at_header: bool,
}

impl Table {
    pub(crate) fn new(layout: TableLayout) -> Self {
        Self { is_at_header: layout.header.is_some(), layout }
    }

    pub(crate) fn next(&mut self, cursor: &mut Cursor<'_>) -> Result<Item, NoItem> {
        let (window, rest, layout) = (cursor.window, cursor.rest(), &mut self.layout);
        let Some(line) = lines(rest).next() else {
            return cursor.window.expect_end().and(Err(NoItem::End));
        };
        let text = |span: Span| Item::new(ItemKind::Text, span);
        let is_past_titles = layout.preamble == 0;
        let row =
            is_past_titles.then(|| first_row(rest, layout.delimiter, window.is_last)).flatten();
        let is_comment = match &row {
            Some(row) => row.is_comment(layout.delimiter, layout.schema.fields.len()),
            None => layout.preamble > 0 && starts_as_a_comment(line.text, layout.delimiter),
        };
        if layout.preamble > 0 || (is_comment && !self.is_at_header) {
            if line.span.end() == rest.len() && !rest.ends_with(b"\n") {
                cursor.window.expect_end()?;
            }
            layout.preamble = layout.preamble.saturating_sub(line.span.len());
            let span = line.span.shifted(cursor.at);
            return Ok(text(span).with_comments(is_comment.then_some(span)));
        }
        let row = row.ok_or(NoItem::NeedsMore)?;
        Ok(if std::mem::take(&mut self.is_at_header) {
            Item::new(ItemKind::Header, window.span(row.text))
        } else if layout.is_text(&row) {
            text(window.span(row.text))
        } else {
            self.record(&row, cursor)
        })
    }

    /// Whether `rest` starts with JSON, and not with a row. Only between tabs can an object be a
    /// field with no quotes.
    pub(crate) fn is_json(&self, rest: &[u8]) -> bool {
        rest.starts_with(b"{\"") && self.layout.delimiter != b'\t'
    }

    /// Whether the table goes on at `rest`, after JSON and whatever followed that.
    pub(crate) fn resumes_at(&self, rest: &[u8]) -> bool {
        let line = lines(rest).next().map_or(rest, |line| line.text);
        let row = first_row(line, self.layout.delimiter, true).filter(|_| !self.is_json(line));
        row.is_some_and(|row| {
            row.fields.len() == self.layout.schema.fields.len() && may_hold_grid(line)
        })
    }

    /// The name of the column of the row `item` in which `span` starts.
    pub(crate) fn field_at(
        &self,
        item: &Item,
        span: Span,
        window: Window<'_>,
    ) -> Option<FieldName> {
        item.record()?;
        let row = first_row(window.slice(item.span), self.layout.delimiter, true)?;
        let at =
            row.fields.iter().position(|field| span.start() < window.span(field.whole).end())?;
        self.layout.schema.fields.get(at).map(|field| field.name.clone())
    }

    fn record(&self, row: &TableRow<'_>, cursor: &mut Cursor<'_>) -> Item {
        let TableLayout { delimiter, first_cell, ref schema, has_names, unnamed, .. } = self.layout;
        let (window, columns) = (cursor.window, &schema.fields);
        let demand = |at: usize| match columns.get(at) {
            Some(field) => field.demand,
            None => Demand::if_any(unnamed),
        };
        if self.layout.has_misplaced_grids(row, window) {
            let fault = Fault::FieldCount { found: row.fields.len(), expected: columns.len() };
            let entry = RawEntry::unreadable(window.span(row.text.trim_ascii_end()), fault);
            let record = RawRecord::new(vec![entry], Style::of(Format::Line), Family::Words);
            return Item::new(ItemKind::Record(record), window.span(row.text));
        }
        let read = |(at, field): (usize, &RawField<'_>)| {
            read_field(field.inside, Escapes::Table, demand(at), window)
        };
        let mut found: Vec<Found> = row.fields.iter().enumerate().map(read).collect();
        if let Some(first) = first_cell.filter(|&first| demand(first).usage != AskedUse::Skipped) {
            found[first].entries.extend(cell_columns::read(row, first, window));
        }
        let passed_over = row.fields.iter().zip(&found).filter(|(_, found)| found.is_passed_over);
        let passed_over = passed_over.map(|(field, _)| window.span(field.whole)).collect();
        let spread = (unnamed == AskedUse::Checked && first_cell.is_none())
            .then(|| spread_grids(row, &found, columns.len(), window));
        let spread = spread.flatten();
        // A delimiter that should have been quoted moves the grids along, and loses none.
        let is_shifted = row.fields.len() != columns.len()
            && !self.layout.lacks_only_the_spare_field(row)
            && !has_names
            && found.iter().filter(|found| !found.entries.is_empty()).count()
                == schema.required().count();
        // Whether a quote that opens no field is an error depends on the rows below.
        let has_stray_quote = |field: &RawField<'_>| {
            !field.is_quoted() && field.whole.trim_ascii_start().starts_with(b"\"")
        };
        let is_regular = row.fields.len() == columns.len()
            && !row.fields.iter().any(has_stray_quote)
            && found.iter().all(|found| !found.is_irregular)
            && spread.as_ref().is_none_or(|entries| !entries.is_empty());

        let (mut entries, mut has_other_text) = (Vec::with_capacity(2), false);
        let end_of_row = &row.text[row.text.trim_ascii_end().len()..][..0];
        let mut found = found.into_iter();
        for at in 0..row.fields.len().max(columns.len()) {
            let (field, found) = (row.fields.get(at), found.next().unwrap_or_default());
            let text = field.map_or(end_of_row, |field| field.inside);
            let column = columns.get(at).filter(|_| !is_shifted);
            has_other_text |= !found.fills_field() && !text.trim_ascii().is_empty();
            let mut grids = found.in_a_table().entries;
            if field.is_some_and(|field| field.is_unclosed) {
                grids = vec![RawEntry::unreadable(window.span(text), Fault::UnclosedQuote)];
            } else if let Some(column) =
                column.filter(|own| own.demand.is_required && grids.is_empty())
            {
                grids.push(lost(text, Some(&column.name), column.has_only_grids, window));
            } else if let Some(field) = field.filter(|_| grids.is_empty()) {
                let is_read = demand(at).usage != AskedUse::Skipped;
                let variable = Variable::Field { delimiter, is_read, is_first: at == 0 };
                cursor.mark_variable(window.span(field.whole), variable);
            }
            match column {
                Some(column) => entries.extend(grids.into_iter().map(|grid| column.claim(grid))),
                None => entries.extend(grids),
            }
        }
        schema.mark_unplanned(&mut entries);
        if let Some(spread) = spread {
            entries.extend(spread);
            entries.sort_by_key(|entry| entry.span.start());
        }
        let record = RawRecord::new(entries, Style::of(Format::Line), Family::Words);
        let kind = ItemKind::Record(record.regular_if(is_regular));
        let fields = row.fields.iter().map(|field| window.span(field.inside));
        let fields = fields.filter(|_| window.purpose == Purpose::Moving).collect();
        Item { has_other_text, fields, passed_over, ..Item::new(kind, window.span(row.text)) }
    }
}

/// Reads the grids that are spread over a field for each cell or row, among the fields in which
/// none was `found`. Returns `None` if those fields are too few to hold one.
fn spread_grids(
    row: &TableRow<'_>,
    found: &[Found],
    columns: usize,
    window: Window<'_>,
) -> Option<Vec<RawEntry>> {
    let (mut entries, mut start) = (None::<Vec<RawEntry>>, 0);
    for run in found.split(|found| !found.entries.is_empty()) {
        let fields = &row.fields[start..start + run.len()];
        start += run.len() + 1;
        let rows = fields.iter().filter(|field| field.inside.len() == 9 && all_cells(field.inside));
        if fields.len() >= *NEARLY_81.start()
            || rows.count() >= 9
            || (fields.len() > 1 && row.fields.len() > columns)
        {
            let span = window.span(fields[0].whole).to(window.span(fields[fields.len() - 1].whole));
            let demand = Demand::if_any(AskedUse::Checked);
            let grids = read_field(window.slice(span), Escapes::None, demand, window).entries;
            entries.get_or_insert_default().extend(grids);
        }
    }
    entries
}
