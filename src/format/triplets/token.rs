//! The grammar of a line of triplets.

use nom::Parser;
use nom::character::complete::satisfy;
use nom::combinator::all_consuming;

use crate::format::Piece;
use crate::text::words::{Parsed, before_comment, has_digit, has_prose, is_padding, number, split};
use crate::text::{Span, characters};

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) span: Span,
    /// Row, column and value as written, or `None` if this is no triplet.
    pub(super) numbers: Option<[u8; 3]>,
}

impl Token {
    /// Which of the hundred row and column pairs it names, whatever they count from.
    pub(super) fn place(&self) -> Option<usize> {
        self.numbers.map(|[row, column, _]| usize::from(row * 10 + column))
    }
}

pub(super) enum TripletLine {
    /// Nothing, a comment or a drawn rule.
    Empty,
    /// A title or a caption.
    Text(Span),
    Tokens(Vec<Token>),
}

pub(super) const fn parts_triplets(character: char) -> bool {
    is_padding(character) || matches!(character, ',' | ';')
}

fn digit(input: &[u8]) -> Parsed<'_, u8> {
    satisfy(|found| found.is_ascii_digit()).map(|found| found as u8 - b'0').parse(input)
}

fn triplet(word: &[u8]) -> Option<[u8; 3]> {
    all_consuming((digit, digit, digit)).parse(word).ok().map(|(_, numbers)| numbers.into())
}

/// A triplet, or one that a single typo has spoilt.
pub(super) fn resembles_triplet(word: &[u8]) -> bool {
    let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
    (digits >= 2 && characters(word).count() == 3) || is_spread(word)
}

/// Whether `text` is three short words, as in `4 6 2`.
pub(super) fn is_spread(text: &[u8]) -> bool {
    text.len() < 16 && split(text, parts_triplets).count() == 3
}

pub(super) fn parse_line(line: &[u8], piece: Piece<'_>) -> TripletLine {
    let line = before_comment(line, 3);
    let mut tokens = Vec::with_capacity(line.len() / 4 + 1);
    for word in split(line, parts_triplets) {
        tokens.push(Token { span: piece.span(word), numbers: triplet(word) });
    }
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
        return TripletLine::Empty;
    };
    let whole = first.span.to(last.span);
    let good = tokens.iter().filter(|token| token.numbers.is_some()).count();
    if good == tokens.len() {
        return TripletLine::Tokens(tokens);
    }
    if !has_digit(line) && !characters(line).any(|(found, _)| found.is_alphanumeric()) {
        return TripletLine::Empty;
    }
    if good < 2 && (has_prose(line) || !has_digit(line)) {
        return TripletLine::Text(whole);
    }
    let is_short = |token: &Token| characters(token.span.slice(piece.text)).nth(2).is_none();
    if tokens.len() > 1 && tokens.iter().all(is_short) {
        let digits: Option<Vec<u8>> = split(line, parts_triplets)
            .map(|word| number(word).filter(|&value: &u8| value <= 9))
            .collect();
        let numbers = digits.and_then(|digits| digits.try_into().ok());
        return TripletLine::Tokens(vec![Token { span: whole, numbers }]);
    }
    // `4 2` is one triplet with a space for a digit, and `4 62` one with a space too many.
    tokens.dedup_by(|next, earlier| {
        let joined = earlier.span.to(next.span);
        let is_one = joined.end() - joined.start() <= 4;
        if is_one {
            earlier.span = joined;
        }
        is_one
    });
    TripletLine::Tokens(tokens)
}
