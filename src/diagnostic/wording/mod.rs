//! All the wording: each fault's message, help and labels, and the notes.

mod inputs;
mod notes;
mod reading;
mod repairs;
mod verdicts;

pub use notes::Note;
pub(crate) use notes::NoteKind;
pub(crate) use verdicts::MOST_LISTED_RUNS;

use std::borrow::Cow;

use super::Problem;
use super::fault::{Fault, Finding, Remark};
use crate::grid::{Cell, Region, RegionKind};
use crate::options::{Audience, Format, Numbering};
use crate::text::{Span, plural};

/// Puts findings about `text` into words.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) numbering: Numbering,
    pub(crate) audience: Audience,
}

pub(crate) struct Worded {
    pub(crate) problem: Problem,
    pub(super) help: Cow<'static, str>,
    /// For the label at the fault's own place.
    label: Cow<'static, str>,
}

fn worded(
    problem: Problem,
    label: impl Into<Cow<'static, str>>,
    help: impl Into<Cow<'static, str>>,
) -> Worded {
    Worded { problem, label: label.into(), help: help.into() }
}

/// Something that the caller can ask for.
#[derive(Clone, Copy)]
enum Setting {
    Partial,
    Repair,
    RepairWithoutBlocks,
    NoBlocks,
    Base(RegionKind, u8),
    From(Format),
    Field,
    Set,
    KeepText,
    ExpectField,
}

impl Audience {
    /// The flag or the method, in backticks.
    fn name(self, setting: Setting) -> String {
        let (flag, method): (Cow<'_, str>, Cow<'_, str>) = match setting {
            Setting::Partial => ("--partial".into(), "Options::partial".into()),
            Setting::Repair => ("--repair".into(), "Options::repair".into()),
            Setting::RepairWithoutBlocks => (
                "--repair --no-blocks".into(),
                "Options::repair` and `Rules::RowsAndColumns".into(),
            ),
            Setting::NoBlocks => ("--no-blocks".into(), "Rules::RowsAndColumns".into()),
            Setting::Base(axis, first) => (
                format!("--{}-base {first}", axis.name()).into(),
                format!("Options::{}s_from_one({})", axis.name(), first == 1).into(),
            ),
            Setting::From(format) => (
                format!("--from {format}").into(),
                format!("Options::format(Format::{format:?})").into(),
            ),
            Setting::Field => ("--field".into(), "Options::field".into()),
            Setting::ExpectField => ("--expect-field".into(), "Options::reference_field".into()),
            Setting::Set => ("--set".into(), "Options::set".into()),
            Setting::KeepText => ("--keep-text".into(), "Job::keep_text".into()),
        };
        format!("`{}`", if self == Self::Command { flag } else { method })
    }

    /// As in "pass `--partial`".
    fn ask_for(self, setting: Setting) -> String {
        format!("{} {}", if self == Self::Command { "pass" } else { "use" }, self.name(setting))
    }
}

impl Wording<'_> {
    /// The problem and the help, with what should be written instead where that is known.
    pub(super) fn explained(self, finding: &Finding) -> Worded {
        let mut worded = self.finding(finding);
        if finding.is_error() {
            worded.help = self.with_remedy(&worded.help, finding).into();
        }
        worded
    }

    pub(crate) fn finding(self, finding: &Finding) -> Worded {
        let fault = &finding.fault;
        let word = finding.span().map_or(&[][..], |span| self.slice(span));
        (self.in_reading(fault, word, finding))
            .or_else(|| self.in_verdict(fault, &finding.cells))
            .or_else(|| self.in_repair(finding))
            .unwrap_or_else(|| self.in_input(fault))
    }

    pub(super) fn remark(self, remark: Remark, worded: &Worded) -> String {
        match remark {
            Remark::Fault => worded.label.to_string(),
            Remark::FromHereOn => "from here on".to_owned(),
            Remark::FirstGiven => "first given here".to_owned(),
            Remark::Place(cell) => self.cell(cell),
            Remark::ShouldBe(Some(digit)) => format!("should be {digit}"),
            Remark::ShouldBe(None) => "should be empty".to_owned(),
            Remark::MissingAfter => "missing after this".to_owned(),
            Remark::FirstEmpty => "the first empty cell".to_owned(),
            Remark::Empty => "empty".to_owned(),
            Remark::Solution => "the solution".to_owned(),
            Remark::Clue(None) => "the clue".to_owned(),
            Remark::Clue(Some(digit)) => format!("the clue is {digit}"),
        }
    }

    fn slice(&self, span: Span) -> &[u8] {
        span.slice(self.text)
    }

    fn cell(self, cell: Cell) -> String {
        let [row, column] = self.numbering.numbers(cell);
        format!("row {row}, column {column}")
    }

    /// Blocks go by their place, which needs no counting.
    fn region(self, region: Region) -> String {
        let index = region.index();
        match region.kind() {
            RegionKind::Row => format!("row {}", index + self.numbering.row),
            RegionKind::Column => format!("column {}", index + self.numbering.column),
            RegionKind::Block if index == 4 => "the centre block".to_owned(),
            RegionKind::Block => {
                let down = ["top", "middle", "bottom"][usize::from(index / 3)];
                let across = ["left", "middle", "right"][usize::from(index % 3)];
                format!("the {down}-{across} block")
            }
        }
    }
}

/// The command-line arguments that would mend `fault`.
pub(super) fn arguments(fault: &Fault) -> Vec<String> {
    match fault {
        Fault::OtherBase { axis, used } => {
            vec![format!("--{}-base", axis.name()), used.to_string()]
        }
        Fault::Repaired(mended) => arguments(mended),
        _ => Vec::new(),
    }
}

fn cells(count: usize) -> String {
    plural(count, "cell")
}

/// `a`, `a and b`, `a, b and c`.
fn listed(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
