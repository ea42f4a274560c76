//! The grammar of a line of triplets.

use nom::Parser;
use nom::combinator::all_consuming;
use nom::sequence::preceded;

use crate::read::window::Window;
use crate::text::words::{PADDING, digit, is_in, run_of, split, with};
use crate::text::{Span, characters};

/// In bytes: room for three numbers and what stands between them.
const LONGEST_SPREAD: usize = 15;
/// `4 62`: a triplet with one space too many.
const LONGEST_BROKEN: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub(crate) span: Span,
    /// Row, column and value as written, or `None` if this is no triplet.
    pub(crate) numbers: Option<[u8; 3]>,
}

impl Token {
    /// Which of the hundred row and column pairs it names, whatever they count from.
    pub(crate) fn place(&self) -> Option<usize> {
        self.numbers.map(|[row, column, _]| usize::from(row * 10 + column))
    }
}

#[inline(always)]
const fn parts_triplets(character: char) -> bool {
    is_in(&const { with(PADDING, b",;") }, character)
}

pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    split(text, parts_triplets)
}

/// `462`.
#[inline(always)]
fn triplet(word: &[u8]) -> Option<[u8; 3]> {
    let (rest, numbers) = (digit, digit, digit).parse(word).ok()?;
    rest.is_empty().then_some(numbers.into())
}

/// `4 6 2` or `4,6,2`, from three words.
fn spread_triplet(text: &[u8]) -> Option<[u8; 3]> {
    let next = || preceded(run_of(parts_triplets), digit);
    all_consuming((digit, next(), next())).parse(text).ok().map(|(_, numbers)| numbers.into())
}

/// How many of the first `most` words are triplets, and how many words that was.
pub(crate) fn count_triplets(text: &[u8], most: usize) -> (usize, usize) {
    let is_triplet = words(text).take(most).map(|word| triplet(word).is_some());
    is_triplet.fold((0, 0), |(good, all), is_good| (good + usize::from(is_good), all + 1))
}

/// A triplet, or one that a single typo has spoilt.
pub(crate) fn resembles_triplet(word: &[u8]) -> bool {
    let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
    (digits >= 2 && characters(word).count() == 3) || is_spread(word)
}

/// Whether `text` is three short words, as in `4 6 2`.
pub(crate) fn is_spread(text: &[u8]) -> bool {
    text.len() <= LONGEST_SPREAD && words(text).count() == 3
}

pub(crate) fn tokens(line: &[u8], window: Window<'_>) -> Vec<Token> {
    let token = |word: &[u8]| Token { span: window.span(word), numbers: triplet(word) };
    let mut tokens = Vec::with_capacity(line.len() / 4 + 1);
    tokens.extend(words(line).map(token));
    if tokens.iter().all(|token| token.numbers.is_some()) {
        return tokens;
    }
    let is_short = |token: &Token| characters(window.slice(token.span)).nth(2).is_none();
    if tokens.len() > 1 && tokens.iter().all(is_short) {
        return spread_tokens(&tokens, window);
    }
    // `4 2` is one triplet with a space for a digit, and `4 62` one with a space too many.
    tokens.dedup_by(|next, earlier| {
        let joined = earlier.span.to(next.span);
        if joined.len() <= LONGEST_BROKEN {
            earlier.span = joined;
        }
        joined.len() <= LONGEST_BROKEN
    });
    tokens
}

/// Groups a line's numbers: by their brackets if they have any, and otherwise in threes. If they do
/// not come in threes, there is no telling where one was lost, and the line is one bad token.
fn spread_tokens(numbers: &[Token], window: Window<'_>) -> Vec<Token> {
    let token = |group: &[Token]| {
        let span = group[0].span.to(group[group.len() - 1].span);
        Token { span, numbers: spread_triplet(window.slice(span)).filter(|_| group.len() == 3) }
    };
    let in_one_bracket = |one: &Token, next: &Token| {
        let between = &window.text[one.span.end()..next.span.start()];
        !between.iter().any(|byte| b")]}".contains(byte))
    };
    match numbers.chunk_by(in_one_bracket).count() {
        1 if numbers.len().is_multiple_of(3) => numbers.chunks(3).map(token).collect(),
        _ => numbers.chunk_by(in_one_bracket).map(token).collect(),
    }
}
