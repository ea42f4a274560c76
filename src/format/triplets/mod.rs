//! `triplets` and `triplet-lines`: which lines make a grid.

mod build;
mod token;

use super::{Layout, Piece, Record};
use crate::builder::GridBuilder;
use crate::diagnostic::problem::{Finding, Mend, Problem};
use crate::text::words::number;
use crate::text::{Span, lines};
use build::build;
use token::{Token, TripletLine, parse_line, resembles_triplet};

/// Over half a grid: two runs of this many triplets cannot belong to one.
const HALF: usize = 40;

struct DataLine {
    tokens: Vec<Token>,
    span: Span,
    /// The text, if any, between this line and the one before.
    title: Option<Span>,
}

fn data_lines(piece: Piece<'_>) -> impl Iterator<Item = DataLine> {
    let mut title = None;
    lines(piece.text).filter_map(move |line| match parse_line(line.text, piece) {
        TripletLine::Empty => None,
        TripletLine::Text(span) => {
            title = title.or(Some(span));
            None
        }
        TripletLine::Tokens(tokens) => {
            Some(DataLine { tokens, span: line.span, title: title.take() })
        }
    })
}

impl DataLine {
    /// The number, if the line is nothing but one that is no triplet.
    fn lone_number(&self, piece: Piece<'_>) -> Option<usize> {
        match self.tokens[..] {
            [Token { span, numbers: None }] => number(span.slice(piece.text)),
            _ => None,
        }
    }

    /// Whether this first line gives the size or the number of triplets that follow. Any other
    /// pair of digits may be a triplet that lost one.
    fn is_count(&self, following: usize, piece: Piece<'_>) -> bool {
        self.lone_number(piece).is_some_and(|count| count < 10 || count == following)
            || matches!(self.span.slice(piece.text).trim_ascii(), b"9 9" | b"9x9")
    }
}

/// The layout of triplets, if most of the words look like them.
pub(super) fn survey(head: Piece<'_>) -> Option<Layout> {
    let lines: Vec<DataLine> = data_lines(head).collect();
    let resembles = |token: &&Token| resembles_triplet(token.span.slice(head.text));
    let tokens = lines.iter().flat_map(|line| &line.tokens);
    let alike = tokens.clone().filter(resembles).count();
    if alike == 0 || alike * 2 < tokens.count() {
        return None;
    }
    let data = lines.iter().filter(|line| line.lone_number(head).is_none());
    let long = data.take(2).filter(|line| line.tokens.len() > HALF).count();
    Some(if long == 2 { Layout::TripletLines } else { Layout::Triplets })
}

pub(super) fn read_lines(piece: Piece<'_>, emit: &mut dyn FnMut(Record)) -> usize {
    let mut grids = piece.grids_before;
    for line in data_lines(piece) {
        if grids > 0 || line.lone_number(piece).is_none() {
            emit(Record::single(line.span, build(&line.tokens, piece)));
            grids += 1;
        }
    }
    piece.text.len()
}

pub(super) fn read_wrapped(piece: Piece<'_>, emit: &mut dyn FnMut(Record)) -> usize {
    let lines: Vec<DataLine> = data_lines(piece).collect();
    let mut rest = &lines[..];
    if let [first, others @ ..] = rest
        && piece.grids_before == 0
        && first.is_count(others.iter().map(|line| line.tokens.len()).sum(), piece)
    {
        rest = others;
    }
    let mut done = 0;
    while let Some(length) = grid_length(rest, piece.is_last)
        && let Some(grid) = rest.split_off(..length)
        && let Some((first, last)) = grid.first().zip(grid.last())
    {
        emit(Record::single(first.span.to(last.span), build_wrapped(grid, piece)));
        done = last.span.end();
    }
    if piece.is_last { piece.text.len() } else { done }
}

/// The places that a grid has named so far.
struct Given([bool; 100]);

impl Given {
    const fn new() -> Self {
        Self([false; 100])
    }

    fn add(&mut self, line: &DataLine) {
        line.tokens.iter().filter_map(Token::place).for_each(|place| self.0[place] = true);
    }

    fn count(&self) -> usize {
        self.0.iter().filter(|&&named| named).count()
    }

    fn repeats<'a>(&self, tokens: impl Iterator<Item = &'a Token>) -> usize {
        tokens.filter_map(Token::place).filter(|&place| self.0[place]).count()
    }
}

/// How many lines the first grid takes, or `None` if that depends on text still to come. A new
/// grid starts where the cells start over: after a title, or once over half have been given.
fn grid_length(lines: &[DataLine], is_last: bool) -> Option<usize> {
    let mut given = Given::new();
    for (index, line) in lines.iter().enumerate() {
        let starts_over = given.repeats(line.tokens.iter()) * 2 > line.tokens.len();
        if index > 0 && (starts_over || line.title.is_some()) {
            let ahead = || lines[index..].iter().flat_map(|line| &line.tokens).take(81);
            if !is_last && ahead().count() < 81 {
                return None;
            }
            let repeats = given.repeats(ahead());
            if (repeats > 0 && line.title.is_some()) || (repeats > HALF && given.count() > HALF) {
                return Some(index);
            }
        }
        given.add(line);
    }
    is_last.then_some(lines.len())
}

fn build_wrapped(lines: &[DataLine], piece: Piece<'_>) -> GridBuilder {
    let tokens: Vec<Token> = lines.iter().flat_map(|line| &line.tokens).copied().collect();
    let mut builder = build(&tokens, piece);
    if let Some(fault) = several_sparse_grids(lines, &builder) {
        return GridBuilder::unreadable(fault);
    }
    for title in lines.iter().skip(1).filter_map(|line| line.title) {
        let problem = Problem::Malformed("there is text among the triplets".to_owned());
        let fault = Finding::new(problem, "remove it, or start it with `#` to make it a comment");
        builder.faults.push(fault.label(title, "not triplets").mend(Mend::Stray));
    }
    builder
}

/// Lines that each range over the whole grid, and contradict each other, are a grid each.
fn several_sparse_grids(lines: &[DataLine], builder: &GridBuilder) -> Option<Finding> {
    let is_a_puzzle = |line: &DataLine| {
        let mut given = Given::new();
        given.add(line);
        line.tokens.len() > 9 && given.count() == line.tokens.len()
    };
    let rivals: Vec<_> = builder.faults.iter().filter(|fault| fault.mend == Mend::Rival).collect();
    // One typo makes one rival, but only in a grid that is otherwise nearly whole.
    let enough = if builder.grid.filled() > 70 { 3 } else { 1 };
    let help = "if each line is a grid of its own, pass `--from triplet-lines`";
    (rivals.len() >= enough && lines.get(..2)?.iter().all(is_a_puzzle))
        .then(|| Finding { help: help.into(), ..rivals[0].clone() }.mend(Mend::Impossible))
}
