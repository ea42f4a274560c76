//! [`Diagnostic`]: a finding in words, with its lines and columns in the input.

use std::fmt::Display;

use super::excerpt::Excerpt;
use super::fault::{ConflictCause, Fault, Finding, LabelKind};
use super::label::{Fix, Label};
use super::picture;
use super::problem::Problem;
use super::wording::{self, Overview, Wording};
use crate::grid::{Cell, Difference, Grid, Region, distinct};
use crate::options::{Numbering, Options};
use crate::text::{Locator, Position, Span, printable};

/// One problem with an input: what, where, and what to do about it.
///
/// It is a [`miette::Diagnostic`] that carries its own excerpt of the input.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{problem}", .grid.filter(|_| *.in_collection).map(|n| format!("grid {n}: ")).unwrap_or_default())]
pub struct Diagnostic {
    pub(super) problem: Problem,
    pub(super) is_error: bool,
    pub(super) help: String,
    pub(super) input: String,
    pub(super) grid: Option<u64>,
    pub(super) in_collection: bool,
    pub(super) labels: Vec<Label>,
    pub(super) cells: Vec<Cell>,
    pub(super) regions: Vec<Region>,
    pub(super) fix: Option<Fix>,
    pub(crate) remedy: Option<String>,
    pub(super) picture: Option<String>,
    pub(super) excerpt: Excerpt,
}

/// The grid that a finding is about.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) number: u64,
    pub(crate) in_collection: bool,
    pub(crate) numbering: Numbering,
    /// The cells to mark in a drawing of the grid. With none, it is not drawn.
    pub(crate) marked: &'a [Cell],
}

impl Finding {
    /// The cells that a drawing of the grid should mark for this finding.
    pub(crate) fn marked_cells(&self) -> &[Cell] {
        match self.fault {
            Fault::MissingCells(_)
            | Fault::Conflicts { .. }
            | Fault::NoSolution(_)
            | Fault::SeveralSolutions(..)
            | Fault::Unrepaired(_)
            | Fault::Repairs(_)
            | Fault::Unexpected(Difference::Cells(_), _) => &self.cells,
            _ => &[],
        }
    }

    /// Joins one grid's repairs into one finding, and returns the findings with the cells to draw
    /// for each. The grid is drawn only once, so at most one of those lists has cells.
    pub(crate) fn for_one_screen(
        mut findings: Vec<Self>,
        may_draw: bool,
    ) -> (Vec<Self>, Vec<Vec<Cell>>) {
        if findings.len() > 1 && !findings.iter().any(Self::is_error) {
            let labels = findings.iter().find_map(Self::span).map(|span| (span, LabelKind::Fault));
            let cells = distinct(findings.iter().flat_map(|each| each.cells.iter().copied()));
            let repairs = Self::new(Fault::Repairs(findings)).cells(cells);
            findings = vec![Self { labels: labels.into_iter().collect(), ..repairs }];
        }
        let mut drawings = vec![Vec::new(); findings.len()];
        let is_drawn = |(_, each): &(usize, &Self)| may_draw && !each.marked_cells().is_empty();
        let drawn = || findings.iter().enumerate().filter(is_drawn);
        // A refusal's cells are not wrong but in doubt, and conflicts in blocks alone are everywhere.
        let rank = |finding: &Self| match finding.fault {
            Fault::Unrepaired(_) => 0,
            Fault::Conflicts { cause: ConflictCause::OnlyBlocks, .. } => 2,
            _ => 1,
        };
        if let Some((index, first)) = drawn().min_by_key(|(_, each)| rank(each)) {
            let alike = drawn().filter(|(_, each)| rank(each) == rank(first));
            drawings[index].extend(alike.flat_map(|(_, each)| each.marked_cells()));
        }
        (findings, drawings)
    }
}

impl Diagnostic {
    pub(crate) fn new(
        finding: Finding,
        input: &str,
        subject: Option<Subject<'_>>,
        options: &Options,
        locator: &mut Locator<'_>,
    ) -> Self {
        let numbering = subject.map_or(options.numbering, |subject| subject.numbering);
        let wording = Wording { text: locator.text, numbering, audience: options.audience };
        let mut worded = wording.explained(&finding);
        if let Some(command) = wording::command(&finding, input, options) {
            worded.help.to_mut().push_str(&command);
        }
        let remedy = wording::remedy(&finding);
        let is_error = finding.is_error();
        let Finding { fault, labels, cells, changes, .. } = finding;
        let spans: Vec<Span> = labels.iter().map(|(span, _)| *span).collect();
        let label = |&(span, kind)| Label::new(span, wording.label_text(kind, &worded), locator);
        let labels: Vec<Label> = labels.iter().map(label).collect();
        let mut fix = Fix { args: wording::arguments(&fault), ..Fix::default() };
        for change in changes {
            fix.values.extend(change.values);
            fix.edits.extend(change.span.map(|span| Label::new(span, change.text, locator)));
        }
        let regions = match fault {
            Fault::Conflicts { conflicts, .. } => distinct(conflicts.iter().map(|c| c.region)),
            _ => Vec::new(),
        };
        let drawn = subject.filter(|subject| !subject.marked.is_empty());
        let input = printable(input.as_bytes());
        Self {
            excerpt: Excerpt::new(&input, locator.text, &spans, &labels, options.screen_width()),
            picture: drawn.map(|drawn| picture::marked(drawn.grid, drawn.marked, numbering)),
            grid: subject.map(|subject| subject.number),
            in_collection: subject.is_some_and(|subject| subject.in_collection),
            fix: (fix != Fix::default()).then_some(fix),
            help: worded.help.into(),
            remedy,
            problem: worded.problem,
            is_error,
            input,
            labels,
            cells,
            regions,
        }
    }

    /// A diagnostic about the input as a whole, with no place in it.
    pub(crate) fn placeless(fault: Fault, input: &str, options: &Options) -> Self {
        let mut nowhere = Locator::new(b"", Position::START);
        Self::new(Finding::new(fault), input, None, options, &mut nowhere)
    }

    /// The note on how `input` is read, for a caller who asked. No fault stands behind it.
    pub(crate) fn overview(overview: &Overview, input: &str, options: &Options) -> Self {
        let input = printable(input.as_bytes());
        Self {
            problem: Problem::Plan(format!("{input} is read as:\n{overview}")),
            is_error: false,
            help: String::new(),
            grid: None,
            in_collection: false,
            labels: Vec::new(),
            cells: Vec::new(),
            regions: Vec::new(),
            fix: None,
            remedy: None,
            picture: None,
            excerpt: Excerpt::new(&input, b"", &[], &[], options.screen_width()),
            input,
        }
    }

    /// A `sudoku::io` error about the file or URL called `name`, for callers that do their own I/O.
    #[doc(hidden)]
    pub fn io(name: &str, message: &str, help: &str) -> Self {
        let fault = Fault::Io { cause: message.to_owned() };
        Self { help: printable(help.as_bytes()), ..Self::placeless(fault, name, &Options::new()) }
    }

    /// What is wrong.
    pub const fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Whether this is an error, and not a warning such as one that lists a repair.
    pub const fn is_error(&self) -> bool {
        self.is_error
    }

    /// What to do about the problem.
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

    /// The command's flags that are likeliest to help, if any would.
    #[doc(hidden)]
    pub fn remedy(&self) -> Option<&str> {
        self.remedy.as_deref()
    }

    /// The grid with the cells involved in brackets, for missing cells, conflicts, doubts and
    /// cells that differ.
    pub fn picture(&self) -> Option<&str> {
        self.picture.as_deref()
    }

    /// The diagnostic on one line, as `part1.txt:1:29: error[sudoku::duplicate_cell]: …`.
    pub fn to_short(&self) -> String {
        let place = self.labels.first().map(|label| format!(":{}:{}", label.line, label.column));
        let help = self.help().map(|help| format!(" (help: {help})"));
        let (place, help) = (place.unwrap_or_default(), help.unwrap_or_default());
        let (input, severity, code) = (&self.input, self.severity_name(), self.problem.code());
        format!("{input}{place}: {severity}[{code}]: {self}{help}").replace('\n', " ")
    }

    pub(super) const fn severity_name(&self) -> &'static str {
        match self.problem {
            Problem::Plan(_) => "note",
            _ if self.is_error() => "error",
            _ => "warning",
        }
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
