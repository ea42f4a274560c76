//! What a message is made of, and the phrases that many share.

use std::borrow::Cow;

use crate::diagnostic::fault::{FieldName, LabelKind};
use crate::diagnostic::problem::Problem;
use crate::grid::{Cell, Region, RegionKind};
use crate::options::{Audience, Numbering};
use crate::text::{Span, plural, printable};

/// The most field names that a message lists. A table may have hundreds of columns.
const MOST_LISTED_FIELDS: usize = 30;

/// Puts findings about `text` into words.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) numbering: Numbering,
    pub(crate) audience: Audience,
}

/// The words for one finding: its message, its help and its label.
pub(crate) struct Worded {
    pub(crate) problem: Problem,
    pub(in crate::diagnostic) help: Cow<'static, str>,
    /// The text of the label at the fault's own place.
    pub(super) label: Cow<'static, str>,
}

impl Problem {
    /// Starts the words for this problem, with `label` as the text at its place in the input.
    pub(super) fn label(self, label: impl Into<Cow<'static, str>>) -> Worded {
        Worded { problem: self, label: label.into(), help: "".into() }
    }
}

impl Worded {
    pub(super) fn help(self, help: impl Into<Cow<'static, str>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

impl Wording<'_> {
    pub(in crate::diagnostic) fn label_text(self, kind: LabelKind, worded: &Worded) -> String {
        match kind {
            LabelKind::Fault => worded.label.to_string(),
            LabelKind::FromHereOn => "from here on".to_owned(),
            LabelKind::FirstGiven => "first given here".to_owned(),
            LabelKind::Place(cell) => self.cell(cell),
            LabelKind::ShouldBe(Some(digit)) => format!("should be {digit}"),
            LabelKind::ShouldBe(None) => "should be empty".to_owned(),
            LabelKind::MissingAfter => "missing after this".to_owned(),
            LabelKind::FirstEmpty => "the first empty cell".to_owned(),
            LabelKind::Empty => "empty".to_owned(),
            LabelKind::Solution => "the solution".to_owned(),
            LabelKind::Clue(None) => "the clue".to_owned(),
            LabelKind::Clue(Some(digit)) => format!("the clue is {digit}"),
        }
    }

    pub(super) fn slice(&self, span: Span) -> &[u8] {
        span.slice(self.text)
    }

    pub(super) fn cell(self, cell: Cell) -> String {
        let mut text = String::new();
        self.push_cell(cell, &mut text);
        text
    }

    pub(super) fn push_cell(self, cell: Cell, text: &mut String) {
        for (name, number) in ["row ", ", column "].into_iter().zip(self.numbering.numbers(cell)) {
            text.push_str(name);
            text.push(char::from(b'0' + number));
        }
    }

    /// Names a region. A block is named by its place, such as top-left, which needs no counting.
    pub(super) fn region(self, region: Region) -> String {
        let index = region.index();
        match region.kind() {
            RegionKind::Block if index == 4 => "the centre block".to_owned(),
            RegionKind::Block => {
                let down = ["top", "middle", "bottom"][usize::from(index / 3)];
                let across = ["left", "middle", "right"][usize::from(index % 3)];
                format!("the {down}-{across} block")
            }
            kind => format!("{} {}", kind.name(), index + self.numbering.first(kind)),
        }
    }
}

pub(super) fn cells(count: usize) -> String {
    plural(count, "cell")
}

/// Joins `items` as `a`, `a and b` or `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Lists the `names` of fields, each in backticks.
pub(super) fn fields(names: &[FieldName]) -> String {
    let quote = |name: &FieldName| format!("`{}`", printable(name.as_bytes()));
    let shown = names.iter().take(MOST_LISTED_FIELDS).map(quote);
    listed(shown.chain((names.len() > MOST_LISTED_FIELDS).then(|| "more".to_owned())))
}
