//! Reads the next flat grid: 81 cells between regular separators, wherever the lines break.

use super::classified::ClassifiedLine;
use super::cursor::Cursor;
use super::state::{LineReading, Plain};
use crate::options::{Format, Style};
use crate::read::audit::likeness::NEARLY_81;
use crate::read::cells::{build_flat, cell_value};
use crate::read::record::{Family, NoItem, RawRecord};
use crate::read::rows::fit::Fit;
use crate::read::rows::row::Row;

impl Plain {
    pub(crate) fn flat(&self, cursor: &mut Cursor<'_>) -> Result<LineReading, NoItem> {
        let first = cursor.lines.line(0);
        let (style, mut cells) = split(first);
        if first.is_caption() || first.has_fit(Fit::Empty) {
            return Ok(LineReading::Text);
        }
        let (is_count, mut count) = (first.count().is_some(), 1);
        while cells.len() < 81 {
            if !cursor.lines.reach(count) {
                cursor.window.expect_end()?;
                break;
            }
            // The last line of a grid may well be one row long.
            let line = cursor.lines.line(count);
            let is_own =
                matches!(line.family(Family::Flat), None | Some(Family::Rows | Family::Flat));
            let more = split(line).1;
            if count == 1 && is_count && is_own && more.len() > cells.len().max(9) {
                return Ok(LineReading::Text);
            }
            // A grid that has lost cells must not take any from the next. So it ends before a line
            // that has too many for it, and at a gap in its last row. What is left over of an
            // earlier grid ends at any gap.
            let overshoots = cells.len() + more.len() > 81
                && [cells.len(), more.len()].iter().any(|count| NEARLY_81.contains(count));
            let ends_at_a_gap = cursor.lines.has_gap_before(count)
                && cells.len() % 9 != 0
                && (NEARLY_81.contains(&cells.len()) || !self.is_fresh);
            if !is_own || line.is_caption() || overshoots || ends_at_a_gap {
                break;
            }
            cells.extend(more);
            count += 1;
        }
        let span = cursor.lines.line(0).span.to(cursor.lines.line(count - 1).span);
        let place = cursor.window.span_of_all(&cells).unwrap_or(span);
        let record =
            RawRecord::single(span, build_flat(&cells, place, cursor.window), style, Family::Flat);
        // Other cells could make a line read as a count, as triplets or with dots between its cells.
        let is_regular = count == 1 && style.format != Format::Digits;
        let is_wrapped = count > 1 || cells.len() < 9;
        let record = RawRecord {
            may_hold_more: is_wrapped && !self.is_a_paragraph(cursor, count),
            ..record
        };
        Ok(LineReading::Record(count, record.regular_if(is_regular), false))
    }
}

/// A line's style and cells, less the empty field that a trailing delimiter leaves.
fn split<'a>(line: &ClassifiedLine<'a>) -> (Style, Vec<&'a [u8]>) {
    let row = match line.cells() {
        Some(cells) => &cells.row,
        None => &Row::parse(line.text),
    };
    let mut cells = row.cells(false).into_owned();
    let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let has_marks =
        cells[..used].iter().any(|cell| !cell.is_empty() && cell_value(cell) == Some(0));
    let whole_rows = used.next_multiple_of(9);
    // A line that has one empty field, at its end, is wrapped after a comma.
    let has_empty_fields =
        cells.iter().filter(|cell| cell.is_empty()).count() > 1 || cells.len() >= 81;
    let ends_in_empty_cells = !has_marks && has_empty_fields && whole_rows <= cells.len();
    cells.truncate(if ends_in_empty_cells { whole_rows } else { used });
    let style = if row.separator().is_empty() { Style::of(Format::Digits) } else { row.style() };
    (style, cells)
}
