//! Which of the lines ahead make the next grid of triplets.

use super::grammar::Token;
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{DuplicateCause, Fault, Finding, Mend};
use crate::grid::FEWEST_CLUES;
use crate::read::plan::Dialect;
use crate::read::record::Pause;
use crate::text::Span;

/// Over half a grid: two runs of this many triplets cannot belong to one.
pub(crate) const HALF_A_GRID: usize = 40;
/// One triplet that is given twice is a slip. This many at the end are the start of another grid.
const FEWEST_IN_A_SECOND_GRID: usize = 3;
/// Rows and columns may count from 0 or from 1, so each has ten numbers.
const PLACES: usize = 100;
/// A grid with this many cells is a damaged solution, in which one typo makes one rival.
const NEARLY_WHOLE: usize = 71;

pub(crate) struct DataLine {
    pub(crate) tokens: Vec<Token>,
    /// Its place among the lines ahead.
    pub(crate) index: usize,
    /// The text, if any, between this line and the one before.
    pub(crate) title: Option<Span>,
}

/// The places that a grid has named so far.
struct Given([bool; PLACES]);

impl Given {
    fn of<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> Self {
        let mut given = Self([false; PLACES]);
        tokens.into_iter().for_each(|token| given.add(token));
        given
    }

    fn add(&mut self, token: &Token) {
        token.place().into_iter().for_each(|place| self.0[place] = true);
    }

    fn count(&self) -> usize {
        self.0.iter().filter(|&&named| named).count()
    }

    fn has(&self, token: &Token) -> bool {
        token.place().is_some_and(|place| self.0[place])
    }
}

/// Adds the next line of triplets to those given, and says whether there was one.
type ReadLine<'a> = &'a mut dyn FnMut(&mut Vec<DataLine>) -> Result<bool, Pause>;

/// The lines of the grid that starts with `first`.
pub(crate) fn grid_lines(
    first: DataLine,
    dialect: Dialect,
    text: &[u8],
    read_line: ReadLine<'_>,
) -> Result<Vec<DataLine>, Pause> {
    let mut lines = vec![first];
    let is_short = |line: &DataLine| line.tokens.len() < FEWEST_CLUES;
    if dialect.has_triplet_lines && (dialect.is_forced || !is_short(&lines[0])) {
        return Ok(lines);
    }
    let length = grid_length(&mut lines, text, read_line)?;
    lines.truncate(length);
    // Among grids of a line each, short lines are one grid only if they share no cell.
    let tokens = || lines.iter().flat_map(|line| &line.tokens).filter(|t| t.triplet.is_ok());
    let places = Given::of(tokens()).count();
    let is_wrapped =
        lines.iter().all(is_short) && places > HALF_A_GRID && tokens().count() == places;
    lines.truncate(if dialect.has_triplet_lines && !is_wrapped { 1 } else { length });
    Ok(lines)
}

/// Whether `count`, the first of an input's `tokens`, is a size or the number of triplets. Any other
/// number may be a triplet that lost a digit.
pub(crate) fn is_a_count(count: u64, tokens: &[Token], dialect: Dialect) -> bool {
    let is_followed_by_short = tokens.get(1).is_some_and(|next| next.span.len() < 3);
    dialect.has_triplet_lines
        || (count <= 9 && !is_followed_by_short)
        || count == tokens.len() as u64 - 1
}

/// How many lines the grid takes. The next one starts where the cells start over: after a title,
/// or once over half have been given, or with the first triplet's place after a whole grid.
fn grid_length(
    lines: &mut Vec<DataLine>,
    text: &[u8],
    read_line: ReadLine<'_>,
) -> Result<usize, Pause> {
    let (mut given, first) = (Given::of(&lines[0].tokens), lines[0].tokens[0]);
    let mut length = 1;
    while length < lines.len() || read_line(lines)? {
        let DataLine { tokens, title, .. } = &lines[length];
        let [opening, next] = [first, tokens[0]].map(|token| token.span.slice(text));
        let opens_alike = match tokens[0].place() {
            Some(place) => first.place() == Some(place),
            None => tokens.len() == 1 && opening.starts_with(next),
        };
        if opens_alike && given.count() >= 81 {
            break;
        }
        let has_title = title.is_some();
        if has_title || tokens.iter().filter(|token| given.has(token)).count() * 2 > tokens.len() {
            let ahead = |lines: &[DataLine]| -> usize {
                lines[length..].iter().map(|l| l.tokens.len()).take(81).sum()
            };
            while ahead(lines) < 81 && read_line(lines)? {}
            let ahead = lines[length..].iter().flat_map(|line| &line.tokens).take(81);
            let repeats = ahead.filter(|token| given.has(token)).count();
            if (repeats > 0 && has_title) || repeats.min(given.count()) > HALF_A_GRID {
                break;
            }
        }
        lines[length].tokens.iter().for_each(|token| given.add(token));
        length += 1;
    }
    Ok(length)
}

/// The error for triplets that are more than one grid, of which a repair would remove all but one.
pub(crate) fn several_grids(
    lines: &[DataLine],
    tokens: &[Token],
    builder: &GridBuilder,
) -> Option<Finding> {
    let rivals: Vec<&Finding> = builder.faults.iter().filter(|f| f.mend == Mend::Rival).collect();
    let with_cause = |finding: &Finding, cause: DuplicateCause| {
        let fault = Fault::Duplicate { cell: *finding.cells.first()?, cause };
        Some(Finding { fault, ..finding.clone() })
    };
    let first_rival = rivals.first()?;
    let is_a_puzzle = |line: &DataLine| {
        line.tokens.len() > 9 && Given::of(&line.tokens).count() == line.tokens.len()
    };
    let enough = if builder.grid.filled() >= NEARLY_WHOLE { FEWEST_IN_A_SECOND_GRID } else { 1 };
    if rivals.len() >= enough && lines.get(..2).is_some_and(|two| two.iter().all(is_a_puzzle)) {
        return with_cause(first_rival, DuplicateCause::SparseLines);
    }
    let mut given = Given([false; PLACES]);
    let is_new = |token: &Token| {
        let is_new = token.triplet.is_ok() && !given.has(token);
        given.add(token);
        is_new
    };
    let last_new = tokens.iter().map(is_new).enumerate().filter(|&(_, is_new)| is_new).last()?.0;
    let second = tokens.get(last_new + 1..).filter(|rest| rest.len() >= FEWEST_IN_A_SECOND_GRID)?;
    let is_in_second = |rival: &&&Finding| rival.reading_order() >= second[0].span.start();
    let mut in_second = rivals.iter().filter(is_in_second);
    with_cause(in_second.next().filter(|_| in_second.next().is_some())?, DuplicateCause::SecondGrid)
}
