//! `line`: a grid, or a puzzle and its solution, as words of 81 cells among any other text.

mod word;

pub(crate) use word::SHORTEST_GRID;
pub(super) use word::{build, resembles_grid};

use super::cells::wrong_shape;
use super::{Entry, Piece, Record};
use crate::builder::GridBuilder;
use crate::text::words::{
    all_cells, before_comment, count_cells, has_digit, has_prose, is_blank, is_separator, number,
    opens_comment, split,
};
use crate::text::{Line, lines};

/// What most of the first lines hold, and so what the others should.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) has_pairs: bool,
    pub(crate) solution_first: bool,
    /// Whether other text comes before a line's grid.
    has_prefix: bool,
}

/// The words of a line that are meant as grids, up to one too many.
fn grid_words(line: &[u8]) -> [Option<&[u8]>; 3] {
    let mut found = [None; 3];
    // Before a grid only a whole line is a comment, or `Puzzle #7: …` would be lost.
    if !is_comment(line)
        && let Some(first) = split(line, is_separator).find(|word| resembles_grid(word))
    {
        let rest = before_comment(&line[crate::text::Span::of(line, first).end()..], 81);
        let mut others = split(rest, is_separator).filter(|word| resembles_grid(word));
        found = [Some(first), others.next(), others.next()];
    }
    found
}

fn is_comment(line: &[u8]) -> bool {
    !line.first().is_some_and(u8::is_ascii_digit)
        && split(line, is_blank).next().is_some_and(|word| opens_comment(word, 81))
}

/// The columns, if any line holds a grid.
pub(super) fn survey(head: Piece<'_>) -> Option<Columns> {
    let (mut total, mut pairs, mut reversed, mut prefixed) = (0, 0, 0, 0);
    let is_complete = |word: &[u8]| word.iter().all(|byte| matches!(byte, b'1'..=b'9'));
    for line in lines(head.text) {
        let [Some(first), second, _] = grid_words(line.text) else {
            continue;
        };
        total += 1;
        prefixed += usize::from(split(line.text, is_separator).next() != Some(first));
        pairs += usize::from(second.is_some());
        reversed +=
            usize::from(is_complete(first) && second.is_some_and(|word| !is_complete(word)));
    }
    (total > 0).then_some(Columns {
        has_pairs: pairs * 2 >= total,
        solution_first: reversed > 1 && reversed * 2 > total,
        has_prefix: prefixed * 2 > total,
    })
}

pub(super) fn read(piece: Piece<'_>, columns: Columns, emit: &mut dyn FnMut(Record)) -> usize {
    let mut grids = piece.grids_before;
    for line in lines(piece.text) {
        if let Some(record) = read_line(line, columns, Piece { grids_before: grids, ..piece }) {
            grids += record.entries().count() as u64;
            emit(record);
        }
    }
    piece.text.len()
}

fn read_line(line: Line<'_>, columns: Columns, piece: Piece<'_>) -> Option<Record> {
    let entry = |word: &[u8], is_puzzle: bool| Entry {
        span: piece.span(word),
        builder: build(word, piece),
        is_puzzle,
    };
    let (first, second) = match grid_words(line.text) {
        [None, ..] if is_caption(line.text, columns, piece.grids_before) => return None,
        [None, ..] => (lost_grid(line.text, None, piece), None),
        [Some(word), None, _] if columns.has_pairs && line.text.trim_ascii() != word => {
            let (found, lost) = (entry(word, true), lost_grid(line.text, Some(word), piece));
            if lost.span.start() < found.span.start() {
                (lost, Some(found))
            } else {
                (found, Some(lost))
            }
        }
        [Some(word), None, _] => (entry(word, false), None),
        [Some(first), Some(second), None] => {
            (entry(first, !columns.solution_first), Some(entry(second, columns.solution_first)))
        }
        [.., Some(third)] => {
            let help = "a line holds one grid, or a puzzle and its solution";
            let fault = wrong_shape("this line holds more than two grids".to_owned(), help);
            let builder = GridBuilder::unreadable(fault.label(piece.span(third), "a third grid"));
            return Some(Record::single(line.span, builder));
        }
    };
    Some(Record { span: line.span, first, second })
}

/// Whether a line with no grid is a header, title or caption, and not a grid that was cut short.
fn is_caption(line: &[u8], columns: Columns, grids_before: u64) -> bool {
    let runs = || split(line, is_separator).filter(|word| all_cells(word));
    let is_data = |word: &[u8]| has_digit(word) || word.contains(&b'.');
    if is_comment(line) || (!has_digit(line) && !runs().any(is_data)) {
        return true;
    }
    let cells: usize = runs().map(<[u8]>::len).sum();
    if !has_prose(line) {
        let count: Option<u64> = number(line.trim_ascii());
        let numbers_a_grid = count.is_some_and(|count| count.abs_diff(grids_before + 1) <= 1);
        return if grids_before == 0 { cells < 9 } else { numbers_a_grid && line[0] != b'0' };
    }
    let is_like_the_data = columns.has_prefix || line.iter().any(|byte| b",;\t".contains(byte));
    cells < 20 && (grids_before == 0 || !is_like_the_data || !runs().any(has_digit))
}

/// The error for a grid that a line should hold and does not, at the word most like one.
fn lost_grid(line: &[u8], found: Option<&[u8]>, piece: Piece<'_>) -> Entry {
    let others = || split(line, is_separator).filter(|&word| Some(word) != found);
    let nearest = others().max_by_key(|word| count_cells(word)).unwrap_or(&line[line.len()..]);
    let is_rounded = others().any(|word| {
        word.windows(2).any(|pair| pair.eq_ignore_ascii_case(b"e+"))
            && number::<f64>(word).is_some()
    });
    let fault = if is_rounded {
        let help = "export the data again with this column formatted as text";
        wrong_shape("a spreadsheet has rounded this grid to a number".to_owned(), help)
    } else if count_cells(nearest) > 3 && all_cells(nearest) {
        word::wrong_length(nearest)
    } else if found.is_some() {
        let help = "each line of this input holds a puzzle and its solution, 81 cells each";
        wrong_shape("this line holds one grid, not two".to_owned(), help)
    } else {
        let help = "add its 81 cells, or start the line with `#` to make it a comment";
        wrong_shape("this line holds no grid".to_owned(), help)
    };
    let span = piece.span(nearest);
    let builder = GridBuilder::unreadable(fault.label(span, "expected 81 cells"));
    Entry { span, builder, is_puzzle: false }
}
