//! Reads the next grid of nine rows.

use super::classified::LineKind;
use super::cursor::Cursor;
use super::state::{LineReading, Plain};
use crate::builder::GridBuilder;
use crate::diagnostic::fault::Fault;
use crate::read::cells::build_flat;
use crate::read::record::{Family, NoItem, RawRecord};
use crate::read::rows::build::build_grid;
use crate::read::rows::extent::{
    Candidate, Candidates, Edges, Extent, LONGEST_FIRST_COUNT, LOOKAHEAD, lack_trailing_spaces,
    split_row,
};
use crate::read::rows::fit::{Cells, Fit, WIDEST_ROW};
use crate::read::rows::row::Row;

impl Plain {
    pub(crate) fn rows(&mut self, cursor: &mut Cursor<'_>) -> Result<LineReading, NoItem> {
        if let LineKind::Title { fields } = cursor.lines.line(0).kind {
            // `row,A,B,C,D,E,F,G,H,I` names the columns, and one of row labels.
            (self.is_fresh, self.has_header) = (true, fields == 9 + 1);
            return Ok(LineReading::Text);
        }
        let mut count = 0;
        while count < LOOKAHEAD
            && self.own_line(cursor, count)?.is_some_and(|l| l.cells().is_some())
        {
            count += 1;
        }
        let ends_input = !cursor.lines.reach(count) && cursor.window.is_last;
        let (lines, window) = (&cursor.lines, cursor.window);
        let candidate = |index: usize| {
            let (line, after_gap) = (lines.line(index), lines.has_gap_before(index));
            let cells = line.cells()?;
            // `50000`, above the first grid, counts the grids although it has most of a row's cells.
            let is_first = index == 0 && cursor.grids_before == 0;
            let is_count = is_first && line.count().is_some() && cells.width <= LONGEST_FIRST_COUNT;
            let fit = if is_count { Fit::Short } else { cells.fit };
            // `digits = [1,2,3,4,5,6,7,8,9]` may be code beside the grid.
            let is_one_row = cells.width <= WIDEST_ROW && cells.fit == Fit::Row;
            let is_named = is_one_row && line.is_named;
            let is_set_off = after_gap && lines.is_set_off(index);
            Some(Candidate { cells, fit, index, after_gap, is_set_off, is_named })
        };
        let all: Vec<Candidate<'_>> = (0..count).filter_map(candidate).collect();
        let Some(first) = all.first() else { return Ok(self.words(cursor)) };
        let candidates = Candidates::new(&all, Edges { is_fresh: self.is_fresh, ends_input });
        let (taken, builder, has_labels) = match candidates.extent() {
            extent @ (Extent::Header | Extent::Skip) => {
                self.has_header |= matches!(extent, Extent::Header);
                self.is_fresh = first.fit != Fit::Empty;
                return Ok(LineReading::Text);
            }
            Extent::OtherSize(side, taken) => {
                (taken, GridBuilder::other_size(first.cells.row.span(window), side, side), false)
            }
            Extent::Rows(indices) => {
                let rows: Vec<&Cells<'_>> = indices.iter().map(|&index| all[index].cells).collect();
                let taken = indices.last().map_or(1, |last| last + 1);
                match (&rows[..], split_row(&rows)) {
                    // `5 3 0 0 7 …`, alone and far too wide, is all of a grid on one line.
                    ([only], _) if only.width > WIDEST_ROW => {
                        let span = only.row.span(window);
                        (taken, build_flat(&only.row.cells(false), span, window), false)
                    }
                    // `53  7` above `6  195`.
                    _ if lack_trailing_spaces(&rows) => {
                        let span = rows[0].row.span(window);
                        (taken, GridBuilder::unreadable(span, Fault::CutSpaces), false)
                    }
                    // `769` above `341852`: the grid takes one more line, unless it has ended.
                    (_, Some(part)) => {
                        let has_more =
                            rows.len() == 9 && all.get(taken).is_some_and(|next| !next.after_gap);
                        let builder = GridBuilder::unreadable(part.span(window), Fault::SplitRow);
                        (taken + usize::from(has_more), builder, false)
                    }
                    _ => {
                        let rows: Vec<&Row<'_>> = rows.iter().map(|cells| &cells.row).collect();
                        let (builder, has_labels) = build_grid(&rows, self.has_header, window);
                        (taken, builder, has_labels)
                    }
                }
            }
        };
        // Judge the style by the last sound row, because the first may be a header such as `1 2 … 9`.
        let typical =
            all[..taken].iter().max_by_key(|row| (row.cells.width == 9, row.fit == Fit::Row));
        let style = typical.unwrap_or(first).cells.row.style();
        let span = lines.line(0).span.to(lines.line(taken - 1).span);
        let record = RawRecord::single(span, builder, style, Family::Rows);
        // Where grids touch, eight or ten lines may hold a row of the next grid.
        // So may ten with a rule after the first, which a garbled row has parted from its own grid.
        let ends_in_a_grid = taken > 9 && lines.has_gap_before(taken - 9);
        let may_hold_more = ends_in_a_grid || (taken != 9 && !self.is_a_paragraph(cursor, taken));
        let record = RawRecord { may_hold_more, ..record };
        // Whether `,,,,,,,,` is a row, and the dots of `0.3.0.7…` are cells, depends on the other cells.
        let is_regular =
            all[..taken].iter().all(|row| row.fit == Fit::Row && !row.cells.row.has_dots_between());
        Ok(LineReading::Record(taken, record.regular_if(is_regular), has_labels))
    }
}
