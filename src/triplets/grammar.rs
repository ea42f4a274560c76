//! The grammar of a line of triplets, in nom. A triplet is a row, a column and a value.
//!
//! ```text
//! line    = spread+ | (packed | bad)*     separators stand between any two parts
//! packed  = digit digit digit             462
//! spread  = digit digit digit             4 6 2, or (4,6,2)
//! bad     = any other word                46, 4x2 or 4622
//! ```
//!
//! Separators are blanks, commas, semicolons, quotes, brackets and markup such as HTML tags.
//! [`parse_line`] never fails: text that is no triplet becomes a [`Token`] with a [`Reason`], and
//! parsing goes on after it. [`add_tokens`] then hands the tokens to the builder, which rejects
//! the bad ones. Any three digits parse: it is the builder that rejects a row or column out of
//! range (`962`), a cell given twice and a missing cell.

use nom::combinator::{all_consuming, consumed, recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many0_count, many1};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::builder::{GridBuilder, Triplet};
use crate::diagnostic::fault::Fault;
use crate::text::{Class, Span, characters, class_of, markup_length, number, run_length};

/// The most bytes in a spread triplet: room for three numbers and what stands between them.
const LONGEST_SPREAD: usize = 15;
/// The most bytes in a triplet that a space has split: `4 62` is one mistake, not two.
const LONGEST_BROKEN: usize = 4;
/// The most characters in a number of a spread triplet, which allows for one typo.
const LONGEST_NUMBER: usize = 2;

/// One part of a line: a triplet, or the reason why the text at `span` is none.
#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub(crate) span: Span,
    pub(crate) triplet: Result<Triplet, Reason>,
}

/// Why some text is no triplet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    /// Any text that is not three digits or three numbers, as in `46` or `4x2`.
    NotThreeDigits,
    /// Three numbers, of which one is no single digit, as in `4 6 12`.
    NumberOutOfRange,
}

/// The text that a parser refused, and why.
struct TripletError<'a> {
    span: &'a [u8],
    reason: Reason,
}

type Parsed<'a, T> = IResult<&'a [u8], T, TripletError<'a>>;

impl<'a> ParseError<&'a [u8]> for TripletError<'a> {
    fn from_error_kind(span: &'a [u8], _: ErrorKind) -> Self {
        Self { span, reason: Reason::NotThreeDigits }
    }

    fn append(_: &'a [u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

/// The tokens of `line`, which is a slice of `text`. Their spans count from the start of `text`.
pub(crate) fn parse_line(line: &[u8], text: &[u8]) -> Vec<Token> {
    let token = |parsed: Result<(&[u8], Triplet), TripletError<'_>>| match parsed {
        Ok((typed, triplet)) => Token { span: Span::of(text, typed), triplet: Ok(triplet) },
        Err(error) => Token { span: Span::of(text, error.span), triplet: Err(error.reason) },
    };
    if has_short_numbers(line)
        && let Ok((_, groups)) = spread_line(line)
    {
        return groups.into_iter().map(spread).map(token).collect();
    }
    let (mut tokens, mut rest) = (Vec::with_capacity(line.len() / 4 + 1), line);
    while let Ok((after, parsed)) = preceded(separators, packed_or_bad).parse(rest) {
        tokens.push(token(parsed));
        rest = after;
    }
    tokens
}

/// Adds each triplet to `builder`, and has it reject each token that is no triplet.
pub(super) fn add_tokens(mut builder: GridBuilder, tokens: &[Token]) -> GridBuilder {
    for &Token { span, triplet } in tokens {
        match triplet {
            Ok(triplet) => builder.add_triplet(triplet, span),
            Err(Reason::NotThreeDigits) => builder.reject_text(span, Fault::NotATriplet),
            Err(Reason::NumberOutOfRange) => builder.reject_text(span, Fault::TripletOutOfRange),
        }
    }
    builder
}

/// Parses a triplet such as `462`, or else gives the error for the word in its place.
#[inline(always)]
fn packed_or_bad(input: &[u8]) -> Parsed<'_, Result<(&[u8], Triplet), TripletError<'_>>> {
    let (rest, typed) = word(input)?;
    if let Ok((_, triplet)) = all_consuming(packed).parse(typed) {
        return Ok((rest, Ok((typed, triplet))));
    }
    let fits = |(after, _): &(&[u8], &[u8])| input.len() - after.len() <= LONGEST_BROKEN;
    let rest = preceded(separators, word).parse(rest).ok().filter(fits).map_or(rest, |next| next.0);
    Ok((rest, Err(TripletError::of(&input[..input.len() - rest.len()]))))
}

#[inline(always)]
fn packed(input: &[u8]) -> Parsed<'_, Triplet> {
    let triplet = |(row, column, value)| Triplet { row, column, value, column_offset: 1 };
    (digit, digit, digit).map(triplet).parse(input)
}

/// Whether `line` has several words, and at most one that a lost separator has made long.
fn has_short_numbers(line: &[u8]) -> bool {
    let mut long =
        triplet_words(line).filter(|word| characters(word).nth(LONGEST_NUMBER).is_some());
    match (long.next(), long.next()) {
        (None, _) => triplet_words(line).nth(1).is_some(),
        (Some(_), None) => triplet_words(line).nth(3).is_some(),
        _ => false,
    }
}

/// Splits a line of short numbers into groups that should each be a triplet: by brackets if it
/// has any, and otherwise in threes. If they do not come in threes, there is no telling where one
/// was lost, and the line is one group.
fn spread_line(line: &[u8]) -> Parsed<'_, Vec<&[u8]>> {
    let in_one_bracket = verify(separators, |gap: &[u8]| !gap.iter().any(|b| b")]}".contains(b)));
    let group = recognize((word, many0_count((in_one_bracket, word))));
    let groups = terminated(many1(preceded(separators, group)), separators);
    let (rest, mut groups) = all_consuming(groups).parse(line)?;
    if let [only] = groups[..]
        && triplet_words(only).count().is_multiple_of(3)
    {
        let three = recognize((word, separators, word, separators, word));
        (_, groups) = many1(preceded(separators, three)).parse(only)?;
    }
    Ok((rest, groups))
}

/// Parses `4 6 2` or `4,6,2`, which must be all of `group`.
fn spread(group: &[u8]) -> Result<(&[u8], Triplet), TripletError<'_>> {
    let gap = || verify(separators, |gap: &[u8]| !gap.is_empty());
    let triplet = (digit, gap(), digit, gap(), digit).map(|(row, gap, column, _, value)| Triplet {
        row,
        column,
        value,
        column_offset: 1 + gap.len() as u32,
    });
    let parsed = all_consuming(consumed(triplet)).parse(group);
    parsed.map(|(_, parsed)| parsed).map_err(|_| TripletError::of(group))
}

impl<'a> TripletError<'a> {
    fn of(span: &'a [u8]) -> Self {
        let is_number = |word| number::<i32>(word).is_some();
        let is_numbers = is_spread(span) && triplet_words(span).all(is_number);
        let reason = if is_numbers { Reason::NumberOutOfRange } else { Reason::NotThreeDigits };
        Self { span, reason }
    }
}

#[inline(always)]
fn digit(input: &[u8]) -> Parsed<'_, u8> {
    match input {
        [found @ b'0'..=b'9', rest @ ..] => Ok((rest, found - b'0')),
        _ => Err(nom::Err::Error(TripletError::from_error_kind(input, ErrorKind::Digit))),
    }
}

/// Parses any run of blanks, commas, semicolons, quotes, brackets and markup, even an empty one.
#[inline(always)]
fn separators(input: &[u8]) -> Parsed<'_, &[u8]> {
    let mut length = 0;
    loop {
        length += run_length(&input[length..], is_separator);
        match markup_length(&input[length..]) {
            0 => return Ok((&input[length..], &input[..length])),
            more => length += more,
        }
    }
}

/// Parses the text up to the next separator. Fails if that is empty.
#[inline(always)]
fn word(input: &[u8]) -> Parsed<'_, &[u8]> {
    let length = run_length(input, |found| !is_separator(found));
    let markup =
        (1..length).find(|&at| matches!(input[at], 0x1b | b'<') && markup_length(&input[at..]) > 0);
    match input.split_at(markup.unwrap_or(length)) {
        ([], _) => Err(nom::Err::Error(TripletError::from_error_kind(input, ErrorKind::Eof))),
        (word, rest) => Ok((rest, word)),
    }
}

#[inline(always)]
const fn is_separator(character: char) -> bool {
    matches!(class_of(character), Class::Blank | Class::Tab | Class::Delimiter | Class::Enclosure)
}

/// The words of `text`, between the separators of triplets.
pub(crate) fn triplet_words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let found;
        (text, found) = preceded(separators, word).parse(text).ok()?;
        Some(found)
    })
}

/// Looks at the first `most` words. Returns how many are triplets, and how many there were.
pub(crate) fn count_triplets(text: &[u8], most: usize) -> (usize, usize) {
    let is_triplet =
        triplet_words(text).take(most).map(|word| all_consuming(packed).parse(word).is_ok());
    is_triplet.fold((0, 0), |(good, all), is_good| (good + usize::from(is_good), all + 1))
}

/// Whether `word` is a triplet, or one that a single typo has spoilt.
pub(crate) fn resembles_triplet(word: &[u8]) -> bool {
    let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
    (digits >= 2 && characters(word).count() == 3) || is_spread(word)
}

/// Whether `text` is three short words, as in `4 6 2`.
pub(crate) fn is_spread(text: &[u8]) -> bool {
    text.len() <= LONGEST_SPREAD && triplet_words(text).count() == 3
}

impl Token {
    /// The token's row and column as one number from 0 to 99, whatever they count from.
    pub(crate) fn place(&self) -> Option<usize> {
        self.triplet.ok().map(|triplet| usize::from(triplet.row * 10 + triplet.column))
    }
}
