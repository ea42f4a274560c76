//! Findings made fit to show: true positions, excerpts, and the three error formats.

mod error;
mod excerpt;
#[cfg(feature = "cli")]
mod full;
mod json;
mod picture;
pub(crate) mod problem;

pub use error::Error;
pub(crate) use picture::region_table;

use std::fmt::Display;

use crate::diagnostic::problem::{Finding, Mend, Problem};
use crate::grid::{Cell, Digit, Grid, Region};
use crate::options::Numbering;
use crate::text::{Locator, Span, characters, printable};
use excerpt::Excerpt;

/// A stretch of the input and some text that goes with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Counts from 1.
    pub line: u64,
    /// Counts characters, from 1.
    pub column: usize,
    /// In characters; 0 for a place between two.
    pub length: usize,
    /// A remark on the stretch or, in a [`Fix`], what replaces it.
    pub text: String,
}

impl Label {
    fn new(span: Span, text: String, locator: &mut Locator<'_>) -> Self {
        let position = locator.locate(span.start());
        let length = characters(span.slice(locator.text)).count();
        Self { line: position.line, column: position.column, length, text }
    }
}

/// What would remove an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// Replacements in the input. Those of one input never overlap: apply them last to first.
    pub edits: Vec<Label>,
    /// The values that the edits give to cells.
    pub values: Vec<(Cell, Digit)>,
    /// Command-line arguments to read the input with.
    pub args: Vec<String>,
}

/// One problem with an input: what, where, and what to do about it.
///
/// It is a [`miette::Diagnostic`] that carries its own excerpt of the input.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{problem}", .grid.filter(|_| *.in_collection).map(|n| format!("grid {n}: ")).unwrap_or_default())]
pub struct Diagnostic {
    problem: Problem,
    help: String,
    input: String,
    grid: Option<u64>,
    in_collection: bool,
    labels: Vec<Label>,
    cells: Vec<Cell>,
    regions: Vec<Region>,
    fix: Option<Fix>,
    picture: Option<String>,
    excerpt: Excerpt,
}

/// The grid that a finding is about.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) number: u64,
    pub(crate) in_collection: bool,
    pub(crate) numbering: Numbering,
}

impl Diagnostic {
    pub(crate) fn new(
        finding: Finding,
        input: &str,
        subject: Option<Subject<'_>>,
        locator: &mut Locator<'_>,
    ) -> Self {
        let Finding { problem, help, cells, regions, mend, changes, labels } = finding;
        let spans: Vec<Span> = labels.iter().map(|(span, _)| *span).collect();
        let labels: Vec<Label> =
            labels.into_iter().map(|(span, text)| Label::new(span, text.into(), locator)).collect();
        let mut fix = Fix::default();
        if let Mend::Rebase(axis, base) = mend {
            fix.args = vec![format!("--{axis}-base"), base.to_string()];
        }
        for change in changes {
            fix.values.extend(change.values);
            fix.edits.extend(change.span.map(|span| Label::new(span, change.text, locator)));
        }
        let is_drawn = !cells.is_empty()
            && matches!(
                problem,
                Problem::MissingCells { .. } | Problem::Conflict(_) | Problem::NoGrid(_)
            );
        let drawn = subject.filter(|_| is_drawn);
        let input = printable(input.as_bytes());
        Self {
            excerpt: Excerpt::new(&input, locator.text, &spans, &labels),
            picture: drawn.map(|subject| picture::marked(subject.grid, &cells, subject.numbering)),
            grid: subject.map(|subject| subject.number),
            in_collection: subject.is_some_and(|subject| subject.in_collection),
            fix: (fix != Fix::default()).then_some(fix),
            help: help.into(),
            problem,
            input,
            labels,
            cells,
            regions,
        }
    }

    /// A `sudoku::io` error about the file or URL called `name`, for callers that do their own I/O.
    pub fn io(name: &str, message: &str, help: &str) -> Self {
        let problem = Problem::Io(printable(message.as_bytes()));
        let finding = Finding::new(problem, printable(help.as_bytes()));
        Self::new(finding, name, None, &mut Locator::new(b"", crate::text::Position::START))
    }

    /// What is wrong.
    pub const fn problem(&self) -> &Problem {
        &self.problem
    }

    /// False for a warning, which lists a repair.
    pub const fn is_error(&self) -> bool {
        !matches!(self.problem, Problem::Repaired(_))
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        Some(self.help.as_str()).filter(|help| !help.is_empty())
    }

    /// The grid's number in its input, from 1, unless the problem is with the input as a whole.
    pub const fn grid(&self) -> Option<u64> {
        self.grid
    }

    /// The places in the input. The first is that of the problem itself.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The cells involved.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The regions in conflict.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The remedy, where it is known.
    pub const fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }

    /// The grid with the cells involved in brackets, for missing cells, conflicts and doubts.
    pub fn picture(&self) -> Option<&str> {
        self.picture.as_deref()
    }

    /// One line, as `part1.txt:1:29: error[sudoku::duplicate_cell]: …`.
    pub fn to_short(&self) -> String {
        let place = self.labels.first().map(|label| format!(":{}:{}", label.line, label.column));
        let help = self.help().map(|help| format!(" (help: {help})"));
        let (place, help) = (place.unwrap_or_default(), help.unwrap_or_default());
        format!(
            "{}{place}: {}[{}]: {self}{help}",
            self.input,
            self.severity_name(),
            self.problem.code()
        )
    }

    const fn severity_name(&self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }
}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.problem.code()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.is_error() { miette::Severity::Error } else { miette::Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help()?))
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels()))
    }
}
