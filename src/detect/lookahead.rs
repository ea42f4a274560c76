//! A window's lines, each classified once however far a container looks ahead.

use std::collections::VecDeque;

use super::comment::CommentWatch;
use super::line::{ClassifiedLine, Classifier, JSON_GLANCE, Kind};
use crate::format::Window;
use crate::text::words::{is_blank, run_of};
use crate::text::{OtherText, Span, line_end};

/// The blank lines, rules and comments before a line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gap {
    pub(crate) span: Span,
    pub(crate) other_text: OtherText,
    /// Where the first comment that holds a grid starts, and how many do.
    pub(crate) commented_grids: Option<(usize, u64)>,
}

impl Gap {
    pub(crate) fn note_comment(&mut self, watch: &mut CommentWatch, comment: Span, text: &[u8]) {
        if comment.len() > 0 {
            let grid = watch.take(comment.slice(text), comment.start());
            let commented_grids = grid.map(|start| (start, 1));
            self.join(Self { span: comment, other_text: OtherText::COMMENTS, commented_grids });
        }
    }

    /// Adds what a later gap holds.
    pub(crate) fn join(&mut self, later: Self) {
        self.other_text |= later.other_text;
        if let Some((start, count)) = later.commented_grids {
            self.commented_grids.get_or_insert((start, 0)).1 += count;
        }
    }
}

pub(crate) struct Lines<'a> {
    window: Window<'a>,
    classifier: Classifier,
    ahead: VecDeque<(Gap, ClassifiedLine<'a>)>,
    /// Where classifying goes on.
    next: usize,
    /// The gap that the window ends in, once that has been reached.
    last_gap: Option<Gap>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(window: Window<'a>, classifier: Classifier) -> Self {
        Self { window, classifier, ahead: VecDeque::new(), next: 0, last_gap: None }
    }

    /// Makes the text at `offset` come next, as `classifier` sees it.
    pub(crate) fn seek(&mut self, offset: usize, classifier: Classifier) {
        while self.ahead.front().is_some_and(|(_, line)| line.span.start() < offset) {
            self.ahead.pop_front();
        }
        match self.ahead.front_mut() {
            Some((gap, _)) if gap.span.start() == offset && self.classifier == classifier => {}
            Some((gap, line)) if line.span.start() == offset && self.classifier == classifier => {
                *gap = Gap { span: Span::at(offset), ..Gap::default() };
            }
            _ => {
                self.ahead.clear();
                (self.classifier, self.next, self.last_gap) = (classifier, offset, None);
            }
        }
    }

    /// Classifies up to the line at `index`, not counting blank ones. False if the window ends
    /// first, or JSON opens, after which there are no lines to speak of.
    pub(crate) fn reach(&mut self, index: usize) -> bool {
        while self.ahead.len() <= index
            && self.last_gap.is_none()
            && !matches!(self.ahead.back(), Some((_, ClassifiedLine { kind: Kind::Json, .. })))
        {
            self.classify_next();
        }
        index < self.ahead.len()
    }

    /// A line that has been [reached](Self::reach).
    pub(crate) fn line(&self, index: usize) -> &ClassifiedLine<'a> {
        &self.ahead[index].1
    }

    pub(crate) fn gap_before(&self, index: usize) -> Gap {
        self.ahead.get(index).map(|(gap, _)| *gap).or(self.last_gap).unwrap_or_default()
    }

    pub(crate) fn peek(&mut self, index: usize) -> Option<&ClassifiedLine<'a>> {
        self.reach(index).then(|| self.line(index))
    }

    fn classify_next(&mut self) {
        let Window { text, is_last, .. } = self.window;
        let (start, mut gap, mut watch) = (self.next, Gap::default(), CommentWatch::default());
        loop {
            gap.span = Span::new(start, self.next);
            let rest = &text[self.next..];
            let Some(line) = self.line_at(rest, is_last) else {
                return self.last_gap = Some(gap);
            };
            self.next = line.span.end();
            if !matches!(line.kind, Kind::Blank) {
                return self.ahead.push_back((gap, line));
            }
            gap.note_comment(&mut watch, self.window.span(line.comment), text);
        }
    }

    /// The line that `rest` starts with, unless it may be cut off.
    fn line_at(&self, rest: &'a [u8], is_last: bool) -> Option<ClassifiedLine<'a>> {
        let is_indentation = |found: char| is_blank(found) && !matches!(found, '\n' | '\r');
        let start = run_of(is_indentation)(rest).ok()?.0;
        // JSON is told before the line's end is sought, since a line may hold many documents.
        if start.first().is_some_and(|first| b"[{,]}".contains(first)) {
            (is_last || start.len() >= JSON_GLANCE).then_some(())?;
            if self.classifier.opens_json(start) {
                let (text, span) = (&start[..0], Span::at(self.next));
                return Some(ClassifiedLine { kind: Kind::Json, text, comment: text, span });
            }
        }
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        // A final CR may be the first half of a CRLF.
        let is_cut = matches!(rest[length..], [] | [b'\r']) && !is_last;
        let span = Span::new(0, length + line_end(&rest[length..])).shifted(self.next);
        (!is_cut && !rest.is_empty()).then(|| self.classifier.line(&rest[..length], span))
    }
}
