//! A place in a window and the lines ahead of it, each classified once however far a reader looks.

use std::collections::VecDeque;

use super::brackets::next_array;
use super::classified::{ClassifiedLine, LineKind};
use super::json_opening::JSON_LOOKAHEAD;
use crate::read::plan::Dialect;
use crate::read::record::{Item, ItemKind};
use crate::read::variable::Variable;
use crate::read::window::Window;
use crate::text::{Span, is_blank, line_end, lines, run_length};

pub(crate) struct Cursor<'a> {
    pub(crate) window: Window<'a>,
    pub(crate) at: usize,
    /// The number of grids before the cursor, in the whole input.
    pub(crate) grids_before: u64,
    /// If set, collects the spans whose text could differ without changing how items are read.
    pub(crate) variable: Option<Vec<(Span, Variable)>>,
    pub(crate) lines: Lines<'a>,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(window: Window<'a>, grids_before: u64) -> Self {
        let lines = Lines::new(window, Dialect::default());
        Self { window, at: 0, grids_before, variable: None, lines }
    }

    /// Moves past `item`, and counts its grids.
    pub(crate) fn pass(&mut self, item: &mut Item) {
        self.at = item.span.end();
        if let ItemKind::Record(record) = &mut item.kind {
            record.require_a_checked_grid(item.span);
            self.grids_before += record.checked().count() as u64;
        }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.window.text[self.at..]
    }

    pub(crate) fn mark_variable(&mut self, span: Span, variable: Variable) {
        self.variable.iter_mut().for_each(|marks| marks.push((span, variable)));
    }
}

/// The blank lines, rules and comments before a line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gap {
    pub(crate) span: Span,
    /// From the start of the gap's first comment to the end of its last.
    pub(crate) comments: Option<Span>,
}

/// The non-blank lines from the cursor on, classified on demand and indexed from 0.
pub(crate) struct Lines<'a> {
    window: Window<'a>,
    dialect: Dialect,
    ahead: VecDeque<(Gap, ClassifiedLine<'a>)>,
    /// The offset of the first line that is not classified yet.
    next: usize,
    /// The gap that the window ends in, once that has been reached.
    last_gap: Option<Gap>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(window: Window<'a>, dialect: Dialect) -> Self {
        Self { window, dialect, ahead: VecDeque::new(), next: 0, last_gap: None }
    }

    /// Moves to `offset`. Lines that are already classified are kept unless `dialect` has changed.
    pub(crate) fn seek(&mut self, offset: usize, dialect: Dialect) {
        // The rest of a line of triplets is not parsed again, which keeps a long line linear.
        let is_resumed =
            |line: &ClassifiedLine<'_>| line.triplets.get().is_some() && offset < line.span.end();
        while let Some((_, line)) = self.ahead.front()
            && line.span.start() < offset
            && !is_resumed(line)
        {
            self.ahead.pop_front();
        }
        match self.ahead.front_mut() {
            Some((gap, _)) if gap.span.start() == offset && self.dialect == dialect => {}
            Some((gap, line)) if line.span.start() <= offset && self.dialect == dialect => {
                line.span = Span::new(offset, line.span.end());
                *gap = Gap { span: Span::at(offset), ..Gap::default() };
            }
            _ => {
                self.ahead.clear();
                (self.dialect, self.next, self.last_gap) = (dialect, offset, None);
            }
        }
    }

    /// Classifies lines up to the one at `index`. Returns false if the window ends first, or if
    /// JSON opens first, since what follows is then not read as lines.
    pub(crate) fn reach(&mut self, index: usize) -> bool {
        while self.ahead.len() <= index
            && self.last_gap.is_none()
            && !matches!(self.ahead.back(), Some((_, ClassifiedLine { kind: LineKind::Json, .. })))
        {
            self.classify_next();
        }
        index < self.ahead.len()
    }

    /// The line at `index`, which must have been [reached](Self::reach).
    pub(crate) fn line(&self, index: usize) -> &ClassifiedLine<'a> {
        &self.ahead[index].1
    }

    pub(crate) fn gap_before(&self, index: usize) -> Gap {
        self.ahead.get(index).map(|(gap, _)| *gap).or(self.last_gap).unwrap_or_default()
    }

    pub(crate) fn has_gap_before(&self, index: usize) -> bool {
        self.gap_before(index).span.len() > 0
    }

    /// Whether an empty line stands before the line at `index`, and not just a rule or a comment.
    pub(crate) fn has_empty_line_before(&self, index: usize) -> bool {
        lines(self.window.slice(self.gap_before(index).span))
            .any(|line| line.text.trim_ascii().is_empty())
    }

    /// Whether an empty line or a comment stands before the line at `index`, as between two grids.
    pub(crate) fn is_set_off(&self, index: usize) -> bool {
        self.gap_before(index).comments.is_some() || self.has_empty_line_before(index)
    }

    pub(crate) fn peek(&mut self, index: usize) -> Option<&ClassifiedLine<'a>> {
        self.reach(index).then(|| self.line(index))
    }

    fn classify_next(&mut self) {
        let (start, mut gap) = (self.next, Gap::default());
        loop {
            gap.span = Span::new(start, self.next);
            let Some(line) = self.next_line() else {
                return self.last_gap = Some(gap);
            };
            self.next = line.span.end();
            if !matches!(line.kind, LineKind::Blank) {
                return self.ahead.push_back((gap, line));
            }
            if !line.comment.is_empty() {
                let comment = self.window.span(line.comment);
                gap.comments = Some(gap.comments.unwrap_or(comment).to(comment));
            }
        }
    }

    /// Classifies the line at `self.next`. `None` if there is none, or the window may cut it off.
    fn next_line(&self) -> Option<ClassifiedLine<'a>> {
        let (rest, is_last) = (&self.window.text[self.next..], self.window.is_last);
        let is_indentation = |found: char| is_blank(found) && !matches!(found, '\n' | '\r');
        let start = &rest[run_length(rest, is_indentation)..];
        // Look for JSON before the line's end, since a line may hold many documents.
        if start.first().is_some_and(|first| b"[{,]}".contains(first)) {
            (is_last || start.len() >= JSON_LOOKAHEAD).then_some(())?;
            if self.dialect.opens_json(start) {
                return Some(ClassifiedLine::new(LineKind::Json, &start[..0], Span::at(self.next)));
            }
        }
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        // A final CR may be the first half of a CRLF.
        let is_cut = matches!(rest[length..], [] | [b'\r']) && !is_last;
        // Where one grid ends and the next opens, each part is a line of its own.
        let length = if start.starts_with(b"[") { next_array(&rest[..length]) } else { None }
            .unwrap_or(length);
        let span = Span::new(0, length + line_end(&rest[length..])).shifted(self.next);
        (!is_cut && !rest.is_empty()).then(|| self.dialect.classify(&rest[..length], span))
    }
}
