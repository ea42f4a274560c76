//! Finds runs of 81 cells, and runs of triplets, in any text.

use crate::grid::{Cell, Grid};
use crate::options::Numbering;
use crate::text::{Span, characters};

/// A full stop, an ellipsis or bold type may put this many marks beside a grid.
const MOST_MARKS_BESIDE: usize = 3;

/// Room for a grid, and for the numbers in the text around it.
const USUAL_DIGITS: usize = 128;

/// A digit, or a mark for an empty cell.
#[derive(Clone, Copy)]
pub(crate) struct RunCell {
    pub(crate) span: Span,
    /// The digit, or `None` for a mark.
    pub(crate) digit: Option<u8>,
}

pub(crate) struct Run<'a> {
    pub(crate) span: Span,
    pub(crate) grid: Grid,
    /// The run's 81 cells, or `None` for a run of triplets.
    pub(crate) cells: Option<&'a [RunCell]>,
    /// Whether nothing before or after the run could be one more of its rows.
    pub(crate) stands_alone: bool,
}

/// The digits of `text`, in any script, and each `mark`. A delimiter as the mark stands for the
/// empty fields beside it.
pub(crate) fn digits(text: &[u8], mark: Option<&[u8]>) -> Vec<RunCell> {
    let (mut all, mut at) = (Vec::with_capacity(USUAL_DIGITS), 0);
    let delimiter = mark.map(|mark| mark[0]).filter(|byte| b",;\t".contains(byte));
    let mark = mark.filter(|_| delimiter.is_none());
    loop {
        if mark.is_none() && delimiter.is_none() {
            let is_skipped = |byte: &&u8| byte.is_ascii() && !byte.is_ascii_digit();
            at += text[at..].iter().take_while(is_skipped).count();
        }
        let rest = &text[at..];
        if delimiter.is_some_and(|delimiter| is_empty_field(text, at, delimiter)) {
            all.push(RunCell { span: Span::at(at), digit: None });
        }
        let (length, digit) = match (rest, mark) {
            ([], _) => return all,
            (_, Some(mark)) if rest.starts_with(mark) => (mark.len(), Some(None)),
            // pandas writes 5 as `5.0`.
            (&[digit @ b'0'..=b'9', b'.', b'0', b',' | b' ' | b']' | b'\r' | b'\n', ..], None) => {
                (3, Some(Some(digit - b'0')))
            }
            (&[digit @ b'0'..=b'9', ..], _) => (1, Some(Some(digit - b'0'))),
            ([0..0x80, ..], _) => (1, None),
            _ => characters(rest).next().map_or((1, None), |(found, bytes)| {
                (bytes.len(), digit_of_any_script(found).map(Some))
            }),
        };
        all.extend(digit.map(|digit| RunCell { span: Span::new(at, at + length), digit }));
        at += length;
    }
}

fn is_empty_field(text: &[u8], at: usize, delimiter: u8) -> bool {
    let sides = [text[..at].last(), text.get(at)];
    let is_edge =
        |side: Option<&u8>| side.is_none_or(|byte| [delimiter, b'\n', b'\r', b'"'].contains(byte));
    sides.contains(&Some(&delimiter)) && sides.into_iter().all(is_edge)
}

/// The value of a digit in any script. Unicode keeps each script's digits together, from 0 up.
fn digit_of_any_script(character: char) -> Option<u8> {
    let numerals = ('\0'..=character).rev().take_while(|each| each.is_numeric()).count();
    Some((numerals.checked_sub(1)? % 10) as u8)
}

fn gap<'a>(text: &'a [u8], before: &RunCell, after: &RunCell) -> &'a [u8] {
    &text[before.span.end()..after.span.start()]
}

/// `digits` without those that number a row, as in `Row 3`, if there is one for each row.
pub(crate) fn without_row_numbers(text: &[u8], digits: &[RunCell]) -> Option<Vec<RunCell>> {
    let numbers_a_row = |cell: &&RunCell| {
        let before = &text[..cell.span.start()];
        matches!(before.last_chunk::<4>(), Some(word) if word.eq_ignore_ascii_case(b"row "))
    };
    let has_labels = digits.len() >= 81 + 9 && digits.iter().filter(numbers_a_row).count() >= 9;
    has_labels.then(|| digits.iter().filter(|cell| !numbers_a_row(cell)).copied().collect())
}

/// Whether two gaps differ only in blanks, as indentation and wrapping make them, or a row's number.
fn are_alike(one: &[u8], other: &[u8]) -> bool {
    let is_seen = |byte: &&u8| !byte.is_ascii_whitespace() && !byte.is_ascii_digit();
    one.iter().filter(is_seen).eq(other.iter().filter(is_seen))
}

/// Every run of 81 among `all` that is separated regularly, and is not the middle of a longer run.
pub(crate) fn of_cells<'a>(
    text: &'a [u8],
    all: &'a [RunCell],
) -> impl DoubleEndedIterator<Item = Run<'a>> {
    all.windows(81).enumerate().filter_map(move |(first, cells)| {
        let after = |index: usize| gap(text, &cells[index], &cells[index + 1]);
        let joins = |pair: &&[RunCell]| gap(text, &pair[0], &pair[1]) == after(0);
        let is_free = |neighbours: &mut dyn Iterator<Item = &RunCell>| {
            neighbours.enumerate().all(|(at, cell)| cell.digit.is_none() && at < MOST_MARKS_BESIDE)
        };
        let (earlier, later) = (all[..=first].windows(2).rev(), all[first + 80..].windows(2));
        let is_whole = is_free(&mut earlier.clone().take_while(joins).map(|pair| &pair[0]))
            && is_free(&mut later.clone().take_while(joins).map(|pair| &pair[1]));
        // One of the first two rows may be the last of an earlier grid, with a wider gap after it.
        let joins_a_row = |pair: &[RunCell]| {
            let this = gap(text, &pair[0], &pair[1]);
            let is_same = |(one, other): (&u8, &u8)| one == other || one.is_ascii_digit();
            let is_like =
                |usual: &[u8]| this.len() == usual.len() && this.iter().zip(usual).all(is_same);
            is_like(after(8)) || is_like(after(17))
        };
        // A drawing separates the blocks and the bands in ways of their own.
        let is_regular = |index: usize| match index + 1 {
            27 | 54 if !after(8).is_empty() => are_alike(after(index), after(26)),
            count if count % 9 == 0 => are_alike(after(index), after(8)),
            count if count % 3 == 0 => after(index) == after(2),
            _ => after(index) == after(0),
        };
        (is_whole && (0..80).all(is_regular)).then(|| Run {
            span: cells[0].span.to(cells[80].span),
            grid: Grid { values: std::array::from_fn(|at| cells[at].digit.unwrap_or(0)) },
            cells: Some(cells),
            stands_alone: !earlier.take(1).chain(later.take(1)).any(joins_a_row),
        })
    })
}

/// Every run of triplets among `digits` that names each of its cells once.
pub(crate) fn of_triplets<'a>(text: &[u8], digits: &[RunCell]) -> Vec<Run<'a>> {
    let numbers: Vec<&[RunCell]> =
        digits.chunk_by(|one, next| one.span.end() == next.span.start()).collect();
    let are_neighbours = |one: &&[RunCell], next: &&[RunCell]| {
        [one.len(), next.len()] == [3, 3] && parts_triplets(gap(text, &one[2], &next[0]))
    };
    let mut runs = Vec::new();
    for all in numbers.chunk_by(are_neighbours).filter(|all| all.len() > 1) {
        // Bare numbers in brackets are a list of moves.
        let is_list = text[..all[0][0].span.start()].trim_ascii_end().ends_with(b"[");
        let parts = if all.len().is_multiple_of(81) { 81 } else { all.len() };
        runs.extend(all.chunks(parts).filter(|_| !is_list).filter_map(triplet_run));
    }
    runs
}

/// Whether `gap` may stand between two triplets: in a list, also of strings, or from one tag to the
/// next, as in `<cell at="005"/><cell at="014"/>`.
fn parts_triplets(gap: &[u8]) -> bool {
    let mut seen = gap.iter().filter(|byte| !byte.is_ascii_whitespace() && !b"\"'".contains(byte));
    let is_between_tags = gap.contains(&b'>') && gap.contains(&b'<');
    matches!((seen.next(), seen.next()), (None | Some(b',' | b';' | b'|'), None)) || is_between_tags
}

fn triplet_run<'a>(triplets: &[&[RunCell]]) -> Option<Run<'a>> {
    let base =
        |axis: usize| u8::from(triplets.iter().any(|triplet| triplet[axis].digit == Some(9)));
    let (numbering, mut grid) = (Numbering { row: base(0), column: base(1) }, Grid::new());
    for triplet in triplets {
        let cell: Cell = numbering.cell(triplet[0].digit?, triplet[1].digit?)?;
        grid.get(cell).is_none().then_some(())?;
        grid.values[cell.index()] = triplet[2].digit?;
    }
    let span = triplets[0][0].span.to(triplets.last()?[2].span);
    Some(Run { span, grid, cells: None, stands_alone: true })
}
