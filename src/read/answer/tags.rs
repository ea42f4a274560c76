//! The tags that decide which part of a reply counts: those of a model's thoughts, and `<answer>`.

use std::borrow::Cow;

use memchr::memmem;

use crate::text::Span;

/// What opens a model's thoughts, and what ends them. `<think` also opens `<thinking>`.
const THOUGHTS: [[&str; 2]; 5] = [
    ["<think", "</think"],
    ["<seed:think", "</seed:think"],
    // Mistral.
    ["[THINK]", "[/THINK]"],
    // Kimi.
    ["◁think▷", "◁/think▷"],
    // gpt-oss, whose commentary channel comes between the two.
    ["<|channel|>analysis", "<|channel|>final"],
];

/// The text after an `<answer>` tag, up to its closing tag or else to the next such element.
pub(super) struct Element {
    pub(super) span: Span,
    pub(super) is_closed: bool,
}

/// `text` with blanks in place of all thoughts, which may be left unclosed.
pub(super) fn without_thoughts(text: &[u8]) -> Cow<'_, [u8]> {
    let mut counted = Cow::from(text);
    let find =
        |tag: &str, from: usize| memmem::find(&text[from..], tag.as_bytes()).map(|at| from + at);
    let may_have = |[open, _]: &[&str; 2]| memchr::memchr(open.as_bytes()[0], text).is_some();
    for [open, close] in THOUGHTS.into_iter().filter(may_have) {
        // Some chat templates open the first thoughts in the prompt, so that the reply only closes them.
        let (first, first_end) = (find(open, 0), find(close, 0));
        let starts_inside = first_end.is_some_and(|end| first.is_none_or(|start| end < start));
        let mut next = if starts_inside { Some(0) } else { first };
        while let Some(start) = next {
            let end = find(close, start).unwrap_or(text.len());
            counted.to_mut()[start..end].fill(b' ');
            next = find(open, end);
        }
    }
    counted
}

/// The `<answer>` elements of `text`, from the last to the first.
pub(super) fn answer_elements(mut text: &[u8]) -> impl Iterator<Item = Element> {
    std::iter::from_fn(move || {
        memchr::memchr(b'<', text)?;
        let start = memmem::rfind(text, b"<answer>")?;
        let end = memmem::find(&text[start..], b"</answer>").map(|length| start + length);
        let span = Span::new(start, end.unwrap_or(text.len()));
        text = &text[..start];
        Some(Element { span, is_closed: end.is_some() })
    })
}

/// Whether `text` has a tag that decides what counts.
pub(crate) fn has_answer_tags(text: &[u8]) -> bool {
    let mut tags = THOUGHTS.as_flattened().iter().chain(&["<answer>", "</answer>"]);
    tags.any(|tag| memmem::find(text, tag.as_bytes()).is_some())
}
