//! Decides which lines make the next grid of triplets.

use super::state::{Passage, Plain};
use crate::builder::GridBuilder;
use crate::container::cursor::Cursor;
use crate::detect::{ClassifiedLine, HALF_A_GRID};
use crate::diagnostic::fault::{DuplicateCause, Fault, Finding, Mend};
use crate::format::Style;
use crate::format::triplets::{self, Token};
use crate::format::word::FEWEST_CLUES;
use crate::options::Format;
use crate::record::{Family, Pause, RawRecord};
use crate::text::{OtherText, Span};

/// One triplet that is given twice is a slip. This many at the end are the start of another grid.
const FEWEST_IN_A_SECOND_GRID: usize = 3;
/// Rows and columns may count from 0 or from 1, so each has ten numbers.
const PLACES: usize = 100;
/// A grid with this many cells is a damaged solution, in which one typo makes one rival.
const NEARLY_WHOLE: usize = 71;

struct DataLine {
    tokens: Vec<Token>,
    /// Its place among the lines ahead.
    index: usize,
    /// The text, if any, between this line and the one before.
    title: Option<Span>,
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

fn is_text(line: &ClassifiedLine<'_>) -> bool {
    !line.may_be_triplets() || triplets::words(line.text).next().is_none()
}

impl Plain {
    pub(super) fn triplets(&self, cursor: &mut Cursor<'_>) -> Result<Passage, Pause> {
        let (window, first) = (cursor.window, cursor.lines.line(0));
        let is_first = cursor.grids_before == 0;
        if is_text(first) || (is_first && first.is_size()) {
            return Ok(Passage::Text(OtherText::TITLES));
        }
        let tokens = triplets::tokens(first.text, window);
        let count = first.count().filter(|_| is_first && tokens[0].numbers.is_none());
        let mut lines = vec![DataLine { tokens, index: 0, title: None }];
        let is_short = |line: &DataLine| line.tokens.len() < FEWEST_CLUES;
        let has_lines = self.dialect.has_triplet_lines;
        if !has_lines || (is_short(&lines[0]) && !self.dialect.is_forced) {
            let length = self.grid_length(&mut lines, cursor)?;
            lines.truncate(length);
            // Among grids of a line each, short lines are one grid only if they share no cell.
            let tokens =
                || lines.iter().flat_map(|line| &line.tokens).filter(|t| t.numbers.is_some());
            let places = Given::of(tokens()).count();
            let is_wrapped =
                lines.iter().all(is_short) && places > HALF_A_GRID && tokens().count() == places;
            lines.truncate(if has_lines && !is_wrapped { 1 } else { length });
        }
        let tokens: Vec<Token> = lines.iter().flat_map(|line| &line.tokens).copied().collect();
        // A size, or the number of triplets. Any other number may be a triplet that lost a digit.
        let is_followed_by_short = tokens.get(1).is_some_and(|next| next.span.len() < 3);
        if count.is_some_and(|count| {
            self.dialect.has_triplet_lines
                || (count <= 9 && !is_followed_by_short)
                || count == tokens.len() as u64 - 1
        }) {
            return Ok(Passage::Text(OtherText::TITLES));
        }
        let mut builder = triplets::build(&tokens, window);
        if let Some(finding) = several_grids(&lines, &tokens, &builder) {
            builder = GridBuilder::new(builder.numbering, builder.notation);
            builder.refuse(finding);
        } else {
            let titles = lines.iter().filter_map(|line| line.title);
            builder.faults.extend(
                titles.map(|at| Finding::at(at, Fault::TextAmongTriplets).mend(Mend::Stray)),
            );
        }
        let taken = lines[lines.len() - 1].index + 1;
        let span = cursor.lines.line(0).span.to(cursor.lines.line(taken - 1).span);
        let format = if has_lines && taken == 1 { Format::TripletLines } else { Format::Triplets };
        let is_regular = tokens.len() >= FEWEST_CLUES;
        Ok(Passage::Record(
            taken,
            RawRecord::single(span, builder, Style::of(format), Family::Triplets)
                .regular_if(is_regular),
            OtherText::NONE,
        ))
    }

    /// Adds the next line of triplets to `lines`, and says whether there was one.
    fn read_line(&self, lines: &mut Vec<DataLine>, cursor: &mut Cursor<'_>) -> Result<bool, Pause> {
        let (window, mut title) = (cursor.window, None);
        for index in lines[lines.len() - 1].index + 1.. {
            match self.own_line(cursor, index)? {
                None => break,
                Some(line) if is_text(line) => {
                    let text = line.text.trim_ascii();
                    title = title.or(triplets::words(text).next().map(|_| window.span(text)));
                }
                Some(line) => {
                    lines.push(DataLine {
                        tokens: triplets::tokens(line.text, window),
                        index,
                        title,
                    });
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// How many lines the grid takes. The next one starts where the cells start over: after a title,
    /// or once over half have been given, or with the first triplet's place after a whole grid.
    fn grid_length(
        &self,
        lines: &mut Vec<DataLine>,
        cursor: &mut Cursor<'_>,
    ) -> Result<usize, Pause> {
        let (mut given, first) = (Given::of(&lines[0].tokens), lines[0].tokens[0]);
        let mut length = 1;
        while length < lines.len() || self.read_line(lines, cursor)? {
            let DataLine { tokens, title, .. } = &lines[length];
            let [opening, next] = [first, tokens[0]].map(|token| cursor.window.slice(token.span));
            let opens_alike = match tokens[0].place() {
                Some(place) => first.place() == Some(place),
                None => tokens.len() == 1 && opening.starts_with(next),
            };
            if opens_alike && given.count() >= 81 {
                break;
            }
            let has_title = title.is_some();
            if has_title
                || tokens.iter().filter(|token| given.has(token)).count() * 2 > tokens.len()
            {
                let ahead = |lines: &[DataLine]| -> usize {
                    lines[length..].iter().map(|l| l.tokens.len()).take(81).sum()
                };
                while ahead(lines) < 81 && self.read_line(lines, cursor)? {}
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
}

/// The error for triplets that are more than one grid, of which a repair would remove all but one.
fn several_grids(lines: &[DataLine], tokens: &[Token], builder: &GridBuilder) -> Option<Finding> {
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
        let is_new = token.numbers.is_some() && !given.has(token);
        given.add(token);
        is_new
    };
    let last_new = tokens.iter().map(is_new).enumerate().filter(|&(_, is_new)| is_new).last()?.0;
    let second = tokens.get(last_new + 1..).filter(|rest| rest.len() >= FEWEST_IN_A_SECOND_GRID)?;
    let is_in_second = |rival: &&&Finding| rival.reading_order() >= second[0].span.start();
    let mut in_second = rivals.iter().filter(is_in_second);
    with_cause(in_second.next().filter(|_| in_second.next().is_some())?, DuplicateCause::SecondGrid)
}
