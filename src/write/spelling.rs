//! Spells the cells of a grid that places them by position, as its own text spells them.

use crate::builder::GridBuilder;
use crate::diagnostic::fault::Change;
use crate::grid::{Cell, Grid, Symmetry};
use crate::text::{Span, first_line, is_a_stray_character, last_line};

/// The most bytes that one slip leaves beside a cell: a character in its quotes, or after a comma.
const LONGEST_STRAY: usize = 3;

/// One grid's cells as they were typed, and as they have been mended.
pub(super) struct Spelling<'a> {
    text: &'a [u8],
    builder: &'a GridBuilder,
    mended: &'a Grid,
    /// Whether each cell's own text is of no use, since a repair or the caller has replaced it.
    is_replaced: [bool; 81],
}

/// Cells that a repair writes side by side, in place of the text at `span`.
pub(super) struct MendedRun<'a> {
    pub(super) span: Span,
    /// Each cell, with the text before it.
    pub(super) cells: Vec<(&'a [u8], Cell)>,
    /// The text after the last cell.
    pub(super) closing: &'a [u8],
}

impl<'a> Spelling<'a> {
    pub(super) fn new(
        builder: &'a GridBuilder,
        changes: &[(Span, &Change)],
        mended: &'a Grid,
        text: &'a [u8],
    ) -> Self {
        let mut is_replaced = [false; 81];
        let changed =
            changes.iter().flat_map(|&(span, change)| changed_cells(span, change, builder));
        changed.chain(builder.overruled.clone()).for_each(|cell| is_replaced[cell.index()] = true);
        Self { text, builder, mended, is_replaced }
    }

    /// What `change` writes at `span`, parted as the cells of the sound rows are.
    pub(super) fn run(&self, span: Span, change: &'a Change) -> MendedRun<'a> {
        let cells = changed_cells(span, change, self.builder);
        let separator = if change.text.len() > cells.len() { &change.text[1..2] } else { "" };
        let gap = |at: usize| match at.checked_sub(1) {
            Some(earlier) => self.gap_after(cells[earlier]).unwrap_or(separator.as_bytes()),
            None => &[],
        };
        // Each cell brings its own quotes along. Those around a string of cells stay.
        let has_quotes = self.model(true).is_some_and(|(inner, outer)| inner != outer);
        let span = if has_quotes { span.with_quotes(self.text) } else { span };
        let cells = (0..cells.len()).map(|at| (gap(at), cells[at])).collect();
        let mut run = MendedRun { span, cells, closing: &[] };
        self.mend_edges(&mut run);
        run
    }

    /// Appends what moves to `cell`, spelt as it was where it came from: `"5"`, `5.0` or `null`.
    /// A cell that was replaced is spelt like the first sound one.
    pub(super) fn write(&self, cell: Cell, symmetry: &Symmetry, out: &mut Vec<u8>) {
        let source = symmetry.source(cell);
        let (old, digit) = (self.builder.grid.get(source), self.mended.get(source));
        let new = digit.map(|digit| symmetry.digit(digit));
        let own = self.spans(source);
        if let Some((_, outer)) =
            own.filter(|_| new == old).or_else(|| new.is_none().then(|| self.model(false))?)
        {
            return out.extend_from_slice(outer.slice(self.text));
        }
        let (inner, outer) = own.or_else(|| self.model(true)).unwrap_or_default();
        // What follows a digit stays, as the `.0` of `5.0` does. An escape goes as a whole.
        let is_escape = inner.slice(self.text).starts_with(b"\\");
        let rest = if is_escape || new.is_none() { inner.end() } else { inner.start() + 1 };
        out.extend_from_slice(Span::new(outer.start(), inner.start()).slice(self.text));
        out.push(new.map_or_else(|| self.plain_mark(), |digit| b'0' + digit.get()));
        out.extend_from_slice(Span::new(rest, outer.end()).slice(self.text));
    }

    /// Makes the gaps on either side of `run` the usual ones, if its slip has added a little to them
    /// or taken from them, as in `7,5,|,2` and `| 5 4 61| 7`.
    fn mend_edges(&self, run: &mut MendedRun<'a>) -> Option<()> {
        let (first, last, span) = (run.cells.first()?.1, run.cells.last()?.1, run.span);
        let neighbour = |index: usize| Some(self.spans(Cell::all().nth(index)?)?.1);
        let (before, after) =
            (neighbour(first.index().wrapping_sub(1)), neighbour(last.index() + 1));
        let left = last_line(Span::new(before.map_or(0, Span::end), span.start()).slice(self.text));
        let right = first_line(
            Span::new(span.end(), after.map_or(self.text.len(), Span::start)).slice(self.text),
        );
        let usual_left = last_line(self.gap_after(Cell::at(0, (first.column() + 8) % 9))?);
        let usual_right = first_line(self.gap_after(last)?);
        let (start, opening) = match before {
            Some(_) if is_spoilt(left, usual_left) => (left.len(), usual_left),
            Some(_) => (0, &[][..]),
            None => (
                outer_stray_length(
                    left.strip_prefix(usual_left),
                    left.iter().rev(),
                    usual_left.last(),
                ),
                &[][..],
            ),
        };
        let (end, closing) = match after {
            Some(_) if is_spoilt(right, usual_right) => (right.len(), usual_right),
            Some(_) => (0, &[][..]),
            None => (
                outer_stray_length(
                    right.strip_suffix(usual_right),
                    right.iter(),
                    usual_right.first(),
                ),
                &[][..],
            ),
        };
        run.span = Span::new(span.start() - start, span.end() + end);
        (run.cells[0].0, run.closing) = (opening, closing);
        Some(())
    }

    /// The text of `cell` without and with its quotes, unless it has been replaced.
    fn spans(&self, cell: Cell) -> Option<(Span, Span)> {
        let inner = self.builder.span(cell).filter(|_| !self.is_replaced[cell.index()])?;
        Some((inner, inner.with_quotes(self.text)))
    }

    /// The [spans](Self::spans) of the first sound cell that `is_filled`, or else that is empty.
    fn model(&self, is_filled: bool) -> Option<(Span, Span)> {
        let mut alike = Cell::all().filter(|&cell| self.mended.get(cell).is_some() == is_filled);
        alike.find_map(|cell| self.spans(cell))
    }

    /// What follows the column of `cell` in most rows, such as ` | ` at the end of a block.
    fn gap_after(&self, cell: Cell) -> Option<&'a [u8]> {
        let between = |(one, next): (Cell, Cell)| {
            Some(Span::new(self.spans(one)?.1.end(), self.spans(next)?.1.start()).slice(self.text))
        };
        let pairs = Cell::all().zip(Cell::all().skip(1)).skip(cell.column().into()).step_by(9);
        let gaps: Vec<&[u8]> = pairs.filter_map(between).collect();
        gaps.iter().copied().max_by_key(|gap| gaps.iter().filter(|each| *each == gap).count())
    }

    /// The mark for empty in a grid that had no empty cell. A dot between commas would not be JSON.
    fn plain_mark(&self) -> u8 {
        let [first, second] = [0, 1].map(|column| self.builder.span(Cell::at(0, column)));
        if first.map(Span::end) == second.map(Span::start) { b'.' } else { b'0' }
    }
}

/// Whether `gap` is the `usual` one, but for a few characters at either end that are no text.
fn is_spoilt(gap: &[u8], usual: &[u8]) -> bool {
    let (short, long) = if gap.len() < usual.len() { (gap, usual) } else { (usual, gap) };
    let difference = long.strip_prefix(short).or(long.strip_suffix(short));
    difference.is_some_and(|bytes| {
        bytes.len() <= LONGEST_STRAY && !bytes.iter().any(u8::is_ascii_alphanumeric)
    })
}

/// How much of a slip is left at either end of the grid, where the text may be another field. That is
/// a `surplus` of one character at the line's end, or the blanks and commas that lead `outwards` to
/// the bracket that is the `usual_neighbour` of a row.
fn outer_stray_length<'a>(
    surplus: Option<&[u8]>,
    mut outwards: impl Iterator<Item = &'a u8> + Clone,
    usual_neighbour: Option<&u8>,
) -> usize {
    let length = outwards.clone().take_while(|byte| b" ,".contains(byte)).count();
    match outwards.nth(length) {
        edge @ Some(b'[' | b']' | b'"') if edge == usual_neighbour => length,
        _ => usize::from(surplus.is_some_and(is_a_stray_character)),
    }
}

/// The cells that `change` writes at `span`, in order. One that only parts digits lists no values.
fn changed_cells(span: Span, change: &Change, builder: &GridBuilder) -> Vec<Cell> {
    let is_inside = |&cell: &Cell| builder.span(cell).is_some_and(|own| span.contains(own));
    match change.values[..] {
        [] => Cell::all().filter(is_inside).collect(),
        _ => change.values.iter().map(|&(cell, _)| cell).collect(),
    }
}
