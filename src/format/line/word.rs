//! One word of 81 cells into a builder.

use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::problem::{Finding, Mend};
use crate::format::Piece;
use crate::format::cells::{byte_value, not_a_cell, other_side, other_size, wrong_shape};
use crate::grid::{Cell, Grid};
use crate::text::words::{all_cells, count_cells, is_cell};
use crate::text::{characters, plural};
use crate::validate::Rules;

/// A shorter word is never taken for a grid. A word split in two leaves a half this long.
pub(crate) const SHORTEST_GRID: usize = 40;

/// Whether `word` was meant as a grid. Hashes are long too, but a third of them is letters.
pub(in crate::format) fn resembles_grid(word: &[u8]) -> bool {
    if word.len() < SHORTEST_GRID {
        return false;
    }
    if all_cells(word) {
        let is_rule = word.iter().all(|&byte| byte == word[0] && b"_*xX".contains(&byte));
        return word.len() == 81 || !is_rule;
    }
    let (length, cells) = (characters(word).count(), count_cells(word));
    (length == 81 && cells >= 17) || (length >= 70 && cells * 10 >= length * 9)
}

pub(in crate::format) fn build(word: &[u8], piece: Piece<'_>) -> GridBuilder {
    if let Ok(cells) = <[u8; 81]>::try_from(word)
        && all_cells(word)
    {
        let grid = Grid { values: cells.map(byte_value) };
        return GridBuilder::from_run(grid, piece.span(word).start(), piece.numbering);
    }
    let cells: Vec<&[u8]> = characters(word).map(|(_, bytes)| bytes).collect();
    if let Some(side) = other_side(cells.len()).filter(|&side| side > 9) {
        return other_size(piece.span(word), side, side);
    }
    let mut builder = GridBuilder::new(piece.numbering, Notation::Positional);
    if cells.len() != 81 {
        return with_wrong_length(builder, word, piece);
    }
    for (cell, bytes) in Cell::all().zip(cells) {
        let span = piece.span(bytes);
        builder.place(cell, byte_value(bytes[0]), span);
        if !is_cell(bytes[0]) {
            builder.faults.push(not_a_cell(span, bytes).cells([cell]).mend(Mend::Values));
        }
    }
    builder
}

pub(super) fn wrong_length(word: &[u8]) -> Finding {
    let message = format!("this grid has {}, not 81", plural(characters(word).count(), "cell"));
    wrong_shape(message, "a grid on one line is 81 cells; write an empty one as `.` or `0`")
}

/// In a complete grid, the rows before a lost or extra cell still line up with the start of the
/// word and those after it with the end, which shows the row that it is in.
fn with_wrong_length(mut builder: GridBuilder, word: &[u8], piece: Piece<'_>) -> GridBuilder {
    let offset = |cell: Cell, damaged: u8| {
        if cell.row() < damaged { cell.index() } else { cell.index() + word.len() - 81 }
    };
    let other_rows = |damaged: u8| {
        let mut grid = Grid::new();
        for cell in Cell::all().filter(|cell| cell.row() != damaged) {
            grid.values[cell.index()] = byte_value(word[offset(cell, damaged)]);
        }
        let fits = grid.filled() == 72 && !grid.has_conflict(Rules::RowsAndColumns);
        fits.then_some((damaged, grid))
    };
    let mut suspects: Vec<(u8, Grid)> =
        (0..9).filter(|_| (73..90).contains(&word.len())).filter_map(other_rows).collect();
    // A slip where two rows meet may be put down to either, with the same result.
    suspects.dedup_by_key(|(_, grid)| grid.repaired(Rules::RowsAndColumns));
    let Some((&(first, _), &(last, _))) = suspects.first().zip(suspects.last()) else {
        return GridBuilder::unreadable(wrong_length(word).label(piece.span(word), "this grid"));
    };
    let (lost, kept): (Vec<Cell>, Vec<Cell>) =
        Cell::all().partition(|cell| (first..=last).contains(&cell.row()));
    for cell in kept {
        let byte = &word[offset(cell, first)..][..1];
        builder.place(cell, byte_value(byte[0]), piece.span(byte));
    }
    let span = piece.span(&word[usize::from(first) * 9..word.len() - usize::from(8 - last) * 9]);
    let fault = wrong_length(word).label(span, "the slip is here").cells(lost);
    builder.faults.push(fault.mend(Mend::Row(span, "")));
    builder
}
