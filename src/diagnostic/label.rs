//! Places in the input, as callers see them.

use std::ops::Range;

use crate::grid::{Cell, Digit};
use crate::text::{Locator, Span, characters};

/// A stretch of the input and some text that goes with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The line on which the stretch starts, from 1.
    pub line: u64,
    /// The column at which the stretch starts, in characters from 1.
    pub column: usize,
    /// The stretch's length in characters; 0 for a place between two.
    pub length: usize,
    /// A remark on the stretch or, in a [`Fix`], what replaces it.
    pub text: String,
    /// The stretch in bytes of UTF-8, counted after any byte-order mark.
    pub bytes: Range<u64>,
}

impl Label {
    pub(super) fn new(span: Span, text: String, locator: &mut Locator<'_>) -> Self {
        let position = locator.locate(span.start());
        let length = characters(span.slice(locator.text)).count();
        let bytes = position.byte..position.byte + span.len() as u64;
        Self { line: position.line, column: position.column, length, text, bytes }
    }
}

/// What would remove an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// Replacements in the input, each with its [`bytes`](Label::bytes). Those of one input never
    /// overlap: apply them last to first.
    pub edits: Vec<Label>,
    /// The values that the edits give to cells.
    pub values: Vec<(Cell, Digit)>,
    /// Command-line arguments to read the input with.
    pub args: Vec<String>,
}
