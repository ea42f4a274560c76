//! Recognises the kinds of input that are not supported, so that each is refused once and by name.

use super::audit::likeness::{ALL_CANDIDATES, NEARLY_81, is_likely};
use super::cells::{LARGEST_SIDE, OTHER_SIDES, cell_value};
use super::rows::row::{MAJORITY, Row};
use super::window::HEAD_LINES;
use crate::diagnostic::fault::{Fault, Unsupported};
use crate::grid::{FEWEST_CLUES, Grid};
use crate::options::Format;
use crate::text::{
    all_cells, characters, has_digit, is_blank, is_cell, lines, number, split, words,
};
use crate::triplets::triplet_words;

/// A file, or one long line of it, is recognised by this many bytes.
const SAMPLE: usize = 4096;
/// Data is binary if one byte in this many is a control character.
const BYTES_PER_CONTROL: usize = 20;
/// The name of an archive's first member starts at byte 30, and ends within this many.
const FIRST_NAME_REACH: usize = 100;
/// A few control characters are damage, not another kind of file.
const MOST_STRAY_CONTROLS: usize = 8;
/// A few numbers past 9 are typos, not a larger grid.
const MOST_RANGE_TYPOS: usize = 3;

fn sample(text: &[u8]) -> &[u8] {
    &text[..text.len().min(SAMPLE)]
}

/// The kind of a file that is not text, judged by its first bytes.
pub(crate) fn binary(head: &[u8]) -> Option<Unsupported> {
    let start = sample(head);
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    let names_an_array = || start.windows(4).take(FIRST_NAME_REACH).any(|name| name == b".npy");
    Some(match head {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Unsupported::NumPy,
        [b'P', b'A', b'R', b'1', 0..=31, ..] => Unsupported::Parquet,
        [b'P', b'K', 3, 4, ..] if names_an_array() => Unsupported::NumPy,
        [b'P', b'K', 3, 4, ..] => Unsupported::Zip,
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', _, b'a', ..] => Unsupported::Image,
        // BMP, TIFF, WebP, and HEIC or AVIF.
        [b'B', b'M', _, _, _, _, 0, 0, ..]
        | [b'I', b'I', b'*', 0, ..]
        | [b'M', b'M', 0, b'*', ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..]
        | [0, 0, _, _, b'f', b't', b'y', b'p', b'h' | b'a', ..] => Unsupported::Image,
        [b'{', b'\\', b'r', b't', b'f', ..] => Unsupported::Rtf,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Unsupported::OldWorkbook,
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            Unsupported::Compressed
        }
        _ if controls > MOST_STRAY_CONTROLS && controls * BYTES_PER_CONTROL > start.len() => {
            Unsupported::Binary
        }
        _ => return None,
    })
}

/// The kind of an input in which no grid was found, if it is binary or markup.
pub(crate) fn without_grid(head: &[u8]) -> Option<Unsupported> {
    binary(head).or_else(|| match split(head, is_blank).next()? {
        _ if head.contains(&0) => Some(Unsupported::Binary),
        [b'<', ..] => Some(Unsupported::Markup),
        _ => None,
    })
}

/// The fault of an input in which no grid was found.
pub(crate) fn no_grid(head: &[u8], format: Option<Format>) -> Fault {
    match without_grid(head) {
        Some(unsupported) => Fault::Unsupported(unsupported),
        None if split(head, is_blank).next().is_none() => Fault::Empty,
        None if has_json_triplets(head) => Fault::JsonTriplets,
        None => Fault::NoGrid(format),
    }
}

/// The unsupported kind of Sudoku that `head` holds, if any. Call this only for text that does not
/// start with a sound 9×9 grid.
pub(crate) fn other_sudoku(head: &[u8]) -> Option<Unsupported> {
    let lines: Vec<&[u8]> = lines(head).take(HEAD_LINES).map(|line| sample(line.text)).collect();
    let rows = Vec::from_iter(lines.iter().map(|line| Row::parse(line)));
    let has_marks = rows.iter().filter(|row| is_row_of_candidates(row)).count() >= MAJORITY;
    let side = side_of_words(&lines).or_else(|| side_of_triples(&lines));
    let numerals =
        || lines.iter().flat_map(|line| characters(line)).filter(|(found, _)| found.is_numeric());
    let wide = numerals().filter(|(found, _)| !found.is_ascii()).count();
    match has_marks {
        true => Some(Unsupported::PencilMarks),
        _ if wide >= FEWEST_CLUES && wide * 2 > numerals().count() => Some(Unsupported::WideDigits),
        _ if is_one_hot(head) => Some(Unsupported::OneHot),
        _ if rows.iter().any(has_two_grids) => Some(Unsupported::SideBySide),
        _ => side.map(Unsupported::square),
    }
}

/// Whether `text` has nine numbers or more for each cell of a grid, all 0 or 1 and few of them 1.
pub(crate) fn is_one_hot(text: &[u8]) -> bool {
    let numbers = words(text).filter(|word| word[0].is_ascii_digit()).take(ALL_CANDIDATES);
    let bits: Vec<u8> =
        numbers.map_while(|word| cell_value(word).filter(|&value| value <= 1)).collect();
    let ones = bits.iter().filter(|&&bit| bit == 1).count();
    bits.len() == ALL_CANDIDATES && (FEWEST_CLUES..=81).contains(&ones)
}

/// Whether most lists in `head` have three digits, as in `[[0,0,4],[0,1,3],…]`. A block has three.
fn has_json_triplets(head: &[u8]) -> bool {
    let lists = sample(head).split(|&byte| byte == b'[').skip(1).filter(|list| has_digit(list));
    let triplets = lists.clone().filter(|list| words(list).map(<[u8]>::len).eq([1; 3])).count();
    triplets > 3 && triplets * 2 > lists.count()
}

/// Whether `row` is a table's, with the cells of two likely grids and perhaps an id.
fn has_two_grids(row: &Row<'_>) -> bool {
    let values = Vec::from_iter(row.words.iter().copied().filter_map(cell_value));
    let are_likely =
        |two: &[u8]| two.as_chunks().0.iter().all(|&values| is_likely(&Grid { values }));
    let has_own_fields = row.text.iter().any(|byte| b"[\"".contains(byte));
    !has_own_fields && values.len() < 2 * 81 + 9 && values.windows(2 * 81).any(are_likely)
}

/// Whether `row` is nine cells, some with several digits in rising order, and is not triplets.
fn is_row_of_candidates(row: &Row<'_>) -> bool {
    let words = &row.words;
    let rises = |word: &[u8]| {
        let digits = word.strip_prefix(b"+").unwrap_or(word);
        all_cells(digits) && digits.is_sorted_by(|one, next| one < next)
    };
    words.len() == 9
        && words.iter().all(|word| rises(word))
        && words.iter().any(|word| word.len() > 1)
        && words.iter().any(|word| word.len() != 3)
}

/// The side of another size of grid, if most long words in `lines` are grids of that size.
fn side_of_words(lines: &[&[u8]]) -> Option<usize> {
    let is_long = |word: &&[u8]| word.len() >= 4 * 4 && word.iter().any(|&byte| is_cell(byte));
    let long: Vec<&[u8]> = lines.iter().flat_map(|line| words(line)).filter(is_long).collect();
    let is_grid = |word: &[u8], side: usize| {
        let fits =
            |&byte: &u8| is_cell(byte) && (!byte.is_ascii_digit() || byte <= b'0' + side as u8);
        word.len() == side * side && (side > 9 || word.iter().all(fits))
    };
    let has_ours = long.iter().any(|word| NEARLY_81.contains(&word.len()));
    let is_usual =
        |&side: &usize| long.iter().filter(|word| is_grid(word, side)).count() * 2 > long.len();
    OTHER_SIDES.into_iter().find(is_usual).filter(|_| !has_ours)
}

/// The side of a larger grid that is written as `row column value` on each line.
fn side_of_triples(lines: &[&[u8]]) -> Option<usize> {
    let triple = |line: &&[u8]| {
        let numbers: Option<Vec<usize>> = triplet_words(line).take(3 + 1).map(number).collect();
        <[usize; 3]>::try_from(numbers?).ok()?.into_iter().max()
    };
    let highest: Vec<usize> =
        lines.iter().filter_map(triple).filter(|&n| n <= LARGEST_SIDE).collect();
    let past_nine = highest.iter().filter(|&&number| number > 9).count();
    let top = highest.iter().max().filter(|_| past_nine > MOST_RANGE_TYPOS)?;
    OTHER_SIDES.into_iter().find(|side| side >= top)
}
