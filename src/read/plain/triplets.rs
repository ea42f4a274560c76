//! Reads the next grid of triplets, which may start and end in the middle of a line.

use super::classified::ClassifiedLine;
use super::cursor::Cursor;
use super::state::{LineReading, Plain};
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::Fault;
use crate::grid::FEWEST_CLUES;
use crate::options::{Format, Style};
use crate::read::record::{Family, NoItem, RawRecord};
use crate::read::window::{Purpose, Window};
use crate::text::{Span, has_digit, is_blank, run_length};
use crate::triplets::boundary::{
    Before, Boundary, Spaced, TOKENS_IN_SIGHT, are_sparse_puzzles, is_one_grid, may_be_two_grids,
};
use crate::triplets::{Token, build_triplets, triplet_words};

fn is_text(line: &ClassifiedLine<'_>) -> bool {
    !line.may_be_triplets() || !has_digit(line.text)
}

/// Whether the part of `line` in `grid` has only blanks, commas and semicolons around its tokens.
/// A title amid the triplets is an error, and goes if that is repaired.
fn is_bare(line: &ClassifiedLine<'_>, grid: Span, window: Window<'_>) -> bool {
    let (all, whole) = (line.triplets(window), window.span(line.text));
    let own = all[all.partition_point(|token| token.span.start() < grid.start())..].iter();
    let own = own.map(|token| token.span).take_while(|span| span.end() <= grid.end());
    let starts = [whole.start().max(grid.start())].into_iter().chain(own.clone().map(Span::end));
    let ends = own.map(Span::start).chain([whole.end().min(grid.end())]);
    let is_plain = |(start, end): (usize, usize)| {
        let gap = window.slice(Span::new(start, end));
        run_length(gap, |found| is_blank(found) || matches!(found, ',' | ';')) == gap.len()
    };
    is_text(line) || (!line.has_aside && starts.zip(ends).all(is_plain))
}

fn build(tokens: &[Token], window: Window<'_>) -> GridBuilder {
    build_triplets(tokens, window.text, window.options, window.purpose == Purpose::Reference)
}

/// The tokens from the cursor on, read as they are needed.
#[derive(Default)]
struct TokenBuffer {
    tokens: Vec<Spaced>,
    /// The titles that stand between the tokens.
    titles: Vec<Span>,
    /// The index of the line that the next token is on.
    line: usize,
}

impl Plain {
    pub(crate) fn triplets(&self, cursor: &mut Cursor<'_>) -> Result<LineReading, NoItem> {
        let (window, first) = (cursor.window, cursor.lines.line(0));
        let is_first = cursor.grids_before == 0;
        if !self.is_mid_line && (is_text(first) || (is_first && first.is_size())) {
            return Ok(LineReading::Text);
        }
        let own = first.triplets(window);
        if own.is_empty() {
            return Ok(LineReading::Text);
        }
        let count = first.count().filter(|_| is_first && own[0].triplet.is_err());
        let is_a_line =
            self.dialect.has_triplet_lines && (self.dialect.is_forced || own.len() >= FEWEST_CLUES);
        let (tokens, builder) = match is_a_line {
            true => (own.to_vec(), build(own, window)),
            false => self.wrapped_grid(cursor)?,
        };
        if count.is_some_and(|count| self.is_a_count(count, &tokens)) {
            return Ok(LineReading::Text);
        }
        let end = tokens[tokens.len() - 1].span.end();
        let taken =
            (1..).find(|&count| cursor.lines.line(count - 1).span.end() >= end).unwrap_or(1);
        let last = cursor.lines.line(taken - 1);
        let on_line = last.triplets(window);
        let next = on_line.get(on_line.partition_point(|token| token.span.start() < end));
        // An opening bracket goes with the triplet after it.
        let before = |next: &Token| {
            let gap = &window.text[end..next.span.start()];
            end + gap.iter().position(|byte| b"([{".contains(byte)).unwrap_or(gap.len())
        };
        let span = Span::new(cursor.at, next.map_or(last.span.end(), before));
        let is_one_line = self.dialect.has_triplet_lines && taken == 1;
        let format = if is_one_line { Format::TripletLines } else { Format::Triplets };
        let is_bare_triplets =
            tokens.iter().all(|token| token.triplet.is_err() || token.span.len() <= 3)
                && builder.notation == Notation::Triplets
                && (0..taken)
                    .map(|index| cursor.lines.line(index))
                    .all(|line| is_bare(line, span, window));
        let is_regular = tokens.len() >= FEWEST_CLUES && next.is_none() && !self.is_mid_line;
        let record = RawRecord::single(span, builder, Style::of(format), Family::Triplets);
        let has_a_gap = (1..taken).any(|index| cursor.lines.has_empty_line_before(index));
        let may_hold_more = !is_a_line && may_be_two_grids(&tokens, has_a_gap);
        let record = RawRecord { is_bare_triplets, may_hold_more, ..record };
        Ok(LineReading::Record(taken, record.regular_if(is_regular), false))
    }

    /// The tokens and the grid that start at the cursor, on as many lines as they take.
    fn wrapped_grid(&self, cursor: &mut Cursor<'_>) -> Result<(Vec<Token>, GridBuilder), NoItem> {
        let (mut buffer, mut boundary, window) =
            (TokenBuffer::default(), Boundary::new(), cursor.window);
        let length = loop {
            let has_more = self.fill_buffer(&mut buffer, cursor)?;
            if let Some(length) = boundary.find(&buffer.tokens, !has_more) {
                break length;
            }
        };
        let spaced = &buffer.tokens[..length];
        let all: Vec<Token> = spaced.iter().map(|each| each.token).collect();
        let (lines, mut rest) =
            (spaced.chunk_by(|_, next| next.before == Before::Separator), &all[..]);
        let lines: Vec<&[Token]> = lines.filter_map(|line| rest.split_off(..line.len())).collect();
        // Among grids of a line each, short lines are one grid only beyond doubt.
        let is_wrapped = !self.dialect.has_triplet_lines
            || (lines.iter().all(|line| line.len() < FEWEST_CLUES) && is_one_grid(&all));
        let tokens = if is_wrapped { all.clone() } else { lines[0].to_vec() };
        let mut builder = build(&tokens, window);
        if is_wrapped && are_sparse_puzzles(&lines, &builder) {
            builder.refuse_as_sparse_lines();
        }
        let end = tokens[tokens.len() - 1].span.start();
        let is_readable = builder.is_readable;
        for title in buffer.titles.into_iter().filter(|title| title.start() < end && is_readable) {
            builder.reject_text(title, Fault::TextAmongTriplets);
        }
        Ok((tokens, builder))
    }

    /// Adds more tokens to `buffer`, and says whether there were any. A long line is added in
    /// parts.
    fn fill_buffer(
        &self,
        buffer: &mut TokenBuffer,
        cursor: &mut Cursor<'_>,
    ) -> Result<bool, NoItem> {
        let (window, mut before) = (cursor.window, Before::Separator);
        let from = buffer.tokens.last().map_or(cursor.at, |last| last.token.span.end());
        while let Some(line) = self.own_line(cursor, buffer.line)? {
            if buffer.line == 0 || !is_text(line) {
                let all = line.triplets(window);
                let new = &all[all.partition_point(|token| token.span.start() < from)..];
                for &token in new.iter().take(TOKENS_IN_SIGHT) {
                    buffer.tokens.push(Spaced { token, before });
                    before = Before::Separator;
                }
                if !new.is_empty() {
                    return Ok(true);
                }
            } else if triplet_words(line.text).next().is_some() && before < Before::Title {
                buffer.titles.push(window.span(line.text.trim_ascii()));
                before = Before::Title;
            }
            buffer.line += 1;
            let has_gap =
                cursor.lines.reach(buffer.line) && cursor.lines.has_gap_before(buffer.line);
            before = before.max(if has_gap { Before::Gap } else { Before::LineEnd });
        }
        Ok(false)
    }

    /// Whether `count`, the first of an input's `tokens`, is a size or the number of triplets. Any
    /// other number may be a triplet that lost a digit.
    fn is_a_count(&self, count: u64, tokens: &[Token]) -> bool {
        let is_followed_by_short = tokens.get(1).is_some_and(|next| next.span.len() < 3);
        self.dialect.has_triplet_lines
            || (count <= 9 && !is_followed_by_short)
            || count == tokens.len() as u64 - 1
    }
}
