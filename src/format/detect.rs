//! Works out an input's format from its first lines.

use super::{Layout, Piece, Style, json, line, rows, triplets};
use crate::diagnostic::problem::{Finding, Problem};
use crate::grid::Grid;
use crate::options::{Format, Options};
use crate::text::words::{before_comment, count_cells, has_prose, is_blank, split};

/// Detection sees this many lines of data, however the input arrives.
pub(crate) const HEAD_LINES: usize = 100;

/// Whether a line counts towards [`HEAD_LINES`]. Titles and comments do not.
pub(crate) fn may_be_data(line: &[u8]) -> bool {
    let line = before_comment(line, 0);
    let cells = count_cells(line);
    cells >= 81 || (cells >= 3 && !has_prose(line))
}

/// The layout of the input that starts with `head`, or `None` if that shows no grid.
pub(crate) fn detect(head: Piece<'_>, options: &Options) -> Result<Option<Layout>, Box<Finding>> {
    if let Some(format) = options.format {
        return Ok(forced(format, head));
    }
    if is_binary(head.text) {
        return Ok(None);
    }
    let columns = line::survey(head);
    // JSON whose grids are all strings is read as lines, which keeps its other members.
    if let Some(json) = json::survey(head.text)
        && (columns.is_none() || has_nested_array(json))
        // numpy prints rows in brackets, with no commas.
        && (json.contains(&b',') || rows::survey(head).is_none())
    {
        return Ok(Some(Layout::Json));
    }
    if let Some(columns) = columns {
        return Ok(Some(Layout::Line(columns)));
    }
    match triplets::survey(head) {
        Some(Layout::Triplets) => match rows::survey(head) {
            Some(rows) => better_reading(rows, head, options).map(Some),
            None => Ok(Some(Layout::Triplets)),
        },
        triplets => Ok(triplets.or_else(|| rows::survey(head))),
    }
}

/// `None` for a whole input with no trace of the format, where each line would be an error.
fn forced(format: Format, head: Piece<'_>) -> Option<Layout> {
    Some(match format {
        Format::Line if head.is_last => Layout::Line(line::survey(head)?),
        Format::Json if head.is_last && !head.text.iter().any(|byte| b"[{\"".contains(byte)) => {
            return None;
        }
        Format::Triplets => Layout::Triplets,
        Format::TripletLines => Layout::TripletLines,
        Format::Line => Layout::Line(line::survey(head).unwrap_or_default()),
        Format::Json => Layout::Json,
        Format::Digits | Format::Spaced | Format::Csv | Format::Boxed => rows::survey(head)
            .filter(|rows| rows.style().format == format)
            .unwrap_or(Layout::Rows(Style::of(format))),
    })
}

/// Enough noise holds a line that looks like a row. A ninth of its bytes are control characters.
fn is_binary(head: &[u8]) -> bool {
    let start = &head[..head.len().min(4096)];
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls > 8 && controls * 20 > start.len()
}

fn has_nested_array(json: &[u8]) -> bool {
    let solid = || json.iter().filter(|byte| !byte.is_ascii_whitespace());
    solid().zip(solid().skip(1)).any(|pair| pair == (&b'[', &b'['))
}

/// `040 500 060` is a row or three triplets, and only reading it both ways tells which.
fn better_reading(
    rows: Layout,
    head: Piece<'_>,
    options: &Options,
) -> Result<Layout, Box<Finding>> {
    let as_rows = Reading::new(rows, head, options);
    let as_triplets = Reading::new(Layout::Triplets, head, options);
    if as_rows.is_clean && as_triplets.is_clean && as_rows.grids != as_triplets.grids {
        let message = "this input reads as rows and as triplets, and the two grids differ";
        let help = "say which it is with `--from digits` or `--from triplets`";
        return Err(Box::new(Finding::new(Problem::NoGrid(message.to_owned()), help)));
    }
    Ok(if as_rows.distance() < as_triplets.distance() { rows } else { Layout::Triplets })
}

struct Reading {
    grids: Vec<Grid>,
    is_clean: bool,
    mistakes: usize,
}

impl Reading {
    /// A grid that cannot be read at all counts as this many mistakes.
    const UNREADABLE: usize = 4;

    fn new(layout: Layout, head: Piece<'_>, options: &Options) -> Self {
        let mut reading = Self { grids: Vec::new(), is_clean: true, mistakes: 0 };
        layout.read(head, &mut |record| {
            let builder = record.first.builder;
            reading.grids.push(builder.grid);
            reading.is_clean &= builder.is_clean(options.rules, options.partial);
            reading.mistakes += builder.faults.len() + builder.grid.conflicts(options.rules).len();
            reading.mistakes += if builder.is_readable() { 0 } else { Self::UNREADABLE };
        });
        reading.is_clean &= !reading.grids.is_empty();
        reading
    }

    fn distance(&self) -> impl Ord {
        (self.grids.is_empty(), !self.is_clean, self.mistakes)
    }
}

/// What a file that starts with `head` is instead of a grid, if that is plain to see.
pub(crate) fn other_kind(head: &[u8]) -> Option<&'static str> {
    Some(match split(head, is_blank).next()? {
        [b'P', b'K', 3, 4, ..] => {
            "this is a workbook or a zip archive, not text: save the sheet as CSV"
        }
        [0x1f, 0x8b, ..] => "this is a gzip file, not text: pipe it through `gunzip`",
        _ if head.contains(&0) || is_binary(head) => {
            "this is binary data, or UTF-16 with no byte-order mark: save it as UTF-8"
        }
        [b'<', ..] => "this is a web page or other markup, not a grid",
        _ => return None,
    })
}

/// The error for an input with no grid, which starts with `head`.
pub(crate) fn no_grid(head: &[u8], format: Option<Format>) -> Finding {
    let message = match (other_kind(head), format) {
        (Some(kind), _) => kind.to_owned(),
        _ if split(head, is_blank).next().is_none() => "the input is empty".to_owned(),
        (_, Some(format)) => format!("no grid in the `{}` format was found", format.name()),
        (_, None) => "no grid was found".to_owned(),
    };
    let names: Vec<&str> = Format::ALL.iter().map(|format| format.name()).collect();
    Finding::new(Problem::NoGrid(message), format!("the formats are {}", names.join(", ")))
}
