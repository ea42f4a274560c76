//! The text in memory that a reader works on, with the options.

use super::record::NoItem;
use crate::options::{Format, Options};
use crate::text::Span;

/// Detection sees this many lines, blank ones and comments aside, from the first that may be data.
pub(crate) const HEAD_LINES: usize = 120;

/// What a run reads an input for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To check its grids, or to write them.
    Grids,
    /// To hold it to a reference, so that a field of text is one answer.
    Answers,
    /// To move its cells while the other fields stay, so that one which describes a grid would go stale.
    Moving,
    /// To hold other grids to it. It is then never changed.
    Reference,
}

/// The part of an input that is in memory. Every span counts from its start.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    pub(crate) text: &'a [u8],
    /// Whether the input ends with this window.
    pub(crate) is_last: bool,
    pub(crate) options: &'a Options,
    /// How deeply the text is nested: 0 for an input, 1 for a field's text, 2 for a field in that.
    pub(crate) depth: u8,
    pub(crate) purpose: Purpose,
}

impl<'a> Window<'a> {
    pub(crate) const fn new(
        text: &'a [u8],
        is_last: bool,
        options: &'a Options,
        purpose: Purpose,
    ) -> Self {
        Self { text, is_last, options, depth: 0, purpose }
    }

    pub(crate) fn takes_answers(&self) -> bool {
        self.purpose == Purpose::Answers
    }

    /// The format that the caller chose. It applies to the input, and not to a field's text.
    pub(crate) fn forced_format(&self) -> Option<Format> {
        self.options.format.filter(|_| self.depth == 0)
    }

    /// Fails with `NeedsMore` unless the input ends with this window.
    pub(crate) fn expect_end(&self) -> Result<(), NoItem> {
        if self.is_last { Ok(()) } else { Err(NoItem::NeedsMore) }
    }

    pub(crate) fn span(&self, part: &[u8]) -> Span {
        Span::of(self.text, part)
    }

    /// The span from the first of `parts` to the last.
    pub(crate) fn span_of_all(&self, parts: &[&[u8]]) -> Option<Span> {
        Some(self.span(parts.first()?).to(self.span(parts.last()?)))
    }

    pub(crate) fn slice(&self, span: Span) -> &'a [u8] {
        span.slice(self.text)
    }
}
