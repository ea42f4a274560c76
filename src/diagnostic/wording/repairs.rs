//! Puts a repair into words: as help beforehand, and as a list of changes afterwards.

use super::advice::Setting;
use super::phrases::{Worded, Wording};
use crate::diagnostic::fault::{
    Change, ConflictCause, Fault, Finding, MissingCause, NoRepair, RepairAdvice,
};
use crate::diagnostic::problem::Problem;
use crate::grid::RepairError;
use crate::options::Audience;
use crate::text::{plural, quoted};

const TO_DO: [&str; 3] = ["add", "remove", "replace"];
const DONE: [&str; 3] = ["added", "removed", "replaced"];

fn is_new_triplet(change: &Change) -> bool {
    change.text.starts_with([' ', '\n'])
}

impl Wording<'_> {
    /// Adds to `help` what should be written instead, and whether a repair would do it.
    pub(super) fn with_remedy(self, help: &str, finding: &Finding) -> String {
        let verb = if self.audience == Audience::Command { "run with" } else { "use" };
        let or = |setting: Setting| format!(", or {verb} {}", self.audience.name(setting));
        let or_repair = match finding.repair {
            RepairAdvice::None | RepairAdvice::RepairACopy => String::new(),
            RepairAdvice::Repair => or(Setting::Repair),
            RepairAdvice::RepairWithoutBlocks => or(Setting::RepairWithoutBlocks),
        };
        let steps = self.steps(&finding.changes);
        let ends_in_value = steps.ends_with(|last: char| last.is_ascii_digit());
        let correct = if ends_in_value { ": correct that" } else { "" };
        match finding.fault {
            Fault::MissingCells(MissingCause::ValuesFromZero | MissingCause::OpenBase(_)) => {
                help.to_owned()
            }
            Fault::MissingCells(_) if steps.is_empty() => format!("fill them in or, {help}"),
            Fault::DroppedZeros(_) | Fault::TypedTwice(..) | Fault::Misnumbered { .. } => {
                format!("{help}{or_repair}")
            }
            _ if steps.is_empty() => format!("{help}{or_repair}"),
            Fault::Conflicts { cause: ConflictCause::Set(_), .. } => format!("{help}; {steps}"),
            Fault::Duplicate { .. } | Fault::Conflicts { cause: ConflictCause::Unknown, .. } => {
                format!("{steps}{correct}{or_repair}")
            }
            Fault::MissingCells(_) => format!("{steps}{correct}{or_repair}; {help}"),
            _ => format!("{help}; {steps}{correct}{or_repair}"),
        }
    }

    fn steps(self, changes: &[Change]) -> String {
        let (added, others): (Vec<&Change>, Vec<&Change>) =
            changes.iter().partition(|change| is_new_triplet(change));
        let step = |change: &Change| match self.reason(change) {
            Some(reason) if change.text.len() == 1 => reason,
            Some(reason) => format!("{reason}: {}", self.edit(change, TO_DO)),
            None => self.edit(change, TO_DO),
        };
        let added = new_triplets(&added).map(|triplets| format!("add {triplets}"));
        added.into_iter().chain(others.into_iter().map(step)).collect::<Vec<String>>().join("; ")
    }

    /// `row 4, column 6 must be 2`, if the change is to one cell.
    fn reason(self, change: &Change) -> Option<String> {
        let [(cell, digit)] = change.values[..] else { return None };
        Some(format!("{} must be {digit}", self.cell(cell)))
    }

    /// The edit in words, given the verbs for adding, removing and replacing.
    fn edit(self, change: &Change, [add, remove, replace]: [&str; 3]) -> String {
        let new = change.text.trim_start().replace('\t', " ").replace('\n', "`, `");
        match change.span.map_or(&[][..], |span| self.slice(span)) {
            [] => format!("{add} `{new}`"),
            old if new.is_empty() => format!("{remove} {}", quoted(old)),
            old => format!("{replace} {} with `{new}`", quoted(old)),
        }
    }

    /// Says what `finding`'s changes did about the `mended` fault.
    pub(super) fn repaired(self, finding: &Finding, mended: &Fault) -> Worded {
        let before = self.finding(&Finding { fault: mended.clone(), ..finding.clone() });
        if let Fault::OtherBase { axis, used } = mended {
            let problem = Problem::Repaired(format!("counted {}s from {used}", axis.name()));
            return Worded { problem, ..before };
        }
        let describe = |change: &Change| match self.reason(change) {
            Some(reason) => format!("{}: {reason}", self.edit(change, DONE)),
            None if change.text.is_empty() => {
                format!("{}: {}", self.edit(change, DONE), before.problem)
            }
            None => self.edit(change, DONE),
        };
        Problem::Repaired(finding.changes.iter().map(describe).collect()).label("here")
    }

    /// Lists a grid's repairs: a line for each change, but one for all the added triplets.
    pub(super) fn repairs(self, repairs: &[Finding]) -> Worded {
        let (added, others): (Vec<&Finding>, Vec<&Finding>) =
            repairs.iter().partition(|repair| repair.changes.iter().any(is_new_triplet));
        let added: Vec<&Change> = added.iter().flat_map(|repair| &repair.changes).collect();
        let lines = (others.iter().map(|repair| self.finding(repair).problem.to_string()))
            .chain(new_triplets(&added).map(|triplets| format!("added {triplets}")));
        let lines: String = lines.map(|line| format!("\n- {line}")).collect();
        let message = format!("made {}:{lines}", plural(repairs.len(), "change"));
        Problem::Repaired(message).label("the first")
    }

    pub(super) fn refusal(self, refusal: &NoRepair) -> Worded {
        let reason = match refusal {
            NoRepair::Unreadable => "its cells cannot be lined up".to_owned(),
            NoRepair::Puzzle => "a puzzle does not show what a cell should hold".to_owned(),
            NoRepair::Blocks => "its rows and columns can be mended, but not its blocks".to_owned(),
            NoRepair::ValuesFromZero => "its values seem to run from 0 to 8".to_owned(),
            NoRepair::OpenBase(axis) => format!("its {}s may count from 0 or from 1", axis.name()),
            NoRepair::Search(error) => error.to_string(),
        };
        let help = match refusal {
            NoRepair::Search(RepairError::Ambiguous(_)) => format!(
                "the marked cells are in doubt: settle one in the input or with {}",
                self.audience.name(Setting::Set)
            ),
            NoRepair::Blocks => {
                format!("{} to repair just those", self.audience.ask_for(Setting::NoBlocks))
            }
            &NoRepair::OpenBase(axis) => self.open_base(axis),
            _ => "correct the errors above by hand".to_owned(),
        };
        Problem::NoGrid(format!("cannot repair this grid: {reason}"))
            .label("in this grid")
            .help(help)
    }
}

fn new_triplets(added: &[&Change]) -> Option<String> {
    let between = if added.first()?.text.trim_start().len() > 3 { "`, `" } else { " " };
    let triplets: Vec<&str> = added.iter().map(|change| change.text.trim_start()).collect();
    Some(format!("`{}`", triplets.join(between)))
}
