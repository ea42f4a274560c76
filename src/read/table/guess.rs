//! Finds a table's delimiter, its header and the columns that hold grids.

use std::cmp::Ordering;

use super::cell_columns;
use super::syntax::{RawField, TableRow, first_row};
use crate::diagnostic::fault::Fault;
use crate::read::audit::likeness::{FEWEST_CELLS, resembles_grid};
use crate::read::field::read_field;
use crate::read::line::build::{is_rounded, lost};
use crate::read::line::guess::{is_a_short_number, may_hold_grid};
use crate::read::line::remnant::{has_a_remnant, is_lost_grid};
use crate::read::plain::classified::LineKind;
use crate::read::plan::{Dialect, TableLayout};
use crate::read::record::RawEntry;
use crate::read::rows::fit::{Fit, numbers_count_up};
use crate::read::schema::{Demand, Field, Schema};
use crate::read::selection::{AskedUse, Binding, Selection};
use crate::read::window::{HEAD_LINES, Window};
use crate::text::{
    Class, Escapes, Span, all_cells, cells_in_data, count_cells, has_digit, has_letter, has_prose,
    is_blank, lexemes, lines, number, trim, words,
};

const DELIMITERS: [u8; 3] = *b",;\t";
/// More lines of cells above the first row are a grid in another format.
const MOST_ODD_ROWS: usize = 3;
/// The search for the first grid ends after this many rows.
const MOST_ROWS_ABOVE: usize = 9 * HEAD_LINES;
/// 81 columns with more faults than this are not taken for a grid.
const MOST_BAD_CELLS: usize = 8;
/// A sparse grid has few numbers, so each counts as the three cells of a triplet.
const CELLS_A_CLUE_IS_WORTH: usize = 3;

/// One of the first rows, with the first grid of each field.
struct Sample<'a> {
    row: TableRow<'a>,
    grids: Vec<Option<RawEntry>>,
    has_grid: bool,
}

impl Sample<'_> {
    fn whole_grids(&self) -> usize {
        self.grids.iter().flatten().filter(|entry| entry.fills_field).count()
    }
}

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

fn candidate(window: Window<'_>, delimiter: u8) -> Option<Candidate> {
    let mut rows = samples(window, delimiter);
    let first_rows = Vec::from_iter(rows.iter().take(HEAD_LINES).map(|sample| &sample.row));
    let first_cell = cell_columns::find(&first_rows, window);
    for (Sample { row, grids, has_grid }, first) in rows.iter_mut().zip(first_cell.iter().cycle()) {
        let entry = cell_columns::read(row, *first, window)
            .filter(|entry| entry.builder.faults.len() <= MOST_BAD_CELLS)
            .filter(|entry| entry.builder.grid.filled() > 0);
        if entry.is_some() {
            (grids[*first], *has_grid) = (entry, true);
        }
    }
    let widths = || rows.iter().filter(|sample| sample.has_grid).map(|sample| sample.grids.len());
    let width =
        widths().max_by_key(|&width| (widths().filter(|&own| own == width).count(), width))?;
    // Above the header, a comment is one whatever its number of commas.
    let is_record =
        |sample: &Sample<'_>| sample.has_grid && !sample.row.is_comment(delimiter, width);
    let first = rows.iter().position(is_record)?;
    let mut index = 0..;
    rows.retain(|Sample { row, .. }| {
        let at = index.next().unwrap_or(first);
        let may_be_the_header =
            row.fields[0].whole == b"#" || (at + 1 == first && !has_digit(row.text));
        let is_above = at < first && !may_be_the_header;
        !row.is_comment(delimiter, if is_above { 0 } else { width })
    });
    let before = &rows[..rows.iter().position(|sample| sample.has_grid)?];
    let data = || rows.iter().filter(|sample| sample.has_grid);
    let full_rows = || data().filter(|sample| sample.grids.len() == width);
    let has_grids = Vec::from_iter((0..width).map(|at| full_rows().any(|s| s.grids[at].is_some())));

    // A title with a comma in it has a space after that, and comes before the header.
    let first_record = &rows[before.len()].row;
    let headers =
        || (0..before.len()).filter(|&at| is_header(&before[at].row, first_record, &has_grids));
    let is_tidy = |&at: &usize| before[at].row.fields.iter().all(|f| !f.whole.starts_with(b" "));
    let header = headers().find(is_tidy).or(headers().next_back());
    let first_damaged = before.iter().position(|sample| is_damaged_row(&sample.row, width));
    let start = header.or(first_damaged).unwrap_or(before.len());
    // What stands above a table is passed over, so it must not be a grid in another format.
    let above = rows[..start].iter().flat_map(|sample| words(sample.row.text));
    let cells =
        above.filter(|word| all_cells(word)).map(|word| word.len().max(CELLS_A_CLUE_IS_WORTH));
    if cells.sum::<usize>() >= FEWEST_CELLS {
        return None;
    }

    let header = header.map(|at| &rows[at]);
    let is_odd =
        |s: &&Sample<'_>| s.grids.len() != width && cells_in_data(lexemes(s.row.text)) >= 9;
    let has_several_fields =
        |s: &Sample<'_>| s.row.fields.iter().filter(|f| !f.is_blank()).count() > 1;
    let is_table = width > 1
        && before.iter().filter(is_odd).count() <= MOST_ODD_ROWS
        && header.into_iter().chain(data()).any(has_several_fields)
        && data().any(|s| s.whole_grids() > 0 || s.row.fields.iter().any(RawField::is_quoted));
    // R gives its first column, of row names, no name. A trailing delimiter adds no column.
    let has_last_column = full_rows().any(|sample| !sample.row.fields[width - 1].is_blank());
    let is_one_short = header.is_some_and(|header| header.row.fields.len() + 1 == width);
    let unnamed = usize::from(is_one_short && has_last_column && !has_grids[0]);
    let column = |(at, has_grids): (usize, bool)| {
        let name = header.and_then(|header| header.row.fields.get(at.checked_sub(unnamed)?));
        let name = match name.map(|field| trim(field.inside, is_blank)) {
            None | Some([]) => (at + 1).to_string(),
            Some(name) => String::from_utf8_lossy(name).replace("\"\"", "\""),
        };
        let mut grids = full_rows().filter_map(|sample| sample.grids[at].as_ref());
        Field {
            has_only_grids: grids.any(|grid| grid.fills_field),
            ..Field::new(name.into(), has_grids)
        }
    };
    // A column with no values yet may be that of replies which all failed, if it has a name.
    let may_be_marked = |&at: &usize| {
        let values = || full_rows().map(|sample| sample.row.fields[at].inside.trim_ascii());
        let name = header.and_then(|header| header.row.fields.get(at));
        match values().all(<[u8]>::is_empty) {
            _ if first_cell.is_some_and(|first| (first..first + 81).contains(&at)) => has_grids[at],
            true => name.is_some_and(|name| !name.is_blank()),
            false => !values().all(|value| value.is_empty() || is_a_short_number(value)),
        }
    };
    let may_be_marked = (0..width).filter(may_be_marked).collect();
    let layout = TableLayout {
        delimiter,
        header: header.map(|header| header.row.text.trim_ascii_end().to_vec()),
        preamble: window.span(rows[start].row.text).start(),
        has_spare_delimiter: is_one_short && !has_last_column,
        first_cell,
        has_names: false,
        unnamed: AskedUse::Checked,
        schema: Schema { fields: has_grids.into_iter().enumerate().map(column).collect() },
    };
    let whole_grids = data().map(Sample::whole_grids).sum();
    Some(Candidate { layout, whole_grids, is_table, may_be_marked })
}

/// The first rows, up to well past the first that has a grid.
fn samples(window: Window<'_>, delimiter: u8) -> Vec<Sample<'_>> {
    let (mut samples, mut rest, mut wanted) = (Vec::new(), window.text, HEAD_LINES);
    while wanted > 0
        && let Some(line) = lines(rest).next()
    {
        // A quote in a comment opens no field.
        let is_comment = (line.text.starts_with(b"# ") || line.text.starts_with(b"//"))
            && !line.text.contains(&delimiter);
        if is_comment || line.text.trim_ascii().is_empty() {
            rest = &rest[line.span.end()..];
            continue;
        }
        let Some(row) = first_row(rest, delimiter, window.is_last) else { break };
        rest = &rest[row.text.len()..];
        let grids: Vec<_> = row.fields.iter().map(|field| first_grid(field, window)).collect();
        let sample = Sample { has_grid: grids.iter().any(Option::is_some), grids, row };
        wanted -= usize::from(wanted < HEAD_LINES || sample.has_grid);
        samples.push(sample);
        if wanted == HEAD_LINES && samples.len() > MOST_ROWS_ABOVE {
            break;
        }
    }
    samples
}

fn first_grid(field: &RawField<'_>, window: Window<'_>) -> Option<RawEntry> {
    let text = field.inside;
    if is_rounded(text.trim_ascii()) {
        return Some(lost(text, None, true, window));
    }
    // Delimiters of another kind may part the cells or triplets of a grid that is not quoted.
    let is_apart = || {
        field.is_quoted()
            || is_nine_rows(text)
            || resembles_grid(text)
            || words(text).any(resembles_grid)
    };
    (may_hold_grid(text) && is_apart()).then_some(())?;
    let found = read_field(text, Escapes::Table, Demand::if_any(AskedUse::Checked), window);
    found.in_a_table().entries.into_iter().next()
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

/// Whether `row`, which stands above `first_record`, has a name for each column that holds grids.
fn is_header(row: &TableRow<'_>, first_record: &TableRow<'_>, holds_grids: &[bool]) -> bool {
    let names: Vec<&[u8]> = row.fields.iter().map(|field| field.inside.trim_ascii()).collect();
    let last_grid = holds_grids.iter().rposition(|&holds| holds).unwrap_or(0);
    // Names may be numbers where the first is a word above digits, as `id` is.
    let allows_numbers = !has_digit(names[0]) && has_digit(first_record.fields[0].inside);
    let is_name = |(name, &holds): (&&[u8], &bool)| match number::<f64>(name) {
        Some(_) => allows_numbers && has_letter(names[0]) && has_digit(name) && name.len() < 9,
        None => !(holds && (is_lost_grid(name) || has_part_of_a_grid(name))),
    };
    // A lone word with no quotes is a title.
    let may_lack_a_name = !holds_grids[0] && (names.len() > 1 || row.fields[0].is_quoted());
    let is_as_wide = names.len() + usize::from(may_lack_a_name) > last_grid
        && names.len().abs_diff(holds_grids.len()) <= 1;
    let is_numbered = names.len() > 1
        && (numbers_count_up(&names)
            || (names.len() > 81 && names.windows(81).any(numbers_count_up)));
    is_as_wide
        && !row.text.starts_with(b"sep=")
        && (is_numbered
            || (names.iter().zip(holds_grids).all(is_name)
                && !matches!(row.text, [b'#', b'0'..=b'9', ..])))
}

/// Whether a row before the first grid, in a table with no header, is data and not a title.
fn is_damaged_row(row: &TableRow<'_>, width: usize) -> bool {
    let written = row.fields.iter().filter(|field| !field.is_blank()).count();
    let cells = cells_in_data(lexemes(row.text));
    let is_padded_title = written == 1 && cells < row.text.len() / 3;
    has_part_of_a_grid(row.text) || (row.fields.len() == width && written > 0 && !is_padded_title)
}

/// Whether `text` has a row's worth of cells, whatever its mark for an empty one.
fn has_part_of_a_grid(text: &[u8]) -> bool {
    cells_in_data(lexemes(text)) >= 9 || has_a_remnant(text)
}

/// Whether `text` is nine rows of nine cells with no delimiter between them: only blanks, bars or `/`.
fn is_nine_rows(text: &[u8]) -> bool {
    lexemes(text).all(|each| matches!(each.class, Class::Cells | Class::Bar) || each.text == b"/")
        && matches!(words(text).count(), 9 | 81)
        && count_cells(text) == 81
}
