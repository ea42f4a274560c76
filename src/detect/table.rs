//! Finds a table's delimiter, its header and the columns that hold grids.

use crate::container::table::{Column, Table, Use, is_comment};
use crate::detect::comment::has_hash_id;
use crate::detect::field::{self, Escapes, may_hold_grid};
use crate::detect::prose::{cells_in_data, is_spreadsheet_error};
use crate::detect::{HEAD_LINES, is_lost_grid, numbers_count_up};
use crate::diagnostic::fault::{Fault, FieldName};
use crate::format::Window;
use crate::format::table::{Field, TableRow, row};
use crate::format::word::{FEWEST_CELLS, is_rounded, resembles_grid};
use crate::text::lines;
use crate::text::words::{all_cells, is_blank, is_separator, number, split, trim};

const DELIMITERS: [u8; 3] = *b",;\t";
/// More lines of cells above the first row are a grid in another format.
const MOST_ODD_ROWS: usize = 3;
/// A sparse grid has few numbers, so each counts as a triplet would.
const CELLS_A_CLUE_IS_WORTH: usize = 3;

/// What a field of the head holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Text,
    GridAmongText,
    Grid,
}

struct Sample<'a> {
    row: TableRow<'a>,
    contents: Vec<Content>,
}

impl Sample<'_> {
    fn has(&self, content: Content) -> bool {
        self.contents.iter().any(|&each| each >= content)
    }
}

impl Table {
    /// The table that `head` starts, if it is one. It fails if a field was named that it lacks.
    pub(crate) fn detect(head: Window<'_>) -> Option<Result<Self, Fault>> {
        let tables = DELIMITERS.into_iter().filter(|delimiter| head.text.contains(delimiter));
        let best = tables.filter_map(|delimiter| Self::with(delimiter, head, false));
        // A grid at the end of a row ends a field whatever the delimiter, so most columns win.
        let mut best = best.min_by_key(|(_, grids)| std::cmp::Reverse(*grids));
        // Fields can be named in any lines of words.
        if best.is_none() && head.options.named_fields().next().is_some() {
            let has_grid = |line: &&[u8]| split(line, is_separator).any(resembles_grid);
            let line = lines(head.text).map(|line| line.text).find(has_grid)?.trim_ascii();
            let delimiter = b",;\t ".iter().find(|each| line.contains(each)).unwrap_or(&b',');
            best = Self::with(*delimiter, head, true);
        }
        Some(best?.0.with_named_fields(head))
    }

    /// The table with this delimiter, and how many of the head's fields are grids in it.
    fn with(delimiter: u8, head: Window<'_>, is_certain: bool) -> Option<(Self, usize)> {
        let samples = samples(delimiter, head);
        let with_grids = || samples.iter().filter(|sample| sample.has(Content::GridAmongText));
        let is_error = |sample: &&Sample<'_>| is_spreadsheet_error(sample.row.fields[0].whole);
        let has_hash_ids = with_grids().filter(|s| !is_error(s)).all(|s| has_hash_id(s.row.text));
        let is_row = |sample: &&Sample<'_>| {
            sample.row.fields[0].whole == b"#"
                || !is_comment(sample.row.text, delimiter, has_hash_ids)
        };
        let rows: Vec<&Sample<'_>> = samples.iter().filter(is_row).collect();
        let first_grid = rows.iter().position(|sample| sample.has(Content::GridAmongText))?;
        let data: Vec<&Sample<'_>> =
            rows.iter().filter(|sample| sample.has(Content::GridAmongText)).copied().collect();
        let widths = || data.iter().map(|sample| sample.row.fields.len());
        let width =
            widths().max_by_key(|&width| (widths().filter(|&w| w == width).count(), width))?;
        let typical: Vec<&&Sample<'_>> =
            data.iter().filter(|s| s.row.fields.len() == width).collect();
        let holds_grids: Vec<bool> = (0..width)
            .map(|column| {
                let count = |content: Content| {
                    typical.iter().filter(|s| s.contents[column] >= content).count()
                };
                count(Content::Grid) > 0 || count(Content::GridAmongText) * 2 > typical.len()
            })
            .collect();

        let before = &rows[..first_grid];
        let is_header = |sample: &&&Sample<'_>| is_header(&sample.row, &holds_grids);
        let is_tidy =
            |sample: &&&Sample<'_>| sample.row.fields.iter().all(|f| !f.whole.starts_with(b" "));
        // A title with a comma in it has a space after that, and comes before the header.
        let header =
            before.iter().filter(is_header).find(is_tidy).or(before.iter().rfind(is_header));
        let is_grid_in_another_format = |sample: &&Sample<'_>| {
            sample.row.fields.len() != width && cells_in_data(sample.row.text) >= 9
        };
        let has_other_fields =
            |row: &TableRow<'_>| row.fields.iter().filter(|f| !f.is_blank()).count() > 1;
        let is_table = width > 1
            && before.iter().copied().filter(is_grid_in_another_format).count() <= MOST_ODD_ROWS
            && (header.iter().copied().chain(&data)).any(|sample| has_other_fields(&sample.row))
            && data.iter().any(|sample| {
                sample.has(Content::Grid) || sample.row.fields.iter().any(Field::is_quoted)
            });
        if !is_table && !is_certain {
            return None;
        }
        let first_data = before.iter().find(|sample| is_damaged_row(&sample.row, width));
        let body = header.or(first_data).copied().unwrap_or(rows[first_grid]);
        // What stands above a table is passed over, so it must not be a grid in another format.
        let above = before.iter().take_while(|sample| !std::ptr::eq(**sample, body));
        let numbers = above
            .flat_map(|sample| split(sample.row.text, is_separator))
            .filter(|word| all_cells(word));
        if numbers.map(|word| word.len().max(CELLS_A_CLUE_IS_WORTH)).sum::<usize>() >= FEWEST_CELLS
        {
            return None;
        }
        let name = |column: usize| -> FieldName {
            let field = header.and_then(|header| header.row.fields.get(column));
            match field.map(|field| trim(field.inside, is_blank)) {
                None | Some([]) => (column + 1).to_string().into(),
                Some(name) => String::from_utf8_lossy(name).replace("\"\"", "\"").into(),
            }
        };
        let column = |(index, &holds): (usize, &bool)| Column {
            name: name(index),
            role: if holds { Use::Grids } else { Use::Text },
        };
        let table = Self {
            delimiter,
            columns: holds_grids.iter().enumerate().map(column).collect(),
            header: header.map(|header| header.row.text.trim_ascii_end().to_vec()),
            preamble: head.span(body.row.text).start(),
            is_at_header: header.is_some(),
            has_hash_ids,
            reads_all: true,
            generation: 0,
        };
        Some((
            table,
            data.iter().flat_map(|s| &s.contents).filter(|&&c| c == Content::Grid).count(),
        ))
    }

    fn with_named_fields(mut self, head: Window<'_>) -> Result<Self, Fault> {
        self.reads_all = head.options.fields.is_empty();
        if !self.reads_all {
            self.columns.iter_mut().for_each(|column| column.role = Use::Unread);
        }
        for (index, name) in head.options.named_fields().enumerate() {
            let by_name = self.columns.iter().position(|column| &*column.name == name);
            let by_number = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let known = || self.columns.iter().map(|column| column.name.clone()).collect();
            let found = by_name.or(by_number).filter(|&column| column < self.columns.len());
            let column = found
                .ok_or_else(|| Fault::UnknownField { name: name.to_owned(), known: known() })?;
            let is_reference = index == head.options.fields.len();
            self.columns[column].role = if is_reference { Use::Reference } else { Use::Grids };
        }
        Ok(self)
    }
}

/// The first rows, from the first up to well past the first grid.
fn samples(delimiter: u8, head: Window<'_>) -> Vec<Sample<'_>> {
    let content = |field: &Field<'_>| {
        let is_lost = is_rounded(field.inside.trim_ascii());
        // Delimiters of another kind may part the cells or triplets of a grid that is not quoted.
        let may_be_grid =
            field.is_quoted() || split(field.inside, is_separator).any(resembles_grid);
        match (may_hold_grid(field.inside) && may_be_grid)
            .then(|| field::grids(field.inside, Escapes::Table, head))
        {
            Some(found) if found.is_whole && found.entries.len() == 1 => Content::Grid,
            Some(found) if !found.entries.is_empty() => Content::GridAmongText,
            _ if is_lost => Content::Grid,
            _ => Content::Text,
        }
    };
    let (mut samples, mut rest, mut wanted) = (Vec::new(), head.text, HEAD_LINES);
    while wanted > 0
        && let Some(line) = lines(rest).next()
    {
        // A quote in a comment opens no field.
        let is_comment = line.text.starts_with(b"# ") || line.text.starts_with(b"//");
        if is_comment || line.text.trim_ascii().is_empty() {
            rest = &rest[line.span.end()..];
            continue;
        }
        let Some(row) = row(rest, delimiter, head.is_last) else { break };
        rest = &rest[row.text.len()..];
        let sample = Sample { contents: row.fields.iter().map(content).collect(), row };
        wanted -= usize::from(wanted < HEAD_LINES || sample.has(Content::GridAmongText));
        samples.push(sample);
        if wanted == HEAD_LINES && samples.len() > 9 * HEAD_LINES {
            break;
        }
    }
    samples
}

/// Whether `row` has a name for each column that holds grids, and no number among its names.
fn is_header(row: &TableRow<'_>, holds_grids: &[bool]) -> bool {
    let names: Vec<&[u8]> = row.fields.iter().map(|field| field.inside.trim_ascii()).collect();
    let last_grid = holds_grids.iter().rposition(|&holds| holds).unwrap_or(0);
    let is_name = |(name, &holds): (&&[u8], &bool)| {
        number::<f64>(name).is_none()
            && !(holds && (is_lost_grid(name) || cells_in_data(name) >= 9))
    };
    let is_as_wide = names.len() > last_grid && names.len().abs_diff(holds_grids.len()) <= 1;
    let is_numbered = names.len() > 1 && numbers_count_up(&names);
    is_as_wide
        && (is_numbered || (names.iter().zip(holds_grids).all(is_name) && !has_hash_id(row.text)))
}

/// Whether a row before the first grid, in a table with no header, is data and not a title.
fn is_damaged_row(row: &TableRow<'_>, width: usize) -> bool {
    let written = row.fields.iter().filter(|field| !field.is_blank()).count();
    let is_padded_title = written == 1 && cells_in_data(row.text) < row.text.len() / 3;
    cells_in_data(row.text) >= 9 || (row.fields.len() == width && written > 0 && !is_padded_title)
}
