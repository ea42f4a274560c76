//! A short, escaped copy of the lines that a diagnostic points at.
//!
//! miette never crops a line, prints control characters raw and panics on a label past column
//! 65,535. So it never sees the input, only this, which reports the true positions.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};
use unicode_width::UnicodeWidthStr;

use super::label::Label;
use crate::options::FULL_WIDTH;
use crate::text::{Span, characters, lines, printable};

/// Characters kept on each side of a label in a line that has to be cropped.
const CONTEXT: usize = 12;
const LONGEST_LABELLED: usize = 24;
const MOST_MARKS: usize = 9;
/// How many labels are shown if there are over `MOST_MARKS`. The drawn grid shows them better.
const SAMPLE_MARKS: usize = 2;
/// Two labels with no more lines than this between them are shown in one block.
const MOST_LINES_BETWEEN: u64 = 10;
/// The context that is left when the usual one does not fit.
const TIGHT_CONTEXT: usize = 4;
/// No more of a line than this is looked at, on either side of a label.
const MOST_BYTES_SCANNED: usize = 4 * FULL_WIDTH;

#[derive(Clone, Debug, Default)]
pub(super) struct Excerpt {
    name: String,
    text: String,
    /// Runs of consecutive lines in `text`, each with the true number of its first.
    blocks: Vec<(Range<usize>, u64)>,
    /// Each label with its place in `text`, and whether it is the diagnostic's first.
    marks: Vec<(Range<usize>, Label, bool)>,
}

/// A label in the input, and whether it is the diagnostic's first.
type Mark<'a> = (Span, &'a Label, bool);

impl Excerpt {
    pub(super) fn new(
        name: &str,
        input: &[u8],
        spans: &[Span],
        labels: &[Label],
        width: usize,
    ) -> Self {
        let shown = if labels.len() > MOST_MARKS { SAMPLE_MARKS } else { MOST_MARKS };
        let mut marks: Vec<Mark<'_>> = (spans.iter().zip(labels).take(shown).enumerate())
            .map(|(index, (&span, label))| (first_line(span, input), label, index == 0))
            .collect();
        marks.sort_by_key(|(span, ..)| span.start());
        marks.dedup_by(|(next, ..), (earlier, ..)| next.start() < earlier.end());
        let Some(last_line) = labels.iter().map(|label| label.line).max() else {
            return Self::default();
        };
        let room = width - last_line.to_string().len() - " │  ".chars().count();
        let last_column = labels.iter().map(|label| label.column).max().unwrap_or(0);
        let position = format!("[…:{last_line}:{last_column}]");
        let name = tail(name.as_bytes(), room.saturating_sub(position.len()));
        let mut excerpt = Self { name, ..Self::default() };
        let mut earlier: Option<Mark<'_>> = None;
        for mut on_line in marks.chunk_by(|one, next| one.1.line == next.1.line) {
            let mut joins = earlier.is_some_and(|earlier| {
                excerpt.push_lines_between(input, earlier, on_line[0], room)
            });
            while !on_line.is_empty() {
                let (line, count) = ShownLine::fitted(input, on_line, room);
                excerpt.push(line, &on_line[..count], joins);
                (earlier, joins) = (Some(on_line[count - 1]), false);
                on_line = &on_line[count..];
            }
        }
        excerpt
    }

    /// Shows the lines between two labels that are close, and says whether it did.
    fn push_lines_between(
        &mut self,
        input: &[u8],
        earlier: Mark<'_>,
        next: Mark<'_>,
        room: usize,
    ) -> bool {
        let between = next.1.line - earlier.1.line - 1;
        if between > MOST_LINES_BETWEEN {
            return false;
        }
        for line in lines(&input[earlier.0.end()..]).skip(1).take(between as usize) {
            self.text += &(head(line.text, room - 1) + "\n");
        }
        true
    }

    fn push(&mut self, line: ShownLine, marks: &[Mark<'_>], joins: bool) {
        let start = self.text.len();
        for (place, &(_, label, is_first)) in line.places.into_iter().zip(marks) {
            self.marks.push((start + place.start..start + place.end, label.clone(), is_first));
        }
        // The space keeps a label at the very end of the line from vanishing.
        self.text += &(line.text + " \n");
        match self.blocks.last_mut() {
            Some((block, _)) if joins => block.end = self.text.len(),
            _ => self.blocks.push((start..self.text.len(), marks[0].1.line)),
        }
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.marks.iter().map(|(place, label, is_first)| {
            let new = if *is_first {
                LabeledSpan::new_primary_with_span
            } else {
                LabeledSpan::new_with_span
            };
            new(Some(label.text.clone()), place.clone())
        })
    }
}

impl SourceCode for Excerpt {
    /// Fails for a span across two blocks, which is what makes miette draw them apart.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (start, end) = (span.offset(), span.offset() + span.len());
        let mut blocks = self.blocks.iter();
        let found = blocks.find(|(block, _)| block.contains(&start) && end < block.end);
        let (block, first_line) = found.ok_or(MietteError::OutOfBounds)?;
        let text = self.text.as_bytes();
        let from = memchr::memrchr(b'\n', &text[..start]).map_or(0, |at| at + 1);
        let to = memchr::memchr(b'\n', &text[end..]).map_or(text.len(), |at| end + at + 1);
        let count_lines = |range: Range<usize>| memchr::memchr_iter(b'\n', &text[range]).count();
        let mark = self.marks.iter().find(|(place, ..)| place.start == start);
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            &text[from..to],
            (from..to).into(),
            (first_line - 1) as usize + count_lines(block.start..from),
            mark.map_or(0, |(_, label, _)| label.column - 1),
            // miette joins two labels' lines only if these counts make them touch.
            count_lines(from..block.end),
        )))
    }
}

/// One line as it is shown, and where its labels are in it.
struct ShownLine {
    text: String,
    places: Vec<Range<usize>>,
}

impl ShownLine {
    /// The whole line if that fits `room`; otherwise a cropped one with as many marks as fit.
    fn fitted(input: &[u8], marks: &[Mark<'_>], room: usize) -> (Self, usize) {
        let whole = Self::new(input, marks, FULL_WIDTH);
        if whole.fits(marks, room) {
            return (whole, marks.len());
        }
        let attempts =
            (1..=marks.len()).rev().flat_map(|count| [(count, CONTEXT), (count, TIGHT_CONTEXT)]);
        attempts
            .map(|(count, context)| (Self::new(input, &marks[..count], context), count))
            .find(|(line, count)| line.fits(&marks[..*count], room))
            .unwrap_or_else(|| (Self::new(input, &marks[..1], 0), 1))
    }

    fn new(input: &[u8], marks: &[Mark<'_>], context: usize) -> Self {
        let mut line = Self { text: String::new(), places: Vec::new() };
        let mut done = None;
        for &(span, ..) in marks {
            line.text += &match done {
                None => tail(line_before(input, span.start()), context),
                Some(done) => middle_cut(&input[done..span.start()], context),
            };
            let start = line.text.len();
            line.text += &head(span.slice(input), context.max(LONGEST_LABELLED));
            line.places.push(start..line.text.len());
            done = Some(span.end());
        }
        let after = &input[done.unwrap_or(0)..];
        let rest_of_line = lines(&after[..after.len().min(MOST_BYTES_SCANNED)]).next();
        line.text += &head(rest_of_line.map_or(&[], |line| line.text), context);
        line
    }

    /// Whether the line and its labels fit `room`. miette draws a label's text four columns to the
    /// right of the middle of its place.
    fn fits(&self, marks: &[Mark<'_>], room: usize) -> bool {
        let label_end = |(place, (_, label, _)): (&Range<usize>, &Mark<'_>)| {
            let middle = self.text[..place.start].width() + self.text[place.clone()].width() / 2;
            middle + 4 + label.text.width()
        };
        self.text.width() < room
            && self.places.iter().zip(marks).map(label_end).all(|end| end <= room)
    }
}

fn first_line(span: Span, input: &[u8]) -> Span {
    let length = lines(span.slice(input)).next().map_or(0, |line| line.text.len());
    Span::new(span.start(), span.start() + length)
}

fn line_before(input: &[u8], end: usize) -> &[u8] {
    let near = &input[end.saturating_sub(MOST_BYTES_SCANNED)..end];
    &near[memchr::memrchr2(b'\n', b'\r', near).map_or(0, |at| at + 1)..]
}

/// Each character as it is shown. A tab is one space, so that columns are easy to count.
fn shown(text: &[u8]) -> impl Iterator<Item = String> {
    characters(text).map(|(found, bytes)| if found == '\t' { " ".into() } else { printable(bytes) })
}

/// As many of `pieces` as fit `width`, and then an ellipsis if there are more.
fn within(pieces: impl Iterator<Item = String>, mut width: usize) -> Vec<String> {
    let mut kept = Vec::new();
    for piece in pieces {
        let Some(left) = width.checked_sub(piece.width().max(1)) else {
            kept.push("…".to_owned());
            break;
        };
        width = left;
        kept.push(piece);
    }
    kept
}

fn head(text: &[u8], width: usize) -> String {
    within(shown(text), width).concat()
}

fn tail(text: &[u8], width: usize) -> String {
    let pieces: Vec<String> =
        shown(&text[text.len().saturating_sub(MOST_BYTES_SCANNED)..]).collect();
    within(pieces.into_iter().rev(), width).into_iter().rev().collect()
}

/// The text between two labels, with an ellipsis for its middle if it is long.
fn middle_cut(text: &[u8], context: usize) -> String {
    let side = if context > CONTEXT { context } else { TIGHT_CONTEXT };
    if text.len() <= 2 * side + 1 {
        return shown(text).collect();
    }
    head(text, side).trim_end_matches('…').to_owned() + &tail(text, side)
}
