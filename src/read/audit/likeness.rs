//! The one measure of whether a run of characters is a grid, sound or damaged, whatever its mark for
//! an empty cell. The readers, the audit and the choice of an answer all ask it.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::grid::{Cell, FEWEST_CLUES, Grid, distinct};
use crate::text::{
    Span, all_cells, characters, count_cells, has_digit, is_cell, is_one_word, is_separator, lines,
};

/// Text with fewer cells is never taken for a grid. A grid split in two leaves a half this long.
pub(crate) const FEWEST_CELLS: usize = 40;
/// The lengths of a grid that has lost or gained less than a row.
pub(crate) const NEARLY_81: RangeInclusive<usize> = 73..=89;
/// The length of a grid with nine candidates for each cell, as Sukaku programs write it.
pub(crate) const ALL_CANDIDATES: usize = 729;
/// A word that fills this many cells is a grid's own mark for an empty one. A letter that was typed
/// for a digit throughout fills only nine.
pub(crate) const FEWEST_OWN_MARKS: usize = 10;
/// A part of a grid shows its own mark this often. A date such as `1987-12-24` has two dashes.
const FEWEST_MARKS_IN_A_PART: usize = 3;
/// A mark of a grid's own outnumbers the usual ones by more than this, since those are then typos.
const OWN_MARKS_PER_USUAL: usize = 4;
/// A grid with typos has at least this many characters. A hash of 64 is shorter.
const SHORTEST_WITH_TYPOS: usize = 70;
/// A grid has this many characters for each typo. A third of a hash is letters.
const CHARACTERS_PER_TYPO: usize = 9;
/// A seed, a time stamp or a timing has at most this many characters.
const LONGEST_NUMBER: usize = 19;
/// In a likely grid, fewer than one in this many values is part of a repeat.
const VALUES_PER_REPEAT: usize = 10;
/// An id or a label may put this many more spaces beside a grid that has spaces for empty cells.
const MOST_SPACES_BESIDE: usize = 2;
/// In the search for a run, a character that is no cell weighs as much as this many that are.
const TYPO_WEIGHT: isize = 2;
/// The fewest characters that the search finds of a grid. Typos near an end may cost it two rows.
const SHORTEST_FOUND: usize = 81 - 2 * 9;

/// Whether `grid` is a likely grid: it has enough clues, and few repeat in a row or a column.
pub(crate) fn is_likely(grid: &Grid) -> bool {
    grid.filled() >= FEWEST_CLUES && has_few_repeats(grid)
}

fn has_few_repeats(grid: &Grid) -> bool {
    let lines = |cell: Cell| [cell.row(), 9 + cell.column()].map(usize::from);
    let filled =
        || grid.iter().filter_map(|(cell, digit)| Some((lines(cell), usize::from(digit?.get()))));
    let mut counts = [[0_u8; 10]; 18];
    filled().for_each(|(lines, value)| lines.into_iter().for_each(|line| counts[line][value] += 1));
    let repeats =
        filled().filter(|(lines, value)| lines.iter().any(|&line| counts[line][*value] > 1));
    repeats.count() * VALUES_PER_REPEAT < grid.filled()
}

/// Whether `run`, which is a word, a line or a field, was meant as one grid.
#[inline]
pub(crate) fn resembles_grid(run: &[u8]) -> bool {
    if run.len() >= FEWEST_CELLS && all_cells(run) {
        let is_rule = run.iter().all(|&byte| byte == run[0] && b"_*xX".contains(&byte));
        return run.len() == 81 || !is_rule;
    }
    // Most long text is a hash or prose, and is told by its count of cells alone.
    let may_be_one = || {
        let cells = count_cells(run);
        let is_short = run.len() <= *NEARLY_81.end() || !run.is_ascii();
        cells >= FEWEST_CLUES - 1 && (is_short || cells * 4 > run.len() * 3)
    };
    run.len() >= SHORTEST_WITH_TYPOS
        && (has_pencil_marks(run) || (may_be_one() && Measure::of(run).is_a_grid()))
}

/// Whether `word` may be what is left of a grid, as `53..7....6` and `--3-2-6--9` may.
pub(crate) fn is_a_remnant(word: &[u8]) -> bool {
    word.len() >= 9 && Measure::of(word).is_a_remnant()
}

/// Whether `text` is just a long number, such as a seed, and not a grid that lost or gained cells
/// in one place.
pub(crate) fn is_mere_number(text: &[u8]) -> bool {
    let word = text.trim_ascii();
    text.len() != 81
        && word.len() != 81
        && word.iter().all(u8::is_ascii_digit)
        && !has_pencil_marks(word)
        && !Measure::of(word).placements().any(|grid| is_likely(&grid))
}

/// Whether `word` lists all candidates, or has HoDoKu's `+` before each cell that a player filled.
pub(crate) fn has_pencil_marks(word: &[u8]) -> bool {
    let signs = || word.windows(2).filter(|pair| matches!(pair, [b'+', b'1'..=b'9'])).count();
    let has_signs = || word.len() > 81 && count_cells(word) == 81 && 81 + signs() == word.len();
    (word.len() == ALL_CANDIDATES || has_signs()) && is_one_word(word)
}

/// Where the lines of `text` have most of a grid in one run, whatever has been typed into it.
pub(super) fn damaged_grids(text: &[u8]) -> impl Iterator<Item = Span> {
    let long_lines = lines(text).map(|line| line.text).filter(|line| line.len() >= SHORTEST_FOUND);
    let runs = long_lines.flat_map(|line| {
        // A line has spaces whatever the mark of its grid, so each is tried by itself.
        let beside_values = line.split(|byte| matches!(byte, b'1'..=b'9')).skip(1);
        let firsts = beside_values.filter_map(|part| Some(characters(part).next()?.0));
        let mark = commonest(firsts.filter(|&found| found != ' ' && may_be_own_mark(found)));
        [mark.map_or('.', |(mark, _)| mark), ' '].into_iter().flat_map(|mark| runs(line, mark))
    });
    let is_a_grid =
        |run: &&[u8]| run.len() >= SHORTEST_FOUND && Measure::of(run).is_most_of_a_grid();
    runs.filter(is_a_grid).map(|run| Span::of(text, run))
}

/// The stretches of `line` in which cells and `mark` outweigh all other characters.
fn runs(line: &[u8], mark: char) -> Vec<&[u8]> {
    let (mut found, mut start, mut end, mut weight, mut most) = (Vec::new(), 0, 0, 0, 0);
    for (character, bytes) in characters(line) {
        let after = Span::of(line, bytes).end();
        weight += if is_cell(bytes[0]) || character == mark { 1 } else { -TYPO_WEIGHT };
        if weight > most {
            (most, end) = (weight, after);
        } else if weight <= 0 || most - weight >= 9 * TYPO_WEIGHT {
            found.extend((end > start).then(|| &line[start..end]));
            (start, end, weight, most) = (after, after, 0, 0);
        }
    }
    found.push(&line[start..end]);
    found
}

fn may_be_own_mark(character: char) -> bool {
    character == ' ' || !(is_separator(character) || u8::try_from(character).is_ok_and(is_cell))
}

/// The commonest of `characters` with its count, if that is enough for a mark.
fn commonest(characters: impl Iterator<Item = char>) -> Option<(char, usize)> {
    let mut all = Vec::from_iter(characters);
    all.sort_unstable();
    let most = all.chunk_by(PartialEq::eq).max_by_key(|alike| alike.len())?;
    (most.len() >= FEWEST_MARKS_IN_A_PART).then(|| (most[0], most.len()))
}

/// A run of characters, each taken for one cell.
struct Measure<'a> {
    run: &'a [u8],
    /// The value of each character, or 0.
    values: Vec<u8>,
    filled: usize,
    /// The run's own mark for an empty cell, if it has that more often than the usual ones.
    mark: Option<char>,
    /// How many characters are neither a value nor a mark.
    typos: usize,
}

impl<'a> Measure<'a> {
    fn of(run: &'a [u8]) -> Self {
        let all = || characters(run).map(|(found, _)| found);
        let values = Vec::from_iter(all().map(|found| found.to_digit(10).unwrap_or(0) as u8));
        let filled = values.iter().filter(|&&value| value > 0).count();
        let usual = count_cells(run) - filled;
        let own = commonest(all().filter(|&found| may_be_own_mark(found)));
        let own = own.filter(|&(_, count)| count > OWN_MARKS_PER_USUAL * usual);
        let typos = values.len() - filled - own.map_or(usual, |(_, count)| count);
        Self { run, values, filled, mark: own.map(|(mark, _)| mark), typos }
    }

    fn is_a_grid(&self) -> bool {
        let (length, has_clues) = (self.values.len(), self.filled + self.typos >= FEWEST_CLUES);
        if self.mark != Some(' ') {
            let is_one_grid_long = length == 81 && count_cells(self.run) >= FEWEST_CLUES;
            let is_near = length >= SHORTEST_WITH_TYPOS && self.is_mostly_cells();
            let is_as_one = || is_near && (self.mark.is_none() || self.is_most_of_a_grid());
            return is_one_word(self.run) && (is_one_grid_long || is_as_one());
        }
        // `p7 ` or a quote beside a grid is no typo in it, so only its own length allows typos.
        let fits = length == 81 || (NEARLY_81.contains(&length) && self.typos == 0);
        // Numbers in a list, as in `12 345 6 78`, stand one space apart and do not line up.
        let has_gaps = length == 81 && self.run.windows(2).any(|pair| pair == b"  ");
        let has_marks = length - self.filled - self.typos >= FEWEST_OWN_MARKS;
        fits && has_clues && has_marks && self.is_mostly_cells() && (has_gaps || self.lines_up())
    }

    fn is_most_of_a_grid(&self) -> bool {
        // Numbers in wide columns line up by chance, so with spaces the length must fit too.
        let fits = self.mark != Some(' ') || self.values.len() <= *NEARLY_81.end();
        fits && self.filled + self.typos >= FEWEST_CLUES
            && self.is_mostly_cells()
            && self.lines_up()
    }

    fn is_a_remnant(&self) -> bool {
        let length = self.values.len();
        let is_a_number = || {
            let marks = self.run.iter().filter(|&&byte| is_cell(byte) && !byte.is_ascii_digit());
            marks.count() <= 1 && self.mark.is_none()
        };
        match self.mark {
            _ if !self.is_mostly_cells() => false,
            // `07.481920337Z`, or a seed of any length.
            _ if is_a_number() => length > LONGEST_NUMBER && self.lines_up(),
            None => has_digit(self.run) || self.run.contains(&b'.'),
            // `----7----` numbers a page.
            Some(_) => self.filled > 1 && (length >= FEWEST_CELLS || self.lines_up()),
        }
    }

    /// Whether the run has few typos, and any mark of its own is no separator.
    fn is_mostly_cells(&self) -> bool {
        // A short word such as `20240115T104107Z` must have no more than one.
        let length = self.values.len();
        let most_typos = if length < FEWEST_CELLS { 1 } else { length / CHARACTERS_PER_TYPO };
        // In `546 893 217` and `5 4 6  8 9 3` the groups have one length, and the gaps one or two.
        let is_regular = || {
            let start = self.values.iter().take_while(|&&value| value == 0).count();
            let stretches = self.values[start..].chunk_by(|one, next| (*one == 0) == (*next == 0));
            let inner = Vec::from_iter(stretches.map(|each| (each[0] == 0, each.len())));
            let kinds = distinct(inner[..inner.len().saturating_sub(1)].iter());
            inner.len() > 9 && kinds.len() <= 3 && kinds.get(1).is_some_and(|kind| kind.0)
        };
        self.typos <= most_typos && !(self.mark.is_some() && is_regular())
    }

    /// Whether few values repeat in the rows and columns, but for one row in which the run slipped.
    fn lines_up(&self) -> bool {
        self.placements().any(|grid| has_few_repeats(&grid))
    }

    /// The grids that the run gives if it lost or gained cells in one place. The rows before that
    /// place line up with its start, and those after it with its end.
    fn placements(&self) -> impl Iterator<Item = Grid> {
        let with_slip_in = |values: &[u8], damaged: usize| {
            let offset = |at: usize| match (at / 9 + 1).cmp(&damaged) {
                Ordering::Less => Some(at),
                Ordering::Equal => None,
                Ordering::Greater => (at + values.len()).checked_sub(81),
            };
            let value = |at: usize| offset(at).and_then(|at| values.get(at)).map_or(0, |own| *own);
            Grid { values: std::array::from_fn(value) }
        };
        let (step, beside) = match self.mark {
            // A short run is a grid's start or its end, since to leave out a row would leave too little.
            _ if self.values.len() < FEWEST_CELLS => (9 + 1, 0),
            Some(' ') => (1, MOST_SPACES_BESIDE),
            // `3251325741968…⇥2.5` starts in a garbled row, and ends in the next field.
            _ => (1, 9 - 1),
        };
        let slipped = (0..=9 + 1).step_by(step).map(move |row| with_slip_in(&self.values, row));
        slipped.chain((1..=beside).map(move |skip| with_slip_in(&self.values[skip..], 9 + 1)))
    }
}
