//! What a job writes, and in which format.

use std::io::{self, Write};

use crate::format::{Entry, Layout, Record, Style, byte_value};
use crate::grid::{Grid, transpose};
use crate::judge::Verdict;
use crate::options::Format;
use crate::text::words::is_cell;

/// What a [`Job`](crate::Job) writes for each grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Task {
    /// Its transpose.
    Transpose,
    /// The grid as it is.
    Convert,
    /// Nothing.
    Check,
    /// A drawing of it, valid or not, and a verdict for each region.
    Show,
}

/// The format that a [`Job`](crate::Job) writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// That of its first input, with the same delimiter and mark for empty cells.
    #[default]
    LikeInput,
    /// This one.
    Format(Format),
    /// CSV rows, but a data set in [`Format::Line`] keeps its columns.
    Spreadsheet,
    /// A lone grid is drawn, and a collection keeps its format.
    Terminal,
}

impl Target {
    fn style(self, input: Style) -> Style {
        match self {
            Self::Format(format) if format != input.format => Style::of(format),
            Self::Spreadsheet if !matches!(input.format, Format::Line | Format::Csv) => {
                Style::of(Format::Csv)
            }
            _ => input,
        }
    }
}

/// How the grids of one input become output.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) task: Task,
    pub(super) style: Style,
    /// Whether input and output are one format, so that marks for empty cells carry over.
    is_own_format: bool,
}

impl Plan {
    pub(super) fn writes_grids(self) -> bool {
        matches!(self.task, Task::Transpose | Task::Convert)
    }

    /// From `line` to `line`, all the text around the grids is copied.
    pub(super) fn keeps_text(self) -> bool {
        self.writes_grids() && self.is_own_format && self.style.format == Format::Line
    }

    fn arrange(self, cells: &[u8; 81]) -> [u8; 81] {
        if self.task == Task::Transpose { transpose(cells) } else { *cells }
    }

    fn style_for(self, entry: &Entry, text: &[u8]) -> Style {
        let empty = entry.builder.grid.empty_cells();
        match empty.filter_map(|cell| entry.builder.origin(cell)).next() {
            Some(mark) if self.is_own_format => self.style.with_empty_mark(mark.slice(text)),
            _ => self.style,
        }
    }

    /// The 81 bytes that replace an entry's word. An empty cell keeps the very mark it had.
    fn word(self, entry: &Entry, grid: &Grid, text: &[u8]) -> [u8; 81] {
        let (style, typed) = (self.style_for(entry, text), entry.span.slice(text));
        self.arrange(&std::array::from_fn(|index| match typed.get(index) {
            Some(&byte) if is_cell(byte) && byte_value(byte) == grid.values[index] => byte,
            _ => style.cell(grid.values[index]).unwrap_or(b'.'),
        }))
    }
}

/// What one input's output must know of those before it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Written {
    style: Option<Style>,
    has_grids: bool,
    lacks_line_end: bool,
    /// Set by the first invalid grid, unless those are skipped.
    pub(super) has_stopped: bool,
}

pub(super) struct Output<'a> {
    pub(super) plan: Plan,
    pub(super) written: &'a mut Written,
    out: &'a mut (dyn Write + Send),
    pending: Vec<u8>,
    /// Whether this input has had a grid written.
    has_grids: bool,
    follows_grids: bool,
    failure: Option<io::Error>,
}

impl<'a> Output<'a> {
    /// Bytes of this size are written as they are, without a copy.
    const LARGE: usize = 32 << 10;

    pub(super) fn new(
        (task, target): (Task, Target),
        layout: Layout,
        written: &'a mut Written,
        out: &'a mut (dyn Write + Send),
    ) -> Self {
        // One format throughout, or the output of several inputs would not read back.
        let earlier = written.style.filter(|_| written.has_grids && target != Target::Terminal);
        let style = *written.style.insert(earlier.unwrap_or(target.style(layout.style())));
        let plan = Plan { task, style, is_own_format: style.format == layout.style().format };
        let follows_grids = written.has_grids;
        Self {
            plan,
            written,
            out,
            pending: Vec::new(),
            has_grids: false,
            follows_grids,
            failure: None,
        }
    }

    pub(super) fn text(&mut self, text: &[u8]) {
        if !self.written.has_stopped {
            self.pending.extend_from_slice(text);
        }
    }

    pub(super) fn record(&mut self, text: &[u8], record: &Record, verdicts: &[&Verdict]) {
        if self.written.has_stopped || !self.plan.writes_grids() {
            return;
        }
        let mut done = record.span.start();
        for (entry, verdict) in record.entries().zip(verdicts) {
            if self.plan.keeps_text() {
                self.pending.extend_from_slice(&text[done..entry.span.start()]);
                self.pending.extend_from_slice(&self.plan.word(entry, &verdict.grid, text));
                done = entry.span.end();
            } else {
                self.pending
                    .extend(self.plan.style.gap().iter().filter(|_| self.written.has_grids));
                let grid = Grid { values: self.plan.arrange(&verdict.grid.values) };
                self.plan.style_for(entry, text).write(&grid, &mut self.pending);
            }
            (self.has_grids, self.written.has_grids) = (true, true);
        }
        if self.plan.keeps_text() {
            self.pending.extend_from_slice(&text[done..record.span.end()]);
        }
    }

    /// Grids from the fast path, each of which starts with its style's gap.
    pub(super) fn grids(&mut self, bytes: &[u8]) {
        if self.written.has_stopped || bytes.is_empty() {
            return;
        }
        let bytes = &bytes[if self.written.has_grids { 0 } else { self.plan.style.gap().len() }..];
        (self.has_grids, self.written.has_grids) = (true, true);
        if bytes.len() < Self::LARGE {
            return self.pending.extend_from_slice(bytes);
        }
        self.write_pending();
        self.write(bytes);
    }

    /// Replaces this input's output, which is one grid and is still pending, with a drawing.
    pub(super) fn draw_instead(&mut self, grid: &Grid) {
        if self.has_grids {
            let (style, values) = (Style::of(Format::Boxed), self.plan.arrange(&grid.values));
            self.pending = if self.follows_grids { style.gap().to_vec() } else { Vec::new() };
            style.write(&Grid { values }, &mut self.pending);
        }
    }

    /// Writes what is pending, but not a header that no grid has followed.
    pub(super) fn flush(&mut self) -> io::Result<()> {
        if self.has_grids || !self.plan.writes_grids() {
            self.write_pending();
        }
        self.failure.take().map_or_else(|| self.out.flush(), Err)
    }

    fn write_pending(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        self.write(&pending);
        pending.clear();
        self.pending = pending;
    }

    fn write(&mut self, bytes: &[u8]) {
        let Some(last) = bytes.last().filter(|_| self.failure.is_none()) else {
            return;
        };
        let line_end: &[u8] = if self.written.lacks_line_end { b"\n" } else { b"" };
        self.written.lacks_line_end = !matches!(last, b'\n' | b'\r');
        self.failure = self.out.write_all(line_end).and_then(|()| self.out.write_all(bytes)).err();
    }
}
