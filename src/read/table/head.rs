//! The first rows of what may be a table, and what they show of its header and its columns.

use super::cell_columns;
use super::syntax::{RawField, TableRow, first_row};
use crate::read::audit::likeness::{FEWEST_CELLS, resembles_grid};
use crate::read::field::read_field;
use crate::read::line::build::{is_rounded, lost};
use crate::read::line::guess::{is_a_short_number, may_hold_grid};
use crate::read::line::remnant::{has_a_remnant, is_lost_grid};
use crate::read::record::RawEntry;
use crate::read::rows::fit::numbers_count_up;
use crate::read::schema::Demand;
use crate::read::selection::AskedUse;
use crate::read::window::{HEAD_LINES, Window};
use crate::text::{
    Class, Escapes, all_cells, cells_in_data, count_cells, has_digit, has_letter, lexemes, lines,
    number, words,
};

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

/// The first rows, without the comments among them.
pub(super) struct Head<'a> {
    rows: Vec<Sample<'a>>,
    /// The index of the first row that has a grid.
    first_record: usize,
    /// For each column, whether it holds grids.
    pub(super) has_grids: Vec<bool>,
    /// The first of 81 columns that hold a cell each.
    pub(super) first_cell: Option<usize>,
}

impl<'a> Head<'a> {
    /// Reads the start of `window`. `None` if no row has a grid.
    pub(super) fn read(window: Window<'a>, delimiter: u8) -> Option<Self> {
        let mut rows = samples(window, delimiter);
        let first_rows = Vec::from_iter(rows.iter().take(HEAD_LINES).map(|sample| &sample.row));
        let first_cell = cell_columns::find(&first_rows, window);
        for (Sample { row, grids, has_grid }, first) in
            rows.iter_mut().zip(first_cell.iter().cycle())
        {
            let entry = cell_columns::read(row, *first, window)
                .filter(|entry| entry.builder.faults.len() <= MOST_BAD_CELLS)
                .filter(|entry| entry.builder.grid.filled() > 0);
            if entry.is_some() {
                (grids[*first], *has_grid) = (entry, true);
            }
        }
        let widths =
            || rows.iter().filter(|sample| sample.has_grid).map(|sample| sample.grids.len());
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
        let first_record = rows.iter().position(|sample| sample.has_grid)?;
        let has_grids =
            |at: usize| rows.iter().any(|own| own.grids.len() == width && own.grids[at].is_some());
        Some(Self {
            has_grids: (0..width).map(has_grids).collect(),
            rows,
            first_record,
            first_cell,
        })
    }

    /// The header, if there is one, and the table's first row. `None` if a grid stands above that.
    pub(super) fn start(&self) -> Option<(Option<&TableRow<'a>>, &TableRow<'a>)> {
        let (row, first) = (|at: usize| &self.rows[at].row, self.first_record);
        let headers = || (0..first).filter(|&at| is_header(row(at), row(first), &self.has_grids));
        // A title with a comma in it has a space after that, and comes before the header.
        let is_tidy =
            |&at: &usize| row(at).fields.iter().all(|field| !field.whole.starts_with(b" "));
        let header = headers().find(is_tidy).or(headers().next_back());
        let first_damaged = (0..first).find(|&at| is_damaged_row(row(at), self.has_grids.len()));
        let start = header.or(first_damaged).unwrap_or(first);
        // What stands above a table is passed over, so it must not be a grid in another format.
        let above = (0..start).flat_map(|at| words(row(at).text)).filter(|word| all_cells(word));
        let cells: usize = above.map(|word| word.len().max(CELLS_A_CLUE_IS_WORTH)).sum();
        (cells < FEWEST_CELLS).then(|| (header.map(row), row(start)))
    }

    /// Whether the rows are a table, and not lines of words that happen to have the delimiter.
    pub(super) fn is_a_table(&self, header: Option<&TableRow<'_>>) -> bool {
        let width = self.has_grids.len();
        let is_odd = |own: &&Sample<'_>| {
            own.grids.len() != width && cells_in_data(lexemes(own.row.text)) >= 9
        };
        let records =
            || self.rows.iter().filter(|sample| sample.has_grid).map(|sample| &sample.row);
        let has_several_fields =
            |row: &TableRow<'_>| row.fields.iter().filter(|field| !field.is_blank()).count() > 1;
        width > 1
            && self.rows[..self.first_record].iter().filter(is_odd).count() <= MOST_ODD_ROWS
            && (header.is_some_and(has_several_fields) || records().any(has_several_fields))
            && (self.whole_grids() > 0
                || records().any(|row| row.fields.iter().any(RawField::is_quoted)))
    }

    /// How many fields are a grid and nothing else.
    pub(super) fn whole_grids(&self) -> usize {
        let grids = self.rows.iter().flat_map(|sample| sample.grids.iter().flatten());
        grids.filter(|grid| grid.fills_field).count()
    }

    /// The rows that have a grid, and the table's number of fields.
    fn full_rows(&self) -> impl Iterator<Item = &Sample<'a>> {
        self.rows.iter().filter(|own| own.has_grid && own.grids.len() == self.has_grids.len())
    }

    pub(super) fn values(&self, column: usize) -> impl Iterator<Item = &RawField<'a>> {
        self.full_rows().map(move |sample| &sample.row.fields[column])
    }

    pub(super) fn has_only_grids(&self, column: usize) -> bool {
        self.full_rows().filter_map(|own| own.grids[column].as_ref()).any(|grid| grid.fills_field)
    }

    /// Whether a `column` may hold answers, since it holds more than short numbers.
    pub(super) fn may_be_marked(&self, column: usize, header: Option<&TableRow<'_>>) -> bool {
        let values = || self.values(column).map(|field| field.inside.trim_ascii());
        let is_a_cell = self.first_cell.is_some_and(|first| (first..first + 81).contains(&column));
        match values().all(<[u8]>::is_empty) {
            _ if is_a_cell => self.has_grids[column],
            // A column with no values yet may be that of replies which all failed, if it has a name.
            true => {
                header.and_then(|row| row.fields.get(column)).is_some_and(|name| !name.is_blank())
            }
            false => !values().all(|value| value.is_empty() || is_a_short_number(value)),
        }
    }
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

pub(super) fn first_grid(field: &RawField<'_>, window: Window<'_>) -> Option<RawEntry> {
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
