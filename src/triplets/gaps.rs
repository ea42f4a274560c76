//! The text between the triplets of a mended grid. Where a slip was, it is made like the rest.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::grammar::triplet_words;
use crate::text::{Span, count_line_ends, line_end};

const OPENING: &[u8] = b"([{\"'";
const CLOSING: &[u8] = b")]}\"'";

/// A place where triplets are added or text is removed, between two triplets that stay.
pub(super) struct Slip {
    /// The numbers of the gaps that it has in the output. Gap 0 is before the first triplet.
    gaps: RangeInclusive<usize>,
    /// The gaps that it has in the input, around the text that is removed.
    typed: Vec<Span>,
}

impl Slip {
    /// The slips in the grid at `span`. `triplets` has the span of each one that stays, in order.
    pub(super) fn all(triplets: &[Option<Span>], mut removed: &[Span], span: Span) -> Vec<Self> {
        let kept = (0..).zip(triplets).filter_map(|(index, own)| Some((index, (*own)?)));
        let (mut slips, mut first, mut start) = (Vec::new(), 0, span.start());
        for (index, next) in kept.chain([(triplets.len(), Span::at(span.end()))]) {
            let count = removed.iter().take_while(|each| each.start() < next.start()).count();
            let own = removed.split_off(..count).unwrap_or_default();
            if index > first || count > 0 {
                let starts = [start].into_iter().chain(own.iter().map(|each| each.end()));
                let ends = own.iter().chain([&next]).map(|each| each.start());
                let typed = starts.zip(ends).map(|(start, end)| Span::new(start, end)).collect();
                slips.push(Self { gaps: first..=index, typed });
            }
            (first, start) = (index + 1, next.end());
        }
        slips
    }
}

/// The text of one grid of triplets.
pub(super) struct Gaps<'a> {
    pub(super) text: &'a [u8],
    pub(super) span: Span,
    /// What parts two triplets if no two that stay stand side by side.
    pub(super) fallback: &'static [u8],
}

impl<'a> Gaps<'a> {
    /// The text before each of `triplets`, and after the last.
    pub(super) fn around(&self, triplets: &[Option<Span>], slips: &[Slip]) -> Vec<Cow<'a, [u8]>> {
        let between = |pair: &[Option<Span>]| {
            Some(Span::new(pair[0]?.end(), pair[1]?.start()).slice(self.text))
        };
        let mut sound: Vec<Option<&[u8]>> =
            [None].into_iter().chain(triplets.windows(2).map(between)).chain([None]).collect();
        slips.iter().for_each(|slip| sound[slip.gaps.clone()].fill(None));
        let mut gaps: Vec<Cow<'a, [u8]>> =
            sound.iter().map(|gap| gap.unwrap_or_default().into()).collect();
        if !slips.is_empty() {
            let pattern = Pattern::new(&sound, self.fallback);
            slips.iter().for_each(|slip| self.mend(slip, &pattern, &mut gaps));
        }
        gaps
    }

    /// Fills the `gaps` of `slip` by `pattern`, and keeps each typed gap that says more than that.
    fn mend(&self, slip: &Slip, pattern: &Pattern<'a, '_>, gaps: &mut [Cow<'a, [u8]>]) {
        let (before, after) = (&self.text[..self.span.start()], &self.text[self.span.end()..]);
        let last = gaps.len() - 1;
        for index in slip.gaps.clone() {
            // A slip at either end may have taken a bracket along, as in `x(0,0,5)`.
            gaps[index] = match index {
                0 if !before.ends_with(pattern.opening()) => pattern.opening().into(),
                _ if index == last && !after.starts_with(pattern.closing()) => {
                    pattern.closing().into()
                }
                _ if index == 0 || index == last => Cow::default(),
                _ => pattern.gap(index),
            };
        }
        let inner = Vec::from_iter(slip.gaps.clone().filter(|&index| index > 0 && index < last));
        let breaks = Vec::from_iter(inner.iter().copied().filter(|&at| is_break(&gaps[at])));
        let places = if breaks.is_empty() { inner } else { breaks };
        let mut kept: Vec<(usize, &[u8])> = Vec::new();
        for (number, typed) in slip.typed.iter().map(|span| span.slice(self.text)).enumerate() {
            let is_outer = number == 0 || number == slip.typed.len() - 1;
            // A line that was typed twice has its comment or its label twice.
            let is_a_copy = pattern.sound.contains(&Some(typed))
                || kept.iter().any(|(_, earlier)| *earlier == typed)
                || after.starts_with(typed.trim_ascii_end());
            let is_needed = match has_words(typed) {
                true => !is_a_copy,
                false => {
                    let is_first_break = is_outer && is_break(typed) && kept.is_empty();
                    is_first_break && !pattern.has_lines() && !places.is_empty()
                }
            };
            // Where a line is lost, a comment ends the line above, and a label starts that below.
            let goes_first = number == 0 && (slip.typed.len() > 1 || line_end(typed) == 0);
            let place = if goes_first { places.first() } else { places.last() };
            kept.extend(is_needed.then_some((*place.unwrap_or(slip.gaps.end()), typed)));
        }
        for at_one_place in kept.chunk_by(|one, next| one.0 == next.0) {
            gaps[at_one_place[0].0] =
                at_one_place.iter().flat_map(|each| each.1).copied().collect();
        }
    }
}

/// What the sound gaps of a grid show about the others.
struct Pattern<'a, 's> {
    sound: &'s [Option<&'a [u8]>],
    /// The commonest gap.
    usual: &'a [u8],
    /// After how many triplets the gaps recur, as they do after nine if each row has a line.
    period: Option<usize>,
}

impl<'a, 's> Pattern<'a, 's> {
    fn new(sound: &'s [Option<&'a [u8]>], fallback: &'a [u8]) -> Self {
        let are_alike = |(one, other): (&Option<&[u8]>, &Option<&[u8]>)| {
            one.zip(*other).is_none_or(|(one, other)| {
                one == other || (is_break(one) && count_line_ends(one) == count_line_ends(other))
            })
        };
        let recurs = |&period: &usize| {
            let alike =
                |first: usize| sound.iter().skip(first).step_by(period).filter(|gap| gap.is_some());
            (0..period).all(|first| alike(first).zip(alike(first).skip(1)).all(are_alike))
        };
        let mut pattern =
            Self { sound, usual: fallback, period: (1..sound.len() / 2).find(recurs) };
        let plain = sound.iter().flatten().copied().filter(|gap| pattern.is_plain(gap));
        pattern.usual = plain.max_by_key(|gap| pattern.count(gap)).unwrap_or(fallback);
        pattern
    }

    fn count(&self, gap: &[u8]) -> usize {
        self.sound.iter().filter(|each| **each == Some(gap)).count()
    }

    /// Whether `gap` may be copied: it has no comment or label that belongs to its own line.
    fn is_plain(&self, gap: &[u8]) -> bool {
        !has_words(gap) || self.count(gap) > 1
    }

    /// Whether the pattern says where the lines break.
    fn has_lines(&self) -> bool {
        self.period.is_some() && self.sound.iter().flatten().any(|gap| is_break(gap))
    }

    /// The gap that belongs before the triplet with this `index`.
    fn gap(&self, index: usize) -> Cow<'a, [u8]> {
        let Some(period) = self.period else { return self.usual.into() };
        let mut alike = self.sound.iter().skip(index % period).step_by(period).flatten().copied();
        match (alike.clone().find(|gap| self.is_plain(gap)), alike.find(|gap| is_break(gap))) {
            (Some(plain), _) => plain.into(),
            (None, Some(worded)) => {
                let line_end: &[u8] = if worded.contains(&b'\r') { b"\r\n" } else { b"\n" };
                [self.closing(), line_end, self.opening()].concat().into()
            }
            (None, None) => self.usual.into(),
        }
    }

    /// The brackets and quotes before each triplet.
    fn opening(&self) -> &'a [u8] {
        let length = self.usual.iter().rev().take_while(|byte| OPENING.contains(byte)).count();
        &self.usual[self.usual.len() - length..]
    }

    /// The brackets and quotes after each triplet.
    fn closing(&self) -> &'a [u8] {
        &self.usual[..self.usual.iter().take_while(|byte| CLOSING.contains(byte)).count()]
    }
}

fn is_break(gap: &[u8]) -> bool {
    count_line_ends(gap) > 0
}

/// Whether `gap` holds a comment or a label, and not just a sign that is left of a slip.
fn has_words(gap: &[u8]) -> bool {
    triplet_words(gap).any(|word| word.len() > 1 || word[0].is_ascii_alphanumeric())
}
